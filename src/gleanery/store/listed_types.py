"""The entity types that users define by a list."""

import json

import apsw

from gleanery.core.entities import ListedType
from gleanery.store.database import mark_changed, writing


def load(db: apsw.Connection) -> list[ListedType]:
    rows = db.execute("SELECT name, parent, members FROM listed_types ORDER BY name")
    return [ListedType(name, parent, tuple(json.loads(members))) for name, parent, members in rows]


def save(db: apsw.Connection, type: ListedType) -> None:
    with writing(db):
        db.execute(
            "INSERT OR REPLACE INTO listed_types VALUES (?, ?, ?)",
            (type.name, type.parent, json.dumps(type.members)),
        )
        mark_changed(db)


def delete(db: apsw.Connection, name: str) -> bool:
    """Whether there was such a type."""
    with writing(db):
        found = db.execute("DELETE FROM listed_types WHERE name = ? RETURNING 1", (name,)).get
        if found:
            mark_changed(db)
    return bool(found)
