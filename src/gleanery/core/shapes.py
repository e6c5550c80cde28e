"""What a miner says of each kind of row. Corrections, exports and interfaces work from it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

Kind = Literal["text", "money", "date", "quantity"]
"""What the `value` of a column's values holds."""


@dataclass(frozen=True)
class Role:
    """What a column holds, and how it is treated."""

    type: str = "Text"
    """The entity type of its values."""
    label: str = ""
    """Its heading in the web app, if that is not its name."""
    kind: Kind = "text"
    key: bool = False
    """The keys tell a row from all others of its table."""
    spells: str = ""
    """The key whose other spellings it holds."""
    above: str = ""
    """The key whose broader term it holds."""
    several: bool = False
    choices: tuple[str, ...] = ()
    """The only values that it takes, with the usual one first."""
    names: Literal["", "always", "capitalised", "text"] = ""
    """When a value that the user types is an entity. With `text` the values have no `entity`, and
    are merged and split by their text."""
    findable: bool = False
    """Whether a value has an entity's page, even if it is no entity."""
    derived: bool = False
    """It follows from other cells or rows, so it is not stored and can't be corrected."""
    unwritten: bool = False
    """Its values are no words of a document."""
    aside: bool = False
    """At a glance it would only repeat another column, or crowd the others."""
    untyped: bool = False
    """Its texts are numbers or dates in a spreadsheet, if all of them can be."""
    tidy: Callable[[str], str] = str
    """Gives a text that the user typed in the miner's spelling."""
    gist: Callable[[str], str] = str
    """Gives the part of a key that stays the same from run to run."""
    term: str = ""
    """Its RDF property, such as `schema:name`."""
    range: str = ""
    """What its values are in RDF, if not text: `entity`, `concept`, `date`, `link`, a class such
    as `schema:CreativeWork`, or the address that an identifier is appended to."""
    node: str = ""
    """The type of its values' nodes in a graph, where they are no entities."""


class Link(NamedTuple):
    """The columns at the two ends of a row that is an edge of a graph."""

    source: str
    target: str
    term: str = ""
    """Its RDF property. Without one, each row's predicate makes its own."""


@dataclass(frozen=True)
class Shape:
    """A kind of row. One with no key is known by its cells and the place that it comes from."""

    kind: str
    """Its name in corrections and in JSON, which no other shape has."""
    nouns: tuple[str, str]
    """For one row, and for several."""
    roles: Mapping[str, Role] = field(default_factory=dict)
    """The columns that every table of this shape has."""
    others: Role | None = None
    """Of any other column. Without it, there is none."""
    predicate: str = ""
    """Of its facts, if that is not the name of their table."""
    predicate_column: str = ""
    """Or else the column that holds each fact's own predicate."""
    statuses: tuple[str, ...] = ()
    """Those that a user can give its facts, with the usual one first."""
    reported: bool = False
    """A row is reported by whole sentences, which are its evidence, and `found_by` their verbs."""
    quotes_phrases: bool = False
    """A row's evidence is whole phrases, in which the name of its last key stands."""
    ranked: bool = False
    """Its confidence is only a score, so no threshold or review applies."""
    group: str = ""
    """The column within whose values verdicts carry over to other rows."""
    link: Link | None = None
    node: str = "Thing"
    """The type of a row's node in a graph."""
    term: str = "schema:Thing"
    """A row's RDF class."""
    terms: Mapping[str, str] = field(default_factory=dict)
    """Further RDF properties of links, by their predicates."""

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(name for name, role in self.roles.items() if role.key)

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """For each key that has one, the column of its other spellings."""
        return {role.spells: name for name, role in self.roles.items() if role.spells}

    @property
    def is_entity(self) -> bool:
        """Whether a row is about the one entity that its key names."""
        return len(self.keys) == 1 and self.roles[self.keys[0]].names == "always"

    def role(self, column: str) -> Role:
        return self.roles.get(column) or self.others or _PLAIN


_PLAIN = Role()
