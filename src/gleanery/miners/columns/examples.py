"""What the user, or a language model, says of some passages."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from gleanery.core.documents import Document, Evidence
from gleanery.core.notes import Note

MOST_LISTED = 8
_NOT_FOUND = (
    "Values of the example rows that were not found, and teach nothing: {values}. "
    "Spell each as its document does."
)
Source = Literal["seed", "correction", "llm"]
Places = Mapping[str, tuple[Evidence, ...]]
"""By column, where the values stand."""


@dataclass(frozen=True)
class Example:
    """One event, or one row that is none. All its places are in one document."""

    source: Source
    cells: Places
    """The right values. A column with none is known to be blank, and an absent one is unknown."""
    sentence: Evidence | None = None
    """Where it is reported. If None, that is the sentence with most of its values."""
    mined: Places = field(default_factory=dict)
    """Of a corrected row: its values as the miner gave them. One that a known column of `cells`
    lacks is wrong."""
    rejected: bool = False
    """Whether `mined` is no such event. With no `mined`, the sentence reports none at all."""
    partial: frozenset[str] = frozenset()
    """The columns of `cells` that may have further right values."""

    @property
    def places(self) -> list[Evidence]:
        """Its sentence, if that is given, and then its values."""
        cells = (*self.cells.values(), *self.mined.values())
        return [*filter(None, [self.sentence]), *(place for cell in cells for place in cell)]


@dataclass(frozen=True)
class Teaching:
    examples: tuple[Example, ...] = ()
    complete: tuple[Evidence, ...] = ()
    """The stretches that are known to report no event but those among the examples."""
    documents: tuple[Document, ...] = ()
    """Those that the examples cite and the knowledge base lacks. They give no rows."""

    def __bool__(self) -> bool:
        return bool(self.examples or self.complete)

    def __add__(self, other: "Teaching") -> "Teaching":
        return Teaching(
            (*self.examples, *other.examples),
            (*self.complete, *other.complete),
            (*self.documents, *other.documents),
        )


def not_found(values: Sequence[str]) -> Note:
    return Note("warning-seed-values", _NOT_FOUND, values=some(values))


def some(items: Sequence[str]) -> str:
    more = len(items) - MOST_LISTED
    return ", ".join(items[:MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
