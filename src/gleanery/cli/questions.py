"""`questions`, and its `list`, `show`, `rerun` and `forget`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument, Context, Option, Typer

from gleanery.api import Question, json, registry
from gleanery.api import options as declared
from gleanery.cli import grid, library, options, terminal
from gleanery.cli.display import Display
from gleanery.cli.terminal import line

app = Typer()
Id = Annotated[str, Argument(metavar="ID", help="From `gleanery questions`.")]


@app.callback(invoke_without_command=True)
def _questions(
    context: Context, format: options.TextOrJson = "table", kb: options.Kb = None
) -> None:
    """List what has been asked, show a saved answer, or ask again.

    Example: gleanery questions rerun 3fa9c1d2
    """
    if context.invoked_subcommand:
        # For `show`, "table" is no default: the extension of its --output names the format.
        given = {"kb": kb} if format == "table" else {"kb": kb, "format": format}
        context.default_map = {context.invoked_subcommand: given}
    else:
        list_questions(format, kb)


@app.command("list")
def list_questions(format: options.TextOrJson = "table", kb: options.Kb = None) -> None:
    """Show the questions with their ids, the latest first.

    Example: gleanery questions list
    """
    with library.opened(kb) as base:
        every = base.questions()
    if format == "json":
        terminal.send(json.dumps({"questions": list(map(asdict, every))}))
    elif every:
        table = grid.plain("id", "question", "rows", "why ask again")
        for each in every:
            sizes = ", ".join(f"{name}: {rows:,}" for name, rows in each.tables.items())
            table.add_row(each.id, line(_title(each)), line(sizes), line(each.stale))
        terminal.out.print(table)
    else:
        terminal.tell("Nothing has been asked yet. `gleanery topics` suggests some questions.")


def _title(question: Question) -> str:
    """With what tells it from like ones."""
    miner = registry.miners().get(question.miner)
    details = miner.details(declared.from_plain(miner.options, question.asked)) if miner else []
    return f"{question.title} ({', '.join(details)})" if details else question.title


@app.command()
def show(
    id: Id,
    table: options.Table = None,
    rows: options.Rows = 20,
    with_evidence: options.WithEvidence = False,
    format: options.AnyFormat = None,
    output: options.Output = None,
    save_recipe: options.SaveRecipe = None,
    kb: options.Kb = None,
) -> None:
    """Show or export a saved answer with your corrections, without mining or crawling.

    Example: gleanery questions show 3fa9c1d2 -o people.xlsx
    """
    with library.for_mining(kb) as base:
        found = base.answer(id)
    Display(table, rows, with_evidence, format=format, output=output, save_recipe=save_recipe).show(
        found
    )
    stale = (each.stale for each in base.questions() if each.id == found.id and each.stale)
    again = [f"{why} To ask again: gleanery questions rerun {found.id}" for why in stale]
    terminal.tell_notes(again)


@app.command()
def rerun(
    id: Id,
    without: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="For a site: switch off just these units. May be repeated."),
    ] = None,
    fetch: Annotated[bool, Option("--fetch", help="For a site: crawl it again first.")] = False,
    rows: options.Rows = 20,
    model: options.Model = None,
    reader: options.Reader = None,
    workers: options.Workers = None,
    cluster: options.Cluster = None,
    kb: options.Kb = None,
) -> None:
    """Ask again, learning from your corrections. A site is crawled again only with --fetch.

    Example: gleanery questions rerun 3fa9c1d2
    """
    with library.for_mining(
        kb, model=model, workers=workers, cluster=cluster, reader=reader
    ) as base:
        found = base.rerun(id, fetch=fetch, without=without or None)
    Display(rows=rows).show(found)


@app.command()
def forget(id: Id, kb: options.Kb = None) -> None:
    """Delete a question and its answer. Your corrections stay.

    Example: gleanery questions forget 3fa9c1d2
    """
    with library.opened(kb) as base:
        base.forget(id)
    terminal.show(f"Forgot the question {id}.")
