"""Sentence boundaries, found without the parser so that only the sentences needed are parsed."""

import re
from collections.abc import Iterator
from itertools import pairwise

from gleanery.language import companies, labels, lexicon
from gleanery.language.english import (
    ABBREVIATIONS,
    BEFORE_NAMES,
    CALENDAR,
    FUNCTION_WORDS,
    SENTENCE_OPENERS,
)

LONGEST_SENTENCE = 1000
"""In characters. Longer stretches are cut at a semicolon or a space, and all parts are read."""
WIDEST_WRAP = 160
"""No one wraps lines wider than this, so beside such a line a line break was meant."""

NOISE = "\0\u200d\u2600-\u266c\u2670-\u27bf\u2b50\ufe0f\U0001f000-\U0001faff"
"""NUL and emoji, as a character class. They are read as spaces."""

DATELINE_DAY = r"(?:[A-Z][A-Za-z]{2,8}\.?[ ]\d\d?,?|\d\d?[ ][A-Z][a-z]{2,8})[ ]\d{4}"
"""The date in a dateline, as a pattern."""

_NOISE = re.compile(f"[{NOISE}]")
_BLOCK_END = re.compile(r"\n\s*\n")
_STOP = re.compile(r"""[.!?](?<![.!?].)[.!?]*+["'”’)\]>]*+\s++(?=["'“‘(\[<$€£]*+(\w+))""")
_WORD_CHARACTERS = re.compile(r"[\w.]*")
_DATELINE = re.compile(r"(?<=[a-z] )[A-Z]{3}[A-Z ,.]{1,40}(?:, \w+)?(?: \(\w+\))? [—–] (?=[A-Z])")
_DATED = re.compile(rf"([a-z]+) ((?:[A-Z][\w.]+,? ){{1,4}}(?<=, ){DATELINE_DAY}) [-—–] (?=[A-Z])")
_DASH = re.compile(r"[-—–] ")
_YEAR_AND_DASH = re.compile(r"\d [-—–] ")
_BULLET = re.compile(r"\s*(?:[-*•–]|\d{1,2}[.)])\s+[A-Z]")


def without_noise(text: str) -> str:
    """The text with a space for each NUL or emoji."""
    return text.replace("\0", " ") if text.isascii() else _NOISE.sub(" ", text)


def split(text: str, title: str = "") -> list[tuple[int, int]]:
    """The offsets of the sentences and a form's fields, in order, without space around them.

    A text that starts by repeating its `title` has a boundary after it.
    """
    plain, cuts = without_noise(text), [0]
    for end, following in (*(gap.span() for gap in _BLOCK_END.finditer(plain)), (len(plain),) * 2):
        start, block = cuts[-1], plain[cuts[-1] : end]
        cuts += [
            start + cut for cut in sorted({*_stops(block), *_meant_breaks(block), *_heading(block)})
        ]
        cuts.append(following)
    if _runs_on(plain, title):
        cuts = sorted({*cuts, len(title)})
    if fields := labels.find(plain):
        inside = {at for start, value in fields for at in range(start + 1, value + 1)}
        cuts = sorted({*cuts, *(start for start, _ in fields)} - inside | {len(text)})
    return [part for start, end in pairwise(cuts) for part in _trimmed(text, start, end)]


def label(words: str) -> tuple[str, int] | None:
    """The label of a sentence that is a form's field, and the offset where its value starts."""
    return labels.opening(without_noise(words))


def _runs_on(text: str, title: str) -> bool:
    """Whether a heading of several words, and not just a name, has the next sentence after it."""
    after = text[len(title) : len(title) + 2]
    return title.count(" ") > 2 and text.startswith(title) and after[:1] == " " and after.isupper()


def _stops(block: str) -> Iterator[int]:
    for stop in _STOP.finditer(block):
        following = stop[1]
        if following[0].islower() and following.islower():
            continue
        before = block[max(stop.start() - 12, 0) : stop.start()].removesuffix("\n")
        last = _WORD_CHARACTERS.match(before[::-1])  # Quicker than a search for its end.
        word = last[0][::-1].lower() if last and stop[0][0] == "." else ""
        if word in BEFORE_NAMES:
            continue
        initials = word.replace(".", "").isalpha() and len(word.rpartition(".")[2]) == 1
        if word in ABBREVIATIONS or initials:
            opens = following.lower() in SENTENCE_OPENERS and following.istitle()
            if companies.is_legal_form(word.title()) and not opens:
                opens = _is_new_name(following, block[stop.end() : stop.end() + 80])
            if not opens or len(word) == 1:
                continue
        yield stop.end()


def _is_new_name(word: str, text: str) -> bool:
    """Whether a name after "Inc." starts a sentence, as "Chairman" or "Monday" doesn't."""
    if not word.istitle() or companies.is_legal_form(word) or word.lower() in CALENDAR:
        return False
    return not lexicon.is_common(word.lower()) or next(companies.find(text), (1, 1))[0] == 0


def _meant_breaks(block: str) -> Iterator[int]:
    """Line breaks that wrapping doesn't explain: after a heading, before a list item."""
    lines = block.split("\n")
    width, offset = max(map(len, lines)), 0
    for line, following in pairwise(lines):
        offset += len(line) + 1
        word = "".join(following.split(maxsplit=1)[:1])
        last = "".join(line.rsplit(maxsplit=1)[-1:])
        room = width > WIDEST_WRAP or len(line) + len(word) < 0.7 * width
        unfinished = last.endswith(",") or last in ("the", "a", "of", "by", "and", "to", "from")
        if _BULLET.match(following) or (room and word[:1].isupper() and not unfinished):
            yield offset


def _heading(block: str) -> Iterator[int]:
    """Where a copied page's headline runs into its dateline: "Mill Shuts TARN — The..."."""
    if not _DASH.search(block):
        return
    dateline = _DATELINE.search(block, 0, WIDEST_WRAP)
    if dateline and len(block[: dateline.start()].split()) > 2:
        yield dateline.start()
    for dash in _YEAR_AND_DASH.finditer(block):
        dated = _DATED.search(block, max(dash.start() - 80, 0), dash.end() + 1)
        if dated and dated[1] not in FUNCTION_WORDS:
            yield dated.start(2)


def _trimmed(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    while start < end:
        stop = end
        if end - start > LONGEST_SENTENCE:
            least, most = start + LONGEST_SENTENCE // 4, start + LONGEST_SENTENCE
            cuts = (text.rfind(mark, least, most) + 1 for mark in ";\n ")
            stop = next((cut for cut in cuts if cut), most)
        part = text[start:stop]
        if part.strip():
            yield stop - len(part.lstrip()), start + len(part.rstrip())
        start = stop
