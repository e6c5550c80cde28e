"""What the examples say of the offers: which are right, which wrong, and which cues are events."""

from collections import defaultdict
from collections.abc import Sequence, Set

import numpy as np

from gleanery.miners.events.bounds import Cell, Span
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.marking import Mark, Marked
from gleanery.miners.events.neighbours import Neighbours
from gleanery.miners.events.offers import Offers
from gleanery.miners.events.retrieval import Place
from gleanery.miners.events.settings import SETTINGS


class Verdicts:
    """`right` and `trust` have the offers' shape. Where nothing is known, the trust is 0."""

    def __init__(self, marked: Sequence[Marked], complete: Set[Place], offers: Offers) -> None:
        self._offers = offers
        self.right = np.zeros(offers.sign("kept").shape)
        self.trust = np.zeros_like(self.right)
        self.spans: dict[Cell, Span] = {}
        self.events: dict[Cue, bool] = {}
        told: defaultdict[Place, list[Cue]] = defaultdict(list)
        for cue in offers.rows:
            told[cue.place].append(cue)
        self.examples = [(each, self._cue(each, told[each.place])) for each in marked]
        """Each with its cue, if its sentence has one."""
        reported = {each.place for each in marked if not each.example.rejected}
        for cue in (cue for place in complete for cue in told[place]):
            self.trust[[*offers.rows[cue].values()]] = 1
            if cue.place not in reported:
                self.events[cue] = False
        for each, own in sorted(self.examples, key=lambda pair: not pair[0].example.rejected):
            for cue in [own] if own and (each.right or each.mined) else told[each.place]:
                self._judge(each, cue)
        self._spare_retellings(marked)
        by_user = [(e, cue) for e, cue in self.examples if cue and e.example.source != "llm"]
        open = ((e, cue) for e, cue in by_user if cue.place not in complete or len(cue.reports) > 1)
        self.neighbours = Neighbours(open, offers)
        self._spare_neighbours(complete)

    def intrudes(self, cell: Cell) -> bool:
        """Whether it is an example's value that would end up in another row of its cue."""
        theirs = self.neighbours.cells.get(self._offers.phrases[cell[0]].cue)
        return bool(theirs and self.right[cell] and cell not in theirs)

    def _spare_neighbours(self, complete: Set[Place]) -> None:
        """What is said of one row is not said of its cue's others, unless all were listed."""
        for cue, cells in self.neighbours.cells.items():
            if cue.place in complete:
                continue
            for cell in cells:
                self.trust[cell] *= self.right[cell]
            if not self.events[cue]:
                del self.events[cue]

    def _cue(self, example: Marked, cues: Sequence[Cue]) -> Cue | None:
        """The one that comes closest to giving its values."""
        offers = self._offers

        def fit(cue: Cue) -> float:
            keys = ((cue, token, offers.columns.get(name, -1)) for name, token in example.tokens)
            found = sum(p.mention.chance for key in keys if (p := offers.proposals.get(key)))
            gaps = [abs(token.start - cue.clause.token.start) for _, token in example.tokens]
            return found + 0.3 * cue.chance - sum(gaps) / max(len(gaps), 1) / 200

        return max(cues, key=fit, default=None)

    def _judge(self, each: Marked, cue: Cue) -> None:
        example, rows = each.example, list(self._offers.rows[cue].values())
        trust = SETTINGS.trust_in_llm if example.source == "llm" else 1
        self.events[cue] = not example.rejected
        if example.rejected:
            self.trust[rows] = trust
            return
        for name, column in self._offers.columns.items():
            found = [self._rows(mark, cue, column) for mark in each.right if mark.column == name]
            # A value from another sentence may be meant by a word in this one.
            if name in example.cells and name not in example.partial and all(found):
                self.trust[rows, column] = trust
            elif name in example.cells:
                self.trust[rows, column] *= self.right[rows, column]
            for row in (row for own in found for row in own):
                self.right[row, column], self.trust[row, column] = 1, trust

    def _rows(self, mark: Mark, cue: Cue, column: int) -> list[int]:
        """The offers that give the value: its own head, or a word that was resolved to it."""
        rows = self._offers.rows[cue]
        if mark.token in rows:
            self.spans[rows[mark.token], column] = mark.span
            return [rows[mark.token]]
        proposed = ((row, self._offers.proposals.get((cue, t, column))) for t, row in rows.items())
        return [
            row
            for row, proposal in proposed
            if proposal and any(map(mark.evidence.overlaps, proposal.mention.evidence))
        ]

    def _spare_retellings(self, marked: Sequence[Marked]) -> None:
        """A value is not wrong where its document has it again, or under another cue."""
        values = {(m.place[0], m.token.lemma, m.column) for each in marked for m in each.right}
        names = list(self._offers.columns)
        for row, column in zip(*np.nonzero(self.trust > self.right), strict=True):
            cue, token, _ = self._offers.phrases[row]
            if (cue.clause.text, token.lemma, names[column]) in values:
                self.trust[row, column] = 0
