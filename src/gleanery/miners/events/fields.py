"""Filling a named column from a document's `Label: value` lines."""

from collections import defaultdict
from collections.abc import Sequence, Set
from dataclasses import replace

from gleanery.language import labels, names, sentences
from gleanery.language.analyser import Analyser, Text
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.mentions import Mention, describe
from gleanery.language.values import resolve_date
from gleanery.miners.columns import answers
from gleanery.miners.columns.headings import Heading
from gleanery.miners.events import placing
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.events import Event
from gleanery.miners.events.likeness import is_same
from gleanery.miners.events.retrieval import family_words
from gleanery.miners.events.settings import SETTINGS

LONGEST = 150
"""A longer value is a paragraph, which the reader is asked about."""


def fill(events: Sequence[Event], heading: Heading, known: PatternSet, analyser: Analyser) -> None:
    """Fills a column from the field of its name in a document of one event, over any guess."""
    role = placing.own_role(heading)
    usual = family_words(frame.keyword for frame in known.roles) | FUNCTION_WORDS | {"name"}
    told = defaultdict(list)
    for event in events if not heading.discovered else ():
        if event.best_chance >= SETTINGS.least_sure_event:
            told[event.reports[0].clause.text].append(event)
    wanted = {
        (text, numbers[0]): own[0]
        for text, own in told.items()
        if len(own) == 1 and len(numbers := _fields(text, heading, usual)) == 1
    }
    analyser.parse(wanted, "Reading labelled fields")
    for (text, number), event in wanted.items():
        cell, value = event.cells.get(role, []), _value(text, number, heading)
        firm = [m for m in cell if _is_firm(m, heading)]
        if value and not firm:
            event.cells[role] = [value, *(mention for mention in cell if is_same(mention, value))]


def _is_firm(mention: Mention, heading: Heading) -> bool:
    """Whether a value outranks a field: a party named in the text, or more than the heading."""
    if heading.kind == "party":
        return (
            mention.is_argument and mention.form == "name" and mention.evidence[0].field == "text"
        )
    return not (mention.vague and heading.pattern.search(mention.text))


def _fields(text: Text, heading: Heading, usual: Set[str]) -> list[int]:
    """Those whose label is the name and `usual` words: "Reason for recall", "Firm / Maker"."""

    def is_named(label: str) -> bool:
        rest, count = heading.pattern.subn(" ", label)
        return count > 0 and usual >= set(names.words(rest))

    found = ((n, sentences.label(text.words(n))) for n in text.find(heading.pattern))
    return [number for number, label in found if label and any(map(is_named, label[0].split("/")))]


def _value(text: Text, number: int, heading: Heading) -> Mention | None:
    sentence = text.parsed[number]
    label, start = sentences.label(sentence.text) or ("", 0)
    tokens = [token for token in sentence.tokens if token.start >= start and token.tag != "."]
    if (
        not tokens
        or tokens[-1].end - start > LONGEST
        or labels.NOTHING.fullmatch(sentence.text, start)
    ):
        return None
    if heading.is_valued:
        tokens = [token for token in tokens if answers.admits(heading, token)][:1]
    found = describe(sentence, tokens[0]) if len(tokens) == 1 else None
    if tokens and not found:
        evidence = sentence.evidence(start, tokens[-1].end)
        words = " ".join(sentence.text[start : tokens[-1].end].split())
        named = heading.kind == "party"
        found = Mention(
            words, heading.type or names.UNTYPED, "name" if named else "phrase", (evidence,)
        )
    if found and found.type == "Date":
        found = replace(found, value=resolve_date(found.text, text.date(number)))
    return found and replace(found, chance=0.9, vague=False, found_by=(f"field: {label}",))
