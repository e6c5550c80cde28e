"""What every question goes through: the saved answer or else the miner, then the corrections."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

import apsw

from gleanery.api import about
from gleanery.core.corrections import Correction, digest
from gleanery.core.facts import Fact
from gleanery.corrections.answer import Corrected
from gleanery.store import database, runs
from gleanery.store.runs import Report, Run, Saved


@dataclass(frozen=True)
class Answer:
    run: Run
    report: Report
    corrected: Corrected

    @property
    def facts(self) -> Sequence[Fact]:
        """The hidden ones too, since premises refer to places among them."""
        return self.corrected.facts

    @property
    def shown(self) -> list[Fact]:
        return [fact for fact in self.facts if not fact.hidden]


def taught(db: apsw.Connection, run: Run) -> tuple[Run, list[Correction]]:
    """The corrections that its miner learns from, and the run as one that depends on them."""
    lessons = about.lessons(db, run)
    return replace(run, versions={**run.versions, "lessons": digest(lessons)}), lessons


def ask(db: apsw.Connection, run: Run, mine: Callable[[], tuple[Iterable[Fact], Report]]) -> Answer:
    return corrected(db, runs.load(db, run) or runs.save(db, run, *mine()))


def corrected(db: apsw.Connection, saved: Saved) -> Answer:
    """The stored facts are brought up to date too, for SQL clients and the other miners."""
    run, report = saved.run, saved.report
    corrections = about.concerning(db, run, report)
    answer = Corrected(about.setting(db, run, report), list(saved.facts), list(saved.facts))
    if corrections:
        from gleanery.corrections.applying import apply

        apply(answer, corrections)
        answer.facts[:] = runs.with_pages(db, answer.facts)
    if runs.revised_for(db, run) != digest(corrections):
        if db.in_transaction:
            runs.revise(db, saved, answer.facts, digest(corrections))
        else:
            with database.writing(db):
                if about.concerning(db, run, report) == corrections:
                    runs.revise(db, saved, answer.facts, digest(corrections))
    return Answer(run, report, answer)


def refresh(db: apsw.Connection) -> list[Answer]:
    """Apply the corrections to the saved runs that don't yet reflect them, and return those."""
    answers = []
    for run in runs.every(db):
        wanted = digest(about.concerning(db, run, runs.report_of(db, run) or {}))
        if runs.revised_for(db, run) != wanted and (saved := runs.load(db, run)):
            answers.append(corrected(db, saved))
    return answers
