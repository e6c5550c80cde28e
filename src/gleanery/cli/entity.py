"""`show`."""

from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Argument

from gleanery.cli import library, options, terminal
from gleanery.cli.display import Display
from gleanery.cli.terminal import line

if TYPE_CHECKING:
    from gleanery.api.entities import Entity

MOST_DOCUMENTS = 5


def show(
    name: Annotated[
        list[str],
        Argument(
            metavar="NAME",
            help="A name, an alias, or a part that only one name has.",
            show_default=False,
        ),
    ],
    table: options.Table = None,
    rows: options.Rows = 20,
    with_evidence: options.WithEvidence = False,
    format: options.AnyFormat = None,
    output: options.Output = None,
    kb: options.Kb = None,
) -> None:
    """Show all that the saved answers say of one person, organization or thing.

    Example: gleanery show Ada Quill
    """
    with library.opened(kb) as base:
        found = base.entity(" ".join(name))
    if format in (None, "table") and not output:
        _introduce(found)
    Display(table, rows, with_evidence, format=format, output=output).show(found)


def _introduce(found: "Entity") -> None:
    terminal.out.print(Text.assemble(line(found.name, "bold"), "  ", line(found.type, "dim")))
    for label, texts in (("also called", found.aliases), ("classes", found.classes)):
        if texts:
            terminal.out.print(Text.assemble(line(f"{label}:", "dim"), " ", line("; ".join(texts))))
    if found.documents:
        terminal.show("cited in:", "dim")
        cited = terminal.first(found.documents, MOST_DOCUMENTS, " (--format json lists all)")
        terminal.show("\n".join(cited))
    terminal.out.line()
