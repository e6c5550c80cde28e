"""Reading and searching the documents within a scope."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence

import apsw

from gleanery.core.documents import Document, Span
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.scope import Scope
from gleanery.store.fields import field_names, fold, folded, spelled_alike
from gleanery.store.passages import any_of

_MATCHES = """
    FROM passage_index
    CROSS JOIN passages ON passages.key = passage_index.rowid
    CROSS JOIN documents ON documents.key = passages.document
    WHERE passage_index MATCH ? AND
"""
_LAST_DAY = """
    CASE length(date)
        WHEN 4 THEN date || '-12-31'
        WHEN 7 THEN date(date || '-01', '+1 month', '-1 day')
        ELSE date
    END
"""


class StoredCorpus:
    """The store's side of the `Corpus` protocol."""

    def __init__(self, db: apsw.Connection, scope: Scope) -> None:
        self._db = db
        conditions = ["true"]
        self._values: list[str] = []
        if scope.since:
            # A date that is only a year or month is in scope if it lies wholly within it.
            conditions.append("date >= ?")
            self._values.append(scope.since.removesuffix("-01").removesuffix("-01"))
        if scope.until:
            conditions.append(f"substr({_LAST_DAY}, 1, length(?)) <= ?")
            self._values += [scope.until] * 2
        if scope.where:
            conditions.append(self._field_condition(scope.where))
        self._condition = " AND ".join(conditions)

    def __len__(self) -> int:
        sql = f"SELECT count(*) FROM documents WHERE {self._condition}"
        return int(self._db.execute(sql, self._values).get)

    def undated(self) -> int:
        sql = f"SELECT count(*) FROM documents WHERE date IS NULL AND {self._condition}"
        return int(self._db.execute(sql, self._values).get)

    def document(self, id: str) -> Document:
        row = self._db.execute(
            "SELECT documents.text, title, date, fields, source, coalesce(pages.text, ''), "
            "page_starts FROM documents LEFT JOIN pages ON key = document WHERE id = ?",
            (id,),
        ).get
        if not row:
            raise GleaneryError(f"The knowledge base has no document with the id {id!r}.")
        text, title, date, fields, source, page, starts = row
        # A number too large for a float was stored as Infinity, which JSON can't express.
        finite = json.loads(fields, parse_constant=lambda _: None)
        return Document(id, text, title, date, finite, source, page, tuple(json.loads(starts)))

    def for_export(self, ids: Iterable[str]) -> dict[str, Document]:
        """By id, and with one spelling for each field's name."""
        return {d.id: d for d in spelled_alike(self._db, list(map(self.document, ids)))}

    def rank(self, phrases: Iterable[str]) -> list[str]:
        scores: defaultdict[str, float] = defaultdict(float)
        sql = f"SELECT id, bm25(passage_index) {_MATCHES} {self._condition}"
        for id, score in self._db.execute(sql, [any_of(phrases), *self._values]):
            scores[id] = min(scores[id], score)  # SQLite's best scores are the most negative.
        return sorted(scores, key=lambda id: (scores[id], id))

    def sample(self, size: int) -> list[str]:
        sql = f"SELECT id FROM documents WHERE {self._condition} ORDER BY digest, id LIMIT ?"
        return [id for (id,) in self._db.execute(sql, [*self._values, size])]

    def search(self, terms: Sequence[Iterable[str]], limit: int) -> tuple[list[Span], int]:
        """The best passages that have a phrase of every term, and how many there are in all."""
        values = [" AND ".join(map(any_of, terms)), *self._values]
        total = self._db.execute(f"SELECT count(*) {_MATCHES} {self._condition}", values).get
        rows = self._db.execute(
            f"SELECT id, field, start, end {_MATCHES} {self._condition} "
            "ORDER BY bm25(passage_index), id, start LIMIT ?",
            [*values, min(limit, total)],
        )
        return [Span(*row) for row in rows], total

    def _field_condition(self, where: Iterable[tuple[str, str]]) -> str:
        known = field_names(self._db)
        wanted: defaultdict[str, set[str]] = defaultdict(set)
        for name, value in where:
            if fold(name) not in map(fold, known):
                raise UsageError(
                    f"No document has a field named {name!r}. "
                    + (f"The fields are: {', '.join(known)}." if known else "They have no fields.")
                )
            wanted[fold(name)].add(fold(value))

        def has_fields(*stored: object) -> bool:
            fields = folded(json.loads(str(stored[0])))
            return all(values & _spellings(fields.get(name)) for name, values in wanted.items())

        self._db.create_scalar_function("has_fields", has_fields, 1, deterministic=True)
        return "has_fields(fields)"


def _spellings(value: object) -> set[str]:
    """What a user would type to match a field; any item matches a list."""
    items = value if isinstance(value, list) else [value]
    return {fold(str(item)) for item in items if item is not None}
