"""Any miner's findings as a table, which is how they are shown, corrected and exported."""

from dataclasses import dataclass
from typing import Literal

from gleanery.core.facts import Fact
from gleanery.core.results import Column

Kind = Literal["row", "person", "paper", "record", "relation", "instance", "attribute"]
"""What a table lists. A `row` is an event."""


@dataclass(frozen=True)
class Sheet:
    name: str
    """An event table's own name, or `people`, `papers`, `records`, `relations`, `instances` or
    `attributes`."""
    kind: Kind
    columns: tuple[Column, ...]
    facts: tuple[Fact, ...]
    """Their fields are named as the columns are."""
