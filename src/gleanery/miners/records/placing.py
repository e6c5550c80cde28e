"""Where each known record is: on a page of its own, in the rows of lists, or both."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import partial
from heapq import nlargest
from itertools import chain
from typing import NamedTuple

from gleanery.core.folding import fold
from gleanery.miners.looping.repeats import Item
from gleanery.miners.records.cells import Cell, PageView, Scope
from gleanery.miners.records.examples import Example, Finder, Known, Spot, Spots, example_in
from gleanery.miners.records.listings import Listing, Listings
from gleanery.miners.records.spelling import opening, shape

_PART = 0.6
"""The worth of a value inside other text, beside 1 for one that fills its cell."""
_TITLE_SHARE = 1 / 3
"""How much of a heading a value must be, for the page to be about it."""
_TITLE_PARTS = re.compile(r" [-|–—·»:]{1,3} |: ")
_PAGES_READ, _SPOTS_READ, _NEIGHBOURS = 8, 20, 8
"""Of a seed: its pages, a value's places on one, and the rows on each side of its own."""


class Row(NamedTuple):
    """A guess at a known record's row."""

    listing: Listing
    example: Example
    inside: int
    """How many of its values are in the row's own text."""
    alike: list[Scope]
    """The rows nearby that have the same parts."""
    is_even: bool
    """Whether most do, unlike the paragraphs of all cards or the cells of all rows."""
    worth: int
    """How many of its values it has, with those in the headings over it."""


def place(
    knowns: Sequence[Known], finder: Finder, listings: Listings, closed: Set[PageView]
) -> tuple[list[Example], list[list[Row]]]:
    """Finds the known records on any pages but the `closed`."""
    located = [_located(known, finder, closed) for known in knowns]
    guesses = [
        {view: list(_rows(known, spots, listings[view])) for view, spots in pages.items()}
        for known, pages in zip(knowns, located, strict=True)
    ]
    details: list[Example] = []
    lists: defaultdict[object, list[Row]] = defaultdict(list)
    for known, pages, rows in zip(knowns, located, _choose(guesses), strict=True):
        about = [view for view in pages if _is_about(known, view, pages[view], rows.get(view))]
        needed = min(2, max(map(len, pages.values()), default=0))
        listed = [r for view, r in rows.items() if view not in about and r.worth >= needed]
        for kind, row in {r.listing.kind: r for r in sorted(listed, key=lambda r: r.worth)}.items():
            lists[kind].append(row)
        for view in about[:1]:
            is_fuller = all(len(pages[view]) > row.worth for row in listed)
            if is_fuller or is_titled(known, view, pages[view]):
                details.append(example_in(finder.pages[view.page.id], known, pages[view]))
    owners = Counter(example.scope for example in details)
    own = [e for e in details if owners[e.scope] == 1 or is_titled(e.known, e.scope.view, e.spots)]
    stated = [e for e in own if any(spots[0].whole for spots in e.spots.values())]
    return stated or own, list(lists.values())


def _located(known: Known, finder: Finder, closed: Set[PageView]) -> dict[PageView, Spots]:
    """The likeliest pages first: those that have many of its values, early or in their titles."""
    located = {view: spots for view, spots in finder.locate(known).items() if view not in closed}
    titled = {view for view, spots in located.items() if is_titled(known, view, spots)}
    enough = min(2, max(map(len, located.values()), default=0))

    def merit(view: PageView) -> tuple[float, float]:
        depth = sum(own[0].cell.at for own in located[view].values()) / view.page.visible
        return _worth(located[view]) + (view in titled), -depth

    kept = [view for view in located if len(located[view]) >= enough or view in titled]
    return {view: located[view] for view in sorted(kept, key=merit, reverse=True)[:_PAGES_READ]}


def _rows(known: Known, spots: Spots, listings: Sequence[Listing]) -> Iterator[Row]:
    """In each list, the rows with most of the values, where a rare value counts for more."""
    for listing in listings:
        held: defaultdict[Item, float] = defaultdict(float)
        for own in spots.values():
            items = (listing.repeat.at(s.cell.at) for s in own if s.cell.source != "address")
            for item in dict.fromkeys(filter(None, items)):
                held[item] += 1 + 1 / len(own)
        for item in nlargest(2, held, key=held.__getitem__):
            if row := _row(known, spots, listing, listing.repeat.items.index(item)):
                yield row


def _row(known: Known, spots: Spots, listing: Listing, number: int) -> Row | None:
    row, tag = listing.rows[number], listing.root.tag
    found = example_in(row, known, spots).spots
    shown = ([s for s in own if s.cell.source in ("text", "link")] for own in found.values())
    inside = list(filter(None, shown))
    by_column = tag == "tr" or len(inside) == 1
    nearby = listing.rows[max(number - _NEIGHBOURS, 0) : number + _NEIGHBOURS + 1]
    alike = [r for r in nearby if r is not row and _is_alike(row, r, inside, by_column)]
    if not alike and not (listing.headers and len(inside) > 1):
        return None

    def counts(cell: Cell) -> bool:
        """A heading over few rows is one card's, and those rows are its parts."""
        under = sum(cell in other.headings for other in alike)
        least = 1 if tag == "li" or len(inside) > 1 else 4
        return cell.source != "heading" or cell.name in ("row", "column") or under >= least

    kept = {c: own for c in found if (own := [spot for spot in found[c] if counts(spot.cell)])}
    is_even = len(alike) >= 0.6 * (len(nearby) - 1)
    texts = sum(own[0].cell.source == "text" for own in inside)
    return Row(listing, Example(known, row, kept), texts, alike, is_even, len(kept))


def _signature(row: Scope, cell: Cell, by_column: bool) -> tuple[object, ...]:
    """What the cells of one field share from row to row, whether or not they are links."""
    view, label = row.view, row.view.label(cell)
    place = by_column and not cell.element.classes and view.place(cell.element)
    kind = shape(view.of(cell).partition(" ")[0]) if cell.source == "text" else cell.source
    said = label.words if label.colon and cell.at > row.start else ""
    return view.path(cell.element).removesuffix(">a"), place and place.number, said, kind


def _is_alike(row: Scope, other: Scope, inside: Sequence[Sequence[Spot]], by_column: bool) -> bool:
    """Whether the other has cells like those of most values, with the same labels and signs."""
    text, texts = row.view.page.text, defaultdict(list)
    for cell in [*other.cells("text")[: 2 * _SPOTS_READ], *other.cells("link")[:_SPOTS_READ]]:
        texts[_signature(other, cell, by_column)].append(other.view.of(cell))

    def is_met(spot: Spot) -> bool:
        label, after = opening(text[spot.cell.start : spot.start]), text[spot.end : spot.cell.end]
        sign, own = after.lstrip()[:1], texts[_signature(row, spot.cell, by_column)]
        return any((sign.isalnum() or sign in t) and label in ("", opening(t)) for t in own)

    met = sum(any(map(is_met, own[:3])) for own in inside)
    return met >= max(min(2, len(inside)), len(inside) / 2)


def _choose(guesses: Sequence[Mapping[PageView, Sequence[Row]]]) -> list[dict[PageView, Row]]:
    """For each seed and page, the least row with most of its values, of a list that most share."""
    votes: Counter[object] = Counter()
    for pages in guesses:
        rows = sorted(chain(*pages.values()), key=lambda row: row.worth)
        votes.update({row.listing.kind: row.worth for row in rows})

    def rank(rivals: Sequence[Row], row: Row) -> tuple[float, ...]:
        start, end, kind = row.example.scope.start, row.example.scope.end, row.listing.kind
        inner = (each.alike for each in rivals if each.inside > 1 and each.is_even)
        is_one = all(sum(start <= other.start < end for other in own) < 2 for own in inner)
        return is_one, row.worth + votes[kind] / len(guesses), row.is_even, start - end

    return [{v: max(own, key=partial(rank, own)) for v, own in p.items() if own} for p in guesses]


def _is_about(known: Known, view: PageView, spots: Spots, row: Row | None) -> bool:
    """Whether the page states the record outside any list that it has."""
    if not row:
        return True
    held, rows = row.example.spots, [row.example.scope, *row.alike]
    start, end = min(each.start for each in rows), max(each.end for each in rows)
    outside = {c: [s for s in own if not start <= s.cell.at < end] for c, own in spots.items()}
    if not is_titled(known, view, spots):
        free = _worth({column: outside[column] for column in spots.keys() - held.keys()})
        is_plain_list = row.inside > 1 and len(row.alike) >= _NEIGHBOURS / 2
        return free >= (_worth(held) if is_plain_list or len(spots) == 2 else 1)
    inside = (spot for each in held.values() for spot in each[:_SPOTS_READ])
    return (
        (view.tags["h1"] <= 2 and any(_is_heading(spot, "h1") for spot in inside))
        or all(outside.get(column) for column in held if shape(known[column]) == "words")
        or any(not is_titled(known, view, {c: spots[c]}) for c in spots.keys() - held.keys())
        or len(row.alike) < (_NEIGHBOURS if row.inside == 1 else 2)
        or not row.is_even
    )


def _worth(spots: Spots) -> float:
    return sum(1 if any(spot.whole for spot in own) else _PART for own in spots.values() if own)


def is_titled(known: Known, view: PageView, spots: Spots) -> bool:
    """Whether one of the values is much of the main heading, or of a part of the title."""
    title, firsts = view.page.title, view.tags["h1"]
    tag = "h2" if not firsts and view.tags["h2"] == 1 else "h1" if firsts <= 2 else ""
    parts = [f" {fold(part)} " for part in (title, *_TITLE_PARTS.split(title))]
    for column, own in spots.items():
        words = f" {fold(known[column])} "
        is_much = any(words in part and len(words) > _TITLE_SHARE * len(part) for part in parts)
        is_phrase = words in parts[0] and " " in words.strip()
        if shape(known[column]) == "words" and (is_much or is_phrase or parts[0].startswith(words)):
            return True
        if tag and any(_is_heading(spot, tag) for spot in own[:_SPOTS_READ]):
            return True
    return False


def _is_heading(spot: Spot, tag: str) -> bool:
    heading = spot.cell.element.within(tag) if spot.cell.source == "text" else None
    return bool(heading and spot.end - spot.start > _TITLE_SHARE * (heading.end - heading.start))
