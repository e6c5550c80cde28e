"""What English says of a path through a family: who is at its end, and in which generation."""

from collections.abc import Iterator, Sequence
from itertools import chain, product

from gleanery.miners.relations.words import DATA, OPPOSITE_KIN, UNSEXED

BACKWARDS = "^"
LONGEST = 4
"""In stated facts: cousins are two steps up and two down."""
_FARTHEST = DATA["kin"]["ancestor"]["up"]


def _paths(kin: str, depth: int = 3) -> Iterator[tuple[str, ...]]:
    """The ways to a relative, with each step stated or else inferred in its turn."""
    yield (kin,)
    for path in DATA["implied"].get(kin, ()) if depth else ():
        for parts in product(*(_paths(step, depth - 1) for step in path.split())):
            yield tuple(chain(*parts))


IMPLIED = {path: kin for kin in OPPOSITE_KIN for path in _paths(kin) if len(path) <= LONGEST}
LIKELY = IMPLIED | {tuple(p.split()): kin for kin, paths in DATA["likely"].items() for p in paths}


def general(path: Sequence[str]) -> tuple[str, ...]:
    """The path with `parent` for father, mother, ^son and ^daughter, and likewise for other kin."""
    return tuple(
        OPPOSITE_KIN.get(UNSEXED.get(step[1:], ""), step)
        if step.startswith(BACKWARDS)
        else UNSEXED.get(step, step)
        for step in path
    )


def generation(path: Sequence[str]) -> int | None:
    """How far up a path leads. None unless all of its steps are of kin."""
    if not set(steps := general(path)) <= OPPOSITE_KIN.keys():
        return None
    return int(max(-_FARTHEST, min(_FARTHEST, sum(DATA["kin"][step]["up"] for step in steps))))
