"""Step 3, pattern discovery: count the subtrees under each predicate and score them."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from typing import NamedTuple

from gleanery.compute.pool import Pool
from gleanery.language.hierarchy import Hierarchy
from gleanery.miners.columns.slots import Slot
from gleanery.miners.events.findings import PatternScore
from gleanery.miners.events.frames import Branch, Clause, Frame
from gleanery.miners.events.settings import SETTINGS

BATCH = 5000
"""The distinct trees that a worker counts at once: a tenth of a second's work."""


class Twig(NamedTuple):
    """A branch with its filler reduced to a type."""

    slot: Slot
    via: str
    type: str


class Pattern(NamedTuple):
    frame: Frame
    twigs: tuple[Twig, ...]

    def __str__(self) -> str:
        parts = (
            f"{twig.slot.label}: {twig.via + ' of ' if twig.via else ''}{twig.type.upper()}"
            for twig in self.twigs
        )
        return f"{self.frame.word}({', '.join(parts)})"


def twig(branch: Branch, types: Hierarchy) -> Twig:
    type = branch.mention.type
    root = types.root(type)
    return Twig(branch.slot, branch.via and "share", type if root == "Value" else root)


def count(
    clauses: Sequence[Clause], types: Hierarchy, pool: Pool, prune: bool = True
) -> Counter[Pattern]:
    """How many clauses have each subtree that is not too rare.

    Subtrees grow one branch at a time, always to the right, so each is made once; one that is
    too rare is not extended, since nothing that contains it can be more frequent.
    """
    sizes = Counter(clause.frame for clause in clauses)
    whole = Counter(
        Pattern(clause.frame, tuple(sorted({twig(branch, types) for branch in clause.branches})))
        for clause in clauses
    )
    trees = list(whole.items())
    batches = [trees[at : at + BATCH] for at in range(0, len(trees), BATCH)]
    counts: Counter[Pattern] = Counter()
    stems = {Pattern(frame, ()) for frame in sizes}
    for size in range(SETTINGS.most_branches):
        level: Counter[Pattern] = Counter()
        for found in pool.map(partial(_grown, stems, size), batches):
            level.update(found)
        for pattern, times in level.items():
            if not prune or times * SETTINGS.clauses_per_occurrence >= sizes[pattern.frame]:
                counts[pattern] = times
        stems = level.keys() & counts.keys()
    return counts


def _grown(
    stems: Set[Pattern], size: int, trees: Iterable[tuple[Pattern, int]]
) -> Counter[Pattern]:
    """The subtrees that add a branch to a stem of that size. Each tree comes with its count."""
    found: Counter[Pattern] = Counter()
    for (frame, twigs), times in trees:
        for chosen in combinations(twigs, size + 1):
            if (frame, chosen[:-1]) in stems:
                found[Pattern(frame, chosen)] += times
    return found


@dataclass(frozen=True)
class Background:
    """Pattern counts in a sample of the corpus."""

    counts: Counter[Pattern]
    sampled: int
    sentences: int

    @classmethod
    def none(cls) -> "Background":
        """An empty one, for clauses that are themselves a sample of the corpus."""
        return cls(Counter(), 0, 0)

    def is_too_common(self, pattern: Pattern) -> bool:
        """Whether the sample has it often. A small sample never does."""
        return self.counts[pattern] > max(SETTINGS.too_common * self.sampled, 10)

    def overall(self, pattern: Pattern, retrieved: int) -> int:
        return max(retrieved, round(self.counts[pattern] * self.sentences / max(self.sampled, 1)))


class Patterns:
    """The patterns of the retrieved clauses, scored by f_retrieved / log(f_all + c)."""

    def __init__(
        self,
        clauses: Sequence[Clause],
        background: Background,
        asked: Iterable[str],
        types: Hierarchy,
        pool: Pool,
    ) -> None:
        self._types = types
        self.scores: dict[Pattern, PatternScore] = {}
        keywords = set(asked)
        for pattern, retrieved in count(clauses, types, pool).items():
            if pattern.frame.keyword in keywords or not background.is_too_common(pattern):
                overall = background.overall(pattern, retrieved)
                score = retrieved / math.log(overall + SETTINGS.smoothing)
                self.scores[pattern] = PatternScore(
                    str(pattern), round(score, 2), retrieved, overall
                )
        self._twigs = {(p.frame, twig) for p in self.scores for twig in p.twigs}

    def matched(self, clause: Clause) -> Iterator[Branch]:
        """The clause's branches that some pattern has."""
        for branch in clause.branches:
            if (clause.frame, twig(branch, self._types)) in self._twigs:
                yield branch

    def score(self, pattern: Pattern) -> float:
        """Its score, which is 0 if it is too rare or too common."""
        return self.scores[pattern].score if pattern in self.scores else 0

    def best_keywords(self) -> list[str]:
        """The keywords, ranked by their best pattern of two or more slots."""
        best: defaultdict[str, float] = defaultdict(float)
        for pattern, scored in self.scores.items():
            if len(pattern.twigs) > 1:
                best[pattern.frame.keyword] = max(best[pattern.frame.keyword], scored.score)
        return sorted(best, key=lambda keyword: (-best[keyword], keyword))

    def of(self, roles: Mapping[Frame, Mapping[Slot, object]]) -> list[PatternScore]:
        """Those whose slots all have a role, best first."""
        used = (
            scored
            for pattern, scored in self.scores.items()
            if all(twig.slot in roles.get(pattern.frame, ()) for twig in pattern.twigs)
        )
        return sorted(used, key=lambda scored: (-scored.score, scored.pattern))
