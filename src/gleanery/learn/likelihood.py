"""The negative log-likelihood of partly labelled examples, and its gradient.

With partial labels it is the log of the total score of all paths, less that of the allowed paths.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from gleanery.learn.arrays import Flags, Floats, Ints, Sparse, times
from gleanery.learn.examples import Example, Vocabulary, allowed_labels, batches, prior_scores
from gleanery.learn.labels import Labels
from gleanery.learn.lattice import Packing, forward_backward
from gleanery.learn.model import Crf, edged_spread, transition_scores

MOST_SUPPORTED = 2
"""A token that allows more labels than a span's two says which it isn't, not which it is."""


@dataclass(frozen=True)
class _Batch:
    packing: Packing
    weights: Floats
    allowed: Flags
    path: Ints | None
    """Each row's label, if all are known."""
    common: Sparse
    rare: Sparse
    """Rows by this batch's rare features."""
    rare_rows: Ints
    prior: Floats | None


class Likelihood:
    """A function of one vector: the weights of transitions, and of common and rare features.

    A common feature has a weight for every part of a label. A rare one has weights only for the
    parts that it was seen with, which keeps the vector short.
    """

    def __init__(
        self,
        examples: Sequence[Example],
        labels: Labels,
        vocabulary: Vocabulary,
        common_from: int,
        transitions: Floats | float = 0.0,
    ) -> None:
        self._transitions = transitions
        self._labels, self._vocabulary = labels, vocabulary
        self._parts = len(labels.part_index)
        groups = [
            batch
            for known in (True, False)
            for batch in batches(sorted((e for e in examples if _known(e) == known), key=len))
        ]
        encoded = [vocabulary.encode(group) for group in groups]
        columns = np.concatenate([matrix.indices for matrix in encoded])
        common = np.bincount(columns, minlength=len(vocabulary)) >= common_from
        self._common, self._rare = np.flatnonzero(common), np.flatnonzero(~common)
        self._batches = [self._batch(*pair) for pair in zip(groups, encoded, strict=True)]
        self._support = self._supported()
        self._cuts = np.cumsum([(self._parts + 1) ** 2, len(self._common) * self._parts])
        self.size = int(self._cuts[-1]) + self._support.nnz
        self._cells = [self._rare_cells(batch) for batch in self._batches]

    def __call__(self, vector: Floats) -> tuple[float, Floats]:
        moves, common, rare = self._split(vector)
        spread = self._labels.spread
        transitions = transition_scores(self._labels, moves + self._transitions)
        common = common @ spread
        loss, gradient = 0.0, np.zeros(self.size)
        by_move, by_common = np.zeros_like(transitions), np.zeros_like(common)
        by_rare = self._split(gradient)[2]
        for batch, (cells, slots) in zip(self._batches, self._cells, strict=True):
            scores = times(cells, rare[slots]).reshape(-1, self._parts) @ spread
            scores += times(batch.common, common)
            if batch.prior is not None:
                scores += batch.prior
            part, by_score, counts = _compare(batch, scores, transitions)
            loss += part
            by_move += counts
            by_common += times(batch.common.T, by_score)
            by_rare[slots] += times(cells.T, (by_score @ spread.T).ravel())
        edged = edged_spread(self._labels)
        gradient[: self._cuts[-1]] = np.concatenate(
            [edged @ by_move @ edged.T, by_common @ spread.T], axis=None
        )
        return loss, gradient

    def curvature(self) -> Floats:
        """A rough guess at each weight's second derivative: the variance of its part over the
        tokens with its feature. It tells the descent which weights need short steps."""
        seen, total = np.zeros(self.size), np.zeros(self.size)
        for batch, (cells, slots) in zip(self._batches, self._cells, strict=True):
            parts = self._seen_parts(batch)
            for vector, amounts in ((seen, parts), (total, np.ones_like(parts))):
                moves, common, rare = self._split(vector)
                weighted = amounts * batch.weights[:, None]
                before = parts[batch.packing.previous]
                moves[:-1, :-1] += before.T @ weighted[batch.packing.later]
                common += times(batch.common.power(2).T, weighted)
                rare[slots] += times(cells.power(2).T, weighted.ravel())
        variance: Floats = seen * (1 - seen / np.where(total > 0, total, 1))
        return variance.clip(0)

    def model(self, vector: Floats) -> Crf:
        moves, _, _ = self._split(vector)
        shape = (len(self._vocabulary), self._parts)
        weights = sparse.csr_array((vector[self._cuts[0] :], self._places()), shape=shape)
        weights.eliminate_zeros()
        return Crf(self._labels, self._vocabulary, weights, moves + self._transitions)

    def _split(self, vector: Floats) -> tuple[Floats, Floats, Floats]:
        moves, common, rare = np.split(vector, self._cuts)
        return moves.reshape(self._parts + 1, -1), common.reshape(-1, self._parts), rare

    def _places(self) -> tuple[Ints, Ints]:
        """The feature and the part of each weight of a common or rare feature."""
        rare = np.repeat(self._rare, np.diff(self._support.indptr))
        parts = np.tile(np.arange(self._parts), len(self._common))
        return (
            np.concatenate([np.repeat(self._common, self._parts), rare]),
            np.concatenate([parts, self._support.indices]),
        )

    def _batch(self, examples: Sequence[Example], encoded: Sparse) -> _Batch:
        packing = Packing([len(example) for example in examples])
        allowed = allowed_labels(examples, self._labels)[packing.tokens]
        encoded = encoded[packing.tokens]
        rare = encoded[:, self._rare]
        rare_rows = np.unique(rare.indices)
        prior = prior_scores(examples, self._labels)
        return _Batch(
            packing,
            np.array([example.weight for example in examples], float)[packing.owners],
            allowed,
            allowed.argmax(axis=1) if (allowed.sum(axis=1) == 1).all() else None,
            encoded[:, self._common],
            rare[:, rare_rows],
            rare_rows,
            None if prior is None else prior[packing.tokens],
        )

    def _seen_parts(self, batch: _Batch) -> Floats:
        """The parts that each row is evidence for. Ruling labels out speaks for the usual one."""
        allowed = batch.allowed
        seen = allowed & (allowed.sum(axis=1) <= MOST_SUPPORTED)[:, None]
        seen[:, 0] |= ~seen.any(axis=1) & ~allowed.all(axis=1)
        parts: Floats = seen @ self._labels.spread.T
        return parts.clip(0, 1)

    def _supported(self) -> Sparse:
        """Rare features by parts, with an entry where the two were seen together."""
        rows, columns = [], []
        for batch in self._batches:
            seen: Sparse = sparse.csr_array(self._seen_parts(batch))
            pairs = (abs(batch.rare).T @ seen).tocoo()
            rows.append(batch.rare_rows[pairs.row])
            columns.append(pairs.col)
        places = (np.concatenate(rows), np.concatenate(columns))
        shape = (len(self._rare), self._parts)
        return sparse.csr_array((np.ones(len(places[0])), places), shape=shape)

    def _rare_cells(self, batch: _Batch) -> "tuple[sparse.csc_array[np.float64], Ints]":
        """A matrix from some rare weights to each row's parts, and which weights those are."""
        entries = batch.rare.tocoo()
        features = batch.rare_rows[entries.col]
        starts = self._support.indptr[features]
        counts = self._support.indptr[features + 1] - starts
        slots = np.repeat(starts - np.cumsum(counts) + counts, counts) + np.arange(counts.sum())
        cells = np.repeat(entries.row.astype(np.intp), counts) * self._parts
        used, columns = np.unique(slots, return_inverse=True)
        matrix = sparse.csc_array(
            (np.repeat(entries.data, counts), (cells + self._support.indices[slots], columns)),
            shape=(len(batch.allowed) * self._parts, len(used)),
        )
        return matrix, used


def _known(example: Example) -> bool:
    return example.labels is not None and all(isinstance(one, str) for one in example.labels)


def _compare(batch: _Batch, scores: Floats, transitions: Floats) -> tuple[float, Floats, Floats]:
    """The batch's loss, and its gradients by the scores and by the transitions."""
    packing, weights, path = batch.packing, batch.weights, batch.path
    free = forward_backward(packing, scores, transitions)
    loss = weights @ free.log_scales
    by_score = free.forward * free.backward
    by_move = free.expected_moves(packing, weights)
    if path is None:
        bound = forward_backward(packing, scores, transitions, batch.allowed)
        loss -= weights @ bound.log_scales
        by_score -= bound.forward * bound.backward
        by_move -= bound.expected_moves(packing, weights)
    else:
        rows = np.arange(len(path))
        edge = np.full(len(packing.last), -1)
        sources = np.concatenate([edge, path[packing.previous], path[packing.last]])
        moves = (sources, np.concatenate([path, edge]))
        counts = np.concatenate([weights, weights[packing.last]])
        if not np.isfinite(transitions[moves]).all():
            raise ValueError("an example's labels allow no possible sequence")
        loss -= weights @ scores[rows, path] + counts @ transitions[moves]
        by_score[rows, path] -= 1
        np.subtract.at(by_move, moves, counts)
    by_score *= weights[:, None]
    return float(loss), by_score, by_move
