"""What the headings over a name say of its bearer: staff, alumni or an outsider, and which post."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.pages import Element, Page
from gleanery.miners.people import words
from gleanery.miners.people.outline import Heading
from gleanery.miners.people.scans import PageScan
from gleanery.miners.people.spots import Spot, column
from gleanery.miners.people.words import Standing, standing

_TITLE_PARTS = re.compile(r"[^|·•»:–—-]+(?:-\w[^|·•»:–—-]*)*")
_ALL_TIMES = re.compile(r"\b(?:and|or)\b|[&/,]")


@dataclass(frozen=True)
class Section:
    standing: Standing | None
    why: str
    """The words that decide the standing, and where they are."""
    headings: tuple[Heading, ...]
    """The nearest first, from a label on the name's own line."""
    decider: Heading | None
    """None if only the page's title or address tells, or nothing."""
    alumni: Evidence | None

    @property
    def heading(self) -> Heading | None:
        """The nearest. The letters of an alphabetical list don't count."""
        return next((each for each in self.headings if len(each.folded) > 1), None)

    @property
    def is_headed(self) -> bool:
        """Whether that heading, or the page's if it has none, says that they work here."""
        return self.standing == "staff" and self.decider == self.heading


def section(scan: PageScan, spot: Spot) -> Section:
    page = scan.page
    top = (e for e in column_name(page, spot.holder) if page.line_at(e.start) not in scan.spots)
    start = page.text.find(spot.label, page.lines[spot.line].start)
    label = [Heading(spot.label, start, start + len(spot.label))] if spot.label else []
    headings = (*label, *top, *scan.outline.above(spot.line))
    alumni = _alumni(page, spot, headings)
    if scan.is_aside(spot):
        return Section("outsiders", f"after “{spot.label}”", headings, headings[0], alumni)
    said = [(each, standing(fold(each.text.partition("(")[0]))) for each in headings]
    said = [(each, verdict) for each, verdict in said if verdict]
    # One post says little, for a committee has a chair too: what stands over it decides.
    firm = [(each, verdict) for each, verdict in said if each.is_of_group or verdict != "staff"]
    if said:
        heading, verdict = (firm or said)[0]
        return Section(verdict, f"under “{heading.text}”", headings, heading, alumni)
    return Section(*about_page(page), headings, None, alumni)


def column_name(page: Page, element: Element) -> list[Heading]:
    """The cell at the top of the element's table column, if that row names the columns."""
    place, row, table = column(element), element.within("tr"), element.within("table")
    top = next((each for each in table.walk() if each.tag == "tr"), None) if table else None
    if not (place and row and top) or top is row or len(top.children) != len(row.children):
        return []
    cell = top.children[place - 1]
    is_name = len(top.children) > 1 and all(c.end - c.start < 40 for c in top.children)
    return [Heading(page.of(cell), cell.start, cell.end)] if is_name and page.of(cell) else []


def about_page(page: Page) -> tuple[Standing | None, str]:
    """Whom the page lists, by its title or its address, and the words that tell."""
    path = unquote(urlsplit(page.address).path).split("/")
    folders = [fold(re.sub(r"\.\w+$", "", part)) for part in reversed(path)]
    folders = [folder for folder in folders if folder not in ("", "index")]
    # Further up, "people" says only that the page is somebody's.
    nearest = [(folder, "address") for folder in folders[:1]]
    titles = [(fold(part), "title") for part in _TITLE_PARTS.findall(page.title)]
    for text, where in [*titles[:1], *nearest, *titles[1:]]:
        if verdict := standing(text):
            return verdict, f"on a page with “{text}” in its {where}"
    return None, "under no heading that says who they are"


def _alumni(page: Page, spot: Spot, headings: tuple[Heading, ...]) -> Evidence | None:
    """The words that say that these people have left."""
    for heading in headings:
        if _is_past(heading.text):
            return page.evidence(heading.start, heading.end)
        if words.CURRENT.search(heading.folded):
            return None
    tabs = (element.attributes.get("id", "") for element in spot.holder.lineage())
    if any(re.search("alumni|former", tab, re.I) and _is_past(fold(tab)) for tab in tabs):
        return spot.evidence
    title = next((datum for datum in page.data if datum.name == "title"), None)
    if title and _is_past(next(iter(_TITLE_PARTS.findall(title.value)), "")):
        return page.evidence(title.at, title.at + len(title.value))
    return None


def _is_past(text: str) -> bool:
    """Whether a heading says that all have left: "Former staff", but not "Members and alumni"."""
    first, *rest = map(fold, _ALL_TIMES.split(text.lower()))
    said = words.ALUMNI.search(first) and not words.CURRENT.search(" ".join([first, *rest]))
    return bool(said) and not (first == "graduates" and rest) and standing(first) != "outsiders"
