"""Fit the weights that rank attributes, on judged attributes of a knowledge base's classes.

    python benchmarks/attribute_weights.py KB JUDGED [--seed-attributes TEXT] [--fit]

JUDGED has a line for each attribute: its class, its text and its worth from 0 to 1, between tabs.
Each counts twice, with the stored queries and without. The loss of five-fold cross-validation by
class is printed, with what it rises by without each sign.
"""

import argparse
import json
import zlib
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_array

import gleanery
from gleanery.api import asking
from gleanery.miners.classes.attributes import miner, ranking
from gleanery.miners.classes.attributes.phrases import gist
from gleanery.miners.classes.declaration import CLASSES
from gleanery.miners.classes.options import Options
from gleanery.miners.columns import regression

HEADER = "# Written by benchmarks/attribute_weights.py: the weight of each sign, in log odds.\n"


def examples(classes, context, options, judged):
    """The class, signs and worth of each judged candidate."""
    with patch.object(miner, "shown") as shown, patch.object(miner, "Ranking") as made:
        rankings = []
        made.side_effect = lambda *given: rankings.append(ranking.Ranking(*given)) or rankings[0]
        miner.find_attributes(classes, context, options)
    (tallies, values, *_), (own,) = shown.call_args.args, rankings
    signs = own.signs(values)
    for at, (row, column) in enumerate(zip(own.row, own.column, strict=True)):
        if (pair := (tallies.labels[row], gist(tallies.phrases[column]))) in judged:
            yield pair[0], {name: sizes[at] for name, sizes in signs.items()}, judged[pair]


def fit(signs, worth):
    return regression.logistic(csr_array(signs), np.zeros(len(worth)), worth, np.ones(len(worth)))


def loss(signs, worth, folds):
    odds = np.zeros(len(worth))
    for held in (folds == fold for fold in range(5)):
        odds[held] = signs[held] @ fit(signs[~held], worth[~held])
    return np.mean(np.logaddexp(0, odds) - odds * worth)


def weights(model, found):
    names = sorted(found[0][1])
    signs = np.array([[own[name] for name in names] for _, own, _ in found])
    worth = np.array([each for _, _, each in found])
    folds = np.array([zlib.crc32(label.encode()) % 5 for label, _, _ in found])
    print(f"{model}: {len(found)} examples, loss {(whole := loss(signs, worth, folds)):.4f}")
    for at, name in enumerate(names):
        print(f"  {name}: {loss(np.delete(signs, at, 1), worth, folds) - whole:+.4f}")
    fitted = zip(names, fit(signs, worth), strict=True)
    return f"\n[{model}]\n" + "".join(f"{json.dumps(name)} = {w:.2f}\n" for name, w in fitted)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path)
    parser.add_argument("judged", type=Path)
    parser.add_argument("--seed-attributes")
    parser.add_argument("--fit", action="store_true", help="write the weights into the package")
    args = parser.parse_args()
    lines = (line.split("\t") for line in args.judged.read_text().splitlines())
    judged = {(label, gist(text)): float(worth) for label, text, worth in lines}
    kb, written = gleanery.KnowledgeBase(args.kb, workers=1), HEADER
    classes = kb.classes(fast=True)
    for model in ("reader", "fast"):
        options = Options(seed_attributes=args.seed_attributes, fast=model == "fast")
        with asking.opened(kb._setup, CLASSES, options) as context:
            found = list(examples(classes, context, options, judged))
            with patch.object(context, "queries", tuple):
                found += examples(classes, context, options, judged)
        written += weights(model, found)
    if args.fit:
        Path(ranking.__file__).with_name("weights.toml").write_text(written)


if __name__ == "__main__":
    main()
