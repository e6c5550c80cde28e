"""The user's corrections, in the order in which they were made."""

import json
from dataclasses import replace
from functools import lru_cache
from itertools import starmap

import apsw

from gleanery.core.corrections import Correction, from_plain


def every(db: apsw.Connection) -> list[Correction]:
    return list(starmap(_parsed, db.execute("SELECT * FROM corrections ORDER BY key")))


@lru_cache(maxsize=10_000)
def _parsed(key: int, made: str, text: str) -> Correction:
    return replace(from_plain(json.loads(text)), id=key, made=made)


def add(db: apsw.Connection, correction: Correction) -> Correction:
    """Within a transaction, as `remove` is."""
    key, made = db.execute(
        "INSERT INTO corrections VALUES (NULL, coalesce(?, strftime('%FT%TZ')), ?) "
        "RETURNING key, made",
        (correction.made or None, json.dumps(replace(correction, made="").to_dict())),
    ).get
    return replace(correction, id=key, made=made)


def remove(db: apsw.Connection, id: int) -> None:
    db.execute("DELETE FROM corrections WHERE key = ?", (id,))
