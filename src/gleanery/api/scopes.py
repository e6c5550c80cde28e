"""From the filters that a user gives to the documents that they leave."""

import datetime
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypeAlias

import apsw

from gleanery.core.errors import UsageError
from gleanery.core.scope import Scope
from gleanery.read import parse_date
from gleanery.store.corpus import StoredCorpus

Where: TypeAlias = Mapping[str, str | float | Iterable[str | float]] | None
"""For each field, the value that it must have, or several that it may have."""
Date: TypeAlias = str | int | datetime.date | None


def make(where: Where, since: Date, until: Date) -> Scope:
    pairs = {
        (name, str(value))
        for name, values in (where or {}).items()
        for value in ([values] if isinstance(values, str | int | float) else values)
    }
    if empty := set(where or ()) - {name for name, _ in pairs}:
        raise UsageError(f"The filter on {min(empty)!r} lists no value.")
    first, last = (None if date is None else parse_date(str(date)) for date in (since, until))
    if first and last and first[: len(last)] > last:
        raise UsageError(f"The period from {first} until {last} ends before it starts.")
    return Scope(tuple(sorted(pairs)), first, last)


def notes(db: apsw.Connection, scope: Scope, size: int) -> list[str]:
    """Why a scope of `size` documents is empty, and what it left out for want of a date."""
    found = []
    if not size:
        total = len(StoredCorpus(db, Scope()))
        found.append(
            f"No document passes the filter ({_describe(scope)}); there are {total:,} in all. "
            "`gleanery status` shows their dates and fields."
            if total
            else "The knowledge base has no documents. Add some with `gleanery add FOLDER`."
        )
    if scope.since or scope.until:
        undated = StoredCorpus(db, replace(scope, since=None, until=None)).undated()
        if undated:
            found.append(f"Undated documents that the date filter left out: {undated:,}.")
    return found


def _describe(scope: Scope) -> str:
    dates = (("since", scope.since), ("until", scope.until))
    parts = [f"{name}={value}" for name, value in scope.where]
    return ", ".join(parts + [f"{word} {date}" for word, date in dates if date])
