"""The thresholds of the classes miner, each with its reason."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType

RELIABILITY: Mapping[str, float] = MappingProxyType(
    {
        "such as": 0.84,
        "and other": 0.76,
        "like": 0.82,
        "including": 0.7,
        "include": 0.72,
        "especially": 0.62,
        "is a": 0.82,
        "apposition": 0.82,
        "headed list": 0.82,
    }
)
"""How far one match of each pattern is believed, if its label is the only one in reach."""


@dataclass(frozen=True)
class Settings:
    fewest_instances: int = 4
    """Fewer are one sentence's examples more often than a kind."""
    fewest_statements: int = 2
    """A label that was used once was made for its sentence."""
    fewest_strict_instances: int = 25
    j: float = 0.01
    """A label must have more than this share of a cluster."""
    k: int = 30
    """A label must be in fewer clusters than this. These three are the paper's."""

    items: int = 360_000
    """Of statements, that fit in a gigabyte. A hundred characters of a quote count as one."""
    vectors: int = 60_000
    """Likewise. Only the most mentioned phrases get one."""
    enough_statements: int = 3
    """Where there is no room for all, a pair gains little from more."""
    lone: float = 0.05
    unlabelled: float = 0.3
    """The worth there of a pair that is stated once, and of a list without a label."""

    strongest_features: int = 150
    """Of each vector. The rest add time and little else."""
    longest_posting: int = 60
    """A context links only the phrases that it is strongest for, so no step meets all pairs."""
    neighbours: int = 20
    cluster_neighbours: int = 8
    """Clusters follow only the nearest, or they all run together."""
    fewest_mentions: int = 5
    """With fewer, a phrase's contexts are little more than the list that it was found in."""

    full_fit: float = 0.25
    """If this share of a phrase's peers have a label, more says nothing more."""
    poor_fit: float = 0.2
    """Of a full fit."""
    well_known: int = 20
    """With this many mentions, a phrase that is unlike a class's instances is not one."""
    one_shape: float = 0.85
    """A class with this share of names, or of common nouns, doubts the other shape."""
    sure: float = 0.8
    """Only a pair this confident vouches for others."""
    most_confidence: float = 0.99
    list_reliability: float = 0.85
    """Of a list whose other items are all instances, for a phrase that fits in full."""
    large: int = 40
    """From this many instances on, a class shows how alike its own are."""
    faint: float = 0.02
    """A phrase is hardly mentioned with this share of the mentions that are usual in its class."""
    shortest_tail: float = 0.07
    """A class with a smaller share of such instances has no long tail."""
    often_labelled: int = 4
    """From this many statements on, the labels that a phrase usually gets are known."""
    stray: float = 0.4
    """A label is a slip if the phrase gets it this much less than the class's others do."""
    close_knit: float = 0.4
    """If its instances' peers are mostly in a class, it is known well enough to have outliers."""
    outlier: float = 0.5
    """They have less than this share of the usual fit."""
    fewest_in_sense: int = 5
    """Fewer vectors don't show that a group differs."""
    same_sense: float = 0.55
    """Groups are one sense if they are this close, next to how close each is to itself. A group
    that is not `large` must be farther off, since it may seem so by chance."""
    linked_senses: float = 0.05
    """Or if this share of one's peers is in the other."""
    established: int = 12
    """From this many instances on, a class is known well enough to doubt one that is unlike all."""
    list_share: float = 0.5
    """A list passes a label on if at least this share of its other items have it."""
    usual_label: float = 0.4
    """And it must be the label that they usually get: France is a country before it is an ally."""
    least_coherence: float = 0.07
    """The mean fit below which a large class is one of unlike things."""
    type_confidence: float = 0.9
    """A wrong entity type does more harm than a missing one."""


@dataclass(frozen=True)
class Odds:
    """What multiplies the odds that a pair is right."""

    fitting: float = 2.0
    """For a full fit, and as much again if the rest of its list fits too."""
    asked: float = 1.5
    """The paper's rule: people have searched for exactly this phrase."""
    misfit: float = 0.4
    other_shape: float = 0.25
    description: float = 0.6
    """Ordinary words that nothing else ties to the class."""
    untried: float = 0.15
    """The weight of a label that no other statement bears out, where a full fit adds 1."""


@dataclass(frozen=True)
class Teaching:
    """For the classes that few sentences state."""

    plenty: int = 20
    """With this many established classes from statements, no more are looked for."""
    sample: int = 500_000
    """In characters. This and the next four bound the cost."""
    most_terms: int = 5000
    most_labels: int = 36
    most_questions: int = 1600
    most_for_label: int = 400
    fewest_terms: int = 200
    """With fewer, likeness has too little to tell instances from."""
    least_use: float = 4
    relational: float = 0.3
    """A noun with "of" after this share of its mentions is a property of things, and no kind."""
    rivals: int = 6
    """One label in this many suits a term: those nearest in meaning."""
    nearest: int = 48
    trial: int = 6
    """A label is tried on this many of its `nearest` terms at a time."""
    fewest_seeds: int = 6
    overlap: float = 0.4
    """A label with more of its seeds in a better label's class is a synonym, or too narrow."""
    least_odds: float = -3
    """The log odds of an answer. The reader doubts even right ones to so bare a question."""
    round: int = 32
    least_yield: float = 0.15
    questions_for_use: int = 10
    """A label that the documents seldom use can't cover many of their terms."""
    enough: float = 0.5
    """The likeness of a sure instance."""
    given: float = 0.3
    """What the reader's answer adds to it."""
    steepness: float = 12
    agreed: float = 0.55
    """The share of a class that must pass each test of it as a whole."""
    technical: float = 0.3
    """With a smaller share of technical terms, what is alike is a topic's words, and no kind."""
    least_confidence: float = 0.5
    most_confidence: float = 0.89
    """Below `type_confidence`: what no sentence states gives no entity type."""
    one_word: float = 0.7
    plural: float = 0.3
    """A head word names a class if this share of its mentions is plural."""
    by_head: float = 0.85


TEACHING = Teaching()
SETTINGS = Settings()
ODDS = Odds()
