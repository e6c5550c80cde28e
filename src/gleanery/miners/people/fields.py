"""The parts of a list's entries, each with its place, so that some entries tell of the others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.pages import Page
from gleanery.miners.looping.repeats import Item, Repeat
from gleanery.miners.people.entries import Entry
from gleanery.miners.people.spots import column

MOST_LINES = 8
"""Above or below the name."""
_PART = re.compile(r"\+?\w(?:(?! - |:\s|:$)[^,;|·•()\[\]–—\t→])*")
_RUNS_ON = re.compile(r" ?[a-z]|(?<=\b[a-z]{2} )|(?<=\b[a-z]{3} )")


class Place(NamedTuple):
    side: str
    line: int
    """0 for the name's own, else counting outwards the lines in this slot."""
    part: int
    """From 1, or 0 for the whole of a line that has several."""
    slot: str
    column: int | None
    label: str

    def __str__(self) -> str:
        where = f"{self.slot.rpartition('>')[2]} {self.line}" if self.line else "the text"
        return f"part {self.part} of " * (self.part > 0) + f"{where} {self.side} the name"


def fields(entries: Sequence[Entry]) -> list[dict[Place, Evidence]]:
    """Those of each entry of one list."""
    page = entries[0].spot.page
    whole = Repeat(page, "element", [Item(each.start, each.end, each.card) for each in entries])
    return [dict(_fields(*each, whole)) for each in zip(entries, whole.items, strict=True)]


def _fields(entry: Entry, item: Item, whole: Repeat) -> Iterator[tuple[Place, Evidence]]:
    page, spot, lines = whole.page, entry.spot, Counter[object]()
    for side, start, end, step in (
        ("before", entry.above, spot.with_titles.start, -1),
        ("after", spot.stop, entry.end, 1),
    ):
        for line in page.lines[page.line_at(start) : page.line_at(end) + 1][::step][:MOST_LINES]:
            found, label = list(_parts(page, max(start, line.start), min(end, line.end))), ""
            is_apart, parts = not line.start <= spot.end <= line.end, Counter[object]()
            for part in found:
                if page.text.startswith(":", part.end) and part is not found[-1]:
                    label = fold(part.quote)
                    continue
                holder = page.element_around(part.start, part.end)
                seat = whole.slot(item, holder), column(holder), label
                lines[side, seat] += is_apart and not parts[seat]
                parts[seat] += 1
                place = Place(side, lines[side, seat], parts[seat], *seat)
                yield place, part
                if part is found[0] and found[1:]:
                    yield place._replace(part=0), page.evidence(part.start, found[-1].end)


def _parts(page: Page, start: int, end: int) -> Iterator[Evidence]:
    """What signs set off, or tags do, unless the words run on into the tag."""
    edges = (piece.start for piece in page.pieces[page.piece_at(start) : page.piece_at(end) + 1])
    cuts = [at for at in edges if start < at < end and not _RUNS_ON.match(page.text, at)]
    for first, last in pairwise([start, *cuts, end]):
        for found in _PART.finditer(page.text, first, last):
            yield page.evidence(found.start(), found.start() + len(found[0].rstrip(" -*")))
