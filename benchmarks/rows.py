"""Random rows of several tables with their documents, for a reader to judge.

Rows are drawn from each query's first table in turn, so that no large table decides the result.
Example: python benchmarks/rows.py --kb news.db --query fine --query resign > rows.jsonl
"""

import argparse
import json
import random
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from gleanery import KnowledgeBase

FEWEST_ROWS = 3


def shuffled_rows(path: str, query: str, low: float, high: float, seed: int) -> list[object]:
    tables = KnowledgeBase(path).tables(query, min_confidence=low)
    if not tables or len(tables[0].rows) < FEWEST_ROWS:
        return []
    table = tables[0]
    rows: list[object] = [
        {
            "query": query,
            "cells": {
                name: [
                    f"{v.text} = {v.value}" if isinstance(v.value, str) else v.text for v in cell
                ]
                for name, cell in row.cells.items()
            },
            "status": row.status,
            "confidence": row.confidence,
            "sentences": [f"[{e.doc}] {' '.join(e.quote.split())}" for e in row.evidence],
            "documents": {
                id: f"{d.date or ''}\n{d.title}\n{d.text}"
                for id in row.sources
                for d in [table.documents[id]]
            },
        }
        for row in table.rows
        if row.confidence <= high
    ]
    random.Random(f"{seed} {query}").shuffle(rows)
    return rows


def in_turn(tables: list[list[object]]) -> Iterator[object]:
    return filter(None, chain.from_iterable(zip_longest(*tables)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kb", action="append", required=True)
    parser.add_argument("--query", action="append", required=True)
    parser.add_argument("--rows", type=int, default=100)
    parser.add_argument("--confidence", type=float, nargs=2, default=(0.5, 1))
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    low, high = given.confidence
    tables = [shuffled_rows(kb, q, low, high, given.seed) for kb in given.kb for q in given.query]
    random.Random(given.seed).shuffle(tables)
    for row in islice(in_turn(tables), given.rows):
        print(json.dumps(row, ensure_ascii=False))


if __name__ == "__main__":
    main()
