"""A table of any kind, fitted to the window."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from gleanery.api import Column, Fact, Sheet, Value, counted, own_heading, sheets
from gleanery.cli import terminal
from gleanery.cli.terminal import line

GAP = 2
NARROWEST = 13
LONGEST_UNBROKEN_WORD = 18
LONGEST_CELL = 120
LONGEST_ADDRESS = 48
"""An address that is folded can't be copied, so up to this length it is whole or left out."""
NARROWEST_SOURCE, WIDEST_SOURCE = 10, 32
CONFIDENCE_FROM = 120
"""The window width from which there is a confidence column."""
CORRECTED, USER_STYLE = "by the user", "not bold blue"
_LEADING_DATE = re.compile(r"^\d{4}-\d\d-\d\d[-_ ](?=[^\W\d])")
_STATUS_STYLES = {"planned": "yellow", "possible": "yellow", "cancelled": "red", "denied": "red"}


@dataclass
class Strip:
    """A column as it is drawn. Its width grows from the least that it needs towards `wanted`."""

    name: str
    head: Text
    cells: list[Text]
    width: int
    wanted: int


Key = tuple[str, str]
"""What every row has, such as its status, or else a column."""
Strips = dict[Key, Strip]


def plain(*heads: str, numbers: Container[str] = ()) -> Table:
    """An empty table in the style that all commands share."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, padding=(0, 1, 0, 0), pad_edge=False)
    for head in heads:
        table.add_column(head, justify="right" if head in numbers else "left", overflow="fold")
    return table


def show(table: Sheet, most_rows: int) -> None:
    """The columns that fit the window, with a remark on the rows and columns that are left out."""
    drawn, remarks = fitted(table, most_rows, terminal.out.width)
    terminal.show(f"{heading(table)}\n", "bold")
    terminal.out.print(drawn)
    remark(remarks, terminal.out)


def fitted(table: Sheet, most_rows: int, room: int) -> tuple[Table, list[str]]:
    """Its first rows in that width, and the remarks on what is left out."""
    rows = table.facts[:most_rows]
    strips, spare = (_reported if table.shape.reported else _listed)(table, rows, room)
    if marks := _corrected(rows, table.shape.reported):
        strips["corrected", ""] = marks
    wanted = dict(strips)
    for key in spare:
        if _span(strips.values()) > room:
            del strips[key]
    _widen([each for (_, column), each in strips.items() if column], room - _span(strips.values()))
    _widen(list(strips.values()), room - _span(strips.values()))
    if source := strips.get(("source", "")):
        source.cells = [_source(row, source.width) for row in rows]

    drawn = plain()
    for each in strips.values():
        drawn.add_column(each.head, width=each.width, overflow="fold")
    for cells in zip(*(each.cells for each in strips.values()), strict=True):
        drawn.add_row(*cells)
    remarks = rows_left_out(len(rows), len(table.facts))
    if names := ", ".join(each.name for key, each in wanted.items() if key not in strips):
        remarks.append(f"No room for: {names}. Widen the window, or use --evidence.")
    return drawn, remarks


def _reported(table: Sheet, rows: Sequence[Fact], room: int) -> tuple[Strips, list[Key]]:
    """Its strips, and those that may go for want of room, the least wanted first."""
    strips: Strips = {}
    for column in table.columns:
        head = [line(column.name), line(column.type, "not bold dim")]
        strips["", column.name] = _strip(
            head, [_cell(row.fields.get(column.name, ())) for row in rows]
        )
    statuses = [Text(row.status, _STATUS_STYLES.get(row.status, "")) for row in rows]
    strips["status", ""] = status = _fixed(table, "status", statuses)
    if room >= CONFIDENCE_FROM:
        sure = [Text(f"{row.confidence:.2f}") for row in rows]
        strips["confidence", ""] = _fixed(table, "confidence", sure)
    strips["source", ""] = source = _fixed(
        table, "source", [_source(r, WIDEST_SOURCE) for r in rows]
    )
    source.width = min(source.width, NARROWEST_SOURCE)
    spare = [key for key in (("confidence", ""), ("source", "")) if key in strips]
    # A status stays if, without it, a plan or a denial would pass for a fact.
    usual = table.blank().status
    if all(row.status == usual for row in rows):
        status.name += f" (all {usual})"
        spare.insert(0, ("status", ""))
    return strips, [*spare, *(("", c.name) for c in _least_wanted_first(table, rows)[:-1])]


def _listed(table: Sheet, rows: Sequence[Fact], room: int) -> tuple[Strips, list[Key]]:
    """The same for rows that no sentence reports: the columns that have a value, from the first."""
    strips: Strips = {}
    for name in (column.name for column in table.columns):
        cells = [_cell(row.fields.get(name, ())) for row in rows]
        for cell in cells:
            cell.truncate(LONGEST_CELL, overflow="ellipsis")
        if any(cells) and not table.role(name).aside:
            strips["", name] = _strip([line(name)], cells, LONGEST_ADDRESS)
    if table.shape.ranked:
        strips["score", ""] = _strip([line("score")], [line(f"{r.confidence:.2f}") for r in rows])
    spare = list(strips)[:0:-1]
    if any(row.status != "stated" for row in rows):  # An inference must not pass for a fact.
        strips["status", ""] = _strip([line("status")], [line(row.status) for row in rows])
    return strips, spare


def remark(remarks: Sequence[str], console: Console) -> None:
    if remarks:
        console.print(Text(terminal.escaped("\n".join(["", *remarks])), "dim"))


def heading(table: Sheet) -> str:
    return f"{table.name}: {counted(len(table.facts), 'row')}"


def rows_left_out(first: int, total: int) -> list[str]:
    remark = f"The first {first:,} of {total:,} rows. --rows {total} shows all."
    return [remark] if first < total else []


def _strip(head: list[Text], cells: list[Text], longest_word: int = LONGEST_UNBROKEN_WORD) -> Strip:
    wanted = max(text.cell_len for text in [*head, *cells])
    word = max(cell_len(word) for text in [*head, *cells] for word in text.plain.split())
    least = max(NARROWEST, min(word, longest_word))
    return Strip(head[0].plain, Text("\n").join(head), cells, min(wanted, least), wanted)


def _cell(values: Sequence[Value]) -> Text:
    return line("; ".join(map(sheets.shown, values)))


def marked_cell(values: Sequence[Value]) -> Text:
    """With what the user did to each value."""
    return Text("; ").join(line(sheets.shown(v)).append_text(mark(v.corrected)) for v in values)


def mark(corrected: str) -> Text:
    return Text(f" ({sheets.by_user(corrected)})" if corrected else "", USER_STYLE)


def _corrected(facts: Sequence[Fact], two_lines: bool) -> Strip | None:
    """A column of what the user did, if anything. It is never left out for want of room."""
    cells = [line("; ".join(sheets.changes(fact)), USER_STYLE) for fact in facts]
    if not any(cells):
        return None
    found = _strip([line(CORRECTED)], cells)
    found.head.append("\n" if two_lines else "")
    return found


def identity(id: str) -> Text:
    """What a row is called in a correction."""
    return Text(f"  id {terminal.escaped(id)}" if id else "", "not bold cyan")


def _fixed(table: Sheet, name: str, cells: list[Text]) -> Strip:
    name = own_heading(name, (column.name for column in table.columns))
    width = max([len(name), *(cell.cell_len for cell in cells)])
    return Strip(name, Text(f"{name}\n"), cells, width, width)


def _source(row: Fact, width: int) -> Text:
    """The first document, without its folders or leading date, and how many more there are."""
    if not row.evidence:
        return Text()
    first, *others = dict.fromkeys(place.doc for place in row.evidence)
    more = f" +{len(others)}" if others else ""
    name = line(_LEADING_DATE.sub("", PurePosixPath(first).name) or first, "dim")
    name.truncate(width - cell_len(more), overflow="ellipsis")
    return name.append(more)


def _least_wanted_first(table: Sheet, rows: Sequence[Fact]) -> list[Column]:
    """Discovered before named, and the emptiest in the shown rows, then in all; else the last."""

    def fill(column: Column) -> list[int]:
        filled = (sum(column.name in row.fields for row in some) for some in (rows, table.facts))
        return [column.name in table.named, *filled]

    return sorted(table.columns, key=fill, reverse=True)[::-1]


def _span(strips: Iterable[Strip]) -> int:
    return sum(each.width + GAP for each in strips) - GAP


def _widen(strips: Sequence[Strip], spare: int) -> None:
    """Each spare place goes to the column where most cells would wrap."""
    for _ in range(spare):
        if growing := [each for each in strips if each.width < each.wanted]:
            max(growing, key=lambda s: sum(c.cell_len > s.width for c in s.cells)).width += 1
