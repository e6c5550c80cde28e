"""Personal data from outside the lists: a home page, the pages under it, and any other page."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from gleanery.core.folding import fold
from gleanery.core.pages import Page
from gleanery.language.person import PersonName
from gleanery.language.person_names import parse
from gleanery.miners.people import positions
from gleanery.miners.people.contacts import Contact, contacts, domain, emails, is_named_after
from gleanery.miners.people.homepages import TOP_CHARACTERS, personal_folder, site_owner
from gleanery.miners.people.proposals import Rank, contact_details, detail, name_in, unshared
from gleanery.miners.people.scans import PageScan, scans
from gleanery.sites.board import Board, Proposal
from gleanery.sites.site import Site
from gleanery.sites.units import Strategy

_CONTACT_PAGE = re.compile("contact|about|address|reach", re.IGNORECASE)


@dataclass(frozen=True)
class HomePageDetails(Strategy):
    name = "home page details"
    inputs = ("homepage",)
    outputs = ("position", "email", "phone", "orcid")
    near_lines: int = 6
    """Below the name, in which a line of its own can be the position."""
    most_subpages: int = 10

    def propose(self, board: Board) -> Iterable[Proposal]:
        found: list[Proposal] = []
        for home in board.accepted("homepage"):
            if page := board.site.at(home.text):
                found += self._from(board.shared(scans)[page.id], home.about, board.site)
        return unshared(found)

    def _from(self, scan: PageScan, about: str, site: Site) -> Iterator[Proposal]:
        page, name, why = scan.page, name_in(about), "on their home page"
        if not name or not page.lines or (start := _after_name(scan, name)) is None:
            return
        yield from contact_details(_own_contacts(scan, name, start), about, Rank.OWN_PAGE, why)
        said = next(positions.unlinked(page, start, page.end_below(start, self.near_lines)), None)
        end = min(page.visible, start + TOP_CHARACTERS)
        said, sole = said or positions.told(page, start, end), site.shared(site_owner)
        if not said and sole and sole.page is page:
            said = positions.of_owner(page, start, end, sole.name)
        if said:
            yield detail("position", *said, Rank.OWN_PAGE, why, about)
        for below in _subpages(page, site)[: self.most_subpages]:
            is_contact = _CONTACT_PAGE.search(f"{below.address} {below.title}")
            found = _own_contacts(site.shared(scans)[below.id], name, 0 if is_contact else None)
            yield from contact_details(found, about, Rank.LAST_RESORT, f"on {below.address}")


@dataclass(frozen=True)
class NamedAddresses(Strategy):
    """An address anywhere on the site that spells one member's name. With only an initial, as in
    aquill@, it must be at the site's own domain, for many people share an initial and a surname."""

    name = "named addresses"
    inputs = ("member",)
    outputs = ("email",)

    def propose(self, board: Board) -> Iterable[Proposal]:
        bearers: defaultdict[tuple[str, bool], list[PersonName]] = defaultdict(list)
        for name in filter(None, (parse(member.text) for member in board.accepted("member"))):
            first, last = ("".join(fold(part).split()) for part in (name.given[0], name.surname))
            bearers[first[0] + last, True].append(name)
            for mailbox in () if name.is_abbreviated else (first + last, last + first):
                bearers[mailbox, False].append(name)
        for _, address, place in board.shared(_addresses):
            mailbox, _, host = address.partition("@")
            own = domain(urlsplit(board.site.page(place.doc).address).hostname or "")
            spelled = fold(mailbox).replace(" ", "")
            names = bearers.get((spelled, False)) or bearers.get((spelled, domain(host) == own))
            if names and all(name.fits(names[0]) for name in names):
                why = "it spells their name"
                yield detail("email", address, place, Rank.HEADING, why, names[0].full)


def _addresses(site: Site) -> list[Contact]:
    found = (each for page in site.pages for each in emails(page, 0, page.visible, page.links))
    return list({contact.text: contact for contact in found}.values())


def _own_contacts(scan: PageScan, name: PersonName, start: int | None) -> Iterator[Contact]:
    """The page's addresses with the name in them, and its other contacts near `start`."""
    page = scan.page
    holders = {link.at: link.element for link in reversed(page.links)}
    for contact in contacts(page, 0, page.visible, page.links):
        at = contact.evidence.start
        holder = holders.get(at) or page.element_around(at, contact.evidence.end)
        at = holder.start if at > page.visible else at
        is_near = start is not None and abs(at - start) < 2 * TOP_CHARACTERS
        is_named = contact.kind == "email" and is_named_after(contact.text, name)
        if is_named or (is_near and not scan.outline.is_frame(holder)):
            yield contact


def _after_name(scan: PageScan, name: PersonName) -> int | None:
    """Where the page's content has first named the person; None if it is about others."""
    is_theirs = fold(name.surname) in fold(scan.page.title) or personal_folder(scan.page.address)
    for own in scan.spots.values():
        if own[0].name.fits(name):
            is_list = sum(s[0].name.likeness > 0.8 for s in scan.spots.values()) > 3
            return own[0].stop if is_theirs or not is_list else None
    return 0 if is_theirs else None


def _subpages(page: Page, site: Site) -> list[Page]:
    """The linked pages under a personal folder's path."""
    folder = personal_folder(page.address)
    linked = filter(None, dict.fromkeys(site.at(link.address) for link in page.links if folder))
    inside = ((other, personal_folder(other.address)) for other in linked if other is not page)
    return [other for other, own in inside if folder and own and own.path == folder.path]
