"""Learning a table's cells from examples: which cues are events, and which words fill a column.

Each part is a correction to general odds, so that one example changes little and thirty much.

Rejections lower the rows that are like the rejected ones, and not the table as a whole. An edit
speaks only for its cells, and a value that its document lacks teaches nothing.
"""

from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import replace

import numpy as np
from scipy import sparse, special
from threadpoolctl import threadpool_limits

from gleanery.core.documents import Evidence
from gleanery.language import coreference
from gleanery.language.analyser import Analyser
from gleanery.language.mentions import Mention
from gleanery.miners.columns import answers, regression
from gleanery.miners.columns.regression import Numbers
from gleanery.miners.events import bounds, fillers, fitted, selection, traits
from gleanery.miners.events.bounds import Cell, Span
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.marking import Marked
from gleanery.miners.events.offers import SIGNS, Offers
from gleanery.miners.events.retrieval import Place
from gleanery.miners.events.settings import SETTINGS
from gleanery.miners.events.verdicts import Verdicts
from gleanery.miners.events.weighing import Proposal

_ENOUGH = 200
"""Unmarked values of a column that stand for all."""


class Tutor:
    def __init__(self, marked: Sequence[Marked], complete: Set[Place], analyser: Analyser) -> None:
        self.marked, self._complete, self._analyser = marked, complete, analyser
        self.cues: list[tuple[Marked, Cue | None]] = []
        """Each example with its cue, once the first columns are filled."""
        self.neighbours: Mapping[Cue, Sequence[Evidence]] = {}
        """For those cues, the values that tell their other rows from the examples'."""

    def changed_columns(self) -> set[str]:
        """Those in which the user has given a value that was not mined, or taken one away."""
        examples = (each.example for each in self.marked if each.example.source != "llm")
        return {n for e in examples for n, cell in e.cells.items() if cell != e.mined.get(n, ())}

    def looks_far(self) -> bool:
        """Whether a blank is worth looking for in other sentences, as the examples have it."""
        far = sum(mark.place != each.place for each in self.marked for mark in each.right)
        blank = sum(not cell for each in self.marked for cell in each.example.cells.values())
        return (far + 1) / (far + blank + 2) >= SETTINGS.least_far_share

    def wants_denied(self) -> bool:
        """Whether the user has given or accepted the row of an event that its text denies."""
        own = (cue for each, cue in self.cues if each.right and each.example.source != "llm")
        return any(cue and cue.clause.status == "denied" for cue in own)

    def cells(self, offers: Offers) -> dict[Cue, dict[str, list[Mention]]]:
        """Each cue's values by column, best first."""
        verdicts = Verdicts(self.marked, self._complete, offers)
        if not self.cues:
            self.cues, self.neighbours = verdicts.examples, verdicts.neighbours.telling
        shown = float((verdicts.right * verdicts.trust).sum())
        say = shown / (shown + SETTINGS.values_to_convince)
        with threadpool_limits(1):  # Its products are small, and threads would only wait.
            odds = _first_odds(offers, say)
            shifts = _cell_shifts(odds, offers, verdicts) + _event_shifts(offers, verdicts)
            chances = special.expit(odds + _tempered(shifts, odds, offers, verdicts, say))
            likely = np.argwhere(chances >= SETTINGS.least_taught_value).tolist()
            cells = [(r, c) for r, c in likely if not verdicts.intrudes((r, c))]
            spans = bounds.choose(cells, verdicts.spans, offers, chances, say)
        found = self._proposals(dict(zip(cells, spans, strict=True)), chances, offers, say)
        return selection.taught_cells(list(found))

    def _proposals(
        self, spans: Mapping[Cell, Span], chances: Numbers, offers: Offers, say: float
    ) -> Iterator[Proposal]:
        phrases = [offers.phrases[row] for row, _ in spans]
        needed = [
            (cue.clause.text, number)
            for cue, token, _ in phrases
            for number in coreference.context(*cue.place, token)
        ]
        self._analyser.parse(needed, "Reading the sentences they refer to")
        marks = (mark for each in self.marked for mark in each.right)
        pronouns = any(mark.token.tag in answers.PRONOUNS for mark in marks)
        for (cue, token, path), ((row, column), span) in zip(phrases, spans.items(), strict=True):
            clause, proposed = cue.clause, offers.proposals.get((cue, token, column))
            if proposed:
                meant: Mention | None = proposed.mention
            else:
                resolver = coreference.resolver(clause.text, self._analyser.types)
                meant = resolver.resolve(clause.number, token)
                meant = fillers.value(meant, clause.sentence, token, None, clause)
            if meant or pronouns or token.tag not in answers.PRONOUNS:
                ways = meant.found_by if meant else ()
                chance = min(float(chances[row, column]), SETTINGS.surest_taught)
                own = fillers.spanning(meant, clause.sentence, token, span)
                is_pronoun = own.vague and token.tag in answers.PRONOUNS
                firm = say * chance >= SETTINGS.least_firm_value and not is_pronoun
                mention = replace(
                    own,
                    is_taught=firm,
                    vague=own.vague and not firm,
                    chance=chance,
                    found_by=ways or (f"pattern: {clause.frame.word}({path or 'itself'})",),
                )
                yield Proposal(cue, token, offers.surveys[column].heading, mention, {})


def _first_odds(offers: Offers, say: float) -> Numbers:
    """The untaught miner's choices at first, and the general odds as the examples get their say."""
    general, least = offers.odds(), fitted.odds(SETTINGS.least_taught_value)
    own = special.logit(np.clip(offers.sign("proposed"), 0.001, 0.99))
    kept = np.maximum(own, least + 0.3)
    untaught = np.where(offers.sign("kept"), kept, np.minimum(general, least - 0.7))
    found: Numbers = say * general + (1 - say) * untaught
    return found


def _cell_shifts(odds: Numbers, offers: Offers, verdicts: Verdicts) -> Numbers:
    """What the examples show of each column, and of all columns alike, in log odds."""
    cells = rows, columns = np.nonzero((odds > SETTINGS.hopeless_odds) | (verdicts.right > 0))
    distinct, numbers = np.unique(rows, return_inverse=True)
    own = regression.matrix(traits.of_phrase(offers.phrases[r], offers.asker) for r in distinct)
    signs = np.stack([offers.sign(name)[cells] for name in SIGNS], axis=1)
    signs[:, 1:] *= SETTINGS.sign_scale  # The first is the bias.
    parts = [sparse.csr_array(signs), SETTINGS.trait_scale * own[numbers]]
    features = sparse.csr_array(sparse.hstack(parts, format="csr"))
    features = regression.by_group(features, columns, SETTINGS.shared_scale)
    trust = (verdicts.trust + _passed_over(offers, verdicts))[cells]
    right = np.where(verdicts.trust > 0, verdicts.right, special.expit(odds))[cells]
    known = trust > 0
    found = np.zeros_like(odds)
    weights = regression.logistic(features[known], odds[cells][known], right[known], trust[known])
    found[cells] = features @ weights
    return found


def _passed_over(offers: Offers, verdicts: Verdicts) -> Numbers:
    """How far each unmarked value speaks for its odds: whoever marks some has passed over others.

    This counts the less, the more right values its column has been shown.
    """
    unmarked = offers.sign("kept") * (verdicts.trust == 0)
    unmarked *= unmarked.cumsum(axis=0) % np.ceil(unmarked.sum(axis=0) / _ENOUGH + 1e-9) == 0
    shown = (verdicts.right * verdicts.trust).sum(axis=0)
    total = SETTINGS.passed_over / (1 + shown) ** 2
    found: Numbers = unmarked * total / np.maximum(unmarked.sum(axis=0), 1)
    return found


def _tempered(
    shifts: Numbers, odds: Numbers, offers: Offers, verdicts: Verdicts, say: float
) -> Numbers:
    """The shifts, without what one-sided examples can't show.

    Faults alone don't show that the whole table is worse than it seemed. Nor do events alone show
    that a word which none of them has reports one.
    """
    unmarked = (offers.sign("kept") > 0) & (verdicts.trust == 0)
    general = min(shifts[unmarked].mean(), 0) if unmarked.any() else 0
    losses = np.minimum(np.minimum(shifts, 0) - (1 - say) ** 2 * general, 0)
    words = {cue.clause.frame.word for cue, is_event in verdicts.events.items() if is_event}
    shares = [
        cue.chance if cue.is_new and cue.clause.frame.word not in words else 1
        for cue, _, _ in offers.phrases
    ]
    found: Numbers = losses + np.maximum(shifts, 0) * np.array(shares)[:, None]
    return found


def _event_shifts(offers: Offers, verdicts: Verdicts) -> Numbers:
    """For each phrase: how much more its cue is like the examples' events than like the rest."""
    cues = list(offers.rows)
    known = np.array([cue in verdicts.events for cue in cues], bool)
    if not known.any():
        return np.zeros((len(offers.phrases), 1))
    own = SETTINGS.cue_scale * regression.matrix(map(traits.of_cue, cues))
    bias = sparse.csr_array(np.full((len(cues), 1), 2.0))
    features = sparse.csr_array(sparse.hstack([own, bias], format="csr"))
    odds = np.array([fitted.odds(cue.chance) for cue in cues])[known]
    right = np.array([verdicts.events[cue] for cue in cues if cue in verdicts.events], float)
    shifts = features @ regression.logistic(features[known], odds, right, np.ones(len(right)))
    shifts = SETTINGS.event_say * (shifts - shifts[known].mean())
    return np.repeat(shifts, [len(rows) for rows in offers.rows.values()])[:, None]
