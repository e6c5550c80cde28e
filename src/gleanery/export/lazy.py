"""Columns that are worked out as they are read, so that a large table needs no copy of itself."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

_From = TypeVar("_From")
_To = TypeVar("_To")


@dataclass(frozen=True)
class Lazy(Sequence[_To]):
    items: Sequence[Any]
    make: Callable[[Any], _To] = lambda item: item

    def __len__(self) -> int:
        return len(self.items)

    def __iter__(self) -> Iterator[_To]:
        return map(self.make, self.items)

    def __getitem__(self, at: int | slice) -> Any:
        own = self.items[at]
        return Lazy(own, self.make) if isinstance(at, slice) else self.make(own)


def each(make: Callable[[_From], _To], items: Iterable[_From]) -> Sequence[_To]:
    """What is made of each item: lazily if the items are lazy, and otherwise as a list."""
    return Lazy(items, make) if isinstance(items, Lazy) else list(map(make, items))
