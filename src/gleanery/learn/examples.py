"""Sequences of tokens with named features, and their form as a sparse matrix."""

from array import array
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from gleanery.core.batching import by_size
from gleanery.learn.arrays import Flags, Floats, Sparse
from gleanery.learn.labels import Allowed, Labels

Features: TypeAlias = Mapping[str, float] | Collection[str]
"""A token's features and their values, or just the names of those whose value is 1."""
Conjunction: TypeAlias = tuple[str, ...]
"""A feature whose value is the product of the values of these."""

BATCH_TOKENS = 8192
"""Enough tokens to keep the matrix products busy, and few enough to stay near the cache."""


@dataclass(frozen=True, eq=False)
class Example:
    features: Sequence[Features]
    labels: Sequence[Allowed] | None = None
    weight: float = 1.0
    prior: Floats | None = None
    """Tokens by labels: another model's scores, to which this one's are added."""

    def __post_init__(self) -> None:
        if self.labels is not None and len(self.labels) != len(self):
            raise ValueError(f"{len(self)} tokens have {len(self.labels)} labels")
        if not 0 <= self.weight < np.inf:
            raise ValueError(f"an example's weight must be 0 or more, not {self.weight}")

    def __len__(self) -> int:
        return len(self.features)


@dataclass(frozen=True)
class Vocabulary:
    """What a model's rows of weights stand for: named features, and then conjunctions of them."""

    names: tuple[str, ...]
    conjunctions: tuple[Conjunction, ...] = ()

    def __len__(self) -> int:
        return len(self.names) + len(self.conjunctions)

    @cached_property
    def index(self) -> dict[str | Conjunction, int]:
        keys: tuple[str | Conjunction, ...] = (*self.names, *self.conjunctions)
        return {key: number for number, key in enumerate(keys)}

    def encode(self, examples: Iterable[Example]) -> Sparse:
        """A matrix of tokens by features, without those that the vocabulary lacks."""
        find = self.index.get
        columns, values, ends = array("i"), array("d"), array("q", [0])
        for example in examples:
            for token in example.features:
                columns.extend(map(find, token, repeat(-1)))
                values.extend(token.values() if isinstance(token, Mapping) else [1.0] * len(token))
                ends.append(len(columns))
        numbers, data = np.array(columns), np.array(values)
        if not np.isfinite(data).all():
            raise ValueError("a feature's value must be a finite number")
        kept = (numbers >= 0) & (data != 0)
        bounds = np.concatenate([[0], np.cumsum(kept)])[np.array(ends)]
        shape = (len(ends) - 1, len(self.names))
        named: Sparse = sparse.csr_array((data[kept], numbers[kept], bounds), shape=shape)
        named.sum_duplicates()
        return self._with_conjunctions(named) if self.conjunctions else named

    def _with_conjunctions(self, named: Sparse) -> Sparse:
        always = sparse.csr_array(np.ones((1, named.shape[0])))
        by_feature = sparse.vstack([named.T.tocsr(), always], format="csr")
        product = by_feature[self._factors[0]]
        for factors in self._factors[1:]:
            product = product.multiply(by_feature[factors])
        return sparse.csr_array(sparse.hstack([named, product.T.tocsr()], format="csr"))

    @cached_property
    def _factors(self) -> NDArray[np.intp]:
        """Each conjunction's column of features, padded with one that is always true."""
        longest = max(map(len, self.conjunctions))
        factors = np.full((longest, len(self.conjunctions)), len(self.names))
        for column, names in enumerate(self.conjunctions):
            factors[: len(names), column] = [self.index[name] for name in names]
        return factors


def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
    return by_size(examples, BATCH_TOKENS, len)


def prior_scores(examples: Sequence[Example], labels: Labels) -> Floats | None:
    if all(example.prior is None for example in examples):
        return None
    width = len(labels.names)
    return np.vstack([np.zeros((len(e), width)) if e.prior is None else e.prior for e in examples])


def allowed_labels(examples: Sequence[Example], labels: Labels) -> Flags:
    return labels.mask(
        [one for e in examples for one in ([None] * len(e) if e.labels is None else e.labels)]
    )
