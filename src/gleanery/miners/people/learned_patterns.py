"""General patterns: the marks that set names apart on one site, kept for the next."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from gleanery.miners.people.scans import scans
from gleanery.miners.people.seeds import every_spot, name_at
from gleanery.miners.people.wrappers import conditions
from gleanery.sites.board import Board, Proposal
from gleanery.sites.units import Strategy

FEWEST_NAMES = 3
LEAST_PRECISION = 0.9
_PORTABLE = ("in .", "after “", "below “")
"""A class name or a label can mean the same on another site. A column's number can't."""


@dataclass(frozen=True)
class LearnedPatterns(Strategy):
    name = "learned patterns"
    outputs = ("name",)
    patterns: tuple[str, ...] = field(default=(), repr=False)
    weight: float = 0.5

    def propose(self, board: Board) -> Iterable[Proposal]:
        patterns = set(self.patterns)
        for scan, spot in every_spot(board) if patterns else ():
            met = patterns.intersection(conditions(scan.page, spot.line, spot))
            if met and spot.is_set_off:
                yield name_at(spot, self.weight, f"names stand {min(met)} on a site mined before")


def learned(board: Board) -> tuple[str, ...]:
    """The conditions that, on the pages with members, hardly any line but a member's meets."""
    places = {p.evidence for each in board.accepted("member") for p in each.every() if p.weight > 0}
    names, lines = Counter[str](), Counter[str]()
    for scan in {board.shared(scans)[place.doc] for place in places}:
        for number in range(len(scan.page.lines)):
            spot = scan.spots[number][0] if number in scan.spots else None
            met = [c for c in conditions(scan.page, number, spot) if c.startswith(_PORTABLE)]
            lines.update(met)
            names.update(met if spot and spot.evidence in places else ())
    kept = (c for c in names if names[c] >= max(FEWEST_NAMES, LEAST_PRECISION * lines[c]))
    return tuple(sorted(condition for condition in kept if any(map(str.isalpha, condition[6:]))))
