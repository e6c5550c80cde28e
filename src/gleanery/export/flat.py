"""A table as flat, typed columns, for spreadsheets and data frames."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import Literal, TypeAlias

from gleanery.core.documents import Document, Evidence
from gleanery.core.facts import Fact, Value
from gleanery.core.sheets import Column, Sheet
from gleanery.export.lazy import Lazy, each
from gleanery.export.sheets import cited, corrections, paged, shown, support, texts
from gleanery.export.text import SEPARATOR, one_line

Cell: TypeAlias = str | int | float | None
_UNITS = {"money": "currency", "quantity": "unit"}
_NUMBER = re.compile(
    r"(?=.{1,15}$)(0|-?[1-9][0-9]*|-?(0|[1-9][0-9]*)\.[0-9]*[1-9]|(0|[1-9][0-9]*)\.0)"
)
"""Not a postcode with a leading zero, version 3.10, or a code too long for a spreadsheet."""
_DAY = re.compile(r"[0-9]{4}-[0-9]{2}-[0-9]{2}")


@dataclass(frozen=True)
class Series:
    name: str
    parts: Sequence[Sequence[Cell]]
    """Each row's values, with their gaps: the nth here belongs to the nth next door."""
    type: Literal["text", "number", "date", "any"] = "text"
    """A `date` is ISO text. `any` is text as a page had it, which may turn out to be numbers."""
    several: bool = False
    """Whether it holds lists by nature, even if no row has more than one value."""
    separator: str = SEPARATOR

    @property
    def cells(self) -> Sequence[Cell]:
        """One for each row, in which several values are joined."""
        return each(lambda parts: joined(parts, self.separator), self.parts)


@dataclass(frozen=True)
class Grid:
    name: str
    columns: Sequence[Series]

    @property
    def size(self) -> int:
        return len(self.columns[0].parts)

    @classmethod
    def of(cls, name: str, heads: Sequence[str], rows: Iterable[Sequence[Cell]]) -> "Grid":
        """From rows of single values. A column of only numbers is numeric."""
        listed = list(rows)
        columns = ([row[at] for row in listed] for at in range(len(heads)))
        return cls(
            name,
            [
                single(head, cells, bool(cells) and all(isinstance(c, int | float) for c in cells))
                for head, cells in zip(heads, columns, strict=True)
            ],
        )

    def first(self, rows: int | None) -> "Grid":
        return replace(self, columns=[replace(c, parts=c.parts[:rows]) for c in self.columns])


def single(name: str, cells: Iterable[Cell], numeric: bool = False) -> Series:
    return Series(name, each(lambda cell: (cell,), cells), "number" if numeric else "text")


def joined(parts: Sequence[Cell], separator: str = SEPARATOR) -> Cell:
    if len(parts) == 1:
        return None if parts[0] == "" else parts[0]
    if all(part in (None, "") for part in parts):
        return None
    return separator.join("" if part is None else str(part) for part in parts)


def day(cell: Cell) -> date | None:
    """A year or a month is none: a spreadsheet would show its first day as if that were known."""
    try:
        return date.fromisoformat(cell) if isinstance(cell, str) and _DAY.fullmatch(cell) else None
    except ValueError:
        return None


def typed(series: Series) -> Series:
    """A page's texts as numbers or dates, if all of them are and none would lose a digit."""
    if series.type != "any":
        return series

    def all_are(test: Callable[[str], object]) -> bool:
        return any(series.parts) and all(test(str(p)) for parts in series.parts for p in parts)

    if all_are(_NUMBER.fullmatch):
        numbers = each(lambda parts: [json.loads(str(part)) for part in parts], series.parts)
        return replace(series, parts=numbers, type="number")
    return replace(series, type="date" if all_are(day) else "text")


def flatten(
    sheet: Sheet, documents: Mapping[str, Document], labels: Mapping[str, str], lazy: bool = False
) -> Grid:
    """The columns, each under a name of its own. `lazy` ones take longer, and no memory."""
    facts: Sequence[Fact] = Lazy(sheet.facts) if lazy else sheet.facts
    ids = each(partial(cited, sheet), facts)
    fields: Iterable[Series] = ()
    if sheet.shape.reported:
        sources = each(lambda own: [documents.get(id) or Document(id, "") for id in own], ids)
        fixed, suffix = list(_event_columns(facts, sources)), "role"
        fields = _field_columns(sources)
    else:
        fixed, suffix = list(_found_columns(facts, ids)), "field"
    extras = (
        single("corrected", each(lambda fact: corrections(fact, labels), facts)),
        single("row id", each(lambda fact: fact.id, facts)),
    )
    fixed += [series for series in extras if any(parts[0] for parts in series.parts)]
    # The names that the user asked for are claimed first, and then the fixed ones, so that `status`
    # is the row's whatever roles are discovered.
    taken: set[str] = set()
    parts = {c.name: [*_own_columns(sheet, facts, c, labels)] for c in sheet.columns}
    asked = {n: named(own[0], suffix, taken) for n, own in parts.items() if n in sheet.named}
    fixed = [named(series, "row", taken) for series in fixed]
    own = [
        series
        for name, (texts, *others) in parts.items()
        for series in (
            asked.get(name) or named(texts, suffix, taken),
            *(named(other, suffix, taken) for other in others),
        )
    ]
    return Grid(sheet.name, [*own, *fixed, *(named(field, "field", taken) for field in fields)])


def as_shown(sheet: Sheet, labels: Mapping[str, str], lazy: bool = False) -> Grid:
    """The columns that a reader is shown, with each date resolved."""
    facts: Sequence[Fact] = Lazy(sheet.facts) if lazy else sheet.facts
    own = []
    for column in sheet.columns:
        series = next(_own_columns(sheet, facts, column, labels))
        if column.kind == "date":
            cells = _cells(facts, column)
            resolved = all(isinstance(value.value, str) for cell in cells for value in cell)
            dates = each(lambda cell: list(map(shown, cell)), cells)
            series = Series(series.name, dates, "date" if resolved else "any")
        own.append(series)
    if sheet.shape.reported:
        own.append(single("status", each(lambda fact: fact.status, facts)))
    own.append(single("confidence", each(lambda fact: fact.confidence, facts), True))
    if any(changed := each(lambda fact: corrections(fact, labels), facts)):
        own.append(single("corrected", changed))
    taken: set[str] = set()
    return Grid(sheet.name, [named(series, "row", taken) for series in own])


def named(series: Series, suffix: str, taken: set[str]) -> Series:
    """SQL engines take names that differ only in case for one."""
    name = series.name
    while name.casefold() in taken:
        name += f" ({suffix})"
    taken.add(name.casefold())
    return replace(series, name=name)


def _own_columns(
    sheet: Sheet, facts: Sequence[Fact], column: Column, labels: Mapping[str, str]
) -> Iterator[Series]:
    name = labels.get(column.name, column.name)
    written = each(lambda fact: texts(fact, column.name), facts)
    role, is_own = sheet.role(column.name), column.name in sheet.shape.roles
    yield Series(name, written, "any" if role.untyped else "text", is_own and role.several)
    cells = _cells(facts, column)
    if column.kind == "date":
        dates = each(lambda c: [v.value if isinstance(v.value, str) else None for v in c], cells)
        yield Series(f"{name} iso", dates, "date")
    elif unit := _UNITS.get(column.kind):
        amounts = each(partial(_amounts, unit=unit), cells)
        word = "value" if "amount" in name.split() else "amount"
        # Of several amounts none is chosen, and the column stays one that can be summed.
        only = each(lambda found: found[0] if len(found) == 1 else (None, None), amounts)
        yield Series(f"{name} {word}", each(lambda pair: pair[:1], only), "number")
        yield Series(f"{name} {unit}", each(lambda pair: pair[1:], only))
        if any(len(found) > 1 for found in amounts):
            yield Series(f"{name} several {word}s", each(_several, amounts), several=True)
    elif sheet.shape.reported and any(value.entity for cell in cells for value in cell):
        yield Series(f"{name} entity", each(lambda cell: [v.entity for v in cell], cells))


def _cells(facts: Sequence[Fact], column: Column) -> Sequence[Sequence[Value]]:
    return each(lambda fact: fact.fields.get(column.name, ()), facts)


def _amounts(cell: Sequence[Value], unit: str) -> list[tuple[Cell, Cell]]:
    typed = (value.value for value in cell if isinstance(value.value, Mapping))
    pairs = ((value.get("amount"), value.get(unit)) for value in typed)
    return list(dict.fromkeys(pair for pair in pairs if pair[0] is not None))


def _several(amounts: Sequence[tuple[Cell, Cell]]) -> list[Cell]:
    """They may count different things, or come from reports that disagree."""
    return [f"{amount} {unit or ''}".strip() for amount, unit in amounts if len(amounts) > 1]


def _event_columns(facts: Sequence[Fact], sources: Sequence[list[Document]]) -> Iterator[Series]:
    yield single("status", each(lambda fact: fact.status, facts))
    yield single("confidence", each(lambda fact: fact.confidence, facts), True)
    yield Series("verbs", each(lambda fact: fact.found_by, facts), several=True)
    yield Series("sources", each(lambda own: [d.id for d in own], sources), several=True)
    yield _quotes(facts, lambda fact: fact.evidence)
    yield Series("source title", each(lambda own: [d.title for d in own], sources), several=True)
    yield Series("source date", each(lambda own: [d.date for d in own], sources), "date", True)


def _found_columns(facts: Sequence[Fact], ids: Sequence[list[str]]) -> Iterator[Series]:
    yield single("confidence", each(lambda fact: fact.confidence, facts), True)
    yield Series("found by", each(lambda fact: fact.found_by, facts), several=True)
    yield Series("sources", ids, several=True)
    yield _quotes(facts, lambda fact: (place for _, place in support(fact)))


def _quotes(facts: Sequence[Fact], places: Callable[[Fact], Iterable[Evidence]]) -> Series:
    quotes = each(lambda f: [*dict.fromkeys(paged(one_line(e.quote), e) for e in places(f))], facts)
    return Series("evidence", quotes, several=True, separator=" | ")


def _field_columns(sources: Sequence[Sequence[Document]]) -> Iterator[Series]:
    def column(name: str) -> Series:
        parts = each(lambda own: [_field(d.fields.get(name)) for d in own], sources)
        return Series(f"source {name}", parts, several=True)

    return map(column, sorted({name for own in sources for d in own for name in d.fields}))


def _field(value: object) -> Cell:
    if value is None or (isinstance(value, str | int | float) and not isinstance(value, bool)):
        return value
    return json.dumps(value, ensure_ascii=False)
