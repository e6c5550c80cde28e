"""The commands that find more of a kind, and that delete the saved classes."""

from dataclasses import replace

from gleanery.core.notes import Note
from gleanery.core.shapes import Shape
from gleanery.miners.base import PARSING, Task
from gleanery.miners.classes import table
from gleanery.miners.classes.options import ExpandOptions, ForgetOptions, Options
from gleanery.miners.classes.views import FoundClasses
from gleanery.miners.context import Context

MOST_EXPANDED = 300
"""The documents that `expand` reads, of those that mention an example."""
_CUT = (
    "Read the best {most} of the {total:,} documents that mention an example. "
    "{action.classes} reads them all."
)


class Expand(Task[ExpandOptions, FoundClasses]):
    """Find more things of the same kind as a few examples.

    Example: gleanery classes expand "aspirin, ibuprofen"
    """

    command = "classes expand"
    options = ExpandOptions
    uses = ("from", *PARSING)
    view = FoundClasses

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return (table.INSTANCE,)

    def run(self, context: Context, options: ExpandOptions) -> FoundClasses:
        from gleanery.miners.classes import expansion
        from gleanery.miners.classes.survey import Survey

        ids = context.corpus.rank(expansion.spellings(options.examples))
        batches = context.batches(ids[:MOST_EXPANDED])
        survey = Survey(batches, context.model, context.pool, context.progress, context.scratch)
        found = expansion.expand(survey, options.examples)
        notes = [*found.notes, *context.scope_notes()]
        if len(ids) > MOST_EXPANDED:
            notes.append(Note("examples-cut", _CUT, most=MOST_EXPANDED, total=len(ids)))
        report = {**found.report, "chosen": set(map(table.class_of, found.facts))}
        results = [replace(found, notes=notes, report=report)]
        answer: FoundClasses = context.miner.answer(Options(), results, context.setup.path)
        return answer


class Forget(Task[ForgetOptions, int]):
    """Remove the saved classes, and the entity types that were learned from them.

    Example: gleanery classes forget --queries
    """

    command = "classes forget"
    options = ForgetOptions

    def run(self, context: Context, options: ForgetOptions) -> int:
        context.forget_answers()
        return context.forget_queries() if options.queries else 0

    def tell(self, options: ForgetOptions, outcome: int) -> str:
        also = f" Stored queries erased: {outcome:,}." if options.queries else ""
        return f"Removed the saved classes and the learned types.{also}"
