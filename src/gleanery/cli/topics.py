"""`topics`."""

from dataclasses import asdict
from typing import Annotated

from rich.text import Text
from typer import Option

from gleanery.cli import grid, library, options, reading, terminal
from gleanery.export import json


@reading.with_options
def topics(
    sources: options.From = None,
    count: Annotated[int, Option(min=1, metavar="N", help="How many to suggest.")] = 10,
    where: options.Where = None,
    since: options.Since = None,
    until: options.Until = None,
    model: options.Model = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    format: options.TextOrJson = "table",
    kb: options.Kb = None,
    how: reading.Reading = reading.DEFAULT,
) -> None:
    """Suggest queries: the events that the documents report most.

    Example: gleanery topics --from articles/ --count 20
    """
    from gleanery.api import scopes

    scopes.make(where, since, until)  # A mistake is reported before anything is added.
    how.add_first(sources, kb, workers)
    with library.for_mining(kb, model, workers, cluster) as base:
        found = base.topics(count, where=where, since=since, until=until)
    if format == "json":
        listed = [asdict(t) | {"evidence": [json.evidence(t.evidence)]} for t in found]
        terminal.send(json.dumps({"topics": listed, "notes": found.notes}))
    elif found:
        table = grid.plain("query", "events", "example", numbers=["events"])
        for topic in found:
            example = Text("; ").join(
                Text.assemble(terminal.line(f"{role}:", "dim"), " ", terminal.line(text))
                for role, text in topic.example.items()
            )
            table.add_row(terminal.line(topic.query, "bold"), f"{topic.events:,}", example)
        terminal.out.print(table)
        terminal.show("\nEvents are counted in a sample. `gleanery tables QUERY` finds all.", "dim")
    terminal.tell_notes(found.notes)
