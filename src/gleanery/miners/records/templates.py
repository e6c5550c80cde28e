"""A rule for each field, and the records that they read together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from math import inf

from gleanery.core.facts import Value
from gleanery.miners.records.cells import Scope
from gleanery.miners.records.examples import Example, agreement
from gleanery.miners.records.extractors import IN_COLUMN, Extractor
from gleanery.miners.records.induction import induce
from gleanery.miners.records.rules import Capture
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


class Template:
    def __init__(self, examples: Sequence[Example], scopes: Sequence[Scope], where: str) -> None:
        columns = dict.fromkeys(column for example in examples for column in example.known)
        self.extractors = {c: own for c in columns if (own := induce(c, examples, scopes))}
        self.shapes = {c: {shape(e.known[c]) for e in examples if c in e.known} for c in columns}
        told = {c: ", or else ".join(str(e.rule) for e in es) for c, es in self.extractors.items()}
        self.rule = "; ".join([f"record: {where}", *(f"{c}: {rule}" for c, rule in told.items())])
        self.nested: set[tuple[str, str]] = set()
        """The pairs of fields that share words in the examples, as a maker and a model may."""
        for e in examples:
            read = ((c, each, each.texts(e.scope.view)) for c, _, each in self._options(e.scope))
            found = {c: each.spans[0] for c, each, t in read if agreement(e.known.get(c, ""), t)}
            self.nested |= {(a, b) for a, b in permutations(found, 2) if _meet(found[a], found[b])}

    def _options(self, scope: Scope) -> list[tuple[str, Extractor, Capture]]:
        """What each rule reads, with the main rules and the safer ones first."""
        options = [
            ((at, each.safety < IN_COLUMN, -each.odds(scope, found[0])), (column, each, found[0]))
            for column, extractors in self.extractors.items()
            for at, each in enumerate(extractors)
            if (found := each.read(scope)) and (len(found) == 1 or not at)
        ]
        return [option for _, option in sorted(options, key=lambda option: option[0])]

    def read(self, scope: Scope) -> Captures:
        """Reads every field. Words that two rules give go to the safer one."""
        options = self._options(scope)
        chosen: Captures = {}
        for column, extractor, capture in options:
            rivals = [o for o in options if o[0] != column and (column, o[0]) not in self.nested]
            rivals = [o for o in rivals if "address" not in (o[2].cell.source, capture.cell.source)]
            (start, end), *rest = capture.spans
            # A value whose closing sign is missing ends where the next field begins.
            for other, theirs, found in rivals if extractor.rule.cut.right and not rest else ():
                cut, is_main = theirs.rule.cut, theirs is self.extractors[other][0]
                if is_main and (cut.left or cut.form) and start < found.spans[0][0] < end:
                    start, end = trim(scope.view.page.text, start, found.spans[0][0])
            taken = [chosen[n][1].spans[0] for n, _, _ in rivals if n in chosen]
            spans = [s for s in [(start, end), *rest] if not any(_meet(s, each) for each in taken)]
            if start < end and spans[:1] == [(start, end)]:
                chosen.setdefault(column, (extractor, Capture(capture.cell, spans)))
        return {column: chosen[column] for column in self.extractors if column in chosen}

    def fitting(self, scope: Scope, captures: Captures, odds: float = -inf) -> int:
        """How many values are of their field's kind, above the odds, and not just its name."""
        return sum(
            shape(text := capture.texts(scope.view)[0]) in self.shapes[column]
            and extractor.odds(scope, capture) > odds
            and not agreement(column, [text])
            for column, (extractor, capture) in captures.items()
        )

    def record(self, scope: Scope, captures: Captures, weight: float, reason: str) -> Record:
        fields = {column: capture.values(scope.view) for column, (_, capture) in captures.items()}
        inherited = frozenset(c for c, (_, r) in captures.items() if r.cell.source == "heading")
        return Record(scope, fields, weight, reason, self.rule, inherited)


def _meet(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
