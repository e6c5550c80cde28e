"""Verifying the file, and that what is derived from the documents agrees with them."""

from collections.abc import Iterator
from itertools import groupby

import apsw

from gleanery.core.protocols import Progress
from gleanery.store import passages
from gleanery.store.documents import fingerprint
from gleanery.store.tallies import scope_terms

_REPORT_EVERY = 1000
_TALLIES = {
    "dates": "SELECT coalesce(date, ''), count(*), sum(key IN foreign_documents) "
    "FROM documents GROUP BY 1",
    "field_names": "SELECT f.key, count(*) FROM documents, json_each(fields) AS f GROUP BY 1",
}


def of_file(db: apsw.Connection) -> Iterator[str]:
    """SQLite's own checks: of pages, indexes, the search indexes' structure, and references."""
    for (line,) in db.execute("PRAGMA integrity_check"):
        if line != "ok":
            yield "The file is damaged: " + " ".join(line.split())
    for table, parent, number in db.execute(
        'SELECT "table", parent, count(*) FROM pragma_foreign_key_check GROUP BY 1, 2'
    ):
        yield f"Rows of {table} refer to {parent} that are not there: {number:,}."


def of_documents(db: apsw.Connection, total: int, progress: Progress) -> Iterator[str]:
    """Each has the content that it was stored with, and is indexed to its end."""
    rows = db.execute(
        "SELECT key, id, digest, date, fields, title, text, original, page_starts, "
        "(SELECT terms FROM scope_index WHERE rowid = key) FROM documents"
    )
    indexed = (
        "SELECT field, start, end FROM passages JOIN passage_index_docsize ON id = key "
        "WHERE document = ? ORDER BY key"
    )
    for done, (key, id, stored, *content, terms) in enumerate(rows, 1):
        date, fields, title, text = content[:4]
        parts = (("title", title), ("text", text))
        expected = [(field, *span) for field, part in parts for span in passages.split(part)]
        if fingerprint(*content) != stored:
            yield f"The document {id!r} has changed since it was stored."
        elif db.execute(indexed, (key,)).fetchall() != expected:
            yield f"The search index lacks passages of the document {id!r}."
        elif terms != scope_terms(date, fields):
            yield f"The index of dates and fields is wrong for the document {id!r}."
        if not done % _REPORT_EVERY:
            progress("Checking documents", done, total)


def of_tallies(db: apsw.Connection) -> Iterator[str]:
    for table, recount in _TALLIES.items():
        if set(db.execute(recount)) != set(db.execute(f"SELECT * FROM {table}")):
            yield f"The counts in {table} are not those of the documents."
    sql = "SELECT count(*) FROM passage_index_docsize WHERE id NOT IN (SELECT key FROM passages)"
    if strays := db.execute(sql).get:
        yield f"The search index has passages of no document: {strays:,}."


def of_evidence(db: apsw.Connection) -> Iterator[str]:
    """Every quote stands at its offsets."""
    rows = db.execute("SELECT document, field, start, end, quote FROM evidence ORDER BY document")
    for key, cited in groupby(rows, lambda row: row[0]):
        found = db.execute(
            "SELECT id, title, documents.text, coalesce(pages.text, '') FROM documents "
            "LEFT JOIN pages ON key = document WHERE key = ?",
            (key,),
        ).get
        if not found:
            continue  # `of_file` reports it.
        id, parts = found[0], dict(zip(("title", "text", "page"), found[1:], strict=True))
        for _, field, start, end, quote in dict.fromkeys(cited):
            part = parts.get(field, "")
            if not 0 <= start <= end <= len(part) or part[start:end] != quote:
                yield f"The quote {quote[:60]!r} is not at {start}-{end} of the {field} of {id!r}."
