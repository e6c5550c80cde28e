"""The reader as an oracle: it is asked of the mentions that no seed explains, within a budget."""

import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from gleanery.language.hierarchy import is_person_noun
from gleanery.language.neural.oracle import Oracle, Prediction
from gleanery.miners.relations.articles import Article, EncodedSentence, Mention
from gleanery.miners.relations.extraction import Finding, Found
from gleanery.miners.relations.items import links_of
from gleanery.miners.relations.questions import STAND_IN, Wanted, built_in
from gleanery.miners.relations.words import SINGLE, UNSEXED

FOUND_BY = "reader"
LONGEST_PASSAGE = 600
"""In characters."""
REACH, UNCUED = 50, 1000
"""The farthest that a lead's object is looked for, and the distance of a sentence with no cue."""
LEAST_ODDS, UNCUED_ODDS, LEAST_SHARE = 8, 14, 0.4
SURE = 0.7
"""The confidence of an answer that has the whole share."""
_WITHIN = re.compile(r"[ -]?| of (?:the )?")


class Question(NamedTuple):
    distance: int
    """From its cue to the first of its mentions. The nearer, the likelier is an answer."""
    wanted: Wanted
    passage: str
    mentions: dict[Mention, int]
    """Those that may be the answer, each with its offset in the passage."""


def questions(article: Article, named: Sequence[Wanted]) -> Iterator[Question]:
    """For each lead and each named relation, about the mentions that may be its objects."""
    text = article.document.text
    for sentence in article.sentences:
        start, end = sentence.span
        if not sentence.subject or end - start > LONGEST_PASSAGE:
            continue
        asserted = (m for m in sentence.mentions if m and not m.hedge)
        mentions = [m for m in asserted if not text.startswith(("'", "’"), m.end)]
        for relation, own, distance in _following(text, sentence.leads, mentions):
            yield Question(distance, built_in(relation), *_passage(text, sentence, own))
        for wanted in named:
            cues = list(wanted.cues.finditer(text, start, end)) if wanted.cues else []
            fitting = (m for m in mentions if m.remove < 2 and _fits(m, wanted))
            if own := [m for m in fitting if cues or not m.seed]:
                gaps = (abs(m.start - cue.end()) for cue in cues for m in own)
                yield Question(min(gaps, default=UNCUED), wanted, *_passage(text, sentence, own))


def _following(
    text: str, leads: Iterable[tuple[int, str]], mentions: Sequence[Mention]
) -> Iterator[tuple[str, list[Mention], int]]:
    """The names after each relation's leads that no seed has, short of any other relative's."""
    taken: set[tuple[str, Mention]] = set()
    for at, relation in leads:
        is_kin, wanted = relation in UNSEXED, built_in(relation)
        after = [m for m in mentions if m.start >= at]
        if relation != "parent":  # "The son of Tom and his wife Ann"
            after = list(takewhile(lambda m: m.kind != "Relative", after))
        names = (m for m in after if m.entity and not is_person_noun(m.entity.lower()))
        typed = (m for m in names if _fits(m, wanted) or text[at : m.start] == " in ")
        own = [m for m in typed if not m.seed and (is_kin or not m.remove)]
        if own and (relation, own[0]) not in taken:
            taken.update((relation, m) for m in own)
            last = max((m.end for m in after if m.seed and m.end <= own[0].start), default=at)
            if own[0].start - last <= REACH and (last == at or relation not in SINGLE):
                yield relation, own, own[0].start - last


def _fits(mention: Mention, wanted: Wanted) -> bool:
    return not wanted.kinds or mention.kind in wanted.kinds or mention.type in wanted.kinds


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
    oracle: Oracle
    named: Sequence[Wanted]
    unwanted: Container[str] = ()
    counts: Counter[str] = field(default_factory=Counter)

    def findings(self, open: Mapping[Article, Sequence[Question]], tokens: int) -> Found:
        """The built-in relations have this many tokens together, and each named one as many."""
        every = [(question, article) for article, own in open.items() for question in own]
        spent: Counter[str] = Counter()
        asked = []
        for question, article in sorted(every, key=lambda pair: pair[0].distance):
            purse = question.wanted.relation if question.wanted.cues else ""
            if purse or question.wanted.relation not in self.unwanted:
                spent[purse] += (len(question.wanted.question) + len(question.passage)) // 4
                if spent[purse] <= tokens:
                    asked.append((question, article))
                elif question.distance < UNCUED:
                    self.counts["questions left unasked"] += 1
        self.counts["questions asked"] += len(asked)
        texts = [(a.document.id, q.wanted.question, q.passage) for q, a in asked]
        found: Found = {article: [] for article in open}
        answers = self.oracle.answers(texts, "Asking the reader")
        for (question, article), answer in zip(asked, answers, strict=True):
            found[article] += _answered(article, question, answer)
        return found


def _answered(article: Article, question: Question, answer: Prediction) -> Iterator[Finding]:
    """The mentions within the answer. Those that make one phrase, date or address are joined."""
    least = UNCUED_ODDS if question.distance == UNCUED else LEAST_ODDS
    runs: list[tuple[list[Mention], float]] = []
    for mention, at in question.mentions.items() if answer.odds >= least else ():
        size = mention.end - mention.start
        share = sum(p for a, b, p in answer.spans if 2 * (min(b, at + size) - max(a, at)) >= size)
        if share < LEAST_SHARE:
            continue
        if runs and _goes_on(article, runs[-1][0][-1], mention):
            runs[-1][0].append(mention)
        else:
            runs.append(([mention], SURE * min(share, 1) ** 0.5))
    for run, sure in runs:
        relation = question.wanted.relation
        yield Finding(run[0].start, run[-1].end, relation, sure, tuple(run), FOUND_BY)


def _goes_on(article: Article, last: Mention, mention: Mention) -> bool:
    gap = article.document.text[last.end : mention.start]
    address = gap == ", " and mention.kind in ("Place", "Year") and not links_of(article.document)
    return address or bool(_WITHIN.fullmatch(gap))
