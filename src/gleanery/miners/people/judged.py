"""Where the people whom the user has judged stand on the site, and what that says of lists."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.lessons import Judged
from gleanery.miners.papers.strategies import listings as references
from gleanery.miners.people.belonging import is_tied, work_elsewhere
from gleanery.miners.people.homepages import personal_folder
from gleanery.miners.people.listings import Listing
from gleanery.miners.people.proposals import name_in
from gleanery.miners.people.seeds import StaffList, bearing
from gleanery.miners.people.spots import Spot
from gleanery.sites import teaching
from gleanery.sites.board import Board
from gleanery.sites.site import Site


def spellings(person: Judged) -> set[str]:
    cells = person.mined or person.cells
    return {fold(text) for column in ("name", "aliases") for text in cells.get(column, ())}


class Judgements:
    def __init__(self, site: Site) -> None:
        self.spots: dict[Judged, list[Spot]] = {}
        """Of those whom the user vouches for. One who was mined counts only where they were."""
        self.vouched: dict[Evidence, Judged] = {}
        self.rejected: set[str] = set()
        self._is_read = False

    @classmethod
    def on(cls, board: Board) -> "Judgements":
        own = board.shared(cls)
        if not own._is_read and board.lessons.of("person"):
            own._read(board)
        own._is_read = True
        return own

    def _read(self, board: Board) -> None:
        for person in board.lessons.of("person"):
            if person.rejected:
                self.rejected |= spellings(person)
                continue
            self.rejected -= spellings(person)
            name = name_in(person.was("name")) or name_in(person.was("name").title())
            near = bearing(board, name)
            same = [spot for spot in near if fold(spot.name.full) in spellings(person)]
            if person.mined:
                same = [spot for spot in same if spot.page.id in person.documents]
            elif not same and len({spot.name.words for spot in near}) == 1:
                same = near
            self.spots[person] = same
        for person, spots in self.spots.items():
            spots[:] = (spot for spot in spots if fold(spot.name.full) not in self.rejected)
            self.vouched |= {spot.evidence: person for spot in spots}


@dataclass(eq=False)
class Roll:
    """A list as a reader sees it: what one rule finds under one heading, or one run of names."""

    listings: list[Listing] = field(default_factory=list)
    vouched: set[Judged] = field(default_factory=set)
    rejected: list[Listing] = field(default_factory=list)

    @property
    def name(self) -> str:
        first = self.listings[0]
        under = f" under “{heading.text}”" if (heading := first.section.heading) else ""
        return f"the people{under} on {first.scan.page.address}"


def rolls(listings: Iterable[Listing], judged: Judgements) -> list[Roll]:
    found: defaultdict[object, Roll] = defaultdict(Roll)
    for listing in listings:
        spot, heading = listing.spot, (own := listing.section.heading) and own.text
        roll = found[listing.scan, listing.wrapper, heading, listing.in_run and spot.line]
        roll.listings.append(listing)
        if person := judged.vouched.get(spot.evidence):
            roll.vouched.add(person)
        elif fold(spot.name.full) in judged.rejected:
            roll.rejected.append(listing)
    return list(found.values())


def added(board: Board) -> dict[Evidence, str]:
    """Where the people stand whom the user has added, or given as a staff list."""
    units = teaching.USER, StaffList.name
    own = (each.proposals.get(unit, ()) for each in board.candidates("member") for unit in units)
    return {proposal.evidence: proposal.text for proposals in own for proposal in proposals}


def endorsed(every: Sequence[Roll], board: Board) -> dict[Listing, str]:
    """The entries of the lists that the user has added several people from, with the reason.

    Members are also among speakers, authors and friends. So each counts only for the likeliest of
    the lists that they are in.
    """
    places = added(board)
    given = {r: {places.get(e.spot.evidence) for e in r.listings} - {None} for r in every}
    fit = [roll for roll in every if given[roll] and _may_be_staff(roll, board.site)]

    def likelihood(roll: Roll) -> tuple[object, ...]:
        first = roll.listings[0]
        standing, is_personal = first.section.standing, personal_folder(first.scan.page.address)
        return not is_personal, standing == "staff", standing != "outsiders", len(given[roll])

    best = {name: r for r in sorted(fit, key=likelihood, reverse=True)[::-1] for name in given[r]}
    return {
        listing: f"you gave {count} people of this list"
        for roll, count in Counter(best.values()).items()
        if count >= teaching.FEWEST and count > len(roll.rejected)
        for listing in roll.listings
    }


def _may_be_staff(roll: Roll, site: Site) -> bool:
    first = roll.listings[0]
    if personal_folder(first.scan.page.address) and first.section.standing == "outsiders":
        return False
    if first.in_run:
        cited = references(site)[first.scan.page.id]
        return not cited.citation_over(first.spot.start, first.spot.end)
    return first.wrapper is not None


def refused(every: Sequence[Roll], board: Board) -> dict[Listing, tuple[str, int]]:
    """The entries of the lists that the user's rejections are about, with the list's name and their
    number. Someone whom their own entry ties to the site stays."""
    found: dict[Listing, tuple[str, int]] = {}
    for roll in (each for each in every if each.rejected and not each.vouched):
        names = {one.spot.name.full for one in roll.rejected if not one.spot.is_odd}
        rest = [listing for listing in roll.listings if listing not in roll.rejected]
        untied = [listing for listing in rest if not is_tied(listing, board.site)]
        is_alone = not any(other is not roll and _is_backed(other, board.site) for other in every)
        backed = _is_backed(roll, board.site) or is_alone
        if untied and teaching.holds_for_all(len(names), len(roll.listings), against_site=backed):
            found |= dict.fromkeys(untied, (roll.name, len(names)))
    return found


def _is_backed(roll: Roll, site: Site) -> bool:
    """Whether the site says that they are its own, and their entries don't say otherwise."""
    if 2 * sum(is_tied(listing, site) for listing in roll.listings) >= len(roll.listings):
        return True
    return roll.listings[0].section.is_headed and not work_elsewhere(roll.listings)
