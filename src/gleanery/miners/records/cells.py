"""A page as cells that rules can pick, and the part of it that holds one record."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile
from operator import attrgetter
from typing import Literal, NamedTuple, TypeVar

from gleanery.core.folding import fold
from gleanery.core.pages import Element, Line, Page
from gleanery.miners.records import grids, linked_data
from gleanery.sites.site import same_address

Source = Literal["text", "link", "datum", "heading", "address"]
Thing = TypeVar("Thing")

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6", "caption")
_LABELLING = ("dt", "th", "label", "b", "strong")
_LONGEST_LABEL = 50
_AT = attrgetter("at")


class Cell(NamedTuple):
    """Its text is `page.text[start:end]`, and it is seen at `at`, in or next to piece `piece`."""

    source: Source
    start: int
    end: int
    element: Element
    at: int
    piece: int
    name: str = ""
    """Of a datum, or of a heading's kind."""


class Label(NamedTuple):
    """The words before a cell."""

    words: str = ""
    close: bool = False
    """Whether they are placed as a label is."""
    colon: bool = False
    beside: bool = False
    """Whether they are on the cell's line, or in the term or table cell before it."""


class PageView:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.home = _folder(page.address)
        self._paths = {page.root: "html"}
        self._targets = {link.element: link.address for link in page.links}
        self._labels: dict[int, Label] = {}
        self._places: dict[Element, grids.Place] = {}
        self._ranks: dict[Element, int] = {}

    @cached_property
    def texts(self) -> list[Cell]:
        return [Cell("text", *piece, piece.start, n) for n, piece in enumerate(self.page.pieces)]

    @cached_property
    def links(self) -> list[Cell]:
        cells = []
        for address, start, element in self.page.links if self.page.pieces else ():
            at, end = _seen_at(element), start + len(address)
            if address.startswith(("mailto:", "tel:")):
                start, end = start + address.index(":") + 1, start + len(address.partition("?")[0])
            cells.append(Cell("link", start, end, element, at, self.page.piece_at(at)))
        return sorted(cells, key=_AT)

    @cached_property
    def data(self) -> list[Cell]:
        """Its title, `<meta>` values, attributes, and the values in its JSON-LD."""
        page, cells = self.page, []
        for datum in [*page.data, *page.attributes]:
            for name, span, at in linked_data.leaves(page, datum, _seen_at(datum.element)):
                cells.append(Cell("datum", *span, datum.element, at, page.piece_at(at), name))
        return sorted(cells, key=_AT)

    @cached_property
    def tags(self) -> Counter[str]:
        return Counter(each.tag for each in self.page.root.walk() if each.end > each.start)

    @cached_property
    def body(self) -> range:
        """The text that its main heading is over, if that is a part of the page of its own."""
        page, size = self.page, self.page.visible
        for title in (e for e in page.root.walk() if e.tag == "h1" and e.end > e.start):
            part = next((e for e in title.lineage() if e.end - title.end > size / 10), page.root)
            is_logo = page.element_around(title.start, title.end).within("a")
            if part.end - part.start < 0.9 * size and not is_logo:
                return range(title.end, part.end)
        return range(0)

    @cached_property
    def words(self) -> list[str]:
        return [fold(self.page.of(piece)) for piece in self.page.pieces]

    def of(self, cell: Cell) -> str:
        return self.page.text[cell.start : cell.end]

    def folder(self, cell: Cell) -> str:
        """The first folder of the address that it links to."""
        return _folder(self._targets.get(cell.element.within("a") or cell.element, ""))

    def line(self, cell: Cell) -> Line:
        return self.page.lines[self.page.line_at(cell.at)]

    def path(self, element: Element) -> str:
        """The tags from the root down to it, without the `<font>`s that old pages leave open."""
        for each in [*takewhile(lambda e: e not in self._paths, element.lineage())][::-1]:
            above = self._paths[each.parent or each].removesuffix(">font")
            self._paths[each] = f"{above}>{each.tag}"
        return self._paths[element]

    def rank(self, element: Element) -> int:
        """Its number among its siblings with the same tag."""
        if element not in self._ranks and element.parent:
            counts: dict[str, int] = {}
            for sibling in element.parent.children:
                self._ranks[sibling] = counts[sibling.tag] = counts.get(sibling.tag, 0) + 1
        return self._ranks.get(element, 1)

    def label(self, cell: Cell) -> Label:
        if cell.source in ("datum", "heading"):
            return Label()
        if cell.piece not in self._labels:
            self._labels[cell.piece] = self._label(self.texts[cell.piece])
        return self._labels[cell.piece]

    def _label(self, cell: Cell) -> Label:
        nearest = range(cell.piece - 1, max(cell.piece - 4, -1), -1)
        before = next((self.texts[n] for n in nearest if self.words[n]), None)
        if not before or before.end - before.start > _LONGEST_LABEL:
            return Label()
        colon = ":" in self.page.text[before.end - 1 : cell.start + 1]
        opens = self.page.element_around(before.start, cell.end).start == before.start
        table = before.element.within("table")
        close = colon or opens or before.element.tag in _LABELLING
        close = close and (colon or not table or cell.end <= table.end)
        line = self.line(before)
        beside = line.end > cell.start or line.block.tag in ("dt", "td", "th")
        return Label(self.words[before.piece], close, colon, beside)

    def place(self, element: Element) -> grids.Place | None:
        """That of the table's cell which it is in."""
        cell = element.within("td", "th")
        if cell and cell not in self._places and (table := cell.within("table")):
            self._places.update(grids.places(self.page, table))
        return self._places.get(cell) if cell else None

    def header(self, element: Element) -> str:
        place = self.place(element)
        header = place and not place.is_header and place.headers.get(place.number)
        return " ".join(self.page.of(header).split()) if header else ""


def _folder(address: str) -> str:
    steps = same_address(address.partition("?")[0]).split("/")
    return steps[1] if len(steps) > 2 else ""


def _seen_at(element: Element) -> int:
    """A place in the nearest text around it. What is in the head comes before all."""
    holder = next((each for each in element.lineage() if each.end > each.start), element)
    return -1 if holder.tag == "html" else min(max(element.start, holder.start), holder.end - 1)


@dataclass(eq=False, slots=True)
class Scope:
    """A whole page, or a row: the stretch of a list that `root` holds or begins."""

    view: PageView
    start: int
    end: int
    root: Element | None = None
    headings: Sequence[Cell] = ()
    index: dict[tuple[str, str], dict[str, dict[Cell, None]]] = field(default_factory=dict)
    """For a source and a kind of trait, the cells with each value of it."""

    def cells(self, source: Source) -> Sequence[Cell]:
        view = self.view
        if source == "heading":
            return self.headings
        if source == "address":
            return [] if self.root else [view.texts[0]._replace(source="address")]
        cells = view.texts if source == "text" else view.links if source == "link" else view.data
        return self.among(cells, _AT) if self.root else cells

    @property
    def pieces(self) -> list[tuple[Page, int]]:
        """Those of a row, which no other record has."""
        page = self.view.page
        numbers = range(page.piece_at(self.start), page.piece_at(self.end - 1) + 1)
        return [(page, number) for number in numbers] if self.root else []

    def within(self, element: Element) -> Iterator[Element]:
        """An element and its ancestors, as far as they belong to this record alone."""
        top = self.root and self.root.parent
        return takewhile(lambda each: each is not top, element.lineage())

    def among(self, things: Sequence[Thing], at: Callable[[Thing], int]) -> list[Thing]:
        """Those in it, or in a table's cell that reaches down into it. They must be in order."""
        spans, root = [(self.start, self.end)], self.root
        if root and root.tag == "tr" and (place := self.view.place(root.children[0])):
            spans += {(cell.start, cell.end) for cell in place.row.values() if cell.parent != root}
        edges = ([bisect_left(things, edge, key=at) for edge in span] for span in sorted(spans))
        return [thing for first, last in edges for thing in things[first:last]]


def spread(items: Sequence[Thing], count: int) -> list[Thing]:
    """At most `count`, from all over, but not in step with items of two kinds that take turns."""
    count = min(count, len(items))
    return [items[n * len(items) // count + n % (len(items) // count)] for n in range(count)]
