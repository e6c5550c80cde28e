"""Step 9: asking about an event's blank cells in the rest of its document."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gleanery.language import coreference
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.mentions import Mention
from gleanery.language.neural.oracle import Answer
from gleanery.language.reading import Reader, Text
from gleanery.language.tree import Token
from gleanery.language.values import find_values
from gleanery.tables import asking, candidates, fillers, fitted, placing, selection, wording
from gleanery.tables.asking import Asker, Lesson
from gleanery.tables.cues import Cue
from gleanery.tables.events import Event
from gleanery.tables.headings import Heading
from gleanery.tables.settings import SETTINGS
from gleanery.tables.slots import Role

_VALUES = {"money": ("Money", "UnitPrice"), "time": ("Date", "Time", "Period")}


class Blank(NamedTuple):
    event: Event
    cue: Cue
    numbers: list[int]
    """The sentences to read, in order."""
    question: str
    alone: bool
    """Whether the document tells of no other event."""

    @property
    def words(self) -> list[str]:
        text = self.cue.clause.text
        return [text.sentence(number).cased.replace("\n", " ") for number in self.numbers]


class Guess(NamedTuple):
    mention: Mention
    signs: fitted.Signs


def fill(
    events: Sequence[Event],
    lesson: Lesson,
    key: Role,
    cues: Mapping[Token, Cue],
    asker: Asker,
    reader: Reader,
    budget: float,
) -> None:
    """The surest events' blanks come first."""
    heading, role = lesson.heading, placing.own_role(lesson.heading)
    chosen, asked = [], []
    for blank in _blanks(events, heading, key, cues, asker):
        passage = " ".join(blank.words)
        if (cost := asking.tokens(blank.question, passage)) > budget:
            break
        budget -= cost
        lesson.tokens += cost
        chosen.append(blank)
        asked.append((blank.cue.clause.text.document.id, blank.question, passage))
    answers = asker.oracle.answers(asked, f"Looking further for “{heading.name}”")
    likely = [
        (b, a)
        for b, a in zip(chosen, answers, strict=True)
        if a.odds + lesson.lift > SETTINGS.least_odds
    ]
    step = "Reading the sentences with the answers"
    reader.parse([(b.cue.clause.text, n) for b, a in likely for n, _ in _answering(b, a)], step)
    filled = [m for event in events for m in event.cells.get(role, ())]
    kinds = Counter(_kind(mention, asker) for mention in filled)
    usual = {kind: count / (len(filled) + 2) for kind, count in kinds.items()}
    share = sum(role in event.cells for event in events) / max(len(events), 1)
    least = selection.least_chance([mention.chance for mention in filled])
    for blank, answer in likely:
        guesses = list(_guesses(blank, answer, heading, usual, share, lesson.lift, asker))
        good = [g for g in guesses if g.mention.chance >= least]
        if best := max(good, key=lambda guess: guess.mention.chance, default=None):
            listed = [g.mention for g in good if g is not best and g.signs["listed"]]
            blank.event.cells[role] = [best.mention, *listed]


def _blanks(
    events: Sequence[Event], heading: Heading, key: Role, cues: Mapping[Token, Cue], asker: Asker
) -> Iterator[Blank]:
    role = placing.own_role(heading)
    sure = [event for event in events if event.best_chance >= SETTINGS.sure_value]
    told: defaultdict[Text, dict[int, set[Event]]] = defaultdict(lambda: defaultdict(set))
    for event in sure:
        for report in event.reports:
            told[report.clause.text][report.clause.number].add(event)
    for event in sorted(sure, key=lambda event: -round(event.best_chance, 1)):
        if role in event.cells:
            continue
        cue = cues[event.reports[0].clause.token]
        own = told[cue.clause.text]
        alone = all(each == {event} for each in own.values())
        others = {number for number, each in own.items() if event not in each}
        if numbers := _sentences(cue, heading, others):
            about = event.cells.get(key, [])[:1]
            question = wording.question(heading, cue, asker.known, about[0].text if about else "")
            yield Blank(event, cue, sorted([cue.clause.number, *numbers]), question, alone)


def _sentences(cue: Cue, heading: Heading, others: set[int]) -> list[int]:
    """Those most likely to hold the value: with the column's words, near the cue, or the lead."""
    text, own = cue.clause.text, cue.clause.number
    near = range(max(own - 2, 0), min(own + SETTINGS.reach, len(text.spans)))
    naming = set() if heading.discovered else set(text.find(heading.pattern))
    scores = {}
    for number in sorted({*near, text.lead, *sorted(naming)[:20]} - {own}):
        words = text.words(number)
        types = {found.type for found in find_values(words)} if heading.is_valued else None
        if types is not None and not types & set(_VALUES.get(heading.kind, types)):
            continue
        score = 1 / abs(number - own) + 0.1 * (number > own) + 0.6 * (number == text.lead)
        score += (number in naming) - 0.7 * (number in others)
        if score > 0.2:
            scores[number] = score
    chosen: list[int] = []
    room = SETTINGS.longest_passage
    for number in sorted(scores, key=lambda number: -scores[number]):
        if len(chosen) < 3 and len(text.words(number)) <= room:
            chosen.append(number)
            room -= len(text.words(number))
    return chosen


def _answering(blank: Blank, answer: Answer) -> Iterator[tuple[int, int]]:
    """The sentences in which an answer starts, each with its offset in the passage."""
    offset = 0
    for number, words in zip(blank.numbers, blank.words, strict=True):
        if any(offset <= start < offset + len(words) and p > 0.05 for start, _, p in answer.spans):
            yield number, offset
        offset += len(words) + 1


def _guesses(
    blank: Blank,
    answer: Answer,
    heading: Heading,
    usual: Mapping[tuple[str, str], float],
    share: float,
    lift: float,
    asker: Asker,
) -> Iterator[Guess]:
    text, event = blank.cue.clause.text, blank.event
    taken = {word for cell in event.cells.values() for mention in cell for word in mention.key}
    resolver = coreference.Resolver(text, asker.types)
    for number, offset in _answering(blank, answer):
        sentence = text.parsed[number]
        for token, choice in fillers.choices(answer, sentence, offset, heading).items():
            if choice.share < 0.1 or not candidates.admits(heading, token):
                continue
            meant = resolver.resolve(number, token)
            mention = fillers.value(meant, sentence, token, choice, blank.cue.clause)
            if not mention or fillers.is_misfit(heading, mention, token, asker.types):
                continue
            if taken.issuperset(set(mention.key) - FUNCTION_WORDS):
                continue
            signs = {
                "reader": math.sqrt(min(choice.share, 1)),
                "answerable": fillers.answerable(answer.odds + lift),
                "usual kind": usual.get(_kind(mention, asker), 0),
                "usually filled": share,
                "type": fillers.fit(heading, mention, asker.types),
                "event": fitted.odds(event.best_chance),
                "only event": blank.alone,
                "distance": math.log1p(abs(number - blank.cue.clause.number)),
                "lead": number == text.lead,
                "value": heading.is_valued,
                "vague": mention.vague,
                "listed": choice.listed,
            }
            chance = fitted.chance("blank", signs)
            found_by = (f"reader: {blank.question}",)
            yield Guess(replace(mention, chance=chance, found_by=found_by), signs)


def _kind(mention: Mention, asker: Asker) -> tuple[str, str]:
    return asker.types.root(mention.type), mention.form
