"""The people whom the user vouches for, as seeds, and the verdicts against the others."""

from collections.abc import Iterator
from itertools import islice

from gleanery.core.folding import fold
from gleanery.core.lessons import Judged
from gleanery.miners.people.judged import Judgements, spellings
from gleanery.sites.board import Board, Candidate, Proposal, Verdict
from gleanery.sites.site import same_address
from gleanery.sites.teaching import DECISIVE, REJECTED


def seeds(board: Board) -> Iterator[Proposal]:
    """Proposes the people whom the user vouches for. Those on no page are put in after mining."""
    for person, spots in Judgements.on(board).spots.items():
        name = person.was("name")
        places = [(spot.name.full, spot.evidence) for spot in spots]
        if not person.mined and name not in dict(places):
            # The correction knows them by the name as it was typed.
            found = [place for _, place in places] or islice(board.site.find(name), 1)
            places += [(name, place) for place in islice(found, 1)]
        reason = "you vouched for them" if person.mined else "you added them"
        for text, place in places:
            yield Proposal("name", text, place, DECISIVE, reason)
            if not person.mined:
                yield Proposal("member", text, place, DECISIVE, reason)
        yield from _home_page(person, board)


def _home_page(person: Judged, board: Board) -> Iterator[Proposal]:
    """Proposes the home page that the user gave, so that it is read for other details."""
    address = person.text("homepage")
    page = board.site.at(address) if address and "homepage" in person.checked else None
    if page and page.lines:
        named = (place for place in board.site.find(person.text("name")) if place.doc == page.id)
        place = next(named, page.evidence(page.lines[0].start, page.lines[0].end))
        about, key = person.was("name"), same_address(address)
        yield Proposal("homepage", address, place, DECISIVE, "you gave it", about, key=key)


def verdict(candidate: Candidate, board: Board) -> Verdict | None:
    """The user's verdict on a member or a home page.

    A rejected name stays a name, so that its list keeps its rule. Namesakes in one list are told
    apart after mining, by their details.
    """
    judged = Judgements.on(board)
    if candidate.kind == "member":
        if fold(candidate.text) in judged.rejected and not candidate.about:
            return REJECTED
        vouched = (judged.vouched.get(p.evidence) for p in candidate.every() if p.weight > 0)
        is_vouched = any(person and person.mined for person in vouched)
        return Verdict(DECISIVE, "you vouched for them") if is_vouched else None
    about, address = fold(candidate.about), same_address(candidate.text)
    if about in judged.rejected:
        return Verdict(-DECISIVE, "you rejected its owner")
    for person in judged.spots:
        was, now = same_address(person.was("homepage")), same_address(person.text("homepage"))
        if address == was != now and about in spellings(person):
            return REJECTED
    return None
