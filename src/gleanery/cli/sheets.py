"""A table of any kind in the terminal."""

from collections.abc import Callable
from functools import cache

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from gleanery.cli import evidence, grid, terminal
from gleanery.cli.marks import marked
from gleanery.cli.terminal import line
from gleanery.core.documents import Document
from gleanery.core.sheets import Sheet
from gleanery.export.passages import mention

LONGEST_CELL = 120
LONGEST_ADDRESS = 48
"""An address that is folded can't be copied, so up to this length it is whole or left out."""
_ASIDES = {"people": ("titles", "aliases"), "papers": ("members",)}
"""Columns that would only repeat another one at a glance."""


def show(sheet: Sheet, most_rows: int) -> None:
    """The columns that have a value and fit the window, from the first."""
    if sheet.kind == "row":
        grid.show(sheet, most_rows)
        return
    facts, room = sheet.facts[:most_rows], terminal.out.width
    strips = {}
    for name in (column.name for column in sheet.columns):
        cells = [grid.cell(fact.fields.get(name, ())) for fact in facts]
        for cell in cells:
            cell.truncate(LONGEST_CELL, overflow="ellipsis")
        if any(cells) and name not in _ASIDES.get(sheet.name, ()):
            strips[name] = grid.strip([line(name)], cells, LONGEST_ADDRESS)
    if sheet.kind == "attribute":
        scores = [line(f"{fact.confidence:.2f}") for fact in facts]
        strips["score"] = grid.strip([line("score")], scores)
    marks = list(filter(None, [grid.corrected(facts)]))
    if any(fact.status != "stated" for fact in facts):  # An inference must not pass for a fact.
        marks.insert(0, grid.strip([line("status")], [line(fact.status) for fact in facts]))
    dropped: list[str] = []
    while len(strips) > 1 and grid.span([*strips.values(), *marks]) > room:
        dropped.insert(0, strips.popitem()[0])
    shown = [*strips.values(), *marks]
    grid.widen(shown, room - grid.span(shown))
    grid.draw(grid.heading(sheet), shown, len(sheet.facts), dropped)


def show_evidence(
    sheet: Sheet, most_rows: int, document: Callable[[str], Document], console: Console
) -> None:
    """Each value above the first place that supports it."""
    stored = cache(document)
    if sheet.kind == "row":
        evidence.show(sheet, most_rows, stored, console)
        return
    console.print(line(grid.heading(sheet), "bold"))
    for number, fact in enumerate(sheet.facts[:most_rows], 1):
        console.print()
        found_by = f", by {', '.join(fact.found_by)}" if fact.found_by else ""
        evidence.show_heading(
            f"Row {number}: confidence {fact.confidence:.2f}{found_by}", fact, console
        )
        last = None
        for name in (column.name for column in sheet.columns if fact.fields.get(column.name)):
            values = fact.fields[name]
            place = next((place for value in values for place in value.evidence), None)
            if place and place.doc != last:
                console.print(
                    Text(f"  {terminal.escaped(last := place.doc)}", "cyan"), soft_wrap=True
                )
            value = Text.assemble(line(f"{name}:", "dim"), " ", grid.marked_cell(values))
            console.print(Padding(value, (0, 0, 0, 4), expand=False))
            if not place:
                continue
            if sheet.kind == "instance":  # Its quote is the whole phrase that lists it.
                spans = mention([each.text for each in values], place)
                quote = marked(place.quote, spans, console).append_text(evidence.page(place))
            else:
                quote = evidence.in_context(stored(place.doc), place, console)
            if quote.plain.strip("*") != grid.cell(values).plain:
                console.print(Padding(quote, (0, 0, 0, 6), expand=False))
    if remarks := grid.rows_left_out(min(most_rows, len(sheet.facts)), len(sheet.facts)):
        console.print(Text("\n".join(["", *remarks]), "dim"))
