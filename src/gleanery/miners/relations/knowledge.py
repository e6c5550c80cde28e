"""What the extractor starts from: the user's facts and corrections, and other miners' facts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.core.documents import Document
from gleanery.core.facts import Fact
from gleanery.core.protocols import Corpus
from gleanery.core.sheets import Sheet
from gleanery.language.analyser import Analyser
from gleanery.language.hierarchy import Hierarchy
from gleanery.miners.context import Context
from gleanery.miners.relations import model
from gleanery.miners.relations.items import Triple
from gleanery.miners.relations.miner import RelationFinder
from gleanery.miners.relations.options import EvaluateOptions, ExtractOptions
from gleanery.miners.relations.settings import Settings
from gleanery.miners.relations.teaching import Taught

_TRUE = ("stated", "happened")


def extractor(
    context: Context, settings: Settings, facts: Sequence[Triple] | None = None
) -> RelationFinder:
    """With `facts` in place of the user's stored ones."""
    analyser = Analyser(context.whole_corpus, context.parser, Hierarchy(context.listed_types))
    taught = Taught(context.lessons())
    return RelationFinder(analyser, known(context, facts), settings, context.progress, taught)


def asking(context: Context, options: ExtractOptions | EvaluateOptions) -> RelationFinder:
    """With the reader, unless it is to be fast."""
    settings = Settings(options.min_confidence, options.paths)
    if isinstance(options, ExtractOptions):
        settings = replace(settings, named=options.relations, thorough=options.thorough)
    miner = extractor(context, settings)
    if options.fast:
        return miner
    return replace(miner, oracle=context.oracle)


def known(context: Context, facts: Sequence[Triple] | None = None) -> list[Triple]:
    if facts is None:
        facts = [Triple(s, r, o, found_by=(file,)) for s, r, o, file in context.known_facts()]
    others = (
        triple
        for miner, sheet in context.others()
        for fact in sheet.facts
        if fact.status in _TRUE
        for triple in _triples(sheet, fact, miner)
    )
    return [*facts, *sorted(others, key=lambda triple: triple.key)]


def trained(context: Context) -> model.Model | None:
    stored = context.trained()
    return model.from_plain(json.loads(stored[1])) if stored else None


def documents(corpus: Corpus) -> list[Document]:
    return [replace(corpus.document(id), page="") for id in corpus.sample(len(corpus))]


def _triples(sheet: Sheet, fact: Fact, miner: str) -> Iterator[Triple]:
    """From each person in a row, or else from its first value, to each value of its other cells."""
    telling = (n for n in fact.fields if not (sheet.role(n).aside or sheet.role(n).choices))
    values = [(name, value) for name in telling for value in fact.fields[name]]
    people = [(name, value) for name, value in values if value.type == "Person"]
    is_subject = sheet.shape.is_entity or not (sheet.keys or sheet.shape.reported)
    prefix = "" if is_subject else f"{fact.predicate} "
    others = {name: [each for each in values if each[0] != name] for name in fact.fields}
    for own, subject in people or values[:1]:
        for name, value in others[own]:
            yield Triple(
                subject.entity or subject.text,
                "_".join(f"{prefix}{name}".lower().split()),
                value.entity or value.text,
                fact.confidence,
                value.evidence,
                (miner,),
                value.type,
                value.value is None and value.text[:1].isupper(),
            )
