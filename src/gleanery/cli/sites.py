"""`site` and `records`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from gleanery.cli import crawling, exporting, glass_box, library, options, sheets, terminal
from gleanery.core.sheets import Kind
from gleanery.web.settings import CrawlSettings

if TYPE_CHECKING:
    from gleanery.api import KnowledgeBase
    from gleanery.api.site_results import MinedSite, Records, Rows
    from gleanery.export.formats import Format

_KINDS: dict[str | None, list[Kind]] = {
    None: ["person", "paper"],
    "people": ["person"],
    "papers": ["paper"],
}
Sources = Annotated[
    list[str],
    Argument(metavar="SOURCE...", help="Addresses, or folders of saved pages.", show_default=False),
]
Units = Annotated[
    list[str] | None,
    Option("--unit", metavar="NAME", help="Add an installed strategy or oracle. May be repeated."),
]
Without = Annotated[
    list[str] | None,
    Option(metavar="NAME", help="Switch off a strategy or an oracle. May be repeated."),
]
WithEvidence = Annotated[
    bool, Option("--evidence", help="Show each value with its page and the words around it.")
]
Explained = Annotated[
    bool, Option("--explain", help="Show the units, and each round's rules and decisions.")
]


@crawling.with_options
def site(
    sources: Sources,
    crawl: CrawlSettings,
    libraries: Annotated[
        list[str] | None,
        Option(
            "--library",
            metavar="NAME",
            help="dblp, openalex, crossref, or a BibTeX, CSV or JSON Lines file. May be repeated.",
        ),
    ] = None,
    seeds: Annotated[
        str | None, Option(metavar="FILE", help="A list of some of the people who work there.")
    ] = None,
    units: Units = None,
    without: Without = None,
    table: Annotated[
        Literal["people", "papers"] | None, Option(help="Show or export only this table.")
    ] = None,
    rows: exporting.Rows = 20,
    with_evidence: WithEvidence = False,
    explained: Explained = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    model: options.Model = None,
    workers: options.Workers = None,
    kb: options.Kb = None,
) -> None:
    """Find who works at a web site, and what they have written.

    Example: gleanery site https://lab.example.edu/ -o people.csv
    """
    with library.for_mining(kb, model, workers) as base:
        inputs = [*sources, *(libraries or []), *filter(None, [seeds])]
        export = exporting.format_of(format, output, base.path, inputs, _KINDS[table])
        found = base.site(
            *sources,
            seeds=seeds,
            libraries=libraries or (),
            units=units or (),
            without=without or (),
            crawl=crawl,
        )
    chosen = next((each for each in found.tables if each.sheet.name == table), None)
    _View(base, export, output, rows, with_evidence, explained).show(found, chosen)


@crawling.with_options
def records(
    sources: Sources,
    seeds: Annotated[
        str,
        Option(metavar="FILE", help="A CSV file with a few of the records.", show_default=False),
    ],
    crawl: CrawlSettings,
    units: Units = None,
    without: Without = None,
    rows: exporting.Rows = 20,
    with_evidence: WithEvidence = False,
    explained: Explained = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    workers: options.Workers = None,
    kb: options.Kb = None,
) -> None:
    """Find all the records on a web site that are like a few known ones.

    Example: gleanery records https://films.example.org/ --seeds known.csv -o films.csv
    """
    with library.for_mining(kb, None, workers) as base:
        export = exporting.format_of(format, output, base.path, [*sources, seeds], ["record"])
        found = base.records(
            *sources, seeds=seeds, units=units or (), without=without or (), crawl=crawl
        )
    _View(base, export, output, rows, with_evidence, explained).show(found, None)


@dataclass(frozen=True)
class _View:
    base: "KnowledgeBase"
    export: "Format | None"
    output: Path | None
    rows: int
    with_evidence: bool
    explained: bool

    def show(self, found: "MinedSite | Records", only: "Rows[Any] | None") -> None:
        tables = found.tables if only is None else [only]
        console = exporting.console_beside(self.export, self.output)
        if self.export:
            left = exporting.export(found if only is None else only, self.export, self.output)
            exporting.tell_left_out(self.export, left)
        for number, table in enumerate(filter(None, tables)):
            if number and (self.with_evidence or not self.export):
                console.line()
            if self.with_evidence:
                sheets.show_evidence(table.sheet, self.rows, self.base.document, console)
            elif not self.export:
                sheets.show(table.sheet, self.rows)
        if self.explained:
            glass_box.show(found.units, found.steps, self.rows, console)
        terminal.tell_notes(found.notes)
