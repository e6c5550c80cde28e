"""Named entities, by one move for each token: Begin, In, Last, Unit or Out."""

from itertools import product
from typing import Any

import numpy as np

from gleanery.language.inference.batch import Batch, Flags, Floats
from gleanery.language.inference.moves import NONE, Moves


class Entities:
    def __init__(self, component: Any) -> None:
        self._moves = Moves(component)
        moves = list(zip(self._moves.kinds, self._moves.labels, strict=True))
        labels = sorted({"", *self._moves.labels})
        situations = product(labels, [False, True], [False, True])
        allowed = [[_allowed(*move, *situation) for move in moves] for situation in situations]
        self._penalties = self._moves.penalties(np.array(allowed))
        self._leaves_open = np.array([labels.index(label) * (k in "BI") for k, label in moves])
        self._marks = np.array(
            [label and ("B" if kind in "BU" else "I") + label for kind, label in moves], object
        )

    def __call__(self, batch: Batch, vectors: Floats, ends: Flags) -> list[str]:
        """Each token's `Word.entity`. No entity goes on past a token that `ends` marks."""
        inputs, taken = self._moves.inputs(vectors), np.zeros(len(vectors), np.intp)
        kinds = 2 * ends + batch.spaces
        token, stop = batch.starts, batch.ends
        first, label = np.full(len(token), NONE), np.zeros(len(token), np.intp)
        while len(token):
            context = [token, first, np.where(label, token - 1, NONE)]
            scores = self._moves.scores(inputs, context)
            scores += self._penalties[4 * label + kinds[token]]
            taken[token] = moves = batch.choose(scores, token)
            label, was_open = self._leaves_open[moves], label
            first = np.where(label, np.where(was_open, first, token), NONE)
            going = token + 1 < stop
            token, stop, first, label = token[going] + 1, stop[going], first[going], label[going]
        marks: list[str] = self._marks[taken].tolist()
        return marks


def _allowed(kind: str, label: str, opened: str, is_last: bool, is_space: bool) -> bool:
    if opened:
        return label == opened and (kind == "L" or (kind == "I" and not is_last))
    starts = kind == "U" or (kind == "B" and not is_last)
    return kind == "O" or (starts and bool(label) and not is_space)
