"""A rule, with the checks that keep a neighbour's value out of a field that a record lacks."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from math import log
from statistics import fmean

from gleanery.core.folding import fold
from gleanery.miners.records.cells import Cell, Scope
from gleanery.miners.records.rules import Capture, Rule
from gleanery.miners.records.spelling import opening, outline, shape
from gleanery.miners.records.traits import Trait, matching, values

# How safely a rule tells its field from the neighbours: by a label, by a class, by a table's
# column, as the only cell at its path, by counting, or as the first of several.
LABELLED, NAMED, IN_COLUMN, ALONE, COUNTED, FIRST = 0.6, 0.5, 0.45, 0.3, 0.1, -0.3
MATCHES_READ = 4
UNLIKE, LIKE = -1.0, 0.5
"""The log odds below which its words refuse a value, and above which they speak for it."""
_UNSEEN, _MOST_RIVALS = 0.03, 40


def rivals(scope: Scope, cell: Cell) -> Collection[Cell]:
    """The cells that a rule for this one could take by mistake, and itself."""
    path = [] if scope.root else [Trait("path", values(scope, cell, "path")[0])]
    return matching(scope, cell.source, path)


class Lexicon:
    """The words and shapes of a field's values, against those of the cells around them."""

    def __init__(self, captures: Iterable[tuple[Scope, Capture]] = ()) -> None:
        self.own: Counter[str] = Counter()
        self.other: Counter[str] = Counter()
        self.size = 0
        for scope, (cell, spans) in captures:
            self.size += 1
            self.own.update(_tokens(scope.view.page.text[slice(*spans[0])]))
            for rival in islice(rivals(scope, cell), _MOST_RIVALS):
                if rival != cell and not cell.start <= rival.start < spans[-1][1]:
                    self.other.update(_tokens(scope.view.of(rival)))

    def odds(self, text: str) -> float:
        """Above zero if the text is more like the field's values than like their neighbours."""
        kind, form, label, *words = _tokens(text)
        seen = [self._odds(word) for word in words if word in self.own or word in self.other]
        foreign = log(_UNSEEN) if kind not in self.own else 0
        return foreign + min(self._odds(label), 0) + self._odds(form) / 2 + fmean(seen or [0])

    def _odds(self, token: str) -> float:
        own, other = self.own[token] / self.size, min(self.other[token] / self.size, 1)
        return log((own + _UNSEEN) / (other + _UNSEEN))


@lru_cache(maxsize=20_000)
def _tokens(text: str) -> tuple[str, ...]:
    words = dict.fromkeys(fold(text[:100]).split()[:8])
    return f"<{shape(text)}>", f"<{outline(text)}>", f"{opening(text)}:", *words


@dataclass(frozen=True)
class Extractor:
    rule: Rule
    safety: float
    labels: frozenset[str]
    """What stood before its values in the examples. Empty unless each had a label."""
    said: Sequence[set[str]]
    """What stands before anything, in each of some records. Labels that meet differ in meaning."""
    lexicon: Lexicon | None = None

    def read(self, scope: Scope) -> list[Capture]:
        """The first is the value. Any others are rivals that say something else."""
        captures = list(islice(self.rule.read(scope), MATCHES_READ))
        if not captures or not self._admits(scope, captures[0]):
            return []
        first = captures[0].texts(scope.view)[0]
        return [captures[0], *(each for each in captures[1:] if each.texts(scope.view)[0] != first)]

    def odds(self, scope: Scope, capture: Capture) -> float:
        text = scope.view.page.text[slice(*capture.spans[0])]
        return self.lexicon.odds(text) if self.lexicon else 0

    def _admits(self, scope: Scope, capture: Capture) -> bool:
        label, left = scope.view.label(capture.cell), self.rule.cut.left
        is_firm, is_labelled = self.safety >= IN_COLUMN, label.words in self.labels
        meets = (label.words in own and not own.isdisjoint(self.labels) for own in self.said)
        if self.labels and not is_labelled and ((label.colon and not is_firm) or any(meets)):
            return False
        is_plain = (is_firm or is_labelled) and not (left and not left.wordy)
        return is_plain or self.odds(scope, capture) > UNLIKE
