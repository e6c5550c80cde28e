"""The parse cache."""

from collections.abc import Iterable, Mapping, Sequence

import apsw

from gleanery.store.database import writing


class StoredParses:
    """The store's side of the `ParseCache` protocol."""

    def __init__(self, db: apsw.Connection) -> None:
        self._db = db

    def load(self, digests: Sequence[bytes]) -> Mapping[bytes, bytes]:
        sql = "SELECT digest, parse FROM parses WHERE digest = ?"
        return dict(self._db.executemany(sql, [(digest,) for digest in digests]))

    def of_documents(self, ids: Iterable[str]) -> Mapping[bytes, bytes]:
        sql = (
            "SELECT parses.digest, parse FROM documents JOIN parses ON document = key WHERE id = ?"
        )
        return dict(self._db.executemany(sql, [(id,) for id in ids]))

    def save(self, parses: Iterable[tuple[bytes, str, bytes]]) -> None:
        with writing(self._db, durable=False):
            self._db.executemany(
                "INSERT OR IGNORE INTO parses SELECT ?1, key, ?3 FROM documents WHERE id = ?2",
                parses,
            )
