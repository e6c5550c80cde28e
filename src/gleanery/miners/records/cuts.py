"""Taking a value out of a longer text, by the tokens on either side of it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from gleanery.core.folding import WORD
from gleanery.miners.records.spelling import DATE, DIGITS, EMAIL, Span, trim

FORMS = {
    "email address": EMAIL,
    "date": DATE,
    "long number": DIGITS,
    "time": re.compile(r"(?<![\d:])\d\d?[:h]\d\d(?!\d)(?: ?[ap]\.?m\b\.?)?", re.I),
    "year": re.compile(r"(?<![\d.,/-])(?:1[5-9]|20)\d\d(?!\d|[.,/-]\d)"),
    "price": re.compile(r"[$€£¥] ?\d[\d.,]{0,15}(?<=\d)|(?<![\d.,])\d[\d.,]{0,15} ?[$€£¥]"),
}
LIST_SEPARATOR = re.compile(r",? (?:and|&) |[,;] | ?\| ?| [/·•] ")
_SIGNS = re.compile(r" ?[^\w\s$€£¥+#%]+ ?|[\t\n]")
_LONGEST_CONTEXT, _LABEL_WORDS = 40, 3
_MOST_COUNTED = 6
"""Beyond this, that a value follows so many commas or spaces is chance."""


class Mark(NamedTuple):
    """The `nth` occurrence of a text, or the last if that is -1."""

    text: str
    nth: int = 1

    @property
    def wordy(self) -> bool:
        return any(map(str.isalpha, self.text))

    def find(self, text: str, start: int, end: int) -> Span | None:
        found = [match.span() for match in _pattern(self.text).finditer(text, start, end)]
        return found[self.nth - (self.nth > 0)] if len(found) >= abs(self.nth) else None

    def __str__(self) -> str:
        which = {1: "", -1: "the last "}.get(self.nth, f"number {self.nth} of ")
        return f'{which}"{self.text.strip()}"' if self.text.strip() else f"{which}the gaps"


@lru_cache(maxsize=2000)
def _pattern(mark: str) -> re.Pattern[str]:
    """The stop after an initial ends nothing."""
    before = r"(?<!\w)" if mark[0].isalnum() else r"(?<!\b[^\W\d])" if mark == ". " else ""
    return re.compile(before + re.escape(mark) + (r"(?!\w)" if mark[-1].isalnum() else ""), re.I)


class Cut(NamedTuple):
    """The part of a text between two marks. It needs `left`, and runs on if `right` is missing."""

    left: Mark | None = None
    right: Mark | None = None
    form: str = ""
    split: bool = False
    unstopped: bool = False
    """Whether a final stop is the sentence's and not the value's."""

    def apply(self, text: str, start: int, end: int) -> list[Span]:
        if self.form:
            found = FORMS[self.form].search(text, start, end)
            return [found.span()] if found else []
        if self.left:
            if not (place := self.left.find(text, start, end)):
                return []
            start = place[1]
        if self.right and (place := self.right.find(text, start, end)):
            end = place[0]
        if self.unstopped:
            end = start + len(text[start:end].rstrip(". "))
        spans = parts(text, start, end) if self.split else [trim(text, start, end)]
        return [span for span in spans if WORD.search(text, *span)]

    def as_list(self) -> "Cut":
        is_separator = self.right and self.right.text.strip() in (",", ";", "|")
        return self._replace(right=None if is_separator else self.right, split=True)

    def __str__(self) -> str:
        told = {"its first": self.form, "from": self.left, "up to": self.right}
        split = ["split into a list"] if self.split else []
        return ", ".join([*(f"{words} {what}" for words, what in told.items() if what), *split])


def parts(text: str, start: int, end: int) -> list[Span]:
    edges = [start, *(e for m in LIST_SEPARATOR.finditer(text, start, end) for e in m.span()), end]
    return [trim(text, *span) for span in zip(edges[::2], edges[1::2], strict=True)]


def cuts(text: str, outer: Span, inner: Span) -> Iterator[Cut]:
    """Ways that may give `inner` from `outer`, with the likeliest first."""
    before, after = text[outer[0] : inner[0]], text[inner[1] : outer[1]]
    lefts: list[Mark | None] = [*_lefts(before)] or [None]
    rights: list[Mark | None] = [*_rights(text[slice(*inner)], after)] or [None]
    pairs = sorted(product(enumerate(lefts), enumerate(rights)), key=lambda p: p[0][0] + p[1][0])
    every = (Cut(left, right) for (_, left), (_, right) in pairs)
    marked = [c for c in every if all(m.nth <= _MOST_COUNTED for m in (c.left, c.right) if m)]
    yield from marked[:2]
    if marked != [Cut()]:
        yield from (Cut(form=name) for name in FORMS)
    if LIST_SEPARATOR.search(text, *outer):
        yield from (Cut(*ends, split=True) for ends in product(lefts[:1], [rights[0], None]))
        yield Cut(split=True)
    yield from marked[2:]


def _lefts(before: str) -> Iterator[Mark]:
    words = list(WORD.finditer(before, max(len(before) - _LONGEST_CONTEXT, 0)))
    if not words:
        return
    gap = before[words[-1].end() :]
    signs = _SIGNS.findall(gap)
    sign = signs[0].rstrip() if signs and gap.startswith(signs[0]) else ""
    firsts = [words[0], words[-1]] if len(words) <= _LABEL_WORDS else words[-1:]
    labels = [Mark(before[w.start() : words[-1].end()] + sign) for w in firsts]
    labels = labels if words[-1][0].isalpha() else []
    counted = [Mark(s, max(len(_pattern(s).findall(before)), 1)) for s in signs[::-1] or [" "]]
    counted += [Mark(sign, -1) for sign in signs[-1:]]
    yield from [*labels, *counted] if not signs or ":" in gap else [*counted, *labels[-1:]]


def _rights(value: str, after: str) -> Iterator[Mark]:
    if not (word := WORD.search(after)):
        return
    signs = _SIGNS.findall(after[: word.start()])
    closers = [sign for sign in signs if sign.strip().endswith(tuple(')]"”'))]
    for sign in dict.fromkeys([*closers, *reversed(signs)]):
        yield Mark(sign, len(_pattern(sign).findall(value)) + 1)
    yield from (Mark(sign, -1) for sign in signs[-1:])
    if word[0].isalpha():
        yield Mark(word[0])
    if not signs:
        yield Mark(" ", value.count(" ") + 1)
