"""The miner of records, as the registry has it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from gleanery.core.errors import UsageError
from gleanery.core.facts import Result
from gleanery.core.notes import Note
from gleanery.core.options import COUNT, Control, Form, as_given, option
from gleanery.core.shapes import Role, Shape
from gleanery.core.sheets import Sheet
from gleanery.miners.base import Report
from gleanery.miners.context import Context
from gleanery.miners.looping.declaration import LoopMiner, LoopOptions
from gleanery.miners.records.views import Records
from gleanery.sites.site import Site

RECORD = Shape(
    "record",
    ("record", "records"),
    others=Role(several=True, findable=True, untyped=True, node="Text"),
    predicate="record",
    node="Record",
)


@dataclass(frozen=True, kw_only=True)
class Options(LoopOptions):
    seeds: Any = option(
        (),
        Form(as_given, "file", metavar="FILE"),
        "A CSV file with a few of the records. Without it, the site's lists are found.",
        keeping="saved",
        section="",
        split=(
            Control("examples", "examples", "Examples, if you like, spelled as on the site"),
            Control("seeds", "file", "Or a file of examples", "A CSV file with a header."),
        ),
    )
    list: int = option(
        1,
        COUNT,
        "Without seeds, which of the site's lists to give. The notes name the others.",
        keeping="id unless default",
        told="list {}",
    )
    columns: tuple[str, ...] = ()
    """Those of the seeds."""

    def context(self, report: Report) -> str:
        """Each list has its own, so that a row which was corrected in one joins no other."""
        site = super().context(report).split("\n")
        return "\n".join(line if self.columns else f"{line} list {self.list}" for line in site)


class RecordMiner(LoopMiner[Options, Records]):
    """Find a web site's records: its main list, or all that are like a few known ones.

    Example: gleanery records https://films.example.org/ -o films.csv
    """

    name = command = "records"
    label = "Records"
    about = "Give a site, and get what it lists as a table. Examples choose the columns."
    button = "Find records"
    options = Options
    uses = ("workers",)
    view = Records
    tables = learns_from = (Sheet.of("records", RECORD),)
    sources = ("miners/looping", "sites", "formats")
    people_first = False

    def check(self, options: Options) -> None:
        from gleanery.miners.records import miner

        options.choice.check(miner.NAMES)

    def prepare(self, context: Context, options: Options) -> Options:
        from gleanery.formats.known import known_records

        if isinstance(options.seeds, tuple) and not options.seeds:
            return super().prepare(context, options)
        if options.list > 1:
            raise UsageError(Note("list-with-seeds", "{option.list} is for a site with no seeds."))
        columns, rows = known_records(options.seeds)
        whole = [{name: row.get(name, "") for name in columns} for row in rows]
        return super().prepare(context, replace(options, seeds=whole, columns=tuple(columns)))

    def title(self, options: Options) -> str:
        return ": ".join(filter(None, [super().title(options), ", ".join(options.columns)]))

    def details(self, options: Options) -> list[str]:
        return list(options.columns)

    def mine(self, context: Context, options: Options) -> Result:
        from gleanery.miners.records import miner

        site, lessons = Site(context.pages(options.pages)), context.lessons()
        given = options.columns, options.seeds, options.choice
        found = miner.mine(site, *given, context.progress, lessons, options.list)
        return replace(found, report={**found.report, "focus": True})

    def describe(self, options: Options, report: Report) -> Sequence[Sheet]:
        return [Sheet.of("records", RECORD, report.get("columns", options.columns))]


RECORDS = RecordMiner()
