"""Showing or exporting a result of any miner, as plain tables."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from rich.console import Console
from typer import Option

from gleanery.cli import exporting, sheets
from gleanery.core.documents import Document
from gleanery.export.formats import Format

if TYPE_CHECKING:
    from gleanery.api.exportable import Result

Table = Annotated[
    str | None,
    Option(metavar="NAME", help="Show or export only this table, by its name or number."),
]
WithEvidence = Annotated[
    bool, Option("--evidence", help="Show each row with its id and the words that support it.")
]


def export(
    found: "Result",
    kb: Path,
    format: exporting.Choice | None,
    output: Path | None,
    table: str | None,
) -> Format | None:
    """Its format, if an export was asked for."""
    kinds = [sheet.kind for sheet in found.sheets]
    if chosen := exporting.format_of(format, output, kb, [], kinds):
        exporting.tell_left_out(
            chosen, exporting.export(found, chosen, output, _name(found, table))
        )
    return chosen


def show(
    found: "Result",
    table: str | None,
    rows: int,
    with_evidence: bool,
    document: Callable[[str], Document],
    console: Console,
) -> None:
    filled = (sheet for sheet in found.sheets_in("json", _name(found, table)) if sheet.facts)
    for number, sheet in enumerate(filled):
        if number:
            console.line()
        if with_evidence:
            sheets.show_evidence(sheet, rows, document, console)
        else:
            sheets.show(sheet, rows)


def _name(found: "Result", table: str | None) -> str | None:
    numbered = (each.name for number, each in enumerate(found.sheets, 1) if table == str(number))
    return next(numbered, table)
