"""`tables`."""

import gc
import os
import shlex
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gleanery.cli import (
    crawling,
    documents,
    evidence,
    explain,
    exporting,
    grid,
    library,
    options,
    terminal,
)
from gleanery.cli.terminal import counted
from gleanery.core.errors import UsageError
from gleanery.export.formats import FORMATS
from gleanery.web.settings import CrawlSettings

if TYPE_CHECKING:
    from gleanery.api import Tables


@crawling.with_options
def tables(
    query: options.Query,
    sources: options.From = None,
    where: options.Where = None,
    since: options.Since = None,
    until: options.Until = None,
    limit: Annotated[
        int | None, Option(min=1, metavar="N", help="Read only the N best-matching documents.")
    ] = None,
    denied: Annotated[bool, Option("--denied", help="Keep the events that are denied.")] = False,
    no_merge: Annotated[
        bool, Option("--no-merge", help="Don't join names and reports across documents.")
    ] = False,
    min_confidence: Annotated[
        float | None, Option(metavar="0..1", help="Leave out the rows below this confidence.")
    ] = None,
    number: Annotated[
        int | None, Option("--table", min=1, metavar="N", help="Show or export only this table.")
    ] = None,
    rows: exporting.Rows = 20,
    with_evidence: Annotated[
        bool, Option("--evidence", help="Show each row with its documents and sentences.")
    ] = False,
    explained: Annotated[
        bool, Option("--explain", help="Show the patterns, paraphrases and counters.")
    ] = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    text_field: options.TextField = None,
    title_field: options.TitleField = None,
    date_field: options.DateField = None,
    id_field: options.IdField = None,
    day_first: options.DayFirst = None,
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    kb: options.Kb = None,
    crawl: CrawlSettings = crawling.DEFAULT,
) -> None:
    """Build tables of the events that a few words describe.

    Example: gleanery tables "acquire merger" --from articles/ -o deals.csv
    """
    from gleanery.api import scopes

    _refuse_paths(query)
    scopes.make(where, since, until)  # A mistake is reported before anything is added.
    if not sources and (
        text_field or title_field or date_field or id_field or day_first is not None
    ):
        raise UsageError(
            "The field and date-order options say how to read files: they need --from."
        )
    if not sources and crawl != crawling.DEFAULT:
        raise UsageError("The crawl options say how to fetch a site: they need --from.")
    with library.opened(kb, workers=workers) as base:
        export = exporting.format_of(format, output, base.path, sources or [], ["row"])
        report = (
            base.add(
                *sources,
                text_field=text_field,
                title_field=title_field,
                date_field=date_field,
                id_field=id_field,
                day_first=day_first,
                crawl=crawl,
            )
            if sources
            else None
        )
    if report:
        documents.show_added(report, terminal.tell)
    gc.disable()  # The process ends soon after mining, and a collection then would take seconds.
    with library.opened(kb, model, workers, cluster) as base:
        found = base.tables(
            query,
            where=where,
            since=since,
            until=until,
            limit=limit,
            denied=denied,
            merge=not no_merge,
            min_confidence=min_confidence,
        )
    if number and found and number > len(found):
        raise UsageError(
            f"There is no table {number}: the query gives {counted(len(found), 'table')}."
        )
    chosen = found.only(number - 1) if number and found else found
    console = terminal.err if export and not output else terminal.out
    if export and exporting.export(chosen, export, output):
        label = FORMATS[export].label
        terminal.tell_notes([f"{label} holds one table. The others:", *_others(found, 0)])
    if found and with_evidence:
        evidence.show(chosen.sheets[0], rows, chosen[0].documents.__getitem__, console)
    elif found and not export:
        grid.show(chosen.sheets[0], rows)
    if not export and (others := _others(found, (number or 1) - 1)):
        terminal.show("\n".join(["", "Other tables:", *others]))
    if explained:
        explain.show(chosen, console)
    terminal.tell_notes(found.notes)


def _refuse_paths(query: list[str]) -> None:
    """A plain word is a query word, even if a folder has that name."""
    from gleanery.api.paths import to_path
    from gleanery.read.addresses import is_address, without_credentials

    for word in [*query, *" ".join(query).split()]:
        if is_address(word):
            raise UsageError(
                f"{without_credentials(word)!r} is an address, not a word to look for. "
                "To crawl it, write --from before it."
            )
        path = to_path(word)
        has_folder = bool(path.name) and ("/" in word or os.sep in word)
        try:
            found = path.exists() if has_folder else bool(path.suffix) and path.is_file()
        except OSError:  # Such as a query that is too long to be a name.
            continue
        if found or word in (".", "./", "..", "../"):
            raise UsageError(
                f"{word!r} is a {'folder' if path.is_dir() else 'file'}, not a word to look for. "
                f"To read it, write --from {shlex.quote(word)}. Each source needs its own --from."
            )


def _others(found: "Tables", shown: int) -> list[str]:
    return [
        f"  --table {index + 1}  {table.name}: {counted(len(table.rows), 'row')}"
        for index, table in enumerate(found)
        if index != shown
    ]
