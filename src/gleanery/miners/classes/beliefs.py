"""How far each Is-A pair is believed, and which of a statement's labels it belongs to.

The paper's J filter asks whether enough of a phrase's cluster has a label. Here that share, among
its cluster, its neighbours and its list mates, moves the odds of each statement up or down.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple

from gleanery.language import lexicon
from gleanery.miners.classes.phrasebook import Claim, Phrasebook
from gleanery.miners.classes.settings import ODDS, RELIABILITY, SETTINGS
from gleanery.miners.classes.statements import Label


class Support(NamedTuple):
    """One statement's support for one pair."""

    claim: Claim
    label: Label
    belief: float


Supports = dict[str, dict[int, list[Support]]]
"""By the label's head, then by phrase."""


def combined(supports: Sequence[Support]) -> float:
    """A pair's confidence. A pattern's repeats count for less, since its errors repeat too."""
    doubt = 1.0
    repeats: dict[str, int] = {}
    for support in sorted(supports, key=lambda each: -each.belief) if supports[1:] else supports:
        pattern = support.claim.statement.pattern
        repeats[pattern] = before = repeats.get(pattern, -1) + 1
        doubt *= 1 - support.belief / (1 + 2 * before)
    return min(1 - doubt, SETTINGS.most_confidence)


def shares(supports: Supports) -> dict[str, dict[int, float]]:
    """For each confident pair, its share of all that is said of its phrase."""
    totals: defaultdict[int, float] = defaultdict(float)
    for own in supports.values():
        for phrase, each in own.items():
            totals[phrase] += _weight(each)
    return {
        head: {p: _weight(e) / totals[p] for p, e in own.items() if combined(e) >= SETTINGS.sure}
        for head, own in supports.items()
    }


def strays(
    supports: Supports, usual: Mapping[str, Mapping[int, float]]
) -> Iterator[tuple[str, int]]:
    """The pairs whose label is unusual for the phrase: a continent in a list of countries."""
    for head, own in usual.items():
        often = {
            phrase: share
            for phrase, share in own.items()
            if _weight(supports[head][phrase]) / share >= SETTINGS.often_labelled
        }
        if len(often) >= SETTINGS.established:
            least = median(often.values()) * SETTINGS.stray
            yield from ((head, phrase) for phrase, share in often.items() if share < least)


def _weight(supports: Iterable[Support]) -> float:
    return sum(support.belief for support in supports)


def fit(book: Phrasebook, phrase: int, has: Mapping[int, float]) -> tuple[float, float]:
    """The shares of its neighbours and of its list mates that have a label."""
    return book.near.share(phrase, has, 0.0), book.mates.share(phrase, has, 1.0)


class _Head:
    """What the patterns alone, and the user's vocabulary, say has one head."""

    def __init__(self, book: Phrasebook, doubts: Mapping[int, float]) -> None:
        self.has = {phrase: 1 - doubt for phrase, doubt in doubts.items()}
        self.size = sum(self.has.values())
        named = sum(p for phrase, p in self.has.items() if not book.text(phrase).islower())
        self.named = named / self.size
        self.in_cluster: Counter[int] = Counter(book.clusters[phrase] for phrase in self.has)


class Beliefs:
    def __init__(
        self, book: Phrasebook, asked: Collection[int], seeds: Mapping[Label, Collection[int]]
    ) -> None:
        """`asked` are the phrases that are whole queries, and `seeds` the user's instances."""
        self._book, self._asked = book, asked
        self._cluster_sizes = Counter(book.clusters)
        doubts: defaultdict[str, dict[int, float]] = defaultdict(dict)
        for label, phrases in seeds.items():
            for phrase in phrases:
                doubts[label.head][phrase] = 1 - SETTINGS.most_confidence
        for claim in book.claims:
            for label in claim.statement.labels:
                own = doubts[label.head]
                for phrase in claim.phrases:
                    own[phrase] = own.get(phrase, 1.0) * _doubt(claim, label)
        self._heads = {head: _Head(book, own) for head, own in doubts.items()}

    def supports(self) -> Supports:
        found: Supports = {}
        for claim in self._book.claims:
            labels = claim.statement.labels
            fits = [self._fits(claim, label) for label in labels]
            means = [sum(own) / len(own) for own in fits]
            weights = [e.prior * (ODDS.untried + m) for e, m in zip(labels, means, strict=True)]
            neither = max(1 - sum(label.prior for label in labels), 0) * ODDS.untried
            for label, own, mean, weight in zip(labels, fits, means, weights, strict=True):
                attached = weight / (sum(weights) + neither)
                for phrase, alike in zip(claim.phrases, own, strict=True):
                    odds = self._odds(claim, self._heads[label.head], phrase, alike, mean)
                    support = Support(claim, label, attached * odds / (1 + odds))
                    found.setdefault(label.head, {}).setdefault(phrase, []).append(support)
        return found

    def _fits(self, claim: Claim, label: Label) -> list[float]:
        """From 0 to 1, how far all other statements bear this one out for each of its phrases."""
        head, book, doubt = self._heads[label.head], self._book, _doubt(claim, label)
        before = {phrase: head.has[phrase] for phrase in claim.phrases}
        for phrase, belief in before.items():
            head.has[phrase] = max(1 - (1 - belief) / doubt, 0)
        own = [book.clusters[phrase] for phrase in claim.phrases]
        found = []
        for phrase, cluster in zip(claim.phrases, own, strict=True):
            others = head.in_cluster[cluster] - own.count(cluster)
            share = max(*fit(book, phrase, head.has), others / (self._cluster_sizes[cluster] + 1))
            found.append(max(head.has[phrase], min(share / SETTINGS.full_fit, 1)))
        head.has |= before
        return found

    def _odds(self, claim: Claim, head: _Head, phrase: int, alike: float, mean: float) -> float:
        reliability = RELIABILITY[claim.statement.pattern]
        odds = reliability / (1 - reliability) * (1 + ODDS.fitting * alike * (1 + mean))
        text, mentions = self._book.text(phrase), self._book.mentions[phrase]
        if head.size >= SETTINGS.established:
            if mentions >= SETTINGS.well_known and alike < SETTINGS.poor_fit:
                odds *= ODDS.misfit
            if (head.named if text.islower() else 1 - head.named) > SETTINGS.one_shape:
                odds *= ODDS.other_shape
        if phrase in self._asked:
            odds *= ODDS.asked
        in_prose = claim.statement.pattern != "headed list"
        if in_prose and text.islower() and alike < SETTINGS.poor_fit:
            ordinary = all(map(lexicon.is_common, text.split()))
            odds *= ODDS.description if ordinary and (mentions < 2 or " " not in text) else 1
        return odds


def _doubt(claim: Claim, label: Label) -> float:
    return 1 - RELIABILITY[claim.statement.pattern] * label.prior
