"""What a user has said about the miners' findings. It names no row of any table."""

import dataclasses
import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from hashlib import blake2b
from typing import Any, Literal

from gleanery.core.documents import Field
from gleanery.core.sheets import Sheet, Texts, own_heading

Action = Literal["accept", "reject", "edit", "add", "merge", "split"]
CELLS = ("target", "new", "seen", "ways")
"""The fields of a correction that are `Texts`."""
LISTS = ("verbs", "named", "words", "apart")
"""Those that are tuples of texts."""
MOST_DAYS_APART = 240
"""Reports that are further apart in time are of different events."""


@dataclass(frozen=True, slots=True)
class Anchor:
    """Words in a document, which can be found again when their offsets have changed."""

    doc: str
    field: Field
    quote: str
    before: str = ""
    after: str = ""
    of: str = ""
    """The new value that it supports or, for an entity, the id of the document that it stands for.
    Empty if it states the whole item."""
    date: str | None = dataclasses.field(default=None, compare=False)
    """Of the document that reports an event: empty if it has none, and None if it is not known."""


@dataclass(frozen=True, slots=True)
class Correction:
    action: Action
    kind: str
    """That of its row's shape, or `pattern` or `entity`."""
    table: str = ""
    target: Texts = field(default_factory=dict)
    """The item as it was mined. A pattern is under `pattern`. An entity is under `name`, with the
    `alias`, `documents` or `quotes` that a split takes from it. A merge of namesakes has their
    name as `alias`, and one of the `documents` of each. An added item has none."""
    column: str = ""
    """If only one cell is meant."""
    old: str = ""
    """If only one of that cell's values is meant."""
    new: Texts = field(default_factory=dict)
    anchors: tuple[Anchor, ...] = ()
    verbs: tuple[str, ...] = ()
    """An event's, by which it is known in a table of another name."""
    types: Mapping[str, str] = field(default_factory=dict)
    """Of an event table's columns, by which one is known under another heading."""
    context: str = ""
    """What its answer was limited to. See `same_context`."""
    seen: Texts = field(default_factory=dict)
    """The item as the user had it, if earlier corrections had changed it. Of an added event, the
    cells that told it from a like one that was there."""
    named: tuple[str, ...] = ()
    """The columns of its table that the user asked for by name. No other table gains them."""
    words: tuple[str, ...] = ()
    """Its table's, by which that is known under another name."""
    ways: Texts = field(default_factory=dict)
    """The patterns and questions that mostly filled each column, which tell it under another
    heading from others of its type."""
    apart: tuple[str, ...] = ()
    """The digests of the sentences of like events that were other rows."""
    of_added: bool = False
    """Its item is one that the user added, so it can't keep the item once that is undone."""
    exact: bool = False
    """A rejected pattern takes no fuller one with it."""
    renames: bool = False
    """A merge is into a name that no entity had."""
    query: str = ""
    """Of the question whose first table it was made on, which learns from it."""
    mined: Mapping[str, tuple[Anchor, ...]] = field(default_factory=dict)
    """Of an event there: by column, where the miner found its values."""
    id: int = field(default=0, compare=False)
    made: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    """What the user should know of its effect. Each is a `Note`. They are not stored."""
    _said: str = field(default="", init=False, repr=False, compare=False)

    @property
    def said(self) -> str:
        """As JSON, without when it was made."""
        if not self._said:
            plain = replace(self, made="").to_dict()
            object.__setattr__(self, "_said", json.dumps(plain, sort_keys=True))
        return self._said

    @property
    def status(self) -> str:
        """The name of the cell that has its item's status."""
        return own_heading("status", self.types)

    @property
    def of_passage(self) -> bool:
        """Whether it says that its sentence needs no row: its target has no value."""
        return bool(self.types) and self.target.keys() == {self.status}

    def is_about(self, table: Sheet) -> bool:
        """Whether it was made on such a table: one of this name, or with one of its words."""
        own = {self.table, *self.words, *self.verbs}
        return self.table == table.name or not own.isdisjoint(table.words)

    def to_dict(self) -> dict[str, Any]:
        """As JSON values, without its id, its notes and its empty fields."""
        plain = asdict(replace(self, id=0, notes=()), dict_factory=_without_none)
        return {name: own for name, own in plain.items() if own}

    def __str__(self) -> str:
        if self.kind == "pattern":
            return f"Reject the pattern {self.target['pattern'][0]} of {self.table}"
        if self.kind == "entity":
            name, other = self.target["name"][0], self.new["name"][0]
            if self.renames:
                return f"Rename “{name}” to “{other}”"
            if self.action == "merge":
                return f"Merge “{name}” into “{other}”"
            aliases = (f"called “{alias}”" for alias in self.target.get("alias", ()))
            places = (f"in {doc}" for doc in self.target.get("documents", ()))
            quotes = (f"at “{quote}”" for quote in self.target.get("quotes", ()))
            return f"Split “{other}” from “{name}”: {', '.join([*aliases, *places, *quotes])}"
        if not self.target:
            return f"Add to {self.table}: {listed(self.new)}"
        if self.of_passage:
            said = "No row of {} in" if self.action == "reject" else "Already in {}: the event of"
            return f"{said.format(self.table)} “{' '.join(a.quote for a in self.anchors)}”"
        item = f"{self.table} ({listed(dict(list((self.seen or self.target).items())[:3]))})"
        old = f" “{self.old}”" if self.old else ""
        if self.action == "edit":
            return f"Set {listed(self.new)}{old and ' for'}{old} in {item}"
        if self.action == "add":
            return f"Add {listed(self.new)} to {item}"
        part = f"{self.column}{old} in " if self.column else ""
        return f"{self.action.title()} {part}{item}"


def _without_none(fields: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    return {name: own for name, own in fields if own is not None}


def same_context(one: str, other: str) -> bool:
    """A context is a question's filters and subject, or a site. A site has a line for its sources
    and one for its top page, so that it is known in another folder or under another address."""
    return not set(one.split("\n")).isdisjoint(other.split("\n"))


def listed(cells: Texts) -> str:
    return ", ".join(f"{name}: {'; '.join(texts) or '(none)'}" for name, texts in cells.items())


def from_plain(plain: Mapping[str, Any]) -> Correction:
    cells = {n: {c: tuple(t) for c, t in plain.get(n, {}).items()} for n in CELLS}
    anchors = tuple(Anchor(**each) for each in plain.get("anchors", ()))
    lists = {name: tuple(plain.get(name, ())) for name in LISTS}
    mined = {n: tuple(Anchor(**each) for each in own) for n, own in plain.get("mined", {}).items()}
    parts = {**plain, **cells, **lists, "anchors": anchors, "mined": mined, "notes": ()}
    return Correction(**parts)


def digest(corrections: Sequence[Correction]) -> str:
    """Empty for none."""
    said = f"[{', '.join(each.said for each in corrections)}]"
    return blake2b(said.encode(), digest_size=16).hexdigest() if corrections else ""
