"""Proposing a person's details, and which of several wins."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from enum import IntEnum
from itertools import combinations

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.language.person import PersonName
from gleanery.language.person_names import leading
from gleanery.miners.people import words
from gleanery.miners.people.contacts import Contact, is_named_after
from gleanery.sites.board import ACCEPTED, Proposal
from gleanery.sites.site import same_address

DETAILS = ("homepage", "position", "status", "email", "phone", "orcid")
_MOST_HOLDERS = {"phone": 3, "email": 1, "homepage": 1, "orcid": 1}
"""People who share a room share its telephone."""
_NAMED = 1.0
"""Added for an address with the person's name in it, which outranks any without."""


class Rank(IntEnum):
    """How directly a page ties a detail to a person."""

    LAST_RESORT = 0
    INDIRECT = 1
    HEADING = 2
    NEARBY = 3
    OWN_PAGE = 4
    ENTRY = 5
    """A list is kept up more often than a personal page."""
    EXPLICIT = 6


def detail(
    kind: str, text: str, place: Evidence, rank: Rank, reason: str, about: str, bonus: float = 0
) -> Proposal:
    key, weight = same_address(text) * (kind == "homepage"), round(ACCEPTED + rank / 10 + bonus, 2)
    return Proposal(kind, text, place, weight, reason, about, key=key)


def name_in(about: str) -> PersonName | None:
    """The name in a proposal's `about`, without the number that tells namesakes apart."""
    found = leading(about)
    return found.name if found else None


def contact_details(found: Iterable[Contact], about: str, rank: Rank, why: str) -> list[Proposal]:
    """Proposals for a person's contacts, except an office's mailbox."""
    proposals, name = [], name_in(about)
    for kind, text, place in found:
        mailbox = text.partition("@")[0]
        is_named = bool(kind == "email" and name and is_named_after(mailbox, name))
        if is_named or kind != "email" or fold(mailbox) not in words.OFFICES:
            proposals.append(detail(kind, text, place, rank, why, about, _NAMED * is_named))
    return proposals


def unshared(found: list[Proposal]) -> Iterator[Proposal]:
    """Drops the addresses that several people have, unless named after one of them."""
    holders: defaultdict[tuple[str, str], set[str]] = defaultdict(set)
    for proposal in found:
        holders[proposal.kind, proposal.text].add(proposal.about)
    for proposal in found:
        most, names = _MOST_HOLDERS.get(proposal.kind), holders[proposal.kind, proposal.text]
        is_named = proposal.weight >= ACCEPTED + _NAMED
        if not most or is_named or len(names) <= most or _is_one(names, proposal.kind):
            yield proposal


def _is_one(spellings: set[str], kind: str) -> bool:
    """Whether the spellings are one person's. For a home page, one surname is enough."""
    if len(spellings) > 3:
        return False
    pairs = combinations(filter(None, map(name_in, spellings)), 2)
    return all(a.fits(b) or (kind == "homepage" and a.words[-1] == b.words[-1]) for a, b in pairs)
