"""Where the examples stand in the parsed sentences, and the cues that they add."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from gleanery.core.documents import Evidence
from gleanery.language import derivation
from gleanery.language.analyser import Analyser
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.mentions import Mention
from gleanery.language.tree import Token
from gleanery.miners.columns import answers
from gleanery.miners.columns.examples import Example, Places
from gleanery.miners.events import predicates
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.frames import Clause, Frame, frame_of
from gleanery.miners.events.retrieval import Place, Retrieval
from gleanery.miners.events.settings import SETTINGS

_STEP = "Reading the examples"


class Mark(NamedTuple):
    """One value of an example."""

    column: str
    evidence: Evidence
    place: Place
    token: Token
    """The head of its phrase."""

    @property
    def span(self) -> tuple[int, int]:
        """Its offsets in the sentence."""
        return self.place[0].parsed[self.place[1]].offsets(self.evidence)


class Marked(NamedTuple):
    example: Example
    place: Place
    right: list[Mark]
    mined: list[Mark]

    @property
    def tokens(self) -> list[tuple[str, Token]]:
        """The heads of the values in its own sentence, by column."""
        return [(m.column, m.token) for m in (*self.right, *self.mined) if m.place == self.place]

    def has(self, mention: Mention) -> bool:
        """Whether it is among the values, right or as mined."""
        marks = (*self.right, *self.mined)
        return any(mark.evidence.overlaps(place) for mark in marks for place in mention.evidence)


def place_of(evidence: Evidence, analyser: Analyser) -> Place:
    """The sentence in which it starts."""
    text = analyser.text(evidence.doc)
    first, end = (text.body, len(text.spans)) if evidence.field == "text" else (0, text.body)
    after = bisect_right(text.spans, evidence.start, first, end, key=lambda span: span.start)
    return text, min(max(after - 1, first), len(text.spans) - 1)


def mark(examples: Sequence[Example], analyser: Analyser) -> list[Marked]:
    places = {each: place_of(each, analyser) for example in examples for each in example.places}
    analyser.parse(places.values(), _STEP)

    def marks(cells: Places) -> Iterator[Mark]:
        for column, evidence in ((name, each) for name in cells for each in cells[name]):
            text, number = place = places[evidence]
            span = text.parsed[number].offsets(evidence)
            tokens = answers.within(text.parsed[number], *span) or [
                t for t in text.parsed[number].tokens if t.start < span[1] and t.end > span[0]
            ]
            if token := answers.top(tokens):
                yield Mark(column, evidence, place, token)

    found = []
    for example in examples:
        right, mined = list(marks(example.cells)), list(marks(example.mined))
        counts = Counter(each.place for each in (*right, *mined))
        fullest = max(counts, key=counts.__getitem__, default=None)
        if place := places[example.sentence] if example.sentence else fullest:
            found.append(Marked(example, place, right, mined))
    return found


def new_cues(
    marked: Sequence[Marked],
    cues: Sequence[Cue],
    keyword: str,
    found: Retrieval,
    analyser: Analyser,
) -> list[Cue]:
    """One for each example whose sentence has none, and the other uses of such a word."""
    told = {cue.place: cue for cue in sorted(cues, key=lambda cue: cue.chance)}
    own = {}
    for each in marked:
        lacks = (each.right or each.mined) and each.place not in told and each.place not in own
        if lacks and (clause := _clause(each, analyser)):
            own[each.place] = Cue(clause, "example", keyword, chance=SETTINGS.example_cue)
    told |= own
    events = dict.fromkeys(e.place for e in marked if e.right and e.place in told)
    words = Counter(told[place].clause.frame.word for place in events if told[place].is_new)
    # Each example stands for this many events, and so for as many right uses of its word.
    stands_for = sum(cue.chance for cue in cues) / (len(events) + SETTINGS.unseen_examples)
    uses, room = list(own.values()), SETTINGS.most_new_uses
    for word, count in words.most_common():
        expected = (count - 0.5) * stands_for
        most = min(int(expected / SETTINGS.least_cue), room)
        places = list(islice(_uses(word, found, told), most + 1))
        if 0 < len(places) <= most and word not in FUNCTION_WORDS:
            room -= len(places)
            chance = min(expected / len(places), SETTINGS.example_cue)
            for clause in _clauses(word, places, analyser):
                if (clause.text, clause.number) not in told:
                    uses.append(Cue(clause, "example", keyword, chance=chance))
                    told[uses[-1].place] = uses[-1]
    return uses


def _uses(word: str, found: Retrieval, told: Container[Place]) -> Iterator[Place]:
    forms = derivation.forms(word)
    for id in found.rank(forms):
        yield from (place for place in found.sentences([id], forms) if place not in told)


def _clauses(word: str, places: Sequence[Place], analyser: Analyser) -> list[Clause]:
    def frame_if_same(token: Token) -> Frame | None:
        return frame if (frame := frame_of(token, loose=True)) and frame.word == word else None

    analyser.parse(places, _STEP)
    return predicates.of_tokens(analyser, places, frame_if_same)


def _clause(example: Marked, analyser: Analyser) -> Clause | None:
    """That of the word which is nearest to all the values, in the sentence's tree."""
    text, number = example.place
    tokens, values = text.parsed[number].tokens, [token for _, token in example.tokens]
    spans = [m.span for m in (*example.right, *example.mined) if m.place == example.place]

    def cost(token: Token) -> tuple[float, ...]:
        above = {token, *token.ancestors()}
        links = sum(len(above ^ {each, *each.ancestors()}) for each in values)
        inside = any(start <= token.start < end for start, end in spans)
        return not frame_of(token, loose=True), inside, links - token.is_verb, token.depth

    if not (best := min(tokens, key=cost, default=None)):
        return None
    frame = frame_of(best, loose=True) or Frame(best.lemma, best.lemma, "noun")
    found = predicates.of_tokens(analyser, [example.place], {best: frame}.get)
    return found[0] if found else Clause(text, number, best, frame, "happened", [])
