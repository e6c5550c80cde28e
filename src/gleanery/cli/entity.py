"""`show`."""

from typing import TYPE_CHECKING, Annotated

from rich.text import Text
from typer import Argument

from gleanery.cli import answers, exporting, library, options, terminal
from gleanery.cli.terminal import line

if TYPE_CHECKING:
    from gleanery.api.entities import Entity

MOST_DOCUMENTS = 5


def show(
    name: Annotated[
        list[str], Argument(metavar="NAME", help="A name or an alias.", show_default=False)
    ],
    table: answers.Table = None,
    rows: exporting.Rows = 20,
    with_evidence: answers.WithEvidence = False,
    format: exporting.FormatOption = None,
    output: exporting.Output = None,
    kb: options.Kb = None,
) -> None:
    """Show all that the saved answers say of one person, organization or thing.

    Example: gleanery show Ada Quill
    """
    with library.opened(kb) as base:
        found = base.entity(" ".join(name))
    exported = answers.export(found, base.path, format, output, table)
    if not exported:
        _introduce(found)
    if with_evidence or not exported:
        console = exporting.console_beside(exported, output)
        answers.show(found, table, rows, with_evidence, base.document, console)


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
