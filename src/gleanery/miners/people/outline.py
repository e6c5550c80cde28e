"""Which headings each line of a page stands under, and which lines are only its frame."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from gleanery.core.folding import fold
from gleanery.core.pages import Element, Line, Page
from gleanery.miners.looping.repeats import HEADINGS, style
from gleanery.miners.people import words
from gleanery.miners.people.spots import Spot

LONGEST_HEADING = 80
LONGEST_ICONS = 30
_UNMARKED = 7
"""The level of a line that serves as a heading without being tagged as one."""
_TAB = 1.5
"""A tab stands over all headings but the page's own."""
_WIDE = ("html", "body", "main")
_STRESSED = ("b", "strong", "u", "big", "th", "dt", "caption", "summary", "legend")
_FRAME = re.compile(r"footer|nav(?:bar|igation)?(?![a-z])|menu|breadcrumb|dropdown|contentinfo")
_PAGE_FOOTER = re.compile(r"(?:(?:site|page|main|global)[-_]?)?footer|contentinfo")


@dataclass(frozen=True)
class Heading:
    text: str
    start: int
    end: int
    level: float = _UNMARKED
    until: int = 0
    """Where the part of the page that it can head ends."""

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def is_of_group(self) -> bool:
        """Whether it names several of the organisation's people."""
        kinds = (words.STAFF, words.POSITIONS, words.ALUMNI)
        return any(kind.search(self.folded) for kind in kinds)


class Outline:
    def __init__(self, page: Page, spots: Mapping[int, Sequence[Spot]]) -> None:
        self._page = page
        bare = (own[0] for own in spots.values() if not any(map(str.isalpha, own[0].label)))
        self._named = {spot.line for spot in bare if spot.is_set_off and spot.name.likeness >= 0.2}
        lines = [page.lines[n] for n in sorted(self._named)]
        self._starts = [line.start for line in lines]
        self._like_last = {n for n, e in enumerate(lines) if e.block.tag == lines[n - 1].block.tag}
        self._framed: set[Element | None] = set()
        for element in page.root.walk():
            if element.parent in self._framed or _starts_frame(element, page):
                self._framed.add(element)
        self.headings: dict[int, Heading] = {}
        """By the number of their line."""
        self._above: list[tuple[Heading, ...]] = []
        standing: tuple[Heading, ...] = ()
        self._looks: set[object] = set()
        tabs = dict(_tabs(page))
        for number, line in enumerate(page.lines):
            standing = tuple(heading for heading in standing if heading.until > line.start)
            standing += (tabs[line.start],) if line.start in tabs else ()
            tagged = line.block.within(*HEADINGS)
            level = int(tagged.tag[1]) if tagged else _UNMARKED
            if number in self._named and tagged:
                standing = tuple(h for h in standing if h.is_of_group or h.level <= level)
            self._above.append(standing)
            if heading := self._heading(number, line, level):
                self.headings[number] = heading
                kept = (h for h in standing if h.level < heading.level or h.until > heading.until)
                standing = (*kept, heading)

    def above(self, line: int) -> list[Heading]:
        """The nearest first."""
        chain: list[Heading] = []
        for heading in reversed(self._above[line]):
            if not chain or heading.level < chain[-1].level:
                chain.append(heading)
        return chain

    def is_frame(self, element: Element) -> bool:
        """Whether it is in the page's navigation or footer."""
        return element in self._framed

    def _heading(self, number: int, line: Line, level: int) -> Heading | None:
        heading = Heading(self._page.of(line), line.start, line.end, level)
        if number in self._named or len(heading.text) > LONGEST_HEADING or not heading.folded:
            return None
        holder = self._page.element_around(line.start, line.end)
        is_plain = heading.level == _UNMARKED and not self._serves(number, heading, holder)
        if is_plain or self.is_frame(holder) or self._is_control(heading, holder):
            return None
        ahead = self._page.end_below(line.start, 3)
        for part in line.block.lineage():
            names = self._names_in(part)
            # A box that ends in a link, and names nobody, is about another page.
            last = self._page.element_around(part.end - 1, part.end)
            is_box = not names and part.end > line.end and last.within("a")
            if names or is_box or part.end >= ahead:
                break
        if len(names) == 1 and self._starts[names[0]] < line.start and part.tag not in _WIDE:
            if heading.level == _UNMARKED or heading.is_of_group:
                return None  # It says something of the one person above it.
        elif heading.is_of_group and not is_box and (not names or names.stop in self._like_last):
            # The rows of a grid often lie beside the element that holds their heading.
            part = part.within("section", "article", "aside", "details") or self._page.root
        return replace(heading, until=part.end)

    def _serves(self, number: int, heading: Heading, holder: Element) -> bool:
        """Whether an untagged line looks and reads like a heading, or looks like one that does."""
        last, look = heading.folded.rpartition(" ")[2], tuple(map(style, holder.lineage()))
        topical = words.GUESTS.fullmatch(last) or words.OTHERS.fullmatch(last)
        row = holder.within("tr")
        cells = [(e.start, e.end) for e in row.children if e.end > e.start] if row else []
        is_cell = cells[1:] and (heading.start, heading.end) in cells
        link = holder.within("a", "button", "label", "select")
        if is_cell or (link and "name" not in link.attributes) or heading.folded.count(" ") > 6:
            return False
        if not (heading.is_of_group or topical):
            return look in self._looks and number + 1 in self._named
        if holder.within(*_STRESSED) or re.search(r"\btit|title|head", style(holder)):
            self._looks.update([look] if heading.is_of_group else [])
            return True
        # Plain words just below a name are that person's position, unless they name a group.
        is_collective = topical or words.ALUMNI.search(heading.folded) or last.endswith("s")
        opens_list = number + 1 in self._named and (is_collective or number - 1 not in self._named)
        return bool(heading.text.endswith(":") or heading.text.isupper() or opens_list)

    def _is_control(self, heading: Heading, holder: Element) -> bool:
        """Whether it is a filter or a tab: one of a row of short and like lines, with no name."""
        page = self._page
        row = next((e for e in holder.lineage() if e.end - e.start > len(heading.text)), page.root)
        if (heading.level < _UNMARKED and not holder.within("a", "button")) or self._names_in(row):
            return False
        lines = page.lines[page.line_at(row.start) : page.line_at(row.end - 1) + 1]
        is_short = all(line.end - line.start <= LONGEST_ICONS for line in lines)
        return is_short and len({line.block.tag for line in lines}) == 1 < len(lines)

    def _names_in(self, part: Element) -> range:
        return range(bisect_left(self._starts, part.start), bisect_left(self._starts, part.end))


def _starts_frame(element: Element, page: Page) -> bool:
    if element.tag == "nav" or (element.tag == "footer" and not element.within("article", "li")):
        return True
    marks = " ".join(element.attributes.get(name, "") for name in ("class", "id", "role")).lower()
    if not _FRAME.search(marks) or element.end - element.start >= page.visible / 2:
        return False
    # A card has a "card-footer" and a list of tabs a "nav-content", but they are not all links.
    linked = sum(each.end - each.start for each in element.walk() if each.tag == "a")
    is_links = linked > 0.8 * (element.end - element.start) > 0
    return is_links or any(map(_PAGE_FOOTER.fullmatch, marks.split()))


def _tabs(page: Page) -> Iterator[tuple[int, Heading]]:
    """Each link to a part of the page that says who is listed there, by where the part starts."""
    links = {e.address.partition("#")[2]: e.element for e in page.links if "#" in e.address}
    for part in page.root.walk() if links else ():
        if link := links.get(part.attributes.get("id") or "#"):
            tab = Heading(page.of(link), link.start, link.end, _TAB, part.end)
            if link.end <= part.start and words.standing(tab.folded):
                yield part.start, tab
