"""The relation miner, cross-validated with relatives in one fold, and timed against CRFsuite.

Usage: python benchmarks/relations.py LABELLED.jsonl [--folds N] [--only PART]

The first table is the comparison of Culotta, McCallum and Betz: no paths, paths from a first pass
pruned at each threshold, paths from a correct database, and with and without feature induction.
"""

import argparse
import gc
import resource
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from random import Random

from gleanery.api.asking import opened
from gleanery.core.protocols import quiet
from gleanery.learn import OUTSIDE, train
from gleanery.miners.context import Setup
from gleanery.miners.relations import evaluation, extraction, implicit, knowledge, training
from gleanery.miners.relations.declaration import RELATIONS
from gleanery.miners.relations.extraction import Found
from gleanery.miners.relations.files import read_labelled
from gleanery.miners.relations.items import Labelled, Triple
from gleanery.miners.relations.labelling import Annotation
from gleanery.miners.relations.miner import RelationFinder
from gleanery.miners.relations.options import ExtractOptions
from gleanery.miners.relations.paths import Graph
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.words import UNSEXED

THRESHOLDS = (0.1, 0.3, 0.5, 0.7, 0.9)
RESAMPLES = 1000
BASELINE = "no paths"


def variants(
    annotations: Sequence[Annotation], held: Sequence[Annotation]
) -> Iterator[tuple[str, list[Triple]]]:
    """What each variant finds in the held-out annotations."""
    default, least = Settings(), min(THRESHOLDS)
    plain = training.fit_plain(annotations, default)
    first = plain.find([annotation.article for annotation in held], least)
    unseen = list(training.held_out(annotations, plain.crf.labels, default))
    noisy = training.first_pass(unseen, least)

    def kept(found: Found, least: float = default.min_confidence) -> list[Triple]:
        return extraction.triples(extraction.confident(found, least))

    yield BASELINE, kept(first)
    for threshold in THRESHOLDS:
        settings = replace(default, edge_confidence=threshold, induction=None)
        model = training.fit_paths(unseen, plain, Graph(kept(noisy, threshold)), settings)
        found, _ = extraction.construct(first, model.with_paths or plain, (), settings)
        yield f"paths pruned at {threshold}", kept(found)
    graph = Graph(kept(noisy, default.edge_confidence))
    model = training.fit_paths(unseen, plain, graph, default)
    triples = kept(extraction.construct(first, model.with_paths or plain, (), default)[0])
    yield f"paths pruned at {default.edge_confidence}, induction", triples
    yield (
        "the same with implicit relations",
        triples + implicit.infer(first, triples, (), model.patterns, default),
    )
    correct = Graph(kept(training.taught(annotations)))
    joined = extraction.join(first, Graph(kept(training.taught(held))))
    for name, settings in (("", replace(default, induction=None)), (", induction", default)):
        tagger = training.fit_paths(unseen, plain, correct, settings).with_paths or plain
        yield f"paths from a correct database{name}", kept(tagger.find(list(first), least, joined))


def compare(annotations: Sequence[Annotation], labelled: Sequence[Labelled], folds: int) -> None:
    fold_of = training.folds(annotations, folds)
    as_given = {annotation.article.document.id: annotation for annotation in reversed(annotations)}
    results: defaultdict[str, list[Triple]] = defaultdict(list)
    for fold in range(folds):
        rest = [each for each in annotations if fold_of[each.article.subject] != fold]
        held = [each for each in as_given.values() if fold_of[each.article.subject] == fold]
        for name, triples in variants(rest, held):
            results[name] += triples
        gc.collect()
    family_of = training.folds(annotations, len(annotations))
    families: defaultdict[int, list[Labelled]] = defaultdict(list)
    for each in labelled:
        if annotation := as_given.get(each.document.id):
            families[family_of[annotation.article.subject]].append(each)
    print(f"{'':42} P      R      F1     gain (95% of {len(families)} families resampled)")
    for name, triples in results.items():
        low, high = gain(triples, results[BASELINE], families)
        print(f"{sentence(name, triples, labelled)}  {low:+.4f} to {high:+.4f}")


def gain(
    triples: Sequence[Triple], baseline: Sequence[Triple], groups: Mapping[int, list[Labelled]]
) -> tuple[float, float]:
    """By a paired bootstrap."""
    pairs = [
        [evaluation.total(evaluation.score(found, own)) for found in (triples, baseline)]
        for own in groups.values()
    ]
    random, gains = Random(0), []
    for _ in range(RESAMPLES):
        ours, theirs = zip(*random.choices(pairs, k=len(pairs)), strict=True)
        gains.append(evaluation.total(ours).f1 - evaluation.total(theirs).f1)
    gains.sort()
    return gains[RESAMPLES // 40], gains[-RESAMPLES // 40]


def sentence(name: str, triples: Sequence[Triple], labelled: Sequence[Labelled]) -> str:
    score = evaluation.total(evaluation.score(triples, labelled))
    return f"{name:42} {score.precision:.3f}  {score.recall:.3f}  {score.f1:.3f}"


def untrained(miner: RelationFinder, labelled: Sequence[Labelled]) -> None:
    """For the relations that both the seeds and the labels have a name for."""
    lives, alone = miner.lives_of(labelled)[0], replace(miner, oracle=None)
    untaught = Settings(paths=False, least_seeds=10**9)
    miners = {
        "and signs": replace(alone, settings=untaught),
        "and the reader": replace(miner, settings=untaught),
        "and self-training": replace(miner, settings=Settings(paths=False)),
        "and chains of facts": miner,
    }
    found = {name: each.extract(lives, None)[0] for name, each in miners.items()}
    seeded = [t for t in found["and signs"] if t.found_by != ("signs",)]
    whole = found.pop("and chains of facts")
    found = {"seeds alone": seeded, **found}
    found["and the other's biography"] = [t for t in whole if len(t.because) < 2]
    found["and chains of facts"] = whole
    shared = {x.relation for each in labelled for x in each.labels}
    shared &= {t.relation for t in found["and signs"]}
    wanted = [
        replace(each, labels=tuple(label for label in each.labels if label.relation in shared))
        for each in labelled
    ]
    for name, triples in found.items():
        print(sentence(name, [t for t in triples if t.relation in shared], wanted))


def unstated(miner: RelationFinder, annotations: Sequence[Annotation]) -> None:
    """For each person with a labelled relation to a subject, what the subject's own text says of
    them is hidden. The relation is then inferred from the rest of what was found untrained."""
    linked = {each.article.document.id: each for each in reversed(annotations)}.values()
    gold: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for fact in extraction.triples(training.taught(linked)):
        if fact.type == "Person" and fact.named:
            gold[fact.subject, fact.object].add(UNSEXED.get(fact.relation, ""))
    lives = miner.lives_of([Labelled(each.article.document, ()) for each in linked])[0]
    stated = [t for t in miner.extract(lives, None)[0] if not t.because]
    articles = {each.article.subject: each.article for each in linked}
    right: Counter[int] = Counter()
    given: Counter[int] = Counter()
    for (subject, other), kin in gold.items():
        rest = [t for t in stated if (t.subject, t.object) != (subject, other)]
        for t in implicit.infer([articles[subject]], rest, (), (), miner.settings):
            if t.object == other:
                given[len(t.because)] += 1
                right[len(t.because)] += UNSEXED[t.relation] in kin
    relatives = [other for (_, other), kin in gold.items() if any(kin)]
    own = sum(other in articles for other in relatives)
    print(f"{len(relatives)} relatives hidden, of whom {own} have a biography")
    for size in sorted(given):
        print(f"inferred from {size} facts: {right[size]} right of {given[size]}")


def speed(annotations: Sequence[Annotation], whole: float) -> None:
    """CRFsuite has no partial labels, so it is told that a doubtful position has no relation."""
    import pycrfsuite

    examples, settings = training.examples(annotations), replace(Settings().training, tolerance=0)
    labels = training.fit_plain(
        annotations, Settings(training=replace(settings, iterations=1))
    ).crf.labels
    started = time.process_time()
    train(examples, labels, settings)
    ours, started = time.process_time() - started, time.process_time()
    trainer = pycrfsuite.Trainer(verbose=False)
    trainer.set_params({"c2": settings.l2, "max_iterations": settings.iterations, "delta": 0})
    for example in examples:
        known = [one if isinstance(one, str) else OUTSIDE for one in example.labels or ()]
        trainer.append([list(features) for features in example.features], known)
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
    theirs = time.process_time() - started
    print(f"CRFsuite, {settings.iterations} iterations: {theirs:.0f} CPU s")
    print(f"one pass: {ours:.0f} CPU s, {ours / theirs:.2f} times that")
    print(f"all of training, with parsing: {whole:.0f} CPU s, {whole / theirs:.2f} times that")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--folds", type=int, default=4)
    parser.add_argument("--only", choices=["paths", "unstated", "untrained", "speed"])
    args = parser.parse_args()
    labelled = read_labelled(args.file)
    with tempfile.TemporaryDirectory() as folder:
        setup = Setup(Path(folder) / "kb.db", None, None, 1, None, quiet)
        with opened(setup, RELATIONS, None) as context:
            context.creates = True
            miner = knowledge.asking(context, ExtractOptions())
            started = time.process_time()
            course = miner.from_labels(labelled)
            if args.only in (None, "speed"):
                miner.train(course)
                whole = time.process_time() - started
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
                speed(course.annotations, whole)
                print(f"peak memory of training: {peak:,.0f} MB")
            if args.only in (None, "untrained"):
                untrained(miner, labelled)
            if args.only in (None, "unstated"):
                unstated(miner, course.annotations)
            if args.only in (None, "paths"):
                compare(course.annotations, labelled, args.folds)


if __name__ == "__main__":
    main()
