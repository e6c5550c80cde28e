"""Keeping a miner's answer as facts, and giving it back while it is current."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any, TypeAlias

import apsw

from gleanery.core.facts import Fact
from gleanery.store import facts
from gleanery.store.database import reading, revision, writing

Report: TypeAlias = Mapping[str, Any]
"""What a miner says beside its facts, as JSON values."""


@dataclass(frozen=True)
class Run:
    """What was asked of a miner, and of what."""

    miner: str
    question: Mapping[str, object]
    revision: int
    versions: Mapping[str, str]
    """Of the program and the model."""

    @property
    def id(self) -> str:
        """Of the question: the same whenever it is asked."""
        return blake2b(json.dumps(self.question).encode(), digest_size=4).hexdigest()

    def columns(self) -> tuple[str, str, str]:
        inputs = {"revision": self.revision, **self.versions}
        return self.miner, json.dumps(self.question), json.dumps(inputs)


def save(db: apsw.Connection, run: Run, found: Iterable[Fact], report: Report) -> None:
    """Replace the question's last answer, unless the documents changed while it was worked out."""
    with writing(db):
        if revision(db) != run.revision:
            return
        db.execute("DELETE FROM runs WHERE miner = ? AND question = ?", run.columns()[:2])
        key = db.execute(
            "INSERT INTO runs VALUES (NULL, ?, ?, ?, strftime('%FT%TZ'), ?, ?, NULL) RETURNING key",
            (*run.columns(), json.dumps(report), run.id),
        ).get
        facts.save(db, key, found)


def load(db: apsw.Connection, run: Run) -> tuple[list[Fact], Report] | None:
    with reading(db):
        found = db.execute(
            "SELECT key, report FROM runs WHERE miner = ? AND question = ? AND inputs = ?",
            run.columns(),
        ).get
        return (facts.load(db, found[0]), json.loads(found[1])) if found else None
