"""Keeping a miner's answer as facts, and giving it back while it is current."""

import json
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from hashlib import blake2b
from typing import Any, TypeAlias

import apsw

from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact
from gleanery.core.rows import Facts
from gleanery.store import facts
from gleanery.store.database import reading, revision, writing

Report: TypeAlias = Mapping[str, Any]
"""What a miner says beside its facts, as JSON values."""


@dataclass(frozen=True)
class Run:
    """What was asked of a miner, and of what."""

    miner: str
    question: Mapping[str, Any]
    """What tells it from other questions. Its `query` is its title."""
    revision: int
    versions: Mapping[str, str]
    """Of the program, the model, and whatever else its answer depends on."""
    asked: Mapping[str, Any] = field(default_factory=dict)
    """All that is needed to ask it again. `pages` has the ids of the web pages that it is about."""

    @property
    def id(self) -> str:
        """Of the question: the same whenever it is asked."""
        return _id(self.question)

    def columns(self) -> tuple[str, str, str]:
        inputs = {"revision": self.revision, **self.versions}
        # SQLite writes JSON without spaces, and it updates the revision of some runs in place.
        return self.miner, json.dumps(self.question), json.dumps(inputs, separators=(",", ":"))


def _id(question: Mapping[str, Any]) -> str:
    return blake2b(json.dumps(question).encode(), digest_size=4).hexdigest()


def asked(db: apsw.Connection, question: Mapping[str, Any]) -> Mapping[str, Any]:
    """How a question was last asked. Empty if it is new."""
    text = db.execute("SELECT asked FROM questions WHERE id = ?", (_id(question),)).get
    return dict(json.loads(text or "{}"))


def update_asked(db: apsw.Connection, run: Run) -> None:
    """Keep the latest options and notes of a question whose saved answer was used again."""
    if asked(db, run.question) != run.asked:
        with writing(db):
            sql = "UPDATE questions SET asked = ? WHERE id = ?"
            db.execute(sql, (json.dumps(run.asked), run.id))


def save(db: apsw.Connection, run: Run, found: Sequence[Fact], report: Report) -> None:
    """Replace the question's last answer, unless the documents changed while it was worked out."""
    with writing(db):
        if revision(db) == run.revision:
            db.execute("DELETE FROM runs WHERE miner = ? AND question = ?", run.columns()[:2])
            key = db.execute(
                "INSERT INTO runs VALUES (NULL, ?, ?, ?, strftime('%FT%TZ'), ?, ?, NULL, random()) "
                "RETURNING key",
                (*run.columns(), json.dumps(report), run.id),
            ).get
            facts.save(db, key, found)
        _remember(db, run)


def _remember(db: apsw.Connection, run: Run) -> None:
    """A question's second run, such as the attributes of classes, only updates `asked`."""
    db.execute(
        "INSERT INTO questions VALUES (?, ?, ?, ?, '{}', strftime('%FT%R:%fZ')) "
        "ON CONFLICT DO UPDATE SET asked = excluded.asked, made = excluded.made",
        (run.id, run.miner, run.question["query"], json.dumps(run.asked)),
    )


def with_pages(db: apsw.Connection, found: Iterable[Fact]) -> Iterable[Fact]:
    """With the page number of each quote, where its document has pages."""

    @cache
    def starts(id: str) -> list[int]:
        stored = db.execute("SELECT page_starts FROM documents WHERE id = ?", (id,)).get
        return list(json.loads(stored or "[]"))

    def numbered(evidence: Iterable[Evidence]) -> tuple[Evidence, ...]:
        return tuple(
            replace(e, page=bisect_right(starts(e.doc), e.start) or None)
            if e.field == "text"
            else e
            for e in evidence
        )

    for fact in found:
        cells = fact.fields.items()
        cited = [*fact.evidence, *(e for _, cell in cells for v in cell for e in v.evidence)]
        if any(starts(place.doc) for place in cited):
            fields = {
                n: tuple(replace(v, evidence=numbered(v.evidence)) for v in c) for n, c in cells
            }
            fact = replace(fact, fields=fields, evidence=numbered(fact.evidence))
        yield fact


def key_of(db: apsw.Connection, run: Run) -> int | None:
    """None unless this very run is saved."""
    sql = "SELECT key FROM runs WHERE miner = ? AND question = ? AND inputs = ?"
    key: int | None = db.execute(sql, run.columns()).get
    return key


def report_of(db: apsw.Connection, run: Run) -> Report | None:
    text = db.execute("SELECT report FROM runs WHERE key = ?", (key_of(db, run),)).get
    return json.loads(text) if text else None


def load(db: apsw.Connection, run: Run) -> list[Fact] | None:
    """Its facts as they were mined, if this very run is saved."""
    with reading(db):
        key = key_of(db, run)
        return None if key is None else facts.load(db, key)


def stamp(db: apsw.Connection, run: Run) -> object:
    """Changes with its mined facts and with the documents. None unless this very run is saved."""
    sql = "SELECT key, finished, stamp, revision, edits FROM runs, state WHERE key = ?"
    return db.execute(sql, (key_of(db, run),)).get


def elsewhere(db: apsw.Connection, miner: str, part: str, pages: Sequence[str]) -> list[str]:
    """What is in one list of the reports of a miner's runs that cite none of these pages."""
    rows = db.execute(
        "SELECT DISTINCT item.value FROM runs, json_each(report, ?) AS item "
        "WHERE miner = ? AND runs.key NOT IN ("
        "  SELECT run FROM json_each(?) AS page JOIN documents ON documents.id = page.value"
        "  JOIN evidence ON document = documents.key JOIN facts ON facts.key = fact"
        ") ORDER BY 1",
        (f"$.{part}", miner, json.dumps(pages)),
    )
    return [item for (item,) in rows]


def every(db: apsw.Connection, id: str | None = None) -> list[Run]:
    """The saved runs, current or not, of one question or of all. The latest question is first."""
    rows = db.execute(
        "SELECT runs.miner, question, inputs, asked FROM runs JOIN questions ON id = question_id "
        "WHERE id = coalesce(?, id) ORDER BY made DESC, runs.miner != questions.miner",
        (id,),
    )
    found = []
    for miner, *texts in rows:
        question, inputs, asked = map(json.loads, texts)
        found.append(Run(miner, question, inputs.pop("revision"), inputs, asked))
    return found


def revised_for(db: apsw.Connection, run: Run) -> str:
    """The digest of the corrections that its stored facts reflect."""
    return db.execute("SELECT corrections FROM runs WHERE key = ?", (key_of(db, run),)).get or ""


def revise(db: apsw.Connection, run: Run, now: Facts, digest: str) -> None:
    """Within a transaction: store what the corrections with this digest make of a run."""
    if (key := key_of(db, run)) is not None:
        facts.revise(db, key, now)
        db.execute("UPDATE runs SET corrections = ? WHERE key = ?", (digest, key))
