"""A seed, how sure its kind of pattern is, and a lead."""

from dataclasses import dataclass
from typing import NamedTuple

SURE = 0.95
"""For set forms, such as the dates in brackets after the subject's name."""
LIKELY = 0.85
"""For patterns that rest on the parse, or on a pronoun being the subject's."""
FAIR = 0.7
"""For patterns that also guess, such as who "they" are."""


@dataclass(frozen=True, slots=True, order=True)
class Seed:
    """A mention in a biography's text, and its relation to the subject."""

    start: int
    end: int
    """Offsets in the document's text, within one sentence."""
    relation: str
    pattern: str
    """A name that a user can read: "born in"."""
    confidence: float


class Lead(NamedTuple):
    """A word that speaks of a relation, whatever its object: "sons", "degree"."""

    end: int
    relation: str
    """Empty for someone else's, and for one that isn't looked for: "great-aunt", "visited"."""
    owned: bool = False
    """Whether it is plainly the subject's."""
    several: bool = False
    """Whether it may speak of more than one relative: "sons", "father of"."""
