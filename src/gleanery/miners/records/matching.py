"""Which records are the same: a list's row and a detail page, or a record and a seed."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic, TypeVar

from gleanery.core.folding import fold
from gleanery.core.pages import Page
from gleanery.miners.records.examples import Known, agreement, items
from gleanery.miners.records.spelling import shape, spellings
from gleanery.miners.records.templates import Fields, Record
from gleanery.sites.site import Site, same_address

Item = TypeVar("Item")
Owners = dict[Page | None, Record]

_MOST_NAMESAKES = 30
"""A value that more records share tells none of them apart."""


class Index(Generic[Item]):
    """Records by their values. The column `name` tells them apart best, words before figures."""

    def __init__(self, records: Mapping[Item, Fields], columns: Sequence[str]) -> None:
        texts = {c: {own[c][0].text for own in records.values() if own.get(c)} for c in columns}
        self.name = max(columns, key=lambda c: sum(2 + 3 * (shape(t) == "words") for t in texts[c]))
        self.records: dict[Item, Fields] = {}
        self._having: defaultdict[tuple[str, str], list[Item]] = defaultdict(list)
        for item, fields in records.items():
            self.add(item, fields)

    @cached_property
    def named(self) -> dict[str, Fields]:
        """By their folded names."""
        return {fold(f[self.name][0].text): f for f in self.records.values() if self.name in f}

    def add(self, item: Item, fields: Fields) -> None:
        self.records[item] = fields
        for column, values in fields.items():
            for key in {key for value in values for key in spellings(value.text)}:
                self._having[column, key].append(item)

    def near(self, known: Known) -> list[tuple[Item, bool]]:
        """Those that share a rare value with it, and whether that value is theirs alone."""
        texts = dict.fromkeys((c, t) for c, value in known.items() for t in (value, *items(value)))
        keys = ((column, key) for column, text in texts for key in sorted(spellings(text)))
        lists = [self._having[key] for key in keys if key in self._having]
        rare = [each for each in lists if len(each) <= _MOST_NAMESAKES] or lists
        return [(item, len(each) == 1) for each in rare for item in each[:_MOST_NAMESAKES]]

    def find(self, known: Known) -> Item | None:
        """The record that a seed stands for, though a value or two may be out of date."""
        best, most = None, 0.0
        for item, is_unique in self.near(known):
            agreed, differing = _compare(known, self.records[item])
            is_named = self.name in agreed and (differing <= len(agreed) or is_unique)
            is_told = len(agreed) > differing and (is_unique or self.name not in known)
            if (is_named or is_told) and (merit := len(agreed) + is_named / 2) > most:
                best, most = item, merit
        return best


def merge(records: Sequence[Record], site: Site, columns: Sequence[str]) -> Index[Record]:
    """Merges each row into its detail page's record, or into the row that it repeats."""
    index: Index[Record] = Index({}, columns)
    index.name = Index({record: record.fields for record in records}, columns).name
    own: Owners = {}
    copies: dict[object, Record] = {}
    for given in sorted(records, key=lambda record: bool(record.scope.root)):
        record, page = replace(given, fields=dict(given.fields), others=[]), given.scope.view.page
        known = {c: v[0].text for c, v in record.fields.items() if c not in record.inherited}
        if record.scope.root:
            linked = _linked(record, known, site, own, index.name)
            twin = linked or _repeated(known, index) or record
        else:
            address = next((d.value for d in page.data if d.name == "canonical"), page.address)
            key = same_address(address.partition("?")[0]), *sorted(known.items())
            twin = own[page] = copies.setdefault(key, record)
        if twin is record:
            index.add(record, record.fields)
            continue
        twin.others.append(record)
        if not twin.scope.root:  # The headings over a row add nothing to a detail page.
            record.fields = {column: record.fields[column] for column in known} or record.fields
        for column, values in record.fields.items():
            have = twin.fields.setdefault(column, values)
            if column in record.inherited and values[0].text not in {value.text for value in have}:
                twin.fields[column] = (*have, *values)
    return index


def _linked(row: Record, known: Known, site: Site, own: Owners, name: str) -> Record | None:
    """The record on a page that the row links to, from its name or with the same values."""
    start = row.fields[name][0].evidence[0].start if name in row.fields else -1
    for link in row.scope.cells("link") if own else ():
        if record := own.get(site.at(row.scope.view.of(link))):
            agreed, differing = _compare(known, record.fields)
            is_named = name in agreed or link.element.start <= start < link.element.end
            if is_named or len(agreed) > 3 * differing:
                return record
    return None


def _repeated(known: Known, index: Index[Record]) -> Record | None:
    for other, is_unique in index.near(known):
        agreed, differing = _compare(known, other.fields)
        is_fuller = is_unique and not other.scope.root and len(agreed) >= differing
        if index.name in agreed and (is_fuller or not differing):
            return other
    return None


def _compare(known: Known, fields: Fields) -> tuple[set[str], int]:
    """The columns in which they agree, and in how many they differ."""
    shared = known.keys() & fields.keys()
    agreed = {c for c in shared if agreement(known[c], [value.text for value in fields[c]])}
    return agreed, len(shared) - len(agreed)
