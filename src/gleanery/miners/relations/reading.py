"""The mentions that no seed explains. The reader is asked of the most doubtful, within a budget."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import NamedTuple

from gleanery.language.neural.oracle import Oracle, Prediction
from gleanery.miners.relations import signs
from gleanery.miners.relations.articles import Article, EncodedSentence, Mention
from gleanery.miners.relations.extraction import Finding, Found
from gleanery.miners.relations.items import links_of
from gleanery.miners.relations.questions import STAND_IN, Wanted
from gleanery.miners.relations.signs import Signs
from gleanery.miners.relations.words import SINGLE, UNSEXED

FOUND_BY = {"unread": "signs", "read": "reader"}
LONGEST_PASSAGE = 600
"""In characters."""
WORTH_ASKING = 0.04
"""The chance from which the reader is asked of a built-in relation."""
LIKELY = {"unread": 0.85, "read": 0.5}
"""The chance from which a mention is given. Signs alone mislead more often in a long narrative
than in the paragraphs that they were weighed on."""
_WITHIN = re.compile(r"[ -]?| of (?:the )?")


class Candidate(NamedTuple):
    mention: Mention
    at: int
    """Its offset in the passage."""
    signs: Signs

    def weighed(self, answer: Prediction | None) -> Signs:
        end = self.at + self.mention.end - self.mention.start
        return signs.with_answer(self.signs, answer, self.at, end) if answer else self.signs


class Question(NamedTuple):
    doubt: float
    """How much an answer is likely to tell."""
    wanted: Wanted
    passage: str
    candidates: list[Candidate]

    @property
    def tokens(self) -> int:
        return (len(self.wanted.question) + len(self.passage)) // 4


def questions(article: Article, named: Sequence[Wanted]) -> Iterator[Question]:
    """For each sentence's leads and each named relation, about the mentions that may be objects."""
    for sentence in article.sentences:
        if len(range(*sentence.span)) > LONGEST_PASSAGE:
            continue
        for wanted in (*signs.built_ins(sentence), *(named if sentence.subject else ())):
            seen = signs.candidates(article, sentence, wanted)
            chances = {m: signs.chance("unread", each) for m, each in seen.items()}
            if own := [m for m in seen if wanted.cues or chances[m] >= WORTH_ASKING]:
                passage, places = _passage(article.document.text, sentence, own)
                doubt = sum(chances[m] * (1 - chances[m]) for m in own)
                candidates = [Candidate(m, at, seen[m]) for m, at in places.items()]
                yield Question(doubt, wanted, passage, candidates)


def promising(
    article: Article, named: Sequence[Wanted], found: Sequence[Finding]
) -> Iterator[Question]:
    """The same where answers teach nothing: a built-in relation's doubt is the rows that a token
    is likely to add to those `found`."""
    known = {(UNSEXED.get(f.relation, f.relation), m.entity) for f in found for m in f.mentions}
    settled = SINGLE.intersection(seed.relation for seed in article.seeds)
    for question in questions(article, named):
        relation = question.wanted.relation
        new = (c for c in question.candidates if (relation, c.mention.entity) not in known)
        chances = [signs.chance("unread", each.signs) for each in new if relation not in settled]
        rows = sum(chance for chance in chances if chance < LIKELY["unread"])
        yield question if question.wanted.cues else question._replace(doubt=rows / question.tokens)


def _passage(
    text: str, sentence: EncodedSentence, mentions: Sequence[Mention]
) -> tuple[str, dict[Mention, int]]:
    """With a stand-in for the subject, whom the reader can't tell from relatives of one name."""
    places: dict[Mention, int] = {}
    passage, done = "", sentence.span[0]
    for start, end, owns in (*sentence.subject, (sentence.span[1], 0, False)):
        places |= {m: len(passage) + m.start - done for m in mentions if done <= m.start < start}
        passage += text[done:start] + (STAND_IN + ("'s" if owns else "") if end else "")
        done = end
    return passage, places


@dataclass
class Reader:
    oracle: Oracle | None
    """With none, the signs alone decide."""
    named: Sequence[Wanted] = ()
    unwanted: Container[str] = ()
    counts: Counter[str] = field(default_factory=Counter)

    def findings(self, open: Mapping[Article, Sequence[Question]], tokens: int) -> Found:
        """The built-in relations have this many tokens together, and each named one as many."""
        every = [
            (article, question)
            for article, own in open.items()
            for question in own
            if question.wanted.cues or question.wanted.relation not in self.unwanted
        ]
        answers = self._answers(every, tokens)
        found: Found = {article: [] for article in open}
        for at, (article, question) in enumerate(every):
            found[article] += _likely(article, question, answers.get(at))
        named = {wanted.relation for wanted in self.named}
        return {article: list(_surest(own, named)) for article, own in found.items()}

    def _answers(
        self, every: Sequence[tuple[Article, Question]], tokens: int
    ) -> dict[int, Prediction]:
        if not self.oracle:
            return {}
        spent: Counter[str] = Counter()
        asked = {}
        for at, (article, question) in sorted(enumerate(every), key=lambda n: -n[1][1].doubt):
            wanted = question.wanted
            purse = wanted.relation if wanted.cues else ""
            spent[purse] += question.tokens
            if spent[purse] <= tokens:
                asked[at] = article.document.id, wanted.question, question.passage
            elif question.doubt >= WORTH_ASKING:
                self.counts["questions left unasked"] += 1
        self.counts["questions asked"] += len(asked)
        answers = self.oracle.answers(list(asked.values()), "Asking the reader")
        return dict(zip(asked, answers, strict=True))


def _likely(article: Article, question: Question, answer: Prediction | None) -> list[Finding]:
    """The likely candidates. Those that make one phrase, date or address are joined."""
    found: list[Finding] = []
    model, relation = "read" if answer else "unread", question.wanted.relation
    for candidate in question.candidates:
        m, chance = candidate.mention, signs.chance(model, candidate.weighed(answer))
        if chance < LIKELY[model]:
            continue
        if found and _goes_on(article, found[-1].mentions[-1], m):
            found[-1] = replace(found[-1], end=m.end, mentions=(*found[-1].mentions, m))
        else:
            found.append(Finding(m.start, m.end, relation, chance, (m,), FOUND_BY[model]))
    return found


def _surest(found: Iterable[Finding], named: Container[str]) -> Iterator[Finding]:
    """A mention has one built-in relation at most."""
    taken: set[Mention] = set()
    for finding in sorted(found, key=attrgetter("confidence"), reverse=True):
        if finding.relation in named:
            yield finding
        elif taken.isdisjoint(finding.mentions):
            taken.update(finding.mentions)
            yield finding


def _goes_on(article: Article, last: Mention, mention: Mention) -> bool:
    gap = article.document.text[last.end : mention.start]
    address = gap == ", " and mention.kind in ("Place", "Year") and not links_of(article.document)
    return address or bool(_WITHIN.fullmatch(gap))
