"""Trains the general model of references on invented pages, and writes it into the package.

Run it after a change to the tokens, the features or the pages. It takes a few minutes.
Example: python benchmarks/reference_model.py
"""

import argparse
import gzip
import json
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import invented_pages
import numpy as np
from scipy import sparse

from gleanery.formats.page import parse_page
from gleanery.learn import Crf, Example, Labels, to_plain
from gleanery.learn.examples import Vocabulary
from gleanery.learn.lattice import Packing, forward_backward
from gleanery.learn.model import edged_spread, transition_scores
from gleanery.miners.papers import segmentation
from gleanery.miners.papers.chunks import chunks_of
from gleanery.miners.papers.segmentation import APART, FILLERS, GOES_ON, OUTSIDE, START, Run
from gleanery.miners.papers.tokens import BREAK

MARKS = re.compile(r"⟦\w+\||[⟧⟪⟫]")
FEWEST = 25
"""Tokens that a feature must have."""
DROPPED = 0.1
"""The share of features hidden at each step. Real pages lack signs that invented ones have."""
STEP = 0.16
PAGES_A_STEP = 24
SMALLEST = 0.08
"""Of the weights that are kept."""

Place = tuple[int, int, str]
"""The numbers of a character's reference and field, or 0, and the field's role."""


def places(marked: str) -> Iterator[Place]:
    """For each character that is no space."""
    reference, field, role, count = 0, 0, "", 0
    for count, found in enumerate(re.finditer(rf"<[^>]*>|{MARKS.pattern}|\S", marked), 1):
        if found[0] in "⟪⟫":
            reference = count if found[0] == "⟪" else 0
        elif found[0][0] in "⟦⟧":
            field, role = (count, found[0][1:-1]) if found[0][1:] else (0, "")
        elif not found[0][1:]:
            yield reference, field, role


def labelled(own: list[Place]) -> Iterator[str]:
    """The labels of one reference's tokens."""
    named = [at for at, (_, _, role) in enumerate(own) if role == "author"]
    phase, placed = "", False
    for at, (_, field, role) in enumerate(own):
        if role in ("title", "author") and role[0] not in phase:
            phase += role[0]
        placed |= role == "venue" and "t" in phase
        if named and named[0] <= at <= named[-1]:
            role = role or "between"
        elif "t" not in phase and role in ("volume", "issue", "pages", "editor"):
            role = ""
        goes_on = field and at and own[at - 1][1] == field
        if role in ("title", "author", "venue", "editor") and goes_on:
            role += GOES_ON
        shown = phase if role.startswith(("author", "between")) else "".join(sorted(phase))
        yield f"{role or ('tail' if placed else 'gap')} {shown or '-'}"


def example(marked: str) -> Example | None:
    page = parse_page("", "https://example.org/", MARKS.sub("", marked))
    shown = [found.start() for found in re.finditer(r"\S", page.text[: page.visible])]
    if len(shown) != len(known := list(places(marked))):
        return None
    run, at = Run(chunks_of(page)), dict(zip(shown, known, strict=True))
    own = [at.get(token.start, (0, 0, "")) for token in run.tokens]
    groups: defaultdict[int, list[int]] = defaultdict(list)
    for number, token in enumerate(run.tokens):
        if token.form == BREAK and not (number and own[number - 1][1] == own[number][1]):
            own[number] = own[number][0], 0, ""
        groups[own[number][0]].append(number)
    labels = [APART if token.form == BREAK else OUTSIDE for token in run.tokens]
    for first, *rest in (group for reference, group in groups.items() if reference):
        found = list(labelled([own[number] for number in rest]))
        if any(run.breaks[n] and GOES_ON in name for n, name in zip(rest, found, strict=True)):
            return None
        if run.tokens[first].form != BREAK or sum(n.startswith("title ") for n in found) != 1:
            return None
        labels[first : first + 1 + len(rest)] = [START, *found]
    return Example(run.features(), labels)


def grammar(paths: list[list[str]]) -> Labels:
    """A label shares its weights with those of its role, and follows only what it did follow."""
    after: defaultdict[str, set[str]] = defaultdict(set)
    for one, other in (pair for path in paths for pair in pairwise(path)):
        after[other].add(one)
    names = [APART, START, *sorted(after.keys() - {APART, START})]
    parts = []
    for name in names:
        role = name.partition(" ")[0]
        kind = "filler" if role in FILLERS else role.removesuffix(GOES_ON)
        parts.append((name, role, f"any {kind}") if role != name else (name,))
    only_after = tuple((name, tuple(sorted(after[name]))) for name in names[2:])
    return Labels(tuple(names), tuple(parts), only_after)


def fitted(batches: list, labels: Labels, width: int, epochs: int) -> list[np.ndarray]:
    """Weights and transitions, by AdaGrad: L-BFGS would need a hundred passes over the pages."""
    chance, spread, edged = np.random.default_rng(0), labels.spread, edged_spread(labels)
    roles = [name.partition(" ")[0] for name in labels.names]
    weights, moves = np.zeros((width, len(spread))), np.zeros((len(edged),) * 2)
    squares = [np.full_like(each, 1.0) for each in (weights, moves)]
    for epoch in range(epochs):
        step = STEP * (1 if epoch < epochs - 1 else 0.3)
        for number in chance.permutation(len(batches)):
            tokens, paths, breaks = batches[number]
            packing = Packing(list(map(len, paths)))
            used, columns = np.unique(tokens.indices, return_inverse=True)
            kept = (chance.random(tokens.nnz) >= DROPPED) / (1 - DROPPED)
            shown = sparse.csr_array((kept, columns, tokens.indptr))[packing.tokens]
            scores = shown @ (weights[used] @ spread)
            scores += segmentation.impossible(breaks[packing.tokens], roles)
            lattice = forward_backward(packing, scores, transition_scores(labels, moves))
            by_score = lattice.forward * lattice.backward
            by_move = lattice.expected_moves(packing, np.ones(len(scores)))
            right = [labels.numbers(path) for path in paths]
            by_score[packing.rows, np.concatenate(right)] -= 1
            for path in right:
                np.subtract.at(by_move, ([-1, *path], [*path, -1]), 1)
            slopes = (shown.T @ by_score) @ spread.T, edged @ by_move @ edged.T
            for own, square, slope, rows in zip(
                (weights, moves), squares, slopes, (used, ...), strict=True
            ):
                square[rows] += slope**2
                own[rows] -= step * slope / np.sqrt(square[rows])
    return [weights, moves]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=16_000)
    parser.add_argument("--epochs", type=int, default=4)
    arguments = parser.parse_args()
    index: dict[str, int] = {}
    batches = []
    for _ in range(arguments.pages // PAGES_A_STEP):
        own = list(filter(None, (example(invented_pages.page()) for _ in range(PAGES_A_STEP))))
        tokens = [token for each in own for token in each.features]
        columns = np.array([index.setdefault(n, len(index)) for t in tokens for n in t], np.int32)
        ends = np.cumsum([0, *map(len, tokens)], dtype=np.int32)
        matrix = sparse.csr_array((np.ones(len(columns), bool), columns, ends))
        breaks = np.array([token[0] == BREAK for token in tokens])
        batches.append([matrix, [list(map(sys.intern, each.labels)) for each in own], breaks])
    counts = sum(np.bincount(matrix.indices, minlength=len(index)) for matrix, _, _ in batches)
    common = np.flatnonzero(counts >= FEWEST)
    for batch in batches:
        batch[0].resize(batch[0].shape[0], len(index))
        batch[0] = batch[0][:, common]
    labels = grammar([path for _, paths, _ in batches for path in paths])
    weights, moves = fitted(batches, labels, len(common), arguments.epochs)
    weights = np.where(abs(weights) < SMALLEST, 0, weights.round(2))
    kept = np.flatnonzero(weights.any(axis=1))
    vocabulary = Vocabulary(tuple(np.array(list(index), object)[common[kept]]))
    model = Crf(labels, vocabulary, sparse.csr_array(weights[kept]), moves.round(2))
    packed = gzip.compress(json.dumps(to_plain(model), separators=(",", ":")).encode(), mtime=0)
    Path(segmentation.__file__).with_name("references.json.gz").write_bytes(packed)
    print(f"{len(kept):,} features, {model.weights.nnz:,} weights, {len(packed):,} bytes")


if __name__ == "__main__":
    main()
