"""What every export is made from."""

from collections.abc import Mapping
from dataclasses import dataclass

from gleanery.core.documents import Document
from gleanery.core.results import EventTable, Row

SEPARATOR = "; "


@dataclass(frozen=True)
class Answer:
    query: str
    tables: tuple[EventTable, ...]
    documents: Mapping[str, Document]
    """Those that the tables cite, by id."""
    notes: tuple[str, ...]
    counts: Mapping[str, int]


def cited(row: Row) -> list[str]:
    """The ids of the documents behind a row or any of its values."""
    values = (value for cell in row.cells.values() for value in cell)
    return list(dict.fromkeys([*row.sources, *(e.doc for v in values for e in v.evidence)]))


def one_line(text: str) -> str:
    return " ".join(text.split())
