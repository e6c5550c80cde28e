"""Many records a page: which rows are like the examples', and their records."""

from collections.abc import Iterator, Sequence
from math import inf

from gleanery.miners.looping.repeats import Item, Repeat, style
from gleanery.miners.records.cells import PageView
from gleanery.miners.records.listings import Listing, Listings
from gleanery.miners.records.placing import Row
from gleanery.miners.records.settings import Settings
from gleanery.miners.records.templates import Record, Template
from gleanery.sites.board import ACCEPTED


def read_lists(
    placed: Sequence[Row], views: Sequence[PageView], listings: Listings, settings: Settings
) -> list[Record]:
    homes = list(dict.fromkeys(row.listing for row in placed))

    def is_native(listing: Listing) -> bool:
        return any(
            (listing.classes >= home.classes > frozenset() and listing.headers == home.headers)
            or (
                (listing.kind, listing.headers) == (home.kind, home.headers)
                and listing.classes >= home.classes
                and len(listing.frame & home.frame)
                >= settings.same_frame * len(listing.frame | home.frame)
            )
            for home in homes
        )

    kin = [listing for view in views for listing in _kin(homes[0], view, listings[view])]
    native = [row for listing in kin if is_native(listing) for row in listing.rows]
    template = Template([row.example for row in placed], native, settings)
    seeds, wanted = {row.example.scope for row in placed}, len(template.extractors)
    records = []
    for listing in sorted(kin, key=is_native, reverse=True) if wanted else ():
        read = {row: found for row in listing.rows if (found := template.read(row))}
        is_own = is_native(listing)
        odds = -inf if is_own and wanted > 1 else settings.like / 2
        least = max(1 if is_own and wanted == 1 else 2, wanted / 2)
        full = sum(template.fitting(row, read[row], odds) >= least for row in read)
        is_list = full >= settings.full_rows * max(len(read), 1) or listing in homes
        is_list |= is_own and bool(
            (full and wanted > 1) or listing.classes or listing.view is homes[0].view
        )
        for row, captures in read.items():
            own = {c: each for c, each in captures.items() if each[1].cell.source != "heading"}
            fits = template.fitting(row, captures)
            is_plain = is_own and len(captures) > wanted / 2
            is_record = (
                is_list and own and (is_plain or template.fitting(row, own) >= min(2, len(own)))
            )
            weight = ACCEPTED * (
                1 + fits / wanted if is_record or row in seeds else fits / wanted / 2
            )
            reason = f"{fits} of {wanted} fields fit, in a list of {len(listing.rows)} rows"
            if is_list or fits >= wanted / 2:
                records.append(template.record(row, captures, weight, reason, str(homes[0])))
    return records


def _kin(home: Listing, view: PageView, listings: Sequence[Listing]) -> Iterator[Listing]:
    """The lists whose rows are made as the examples' are, and rows that stand alone."""
    kin = [
        each
        for each in listings
        if (
            each.kind == home.kind
            or (
                each.root.tag == home.root.tag
                and (home.classes or home.root.tag in ("tr", "li", "article"))
            )
        )
        and each.repeat.unit == home.repeat.unit
        and each.repeat.is_margin == home.repeat.is_margin
        and (each.classes >= home.classes or each.kind == home.kind)
    ]
    yield from kin
    if home.repeat.unit == "element" and (home.classes or home.root.tag == "article"):
        listed = {item.root for each in kin for item in each.repeat.items}
        lone = [
            Item(each.start, each.end, each)
            for each in view.page.root.walk()
            if each.end > each.start
            and each not in listed
            and view.path(each) == home.kind[1]
            and home.classes <= set(style(each).split("."))
        ]
        yield from (Listing(view, Repeat(view.page, "element", [item])) for item in lone)
