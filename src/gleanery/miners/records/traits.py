"""What a rule can ask of a cell: its place in the markup, and the words around it."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gleanery.core.folding import fold
from gleanery.core.pages import Element
from gleanery.miners.records.cells import Cell, PageView, Scope, Source
from gleanery.miners.records.spelling import shape

_MARKED_ANCESTORS = 4
"""Farther up, classes tell of the page's frame and not of a field."""
_FEW = 3
"""So few cells are quicker to test than an index is to build."""
_OPENING = re.compile(r"([^\W\d][^:\d]{0,30}):(?!//)")
_NUMBERS = re.compile(r"\d+")


class Trait(NamedTuple):
    kind: str
    value: str

    def __str__(self) -> str:
        return _KINDS[self.kind][1].format(self.value)


def marks(element: Element) -> list[str]:
    """Its id, classes and schema.org property, as selectors. A * stands for a serial number."""
    given = element.attributes
    if not given:
        return []
    names = [f".{name}" for name in element.classes]
    names += [f"#{_NUMBERS.sub('*', given['id'])}"] if given.get("id") else []
    return names + ([f"[itemprop={given['itemprop']}]"] if given.get("itemprop") else [])


def opening(text: str) -> str:
    """The label in "Phone: 123"."""
    found = _OPENING.match(text)
    return fold(found[1]) if found else ""


def values(scope: Scope, cell: Cell, kind: str) -> Sequence[str]:
    return _KINDS[kind][0](scope, cell)


def matching(scope: Scope, source: Source, traits: Sequence[Trait]) -> Collection[Cell]:
    """The scope's cells with all of the traits, in the page's order."""
    if not traits:
        return scope.cells(source)
    found: Collection[Cell] = _having(scope, source, traits[0])
    for trait in traits[1:]:
        if len(found) <= _FEW and (source, trait.kind) not in scope.index:
            found = [cell for cell in found if trait.value in values(scope, cell, trait.kind)]
        else:
            fewer, more = sorted((found, _having(scope, source, trait)), key=len)
            found = dict.fromkeys(cell for cell in fewer if cell in more)
    return found


def _having(scope: Scope, source: Source, trait: Trait) -> Collection[Cell]:
    index = scope.index.get((source, trait.kind))
    if index is None:
        index = scope.index[source, trait.kind] = {}
        for cell in scope.cells(source):
            for value in values(scope, cell, trait.kind):
                index.setdefault(value, {})[cell] = None
    return index.get(trait.value, ())


def _within(scope: Scope, cell: Cell) -> Iterator[Element]:
    """The cell's element and its ancestors, as far as they belong to this record alone."""
    for element in cell.element.lineage():
        if scope.root and cell.source != "heading" and element is scope.root.parent:
            return
        yield element
        if element is scope.root:
            return


def _marks(scope: Scope, cell: Cell) -> list[str]:
    marked = filter(None, map(marks, _within(scope, cell)))
    return list(dict.fromkeys(mark for own in islice(marked, _MARKED_ANCESTORS) for mark in own))


def _path(scope: Scope, cell: Cell) -> list[str]:
    if scope.root:
        return [">".join([element.tag for element in _within(scope, cell)][::-1]) or "the list"]
    return [scope.view.path(cell.element).removeprefix("html>")]


def _tail(scope: Scope, cell: Cell) -> list[str]:
    return [">".join(scope.view.path(cell.element).rsplit(">", 2)[-2:])]


def _block(scope: Scope, cell: Cell) -> list[str]:
    line = scope.view.line(cell)
    return [line.block.tag] if line.start == cell.start else []


def _label(scope: Scope, cell: Cell) -> list[str]:
    """A cell's label in both numbers, as "Director" becomes "Directors" before two names."""
    words = scope.view.label(cell).words
    return [words, words[:-1] if words.endswith("s") else f"{words}s"] if words else []


def _opening(scope: Scope, cell: Cell) -> list[str]:
    words = opening(scope.view.of(cell)) if cell.source == "text" else ""
    return [words] if words else []


def _next(scope: Scope, cell: Cell) -> list[str]:
    following = scope.view.words[cell.piece + 1 : cell.piece + 2]
    return [words for words in following if 0 < len(words) < 30]


def _header(scope: Scope, cell: Cell) -> list[str]:
    header = fold(scope.view.header(cell.element))
    return [header] if header else []


def _column(scope: Scope, cell: Cell) -> list[str]:
    place = scope.view.place(cell.element)
    inside = place and any(element.tag == "tr" for element in _within(scope, cell))
    return [f"{place.number} of {len(place.row)}"] if place and inside else []


def _line(scope: Scope, cell: Cell) -> list[str]:
    """A cell's line, counted from the top of its table cell, or else of its row or block."""
    page = scope.view.page
    box = next((e for e in _within(scope, cell) if e.tag == "td"), None)
    top = box.start if box else scope.start if scope.root else scope.view.line(cell).block.start
    return [str(page.line_at(cell.at) - page.line_at(top) + 1)]


def _part(scope: Scope, cell: Cell) -> list[str]:
    """A cell's place, counted from the start of its line."""
    return [str(cell.piece - scope.view.page.piece_at(scope.view.line(cell).start) + 1)]


def _child(scope: Scope, cell: Cell) -> list[str]:
    inner = [element for element in islice(_within(scope, cell), 4) if element is not scope.root]
    steps = [f"{element.tag}[{scope.view.rank(element)}]" for element in inner]
    return [">".join(steps[:depth][::-1]) for depth in range(1, len(steps) + 1)]


def _shape(scope: Scope, cell: Cell) -> list[str]:
    kind = shape(scope.view.of(cell))
    return [] if kind == "words" else [kind]


def _target(scope: Scope, cell: Cell) -> list[str]:
    folder = scope.view.folder(cell)
    return [_NUMBERS.sub("*", folder)] if folder else []


def _main(scope: Scope, cell: Cell) -> list[str]:
    return ["h1"] if cell.element.within("h1") else []


def _datum(scope: Scope, cell: Cell) -> list[str]:
    return [cell.name]


def _caption(scope: Scope, cell: Cell) -> list[str]:
    """A link's own words."""
    words = fold(scope.view.page.of(cell.element)[:40]) if cell.source == "link" else ""
    return [words] if words else []


_KINDS: dict[str, tuple[Callable[[Scope, Cell], Sequence[str]], str]] = {
    "mark": (_marks, "in {}"),
    "path": (_path, "at {}"),
    "tail": (_tail, "at …{}"),
    "block": (_block, "starting a line of a {}"),
    "label": (_label, 'after "{}"'),
    "opening": (_opening, 'that opens with "{}:"'),
    "next": (_next, 'before "{}"'),
    "header": (_header, 'under the header "{}"'),
    "column": (_column, "in column {}"),
    "line": (_line, "on line {}"),
    "part": (_part, "as part {} of its line"),
    "child": (_child, "at …{}"),
    "shape": (_shape, "that looks like any {}"),
    "target": (_target, "linking into /{}/"),
    "main": (_main, "in the {}"),
    "datum": (_datum, 'named "{}"'),
    "caption": (_caption, 'that reads "{}"'),
}
