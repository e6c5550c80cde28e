"""Training: a CRF on the words alone, then weights for paths as noisy as those it will meet."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from hashlib import blake2b
from typing import NamedTuple

from scipy.cluster.hierarchy import DisjointSet

from gleanery.core.folding import fold
from gleanery.core.protocols import Progress, quiet
from gleanery.learn import OUTSIDE, Example, Labels, train
from gleanery.miners.relations import extraction, path_weights, patterns
from gleanery.miners.relations.articles import Mention
from gleanery.miners.relations.extraction import Finding, Found, Tagger
from gleanery.miners.relations.items import Triple
from gleanery.miners.relations.labelling import Annotation
from gleanery.miners.relations.model import Model
from gleanery.miners.relations.paths import Graph
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.teaching import UNTAUGHT, Taught
from gleanery.miners.relations.words import KIN, UNSEXED

USUALLY_HEDGED = 0.2
"""If this share of a relation's labels follow a denial or "about", that is how it is worded."""
NEARLY_ALL = 0.9


class Fold(NamedTuple):
    """Some families, and a model that has seen none of them."""

    annotations: Sequence[Annotation]
    tagger: Tagger


def fit(
    annotations: Sequence[Annotation],
    known: Sequence[Triple],
    settings: Settings,
    progress: Progress = quiet,
    corrections: Taught = UNTAUGHT,
) -> Model:
    """Trains a model. There must be at least one label."""
    steps = settings.folds + 2 if settings.paths else 1
    progress("Training", 0, steps)
    plain = fit_plain(annotations, settings)
    if not settings.paths:
        progress("Training", steps, steps)
        return Model(plain)
    unseen: list[Fold] = []
    for each in held_out(annotations, plain.crf.labels, settings):
        unseen.append(each)
        progress("Training", len(unseen), steps)
    edges = extraction.triples(first_pass(unseen, settings.edge_confidence))
    model = fit_paths(unseen, plain, corrections.graph([*known, *edges]), settings)
    progress("Training", steps, steps)
    return model


def fit_plain(annotations: Sequence[Annotation], settings: Settings) -> Tagger:
    found = [finding for own in taught(annotations).values() for finding in own]
    totals = Counter(finding.relation for finding in found)
    hedged = Counter((f.mentions[0].hedge, f.relation) for f in found if f.mentions[0].hedge)
    usual = (pair for pair, n in hedged.items() if n > 1 and n >= USUALLY_HEDGED * totals[pair[1]])
    crf = train(examples(annotations), _labels(found, annotations), settings.training)
    return Tagger(crf, tuple(sorted(usual)))


def held_out(
    annotations: Sequence[Annotation], labels: Labels, settings: Settings
) -> Iterator[Fold]:
    fold_of = folds(annotations, settings.folds)
    for number in range(settings.folds):
        held = [each for each in annotations if fold_of[each.article.subject] == number]
        rest = [each for each in annotations if fold_of[each.article.subject] != number]
        if held and any(taught(rest).values()):
            yield Fold(held, Tagger(train(examples(rest), labels, settings.fold_training)))


def first_pass(unseen: Iterable[Fold], least: float) -> Found:
    found: Found = {}
    for annotations, tagger in unseen:
        found |= tagger.find([annotation.article for annotation in annotations], least)
    return found


def fit_paths(unseen: Sequence[Fold], plain: Tagger, graph: Graph, settings: Settings) -> Model:
    annotations = [annotation for each in unseen for annotation in each.annotations]
    joined = extraction.join((annotation.article for annotation in annotations), graph)

    def with_paths(annotation: Annotation) -> Iterator[Example]:
        sentences = extraction.features(annotation.article, joined.get(annotation.article, {}))
        for sentence, features, known in zip(
            annotation.article.sentences, sentences, annotation.known, strict=True
        ):
            if tuple(features) != sentence.features:
                yield Example(features, known, annotation.weight)

    trials = [(tagger.crf, [e for one in own for e in with_paths(one)]) for own, tagger in unseen]
    crf = plain.crf
    if joined:
        crf = path_weights.add(crf, trials, settings.path_l2, settings.induction)
    mined = patterns.mine(taught(annotations), joined, graph, crf)
    return Model(plain, Tagger(crf, plain.hedged), mined)


def examples(annotations: Iterable[Annotation]) -> list[Example]:
    return [
        Example(sentence.features, known, annotation.weight)
        for annotation in annotations
        for sentence, known in zip(annotation.article.sentences, annotation.known, strict=True)
    ]


def taught(annotations: Iterable[Annotation]) -> Found:
    """The mentions whose relations are certain."""
    found: Found = {}
    for annotation in annotations:
        spans: list[tuple[str, list[Mention]]] = []
        for sentence, known in zip(annotation.article.sentences, annotation.known, strict=True):
            for mention, label in zip(sentence.mentions, known, strict=True):
                if mention and isinstance(label, str) and label != OUTSIDE:
                    if label.startswith("B-"):
                        spans.append((label[2:], []))
                    spans[-1][1].append(mention)
        found[annotation.article] = [
            Finding(own[0].start, own[-1].end, relation, 1.0, tuple(own)) for relation, own in spans
        ]
    return found


def taken_over(annotations: Sequence[Annotation], least: int) -> dict[str, str]:
    """The built-in relations with that many labelled seeds, each with the name that nearly all of
    those have, if any. Kin go only by their own names."""
    names: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for own in taught(annotations).values():
        for seed, name in {(m.seed, f.relation) for f in own for m in f.mentions}:
            if seed and (seed.relation == name or seed.relation not in UNSEXED):
                names[seed.relation][name] += 1
    return {
        relation: "".join(name for name, n in own.items() if n >= NEARLY_ALL * own.total())
        for relation, own in sorted(names.items())
        if own.total() >= least
    }


def folds(annotations: Sequence[Annotation], count: int) -> dict[str, int]:
    """Each subject's fold. Relatives share one, and the folds are about equal in size."""
    families = DisjointSet(fold(each.article.subject) for each in annotations)
    for fact in extraction.triples(taught(annotations)):
        subject, other = fold(fact.subject), fold(fact.object)
        namesake = fact.type == "Person" and subject.split()[-1:] == other.split()[-1:]
        if " " in other and (fact.relation in KIN or namesake):
            families.add(other)
            families.merge(subject, other)
    sizes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for annotation in annotations:
        subject = annotation.article.subject
        sizes[families[fold(subject)]][subject] += len(annotation.known)
    filled = [0] * count
    found: dict[str, int] = {}
    for members in sorted(sizes.values(), key=lambda m: (-m.total(), digest(min(m)))):
        number = filled.index(min(filled))
        filled[number] += members.total()
        found |= dict.fromkeys(members, number)
    return found


def digest(text: str) -> bytes:
    """A hash, for an order that depends on nothing but content."""
    return blake2b(text.encode(errors="replace"), digest_size=8).digest()


def _labels(found: Iterable[Finding], annotations: Iterable[Annotation]) -> Labels:
    """The CRF's labels. Relations share weights if their objects or their kin are alike."""
    kinds: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for finding in found:
        kinds[finding.relation][finding.mentions[0].kind] += 1
    groups = {
        relation: [
            min(own, key=lambda kind: (-own[kind], kind)),
            *filter(None, [KIN.get(relation)]),
        ]
        for relation, own in kinds.items()
    }
    open_sets = {
        k for e in annotations for sentence in e.known for k in sentence if isinstance(k, frozenset)
    }
    possible = {label[2:] for labels in open_sets for label in labels if label != OUTSIDE}
    return Labels.bio({*groups, *possible}, groups)
