"""Filling blanks from an event's other sentences, such as "The deal is worth $5m"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gleanery.language import clauses, derivation, lexicon, terms
from gleanery.language.analyser import Analyser, Text
from gleanery.language.english import DEEDS, EVENT_ANAPHORS, SUMS, VALUING
from gleanery.language.hierarchy import PARTIES
from gleanery.language.mentions import Mention, describe
from gleanery.language.tree import Sentence, Token
from gleanery.language.values import find_values
from gleanery.miners.columns.slots import SUBJECT, SUM, Role
from gleanery.miners.events import columns, predicates
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.events import Event
from gleanery.miners.events.reports import keys_in
from gleanery.miners.events.retrieval import Place
from gleanery.miners.events.settings import SETTINGS

_STEP = "Filling blank cells"
_WITHHELD = re.compile(
    r"\bundisclosed\b|\bnot\s+(?:(?:been|being|yet|immediately|publicly)\s+)*"
    r"(?:disclosed?|revealed|given|released|made\s+public)\b",
    re.IGNORECASE,
)


def fill_blanks(events: Sequence[Event], known: PatternSet, analyser: Analyser) -> None:
    if known.key != SUBJECT:
        _fill_subjects(events, _deeds(known), analyser)
    if 20 * sum(SUM in event.cells for event in events) >= len(events):
        _fill_sums(events, known, analyser)


def _later_sentences(
    events: Sequence[Event], blank: Role, cue: re.Pattern[str]
) -> dict[Place, Event]:
    """The sentences with a cue, each with the event told last before it, if that has the blank."""
    told: defaultdict[Text, dict[int, Event]] = defaultdict(dict)
    for event in events:
        for report in event.reports:
            told[report.clause.text].setdefault(report.clause.number, event)
    found = {}
    for text, at in told.items():
        for number in text.find(cue) if any(blank not in e.cells for e in at.values()) else ():
            before = range(number, number - SETTINGS.reach - 1, -1)
            last = next((at[n] for n in before if n in at), None)
            if last and blank not in last.cells:
                found[text, number] = last
    return found


def _deeds(known: PatternSet) -> set[str]:
    """The general nouns that the set's events go by, as "bomb attack" shows."""
    seen = Counter[str]()
    for clause in known.clauses:
        seen.update(mention.head for mention in clause.fillers(SUBJECT))
        if clause.token.dep == "compound" and clause.token.head:
            seen[clause.token.head.lemma] += 1
    return {noun for noun in DEEDS if seen[noun] > max(1, 0.02 * len(known.clauses))}


def _fill_subjects(events: Sequence[Event], deeds: set[str], analyser: Analyser) -> None:
    """Fills blank subjects from later sentences: "The rebels carried out the attack"."""
    cue = terms.pattern(f"{this} {noun}" for this in ("the", "this") for noun in deeds)
    wanted = _later_sentences(events, SUBJECT, cue)
    for clause in predicates.find(
        analyser, list(wanted), lambda frame: frame.word in deeds and frame.form == "noun", _STEP
    ):
        event = wanted[clause.text, clause.number]
        taken = keys_in(event.cells)
        free = (mention for mention in clause.fillers(SUBJECT) if mention.key not in taken)
        doers = [mention for mention in free if analyser.types.root(mention.type) in PARTIES]
        if doers and clause.status == "happened" and SUBJECT not in event.cells:
            event.cells[SUBJECT] = doers


def _fill_sums(events: Sequence[Event], known: PatternSet, analyser: Analyser) -> None:
    nouns = EVENT_ANAPHORS.union(*(derivation.derived(frame.keyword) for frame in known.roles))
    sums = SUMS if columns.sum_name(known) == "price" else SUMS - {"price", "cost"}
    cue = terms.pattern(w for noun in nouns | sums | {"pay"} for w in terms.spellings(noun))
    wanted = {
        (text, number): event
        for (text, number), event in _later_sentences(events, SUM, cue).items()
        if _WITHHELD.search(words := text.words(number))
        or any(found.type == "Money" for found in find_values(words))
    }
    analyser.parse(wanted, _STEP)
    for (text, number), event in wanted.items():
        if SUM not in event.cells and (found := next(_sums(text.parsed[number], nouns), None)):
            event.cells[SUM] = [found]


def _sums(sentence: Sentence, nouns: frozenset[str]) -> Iterator[Mention]:
    own = (token for token in sentence.tokens if token.is_money and _is_event_sum(token, nouns))
    yield from filter(None, (describe(sentence, token) for token in own))
    withheld = _WITHHELD.search(sentence.text)
    if withheld and any(_names_sum(token, nouns) for token in sentence.tokens):
        evidence = sentence.evidence(*withheld.span())
        yield Mention(" ".join(withheld[0].lower().split()), "Money", "value", (evidence,))


def _is_event_sum(money: Token, nouns: frozenset[str]) -> bool:
    """Whether the sentence says that this is what the event, or its price, comes to."""
    for above in money.ancestors():
        if above.is_noun and _is_priced(above, nouns):
            return True
        if above.is_verb or above.lemma == "worth":
            if above.lemma == "pay":
                bought = above.object_of("for") or money.object_of("for")
                return money.dep == "dobj" and not (bought and bought.name) and above.tag != "VBD"
            told = [clauses.subject(above), *above.each("dobj")]
            return above.lemma in VALUING and any(t and _is_priced(t, nouns) for t in told)
        if above.is_noun:
            return False
    return False


def _is_priced(noun: Token, nouns: frozenset[str]) -> bool:
    """Whether the noun is the event, or its price."""
    return (noun.lemma in nouns and not noun.is_plural) or _names_sum(noun, nouns)


def _names_sum(noun: Token, nouns: frozenset[str]) -> bool:
    """Whether it names the event's sum: "terms", but not "the value of its assets"."""
    if not (noun.lemma in SUMS or noun.text.lower() in SUMS) or not noun.is_noun:
        return False
    whose = [noun.object_of("of"), *noun.each("compound", "poss")]
    return all(t.lemma in nouns or t.value or lexicon.has(t.lemma, "adj") for t in whose if t)
