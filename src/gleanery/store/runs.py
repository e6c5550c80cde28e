"""Keeping a question's tables as facts, and giving them back while they are current."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from itertools import islice

import apsw

from gleanery.core.documents import Evidence
from gleanery.core.results import Column, EventTable, Findings, Paraphrase, PatternScore, Row, Value
from gleanery.store.database import reading, revision, writing


@dataclass(frozen=True)
class Run:
    """What was asked of a miner, and of what."""

    miner: str
    question: Mapping[str, object]
    revision: int
    versions: Mapping[str, str]
    """Of the program and the model."""

    def columns(self) -> tuple[str, str, str]:
        inputs = {"revision": self.revision, **self.versions}
        return self.miner, json.dumps(self.question), json.dumps(inputs)


def save(db: apsw.Connection, run: Run, findings: Findings) -> None:
    """Replace the question's last answer, unless the documents changed while it was worked out."""
    report = {
        "tables": [asdict(replace(t, rows=())) | {"rows": len(t.rows)} for t in findings.tables],
        "notes": findings.notes,
        "counts": findings.counts,
    }
    with writing(db):
        if revision(db) != run.revision:
            return
        db.execute("DELETE FROM runs WHERE miner = ? AND question = ?", run.columns()[:2])
        key = db.execute(
            "INSERT INTO runs VALUES (NULL, ?, ?, ?, strftime('%FT%TZ'), ?) RETURNING key",
            (*run.columns(), json.dumps(report)),
        ).get
        for table in findings.tables:
            for row in table.rows:
                _save_row(db, key, table.name, row)


def load(db: apsw.Connection, run: Run) -> Findings | None:
    with reading(db):
        found = db.execute(
            "SELECT key, report FROM runs WHERE miner = ? AND question = ? AND inputs = ?",
            run.columns(),
        ).get
        if not found:
            return None
        rows, report = iter(_load_rows(db, found[0])), json.loads(found[1])
    tables = tuple(
        EventTable(
            table["name"],
            tuple(Column(**column) for column in table["columns"]),
            tuple(islice(rows, table["rows"])),
            tuple(PatternScore(**pattern) for pattern in table["patterns"]),
            tuple(Paraphrase(**link) for link in table["paraphrases"]),
        )
        for table in report["tables"]
    )
    return Findings(tables, tuple(report["notes"]), report["counts"])


def _save_row(db: apsw.Connection, run: int, predicate: str, row: Row) -> None:
    db.execute(
        "INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, ?)",
        (run, predicate, row.status, row.confidence, json.dumps(row.verbs)),
    )
    fact = db.last_insert_rowid()
    _save_evidence(db, fact, None, row.evidence)
    for role, values in row.cells.items():
        for value in values:
            if value.entity:
                db.execute(
                    "INSERT OR IGNORE INTO entities VALUES (NULL, ?, ?, ?)",
                    (value.entity, value.text, value.type),
                )
            typed = None if value.value is None else json.dumps(value.value)
            db.execute(
                "INSERT INTO arguments "
                "VALUES (NULL, ?, ?, ?, ?, ?, (SELECT key FROM entities WHERE id = ?))",
                (fact, role, value.text, value.type, typed, value.entity),
            )
            _save_evidence(db, fact, db.last_insert_rowid(), value.evidence)


def _save_evidence(
    db: apsw.Connection, fact: int, argument: int | None, evidence: Iterable[Evidence]
) -> None:
    db.executemany(
        "INSERT INTO evidence SELECT ?, ?, key, ?, ?, ?, ? FROM documents WHERE id = ?",
        [(fact, argument, e.field, e.start, e.end, e.quote, e.doc) for e in evidence],
    )


def _load_rows(db: apsw.Connection, run: int) -> list[Row]:
    evidence: defaultdict[tuple[int, int | None], list[Evidence]] = defaultdict(list)
    for fact, argument, *place in db.execute(
        "SELECT fact, argument, id, field, start, end, quote FROM facts "
        "JOIN evidence ON fact = facts.key JOIN documents ON documents.key = document "
        "WHERE run = ? ORDER BY evidence.rowid",
        (run,),
    ):
        evidence[fact, argument].append(Evidence(*place))
    cells: defaultdict[int, dict[str, tuple[Value, ...]]] = defaultdict(dict)
    for key, fact, role, text, type, typed, entity in db.execute(
        "SELECT a.key, fact, role, text, a.type, value, entities.id FROM facts "
        "JOIN arguments AS a ON fact = facts.key LEFT JOIN entities ON entities.key = entity "
        "WHERE run = ? ORDER BY a.key",
        (run,),
    ):
        value = Value(text, type, tuple(evidence[fact, key]), typed and json.loads(typed), entity)
        cells[fact][role] = (*cells[fact].get(role, ()), value)
    rows = []
    for fact, status, confidence, wordings in db.execute(
        "SELECT key, status, confidence, wordings FROM facts WHERE run = ? ORDER BY key",
        (run,),
    ):
        sentences, verbs = tuple(evidence[fact, None]), tuple(json.loads(wordings))
        rows.append(Row(cells[fact], status, confidence, sentences, verbs))
    return rows
