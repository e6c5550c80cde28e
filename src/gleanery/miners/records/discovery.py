"""A site's lists and its pages of one template, found with no examples, the main one first.

A text is divided only at a sign, a short word or a time of day that nearly every row has. A plain
list of links wins over an unmarked menu only if the page's `<h1>` is over it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import nlargest
from itertools import islice
from math import log2
from typing import Any

from gleanery.miners.looping.repeats import style
from gleanery.miners.records.cells import Scope, spread
from gleanery.miners.records.columns import Column, columns_of
from gleanery.miners.records.details import EACH_PAGE, builds
from gleanery.miners.records.listings import Listing, Listings
from gleanery.miners.records.naming import named
from gleanery.miners.records.spelling import shape

_STUDIED, _OFFERED = 40, 6
"""The largest lists are taken apart, each on a sample of as many rows, and the best offered."""
_LEAST_SHARE = 0.05
"""Of the main list's worth, for another to be offered."""
_FEWEST_ROWS, _LONGEST_LINK = 3, 50
_MENU = re.compile("nav|menu|header|footer|sidebar|crumb|pagin", re.I)


@dataclass(eq=False)
class Table:
    rows: Sequence[Scope]
    where: str
    """What a row is, in words."""

    @cached_property
    def columns(self) -> dict[str, Column]:
        return named(columns_of(self.rows))

    @cached_property
    def sample(self) -> "Table":
        return Table(spread(self.rows, _STUDIED), self.where) if len(self.rows) > _STUDIED else self

    @cached_property
    def width(self) -> int:
        """How many columns of visible text most rows have."""
        shown = (c for c in self.sample.columns.values() if c.first.cell.source == "text")
        fields = (c for c in shown if sum(map(len, c.found.values())) < 2 * len(c.found))
        return sum(2 * len(c.found) > len(self.sample.rows) for c in fields if len(c.texts()) > 1)

    @cached_property
    def records(self) -> list[Scope]:
        """The rows that have enough of the fields."""
        shown = [c.found for c in self.columns.values() if c.first.cell.source == "text"]
        least = 1 if self.rows[0].root else self.width / 2
        return [row for row in self.rows if sum(row in found for found in shown) >= least]

    @cached_property
    def worth(self) -> float:
        """How much differing text its columns hold. Of nested lists, it favours the inner one,
        as long as that has fields."""
        total, count, columns = 0.0, len(self.sample.rows), self.sample.columns.values()
        styles = {c: c.first.label or c.first.slot.rpartition("]")[2] for c in columns}
        twins = Counter(name for name in styles.values() if "." in name)
        for column in columns:
            size, part = sum(log2(2 + min(len(text), 60)) for text in column.texts()), column.first
            size *= 1 if part.label else (len(column.found) / count) ** 2
            kinds = Counter(shape(column.text(row)) for row in column.found)
            size *= max(kinds.values()) / len(column.found)  # A table's cells are of mixed kinds.
            total += size / (10 if part.cell.source != "text" else twins[styles[column]] or 1)
        are_links, first = _are_links(self.sample.rows), self.rows[0]
        share = 0.3 if are_links or self.width < 2 else 1
        share /= 2 if are_links and first.start not in first.view.body else 1
        return float(total / count * len(self.rows) ** 1.15 * share)

    def outline(self) -> dict[str, Any]:
        """What a user chooses it by."""
        texts = (column.text(self.sample.records[0]) for column in self.sample.columns.values())
        return {"rows": len(self.rows), "first": ", ".join([t[:24] for t in texts if t][:2])}

    def overlaps(self, other: "Table") -> bool:
        """Whether many of its rows share text with the other's."""
        pairs = ((r, o) for r in self.sample.rows for o in other.rows if o.view is r.view)
        met = {row for row, each in pairs if row.start < each.end and each.start < row.end}
        return len(met) > len(self.sample.rows) / 4


def discover(pages: Sequence[Scope]) -> list[Table]:
    lists: list[Table] = []
    for table in sorted(_lists(pages), key=lambda table: -table.worth):
        if table.width and not any(table.overlaps(other) for other in lists):
            lists.append(table)
    details = [table for table in _templates(pages) if _is_of_records(table, lists)]
    # A list on the records' own pages holds their parts, or related items.
    asides = {table for table in lists if any(map(table.overlaps, details))}
    tables = [*details, *(table for table in lists if table.width > 1 or table not in asides)]
    tables.sort(key=lambda table: (table in asides, -table.worth))
    return [table for table in tables if table.worth >= _LEAST_SHARE * tables[0].worth][:_OFFERED]


def _are_links(rows: Sequence[Scope]) -> bool:
    """Whether their texts are short links, and next to nothing else."""
    cells = [cell for row in rows for cell in row.cells("text") if row.view.words[cell.piece]]
    links = filter(None, (cell.element.within("a") for cell in cells))
    return sum(link.end - link.start <= _LONGEST_LINK for link in set(links)) >= 0.85 * len(cells)


def _is_menu(listing: Listing) -> bool:
    around = [*listing.root.lineage()][:-2][:4]
    names = " ".join(f"{style(each)} {each.attributes.get('id', '')}" for each in around)
    is_marked = listing.repeat.is_margin or (_MENU.search(names) and _are_links(listing.rows))
    labels = [cell.element.within("label") for cell in listing.rows[0].cells("text")]
    is_filter = any(labels) and labels.count(None) < 2  # A control's label, and perhaps a count.
    return bool(is_marked) or (is_filter and any(e.tag == "input" for e in listing.root.walk()))


def _lists(pages: Sequence[Scope]) -> Iterator[Table]:
    """Each over all its pages, but for the menus: those that are marked so, or on most pages."""
    listings = Listings()
    kinds: defaultdict[object, list[Listing]] = defaultdict(list)
    for scope in pages:
        for each in listings[scope.view]:
            if not _is_menu(each):
                inner = frozenset(child.tag for child in each.root.children if not each.classes)
                home = each.classes or (each.kind, each.frame, each.headers or inner)
                kinds[each.repeat.unit, each.root.tag, each.headers, home].append(each)
    sizes = {}
    for kind, own in kinds.items():
        texts = [{each.view.page.text[i.start : i.end] for i in each.repeat.items} for each in own]
        counts = Counter(text for each in texts for text in each)
        fresh = [text for text, count in counts.items() if count < max(3, 0.6 * len(pages))]
        if len(fresh) >= max(2 if own[0].headers else _FEWEST_ROWS, len(counts) / 2):
            sizes[kind] = sum(min(len(text), 200) for text in fresh)
    for kind in nlargest(_STUDIED, sizes, key=sizes.__getitem__):
        rows = (row for each in kinds[kind] for row in each.rows)
        unlike = {(r.view.page.text[r.start : r.end], *map(r.view.of, r.headings)): r for r in rows}
        yield Table(list(unlike.values()), str(kinds[kind][0]))


def _templates(pages: Sequence[Scope]) -> Iterator[Table]:
    """Pages are of one template if they share half of the smaller one's parts."""
    groups: defaultdict[frozenset[str], list[Scope]] = defaultdict(list)
    for scope, own in builds(pages).items():
        shared = ((each, len(own & each)) for each in islice(groups, _STUDIED))
        like = (e for e, n in shared if n >= max(min(len(own), len(e)) / 2, len(own | e) / 4))
        groups[next(like, own)].append(scope)
    for group in nlargest(_OFFERED, groups.values(), key=len):
        if len(group) >= _FEWEST_ROWS <= len(records := Table(group, EACH_PAGE).records):
            yield Table(records, EACH_PAGE)


def _is_of_records(pages: Table, lists: Sequence[Table]) -> bool:
    """Whether the pages have fields of their own, unlike those that one list runs over."""
    views, some = {scope.view for scope in pages.rows}, pages.sample
    listed = (sum(r.end - r.start for r in t.rows if r.view in views) for t in lists if t.width > 1)
    is_paged = max(listed, default=0) > 0.3 * sum(scope.end for scope in pages.rows)
    if is_paged or len({view.page.title for view in views}) == 1:
        full = (c for c in some.columns.values() if len(c.found) > 0.9 * len(some.rows))
        return sum(2 if column.first.label else 1 for column in full) > 6
    return pages.width > 1
