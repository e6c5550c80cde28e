"""Personal data from a member's entry in a list, and from the headings over it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import urlsplit

from gleanery.core.folding import fold
from gleanery.core.pages import Link, Page
from gleanery.language.person_names import parse
from gleanery.miners.people import positions, words
from gleanery.miners.people.contacts import emails, is_named_after
from gleanery.miners.people.listings import Listing
from gleanery.miners.people.positions import Position
from gleanery.miners.people.profiles import HomePages
from gleanery.miners.people.proposals import DETAILS, Rank, contact_details, detail, unshared
from gleanery.miners.people.rosters import Rosters
from gleanery.sites.board import Board, Proposal
from gleanery.sites.site import same_address
from gleanery.sites.units import Strategy

_NO_PAGE = re.compile(
    r"\.(?:pdf|docx?|jpe?g|png|gif|svg|webp|vcf|zip|ps|dvi|gz|z)$|/finger\b", re.IGNORECASE
)
_NEAR_CHARACTERS = 150
_GONE = re.compile(
    r"\bAlum(?:ni|nus|na)?$|^(?:Former|Past|Graduated)$"
    r"|\b(?:Next|First (?:job|position|employment)):"
    r"|(?:^|(?<=\()|(?<=, ))[Nn]ow at\b",
    re.MULTILINE,
)
_FORMER = re.compile(r"(?:former|ex)\b(?!.* of )", re.IGNORECASE)
"""A "Former Director of the Harbour Authority" has left that, not this."""
_ELSEWHERE = re.compile(r" (?:at|@)|, (?!Now|Spring|Summer|Fall|Autumn|Winter|[A-Z]\w+\.? \d)[A-Z]")


@dataclass(frozen=True)
class RosterDetails(Strategy):
    name = "roster details"
    inputs = ("member",)
    outputs = DETAILS

    def propose(self, board: Board) -> Iterable[Proposal]:
        units = (item for member in board.accepted("member") for item in member.proposals.items())
        listed = (proposal for unit, own in units if unit != HomePages.name for proposal in own)
        places = {proposal.evidence for proposal in listed if proposal.weight > 0}
        own = [one for one in board.shared(Rosters).listings(board) if one.spot.evidence in places]
        with_alumni = {listing.scan for listing in own if listing.section.alumni}
        found = []
        for listing in own:
            page, spot, about = listing.scan.page, listing.spot, listing.about
            start = max(spot.start - _NEAR_CHARACTERS, 0)
            above = emails(page, start, spot.start, listing.scan.links_in(start, spot.start))[-1:]
            above = [e for e in above if is_named_after(e.text, spot.name)]
            found += contact_details(listing.contacts, about, Rank.ENTRY, "in their entry")
            found += contact_details(above, about, Rank.LAST_RESORT, "just above their name")
            found += [*_home_pages(listing), *_positions(listing)]
            found.append(_status(listing, listing.scan in with_alumni))
        return unshared(found)


def _home_pages(listing: Listing) -> Iterator[Proposal]:
    page, spot, around = listing.scan.page, listing.spot, listing.scan.link_around(listing.spot)
    for link in dict.fromkeys(filter(None, [around, *listing.entry.links])):
        parts = urlsplit(link.address)
        is_page = parts.scheme in ("http", "https", "file") and not _NO_PAGE.search(parts.path)
        if not is_page or same_address(link.address) == same_address(page.address):
            continue
        is_profile = any(f".{host}" in f".{parts.hostname}" for host in words.PROFILE_HOSTS)
        other = parse(page.of(link.element))
        last = parts.path.rstrip("/").rpartition("/")[2] or parts.netloc.removeprefix("www.")
        is_named = len(last) < 40 and is_named_after(last.partition(".")[0], spot.name)
        is_portrait = link.element.start == link.element.end <= spot.start
        if link is around:
            rank, reason = Rank.INDIRECT if is_profile else Rank.ENTRY, "the link around their name"
        elif other and other.likeness >= 0.5 and not other.fits(spot.name):
            continue
        elif is_profile:
            rank, reason = Rank.LAST_RESORT, "a profile in their entry"
        elif words.HOME_LINK.search(_called(page, link)):
            rank, reason = Rank.OWN_PAGE, "a link so called in their entry"
        elif is_named or (is_portrait and any(each.tag == "img" for each in link.element.walk())):
            rank, reason = Rank.NEARBY, "a link in their entry"
        else:
            continue
        place = page.evidence(link.at, link.at + len(link.address))
        yield detail("homepage", link.address, place, rank, reason, listing.about)


def _called(page: Page, link: Link) -> str:
    """Its text, or the names of its icon."""
    marks, text = ("class", "title", "alt", "aria-label"), page.of(link.element)
    icons = (each.attributes.get(mark, "") for each in link.element.walk() for mark in marks)
    return fold(text if len(text) > 30 else " ".join([text, *icons]))


def _positions(listing: Listing) -> Iterator[Proposal]:
    page, alumni = listing.scan.page, listing.section.alumni
    # What stands over a heading such as "Alumni" is about the people before them.
    since = alumni.start if alumni and alumni.start < page.visible else 0
    own = (heading for heading in listing.section.headings[:2] if heading.end > since)
    headed = next(filter(None, (positions.headed(page, heading) for heading in own)), None)
    title = re.search(r"(?i)(as[a-z]+ )?\bprof", listing.spot.name.titles)
    titled = title and Position(f"{title[1] or ''}Professor", listing.spot.with_titles)
    for position, rank, reason in (
        (_degree(listing, headed), Rank.EXPLICIT, "the degree in their entry"),
        (_held_here(listing), Rank.ENTRY, "in their entry"),
        (listing.told, Rank.INDIRECT if alumni else Rank.NEARBY, "in a sentence of their entry"),
        (headed, Rank.HEADING, "the heading over them"),
        (None if alumni else listing.beside, Rank.INDIRECT, "beside their name"),
        (titled, Rank.LAST_RESORT, "their title"),
    ):
        if position:
            yield detail("position", *position, rank, reason, listing.about)


def _degree(listing: Listing, headed: Position | None) -> Position | None:
    """What a student or an alumnus came for. "Ada Quill, PhD", with no year, had it already."""
    page, spot, said = listing.scan.page, listing.spot, listing.position
    is_student = "student" in headed.text.lower() if headed else listing.section.alumni
    degree = positions.studied(page, spot.end, listing.entry.end) if is_student else None
    if not degree or (said and said.evidence.start <= degree.evidence.start):
        return None
    is_dated = re.search(r"\d{4}|['’]\d\d", page.text[spot.end : degree.evidence.end + 12])
    return degree if is_dated or not spot.name.titles else None


def _held_here(listing: Listing) -> Position | None:
    """The entry's position, unless it is an alumnus's job today: "Engineer at Alder Mining"."""
    said, text = listing.position, listing.scan.page.text
    if said and listing.section.alumni and _FORMER.match(said.text):
        return said._replace(text=_FORMER.sub("", said.text).lstrip(" -"))
    if said and listing.section.alumni and text[said.evidence.start - 1] != "(":
        return None if _ELSEWHERE.match(text, said.evidence.end) else said
    return said


def _status(listing: Listing, has_alumni: bool) -> Proposal:
    """The staff page outranks a list of alumni, which outranks an old project's team."""
    page, said, gone = listing.scan.page, listing.position, listing.section.alumni
    is_former = said and _FORMER.match(said.text)
    if not gone and said and is_former and not _ELSEWHERE.match(page.text, said.evidence.end):
        gone = said.evidence
    if not gone and (found := _GONE.search(page.text, listing.spot.stop, listing.entry.end)):
        gone = page.evidence(*found.span())
    if gone:
        return detail("status", "alumni", gone, Rank.INDIRECT, f"“{gone.quote}”", listing.about)
    rank = Rank.HEADING if has_alumni or words.STAFF.search(fold(page.title)) else Rank.LAST_RESORT
    why = f"listed {listing.section.why}"
    return detail("status", "current", listing.spot.evidence, rank, why, listing.about)
