"""A user's list of names."""

from collections.abc import Iterator
from pathlib import Path

from gleanery.core.documents import Problem
from gleanery.core.errors import GleaneryError
from gleanery.read.cells import Cells, cells
from gleanery.read.source import READ_ERRORS, Refusal, Source, explain

_HEADINGS = {"name", "names", "term", "terms", "entity", "entities", "label", "value", "text"}


def read_list(path: Path) -> list[str]:
    """The names in a file, each once: one a line, or the first column of a CSV or TSV file."""
    source = Source(path, path.name)
    try:
        written = list(_first_column(source) if _is_table(source) else source.text().splitlines())
    except Refusal as refusal:
        place = f"{source.label}, line {refusal.line}" if refusal.line else source.label
        raise GleaneryError(f"can't read the list {place}: {refusal.reason}") from refusal
    except READ_ERRORS as error:
        raise GleaneryError(f"can't read the list {source.label}: {explain(error)}") from error
    names = dict.fromkeys(" ".join(name.split()) for name in written if name.strip())
    if not names:
        raise GleaneryError(f"the list {source.label} has no names: write one a line")
    return list(names)


def _is_table(source: Source) -> bool:
    return source.extension in (".csv", ".tsv")


def _first_column(source: Source) -> Iterator[str]:
    """Without its heading, and whatever stands above that."""
    rows = []
    for row in max((list(cells(source, mark)) for mark in "\t;,"), key=_rows_split):
        if isinstance(row, Problem):
            raise Refusal("failed", row.reason, row.line)
        rows.append(row.values)
    column = next((i for i in range(max(map(len, rows), default=0)) if _used(rows, i)), 0)
    names = [row[column] for row in rows if len(row) > column]
    heading = next((i for i, name in enumerate(names[:5]) if name.casefold() in _HEADINGS), -1)
    return iter(names[heading + 1 :])


def _used(rows: list[list[str]], column: int) -> bool:
    return any(row[column] for row in rows if len(row) > column)


def _rows_split(rows: list[Cells | Problem]) -> tuple[int, int]:
    """The right delimiter breaks no row and splits most."""
    whole = [row for row in rows if isinstance(row, Cells)]
    return len(whole) - len(rows), sum(len(row.values) > 1 for row in whole)
