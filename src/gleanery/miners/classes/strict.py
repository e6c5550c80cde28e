"""The paper's Figure 2 to the letter: two patterns, whole queries, and the J and K filters."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence

from gleanery.core.folding import fold
from gleanery.miners.classes.beliefs import Support
from gleanery.miners.classes.phrasebook import Phrasebook
from gleanery.miners.classes.settings import RELIABILITY, SETTINGS
from gleanery.miners.classes.statements import Statement

MOST_QUERIES = 5_000_000
"""Only the most frequent can be instances, as in the paper."""


def candidates(queries: Iterable[tuple[str, int]]) -> set[str]:
    return {fold(text) for text, _ in heapq.nlargest(MOST_QUERIES, queries, key=lambda q: q[1])}


def pairs(statements: Iterable[Statement], queries: Collection[str]) -> list[Statement]:
    """Step 1: the matches of the paper's patterns whose instance is a whole query."""
    return [
        statement._replace(items=statement.items[:1])
        for statement in statements
        if is_pair(queries, statement)
    ]


def is_pair(queries: Collection[str], statement: Statement) -> bool:
    return bool(statement.literal) and fold(statement.items[0].text) in queries


def select(
    book: Phrasebook, counts: Counter[str]
) -> Iterator[tuple[str, dict[int, list[Support]]]]:
    """Steps 4 to 15: each label with the phrases that pass."""
    labelled: defaultdict[str, dict[int, list[Support]]] = defaultdict(dict)
    for claim in book.claims:
        statement = claim.statement
        support = Support(claim, statement.labels[0], RELIABILITY[statement.pattern])
        labelled[statement.literal].setdefault(claim.phrases[0], []).append(support)
    sizes = Counter(book.clusters)
    for label, members in labelled.items():
        passed = passing(list(members), book.clusters, sizes, counts)
        yield label, {phrase: members[phrase] for phrase in passed}


def passing(
    phrases: Sequence[int], clusters: Sequence[int], sizes: Counter[int], counts: Counter[str]
) -> list[int]:
    """Steps 9 to 14, for one label."""
    inside = Counter(clusters[phrase] for phrase in phrases)
    if len(inside) >= SETTINGS.k:
        counts["labels that failed K"] += 1
        return []
    kept = [p for p in phrases if inside[clusters[p]] > SETTINGS.j * sizes[clusters[p]]]
    counts["pairs that failed J"] += len(phrases) - len(kept)
    return kept
