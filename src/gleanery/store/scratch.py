"""Room on disk for what a command gathers from a whole corpus.

It is one of SQLite's temporary databases. Only its owner may open the file, and the system removes
it however the command ends. A small one never leaves memory.
"""

import pickle
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import count, groupby, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import apsw
import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.signedinteger[Any]]

AT_ONCE = 1_000_000
"""The cells of a sum that are held in memory."""
_BANDS = 512
"""A sum's rows are stored in this many ranges."""
_CACHE_KB = 32_000
_GOLDEN = (5**0.5 - 1) / 2
"""Its multiples' fractions spread evenly, so they serve for lots that are always drawn the same."""


class Cells(NamedTuple):
    """Of a sparse table."""

    rows: Integers
    columns: Integers
    counts: Integers


class Scratch:
    def __init__(self) -> None:
        self._db = apsw.Connection("")
        self._db.pragma("journal_mode", "off")
        self._db.pragma("cache_size", -_CACHE_KB)
        self._names = (f"t{number}" for number in count())

    def close(self) -> None:
        self._db.close(force=True)

    def sum(self, tables: Iterable[Sequence[Integers]], height: int) -> Iterator[Cells]:
        """Adds up the cells of sparse tables. It gives them in order, some whole rows at a time."""
        name = next(self._names)
        self._db.execute(
            f"CREATE TABLE {name} (band, places, counts); CREATE INDEX {name}b ON {name} (band)"
        )
        edges = np.linspace(0, height, min(height, _BANDS) + 1).astype(np.int64) << 32
        pieces = ((rows.astype(np.int64) << 32 | columns, n) for rows, columns, n in tables)
        for places, counts in map(_added, _handfuls(pieces)):
            bands = enumerate(pairwise(np.searchsorted(places, edges)))
            self._db.executemany(
                f"INSERT INTO {name} VALUES (?, ?, ?)",
                ((n, places[a:b].data, counts[a:b].data) for n, (a, b) in bands if a < b),
            )
        return self._sums(name)

    def _sums(self, name: str) -> Iterator[Cells]:
        def band(rows: Iterable[tuple[int, bytes, bytes]]) -> _Piece:
            total: list[_Piece] = []
            pieces = ((np.frombuffer(p, np.int64), np.frombuffer(n, np.int32)) for _, p, n in rows)
            for some in _handfuls(pieces):
                total = [_added([*total, *some])]
            return total[0]

        stored = self._db.execute(f"SELECT * FROM {name} ORDER BY band")
        for some in _handfuls(band(rows) for _, rows in groupby(stored, itemgetter(0))):
            places, counts = map(np.concatenate, zip(*some, strict=True))
            yield Cells((places >> 32).astype(np.int32), places.astype(np.int32), counts)
        self._db.execute(f"DROP TABLE {name}")

    def shortlist(
        self,
        entries: Iterable[tuple[Any, str | None, int]],
        room: int,
        marks: Callable[[Any], Iterable[str]],
        worth: Callable[[Any, Sequence[int]], float],
    ) -> tuple[Iterator[Any], int]:
        """Takes each (value, key, size), and gives back in order the values that fit the room.

        Only the first with each key counts. If they are too many, each has a chance in proportion
        to its `worth`, which is told how often each of its `marks` occurs among all. With them
        comes the number that were left out.
        """
        db, name = self._db, next(self._names)
        db.execute(f"CREATE TABLE {name} (n INTEGER PRIMARY KEY, key UNIQUE, size, value)")
        rows = (
            (key and _digest(key, 16), size, pickle.dumps(value)) for value, key, size in entries
        )
        with db:
            db.executemany(f"INSERT OR IGNORE INTO {name} VALUES (NULL, ?, ?, ?)", rows)
        left_out = 0
        if db.execute(f"SELECT total(size) FROM {name}").get > room:
            with db:
                self._draw(name, marks, worth)
                db.execute(
                    f"DELETE FROM {name} WHERE n IN (SELECT n FROM (SELECT n, sum(size) "
                    "OVER (ORDER BY lot DESC, n) AS used FROM lots) WHERE used > ?)",
                    (room,),
                )
                left_out = db.changes()
                db.execute("DROP TABLE marks; DROP TABLE times; DROP TABLE lots")
        values = db.execute(f"SELECT value FROM {name} ORDER BY n")
        return (pickle.loads(value) for (value,) in values), left_out

    def _draw(
        self,
        name: str,
        marks: Callable[[Any], Iterable[str]],
        worth: Callable[[Any, Sequence[int]], float],
    ) -> None:
        """Fills the table `lots`."""
        db = self._db
        db.execute(
            "CREATE TABLE marks (n, mark); CREATE TABLE lots (n, size, lot);"
            "CREATE TABLE times (mark PRIMARY KEY, times) WITHOUT ROWID"
        )
        every = f"SELECT n, size, value FROM {name} ORDER BY n"
        db.executemany(
            "INSERT INTO marks VALUES (?, ?)",
            ((n, _digest(m, 8)) for n, _, v in db.execute(every) for m in marks(pickle.loads(v))),
        )
        db.execute("INSERT INTO times SELECT mark, count(*) FROM marks GROUP BY mark")
        counted = db.execute(
            "SELECT n, times FROM marks CROSS JOIN times USING (mark) ORDER BY marks.rowid"
        )
        both = zip(db.execute(every), groupby(counted, itemgetter(0)), strict=True)
        db.executemany(
            "INSERT INTO lots VALUES (?, ?, ?)",
            (
                (n, size, worth(pickle.loads(value), [t for _, t in own]) / (1 - n * _GOLDEN % 1))
                for (n, size, value), (_, own) in both
            ),
        )


_Piece = tuple[Integers, Integers]
"""Cells: their rows and columns in one number, and their counts."""


def _handfuls(pieces: Iterable[_Piece]) -> Iterator[list[_Piece]]:
    some, size = [], 0
    for piece in pieces:
        some.append(piece)
        if (size := size + len(piece[0])) >= AT_ONCE:
            yield some
            some, size = [], 0
    if size:
        yield some


def _added(pieces: Sequence[_Piece]) -> _Piece:
    places, counts = map(np.concatenate, zip(*pieces, strict=True))
    order = np.argsort(places, kind="stable")  # This kind gains from pieces that are in order.
    places = places[order]
    firsts = np.flatnonzero(np.diff(places, prepend=-1))
    return places[firsts], np.add.reduceat(counts[order], firsts, dtype=np.int32)


def _digest(text: str, size: int) -> bytes:
    return blake2b(text.encode(errors="surrogatepass"), digest_size=size).digest()
