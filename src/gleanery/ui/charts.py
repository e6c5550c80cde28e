"""What a sheet's rows add up to: a timeline, and the commonest values of each column."""

import datetime
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import chain, islice
from typing import Literal

from gleanery.api import REPORTED
from gleanery.ui.selections import Selection, View, identities, is_dated

MOST_BARS = 8
MOST_PERIODS = 72
"""A timeline takes the finest unit that needs no more bars than this."""
PLACED_SHARE = 0.8
"""And one that this share of the dates is precise enough for."""
_DAY, _MONTH, _YEAR, _DECADE, _CENTURY = 10, 7, 4, 3, 2
"""The length of an ISO date's beginning that names such a period."""


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    key: str
    """What to filter the column by for these rows."""


@dataclass(frozen=True)
class Chart:
    kind: Literal["timeline", "top"]
    column: str
    bars: tuple[Bar, ...]
    unplaced: int = 0
    """The rows that a timeline leaves out, as they have no date or too vague a one."""


def of(view: View, selection: Selection) -> list[Chart]:
    """Most sentences give an event no date, so there is also a timeline of the reports."""
    shown, rows = view.derived(selection), view.rows(selection)
    dated = [REPORTED, *(c.name for c in shown.columns if is_dated(c))]
    named = [c.name for c in shown.columns if c.kind == "text" and c.name not in dated]
    charts = [_timeline(name, Counter(view.dates(rows, name))) for name in dated]
    charts += [_top(name, identities(rows, name)) for name in named]
    return [chart for chart in charts if chart]


def _top(column: str, cells: Sequence[dict[str, str]]) -> Chart | None:
    """None if no value is in two rows, since a chart of ones says nothing."""
    counts = Counter(chain.from_iterable(cells))
    if max(counts.values(), default=0) < 2:
        return None
    labels = {key: text for own in reversed(cells) for key, text in own.items()}
    top = nsmallest(MOST_BARS, counts, key=lambda key: (-counts[key], labels[key]))
    if len(top) < 2:
        return None
    return Chart("top", column, tuple(Bar(labels[key], counts[key], key) for key in top))


def _timeline(column: str, every: Counter[str]) -> Chart | None:
    dates = Counter({date: count for date, count in every.items() if date[:_YEAR].isdecimal()})
    for unit in (_DAY, _MONTH, _YEAR, _DECADE, _CENTURY):
        counts: Counter[str] = Counter()
        for date, count in dates.items():
            if len(date) >= unit:
                counts[date[:unit]] += count
        if len(counts) < 2 or counts.total() < PLACED_SHARE * dates.total():
            continue
        keys = list(islice(_periods(min(counts)), MOST_PERIODS))
        if max(counts) in keys:
            bars = (Bar(_label(key), counts[key], key) for key in keys if key <= max(counts))
            return Chart("timeline", column, tuple(bars), every.total() - counts.total())
    return None


def _periods(key: str) -> Iterator[str]:
    """From this one on, as far as the calendar goes."""
    if len(key) == _DAY:
        days = range(datetime.date.fromisoformat(key).toordinal(), datetime.date.max.toordinal())
        return (datetime.date.fromordinal(day).isoformat() for day in days)
    if len(key) == _MONTH:
        months = range(int(key[:4]) * 12 + int(key[5:]) - 1, 12 * 10**_YEAR)
        return (f"{month // 12:04}-{month % 12 + 1:02}" for month in months)
    return (str(number).zfill(len(key)) for number in range(int(key), 10 ** len(key)))


def _label(key: str) -> str:
    return key if len(key) >= _YEAR else f"{key:0<4}s"
