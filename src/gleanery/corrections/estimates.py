"""Counts and shares that are known from a random sample, with their intervals.

The intervals are hypergeometric, and that of recall joins the worst ends of two. A missed event
counts once for each sentence that reports it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

LEVEL = 0.95
FEWEST_CHECKS = 10

Outcomes = Sequence[bool | None]
"""Of every item, in a random order: whether it has some property. None if it is not checked."""


class Range(NamedTuple):
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Estimate:
    """A share, with its 95% interval. All three are None until enough is checked."""

    value: float | None
    low: float | None
    high: float | None
    checked: int
    """The size of the sample."""
    total: int
    """How many items it is drawn from."""


def sample(outcomes: Outcomes) -> list[bool]:
    """Those before the first unchecked item. Later ones were picked, and not drawn."""
    return list(map(bool, takewhile(lambda each: each is not None, outcomes)))


def is_enough(outcomes: Outcomes) -> bool:
    return len(sample(outcomes)) >= min(FEWEST_CHECKS, len(outcomes))


def among_unchecked(outcomes: Outcomes) -> Range:
    """How many of the unchecked items have the property. The interval is the exact one."""
    drawn, known, left = sample(outcomes), outcomes.count(True), outcomes.count(None)
    if not (left and drawn):
        return Range(left / 2, 0, left)
    from scipy.stats import hypergeom

    size, hits, total, tail = len(drawn), sum(drawn), len(outcomes), (1 - LEVEL) / 2
    counts = range(known, known + left + 1)
    low = bisect_left(counts, True, key=lambda n: hypergeom.sf(hits - 1, total, n, size) > tail)
    high = bisect_left(counts, True, key=lambda n: hypergeom.cdf(hits, total, n, size) <= tail) - 1
    value = total * hits / size - known
    return Range(*(min(max(count, 0), left) for count in (value, low, high)))


@dataclass(frozen=True)
class Checks:
    """What is known of a table, whose rows and gaps are those that it had before the checks."""

    right: Outcomes
    """Of each row: whether it had no wrong value."""
    real: Outcomes
    """Of each row: whether it stays, with or without an edit."""
    missed: Outcomes
    """Of each sentence that gave no row: whether it should have."""
    vouched: int
    """The rows that the user has accepted, edited or added, at any time."""
    gone: int = 0
    """The unchecked rows that have left the table since, for being like rejected ones."""
    come: int = 0
    """Those that have entered it."""

    def precision(self) -> Estimate:
        shown = self.vouched + self.right.count(None) - self.gone + self.come
        right = self._now(among_unchecked(self.right))
        is_known = shown > 0 and is_enough(self.right)
        return _estimate([each / shown for each in right] if is_known else None, self.right)

    def recall(self) -> Estimate:
        real, missed = among_unchecked(self.real), among_unchecked(self.missed)
        against = missed.value, missed.high, missed.low
        shares = [
            found / events if (events := max(self.vouched + rows + gaps, found)) else 1
            for found, rows, gaps in zip(self._now(real), real, against, strict=True)
        ]
        is_known = is_enough(self.real) and is_enough(self.missed)
        return _estimate(shares if is_known else None, self.missed)

    def _now(self, unchecked: Range) -> Range:
        """With the rows that the table has now. The ends allow for the worst of those moved."""
        most = self.right.count(None) - self.gone
        stayed = unchecked.value - self.gone / 2, unchecked.low - self.gone, unchecked.high
        parts = zip(stayed, (self.come / 2, 0, self.come), strict=True)
        return Range(*(self.vouched + min(max(old, 0), most) + new for old, new in parts))


def _estimate(shares: Sequence[float] | None, outcomes: Outcomes) -> Estimate:
    value, low, high = (round(each, 3) for each in shares) if shares else (None, None, None)
    return Estimate(value, low, high, len(sample(outcomes)), len(outcomes))
