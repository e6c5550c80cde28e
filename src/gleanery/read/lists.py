"""A user's list of names."""

from pathlib import Path
from unicodedata import normalize

from gleanery.core.documents import Problem
from gleanery.core.errors import GleaneryError
from gleanery.read.cells import Cells, cells
from gleanery.read.source import READ_ERRORS, Refusal, Source, explain

_HEADINGS = {"name", "names", "term", "terms", "entity", "entities", "label", "value", "text"}


def read_list(path: Path) -> list[str]:
    """The names in a file, each once: one a line, or a column of a CSV or TSV file."""
    source = Source(path, path.name)
    is_table = source.extension in (".csv", ".tsv")
    try:
        written = _column(source) if is_table else source.text().splitlines()
    except Refusal as refusal:
        place = f"{source.label}, line {refusal.line}" if refusal.line else source.label
        raise GleaneryError(f"can't read the list {place}: {refusal.reason}") from refusal
    except READ_ERRORS as error:
        raise GleaneryError(f"can't read the list {source.label}: {explain(error)}") from error
    names = dict.fromkeys(
        normalize("NFC", " ".join(name.split())) for name in written if name.strip()
    )
    if not names:
        raise GleaneryError(f"the list {source.label} has no names: write one a line")
    return list(names)


def _column(source: Source) -> list[str]:
    """What stands below a heading such as "name"; else the first column that is used."""
    rows = []
    for row in max((list(cells(source, mark)) for mark in "\t;,"), key=_fit):
        if isinstance(row, Problem):
            raise Refusal("failed", row.reason, row.line)
        rows.append(row.values)
    first_used = min((row.index(next(filter(None, row))) for row in rows), default=0)
    headings = (
        (column, number + 1)
        for number, row in enumerate(rows[:3])
        for column, cell in enumerate(row)
        if cell.casefold() in (_HEADINGS if column == first_used else ("name", "names"))
    )
    column, start = min(headings, default=(first_used, 0))
    return [row[column] for row in rows[start:] if column < len(row)]


def _fit(rows: list[Cells | Problem]) -> tuple[int, int]:
    """The right delimiter breaks no row and splits most."""
    whole = [row for row in rows if isinstance(row, Cells)]
    return len(whole) - len(rows), sum(len(row.values) > 1 for row in whole)
