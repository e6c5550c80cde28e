"""Partial labels from known facts: a mention of a fact's object may state the fact.

The table may be incomplete. A fact's likeliest mention has its relation, if a pattern, a cue word
or a recurring wording is behind it. Its object's other mentions have that relation or none. So has
a mention that stands where a relation is often stated, if its subject has no such fact. Anything
else has no relation.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from gleanery.core.folding import fold
from gleanery.language import lexicon
from gleanery.learn import OUTSIDE, Allowed
from gleanery.miners.relations import dates, identities, labelling, subjects, training
from gleanery.miners.relations.articles import Article, EncodedSentence, Mention
from gleanery.miners.relations.items import Label, Triple
from gleanery.miners.relations.labelling import Annotation
from gleanery.miners.relations.words import CUES, KIN

LONGEST_OBJECT = 6
"""In positions: "Fellow of the Tarn Society" has four."""
CUE_REACH = 80
"""How many characters before a mention are searched for a word of the relation's name."""
RECURRING = 0.02
"""The share of a relation's labels that a wording must have to be more than chance."""
FEW_LABELS = 15
"""Among fewer labels than this even the right wordings seldom recur."""


def label(article: Article, facts: Sequence[Triple], relations: frozenset[str]) -> Annotation:
    """Labels each fact's likeliest mention. Each of its others may state it too.

    Tables are incomplete. So any other mention is known to be no object only for the relations
    in which the subject has facts, and not even then if a seed pattern says that it is.
    """
    places: defaultdict[Triple, list[tuple[Mention, ...]]] = defaultdict(list)
    by_form: defaultdict[str, list[Triple]] = defaultdict(list)
    for fact in facts:
        for form in _forms(fact.object):
            by_form[form].append(fact)
    people = [fact for fact in facts if " " in fact.object]
    for run in (run for sentence in article.sentences for run in _runs(sentence)):
        written = _forms(article.words(run[0].start, run[-1].end))
        forms = written | _forms(run[0].entity) if len(run) == 1 else written
        matching = [fact for form in sorted(forms) for fact in by_form.get(form, ())]
        if len(run) == 1 and run[0].kind == "Person":
            matching += [f for f in people if _is_short_for(run[0], f)]
        for fact in dict.fromkeys(matching):
            places[fact].append(run)
    labels: list[Label] = []
    possible: defaultdict[Mention, set[str]] = defaultdict(set)
    for fact, runs in places.items():
        for mention in (mention for run in runs for mention in run):
            possible[mention].add(fact.relation)
        if usable := [run for run in runs if not run[0].hedge]:
            best = max(usable, key=lambda run: _promise(article, run, fact.relation))
            labels.append(Label(best[0].start, best[-1].end, fact.relation))
    unlisted = relations.difference(fact.relation for fact in facts)

    def otherwise(mention: Mention) -> Allowed:
        seeded = _like(mention.seed.relation, relations) if mention.seed else frozenset()
        return labelling.any_of(seeded.union(unlisted, possible.get(mention, ())))

    labels.sort(key=lambda each: (each.start - each.end, each))
    return Annotation(
        article,
        tuple(labelling.known(sentence, labels, otherwise) for sentence in article.sentences),
    )


def corroborated(annotations: Sequence[Annotation]) -> list[Annotation]:
    """Doubts the labels that nothing bears out: one may move to the town where one will die.

    A label stays certain only if a seed or a word of the relation's name bears it out, or if its
    wording recurs among the relation's labels. With few labels there is no telling, and all stay.
    """
    seen = traits(annotations)
    found = training.taught(annotations)
    totals = Counter(finding.relation for own in found.values() for finding in own)

    def checked(
        annotation: Annotation, sentence: EncodedSentence, known: Sequence[Allowed]
    ) -> Iterator[Allowed]:
        sure = True
        for mention, features, allowed in zip(
            sentence.mentions, sentence.features, known, strict=True
        ):
            if not isinstance(allowed, str) or allowed == OUTSIDE:
                yield allowed
                continue
            relation = allowed[2:]
            if mention and allowed.startswith("B-"):
                least = max(2, RECURRING * totals[relation])
                sure = (
                    totals[relation] < FEW_LABELS
                    or any(_promise(annotation.article, [mention], relation)[:2])
                    or any(seen[relation][feature] >= least for feature in features)
                )
            yield allowed if sure else labelling.any_of(frozenset([relation]))

    return [
        replace(
            annotation,
            known=tuple(
                tuple(checked(annotation, sentence, known))
                for sentence, known in zip(
                    annotation.article.sentences, annotation.known, strict=True
                )
            ),
        )
        for annotation in annotations
    ]


def narrowed(
    annotations: Sequence[Annotation], counts: Mapping[str, Counter[str]]
) -> list[Annotation]:
    """Narrows a doubtful mention to the relations that have a label on its kind of mention in its
    kind of place. Else nothing would teach where a rare relation ends."""

    def narrow(sentence: EncodedSentence, at: int, allowed: Allowed) -> Allowed:
        if isinstance(allowed, str) or allowed is None:
            return allowed
        mention = sentence.mentions[at]
        names = {label[2:] for label in allowed} & counts.keys()
        if not mention:
            return labelling.any_of(frozenset(names))
        traits = [trait for trait in sentence.features[at] if _is_trait(trait)]
        return labelling.any_of(frozenset(n for n in names if any(counts[n][t] for t in traits)))

    return [
        Annotation(
            annotation.article,
            tuple(
                tuple(narrow(sentence, at, allowed) for at, allowed in enumerate(known))
                for sentence, known in zip(
                    annotation.article.sentences, annotation.known, strict=True
                )
            ),
            annotation.weight,
        )
        for annotation in annotations
    ]


def traits(annotations: Sequence[Annotation]) -> dict[str, Counter[str]]:
    """For each relation, the kinds of mention in the kinds of place that its labels have."""
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for annotation in annotations:
        for sentence, known in zip(annotation.article.sentences, annotation.known, strict=True):
            for features, allowed in zip(sentence.features, known, strict=True):
                if isinstance(allowed, str) and allowed[1:2] == "-":
                    found[allowed[2:]].update(filter(_is_trait, features))
    return dict(found)


def _is_trait(feature: str) -> bool:
    return feature.startswith(("head=", "relative=", "seed=", "brackets=")) and "|" in feature


def _runs(sentence: EncodedSentence) -> Iterator[tuple[Mention, ...]]:
    for at, first in enumerate(sentence.mentions):
        run: tuple[Mention, ...] = ()
        for mention in sentence.mentions[at : at + LONGEST_OBJECT] if first else ():
            if mention:
                run = (*run, mention)
                yield run


@lru_cache(maxsize=100_000)
def _forms(text: str) -> frozenset[str]:
    """How else it may be written: without a qualifier, or as another date."""
    plain = subjects.unqualified(text)
    forms = {fold(text), fold(plain).removeprefix("the ")}
    return frozenset((forms | dates.days(text)) - {""})


def _is_short_for(mention: Mention, fact: Triple) -> bool:
    """Whether a mention is a short form of the fact's object. Kin go by their given names."""
    if " " not in mention.entity:
        return fact.relation in KIN and fold(fact.object).split()[0] == fold(mention.entity)
    return identities.fits(mention.entity, fact.object)


def _promise(article: Article, run: Sequence[Mention], relation: str) -> tuple[bool, bool, int]:
    """Ranks a mention by a seed of the relation, a word of its name before, an early place."""
    first = run[0]
    seeded = bool(first.seed and _like(first.seed.relation, frozenset([relation])))
    before = fold(article.document.text[max(first.start - CUE_REACH, 0) : first.start]).split()
    wanted = {CUES.get(word, word) for word in relation.split("_") if len(word) > 2}
    cued = any(CUES.get(lexicon.lemma(word, "verb"), word) in wanted for word in before)
    return seeded, cued, -first.start


@lru_cache(maxsize=4096)
def _like(seeded: str, relations: frozenset[str]) -> frozenset[str]:
    """The user's names for a seed's relation: `child` for son, `place_of_birth` for birth_place."""

    def meaning(name: str) -> frozenset[str]:
        return frozenset(KIN.get(name, name).split("_")) - {"of"}

    same = frozenset(name for name in relations if meaning(name) == meaning(seeded))
    return same & {seeded} or same
