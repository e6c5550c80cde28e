"""The files that a knowledge base was given."""

import apsw


def listed(db: apsw.Connection) -> list[str]:
    """Those that gave documents, and those that couldn't be read."""
    rows = db.execute("SELECT source FROM documents UNION SELECT source FROM problems ORDER BY 1")
    return [source for (source,) in rows]
