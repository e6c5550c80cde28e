"""Every phrase that a cue could give to each column, with the general signs that speak for it.

The untaught miner weighs only nouns of the kind that a column's name implies. Examples can show
that a verb, an adjective or a pronoun belongs there, so here nothing is ruled out.
"""

import math
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gleanery.language.mentions import Mention
from gleanery.language.tree import Token
from gleanery.miners.columns import answers
from gleanery.miners.columns.regression import Numbers
from gleanery.miners.events import candidates, fitted
from gleanery.miners.events.asking import Asker, Survey
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.weighing import Proposal

_OTHER_HEADS = frozenset(["CD", "JJ", "JJR", *answers.PRONOUNS])
_OF_PHRASE = (
    *("bias", "role", "pronoun", "verb", "adjective", "name", "modifier", "the cue itself"),
    *("path's length", "distance", "cue", "sentence's length"),
)
_OF_CELL = ("proposed", "kept", "reader", "reader, if answerable", "in the answer", "learner")
_OF_KIND = ("pattern", "of its kind")
_OF_OTHERS = ("reader", "proposed", "pattern")
SIGNS = (*_OF_PHRASE, *_OF_CELL, *_OF_KIND, *(f"{name} elsewhere" for name in _OF_OTHERS))


class Phrase(NamedTuple):
    cue: Cue
    token: Token
    path: str


class Offers:
    """Its arrays have a row for each phrase, and a column for each survey."""

    def __init__(
        self,
        surveys: Sequence[Survey],
        asker: Asker,
        proposals: Sequence[Proposal],
        kept: Mapping[Cue, Mapping[str, Sequence[Mention]]],
        marked: Collection[Token],
    ) -> None:
        """`kept` is what the untaught miner chose. The `marked` tokens are examples' values."""
        self.surveys, self.asker = surveys, asker
        self.columns = {survey.heading.name: at for at, survey in enumerate(surveys)}
        self.proposals = {(p.cue, p.token, self.columns[p.heading.name]): p for p in proposals}
        self.phrases: list[Phrase] = []
        self.rows: dict[Cue, dict[Token, int]] = {}
        for cue in asker.cues:
            found = self._phrases(cue, marked)
            self.rows[cue] = {p.token: at for at, p in enumerate(found, len(self.phrases))}
            self.phrases += found
        shape = len(self.phrases), len(surveys)
        self._signs = {name: np.zeros(shape) for name in _OF_CELL}
        self._note_proposals(kept)
        for column, survey in enumerate(surveys):
            self._note_answers(column, survey)
        self._note_phrases()

    def sign(self, name: str) -> Numbers:
        return np.broadcast_to(self._signs[name], self._signs["kept"].shape)

    def kept(self, cue: Cue) -> dict[tuple[int, int], list[Mention]]:
        """What the untaught miner chose for it, by row and column."""
        return {
            (row, column): [self.proposals[cue, token, column].mention]
            for token, row in self.rows[cue].items()
            for column in np.flatnonzero(self._signs["kept"][row]).tolist()
        }

    def odds(self) -> Numbers:
        """The log odds of each cell, in a table of any topic."""
        weights = fitted.WEIGHTS["offer"]
        return np.asarray(sum(weights.get(name, 0) * self.sign(name) for name in SIGNS))

    def _phrases(self, cue: Cue, marked: Collection[Token]) -> list[Phrase]:
        known = self.asker.candidates[cue]
        chosen = {t for s in self.surveys if (reply := s.replies.get(cue)) for t in reply.choices}
        found = []
        for token in cue.clause.sentence.tokens:
            wanted = token in chosen or token in marked
            if token in known:
                found.append(Phrase(cue, token, known[token].path))
            elif wanted or _can_head(token):
                path = candidates.path_between(cue.clause.token, token)
                if wanted or path != candidates.FAR:
                    found.append(Phrase(cue, token, path))
        return found

    def _note_proposals(self, kept: Mapping[Cue, Mapping[str, Sequence[Mention]]]) -> None:
        for (cue, token, column), each in self.proposals.items():
            cell, chosen = (self.rows[cue][token], column), kept.get(cue, {})
            self._signs["proposed"][cell] = each.mention.chance
            self._signs["kept"][cell] = each.mention in chosen.get(each.heading.name, ())

    def _note_answers(self, column: int, survey: Survey) -> None:
        signs = {name: own[:, column] for name, own in self._signs.items()}
        for cue, rows in self.rows.items():
            for token, share in survey.expected[cue].items():
                signs["learner"][rows[token]] = math.sqrt(share)
            if reply := survey.replies.get(cue):
                for token, choice in reply.choices.items():
                    signs["in the answer"][rows[token]] = 1
                    signs["reader"][rows[token]] = math.sqrt(min(choice.share, 1))
                    signs["reader, if answerable"][rows[token]] = math.sqrt(reply.share(token))

    def _note_phrases(self) -> None:
        roles = [
            each.role if (each := self.asker.candidates[cue].get(token)) else None
            for cue, token, _ in self.phrases
        ]
        own = np.array([*map(_of_phrase, self.phrases, map(bool, roles))], float)
        own = own.reshape(len(roles), len(_OF_PHRASE), 1)
        self._signs |= {name: own[:, at] for at, name in enumerate(_OF_PHRASE)}
        headings = [survey.heading for survey in self.surveys]
        matched = [[bool(role) and role == h.role for role in roles] for h in headings]
        fitting = [[answers.admits(h, p.token) for p in self.phrases] for h in headings]
        for name, table in zip(_OF_KIND, (matched, fitting), strict=True):
            self._signs[name] = np.array(table, float).T
        for name in _OF_OTHERS:
            self._signs[f"{name} elsewhere"] = elsewhere(self._signs[name])


def elsewhere(sizes: Numbers) -> Numbers:
    """For each cell, the largest in the other columns of its row."""
    others = (np.delete(sizes, at, axis=1) for at in range(sizes.shape[1]))
    return np.stack([each.max(axis=1, initial=0) for each in others], axis=1)


def _can_head(token: Token) -> bool:
    wordy = token.is_verb or token.is_noun or token.value or token.tag in _OTHER_HEADS
    return bool(wordy or token.name) and token.dep not in ("aux", "auxpass", "det")


def _of_phrase(phrase: Phrase, has_role: bool) -> tuple[float, ...]:
    """In the order of `_OF_PHRASE`."""
    cue, token, path = phrase
    return (
        1,
        has_role,
        token.tag in answers.PRONOUNS,
        token.is_verb,
        token.tag in ("JJ", "JJR", "RB"),
        bool(token.name),
        token.dep in ("compound", "amod", "nummod"),
        token is cue.clause.token,
        (candidates.LONGEST_PATH + 1 if path == candidates.FAR else len(path.split())) / 3,
        math.log1p(abs(token.start - cue.clause.token.start) / 6),
        fitted.odds(cue.chance) / 3,
        math.log(max(len(cue.clause.sentence.tokens), 12) / 25),
    )
