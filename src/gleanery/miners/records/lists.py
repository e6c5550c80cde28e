"""Many records a page: which rows are like the examples', and their records."""

from collections.abc import Iterator, Sequence
from math import inf

from gleanery.miners.looping.repeats import Item, Repeat, style
from gleanery.miners.records.cells import PageView
from gleanery.miners.records.extractors import LIKE
from gleanery.miners.records.listings import Listing, Listings
from gleanery.miners.records.placing import Row
from gleanery.miners.records.templates import Record, Template
from gleanery.sites.board import ACCEPTED

_SAME_FRAME, _FULL_ROWS = 0.6, 0.6
"""Another list must share so many of the classes around the seeds', or have so many full rows."""


def read_lists(placed: Sequence[Row], views: list[PageView], found: Listings) -> Iterator[Record]:
    homes = list(dict.fromkeys(row.listing for row in placed))
    kin = [listing for view in views for listing in _kin(homes[0], view, found[view])]
    kin.sort(key=lambda listing: listing.kind != homes[0].kind)
    native = dict.fromkeys(each for each in kin if any(_is_like(each, home) for home in homes))
    scopes = [row for listing in native for row in listing.rows]
    template = Template([row.example for row in placed], scopes, str(homes[0]))
    seeds, wanted = {row.example.scope for row in placed}, len(template.extractors)
    shown = sum(own[0].rule.source != "heading" for own in template.extractors.values())
    for listing in dict.fromkeys([*native, *kin]) if wanted else ():
        read = {row: captures for row in listing.rows if (captures := template.read(row))}
        is_own = listing in native
        odds = -inf if is_own and wanted > 1 else LIKE
        least = max(1 if is_own and wanted == 1 else 2, wanted / 2)
        full = sum(template.fitting(row, read[row], odds) >= least for row in read)
        is_near = (full and wanted > 1) or listing.classes or listing.view is homes[0].view
        is_list = full >= _FULL_ROWS * max(len(read), 1) or (is_own and is_near)
        for row, captures in read.items():
            own = {c: each for c, each in captures.items() if each[1].cell.source != "heading"}
            share = template.fitting(row, captures) / wanted
            is_plain = is_own and len(own) > shown / 2
            fits = own and (is_plain or template.fitting(row, own) >= min(2, len(own)))
            weight = ACCEPTED * (1 + share if (is_list and fits) or row in seeds else share / 2)
            reason = f"{share:.0%} of the fields fit, in a list of {len(listing.rows)} rows"
            if is_list or share >= 0.5:
                yield template.record(row, captures, weight, reason)


def _is_like(one: Listing, home: Listing) -> bool:
    is_framed = len(one.frame & home.frame) >= _SAME_FRAME * len(one.frame | home.frame)
    is_placed = bool(home.classes) or (one.kind == home.kind and is_framed)
    return is_placed and one.classes >= home.classes and one.headers == home.headers


def _kin(home: Listing, view: PageView, listings: Sequence[Listing]) -> Iterator[Listing]:
    """The lists whose rows are made as the examples' are, and such rows that stand alone."""
    tag = home.root.tag
    listed: set[object] = set()
    is_marked = home.repeat.unit == "element" and (home.classes or tag in ("tr", "li", "article"))
    for each in listings:
        is_moved = is_marked and each.kind[0] == "element" and each.root.tag == tag
        is_kin = each.kind == home.kind or (is_moved and each.classes >= home.classes)
        if is_kin and each.repeat.is_margin == home.repeat.is_margin:
            listed.update(item.root for item in each.repeat.items)
            yield each
    for lone in view.page.root.walk() if is_marked and tag != "tr" else ():
        is_free = lone.end > lone.start and lone not in listed and view.path(lone) == home.kind[1]
        if is_free and home.classes <= set(style(lone).split(".")):
            yield Listing(view, Repeat(view.page, "element", [Item(lone.start, lone.end, lone)]))
