"""`corrections`, and its `list`, `undo`, `export` and `import`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Typer

from gleanery.api import counted, json
from gleanery.cli import correct, grid, library, options, terminal
from gleanery.cli.terminal import line

app = Typer()
File = Annotated[Path, Argument(metavar="FILE", help="A JSON file of corrections.")]


@app.callback(invoke_without_command=True)
def _corrections(
    context: Context, format: options.TextOrJson = "table", kb: options.Kb = None
) -> None:
    """List, undo, export or import your corrections.

    Example: gleanery corrections undo 3
    """
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"kb": kb, "format": format}}
    else:
        list_corrections(format, kb)


@app.command("list")
def list_corrections(format: options.TextOrJson = "table", kb: options.Kb = None) -> None:
    """Show the corrections with their numbers, the earliest first.

    Example: gleanery corrections list
    """
    with library.opened(kb) as base:
        every = base.corrections.list(check=True)
    if format == "json":
        listed = [{"id": each.id, **each.to_dict(), "applies": not each.notes} for each in every]
        terminal.send(json.dumps({"corrections": listed}))
    elif every:
        table = grid.plain("number", "made", "correction", numbers=["number"])
        for each in every:
            said = line(str(each))
            for note in each.notes:
                said.append("\n").append_text(line(note, "yellow"))
            table.add_row(str(each.id), line(each.made[:10]), said)
        terminal.out.print(table)
    else:
        terminal.tell("There are no corrections. `gleanery review` offers some items to check.")


@app.command()
def undo(
    numbers: Annotated[
        list[int] | None, Argument(metavar="[NUMBER]...", help="By default the latest.")
    ] = None,
    kb: options.Kb = None,
) -> None:
    """Take corrections back.

    Example: gleanery corrections undo 3 4
    """
    with library.opened(kb) as base:
        undone = base.corrections.undo(*numbers or ())
    for each in undone:
        terminal.show(f"Undid correction {each.id}: {each}")
    correct.tell_lessons(base, undone)


@app.command()
def export(file: File, kb: options.Kb = None) -> None:
    """Save the corrections, for a colleague or another knowledge base.

    Example: gleanery corrections export checked.json
    """
    with library.opened(kb) as base:
        base.corrections.write(file)
    terminal.tell(f"Wrote {counted(len(base.corrections.list()), 'correction')} to {file}.")


@app.command("import")
def import_corrections(file: File, kb: options.Kb = None) -> None:
    """Make the corrections of a file that are not yet made.

    Example: gleanery corrections import checked.json
    """
    with library.opened(kb) as base:
        added = base.corrections.read(file)
    terminal.show(f"Made {counted(len(added), 'new correction')}.")
    if idle := [each for each in added if each.notes]:
        terminal.tell(
            f"Of these, {len(idle):,} fit no saved answer. `gleanery corrections` says why."
        )
    correct.tell_lessons(base, added)
