"""The phrases that may fill a cell."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from gleanery.language.mentions import Mention
from gleanery.language.neural.oracle import DIMENSIONS, Vectors
from gleanery.language.tree import Token
from gleanery.miners.profiles.subjects import Dossier, Line


@dataclass(eq=False, slots=True)
class Offer:
    line: Line
    mention: Mention
    signs: dict[str, float]
    """General ones, whose weights are fitted once for all columns."""
    kind: str = ""
    """What sort of phrase it is."""
    wordings: Sequence[str] = ()
    """What stands around it. These two are weighed anew for each column."""
    first: Token | None = None
    """Of the list in which the reader gave it. The members of one list are no rivals."""
    verb: str = ""
    """The one that it hangs on, if the column asks about the event of another."""
    meaning: Vectors = field(default_factory=lambda: np.zeros(DIMENSIONS, np.float32))
    """Of its words."""
    checks: Mapping[str, float] = field(default_factory=dict)
    """The signs from a reading of its sentence alone."""
    is_denied: bool | None = None
    """If it was that reading's answer: whether the reader would rather have given none."""
    chance: float = 0
    right: bool | None = None
    """By the examples, if they tell."""


@dataclass(eq=False)
class Cell:
    dossier: Dossier
    read: set[Line] = field(default_factory=set)
    offers: list[Offer] = field(default_factory=list)

    @property
    def best(self) -> float:
        return max((offer.chance for offer in self.offers), default=0)
