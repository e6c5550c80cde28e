"""The words and frames of `patterns.toml`."""

from dataclasses import dataclass
from typing import NamedTuple

from gleanery.core.data import load
from gleanery.language.english import items
from gleanery.miners.relations.words import OPPOSITE_KIN, SEXED

_DATA = load("miners/relations/seeds/patterns.toml")

WORDS = {name: items(listing) for name, listing in _DATA["words"].items()}


@dataclass(frozen=True)
class Kin:
    """What a noun says of a relative: a relation such as "parent", and perhaps their sex."""

    neutral: str
    sex: str | None = None

    @property
    def inverse(self) -> "Kin":
        return Kin(OPPOSITE_KIN[self.neutral])

    def relation(self, sex: str | None) -> str:
        """Its name for someone of this sex, unless the noun itself tells the sex."""
        return SEXED.get(self.neutral, {}).get(self.sex or sex or "", self.neutral)


KIN = {noun: Kin(kin, sex) for kin, nouns in SEXED.items() for sex, noun in nouns.items()}
KIN |= {kin: Kin(kin) for kin in (*SEXED, "cousin")}
KIN |= {word: KIN[same] for word, same in _DATA["synonyms"].items()}


class Frame(NamedTuple):
    relation: str
    verbs: frozenset[str]
    links: frozenset[str]
    kind: str
    passive: bool


FRAMES = tuple(
    Frame(relation, items(row["verbs"]), items(row["links"]), row["kind"], "passive" in row)
    for relation, rows in _DATA["frames"].items()
    for row in rows
)
