"""Showing or exporting a result of any miner, as plain tables."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gleanery.cli import exporting, sheets, terminal
from gleanery.core.documents import Document

if TYPE_CHECKING:
    from gleanery.api.exportable import Result

Table = Annotated[str | None, Option(metavar="NAME", help="Show or export only this table.")]
WithEvidence = Annotated[
    bool, Option("--evidence", help="Show each row with its id and the words that support it.")
]


def export(
    found: "Result",
    kb: Path,
    format: exporting.Choice | None,
    output: Path | None,
    table: str | None,
) -> bool:
    """Whether an export was asked for."""
    kinds = [sheet.kind for sheet in found.sheets]
    if chosen := exporting.format_of(format, output, kb, [], kinds):
        exporting.tell_left_out(chosen, exporting.export(found, chosen, output, table))
    return bool(chosen)


def show(
    found: "Result",
    table: str | None,
    rows: int,
    with_evidence: bool,
    document: Callable[[str], Document],
) -> None:
    filled = (sheet for sheet in found.sheets_in("json", table) if sheet.facts)
    for number, sheet in enumerate(filled):
        if number:
            terminal.out.line()
        if with_evidence:
            sheets.show_evidence(sheet, rows, document, terminal.out)
        else:
            sheets.show(sheet, rows)
