"""An event table row by row, each above the words that support it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from gleanery.cli import grid, terminal
from gleanery.cli.marks import marked
from gleanery.cli.terminal import line
from gleanery.core.documents import Document, Evidence
from gleanery.core.results import Row

if TYPE_CHECKING:
    from gleanery.api import Table

CONTEXT = 60
"""How many characters are shown on each side of a quote that is in none of the row's sentences."""


def show(table: "Table", most_rows: int, console: Console) -> None:
    rows = table.rows[:most_rows]
    console.print(line(grid.heading(table), "bold"))
    for number, row in enumerate(rows, 1):
        console.print()
        console.print(line(f"Row {number}: {row.status}, confidence {row.confidence:.2f}", "bold"))
        for column in table.columns:
            if values := row.cells.get(column.name):
                text = Text.assemble(line(f"{column.name}:", "dim"), " ", grid.cell(values))
                console.print(Padding(text, (0, 0, 0, 2), expand=False))
        _show_sources(row, table.documents, console)
    if remarks := grid.rows_left_out(len(rows), len(table.rows)):
        console.print(Text("\n".join(["", *remarks]), "dim"))


def _show_sources(row: Row, documents: Mapping[str, Document], console: Console) -> None:
    quotes = [e for cell in row.cells.values() for value in cell for e in value.evidence]
    for id in dict.fromkeys(place.doc for place in (*row.evidence, *quotes)):
        document = documents[id]
        # Never folded, so that the id can be copied.
        name = Text(f"  {terminal.escaped(id)}", "cyan")
        console.print(
            name.append(f"  {document.date}" if document.date else "", "dim"), soft_wrap=True
        )
        sentences = [sentence for sentence in row.evidence if sentence.doc == id]
        for passage in _passages(document, sentences, [q for q in quotes if q.doc == id]):
            spans = [
                (max(q.start - passage.start, 0), q.end - passage.start)
                for q in quotes
                if _overlap(passage, q)
            ]
            text = marked(passage.quote, spans, console)
            if passage not in sentences:
                text = Text.assemble(("also: ", "dim"), text)
            console.print(Padding(text, (0, 0, 0, 4), expand=False))


def _passages(
    document: Document, sentences: Sequence[Evidence], quotes: Sequence[Evidence]
) -> Iterator[Evidence]:
    """The sentences, then what they leave out, such as the name that "the company" stands for."""
    shown = list(dict.fromkeys(sentences))
    yield from shown
    for quote in sorted(quotes):
        if not any(_overlap(p, quote) and quote.end <= p.end for p in shown):
            shown.append(surroundings(document, quote))
            yield shown[-1]


def surroundings(document: Document, quote: Evidence) -> Evidence:
    """Whole words of the quote's line."""
    text = document.part(quote.field)
    before = text[max(quote.start - CONTEXT, 0) : quote.start].rpartition("\n")[2]
    after = text[quote.end : quote.end + CONTEXT].partition("\n")[0]
    before = before.partition(" ")[2] if len(before) == CONTEXT else before
    after = after.rpartition(" ")[0] if len(after) == CONTEXT else after
    start, end = quote.start - len(before), quote.end + len(after)
    return Evidence(quote.doc, quote.field, start, end, text[start:end])


def _overlap(one: Evidence, other: Evidence) -> bool:
    same_part = (one.doc, one.field) == (other.doc, other.field)
    return same_part and one.start < other.end and other.start < one.end
