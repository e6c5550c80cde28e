"""One label's senses: chemical elements, and the elements of a story."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from math import sqrt

from gleanery.miners.classes.beliefs import Support
from gleanery.miners.classes.clusters import communities
from gleanery.miners.classes.phrasebook import Phrasebook
from gleanery.miners.classes.settings import SETTINGS


def separate(book: Phrasebook, phrases: Collection[int]) -> list[list[int]]:
    """The main sense first. Whatever is in no clearly different group stays with it."""
    if len(phrases) < 2 * SETTINGS.fewest_in_sense:
        return [sorted(phrases)]
    links: dict[int, dict[int, float]] = {phrase: defaultdict(float) for phrase in sorted(phrases)}
    for phrase, own in links.items():
        for peers in (book.near[phrase], book.mates[phrase]):
            strongest = max(peers.values(), default=1)
            for peer in filter(links.__contains__, peers):
                own[peer] += peers[peer] / strongest
                links[peer][phrase] += peers[peer] / strongest
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for phrase, number in communities(links).items():
        groups[number].append(phrase)
    if sum(len(group) >= SETTINGS.fewest_in_sense for group in groups.values()) < 2:
        return [list(links)]
    every = [_Sense(book, group) for group in sorted(groups.values(), key=len, reverse=True)]
    small = [each for each in every if each.size < SETTINGS.fewest_in_sense]
    senses = [each for each in every if each.size >= SETTINGS.fewest_in_sense]
    # A later group may bridge two earlier ones.
    while len(senses) > len(senses := _joined(senses, links)):
        pass
    if len(senses) < 2:
        return [list(links)]
    senses.sort(key=lambda sense: -len(sense.phrases))
    for new in small:
        home = max(senses, key=lambda s: (s.linked(new.phrases, links), new.closeness(s)))
        home.phrases |= new.phrases
    return [sorted(sense.phrases) for sense in senses]


def _joined(groups: "Sequence[_Sense]", links: Mapping[int, Mapping[int, float]]) -> "list[_Sense]":
    senses: list[_Sense] = []
    for new in groups:
        homes = (
            sense
            for sense in sorted(senses, key=new.likeness, reverse=True)
            if new.likeness(sense) >= SETTINGS.same_sense * min(sqrt(new.size / SETTINGS.large), 1)
            or sense.linked(new.phrases, links) > SETTINGS.linked_senses
        )
        if home := next(homes, None):
            home.take(new)
        else:
            senses.append(new)
    return senses


class _Sense:
    def __init__(self, book: Phrasebook, phrases: Collection[int]) -> None:
        self.phrases = set(phrases)
        self.sum: defaultdict[int, float] = defaultdict(float)
        self.size = 0
        """How many of its phrases have a vector."""
        rows = book.vectors
        for phrase in phrases:
            cells = slice(*rows.indptr[phrase : phrase + 2])
            self.size += bool(cells.start < cells.stop)
            for feature, weight in zip(
                rows.indices[cells].tolist(), rows.data[cells].tolist(), strict=True
            ):
                self.sum[feature] += weight
        self.cohesion = self._cohesion()

    def _cohesion(self) -> float:
        """The mean cosine between two of its phrases, from their sum alone."""
        squares = sum(weight * weight for weight in self.sum.values())
        return max(squares - self.size, 0) / max(self.size * (self.size - 1), 1)

    def closeness(self, other: "_Sense") -> float:
        """The mean cosine between a phrase of each."""
        product = sum(weight * other.sum.get(feature, 0) for feature, weight in self.sum.items())
        return product / max(self.size * other.size, 1)

    def likeness(self, other: "_Sense") -> float:
        """1 if the two are as close to each other as each is to itself."""
        within = sqrt(self.cohesion * other.cohesion)
        return self.closeness(other) / within if within else 1.0

    def linked(self, group: Collection[int], links: Mapping[int, Mapping[int, float]]) -> float:
        """The share of the group's peers that are in this sense."""
        across = sum(n for p in group for peer, n in links[p].items() if peer in self.phrases)
        return across / max(sum(sum(links[p].values()) for p in group), 1)

    def take(self, other: "_Sense") -> None:
        self.phrases |= other.phrases
        self.size += other.size
        for feature, weight in other.sum.items():
            self.sum[feature] += weight
        self.cohesion = self._cohesion()


def describe(book: Phrasebook, supports: Mapping[int, Sequence[Support]]) -> str:
    """The words that most often narrow the label for these phrases, else two of the phrases."""
    words = Counter(
        word
        for own in supports.values()
        for word in dict.fromkeys(
            " ".join(s.label.modifiers[-1:]) or s.label.complement for s in own
        )
        if word
    )
    for word, times in words.most_common(1):
        if times * 2 >= len(supports):
            return word
    best = sorted(supports, key=lambda phrase: (-len(supports[phrase]), phrase))
    return ", ".join(map(book.text, best[:2]))
