"""Details that the user has set, as examples for the other entries of the same list.

A value teaches only through its place on the page. That two people are students says nothing of a
third, but that their positions stand in the second column does.

One example fills blanks, and two overrule the miner. Email addresses take two whose user names
stand in the entries, and a status two alike.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product
from typing import Any

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.lessons import Judged
from gleanery.core.notes import Note
from gleanery.miners.looping.repeats import style
from gleanery.miners.people.fields import fields
from gleanery.miners.people.judged import Judgements, Roll, rolls
from gleanery.miners.people.listings import Listing
from gleanery.miners.people.outline import Heading
from gleanery.miners.people.proposals import unshared
from gleanery.miners.people.rosters import Rosters
from gleanery.sites import teaching
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.site import same_address

FILLING = ACCEPTED
"""The weight from one example, which only fills a blank."""
OVERRULING = 3 * ACCEPTED
"""From several, it outranks the built-in details."""

_SHAPES = {
    "position": re.compile(r"[^\W\d_](?:[^\W\d_]|[ &/.,'’-]){1,60}"),
    "email": re.compile(r"[a-z][a-z\d._-]{1,30}"),
    "phone": re.compile(r"[x+(]?\d[\d ()./-]{2,20}"),
    "homepage": re.compile(r"(?:https?|file):\S+"),
}
"""What can stand in a detail's place. For an email address, that is its user name."""
_Example = tuple[Listing, Judged]


def details(board: Board) -> Iterator[Proposal]:
    judged = Judgements.on(board)
    if not any(person.checked - {"name"} for person in judged.spots):
        return
    places = {p.evidence for each in board.accepted("member") for p in each.every() if p.weight > 0}
    own = [one for one in board.shared(Rosters).listings(board) if one.spot.evidence in places]
    found: list[Proposal] = []
    for wrapper in dict.fromkeys(one.wrapper for one in own if one.wrapper and not one.in_run):
        listings = [one for one in own if one.wrapper is wrapper and not one.in_run]
        for kind in _SHAPES:
            found += _by_place(kind, listings, _examples(kind, listings, judged))
        found += _by_label(listings, _examples("position", listings, judged))
    for roll in rolls(own, judged):
        found += _status(roll, _examples("status", roll.listings, judged), board)
    yield from unshared(found)


def _examples(kind: str, listings: Sequence[Listing], judged: Judgements) -> list[_Example]:
    people = ((listing, judged.vouched.get(listing.spot.evidence)) for listing in listings)
    return [(listing, person) for listing, person in people if person and kind in person.checked]


def _by_place(kind: str, listings: list[Listing], examples: list[_Example]) -> Iterator[Proposal]:
    """Proposes what each entry has in the place that holds the user's value in every example."""
    placed = _values(kind, listings) if examples else {}
    read = [(placed[listing], person.text(kind)) for listing, person in examples]
    endings = {"".join(typed.partition("@")[1:]) * (kind == "email") for _, typed in read}
    agreeing = {}
    for place, ending in product({p: 0 for values, _ in read for p in values}, sorted(endings)):
        met = [_same(kind, own[place].quote + ending, typed) for own, typed in read if place in own]
        agreeing[place, ending] = len(met) * all(met)
    # An address that is put together can't be seen to be right, so it takes several examples.
    fewest = teaching.FEWEST if kind == "email" else 1
    best = max(agreeing, key=lambda each: agreeing[each], default=None)
    if not best or agreeing[best] < fewest:
        return
    (place, ending), count = best, agreeing[best]
    weight = OVERRULING if count >= teaching.FEWEST else FILLING
    rule = f"{listings[0].scan.page.address}: the {kind} is {place}"
    rule += f", before “{ending}”" if ending else ""
    for listing in listings:
        if evidence := placed[listing].get(place):
            text = evidence.quote + ending
            key = same_address(text) if kind == "homepage" else ""
            reason = f"it stands where the {kind} that you gave does"
            yield Proposal(kind, text, evidence, weight, reason, listing.about, rule=rule, key=key)


def _same(kind: str, one: str, other: str) -> bool:
    plain = same_address if kind == "homepage" else fold
    return plain(one) == plain(other)


def _values(kind: str, listings: Sequence[Listing]) -> dict[Listing, dict[object, Evidence]]:
    """Each entry's possible values, by their places."""
    own: Iterable[Mapping[Any, Evidence]]
    own = map(_links, listings) if kind == "homepage" else fields([e.entry for e in listings])
    fit = ({at: e for at, e in its.items() if _SHAPES[kind].fullmatch(e.quote)} for its in own)
    return dict(zip(listings, fit, strict=True))


def _links(listing: Listing) -> dict[str, Evidence]:
    page, links, found = listing.scan.page, listing.entry.links, {}
    for number, link in enumerate(links, 1):
        text, marks = page.of(link.element), " ".join(map(style, link.element.walk()))
        place = f"the link “{text}”" if text else f"link {number} of {len(links)} ({marks})"
        found[place] = page.evidence(link.at, link.at + len(link.address))
    return found


def _by_label(listings: list[Listing], examples: list[_Example]) -> Iterator[Proposal]:
    """Proposes "Wrangler" for those under "Wranglers" whose entries give no position."""
    page, typed = listings[0].scan.page, {one: person.text("position") for one, person in examples}
    labels = {at: said for one, said in typed.items() if (at := _label(one, said, listings))}
    for label, position in labels.items():
        under = [one for one in listings if label.end < one.spot.start < label.until]
        said = [fold(typed[listing]) for listing in under if listing in typed]
        if set(said) == {fold(position)}:
            place, reason = page.evidence(label.start, label.end), "the label that you read so"
            rule = f"{page.address}: the position under “{label.text}” is {position}"
            weight = OVERRULING if max(len(said), len(labels)) >= teaching.FEWEST else FILLING
            for one in (listing for listing in under if not listing.position):
                yield Proposal("position", position, place, weight, reason, one.about, rule=rule)


def _label(listing: Listing, position: str, listings: Sequence[Listing]) -> Heading | None:
    """The nearest line above that is the position or its plural, up to the next like it."""
    page, headings = listing.scan.page, listing.scan.outline.headings
    forms = {fold(position) + ending for ending in ("", "s", "es", "en", "n")} if position else ()
    above = reversed(range(page.line_at(listing.entry.start)))
    if (number := next((n for n in above if fold(page.of(page.lines[n])) in forms), None)) is None:
        return None
    line, styles = page.lines[number], [style(each.block) for each in page.lines]
    is_tab = page.element_around(line.start, line.end).within("button", "a", "label")
    is_plain = styles[number] == styles[listing.spot.line] and number not in headings
    is_held = any(one.entry.card.start <= line.start < one.entry.card.end for one in listings)
    if is_tab or is_plain or is_held:
        return None
    later = (n for n in range(number + 1, len(styles)) if n not in listing.scan.spots)
    ends = (page.lines[n].start for n in later if styles[n] == styles[number] or n in headings)
    return Heading(page.of(line), line.start, line.end, until=next(ends, page.visible))


def _status(roll: Roll, examples: list[_Example], board: Board) -> Iterator[Proposal]:
    """Proposes the user's status for a whole list. A clear heading takes more examples."""
    typed, first = {person.text("status") for _, person in examples}, roll.listings[0]
    changed = [p for _, p in examples if p.mined and p.was("status") != p.text("status")]
    others = roll.vouched.difference(person for _, person in examples)
    is_clear = first.section.is_headed or bool(first.section.alumni) or not first.section.headings
    if len(typed) != 1 or any(person.text("status") not in typed for person in others):
        return
    if teaching.holds_for_all(len(changed), len(roll.listings), against_site=is_clear):
        status = min(typed)
        rule = f"{roll.name} are {status}"
        if rule not in board.lessons.patterns:
            template = "As you marked {marked} of them so, all {rule}."
            board.note(Note("status-generalised", template, marked=len(changed), rule=rule))
        reason = f"you marked {len(changed)} people of this list so"
        for place, about in ((one.spot.evidence, one.about) for one in roll.listings):
            yield Proposal("status", status, place, OVERRULING, reason, about, rule=rule)
