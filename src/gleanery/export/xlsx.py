"""All tables as an Excel workbook, with a sheet of their evidence."""

import io
import math
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain, count, islice
from tempfile import TemporaryDirectory
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import XlsxFileError

from gleanery.core.errors import GleaneryError
from gleanery.core.sheets import Sheet
from gleanery.export.content import Content
from gleanery.export.csv import FORMULA
from gleanery.export.flat import Cell, Grid, day, typed
from gleanery.export.passages import holds, surroundings
from gleanery.export.sheets import by_user, sentences
from gleanery.export.text import one_line, printable
from gleanery.formats.own_exports import PRODUCT

Typed = Cell | date

# Excel's own limits. It counts characters in UTF-16.
MOST_ROWS = 1_048_575
"""Below the header."""
MOST_COLUMNS = 16_384
LONGEST_CELL = 32_767
LONGEST_NAME = 31
EXACT_BELOW = 10**15
FIRST_DAY = date(1900, 3, 1)
"""Before it, spreadsheets have no dates or disagree on them."""

NARROWEST, WIDEST = 9, 60
MEASURED_ROWS = 200
_PIECE = LONGEST_CELL // 2 - 100
"""Of a long text. It fits with a remark, even if each character counts twice."""
_CREATED = datetime(2000, 1, 1)
"""Not the clock's, so that the same result gives the same bytes."""
_NOT_IN_A_NAME = re.compile(r"[\[\]:*?/\\']")
_EVIDENCE, _LONG, _ABOUT = "Evidence", "Long cells", "About"
_EVIDENCE_HEADS = (
    *("sheet", "row", "column", "value", "corrected", "quote", "context"),
    *("document", "title", "date", "page", "part", "start", "end", "row id"),
)


def workbook(answer: Content) -> bytes:
    content = io.BytesIO()
    try:
        with TemporaryDirectory() as folder:
            options = {"constant_memory": True, "tmpdir": folder, "use_zip64": True}
            with Workbook(content, options) as file:
                _fill(_Book(file), answer)
    except (OSError, XlsxFileError) as error:
        raise GleaneryError(
            f"Can't build the workbook in the folder for temporary files ({error}). "
            "Make room there, or name another in TMPDIR."
        ) from error
    return content.getvalue()


def _fill(book: "_Book", answer: Content) -> None:
    title = printable(one_line(answer.title))[:255]
    book.file.set_properties({"title": title, "author": PRODUCT, "created": _CREATED})
    names = [
        book.add(grid.name, [column.name for column in grid.columns], _rows(grid))
        for grid in answer.grids(lazy=True)
    ]
    if answer.sheets:
        cited = (_evidence(answer, *pair) for pair in zip(answer.sheets, names, strict=False))
        book.add(_EVIDENCE, _EVIDENCE_HEADS, chain.from_iterable(cited), reserved=True)
    about = [("question", answer.title)]
    if answer.id:
        about.append(("id", answer.id))
    notes = [("note", note) for note in (*answer.notes, *book.remarks)]
    book.add(_ABOUT, ("about", "text"), about + notes, reserved=True)
    if book.long:
        book.add(_LONG, ("number", "piece", "text"), book.long, reserved=True)


def _rows(grid: Grid) -> Iterator[Sequence[Typed]]:
    columns: list[Iterable[Typed]] = [
        map(_dated, column.cells) if column.type == "date" else column.cells
        for column in map(typed, grid.columns)
    ]
    return zip(*columns, strict=True)


def _dated(cell: Cell) -> Typed:
    found = day(cell)
    return found if found and found >= FIRST_DAY else cell


def _evidence(answer: Content, sheet: Sheet, names: Sequence[str]) -> Iterator[Sequence[Typed]]:
    """A line for each quote, for each sentence of an event, and for each value that was typed."""
    for number, fact in enumerate(sheet.facts):
        reports = sentences(sheet, fact)
        lines = [(None, None, fact.corrected, place) for place in reports] + [
            (answer.label(column.name), one_line(value.text), mark, place)
            for column in sheet.columns
            for value in fact.fields.get(column.name, ())
            for mark in [value.corrected or fact.corrected]
            for place in dict.fromkeys(value.evidence) or [None] * (mark in ("added", "edited"))
            if place or value.corrected or mark == "added"
        ]
        part, row = divmod(number, MOST_ROWS)
        for column, text, mark, place in lines:
            cited: Sequence[Typed] = (None,) * 9
            if place:
                document = answer.cited.get(place.doc)
                around = next((s for s in reports if holds(s, place)), None)
                context = (around or surroundings(document, place)).quote
                cited = (
                    *(place.quote, one_line(context) if context != place.quote else None),
                    *(place.doc, document.title if document else None),
                    _dated(document.date if document else None),
                    *(place.page, place.field, place.start, place.end),
                )
            yield names[part], row + 2, column, text, by_user(mark), *cited, fact.id


class _Book:
    """Where something is too large for Excel, it goes on elsewhere, and a remark says so."""

    def __init__(self, file: Workbook) -> None:
        self.file = file
        self.remarks: list[str] = []
        self.long: list[tuple[int, int, str]] = []
        self._taken = {name.casefold() for name in (_EVIDENCE, _LONG, _ABOUT, "History")}
        self._head = file.add_format({"bold": True, "bg_color": "#E8EDE4", "bottom": 1})
        self._date = file.add_format({"num_format": "yyyy-mm-dd", "align": "left"})
        self._large = file.add_format({"num_format": "#,##0"})
        self._quoted = file.add_format({"quote_prefix": True})
        """Keeps text from becoming a formula even when the cell is edited."""

    def add(
        self,
        name: str,
        heads: Sequence[str],
        rows: Iterable[Sequence[Typed]],
        reserved: bool = False,
    ) -> list[str]:
        """Returns the names of the sheets that the table took."""
        if len(heads) > MOST_COLUMNS:
            raise GleaneryError(
                f"The table {name} has {len(heads):,} columns, and Excel has room for "
                f"{MOST_COLUMNS:,}. Export it as CSV, Parquet or JSON."
            )
        rest, names = iter(rows), list[str]()
        while (opening := list(islice(rest, min(MEASURED_ROWS, MOST_ROWS)))) or not names:
            names.append(name if reserved and not names else self._name(name))
            sheet = self.file.add_worksheet(names[-1])
            sheet.freeze_panes(1, 0)
            for at, head in enumerate(heads):
                sheet.set_column(at, at, _width(head, (row[at] for row in opening)))
                sheet.write_string(0, at, self._fitted(head), self._head)
            number = 0
            for number, row in enumerate(islice(chain(opening, rest), MOST_ROWS), 1):
                for at, cell in enumerate(row):
                    if cell is not None and cell != "":
                        self._write(sheet, number, at, cell)
            sheet.autofilter(0, 0, number, len(heads) - 1)
        if names != [name]:
            self.remarks.append(
                f"Within Excel's limits, the table “{name}” is in: {', '.join(names)}."
            )
        return names

    def _write(self, sheet: Any, row: int, at: int, cell: str | float | date) -> None:
        if isinstance(cell, str):
            text = self._fitted(cell)
            sheet.write_string(row, at, text, self._quoted if FORMULA.match(text) else None)
        elif isinstance(cell, date):
            sheet.write_datetime(row, at, cell, self._date)
        elif not _is_exact(cell):
            self._write(sheet, row, at, str(cell))
        else:
            # Excel would show 2.15E+11. A year or an offset is better without separators.
            sheet.write_number(row, at, cell, self._large if _is_large(cell) else None)

    def _fitted(self, text: str) -> str:
        text = printable(text)
        if len(text) <= LONGEST_CELL // 2 or _units(text) <= LONGEST_CELL:
            return text
        number = self.long[-1][0] + 1 if self.long else 1
        starts = enumerate(range(0, len(text), _PIECE), 1)
        self.long += [(number, piece, text[at : at + _PIECE]) for piece, at in starts]
        return f"{text[:_PIECE]}… [in full in the sheet “{_LONG}”, number {number}]"

    def _name(self, wanted: str) -> str:
        stem = one_line(_NOT_IN_A_NAME.sub(" ", printable(wanted))) or "table"
        for number in count(1):
            suffix, name = f" ({number})" * (number > 1), stem[:LONGEST_NAME]
            while _units(name + suffix) > LONGEST_NAME:
                name = name[:-1]
            if (name := name.rstrip() + suffix).casefold() not in self._taken:
                break
        self._taken.add(name.casefold())
        return name


def _is_exact(number: float) -> bool:
    """Whether Excel can hold it: it would change the last digits of a long identifier."""
    if isinstance(number, float):
        return math.isfinite(number)
    size = abs(number)
    return size < EXACT_BELOW or (
        size < EXACT_BELOW**2 and int(str(size).rstrip("0")) < EXACT_BELOW
    )


def _is_large(number: float) -> bool:
    return abs(number) >= 10**6 and number == int(number)


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def _width(head: str, cells: Iterable[Typed]) -> int:
    """With room for the filter's button, and for a number's separators."""
    sizes = (len(c) if isinstance(c, str) else len(str(c)) * 4 // 3 for c in cells if c is not None)
    return min(max(NARROWEST, len(head) + 4, max(sizes, default=0) + 2), WIDEST)
