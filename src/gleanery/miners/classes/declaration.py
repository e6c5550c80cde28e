"""The class miner and the search for attributes that follows it, as the registry has them."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace
from hashlib import blake2b
from itertools import chain
from typing import Any

from gleanery.core.entities import ListedType
from gleanery.core.errors import UsageError
from gleanery.core.facts import Fact, Result
from gleanery.core.notes import Note
from gleanery.core.paths import to_path
from gleanery.core.scope import Scope
from gleanery.core.sheets import Sheet
from gleanery.export.answer import Answer
from gleanery.miners.base import Miner, Report
from gleanery.miners.classes import table, tasks
from gleanery.miners.classes.items import Concept
from gleanery.miners.classes.options import Lenses, Options
from gleanery.miners.classes.views import FoundClasses
from gleanery.miners.context import Context

_NO_QUERIES = (
    "{option.strict} takes only whole search queries for instances, and the knowledge base has "
    "none. Give a log with {option.queries}, or ask without {option.strict}."
)


class AttributeMiner(Miner[Options, Answer]):
    """Saved apart, so that other seeds don't mean mining the classes again."""

    name = "attributes"
    options = Options
    tables = (table.ATTRIBUTES,)
    learns_from = (table.INSTANCES, table.ATTRIBUTES)

    def depends(self, context: Context, options: Options) -> Mapping[str, str]:
        from gleanery.language.neural import networks

        reader = (
            "" if options.fast else networks.reader(context.setup.reader, context.progress).name
        )
        return {
            "model": context.model.name,
            "reader": reader,
            "seeds": options.seed_attributes or "",
        }

    def mine(self, context: Context, options: Options) -> Result:
        from gleanery.miners.classes.attributes.miner import find_attributes

        found = find_attributes(context.earlier, context, options)
        return Result(list(table.attribute_facts(found.by_class)), found.notes)

    def complete(self, facts: Sequence[Fact], report: Report) -> Sequence[Fact]:
        return list(map(table.completed_attribute, facts))


class ClassMiner(Miner[Options, FoundClasses]):
    """Find the kinds of thing in the documents, their instances and their attributes.

    Example: gleanery classes --from articles/ --queries searches.csv -o classes.csv
    """

    name = command = "classes"
    label = "Classes"
    about = "Find the kinds of thing that the documents name, with their members and attributes."
    button = "Find classes"
    options = Options
    lenses = Lenses
    view = FoundClasses
    tables = (table.INSTANCES,)
    gives_types = True
    follower = AttributeMiner()
    tasks = (tasks.Expand(), tasks.Forget())

    def prepare(self, context: Context, options: Options) -> Options:
        if options.known:
            from gleanery.miners.classes.vocabulary_file import read_vocabulary

            concepts = read_vocabulary(to_path(options.known))
            options = replace(options, concepts=tuple(map(astuple, concepts)))
        if options.queries:
            from gleanery.miners.classes.query_log import QueryLog

            withheld = context.add_queries(log := QueryLog(to_path(options.queries)))
            context.notes = [*log.notes, *withheld]
        if options.strict and not any(context.queries()):
            raise UsageError(Note("no-queries", _NO_QUERIES))
        return options

    def identity(self, options: Options) -> dict[str, Any]:
        concepts = [Concept(*each) for each in options.concepts]
        known = blake2b(repr(concepts).encode(), digest_size=16).hexdigest() if concepts else None
        return super().identity(options) | {"known": known}

    def depends(self, context: Context, options: Options) -> Mapping[str, str]:
        reader = "" if options.fast else context.setup.reader or os.environ.get("GLEANERY_READER")
        return {"model": context.model.name, "reader": reader or ""}

    def mine(self, context: Context, options: Options) -> Result:
        from gleanery.miners.classes import miner
        from gleanery.miners.classes.survey import Survey
        from gleanery.miners.classes.unstated import Unstated

        batches, kept = context.batches(), context.document_cache("statements")
        survey = Survey(
            batches,
            context.model,
            context.pool,
            context.progress,
            context.scratch,
            kept,
            options.room,
        )
        concepts = [Concept(*each) for each in options.concepts]
        oracle = None if options.fast else lambda: context.oracle
        sample = chain.from_iterable(context.batches(shuffled=True))
        unstated = Unstated(sample, context.model, context.pool, oracle)
        return miner.mine(survey, batches.titles(), context.queries(), concepts, options, unstated)

    def describe(self, options: Options, report: Report) -> Sequence[Sheet]:
        """With the column `new` only if there is a vocabulary to be new to."""
        columns = (c for c in table.INSTANCES.columns if options.concepts or c.name != "new")
        return [replace(table.INSTANCES, columns=tuple(columns))]

    def complete(self, facts: Sequence[Fact], report: Report) -> Sequence[Fact]:
        return table.completed_instances(facts, report)

    def arrange(self, sheets: Sequence[Sheet], report: Report) -> Sequence[Sheet]:
        """By class, the corrected rows first. Mined attributes go with a class's last instance."""
        every = [fact for sheet in sheets for fact in sheet.facts]
        places = {name: at for at, name in enumerate(table.bare_classes(every, report))}

        def ordered(facts: Sequence[Fact]) -> tuple[Fact, ...]:
            kept = (fact for fact in facts if table.class_of(fact) in places)
            return tuple(sorted(kept, key=lambda f: (places[table.class_of(f)], not f.corrected)))

        return [replace(sheet, facts=ordered(sheet.facts)) for sheet in sheets]

    def types(self, answer: FoundClasses) -> Sequence[ListedType] | None:
        from gleanery.miners.classes import entity_types

        is_whole = answer.options.scope == Scope() and not answer.options.strict
        return entity_types.learn([c for c in answer if c.instances]) if is_whole else None

    def through(self, answer: FoundClasses, lenses: Lenses) -> Answer:
        return answer.only(lenses.label) if lenses.label else answer


CLASSES = ClassMiner()
