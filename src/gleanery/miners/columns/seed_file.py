"""The rows that the user has filled in already, as they are saved with a question."""

import re
from collections.abc import Sequence
from typing import TypedDict

from gleanery.core.errors import UsageError
from gleanery.core.folding import fold
from gleanery.formats.known import Known, known_records

MOST_ROWS = 1_000
LONGEST_CELL = 2_000
_DOCUMENT = ("document", "documents", "document id", "doc", "doc id", "file name", "filename")
_NOTHING = ("", "n a", "none")
_UNKNOWN = ("unknown", "tbd")
_OF_EXPORTS = re.compile(
    r"(status|confidence|verbs|sources|evidence|source title|source date|corrected|row id)"
    r"(?: \(row\))*"
)
_DERIVED = re.compile(r"(.+) (?:iso|entity|currency|unit|(?:several )?(?:amount|value)s?)")
_SHARE = re.compile(r"[01](?:[.,]\d+)?")
_ROLE = re.compile(r"(?: \(role\))+$")


class SeedRow(TypedDict):
    document: str
    """As it was typed. It may be empty."""
    cells: dict[str, list[str]]
    """A column with no value is known to be blank, and an absent one is unknown."""
    mined: bool
    """Whether it is from an export, so that nobody need have read its document."""


def read(seeds: object, named: Sequence[str]) -> tuple[list[str], tuple[SeedRow, ...]]:
    """The columns that the header names, and the rows. `named` are columns, whatever they say."""
    known = known_records(seeds, MOST_ROWS + 1, lists=True)
    if len(known.rows) > MOST_ROWS:
        raise UsageError(f"There are more than {MOST_ROWS:,} example rows. Keep the best ones.")
    if any(len(text) > LONGEST_CELL for text in _cells(known)):
        raise UsageError(f"A cell of an example row may have {LONGEST_CELL:,} characters.")
    own = {found[1]: name for name in known.columns if (found := _OF_EXPORTS.fullmatch(name))}
    scores = (row.get(own.get("confidence", ""), "0") for row in known.rows)
    is_scored = {"status", "confidence"} <= own.keys() and all(map(_SHARE.fullmatch, scores))
    mined = is_scored or len(own.keys() - {"status"}) > 2
    taken = set(map(str.casefold, named))
    documents = (n for n in known.columns if fold(n) in _DOCUMENT and n.casefold() not in taken)
    document = next(documents, own.get("sources", "") if mined else "")
    headings = [name for name in known.columns if name != document]
    if mined:
        headings = _without_additions([name for name in headings if name not in own.values()])
    if not headings:
        raise UsageError("The example rows have no column to fill. Name some in the header.")
    columns = {name: _ROLE.sub("", _unguarded(name)) for name in headings}
    last = {name: at for at, row in enumerate(known.rows) for name in row}
    rows: list[SeedRow] = []
    for at, row in enumerate(known.rows):
        # A blank says something only in a column that was still being filled further down.
        told = (n for n in headings if n in row or (at < last.get(n, 0) and not mined))
        cells = {
            columns[name].partition("=")[0].strip(): values
            for name in told
            if (values := _values(row.get(name, ""))) is not None
        }
        rows.append({"document": _unguarded(row.get(document, "")), "cells": cells, "mined": mined})
    return list(columns.values()), tuple(rows)


def _cells(known: Known) -> list[str]:
    """But for those that an export fills with whole sentences and lists of documents."""
    return [t for row in known.rows for n, t in row.items() if not _OF_EXPORTS.fullmatch(n)]


def _without_additions(headings: Sequence[str]) -> list[str]:
    """Less the columns that an export derives from others, or from the documents' fields."""
    plain = {_ROLE.sub("", name) for name in headings}
    return [
        name
        for name in headings
        if not name.startswith("source ")
        and not ((found := _DERIVED.fullmatch(name)) and found[1] in plain)
    ]


def _unguarded(text: str) -> str:
    """Without the apostrophe that keeps a spreadsheet from running it."""
    return re.sub(r"^'(?=[=+\-@])", "", text.strip())


def _values(cell: str) -> list[str] | None:
    """None if the cell says that they are unknown."""
    if fold(cell) in _UNKNOWN or ("?" in cell and not fold(cell)):
        return None
    if fold(cell) in _NOTHING:
        return []
    return [" ".join(part.split()) for part in _unguarded(cell).split(";") if fold(part)]
