"""Extraction with no labels: the seeds, and what a CRF that learned from them is sure of."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from gleanery.learn import OUTSIDE, Allowed
from gleanery.miners.relations import extraction, labelling, relabelling, supervision, training
from gleanery.miners.relations.articles import Article, Mention, with_features
from gleanery.miners.relations.extraction import Finding, Found, Tagger
from gleanery.miners.relations.items import Label
from gleanery.miners.relations.labelling import Annotation
from gleanery.miners.relations.seeds.seed import FAIR
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.teaching import UNTAUGHT, Taught
from gleanery.miners.relations.words import KIN

FOUND_BY = "self-training"


def fit(read: Found, settings: Settings, taught: Taught = UNTAUGHT) -> Tagger | None:
    """Trains a tagger on the seeds and on the surest of the other findings. None if no relation has
    enough.

    It sees no feature that is from a seed, or it would only repeat them.
    """
    hidden = ("seed", "within seed")
    sure = extraction.confident(read, settings.sure)
    blind = {with_features(a, lambda f: not f.startswith(hidden)): own for a, own in sure.items()}
    made = annotations(blind, settings.least_seeds, taught)
    return Tagger(training.fit_plain(made, settings).crf) if made else None


def annotations(read: Found, least: int, taught: Taught) -> list[Annotation]:
    """The seeds, answers and corrections are labels, and a mention in a place like theirs may have
    their relation. A relation with fewer labels than `least` is not learned."""
    articles = {
        article: [Label(f.start, f.end, f.relation) for f in (*own, *seeded(article))]
        for article, own in read.items()
    }
    counts = Counter(label.relation for own in articles.values() for label in own)
    for label in (
        each for article in articles for each in relabelling.Marks(article, taught).right
    ):
        counts[label.relation] += relabelling.WEIGHT
    relations = frozenset(name for name, count in counts.items() if count >= least)
    made = [_annotation(article, own, relations) for article, own in articles.items()]
    made = relabelling.corrected(made, articles, taught, relations)
    traits = supervision.traits(made)
    return supervision.narrowed(made, traits) if traits else []


def seeded(article: Article) -> list[Finding]:
    mentions: dict[int, list[Mention]] = {}
    for mention in article.mentions():
        if mention.seed:
            mentions.setdefault(mention.seed.start, []).append(mention)
    return [
        Finding(s.start, s.end, s.relation, s.confidence, tuple(mentions[s.start]), s.pattern)
        for s in article.seeds
        if s.start in mentions
    ]


def findings(article: Article, learned: Iterable[Finding]) -> list[Finding]:
    """The seeds, and those of the learned findings that are about the subject and no seed's."""
    return seeded(article) + [
        replace(f, found_by=FOUND_BY, confidence=FAIR * f.confidence)
        for f in learned
        if not any(m.seed for m in f.mentions) and f.mentions[0].remove <= (f.relation in KIN)
    ]


def _annotation(article: Article, every: Iterable[Label], relations: frozenset[str]) -> Annotation:
    labels = [label for label in every if label.relation in relations]
    anything = labelling.any_of(relations)

    def otherwise(mention: Mention) -> Allowed:
        return OUTSIDE if mention.seed or mention.hedge or mention.remove > 1 else anything

    return Annotation(
        article,
        tuple(labelling.known(sentence, labels, otherwise) for sentence in article.sentences),
    )
