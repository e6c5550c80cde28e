"""Which lists of people are lists of the organisation's own."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from gleanery.core.folding import fold
from gleanery.miners.people import judged
from gleanery.miners.people.belonging import ENOUGH, weighed
from gleanery.miners.people.homepages import front_page
from gleanery.miners.people.listings import Listing
from gleanery.miners.people.rosters import Rosters
from gleanery.miners.people.seeds import known_names
from gleanery.miners.people.wrappers import any_matches
from gleanery.sites import teaching
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.units import Strategy


@dataclass(frozen=True)
class Members(Strategy):
    name = "rosters"
    inputs = ("name",)
    outputs = ("member",)
    fewest_among: int = 4
    """Names under a group's heading, among which one that no rule matches counts too."""
    least_alone: float = 0.75
    """How like a name a line must be that no rule matches and that says no more."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        known, every = known_names(board), list(board.shared(Rosters).listings(board))
        lists = judged.rolls(every, judged.Judgements.on(board))
        endorsed, refused = judged.endorsed(lists, board), judged.refused(lists, board)
        groups: defaultdict[object, list[Listing]] = defaultdict(list)
        for listing in every:
            if fold(listing.spot.name.full) in known:
                place = listing.section
                groups[listing.scan, listing.wrapper, place.why, place.standing].append(listing)
        sizes = Counter((one.scan, one.section.heading) for own in groups.values() for one in own)
        banner = fold(front.title) if (front := front_page(board.site)) else ""
        for group, signs in weighed(groups.values(), board.site):
            is_own = sum(signs.values()) >= ENOUGH
            said = [sign for sign, weight in signs.items() if (weight > 0) == is_own]
            common = "" if is_own else " and ".join(said) or "too little shows that they work here"
            for listing in group:
                spot, size = listing.spot, sizes[listing.scan, listing.section.heading]
                against = common or self._against_entry(listing, size, banner)
                reason = "; ".join([f"listed {listing.section.why}", *said * is_own])
                if listing in endorsed:
                    reason, against = f"{reason}, and {endorsed[listing]}", ""
                elif not against and spot.evidence not in judged.Judgements.on(board).vouched:
                    against = _against_user(listing, refused.get(listing), board)
                reason += f", but {against}" if against else ""
                weight, about = ACCEPTED * (not against), listing.about if listing.number else ""
                yield Proposal("member", spot.name.full, spot.evidence, weight, reason, about)

    def _against_entry(self, listing: Listing, size: int, banner: str) -> str:
        heading, spot = listing.section.decider, listing.spot
        if not listing.wrapper and not heading and fold(spot.name.full) in banner:
            return "it is the site's name"
        if listing.in_run:
            is_near = heading and (listing.section.is_headed or listing.section.alumni)
            return "" if is_near and not spot.name.is_abbreviated else "in a run, as authors are"
        # Within a block, a line that says nothing of a person is part of an address.
        is_inner = spot.page.lines[spot.line].continues and spot.line - 1 not in listing.scan.spots
        is_told = listing.is_described or "prof" in spot.name.titles.lower()
        is_first = heading and spot.line - spot.page.line_at(heading.start) == 1
        is_among = heading and heading.is_of_group and size >= self.fewest_among and not is_inner
        is_placed = (is_first or is_among) and spot.name.likeness >= self.least_alone
        is_shown = is_told or is_placed or (listing.contacts and not is_inner)
        is_own = listing.wrapper or (is_shown and not spot.name.is_abbreviated)
        return "" if is_own else "in no list, and with no details"


def _against_user(listing: Listing, refused: tuple[str, int] | None, board: Board) -> str:
    """Why the user's rejections exclude an entry, which the next best rule may have found."""
    if refused:
        board.note(teaching.left_out(*refused))
        return f"you rejected {refused[1]} people of this list"
    rules = board.lessons.patterns
    is_rejected = rules and any_matches(rules, listing.scan, listing.spot)
    return "you rejected the rule that finds it" if is_rejected else ""
