"""`tables --uncovered`: the matching documents that gave no row."""

from pathlib import Path
from typing import TYPE_CHECKING

from gleanery.cli import exporting, grid, terminal
from gleanery.cli.terminal import counted, line
from gleanery.export.formats import Format

if TYPE_CHECKING:
    from gleanery.api import Tables


def show(found: "Tables", format: Format | None, output: Path | None) -> None:
    listing = found.uncovered_documents()
    if format:
        exporting.export(listing, format, output, what=counted(len(listing.documents), "document"))
    elif listing.documents:
        table = grid.plain("id", "date", "title")
        for each in listing.documents:
            table.add_row(line(each.id), line(each.date or ""), line(each.title))
        terminal.out.print(table)
    terminal.tell_notes(listing.notes)
