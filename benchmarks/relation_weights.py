"""Fit the weights of the signs that a mention has a relation, on labelled biographies.

    python benchmarks/relation_weights.py FILE... --work FOLDER [--same NAME=LABEL]...
        [--named LABEL=TYPED]... [--noun LABEL=TYPED]... [--fit]

`--same` gives a file's label for a built-in relation, and `--named` what a user would type for one
of the other labels. `--noun` is the same for a label on common nouns, which only the reader finds.
The scores are of the mentions that no seed explains, cross-validated by
surname. The knowledge bases in the work folder keep the reader's answers for the next run.

The project's weights are from the training parts of umass and KnowledgeNet, with:

    --same education=educated_at --same birth_place=place_of_birth --named founder=founded
    --named "influence=influenced by" --named religion=religion --named friend=friend
    --named inventor=invented --named "place_of_residence=residence=Where did he live?"
    --named "political_affiliation=political party" --noun job_title=occupation
    --noun nationality=nationality
"""

import argparse
from collections import defaultdict
from pathlib import Path
from unittest.mock import patch

import numpy as np
from scipy import optimize, special

import gleanery
from gleanery.api.asking import opened
from gleanery.miners.relations import knowledge, labelling, questions, reading, signs, training
from gleanery.miners.relations.declaration import RELATIONS
from gleanery.miners.relations.files import read_labelled
from gleanery.miners.relations.items import links_of
from gleanery.miners.relations.options import ExtractOptions
from gleanery.miners.relations.words import UNSEXED

HEADER = "# Written by benchmarks/relation_weights.py: the weight of each sign, in log odds.\n"
FOLDS, NAMED_QUESTIONS = 5, 80


class Sample:
    """One file's articles, and what its labels say of their mentions."""

    def __init__(self, path, work, same, named):
        self.labelled = {each.document.id: each for each in read_labelled(path)}
        self.names = {x.relation for each in self.labelled.values() for x in each.labels}
        self.same = {label: name for name, label in same} | UNSEXED
        self.names = {self.same.get(name, name) for name in self.names}
        self.named = [
            questions.named(typed)._replace(relation=label)
            for label, typed in named
            if label in self.names
        ]
        self.kb = gleanery.KnowledgeBase(work / f"{path.parent.name}.db", workers=1)
        self.kb.add(path)
        with opened(self.kb._setup, RELATIONS, None) as context:
            miner = knowledge.asking(context, ExtractOptions())
            lives = miner.lives_of(list(self.labelled.values()))[0]
            self.articles = [each.opened() for each in miner._first_pass(lives).sample()]

    def truth(self, article, relation, mention):
        """None where nobody looked."""
        own = self.labelled[article.document.id]
        on = [x.relation for x in own.labels if labelling.overlap(mention, x)]
        if relation in (self.same.get(name, name) for name in on):
            return True
        if own.checked is None:
            looked = any(labelling.overlap(mention, x) for x in links_of(own.document))
        else:
            near = (c for c in own.checked if c.start <= mention.start < c.end)
            looked = any(self.same.get(n, n) == relation for c in near for n in c.relations)
        return False if looked and relation in self.names else None

    def rows(self, read):
        """Each judged candidate's signs, truth, kind of relation and fold."""
        by_relation = defaultdict(list)
        for article in self.articles:
            for q in reading.questions(article, self.named):
                known = [self.truth(article, q.wanted.relation, c.mention) for c in q.candidates]
                if set(known) != {None}:
                    by_relation[q.wanted.relation].append((article, q, known))
        asked = [
            each
            for own in by_relation.values()
            for at, each in enumerate(sorted(own, key=lambda each: -each[1].doubt))
            if not (read and each[1].wanted.cues) or at < NAMED_QUESTIONS
        ]
        texts = [(a.document.id, q.wanted.question, q.passage) for a, q, _ in asked if read]
        with opened(self.kb._setup, RELATIONS, None) as context:
            answers = context.oracle.answers(texts, "Asking") if read else [None] * len(asked)
        for (article, q, known), answer in zip(asked, answers, strict=True):
            fold = training.digest(article.subject.split()[-1])[0] % FOLDS
            kind = "kin" if q.wanted.relation in UNSEXED else q.wanted.relation
            for candidate, right in zip(q.candidates, known, strict=True):
                if right is not None:
                    yield candidate.weighed(answer), right, kind, fold


def fit(features, right):
    def loss(weights):
        odds = features @ weights
        total = (np.logaddexp(0, odds) - odds * right).sum() + weights @ weights / 2
        return total, features.T @ (special.expit(odds) - right) + weights

    return optimize.minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x


def weights_of(model, rows):
    seen, right, kinds, folds = map(np.array, zip(*rows, strict=True))
    order = sorted({name for each in seen for name in each})
    features = np.array([[each.get(name, 0) for name in order] for each in seen])
    chances = np.zeros(len(rows))
    for held in (folds == number for number in range(FOLDS)):
        chances[held] = special.expit(features[held] @ fit(features[~held], right[~held]))
    given = chances >= reading.LIKELY[model]
    for kind, own in [("all", kinds != ""), *((kind, kinds == kind) for kind in np.unique(kinds))]:
        print(
            f"{model}, {kind}: {(given & right & own).sum()} right of {(given & own).sum()} given, "
            f"and of {(right & own).sum()} labels among {own.sum()} candidates"
        )
    return dict(zip(order, fit(features, right).round(2).tolist(), strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--work", type=Path, required=True)
    for name in ("--same", "--named", "--noun"):
        parser.add_argument(name, action="append", default=[], type=lambda s: s.split("=", 1))
    parser.add_argument("--fit", action="store_true", help="and write weights.toml")
    given = parser.parse_args()
    samples = [Sample(f, given.work, given.same, given.named + given.noun) for f in given.files]
    with patch.object(reading, "WORTH_ASKING", 0):
        unread = [row for sample in samples for row in sample.rows(False)]
    unread = [row for row in unread if row[2] not in dict(given.noun)]
    signs.WEIGHTS["unread"] = weights_of("unread", unread)
    signs.WEIGHTS["read"] = weights_of("read", [row for s in samples for row in s.rows(True)])
    if given.fit:
        lines = [HEADER]
        for model, own in signs.WEIGHTS.items():
            lines += [f"\n[{model}]\n", *(f'"{name}" = {size}\n' for name, size in own.items())]
        Path(signs.__file__).with_name("weights.toml").write_text("".join(lines))


if __name__ == "__main__":
    main()
