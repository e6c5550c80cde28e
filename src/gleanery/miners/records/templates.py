"""A rule for each field, and the records that they read together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import inf
from typing import NamedTuple

from gleanery.core.facts import Value
from gleanery.miners.records.cells import Scope
from gleanery.miners.records.examples import Example, agreement
from gleanery.miners.records.extractors import Extractor
from gleanery.miners.records.induction import induce
from gleanery.miners.records.rules import Capture
from gleanery.miners.records.settings import Settings
from gleanery.miners.records.spelling import Span, shape, trim

Fields = Mapping[str, tuple[Value, ...]]
Captures = dict[str, tuple[Extractor, Capture]]


@dataclass(eq=False)
class Record:
    scope: Scope
    fields: dict[str, tuple[Value, ...]]
    weight: float
    reason: str
    rule: str
    inherited: frozenset[str] = frozenset()
    """The fields that come from a heading above its row."""
    others: list["Record"] = field(default_factory=list)
    """The same record as other pages or rows give it."""


class _Option(NamedTuple):
    column: str
    number: int
    """Of the extractor among its field's, from 0 for the main one."""
    extractor: Extractor
    capture: Capture

    def rank(self, scope: Scope) -> tuple[int, bool, float]:
        return self.number, not self.extractor.is_firm, -self.extractor.odds(scope, self.capture)


class Template:
    def __init__(
        self, examples: Sequence[Example], scopes: Sequence[Scope], settings: Settings
    ) -> None:
        self.examples = examples
        columns = dict.fromkeys(column for example in examples for column in example.known)
        induced = {column: induce(column, examples, scopes, settings) for column in columns}
        self.extractors = {
            column: extractors for column, extractors in induced.items() if extractors
        }
        self.shapes = {c: {shape(e.known[c]) for e in examples if c in e.known} for c in columns}
        self.nested: set[frozenset[str]] = set()
        """The pairs of fields that share words in the examples, as a maker and a model may."""
        for example in examples:
            found = self._known_spans(example)
            pairs = combinations(found, 2)
            self.nested |= {frozenset(p) for p in pairs if _overlap(found[p[0]], found[p[1]])}

    def _known_spans(self, example: Example) -> dict[str, list[Span]]:
        return {
            column: capture.spans[:1]
            for column, extractors in self.extractors.items()
            for extractor in extractors
            for capture in extractor.read(example.scope)[:1]
            if agreement(example.known.get(column, ""), capture.texts(example.scope.view))
        }

    def read(self, scope: Scope) -> Captures:
        """Reads every field. Words that two rules give go to the safer one."""
        options = [
            _Option(column, number, extractor, found[0])
            for column, extractors in self.extractors.items()
            for number, extractor in enumerate(extractors)
            if (found := extractor.read(scope)) and (len(found) == 1 or not number)
        ]
        options = [self._shortened(scope, option, options) for option in options]
        chosen: Captures = {}
        for column, _, extractor, capture in sorted(options, key=lambda option: option.rank(scope)):
            if column not in chosen and not _overlap(
                capture.spans[:1], self._taken(column, chosen)
            ):
                chosen[column] = extractor, capture
        for column, (extractor, capture) in chosen.items():
            taken = self._taken(column, chosen)
            more = [span for span in capture.spans[1:] if not _overlap([span], taken)]
            chosen[column] = extractor, capture._replace(spans=[capture.spans[0], *more])
        return {column: chosen[column] for column in self.extractors if column in chosen}

    def _shortened(self, scope: Scope, option: _Option, options: Sequence[_Option]) -> _Option:
        """Ends a value whose closing sign is missing where the next field begins."""
        (start, end), *rest = option.capture.spans
        if not option.extractor.rule.cut.right or rest:
            return option
        for other in options:
            is_apart = frozenset((option.column, other.column)) not in self.nested
            is_marked = other.extractor.rule.cut.left or other.extractor.rule.cut.form
            if other.column != option.column and is_apart and is_marked and not other.number:
                begins = other.capture.spans[0][0]
                end = begins if start < begins < end else end
        span = trim(scope.view.page.text, start, end)
        if span[0] == span[1]:
            return option
        return option._replace(capture=option.capture._replace(spans=[span]))

    def _taken(self, column: str, chosen: Captures) -> list[Span]:
        return [
            capture.spans[0]
            for other, (_, capture) in chosen.items()
            if other != column
            and frozenset((column, other)) not in self.nested
            and capture.cell.source != "address"
        ]

    def fitting(self, scope: Scope, captures: Captures, odds: float = -inf) -> int:
        """How many values are of their field's kind, above the odds, and not just its name."""
        return sum(
            shape(text := capture.texts(scope.view)[0]) in self.shapes[column]
            and extractor.odds(scope, capture) > odds
            and not agreement(column, [text])
            for column, (extractor, capture) in captures.items()
        )

    def record(
        self, scope: Scope, captures: Captures, weight: float, reason: str, where: str
    ) -> Record:
        fields = {column: capture.values(scope.view) for column, (_, capture) in captures.items()}
        rules = [
            f"{column}: {', or else '.join(map(str, extractors))}"
            for column, extractors in self.extractors.items()
        ]
        rule = "; ".join([f"record: {where}", *rules])
        inherited = frozenset(c for c, (_, r) in captures.items() if r.cell.source == "heading")
        return Record(scope, fields, weight, reason, rule, inherited)


def _overlap(some: Sequence[Span], others: Sequence[Span]) -> bool:
    return any(a < d and c < b for a, b in some for c, d in others)
