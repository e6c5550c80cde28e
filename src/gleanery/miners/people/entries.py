"""How far each person's entry in a list reaches."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from gleanery.core.pages import Element, Link
from gleanery.miners.people.outline import LONGEST_ICONS
from gleanery.miners.people.scans import PageScan
from gleanery.miners.people.spots import Spot

MOST_LINES_IN_CARD = 40
MOST_LINES_BELOW = 8
"""Where no element holds the entry, what comes later than this is about something else."""


@dataclass(frozen=True, eq=False)
class Entry:
    spot: Spot
    start: int
    end: int
    links: tuple[Link, ...]
    card: Element
    """The largest element that holds the name and no other, or else the name's own."""
    above: int
    """Where it may start: with nothing to part entries, the line over a name can be either's."""

    @property
    def has_image(self) -> bool:
        return any(element.tag == "img" for element in self.card.walk())


def entries(scan: PageScan, spots: Sequence[Spot]) -> Iterator[Entry]:
    """The entry around each name. `spots` are all the listed names of the page, in order."""
    page, is_frame = scan.page, scan.outline.is_frame
    names = [spot.start for spot in spots if not scan.is_aside(spot)]
    stops = sorted([*names, *(h.start for h in scan.outline.headings.values() if h.is_of_group)])
    for spot in spots:
        first, last = bisect_left(stops, spot.start), bisect_right(stops, spot.start)
        before = stops[first - 1] if first else -1
        after = stops[last] if last < len(stops) else page.visible + 1
        card = spot.holder
        while (outer := card.parent) and before < outer.start and outer.end < after:
            is_long = page.line_at(outer.end) - page.line_at(outer.start) > MOST_LINES_IN_CARD
            wide = (each for each in outer.children if each.end - each.start > LONGEST_ICONS)
            if is_long or outer.tag in ("main", "body") or any(map(is_frame, wide)):
                break
            card = outer
        line = page.lines[page.line_at(spot.end - 1)]
        is_own = before < card.start and card.end < after
        own = [scan.links[e] for e in card.walk() if e in scan.links] if is_own else []
        over = page.lines[max(spot.line - 1, 0)]
        if is_own and (card.start < line.start or card.end > line.end or card.tag in ("li", "tr")):
            is_label = over.block.parent is card.parent and before < over.start == over.block.start
            above = min(card.start, over.start) if is_label else card.start
            yield Entry(spot, card.start, card.end, tuple(own), card, above)
            continue
        items = (each for run in scan.runs if (each := run.at(spot.start)))
        item = next((e for e in items if before < e.start < line.start and e.end < after), None)
        above = next(at for at in (over.start, line.start, spot.start) if at > before)
        around = card.parent if is_own and card.parent else card
        start, end = item[:2] if item else (spot.start, _end_below(scan, spot, around, after))
        links = tuple(dict.fromkeys([*own, *scan.links_in(start, end)]))
        yield Entry(spot, start, end, links, card, min(start, above))


def _end_below(scan: PageScan, spot: Spot, around: Element, after: int) -> int:
    """The end of the lines that follow a name, up to the next name or section."""
    lines, end = scan.page.lines, scan.page.lines[spot.line].end
    own = lines[spot.line].block.tag
    for number in range(spot.line + 1, min(spot.line + 1 + MOST_LINES_BELOW, len(lines))):
        line = lines[number]
        is_over = number in scan.outline.headings and not (own[0] == "h" and own < line.block.tag)
        if is_over or line.end >= min(after, around.end + 1) or scan.outline.is_frame(line.block):
            break
        end = line.end
    return min(max(end, spot.end), after - 1)
