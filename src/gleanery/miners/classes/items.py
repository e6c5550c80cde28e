"""What the classes miner reads and finds."""

from dataclasses import dataclass, field

from gleanery.core.documents import Evidence
from gleanery.core.facts import Mark


@dataclass(frozen=True, slots=True)
class Concept:
    """A term of a user's vocabulary."""

    name: str
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()
    """The names of the classes that it belongs to."""


@dataclass(frozen=True, slots=True)
class Instance:
    text: str
    confidence: float
    evidence: tuple[Evidence, ...]
    found_by: tuple[str, ...]
    """The kinds of evidence, such as `such as`, `list` and `query`."""
    variants: tuple[str, ...] = ()
    """Its other spellings."""
    new: bool | None = None
    """Whether the user's vocabulary lacks it. None without a vocabulary."""
    corrected: Mark = ""
    id: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Example:
    """The value that one instance has for an attribute."""

    instance: str
    text: str
    evidence: tuple[Evidence, ...]

    def __str__(self) -> str:
        return f"{self.text} ({self.instance})" if self.instance else self.text


@dataclass(frozen=True, slots=True)
class Attribute:
    text: str
    score: float
    """From 0 to 1: how likely it is to be an attribute, and how much it is spoken of."""
    searches: int
    """How often the log asks it of the class's instances; 0 if that would point to one query."""
    mentions: int
    """How often the documents say it of them."""
    evidence: tuple[Evidence, ...]
    """A few of the mentions, each of another instance."""
    examples: tuple[Example, ...] = ()
    """A few different values, each of another instance."""
    corrected: Mark = ""
    id: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class Class:
    label: str
    instances: tuple[Instance, ...]
    """The surest first."""
    confidence: float
    sense: str | None = None
    """What tells it from another class with the same label."""
    parent: str | None = None
    """The `name` of the class that it nests in."""
    attributes: tuple[Attribute, ...] = ()
    new: bool | None = None

    @property
    def name(self) -> str:
        """Unique in one answer."""
        return f"{self.label} ({self.sense})" if self.sense else self.label
