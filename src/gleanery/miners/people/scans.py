"""What the people units need to know of each page, worked out once."""

import re
from bisect import bisect_left, bisect_right
from functools import cached_property
from operator import attrgetter

from gleanery.core.folding import fold
from gleanery.core.pages import Link, Page
from gleanery.miners.looping.repeats import HEADINGS, Repeat, repeats
from gleanery.miners.people import spots, words
from gleanery.miners.people.outline import Outline
from gleanery.miners.people.spots import Spot
from gleanery.sites.site import Site

_START = attrgetter("element.start")


class PageScan:
    def __init__(self, page: Page) -> None:
        self.page = page
        found = spots.find(page)
        self.outline = Outline(page, found)
        is_frame = self.outline.is_frame
        self.spots = {n: own for n, own in found.items() if not is_frame(page.lines[n].block)}
        """The possible names by line, except those in the navigation or the footer."""
        self.names = {fold(spot.name.full) for own in self.spots.values() for spot in own}
        self.links = {link.element: link for link in page.links}
        self._in_order = sorted(page.links, key=_START)

    @cached_property
    def size(self) -> int:
        """Characters, without the navigation and the footer."""
        return sum(e.end - e.start for e in self.page.lines if not self.outline.is_frame(e.block))

    @cached_property
    def runs(self) -> list[Repeat]:
        """The lists whose items no element holds, but a heading, a term or an empty line opens."""
        own = (e for e in repeats(self.page) if e.unit in ("run", "paragraph"))
        return [e for e in own if e.unit != "run" or e.items[0].root.tag in (*HEADINGS, "dt")]

    def is_aside(self, spot: Spot) -> bool:
        """Whether a label makes the name part of someone else's entry: "Co-guide: Ada Quill"."""
        label = fold(spot.label)
        if not label or re.search(r"\d\d|name", label):
            return False
        # Without a colon, the words before a name can be a column of anything, such as user names.
        has_colon = ":" in self.page.text[self.page.lines[spot.line].start : spot.start]
        said = words.standing(label)
        return said == "outsiders" or (has_colon and not said and not self._has_posts)

    @cached_property
    def _has_posts(self) -> bool:
        """Whether the labels before the names differ, as the posts of a board do."""
        labels = [own[0].label for own in self.spots.values() if own[0].label]
        return len(set(labels)) > max(2, len(labels) / 2)

    def links_in(self, start: int, end: int) -> list[Link]:
        """Those that start in a stretch of the text, or at its end."""
        links = self._in_order
        return links[bisect_left(links, start, key=_START) : bisect_right(links, end, key=_START)]

    def link_around(self, spot: Spot) -> Link | None:
        anchor = self.page.element_around(spot.end - 1, spot.end).within("a")
        return self.links.get(anchor) if anchor else None


def scans(site: Site) -> dict[str, PageScan]:
    """Each page's scan, by page id."""
    return {page.id: PageScan(page) for page in site.pages}
