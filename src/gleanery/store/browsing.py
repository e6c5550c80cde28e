"""The quick look-ups of a page that lists documents and keeps answers in memory."""

from collections.abc import Iterable
from typing import NamedTuple

import apsw


class Listed(NamedTuple):
    id: str
    title: str
    date: str | None
    source: str


def documents(db: apsw.Connection, offset: int, limit: int) -> tuple[list[Listed], int]:
    """Some of them, the last added first, and how many there are."""
    rows = db.execute(
        "SELECT id, title, date, source FROM documents WHERE key IN "
        "(SELECT key FROM documents ORDER BY key DESC LIMIT ? OFFSET ?) ORDER BY key DESC",
        (limit, offset),
    )
    return [Listed(*row) for row in rows], db.execute("SELECT count(*) FROM documents").get


def with_ids(db: apsw.Connection, ids: Iterable[str]) -> list[Listed]:
    """In their order. One that is no longer stored has only its id."""
    sql = "SELECT id, title, date, source FROM documents WHERE id = ?"
    return [Listed(*db.execute(sql, (id,)).get or (id, "", None, "")) for id in ids]


def stamp(db: apsw.Connection, question: str) -> list[object]:
    """What changes whenever any process works out the question's answer again or corrects it."""
    sql = (
        "SELECT key, finished, stamp, inputs, corrections, asked -> 'notes' "
        "FROM runs JOIN questions ON id = question_id WHERE id = ? ORDER BY key"
    )
    return list(db.execute(sql, (question,)))
