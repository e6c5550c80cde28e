"""A text as a person reads it, and the way back to the stored one.

Stored text may hold HTML, struck words, footnote marks, ligatures, soft hyphens and words that are
broken over lines. The search index and the parser are given it without them.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from html import unescape
from html.entities import html5
from operator import attrgetter
from typing import NamedTuple
from unicodedata import normalize

from gleanery.core.hyphens import Joiner
from gleanery.core.markup import BLOCK_TAGS, HIDING, STRIKING, STRUCK_TAGS, UNSEEN_TAGS

_LETTERS = str.maketrans(
    {ligature: normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
    | dict.fromkeys("\xad\u200b\u200e\u200f\u2060\ufeff", "")
)
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_SPECIAL = re.compile(f"[{''.join(map(chr, _LETTERS))}]")
_ENTITY = re.compile(r"&(?:amp;)?(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[A-Za-z]\w{1,30};)")
_IS_HTML = re.compile(r"<(?:/[A-Za-z][\w:-]*>|br ?/?>|p>|img |!--)")
"""Without any of these, `<B>` is as likely a stock's ticker."""
_TAG = re.compile(
    r"<(?:(/?)([A-Za-z][\w:-]*+)(\s(?=[^<>]*=|hidden>)[^<>]*+|\s*/?)>"
    r"|!--.*?(?:-->|\Z)|![^<>]*>)",
    re.DOTALL,
)
_VALUE = re.compile(r"""=\s*(?:"[^"]*"|'[^']*'|\S*)""")
_GAPS = {"br": "\n", "td": " ", "th": " ", "img": " "}
_TILDES = re.compile(r"~~(?<!~~~)[^\s~][^~\n]*+(?<!\s)~~(?!~)")
_STROKES = re.compile("(?:.\u0336)+")
_IN_BRACKETS = re.compile(
    r"""\[ (?<=\S\[)
    (?: [\d⁰¹²³⁴-⁹]{1,3} (?: [,–-]\ ?[\d⁰¹²³⁴-⁹]{1,3} )*
      | \^[\w-]{1,50} | (?:note|nb?)\ \d{1,3}
      | [a-z ]{4,20}\ needed | (?<=[.,;:\]]\[) (?: [a-z] | [ivx]{2,4} | [a-z ]{3,20}\? ) )
    \] (?!\w) (?: :\u200a?\d[\d–]*\u200a? (?=\s|\[|\Z) )?""",
    re.VERBOSE,
)
_WITH_PAGES = re.compile(
    r"(?<=[.,])(?:\[[\d⁰¹²³⁴-⁹]{1,3}\](?:: ?[\d⁰¹²³⁴-⁹–]++(?= [A-Z]| ?\[|\n|\Z))?)+"
)
"""Marks that cite pages, once their thin spaces are plain ones: "sold.[4]: 12 The"."""
_RAISED_MARK = re.compile(rf"[{_RAISED}†‡](?<=\S.)[{_RAISED}†‡]*+(?:[,˒–⁻-][{_RAISED}]++)*+(?!\w)")
_BASE = re.compile(
    r"(?:(?<![\w.,$€£])(?:[^\W\d]{1,2}|\d\d?|(?:kilo|centi)?met(?:re|er)s?|miles?|feet|inch)|⁻)\Z"
)
"""What a raised number is a power of: m², 10⁶."""
_AFTER_STOP = re.compile(r"\.(?:(?<=[a-z]{4}\.)(?<!approx\.)\d\d?|\*{1,3})(?=\s+[A-Z][a-z])")
"""A mark that is no longer raised, as in text copied from a page: "sold.4 The"."""
_BREAK = re.compile(r"[-‐\xad](?<=[^\W\d_].) *\r?\n[ \t]*([^\W\d_]\S*)( ?)")
_LONGEST_WORD = 80


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class _Shift(NamedTuple):
    """Where an edit is in the plain text, and in the stored one."""

    start: int
    end: int
    stored_start: int
    stored_end: int


class Plain:
    def __init__(self, stored: str) -> None:
        self.stored = stored
        self._shifts: list[_Shift] = []
        parts: list[str] = []
        at = size = 0
        for start, end, text in sorted(_edits(stored), key=lambda edit: (edit.start, -edit.end)):
            if start >= at:
                parts += stored[at:start], text
                size += start - at + len(text)
                self._shifts.append(_Shift(size - len(text), size, start, end))
                at = end
        self.text = "".join([*parts, stored[at:]])

    def source(self, start: int, end: int) -> tuple[int, int]:
        """The stretch of the stored text behind one of `text`, without marks at its edges."""
        if not (shifts := self._shifts):
            return start, max(start, end)
        key = attrgetter("start")
        if index := bisect_left(shifts, end, key=key):
            end = shifts[index - 1].stored_end + max(end - shifts[index - 1].end, 0)
        if index := bisect_right(shifts, start, key=key):
            last = shifts[index - 1]
            start = last.stored_start if start < last.end else last.stored_end + start - last.end
        return start, max(start, end)

    def offset(self, stored: int) -> int:
        """Where an offset of the stored text is in `text`."""
        index = bisect_left(self._shifts, stored, key=attrgetter("stored_start"))
        if not index:
            return stored
        last = self._shifts[index - 1]
        return last.end + max(stored - last.stored_end, 0)


def unshown(markup: str) -> Iterator[tuple[int, int]]:
    """Where the elements are that are struck, hidden or never shown."""
    opened: dict[str, list[int | None]] = {}
    for tag in _TAG.finditer(markup):
        name, attributes = (tag[2] or "").lower(), tag[3] or ""
        if not tag[1]:
            is_hidden = HIDING.search(attributes) or "hidden" in _VALUE.sub(" ", attributes).split()
            is_out = name in STRUCK_TAGS or name in UNSEEN_TAGS or STRIKING.search(attributes)
            stays_hidden = is_hidden and name != "body" and "tabpanel" not in attributes
            opened.setdefault(name, []).append(tag.start() if is_out or stays_hidden else None)
        elif opened.get(name) and (start := opened[name].pop()) is not None:
            yield start, tag.end()


def _edits(text: str) -> Iterator[_Edit]:
    if "<" in text and _IS_HTML.search(text):
        yield from _tags(text)
    for found in _ENTITY.finditer(text) if "&" in text else ():
        if found[1][0] == "#" or found[1] in html5:
            yield _Edit(*found.span(), unescape(f"&{found[1]}").translate(_LETTERS))
    dropped = ("[", _IN_BRACKETS), ("]:", _WITH_PAGES), ("~", _TILDES), ("\u0336", _STROKES)
    for sign, pattern in dropped:
        for found in pattern.finditer(text) if sign in text else ():
            yield _Edit(*found.span(), "")
    for found in _AFTER_STOP.finditer(text):
        yield _Edit(found.start() + 1, found.end(), "")
    if "\n" in text:
        yield from _broken_words(text)
    if not text.isascii():
        for found in _SPECIAL.finditer(text):
            yield _Edit(*found.span(), found[0].translate(_LETTERS))
        for found in _RAISED_MARK.finditer(text):
            if not _BASE.search(text, max(found.start() - 12, 0), found.start()):
                yield _Edit(*found.span(), "")


def _tags(text: str) -> Iterator[_Edit]:
    for tag in _TAG.finditer(text):
        name = (tag[2] or "").lower()
        yield _Edit(*tag.span(), _GAPS.get(name, "\n\n" if name in BLOCK_TAGS else ""))
    yield from (_Edit(start, end, "") for start, end in unshown(text))


def _broken_words(text: str) -> Iterator[_Edit]:
    """The line ends after the joined word, since the lines' lengths show which breaks are meant."""
    joiner = None
    for found in _BREAK.finditer(text):
        joiner = joiner or Joiner([text.splitlines()])
        line = text[max(found.start() - _LONGEST_WORD, 0) : found.start() + 1]
        ended = joiner.ended(line, found[1] + found[2])
        if len(ended) <= len(line):
            yield _Edit(found.start() + (ended == line), found.start(1), "")
            if found[2]:
                yield _Edit(*found.span(2), "\n")
