"""The tables of an answer, and each kind of item as cells that can be read and set."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TypeAlias

from gleanery.core.corrections import Texts
from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact
from gleanery.core.results import Column, Value
from gleanery.core.sheets import KEYS, Kind
from gleanery.corrections.anchors import Documents

Cells: TypeAlias = Mapping[str, tuple[Value, ...]]

SPELLINGS = {"name": "aliases", "instance": "variant"}
"""Where a key's other spellings are."""
_PREDICATES = {"instance": "is a", "attribute": "has attribute"}
_SEVERAL = frozenset(["aliases", "authors", "members", "variant"])


@dataclass(frozen=True)
class Table:
    name: str
    kind: Kind
    columns: tuple[Column, ...]

    @property
    def keys(self) -> tuple[str, ...]:
        return KEYS.get(self.kind, ())

    @property
    def names(self) -> list[str]:
        """Of the cells that a user can set."""
        own = [column.name for column in self.columns]
        return [*own, "status"] if self._has_own_status else own

    @property
    def _has_own_status(self) -> bool:
        return self.kind == "row" and all(column.name != "status" for column in self.columns)

    def column(self, name: str) -> Column:
        return next((c for c in self.columns if c.name == name), Column(name, "Text"))

    def takes_several(self, name: str) -> bool:
        if self.kind == "row":
            return not (name == "status" and self._has_own_status)
        return self.kind == "record" or name in _SEVERAL

    def holds(self, fact: Fact) -> bool:
        return self.takes(fact.predicate) and fact.status != "premise"

    def takes(self, predicate: str) -> bool:
        return self.kind == "relation" or predicate == self._predicate

    @property
    def _predicate(self) -> str:
        return self.name if self.kind == "row" else _PREDICATES.get(self.kind, self.kind)

    def blank(self) -> Fact:
        status = "happened" if self.kind == "row" else "stated"
        fields = {"status": (Value("current", "Text", ()),)} if self.kind == "person" else {}
        return Fact(self._predicate, fields, 1.0, (), (), status)

    def cells(self, fact: Fact) -> Cells:
        if self.kind == "relation":
            name = {"relation": (Value(fact.predicate, "Text", ()),)}
            return {key: (dict(fact.fields) | name).get(key, ()) for key in self.keys}
        if self._has_own_status:
            return {**fact.fields, "status": (Value(fact.status, "Text", ()),)}
        return fact.fields

    def texts(self, fact: Fact) -> Texts:
        """In the order of the columns."""
        cells = self.cells(fact)
        filled = (name for name in dict.fromkeys([*self.names, *cells]) if cells.get(name))
        return {name: tuple(value.text for value in cells[name]) for name in filled}

    def put(self, fact: Fact, name: str, values: tuple[Value, ...]) -> Fact:
        if self.kind == "relation" and name == "relation":
            return replace(fact, predicate=values[0].text)
        if name == "status" and self._has_own_status:
            return replace(fact, status=values[0].text)
        fields = {**fact.fields, name: values}
        return replace(fact, fields={role: own for role, own in fields.items() if own})


@dataclass(frozen=True)
class Setting:
    """What an answer is about."""

    id: str
    tables: tuple[Table, ...]
    documents: Documents
    threshold: float = 0.0
    """The confidence below which it leaves an item out."""
    context: str = ""
    """Its site, or its filters and subject. Empty if it is about all the documents."""
    focused: bool = False
    """Whether it is only about some of the events of its kind in its documents."""


def places(fact: Fact) -> tuple[Evidence, ...]:
    """Where it is stated."""
    cited = (place for cell in fact.fields.values() for value in cell for place in value.evidence)
    return fact.evidence or tuple(dict.fromkeys(cited))
