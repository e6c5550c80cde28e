"""The caches of the parser's and the reader's outputs."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

import apsw

from gleanery.store.database import writing

_COLUMNS = {"parses": "parse", "answers": "answer"}


class StoredParses:
    """The store's side of the `ParseCache` protocol, in one of the two tables."""

    def __init__(self, db: apsw.Connection, table: Literal["parses", "answers"] = "parses") -> None:
        self._db = db
        self._table = table
        self._select = f"SELECT {table}.digest, {_COLUMNS[table]} FROM {table}"

    def load(self, digests: Sequence[bytes]) -> Mapping[bytes, bytes]:
        sql = f"{self._select} WHERE digest = ?"
        return dict(self._db.executemany(sql, [(digest,) for digest in digests]))

    def of_documents(self, ids: Iterable[str]) -> Mapping[bytes, bytes]:
        sql = f"{self._select} JOIN documents ON document = key WHERE id = ?"
        return dict(self._db.executemany(sql, [(id,) for id in ids]))

    def save(self, parses: Iterable[tuple[bytes, str, bytes]]) -> None:
        sql = f"INSERT OR IGNORE INTO {self._table} SELECT ?1, key, ?3 FROM documents WHERE id = ?2"
        with writing(self._db, durable=False):
            self._db.executemany(sql, parses)
