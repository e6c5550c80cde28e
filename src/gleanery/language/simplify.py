"""The plainer sentence that the parser is given, and the way back to the real one.

A small parser stumbles over long company names, stock tickers, datelines and sums such as
"12.2 mln dlrs". Each is dropped or given a stand-in of the kind that the parser was trained on.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from unicodedata import normalize

from gleanery.language import companies, lexicon
from gleanery.language.english import CALENDAR, FUNCTION_WORDS
from gleanery.language.hierarchy import BY_NAME
from gleanery.language.sentences import DATELINE_DAY
from gleanery.language.values import Found, find_values

_STAND_INS = {"Company": "Boeing", "Money": "$50", "UnitPrice": "$50", "Percent": "50%"}
_DATELINE = re.compile(
    rf"""\A (?: (?![OI]n\ ) (?: [^\sa-z]\S{{0,30}}\ ){{1,10}} (\()? {DATELINE_DAY} (?(1)\))
              | [A-Z][A-Z .,'-]{{2,40}} (?: ,\ [\w .]{{2,20}} )? (?: ,\ \d{{4}} )? )
    (?: \s* (?:--)? (?: \(\w[\w ]{{1,20}}\) | /\w[\w -]{{1,30}}/ ) )?
    \s* (?: -\s | (?:---?|[–—]) (?: \s | (?=[A-Z]) ) ) (?!\d\d?\ [A-Z])""",
    re.VERBOSE,
)
_NAME = r"[A-Z][\w'’&.-]*(?:\ (?:&\ )?[A-Z][\w'’&.-]*){0,5}"
_ASIDE = re.compile(
    rf"""
      (,)? \ (?: (?i:d[./]?b[./]?a\.? | t/a) | doing\ business\ as | trading\ as )
      \ {_NAME} (?(1),?)
    | ,(?<=[a-z],) \ [A-Z][A-Za-z.]+ (?:\ [A-Z][a-z]+)? (?= [-–]\ ?based\b )    # Tarn, Ohio-based
    """,
    re.VERBOSE,
)
_HOME = re.compile(
    r"[A-Z]\S*,? (?:of|in)(?: [A-Z][\w.]+){1,3}(, ([A-Z]\w+(?: [A-Z]\w+)?))"
    r"(?= (?:is|are|has|have|was|will|said|[a-z]+ed) )"
)
"""The state in "Alder of Tarn, OH is...", which would be taken for the subject."""
_OWN_POSSESSIVE = re.compile(
    r"\b([A-Z]\w+)['’]s(?=[,.;]|\ (?:is|are|was|has|have|had|will|said|in|of|on|for|to|at)\ "
    r"|\ [a-z]+ed\ (?:(?:an?|the|its|that)\ |[\d$€£]))"
)
"""One that owns nothing, and so ends a name: "Moe's is closing"."""
CLUTTER = re.compile(
    r"""
      \A \[ [^]]{1,40} \] \s*                      # [Speaker]
    | \s* < [\w.]{1,12} > (?<![a-z]{3}>)           # <ALDR.L>
    | \s* \( (?: [A-Za-z]{2,10} : \s? )? [A-Z][A-Z.&]{1,9} \)   # (NYSE: ALDR), (FDA)
    | \s* \[ (?: \ ?\d{1,3}\ ? | [A-Z]{2,8} ) \]         # [12], [FDA]
    | [<>]
    """,
    re.VERBOSE,
)
_BRACKET = re.compile(r"[\[(<>]")
_SPACE = re.compile(r"\s(?:\s+|(?<! )|(?<!..)|\Z)", re.DOTALL)
"""Any but a single plain space between two words."""
_DECOMPOSED = re.compile(r"(?<!\w)\w++[\u0300-\u036f][\w\u0300-\u036f]*+")
"""A word with a combining accent. The parser knows only the composed spelling."""
_HEADLINE_FUTURE = re.compile(r"(?<=\s)to(?=\s+(\w+))")


@dataclass(eq=False, slots=True)
class Edit:
    start: int
    end: int
    text: str
    """What stands for that stretch of the sentence."""
    value: Found | None = None
    company: bool = False
    respelled: bool = False
    shortened: bool = False
    """Whether the text is the same word without its ending."""


class Simplified:
    def __init__(self, sentence: str, headline: bool) -> None:
        self.edits: list[Edit] = []
        self._starts: list[int] = []
        parts, at, size = [], 0, 0
        for edit in sorted(_edits(sentence, headline), key=lambda e: (e.start, -e.end)):
            if edit.start >= at:
                parts += [sentence[at : edit.start], edit.text]
                self.edits.append(edit)
                self._starts.append(size + edit.start - at)
                at, size = edit.end, self._starts[-1] + len(edit.text)
        self.text = "".join(parts) + sentence[at:]

    def source(self, start: int, end: int) -> tuple[int, int, Edit | None]:
        """The stretch of the real sentence behind a token, and the edit that made it, if any."""
        index = bisect_right(self._starts, start) - 1
        if index < 0:
            return start, end, None
        edit = self.edits[index]
        after = self._starts[index] + len(edit.text)
        if start < after:
            return edit.start, edit.end, edit
        return edit.end + start - after, edit.end + end - after, None


def _edits(sentence: str, headline: bool) -> Iterator[Edit]:
    for start, end in companies.find(sentence):
        yield Edit(start, end, _STAND_INS["Company"], company=True)
    for found in find_values(sentence):
        words = " ".join(sentence[found.start : found.end].split())
        text = _STAND_INS.get(found.type, words) if found.value else words
        yield Edit(found.start, found.end, text, found)
    # Each pattern is tried only where a quicker test shows that it could match.
    dropped = [_DATELINE.match(sentence)]
    dropped += CLUTTER.finditer(sentence) if _BRACKET.search(sentence) else ()
    dropped += _ASIDE.finditer(sentence)
    yield from (Edit(*found.span(), "") for found in dropped if found)
    for home in _HOME.finditer(sentence) if ", " in sentence else ():
        if (len(home[2]) == 2 and home[2].isupper()) or BY_NAME.get(home[2]) == "Province":
            yield Edit(home.start(1), home.end(1), "")
    for name in _OWN_POSSESSIVE.finditer(sentence) if "'s" in sentence or "’s" in sentence else ():
        if name[1].lower() not in FUNCTION_WORDS and name[1].lower() not in CALENDAR:
            yield Edit(name.start(), name.end(), name[1], shortened=True)
    for space in _SPACE.finditer(sentence):
        is_inside = space.start() > 0 and space.end() < len(sentence)
        yield Edit(space.start(), space.end(), " " if is_inside else "")
    for word in () if sentence.isascii() else _DECOMPOSED.finditer(sentence):
        yield Edit(word.start(), word.end(), normalize("NFC", word[0]), respelled=True)
    if headline and (to := _HEADLINE_FUTURE.search(sentence)):
        verbless = not any(
            word.islower() and lexicon.lemma(word, "verb") != word
            for word in sentence[: to.start()].split()
        )
        if verbless and lexicon.has(to[1], "verb"):
            yield Edit(to.start(), to.end(), "will")
