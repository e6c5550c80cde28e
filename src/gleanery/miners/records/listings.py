"""A page's lists as rows, each with the headings and headers that it stands under."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from gleanery.core.folding import fold
from gleanery.core.pages import Element, Line, Page
from gleanery.miners.looping.repeats import Item, Repeat, repeats, style
from gleanery.miners.records.cells import HEADINGS, Cell, PageView, Scope

_LEADING_LINES = 3
"""So many lines before a row may head its group, though they are no headings."""


@dataclass(eq=False)
class Listing:
    view: PageView
    repeat: Repeat
    headers: tuple[str, ...] = ()

    @property
    def root(self) -> Element:
        return self.repeat.items[0].root

    @property
    def kind(self) -> tuple[str, str]:
        """What a list keeps from page to page: its rows' unit and path."""
        return self.repeat.unit, self.view.path(self.root)

    @cached_property
    def classes(self) -> frozenset[str]:
        """Those that mark a row, unlike "odd"."""
        items = self.repeat.items
        counts = Counter(name for item in items for name in style(item.root).split(".")[1:])
        return frozenset(name for name, count in counts.items() if count >= 0.75 * len(items))

    @cached_property
    def frame(self) -> frozenset[str]:
        """The classes around its rows."""
        above = [*self.root.lineage()][1:-2][:4]
        return frozenset(name for each in above for name in style(each).split(".")[1:])

    @cached_property
    def rows(self) -> list[Scope]:
        view, lines, rows, done = self.view, self.view.page.lines, [], 0
        above: dict[str, tuple[Cell, int]] = {}
        for start, end, root in self.repeat.items:
            first = view.page.line_at(start)
            for number in range(done, first):
                block = lines[number].block
                place = view.place(block) if block.tag in ("td", "th") else None
                is_cell = place and len({*place.row.values()}) > 1
                if block.tag in HEADINGS:
                    above = {n: own for n, own in above.items() if n in HEADINGS and n < block.tag}
                elif first - number > _LEADING_LINES or is_cell:
                    continue
                name = block.tag if block.tag in HEADINGS else style(block)
                section = next(each for each in block.lineage() if each.end > start)
                span = block if block.tag in HEADINGS else lines[number]
                above[name] = self._heading(span, name), section.end
            above = {name: own for name, own in above.items() if own[1] > start}
            cells = [*(cell for cell, _ in above.values()), *self._headers(root)]
            rows.append(Scope(view, start, end, root, cells))
            done = view.page.line_at(end - 1) + 1
        return rows

    def _headers(self, root: Element) -> Iterator[Cell]:
        place = self.view.place(root) if root.tag != "tr" else None
        named = {"row": place.row[1], "column": place.headers.get(place.number)} if place else {}
        for name, cell in named.items():
            if cell and cell.end > cell.start and not cell.start <= root.start < cell.end:
                yield self._heading(cell, name)

    def _heading(self, part: Element | Line, name: str) -> Cell:
        first = self.view.texts[self.view.page.piece_at(part.start)]
        return first._replace(source="heading", end=part.end, name=name)

    def __str__(self) -> str:
        unit, path = self.kind
        place = ".".join(["…" + ">".join(path.split(">")[-3:]), *sorted(self.classes)])
        told = {"element": "each {}", "run": "each {} with what follows it"}
        return told.get(unit, f"each {unit} of {{}}").format(place)


class Listings(dict[PageView, list[Listing]]):
    """Each page's lists, found when they are first asked for."""

    def __missing__(self, view: PageView) -> list[Listing]:
        self[view] = [each for repeat in repeats(view.page) for each in _divided(view, repeat)]
        return self[view]


def _divided(view: PageView, repeat: Repeat) -> list[Listing]:
    """Tables with other headers are other lists, and so is what runs on outside the page's body.
    A header, or a line across a table, is no row."""
    found: defaultdict[tuple[tuple[str, ...], bool], list[Item]] = defaultdict(list)
    is_wide = sum(len(item.root.children) > 1 for item in repeat.items) > len(repeat.items) / 2
    for item in _without_prose(view.page, repeat.items):
        cell = item.root.children[0] if item.root.tag == "tr" else item.root
        place = view.place(cell) if cell.tag in ("td", "th") else None
        if not place or cell is item.root:
            found[(), item.start in view.body] += [] if place and place.is_header else [item]
        elif not place.is_header and not (is_wide and len({*place.row.values()}) == 1):
            found[tuple(fold(view.page.of(h)) for h in place.headers.values()), True].append(item)
    return [Listing(view, replace(repeat, items=own), h) for (h, _), own in found.items() if own]


def _without_prose(page: Page, items: list[Item]) -> list[Item]:
    """Among paragraphs of several lines, a single line far longer than their first is a remark."""
    firsts = {item: page.end_below(item.start, 0) - item.start for item in items}
    sizes = sorted(size for item, size in firsts.items() if size < item.end - item.start)
    is_lined = items[0].root.tag == "p" and len(sizes) >= 0.7 * len(items)
    return [item for item in items if not is_lined or firsts[item] <= 2 * sizes[-1]]
