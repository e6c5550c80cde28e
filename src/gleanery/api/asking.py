"""The one path of every question: the saved answer or else the miner, then the corrections."""

import gc
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import lru_cache
from typing import Any

from gleanery.api import shelves
from gleanery.api.saved import LAST_CORRECTION, Saved, shared_facts
from gleanery.core import notes
from gleanery.core import options as declarations
from gleanery.core.corrections import digest
from gleanery.core.documents import Document
from gleanery.core.errors import GleaneryError
from gleanery.core.facts import Fact, Result
from gleanery.core.rows import Facts, Rows
from gleanery.core.scope import Scope
from gleanery.core.sheets import Sheet
from gleanery.export.answer import Answer
from gleanery.formats import encoding
from gleanery.miners import checks
from gleanery.miners.base import Command, Task
from gleanery.miners.context import Context, Setup
from gleanery.miners.registry import BUILT_IN, AnyMiner
from gleanery.miners.scopes import Scoped
from gleanery.store import corrections, database, learned_types, runs
from gleanery.store.corpus import StoredCorpus


def call(
    setup: Setup, miner: AnyMiner, command: Command[Any, Any], given: Mapping[str, object]
) -> Any:
    """Runs a miner, or one of its tasks, with the options that a caller gave."""
    options = declarations.make(command.options, given)
    with opened(setup, miner, options) as context:
        if isinstance(command, Task):
            outcome = command.run(context, options)
            doubts = encoding.current().notes
            return replace(outcome, notes=(*doubts, *outcome.notes)) if doubts else outcome
        context.options = miner.prepare(context, options)
        return ask(context)


@contextmanager
def opened(setup: Setup, miner: AnyMiner, options: object) -> Iterator[Context]:
    named = options.encoding if isinstance(options, declarations.Encoded) else None
    with collector_paused(), encoding.decoding(named), ExitStack() as stack:
        yield Context(setup, miner, options, stack, shared_facts)


def ask(context: Context) -> Answer:
    """Each stage is mined only if its saved run is missing or stale."""
    miner, options, db = context.miner, context.options, context.db
    revision = database.revision(db)
    if isinstance(options, Scoped) and not len(context.corpus):
        return solid(present(context, [Result((), report={"counts": {"documents": 0}})], ""))
    question = miner.identity(options)
    said = {"notes": list(map(notes.to_plain, context.notes))}
    asked = json.loads(json.dumps(question | declarations.to_plain(options) | said))
    types_before = learned_types.load(db)  # Saving drops those of the answer that it replaces.
    # A later stage may refuse an option, so until the last the question stays as it was.
    unsettled = {each.name for each in declarations.declared(miner.options) if each.is_adjustable}
    before = runs.asked(db, question) or {n: v for n, v in asked.items() if n not in unsettled}
    results: list[Result] = []
    for stage in miner.stages:
        context.miner = stage
        versions = {"program": miner.version, **stage.depends(context, options)}
        versions["lessons"] = digest(context.corrections())
        run = runs.Run(stage.name, question, revision, versions, asked)
        results.append(_result(context, run, asked if stage is miner.stages[-1] else before))
        if stage.follower or stage.gives_types:
            context.earlier = solid(miner.answer(options, results, context.setup.path))
        if stage.gives_types and (types := stage.types(context.earlier)) is not None:
            revision = learned_types.save(db, run, types, types_before).revision
    context.miner = miner
    runs.update_asked(db, run)
    return solid(present(context, results, run.id))


def _result(context: Context, run: runs.Run, asked: Mapping[str, Any]) -> Result:
    """Gives one stage's result, as corrected. A new one is saved with `asked` as its question."""
    stage, db = context.miner, context.db
    with database.reading(db):
        report, facts = runs.report_of(db, run), shelves.mined(db, run)
    if report is None or facts is None or not stage.reusable(context.options, report):
        last = max((each.id for each in corrections.every(db)), default=0)
        found = stage.mine(context, context.options)
        if not any(stage in miner.stages for miner in BUILT_IN):
            _check(context, found)
        said = {"notes": [notes.to_plain(notes.as_note(note)) for note in found.notes]}
        report = json.loads(json.dumps({**found.report, **said, LAST_CORRECTION: last}))
        paged = list(runs.with_pages(db, found.facts))
        facts = Facts(_identified(Saved(stage, run, report), paged))
        runs.save(db, replace(run, asked=asked), facts.mined, report)
    saved = Saved(stage, run, report)
    return saved.result(saved.corrected(db, facts))


def _check(context: Context, found: Result) -> None:
    miner, db = context.miner, context.db
    corpus = StoredCorpus(db, Scope(), every_language=True)
    tables = miner.describe(context.options, found.report)
    if fault := next(checks.of_result(found, tables, lru_cache(100)(corpus.document)), None):
        raise GleaneryError(f"The installed miner {miner.name!r} {fault}. Nothing was saved.")


def _identified(saved: Saved, facts: Sequence[Fact]) -> list[Fact]:
    taken: set[str] = set()
    tables = (next(t for t in saved.tables if t.takes(fact.predicate)) for fact in facts)
    return [
        table.identified(fact, f"{saved.run.id}-", taken)
        for table, fact in zip(tables, facts, strict=True)
    ]


def present(context: Context, results: Sequence[Result], id: str) -> Answer:
    """The corrected results of a question's stages, as its miner's view with all the notes."""
    miner = context.miner
    answer: Answer = miner.answer(context.options, results, context.setup.path)
    loaded: dict[str, Document] | None = None
    if any(shape.reported for shape in miner.shapes):  # Their exports tell of the documents too.
        corpus, loaded = StoredCorpus(context.db, context.scope), {}
        for sheet in answer.sheets:
            loaded |= _documents(corpus, sheet)
    of_scope = context.scope_notes() if isinstance(context.options, Scoped) else ()
    said = (*answer.notes, *context.notes, *of_scope, *miner.remarks(context, answer))
    said += tuple(encoding.current().notes)
    said = tuple(sorted(said, key=lambda note: not notes.is_warning(note)))
    return replace(answer, id=id, notes=said, loaded=loaded)


def _documents(corpus: StoredCorpus, sheet: Sheet) -> dict[str, Document]:
    """Those that a table's rows cite, and those that corrections may bring into it."""

    def of(facts: Iterable[Fact]) -> set[str]:
        own = list(filter(sheet.holds, facts))
        values = (value for fact in own for cell in fact.fields.values() for value in cell)
        return {place.doc for each in (own, values) for one in each for place in one.evidence}

    facts = Rows.of(sheet.facts).facts
    known = facts.derived(("documents", sheet.name), lambda: corpus.for_export(of(facts.mined)))
    return known | corpus.for_export(of(facts.changed.values()).difference(known))


def solid(answer: Answer) -> Answer:
    """With its rows made, and in tuples."""
    facts = list(answer.facts)

    def rows(own: Sequence[Fact]) -> tuple[Fact, ...]:
        is_made = isinstance(own, Rows) and own.facts is answer.facts
        return tuple(Rows.of(own).among(facts) if is_made else own)

    sheets = tuple(replace(sheet, facts=rows(sheet.facts)) for sheet in answer.sheets)
    return replace(answer, facts=facts, sheets=sheets)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Mining makes millions of small cyclic objects that all stay alive until it ends.

    `gc.disable()` would not last: spaCy calls `gc.enable()` whenever it loads a model.
    """
    threshold = gc.get_threshold()[0]
    gc.set_threshold(0)
    try:
        yield
    finally:
        if threshold:
            gc.set_threshold(threshold)
