"""How alike terms are, by their meaning, their contexts and their endings."""

from collections import Counter
from collections.abc import Collection, Sequence
from math import log, log1p, sqrt

import numpy as np
from scipy.sparse import coo_array, csr_array

from gleanery.language.neural.oracle import Oracle, Vectors, unit
from gleanery.miners.classes.terms import Term, is_unknown
from gleanery.miners.classes.vectors import FEWEST_SHARERS

NEIGHBOURS = 15
RIDGE = 2.0
_STEP = "Comparing terms"


class Likeness:
    def __init__(self, terms: Sequence[Term], oracle: Oracle) -> None:
        texts = [(t.mentions[0].evidence.doc, text) for t in terms for text in (t.text, t.head)]
        vectors = oracle.vectors(texts, _STEP)
        self._oracle, self._plain = oracle, unit(vectors[::2] + vectors[1::2])
        self._meanings = unit(self._plain - self._plain.mean(axis=0))
        self._contexts = _contexts(terms)

    def to_labels(self, labels: Sequence[tuple[str, str]]) -> Vectors:
        """How well each (document id, noun) suits each term and its neighbours, next to others."""
        kinds = self._oracle.vectors([(doc, f"a kind of {noun}") for doc, noun in labels], _STEP)
        fits = self._plain @ kinds.T
        fits -= fits.mean(axis=1, keepdims=True)
        fits -= fits.mean(axis=0)
        near = [np.argsort(-(self._meanings @ own))[:NEIGHBOURS] for own in self._meanings]
        smoothed: Vectors = (fits + fits[np.array(near)].mean(axis=1)) / 2
        return smoothed

    def scores(self, members: Collection[int], met: Collection[int]) -> Vectors:
        """From about 0 to 1: how like each term is to the members, and unlike the others met.

        This is kernel ridge regression. A term's own answer is left out of its score.
        """
        known = np.array(sorted(met))
        answers = np.isin(known, list(members)).astype(np.float32)
        kernel = self._meanings @ self._meanings[known].T
        kernel += (self._contexts @ self._contexts[known].T).toarray()
        inverse = np.linalg.inv(kernel[known] + RIDGE * np.eye(len(known), dtype=np.float32))
        weights = inverse @ answers
        scores: Vectors = kernel @ weights
        scores[known] = answers - weights / np.diag(inverse)
        return scores


def _contexts(terms: Sequence[Term]) -> csr_array:
    """A row of length one for each term. A feature weighs more if few terms have it."""
    features = list(map(_features, terms))
    sharers = Counter(feature for own in features for feature in own)
    numbers = {feature: number for number, feature in enumerate(sharers)}
    cells: list[tuple[float, int, int]] = []
    for row, own in enumerate(features):
        weights = {
            numbers[feature]: log1p(times) * sqrt(log(1 + len(terms) / sharers[feature]))
            for feature, times in own.items()
            if sharers[feature] >= FEWEST_SHARERS
        }
        length = sqrt(sum(weight**2 for weight in weights.values()))
        cells += [(weight / length, row, column) for column, weight in weights.items()]
    values, rows, columns = zip(*cells, strict=True)
    return coo_array((values, (rows, columns)), (len(terms), len(numbers)), np.float32).tocsr()


def _features(term: Term) -> Counter[object]:
    shape = [("unknown", is_unknown(term.head)), ("long", " " in term.text)]
    found = Counter[object]([*shape, *(term.head[-length:] for length in (2, 3, 4))] * 2)
    for mention in term.mentions:
        before, after = mention.before, mention.after
        found.update(
            [(before[1], 0), (before, 0), (0, after[0]), (0, after), (before[1], after[0])]
        )
        found.update([("plural", mention.plural), ("modifies", mention.modifies)])
    return found
