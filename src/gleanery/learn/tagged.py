"""What a model makes of one sequence: each label's probability, and its likely spans."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from gleanery.learn.arrays import Floats, Ints
from gleanery.learn.labels import BEGIN, INSIDE, Labels, Span
from gleanery.learn.lattice import Lattice


class Tagged:
    """One sequence's result. It holds its whole batch's lattice, so don't keep it."""

    def __init__(self, labels: Labels, lattice: Lattice, rows: Ints) -> None:
        self._labels = labels
        self._lattice = lattice
        self._rows = rows

    @cached_property
    def marginals(self) -> Floats:
        """Tokens by labels: the probability that the token has the label."""
        return self._lattice.forward[self._rows] * self._lattice.backward[self._rows]

    @cached_property
    def path(self) -> list[int]:
        """Each token's likeliest label, given those chosen before it. Their order is possible."""
        lattice, path = self._lattice, [-1]
        moves = lattice.moves[:, :-1]
        for onward in lattice.emitted[self._rows] * lattice.backward[self._rows]:
            path.append(int((moves[path[-1]] * onward).argmax()))
        return path[1:]

    def likely_spans(self, least: float) -> list[Span]:
        """Spans with a confidence of at least `least`. Of two that overlap, the surer is kept.

        A confidence is the probability of exactly that kind, start and end, by constrained
        forward-backward (Culotta and McCallum, 2004). Outside a span the constrained lattice is
        the free one, so each span costs only its own length.
        """
        if least <= 0:
            raise ValueError(f"the least confidence must be above 0, not {least}")
        kinds = self._labels.kinds
        begin, inside = self._edges(kinds)
        starts, kind = np.nonzero(self.marginals[:, begin] >= least)
        at, labels = starts, begin[kind]
        forward = self._lattice.forward[self._rows[at], labels]
        found = []
        while len(at):
            whole, forward, longer = self._advance(at, labels, inside[kind], forward)
            found += [
                Span(int(starts[i]), int(at[i]) + 1, kinds[kind[i]], float(whole[i]))
                for i in np.flatnonzero(whole >= least)
            ]
            more = longer >= least
            starts, kind, at, forward = starts[more], kind[more], at[more] + 1, forward[more]
            labels = inside[kind]
        return sorted(self._apart(found))

    def _advance(
        self, at: Ints, labels: Ints, inside: Ints, forward: Floats
    ) -> tuple[Floats, Floats, Floats]:
        """For spans that have reached tokens `at`: the probability of ending there, the forward
        value one token on, and the probability of going on."""
        lattice = self._lattice
        following = self._rows[np.minimum(at + 1, len(self._rows) - 1)]
        onward = forward * lattice.moves[labels, inside] * lattice.emitted[following, inside]
        onward[at + 1 == len(self._rows)] = 0
        longer = onward * lattice.backward[following, inside]
        whole = forward * lattice.backward[self._rows[at], labels] - longer
        return whole.clip(0, 1), onward, longer

    def _apart(self, spans: Sequence[Span]) -> list[Span]:
        taken = np.zeros(len(self._rows), bool)
        kept = []
        for span in sorted(spans, key=lambda span: (-span.confidence, span)):
            if not taken[span.start : span.end].any():
                taken[span.start : span.end] = True
                kept.append(span)
        return kept

    def _edges(self, kinds: Sequence[str]) -> tuple[Ints, Ints]:
        begin, inside = (
            np.array(self._labels.numbers(edge + kind for kind in kinds), np.intp)
            for edge in (BEGIN, INSIDE)
        )
        return begin, inside
