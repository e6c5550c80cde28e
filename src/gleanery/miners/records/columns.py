"""The columns of some rows or pages, with no examples: what stands in the same place in each."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nlargest
from itertools import combinations
from math import log
from operator import attrgetter, getitem
from statistics import fmean

from gleanery.core.folding import WORD, fold
from gleanery.miners.records.cells import Scope, spread
from gleanery.miners.records.parts import Part, parts_of
from gleanery.miners.records.rules import Capture
from gleanery.miners.records.spelling import outline, shape, trim

Found = dict[Scope, list[Part]]

_MOST_PLACES = 8
"""More values than this in one slot are a list, and no fields."""
_MOST_COLUMNS, _PROSE = 30, 100
_SOURCES = ("text", "heading", "link", "datum")
_SEPARATOR = re.compile(r" [|·•] |\t| \((?=[^()]+\)$)| ([-–—/]|[a-z]{2}) |\b,? (?=\d\d?:\d\d)")


@dataclass(eq=False)
class Column:
    found: Found

    @property
    def first(self) -> Part:
        return next(iter(self.found.values()))[0]

    def text(self, row: Scope) -> str:
        return " ".join(self.capture(row).texts(row.view)) if row in self.found else ""

    def texts(self) -> set[str]:
        return set(map(self.text, self.found))

    def capture(self, row: Scope) -> Capture:
        return Capture(self.found[row][0].cell, [part.span for part in self.found[row]])


def columns_of(rows: Sequence[Scope]) -> list[Column]:
    """In the order of a row, with the visible text first. Those that tell nothing are left out."""
    slots: defaultdict[object, Found] = defaultdict(lambda: defaultdict(list))
    for row, own in parts_of(rows).items():
        for part in own:
            slots[fold(part.label) or part.slot, part.cell.source, part.cell.name][row].append(part)
    kept: list[Column] = []
    for column in _joined([c for own in slots.values() for c in _aligned(dict(own))], len(rows)):
        if _tells(column, rows) and not any(_repeats(column, other) for other in kept):
            kept += _split(_without_affixes(column))

    def merit(column: Column) -> float:
        is_title = bool(column.first.cell.element.within("h1"))
        return len(column.found) * (1 + 2 * is_title + bool(column.first.label))

    best = nlargest(_MOST_COLUMNS, kept, key=merit)
    return [column for column in kept if column in best or column.first.header]


def _features(row: Scope, part: Part) -> set[str]:
    text = row.view.page.text[slice(*part.span)]
    forms = f"<{shape(text)}>", f"<{outline(text)}>", f"<{len(text).bit_length()}>"
    marks = (f".{name}" for name in part.cell.element.classes)
    return {*forms, *marks, *fold(text[:100]).split(), f"/{row.view.folder(part.cell)}"} - {"/"}


def _aligned(found: Found) -> list[Column]:
    """The values of one slot are a list, or else fields. Then those of a row that lacks some go
    where the full rows have the most like them."""
    sizes = sorted(map(len, found.values()))
    width = sizes[-1 - len(sizes) // 10]
    full = {row: own for row, own in found.items() if len(own) == width}
    row, (first, *_) = next(iter(full.items()))
    is_shown = first.cell.source == "text"
    if not (first.label or (row.root and is_shown)) and width > (3 if row.root or is_shown else 1):
        return []  # So many are a page's related items, or a row's icons.
    if width == 1 or first.label or width > _MOST_PLACES:
        return [Column(found)]
    seen = [Counter(f for r in full for f in _features(r, full[r][at])) for at in range(width)]
    if _is_list(full, seen, sizes[0] < sizes[-1]):
        return [Column(found)]
    columns: list[Found] = [{} for _ in range(width)]
    for row, own in found.items():
        features = (_features(row, part) for part in own[:width])
        fits = [[sum(log(place[f] + 0.1) for f in each) for place in seen] for each in features]
        ways = {way: sum(map(getitem, fits, way)) for way in combinations(range(width), len(fits))}
        best = max(ways, key=ways.__getitem__)
        for part, at in zip(own, [*best, *best[-1:] * len(own)], strict=False):
            columns[at].setdefault(row, []).append(part)
    return list(map(Column, columns))


def _is_list(full: Found, seen: Sequence[Counter[str]], is_uneven: bool) -> bool:
    """Whether the values swap places or, varying in number, look alike in all places."""
    texts = [[row.view.page.text[slice(*part.span)] for part in own] for row, own in full.items()]
    places = Counter(text for text, _ in {(t, at) for own in texts for at, t in enumerate(own)})
    swapped = sum(count > 1 and shape(text) == "words" for text, count in places.items())
    usual = [{f for f in each if f[0] in "<./" and each[f] >= len(full) / 2} for each in seen]
    is_alike = len(set.intersection(*usual)) >= 0.6 * fmean(map(len, usual))
    is_item = next(iter(full.values()))[0].cell.element.tag in ("a", "li")
    is_many = len(usual) > 2 and len(places) > 0.9 * len(usual) * len(full)
    is_prose = fmean(map(len, texts[0])) > _PROSE
    is_run = is_prose or (is_alike and (is_item or is_many))
    return swapped > len(places) / 4 or (is_uneven and is_run)


def _joined(columns: Sequence[Column], rows: int) -> list[Column]:
    """Two that no row has both of are one, if they differ in classes or fill each other's gaps."""
    kind = attrgetter("cell.source", "cell.name", "header", "label")
    kinds = {c: (shape(c.text(next(iter(c.found)))), kind(c.first)) for c in columns}
    kept: list[Column] = []
    for column in sorted(columns, key=lambda column: _SOURCES.index(column.first.cell.source)):
        part, size = column.first, len(column.found)
        for other in (each for each in kept if kinds[each][1:] == kinds[column][1:]):
            is_gap = len(other.found) + size > 0.8 * rows and kinds[other] == kinds[column]
            is_free = other.found.keys().isdisjoint(column.found)
            if is_free and (is_gap or other.first.path == part.path):
                other.found |= column.found
                break
        else:
            kept.append(column)
    return kept


def _tells(column: Column, rows: Sequence[Scope]) -> bool:
    """A column with one text is the template's, unless it is named or marks some of the rows."""
    distinct, share, part = len(column.texts()), len(column.found) / len(rows), column.first
    if part.cell.source == "heading":
        is_shared = len({own[0].cell for own in column.found.values()}) <= 0.6 * len(rows)
        return distinct > 1 and share > 0.8 and (is_shared or part.cell.name in ("row", "column"))
    if not rows[0].root:
        same = max(Counter(map(column.text, column.found)).values()) / len(column.found)
        return distinct > 1 and share >= 0.3 if part.label else same < 0.7 and share >= 0.6
    if part.cell.source != "text":
        return distinct > 1 and share >= 0.3
    is_marked = part.cell.element.classes or share < 0.9
    is_flag = is_marked and share > 0.1 and not part.cell.element.within("a", "button")
    is_usual = len(column.found) > 1 and share >= 0.05
    return bool(part.label or part.header or (is_usual and (distinct > 1 or is_flag)))


def _repeats(column: Column, other: Column) -> bool:
    """Whether it only says what the other does, as "Follow Ada" does after "Ada"."""
    part, rows = column.first, spread(list(column.found), 12)
    pairs = ((column.text(row).lower(), other.text(row).lower()) for row in rows)
    rests = [own.replace(theirs, "") for own, theirs in pairs if theirs and theirs in own]
    if len(rests) < 0.7 * len(rows) or (part.header and part.cell.source == "text"):
        return False
    is_address = part.cell.source == "link" or part.cell.name == "src"
    is_framed = len(set(rests)) == 1 and len(other.texts()) > 2 and not is_address
    return not any(rests) or is_framed


def _without_affixes(column: Column) -> Column:
    """Of a class, the part that differs, such as "4" of "stars stars-4"."""
    texts = column.texts() if column.first.cell.name == "class" else {""}
    words = [set(WORD.findall(text)) for text in texts]
    usual, found = set.intersection(*words), {}
    for row, (part, *_) in column.found.items() if usual else ():
        if own := [w for w in WORD.finditer(row.view.page.text, *part.span) if w[0] not in usual]:
            found[row] = [part._replace(span=(own[0].start(), own[-1].end()))]
    return Column(found) if found else column


def _split(column: Column) -> list[Column]:
    """At a sign, short word or time of day that nearly each value has, but not within a range."""
    halves: defaultdict[str, tuple[Found, Found]] = defaultdict(lambda: ({}, {}))
    for row, (part, *more) in column.found.items():
        text, (start, end) = row.view.page.text, part.span
        is_short = part.cell.source == "text" and not more and end - start < _PROSE
        for mark in _SEPARATOR.finditer(text, start, end) if is_short else ():
            spans = trim(text, start, mark.start()), trim(text, mark.end(), end)
            is_range = mark[1] and not mark[1].isalpha()
            is_range = is_range and all(re.search(r"\d", text[a:b]) for a, b in spans)
            if all(a < b for a, b in spans) and not is_range:
                for half, span in zip(halves[mark[0]], spans, strict=True):
                    half.setdefault(row, [part._replace(span=span)])
    for left, right in halves.values():
        columns = Column(column.found | left), Column(right)
        is_usual = len(right) >= max(4, 0.9 * len(column.found))
        if is_usual and all(len(half.texts()) > 1 for half in columns):
            return [each for half in columns for each in _split(half)]
    return [column]
