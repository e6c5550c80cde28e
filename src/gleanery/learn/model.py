"""A trained CRF: its weights, and the tagging of new sequences."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from gleanery.learn.arrays import Flags, Floats, Sparse, one_thread, times
from gleanery.learn.examples import (
    Conjunction,
    Example,
    Vocabulary,
    allowed_labels,
    batches,
    prior_scores,
)
from gleanery.learn.labels import Labels
from gleanery.learn.lattice import Lattice, Packing, forward_backward
from gleanery.learn.tagged import Tagged


@dataclass(frozen=True, eq=False)
class Crf:
    labels: Labels
    vocabulary: Vocabulary
    weights: Sparse
    """The vocabulary by the labels' parts."""
    transitions: Floats
    """Parts by the parts that follow. The last row and column are a sequence's edges."""

    @property
    def features(self) -> tuple[str, ...]:
        return self.vocabulary.names

    @property
    def conjunctions(self) -> tuple[Conjunction, ...]:
        return self.vocabulary.conjunctions

    def weights_of(self, feature: str | Conjunction) -> dict[str, float]:
        """What the feature adds to each label's score. Only differences between labels matter."""
        scores = np.zeros(len(self.labels.names))
        if (row := self.vocabulary.index.get(feature)) is not None:
            own = slice(*self.weights.indptr[row : row + 2])
            scores = self.weights.data[own] @ self.labels.spread[self.weights.indices[own]]
        return dict(zip(self.labels.names, scores.tolist(), strict=True))

    def tag(self, examples: Iterable[Example], *, bound: bool = False) -> Iterator[Tagged]:
        """Each example's result, in order. Its own labels are kept to only if `bound`."""
        for batch in batches(examples):
            packing = Packing([len(example) for example in batch])
            scores = self.scores(self.vocabulary.encode(batch))
            if (prior := prior_scores(batch, self.labels)) is not None:
                scores += prior
            allowed = allowed_labels(batch, self.labels) if bound else None
            lattice = self.lattice(packing, scores, allowed)
            for start, end in pairwise(packing.bounds):
                yield Tagged(self.labels, lattice, packing.rows[start:end])

    def scores(self, encoded: Sparse) -> Floats:
        """A matrix with each token's score for each label."""
        used, columns = np.unique(encoded.indices, return_inverse=True)
        compact = sparse.csr_array(
            (encoded.data, columns, encoded.indptr), shape=(encoded.shape[0], len(used))
        )
        return times(compact, times(self.weights[used], self.labels.spread))

    def lattice(self, packing: Packing, scores: Floats, allowed: Flags | None = None) -> Lattice:
        with one_thread():
            return forward_backward(
                packing,
                scores[packing.tokens],
                transition_scores(self.labels, self.transitions),
                None if allowed is None else allowed[packing.tokens],
            )


def edged_spread(labels: Labels) -> Floats:
    """Parts by labels, with a sequence's edge as one more of each."""
    spread = np.pad(labels.spread, (0, 1))
    spread[-1, -1] = 1
    return spread


def transition_scores(labels: Labels, weights: Floats) -> Floats:
    spread = edged_spread(labels)
    return np.where(labels.possible, spread.T @ weights @ spread, -np.inf)
