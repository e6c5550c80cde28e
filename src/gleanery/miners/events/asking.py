"""Step 6: asking the reader about a bounded sample of the cues, and learning from its answers.

The budget is in tokens, estimated from characters. One in seconds would make the answer depend on
the machine and its load.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field

import numpy as np
from threadpoolctl import threadpool_limits

from gleanery.language.hierarchy import Hierarchy
from gleanery.language.neural.oracle import Oracle
from gleanery.language.tree import Token
from gleanery.miners.columns import answers
from gleanery.miners.columns.answers import Choice, admits
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.slots import ENTITY, OBJECT, SUBJECT, Role
from gleanery.miners.events import candidates, learner, wording
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.candidates import Candidate
from gleanery.miners.events.cues import Cue, turns
from gleanery.miners.events.learner import Learner
from gleanery.miners.events.settings import SETTINGS
from gleanery.miners.events.subtrees import Patterns

STEP = "Asking the reader"


@dataclass(slots=True)
class Reply:
    question: str
    odds: float
    choices: dict[Token, Choice]
    spans: list[tuple[int, int, float]]
    """The likeliest answers' offsets in the sentence, each with its share."""
    lift: float = 0
    """Added to the odds, since the reader doubts some wordings whatever the passage."""

    @property
    def answerable(self) -> float:
        return answers.answerable(self.odds + self.lift)

    def share(self, token: Token) -> float:
        choice = self.choices.get(token)
        return min(choice.share, 1) * self.answerable if choice else 0


@dataclass
class Survey:
    """What is known of one column."""

    heading: Heading
    replies: dict[Cue, Reply] = field(default_factory=dict)
    expected: dict[Cue, dict[Token, float]] = field(default_factory=dict)
    """The share of the reader's answer that the learner expects for each phrase."""
    tokens: int = 0
    lift: float = 0


class Asker:
    def __init__(
        self,
        cues: Sequence[Cue],
        known: PatternSet,
        patterns: Patterns,
        types: Hierarchy,
        oracle: Oracle,
    ) -> None:
        self.cues, self.known, self.types, self.oracle = cues, known, types, oracle
        self.candidates = {cue: candidates.of_cue(cue, patterns, types) for cue in cues}
        self._all = [each for own in self.candidates.values() for each in own.values()]
        homes = {learner.head(c): c.cue.clause.text.document.id for c in reversed(self._all)}
        counts = Counter(filter(None, map(learner.head, self._all)))
        words = [word for word, _ in counts.most_common(SETTINGS.most_compared_words)]
        vectors = oracle.vectors([(homes[word], word) for word in words], "Searching by meaning")
        self._learner = Learner(self._all, {word: at for at, word in enumerate(words)}, vectors)

    def candidate(self, cue: Cue, token: Token) -> Candidate:
        """The cue's candidate at that token, or a new one if only the reader thought of it."""
        return self.candidates[cue].get(token) or candidates.candidate(cue, token, self.types)

    def fits(self, headings: Sequence[Heading], taken: Set[Role]) -> dict[tuple[str, Role], float]:
        """How often the reader, asked by a column's name, answers with a role's filler."""
        having = defaultdict(list)
        for cue in sorted(self.cues, key=lambda cue: cue.clause.lot):
            for role in {each.role for each in self.candidates[cue].values() if each.role}:
                having[role].append(cue)
        most = max(map(len, having.values()), default=0)
        common = sorted(having.keys() - taken, key=lambda role: (-len(having[role]), role))
        usual = {
            r: having[r][: SETTINGS.probes]
            for r in common
            if len(having[r]) >= max(most / 20, min(most / 3, 3))
        }
        parties = [heading for heading in headings if heading.kind == "party"]
        fits = {}
        for heading in headings:
            roles = [r for r in usual if (r.kind != ENTITY) == (heading.kind == "number")][:4]
            sample = list(dict.fromkeys(cue for role in roles for cue in usual[role]))
            asked = {c: heading.question or wording.by_name(heading, c, self.known) for c in sample}
            replies = self._replies(heading, asked, STEP)
            for reply in replies.values():
                reply.lift = 3
            for role in roles:
                shares = [
                    max(
                        replies[cue].share(t)
                        for t, c in self.candidates[cue].items()
                        if c.role == role
                    )
                    for cue in usual[role]
                ]
                prior = _prior(heading, role, self.known, first=heading in parties[:1])
                fit = (sum(shares) + prior) / (len(shares) + 1)
                if heading.kind == "party":  # The reader hardly knows such nouns as "recipient".
                    fit *= 0.5 + 2 * self.known.party_share(role)
                if fit >= SETTINGS.least_fit:
                    fits[heading.name, role] = fit * (len(having[role]) / most) ** 0.35
        return fits

    def survey(self, heading: Heading, budget: float) -> Survey:
        """Asks about one column: first the likeliest cues, and then the doubtful ones."""
        survey = Survey(heading)
        open = [c for c in self.cues if any(admits(heading, t) for t in c.clause.sentence.tokens)]
        # The examples' cues come last, so that the others are asked about as they were without.
        shown = [cue for cue in open if cue.source == "example"]
        open = [cue for cue in open if cue.source != "example"]
        worth = {}
        for cue, turn in turns(sorted(open, key=lambda c: (-round(c.chance, 1), c.clause.lot))):
            score = max((each.score for each in self.candidates[cue].values()), default=0)
            worth[cue] = cue.chance * (1 + score) ** 0.05 * turn**-0.2
        self._ask(survey, sorted(worth, key=lambda cue: -worth[cue]), budget * SETTINGS.first_round)
        if rest := [cue for cue in open if cue not in survey.replies]:
            self._learn(survey)

            def doubt(cue: Cue) -> float:
                best = max(survey.expected[cue].values(), default=0)
                return cue.chance * best * (1 - best)

            self._ask(survey, sorted(rest, key=lambda cue: -round(doubt(cue), 3)), budget)
        spent = survey.tokens
        self._ask(survey, shown, spent + SETTINGS.example_tokens)
        survey.tokens = spent
        self._learn(survey)
        return survey

    def _ask(self, survey: Survey, cues: Iterable[Cue], budget: float) -> None:
        chosen, seen = {}, set()
        for cue in cues:
            asked = wording.question(survey.heading, cue, self.known), cue.passage[1]
            cost = 0 if asked in seen else tokens(*asked)
            if survey.tokens + cost <= budget:
                survey.tokens += cost
                chosen[cue] = asked[0]
                seen.add(asked)
            elif survey.tokens > budget - 50:
                break
        step = f"{STEP} for “{survey.heading.name}”"
        survey.replies |= self._replies(survey.heading, chosen, step)

    def _replies(
        self, heading: Heading, questions: Mapping[Cue, str], step: str
    ) -> dict[Cue, Reply]:
        asked = [(c.clause.text.document.id, questions[c], c.passage[1]) for c in questions]
        replies = {}
        for cue, answer in zip(questions, self.oracle.answers(asked, step), strict=True):
            choices = answers.choices(answer, cue.clause.sentence, -cue.passage[0], heading)
            spans = [(a + cue.passage[0], b + cue.passage[0], p) for a, b, p in answer.spans]
            replies[cue] = Reply(questions[cue], answer.odds, choices, spans)
        return replies

    def _learn(self, survey: Survey) -> None:
        odds = [reply.odds for cue, reply in survey.replies.items() if cue.source == "asked"]
        lift = (
            min(max(3 - np.quantile(odds, 0.8), 0), 6) * len(odds) / (len(odds) + 10) if odds else 0
        )
        for reply in survey.replies.values():
            reply.lift = survey.lift = float(lift)

        def share(each: Candidate) -> float:
            reply = survey.replies.get(each.cue)
            return reply.share(each.token) * admits(survey.heading, each.token) if reply else np.nan

        with threadpool_limits(1):  # Its products are small, and threads would only wait.
            expected = self._learner.predict(np.array(list(map(share, self._all)), dtype=float))
        figures = iter(expected.tolist())
        for cue, own in self.candidates.items():
            pairs = [(token, next(figures)) for token in own]
            survey.expected[cue] = {
                t: p for t, p in pairs if p >= 0.01 and admits(survey.heading, t)
            }


def _prior(heading: Heading, role: Role, known: PatternSet, first: bool) -> float:
    """A first guess at a fit: the first company is mostly the doer, and a thing the object."""
    party = known.party_share(role) >= 0.4
    if heading.kind == "party":
        return float(first and role == SUBJECT and party and bool(heading.type))
    return 0.7 * (heading.kind == "thing" and role == OBJECT and known.party_share(role) <= 0.4)


def tokens(question: str, passage: str) -> int:
    """Estimates how many tokens the reader will make of them."""
    return 4 + (len(question) + len(passage)) * 2 // 9
