"""Adding, replacing and removing documents."""

import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import blake2b
from itertools import chain, count
from pathlib import Path
from typing import NamedTuple

import apsw

from gleanery.core.documents import Document, Problem, Record
from gleanery.core.protocols import Progress
from gleanery.store import passages
from gleanery.store.database import mark_changed, writing
from gleanery.store.sources import listed

BATCH_CHARACTERS = 4_000_000
BATCH_ITEMS = 5_000


@dataclass
class AddReport:
    """What became of each input of one `add`."""

    added: int = 0
    replaced: int = 0
    unchanged: int = 0
    removed: int = 0
    """Rows without an id that their file no longer has."""
    renamed: list[tuple[str, str]] = field(default_factory=list)
    """(given id, stored id) where a different document already had the given one."""
    problems: list[Problem] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """What a crawl left out and why, and the pages that need JavaScript."""

    @property
    def read(self) -> int:
        return self.added + self.replaced + self.unchanged


class _Stored(NamedTuple):
    key: int
    source: str
    digest: bytes


def add(db: apsw.Connection, items: Iterable[Record | Problem], progress: Progress) -> AddReport:
    adder = Adder(db)
    adder.add(items, progress)
    return adder.report


def remove(
    db: apsw.Connection, names: Sequence[str], sites: Mapping[str, Callable[[str], bool]] = {}
) -> tuple[int, list[str]]:
    """Delete documents by id, file or folder: how many went, and the names that matched nothing.

    If a name matches nothing, nothing is deleted. `sites` has, for each name that is a web
    address, a test of the addresses that it covers.
    """
    with writing(db):
        keys: set[int] = set()
        sources: set[str] = set()
        unknown = []
        for name in names:
            found = {
                key for (key,) in db.execute("SELECT key FROM documents WHERE id = ?", (name,))
            }
            files = set() if found or not name else _files_under(db, Path(name).resolve())
            for source in files:
                rows = db.execute("SELECT key FROM documents WHERE source = ?", (source,))
                found |= {key for (key,) in rows}
            if name in sites:
                found, files = found | _pages_of(db, sites[name]), _addresses_of(db, sites[name])
            if not found and not files:
                unknown.append(name)
            keys |= found
            sources |= files
        if unknown:
            return 0, unknown
        db.executemany("DELETE FROM problems WHERE source = ?", [(s,) for s in sources])
        db.executemany(
            "DELETE FROM visits WHERE start = ?1 OR address = ?1", [(s,) for s in sources]
        )
        db.executemany(
            "DELETE FROM visits WHERE address = (SELECT address FROM pages WHERE document = ?)",
            [(key,) for key in keys],
        )
        delete(db, keys)
    return len(keys), []


def ids_ending(db: apsw.Connection, ending: str) -> list[str]:
    sql = "SELECT id FROM documents WHERE substr(id, -length(?1)) = ?1 ORDER BY id"
    return [id for (id,) in db.execute(sql, (ending,))]


def _files_under(db: apsw.Connection, path: Path) -> set[str]:
    return {source for source in listed(db) if Path(source).is_relative_to(path)}


def _pages_of(db: apsw.Connection, covers: Callable[[str], bool]) -> set[int]:
    rows = db.execute("SELECT key, address, source FROM pages JOIN documents ON key = document")
    return {key for key, address, source in rows if covers(address) or covers(source)}


def _addresses_of(db: apsw.Connection, covers: Callable[[str], bool]) -> set[str]:
    """Those that were visited or that failed."""
    rows = db.execute("SELECT address, start FROM visits UNION SELECT source, '' FROM problems")
    return {address for address, start in rows if covers(address) or covers(start)}


def delete(db: apsw.Connection, keys: Iterable[int]) -> None:
    for key in sorted(keys):
        passages.unindex(db, key)
        db.execute("DELETE FROM documents WHERE key = ?", (key,))
        mark_changed(db)


def digest_of(record: Record) -> bytes:
    content = "\0".join(part or "" for part in _content(record))
    return blake2b(content.encode(), digest_size=16).digest()


def _content(record: Record) -> tuple[str | None, ...]:
    document = record.document
    fields = json.dumps(document.fields, ensure_ascii=False)
    return document.date, fields, document.title, document.text, record.original


def _batches(items: Iterable[Record | Problem]) -> Iterator[list[Record | Problem]]:
    batch: list[Record | Problem] = []
    size = 0
    for item in items:
        batch.append(item)
        if isinstance(item, Record):
            size += len(item.document.text) + len(item.original or "")
        if size > BATCH_CHARACTERS or len(batch) >= BATCH_ITEMS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


class Adder:
    """The state of one `add`."""

    def __init__(self, db: apsw.Connection) -> None:
        self.db = db
        self.report = AddReport()
        self.home = Path(db.filename).parent
        self.rows: Counter[str] = Counter()
        """The last row number met in each file."""
        self.source: tuple[str, str] = ("", "")
        """The file being read, and its name in ids."""
        db.execute("DROP TABLE IF EXISTS temp.met")
        db.execute("CREATE TEMP TABLE met (id TEXT PRIMARY KEY) WITHOUT ROWID")

    def add(self, items: Iterable[Record | Problem], progress: Progress) -> None:
        """Store what the readers found, a transaction for each batch."""
        for batch in _batches(items):
            with writing(self.db):
                self.store(batch)
            progress("Adding documents", self.report.read, None)
        with writing(self.db):
            self._drop_lost_rows()

    def store(self, batch: Sequence[Record | Problem]) -> None:
        fresh = []
        for item in batch:
            if isinstance(item, Problem):
                self.enter(item.source)
                self.report.problems.append(item)
                self.db.execute(
                    "INSERT INTO problems VALUES (?, ?, ?, ?)",
                    (item.source, item.outcome, item.reason, item.line),
                )
            else:
                self.enter(item.document.source)
                if key := self._put(item):
                    fresh.append((key, item.document))
        if fresh:
            passages.index(self.db, fresh)
            mark_changed(self.db)

    def keep(self, source: str) -> None:
        """Count a document that is known to be stored as it is."""
        self.enter(source)
        self.report.unchanged += 1

    def _drop_lost_rows(self) -> None:
        """A file that has become shorter takes its last rows with it, if it was read whole."""
        failed = {problem.source for problem in self.report.problems if problem.outcome == "failed"}
        for source, last in self.rows.items():
            if last and source not in failed:
                rows = self.db.execute(
                    "SELECT key FROM documents WHERE source = ? AND number IS NOT NULL "
                    "AND id NOT IN met",
                    (source,),
                )
                lost = [key for (key,) in rows]
                delete(self.db, lost)
                self.report.removed += len(lost)

    def enter(self, source: str) -> None:
        if source == self.source[0]:
            return
        path = Path(source)
        near = path.is_relative_to(self.home)
        self.source = source, (path.relative_to(self.home) if near else path).as_posix()
        if source not in self.rows:
            self.rows[source] = 0
            self.db.execute("DELETE FROM problems WHERE source = ?", (source,))

    def _put(self, record: Record) -> int | None:
        """Store a record; its key, or None if it is there already."""
        document = record.document
        digest = digest_of(record)
        self.rows[document.source] = record.number or 0
        id, old = self.identify(record, digest)
        self.db.execute("INSERT OR IGNORE INTO met VALUES (?)", (id,))
        if old and old.digest == digest:
            self.report.unchanged += 1
            if old.source != document.source and not Path(old.source).exists():
                moved = "UPDATE documents SET source = ? WHERE key = ?"
                self.db.execute(moved, (document.source, old.key))
            return None
        if old:
            delete(self.db, [old.key])
            self.report.replaced += 1
        else:
            self.report.added += 1
        if document.id and id != document.id:
            self.report.renamed.append((document.id, id))
        return self.insert(id, record, digest)

    def insert(self, id: str, record: Record, digest: bytes) -> int:
        number = None if record.document.id else record.number
        self.db.execute(
            "INSERT INTO documents VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                *(id, record.document.source, number, digest, record.reader),
                *_content(record),
                json.dumps(record.document.page_starts),
            ),
        )
        return self.db.last_insert_rowid()

    def identify(self, record: Record, digest: bytes) -> tuple[str, _Stored | None]:
        """The record's id, and the version of it that is stored.

        Many files number their rows 1, 2, 3, so a given id that a different document holds is
        qualified by the file's name. Neither is lost.
        """
        document, file = record.document, self.source[1]
        if document.id:
            qualified = f"{file}#{document.id}"
            holder = self._stored(document.id)
            # Once qualified, an id stays so, whatever becomes of the one that it clashed with.
            settled = self._stored(qualified) and not (holder and holder.source == document.source)
            first = [qualified] if settled else [document.id, qualified]
        else:
            first = [file if record.number is None else f"{file}#{record.number}"]
        for id in chain(first, (f"{first[-1]}#{number}" for number in count(2))):
            old = self._stored(id)
            if not old or old.digest == digest or self._supersedes(document, id, old):
                break
        return id, old

    def _supersedes(self, document: Document, id: str, old: _Stored) -> bool:
        if self.db.execute("SELECT 1 FROM met WHERE id = ?", (id,)).get:
            return False
        if id == document.id:
            return old.source == document.source or self._resembles(old, document)
        # The file's name in ids stays the same if it is moved along with the knowledge base.
        return Path(old.source).as_posix().endswith(self.source[1])

    def _stored(self, id: str) -> _Stored | None:
        row = self.db.execute("SELECT key, source, digest FROM documents WHERE id = ?", (id,)).get
        return _Stored(*row) if row else None

    def _resembles(self, old: _Stored, new: Document) -> bool:
        """Whether `new` is a revision of `old`: the same title, or mostly the same words."""
        title, text = self.db.execute(
            "SELECT title, text FROM documents WHERE key = ?", (old.key,)
        ).get
        versions = (f"{title} {text}", f"{new.title} {new.text}")
        before, after = (set(re.findall(r"\w+", version.lower())) for version in versions)
        return bool(title and title == new.title) or 2 * len(before & after) >= len(before | after)
