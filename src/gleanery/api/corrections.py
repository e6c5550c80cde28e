"""`KnowledgeBase.corrections`."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import apsw

from gleanery.api import asking, entities, items, saved
from gleanery.api.asking import collector_paused
from gleanery.api.saved import Saved
from gleanery.api.shelves import Shelf
from gleanery.core import arguments
from gleanery.core.arguments import Words
from gleanery.core.corrections import Action, Correction, digest
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.facts import places
from gleanery.core.notes import Note
from gleanery.core.paths import AnyPath, to_path
from gleanery.core.scope import Scope
from gleanery.corrections import making, selected, typed
from gleanery.corrections.answer import ADRIFT
from gleanery.corrections.entities import bare
from gleanery.corrections.matching import key
from gleanery.corrections.weighing import covers
from gleanery.export import files
from gleanery.miners import registry
from gleanery.miners.context import Setup, teachers
from gleanery.store import corrections as stored
from gleanery.store import database
from gleanery.store.lookups import TextLookup

Values = Mapping[str, object]
"""By column: a text, several in a list or between semicolons, or None for a blank. A value
may be `Evidence`, which gives its words and says where they stand."""
_NOT_UNDONE = (
    "Nothing was undone: no correction has the number {numbers}. {action.corrections} lists them."
)
_NOT_SPLIT = (
    "Nothing was split: “{name}” is not cited under that alias or in those places. "
    "{action.show} lists its aliases and documents."
)
_RENAMED = "No other entity is called “{name}”, so this is only a new name."
_FITS_NOTHING = "no saved answer has what it is about"


@dataclass(frozen=True)
class Corrections:
    """An `item` is a row of any answer, or its id. A
    `table` is the name of one in a saved answer, and `question` the id of that answer."""

    setup: Setup
    _shelf: Shelf = field(repr=False)

    def find(self, table: str, values: Values, *, question: str | None = None) -> str:
        """The id of the one item that has these values."""
        with self._opened() as db:
            return items.by_values(db, arguments.text("table", table), values, question).fact.id

    def accept(
        self, item: object, column: str | None = None, value: str | None = None
    ) -> Correction:
        """Vouch for an item, for one of its cells, or for one value there."""
        return self._judge("accept", item, column, value)

    def reject(
        self, item: object, column: str | None = None, value: str | None = None
    ) -> Correction:
        """Take away an item, empty one of its cells, or take one value from there."""
        return self._judge("reject", item, column, value)

    def edit(
        self,
        item: object,
        values: Values,
        *,
        old: str | None = None,
        document: str | None = None,
        quote: str | None = None,
    ) -> Correction:
        """Set some of an item's cells. With `old`, replace only that value of one cell.
        `document` and `quote` say where the values stand; else they are looked for."""
        with self._opened() as db:
            found = items.by_id(db, item)
            new = typed.cells(found.table, values)
            chosen = _chosen(found, values, document, quote)
            if old is None:
                return _save(db, making.about_item("edit", found, new=new, chosen=chosen))
            if len(new) > 1:
                raise UsageError("`old` names a value of one cell: give only that column.")
            (column,) = new
            meant = typed.value(found.table, found.fact, column, old)
            return _save(db, making.about_item("edit", found, column, meant, new, chosen))

    def add_value(
        self,
        item: object,
        column: str,
        value: object,
        *,
        document: str | None = None,
        quote: str | None = None,
    ) -> Correction:
        """Put a value beside those that a cell has."""
        with self._opened() as db:
            found = items.by_id(db, item)
            new = typed.cells(found.table, {column: value})
            ((name, texts),) = new.items()
            if not texts:
                raise UsageError(f"There is no value to add to {name!r}: give some text.")
            if not found.table.role(name).several and found.table.cells(found.fact).get(name):
                raise UsageError(f"The column {name!r} takes one value, and has it. Edit that.")
            chosen = _chosen(found, {column: value}, document, quote)
            return _save(db, making.about_item("add", found, name, new=new, chosen=chosen))

    def add(
        self,
        table: str,
        values: Values,
        *,
        question: str | None = None,
        document: str | None = None,
        quote: str | None = None,
    ) -> Correction:
        """Add an item. `document` and `quote` say where it is stated; else that is looked for."""
        with self._opened() as db:
            _, answer, own = items.only_table(db, arguments.text("table", table), question)
            words = typed.tidy("quote", quote) if quote else None
            new = typed.cells(own, values)
            chosen = selected.among(own, answer.setting.documents, values)
            return _save(db, making.addition(answer, own, new, document or None, words, chosen))

    def reject_pattern(
        self, table: str, pattern: str, *, question: str | None = None, fuller: bool = False
    ) -> Correction:
        """Stop using a pattern, rule or path, as `--explain` and an item's `patterns` write it.

        The patterns that have all its parts go too with `fuller`, or if no item has just this one.
        """
        text = typed.tidy("pattern", pattern)
        with self._opened() as db:
            known: set[str] = set()
            for run, answer, own in items.tables(db, arguments.text("table", table), question):
                patterns = answer.patterns(own)
                known |= (patterns := patterns.union(self._unused_patterns(run)))
                exact = [each for each in patterns if " ".join(each.split()) == text]
                if exact or any(covers(text, each) for each in patterns):
                    correction = Correction(
                        "reject",
                        "pattern",
                        own.name,
                        {"pattern": (exact[0] if exact else text,)},
                        context=answer.setting.context,
                        words=own.words,
                        exact=bool(exact) and not fuller,
                    )
                    made, now = _save(db, correction), run.load(db) or answer
                    before, after = (len(own.filled(each.facts).facts) for each in (answer, now))
                    template = "Left out of {table}: {count:,}."
                    note = Note("left-out", template, table=own.name, count=before - after)
                    return replace(made, notes=(note,))
        raise GleaneryError(f"{table} has no pattern {text!r}.{typed.nearest(text, known)}")

    def merge(self, name: str, into: str) -> Correction:
        """Take two names for one entity, which is then called `into`."""
        with self._opened() as db:
            one, given = _names(db, name, "into", into)
            if other := entities.merged_into(db, given, but=one):
                return _save(db, self._merge(db, one, other))
            note = Note("only-renamed", _RENAMED, name=given)
            return _save(db, replace(self._merge(db, one, given), renames=True, notes=(note,)))

    def rename(self, name: str, new_name: str) -> Correction:
        """Give an entity another name. If another entity has just that name, the two are merged."""
        with self._opened() as db:
            one, other = _names(db, name, "new_name", new_name)
            is_new = key(other) == key(one) or not entities.is_known(db, other)
            return _save(db, replace(self._merge(db, one, other), renames=is_new))

    def split(
        self,
        name: str,
        new_name: str,
        *,
        aliases: Words = (),
        documents: Words = (),
        quotes: Words = (),
    ) -> Correction:
        """Give another name to what an entity is under some aliases, in some documents, or in
        the sentences that have some `quotes`."""
        given = {
            "alias": arguments.texts("aliases", aliases),
            "documents": arguments.texts("documents", documents),
            "quotes": [typed.tidy("quotes", each) for each in arguments.texts("quotes", quotes)],
        }
        parts = {part: tuple(own) for part, own in given.items() if own}
        if not parts:
            raise UsageError("Say what to split off: an alias, a document, or words of a sentence.")
        with self._opened() as db:
            one = entities.identity(db, typed.tidy("name", name))
            other = typed.tidy("new_name", new_name)
            if not other or key(one) == key(other):
                raise UsageError(
                    f"{new_name!r} can't be told from “{one}”. Add a word, as in “{one} (Leeds)”."
                )
            mentions = entities.page(self.setup.path, one).mentions
            lookup = TextLookup(db, Scope())
            return _save(db, making.about_entity("split", one, other, parts, mentions, lookup))

    def list(self, *, check: bool = False) -> Sequence[Correction]:
        """In the order in which they were made, and are applied. With `check`, which reads the
        saved answers, each that has no effect on any of them says why in its `notes`."""
        with self._opened() as db:
            return _checked(db, stored.every(db)) if check else stored.every(db)

    def undo(self, *ids: int) -> Sequence[Correction]:
        """Take back these corrections, or else the latest. Returns them."""
        with self._opened() as db, database.writing(db):
            every = {each.id: each for each in stored.every(db)}
            if not (every or ids):
                raise GleaneryError("There is no correction to undo.")
            wanted = dict.fromkeys(arguments.positive("ids", id) for id in ids or [max(every)])
            if unknown := [str(id) for id in wanted if id not in every]:
                raise GleaneryError(Note("no-correction", _NOT_UNDONE, numbers=", ".join(unknown)))
            for id in wanted:
                stored.remove(db, id)
            saved.refresh(db)
            return [every[id] for id in wanted]

    def render(self) -> str:
        """The JSON that `write` saves."""
        content = {"miner": "corrections", "corrections": [each.to_dict() for each in self.list()]}
        return json.dumps(content, ensure_ascii=False, indent=1) + "\n"

    def write(self, path: AnyPath) -> None:
        """Save them all. No file but an earlier export is written over."""
        files.write_data(to_path(path), self.render(), self.setup.path)

    def read(self, path: AnyPath) -> Sequence[Correction]:
        """Make those of an exported file that are not yet made. Returns them, checked."""
        from gleanery.corrections.file import read_corrections

        given = read_corrections(to_path(path), registry.shapes())
        with self._opened(create=True) as db, database.writing(db):
            known = Counter(digest([each]) for each in stored.every(db))
            added = []
            for each in given:
                known[digest([each])] -= 1
                if known[digest([each])] < 0:
                    added.append(stored.add(db, each))
            saved.refresh(db)
            return _checked(db, added)

    def _merge(self, db: apsw.Connection, name: str, into: str) -> Correction:
        namesakes = entities.have_namesakes(db, (name, into))
        cited = [
            place for id in namesakes for place in entities.page(self.setup.path, id).mentions[:1]
        ]
        parts = {
            "alias": tuple(map(bare, namesakes)),
            "documents": tuple(each.doc for each in cited),
        }
        documents = TextLookup(db, Scope())
        return making.about_entity("merge", name, into, parts if cited else {}, cited, documents)

    def _judge(self, action: Action, item: object, column: object, value: object) -> Correction:
        if value is not None and column is None:
            raise UsageError("To correct one value, name its column too.")
        with self._opened() as db:
            found = items.by_id(db, item)
            name = "" if column is None else typed.column(found.table, column)
            old = "" if value is None else typed.value(found.table, found.fact, name, value)
            if action == "reject" and (name in found.table.keys or found.table.role(name).choices):
                remedy = "Edit it, or reject the whole item."
                raise UsageError(f"The column {name!r} can't be blank. {remedy}")
            return _save(db, making.about_item(action, found, name, old))

    def _unused_patterns(self, run: Saved) -> Sequence[str]:
        with asking.opened(self.setup, run.miner, run.options) as context:
            return [*run.miner.patterns(context, run.report)]

    @contextmanager
    def _opened(self, create: bool = False) -> Iterator[apsw.Connection]:
        with collector_paused(), database.connect(self.setup.path, create=create) as db:
            yield db


def _chosen(
    item: making.Item, values: Values, document: str | None, quote: str | None
) -> selected.Selected:
    table, documents = item.table, item.answer.setting.documents
    new = {n: own for n, own in typed.cells(table, values).items() if not table.role(n).unwritten}
    words = typed.tidy("quote", quote) if quote else None
    own = [place.doc for place in places(item.fact)]
    # A quote that several documents have is meant in the item's own.
    having = (each.id for each in documents.having([words])) if words else ()
    id = document or next((each for each in having if each in own), None)
    return {
        **selected.within(documents, new, id, words),
        **selected.among(table, documents, values),
    }


def _names(db: apsw.Connection, name: str, argument: str, other: str) -> tuple[str, str]:
    """An entity's identity, and the name that it is to have."""
    one, given = entities.identity(db, typed.tidy("name", name)), typed.tidy(argument, other)
    if not given or one == given:
        raise UsageError(f"“{one}” can't become {other!r}: give another name.")
    return one, given


def _checked(db: apsw.Connection, corrections: Sequence[Correction]) -> Sequence[Correction]:
    """With a note on each that changes no saved answer, and that no miner has learned from."""
    idle = dict.fromkeys((each.id for each in corrections), _FITS_NOTHING)
    for run in saved.every(db):
        if any(each.id in idle for each in run.corrections(db)) and (answer := run.load(db)):
            idle |= {id: ADRIFT[why] for id, why in answer.adrift.items() if id in idle}
            taught = (
                each for each in teachers(db, run.miner, run.options) if each.kind != "entity"
            )
            for each in (*answer.applied, *taught):
                if each.id not in answer.adrift:
                    idle.pop(each.id, None)
    notes = {
        id: (Note("correction-idle", f"It has no effect: {why}."),) for id, why in idle.items()
    }
    return [replace(each, notes=notes.get(each.id, ())) for each in corrections]


def _save(db: apsw.Connection, correction: Correction) -> Correction:
    """With its effect on every saved answer, or not at all."""
    with database.writing(db):
        for last in stored.every(db)[-1:]:
            if replace(last, seen={}) == replace(correction, seen={}):
                return replace(last, notes=correction.notes)
        made = stored.add(db, correction)
        applied = [each for answer in saved.refresh(db) for each in answer.applied]
        if correction.action == "split" and made not in applied:
            raise GleaneryError(Note("not-split", _NOT_SPLIT, name=correction.target["name"][0]))
        return made
