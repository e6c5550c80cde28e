"""Labelling mentions with a model, and iterative construction: again with paths, until settled."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.learn import OUTSIDE, Crf, Example
from gleanery.miners.relations import paths
from gleanery.miners.relations.articles import Article, Mention
from gleanery.miners.relations.items import Triple, spelled
from gleanery.miners.relations.paths import Chain, Graph, Path
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.teaching import UNTAUGHT, Taught
from gleanery.miners.relations.words import SEXED, SINGLE, UNSEXED

TELLING = 1.0
"""A path of less weight has only tipped the balance for what the sentence says."""
ADDRESS = 80
"""How many characters after a place the wider ones that it lies in may come."""

Joined: TypeAlias = Mapping[Mention, Mapping[Path, Chain]]
"""The paths from an article's subject to those of its mentions that have any."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One mention of the object of a relation."""

    start: int
    end: int
    relation: str
    confidence: float
    mentions: tuple[Mention, ...]
    found_by: str = "model"
    because: Chain = ()


Found: TypeAlias = dict[Article, list[Finding]]


@dataclass(frozen=True)
class Tagger:
    crf: Crf
    hedged: Collection[tuple[str, str]] = ()
    """The (hedge, relation) pairs that are usual, such as `about` for a relation `wrote_about`."""

    def find(
        self, articles: Sequence[Article], least: float, joined: Mapping[Article, Joined] = {}
    ) -> Found:
        sentences = [(article, sentence) for article in articles for sentence in article.sentences]
        examples = (Example(own) for a in articles for own in features(a, joined.get(a, {})))
        found: Found = {article: [] for article in articles}
        for (article, sentence), tagged in zip(sentences, self.crf.tag(examples), strict=True):
            for span in tagged.likely_spans(least):
                if inside := tuple(filter(None, sentence.mentions[span.start : span.end])):
                    hedge = inside[0].hedge
                    if not hedge or (hedge, span.kind) in self.hedged:
                        start, end = inside[0].start, inside[-1].end
                        found[article].append(
                            Finding(start, end, span.kind, span.confidence, inside)
                        )
        return found


def features(article: Article, joined: Joined) -> list[Sequence[tuple[str, ...]]]:
    """Each sentence's features, with its mentions' paths. Among kin, having none is a feature."""
    if not joined:
        return [sentence.features for sentence in article.sentences]
    added = {
        mention: dict.fromkeys(name for path in own for name in paths.features_of(path))
        for mention, own in joined.items()
    }
    if any(paths.IN_FAMILY in names for names in added.values()):
        for mention in article.mentions():
            if mention.kind == "Person":
                added.setdefault(mention, {paths.UNREACHED: None})
    return [
        [
            (*own, *added[mention]) if mention and mention in added else own
            for mention, own in zip(sentence.mentions, sentence.features, strict=True)
        ]
        for sentence in article.sentences
    ]


def join(articles: Iterable[Article], graph: Graph) -> dict[Article, Joined]:
    by_subject: defaultdict[str, dict[tuple[Article, Mention], str]] = defaultdict(dict)
    for article in articles:
        for mention in article.mentions():
            if mention.entity:
                node = graph.node(mention.entity, _type(mention), article.subject)
                by_subject[article.subject][article, mention] = node
    joined: defaultdict[Article, dict[Mention, Mapping[Path, Chain]]] = defaultdict(dict)
    for subject, nodes in by_subject.items():
        chains = graph.between(subject, dict.fromkeys(nodes.values()))
        for (article, mention), node in nodes.items():
            if node in chains:
                joined[article][mention] = chains[node]
    return dict(joined)


def construct(
    first: Found,
    tagger: Tagger,
    known: Sequence[Triple],
    settings: Settings,
    taught: Taught = UNTAUGHT,
) -> tuple[Found, int]:
    """The findings once the confident ones have settled, and how many passes that took."""
    articles, found = list(first), first
    least = min(settings.min_confidence, settings.edge_confidence)
    seen: list[set[tuple[str, str, str]]] = []
    joined: dict[Article, Joined] = {}
    while len(seen) < settings.most_passes:
        edges = triples(confident(found, settings.edge_confidence))
        if (state := {edge.key for edge in edges}) in seen:
            break
        earlier, joined = joined, join(articles, taught.graph([*known, *edges], articles))
        changed = [a for a in articles if not seen or _paths(joined, a) != _paths(earlier, a)]
        found = found | tagger.find(changed, least, joined)
        seen.append(state)
    plain = confident(first, settings.min_confidence)
    return {
        article: list(_explained(found[article], plain[article], joined.get(article, {}), tagger))
        for article in articles
    }, len(seen)


def together(trained: Found, general: Found, replaced: Mapping[str, str]) -> Found:
    """Adds the general findings. A `replaced` or unsexed one yields its mention to the model."""
    found = {article: list(own) for article, own in trained.items()}
    for article, own in found.items():
        taken = {m for f in own for m in f.mentions}
        for f in general[article]:
            yields = f.relation in replaced or f.relation in SEXED
            name = replaced.get(f.relation, f.relation)
            if name and not (yields and taken.intersection(f.mentions)):
                own.append(replace(f, relation=name))
    return found


def with_synonyms(general: Found, trained: Iterable[str]) -> Found:
    """Kin are also given under a model's name for both sexes: a father under `child_of`."""
    sexed = {name for names in SEXED.values() for name in names.values()}
    names = {UNSEXED[name]: name for name in trained if name in UNSEXED.keys() - sexed}

    def both(f: Finding) -> Iterator[Finding]:
        name = names.get(UNSEXED.get(f.relation, ""), f.relation)
        return (replace(f, relation=each) for each in dict.fromkeys([f.relation, name]))

    return {article: [each for f in own for each in both(f)] for article, own in general.items()}


def consistent(found: Found) -> Found:
    """A person has one father and one place of birth. Beside the surest, a guess at such a
    relation stays only if it has the same object, or is a place near it in the text."""

    def kept(own: Sequence[Finding]) -> Iterator[Finding]:
        surest: dict[str, Finding] = {}
        for f in sorted(own, key=lambda f: (not f.mentions[0].seed, -f.confidence)):
            best, first = surest.setdefault(f.relation, f), f.mentions[0]
            same = f is best or first.seed or first.entity == (best.mentions[0].entity or None)
            near = first.kind == "Place" and 0 <= f.start - best.start <= ADDRESS
            if f.relation not in SINGLE or same or near:
                yield f

    return {article: list(kept(own)) for article, own in found.items()}


def confident(found: Found, least: float) -> Found:
    return {article: [f for f in own if f.confidence >= least] for article, own in found.items()}


def triples(found: Found) -> list[Triple]:
    """One triple for each subject, relation and object, with all of its mentions."""
    groups: defaultdict[tuple[str, str, str], list[Triple]] = defaultdict(list)
    for article, findings in found.items():
        for finding in findings:
            one = _triple(article, finding)
            groups[one.subject, one.relation, fold(one.object)].append(one)
    return [_merged(groups[key]) for key in sorted(groups)]


def _triple(article: Article, finding: Finding) -> Triple:
    start, end, document = finding.start, finding.end, article.document
    main = next((m for m in finding.mentions if m.entity), finding.mentions[0])
    whole = len(finding.mentions) == 1 and main.entity
    return Triple(
        article.subject,
        finding.relation,
        main.entity if whole else article.words(start, end),
        round(finding.confidence, 3),
        (Evidence(document.id, "text", start, end, document.text[start:end]),),
        (finding.found_by,),
        _type(main),
        bool(finding.mentions[0].entity),
        tuple(step.fact for step in finding.because),
    )


def _type(mention: Mention) -> str:
    """A mention's entity type. All people have one, as sites and tables give them."""
    if mention.kind in ("Day", "Year"):
        return "Date"
    return "Person" if mention.kind == "Person" else mention.type or "Thing"


def _merged(same: Sequence[Triple]) -> Triple:
    """One triple from several mentions. It counts as inferred only if none states it."""
    best = min(same, key=lambda one: (-one.confidence, one.evidence))
    return replace(
        best,
        evidence=tuple(sorted({place for one in same for place in one.evidence})),
        found_by=tuple(sorted({name for one in same for name in one.found_by})),
        because=best.because if all(one.because for one in same) else (),
    )


def _paths(joined: Mapping[Article, Joined], article: Article) -> dict[Mention, set[Path]]:
    return {mention: set(chains) for mention, chains in joined.get(article, {}).items()}


def _explained(
    findings: Iterable[Finding], plain: Sequence[Finding], joined: Joined, tagger: Tagger
) -> Iterator[Finding]:
    """What the words alone did not give is inferred, from the path that speaks most for it."""
    stated = {(finding.relation, mention) for finding in plain for mention in finding.mentions}
    for finding in findings:
        chains = [item for m in finding.mentions for item in joined.get(m, {}).items()]
        if chains and not any((finding.relation, m) in stated for m in finding.mentions):
            weights = [weight(tagger.crf, path, finding.relation) for path, _ in chains]
            path, chain = chains[weights.index(max(weights))]
            if max(weights) >= TELLING:
                finding = replace(finding, found_by=spelled(path), because=chain)
        yield finding


def weight(crf: Crf, path: Path, relation: str) -> float:
    """What a path adds to the score of a relation, against that of none."""
    scores = map(crf.weights_of, paths.features_of(path))
    return sum(score[f"B-{relation}"] - score[OUTSIDE] for score in scores)
