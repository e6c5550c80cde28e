"""The item or table that a user means, among the saved answers."""

from collections.abc import Iterator

import apsw

from gleanery.api import questions, saved
from gleanery.api.saved import Saved
from gleanery.core import arguments
from gleanery.core.corrections import listed
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.facts import PASSAGE
from gleanery.core.notes import Note
from gleanery.core.sheets import Sheet
from gleanery.corrections import typed
from gleanery.corrections.answer import Corrected
from gleanery.corrections.making import Item
from gleanery.miners.scopes import Crawled
from gleanery.store import questions as stored

Found = tuple[Saved, Corrected, Sheet]


def by_id(db: apsw.Connection, given: object) -> Item:
    id = getattr(given, "id", given)
    if not isinstance(id, str) or "-" not in id:
        wanted = "a row of an answer, or its id"
        raise arguments.wrong("item", given, wanted)
    id = id.strip().lower()
    for run, answer in questions.answers(db, stored.one(db, id.partition("-")[0])):
        for table in answer.setting.tables:
            if saved.SENTENCE in id:
                for fact in run.sentences(answer, table) or ():
                    if fact.id == id:
                        answer.facts.append(fact)
                        answer.origins.append(fact)
            for at in answer.facts.with_id(id):
                fact = answer.facts[at]
                is_item = table.holds(fact) or (
                    fact.status == PASSAGE and table.takes(fact.predicate)
                )
                if is_item and fact.hidden != "merged":
                    return Item(answer, table, at)
    raise GleaneryError(
        f"No item has the id {id!r}: its answer may have been worked out again. Look at it anew."
    )


def tables(db: apsw.Connection, name: str, question: str | None) -> Iterator[Found]:
    """Those of this name, the latest answer's first."""
    id = None if question is None else stored.one(db, question).id
    names: dict[str, None] = {}
    for each in saved.every(db, id):
        own = {table.name.casefold(): table for table in each.tables}
        names |= dict.fromkeys(table.name for table in own.values())
        if (table := own.get(name.strip().casefold())) and (answer := each.load(db)):
            yield each, answer, table
    if name.strip().casefold() not in map(str.casefold, names):
        remedy = f"The tables are: {', '.join(names)}." if names else "Ask a question first."
        raise GleaneryError(f"No saved answer has a table {name!r}. {remedy}")


def table_or_first(db: apsw.Connection, name: str | None, question: str | None) -> Found:
    """Without a name, the first table of that answer, or of the latest."""
    if name is not None:
        found = next(tables(db, name, question), None)
    else:
        asked = stored.every(db)[:1] if question is None else [stored.one(db, question)]
        answers = (each for own in asked for each in questions.answers(db, own))
        found = next(((run, own, run.tables[0]) for run, own in answers if run.tables), None)
    if not found:
        raise GleaneryError("There is no table to sample. Ask a question that gives one.")
    return found


def only_table(db: apsw.Connection, name: str, question: str | None) -> Found:
    """The one to add to: that about all the documents, if any. One site's won't do for another."""
    found = sorted(tables(db, name, question), key=lambda each: bool(each[1].setting.context))
    if len(found) > 1 and isinstance(found[0][0].options, Crawled):
        asked = "\n".join(f"  {each.run.id}  {each.run.question['query']}" for each, _, _ in found)
        template = (
            "Several answers have a table {name!r}. Name one with {option.question}:\n{asked}"
        )
        raise UsageError(Note("several-tables", template, name=name, asked=asked))
    return found[0]


def by_values(db: apsw.Connection, name: str, values: object, question: str | None) -> Item:
    """A value may be given in part. Rejected and doubtful items count if no other fits."""
    problem: GleaneryError | None = None
    for _, answer, table in tables(db, name, question):
        try:
            wanted = typed.cells(table, values)
        except UsageError as error:  # An older answer's table may have the column.
            problem = problem or error
            continue
        ranks = {
            at: (not fact.hidden, fit)
            for at, fact in answer.items(table)
            if fact.hidden != "merged" and (fit := typed.fit(table, wanted, fact))
        }
        found = [at for at, rank in ranks.items() if rank == max(ranks.values())]
        if len(found) == 1:
            return Item(answer, table, found[0])
        if found:
            facts = [answer.facts[at] for at in found[: typed.MOST_OFFERED]]
            lines = [f"  {fact.id}  {listed(table.texts(fact))}" for fact in facts]
            cause = f"{len(found):,} items of {table.name} fit. Give more values, or an id:"
            raise UsageError("\n".join([cause, *lines]))
        problem = GleaneryError(f"No item of {table.name} has {listed(wanted)}.")
    raise problem or GleaneryError(f"The table {name!r} has just been replaced. Try again.")
