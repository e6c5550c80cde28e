"""What keeps a neighbour's value out of a field that a record lacks."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import islice
from math import log
from statistics import fmean

from gleanery.core.folding import fold
from gleanery.miners.records.cells import Cell, Scope
from gleanery.miners.records.rules import Capture
from gleanery.miners.records.spelling import outline, shape
from gleanery.miners.records.traits import Trait, matching, opening, values

_UNSEEN = 0.03
"""The rate given to a token that one side has never shown."""
_WORDS_READ = 8
_MOST_RIVALS = 40


def rivals(scope: Scope, cell: Cell) -> Collection[Cell]:
    """The cells that a rule for this one could take by mistake, and itself."""
    if scope.root or cell.source != "text":
        return scope.cells(cell.source)
    return matching(scope, "text", [Trait("path", values(scope, cell, "path")[0])])


class Lexicon:
    """The words and shapes of a field's values, against those of the cells around them."""

    def __init__(self, captures: Iterable[tuple[Scope, Capture]]) -> None:
        self.own: Counter[str] = Counter()
        self.other: Counter[str] = Counter()
        self.values = self.others = 0
        for scope, (cell, spans) in captures:
            self.values += 1
            self.own.update(_tokens(scope.view.page.text[slice(*spans[0])]))
            for rival in islice(rivals(scope, cell), _MOST_RIVALS):
                if rival != cell and not cell.start <= rival.start < spans[-1][1]:
                    self.others += 1
                    self.other.update(_tokens(scope.view.of(rival)))

    def odds(self, text: str) -> float:
        """Above zero if the text is more like the field's values than like their neighbours."""
        kind, form, label, *words = _tokens(text)
        seen = [self._odds(word) for word in words if word in self.own or word in self.other]
        foreign = log(_UNSEEN) if kind not in self.own else 0
        labelled = min(self._odds(label), 0)
        return foreign + labelled + self._odds(form) / 2 + (fmean(seen) if seen else 0)

    def _odds(self, token: str) -> float:
        own, other = self.own[token] / max(self.values, 1), self.other[token] / max(self.values, 1)
        return log((own + _UNSEEN) / (min(other, 1) + _UNSEEN))


def _tokens(text: str) -> list[str]:
    words = dict.fromkeys(fold(text[:100]).split()[:_WORDS_READ])
    return [f"<{shape(text)}>", f"<{outline(text)}>", f"{opening(text)}:", *words]


@dataclass(frozen=True)
class LabelGuard:
    """What stood before a rule's values in the examples, and what stood before other things."""

    labels: frozenset[str] = frozenset()
    """Empty unless every example had a label."""
    others: frozenset[str] = field(default=frozenset(), repr=False)
    headers: frozenset[str] = frozenset()

    def mislabels(self, scope: Scope, cell: Cell, strictly: bool) -> bool:
        label = scope.view.label(cell)
        if not self.labels or label.words in self.labels:
            return False
        return label.words in self.others or (strictly and label.colon)

    def misheads(self, scope: Scope, cell: Cell) -> bool:
        headers = values(scope, cell, "header") if self.headers and scope.root else ()
        return bool(headers) and self.headers.isdisjoint(headers)
