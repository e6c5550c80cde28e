"""Names for columns that no example names."""

import re
from collections.abc import Sequence
from itertools import chain, count, islice

from gleanery.miners.records.cells import HEADINGS
from gleanery.miners.records.columns import Column
from gleanery.miners.records.cuts import FORMS

_WORD = re.compile(r"[A-Z]?[a-z]+")
_STYLING = frozenset(
    """align alt auto badge black block blue body bold border bottom box btn button card cell center
    clear clearfix col color column container content dark display element even field first flex
    float font full gray green grey grid group has heading hidden icon info inline inner item items
    justify large last leading left light line link list main medium meta middle muted normal odd
    outer primary pull red right row secondary semibold size small span strong style table text
    top txt uppercase value view views weight white widget wrap wrapper""".split()  # noqa: SIM905
)
"""Words of classes that tell how a thing looks, and not what it is."""
_KINDS = {"src": "image", "datetime": "date", "long number": "number", "email address": "email"}


def named(columns: Sequence[Column]) -> dict[str, Column]:
    """Each by the first of its possible names that is free, or else with a number."""
    names: dict[Column, str] = {}
    for column in sorted(columns, key=lambda column: not column.first.label):
        options = [_KINDS.get(name, name) for name in _names(column) if name]
        numbered = (f"{options[-1]} {number}" for number in count(2))
        taken = {name.casefold() for name in names.values()}
        names[column] = next(n for n in chain(options, numbered) if n.casefold() not in taken)
    return {names[column]: column for column in columns}


def _names(column: Column) -> list[str]:
    row, part, texts = next(iter(column.found)), column.first, column.texts()
    cell, element = part.cell, part.cell.element
    forms = [f for f, form in FORMS.items() if 2 * sum(map(bool, map(form.fullmatch, texts))) > len(texts)]
    if part.label or part.header:
        return [part.label or part.header]
    if cell.source == "link" or cell.name == "src":
        return [*forms[:1], cell.name] if cell.name or forms else ["link"]
    if element.tag == "script":
        return [_spaced(cell.name.rpartition(".")[2]), _spaced(cell.name), "text"]
    size = 2 * (element.end - element.start) + 20
    inner = [e for e in islice(element.lineage(), 3) if e is not row.root and e.end - e.start <= size]
    others = [own[0].cell.element for own in column.found.values()]
    usual = [name for each in inner[:1] for name in each.classes if all(name in other.classes for other in others)]
    above = [name for each in inner[1:] for name in (*each.classes, each.attributes.get("id", ""))]
    names = [_spaced(each.attributes.get("itemprop", "")) for each in inner[:2]]
    if cell.source == "heading":
        return [*map(_meant, usual), cell.name if cell.name in ("row", "column") else "section"]
    if cell.source == "datum":
        return [*names, *map(_meant, usual), {"title": "note"}.get(cell.name, cell.name)]
    titles = ["title"] if len(texts) > len(others) / 2 else []
    is_heading = element.within(*HEADINGS, "dt") if row.root else element.within("h1")
    names += [*titles * bool(is_heading), *map(_meant, usual), *forms, *map(_meant, above)]
    return [*names, *(titles if row.root and element.within("a", "b", "strong") else []), "text"]


def _meant(name: str) -> str:
    words = _spaced(name.rpartition("__")[2]).split()
    return " ".join([*dict.fromkeys(w for w in words if len(w) > 2 and w not in _STYLING)][-2:])


def _spaced(name: str) -> str:
    return " ".join(_WORD.findall(name) or re.findall(r"[^\W\d_]+", name)).lower()
