"""Names for columns that no example names."""

import re
from collections.abc import Sequence
from itertools import chain, count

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
    forms = [f for f in FORMS if 2 * len([*filter(FORMS[f].fullmatch, texts)]) > len(texts)]
    if part.label or part.header:
        return [part.label or part.header]
    if cell.source == "link" or cell.name == "src":
        return [*forms[:1], cell.name or "link"]
    if element.tag == "script":
        return [_spaced(cell.name.rpartition(".")[2]), _spaced(cell.name), "text"]
    size = 2 * (element.end - element.start) + 20
    near = [e for e in element.lineage() if e is not row.root and e.end - e.start <= size][:3]
    others = [own[0].cell.element.classes for own in column.found.values()]
    own = [_meant(n) for n in element.classes if near and all(n in each for each in others)]
    above = [_meant(n) for each in near[1:] for n in (*each.classes, each.attributes.get("id", ""))]
    names = [_spaced(each.attributes.get("itemprop", "")) for each in near[:2]]
    if cell.source == "heading":
        return [*own, cell.name if cell.name in ("row", "column") else "section"]
    if cell.source == "datum":
        return [*names, *own, "note" if cell.name == "title" else cell.name]
    firsts = {text.partition(" ")[0].lower() for text in texts}
    lead = [word for word in firsts if len(firsts) == 1 < len(texts) and word.isalpha()]
    is_heading = element.within(*HEADINGS, "dt") if row.root else element.within("h1")
    is_title = row.root and element.within("a", "b", "strong") and len(texts) > len(others) / 2
    names += ["title" if is_heading else "", *own, *forms, *lead, *above]
    return [*names, "title" if is_title else "", "text"]


def _meant(name: str) -> str:
    words = _spaced(name.rpartition("__")[2]).split()
    return " ".join([*dict.fromkeys(w for w in words if len(w) > 2 and w not in _STYLING)][-2:])


def _spaced(name: str) -> str:
    return " ".join(_WORD.findall(name) or re.findall(r"[^\W\d_]+", name)).lower()
