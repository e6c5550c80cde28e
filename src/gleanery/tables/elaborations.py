"""Filling blanks from an event's other sentences: "The deal is worth $5m", "Terms were not given"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from gleanery.language import clauses, derivation, lexicon, terms
from gleanery.language.english import EVENT_ANAPHORS, SUMS
from gleanery.language.mentions import Mention, describe
from gleanery.language.reading import Reader, Text
from gleanery.language.tree import Sentence, Token
from gleanery.language.values import find_values
from gleanery.tables.alignment import PatternSet, Role
from gleanery.tables.events import Event

SUM = Role("", "Money")
REACH = 8
"""How many sentences after a report may still be about its event."""
_WITHHELD = re.compile(
    r"\bundisclosed\b|\bnot\s+(?:(?:been|being|yet|immediately|publicly)\s+)*"
    r"(?:disclosed?|revealed|given|released|made\s+public)\b",
    re.IGNORECASE,
)
_WORTH = frozenset(["be", "value", "cost", "total", "amount", "estimate", "put", "price", "come"])


def fill_sums(events: Sequence[Event], known: PatternSet, reader: Reader) -> None:
    """Where a set's events often come with a sum, look for the missing ones."""
    if 20 * sum(SUM in event.cells for event in events) < len(events):
        return
    nouns = EVENT_ANAPHORS.union(*(derivation.derived(frame.keyword) for frame in known.roles))
    cue = terms.pattern(w for noun in nouns | SUMS | {"pay"} for w in terms.spellings(noun))
    by_text: defaultdict[Text, list[tuple[int, Event]]] = defaultdict(list)
    for event in events:
        for report in event.reports:
            by_text[report.clause.text].append((report.clause.number, event))
    wanted = []
    for text, told in by_text.items():
        for number in text.find(cue) if any(SUM not in e.cells for _, e in told) else ():
            before = [each for each in told if 0 <= number - each[0] <= REACH]
            words = text.words(number)
            if before and (
                _WITHHELD.search(words) or any(v.type == "Money" for v in find_values(words))
            ):
                wanted.append((text, number, max(before, key=lambda each: each[0])[1]))
    reader.parse([(text, number) for text, number, _ in wanted], "Filling blank cells")
    for text, number, event in wanted:
        if SUM not in event.cells and (found := next(_sums(text.parsed[number], nouns), None)):
            event.cells[SUM] = [found]


def _sums(sentence: Sentence, nouns: frozenset[str]) -> Iterator[Mention]:
    for token in sentence.tokens:
        is_money = token.value and token.value.type == "Money"
        if is_money and _is_event_sum(token, nouns) and (mention := describe(sentence, token)):
            yield mention
    withheld = _WITHHELD.search(sentence.text)
    if withheld and any(_names_sum(token, nouns) for token in sentence.tokens):
        evidence = sentence.evidence(*withheld.span())
        yield Mention(" ".join(evidence.quote.lower().split()), "Money", "value", (evidence,))


def _is_event_sum(money: Token, nouns: frozenset[str]) -> bool:
    """Whether the sentence says that this is what the event, or its price, comes to."""
    for above in money.ancestors():
        if above.is_noun and (_is_the_event(above, nouns) or _names_sum(above, nouns)):
            return True
        if above.is_verb or above.lemma == "worth":
            if above.lemma == "pay":
                return money.dep == "dobj"
            told = [clauses.subject(above), *above.each("dobj")]
            worth = above.lemma in _WORTH or above.lemma == "worth"
            return worth and any(
                t and (_is_the_event(t, nouns) or _names_sum(t, nouns)) for t in told
            )
        if above.is_noun:
            return False
    return False


def _is_the_event(noun: Token, nouns: frozenset[str]) -> bool:
    return noun.lemma in nouns and not noun.is_plural


def _names_sum(noun: Token, nouns: frozenset[str]) -> bool:
    """Such as "the price", "terms" or "the value of the deal", but not "the value of its assets"."""
    if not (noun.lemma in SUMS or noun.text.lower() in SUMS) or not noun.is_noun:
        return False
    whose = [noun.object_of("of"), *noun.each("compound", "poss")]
    return all(t.lemma in nouns or t.value or lexicon.has(t.lemma, "adj") for t in whose if t)
