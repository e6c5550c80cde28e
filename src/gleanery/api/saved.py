"""A saved run as its miner describes it, and as the corrections leave it."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import apsw

from gleanery.api import shelves
from gleanery.core import notes, options
from gleanery.core.corrections import Correction, digest
from gleanery.core.errors import GleaneryError
from gleanery.core.facts import Fact, Result, passage
from gleanery.core.rows import Facts
from gleanery.core.scope import Scope
from gleanery.core.sheets import Sheet
from gleanery.corrections.answer import Corrected, Setting
from gleanery.corrections.concern import concerning, homeless
from gleanery.miners import registry
from gleanery.miners.registry import AnyMiner
from gleanery.miners.scopes import Crawled
from gleanery.store import corrections, database, facts, runs
from gleanery.store.lookups import PageLookup, TextLookup
from gleanery.store.runs import Report, Run

LAST_CORRECTION = "last correction"
SENTENCE = "-s"
"""Follows the question's id in that of a sentence that is not stored with its answer."""


@dataclass(frozen=True)
class Saved:
    miner: AnyMiner
    """The stage that made it."""
    run: Run
    report: Report

    @cached_property
    def options(self) -> Any:
        return options.from_plain(self.miner.options, self.run.asked)

    @cached_property
    def tables(self) -> tuple[Sheet, ...]:
        return tuple(self.miner.describe(self.options, self.report))

    @property
    def last_correction(self) -> int:
        """The number of the latest that was made before it was mined."""
        return int(self.report.get(LAST_CORRECTION, 0))

    def corrections(self, db: apsw.Connection) -> list[Correction]:
        own = self.options
        site = (own.context(self.report), own.pages) if isinstance(own, Crawled) else ("", ())
        return concerning(corrections.every(db), self.tables, *site)

    def corrected(self, db: apsw.Connection, mined: Facts) -> Corrected:
        """The stored facts are brought up to date too, for SQL clients and the other miners."""
        made = self.corrections(db)
        answer = self._applied(db, mined, made)
        if words := self.report.get("words"):
            lost = homeless(corrections.every(db), self.tables, words)
            answer.adrift |= {each.id: "table" for each in lost}
        if db.readonly("main") or runs.revised_for(db, self.run) == digest(made):
            return answer
        if db.in_transaction:
            runs.revise(db, self.run, answer.facts, digest(made))
        else:
            with database.writing(db):
                if self.corrections(db) == made:
                    runs.revise(db, self.run, answer.facts, digest(made))
        return answer

    def load(self, db: apsw.Connection) -> Corrected | None:
        """None if it has just been replaced."""
        mined = shelves.mined(db, self.run)
        return None if mined is None else self.corrected(db, mined)

    def at_start(self, db: apsw.Connection) -> Corrected:
        """With only the corrections that were made before it was mined."""
        if (mined := shelves.mined(db, self.run)) is None:
            raise GleaneryError("The answer has just been replaced. Try again.")
        made = [each for each in self.corrections(db) if each.id <= self.last_correction]
        return self._applied(db, mined, made)

    def sentences(self, answer: Corrected, table: Sheet) -> list[Fact] | None:
        """Those that should have given a table's rows, as passages. None if they are unknown."""
        if table != self.tables[0]:
            return None
        if (found := self.miner.sentences(self.report, answer.setting.documents.get)) is None:
            return None
        taken: set[str] = set()
        own = (passage(table.name, each, 0) for each in found)
        return [table.identified(fact, f"{self.run.id}{SENTENCE}", taken) for fact in own]

    def result(self, answer: Corrected) -> Result:
        """With the notes on the corrections, which a follower leaves to its leader."""
        said = list(map(notes.from_plain, self.report.get("notes", ())))
        if self.miner.name in registry.miners():
            said += answer.notes
        return Result(answer.facts, said, self.report)

    def _applied(self, db: apsw.Connection, mined: Facts, made: Sequence[Correction]) -> Corrected:
        setting = self._setting(db)
        if not made:
            return Corrected.of(setting, mined)
        from gleanery.corrections.applying import applied

        latest: dict[str, Corrected] = mined.derived("latest", dict)
        name = f"{digest(made)} {[each.id for each in made]}"
        if (answer := latest.get(name)) is None:
            answer = applied(setting, mined, made, TextLookup(db, Scope()))
            facts = answer.facts
            if answer.applied:
                self.miner.settle(facts, answer.renames)
            changed = {at: facts[at] for at in facts.changed}
            for at, fact in zip(changed, runs.with_pages(db, changed.values()), strict=True):
                facts[at] = fact
            latest.clear()
            latest[name] = answer
        return answer.copy(setting)

    def _setting(self, db: apsw.Connection) -> Setting:
        own = self.options
        on_pages = isinstance(own, Crawled)
        is_ranked = any(table.shape.ranked for table in self.tables)
        return Setting(
            self.run.id,
            self.tables,
            PageLookup(db, own.pages) if on_pages else TextLookup(db, own.scope),
            0 if is_ranked else getattr(own, "min_confidence", 0),
            own.context(self.report),
            bool(self.report.get("focus")),
            self.run.question["query"],
        )


def every(db: apsw.Connection, question: str | None = None) -> list[Saved]:
    """Of one question or of all, the latest first, less those of miners that are not installed."""
    stages = {stage.name: stage for miner in registry.miners().values() for stage in miner.stages}
    with database.reading(db):
        return [
            Saved(stages[run.miner], run, runs.report_of(db, run) or {})
            for run in runs.every(db, question)
            if run.miner in stages
        ]


def refresh(db: apsw.Connection) -> list[Corrected]:
    """Apply the corrections to the saved runs that don't yet reflect them, and return those."""
    behind = (s for s in every(db) if runs.revised_for(db, s.run) != digest(s.corrections(db)))
    return [answer for saved in behind if (answer := saved.load(db))]


def shared_facts(db: apsw.Connection, miners: Collection[str]) -> Iterator[tuple[str, Sheet]]:
    """The corrected tables of these miners, or else of all that share their facts."""
    refresh(db)
    for saved in sorted(every(db), key=lambda each: each.run.columns()):
        if saved.miner.name in miners if miners else saved.miner.shares_facts:
            with database.reading(db):
                keys = facts.keys_of(db, runs.key_of(db, saved.run) or 0, shown=True)
                shown = facts.load_shown(db, keys).values()
            yield from ((saved.miner.name, table.filled(shown)) for table in saved.tables)
