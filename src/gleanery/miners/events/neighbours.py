"""The rows that share a cue with an example, and of which the user has said nothing."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from gleanery.core.documents import Evidence
from gleanery.language.mentions import Mention
from gleanery.miners.events.bounds import Cell
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.marking import Marked
from gleanery.miners.events.offers import Offers
from gleanery.miners.events.reports import shares

Row = Mapping[Cell, Sequence[Mention]]


class Neighbours:
    """They are rows of the untaught miner."""

    def __init__(self, examples: Iterable[tuple[Marked, Cue]], offers: Offers) -> None:
        self._columns = list(offers.columns)
        self.cells: dict[Cue, set[Cell]] = {}
        """Their values among the offers, for each cue that has such rows."""
        self.telling: dict[Cue, list[Evidence]] = {}
        """Where those values stand that are in no example's row."""
        told: defaultdict[Cue, list[Marked]] = defaultdict(list)
        for each, cue in examples:
            told[cue].append(each)
        for cue, own in told.items():
            kept = offers.kept(cue)
            rows: Sequence[Row] = shares(cue.reports, kept) if len(cue.reports) > 1 else [kept]
            taken = [row for each in own for row in self._taken(each, rows)]
            cells = {cell for row in rows if row not in taken for cell in row}
            apart = (m for cell in cells.difference(*taken) for m in kept[cell])
            if telling := [m.evidence[0] for m in apart if not any(e.has(m) for e in own)]:
                self.cells[cue], self.telling[cue] = cells, telling

    def _taken(self, each: Marked, rows: Sequence[Row]) -> Sequence[Row]:
        """The rows that an example speaks of. An added row speaks of none, and an example row of
        the closest, unless that has none of its values and others in two of its columns."""
        if not (each.right or each.mined):
            return rows
        if each.example.source == "correction" and not each.mined:
            return []

        def shared(row: Row) -> int:
            return sum(each.has(mention) for cell in row.values() for mention in cell)

        closest = max(rows, key=shared)
        rivals = {self._columns[at] for _, at in closest} & {mark.column for mark in each.right}
        return [closest] if shared(closest) or (not each.mined and len(rivals) < 2) else []
