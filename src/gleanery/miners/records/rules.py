"""A rule for one field: which cell, how far the value runs from it, and what to cut away.

As a rule is worded, `…` leaves out the tags above, `p[2]` is the second `<p>`, `*` in a class is
any number, a datum is an attribute or a JSON-LD property, and `or else` starts a variant, which is
tried where the rule before it finds nothing.
"""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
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
_SOURCES = {"link": "address of the link", "heading": "heading above", "address": "page's address"}
_REACHES = {"pieces": "{} more part(s)", "lines": "{} line(s)", "levels": "{} level(s) up"}
_RANGE = re.compile(r" ?[-–—] ?[$€£¥]? ?\d[\d.,:]*(?: ?[$€£¥])?")
_REMARK = re.compile(r"^\([^)]*\)?\s*")
_MOST_MATCHES = 100
"""A rule that matches more cells of one record tells nothing by the later ones."""
_ASIDE = 4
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
            if cell.source == "text" and cell.start < done:
                continue
            stretches = [whole(scope, each) for each in extend(scope, cell, self.reach)]
            if spans := [span for each in stretches for span in self.cut.apply(text, *each)]:
                done = stretches[-1][1] if stretches[-1][1] <= scope.end else done
                yield Capture(cell, spans)

    def __str__(self) -> str:
        where = " ".join(["the", _SOURCES.get(self.source, self.source), *map(str, self.traits)])
        reach = _REACHES.get(self.reach.unit, "").format(self.reach.amount)
        return ", ".join(filter(None, [where, reach and f"as far as {reach}", str(self.cut)]))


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
    view, page, (unit, amount), cells = scope.view, scope.view.page, reach, [cell]
    if cell.source != "text":
        return [(cell.start, cell.end)]
    if unit in ("run", "phrase"):
        while (following := neighbour(view, cells[-1], 1)) and following.end <= scope.end:
            cells.append(following)
        return [_phrase(view, c) if unit == "phrase" else (c.start, c.end) for c in cells]
    if unit == "pieces":
        end = min(page.pieces[cell.piece : cell.piece + amount + 1][-1].end, view.line(cell).end)
    elif unit == "lines":
        end = page.end_below(cell.at, amount - 1)
    else:
        end = [*cell.element.lineage()][: amount + 1][-1].end
    return [(cell.start, min(end, scope.end))]


def reaches(view: PageView, cell: Cell, end: int) -> list[Reach]:
    """The ways from a cell to a value's end, with the likeliest first."""
    if end <= cell.end:
        fills = (cell.start, cell.end) == (cell.element.start, cell.element.end)
        return [Reach("phrase" if fills else "run"), Reach("pieces")][: 1 + (cell.source == "text")]
    levels = next((n for n, each in enumerate(cell.element.lineage()) if each.end >= end), 0)
    lines = view.page.line_at(end - 1) - view.page.line_at(cell.at) + 1
    pieces = view.page.piece_at(end - 1) - cell.piece
    return [Reach("levels", levels), Reach("lines", lines), Reach("pieces", pieces), Reach()]


def _phrase(view: PageView, cell: Cell) -> Span:
    """All of the cell's element, if that has only emphasis in it, and no label."""
    element, line, text = cell.element, view.line(cell), view.page.text
    is_inline = line.start <= element.start and element.end <= line.end
    plain = (e.tag in _EMPHASIS and not e.attributes for e in element.children)
    labels = (":" in text[each.end - 1 : each.end + 1] for each in element.children)
    part = element if element.children and is_inline and all(plain) and not any(labels) else cell
    return part.start, part.end


def neighbour(view: PageView, cell: Cell, step: int) -> Cell | None:
    """The next value of the same list, or with a step of -1 the one before."""
    item, at = _item(cell), cell.piece
    after, before = view.texts[at + 1 : at + 1 + _ASIDE], view.texts[max(at - _ASIDE, 0) : at]
    for other in (after if step > 0 else before[::-1]) if item else ():
        twin = _item(other) if other.element.tag == cell.element.tag else None
        if item and twin and twin.parent is item.parent and style(twin) == style(item):
            first, second = (cell, other)[::step]
            return other if _are_listed(view, first, second, item) else None
    return None


def _item(cell: Cell) -> Element | None:
    """The outermost element that holds just this cell, if it could be one of a list."""
    own = takewhile(lambda e: (e.start, e.end) == cell[1:3], cell.element.lineage())
    return [None, *takewhile(lambda each: each.tag not in ("td", "th"), own)][-1]


def _are_listed(view: PageView, first: Cell, second: Cell, item: Element) -> bool:
    one, other = view.of(first), view.of(second)
    is_like = style(first.element) == style(second.element) and shape(one) == shape(other)
    between = _REMARK.sub("", view.page.text[first.end : second.start].strip())
    is_apart = between in ("", "|") and view.folder(first) != view.folder(second)
    if ":" in (one[-1], other[-1]) or is_apart or not is_like:
        return False
    if between or item.tag in ("li", "dd"):
        return between in _JOINERS if between else ":" not in one + other
    return bool(view.folder(first) if item.tag == "a" else item.attributes and item.tag == "span")
