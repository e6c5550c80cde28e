"""The event miner, as the registry has it."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import TYPE_CHECKING, Any

from gleanery.core.corrections import Correction
from gleanery.core.documents import Document, Evidence
from gleanery.core.facts import Result
from gleanery.core.notes import Note
from gleanery.core.options import COUNT, option
from gleanery.core.rows import Rows
from gleanery.core.shapes import Role, Shape
from gleanery.core.sheets import Column, Sheet
from gleanery.export.answer import Answer
from gleanery.export.flat import Grid
from gleanery.miners.base import PARSING, Miner, Report, Task
from gleanery.miners.columns.names import names
from gleanery.miners.context import Context
from gleanery.miners.events.options import Lenses, Options
from gleanery.miners.events.views import Tables, Topics
from gleanery.miners.scopes import Scoped

if TYPE_CHECKING:
    from gleanery.language.analyser import Analyser

EVENT = Shape(
    "row",
    ("row", "rows"),
    others=Role(several=True, names="capitalised"),
    statuses=("happened", "planned", "possible", "cancelled", "denied"),
    reported=True,
    node="Event",
    term="schema:Event",
)
_NO_TOPIC = (
    "No kind of event is reported often enough in these documents to suggest it. "
    "Add more documents, or ask for a table with a verb that they use."
)


@dataclass(frozen=True, kw_only=True)
class TopicOptions(Scoped):
    count: int = option(10, COUNT, "How many to suggest.")


class Suggest(Task[TopicOptions, Topics]):
    """Suggest queries: the events that the documents report most.

    A topic is a verb, or a noun for an event or a figure. Patterns alone count the documents of a
    sample that give it two parties or a figure, less those that repeat another.

    Example: gleanery topics --from articles/ --count 20
    """

    command = "topics"
    options = TopicOptions
    uses = ("from", *PARSING)
    view = Topics

    def run(self, context: Context, options: TopicOptions) -> Topics:
        from gleanery.miners.events import topics

        found, notes = [], tuple(context.scope_notes())
        if len(context.corpus):
            with _analyser(context) as analyser:
                found = topics.suggest(analyser, options.count)
            notes = notes if found else (Note("no-topic", _NO_TOPIC), *notes)
        rows = (
            (each.query, each.events, "; ".join(map(": ".join, each.example.items())))
            for each in found
        )
        grid = Grid.of("topics", ["query", "events", "example"], rows)
        return context.listing(Topics, grid, found, notes)


class Events(Miner[Options, Tables]):
    """Build tables of the events that a few words describe.

    The terminal shows the first table and lists the others. It shows dates resolved, and the end of
    each row's first source with the number of others. A narrow window leaves columns out and names
    them; confidence takes a width of 120. A query word that is a path, such as articles/, is
    refused as a forgotten source.

    Example: gleanery tables "acquire merger" --from articles/ -o deals.csv
    """

    name = command = "tables"
    label = "Events"
    about = "Name a kind of event, and get a table of who did what, when and for how much."
    button = "Make a table"
    options = Options
    lenses = Lenses
    uses = ("from", "reader", *PARSING)
    view = Tables
    tables = (Sheet.of("events", EVENT),)
    shares_facts = True
    sources = ("miners/columns",)
    tasks = (Suggest(),)

    def doing(self, given: Mapping[str, Any]) -> str:
        return f"Finding “{given['query']}”" if given["query"] else "Learning from the examples"

    def prepare(self, context: Context, options: Options) -> Options:
        from gleanery.miners.events import query

        if options.seeds is not None or options.recipe is not None or not options.query.strip():
            from gleanery.miners.events import taught

            options = taught.read(options)
            if not options.query.strip():
                with _analyser(context) as analyser:
                    options = taught.with_query(context, options, analyser)
        query.parse(options.query)  # One with no word is refused, even if there is no document.
        return options

    def identity(self, options: Options) -> dict[str, Any]:
        held = {"seeds": options.seed_rows, "recipe": options.recipe_passages}
        return super().identity(options) | {
            name: blake2b(json.dumps(own).encode(), digest_size=16).hexdigest()
            for name, own in held.items()
            if own
        }

    def title(self, options: Options) -> str:
        return options.query

    def heading(self, options: Options) -> str:
        return options.query

    def details(self, options: Options) -> list[str]:
        added = (f"+\N{NO-BREAK SPACE}{name}" for name in names(options.add_columns))
        modes = (mode for mode in ("fast", "thorough") if getattr(options, mode))
        return [*names(options.columns), *added, *modes]

    def depends(self, context: Context, options: Options) -> Mapping[str, str]:
        from gleanery.language.neural import networks

        if options.fast:
            return {"model": context.model.name}
        reader = networks.reader(context.setup.reader, context.progress)
        return {"model": context.model.name, "reader": reader.name}

    def reusable(self, options: Options, report: Report) -> bool:
        """With a language model, the notes tell what this very call has sent."""
        return not options.llm_model

    def teachers(self, options: Options, made: Sequence[Correction]) -> list[Correction]:
        own = [each for each in made if each.kind == EVENT.kind]
        if options.fast or not own:
            return []
        from gleanery.miners.events import corrected

        return corrected.of_query(options.query, own)

    def mine(self, context: Context, options: Options) -> Result:
        from gleanery.miners.events import miner, query, sketch
        from gleanery.miners.events.taught import Taught

        asked = query.parse(options.query)
        if context.setup.preview and _is_first(context, options):
            with _analyser(context) as analyser:
                context.preview(sketch.mine(asked, analyser, options))
        oracle = None if options.fast else context.oracle
        notes: list[str] = []
        taught = Taught(context, options, notes)
        teaching, teacher = taught.teaching(), None
        if options.llm_model:
            from gleanery.miners.columns import llm

            teacher = taught.noting(llm.teacher(context, options, notes))
        with _analyser(context) as analyser:
            found = miner.mine(asked, analyser, options, oracle, teaching, teacher)
        report = {**found.report, **taught.report(), "words": asked.keywords}
        return replace(found, notes=(*found.notes, *notes), report=report)

    def describe(self, options: Options, report: Report) -> Sequence[Sheet]:
        added = names(options.add_columns)
        return [
            Sheet(
                table["name"],
                EVENT,
                tuple(Column(**column) for column in table["columns"]),
                named=(*names(options.columns), *added),
                added=added,
                words=tuple(table["verbs"]),
            )
            for table in report.get("tables", ())
        ]

    def arrange(self, sheets: Sequence[Sheet], report: Report) -> Sequence[Sheet]:
        """The surest rows first. A table that has only ever had doubtful ones is left out."""
        return [
            replace(sheet, facts=Rows.of(sheet.facts).surest_first())
            for sheet, table in zip(sheets, report.get("tables", ()), strict=True)
            if sheet.facts or table["filled"]
        ]

    def sentences(
        self, report: Report, document: Callable[[str], Document | None]
    ) -> Iterable[Evidence] | None:
        from gleanery.miners.events.matches import sentences

        documents = filter(None, map(document, report.get("matching", ())))
        return sentences(documents, words) if (words := report.get("words")) else None

    def remarks(self, context: Context, answer: Tables) -> Iterable[str]:
        return answer.coverage.notes

    def recipe(self, context: Context, answer: Tables) -> tuple[str, str]:
        """The text of the recipe for a saved answer, and what it holds."""
        from gleanery.miners.events import taught

        return taught.recipe(context, answer.options, answer)

    def through(self, answer: Tables, lenses: Lenses) -> Answer:
        return answer.uncovered_documents() if lenses.uncovered else answer


def _is_first(context: Context, options: Options) -> bool:
    """Whether the user has not yet added to its table, or said what belongs in it."""
    given = options.add_columns or options.seed_rows or options.recipe_passages
    return not (given or context.corrections(replace(options, fast=False)))


@contextmanager
def _analyser(context: Context) -> Iterator["Analyser"]:
    from gleanery.language.hierarchy import Hierarchy
    from gleanery.language.sentence_cache import CachedAnalyser

    listed = context.listed_types
    kept = context.document_cache("sentences", listed)
    analyser = CachedAnalyser(context.corpus, context.parser, Hierarchy(listed), kept)
    yield analyser
    analyser.save()


EVENTS = Events()
