"""Following files to their new paths, so that their documents are neither doubled nor stranded.

A file that is taken for a moved one may replace its documents. So each needs evidence of its own:
neither its name nor what its neighbours did is enough.

When the knowledge base's folder moves on its disk, its sources are the files in the new place. In a
copy, they are the unchanged copies, and all if at least half are unchanged. If it moves alone, its
sources stay as they are. An id that is a path follows its file, and corrections follow the id.
"""

import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import apsw

from gleanery.store import files, ids, sources, uploads


def has_moved(db: apsw.Connection) -> bool:
    """Whether the knowledge base was last opened in another folder."""
    return bool(db.execute("SELECT folder FROM home").get != ids.home(db))


def follow_home(db: apsw.Connection) -> None:
    """Follow the files that were moved or copied along with the knowledge base."""
    home, own = ids.home(db), Path(db.filename)
    inode = str(own.parent.stat().st_ino)
    before = db.execute("DELETE FROM home RETURNING folder, inode").fetchall()
    db.execute("INSERT INTO home VALUES (?, ?)", (home, inode))
    if not before or (last := str(before[0][0])) == home:
        return
    old, new = _differing(last, home)
    paths = {source: new + source.removeprefix(old) for source in sources.under(db, old + os.sep)}
    holders = {source: files.holder(path) for source, path in paths.items()}
    present = set(holders.values()) - {""}

    @cache
    def is_same(file: str) -> bool:
        earlier = old + file.removeprefix(new)
        return bool(file) and files.has_content(
            file, files.stored(db, earlier) or files.stamp(earlier)
        )

    # A new folder may get a deleted one's inode. Moving a file into it changes the file's ctime.
    is_renamed = before[0][1] == inode and (
        own.stat().st_ctime_ns == own.stat().st_mtime_ns or any(map(is_same, present))
    )
    # What a copy replaces is still in the original.
    is_copy = Path(last, own.name).exists() and 2 * sum(map(is_same, present)) >= len(present)
    moved = {
        source: path
        for source, path in paths.items()
        if (is_renamed and source.startswith(last + os.sep) and sources.is_gone(source))
        or (is_copy and holders[source] and not sources.is_gone(source))
        or is_same(holders[source])
    }
    relocate(db, moved)
    uploads.follow(db, last, home)

    def asked_with(text: str) -> str:
        path = new + text.removeprefix(old)
        is_left = text.startswith(old + os.sep) and sources.is_gone(text)
        return path if is_left and os.path.lexists(path) else text

    ids.respell(db, "questions", asked_with)


def _differing(old: str, new: str) -> tuple[str, str]:
    """Two folders without the ending that they share: `p` and `q`, for `p/db` and `q/db`."""
    while old and new and Path(old).name == Path(new).name != "":
        old, new = old.rpartition(os.sep)[0], new.rpartition(os.sep)[0]
    return old, new


def renamed(db: apsw.Connection, found: Iterable[str]) -> dict[str, str]:
    """The new path of each stamped file that has left its place, and is now one of these."""
    arrivals: defaultdict[tuple[int, bytes], dict[str, str]] = defaultdict(dict)
    sql = "SELECT 1 FROM files WHERE size = ? AND source != ? LIMIT 1"
    for file in found:
        with suppress(OSError):
            if db.execute(sql, (Path(file).stat().st_size, file)).get:
                now, before = files.stamp(file), files.stored(db, file)
                if now and not (before and before.digest == now.digest):
                    arrivals[now.size, now.digest][now.inode] = file
    places = {}
    sql = "SELECT source, inode FROM files WHERE size = ? AND digest = ?"
    for content, by_inode in arrivals.items():
        gone = []
        for old, inode in db.execute(sql, content):
            if inode in by_inode and _has_left(db, old):
                places[old] = by_inode.pop(inode)
            elif sources.is_gone(old):
                gone.append(old)
        places.update(zip(gone, sorted(by_inode.values()), strict=False))
    return places


def _has_left(db: apsw.Connection, file: str) -> bool:
    """Whether its place is empty, or holds other bytes than were stamped."""
    now, before = files.stamp(file), files.stored(db, file)
    return now.digest != before.digest if now and before else sources.is_gone(file)


def relocate(db: apsw.Connection, moved: Mapping[str, str]) -> None:
    """Give sources their new names, except where one that has documents keeps that name."""
    while blocked := {
        old for old, new in moved.items() if new not in moved and sources.has_documents(db, new)
    }:
        moved = {old: new for old, new in moved.items() if old not in blocked}
    # Two files may have swapped names, so each table's rows are all read before any is written.
    rows = [(new, old) for old, new in moved.items()]
    keys = list(db.executemany("SELECT ?, key FROM documents WHERE source = ?", rows))
    db.executemany("UPDATE documents SET source = ? WHERE key = ?", keys)
    lines = db.executemany("SELECT ?, rowid FROM problems WHERE source = ?", rows).fetchall()
    db.executemany("UPDATE problems SET source = ? WHERE rowid = ?", lines)
    copies = db.executemany("DELETE FROM copies WHERE source = ?2 RETURNING document, ?1", rows)
    db.executemany("INSERT OR IGNORE INTO copies VALUES (?, ?)", copies.fetchall())
    outer = {p for n, o in rows for p in zip(sources.places(n), sources.places(o), strict=False)}
    sql = "DELETE FROM files WHERE source = ?2 RETURNING ?1, inode, size, digest"
    stamps = db.executemany(sql, outer).fetchall()
    db.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", stamps)
    sql = "UPDATE pages SET address = document WHERE document = ?2 AND address LIKE 'file:%'"
    pages = db.executemany(f"{sql} RETURNING ?1, document", keys).fetchall()
    addresses = [(Path(str(source)).as_uri(), key) for source, key in pages]
    db.executemany("UPDATE pages SET address = ? WHERE document = ?", addresses)
    ids.follow_sources(db, (key for _, key in keys))
