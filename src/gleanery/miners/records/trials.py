"""Scoring a field's rules: on the examples first, then on the other pages or rows."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from gleanery.core.folding import fold
from gleanery.miners.records import extractors
from gleanery.miners.records.cells import HEADINGS, Cell, Scope
from gleanery.miners.records.examples import Example, agreement, listed
from gleanery.miners.records.extractors import MATCHES_READ, Extractor
from gleanery.miners.records.rules import Capture, Rule
from gleanery.miners.records.spelling import same
from gleanery.miners.records.traits import marks, values

# A score's parts, beside the rule's safety. The examples outweigh all else.
_HITS, _MISS = 4, 0.1
_COVERAGE, _VARIETY = 0.6, 0.6
"""A field is on most pages, once, and differs between them."""
_MAIN_HEADING, _EARLY = 0.2, 0.05
"""A page states its own record before its recommendations and comments."""
_NAMESAKE = 0.2
"""For a label, header or class with a word of the column's name."""
_NUDGE = 0.01
"""Among equals, the rule that names more of the markup and needs less cutting wins."""
_IN_DATA, _IN_PART, _IN_PROSE = 0.9, 0.92, 0.77
"""The worth of a value that does not fill a visible cell, which may be a mere mention."""
_PROSE = 80
_CONTENDERS, _FINALISTS = 60, 300
"""How many rules are tried on the sample as the main one, and kept for the variants."""


@dataclass(eq=False)
class Trial:
    extractor: Extractor
    hits: dict[Example, Capture]
    score: float


class Contest:
    def __init__(self, column: str, examples: Sequence[Example], sample: Sequence[Scope]) -> None:
        self.column, self.examples, self.sample = column, examples, sample
        self.said = [{s.view.label(cell).words for cell in s.cells("text")} - {""} for s in sample]
        self.labels = Counter(label for own in self.said for label in own)

    def rank(self, rules: Iterable[Rule]) -> list[Trial]:
        """Those that give an example's value, the best first. No place crowds out the rest."""
        trials: list[Trial] = []
        counts: Counter[object] = Counter()
        tried = filter(None, map(self._try, dict.fromkeys(rules)))
        for trial in sorted(tried, key=lambda each: -each.score):
            rule, cells = trial.extractor.rule, (capture.cell for capture in trial.hits.values())
            group = *cells, frozenset(trait.kind for trait in rule.traits) - {"tail"}, rule.cut
            counts[group] += 1
            trials += [trial] if counts[group] <= 2 or len(rule.traits) == 1 else []
        for trial in [t for t in trials[:_CONTENDERS] if t.score > trials[0].score - _VARIETY * 2]:
            self._measure(trial)
        return sorted(trials[:_FINALISTS], key=lambda each: -each.score)

    def _try(self, rule: Rule) -> Trial | None:
        hits, fit, is_alone = {}, 0.0, True
        for example in self.examples:
            captures = list(islice(rule.read(example.scope), MATCHES_READ))
            value = example.known[self.column]
            texts = [capture.texts(example.scope.view) for capture in captures]
            if texts and (agreed := agreement(value, texts[0])):
                hits[example] = captures[0]
                agreed -= 5 * _NUDGE * (fold(texts[0][0]) not in fold(value))
                # What looks like a list of this field's values may be several fields.
                rest = (text for text in texts[0] if len(texts[0]) > 1 and not same(text, value))
                agreed /= 1 + any(same(t, v) for t in rest for v in example.known.values())
                is_edited = self.column in getattr(example.known, "edited", ())
                agreed -= 0.2 * (is_edited and len(texts[0]) > len(listed(value)))
                fit += agreed * _cleanness(rule, example.scope, captures[0])
                is_alone &= all(other[0] == texts[0][0] for other in texts)
            elif texts:
                fit -= _MISS
        if not hits:
            return None
        labels = {name for e, each in hits.items() for name in values(e.scope, each.cell, "label")}
        if not all(self._is_labelled(example, each.cell) for example, each in hits.items()):
            labels = set()
        example, capture = next(iter(hits.items()))
        safety = _safety(rule, example.scope, capture, labels) if is_alone else extractors.FIRST
        said = " ".join([*(trait.value for trait in rule.traits), str(rule.cut.left)]).lower()
        detail = _NUDGE * sum(1 if t.kind in ("mark", "path", "tail") else -1 for t in rule.traits)
        detail += _MAIN_HEADING * bool(capture.cell.element.within("h1"))
        detail += _NAMESAKE * any(len(w) > 3 and w in said for w in fold(self.column).split())
        detail -= _EARLY * capture.cell.at / example.scope.view.page.visible
        score = _HITS * fit / len(self.examples) + safety + detail
        return Trial(Extractor(rule, safety, frozenset(labels), self.said), hits, score)

    def _is_labelled(self, example: Example, cell: Cell) -> bool:
        """Whether a label stands before the cell, and not the value of another field."""
        scope, label = example.scope, example.scope.view.label(cell)
        if not label.close or cell.element.within("h1") or (scope.root and cell.at == scope.start):
            return False
        is_value = any(f" {fold(v)} " in f" {label.words} " for v in example.known.values())
        is_steady = self.labels[label.words] >= max(2, len(self.sample) / 5)
        return not is_value and (label.colon or (is_steady and not label.words[0].isdigit()))

    def _measure(self, trial: Trial) -> None:
        read = {scope: own for scope in self.sample if (own := trial.extractor.read(scope))}
        covered = sum(1 if len(own) == 1 else 0.3 for own in read.values()) / len(self.sample)
        distinct = len({own[0].texts(scope.view)[0] for scope, own in read.items()})
        is_run = len({len(own[0].spans) for own in read.values()}) > 1
        trial.score += _COVERAGE * covered + 5 * _NUDGE * (is_run > trial.extractor.rule.cut.split)
        trial.score += _VARIETY * ((distinct > 1) + distinct / len(self.sample) / 2)


def _safety(rule: Rule, scope: Scope, capture: Capture, labels: set[str]) -> float:
    kinds, left, cell = {trait.kind for trait in rule.traits}, rule.cut.left, capture.cell
    if kinds & {"child", "line", "next"}:
        return extractors.ALONE if kinds & {"header", "column"} else extractors.COUNTED
    opens = left and left.wordy and scope.view.of(cell).lower().startswith(left.text.lower())
    if opens or (left and left.wordy and left.text.endswith(":")) or kinds & {"opening", "header"}:
        return extractors.LABELLED
    if rule.source == "address" or "label" in kinds:
        return extractors.LABELLED if labels or not kinds else extractors.COUNTED
    end = max((line := scope.view.line(cell)).end, capture.spans[-1][1])
    near = (e for e in cell.element.lineage() if line.start <= e.start and e.end <= end)
    names = {mark for element in (cell.element, *near) for mark in marks(element)}
    heading = cell.element.within(*HEADINGS) if scope.root else cell.element.within("h1")
    is_main = heading and kinds & {"path", "tail", "main"}
    if is_main or any(trait.kind == "mark" and trait.value in names for trait in rule.traits):
        return extractors.NAMED
    is_placed = kinds & {"column", "datum"}
    return extractors.IN_COLUMN if is_placed else extractors.ALONE + 0.05 * ("target" in kinds)


def _cleanness(rule: Rule, scope: Scope, capture: Capture) -> float:
    cut, kept = rule.cut, sum(end - start for start, end in capture.spans)
    is_wider = rule.reach.unit == "lines" or rule.source == "link"
    factor = (_IN_DATA if rule.source == "datum" else 1) - _NUDGE * is_wider
    if not (cut.left or cut.right or cut.form):
        return factor - _NUDGE / 2 * cut.split
    ends = [mark for mark in (cut.left, cut.right) if mark]
    vague = sum(abs(m.nth) / 2 + (not m.text.strip(" .") or m.nth > 1 or m.wordy) for m in ends)
    vague -= 3 * bool(cut.left and cut.left.wordy and cut.left.text.endswith(":"))
    is_prose = len(scope.view.of(capture.cell)) - kept > _PROSE and not scope.root
    return factor * ((_IN_PROSE if is_prose else _IN_PART) - _NUDGE * (vague if ends else 0.7))
