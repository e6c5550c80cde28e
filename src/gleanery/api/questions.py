"""The questions that were asked: listing them, showing their answers, and asking them again."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Any

import apsw

from gleanery.api import asking, saved, shelves
from gleanery.api.saved import Saved
from gleanery.core import notes
from gleanery.core import options as declarations
from gleanery.core.corrections import digest
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.notes import Note
from gleanery.core.rows import Facts
from gleanery.corrections.answer import Corrected
from gleanery.export.answer import Answer
from gleanery.miners import registry
from gleanery.miners.context import Setup, teachers
from gleanery.miners.registry import AnyMiner
from gleanery.store import database, questions
from gleanery.store.questions import Asked

LARGEST_LAYOUT = 100_000
UNLEARNED = "There are corrections to learn from."
_GONE = (
    "The answer to “{title}” went with a document that it cited. "
    "Ask again with {action.questions_rerun:{id}}."
)


@dataclass(frozen=True)
class Question:
    id: str
    miner: str
    title: str
    asked: Mapping[str, Any]
    """Its options."""
    tables: Mapping[str, int]
    """How many rows each table of its saved answer has."""
    finished: str | None
    """When that answer was worked out. None if it went with a document that it cited."""
    stale: str
    """Why asking again may give another answer. Empty if it won't."""
    can_learn: bool
    """Whether there are corrections that it will learn from only if it is asked again."""
    layout: Mapping[str, Any]


def every(path: Path, *, sized: bool = True) -> list[Question]:
    """Unless they are `sized`, the rows of their `tables` are not counted."""
    with database.connect(path) as db:
        saved.refresh(db)
        with database.reading(db):
            return [_question(db, each, sized) for each in questions.every(db)]


def _question(db: apsw.Connection, asked: Asked, sized: bool) -> Question:
    own, sizes = _runs(db, asked), questions.sizes(db, asked.id) if sized else {}
    miner = registry.miners().get(asked.miner)
    bulky = {
        "notes",
        *(each.name for each in (fields(miner.options) if miner else ()) if not each.repr),
    }
    can_learn = any(
        each.run.versions.get("lessons", "") != digest(teachers(db, each.miner, each.options))
        for each in own
    )
    return Question(
        asked.id,
        asked.miner,
        asked.title,
        {name: value for name, value in asked.asked.items() if name not in bulky},
        {
            table.name: sum(size for predicate, size in sizes.items() if table.takes(predicate))
            for each in own
            for table in each.tables
        },
        questions.finished(db, asked.id) if own else None,
        f"{_why_stale(db, miner, own)} {UNLEARNED * can_learn}".strip(),
        can_learn,
        asked.layout,
    )


def _runs(db: apsw.Connection, asked: Asked) -> list[Saved]:
    """Its stages' runs. A follower's is of no use once its leader's has gone."""
    own = saved.every(db, asked.id)
    return own if own and own[0].miner.name == asked.miner else []


def _why_stale(db: apsw.Connection, miner: AnyMiner | None, own: list[Saved]) -> str:
    if not miner:
        return "Its miner is not installed."
    if not own or any(each.run.revision != database.revision(db) for each in own):
        return "The documents or the entity types have changed."
    if any(each.run.versions["program"] != miner.version for each in own):
        return "Its miner has been updated."
    return ""


def restored(path: Path, id: str) -> tuple[Asked, AnyMiner, Any]:
    """A question, with its miner and its options."""
    with database.connect(path) as db:
        asked = questions.one(db, id)
    miner = registry.named(asked.miner)
    return asked, miner, declarations.from_plain(miner.options, asked.asked)


def answers(db: apsw.Connection, asked: Asked) -> list[tuple[Saved, Corrected]]:
    """Of each of its stages."""
    with database.reading(db):
        found = [(each, shelves.mined(db, each.run) or Facts()) for each in _runs(db, asked)]
    if not found:
        raise GleaneryError(Note("answer-gone", _GONE, title=asked.title, id=asked.id))
    return [(each, each.corrected(db, mined)) for each, mined in found]


def answer(setup: Setup, id: str, *, to_correct: bool = False) -> Answer:
    """One that is `to_correct` makes its rows as they are read, and is ready for a correction."""
    asked, miner, options = restored(setup.path, id)
    with asking.opened(setup, miner, options) as context:
        context.notes = list(map(notes.from_plain, asked.asked.get("notes", ())))
        found = answers(context.db, asked)
        shown = asking.present(context, [each.result(own) for each, own in found], asked.id)
        if not to_correct:
            return asking.solid(shown)
        from gleanery.corrections.applying import prepare

        for _, own in found:
            prepare(own)
        return shown


def rerun(setup: Setup, id: str, changes: Mapping[str, object], fetch: bool) -> Answer:
    asked, miner, options = restored(setup.path, id)
    given = {name: value for name, value in changes.items() if value is not None}
    kept = {each.name for each in declarations.declared(miner.options) if each.keeping != "no"}
    if lacking := sorted(given.keys() - kept):
        template = f"“{{title}}” is no question that takes {{option.{lacking[0]}}}."
        raise UsageError(Note("no-such-option", template, title=asked.title))
    options = replace(options, **declarations.checked(miner.options, given))
    with asking.opened(setup, miner, options) as context:
        context.notes = list(map(notes.from_plain, asked.asked.get("notes", ())))
        context.fetches = fetch
        context.options = miner.again(context, options)
        return asking.ask(context)


def set_layout(path: Path, id: str, layout: Mapping[str, Any]) -> None:
    if len(json.dumps(layout)) > LARGEST_LAYOUT:
        raise UsageError(f"A layout may have {LARGEST_LAYOUT:,} characters: use shorter names.")
    with database.connect(path) as db:
        questions.set_layout(db, questions.one(db, id).id, layout)


def forget(path: Path, id: str) -> None:
    with database.connect(path) as db:
        questions.forget(db, questions.one(db, id).id)
