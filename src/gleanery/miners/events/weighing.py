"""Step 8: one probability for each value, from the reader, the learner and the patterns."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from gleanery.language import coreference
from gleanery.language.analyser import Analyser
from gleanery.language.mentions import Mention
from gleanery.language.tree import Token
from gleanery.miners.columns import answers
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.slots import AS, CAUSE, EMPLOYER, PLACE, SITE
from gleanery.miners.events import fillers, fitted
from gleanery.miners.events.asking import Asker, Survey
from gleanery.miners.events.candidates import Candidate
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.settings import SETTINGS

_REASONS = ("for", "over", "after", "due", "because", "to", "of", "in", "with")
"""The slots in which a reason or a purpose can stand."""
Support = dict[Cue, dict[Token, float]]
"""For each cue, the phrases that are worth weighing, with a first guess at their chance."""


class Proposal(NamedTuple):
    cue: Cue
    token: Token
    heading: Heading
    mention: Mention
    signs: fitted.Signs


def proposals(
    surveys: Sequence[Survey], others: Sequence[Survey], asker: Asker, analyser: Analyser
) -> list[Proposal]:
    """The phrases that anything speaks for in those columns. `others` are the rest of the table."""
    support = {each.heading: _support(each, asker) for each in (*surveys, *others)}
    needed = [
        (cue.clause.text, number)
        for survey in surveys
        for cue, own in support[survey.heading].items()
        for token in own
        if not asker.candidate(cue, token).mention
        for number in coreference.context(cue.clause.text, cue.clause.number, token)
    ]
    analyser.parse(needed, "Reading the sentences they refer to")
    wordings = _wordings(asker.cues, list(support.values()))
    return [
        proposal
        for survey in surveys
        for proposal in _Scales(survey, support, wordings, asker).proposals()
    ]


class _Scales:
    """Weighs the values of one column."""

    def __init__(
        self,
        survey: Survey,
        support: dict[Heading, Support],
        wordings: dict[str, float],
        asker: Asker,
    ) -> None:
        self._survey, self._asker, self._wordings = survey, asker, wordings
        heading = self._heading = survey.heading
        self._rivals = [own for other, own in support.items() if other != heading]
        self._other_roles = {CAUSE, PLACE, SITE, *(each.role for each in support)}
        self._other_roles -= {None, heading.role}
        self._mentions: dict[tuple[Cue, Token], Mention] = {}
        self._told: defaultdict[object, dict[int, float]] = defaultdict(dict)
        """How strongly each sentence of a document gives a value."""
        sizes = {True: 0.0, False: 0.0}
        for cue, own in support[heading].items():
            clause, reply = cue.clause, survey.replies.get(cue)
            for token, size in own.items():
                each = asker.candidate(cue, token)
                meant = each.mention or coreference.resolver(clause.text, asker.types).resolve(
                    clause.number, token
                )
                settled = heading.discovered and each.role and each.role == heading.role
                choice = reply.choices.get(token) if reply and not settled else None
                mention = fillers.value(meant, clause.sentence, token, choice, clause)
                if mention and self._fits(each, mention):
                    self._mentions[cue, token] = mention
                    told = self._told[clause.text, mention.key]
                    told[clause.number] = max(told.get(clause.number, 0), size * cue.chance)
                    sizes[mention.form == "name"] += size * cue.chance
        self._named = (sizes[True] + 0.5) / (sum(sizes.values()) + 1)

    def proposals(self) -> Iterator[Proposal]:
        for (cue, token), mention in self._mentions.items():
            signs, reply = self._signs(cue, token, mention), self._survey.replies.get(cue)
            ways = [f"reader: {reply.question}"] if reply and reply.share(token) >= 0.1 else []
            if signs["pattern"] or signs["learner"] >= 0.45 or not ways:
                ways.append(f"pattern: {self._asker.candidate(cue, token).name}")
            chance, matched = fitted.chance("value", signs), bool(signs["pattern"])
            weighed = replace(mention, chance=chance, found_by=tuple(ways), is_argument=matched)
            yield Proposal(cue, token, self._heading, weighed, signs)

    def _signs(self, cue: Cue, token: Token, mention: Mention) -> fitted.Signs:
        clause, reply = cue.clause, self._survey.replies.get(cue)
        each = self._asker.candidate(cue, token)
        learned = math.sqrt(self._survey.expected[cue].get(token, 0))
        matched = bool(each.role) and each.role == self._heading.role
        told = self._told[clause.text, mention.key]
        repeats = sum(size for number, size in told.items() if number != clause.number)
        place, at = mention.evidence[0], clause.sentence.evidence(clause.token.start).start
        return {
            "reader": math.sqrt(reply.share(token)) if reply else 0,
            "learner": learned,
            "learner, unread": 0 if reply else learned,
            "pattern": matched,
            "pattern's confidence": fitted.odds(cue.sureness) if matched else 0,
            "in another role": each.role in self._other_roles,
            "in another column": max((r[cue].get(token, 0) for r in self._rivals), default=0),
            "cue": fitted.odds(cue.chance),
            "wording's answers": self._wordings[clause.frame.word] if cue.is_new else 0,
            "new wording": cue.is_new,
            "repeated": math.log1p(repeats),
            "unnamed among names": 0 if mention.form == "name" else self._named**2,
            "resolved": len(mention.evidence) > 1,
            "holds the cue": place.start <= at < place.end,
            "lead": clause.is_lead,
            "sentence's length": math.log(max(len(clause.sentence.tokens), 12) / 25),
        }

    def _fits(self, candidate: Candidate, mention: Mention) -> bool:
        """Whether nothing rules the value out, such as a column of its own among the patterns'."""
        heading = self._heading
        if heading.discovered and candidate.role in (CAUSE, EMPLOYER, AS):
            return False
        if mention.inferred and not candidate.role:
            return False
        if heading.kind == "reason" and candidate.role and candidate.role.label not in _REASONS:
            return False
        if heading.kind == "thing" and mention.vague and heading.pattern.search(mention.head):
            return False  # "The affected product" is named elsewhere, if at all.
        own = candidate.role and candidate.role == heading.role and not heading.type
        return bool(own) or not fillers.is_misfit(
            heading, mention, candidate.token, self._asker.types
        )


def _support(survey: Survey, asker: Asker) -> Support:
    found = {}
    for cue in asker.cues:
        reply, own = survey.replies.get(cue), survey.expected[cue]
        if reply:
            tokens = (t for t in (*own, *reply.choices) if answers.admits(survey.heading, t))
            own = {t: (reply.share(t) + own.get(t, reply.share(t))) / 2 for t in tokens}
        found[cue] = {token: size for token, size in own.items() if size >= SETTINGS.least_support}
        for token, each in asker.candidates[cue].items():
            if each.role and each.role == survey.heading.role:
                found[cue][token] = own.get(token, 0)
    return found


def _wordings(cues: Sequence[Cue], columns: Sequence[Support]) -> dict[str, float]:
    """How much more fully the reader answers with each word as the cue than with the query's."""
    sizes = {
        cue: sum(max(c[cue].values(), default=0) for c in columns) / len(columns) for cue in cues
    }
    asked = [size for cue, size in sizes.items() if cue.source == "asked"]
    usual = sum(asked) / max(len(asked), 1)
    gains = defaultdict(list)
    for cue, size in sizes.items():
        gains[cue.clause.frame.word].append(size - usual)
    return {word: sum(own) / (len(own) + 3) for word, own in gains.items()}
