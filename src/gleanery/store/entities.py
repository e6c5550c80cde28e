"""The named things in the saved answers, as the user has them."""

import json
from collections.abc import Iterable

import apsw

_NAMED = """
    FROM arguments AS a JOIN facts ON facts.key = a.fact LEFT JOIN entities ON entities.key = entity
    WHERE shown AND (entity IS NOT NULL OR predicate = 'record' OR role = 'authors'
        OR (predicate = 'is a' AND role = 'instance'))
"""
_IDENTITY = "coalesce(entities.id, a.text)"


def spellings(db: apsw.Connection) -> list[tuple[str, str]]:
    """Each identity with each text that stands for it."""
    rows = db.execute(
        f"SELECT {_IDENTITY}, a.text {_NAMED} UNION "
        "SELECT a.text, b.text FROM facts JOIN arguments AS a ON a.fact = facts.key "
        "JOIN arguments AS b ON b.fact = facts.key "
        "WHERE shown AND predicate = 'is a' AND a.role = 'instance' AND b.role = 'variant'"
    )
    return [(identity, text) for identity, text in rows]


def quoted_as(db: apsw.Connection, words: str) -> list[str]:
    """The identities whose evidence has just these words."""
    rows = db.execute(
        "SELECT DISTINCT entities.id FROM evidence JOIN arguments AS a ON a.key = argument "
        "JOIN entities ON entities.key = entity JOIN facts ON facts.key = a.fact "
        "WHERE shown AND quote = ? COLLATE NOCASE",
        (words,),
    )
    return [identity for (identity,) in rows]


def facts_about(db: apsw.Connection, identities: Iterable[str]) -> list[tuple[int, int]]:
    """The run and the key of each."""
    rows = db.execute(
        f"SELECT DISTINCT run, facts.key {_NAMED} "
        f"AND {_IDENTITY} IN (SELECT value FROM json_each(?)) ORDER BY 2",
        (json.dumps(list(identities)),),
    )
    return [(run, key) for run, key in rows]
