"""The few phrases that go with each phrase."""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array


class Peers:
    """With their weights, the greatest first. A dict for each would take ten times the memory."""

    def __init__(self, weights: csr_array) -> None:
        cells = weights.tocoo()
        order = np.lexsort((cells.col, -cells.data, cells.row))
        self._starts = weights.indptr.data
        self._peers, self._weights = cells.col[order].data, cells.data[order].data
        self.having = int(np.count_nonzero(np.diff(weights.indptr)))
        """How many phrases have any."""

    def __len__(self) -> int:
        return len(self._starts) - 1

    def of(self, phrase: int) -> Sequence[int]:
        return self._peers[self._starts[phrase] : self._starts[phrase + 1]]

    def __getitem__(self, phrase: int) -> dict[int, float]:
        own = slice(self._starts[phrase], self._starts[phrase + 1])
        return dict(zip(self._peers[own], self._weights[own], strict=True))

    def share(self, phrase: int, has: Mapping[int, float], unseen: float) -> float:
        """Of its peers' weight and `unseen`: how much has a label."""
        start, end = self._starts[phrase], self._starts[phrase + 1]
        found = 0.0
        for at, peer in enumerate(self._peers[start:end], start):
            if peer in has:
                found += self._weights[at] * has[peer]
        return found / (sum(self._weights[start:end]) + unseen) if found else 0.0
