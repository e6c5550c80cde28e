"""Whether a list is of the site's own people: the signs for and against, added up.

Most signs are in how the list and the site are built, so they hold in any language.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import islice
from urllib.parse import urlsplit

from gleanery.core.folding import fold
from gleanery.core.pages import Page
from gleanery.miners.looping.repeats import style
from gleanery.miners.people import positions, words
from gleanery.miners.people.contacts import domain
from gleanery.miners.people.homepages import front_page, personal_folder, site_owner
from gleanery.miners.people.listings import Listing
from gleanery.miners.people.sections import about_page
from gleanery.sites.site import Site

ENOUGH = 3
"""The weight of one strong sign, or of three weak ones."""
FEWEST = 4
LONG = 15
"""So many bare names make a directory of a page that is given alone."""
_FILL = "they fill a page that the front page links to"
_YEAR = re.compile(r"(?<![\d-])(?:19|20)\d\d(?!\d)")
_DAY_OR_PRICE = re.compile(r"^(?:\d\d?[./:-]){2}\d{2,4}$|\d ?[€£]|[$€£] ?\d|^[“„«\"].{30}", re.M)
_TITLE = re.compile(r"(?:[^\W\d]\S{0,30} ){4}\w")

Group = Sequence[Listing]


def weighed(groups: Iterable[Group], site: Site) -> list[tuple[Group, dict[str, int]]]:
    """Each list's signs: its own, and then those that the site's other lists give it."""
    signed = [(group, {s: w for s, w, holds in _signs(group, site) if holds}) for group in groups]
    lists = [(group, own) for group, own in signed if group[2:]]
    best = max((sum(own.values()) for _, own in lists), default=0)
    for _, own in lists:
        if sum(own.values()) == best == ENOUGH - 1 and _FILL in own and min(own.values()) > 0:
            own["the site has no likelier list"] = 1
    taken = [(group, own) for group, own in lists if sum(own.values()) >= ENOUGH]
    sure = {e.about for g, own in taken if _FILL in own or _is_staff_page(g[0]) for e in g}
    filled = {group[0].scan for group, own in taken if _FILL in own}
    for group, own in signed:
        first, is_clear = group[0], min(own.values(), default=0) >= -1
        is_apart = (is_clear and _FILL in own) or _is_staff_page(first) or first.section.alumni
        if first.scan in filled and is_clear and (first.wrapper or first.section.is_headed):
            own |= {"members fill their page": 4} if sum(own.values()) < ENOUGH else {}
        elif sure and not is_apart and not _most(group, lambda each: each.about in sure):
            own["the staff page has few of them"] = -3
    return signed


def _signs(group: Group, site: Site) -> list[tuple[str, int, object]]:
    first, most, is_alone = group[0], partial(_most, group), len(site.pages) == 1
    place, folder = first.section, personal_folder(first.scan.page.address)
    if place.standing == "outsiders":
        return [("those are not the site's own people", -3, True)]
    heading = place.decider.folded if place.decider else ""
    if folder and not words.standing(fold(folder.account)) and not is_alone:
        # People list their students, but also their classmates, clubs and heroes.
        is_own = words.SUPERVISED.search(heading)
        return [("they are its owner's group", 6, is_own), ("the page is personal", -1, not is_own)]
    is_list, is_headed = first.wrapper, place.is_headed
    is_other_page, is_long = not _is_staff_page(first), is_list and len(group) >= LONG
    is_left = is_headed and place.alumni and not (is_other_page and is_long)
    is_in_passing = is_other_page and not words.STAFF.search(heading)
    is_varied = len({each.beside.text for each in group if each.beside}) > 1
    around = (e for e in islice(first.spot.holder.lineage(), 6) if e.tag not in ("body", "html"))
    marks = fold(" ".join(f"{style(e)} {e.attributes.get('id', '')}" for e in around))
    return [
        ("the page is a directory", 3, not is_other_page or (is_alone and is_long)),
        ("a heading calls them staff", 3, is_headed or (place.standing and is_other_page)),
        ("they have positions", 3, is_list and most(lambda each: each.is_described)),
        ("they have addresses or pages here", 3, is_list and most(lambda e: is_tied(e, site))),
        ("the markup calls them staff", 2, is_list and words.STAFF_MARK.search(marks)),
        ("a few words stand beside each name", 1, is_varied and most(lambda each: each.beside)),
        ("those words echo the heading", 1, any(map(_echoes_heading, group))),
        ("they can be written to or called", 1, most(lambda each: each.contacts)),
        ("headings divide them", 1, is_list and len({e.section.heading for e in group}) > 1),
        ("they have portraits", 1, most(lambda each: each.entry.has_image)),
        (_FILL, 1, _fills_page(group, site)),
        ("they are few", -1, not place.standing and len(group) < FEWEST),
        ("they work elsewhere", -3, is_other_page and not is_alone and work_elsewhere(group)),
        ("the markup calls them guests", -3, is_other_page and words.OUTSIDER_MARK.search(marks)),
        ("their entries are about works, news or goods", -3, not is_left and most(_is_of_work)),
        ("the site is about one person", -4, is_in_passing and site.shared(site_owner)),
    ]


def _most(group: Group, holds: Callable[[Listing], object]) -> bool:
    return 2 * sum(bool(holds(listing)) for listing in group) >= len(group)


def _is_staff_page(listing: Listing) -> bool:
    top = [each for each in listing.section.headings if each.level == 1]
    said = (top and words.standing(top[0].folded)) or about_page(listing.scan.page)[0]
    return said == "staff"


def _echoes_heading(listing: Listing) -> bool:
    """As "Conseiller" does "Le conseil"."""
    stems = re.findall(r"\b\w{6}", " ".join(each.folded for each in listing.section.headings))
    return bool(listing.beside and any(stem in fold(listing.beside.text) for stem in stems))


def _fills_page(group: Group, site: Site) -> bool:
    scan, size = group[0].scan, sum(each.entry.end - each.entry.above for each in group)
    return bool(group[1:]) and 3 * size >= scan.size and scan.page in site.shared(_main_pages)


def _main_pages(site: Site) -> set[Page | None]:
    front = front_page(site)
    return {site.at(link.address) for link in front.links} - {front} if front else set()


def _is_of_work(listing: Listing) -> bool:
    """Whether the entry is about a thesis, an event or a product, and only names the person."""
    page, entry, spot = listing.scan.page, listing.entry, listing.spot
    before, after = page.text[entry.start : spot.start], page.text[spot.stop : entry.end]
    if _YEAR.search(before) or _DAY_OR_PRICE.search(f"{before}\n{after}"):
        return True
    is_dated = _YEAR.search(" ".join([after, *(h.text for h in listing.section.headings[:2])]))
    is_person = listing.is_described or listing.contacts or entry.has_image
    is_titled = _TITLE.search(before) and not positions.is_post(before)
    return bool(is_titled or (not is_person and is_dated and _TITLE.search(after)))


def work_elsewhere(group: Group) -> bool:
    """Whether the entries name various employers. Students and alumni name past and later ones."""
    employers = set()
    for one in (listing for listing in group if not listing.section.alumni):
        text = one.scan.page.text[one.spot.stop : one.entry.end]
        if not words.STUDENTS.search(fold(" ".join([text[:60], one.section.why]))):
            parts = map(fold, re.split(r"[,;()\n]| at ", text))
            employers.add(next(filter(words.INSTITUTION.search, parts), "")[:40])
    return 2 * len(employers - {""}) > max(len(group), 2)


def is_tied(listing: Listing, site: Site) -> bool:
    """Whether the entry has a personal page on the site, or an email address there."""
    link = listing.scan.link_around(listing.spot)
    if link and personal_folder(link.address) and site.has_host(link.address):
        return True
    own = domain(urlsplit(listing.scan.page.address).hostname or "")
    hosts = (each.text.partition("@")[2] for each in listing.contacts if each.kind == "email")
    return any(domain(host) == own for host in hosts)
