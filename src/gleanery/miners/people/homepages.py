"""Whose home page a page is, by its title, its first lines, its address and what it says."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.pages import Page
from gleanery.language import gazetteer
from gleanery.language.person import PersonName
from gleanery.language.person_names import LONGEST, leading
from gleanery.miners.people import positions, words
from gleanery.miners.people.contacts import emails, is_named_after
from gleanery.miners.people.scans import PageScan, scans
from gleanery.miners.people.sections import about_page
from gleanery.sites.site import Site, same_address

TOP_LINES = 6
"""Lines, after the navigation, among which a page names its owner."""
TOP_CHARACTERS = 1500
"""How far below the name a page says what its owner does."""

_OPENING = re.compile(
    r"(?:welcome to |hi\W+|hello\W+|this is |i am |i['’]m |my name is |about |the )*"
    r"(?:(?:personal |www |web )*(?:home ?page|web ?page|web ?site|page|home) (?:of|for) )?",
    re.IGNORECASE,
)
_PARTS = re.compile(r"^|(?: [-–—|·•»/] |:+ |, )")
_SAYS_HOME = re.compile(r"(?i)\b(?:home ?page|(?:personal|my) (?:web ?)?(?:page|site))\b")
_CLOSED = re.compile(r"(?i)$|['’]s?\b|['’] |\W*(?:home|web|www|page)|\s*[^\w\s]| at | in ")
_FIRST_PERSON = re.compile(r"\b(?:I am|I['’]m|I (?:work|study|received|joined)|[Mm]y research)\b")
_FRONT = re.compile(r"|index|home|homepage|welcome|default|main|about")


class Folder(NamedTuple):
    """Where a page lies in somebody's own part of the site."""

    path: str
    account: str
    is_front: bool
    is_own: bool
    """Whether the owner writes it, as under /~quill/."""


@dataclass(frozen=True)
class Owner:
    page: Page
    name: PersonName
    evidence: Evidence
    signs: tuple[str, ...]
    """That the page is theirs."""
    marks: tuple[str, ...]
    """That they work here, which a page made for each co-author lacks."""
    folder: Folder | None

    @property
    def rank(self) -> tuple[bool, bool, int]:
        about = fold(f"{self.page.title} {self.page.address.rstrip('/').rpartition('/')[2]}")
        is_front = bool(self.folder and self.folder.is_front)
        return is_front, not words.SUBPAGE.search(about), len(self.signs) + len(self.marks)


def personal_folder(address: str) -> Folder | None:
    parts = urlsplit(address)
    steps = [re.sub(r"\.\w{3,5}$", "", step) for step in unquote(parts.path).lower().split("/")]
    marks = [at for at, step in enumerate(steps) if step.startswith("~")]
    marks += [at + 1 for at, step in enumerate(steps[:-1]) if step in words.PERSONAL_FOLDERS]
    marks = [at for at in marks if steps[at] not in words.PERSONAL_FOLDERS]
    marks = [at for at in marks if not _FRONT.fullmatch(steps[at])]
    if not marks:
        return None
    at = max(marks)
    account, rest = steps[at].lstrip("~"), "/".join(steps[at + 1 :]).strip("/")
    is_own = steps[at].startswith("~") or steps[at - 1] in words.ACCOUNT_FOLDERS
    path = parts.netloc + "/".join(steps[: at + 1])
    return Folder(path, account, bool(_FRONT.fullmatch(rest)) or rest == account, is_own)


def owners(site: Site) -> list[Owner]:
    """The owner of each personal folder, and of each other page that is about one person."""
    by_folder: defaultdict[str, list[Owner]] = defaultdict(list)
    for scan in site.shared(scans).values():
        if owner := _owner(scan):
            by_folder[owner.folder.path if owner.folder else scan.page.id].append(owner)
    return [max(found, key=lambda owner: owner.rank) for found in by_folder.values()]


def front_page(site: Site) -> Page | None:
    """The page at the top of the site, if it has just one."""
    depths = [same_address(page.address).count("/") for page in site.pages]
    top = min(depths, default=0)
    return site.pages[depths.index(top)] if depths.count(top) == 1 else None


def site_owner(site: Site) -> Owner | None:
    """The person whom the whole site is about: the front page is headed by their name."""
    page = front_page(site)
    owner = _owner(site.shared(scans)[page.id]) if page else None
    if not page or not owner:
        return None
    is_titled, name = "the name is in its title" in owner.signs, owner.name
    heads = is_titled or page.element_around(owner.evidence.start, owner.evidence.end).within("h1")
    is_plain = is_titled and owner.signs[1:] and len(name.given) == 1
    is_named = is_plain and gazetteer.is_given_name(name.given[0])
    return owner if is_named or (heads and (owner.marks or name.titles)) else None


def _owner(scan: PageScan) -> Owner | None:
    page, folder = scan.page, personal_folder(scan.page.address)
    title = next((datum for datum in page.data if datum.name == "title"), None)
    titled = list(_names_in(page, title.at, title.at + len(title.value))) if title else []
    top = [found for line in _top(scan) for found in islice(_names_in(page, *line), 1)]
    named = [(name, place) for name, place in [*titled, *top] if name.likeness >= 0.2]
    if not titled and not folder and about_page(page)[0] == "staff":
        return None  # The staff page starts with the director, but is not hers.
    if folder:
        fitting = [found for found in named if is_named_after(folder.account, found[0])]
        named = fitting or (named if folder.is_front or _SAYS_HOME.search(page.title) else [])
    if not named:
        return None
    name, evidence = max(named[:2], key=lambda found: found[0].likeness >= 0.5)
    same = [found for found in top if found[0].fits(name)]
    titles = max((other.titles for other, _ in [(name, evidence), *same]), key=len)
    if same and len(same[0][0].full) >= len(name.full):
        name, evidence = same[0]
    name = replace(name, titles=titles)
    account = folder.account if folder else page.address.rstrip("/").rpartition("/")[2]
    signs = {
        "the name is in its title": any(other.fits(name) for other, _ in titled),
        "the name is at its top": bool(same),
        "its address has the name": is_named_after(account.partition(".")[0], name),
        "it fronts a personal folder": bool(folder and folder.is_front),
    }
    if name.likeness < 0.5 and not (signs["the name is in its title"] and same):
        return None
    start = same[0][1].end if same else 0
    mailboxes = (each.text for each in emails(page, 0, page.visible, page.links))
    marks = {
        "it calls itself a home page": _SAYS_HOME.search(f"{page.title} {page.text[:200]}"),
        "it gives a position": any(positions.unlinked(page, start, page.end_below(start, 4))),
        "it is in the first person": _FIRST_PERSON.search(page.text, start, start + TOP_CHARACTERS),
        "it gives their email address": any(is_named_after(each, name) for each in mailboxes),
        "it is a user's own": folder and folder.is_own,
    }
    shown, marked = tuple(filter(signs.get, signs)), tuple(filter(marks.get, marks))
    return Owner(page, name, evidence, shown, marked, folder)


def _top(scan: PageScan) -> list[tuple[int, int]]:
    """The first lines of the page's content, and its main headings."""
    lines = [line for line in scan.page.lines[:300] if not scan.outline.is_frame(line.block)]
    headings = [line for line in lines[TOP_LINES:] if line.block.tag == "h1"]
    return [(line.start, line.end) for line in [*lines[:TOP_LINES], *headings[:2]]]


def _names_in(page: Page, start: int, end: int) -> Iterator[tuple[PersonName, Evidence]]:
    """The names that make up a part of a title: "Welcome to Ada Quill's page | Physics"."""
    text = page.text[start : min(end, start + 2 * LONGEST)]
    for part in _PARTS.finditer(text):
        opening = _OPENING.match(text, part.end())
        at = opening.end() if opening else part.end()
        found = leading(text[at : at + LONGEST])
        if found and _CLOSED.match(text, at + found.stop):
            yield found.name, page.evidence(start + at + found.start, start + at + found.end)
