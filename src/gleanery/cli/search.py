"""`search`."""

import re
from typing import TYPE_CHECKING, Annotated

from rich.padding import Padding
from rich.text import Text
from typer import Option

from gleanery.cli import library, options, terminal
from gleanery.export import json

if TYPE_CHECKING:
    from gleanery.api.searching import Hit


def search(
    query: options.Query,
    limit: Annotated[int, Option(min=1, metavar="N", help="How many passages to show.")] = 10,
    where: options.Where = None,
    since: options.Since = None,
    until: options.Until = None,
    format: options.TextOrJson = "table",
    kb: options.Kb = None,
) -> None:
    """Show the passages that have all of some words.

    Any inflection matches. For a phrase, put double quotes inside the query.

    Example: gleanery search buy '"pet food"' --since 2024
    """
    with library.opened(kb) as base:
        hits = base.search(
            " ".join(query), limit=limit, where=options.conditions(where), since=since, until=until
        )
    if format == "json":
        passages = [
            json.evidence(hit.passage)
            | {"marks": hit.marks, "title": hit.title or None, "date": hit.date}
            for hit in hits
        ]
        terminal.send(json.dumps({"passages": passages, "total": hits.total, "notes": hits.notes}))
    else:
        for hit in hits:
            about = terminal.line(" ".join([hit.date or "", hit.title]), "dim")
            terminal.out.print(terminal.line(hit.passage.doc, "bold"), about, sep="  ")
            terminal.out.print(Padding(_marked(hit), (0, 0, 1, 2), expand=False))
    terminal.tell_notes(hits.notes)


def _marked(hit: "Hit") -> Text:
    """Where there are no styles to show a match, it stands between asterisks."""
    quote, text, at = hit.passage.quote, Text(), 0
    mark = "" if terminal.out.color_system else "*"
    for start, end in hit.marks:
        text.append(_flowed(quote[at:start]))
        text.append(mark + _flowed(quote[start:end]) + mark, "bold magenta")
        at = end
    return text.append(_flowed(quote[at:]))


def _flowed(text: str) -> str:
    return terminal.escaped(re.sub(r"\s+", " ", text))
