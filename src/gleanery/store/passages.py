"""The full-text index, whose unit is a passage: a title, a paragraph or part of a long one."""

import re
from collections.abc import Iterable, Iterator

import apsw

from gleanery.core.documents import Document, Field

LONGEST_PASSAGE = 1500
_PARAGRAPH_END = re.compile(r"\n\s*\n|\Z")


def split(text: str) -> Iterator[tuple[int, int]]:
    """The offsets of the passages. Together they hold every word."""
    start = 0
    for gap in _PARAGRAPH_END.finditer(text):
        while gap.start() - start > LONGEST_PASSAGE:
            least, most = start + LONGEST_PASSAGE // 3, start + LONGEST_PASSAGE
            cuts = (text.rfind(mark, least, most) + len(mark) for mark in (". ", ".\n", " ", "\n"))
            end = next((cut for cut in cuts if cut > least + 1), most)
            yield start, end
            start = end
        if gap.start() > start:
            yield start, gap.start()
        start = gap.end()


def index(db: apsw.Connection, documents: Iterable[tuple[int, Document]]) -> None:
    """Index each (key, document)."""
    last = db.execute("SELECT coalesce(max(key), 0) FROM passages").get
    fields: tuple[Field, ...] = ("title", "text")
    places, words = [], []
    for key, document in documents:
        for field in fields:
            text = document.part(field)
            for start, end in split(text):
                last += 1
                places.append((last, key, field, start, end))
                words.append((last, text[start:end]))
    db.executemany("INSERT INTO passages VALUES (?, ?, ?, ?, ?)", places)
    db.executemany("INSERT INTO passage_index (rowid, words) VALUES (?, ?)", words)


def unindex(db: apsw.Connection, key: int) -> None:
    """Take a stored document's words out. The index keeps no text, so it must be told them."""
    title, text = db.execute("SELECT title, text FROM documents WHERE key = ?", (key,)).get
    places = db.execute("SELECT key, field, start, end FROM passages WHERE document = ?", (key,))
    db.executemany(
        "INSERT INTO passage_index (passage_index, rowid, words) VALUES ('delete', ?, ?)",
        [(row, (title if field == "title" else text)[a:b]) for row, field, a, b in places],
    )


def any_of(phrases: Iterable[str]) -> str:
    """An FTS5 expression in which the phrases are only ever text."""
    quoted = ('"' + re.sub(r'["\0]', " ", phrase) + '"' for phrase in sorted(phrases))
    return "(" + (" OR ".join(quoted) or '""') + ")"
