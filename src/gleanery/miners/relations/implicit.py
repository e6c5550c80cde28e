"""Implicit relations: those that no sentence states, but that follow from a chain of facts."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from math import prod

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.miners.relations import identities, kinship, paths, subjects
from gleanery.miners.relations.articles import Article
from gleanery.miners.relations.items import Pattern, Triple, spelled
from gleanery.miners.relations.kinship import BACKWARDS, IMPLIED
from gleanery.miners.relations.paths import Chain
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.teaching import UNTAUGHT, USER, Taught
from gleanery.miners.relations.words import KIN, OPPOSITE_KIN, SEXED, UNSEXED

LEAST_SUPPORT = 3
LEAST_PRECISION = 0.8
"""A mined path gives a relation with no mention at all only if it is this well borne out."""


def infer(
    articles: Collection[Article],
    found: Sequence[Triple],
    known: Sequence[Triple],
    patterns: Iterable[Pattern],
    settings: Settings,
    taught: Taught = UNTAUGHT,
) -> list[Triple]:
    """Infers new relations of the articles' subjects, from chains of kin and sure patterns."""
    found = [triple for triple in found if not taught.denies(triple)]
    stated = [t for t in found if t.confidence >= settings.edge_confidence and not t.because]
    graph = taught.graph(_consistent([*known, *stated]), articles)
    rules = {
        p.path: p
        for p in patterns
        if not p.given and p.support >= max(LEAST_SUPPORT, LEAST_PRECISION * p.pairs)
    }
    related: defaultdict[str, list[str]] = defaultdict(list)
    for triple in (*found, *known):
        # What was inferred and then checked by the user is inferred again, to keep its chain.
        if triple.found_by != (USER,) or taught.is_added(triple):
            names = dict.fromkeys([triple.object, taught.name(triple.object)])
            related[fold(taught.name(triple.subject))] += names
    lives: defaultdict[str, list[Article]] = defaultdict(list)
    for article in articles:
        lives[article.subject].append(article)
    sexes = {fold(article.subject): article.sex for article in articles}
    inferred = []
    for subject, own in lives.items():
        best: dict[str, Triple] = {}
        for chain in graph.along(subject, rules, general=False):
            rule = rules[paths.path_of(chain)]
            _offer(best, subject, rule.relation, chain, rule.support / (rule.pairs + 1))
        for chain in graph.along(subject, IMPLIED, general=True):
            if chain[1:] or chain[0].name.startswith(BACKWARDS):
                _offer(best, subject, _kin(chain, sexes), chain, 1.0)
        others = related[fold(taught.name(subject))]
        taken = [subjects.unqualified(name) for name in (subject, *others)]
        for triple in sorted(best.values(), key=lambda t: (-t.confidence, t.object)):
            new = not any(_may_be(taught.name(triple.object), name) for name in taken)
            if new and triple.confidence >= settings.min_confidence:
                inferred.append(replace(triple, evidence=tuple(_mentions(own, triple.object))))
                taken.append(subjects.unqualified(triple.object))
    return inferred


def corroborated(found: Sequence[Triple]) -> Iterator[Triple]:
    """Kin are surer of each other if both of their biographies say so."""
    said = {
        (fold(t.object), OPPOSITE_KIN[UNSEXED[t.relation]], fold(t.subject)): t
        for t in sorted(found, key=lambda t: t.confidence)
        if t.relation in UNSEXED and not t.because
    }
    for t in found:
        other = said.get((fold(t.subject), UNSEXED.get(t.relation, ""), fold(t.object)))
        doubt = (1 - t.confidence) * (1 - other.confidence if other and not t.because else 1)
        yield replace(t, confidence=round(1 - doubt, 3))


def _consistent(facts: Sequence[Triple]) -> list[Triple]:
    """Drops the facts that make two people close kin in different ways, except the user's."""
    ways: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for fact in facts:
        if kin := KIN.get(fact.relation):
            ways[fold(fact.subject), fold(fact.object)].add(kin)
            ways[fold(fact.object), fold(fact.subject)].add(OPPOSITE_KIN[kin])
    return [
        fact
        for fact in facts
        if len(ways[fold(fact.subject), fold(fact.object)]) < 2 or fact.found_by == (USER,)
    ]


def _offer(best: dict[str, Triple], subject: str, relation: str, chain: Chain, sure: float) -> None:
    """Keep the surest relation to each entity."""
    confidence, last = round(sure * prod(step.fact.confidence for step in chain), 3), chain[-1]
    if last.to not in best or best[last.to].confidence < confidence:
        best[last.to] = Triple(
            subject,
            relation,
            last.entity,
            confidence,
            found_by=(spelled(paths.path_of(chain)),),
            type="Person" if last.name.startswith(BACKWARDS) else last.fact.type,
            because=tuple(step.fact for step in chain),
        )


def _kin(chain: Chain, sexes: Mapping[str, str | None]) -> str:
    relation = IMPLIED[kinship.general(paths.path_of(chain))]
    words = [chain[-1].name, *chain[-1].entity.split()[:2]]
    sex = next(filter(None, [sexes.get(chain[-1].to), *map(subjects.sex_of, words)]), "")
    return SEXED.get(relation, {}).get(sex, relation)


def _may_be(name: str, other: str) -> bool:
    """Whether two names that were not resolved to one entity could still be one person's."""
    words = sorted((fold(subjects.unqualified(name)).split(), fold(other).split()), key=len)
    return words[0] == words[1][: len(words[0])] or identities.fits(name, other)


def _mentions(articles: Iterable[Article], entity: str) -> Iterator[Evidence]:
    for article in articles:
        for m in article.mentions():
            if m.entity == entity:
                quote = article.document.text[m.start : m.end]
                yield Evidence(article.document.id, "text", m.start, m.end, quote)
