"""Applying the induced rules: the entries of each page's lists of people."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Set
from dataclasses import dataclass

from gleanery.core.folding import fold
from gleanery.core.pages import Element
from gleanery.language import gazetteer
from gleanery.miners.people import words
from gleanery.miners.people.entries import entries
from gleanery.miners.people.judged import Judgements, added, endorsed, rolls
from gleanery.miners.people.listings import Listing, compare
from gleanery.miners.people.scans import PageScan, scans
from gleanery.miners.people.sections import section
from gleanery.miners.people.seeds import known_names, name_at
from gleanery.miners.people.spots import Spot
from gleanery.miners.people.wrappers import Induction, Wrapper, induce
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.site import Site
from gleanery.sites.units import Strategy


class Rosters:
    """The lists of a site, which several units read."""

    def __init__(self, site: Site) -> None:
        self.induction: Induction | None = None
        """Set by the `wrappers` unit. Without it, each name stands alone."""
        self._saved: dict[PageScan, tuple[object, list[Listing]]] = {}

    def listings(self, board: Board) -> Iterator[Listing]:
        """The entries on all pages. A page's are redone only when its known names change."""
        known, given = known_names(board), [*Judgements.on(board).vouched, *added(board)]
        for scan in board.shared(scans).values():
            if own := scan.names & known:
                if self._saved.get(scan, (None,))[0] != (own, self.induction):
                    sure = {scan.page.line_at(at.start) for at in given if at.doc == scan.page.id}
                    found = _listings(scan, own, self.induction, sure)
                    self._saved[scan] = (own, self.induction), found
                yield from self._saved[scan][1]


def _listings(
    scan: PageScan, known: Container[str], settings: Induction | None, sure: Set[int]
) -> list[Listing]:
    ruled: dict[Spot, Wrapper | None] = {}
    cards: dict[Element, Spot] = {}
    wrappers = [*induce(scan, known, settings, sure)] if settings else []
    for wrapper in sorted(wrappers, key=lambda each: each.spots[0].start):
        new = [spot for spot in wrapper.spots if spot not in ruled]
        if sum(_is_in_anothers_card(spot, cards) for spot in new) <= len(new) / 2:
            ruled |= {e: wrapper for s in new for e in (s, *scan.spots.get(s.line, ())[1:])}
            held = Counter(spot.holder for spot in new)
            own = (entry for entry in entries(scan, new) if new[1:] and held[entry.card] < 2)
            cards |= {entry.card: entry.spot for entry in own}
    taken = {spot.line for spot in ruled}
    for run in (run for number, run in scan.spots.items() if number not in taken):
        is_seed = run[0].is_set_off and any(fold(spot.name.full) in known for spot in run)
        if is_seed and not _is_in_anothers_card(run[0], cards):
            ruled |= dict.fromkeys(run)
    listed = [
        Listing(scan, entry, section(scan, entry.spot), ruled[entry.spot])
        for entry in entries(scan, sorted(ruled, key=lambda spot: spot.start))
    ]
    for wrapper in wrappers:
        if alike := [one for one in listed if one.wrapper is wrapper and not one.in_run]:
            compare(alike)
    return listed


def _is_in_anothers_card(spot: Spot, cards: Mapping[Element, Spot]) -> bool:
    """Whether a name is in someone's card and styled unlike theirs, as a supervisor's is."""
    owner = next((cards[each] for each in spot.holder.lineage() if each in cards), None)
    return bool(owner and owner.look != spot.look)


@dataclass(frozen=True)
class Wrappers(Induction, Strategy):
    name = "wrappers"
    inputs = ("name",)
    outputs = ("name",)
    weight: float = 0.85
    """For a rule that matches nothing but names. The name's own shape must add the rest."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        rosters = board.shared(Rosters)
        rosters.induction = self
        listings = list(rosters.listings(board))
        taught = endorsed(rolls(listings, Judgements.on(board)), board)
        for listing in listings:
            wrapper, spot = listing.wrapper, listing.spot
            rule = wrapper.rule if wrapper else ""
            if listing in taught:
                yield name_at(spot, ACCEPTED, taught[listing], rule)
            elif wrapper and (_fits(listing) or (wrapper.is_taught and not spot.is_odd)):
                yield name_at(spot, ACCEPTED, "its entry is like those of known names", rule)
            elif wrapper:
                weight = round(self.weight * wrapper.purity, 2)
                yield name_at(spot, weight, "it stands where known names do", rule)
            elif listing.in_run:
                yield name_at(spot, self.weight / 2, "it is in a run with known names")


def _fits(listing: Listing) -> bool:
    """Whether words that are odd for a name have a position beside them, or are each a name."""
    own = listing.spot.name.full.split()
    if listing.in_run or not listing.spot.is_odd or words.VACANCY.search(fold(" ".join(own))):
        return False
    named, is_held = sum(map(gazetteer.is_name, own)), listing.entry.card.end > listing.spot.end
    return bool(listing.position and (named or (is_held and not own[2:]))) or named == len(own) > 1
