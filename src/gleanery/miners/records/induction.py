"""Wrapper induction for one field: the best rule by the examples, then rules for the variants
that only the records read with it show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.miners.records.candidates import rules_for
from gleanery.miners.records.cells import Scope, spread
from gleanery.miners.records.cuts import parts
from gleanery.miners.records.examples import Corrected, Example, agreement, listed
from gleanery.miners.records.extractors import ALONE, COUNTED, Extractor, Lexicon, rivals
from gleanery.miners.records.spelling import same
from gleanery.miners.records.trials import Contest, Trial
from gleanery.sites.teaching import FEWEST

_SOURCE_EXAMPLES, _SAMPLE = 4, 30
"""Rules are drawn from so many examples, and compete on so many further pages or rows."""
_AGREEMENT = 0.85
"""A rule for a variant must give the main rule's value this often where both give one."""
_MOST_VARIANTS = 5


def induce(column: str, examples: Sequence[Example], scopes: Sequence[Scope]) -> list[Extractor]:
    """The rules in the order in which they are tried. Empty if none fits."""
    known = [example.known for example in examples if column in example.known]
    examples = [example for example in examples if example.spots.get(column)]
    sample = list(dict.fromkeys([*(e.scope for e in examples), *spread(scopes, _SAMPLE)]))
    rules = (rule for example in examples[:_SOURCE_EXAMPLES] for rule in rules_for(example, column))
    trials = Contest(column, examples, sample).rank(rules)
    # A cut that fails on other examples is chance, above all one that counts words.
    left, hits = (trials[0].extractor.rule.cut.left, len(trials[0].hits)) if trials else (None, 0)
    if not hits or (left and hits < (len(examples) / 2 if left.text.strip() else len(known))):
        return []
    lexicon = _lexicon(trials[0], scopes)
    for trial in trials:
        trial.extractor = replace(trial.extractor, lexicon=lexicon)
    main, variants = trials[0].extractor, _variants(trials, examples, sample, scopes)
    found = [*_exception(column, examples, trials), main, *variants]
    is_edited = any(isinstance(each, Corrected) and column in each.edited for each in known)
    if not is_edited and _is_list(main, [each[column] for each in known], sample):
        return [replace(e, rule=e.rule._replace(cut=e.rule.cut.as_list())) for e in found]
    return found


def _lexicon(trial: Trial, scopes: Sequence[Scope]) -> Lexicon:
    """The field's words, from records built like an example, where no value has shifted."""
    builds = {len(rivals(example.scope, each.cell)) for example, each in trial.hits.items()}
    sure = {example.scope: capture for example, capture in trial.hits.items()}
    for scope in spread(scopes, 5 * _SAMPLE):
        for capture in trial.extractor.read(scope)[:1]:
            if trial.extractor.safety >= ALONE or len(rivals(scope, capture.cell)) in builds:
                sure[scope] = capture
    return Lexicon(sure.items())


def _exception(
    column: str, examples: Sequence[Example], trials: Sequence[Trial]
) -> list[Extractor]:
    """The best rule for the edited values that the main one misreads. It must misread no
    example and, if it only counts, give several of the edits."""

    def misreads(trial: Trial, example: Example) -> bool:
        read = (each.texts(example.scope.view) for each in trial.extractor.read(example.scope)[:1])
        return any(not agreement(example.known[column], texts) for texts in read)

    edits = (e for e in examples if isinstance(e.known, Corrected) and column in e.known.edited)
    wrong = {example for example in edits if misreads(trials[0], example)}
    for trial in trials[1:] if wrong else ():
        is_enough = len(wrong & trial.hits.keys()) >= FEWEST - (trial.extractor.safety >= ALONE)
        if is_enough and not any(misreads(trial, example) for example in examples):
            return [trial.extractor]
    return []


def _variants(
    trials: list[Trial], examples: list[Example], sample: list[Scope], scopes: Sequence[Scope]
) -> Iterator[Extractor]:
    """Rules that fill the main one's gaps, and give its values where both give one."""
    main, count = trials[0].extractor, 0
    read = {scope: main.read(scope) for scope in [*sample, *scopes]}
    sure = {scope: read[scope][0].texts(scope.view)[0] for scope in sample if read[scope]}
    missed = {example for example in examples if not read[example.scope]}
    gaps = {*spread([s for s in read if not read[s]], 2 * _SAMPLE), *(e.scope for e in missed)}
    for trial in trials[1:]:
        rule, is_shown = trial.extractor.rule, not missed.isdisjoint(trial.hits)
        is_idle = len(set(sure.values())) == 1 and set(main.rule.traits).isdisjoint(rule.traits)
        is_chance = not sample[0].root or any(t.kind in ("next", "label") for t in rule.traits)
        is_idle |= bool(main.labels and sample[0].root and main.labels != trial.extractor.labels)
        if not is_shown and (is_idle or (trial.extractor.safety == COUNTED and is_chance)):
            continue
        filled = {scope for scope in gaps if len(trial.extractor.read(scope)) == 1}
        both = ((s, own) for s in sure if filled and (own := trial.extractor.read(s)))
        votes = [len(own) == 1 and same(own[0].texts(s.view)[0], sure[s]) for s, own in both]
        is_true = sum(votes) >= _AGREEMENT * len(votes) if votes else is_shown
        if filled and is_true and (count := count + 1) <= _MOST_VARIANTS:
            yield trial.extractor
            gaps, missed = gaps - filled, missed - trial.hits.keys()


def _is_list(main: Extractor, known: Sequence[str], sample: Sequence[Scope]) -> bool:
    """Whether seeds that give one value stand for lists, as "Drama" may for "Drama, War"."""
    cut, rule = main.rule.cut, main.rule._replace(cut=main.rule.cut.as_list())
    is_whole = any(len(parts(item, 0, len(item))) > 1 for value in known for item in listed(value))
    is_run = any(len(each.spans) > 1 for scope in sample for each in main.read(scope)[:1])
    if cut.form or cut.split or rule.cut.right or is_whole or is_run:
        return False
    lists = [each.texts(s.view) for s in sample if (each := next(rule.read(s), None))]
    firsts, rest = {each[0] for each in lists}, [item for each in lists for item in each[1:]]
    return len(rest) > 1 and sum(item in firsts for item in rest) >= len(rest) / 2
