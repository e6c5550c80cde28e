"""A random sample of the answer of `gleanery classes`, to judge.

Example: python benchmarks/classes.py classes.json
"""

import argparse
import json
import random
from pathlib import Path

SHOWN_INSTANCES = 6


def draw(args: argparse.Namespace) -> None:
    """Every pair is equally likely, and so is every label."""
    rng, classes = random.Random(args.seed), json.loads(args.answer.read_bytes())["classes"]
    pairs = [(found, instance) for found in classes for instance in found["instances"]]
    for found, instance in rng.sample(pairs, min(args.pairs, len(pairs))):
        quote = " ".join(instance["evidence"][0]["quote"].split())
        print("pair", instance["text"], found["name"], quote, sep="\t")
    for found in rng.sample(classes, min(args.labels, len(classes))):
        shown = rng.sample(found["instances"], min(SHOWN_INSTANCES, len(found["instances"])))
        print("label", found["name"], "; ".join(each["text"] for each in shown), sep="\t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("answer", type=Path, help="the JSON output of `gleanery classes`")
    parser.add_argument("--pairs", type=int, default=200)
    parser.add_argument("--labels", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    draw(parser.parse_args())


if __name__ == "__main__":
    main()
