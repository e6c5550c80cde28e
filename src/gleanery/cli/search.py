"""`search`."""

from typing import Annotated, Any

from rich.padding import Padding
from typer import Argument, Option

from gleanery.api import Scoped, json
from gleanery.cli import declared, library, options, terminal
from gleanery.cli.marks import marked
from gleanery.cli.wording import worded


@declared.taking(Scoped)
def search(
    query: Annotated[list[str], Argument(metavar="QUERY", help="A few words.", show_default=False)],
    limit: Annotated[int, Option(min=1, metavar="N", help="How many passages to show.")] = 10,
    format: options.TextOrJson = "table",
    kb: options.Kb = None,
    **values: Any,
) -> None:
    """Show the passages that have all of some words.

    Any inflection matches. For a phrase, put double quotes inside the query. Nothing else is an
    operator, so AT&T and covid-19 are safe.

    Example: gleanery search buy '"pet food"' --since 2024
    """
    with library.opened(kb) as base:
        hits = base.search(query, limit=limit, **declared.given(Scoped, values))
    if format == "json":
        passages = [
            json.evidence(hit.passage)
            | {"marks": hit.marks, "title": hit.title or None, "date": hit.date}
            for hit in hits
        ]
        notes = list(map(worded, hits.notes))
        terminal.send(json.dumps({"passages": passages, "total": hits.total, "notes": notes}))
    else:
        for hit in hits:
            about = terminal.line(" ".join([hit.date or "", hit.title]), "dim")
            terminal.out.print(terminal.line(hit.passage.doc, "bold"), about, sep="  ")
            passage = marked(hit.passage.quote, hit.marks, terminal.out)
            terminal.out.print(Padding(passage, (0, 0, 1, 2), expand=False))
    terminal.tell_notes(hits.notes)
