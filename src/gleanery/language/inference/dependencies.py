"""Arc-eager dependency parsing, with Honnibal and Johnson's (2015) repairs, as spaCy trains it."""

from collections import defaultdict
from itertools import product
from typing import Any

import numpy as np

from gleanery.language.inference.batch import Batch, Flags, Floats, Ints
from gleanery.language.inference.moves import NONE, Moves

SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
_KINDS = "SDLRB"
_LIFTED = "||"
"""In a label, before that of the real head of an arc that would cross another."""


class Dependencies:
    def __init__(self, component: Any) -> None:
        self._moves = Moves(component)
        self._kinds = np.array([_KINDS.index(kind) for kind in self._moves.kinds])
        situations = np.array(list(product([False, True], repeat=4)))
        self._penalties = self._moves.penalties(situations[:, [0, 1, 2, 2, 3]][:, self._kinds])
        self._labels = np.array([*self._moves.labels, "ROOT"], object)
        self._lifted = np.array([_LIFTED in label for label in self._labels])

    def __call__(self, batch: Batch, vectors: Floats) -> tuple[Ints, list[str]]:
        """Each token's head, which for a root is itself, and its label."""
        inputs, states = self._moves.inputs(vectors), _States(batch)
        while len(states.front):
            scores = self._moves.scores(inputs, states.context())
            scores += self._penalties[states.situations()]
            moves = batch.choose(scores, np.maximum(states.front, states.top))
            states.advance(moves, self._kinds[moves])
        heads, arcs = states.head[:NONE], states.arc[:NONE]
        heads = np.where(heads == NONE, np.arange(len(heads)), heads)
        labels = self._labels[arcs].tolist()
        lifted = np.flatnonzero(self._lifted[arcs])
        for token, sentence in zip(lifted.tolist(), batch.sentences(lifted), strict=True):
            tokens = range(batch.starts[sentence], batch.ends[sentence])
            _lower(token, [other for other in tokens if not batch.spaces[other]], heads, labels)
        return heads, labels


class _States:
    """A stack and a buffer for each unfinished sentence, as lists linked through their tokens."""

    def __init__(self, batch: Batch) -> None:
        size = len(batch.words) + 1
        self.front, self.top = batch.starts, np.full(len(batch.starts), NONE)
        self.next = np.arange(1, size + 1)
        self.next[batch.ends - 1] = self.next[NONE] = NONE
        self.below, self.head, self.arc = np.full((3, size), NONE)
        self.left, self.right, self.sibling = np.full((3, size), NONE)
        """A token's latest child on each side, and the right child of its head before it."""
        self.opens, self.returned = np.zeros((2, size), bool)
        """Whether a token starts a new tree, and whether it came back from the stack."""

    def context(self) -> list[Ints]:
        front, top = self.front, self.top
        second = self.below[top]
        stack = [top, second, self.below[second]]
        return [front, self.next[front], *stack, self.left[front], self.left[top], self.right[top]]

    def situations(self) -> Ints:
        """A bit each for whether a shift, a reduction, an arc and a break are allowed."""
        front, after, stacked = self.front, self.next[self.front], self.top != NONE
        arc = stacked & (front != NONE) & ~self.opens[front]
        shift = ~stacked | (arc & (after != NONE) & ~self.returned[front])
        split = (after == front + 1) & ~self.opens[after]
        bits: Ints = 8 * shift + 4 * stacked + 2 * arc + split
        return bits

    def advance(self, moves: Ints, kinds: Ints) -> None:
        front, top = self.front, self.top
        after, second = self.next[front], self.below[top]
        attached = self.head[top] != NONE
        left, right, reduced = kinds == LEFT, kinds == RIGHT, kinds == REDUCE

        replaced = top[left & attached]
        self.right[self.head[replaced]] = self.sibling[replaced]
        head, child = front[left], top[left]
        self.head[child], self.arc[child], self.left[head] = head, moves[left], child
        self.returned[head] = False

        head, child = top[right], front[right]
        self.sibling[child] = self.right[head]
        self.head[child], self.arc[child], self.right[head] = head, moves[right], child

        self.opens[after[kinds == BREAK]] = True
        pushed = right | (kinds == SHIFT)
        self.below[front[pushed]] = top[pushed]
        back = reduced & ~attached & (second != NONE)
        self.next[top[back]], self.returned[top[back]] = front[back], True

        front, top = (
            np.where(pushed, after, np.where(back, top, front)),
            np.where(pushed, front, np.where(left | reduced, second, top)),
        )
        unfinished = (front != NONE) | (top != NONE)
        self.front, self.top = front[unfinished], top[unfinished]


def _lower(token: int, sentence: list[int], heads: Ints, labels: list[str]) -> None:
    """Hang a lifted token from the nearest one below its head that has the label it names."""
    labels[token], _, wanted = labels[token].partition(_LIFTED)
    children = defaultdict(list)
    for other in sentence:
        if other not in (token, heads[other]):
            children[heads[other]].append(other)
    below = children[heads[token]]
    for other in below:
        if labels[other] == wanted:
            heads[token] = other
            return
        below += children[other]


def tree_ends(heads: Ints) -> Flags:
    """Whether each token is the last of its tree."""
    roots = heads
    for _ in range(len(heads).bit_length()):
        roots = roots[roots]
    return np.append(roots[1:] != roots[:-1], True)
