"""Step 9: asking about an event's blank cells in the rest of its document."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gleanery.language import coreference
from gleanery.language.analyser import Analyser, Text
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import Hierarchy, is_person_noun
from gleanery.language.mentions import Mention
from gleanery.language.neural.oracle import Prediction
from gleanery.language.tree import Token
from gleanery.language.values import find_values
from gleanery.miners.columns import answers
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.slots import DATE, PLACE, Role
from gleanery.miners.events import asking, fillers, placing, wording
from gleanery.miners.events.asking import Asker, Survey
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.events import Event
from gleanery.miners.events.likeness import any_same
from gleanery.miners.events.settings import SETTINGS

_VALUES = {"money": ("Money", "UnitPrice"), "time": ("Date", "Time", "Period")}
_SHARED = (DATE, PLACE)
"""A document often gives these once for all its events."""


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


def fill(
    events: Sequence[Event],
    survey: Survey,
    key: Role,
    cues: Mapping[Token, Cue],
    asker: Asker,
    analyser: Analyser,
    budget: float,
) -> None:
    """The surest events' blanks come first."""
    heading, role = survey.heading, placing.own_role(survey.heading)
    chosen, asked = [], []
    for blank in _blanks(events, heading, key, cues, asker):
        passage = " ".join(blank.words)
        if (cost := asking.tokens(blank.question, passage)) > budget:
            break
        budget -= cost
        survey.tokens += cost
        chosen.append(blank)
        asked.append((blank.cue.clause.text.document.id, blank.question, passage))
    replies = asker.oracle.answers(asked, f"Looking further for “{heading.name}”")
    likely = [(b, a) for b, a in zip(chosen, replies, strict=True) if a.odds + survey.lift / 2 > 0]
    step = "Reading the sentences with the answers"
    analyser.parse([(b.cue.clause.text, n) for b, a in likely for n, _ in _answering(b, a)], step)
    for blank, answer in likely:
        least = SETTINGS.least_far_value[blank.alone]
        chance = answers.answerable(answer.odds + survey.lift / 2)
        guesses = _guesses(blank, answer, heading, chance, asker.types)
        if sure := [mention for mention in guesses if mention.chance >= least]:
            blank.event.cells[role] = [
                replace(m, chance=m.chance * blank.event.best_chance) for m in sure
            ]


def _blanks(
    events: Sequence[Event], heading: Heading, key: Role, cues: Mapping[Token, Cue], asker: Asker
) -> Iterator[Blank]:
    role = placing.own_role(heading)
    sure = [event for event in events if event.best_chance >= SETTINGS.least_sure_event]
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
        if heading.discovered and (heading.role or not alone):
            continue
        foreign = {n for n in others if all(_are_unrelated(each, event) for each in own[n])}
        if numbers := _sentences(cue, heading, others, set() if role in _SHARED else foreign):
            about = event.cells.get(key, [])[:1]
            question = wording.question(heading, cue, asker.known, about[0].text if about else "")
            yield Blank(event, cue, sorted([cue.clause.number, *numbers]), question, alone)


def _are_unrelated(one: Event, other: Event) -> bool:
    """Whether they fill some of the same columns, and none alike."""
    common = one.cells.keys() & other.cells.keys()
    return bool(common) and not any(any_same(one.cells[r], other.cells[r]) for r in common)


def _sentences(cue: Cue, heading: Heading, others: set[int], foreign: set[int]) -> list[int]:
    """Those most likely to hold the value: with the column's words, near the cue, or the lead.

    The `others` tell of other events, and the `foreign` ones of events with nothing in common.
    """
    text, own = cue.clause.text, cue.clause.number
    near = range(max(own - 2, 0), min(own + SETTINGS.reach, len(text.spans)))
    naming = set() if heading.discovered else set(text.find(heading.pattern))
    scores = {}
    for number in sorted({*near, text.lead, *sorted(naming)[:20]} - {own, *foreign}):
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


def _answering(blank: Blank, answer: Prediction) -> Iterator[tuple[int, int]]:
    """The sentences in which an answer starts, each with its offset in the passage."""
    offset = 0
    for number, words in zip(blank.numbers, blank.words, strict=True):
        if any(offset <= start < offset + len(words) and p > 0.05 for start, _, p in answer.spans):
            yield number, offset
        offset += len(words) + 1


def _guesses(
    blank: Blank, answer: Prediction, heading: Heading, answerable: float, types: Hierarchy
) -> Iterator[Mention]:
    """The values that the answer may mean, each with the reader's probability."""
    clause = blank.cue.clause
    taken = {word for cell in blank.event.cells.values() for m in cell for word in m.key}
    resolver = coreference.resolver(clause.text, types)
    for number, offset in _answering(blank, answer):
        sentence = clause.text.parsed[number]
        for token, choice in answers.choices(answer, sentence, offset, heading).items():
            mention = fillers.value(
                resolver.resolve(number, token), sentence, token, choice, clause
            )
            if not mention or taken.issuperset(set(mention.key) - FUNCTION_WORDS):
                continue
            misfit = fillers.is_misfit(heading, mention, token, types) or _has_other_part(
                token, heading
            )
            if answers.admits(heading, token) and not misfit:
                chance = min(choice.share, 1) * answerable
                yield replace(mention, chance=chance, found_by=(f"reader: {blank.question}",))


def _has_other_part(name: Token, heading: Heading) -> bool:
    """Whether a title says what else someone is: "Prosecutor Ada Quill" is no judge."""
    return (
        is_person_noun(name.title)
        and heading.kind == "party"
        and not heading.pattern.search(name.title)
    )
