"""Small regressions that correct given log odds, and stay close to them where examples are few."""

import math
from collections.abc import Callable, Hashable, Iterable, Mapping

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

Numbers = NDArray[np.float64]
Indices = NDArray[np.intp]
Features = Mapping[str, float]
_STEPS = 40


def chance(weights: Mapping[str, float], features: Features) -> float:
    """From weights in log odds."""
    odds = sum(weights.get(name, 0) * size for name, size in features.items())
    return 1 / (1 + math.exp(-max(odds, -50)))


def matrix(rows: Iterable[Features]) -> sparse.csr_array:
    numbers: dict[Hashable, int] = {}
    columns: list[int] = []
    sizes: list[float] = []
    starts = [0]
    for row in rows:
        columns += [numbers.setdefault(name, len(numbers)) for name in row]
        sizes += row.values()
        starts.append(len(columns))
    shape = len(starts) - 1, len(numbers)
    return sparse.csr_array((np.array(sizes, float), columns, starts), shape=shape)


def by_group(features: sparse.csr_array, groups: Indices, shared: float) -> sparse.csr_array:
    """Each feature once for all rows, scaled by `shared`, and once more for the row's group."""
    rows, width = features.shape
    shifted = features.indices + np.repeat(groups, np.diff(features.indptr)) * width
    shape = rows, width * (groups.max(initial=0) + 1)
    own = sparse.csr_array((features.data, shifted, features.indptr), shape=shape)
    return sparse.csr_array(sparse.hstack([shared * features, own], format="csr"))


def logistic(features: sparse.csr_array, odds: Numbers, right: Numbers, trust: Numbers) -> Numbers:
    """The weights that best correct the odds of the rows. `trust` says how much each counts."""

    def loss(shifts: Numbers) -> tuple[float, Numbers]:
        total = odds + shifts
        errors = special.expit(total) - right
        return float(trust @ (np.logaddexp(0, total) - total * right)), trust * errors

    return _fit(features, loss)


def choice(features: sparse.csr_array, odds: Numbers, right: Numbers, sets: Indices) -> Numbers:
    """The same, where one row of each of the `sets` is right."""

    def loss(shifts: Numbers) -> tuple[float, Numbers]:
        found = shares(odds + shifts, sets)
        return float(-right @ np.log(found + 1e-12)), found - right

    return _fit(features, loss)


def shares(odds: Numbers, sets: Indices) -> Numbers:
    """Each row's chance of being the right one of its set."""
    sizes = np.exp(np.clip(odds, -50, 50))
    found: Numbers = sizes / np.bincount(sets, sizes)[sets]
    return found


def _fit(features: sparse.csr_array, loss: Callable[[Numbers], tuple[float, Numbers]]) -> Numbers:
    weights, used = np.zeros(features.shape[1]), np.unique(features.indices)
    own = features[:, used]
    transposed = own.T.tocsr()

    def penalised(guess: Numbers) -> tuple[float, Numbers]:
        total, slopes = loss(own @ guess)
        return total + float(guess @ guess) / 2, transposed @ slopes + guess

    if len(used):
        weights[used] = minimum(penalised, len(used))
    return weights


def minimum(loss: Callable[[Numbers], tuple[float, Numbers]], size: int) -> Numbers:
    """The weights, from zero on, that make a loss least. It gives its value and its slopes."""
    found = optimize.minimize(
        loss, np.zeros(size), jac=True, method="L-BFGS-B", options={"maxiter": _STEPS, "maxcor": 6}
    )
    return np.asarray(found.x)
