"""Deleting documents, with everything that holds their words.

Freed space is overwritten, the search index is purged, and the log is emptied. A replaced document
takes its caches and the answers that cite it, but leaves the relation model.
"""

import json
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

import apsw

from gleanery.core.notes import Note
from gleanery.store import files, ids, passages, sources, tallies
from gleanery.store.database import empty_log, mark_changed, writing
from gleanery.store.remains import Remains, strings

_AT_ONCE = 20_000
"""Documents whose dates and fields are in memory together."""
_NOTES = {
    "kept": "Documents that stay, since other added files have them too: {number:,}. "
    "{action.status} lists those files.",
    "answers": "Saved answers that went with the documents: {number:,}. Asking again works them "
    "out anew, and {action.classes} its types.",
    "model": "The relation model had learned from these documents and held their words, so it is "
    "deleted. {action.relations_train} trains it again on the rest.",
    "corrections": "Some corrections still quote the removed text. "
    "{action.corrections_undo:{number}} erases them.",
    "questions": "The example rows or recipes of some questions still quote the removed text: "
    "{number}. Forgetting a question erases them.",
    "quoting_model": "The relation model, or its table of facts, still has names from the removed "
    "text. {action.relations_forget} erases both.",
    "lingering": "Another program is reading the knowledge base, so the removed text stays in its "
    "files until that program has closed it.",
}
"""By the field of `Erased` that each tells of."""


@dataclass
class Erased:
    """What one command has removed."""

    documents: int = 0
    kept: int = 0
    """Documents that a source gave up, and that stay because another has them too."""
    answers: int = 0
    model: bool = False
    corrections: set[int] = field(default_factory=set)
    """The ids of those that quote the documents. They are the user's work, so they stay."""
    questions: set[str] = field(default_factory=set)
    """The ids of those that were given examples which quote them. They stay too."""
    quoting_model: bool = False
    """Whether a model stays that came from elsewhere, and has names of theirs."""
    lingering: bool = False
    """Whether a reader kept the log, with its old pages, from being emptied."""
    sources: set[str] = field(default_factory=set)
    """Those that had any of the documents, or that were dropped."""

    @property
    def notes(self) -> list[Note]:
        told = vars(self) | {"corrections": " ".join(map(str, sorted(self.corrections)))}
        told["questions"] = ", ".join(sorted(self.questions))
        return [
            Note(f"erased-{name.replace('_', '-')}", template, number=told[name])
            for name, template in _NOTES.items()
            if told[name]
        ]


def delete(db: apsw.Connection, keys: Collection[int], successors: Sequence[str] = ()) -> None:
    """Delete documents with their caches, and the saved answers that cite or quote them.

    `successors` are the texts of any new versions.
    """
    if keys:
        _delete(db, keys, Remains(db, keys, successors))


def erase(db: apsw.Connection, keys: Collection[int], erased: Erased) -> None:
    """Delete for good, with whatever else holds their words, and tell of what still does."""
    if not keys:
        return
    rows, remains = [(key,) for key in keys], Remains(db, keys)
    answers = _answers(db)
    erased.sources.update(source for (source,) in db.executemany(sources.OF_DOCUMENT, rows))
    if pages := list(db.executemany("SELECT address FROM pages WHERE document = ?", rows)):
        _forget_pages(db, pages, remains.ids)
    taught = "SELECT 1 FROM documents JOIN trained_on USING (id) WHERE key = ?"
    if db.executemany(taught, rows).fetchall():
        db.execute("DELETE FROM relation_model")
        erased.model = True
    if training := _training(db):
        erased.quoting_model |= remains.in_texts(training)
    for key, text in db.execute("SELECT key, correction FROM corrections"):
        said = json.loads(text)
        anchored = any(anchor["doc"] in remains.ids for anchor in said.get("anchors", ()))
        if anchored or remains.in_texts(strings(said)):
            erased.corrections.add(key)
    given = "SELECT id, json_extract(asked, '$.seed_rows', '$.recipe_passages') FROM questions"
    for id, text in db.execute(given):
        if (quoted := list(strings(json.loads(text)))) and remains.in_texts(quoted):
            erased.questions.add(id)
    gone = remains.ids
    _delete(db, keys, remains)
    ids.respell(db, "runs", lambda text: None if text in gone else text)
    naming = [
        row[:1] for row in db.execute("SELECT key, report FROM runs") if remains.named_in(row[1])
    ]
    db.executemany("DELETE FROM runs WHERE key = ?", naming)
    erased.documents += len(keys)
    erased.answers += answers - _answers(db)


def release(db: apsw.Connection, keys: Iterable[int], erased: Erased) -> set[int]:
    """A source no longer has these of its documents. Returns those that no other has either."""
    lost = set()
    for key in keys:
        if heir := db.execute("SELECT min(source) FROM copies WHERE document = ?", (key,)).get:
            hand_over(db, key, heir)
            erased.kept += 1
        else:
            lost.add(key)
    return lost


def hand_over(db: apsw.Connection, key: int, heir: str) -> None:
    """Make a source that has a copy of the document its owner."""
    db.execute("DELETE FROM copies WHERE document = ? AND source = ?", (key, heir))
    db.execute("UPDATE documents SET source = ? WHERE key = ?", (heir, key))


def drop_sources(db: apsw.Connection, names: Collection[str], erased: Erased) -> set[int]:
    """Forget them. Returns the documents that no other source has, which are still to be erased."""
    rows = [(source,) for source in names]
    erased.sources.update(names)
    db.executemany("DELETE FROM problems WHERE source = ?", rows)
    db.executemany("DELETE FROM copies WHERE source = ?", rows)
    db.executemany("DELETE FROM visits WHERE start = ?1 OR address = ?1", rows)
    own = db.executemany("SELECT key FROM documents WHERE source = ?", rows)
    return release(db, [key for (key,) in own], erased)


def note_training(db: apsw.Connection, ids: Iterable[str]) -> None:
    """In the transaction that saves the relation model: the stored documents it learned from."""
    db.executemany("INSERT OR IGNORE INTO trained_on VALUES (?)", [(id,) for id in ids])


def scrub(db: apsw.Connection, erased: Erased, *, replaced: bool = False) -> None:
    """Clear what deleting leaves behind in the indexes and the log, even after an earlier crash."""
    with writing(db):
        residue = db.execute("SELECT residue FROM state").get
        passages.merge(db)
        if residue or erased.sources:
            files.forget_unused(db)
    if residue or replaced or erased.documents:
        erased.lingering = not empty_log(db) and bool(erased.documents)


def _delete(db: apsw.Connection, keys: Collection[int], remains: Remains) -> None:
    ordered = sorted(keys)
    citing = "SELECT run FROM evidence JOIN facts ON facts.key = fact WHERE document = ?"
    db.executemany(f"DELETE FROM runs WHERE key IN ({citing})", [(key,) for key in ordered])
    # An answer's patterns, names and notes come from more documents than its evidence does.
    quoting = [row for row in list(db.execute("SELECT key FROM runs")) if remains.in_run(*row)]
    db.executemany("DELETE FROM runs WHERE key = ?", quoting)
    passages.unindex(db, ordered)
    for at in range(0, len(ordered), _AT_ONCE):
        some = ordered[at : at + _AT_ONCE]
        tallies.withdraw(db, some)
        db.executemany("DELETE FROM documents WHERE key = ?", [(key,) for key in some])
    mark_changed(db)


def _answers(db: apsw.Connection) -> int:
    return int(db.execute("SELECT count(DISTINCT question_id) FROM runs").get)


def _training(db: apsw.Connection) -> list[str]:
    """The relation model's text, and the names in the user's table of facts."""
    models = db.execute("SELECT model FROM relation_model")
    texts = [json.dumps(json.loads(zlib.decompress(m)), ensure_ascii=False) for (m,) in models]
    facts = db.execute("SELECT subject FROM known_facts UNION SELECT object FROM known_facts")
    return [*texts, *(name for (name,) in facts)]


def _forget_pages(
    db: apsw.Connection, addresses: Sequence[tuple[str]], pages: Collection[str]
) -> None:
    """Their markup as it was fetched, their sites' answers, and the look-ups of names on them."""
    db.executemany("DELETE FROM visits WHERE address = ?", addresses)
    db.execute("DELETE FROM replies")
    read = db.execute("SELECT questions.id, value FROM questions, json_each(asked, '$.pages')")
    sites = {(question,) for question, page in read if page in pages}
    db.executemany("DELETE FROM runs WHERE question_id = ?", sites)
