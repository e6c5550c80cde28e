"""What a rule can ask of a cell: its place in the markup, and the words around it."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import NamedTuple

from gleanery.core.folding import fold
from gleanery.core.pages import Element
from gleanery.miners.records.cells import Cell, Scope, Source
from gleanery.miners.records.spelling import opening, shape

_ANCESTORS = 4
"""Farther up, classes tell of the page's frame and not of a field."""
_FEW = 3
"""So few cells are quicker to test than an index is to build."""
_NUMBERS = re.compile(r"\d+")


class Trait(NamedTuple):
    kind: str
    value: str

    def __str__(self) -> str:
        return _KINDS[self.kind][0].format(self.value)


def marks(element: Element) -> list[str]:
    """Its id, classes and schema.org property, as selectors. A * stands for a serial number."""
    given = element.attributes
    names = [f".{name}" for name in element.classes]
    names += [f"#{_NUMBERS.sub('*', given['id'])}"] if given.get("id") else []
    return names + ([f"[itemprop={given['itemprop']}]"] if given.get("itemprop") else [])


def values(scope: Scope, cell: Cell, kind: str) -> Sequence[str]:
    found = _KINDS[kind][1](scope, cell)
    return found if isinstance(found, list) else [found] if found else []


def matching(scope: Scope, source: Source, traits: Sequence[Trait]) -> Collection[Cell]:
    """The scope's cells with all of the traits, in the page's order."""
    found = _having(scope, source, traits[0]) if traits else scope.cells(source)
    for trait in traits[1:]:
        if len(found) <= _FEW and (source, trait.kind) not in scope.index:
            found = [cell for cell in found if trait.value in values(scope, cell, trait.kind)]
        else:
            fewer, more = sorted((found, _having(scope, source, trait)), key=len)
            found = dict.fromkeys(cell for cell in fewer if cell in more)
    return found


def _having(scope: Scope, source: Source, trait: Trait) -> Collection[Cell]:
    if (index := scope.index.get((source, trait.kind))) is None:
        index = scope.index[source, trait.kind] = {}
        for cell in scope.cells(source):
            for value in values(scope, cell, trait.kind):
                index.setdefault(value, {})[cell] = None
    return index.get(trait.value, ())


def _marks(scope: Scope, cell: Cell) -> list[str]:
    marked = islice((each for each in scope.within(cell.element) if marks(each)), _ANCESTORS)
    return list(dict.fromkeys(mark for each in marked for mark in marks(each)))


def _path(scope: Scope, cell: Cell) -> str:
    if scope.root:
        return ">".join([each.tag for each in scope.within(cell.element)][::-1]) or "the list"
    return scope.view.path(cell.element).removeprefix("html>") or "html"


def _label(scope: Scope, cell: Cell) -> list[str]:
    """A cell's label in both numbers, as "Director" becomes "Directors" before two names."""
    words = scope.view.label(cell).words
    return [words, words[:-1] if words.endswith("s") else f"{words}s"] if words else []


def _column(scope: Scope, cell: Cell) -> str:
    place = scope.view.place(cell.element)
    inside = place and any(element.tag == "tr" for element in scope.within(cell.element))
    return f"{place.number} of {len(place.row)}" if place and inside else ""


def _line(scope: Scope, cell: Cell) -> str:
    """A cell's line, counted from the top of its table cell, or else of its row or block."""
    box = next((each for each in scope.within(cell.element) if each.tag == "td"), None)
    top = box.start if box else scope.start if scope.root else scope.view.line(cell).block.start
    return str(scope.view.page.line_at(cell.at) - scope.view.page.line_at(top) + 1)


def _child(scope: Scope, cell: Cell) -> list[str]:
    inner = (e for e in islice(scope.within(cell.element), _ANCESTORS) if e is not scope.root)
    steps = [f"{element.tag}[{scope.view.rank(element)}]" for element in inner]
    return [">".join(steps[:depth][::-1]) for depth in range(1, len(steps) + 1)]


_KINDS: dict[str, tuple[str, Callable[[Scope, Cell], str | list[str]]]] = {
    "mark": ("in {}", _marks),
    "path": ("at {}", _path),
    "tail": ("at …{}", lambda s, c: ">".join(s.view.path(c.element).rsplit(">", 2)[-2:])),
    "block": ("starting a {}", lambda s, c: (n := s.view.line(c)).block.tag * (n.start == c.start)),
    "label": ('after "{}"', _label),
    "opening": ('that opens with "{}:"', lambda s, c: opening(s.view.of(c))),
    "next": ('before "{}"', lambda s, c: "".join(s.view.words[c.piece + 1 : c.piece + 2])[:30]),
    "header": ('under the header "{}"', lambda s, c: fold(s.view.header(c.element))),
    "column": ("in column {}", _column),
    "line": ("on line {}", _line),
    "child": ("at …{}", _child),
    "shape": ("that looks like any {}", lambda s, c: shape(s.view.of(c)).replace("words", "")),
    "target": ("linking into /{}/", lambda s, c: _NUMBERS.sub("*", s.view.folder(c))),
    "main": ("in the {}", lambda _, c: "h1" if c.element.within("h1") else ""),
    "datum": ('named "{}"', lambda _, c: c.name),
    "caption": ('that reads "{}"', lambda s, c: fold(s.view.page.of(c.element)[:40])),
}
