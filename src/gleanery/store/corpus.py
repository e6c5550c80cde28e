"""Reading and searching the documents within a scope.

Only a filter on fields makes counting cost more than a look-up: an index entry for each document
that passes it.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property

import apsw

from gleanery.core.documents import Document, Span
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.scope import Scope
from gleanery.store import tallies
from gleanery.store.database import revision
from gleanery.store.fields import field_names, fold, folded, spelled_alike, spellings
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
    """The store's side of the `Corpus` protocol.

    It counts, ranks and samples only what the parser can read, unless `every_language` is set.
    """

    def __init__(self, db: apsw.Connection, scope: Scope, *, every_language: bool = False) -> None:
        self._db, self._every_language, self._revision = db, every_language, revision(db)
        dates, self._values = [], []
        if scope.since:
            # A date that is only a year or month is in scope if it lies wholly within it.
            dates.append("date >= ?")
            self._values.append(scope.since.removesuffix("-01").removesuffix("-01"))
        if scope.until:
            dates.append(f"date > '' AND substr({_LAST_DAY}, 1, length(?)) <= ?")
            self._values += [scope.until] * 2
        self._period = " AND ".join(dates) or "true"
        self._fields = _wanted_fields(db, scope.where)
        self._language = "true" if every_language else "documents.key NOT IN foreign_documents"
        self._condition = f"{self._period} AND {self._language} AND {self._field_condition()}"

    def __len__(self) -> int:
        return self._size(*self._counts)

    def foreign(self) -> int:
        """How many of the scope's documents are not in the parser's language."""
        return self._counts[1]

    def undated(self) -> int:
        if self._fields:
            return self._size(*self._count_matches(f"{self._terms} AND {tallies.UNDATED}"))
        return self._size(*self._count_dates(f"{self._period} AND date = ''"))

    def document(self, id: str) -> Document:
        row = self._db.execute(
            "SELECT documents.text, title, date, fields, source, coalesce(pages.text, ''), "
            "page_starts FROM documents LEFT JOIN pages ON key = document WHERE id = ?",
            (id,),
        ).get
        if not row and revision(self._db) != self._revision:
            raise GleaneryError(
                f"Another program removed the document {id!r} while it was needed here. Ask again."
            )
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
        """Walks the documents in the order of their digests, or sorts a narrow scope's."""
        total = self._db.execute("SELECT total(documents) FROM dates").get
        if self._terms and len(self) ** 2 < size * total:
            within = "key IN (SELECT rowid FROM scope_index(?))"
            sql = f"SELECT id FROM documents NOT INDEXED WHERE {within} AND {self._language}"
            values = [self._terms]
        else:
            sql, values = f"SELECT id FROM documents WHERE {self._condition}", self._values
        rows = self._db.execute(f"{sql} ORDER BY digest, id LIMIT ?", [*values, size])
        return [id for (id,) in rows]

    def ids(self, *, shuffled: bool) -> Iterator[str]:
        """All of them, in alphabetical order or in that of `sample`."""
        order = "digest, id" if shuffled else "id"
        sql = f"SELECT id FROM documents WHERE {self._condition} ORDER BY {order}"
        return (id for (id,) in self._db.execute(sql, self._values))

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

    def _size(self, documents: int, foreign: int) -> int:
        return documents if self._every_language else documents - foreign

    @cached_property
    def _counts(self) -> tuple[int, int]:
        """The scope's documents in any language, and the foreign ones among them."""
        return self._count_matches(self._terms) if self._fields else self._count_dates(self._period)

    def _count_dates(self, condition: str) -> tuple[int, int]:
        sql = f"SELECT total(documents), total(foreign_documents) FROM dates WHERE {condition}"
        documents, foreign = self._db.execute(sql, self._values).get
        return int(documents), int(foreign)

    def _count_matches(self, terms: str) -> tuple[int, int]:
        sql = "SELECT count(*), total(rowid IN foreign_documents) FROM scope_index(?)"
        documents, foreign = self._db.execute(sql, (terms,)).get
        return documents, int(foreign)

    @cached_property
    def _terms(self) -> str:
        """The scope as a query of its index; empty if it takes in everything."""
        groups = [
            [tallies.field_term(name, value) for value in sorted(values)]
            for name, values in self._fields.items()
        ]
        if self._values:
            dates = dict(self._db.execute(f"SELECT date, {self._period} FROM dates", self._values))
            groups.append(tallies.date_terms({date for date in dates if dates[date]}, dates))
        return " AND ".join("(" + (" OR ".join(group) or '""') + ")" for group in groups)

    def _field_condition(self) -> str:
        wanted = self._fields
        if not wanted:
            return "true"

        def has_fields(*stored: object) -> bool:
            fields = folded(json.loads(str(stored[0])))
            return all(values & spellings(fields.get(name)) for name, values in wanted.items())

        self._db.create_scalar_function("has_fields", has_fields, 1, deterministic=True)
        return "has_fields(fields)"


def _wanted_fields(db: apsw.Connection, where: Sequence[tuple[str, str]]) -> Mapping[str, set[str]]:
    known = field_names(db) if where else []
    wanted: defaultdict[str, set[str]] = defaultdict(set)
    for name, value in where:
        if fold(name) not in map(fold, known):
            raise UsageError(
                f"No document has a field named {name!r}. "
                + (f"The fields are: {', '.join(known)}." if known else "They have no fields.")
            )
        wanted[fold(name)].add(fold(value))
    return wanted
