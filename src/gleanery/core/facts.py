"""The one form of every miner's findings."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from gleanery.core.documents import Evidence

PREMISE = "premise"
"""The status of a fact that is in an answer only because another follows from it."""
PASSAGE = "passage"
"""The status of a sentence that gave no row and may report one. It has no cell, and is hidden."""
Mark = Literal["", "accepted", "edited", "added"]
"""What the user did to a value or a row. Empty if it is the miner's alone."""
Hidden = Literal["", "doubtful", "rejected", "merged"]

Typed: TypeAlias = str | Mapping[str, str | int | float | None] | None
"""A value to sort and sum: an ISO date, `{"amount", "currency"}` or `{"amount", "unit"}`."""


@dataclass(frozen=True, slots=True)
class Value:
    """One filler of a cell. Only a value that the user typed can be without `evidence`."""

    text: str
    type: str
    evidence: tuple[Evidence, ...]
    value: Typed = None
    entity: str | None = None
    """The identity of a named thing, the same for all of its aliases."""
    corrected: Mark = ""
    found_by: tuple[str, ...] = ()
    """Such as `reader: ` and the question it answers, or `pattern: ` and a pattern."""


@dataclass(frozen=True, slots=True)
class Fact:
    """An event, a person, a paper, a record or a relation. A field that is not known is absent."""

    predicate: str
    fields: Mapping[str, tuple[Value, ...]]
    confidence: float
    evidence: tuple[Evidence, ...]
    found_by: tuple[str, ...]
    """The words, or the strategies and oracles, that spoke for it."""
    status: str = "stated"
    premises: tuple[int, ...] = ()
    """If it is inferred: the places, in the same answer, of the facts that it follows from."""
    patterns: tuple[str, ...] = ()
    """The patterns or rules that found it. Corrections weaken them, and a user can reject one."""
    corrected: Mark = ""
    hidden: Hidden = ""
    """Why its answer leaves it out."""
    id: str = field(default="", compare=False)
    """What a user calls it to correct it: its question's id, and a digest of its identity."""


@dataclass(frozen=True)
class Result:
    """All that leaves a miner."""

    facts: Sequence[Fact]
    notes: Sequence[str] = ()
    """What the user must know: why there is no row, or what a limit left out. Each is a `Note`."""
    report: Mapping[str, Any] = field(default_factory=dict)
    """How it came about, as JSON values. `counts` has a counter for each decision."""


def passage(table: str, sentence: Evidence, chance: float) -> Fact:
    return Fact(table, {}, chance, (sentence,), (), PASSAGE, hidden="doubtful")


def places(fact: Fact) -> tuple[Evidence, ...]:
    """Where it is stated."""
    cited = (place for cell in fact.fields.values() for value in cell for place in value.evidence)
    return fact.evidence or tuple(dict.fromkeys(cited))
