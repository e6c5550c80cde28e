"""Names, members and home pages from the pages that are about one person."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from gleanery.core.folding import fold
from gleanery.language.person_names import LONGEST, leading
from gleanery.miners.people import positions
from gleanery.miners.people.homepages import owners, personal_folder, site_owner
from gleanery.miners.people.proposals import Rank, detail
from gleanery.miners.people.seeds import known_names
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.site import same_address
from gleanery.sites.units import Strategy

_LED_BY = re.compile(
    r"\b(?:The|Our|This|We are an?) (?:[\w&-]+ ){0,5}(?i:lab|laboratory|group|team)"
    r"(?: \(\w+\))?(?: (?:at|in) [^.\n]{1,60}?)?(?: is|,) (?:led|headed|directed|run) by "
)


@dataclass(frozen=True)
class HomePages(Strategy):
    name = "home pages"
    inputs = ("name",)
    outputs = ("name", "member", "homepage")
    weight: float = 0.15
    """Towards a name, for each sign that the page is about its bearer."""
    fewest_signs: int = 3
    """That the page is the person's and that they work here, with at least one of each."""
    fewest_elsewhere: int = 4
    """The same outside a personal folder, where speakers and authors have pages too."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        known = known_names(board)
        sole = board.shared(site_owner)
        for owner in board.shared(owners):
            is_sole = sole is not None and owner.page is sole.page
            name, signs = owner.name.full, (*owner.signs, *owner.marks)
            reason = f"{owner.page.address}: {', '.join(signs)}"
            weight = min(self.weight * len(signs), 0.6) + owner.name.likeness / 2
            yield Proposal("name", name, owner.evidence, round(weight, 2), reason)
            if fold(name) not in known:
                continue
            fewest = self.fewest_signs if owner.folder else self.fewest_elsewhere
            is_home = bool(owner.signs and owner.marks) and len(signs) >= fewest
            if is_sole:
                is_home, reason = True, f"{reason}; the site is about them"
            elif not owner.marks:
                reason += "; but nothing there shows that they work here"
            yield Proposal("member", name, owner.evidence, ACCEPTED * is_home, reason)
            if is_home:
                # A front page outranks a link to one that was not seen, which may be stale.
                weight = round(ACCEPTED + 0.3 * sum(owner.rank[:2]) + 0.01 * len(signs), 2)
                at, key = owner.page.address, same_address(owner.page.address)
                yield Proposal("homepage", at, owner.evidence, weight, reason, name, key=key)


@dataclass(frozen=True)
class Leaders(Strategy):
    """Finds a group's head in a sentence such as "The lab is led by Ada Quill"."""

    name = "leaders"
    outputs = ("name", "member", "position")

    def propose(self, board: Board) -> Iterable[Proposal]:
        for page in (page for page in board.site.pages if not personal_folder(page.address)):
            for said in _LED_BY.finditer(page.text, 0, page.visible):
                at, end = said.end(), page.end_below(said.end(), 0)
                found = leading(page.text[at : min(end, at + LONGEST)])
                if found and found.name.likeness >= 0.5:
                    name, why = found.name.full, f"the site says “{said[0]}…”"
                    place = page.evidence(at + found.start, at + found.end)
                    yield from (Proposal(k, name, place, reason=why) for k in ("name", "member"))
                    if position := next(positions.stated(page, at + found.stop, end), None):
                        yield detail("position", *position, Rank.LAST_RESORT, why, name)
