"""Fit the weights that rank attributes, on judged attributes of a knowledge base's classes.

    python benchmarks/attribute_weights.py KB JUDGED [--seed-attributes TEXT] [--fit]

JUDGED has a line for each attribute: its class, its text and its worth from 0 to 1, between tabs.
Each counts twice, with the stored queries and without. The loss of five-fold cross-validation by
class is printed, with what it rises by without each sign.
"""

import argparse
import json
import re
import zlib
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

import gleanery
from gleanery.api import asking
from gleanery.language.hierarchy import BUILT_IN
from gleanery.miners.classes.attributes import miner, ranking
from gleanery.miners.classes.attributes.phrases import gist
from gleanery.miners.classes.declaration import CLASSES
from gleanery.miners.classes.options import Options
from gleanery.miners.columns import regression

HEADER = """# Written by benchmarks/attribute_weights.py: the weight of each sign, in log odds.
# Under `words`, the sign is a candidate's likeness in meaning to that built-in entity type.
"""
TYPES = sorted(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower() for name in BUILT_IN)
WORDS = 24
"""So many of the types are kept. No word of the judged corpus goes into the weights."""


def examples(classes, context, options, judged):
    """The class, signs and worth of each judged candidate.

    With the reader, its likeness in meaning to each entity type is a sign.
    """
    with patch.object(miner, "shown") as shown, patch.object(miner, "Ranking") as made:
        rankings = []
        made.side_effect = lambda *given: rankings.append(ranking.Ranking(*given)) or rankings[0]
        miner.find_attributes(classes, context, options)
    (tallies, values, *_), (own,) = shown.call_args.args, rankings
    signs, meanings, phrases = own.signs(values), made.call_args.args[2], tallies.phrases
    signs.pop("words", None)
    words = context.oracle.vectors([("", name) for name in TYPES], "") if meanings else ()
    for at, (row, column) in enumerate(zip(own.row, own.column, strict=True)):
        if (pair := (tallies.labels[row], gist(phrases[column]))) in judged:
            found = {name: sizes[at] for name, sizes in signs.items()}
            cosines = words @ meanings.of_candidates([column])[0] if meanings else ()
            like = dict(zip(TYPES, cosines, strict=False))
            yield pair[0], found, like, judged[pair]


def fit(signs, worth):
    return regression.logistic(csr_array(signs), np.zeros(len(worth)), worth, np.ones(len(worth)))


def telling(signs, words, worth):
    """The words that best explain, one after another, what the signs leave unexplained."""
    chosen = []
    for _ in range(min(WORDS, words.shape[1])):
        known = np.hstack([signs, words[:, chosen]])
        new = words - known @ np.linalg.lstsq(known, words)[0]
        errors = worth - expit(known @ fit(known, worth))
        chosen.append(np.argmax(abs(errors @ new) / np.sqrt((new**2).sum(axis=0) + 1)))
    return chosen


def weights(model, found):
    labels, own, like, worth = zip(*found, strict=True)
    names, common = sorted(own[0]), sorted(set(like[0]) & set(like[-1]))
    signs = np.array([[each[name] for name in names] for each in own])
    words, worth = np.array([[each[word] for word in common] for each in like]), np.array(worth)
    folds = np.array([zlib.crc32(label.encode()) % 5 for label in labels])
    seen = [folds != fold for fold in range(5)]
    chosen = [telling(signs[each], words[each], worth[each]) for each in seen]

    def loss(signs, chosen):
        odds = np.zeros(len(worth))
        for rows, columns in zip(seen, chosen, strict=True):
            both = np.hstack([signs, words[:, columns]])
            odds[~rows] = both[~rows] @ fit(both[rows], worth[rows])
        return np.mean(np.logaddexp(0, odds) - odds * worth)

    print(f"{model}: {len(found)} examples, loss {(whole := loss(signs, chosen)):.4f}")
    print(f"  words: {loss(signs, [[]] * 5) - whole:+.4f}")
    for at, name in enumerate(names):
        print(f"  {name}: {loss(np.delete(signs, at, 1), chosen) - whole:+.4f}")
    best = telling(signs, words, worth)
    fitted = fit(np.hstack([signs, words[:, best]]), worth)
    text = table(model, names, fitted[: len(names)])
    of_words = table("words", [common[at] for at in best], fitted[len(names) :])
    return f'{text}"words" = 1.0\n{of_words}' if best else text


def table(title, names, sizes):
    pairs = zip(names, sizes, strict=True)
    return f"\n[{title}]\n" + "".join(f"{json.dumps(name)} = {size:.2f}\n" for name, size in pairs)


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
