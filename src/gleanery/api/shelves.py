"""The mined facts of the runs last used, which stay in memory while a `KnowledgeBase` does."""

from pathlib import Path
from weakref import WeakValueDictionary

import apsw

from gleanery.core.rows import Facts
from gleanery.store import database, runs
from gleanery.store.runs import Run

MOST_RUNS = 4
"""One of 50,000 rows takes about 300 MB."""


class Shelf:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.runs: dict[tuple[str, str], tuple[object, Facts]] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return shelf, (self.path,)


_shelves: WeakValueDictionary[Path, Shelf] = WeakValueDictionary()


def shelf(path: Path) -> Shelf:
    """That of a file. It lasts as long as anything refers to it."""
    return _shelves.setdefault(path := path.resolve(), Shelf(path))


def mined(db: apsw.Connection, run: Run) -> Facts | None:
    """Its facts, if this very run is saved. They are shared, so change only a copy."""
    own, name = shelf(Path(db.filename)), (run.miner, run.id)
    with database.reading(db):
        if (saved := runs.stamp(db, run)) is None:
            own.runs.pop(name, None)
            return None
        stamp, known = (saved, run.asked), own.runs.get(name)
        if not known or known[0] != stamp:
            del known
            own.runs.pop(name, None)
            known = stamp, Facts(runs.load(db, run) or ())
    others = [each for each in own.runs.copy().items() if each[0] != name]
    own.runs = dict([*others, (name, known)][-MOST_RUNS:])
    return known[1]
