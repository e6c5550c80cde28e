"""Fit the general odds that a table's examples correct: of a phrase in a column, and of its edges.

    python benchmarks/table_teaching_weights.py SET... --work FOLDER [--write]

The sets and the work folder are as for table_weights.py, and every event must be labelled. Only
every second topic of a set is used, from the first on, so that the others stay unseen.
"""

import argparse
import json
import zlib
from collections import Counter
from contextlib import suppress
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy import sparse, special
from table_weights import write

import gleanery
from gleanery.miners.columns import regression
from gleanery.miners.events import bounds, fitted, marking, tutoring
from gleanery.miners.events.offers import SIGNS
from gleanery.miners.events.verdicts import Verdicts
from gleanery.store import runs

MOST_EVENTS = 200
"""Of a topic with more, only a sample of the documents is used."""
EDGE_SCALE, LEAST_WEIGHT = 0.45, 0.1


class RecordedError(Exception):
    """Ends a question once its offers are known."""


def judged(kb, topic, events):
    """The topic's offers, and the verdicts on those in the sampled documents."""
    events = [event for event in events if event["type"] == topic["type"]]
    found = []

    def sampled(doc):
        return zlib.crc32(doc.encode()) / 2**32 < MOST_EVENTS / len(events)

    def record(tutor, offers):
        complete = {cue.place for cue in offers.rows if sampled(cue.clause.text.document.id)}
        found.extend([offers, Verdicts(tutor.marked, complete, offers)])
        raise RecordedError

    rows = [
        {"document": event["doc"]}
        | {
            name: "; ".join(filler[0] for filler in event["roles"].get(role, ()))
            for role, name in topic["columns"].items()
        }
        for event in events
        if sampled(event["doc"])
    ]
    with (
        patch.object(runs, "load", lambda *_: None),
        patch.object(marking, "new_cues", lambda *_: []),
        patch.object(tutoring.Tutor, "cells", record),
        suppress(RecordedError),
    ):
        kb.tables(topic["query"], seeds=rows)
    return found


def fit_offers(topics):
    signs, right = [], []
    for offers, verdicts in topics:
        known = verdicts.trust > 0
        signs.append(np.stack([offers.sign(name)[known] for name in SIGNS], axis=1))
        right.append(verdicts.right[known])
    features, right = sparse.csr_array(np.concatenate(signs)), np.concatenate(right)
    with patch.object(regression, "_STEPS", 500):
        weights = regression.logistic(features, np.zeros(len(right)), right, np.ones(len(right)))
    return dict(zip(SIGNS, weights.round(2).tolist(), strict=True))


def fit_edges(topics):
    sets, right = [], []
    for offers, verdicts in topics:
        chances = special.expit(offers.odds())
        for cell, span in verdicts.spans.items():
            for side, offset in enumerate(span):
                sets.append(bounds.edges(cell, side, offers, chances))
                right += bounds.nearest(sets[-1], offset)
    signs = [edge.signs for own in sets for edge in own]
    numbers = np.repeat(np.arange(len(sets)), list(map(len, sets)))
    features = EDGE_SCALE * regression.matrix(signs)
    with patch.object(regression, "_STEPS", 500):
        weights = regression.choice(features, np.zeros(len(right)), np.array(right), numbers)
    names = Counter(name for own in signs for name in own)
    pairs = zip(names, (EDGE_SCALE * weights).round(2).tolist(), strict=True)
    return {name: size for name, size in sorted(pairs) if abs(size) >= LEAST_WEIGHT}


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sets", nargs="+", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--write", action="store_true", help="replace the package's weights")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    topics = []
    for folder in args.sets:
        kb = gleanery.KnowledgeBase(args.work / f"{folder.name}.db")
        kb.add(folder / "docs.jsonl.gz")
        lines = (folder / "events.jsonl").read_text("utf-8").splitlines()
        events = list(map(json.loads, lines))
        for topic in json.loads((folder / "topics.json").read_bytes())[::2]:
            topics.append(judged(kb, topic, events))
    fitted.WEIGHTS["offer"] = fit_offers(topics)
    fitted.WEIGHTS["edge"] = fit_edges(topics)
    print(fitted.WEIGHTS["offer"], fitted.WEIGHTS["edge"], sep="\n")
    if args.write:
        write(fitted.WEIGHTS)


if __name__ == "__main__":
    main()
