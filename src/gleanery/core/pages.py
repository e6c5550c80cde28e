"""A web page as site mining sees it: all of its text, and the elements that hold each part."""

from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from gleanery.core.documents import Evidence

_START = attrgetter("start")


@dataclass(slots=True, eq=False, repr=False)
class Element:
    """Its text is `page.text[start:end]`, which is empty for an image or an icon."""

    tag: str
    attributes: Mapping[str, str]
    parent: "Element | None"
    start: int = 0
    end: int = 0
    children: list["Element"] = field(default_factory=list)

    @property
    def classes(self) -> list[str]:
        return self.attributes.get("class", "").split()

    def lineage(self) -> Iterator["Element"]:
        """Itself, then its ancestors."""
        element: Element | None = self
        while element:
            yield element
            element = element.parent

    def walk(self) -> Iterator["Element"]:
        """Itself, then its descendants in the page's order."""
        pending = [self]
        while pending:
            element = pending.pop()
            yield element
            pending.extend(reversed(element.children))

    def within(self, *tags: str) -> "Element | None":
        """The nearest of itself and its ancestors with one of the tags."""
        return next((element for element in self.lineage() if element.tag in tags), None)


class Piece(NamedTuple):
    """Text with no tag or line break in it, and the element that it stands directly in."""

    start: int
    end: int
    element: Element


class Line(NamedTuple):
    """A line as a browser breaks it. Each table cell starts one."""

    start: int
    end: int
    block: Element
    """The nearest block element around it."""
    continues: bool
    """Whether only one `<br>`, or a newline in `<pre>`, parts it from the line before."""


class Link(NamedTuple):
    address: str
    """Absolute, with its fragment. It stands at `at` in the page's text."""
    at: int
    element: Element


class Datum(NamedTuple):
    """What a page tells programs: its title, a `<meta>` value, JSON-LD, or an attribute."""

    name: str
    """In lower case: `title`, `json-ld`, `canonical`, or the `<meta>`'s or attribute's name."""
    value: str
    """It stands at `at` in the page's text."""
    at: int
    element: Element


@dataclass(slots=True, eq=False, repr=False)
class Page:
    """`text[:visible]` is what a browser shows. Each link's address, datum and attribute follow
    it, one a line, so that they can be cited too."""

    id: str
    """Of the stored document."""
    address: str
    text: str
    visible: int
    root: Element
    pieces: list[Piece]
    lines: list[Line]
    links: list[Link]
    data: list[Datum]
    attributes: list[Datum]
    """Those that may hold a value, such as `alt`, an absolute `src`, or an icon's `class`."""

    def __repr__(self) -> str:
        return f"<Page {self.address}>"

    @property
    def title(self) -> str:
        return next((datum.value for datum in self.data if datum.name == "title"), "")

    def of(self, part: Element | Piece | Line) -> str:
        return self.text[part.start : part.end]

    def evidence(self, start: int, end: int) -> Evidence:
        return Evidence(self.id, "page", start, end, self.text[start:end])

    def piece_at(self, offset: int) -> int:
        """The number of the last piece that starts at or before the offset."""
        return max(bisect_right(self.pieces, offset, key=_START) - 1, 0)

    def line_at(self, offset: int) -> int:
        """The number of the last line that starts at or before the offset."""
        return max(bisect_right(self.lines, offset, key=_START) - 1, 0)

    def end_below(self, offset: int, lines: int) -> int:
        """Where the line ends that is so many below the offset's, or else the last line."""
        number = min(self.line_at(offset) + lines, len(self.lines) - 1)
        return self.lines[number].end if self.lines else 0

    def element_around(self, start: int, end: int) -> Element:
        """The innermost element that holds a stretch of the visible text."""
        lineage = self.pieces[self.piece_at(start)].element.lineage()
        return next((element for element in lineage if element.end >= end), self.root)
