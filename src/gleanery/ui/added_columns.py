"""Adding columns to a saved answer of events, and taking them away again."""

from collections.abc import Collection, Iterator
from typing import Any

from gleanery.api import KnowledgeBase, about, table_options
from gleanery.core.errors import UsageError
from gleanery.store import database, questions, runs
from gleanery.store.questions import Asked


def question(kb: KnowledgeBase, id: str) -> Asked:
    with database.connect(kb.path) as db:
        asked = questions.one(db, id)
    if asked.miner != "tables":
        raise UsageError("Only a table of events takes more columns.")
    return asked


def changed(
    kb: KnowledgeBase, asked: Asked, add: table_options.Columns, remove: Collection[str]
) -> tuple[str, ...]:
    """Its added columns after the change. A new name must be free in the first table."""
    columns = table_options.with_added(asked.asked, add, remove).add_columns
    taken = {name.casefold() for name in _headings(kb, asked, remove)}
    for name in table_options.names({"add_columns": add})[0]:
        if name.casefold() in taken:
            raise UsageError(f"The table has a column {name!r} already. Choose another name.")
    return columns


def layout(asked: Asked, removed: Collection[str]) -> dict[str, Any]:
    """The question's, without what it says of the removed columns."""
    return {
        table: {
            "names": {n: label for n, label in own.get("names", {}).items() if n not in removed},
            "hidden": [name for name in own.get("hidden", ()) if name not in removed],
        }
        for table, own in asked.layout.items()
    }


def _headings(kb: KnowledgeBase, asked: Asked, removed: Collection[str]) -> Iterator[str]:
    """The names of the first table's other columns, and what the user calls them."""
    with database.connect(kb.path) as db:
        saved = runs.every(db, asked.id)
        tables = [t for run in saved for t in about.tables(run, runs.report_of(db, run) or {})]
    for table in tables[:1]:
        yield from (column.name for column in table.columns if column.name not in removed)
        yield from layout(asked, removed).get(table.name, {}).get("names", {}).values()
