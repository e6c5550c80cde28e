"""One mention of a paper on a page, with the evidence for each of its parts."""

from collections.abc import Iterable
from dataclasses import dataclass

from gleanery.core.documents import Evidence
from gleanery.core.facts import Value
from gleanery.core.folding import fold
from gleanery.miners.papers.sections import Section

KIND = "paper"
SOME_AUTHORS = "some authors"
"""A proposal's field for a list that leaves an author out, or whose order is not known."""
TYPES = {"title": "Title", "authors": "Person", "year": "Date", "venue": "Venue", "doi": "DOI"}
TYPES |= dict.fromkeys(("volume", "issue", "pages"), "Text")


def value(field: str, place: Evidence, text: str = "") -> Value:
    text = text or " ".join(place.quote.split())
    return Value(text, TYPES[field], (place,), text if field == "year" else None)


def surname(author: str) -> str:
    return fold(author).rpartition(" ")[2]


@dataclass(eq=False)
class Citation:
    place: Evidence
    """All of it."""
    fields: dict[str, tuple[Value, ...]]
    section: Section
    scholarly: bool = False
    """Whether it has a DOI, or a venue that is plainly one."""
    set_apart: bool = False
    """Whether quotes, a tag or a line of its own show where the title ends."""
    partial: bool = False
    """Whether the authors follow "with", and so leave out the page's owner."""
    confidence: float = 1.0
    """That its title starts and ends there."""

    @property
    def title(self) -> Value:
        return self.fields["title"][0]

    @property
    def authors(self) -> tuple[Value, ...]:
        return self.fields.get("authors", ())

    @property
    def is_listed(self) -> bool:
        """Whether it stands in a list of papers."""
        return self.section.kind in ("own", "papers")

    def add(self, field: str, values: Iterable[Value]) -> None:
        """Fill a field, unless it is known."""
        if field not in self.fields and (found := tuple(values)):
            self.fields[field] = found
