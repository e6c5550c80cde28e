"""A table of any miner: its description, its rows, and their cells."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import Self, TypeAlias, TypeVar

from gleanery.core.facts import PASSAGE, PREMISE, Fact, Value
from gleanery.core.rows import Facts, Rows
from gleanery.core.shapes import Kind, Role, Shape

Cell = TypeVar("Cell")
Texts: TypeAlias = Mapping[str, tuple[str, ...]]
"""The texts of some cells, by column."""
CONFIDENCE, STATUS, PATTERN, REPORTED = "@confidence", "@status", "@pattern", "@reported"
OF_EVERY_ROW = (CONFIDENCE, STATUS, PATTERN, REPORTED)
"""What rows can be sorted or filtered by beside their columns, one of which may be `status`."""


@dataclass(frozen=True, slots=True)
class Column:
    name: str
    type: str
    """The entity type of its values, such as `Company`."""
    kind: Kind = "text"
    question: str = ""
    """What the reader was asked to fill it, if it was."""


@dataclass(frozen=True)
class Sheet:
    name: str
    shape: Shape = field(repr=False)
    columns: tuple[Column, ...]
    facts: Sequence[Fact] = ()
    """Their fields are named as the columns are."""
    named: tuple[str, ...] = ()
    """The columns that the user asked for by name."""
    added: tuple[str, ...] = ()
    """Those of them that come and go, and so say nothing of which row is which."""
    words: tuple[str, ...] = ()
    """Where its name depends on the question or the documents, its identity: a table of its kind
    that shares one of these is about the same thing."""

    @classmethod
    def of(cls, name: str, shape: Shape, others: Iterable[str] = ()) -> Self:
        """An empty table with the shape's columns, and then the others."""
        roles = {each: shape.role(each) for each in (*shape.roles, *others)}
        return cls(name, shape, tuple(Column(n, r.type, r.kind) for n, r in roles.items()))

    @property
    def kind(self) -> str:
        return self.shape.kind

    @property
    def keys(self) -> tuple[str, ...]:
        return self.shape.keys

    @cached_property
    def settable(self) -> tuple[str, ...]:
        """The names of the cells that a user can set."""
        own = [column.name for column in self.columns if not self.role(column.name).derived]
        return (*own, self.status) if self.status else tuple(own)

    @cached_property
    def status(self) -> str:
        """The name of the cell for a fact's status. Empty if the user can't set that."""
        names = (column.name for column in self.columns)
        return own_heading("status", names) if self.shape.statuses else ""

    @property
    def is_closed(self) -> bool:
        """Whether it can gain no column: its miner or the user has chosen them all."""
        return not self.shape.others or len(self.named) > len(self.added)

    def role(self, name: str) -> Role:
        if self.shape.statuses and name == self.status:
            return Role(choices=self.shape.statuses, unwritten=True)
        return self.shape.role(name)

    def column(self, name: str) -> Column:
        return next((c for c in self.columns if c.name == name), Column(name, "Text"))

    def takes(self, predicate: str) -> bool:
        return bool(self.shape.predicate_column) or predicate == (self.shape.predicate or self.name)

    def holds(self, fact: Fact) -> bool:
        return self.takes(fact.predicate) and fact.status not in (PREMISE, PASSAGE)

    def filled(self, facts: Iterable[Fact]) -> Self:
        """With those of the facts that it shows, and a column for any further cell of theirs."""
        own = self.held(facts).shown()
        columns = {column.name: column for column in self.columns}
        if self.shape.others:
            known = set(columns)
            wider = set(own.facts.where(("wider", self.name), lambda f: f.fields.keys() - known))
            for fact in own.having(map(wider.__contains__, own.places)) if wider else ():
                for name, cell in fact.fields.items():
                    columns.setdefault(name, Column(name, cell[0].type))
        rows = own if isinstance(facts, Facts) else tuple(own)
        return replace(self, columns=tuple(columns.values()), facts=rows)

    def held(self, facts: Iterable[Fact]) -> Rows:
        """Those that it holds, hidden or not."""
        rows = Rows.of(facts)
        others = set(rows.facts.where(("others", self.name), lambda fact: not self.holds(fact)))
        return rows.having(at not in others for at in rows.places) if others else rows

    def blank(self) -> Fact:
        """A new row, with the usual choices made."""
        roles = self.shape.roles.items()
        chosen = {
            name: (Value(role.choices[0], "Text", ()),) for name, role in roles if role.choices
        }
        status = next(iter(self.shape.statuses), "stated")
        return Fact(self.shape.predicate or self.name, chosen, 1.0, (), (), status)

    def cells(self, fact: Fact) -> Mapping[str, tuple[Value, ...]]:
        """Its fields, with its predicate or its status where that is a cell."""
        own = {self.shape.predicate_column: fact.predicate, self.status: fact.status}
        return {**fact.fields, **{n: (Value(text, "Text", ()),) for n, text in own.items() if n}}

    def texts(self, fact: Fact) -> Texts:
        """In the order of the columns."""
        cells = self.cells(fact)
        filled = (name for name in dict.fromkeys([*self.settable, *cells]) if cells.get(name))
        return {name: tuple(value.text for value in cells[name]) for name in filled}

    def put(self, fact: Fact, name: str, values: tuple[Value, ...]) -> Fact:
        """The fact with these values in one of its cells."""
        if name == self.shape.predicate_column:
            return replace(fact, predicate=values[0].text)
        if name == self.status:
            return replace(fact, status=values[0].text)
        fields = {**fact.fields, name: values}
        return replace(fact, fields={role: own for role, own in fields.items() if own})

    def telling(self, cells: Mapping[str, Cell]) -> Mapping[str, Cell]:
        """The cells that say which row it is."""
        return {n: own for n, own in cells.items() if n not in self.added} if self.added else cells

    def identity(self, fact: Fact) -> Texts:
        return self.telling(self.texts(fact))

    def identified(self, fact: Fact, prefix: str, taken: set[str]) -> Fact:
        """With an id that is not yet `taken`. It is made from the row's keys, or else from its
        values and first quote, so the names of the table and its columns have no part in it."""
        own: list[object]
        if self.keys:
            cells = self.cells(fact)
            own = [value.text for name in self.keys for value in cells.get(name, ())]
        else:
            texts = (value.text for cell in self.telling(fact.fields).values() for value in cell)
            own = [*sorted(texts), *((place.doc, place.start) for place in fact.evidence[:1])]
        id = ascii([self.kind, own])
        while (id := prefix + blake2b(id.encode(), digest_size=4).hexdigest()) in taken:
            continue
        taken.add(id)
        return replace(fact, id=id)


def own_heading(name: str, columns: Iterable[str]) -> str:
    """Of what every row has, such as its `status`: `status (row)` if a column has that name."""
    taken = {column.casefold() for column in columns}
    while name in taken:
        name += " (row)"
    return name
