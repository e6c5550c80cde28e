"""Learning from verdicts: rejected items weaken their patterns, and accepted ones strengthen them.

This is a logistic regression on top of the miner's confidence, with a weight for each part of a
pattern that a judged item has.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from gleanery.core.facts import Fact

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


def reweigh(facts: Sequence[Fact], threshold: float) -> list[Fact]:
    """One table's items, with the confidence that the verdicts among them leave the others."""
    judged = [(f, f.hidden != "rejected") for f in facts if _is_judged(f) and f.patterns]
    if not judged:
        return list(facts)
    counts = Counter((name, right) for fact, right in judged for name in signs(fact.patterns))
    fitted = _fit(judged, [fact for fact in facts if _is_open(fact)])
    # Acceptances never weaken a pattern, nor do rejections strengthen one.
    weights = {name: weight for name, weight in fitted.items() if counts[name, weight > 0]}

    def shifted(fact: Fact) -> Fact:
        own = signs(fact.patterns)
        shift = sum(weights.get(name, 0) * size for name, size in own.items())
        verdicts = max((counts[name, shift > 0] for name in own), default=0)
        firm = verdicts >= FEWEST_VERDICTS and abs(shift) >= LEAST_SHIFT
        return _shifted(fact, shift, threshold, firm) if abs(shift) >= 0.01 else fact

    return [shifted(fact) if _is_open(fact) else fact for fact in facts]


def _is_judged(fact: Fact) -> bool:
    return fact.hidden == "rejected" or fact.corrected == "accepted"


def _is_open(fact: Fact) -> bool:
    return fact.hidden in ("", "doubtful") and not fact.corrected


def _fit(judged: Sequence[tuple[Fact, bool]], others: Sequence[Fact]) -> dict[str, float]:
    """By coordinate descent. The unmarked items with the same patterns are one quadratic term."""
    weight = min(1, (SEEN + SEEN_PER_VERDICT * len(judged)) / max(len(others), 1))
    stiffness: defaultdict[tuple[str, ...], float] = defaultdict(float)
    for fact in others:
        stiffness[fact.patterns] += weight * fact.confidence * (1 - fact.confidence)
    sizes = Counter(fact.patterns for fact in others)
    surprise = ONE_SIDEDNESS * sum(fact.confidence - right for fact, right in judged)
    pull = [0.0] * len(judged) + [surprise * sizes[each] / len(others) for each in stiffness]
    terms = [*(fact.patterns for fact, _ in judged), *stiffness]
    stiff = [0.0] * len(judged) + list(stiffness.values())
    having: dict[str, list[tuple[int, float]]] = {
        n: [] for f, _ in judged for n in signs(f.patterns)
    }
    for at, patterns in enumerate(terms):
        for name, size in signs(patterns).items():
            if name in having:
                having[name].append((at, size))
    weights, shifts = dict.fromkeys(having, 0.0), [0.0] * len(terms)
    for _ in range(_ROUNDS):
        for name, own in having.items():
            slope, bend = CAUTION * weights[name], CAUTION
            for at, size in own:
                if at < len(judged):
                    fact, verdict = judged[at]
                    slope += size * (_chance(_odds(fact.confidence) + shifts[at]) - verdict)
                    bend += size * size / 4
                else:
                    slope += size * (stiff[at] * shifts[at] - pull[at])
                    bend += size * size * stiff[at]
            weights[name] -= slope / bend
            for at, size in own:
                shifts[at] -= size * slope / bend
    return weights


def _shifted(fact: Fact, shift: float, threshold: float, firm: bool) -> Fact:
    """An item that stays on its side of the threshold has its confidence kept there."""
    odds = _odds(fact.confidence)
    moved = _chance(odds + max(-MOST_SHIFT, min(shift, MOST_SHIFT))) - _chance(odds)
    confidence = round(min(max(fact.confidence + moved, 0), 1), 3)
    if fact.confidence >= threshold > confidence:
        if firm and confidence < 0.5:
            return replace(fact, confidence=confidence, hidden="doubtful")
        return replace(fact, confidence=threshold)
    if fact.confidence < threshold <= confidence:
        if firm:
            return replace(fact, confidence=confidence, hidden="")
        return replace(fact, confidence=max(round(threshold - 0.001, 3), fact.confidence))
    return replace(fact, confidence=confidence)


def _odds(chance: float) -> float:
    chance = min(max(chance, 1 - _SUREST), _SUREST)
    return math.log(chance / (1 - chance))


def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-odds))
