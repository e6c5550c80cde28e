"""Instances that no sentence states. The reader names some, and likeness checks and adds to them.

Names are left to the patterns: asked for a player, the reader gives any person.
"""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from math import exp, sqrt
from statistics import fmean

import numpy as np

from gleanery.language.neural.oracle import Oracle, Vectors
from gleanery.miners.classes import words
from gleanery.miners.classes.items import Instance
from gleanery.miners.classes.likeness import Likeness
from gleanery.miners.classes.settings import SETTINGS, TEACHING
from gleanery.miners.classes.terms import Mention, Noun, Term, is_technical, is_unknown

Numbered = tuple[int, Mention]
"""A mention, with the number of its term."""

_JOINT = re.compile(r"(?: ?\([^()]*\))?(?:,|,? (?:and|or)) (?:the )?")
_BEST_LENGTH = 70
"""In characters. A longer sentence costs more, and has more rival answers."""


@dataclass
class _Kind:
    """What is known so far of one label. Terms go by their numbers."""

    noun: Noun
    scores: Vectors
    """How likely each term is to be an instance."""
    suited: set[int]
    """The terms for whose meaning it is among the best labels."""
    given: dict[int, Mention] = field(default_factory=dict)
    """The reader's answers, and the terms in a list with one."""
    met: set[int] = field(default_factory=set)
    """All the terms of the sentences that were asked about."""
    asked: set[str] = field(default_factory=set)

    def confidence(self, number: int) -> float:
        """`sure` where the score, with the reader's word, is just enough."""
        margin = self.scores[number] + TEACHING.given * (number in self.given) - TEACHING.enough
        doubt = (TEACHING.most_confidence / SETTINGS.sure - 1) * exp(-TEACHING.steepness * margin)
        return round(TEACHING.most_confidence / (1 + doubt), 3)


class Teaching:
    def __init__(self, terms: Sequence[Term], oracle: Oracle) -> None:
        self._terms, self._oracle = terms, oracle
        self._likeness = Likeness(terms, oracle)
        self._present: defaultdict[str, list[Numbered]] = defaultdict(list)
        for number, term in enumerate(terms):
            for mention in term.mentions:
                self._present[mention.sentence].append((number, mention))
        self.questions = 0

    def instances(self, nouns: Sequence[Noun]) -> dict[str, list[Instance]]:
        """By noun. Of labels for the same terms, such as "drugs" and "medicines", one is kept."""
        fits = self._likeness.to_labels([(noun.doc, noun.text) for noun in nouns])
        among_best = np.argsort(np.argsort(-fits)) < len(nouns) // TEACHING.rivals
        kinds = [
            _Kind(noun, fits[:, at], set(np.flatnonzero(among_best[:, at]).tolist()))
            for at, noun in enumerate(nouns)
        ]
        for kind in kinds:
            self._try(kind)
        tried = (kind for kind in kinds if len(kind.given) >= TEACHING.fewest_seeds)
        found, claimed = {}, set[int]()
        for kind in sorted(tried, key=lambda each: -len(each.given) * sqrt(each.noun.use)):
            if fmean(number in claimed for number in kind.given) > TEACHING.overlap:
                continue
            self._grow(kind)
            likely = {n: c for n, c in self._likely(kind).items() if n not in claimed}
            # Even a label that fails keeps its terms from a worse one.
            claimed.update(likely, kind.given)
            if self._holds(kind, {n for n in likely if likely[n] >= SETTINGS.sure}):
                found[kind.noun.text] = list(self._described(kind, likely))
        return found

    def _try(self, kind: _Kind) -> None:
        """Asks about the terms that are nearest in meaning, for as long as that gives seeds."""
        fitting = {n for n in kind.suited if self._terms[n].head != kind.noun.text}
        heads: dict[str, int] = {}
        for number in sorted(fitting, key=lambda n: (-kind.scores[n], n)):
            if kind.noun.text not in self._terms[number].text and self._may_be(kind, number):
                heads.setdefault(self._terms[number].head, number)
        # The nearest everyday words are more often of the same topic than of the kind.
        nearest = sorted(list(heads)[: TEACHING.nearest], key=lambda head: not is_unknown(head))
        waiting = (heads[head] for head in nearest)
        for fewest in range(1, TEACHING.fewest_seeds + 1, 2):
            self._ask(kind, waiting, TEACHING.trial, fitting)
            if len(kind.given) < fewest:
                break

    def _grow(self, kind: _Kind) -> None:
        """Asks about the likeliest terms that have not come up yet, until few are new."""
        most = min(TEACHING.questions_for_use * kind.noun.use, TEACHING.most_for_label)
        kind.scores = self._likeness.scores(kind.given, kind.met)
        while len(kind.asked) < most and self.questions < TEACHING.most_questions:
            ranked = np.argsort(-kind.scores, kind="stable").tolist()
            waiting = (n for n in ranked if n not in kind.met and self._may_be(kind, n))
            before = set(kind.given)
            self._ask(kind, waiting, TEACHING.round, range(len(self._terms)))
            kind.scores = self._likeness.scores(kind.given, kind.met)
            new = [n for n in kind.given.keys() - before if kind.confidence(n) >= SETTINGS.sure]
            if len(new) < TEACHING.least_yield * TEACHING.round or not self._technical(kind.given):
                break

    def _likely(self, kind: _Kind) -> dict[int, float]:
        every = ((n, kind.confidence(n)) for n in range(len(self._terms)) if self._may_be(kind, n))
        return {n: confidence for n, confidence in every if confidence >= TEACHING.least_confidence}

    def _holds(self, kind: _Kind, sure: set[int]) -> bool:
        """Whether the answers are many, alike, of the label's meaning, and technical."""
        return (
            len(sure) >= SETTINGS.established
            and len(sure & kind.given.keys()) >= TEACHING.agreed * len(kind.given)
            and len(sure & kind.suited) >= TEACHING.agreed * len(sure)
            and self._technical(sure)
        )

    def _technical(self, numbers: Iterable[int]) -> bool:
        share = fmean(is_technical(self._terms[number].text.split()) for number in numbers)
        return share >= TEACHING.technical

    def _may_be(self, kind: _Kind, number: int) -> bool:
        term = self._terms[number]
        return " " in term.text or not (
            term.head == kind.noun.text or term.head in words.EMPTY_NOUNS
        )

    def _ask(self, kind: _Kind, numbers: Iterator[int], most: int, fitting: Container[int]) -> None:
        """Asks about a sentence of each of the next terms, and keeps the answers that fit."""
        chosen: list[Mention] = []
        while len(chosen) < most and (number := next(numbers, None)) is not None:
            if new := [m for m in self._terms[number].mentions if m.sentence not in kind.asked]:
                chosen.append(min(new, key=lambda each: abs(len(each.sentence) - _BEST_LENGTH)))
                kind.asked.add(chosen[-1].sentence)
        self.questions += len(chosen)
        question = f"What is the name of the {kind.noun.text}?"
        asked = [(mention.evidence.doc, question, mention.sentence) for mention in chosen]
        answers = self._oracle.answers(asked, "Reading for classes")
        for (_, _, sentence), answer in zip(asked, answers, strict=True):
            kind.met.update(number for number, _ in self._present[sentence])
            present = [each for each in self._present[sentence] if self._may_be(kind, each[0])]
            for start, end, _ in answer.spans[:1] if answer.odds > TEACHING.least_odds else ():
                touched = [(n, m) for n, m in present if m.start < end and start < m.end]
                best = max(touched, key=lambda each: kind.scores[each[0]], default=None)
                for number, mention in (
                    _listed(best, present) if best and best[0] in fitting else ()
                ):
                    if number in fitting:
                        kind.given.setdefault(number, mention)

    def _described(self, kind: _Kind, confidences: Mapping[int, float]) -> Iterator[Instance]:
        """Where most instances are one word, "oral quilparin" is only another mention of one."""
        texts = {self._terms[number].text for number in confidences}
        short = fmean(" " not in text for text in texts) >= TEACHING.one_word
        for number, confidence in confidences.items():
            term = self._terms[number]
            if not (short and texts.intersection(term.text.split()) - {term.text}):
                given = kind.given.get(number)
                found_by = ("reader", "likeness") if given else ("likeness",)
                yield term.instance(confidence, found_by, given)


def _listed(first: Numbered, present: Sequence[Numbered]) -> list[Numbered]:
    """A mention, and those in one list with it."""
    found = [first]
    for _, one in found:
        for number, other in present:
            gap = one.sentence[min(one.end, other.end) : max(one.start, other.start)]
            if _JOINT.fullmatch(gap) and (number, other) not in found:
                found.append((number, other))
    return found
