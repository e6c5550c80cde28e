"""The tokens of some sentences, and the choices among them that rounding could have swayed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc

Floats = NDArray[np.float32]
Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]

NEAR_TIE = 1e-3
"""BLAS rounds a row's sums by its place in the matrix, which moves a score by some 1e-5.
A lead above this is therefore the same in any batch."""
_COLUMNS: Any = ["ORTH", "NORM", "SPACY", "IDX", "LENGTH", "IS_SPACE"]


class Batch:
    """Tokens are numbered straight through. No sentence is empty."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.vocab = docs[0].vocab
        self.lengths: Ints = np.array([len(doc) for doc in docs])
        self.ends: Ints = self.lengths.cumsum()
        self.starts: Ints = self.ends - self.lengths
        columns = np.concatenate([doc.to_array(_COLUMNS) for doc in docs]).T
        self.words: list[tuple[int, ...]] = list(zip(*columns[:3].tolist(), strict=True))
        """Each token's text, norm and following space, from which its embedding follows."""
        self.offsets, self.sizes = columns[3:5]
        self.spaces: Flags = columns[5].astype(bool)
        self.near_ties: set[int] = set()
        """The numbers of the sentences that had one."""

    def sentences(self, tokens: Ints) -> list[int]:
        numbers: list[int] = self.ends.searchsorted(tokens, "right").tolist()
        return numbers

    def choose(self, scores: Floats, tokens: Ints) -> Ints:
        """The best column of each row. `tokens` has one of each row's sentence."""
        best: Ints = scores.argmax(axis=1)
        close = scores >= scores[np.arange(len(best)), best][:, None] - NEAR_TIE
        if np.count_nonzero(close) > len(best):
            self.near_ties.update(self.sentences(tokens[close.sum(axis=1) > 1]))
        return best
