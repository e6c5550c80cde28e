"""Deleting documents by the names that a user knows them by."""

from collections.abc import Sequence
from pathlib import Path

import apsw

from gleanery.core.errors import GleaneryError
from gleanery.store import database, documents, sources

MOST_SUGGESTED = 10


def remove(path: Path, names: Sequence[str]) -> int:
    with database.connect(path) as db:
        removed, unknown = documents.remove(db, names)
        if not unknown:
            return removed
        hints = [line for name in unknown if name for line in _fuller_names(db, name)]
    problem = (
        "Nothing was removed: no document has the id, file or folder "
        f"{', '.join(map(repr, unknown))}."
    )
    if not hints:
        raise GleaneryError(f"{problem} `gleanery status` lists the files.")
    raise GleaneryError("\n".join([problem, *hints]))


def _fuller_names(db: apsw.Connection, name: str) -> list[str]:
    """The terminal shows only the end of an id."""
    kind, found = "ids", documents.ids_ending(db, name)
    if not found:
        kind, found = "files", [file for file in sources.listed(db) if file.endswith(name)]
    if not found:
        return []
    rest = [f"and {len(found) - MOST_SUGGESTED:,} more"] if len(found) > MOST_SUGGESTED else []
    listed = [f"  {line}" for line in [*found[:MOST_SUGGESTED], *rest]]
    return [f"These {kind} end in {name!r}; give one in full:", *listed]
