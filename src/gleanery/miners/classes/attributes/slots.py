"""Where a sentence that names an attribute would have its value."""

import re
from typing import NamedTuple

from gleanery.language import lexicon
from gleanery.language.english import FUNCTION_WORDS, NAME_PARTICLES

_CAPITAL = r"[A-ZÀ-Þ](?:[\w-]{1,30}|\.)"
_NAME = rf"{_CAPITAL}(?: (?:(?:of|of the|{'|'.join(sorted(NAME_PARTICLES))}) )?{_CAPITAL}){{0,5}}"
_NUMBER = r"(?:(?:[a-z]{4,13}|more than|less than) )?[$£€−-]?\d"
_LINK = re.compile(r" (?:(?:may|can|[a-z]{2,20}ly|often|also) )?(?:is|are|was|were|includes?) ")
_BESIDE = re.compile(r"(?: of|,|:)? \(?")
_NAMED = re.compile(rf'(?:the )?(?:["“]([A-Z][^"”\n]{{0,60}}?)[,.]?["”]|({_NAME})(?![\w\'’]))')
_NUMBERED = re.compile(_NUMBER)
_CLAUSE = re.compile(
    r"(?:[^,;:.()\n]|[,.]\d){1,60}?"
    r"(?=[,;:.)](?!\d)|\n|\Z| \(| (?:which|that|who|but|while|with|in|as|at|for|by|when|from)\b)"
)
_LINKS = (" is ", " was ", " are ", " were ", ", ")
_BEFORE = re.compile(rf"({_NAME})({'|'.join(_LINKS)})\Z")
_REACH = 80


class Slot(NamedTuple):
    wording: str
    """What it adds to a template, with N for a name, 0 for a number and V for other words."""
    start: int
    end: int


def slot(text: str, start: int, end: int) -> Slot | None:
    """Beside a phrase such as "the capital of X": "... is Ost", "..., Ost," or "Ost is ..."."""
    if (link := _LINK.match(text, end)) and (found := value(text, link.end())):
        return found._replace(wording=f"is {found.wording}")
    link = _BESIDE.match(text, end)
    if link and (found := value(text, link.end())) and found.wording in ("N", "0"):
        return found._replace(wording=link[0].strip() + found.wording)
    is_linked = text.endswith(_LINKS, 0, start)
    before = _BEFORE.search(text, max(start - _REACH, 0), start) if is_linked else None
    if before and _is_apart(text, before):
        return Slot("after N," if before[2] == ", " else "after N is", *before.span(1))
    return None


def value(text: str, start: int) -> Slot | None:
    """The name, the quantity or the short clause that starts there."""
    if name := _NAMED.match(text, start):
        return Slot("N", *name.span(1 if name[1] else 2))
    if not (clause := _CLAUSE.match(text, start)):
        return None
    if _NUMBERED.match(text, start):
        return Slot("0", *clause.span())
    words = clause[0].split()[:2]
    if words[:1] in (["a"], ["an"], ["the"]):
        return Slot("the V", *clause.span())
    is_said = any(w in FUNCTION_WORDS - {"and", "or", "of"} or _is_verb(w) for w in words)
    return None if is_said or not words else Slot("V", *clause.span())


def _is_apart(text: str, name: re.Match[str]) -> bool:
    """Whether a name is a phrase of its own, unlike those in "In Ost, ..." and "Sadly, ..."."""
    first = name[1].partition(" ")[0].lower()
    previous = text[max(name.start() - _REACH, 0) : name.start()].split()[-1:]
    is_word = first in FUNCTION_WORDS - {"the"} or lexicon.is_common(name[1].lower())
    return not is_word and previous not in (["In"], ["in"], ["of"], ["the"])


def _is_verb(word: str) -> bool:
    return not word.endswith("s") and lexicon.lemma(word, "verb") != word
