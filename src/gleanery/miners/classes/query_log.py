"""Query logs as people have them. Only the queries and their counts leave this module.

A count that is blank or 0 is read as 1. Beside a user or a time, `clicks` and `total` are no count,
and neighbouring rows with the same query, user and time are one search.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from pathlib import Path

from gleanery.core.documents import Problem
from gleanery.core.notes import Note
from gleanery.formats.cells import DELIMITERS, Cells, cells
from gleanery.formats.fields import scalar
from gleanery.formats.headings import roles
from gleanery.formats.lists import opened
from gleanery.formats.records import InputRow
from gleanery.formats.source import Refusal, Source
from gleanery.formats.tabular import ASIDES, headed_tabular, json_tabular

_Entry = tuple[str, int] | Problem

_HEADINGS = "miners/classes/query_log.toml"
_TOTALS = ("total", "totals", "grand total", "sum")
_LINES_SAMPLED = 500
_TITLE_LINES = 3
"""How many lines may stand above the heading of a single column."""
_NEARLY_ALL = 0.9
"""Some queries start or end with a number. If this share of the lines do, it is their count."""
_LEAST_ID = 1000
"""Counts that are all this high come from a report of top queries, which is sorted by them."""
_COUNT = re.compile(r"<? ?(\d{1,3}(?:[,. '\u2019\u00a0\u202f]\d{3}){1,5}|\d{1,18})(?:[.,]0{1,2})?")
_COUNT_FIRST = re.compile(r"(?P<count>\d[\d,]{0,20}) (?P<query>.+)")
_COUNT_LAST = re.compile(r"(?P<query>.+) \(?(?P<count>\d[\d,]{0,20})\)?")
_TIME_OR_ID = re.compile(
    r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d|\d:\d\d:\d\d|\b1\d{9}|^[A-Za-z_-]{1,20}\d[\w-]{0,40}:? "
)
_REACH = 200
"""How far into a line a time is looked for."""
_EXPONENT = re.compile(r"\d(?:\.\d{1,15})?[eE]\+?0?\d")
_NAME_THE_COLUMNS = 'add a first line that names the columns, and call one of them "query"'


class QueryLog:
    """Iterating gives each row's query and count, without holding the file in memory."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.notes: tuple[Note, ...] = ()
        """What the last reading skipped. Like the errors, they never quote the file."""

    def __iter__(self) -> Iterator[tuple[str, int]]:
        read = skipped = total = 0
        first: Problem | None = None
        with opened(self._path, "query log") as source:
            for entry in _entries(source):
                if isinstance(entry, Problem):
                    skipped += 1
                    first = first or entry
                elif entry[0] and not (entry[1] == total and entry[0].lower() in _TOTALS):
                    read += 1
                    total += entry[1]
                    yield entry
            if first and skipped >= read:
                raise Refusal("failed", first.reason, first.line)
            if not read:
                raise Refusal("failed", "it has no queries: write one a line")
            if first:
                note = Note(
                    "queries-skipped",
                    "Skipped {count:,} of the rows of {file}. The first is line {line}: {reason}.",
                    count=skipped,
                    file=source.label,
                    line=first.line,
                    reason=first.reason,
                )
                self.notes = (note,)


def _entries(source: Source) -> Iterator[_Entry]:
    if source.extension == ".zip":
        raise Refusal("failed", "it is an archive: unpack it, and name the file of queries")
    if sheet := json_tabular(source):
        return _named(source, sheet.rows)
    lines = (item[1].strip() for item in source.lines() if not isinstance(item, Problem))
    sample = list(islice((s for s in lines if s and not s.startswith(ASIDES)), _LINES_SAMPLED))
    mark = _delimiter(sample)
    if (mark or source.extension == ".csv") and (sheet := headed_tabular(source, _known)):
        return _named(source, sheet.rows)
    if sample and _role(sample[0]) == "query" and not mark:
        return _unnamed(source, lambda: _lines(source, None))
    if sum(bool(_TIME_OR_ID.search(line[:_REACH])) for line in sample) * 2 > len(sample) > 1:
        raise Refusal("failed", f"its lines seem to hold times or users' ids: {_NAME_THE_COLUMNS}")
    if mark and mark != "\t":
        return _unnamed(source, lambda: cells(source, mark))
    return _unnamed(source, lambda: _lines(source, _spaced_count(sample)))


def _delimiter(sample: Sequence[str]) -> str | None:
    """The mark that most lines have. Queries have commas too, but mostly before a word."""
    is_regular = sum("," in line for line in sample) >= max(_NEARLY_ALL * len(sample), 2)

    def splits(line: str, mark: str) -> bool:
        if mark == "," and not is_regular and line.count(",") == line.count(", ") == 1:
            return any(_count(cell) is not None or _is_heading(cell) for cell in line.split(", "))
        return mark in line

    lines = {mark: sum(splits(line, mark) for line in sample) for mark in DELIMITERS}
    best = max(lines, key=lines.__getitem__)
    return best if lines[best] * 2 > len(sample) else None


def _role(heading: str) -> str | None:
    return next(iter(roles(_HEADINGS, (heading,))), None)


def _is_heading(cell: str) -> bool:
    return _role(cell) not in (None, "occasion")


@lru_cache(maxsize=64)
def _columns(headings: tuple[str, ...]) -> tuple[str | None, str | None, list[str]]:
    """The column of the queries, that of their counts, and those of who searched and when."""
    found = roles(_HEADINGS, headings)
    query = next(iter(found.get("query") or found.get("vague", [])), None)
    occasion = found.get("occasion", [])
    counts = found.get("count", []) + ([] if occasion else found.get("report_count", []))
    return query, next((column for column in counts if column != query), None), occasion


def _known(headings: tuple[str, ...]) -> int:
    query, count, _ = _columns(headings)
    if query is None or len(headings) < 2 or any(_count(h) is not None for h in headings):
        return 0
    is_sure = _role(query) == "query"
    return 2 * is_sure + (count is not None)


def _named(source: Source, rows: Iterator[InputRow | Problem]) -> Iterator[_Entry]:
    last = None
    for row in rows:
        if isinstance(row, Problem):
            yield row
            continue
        query, count, occasion = _columns(tuple(row.values))
        if query is None:
            yield source.failure('it has no field called "query": rename the right one', row.line)
            continue
        text = scalar(row.values[query]) or ""
        search = (text, [row.values[column] for column in occasion])
        if "\n" in text.strip():
            # Between two stray quotes lie whole rows, with their users.
            yield source.failure('its query has several lines: write each " as ""', row.line)
        elif count:
            yield _entry(source, row.line, text, scalar(row.values[count]) or "")
        elif not any(search[1]) or search != last:  # A search may have a row for each click.
            yield text.strip(), 1
        last = search


def _entry(source: Source, line: int, query: str, written: str) -> _Entry:
    """A row's query and count. A count that is blank or 0 is 1."""
    count = _count(written) if written else 1
    if count is None:
        return source.failure("its count is not a whole number: write it in digits", line)
    return query.strip(), max(count, 1)


def _count(cell: str) -> int | None:
    if _EXPONENT.fullmatch(cell):
        return round(float(cell))
    match = _COUNT.fullmatch(cell.strip())
    return int(re.sub(r"\D", "", match[1])) if match else None


def _spaced_count(sample: Sequence[str]) -> re.Pattern[str] | None:
    """How a line holds its count, where only spaces part the two, as from `uniq -c`."""
    for pattern in (_COUNT_FIRST, _COUNT_LAST):
        counted = sum("\t" not in line and bool(pattern.fullmatch(line)) for line in sample)
        if counted > 1 and counted >= _NEARLY_ALL * (len(sample) - 1):
            return pattern
    return None


def _lines(source: Source, spaced: re.Pattern[str] | None) -> Iterator[Cells | Problem]:
    """Each line, split at its tabs. A quote is part of the query, unless a spreadsheet wrote it."""
    for item in source.lines():
        if isinstance(item, Problem):
            yield item
        elif spaced and (match := spaced.fullmatch(item[1].strip())):
            yield Cells(item[0], [part.strip() for part in match.groups()])
        elif item[1].strip():
            yield Cells(item[0], [_unquoted(cell.strip()) for cell in item[1].split("\t")])


def _unquoted(cell: str) -> str:
    is_quoted = (
        len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "")
    )
    return cell[1:-1].replace('""', '"') if is_quoted else cell


def _unnamed(source: Source, rows: Callable[[], Iterator[Cells | Problem]]) -> Iterator[_Entry]:
    """Rows with no header, which can only be a query and perhaps its count."""

    def filled() -> Iterator[Cells | Problem]:
        for row in rows():
            if isinstance(row, Problem):
                yield row
            elif (values := list(filter(None, row.values))) and not values[0].startswith(ASIDES):
                yield Cells(row.line, values)

    sample = [row for row in islice(filled(), _LINES_SAMPLED) if isinstance(row, Cells)]
    place = _count_column(sample)
    heading = _heading_line(sample, place)
    for row in filled():
        if isinstance(row, Problem):
            yield row
        elif row.line <= heading:
            continue
        elif len(row.values) == 1:
            yield row.values[0], 1
        elif len(row.values) == 2:
            yield _entry(source, row.line, row.values[1 - place], row.values[place])
        else:
            yield source.failure(f"it has {len(row.values)} cells: {_NAME_THE_COLUMNS}", row.line)


def _count_column(sample: Sequence[Cells]) -> int:
    """Which of two columns holds the counts. Anything that may be users' ids is refused."""
    split = [row.values for row in sample if len(row.values) > 1]
    columns = [
        [count for row in split if len(row) == 2 and (count := _count(row[place])) is not None]
        for place in (0, 1)
    ]
    place = int(len(columns[1]) >= len(columns[0]))
    counts = columns[place]
    if len(split) * 2 > len(sample) and len(counts) * 2 <= len(split):
        raise Refusal("failed", f"its columns are not a query and a count: {_NAME_THE_COLUMNS}")
    is_ranking = counts == sorted(counts, reverse=True) and len(set(counts)) * 2 > len(counts)
    repeats = len({row[-1] for row in split}) < len(split) and not place
    if counts and (min(counts) >= _LEAST_ID or repeats) and not is_ranking:
        raise Refusal("failed", f"its numbers may be counts or users' ids: {_NAME_THE_COLUMNS}")
    return place


def _heading_line(sample: Sequence[Cells], place: int) -> int:
    """The last line above the queries, or 0."""
    top = sample[: _TITLE_LINES + 1]
    for number, row in enumerate(top):
        is_set_apart = not number or row.line > top[number - 1].line + 1
        if _role(row.values[0]) == "query" and _count(row.values[-1]) is None and is_set_apart:
            return row.line
        if len(row.values) == 2 and _count(row.values[place]) is None:
            reason = f"it is neither a query with a count nor a known header: {_NAME_THE_COLUMNS}"
            raise Refusal("failed", reason, row.line)
        if len(row.values) == 2:
            is_table = all(len(below.values) == 2 for below in sample[number:])
            return row.line - 1 if is_table and is_set_apart else 0
    return 0
