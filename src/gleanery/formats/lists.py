"""A user's list of names."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple, TypeVar
from unicodedata import normalize

from gleanery.core.documents import Problem
from gleanery.core.errors import GleaneryError
from gleanery.core.notes import Note
from gleanery.formats import workbook
from gleanery.formats.cells import Cells, cells
from gleanery.formats.fields import scalar
from gleanery.formats.kinds import kind_of
from gleanery.formats.records import InputRow
from gleanery.formats.source import READ_ERRORS, Refusal, Source
from gleanery.formats.tabular import FENCE

_HEADINGS = {"name", "names", "term", "terms", "entity", "entities", "label", "value", "text"}
_Item = TypeVar("_Item")


class Headed(NamedTuple):
    heading: list[str]
    """The cells above the names that were only guessed to be none."""
    names: list[str]


def read_list(path: Path) -> list[str]:
    """The names in a file, each once: one a line, or a column of a CSV or TSV file."""
    return read_headed(path).names


def read_headed(path: Path, is_label: Callable[[str], bool] | None = None) -> Headed:
    with opened(path, "list") as source:
        if source.extension not in (".csv", ".tsv"):
            return Headed([], distinct(source.text().splitlines(), source))
        heading, written = first_column(source, is_label)
        return Headed(list(filter(None, map(tidy, heading))), distinct(written, source))


@contextmanager
def opened(path: Path, what: str) -> Iterator[Source]:
    """Open a file that the work needs. Whatever stops its reading becomes a `GleaneryError`."""
    source = Source(path, path.name)
    try:
        is_book = source.extension in workbook.EXTENSIONS and kind_of(source) != ".csv"
        yield workbook.first_sheet(source) if is_book else source
    except (Refusal, *READ_ERRORS) as error:
        problem = source.problem(error)
        place = f"{source.label}, line {problem.line}" if problem.line else source.label
        template = "can't read the {what} {place}: {reason}"
        note = Note("file-refused", template, what=what, place=place, reason=problem.reason)
        raise GleaneryError(note) from error


def whole(rows: Iterable[_Item | Problem]) -> list[_Item]:
    """All of the rows. A broken one stops the reading."""
    found = []
    for row in rows:
        if isinstance(row, Problem):
            raise Refusal("failed", row.reason, row.line)
        found.append(row)
    return found


def tidy(text: str) -> str:
    return normalize("NFC", " ".join(text.split()))


def distinct(written: Iterable[str], source: Source) -> list[str]:
    names = dict.fromkeys(name for name in map(tidy, written) if name and name[:3] != FENCE)
    if not names:
        raise GleaneryError(f"the list {source.label} has no names: write one a line")
    return list(names)


def first_column(source: Source, is_label: Callable[[str], bool] | None = None) -> Headed:
    """What stands below a heading such as "name"; else the first column that is used.

    With `is_label`, the names are no codes: a column of numbers, dates or ids is passed over, and
    so is a header, which is the only row with nothing but such labels.
    """
    splits = (list(cells(source, mark)) for mark in "\t;,")
    rows = [row.values for row in whole(max(splits, key=_fit)) if row.values[0][:3] != FENCE]
    first_used = min((row.index(next(filter(None, row))) for row in rows), default=0)
    below = 0
    if is_label:
        first_used = next(_worded(rows), first_used)
        filled = ([cell for cell in row if cell] for row in rows)
        headers = [n for n, row in enumerate(filled) if len(row) > 1 and all(map(is_label, row))]
        below = headers[0] + 1 if len(headers) == 1 and headers[0] < 3 else 0
    headings = (
        (column, number + 1)
        for number, row in enumerate(rows[:3])
        for column, cell in enumerate(row)
        if cell.casefold() in (_HEADINGS if column == first_used else ("name", "names"))
    )
    named = min(headings, default=None)
    column, start = named or (first_used, below)
    above, rest = (
        [r[column] for r in own if column < len(r)] for own in (rows[:start], rows[start:])
    )
    return Headed([] if named else above, rest)


def _worded(rows: list[list[str]]) -> Iterator[int]:
    """The columns in which most cells have twice as many letters as digits."""
    for number, column in enumerate(zip_longest(*rows, fillvalue="")):
        words = sum(sum(map(str.isalpha, c)) > 2 * sum(map(str.isdigit, c)) for c in column)
        if 2 * words > sum(map(bool, column)):
            yield number


def _fit(rows: list[Cells | Problem]) -> tuple[int, int]:
    """Score a way of splitting. The right delimiter breaks no row and splits most."""
    intact = [row for row in rows if isinstance(row, Cells)]
    return len(intact) - len(rows), sum(len(row.values) > 1 for row in intact)


def cell_text(row: InputRow, name: str) -> str:
    """A field's value as text. A list gives its first, which is enough to find the field."""
    value = row.values[name]
    if isinstance(value, list):
        value = value[0] if value else None
    text = str(value).lower() if isinstance(value, bool) else scalar(value)
    if text is None and value is not None:
        reason = f"its {name!r} is nested: give each field a string or a number"
        raise Refusal("failed", reason, row.line)
    return tidy(text or "")
