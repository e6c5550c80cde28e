"""Sequences of facts that are cheap to change and to read again, however long they are.

A correction edits a few rows, and may move the confidence of all. So the mined facts are shared,
with whatever was derived from them, and a row with a new confidence is made only when it is read.
"""

from array import array
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import fields, replace
from itertools import compress, count, filterfalse, repeat
from operator import attrgetter, ne, not_
from typing import Any, Self, TypeVar, cast, overload

from gleanery.core.facts import Fact, Hidden

T = TypeVar("T")
WORTH_NUMPY = 10_000
"""So many rows repay importing it."""
_STRIDE = 256


def made(kind: type[T], size: int, *columns: Iterable[object]) -> list[T]:
    """Objects of a frozen dataclass with slots, from a column for each of its fields in order.
    This takes a third of the time of calling the class for each."""
    found = list(map(object.__new__, repeat(kind, size)))
    for each, column in zip(fields(cast(Any, kind)), columns, strict=True):
        deque(map(getattr(kind, each.name).__set__, found, column), maxlen=0)
    return found


class _Lazy(Sequence[Fact]):
    def _one(self, at: int) -> Fact:
        raise NotImplementedError

    @overload
    def __getitem__(self, at: int) -> Fact: ...
    @overload
    def __getitem__(self, at: slice) -> list[Fact]: ...
    def __getitem__(self, at: int | slice) -> Fact | list[Fact]:
        places = range(len(self))[at]
        return self._one(places) if isinstance(places, int) else list(map(self._one, places))

    def __iter__(self) -> Iterator[Fact]:
        return map(self._one, range(len(self)))


class Facts(_Lazy):
    """Each mined fact in its place, as it is now, and then any others."""

    def __init__(self, mined: Iterable[Fact] = ()) -> None:
        self.mined = tuple(mined)
        self.changed: dict[int, Fact] = {}
        """By their places, those that were set or appended."""
        self.log: list[int] = []
        """Those places, once for each change."""
        self._size = len(self.mined)
        self._derived: dict[Hashable, Any] = {}
        self._weighed: tuple[array[float], list[Hidden]] | None = None

    def __len__(self) -> int:
        return self._size

    def _one(self, at: int) -> Fact:
        fact = self.changed.get(at) or self.mined[at]
        if self._weighed:
            confidence, hidden = self._weighed[0][at], self._weighed[1][at]
            if confidence != fact.confidence or hidden != fact.hidden:
                return replace(fact, confidence=confidence, hidden=hidden)
        return fact

    def __setitem__(self, at: int, fact: Fact) -> None:
        self.changed[at] = fact
        self.log.append(at)
        if self._weighed:
            self._weighed[0][at : at + 1] = array("d", [fact.confidence])
            self._weighed[1][at : at + 1] = [fact.hidden]

    def append(self, fact: Fact) -> None:
        self._size += 1
        self[self._size - 1] = fact

    def copy(self) -> Self:
        other = copy(self)
        other.changed, other.log = dict(self.changed), list(self.log)
        other._weighed = self._weighed and (self.confidences(), self.hidden())
        return other

    def weigh(self, confidences: "array[float]", hidden: list[Hidden]) -> None:
        """Sets these two fields of every fact."""
        self._weighed = confidences, hidden

    def confidences(self) -> "array[float]":
        if self._weighed:
            return self._weighed[0][:]
        found = self.mined_confidences() + array("d", [0] * (self._size - len(self.mined)))
        for at, fact in self.changed.items():
            found[at] = fact.confidence
        return found

    def mined_confidences(self) -> "array[float]":
        return self.derived("confidence", lambda: array("d", (f.confidence for f in self.mined)))

    def hidden(self) -> list[Hidden]:
        if self._weighed:
            return self._weighed[1].copy()
        return self.column("hidden", attrgetter("hidden"))

    def hidden_apart(self, other: "Facts") -> Iterator[tuple[int, Hidden, Hidden]]:
        """The places at which the two differ in `hidden`, with its value here and there."""
        ours, theirs = self.hidden(), other.hidden()
        for start in range(0, self._size, _STRIDE):
            if (a := ours[start : start + _STRIDE]) != (b := theirs[start : start + _STRIDE]):
                yield from compress(zip(count(start), a, b), map(ne, a, b))

    def derived(self, name: Hashable, make: Callable[[], T]) -> T:
        """Something that follows from the mined facts. It is made once, for all copies."""
        if name not in self._derived:
            self._derived.setdefault(name, make())
        found: T = self._derived[name]
        return found

    def column(self, name: Hashable, read: Callable[[Fact], T]) -> list[T]:
        """What is read from each fact as it was before `weigh`. One name is for one way to read."""
        values: list[Any] = self.of_mined(name, read).copy()
        values += [None] * (self._size - len(values))
        for at, fact in self.changed.items():
            values[at] = read(fact)
        return values

    def where(self, name: Hashable, test: Callable[[Fact], object]) -> list[int]:
        """The places at which such a column would be true."""
        mined = self.derived(name, lambda: [at for at, f in enumerate(self.mined) if test(f)])
        changed = (at for at, fact in self.changed.items() if test(fact))
        return sorted([*filterfalse(self.changed.__contains__, mined), *changed])

    def with_id(self, id: str) -> list[int]:
        """The places of the facts that have it."""
        mined = self.derived("ids", lambda: {f.id: at for at, f in enumerate(self.mined)})
        others = (at for at, f in self.changed.items() if at >= len(self.mined) and f.id == id)
        return [*([mined[id]] if id in mined else []), *others]

    def ranks(self, name: Hashable, read: Callable[[Fact], Any]) -> list[float]:
        """Numbers that are in the order of such a column's values, and far quicker to sort."""
        values = self.of_mined(name, read)
        known = self.derived((name, "sorted"), lambda: sorted(set(values)))
        rank = self.derived((name, "rank"), lambda: {v: n for n, v in enumerate(known)})
        new = sorted(set(map(read, self.changed.values())).difference(rank))
        between = {v: bisect_left(known, v) - 1 / n for n, v in enumerate(new, 2)}
        self.derived((name, "ranks"), lambda: [rank[value] for value in values])
        return self.column(
            (name, "ranks"), lambda f: rank[v] if (v := read(f)) in rank else between[v]
        )

    def of_mined(self, name: Hashable, read: Callable[[Fact], T]) -> list[T]:
        """Such a column, of the facts as they were mined."""
        return self.derived(name, lambda: list(map(read, self.mined)))


class Rows(_Lazy):
    """Some of the `Facts`, in any order."""

    def __init__(self, facts: Facts, places: Sequence[int]) -> None:
        self.facts, self.places = facts, places

    @classmethod
    def of(cls, facts: Iterable[Fact]) -> "Rows":
        if isinstance(facts, Rows):
            return facts
        own = facts if isinstance(facts, Facts) else Facts(facts)
        return cls(own, range(len(own)))

    def __len__(self) -> int:
        return len(self.places)

    def _one(self, at: int) -> Fact:
        return self.facts._one(self.places[at])

    def column(self, name: Hashable, read: Callable[[Fact], T]) -> list[T]:
        return self.among(self.facts.column(name, read))

    def among(self, values: list[T]) -> list[T]:
        """Its own, of a value for each of the `Facts`."""
        if self.places == range(len(values)):
            return values
        return [values[at] for at in self.places]

    def having(self, marks: Iterable[object]) -> "Rows":
        """Those whose marks are true."""
        return Rows(self.facts, list(compress(self.places, marks)))

    def shown(self) -> "Rows":
        return self.having(map(not_, self.among(self.facts.hidden())))

    def sorted(self, keys: Sequence[float], descending: bool = False) -> "Rows":
        """By a key for each of the `Facts`. Equal ones keep their order."""
        if len(self) < WORTH_NUMPY:
            return Rows(self.facts, sorted(self.places, key=keys.__getitem__, reverse=descending))
        import numpy as np

        places = np.asarray(array("q", self.places))
        own = np.asarray(keys, float)[places]
        return Rows(
            self.facts, places[(-own if descending else own).argsort(kind="stable")].tolist()
        )

    def surest_first(self) -> "Rows":
        return self.sorted(self.facts.confidences(), descending=True)
