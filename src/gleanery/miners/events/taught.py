"""What a question brings along to teach its table, and the recipe that keeps it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from gleanery.core.documents import Evidence
from gleanery.core.errors import GleaneryError
from gleanery.core.notes import Note, joined
from gleanery.core.paths import to_path
from gleanery.export.answer import Answer
from gleanery.export.text import counted
from gleanery.language.analyser import Analyser
from gleanery.miners.columns import seed_file
from gleanery.miners.columns.examples import Example, Places, Teaching
from gleanery.miners.columns.llm_prompt import Prompt, Teacher
from gleanery.miners.columns.names import COLUMNS, names
from gleanery.miners.context import Context
from gleanery.miners.events import corrected, query, recipe_file, recipe_passages, seed_query
from gleanery.miners.events.options import Options
from gleanery.miners.events.seeds import Seeds

_DERIVED = "The example rows gave the query “{query}”. If other words fit better, ask with those."
_NO_QUERY = "The example rows don't show which words report their event. Give a query with them."
_SOURCES = {"seed": "example rows", "correction": "corrections", "llm": "a language model"}


def read(options: Options) -> Options:
    """With what its files hold. Their columns follow its own, and its own query counts."""
    if options.recipe is not None:
        found = recipe_file.read(to_path(options.recipe))
        columns = _new(options, COLUMNS.check("recipe", found.columns))
        added = _new(options, COLUMNS.check("recipe", found.add_columns))
        options = replace(
            options,
            recipe=None,
            query=options.query if options.query.strip() else found.query,
            columns=(*options.columns, *columns),
            add_columns=(*added, *options.add_columns),
            recipe_passages=tuple(each.model_dump(mode="json") for each in found.passages),
        )
    if options.seeds is None:
        return options
    header, rows = seed_file.read(options.seeds, _named(options))
    columns = _new(options, COLUMNS.check("seeds", header))
    return replace(options, seeds=None, seed_rows=rows, columns=(*options.columns, *columns))


def _named(options: Options) -> tuple[str, ...]:
    return names((*options.columns, *options.add_columns))


def _new(options: Options, columns: Sequence[str]) -> list[str]:
    own = set(map(str.casefold, _named(options)))
    return [each for each in columns if names([each])[0].casefold() not in own]


def with_query(context: Context, options: Options, analyser: Analyser) -> Options:
    """With the query that its example rows suggest."""
    seeds = Seeds(context, options.seed_rows, names(options.columns), ())
    if not (words := seed_query.derive(seeds.located.values(), analyser)):
        raise GleaneryError(joined([*seeds.notes(), Note("no-seed-query", _NO_QUERY)]))
    context.notes = [*context.notes, Note("seed-query", _DERIVED, query=words)]
    return replace(options, query=words)


class Taught:
    """The examples of one question. What could not be found is told in `notes`."""

    def __init__(self, context: Context, options: Options, notes: list[str]) -> None:
        self._context, self._options, self._kept = context, options, Teaching()
        if options.seed_rows:
            keywords = query.parse(options.query).keywords
            seeds = Seeds(context, options.seed_rows, _named(options), keywords)
            notes += seeds.notes()
            self._kept = seeds.teaching()

    def teaching(self) -> Teaching:
        """Of the example rows, the corrections and the recipe."""
        return _whole(self._context, self._options, self._kept)

    def noting(self, teacher: Teacher | None) -> Teacher | None:
        """The same teacher, whose examples go into the `report` too."""
        if not teacher:
            return None

        def teach(prompt: Prompt, passages: Sequence[Evidence]) -> Teaching:
            self._kept += (found := teacher(prompt, passages))
            return found

        return teach

    def report(self) -> dict[str, Any]:
        """What a recipe will need of the example rows and the teacher."""
        return {"taught": recipe_passages.offsets(self._kept, self._context.all_documents.get)}


def _whole(context: Context, options: Options, own: Teaching) -> Teaching:
    """With the corrections and the recipe. Of two words on a sentence the later counts, unless it
    is a language model's."""
    own += corrected.teaching(context, options)
    old = recipe_passages.from_passages(options.recipe_passages)
    said = {*map(_words, own.examples), *(place.quote for place in own.complete)}
    by_user = {_words(each) for each in own.examples if each.source != "llm"}
    examples = (
        e for e in old.examples if _words(e) not in (said if e.source == "llm" else by_user)
    )
    complete = tuple(place for place in old.complete if place.quote not in said)
    return own + Teaching(tuple(_within(examples, _named(options))), complete, old.documents)


def _words(example: Example) -> str:
    return next((place.quote for place in example.places), "")


def _within(examples: Iterable[Example], columns: Sequence[str]) -> Iterator[Example]:
    """With only these columns, in their letter case. One that had only others is left out."""
    spelled = {name.casefold(): name for name in columns}

    def kept(own: Places) -> Places:
        return {spelled[n.casefold()]: cell for n, cell in own.items() if n.casefold() in spelled}

    for each in examples:
        cells, mined = kept(each.cells), kept(each.mined)
        if any([*cells.values(), *mined.values()]) or (each.sentence and not each.mined):
            partial = frozenset(kept(dict.fromkeys(each.partial, ())))
            yield replace(each, cells=cells, mined=mined, partial=partial)


def recipe(context: Context, options: Options, answer: Answer) -> tuple[str, str]:
    """Its text, and what it holds. It has the corrections as they are now, and names the first
    table's columns even if they were discovered, since other documents would give others."""
    added, stored = names(options.add_columns), context.all_documents.get
    found = (each for sheet in answer.sheets[:1] for each in sheet.columns)
    columns = options.columns or tuple(c.name for c in found if c.name not in added)
    named = (*names(columns), *added)
    own = recipe_passages.from_offsets(answer.report.get("taught", ()), stored)
    learning = replace(options, fast=False)  # A fast question is given no corrections.
    whole = _whole(replace(context, options=learning), learning, own)
    whole = replace(whole, examples=tuple(_within(whole.examples, named)))
    passages = recipe_passages.passages(whole, stored)
    asked = {"query": " ".join(options.query.split()), "columns": columns}
    text = recipe_file.written(asked | {"add_columns": options.add_columns, "passages": passages})
    counts = Counter(each["source"] for passage in passages for each in passage["examples"])
    told = f"{counted(len(named), 'column')} and {counted(counts.total(), 'example')}"
    if counts:
        parts = (f"{counts[own]:,} from {said}" for own, said in _SOURCES.items() if counts[own])
        told += f" ({', '.join(parts)})"
    quoting = f" It quotes {counted(len(passages), 'document')}." if passages else ""
    return text, f"It has {told}.{quoting}"
