"""The review queue."""

from dataclasses import dataclass
from pathlib import Path

from gleanery.api import answering, questions
from gleanery.api.mining import collector_paused
from gleanery.api.results import Results
from gleanery.core.corrections import Texts
from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact
from gleanery.core.sheets import Kind
from gleanery.corrections import review
from gleanery.corrections.tables import places
from gleanery.store import database, runs
from gleanery.store import questions as stored


@dataclass(frozen=True)
class Doubt:
    """An item that is worth a look. Its `id` is what the corrections take."""

    id: str
    question: str
    table: str
    kind: Kind
    cells: Texts
    confidence: float
    shown: bool
    """False if it is too doubtful for its table, which it would enter if it were accepted."""
    like: int
    """How many other unchecked items were found by the same patterns."""
    evidence: tuple[Evidence, ...]
    fact: Fact


def queue(path: Path, question: str | None, count: int) -> Results[Doubt]:
    with collector_paused(), database.connect(path) as db:
        if question is None:
            saved = filter(None, (runs.load(db, run) for run in runs.every(db)))
            answers = [answering.corrected(db, each) for each in saved]
        else:
            answers = questions.answers(db, stored.one(db, question))
    doubts: dict[object, tuple[float, Doubt]] = {}
    for answer in answers:
        setting = answer.corrected.setting
        # An attribute's score ranks it, and is no chance of its being right.
        for table in (table for table in setting.tables if table.kind != "attribute"):
            own = [fact for _, fact in answer.corrected.items(table)]
            for fact, worth, like in review.pick(own, setting.threshold, count):
                told = table.texts(fact), fact.confidence, not fact.hidden, like, places(fact), fact
                doubt = Doubt(fact.id, answer.run.id, table.name, table.kind, *told)
                doubts.setdefault((tuple(doubt.cells.values()), doubt.evidence), (worth, doubt))
    best = [doubt for _, doubt in sorted(doubts.values(), key=lambda each: -each[0])[:count]]
    empty = "Every item is checked." if answers else "There is no answer yet. Ask a question first."
    return Results(tuple(best), () if best else (empty,))
