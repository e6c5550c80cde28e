"""`tables --uncovered`: the matching documents that gave no row."""

from pathlib import Path
from typing import TYPE_CHECKING

from rich.text import Text

from gleanery.cli import exporting, terminal
from gleanery.cli.terminal import counted, line
from gleanery.export.formats import Format

if TYPE_CHECKING:
    from gleanery.api import Tables


def show(found: "Tables", format: Format | None, output: Path | None) -> None:
    listing = found.uncovered_documents()
    if format:
        exporting.export(listing, format, output, what=counted(len(listing.documents), "document"))
    else:
        for each in listing.documents:
            parts = line(each.id, "cyan"), line(each.date or "", "dim"), line(each.title)
            # Never folded, so that the id can be copied.
            terminal.out.print(Text("  ").join(filter(None, parts)), soft_wrap=True)
    terminal.tell_notes(listing.notes)
