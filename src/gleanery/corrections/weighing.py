"""Learning from verdicts: rejected items weaken their patterns, and accepted ones strengthen them.

This is a logistic regression on top of the miner's confidence, with a weight for each part of a
pattern that a judged item has.
"""

import math
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, Any, NamedTuple

from gleanery.core.facts import Fact, Hidden
from gleanery.core.rows import Facts
from gleanery.core.sheets import Sheet

if TYPE_CHECKING:
    from numpy.typing import NDArray

SEEN, SEEN_PER_VERDICT = 20, 2
"""A table's unmarked items speak for their present confidence, together as much as so many
verdicts: whoever marks some items has passed over others."""
ONE_SIDEDNESS = 0.8
"""Most users mark only the wrong items. So this much of what their verdicts say of the table as a
whole is discounted, and a pattern suffers for having more than its share of the rejections."""
CAUTION = 1.0
"""The prior's precision: against it, one verdict moves like items by up to 0.4 in log odds."""
MOST_SHIFT = 1.5
"""In log odds. No number of verdicts on other items hides one that is 82% sure."""
FEWEST_VERDICTS, LEAST_SHIFT = 2, 0.25
"""What it takes to move an item across the threshold, out of its table or into it."""
_ROUNDS = 25
_SUREST = 0.98

Signs = Mapping[str, float]
Patterns = tuple[str, ...]
Group = tuple[str, str]


class Kind(NamedTuple):
    """The unmarked items of a group that have the same patterns."""

    size: int
    spread: float
    """The sum of their confidences' variances."""


def parts(pattern: str) -> tuple[str, frozenset[str]]:
    """`buy(subj: PERSON, obj: PRODUCT)` is a head with two parts. Any other text is all head."""
    head, bracket, rest = pattern.partition("(")
    if not (bracket and rest.endswith(")") and (": " in rest or rest == ")")):
        return pattern, frozenset()
    return head, frozenset(filter(None, rest[:-1].split(", ")))


def covers(general: str, pattern: str) -> bool:
    (head, few), (other, many) = parts(general), parts(pattern)
    return head == other and few <= many


@lru_cache(maxsize=50_000)
def signs(patterns: tuple[str, ...]) -> Signs:
    """What an item has in common with others, as a vector of length one or less."""
    found: defaultdict[str, float] = defaultdict(float)
    for pattern in patterns:
        head, own = parts(pattern)
        names = dict.fromkeys([head, pattern, *(f"{head}({part})" for part in sorted(own))])
        for name in names:
            found[name] += 1 / math.sqrt(len(names)) / len(patterns)
    return dict(found)


def weighed(
    facts: Facts, tables: Sequence[Sheet], threshold: float
) -> tuple["array[float]", list[Hidden]]:
    """The confidence that the verdicts leave each fact, and why it is then hidden.

    The items of a table learn from one another, or those of one of its groups.
    """
    import numpy as np

    def group(fact: Fact) -> Group | None:
        for table in tables:
            if table.holds(fact):
                column = table.shape.group
                return table.name, table.cells(fact)[column][0].text if column else ""
        return None

    numbers: defaultdict[tuple[Group | None, Patterns], int]
    numbers = facts.derived("kinds", lambda: defaultdict(count(1).__next__))
    kinds = np.array(
        facts.column("kind", lambda f: numbers[group(f), f.patterns] if _is_open(f) else 0), int
    )
    confidences, hidden = facts.confidences(), facts.hidden()
    judged = defaultdict(list)
    for fact in map(facts.__getitem__, facts.where("judged", _is_judged)):
        if fact.patterns and (own := group(fact)):
            judged[own].append((fact, fact.hidden != "rejected"))
    if not judged:
        return confidences, hidden
    before, known = np.array(confidences, float), numbers.copy()
    sizes = np.bincount(kinds, minlength=len(known) + 1).tolist()
    spreads = np.bincount(kinds, before * (1 - before), len(sizes)).tolist()
    others: defaultdict[Group | None, dict[Patterns, Kind]] = defaultdict(dict)
    for (own, patterns), number in known.items():
        if own in judged and sizes[number]:
            others[own][patterns] = Kind(sizes[number], spreads[number])
    shifts, firm = np.zeros(len(sizes)), np.zeros(len(sizes), bool)
    for own, verdicts in judged.items():
        for patterns, shift, is_firm in _shifts(verdicts, others[own]):
            shifts[known[own, patterns]], firm[known[own, patterns]] = shift, is_firm
    after, sunk, risen = _shifted(before, shifts[kinds], firm[kinds], threshold)
    for at in sunk:
        hidden[at] = "doubtful"
    for at in risen:
        hidden[at] = ""
    return after, hidden


def _shifts(
    judged: Sequence[tuple[Fact, bool]], others: Mapping[Patterns, Kind]
) -> Iterator[tuple[Patterns, float, bool]]:
    """How far each kind of item moves, if it does, and whether it may cross the threshold."""
    counts = Counter((name, right) for fact, right in judged for name in signs(fact.patterns))
    # Acceptances never weaken a pattern, nor do rejections strengthen one.
    weights = {n: weight for n, weight in _fit(judged, others).items() if counts[n, weight > 0]}
    for patterns in others:
        own = signs(patterns)
        shift = sum(weights[name] * size for name, size in own.items() if name in weights)
        if abs(shift) >= 0.01:
            verdicts = (counts[name, shift > 0] for name in own)
            yield patterns, shift, abs(shift) >= LEAST_SHIFT and max(verdicts) >= FEWEST_VERDICTS


def _is_judged(fact: Fact) -> bool:
    return fact.hidden == "rejected" or fact.corrected == "accepted"


def _is_open(fact: Fact) -> bool:
    return fact.hidden in ("", "doubtful") and not fact.corrected


def _fit(judged: Sequence[tuple[Fact, bool]], others: Mapping[Patterns, Kind]) -> dict[str, float]:
    """By coordinate descent. The unmarked items are together one quadratic term."""
    unmarked = max(sum(kind.size for kind in others.values()), 1)
    weight = min(1, (SEEN + SEEN_PER_VERDICT * len(judged)) / unmarked)
    surprise = ONE_SIDEDNESS * sum(fact.confidence - right for fact, right in judged)
    having: defaultdict[str, list[tuple[int, float, bool]]] = defaultdict(list)
    for at, (fact, right) in enumerate(judged):
        for name, size in signs(fact.patterns).items():
            having[name].append((at, size, right))
    pull = dict.fromkeys(having, 0.0)
    stiffness = {name: defaultdict(float, {name: CAUTION}) for name in having}
    for patterns, kind in others.items():
        shared = [each for each in signs(patterns).items() if each[0] in having]
        for name, size in shared:
            pull[name] += size * surprise * kind.size / unmarked
            for other, its in shared:
                stiffness[name][other] += size * its * weight * kind.spread
    bends = {n: stiffness[n][n] + sum(s * s / 4 for _, s, _ in own) for n, own in having.items()}
    weights, odds = dict.fromkeys(having, 0.0), [_odds(fact.confidence) for fact, _ in judged]
    for _ in range(_ROUNDS):
        for name, own in having.items():
            slope = -pull[name]
            for other, stiff in stiffness[name].items():
                slope += stiff * weights[other]
            for at, size, right in own:
                slope += size * (1 / (1 + math.exp(-odds[at])) - right)
            weights[name] -= (step := slope / bends[name])
            for at, size, _ in own:
                odds[at] -= size * step
    return weights


def _shifted(
    before: "NDArray[Any]", shifts: "NDArray[Any]", firm: "NDArray[Any]", threshold: float
) -> tuple["array[float]", list[int], list[int]]:
    """The confidences, and the places of those that sink below the threshold and rise above it.
    An item that stays on its side has its confidence kept there."""
    import numpy as np

    chance = before.clip(1 - _SUREST, _SUREST)
    lifted = chance * np.exp(shifts.clip(-MOST_SHIFT, MOST_SHIFT))
    moved = lifted / (lifted + 1 - chance) - chance
    after = np.where(shifts, (before + moved).clip(0, 1).round(3), before)
    was_in, is_in = before >= threshold, after >= threshold
    down, up = was_in & ~is_in, is_in & ~was_in
    sunk, risen = down & firm & (after < 0.5), up & firm
    after[down & ~sunk] = threshold
    after[up & ~risen] = before[up & ~risen].clip(round(threshold - 0.001, 3))
    crossing = np.flatnonzero(sunk).tolist(), np.flatnonzero(risen).tolist()
    return array("d", after.tobytes()), *crossing


def _odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))
