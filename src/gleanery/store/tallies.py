"""Documents by date, field and language, kept up so that no question has to read them all."""

import json
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import apsw

from gleanery.store.fields import folded, spellings

UNDATED = "undated"


class Entry(NamedTuple):
    key: int
    date: str | None
    fields: str
    """As JSON."""
    foreign: bool


def enter(db: apsw.Connection, entries: Sequence[Entry]) -> None:
    db.executemany(
        "INSERT INTO foreign_documents VALUES (?)", [(e.key,) for e in entries if e.foreign]
    )
    db.executemany(
        "INSERT INTO scope_index (rowid, terms) VALUES (?, ?)",
        [(entry.key, scope_terms(entry.date, entry.fields)) for entry in entries],
    )
    _count(db, entries, 1)


def withdraw(db: apsw.Connection, keys: Sequence[int]) -> None:
    """Call it while the documents are still stored."""
    rows = db.executemany(
        "SELECT key, date, fields, key IN foreign_documents FROM documents WHERE key = ?",
        [(key,) for key in keys],
    )
    _count(db, [Entry(*row) for row in rows], -1)
    db.executemany("DELETE FROM scope_index WHERE rowid = ?", [(key,) for key in keys])
    db.execute("DELETE FROM dates WHERE NOT documents; DELETE FROM field_names WHERE NOT documents")


def scope_terms(date: str | None, fields: str) -> str:
    return _date_term(date) + _field_terms(fields)


def field_term(name: str, value: str) -> str:
    """Of a folded name and value."""
    pair = f"{name}\0{value}".encode(errors="surrogatepass")
    return "f" + blake2b(pair, digest_size=10).hexdigest()


def date_terms(wanted: Collection[str], every: Iterable[str]) -> list[str]:
    """The fewest terms that match these dates and no other: whole years and months by prefix."""
    lengths = (len("d2024"), len("d202403"))
    unwanted = {_date_term(d)[:length] for d in every if d not in wanted for length in lengths}
    return sorted(
        {
            next((f"{term[:n]}*" for n in lengths if term[:n] not in unwanted), term)
            for term in map(_date_term, wanted)
        }
    )


def _date_term(date: str | None) -> str:
    return "d" + date.replace("-", "").ljust(8, "0") if date else UNDATED


def _count(db: apsw.Connection, entries: Sequence[Entry], sign: int) -> None:
    dates = Counter(entry.date or "" for entry in entries)
    foreign = Counter(entry.date or "" for entry in entries if entry.foreign)
    db.executemany(
        "INSERT INTO dates VALUES (?1, ?2, ?3) ON CONFLICT DO UPDATE "
        "SET documents = documents + ?2, foreign_documents = foreign_documents + ?3",
        [(date, sign * number, sign * foreign[date]) for date, number in dates.items()],
    )
    names = Counter(name for entry in entries for name in _names(entry.fields))
    db.executemany(
        "INSERT INTO field_names VALUES (?1, ?2) ON CONFLICT DO UPDATE "
        "SET documents = documents + ?2",
        [(name, sign * number) for name, number in names.items()],
    )


@lru_cache(maxsize=256)
def _names(fields: str) -> tuple[str, ...]:
    return tuple(json.loads(fields))


@lru_cache(maxsize=256)
def _field_terms(fields: str) -> str:
    return "".join(
        f" {field_term(name, spelled)}"
        for name, value in folded(json.loads(fields)).items()
        for spelled in sorted(spellings(value))
    )
