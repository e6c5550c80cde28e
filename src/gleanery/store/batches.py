"""The corpus in batches of about one size."""

import json
import zlib
from collections.abc import Iterable, Iterator
from typing import Any

import apsw

from gleanery.core.documents import MarkedUp

BATCH = 1_000_000
"""In characters: about a second of a worker's time."""


class Batches:
    """Documents that are loaded only when their batch's turn comes."""

    def __init__(self, db: apsw.Connection, ids: Iterable[str]) -> None:
        self._db = db
        self._ids = [zlib.compress(json.dumps(own).encode()) for own in self._cut(ids)]

    def __len__(self) -> int:
        return len(self._ids)

    def __iter__(self) -> Iterator[list[MarkedUp]]:
        columns = "id, title, text, coalesce(original, ''), reader LIKE 'markdown%'"
        return ([MarkedUp(*row) for row in rows] for rows in self._load(columns))

    def titles(self) -> Iterator[str]:
        return (title for rows in self._load("title") for (title,) in rows)

    def _load(self, columns: str) -> Iterator[Iterable[tuple[Any, ...]]]:
        for packed in self._ids:
            ids = [(id,) for id in json.loads(zlib.decompress(packed))]
            yield self._db.executemany(f"SELECT {columns} FROM documents WHERE id = ?", ids)

    def _cut(self, ids: Iterable[str]) -> Iterator[list[str]]:
        own, room = [], BATCH
        sql = "SELECT id, octet_length(text) FROM documents WHERE id = ?"
        for id, size in self._db.executemany(sql, ((id,) for id in ids)):
            own.append(id)
            if (room := room - size) <= 0:
                yield own
                own, room = [], BATCH
        if own:
            yield own
