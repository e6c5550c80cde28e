"""A sheet as a reader wants it: sorted by typed value, filtered, and with fewer columns."""

import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from gleanery.api import (
    CONFIDENCE,
    OF_EVERY_ROW,
    PATTERN,
    REPORTED,
    STATUS,
    Column,
    Document,
    Fact,
    Rows,
    Sheet,
    UsageError,
    Value,
)

Test = Literal["has", "is", "in"]
"""Whether a cell has these words, is this value, or is a date in this year, month or day."""
Key = tuple[int, str, float, str]

_NUMBER = re.compile(r"(\D{0,4}?) ?(-?\d{1,3}(?:,\d{3})+(?:\.\d+)?|-?\d+(?:\.\d+)?) ?(\D{0,12})")
_YEAR = re.compile("[0-9]{4}")
_MONTH_OR_DAY = re.compile("([0-9]{4})-(0[1-9]|1[0-2])(?:-([0-9]{2}))?")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_MONTH = "|".join(name[:length] for name in _MONTHS for length in (None, 4, 3))
_TERM = re.compile(
    rf"(?:(?P<day>\d\d?) (?P<month>{_MONTH})|(?P<month2>{_MONTH}) (?P<day2>\d\d?),?)"
    r"(?P<year> \d{4})?(?!\S)|\S+"
)
"""A word of a search, or the words of one day."""
_DIGITS = re.compile(r"\d+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_PADDED = 12


@dataclass(frozen=True)
class Selection:
    words: str = ""
    """All must be somewhere in a row."""
    filters: tuple[tuple[str, Test, str], ...] = ()
    """Each is a column, a test and a text."""
    sort: str | None = None
    descending: bool = False
    hidden: tuple[str, ...] = ()
    """The columns that are out of view, in which the words are not looked for."""


class View:
    """Keeps each sort order and the last selection, so that turning a page costs only the page.
    What it reads from the mined rows is kept with those, and so outlasts a correction."""

    def __init__(self, sheet: Sheet, documents: Mapping[str, Document] | None = None) -> None:
        """`documents` are those that its rows cite, for the dates of their reports."""
        self.sheet, self._documents = sheet, documents or {}
        self.every = Rows.of(sheet.facts)
        self._orders: dict[tuple[str, bool], Rows] = {}
        self._last: tuple[Selection, Rows] | None = None

    def rows(self, selection: Selection) -> Rows:
        if not (last := self._last) or last[0] != selection:
            last = self._last = selection, self._picked(selection)
        return last[1]

    def _picked(self, selection: Selection) -> Rows:
        rows = self.every
        if selection.sort is not None:
            rows = self._order(self._known(selection.sort), selection.descending)
        names = [c.name for c in self.sheet.columns if c.name not in selection.hidden]
        for term in _TERM.finditer(" ".join(_plain(selection.words).split())):
            rows = _with_words(rows, [*names, STATUS] if self.sheet.status else names, term[0])
        for column, test, wanted in selection.filters:
            rows = self._passing(rows, self._known(column), test, wanted)
        return rows

    def undated(self, selection: Selection) -> int:
        """How many rows the filters on dates leave out for having no date, or too vague a one."""
        dated = {REPORTED, *(column.name for column in self.sheet.columns if is_dated(column))}
        periods = [each for each in selection.filters if each[1] == "in" or each[0] in dated]
        if not periods:
            return 0
        others = tuple(each for each in selection.filters if each not in periods)
        rows = self._picked(replace(selection, filters=others, sort=None))
        left, unknown = set(rows.places), set[int]()
        for column, test, wanted in periods:
            passing = set(self._passing(rows, column, test, wanted).places)
            vague = set(rows.having(map(wanted.startswith, self.dates(rows, column))).places)
            left, unknown = left & (passing | vague), unknown | (vague - passing)
        return len(unknown & left)

    def derived(self, selection: Selection) -> Sheet:
        """The sheet as it is shown."""
        columns = tuple(c for c in self.sheet.columns if c.name not in selection.hidden)
        return replace(self.sheet, columns=columns, facts=self.rows(selection))

    def check(self, renamed: Mapping[str, str], hidden: Collection[str]) -> None:
        """Refuse a layout in which a column would be lost under another's name, or all are."""
        for name in (*renamed, *hidden):
            self._known(name)
        names = [renamed.get(column.name, column.name) for column in self.sheet.columns]
        for name in names:
            if not name.strip():
                raise UsageError("A column needs a name. To leave it out, hide it.")
            if sum(other.casefold() == name.casefold() for other in names) > 1:
                raise UsageError(f"Two columns would be named {name!r}. Give one another name.")
        if all(column.name in hidden for column in self.sheet.columns):
            raise UsageError("At least one column must stay in view.")

    def dates(self, rows: Rows, column: str) -> list[str]:
        """Each cell's first date, or that of its row's first report. Empty if there is none."""
        return rows.column(("date", self.sheet.name, column), partial(self._date, column))

    def _date(self, column: str, fact: Fact) -> str:
        if column == REPORTED:
            cited = (self._documents.get(place.doc) for place in fact.evidence)
            return min((each.date for each in cited if each and each.date), default="")
        for value in fact.fields.get(column, ()):
            if isinstance(value.value, str):
                return value.value
            if _YEAR.fullmatch(value.text):  # A paper's has no typed value.
                return value.text
        return ""

    def _known(self, name: str) -> str:
        names = [column.name for column in self.sheet.columns]
        if name not in (*names, *OF_EVERY_ROW):
            raise UsageError(f"There is no column {name!r}. The columns are: {', '.join(names)}.")
        return name

    def _order(self, column: str, descending: bool) -> Rows:
        """In both directions the commonest unit is first, and untyped and blank cells last."""
        facts = self.every.facts
        if column == CONFIDENCE:
            return self.every.sorted(facts.confidences(), descending)
        if (column, descending) not in self._orders:
            key = partial(_key, column)
            rows = self.every.sorted(facts.ranks(("key", column), key), descending)
            facts.derived(
                ("unit", column), lambda: [*map(_unit, facts.of_mined(("key", column), key))]
            )
            units = facts.column(("unit", column), lambda fact: _unit(key(fact)))
            sizes = Counter(self.every.among(units))
            if len(sizes) > 1:
                groups = sorted(sizes, key=lambda group: (group[0], -sizes[group], group))
                ranks = {group: rank for rank, group in enumerate(groups)}
                rows = rows.sorted([ranks.get(unit, 0) for unit in units])
            self._orders[column, descending] = rows
        return self._orders[column, descending]

    def _passing(self, rows: Rows, column: str, test: Test, wanted: str) -> Rows:
        if test == "is":
            return rows.having(wanted in own for own in identities(rows, column))
        if test == "in":
            return rows.having(date.startswith(wanted) for date in self.dates(rows, column))
        return _with_words(rows, [column], _plain(wanted.strip()))


def _with_words(rows: Rows, columns: Sequence[str], term: str) -> Rows:
    def text(fact: Fact) -> str:
        return _plain("\n".join(_findable(v) for name in columns for v in cell(fact, name)))

    return rows.having(map(_finder(term), rows.column(("text", *columns), text)))


def identities(rows: Rows, column: str) -> list[dict[str, str]]:
    """The texts of each cell, by what they are counted and picked by: that is the same for all of
    an entity's names."""
    return rows.column(
        ("identities", column), lambda f: {v.entity or v.text: v.text for v in cell(f, column)}
    )


def is_dated(column: Column) -> bool:
    return column.kind == "date" or column.type == "Date"


def cell(fact: Fact, column: str) -> tuple[Value, ...]:
    if column in (STATUS, PATTERN):
        texts = fact.patterns if column == PATTERN else (fact.status,)
        return tuple(Value(text, "Text", ()) for text in texts)
    return fact.fields.get(column, ())


def folded(text: str) -> str:
    """Without letter case or accents."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold()))


def _plain(text: str) -> str:
    """As it is searched. A relation such as `birth_place` is shown with a space."""
    return folded(text).replace("_", " ")


def _finder(term: str) -> Callable[[str], object]:
    """Tells whether a text has the term. A day must be there whole: "3 jun" is not in "13 jun"."""
    found = _TERM.fullmatch(term)
    if not found or not (day := found["day"] or found["day2"]):
        return lambda text: term in text
    usual = f"{int(day)} {found['month'] or found['month2']}{found['year'] or ''}"
    return re.compile(rf"(?<!\d)(?:{usual}|{term}(?!\d))").search


def _findable(value: Value) -> str:
    """Its text and, of a date, also "2024-09-05", "5 Sep 2024" and its longer spellings."""
    if not isinstance(value.value, str):
        return value.text
    spellings = [value.text, value.value]
    if date := _MONTH_OR_DAY.fullmatch(value.value):
        day, month = (date[3] or "").lstrip("0"), _MONTHS[int(date[2]) - 1]
        spellings += (f"{day} {name} {date[1]}" for name in (month[:3], month[:4], month))
    return "\n".join(spellings)


def _unit(key: Key) -> str:
    return sys.intern(f"{key[0]}{key[1]}")


def _key(column: str, fact: Fact) -> Key:
    values = cell(fact, column)
    if not values:
        return 2, "", 0, ""
    for value in values:
        if isinstance(typed := value.value, str):
            return 0, "", 0, typed
        if typed and isinstance(amount := typed.get("amount"), int | float):
            # Euros can't be ranked against yen, so each currency or unit keeps together.
            return 0, str(typed.get("currency") or typed.get("unit") or ""), amount, ""
    text = folded(values[0].text)
    if number := _NUMBER.fullmatch(text):
        unit = (number[1] + number[3]).strip()
        if not any(map(str.isalpha, number[1])):
            return 0, unit, float(number[2].replace(",", "")), ""
    return 1, "", 0, _DIGITS.sub(lambda digits: digits[0].zfill(_PADDED), text)
