"""Wrapper induction for one field: the best rule by the examples, then rules for the variants
that only the records read with it show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from gleanery.core.folding import fold
from gleanery.miners.records.candidates import rules_for
from gleanery.miners.records.cells import Scope
from gleanery.miners.records.cuts import Cut, parts
from gleanery.miners.records.examples import Corrected, Example, Spot, agreement, listed
from gleanery.miners.records.extractors import ALONE, COUNTED, FIRST, LABELLED, Extractor
from gleanery.miners.records.guards import Lexicon, rivals
from gleanery.miners.records.rules import Rule
from gleanery.miners.records.settings import Settings
from gleanery.miners.records.spelling import outline, same
from gleanery.miners.records.trials import Contest, Trial
from gleanery.sites.teaching import FEWEST

Item = TypeVar("Item")

_SOURCE_EXAMPLES = 5
"""Rules are drawn from this many examples, and tried on all."""
_LONGEST_LABEL = 25
"""Where a value fills a cell, its mentions in longer texts are not worth a rule."""


def spread(items: Sequence[Item], count: int) -> list[Item]:
    """At most `count`, evenly spaced."""
    if len(items) <= count:
        return list(items)
    return [items[number * len(items) // count] for number in range(count)]


def induce(
    column: str, examples: Sequence[Example], scopes: Sequence[Scope], settings: Settings
) -> list[Extractor]:
    """The main rule, then those to try where it finds nothing. Empty if no rule fits."""
    return _Induction(column, examples, scopes, settings).extractors()


class _Induction:
    def __init__(
        self, column: str, examples: Sequence[Example], scopes: Sequence[Scope], settings: Settings
    ) -> None:
        self.column, self.scopes, self.settings = column, scopes, settings
        self.examples = [example for example in examples if example.spots.get(column)]
        own = [example.scope for example in self.examples]
        self.sample = list(dict.fromkeys([*own, *spread(scopes, settings.sample)]))

    def extractors(self) -> list[Extractor]:
        trials = Contest(self.column, self.examples, self.sample, self.settings).rank(self._rules())
        if not trials:
            return []
        lexicon = self._lexicon(trials[0])
        main = replace(trials[0].extractor, lexicon=lexicon)
        main = replace(main, exception=self._exception(main, trials, lexicon))
        extractors = [main, *self._variants(main, trials, lexicon)]
        if self._is_list(main):
            return [replace(r, rule=r.rule._replace(cut=_split(r.rule.cut))) for r in extractors]
        return extractors

    def _exception(
        self, main: Extractor, trials: Sequence[Trial], lexicon: Lexicon
    ) -> Extractor | None:
        """The best rule for the edited values that the main one misreads. It must misread no
        example and, if it only counts, give several of the edits."""

        def misreads(extractor: Extractor, example: Example) -> bool:
            read = (each.texts(example.scope.view) for each in extractor.read(example.scope)[:1])
            return any(not agreement(example.known[self.column], texts) for texts in read)

        edits = (
            e
            for e in self.examples
            if isinstance(e.known, Corrected) and self.column in e.known.edited
        )
        wrong = {example for example in edits if misreads(main, example)}
        for trial in trials[1:] if wrong else ():
            extractor, mended = replace(trial.extractor, lexicon=lexicon), wrong & trial.hits.keys()
            is_enough = len(mended) >= (1 if extractor.safety >= ALONE else FEWEST)
            if is_enough and not any(misreads(extractor, example) for example in self.examples):
                return extractor
        return None

    def _rules(self) -> Iterator[Rule]:
        for example in self.examples[:_SOURCE_EXAMPLES]:
            spots = sorted(example.spots[self.column], key=_surroundings)
            for is_datum in (False, True):
                own = [spot for spot in spots if is_datum == (spot.cell.source == "datum")]
                if own and own[0].whole:
                    own = [
                        s
                        for s in own
                        if _surroundings(s) <= _LONGEST_LABEL or s.cell.element.within("h1")
                    ]
                for spot in own[: self.settings.spots_per_value // (1 + is_datum)]:
                    yield from rules_for(example.known[self.column], example.scope, spot)

    def _lexicon(self, trial: Trial) -> Lexicon:
        """The field's words, from records built like an example, where no value has shifted."""
        builds = {len(rivals(example.scope, each.cell)) for example, each in trial.hits.items()}
        sure = {example.scope: capture for example, capture in trial.hits.items()}
        for scope in spread(self.scopes, 5 * self.settings.sample):
            for capture in trial.extractor.read(scope)[:1]:
                if trial.extractor.safety >= ALONE or len(rivals(scope, capture.cell)) in builds:
                    sure[scope] = capture
        return Lexicon(sure.items())

    def _variants(
        self, main: Extractor, trials: Sequence[Trial], lexicon: Lexicon
    ) -> list[Extractor]:
        read = {scope: main.read(scope) for scope in [*self.sample, *self.scopes]}
        sure = {s: read[s][0].texts(s.view)[0] for s in self.sample if read[s]}
        gaps = spread([scope for scope in read if not read[scope]], 2 * self.settings.sample)
        missed = {example for example in self.examples if not read[example.scope]}
        gaps = list(dict.fromkeys([*gaps, *(e.scope for e in self.examples if e in missed)]))
        chosen: list[Extractor] = []
        for trial in trials[1:]:
            if not gaps or len(chosen) == self.settings.most_variants:
                break
            is_shown = not missed.isdisjoint(trial.hits)
            searches = trial.extractor.safety == FIRST
            extractor = replace(trial.extractor, lexicon=lexicon, searches=searches)
            is_steady = len(set(sure.values())) == 1
            if (
                not is_shown
                and is_steady
                and set(main.rule.traits).isdisjoint(extractor.rule.traits)
            ):
                continue
            is_chance = any(trait.kind in ("next", "label") for trait in extractor.rule.traits)
            if not is_shown and extractor.safety == COUNTED and (is_chance or not gaps[0].root):
                continue
            filled = {scope for scope in gaps if len(extractor.read(scope)) == 1}
            if filled and self._agrees(extractor, sure, is_shown):
                chosen.append(extractor)
                gaps = [scope for scope in gaps if scope not in filled]
                missed -= trial.hits.keys()
        return chosen

    def _agrees(self, extractor: Extractor, sure: dict[Scope, str], is_shown: bool) -> bool:
        """Whether a variant gives the main rule's values, where both give one."""
        votes = [
            len(captures) == 1 and _is_near(captures[0].texts(scope.view)[0], value, extractor)
            for scope, value in sure.items()
            if (captures := extractor.read(scope))
        ]
        return sum(votes) >= self.settings.agreement * len(votes) if votes else is_shown

    def _is_list(self, main: Extractor) -> bool:
        """Whether seeds that give one value stand for lists, as "Drama" may for "Drama, War"."""
        cut = main.rule.cut
        if cut.form or cut.split or (cut.right and cut.right.text.strip() not in (",", ";", "|")):
            return False
        known = [example.known[self.column] for example in self.examples]
        if any(len(parts(item, 0, len(item))) > 1 for value in known for item in listed(value)):
            return False
        if any(len(each.spans) > 1 for scope in self.sample for each in main.read(scope)[:1]):
            return False
        rule = main.rule._replace(cut=_split(cut))
        captures = [(scope, next(rule.read(scope), None)) for scope in self.sample]
        lists = [capture.texts(scope.view) for scope, capture in captures if capture]
        firsts, rest = {each[0] for each in lists}, [item for each in lists for item in each[1:]]
        if len(rest) > 1 and sum(item in firsts for item in rest) >= len(rest) / 2:
            return True
        if not cut.right and all(len(listed(value)) == 1 for value in known):
            return False
        forms, lengths = {outline(first) for first in firsts}, {len(each) for each in lists}
        return len(lengths) > 2 and sum(outline(item) in forms for item in rest) >= 0.8 * len(rest)


def _is_near(text: str, value: str, extractor: Extractor) -> bool:
    """Whether two values agree. Under its own label, one may be fuller: "Alder Ltd" for "Alder"."""
    short, long = sorted((f"{fold(text)} ", f"{fold(value)} "), key=len)
    is_fuller = extractor.safety == LABELLED and short[0].isalpha() and long.startswith(short)
    return is_fuller or same(text, value)


def _surroundings(spot: Spot) -> int:
    """How much other text is in its cell."""
    return (
        0 if spot.whole else max(spot.cell.end, spot.end) - spot.end + spot.start - spot.cell.start
    )


def _split(cut: Cut) -> Cut:
    right = cut.right if cut.right and cut.right.text.strip() not in (",", ";", "|") else None
    return cut._replace(right=right, split=True)
