"""A rule for one field: which cell, how far the value runs from it, and what to cut away."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from gleanery.core.facts import Value
from gleanery.core.pages import Element
from gleanery.miners.looping.repeats import style
from gleanery.miners.records import linked_data
from gleanery.miners.records.cells import Cell, PageView, Scope, Source
from gleanery.miners.records.cuts import Cut
from gleanery.miners.records.spelling import Span, shape
from gleanery.miners.records.traits import Trait, matching

_EMPHASIS = frozenset({"i", "em", "b", "strong", "u", "sub", "sup", "mark", "abbr", "code", "wbr"})
_JOINERS = frozenset({",", ";", "|", "/", "·", "•", "&", "and", ", and", ", &"})
_SOURCES = {
    "text": "the text",
    "link": "the address of the link",
    "datum": "the datum",
    "heading": "the heading above",
    "address": "the page's own address",
}
_REACHES = {
    "pieces": "with the next {} part(s)",
    "lines": "to the end of {} line(s)",
    "levels": "to the end of the element {} level(s) up",
}
_RANGE = re.compile(r" ?[-–—] ?[$€£¥]? ?\d[\d.,:]*(?: ?[$€£¥])?")
_MOST_MATCHES = 100
"""A rule that matches more cells of one record tells nothing by the later ones."""
_ASIDE_PIECES = 4
"""How many pieces may stand between two values of a list: a remark in brackets, and a comma."""


class Reach(NamedTuple):
    """In `pieces`, `lines` or `levels` of markup. A `phrase` takes in emphasised words, and a
    `run` gives a value for each like cell that follows."""

    unit: str = "run"
    amount: int = 0


class Capture(NamedTuple):
    cell: Cell
    spans: list[Span]

    def texts(self, view: PageView) -> list[str]:
        if self.cell.source == "address":
            return [view.page.address]
        texts = [" ".join(view.page.text[start:end].split()) for start, end in self.spans]
        return [*map(linked_data.decoded, texts)] if self.cell.element.tag == "script" else texts

    def values(self, view: PageView) -> tuple[Value, ...]:
        places = dict(zip(self.texts(view), self.spans, strict=True))
        return tuple(Value(t, "Text", (view.page.evidence(*span),)) for t, span in places.items())


class Rule(NamedTuple):
    source: Source
    traits: tuple[Trait, ...]
    reach: Reach = Reach()
    cut: Cut = Cut()

    def read(self, scope: Scope) -> Iterator[Capture]:
        text, done = scope.view.page.text, -1
        for cell in islice(matching(scope, self.source, self.traits), _MOST_MATCHES):
            if cell.source != "text":
                spans = self.cut.apply(text, cell.start, cell.end)
            elif cell.start >= done:
                stretches = [whole(scope, each) for each in extend(scope, cell, self.reach)]
                spans = [span for each in stretches for span in self.cut.apply(text, *each)]
                done = stretches[-1][1] if spans and stretches[-1][1] <= scope.end else done
            else:
                continue
            if spans:
                yield Capture(cell, spans)

    def __str__(self) -> str:
        where = " ".join([_SOURCES[self.source], *map(str, self.traits)])
        reach = _REACHES.get(self.reach.unit, "").format(self.reach.amount)
        return ", ".join(filter(None, [where, reach, str(self.cut)]))


def whole(scope: Scope, span: Span) -> Span:
    """With the other end of a range, or as an attribute has it if the page cuts it short."""
    view, (start, end) = scope.view, span
    page, text = view.page, view.page.text
    if text.endswith(("...", "…"), start, end) and (kept := text[start:end].rstrip(".… ")):
        fuller = (c for c in scope.cells("datum") if view.of(c).startswith(kept))
        return next(((c.start, c.end) for c in fuller if c.end - c.start > len(kept) + 1), span)
    if (more := _RANGE.match(text, end, scope.end)) and shape(text[start:end]) == "figure":
        one, other = (page.pieces[page.piece_at(at - 1)] for at in (end, more.end()))
        if style(one.element) == style(other.element) and other.end == more.end():
            return start, more.end()
    return span


def extend(scope: Scope, cell: Cell, reach: Reach) -> list[Span]:
    view, (unit, amount) = scope.view, reach
    page, end = view.page, cell.end
    if unit in ("run", "phrase"):
        cells = [cell]
        while (following := neighbour(view, cells[-1], 1)) and following.end <= scope.end:
            cells.append(following)
        return [_phrase(view, c) if unit == "phrase" else (c.start, c.end) for c in cells]
    if unit == "pieces":
        last = page.pieces[min(cell.piece + amount, len(page.pieces) - 1)]
        end = min(last.end, view.line(cell).end)
    elif unit == "lines":
        end = page.lines[min(page.line_at(cell.at) + amount, len(page.lines)) - 1].end
    elif unit == "levels":
        end = [*cell.element.lineage()][: amount + 1][-1].end
    return [(cell.start, min(end, scope.end))]


def reaches(view: PageView, cell: Cell, end: int) -> list[Reach]:
    """The ways from a cell to a value's end, with the likeliest first."""
    page = view.page
    if end <= cell.end or cell.source != "text":
        fills = (cell.start, cell.end) == (cell.element.start, cell.element.end)
        return [Reach("phrase" if fills else "run"), Reach("pieces")]
    levels = next(n for n, element in enumerate(cell.element.lineage()) if element.end >= end)
    return [
        Reach("levels", levels),
        Reach("lines", page.line_at(end - 1) - page.line_at(cell.at) + 1),
        Reach("pieces", page.piece_at(end - 1) - cell.piece),
        Reach(),
    ]


def _phrase(view: PageView, cell: Cell) -> Span:
    element, line = cell.element, view.line(cell)
    inside = line.start <= element.start and element.end <= line.end
    children = element.children if inside else []
    if children and all(_is_emphasis(view, child) for child in children):
        return element.start, element.end
    return cell.start, cell.end


def _is_emphasis(view: PageView, element: Element) -> bool:
    is_label = ":" in view.page.text[element.end - 1 : element.end + 1]
    return element.tag in _EMPHASIS and not element.attributes and not is_label


def neighbour(view: PageView, cell: Cell, step: int) -> Cell | None:
    """The next value of the same list, or with a step of -1 the one before."""
    item = _item(cell)
    if not item:
        return None
    for distance in range(1, _ASIDE_PIECES + 1):
        number = cell.piece + distance * step
        if not 0 <= number < len(view.texts):
            break
        other = view.texts[number]
        twin = _item(other) if other.element.tag == cell.element.tag else None
        if twin and twin.parent is item.parent and style(twin) == style(item):
            first, second = sorted((cell, other), key=lambda each: each.start)
            return other if _are_listed(view, first, second, item) else None
    return None


def _item(cell: Cell) -> Element | None:
    """The outermost element that holds just this cell, if it could be one of a list."""
    item = None
    for element in cell.element.lineage():
        if (element.start, element.end) != (cell.start, cell.end) or element.tag in ("td", "th"):
            break
        item = element
    return item


def _are_listed(view: PageView, first: Cell, second: Cell, item: Element) -> bool:
    one, other = view.of(first), view.of(second)
    if ":" in (one[-1], other[-1]) or style(first.element) != style(second.element):
        return False
    if shape(one) != shape(other):
        return False
    between = view.page.text[first.end : second.start].strip()
    if between.startswith("("):
        between = between.partition(")")[2].strip()
    if between in ("", "|") and view.folder(first) != view.folder(second):
        return False
    if between:
        return between in _JOINERS
    if item.tag in ("li", "dd"):
        return ":" not in one + other
    return bool(view.folder(first) if item.tag == "a" else item.attributes and item.tag == "span")
