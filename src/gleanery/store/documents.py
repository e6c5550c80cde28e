"""Adding and replacing documents.

A record with the id and content of a stored one is stored once, and stays for as long as any of its
files does. An id that was qualified for a clash stays so, so that corrections keep their place.
Apart from such ids, any changes that end in a sync give the results of a fresh build.
"""

import json
import os
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from hashlib import blake2b
from typing import NamedTuple, TypeVar

import apsw

from gleanery.core.documents import Problem, Record
from gleanery.core.notes import Note
from gleanery.core.protocols import Progress
from gleanery.store import erasing, files, ids, passages, sources, syncing, tallies
from gleanery.store.database import mark_changed, writing
from gleanery.store.languages import is_foreign

BATCH_CHARACTERS = 8_000_000
BATCH_ITEMS = 10_000
"""About a second's work, which is as long as another writer waits."""
BATCH_SECONDS = 2
"""Of reading, which is all that Ctrl-C loses."""
CACHE_KILOBYTES = 64_000
"""Holds the pages that a batch changes, so that each is written once."""
UNFINISHED = Note(
    "unfinished", "reading it has not reached its end: unless that is still going on, add it again"
)

_Item = TypeVar("_Item")
_STORED = "SELECT key, source, digest, id FROM documents WHERE"
_ENCODER = json.JSONEncoder(ensure_ascii=False)


@dataclass
class AddReport:
    """What became of each input of one `add`."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    """Rows without an id that their file no longer has; with `sync`, all that is gone."""
    other_language: int = 0
    """Those of the documents read that are not in English."""
    renamed: list[tuple[str, str]] = field(default_factory=list)
    """(given id, stored id) where a different document already had the given one."""
    problems: list[Problem] = field(default_factory=list)
    notes: list[Note] = field(default_factory=list)
    """What a crawl left out and why, the pages that need JavaScript, and what `sync` kept."""

    @property
    def read(self) -> int:
        return self.added + self.replaced + self.unchanged


class Stored(NamedTuple):
    key: int
    source: str
    digest: bytes
    id: str


class _New(NamedTuple):
    key: int
    record: Record
    digest: bytes
    given: str | None
    """As in the table `documents`."""


def digest_of(record: Record) -> bytes:
    return fingerprint(*_content(record))


def fingerprint(
    date: str | None, fields: str, title: str, text: str, original: str | None, page_starts: str
) -> bytes:
    """The digest of a document's columns. It is stored, so it must not change."""
    pages = "" if page_starts == "[]" else f"\0{page_starts}"
    content = f"{date or ''}\0{fields}\0{title}\0{text}\0{original or ''}{pages}"
    return blake2b(content.encode(), digest_size=16).digest()


def _content(record: Record) -> tuple[str | None, str, str, str, str | None, str]:
    it = record.document
    fields = _ENCODER.encode(it.fields) if it.fields else "{}"
    return it.date, fields, it.title, it.text, record.original, str(list(it.page_starts))


def batches(
    items: Iterable[_Item], size_of: Callable[[_Item], int], full_size: int
) -> Iterator[list[_Item]]:
    """Group the items. A batch ends at `full_size`, `BATCH_ITEMS` or `BATCH_SECONDS`."""
    batch: list[_Item] = []
    size, end = 0, time.monotonic() + BATCH_SECONDS
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= full_size or len(batch) >= BATCH_ITEMS or time.monotonic() > end:
            yield batch
            batch, size, end = [], 0, time.monotonic() + BATCH_SECONDS
    if batch:
        yield batch


def _size(item: Record | Problem) -> int:
    return len(item.document.text) + len(item.original or "") if isinstance(item, Record) else 0


class Adder:
    """Adds documents, for one `add`. Only a document's own source ever replaces it.

    What grows with the input is in temporary tables: `temp.entered` has each source that was met,
    `temp.met` each document that one had, and `temp.qualified` those whose given id was taken.
    """

    def __init__(self, db: apsw.Connection) -> None:
        self.db = db
        self.report = AddReport()
        self.erased = erasing.Erased()
        self._home = ids.home(db)
        self._source = self._folder = ""
        self._file = self._stamped = ""
        """The local file that holds the source being read, and the last that gave a document."""
        self._entry = 0
        self._is_known = False
        """Whether the source had documents before."""
        self._had_documents = bool(db.execute("SELECT 1 FROM documents LIMIT 1").get)
        # These wait for `flush`.
        self._new: dict[str, _New] = {}
        self._qualified: dict[tuple[str, bytes], Stored] = {}
        self._old: dict[str, int] = {}
        self._met: defaultdict[int, set[int]] = defaultdict(set)
        self._copies: defaultdict[int, set[str]] = defaultdict(set)
        self._last_key = 0
        db.pragma("cache_size", -CACHE_KILOBYTES)
        db.execute(
            "DROP TABLE IF EXISTS temp.met; DROP TABLE IF EXISTS temp.entered;"
            "DROP TABLE IF EXISTS temp.qualified; CREATE TEMP TABLE qualified (key);"
            "CREATE TEMP TABLE entered (entry INTEGER PRIMARY KEY, source TEXT UNIQUE, known);"
            # Without the types, SQLite can't use this index to look up a document's key.
            "CREATE TEMP TABLE met (key INT, entry INT, PRIMARY KEY (key, entry)) WITHOUT ROWID"
        )

    def add(self, items: Iterable[Record | Problem], progress: Progress) -> None:
        """Store what the readers found, a transaction for each batch.

        The file in which a batch ends counts as failed until the next, in case there is none.
        """
        unfinished = ""
        for batch in batches(items, _size, BATCH_CHARACTERS):
            with writing(self.db):
                sources.drop_problem(self.db, unfinished, UNFINISHED)
                self.store(batch)
                unfinished = self._file or self._source
                sources.save_problem(self.db, Problem(unfinished, "failed", UNFINISHED))
            progress("Adding documents", self.report.read, None)
        with writing(self.db):
            sources.drop_problem(self.db, unfinished, UNFINISHED)

    def finish(self) -> AddReport:
        """Drop what the files have lost, and clear what was replaced or dropped from the file."""
        db, report = self.db, self.report
        with writing(db):
            self.flush()
            syncing.drop_rows(db, report.problems, self.erased)
            self._settle_ids()
        erasing.scrub(db, self.erased, replaced=bool(report.replaced))
        report.removed = self.erased.documents
        report.notes += replace(self.erased, kept=0).notes
        sql = "SELECT count(*) FROM foreign_documents WHERE document IN (SELECT key FROM met)"
        report.other_language = db.execute(sql).get
        return report

    def store(self, batch: Sequence[Record | Problem]) -> None:
        for item in batch:
            if isinstance(item, Problem):
                self.enter(item.source)
                self.report.problems.append(item)
                sources.save_problem(self.db, item)
            else:
                self.enter(item.document.source)
                self._put(item)
        self.flush()

    def enter(self, source: str) -> None:
        if source == self._source:
            return
        db, file = self.db, files.holder(source)
        sql = "SELECT entry, known FROM entered WHERE source = ?"
        if file not in ("", source, self._file) and not db.execute(sql, (file,)).get:
            db.execute("DELETE FROM problems WHERE source = ?", (file,))
        self._source, self._file = source, file
        if not (row := db.execute(sql, (source,)).get):
            is_known = self._had_documents and sources.has_documents(db, source)
            db.execute("INSERT INTO entered VALUES (NULL, ?, ?)", (source, is_known))
            row = db.last_insert_rowid(), is_known
            db.execute("DELETE FROM problems WHERE source = ?", (source,))
        self._entry, self._is_known = row
        if (folder := source.rpartition(os.sep)[0]) != self._folder:
            sources.note_mounts(db, folder, self._folder)
            self._folder = folder

    def keep(self, source: str, old: Stored) -> None:
        """Count a document that is stored as it is, whether from this source or from another."""
        self.enter(source)
        self.report.unchanged += 1
        if old.source != source:
            self._copies[old.key].add(source)
        self._meet(old.key)

    def insert(self, id: str, record: Record, digest: bytes, given: str | None) -> int:
        """Queue a document. Returns the key that it will have after `flush`."""
        if not self._new:
            # Never a key that this `add` has used, though its document may be gone.
            highest = self.db.execute("SELECT max(key) FROM documents").get
            self._last_key = max(self._last_key, highest or 0)
        self._last_key += 1
        self._new[id] = _New(self._last_key, record, digest, given)
        self._meet(self._last_key)
        return self._last_key

    def flush(self) -> None:
        """Write what is waiting. Each table in one go is several times quicker than by turns."""
        db, new = self.db, self._new
        documents = [each.record.document for each in new.values()] if self._old else []
        erasing.delete(db, self._old.values(), [t for d in documents for t in (d.title, d.text)])
        rows, entries = [], []
        for id, (key, record, digest, given) in new.items():
            it, content = record.document, _content(record)
            number = None if it.id else record.number
            rows.append((key, id, it.source, number, digest, record.reader, *content, given))
            entries.append(tallies.Entry(key, *content[:2], is_foreign(it.title, it.text)))
        if new:
            db.executemany(f"INSERT INTO documents VALUES (?{', ?' * 12})", rows)
            tallies.enter(db, entries)
            passages.index(db, ((each.key, each.record.document) for each in new.values()))
            mark_changed(db)
        met = [(key, entry) for key, own in self._met.items() for entry in own]
        db.executemany("INSERT OR IGNORE INTO met VALUES (?, ?)", met)
        copies = [(key, source) for key, own in self._copies.items() for source in own]
        db.executemany("INSERT OR IGNORE INTO copies VALUES (?, ?)", copies)
        for waiting in (new, self._qualified, self._old, self._met, self._copies):
            waiting.clear()

    def is_taken(self, id: str) -> bool:
        return id in self._new or (id not in self._old and ids.is_stored(self.db, id))

    def free_id(self, part: str | int | None) -> str:
        """An unused id that names the source, and the record with this number or given id."""
        return ids.free(ids.made(self._home, self._source, part), self.is_taken)

    def _put(self, record: Record) -> None:
        """Keep the record's document if it is stored, and else store it in place of its last."""
        given, digest = record.document.id, digest_of(record)
        versions = self._versions(record) if self._is_known else []
        if same := next((each for each in versions if each.digest == digest), None):
            self.keep(self._source, same)
            return
        old = versions[0] if versions and self._give_up(versions[0]) else None
        if given and (twin := self._twin(given, digest)):
            self.keep(self._source, twin)
            return
        if old:  # So a qualified id stays so, whatever became of the one that it clashed with.
            id = old.id
        else:
            id = (
                given
                if given and not self.is_taken(given)
                else self.free_id(given or record.number)
            )
        self.report.replaced += bool(versions)
        self.report.added += not versions
        is_plain = id == given or (record.number and not given)
        key = self.insert(id, record, digest, None if is_plain else given)
        if given and not is_plain:
            self._qualified[given, digest] = Stored(key, self._source, digest, id)
            if not old:
                self.db.execute("INSERT INTO qualified VALUES (?)", (key,))

    def _versions(self, record: Record) -> list[Stored]:
        """The source's documents with the record's id or place that it has not yet given again."""
        given, source = record.document.id, self._source
        if not given and record.number:
            found = self._stored("source = ? AND number = ?", source, record.number)
        else:
            found = self._stored("id = ? AND +source = ? AND given IS NULL", given, source)
            found += self._stored("source = ? AND given = ?", source, given)
        sql = "SELECT 1 FROM met WHERE key = ? AND entry = ?"
        return [
            each
            for each in found
            if self._entry not in self._met.get(each.key, ())
            and not self.db.execute(sql, (each.key, self._entry)).get
        ]

    def _twin(self, given: str, digest: bytes) -> Stored | None:
        """The document with this given id and this content, from any source."""
        if (new := self._new.get(given)) and (new.digest, new.given) == (digest, None):
            return Stored(new.key, new.record.document.source, digest, given)
        found = self._stored(
            f"digest = ?1 AND id = ?2 UNION ALL {_STORED} given = ?2 AND digest = ?1", digest, given
        )
        return found[0] if found else self._qualified.get((given, digest))

    def _give_up(self, old: Stored) -> bool:
        """Queue a document's deletion, unless another source has it too. Returns whether so."""
        others = self.db.execute(
            # A source that this `add` has read without meeting it no longer has it.
            "SELECT source FROM copies WHERE document = ?1 AND NOT EXISTS ("
            "  SELECT 1 FROM entered WHERE entered.source = copies.source"
            "  AND NOT EXISTS (SELECT 1 FROM met WHERE key = ?1 AND met.entry = entered.entry)"
            "  AND entered.source NOT IN (SELECT source FROM problems))",
            (old.key,),
        )
        heirs = {source for (source,) in others} | self._copies.get(old.key, set())
        if heirs:
            erasing.hand_over(self.db, old.key, min(heirs))
            self._copies.get(old.key, set()).discard(min(heirs))
        else:
            self._old[old.id] = old.key
        return not heirs

    def _meet(self, key: int) -> None:
        self._met[key].add(self._entry)
        if self._file != self._stamped:
            files.remember(self.db, self._file)
            self._stamped = self._file

    def _settle_ids(self) -> None:
        """Give each newly qualified document its given id if that has become free, or report it."""
        sql = "SELECT key, given, id FROM qualified JOIN documents USING (key) ORDER BY key"
        for key, given, id in list(self.db.execute(sql)):
            if self.is_taken(given):
                self.report.renamed.append((given, id))
            else:
                sql = "UPDATE documents SET id = given, given = NULL WHERE key = ?"
                self.db.execute(sql, (key,))

    def _stored(self, condition: str, *values: str | int | bytes) -> list[Stored]:
        """The stored documents that meet the condition, and are not about to be deleted."""
        found = map(Stored._make, self.db.execute(f"{_STORED} {condition}", values))
        return [each for each in found if each.id not in self._old]
