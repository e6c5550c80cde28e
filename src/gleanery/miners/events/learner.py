"""Step 7: learning from the reader's answers which phrases fill a column.

A logistic regression over each candidate's subtree, path, type, neighbours and meaning. It sees the
whole corpus's answers at once, so it outvotes the reader's slips, and it reads what the reader had
no time for.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import sparse, special

from gleanery.language.neural.oracle import Vectors
from gleanery.miners.columns import regression
from gleanery.miners.columns.regression import Numbers
from gleanery.miners.events.candidates import Candidate
from gleanery.miners.events.settings import SETTINGS

FOLDS = 4


class Learner:
    def __init__(
        self, candidates: Sequence[Candidate], heads: Mapping[str, int], vectors: Vectors
    ) -> None:
        """`heads` gives the row of `vectors` for a candidate's head word."""
        counts = Counter(trait for each in candidates for trait in each.traits)
        numbers = {t: at for at, t in enumerate(t for t, count in counts.items() if count > 1)}
        first_head = len(numbers)
        rows = [
            [numbers[trait] for trait in each.traits if trait in numbers]
            + ([first_head + heads[word]] if (word := head(each)) in heads else [])
            for each in candidates
        ]
        columns = np.fromiter((at for row in rows for at in row), np.int32)
        starts = np.cumsum([0, *map(len, rows)])
        shape = len(rows), first_head + len(vectors)
        self._traits = sparse.csr_array((np.ones(len(columns)), columns, starts), shape=shape)
        centred = vectors - vectors.mean(axis=0) if len(vectors) else vectors
        self._vectors = SETTINGS.meaning_weight * centred
        self._first_head = first_head
        self._folds = np.array([each.cue.clause.lot % FOLDS for each in candidates])

    def predict(self, shares: Numbers) -> Numbers:
        """The share that each candidate is expected to get. `shares` is NaN where none is known.

        No sentence's own answers go into its candidates' figures.
        """
        known = ~np.isnan(shares)
        expected = np.zeros(len(shares))
        for fold in range(FOLDS):
            taught = known & (self._folds != fold)
            weights = self._fit(self._traits[taught], shares[taught])
            own = self._folds == fold
            expected[own] = special.expit(_odds(self._traits, self._vectors, weights)[own])
        return expected

    def _fit(self, traits: sparse.csr_array, shares: Numbers) -> Numbers:
        """Only the traits that occur in the sample get a weight other than zero."""
        used = np.unique(traits.indices)
        first_head = int(used.searchsorted(self._first_head))
        vectors = self._vectors[used[first_head:] - self._first_head]
        own = traits[:, used]
        transposed = own.T.tocsr()

        def loss(weights: Numbers) -> tuple[float, Numbers]:
            odds = _odds(own, vectors, weights)
            errors = special.expit(odds) - shares
            slopes = transposed @ errors
            meant = slopes[first_head:].astype(np.float32) @ vectors
            total = np.logaddexp(0, odds).sum() - odds @ shares
            caution = SETTINGS.caution
            slope = np.concatenate([slopes, meant, [errors.sum()]]) + caution * weights
            return float(total + caution * weights @ weights / 2), slope

        shared = vectors.shape[1] + 1
        found = regression.minimum(loss, len(used) + shared)
        weights = np.zeros(traits.shape[1] + shared)
        weights[used], weights[-shared:] = found[:-shared], found[-shared:]
        return weights


def _odds(traits: sparse.csr_array, vectors: Vectors, weights: Numbers) -> Numbers:
    """The last traits are head words, each with a row of `vectors`. The weights are those of the
    traits, of the vectors' dimensions, and the bias."""
    size = traits.shape[1]
    own = weights[:size].copy()
    own[size - len(vectors) :] += vectors @ weights[size:-1].astype(np.float32)
    odds: Numbers = traits @ own + weights[-1] + SETTINGS.prior_odds
    return odds


def head(candidate: Candidate) -> str:
    """The word that stands for its meaning; none for a value or a name of a known type."""
    token = candidate.token
    typed = token.name and not token.guessed and token.name != "Thing"
    return "" if token.value or typed else token.lemma
