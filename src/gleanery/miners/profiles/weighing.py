"""One probability for each offer: by its own signs, and then by what the other rows show."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import fmean

import numpy as np

from gleanery.core.data import load
from gleanery.language.neural.oracle import DIMENSIONS
from gleanery.miners.columns.headings import Heading
from gleanery.miners.profiles.offers import Cell, Offer
from gleanery.miners.profiles.settings import TRUST

WEIGHTS: dict[str, dict[str, float]] = load("miners/profiles/weights.toml")
Chances = Mapping[object, float]
"""Of a cell's values, by their keys: the sum of their offers'."""


def odds(model: str, offer: Offer, signs: Mapping[str, float]) -> float:
    """Its log odds against a blank. `benchmarks/profile_weights.py` records these calls."""
    weights = WEIGHTS[model]
    return weights["bias"] + sum(weights.get(name, 0) * size for name, size in signs.items())


def guess(cells: Sequence[Cell]) -> None:
    """Sets the chance of each offer by its own signs."""
    for cell in cells:
        _compete({offer: odds("alone", offer, offer.signs) for offer in cell.offers})


def weigh(cells: Sequence[Cell], heading: Heading) -> None:
    """Sets the chance of each offer in one column."""
    guess(cells)
    chances = [_of_values(cell) for cell in cells]
    tallies, whole, verbs = list(map(_Tally.of, cells, chances)), _Tally(), _verbs(cells, chances)
    for own in tallies:
        whole.add(own)
    surest = sorted(((cell.best, cell) for cell in cells if cell.read), key=lambda pair: -pair[0])
    count = len(surest)
    for cell, own in zip(cells, tallies, strict=True):
        others = [chance for chance, each in surest if each is not cell][: 1 + count // 8]
        column = {"column answered": (fmean(others or [0]) - 0.6) * (count - 1) / (count + 8)}
        signs = {
            o: {**o.signs, **o.checks, **whole.signs(o, own), **verbs.get(o.verb, {}), **column}
            for o in cell.offers
        }
        _compete({o: odds("together", o, each) for o, each in signs.items()}, heading.is_plural)
    _follow_examples([offer for cell in cells for offer in cell.offers])


def _compete(scores: Mapping[Offer, float], is_list: bool = False) -> None:
    """A document's offers and the blank share a chance of one. For a list, the reader's answers
    only have to come near the best."""
    rivals: defaultdict[str, dict[Offer, float]] = defaultdict(dict)
    for offer, score in scores.items():
        rivals[offer.line.doc][offer] = math.exp(score)
    for sizes in rivals.values():
        lists = {
            offer.first or offer: sizes[offer] for offer in sorted(sizes, key=sizes.__getitem__)
        }
        total, best = sum(lists.values()), max(lists.values())
        for offer, size in sizes.items():
            is_member = is_list and "share" in offer.signs
            offer.chance = size / (1 + (best if is_member else total))


def _of_values(cell: Cell) -> Chances:
    found: defaultdict[object, float] = defaultdict(float)
    for offer in cell.offers:
        found[offer.mention.key] += offer.chance
    return found


class _Tally:
    """How often each trait is offered in some cells, and how often it is believed."""

    def __init__(self) -> None:
        self.offered: defaultdict[object, float] = defaultdict(float)
        self.believed: defaultdict[object, float] = defaultdict(float)
        self.wordings: defaultdict[object, set[str]] = defaultdict(set)
        """Of each value, in one cell."""
        self.meanings = np.zeros((2, DIMENSIONS))
        self.sizes = np.zeros(2)
        """The sum and the weight of the believed offers' meanings, and of all offers'."""

    @classmethod
    def of(cls, cell: Cell, values: Chances) -> "_Tally":
        tally = cls()
        best: dict[object, tuple[float, float]] = {}
        for offer in cell.offers:
            key = offer.mention.key
            tally.wordings[key].update(offer.wordings)
            # A value that is believed vouches for each of its wordings.
            belief = (min(values[key], 1), 1.0) if offer.right is None else (offer.right, TRUST)
            sure = offer.chance**2 if offer.right is None else TRUST * offer.right
            sizes = np.array([sure, 1 / len(cell.offers)])
            tally.meanings += sizes[:, None] * offer.meaning
            tally.sizes += sizes
            if offer.right:  # An example shows how values are worded, and not who else has it.
                best.pop(key, None)
            for trait in offer.wordings if offer.right else (key, *offer.wordings):
                best[trait] = max(best.get(trait, belief), belief)
        for each, (believed, trust) in best.items():
            tally.offered[each], tally.believed[each] = trust, trust * believed
        return tally

    def add(self, other: "_Tally") -> None:
        self.meanings += other.meanings
        self.sizes += other.sizes
        for trait, trust in other.offered.items():
            self.offered[trait] += trust
            self.believed[trait] += other.believed[trait]

    def signs(self, offer: Offer, own: "_Tally") -> dict[str, float]:
        """By the other cells alone, so that no mistake confirms itself. With none, all are 0."""

        def believed(trait: object) -> float:
            return self.believed[trait] - own.believed[trait]

        def rate(trait: object) -> float:
            return believed(trait) / (self.offered[trait] - own.offered[trait] + 2)

        def shortfall(trait: object) -> float:
            """Near 1 for a wording that the others often have, and pass over."""
            offered = self.offered[trait] - own.offered[trait]
            return max(offered - 5 * believed(trait), 0) / (offered + 5)

        same = own.wordings[offer.mention.key]
        sizes = self.sizes - own.sizes
        like, usual = (self.meanings - own.meanings) @ offer.meaning / (sizes + 1e-6)
        return {
            "usual meaning": 3 * (like - usual) * sizes[0] / (sizes[0] + 2),
            "usual wording": max(map(rate, offer.wordings), default=0),
            "rare wording": max(map(shortfall, same), default=0),
            "usual value": rate(offer.mention.key),
        }


def _verbs(cells: Sequence[Cell], chances: Sequence[Chances]) -> dict[str, dict[str, float]]:
    """The signs that a verb reports another event than the column's. "Expire" may stand for "end",
    but what follows "born" loses to another date of death wherever there is one."""
    lost: defaultdict[str, float] = defaultdict(float)
    won: defaultdict[str, float] = defaultdict(float)
    denials: defaultdict[str, list[bool]] = defaultdict(list)
    for cell, values in zip(cells, chances, strict=True):
        for offer in cell.offers:
            if offer.is_denied is not None:
                denials[offer.verb].append(offer.is_denied)
        ranked = sorted(cell.offers, key=lambda offer: (values[offer.mention.key], offer.chance))
        for verb, best in {offer.verb: offer for offer in ranked if offer.verb}.items():
            believed = values[best.mention.key]
            lost[verb] += max(values.values()) - believed
            # A win counts for little unless another sentence has the same value.
            won[verb] += 3 * (believed - best.chance) + 0.3 * best.chance
    return {
        verb: {
            "losing verb": lost[verb] / (lost[verb] + won[verb] + 3),
            "denied verb": sum(denials[verb]) / (len(denials[verb]) + 0.5),
        }
        for verb in lost
    }


def _follow_examples(offers: Sequence[Offer]) -> None:
    """Corrects the odds by a regression on the offers that the examples have judged."""
    judged = np.array([offer.right is not None for offer in offers])
    if not judged.any():
        return
    from scipy.special import expit, logit

    from gleanery.miners.columns import regression

    traits = (
        {**offer.signs, **dict.fromkeys([offer.kind, *offer.wordings], 1.0), "bias": 0.5}
        for offer in offers
    )
    features = regression.matrix(traits)
    odds = logit(np.clip([offer.chance for offer in offers], 1e-4, 1 - 1e-4))
    right = np.array([float(offer.right or 0) for offer in offers])
    weights = regression.logistic(
        features[judged], odds[judged], right[judged], np.ones(judged.sum())
    )
    for offer, corrected in zip(offers, expit(odds + features @ weights).tolist(), strict=True):
        offer.chance = corrected if offer.right is None else 0.95 * offer.right
