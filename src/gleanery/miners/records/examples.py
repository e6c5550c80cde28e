"""Known records, and the places where their values stand on the site."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from gleanery.miners.records.cells import Cell, PageView, Scope
from gleanery.miners.records.linked_data import decoded
from gleanery.miners.records.spelling import CURRENCIES, Span, figures, same, shape, spellings
from gleanery.sites.site import Site

Known = Mapping[str, str]

_STRONG_SEPARATOR = re.compile(r"[;|\n]")
_INSIDE_NUMBER = re.compile(r"\d[.,]\d")
_STEP = re.compile(r"([^/]+)/*$")
_SHORT_CELL = 60


class Corrected(dict[str, str]):
    """A known record from the user's corrections. The miner was wrong in its `edited` columns."""

    def __init__(self, values: Known, edited: Iterable[str]) -> None:
        super().__init__(values)
        self.edited = frozenset(edited)


class Spot(NamedTuple):
    """A known value at `start:end` of the page's text, which begins in `cell`."""

    cell: Cell
    start: int
    end: int
    whole: bool
    """Whether nothing but punctuation shares its cells with it."""

    @property
    def rest(self) -> int:
        """How much other text is in its cell."""
        return 0 if self.whole else max(self.cell.end - self.end, 0) + self.start - self.cell.start


Spots = Mapping[str, Sequence[Spot]]
"""By column, in the page's order."""


@dataclass(frozen=True, eq=False)
class Example:
    """A known record in the scope that is taken to hold it."""

    known: Known
    scope: Scope
    spots: Spots


def listed(value: str) -> list[str]:
    """The values that a typed cell lists with semicolons, bars or line breaks."""
    return [item.strip() for item in _STRONG_SEPARATOR.split(value) if item.strip()]


def items(value: str) -> list[str]:
    """The values that a typed cell lists, or else those that it may list with commas."""
    found = listed(value)
    return found if len(found) > 1 else [item for item in value.split(", ") if item.strip()]


def agreement(value: str, texts: Sequence[str]) -> float:
    """How well a field's values bear out a known one, from 0 to 1."""
    if not texts:
        return 0
    if same(value, texts[0]) or _is_link_to(value, texts[0]):
        is_listed = len(listed(value)) > len(listed(texts[0]))
        return 0.9 if is_listed else 1
    if len(texts) > 1 and same(value, " ".join(texts)):
        return 0.99
    have = {spelling for text in texts for spelling in spellings(text)}
    found = [not have.isdisjoint(spellings(item)) for item in items(value)]
    if (found and all(found)) or not have.isdisjoint(spellings(value)):
        return 0.9
    return 0.5 if len(listed(value)) > 1 and any(found) else 0


def _is_link_to(value: str, address: str) -> bool:
    """Whether a typed address, which may be relative, is this one."""
    relative = value.lstrip("./").rstrip("/")
    return "/" in address and bool(relative) and address.rstrip("/").endswith(f"/{relative}")


def example_in(scope: Scope, known: Known, spots: Spots) -> Example:
    """With those of a page's spots that are in the scope, over it, or in its attributes."""
    found = {}
    for column, value in known.items():
        own = spots.get(column, ())
        shown = [spot for spot in own if spot.cell.source != "address"]
        inside = scope.among(shown, lambda spot: spot.cell.at) if scope.root else own
        over = ((c, spot) for c in scope.headings for spot in own if c.start <= spot.start < c.end)
        above = [s._replace(cell=c, whole=same(value, scope.view.of(c))) for c, s in over]
        found[column] = [*inside, *above, *in_data(scope, value)]
    return Example(known, scope, {column: own for column, own in found.items() if own})


class Finder:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.pages = {p.id: Scope(PageView(p), 0, p.visible) for p in site.pages if p.pieces}
        self._found: dict[str, dict[PageView, list[Spot]]] = {}

    def locate(self, known: Known) -> dict[PageView, dict[str, list[Spot]]]:
        found = {column: self.find(value) for column, value in known.items()}
        views = dict.fromkeys(view for own in found.values() for view in own)
        return {view: {c: own[view] for c, own in found.items() if view in own} for view in views}

    def find(self, value: str) -> dict[PageView, list[Spot]]:
        if value not in self._found:
            places = list(self._places(value))
            if (len(listed(value)) > 1 or not places) and len(items(value)) > 1:
                places += [place for item in items(value) for place in self._places(item)]
            found = self._found[value] = {}
            for view, spot in sorted(dict.fromkeys(places), key=lambda place: place[1].cell.at):
                found.setdefault(view, []).append(spot)
        return self._found[value]

    def occurs(self, value: str) -> bool:
        return any(next(self._places(text), None) for text in [value, *items(value)])

    def _places(self, value: str) -> Iterator[tuple[PageView, Spot]]:
        is_address = shape(value) != "words"
        for key in sorted({*spellings(value), *_STEP.findall(value * is_address)}):
            for view, cell, span in self._respelt.get(key, ()):
                address = view.page.address if cell.source == "address" else view.of(cell)
                if cell.source == "text":
                    yield view, _spot(view, *span)
                elif is_address and agreement(value, [address]):
                    yield view, Spot(cell, *span, True)
        for place in self.site.find(value):
            view = self.pages[place.doc].view
            edges = (place.start - 2, place.end - 1)
            if not any(_INSIDE_NUMBER.match(view.page.text, max(at, 0)) for at in edges):
                stop = value.endswith(".") and view.page.text.startswith(".", place.end)
                yield view, _spot(view, place.start, place.end + stop)

    @cached_property
    def _respelt(self) -> dict[str, list[tuple[PageView, Cell, Span]]]:
        """Short cells, figures and addresses, by spellings that a search by words would miss."""
        index: defaultdict[str, list[tuple[PageView, Cell, Span]]] = defaultdict(list)
        for scope in self.pages.values():
            view, text = scope.view, scope.view.page.text
            for cell in view.texts:
                spans = [(cell.start, cell.end)] if cell.end - cell.start <= _SHORT_CELL else []
                for span in dict.fromkeys([*spans, *figures(text, cell.start, cell.end)]):
                    for spelling in spellings(text[slice(*span)]):
                        index[spelling].append((view, cell, span))
            for cell in [*view.links, *scope.cells("address")]:
                address = view.page.address if cell.source == "address" else view.of(cell)
                for key in {*spellings(address), *_STEP.findall(address)}:
                    index[key].append((view, cell, (cell.start, cell.end)))
        return index


def in_data(scope: Scope, value: str) -> list[Spot]:
    """A value's places outside the visible text, which the site's search leaves out."""
    spots, text = [], scope.view.page.text
    words = re.compile(rf"(?<![^\W_]){re.escape(value)}(?![^\W_]|[.,]\d)", re.I)
    for cell in scope.cells("datum"):
        said = decoded(scope.view.of(cell)) if cell.element.tag == "script" else scope.view.of(cell)
        if same(value, said) or _is_link_to(value, said) or said in listed(value):
            spots.append(Spot(cell, cell.start, cell.end, True))
        elif cell.name != "src":
            spans = [found.span() for found in words.finditer(text, cell.start, cell.end)]
            near = figures(text, cell.start, cell.end) if shape(value) == "figure" else ()
            spans += (span for span in near if same(value, text[slice(*span)]))
            spots += (Spot(cell, *span, False) for span in spans[:1])
    return spots


def _spot(view: PageView, start: int, end: int) -> Spot:
    page = view.page
    first, last = view.texts[page.piece_at(start)], page.pieces[page.piece_at(end - 1)]
    rest = page.text[first.start : start][-_SHORT_CELL:] + page.text[end : last.end][:_SHORT_CELL]
    if any(map(str.isalnum, rest)):
        return Spot(first, start, end, False)
    if first.piece and page.of(sign := page.pieces[first.piece - 1]) in CURRENCIES:
        first = view.texts[first.piece - 1] if sign.start >= view.line(first).start else first
    return Spot(first, first.start, last.end, True)
