"""Fit the profile miner's weights on labelled documents, and score them.

    python benchmarks/profile_weights.py SET... --work FOLDER [--fit] [--check SET...] [--errors]

Each SET is a folder with `docs.jsonl` and `profiles.jsonl`. A profile has its document's `id` or
title (`subject`), or else a `name` to search for, and `fields`: each column's right values, or
none where the documents give no answer. Only these cells are asked. The sets after `--check` are
scored, and never fitted on. The knowledge bases in the work folder keep the reader's answers.
"""

import argparse
import json
import re
from collections import Counter
from itertools import groupby, product
from operator import attrgetter
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy import optimize

import gleanery
from gleanery.api import asking
from gleanery.language import names
from gleanery.language.analyser import Analyser
from gleanery.language.hierarchy import Hierarchy
from gleanery.miners.columns import headings, regression
from gleanery.miners.profiles import subjects, weighing
from gleanery.miners.profiles.declaration import PROFILES
from gleanery.miners.profiles.filling import Filling
from gleanery.miners.profiles.options import Options
from gleanery.miners.profiles.search import Vocabulary
from gleanery.miners.profiles.teaching import Teaching

DOCUMENT = attrgetter("line.doc")
HEADER = "# Written by benchmarks/profile_weights.py: the weight of each sign, in log odds.\n"


def is_right(text, values):
    """Whether it or a value is half of the other, with the same numbers, or it ends in one."""
    own = set(names.key(text)) - {"of", "the", "a", "an"}
    for value in values:
        other = set(names.key(value)) - {"of", "the", "a", "an"}
        few, many = sorted((own, other), key=len)
        if few and few <= many and 2 * len(few) >= len(many):
            return set(filter(str.isdigit, other)) <= own
        if own and len(own) <= 4 and other and names.key(text)[-len(other) :] == names.key(value):
            return True
    return False


def fillings(folder, work):
    """Each column's filling, with the right values of its cells."""
    kb = gleanery.KnowledgeBase(work / f"{folder.name}.db", workers=1)
    kb.add(*folder.glob("docs.jsonl*"))
    profiles = list(map(json.loads, (folder / "profiles.jsonl").read_text().splitlines()))
    with asking.opened(kb._setup, PROFILES, Options()) as context:
        analyser = Analyser(context.corpus, context.parser, Hierarchy())
        named = {each["name"]: () for each in profiles if "name" in each}
        rows = subjects.of_names(context, named) if named else subjects.of_documents(context)
        every = {key: each for each in rows for key in (each.name, *each.own)}
        known = {}
        for each in profiles:
            subject = every[each.get("name") or each.get("id") or each["subject"]]
            columns = [headings.read(name, ()) for name in each["fields"]]
            known[subjects.Dossier(subject, analyser, columns)] = each["fields"]
        vocabulary = Vocabulary((line for each in known for line in each.lines), context.oracle)
        for name in sorted({name for fields in known.values() for name in fields}):
            right = {each: fields[name] for each, fields in known.items() if name in fields}
            stated, untaught = dict.fromkeys(right, ()), Teaching((), (), {}, ())
            filling = Filling(headings.read(name, ()), stated, vocabulary, analyser, untaught)
            filling.finish()
            yield filling, right


def fit(model, found):
    """The weights that give most chance to each cell's right offers, or else to its blank.

    Each cell counts once in its whole column, and once in a table of three rows. One with no
    answer counts double, since the sets have few.
    """
    signs, odds = {}, weighing.odds

    def recorded(own, offer, given):
        if own == model:
            signs[offer] = {"bias": 1.0, **given}
        return odds(own, offer, given)

    def weighed():
        for (filling, values), size in product(found, (3, 1000)):
            for at in range(0, len(filling.cells), size):
                with patch.object(weighing, "odds", recorded):
                    weighing.weigh(group := filling.cells[at : at + size], filling.heading)
                yield from ((cell, values[cell.dossier]) for cell in group)
                yield from ((cell, []) for cell in group if not values[cell.dossier])

    rows, right, cells = [], [], []
    rivals = (
        (list(own), values)
        for cell, values in weighed()
        for _, own in groupby(sorted(cell.offers, key=DOCUMENT), DOCUMENT)
    )
    for number, (offers, values) in enumerate(rivals):
        own = [is_right(offer.mention.text, values) for offer in offers]
        rows += [*map(signs.get, offers), {}]
        right += [*own, not any(own)]
        cells += [number] * (len(own) + 1)
    order = sorted({name for row in rows for name in row})
    features = np.array([[row.get(name, 0) for name in order] for row in rows])
    right, cells = np.array(right, float), np.array(cells)

    def loss(weights):
        shares = regression.shares(features @ weights, cells)
        given = np.bincount(cells, shares * right)
        slopes = features.T @ (shares - shares * right / given[cells])
        return weights @ weights / 2 - np.log(given).sum(), slopes + weights

    weights = optimize.minimize(loss, np.zeros(len(order)), jac=True, method="L-BFGS-B").x
    weighing.WEIGHTS[model] = dict(zip(order, weights.round(2).tolist(), strict=True))


def score(name, found, errors):
    """A cell is right if its first value is. Blanks are the cells that have no answer."""
    tallies = {least: Counter() for least in (0.3, Options().min_confidence, 0.6)}
    for filling, right in found:
        weighing.weigh(filling.cells, filling.heading)
        for dossier, claims in filling.claims().items():
            text, chance = (claims[0].value.text, claims[0].chance) if claims else ("", 0)
            good, values = is_right(text, right[dossier]), right[dossier]
            for least, tally in tallies.items():
                tally["gold" if values else "blanks"] += 1
                tally["given" if values else "invented"] += chance >= least
                tally["right"] += good and chance >= least
            if errors and (chance >= 0.3 if not values else not good or chance < 0.3):
                print(f"  {filling.heading.name} | {dossier.subject.name[:25]} | {good:d}", end=" ")
                print(f"{chance:.2f} {text} | {'; '.join(values[:3])}")
    for least, n in sorted(tallies.items()):
        print(
            f"{name} from {least}: precision {n['right'] / max(n['given'], 1):.3f}, "
            f"F1 {2 * n['right'] / max(n['given'] + n['gold'], 1):.3f}, "
            f"{n['invented']} of {n['blanks']} blanks filled"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sets", nargs="*", type=Path)
    parser.add_argument("--check", nargs="*", type=Path, default=[])
    parser.add_argument("--work", type=Path, required=True)
    parser.add_argument("--fit", action="store_true", help="and write weights.toml")
    parser.add_argument("--errors", action="store_true", help="list the wrong cells")
    given = parser.parse_args()
    found = {each: list(fillings(each, given.work)) for each in (*given.sets, *given.check)}
    if given.fit:
        lines = [HEADER]
        for model in ("alone", "together"):
            fit(model, [each for folder in given.sets for each in found[folder]])
            own = (f'"{name}" = {size}\n' for name, size in weighing.WEIGHTS[model].items())
            lines += [f"\n[{model}]\n", *(re.sub(r'^"(\w+)"', r"\1", line) for line in own)]
        Path(weighing.__file__).with_name("weights.toml").write_text("".join(lines))
    for folder, own in found.items():
        score(folder.name, own, given.errors)


if __name__ == "__main__":
    main()
