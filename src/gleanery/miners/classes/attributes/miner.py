"""Runs the four stages for the log and the documents, has the reader check the best candidates,
and ranks them."""

from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from gleanery.core.notes import Note
from gleanery.miners.classes.attributes import gathering, settings
from gleanery.miners.classes.attributes.instances import Instances
from gleanery.miners.classes.attributes.ranking import WEIGHTS, Meanings, Ranking
from gleanery.miners.classes.attributes.reference import likeness, reference
from gleanery.miners.classes.attributes.seeds import parse_seeds, seed_class
from gleanery.miners.classes.attributes.selection import shown
from gleanery.miners.classes.attributes.signatures import Signatures
from gleanery.miners.classes.attributes.tallies import Tallies
from gleanery.miners.classes.attributes.values import Values
from gleanery.miners.classes.items import Attribute, Class
from gleanery.miners.classes.options import Options
from gleanery.miners.columns.regression import Numbers
from gleanery.miners.context import Context

_CUT = (
    "Left out {left_out:,} mentions of attributes, to stay within memory. So the counts of "
    "mentions and searches are too low. Raise {option.memory} to use more."
)


class Attributes(NamedTuple):
    by_class: dict[str, tuple[Attribute, ...]]
    notes: tuple[str, ...]


def find_attributes(classes: Iterable[Class], context: Context, options: Options) -> Attributes:
    named = {each.name: each for each in classes}
    if not named:
        return Attributes({}, ())
    given = parse_seeds(options.seed_attributes) if options.seed_attributes else None
    label = given and seed_class(given, named)
    tallies, candidates, left_out = _tallies(named.values(), context, options)
    seeds = given.attributes if given else ()
    topics = tallies.topics[tallies.labels.index(label)] if label else {}
    members = tallies.instances.members[label] if label else {}
    by_log, in_log = reference(tallies.asked, topics, seeds, candidates)
    by_text, in_text = reference(tallies.said, members, seeds, candidates)
    by_class: dict[str, tuple[Attribute, ...]] = dict.fromkeys(named, ())
    if tallies.established().nnz or tallies.searched.nnz:
        size = len(candidates)
        like_seeds = likeness(tallies.asked, by_log, size), likeness(tallies.said, by_text, size)
        meanings = None if options.fast else _meanings(tallies, named, context)
        ranking, values = Ranking(tallies, like_seeds, meanings), Values(tallies.said)
        if not options.fast:
            _read(tallies, ranking, values, context)
        for row, own in enumerate(ranking.best(values)):
            by_class[tallies.labels[row]] = tuple(shown(tallies, values, row, *e) for e in own)
    notes = [Note("sightings-cut", _CUT, left_out=left_out)] if left_out else []
    if unused := [each for each in seeds if each not in in_log | in_text]:
        notes.append(_unused_seeds(unused, str(label), bool(in_log | in_text)))
    if without := sum(not found for found in by_class.values()):
        notes.append(_too_little(without, len(named), bool(len(tallies.asked))))
    return Attributes(by_class, tuple(notes))


def _tallies(
    classes: Iterable[Class], context: Context, options: Options
) -> tuple[Tallies, dict[str, int], int]:
    """With the number of each candidate's gist, and how many sightings there was no room for."""
    members = {each.name: each.instances for each in classes}
    instances = Instances({n: [(m.text, *m.variants) for m in own] for n, own in members.items()})
    statements = {n: {m.text: len(m.evidence) for m in own} for n, own in members.items()}
    candidates: dict[str, int] = {}
    room = int(settings.SIGHTINGS * options.room)
    in_text, unsaid = gathering.said(context, instances, room)
    said = Signatures(in_text, candidates)
    in_log, unasked = gathering.asked(context, instances, room)
    asked = Signatures(in_log, candidates)
    tallies = Tallies(instances, statements, asked, said, len(candidates))
    return tallies, candidates, unsaid + unasked


def _meanings(tallies: Tallies, classes: dict[str, Class], context: Context) -> Meanings:
    """Each vector is cached with a document that has its words. A query's words get none."""
    (any_document,) = context.corpus.sample(1)
    said = zip(tallies.said.candidate.tolist(), tallies.said.sightings, strict=True)
    documents = {candidate: own[0].evidence.doc for candidate, own in said if own[0].evidence}

    def vectors(texts: Iterable[tuple[str, str]]) -> Numbers:
        return context.oracle.vectors(list(texts), "Comparing attributes").astype(float)

    def of_candidates(numbers: Sequence[int]) -> Numbers:
        known = [at for at, number in enumerate(numbers) if number in documents]
        rows = vectors((documents[numbers[at]], tallies.phrases[numbers[at]]) for at in known)
        found = np.zeros((len(numbers), rows.shape[1]))
        found[known] = rows
        return found

    def document(label: str) -> str:
        cited = (at.doc for member in classes[label].instances for at in member.evidence)
        return next(cited, any_document)

    labels = vectors((document(label), label) for label in tallies.labels)
    words = WEIGHTS["words"]
    direction = np.array(list(words.values())) @ vectors((any_document, word) for word in words)
    return Meanings(labels, direction, of_candidates)


def _read(tallies: Tallies, ranking: Ranking, values: Values, context: Context) -> None:
    """Spends the budget on the best attributes, those of large classes first. A verdict serves
    every class of its instance, and each round asks what the last has made likeliest."""
    members = [tallies.instances.members[label] for label in tallies.labels]

    def claims() -> Iterator[int]:
        queue = sorted(
            ((rank + 2) / log(len(members[row]) + 2) ** 2, row, candidate)
            for row, own in enumerate(ranking.best(values))
            for rank, (candidate, _) in enumerate(own[: settings.CHECKED])
        )
        for _, row, candidate in queue:
            yield from values.wanted(tallies.said.uses(members[row], candidate))

    tokens = settings.TOKENS_A_SIGHTING * int(tallies.said.times.sum())
    tokens = min(max(tokens, settings.FEWEST_TOKENS), settings.MOST_TOKENS)
    for done in range(1, settings.ROUNDS + 1):
        values.ask(claims(), tokens * done // settings.ROUNDS, context)


def _unused_seeds(unused: list[str], label: str, others_are_used: bool) -> Note:
    return Note(
        "seed-attributes-unused",
        "Too little is asked or said about the {attributes} of {label!r}, so {instead} were used. "
        "Good seeds are short nouns that many instances have.",
        attributes=", ".join(map(repr, unused)),
        label=label,
        instead="the other seeds" if others_are_used else "the built-in seeds",
    )


def _too_little(without: int, classes: int, has_log: bool) -> Note:
    remedy = (
        "More documents or queries" if has_log else "A log of searches for them ({option.queries})"
    )
    return Note(
        "no-attributes",
        "No attributes were found for {without:,} of the {classes:,} classes: too little is "
        "asked or said about their instances. " + remedy + " would give more.",
        without=without,
        classes=classes,
    )
