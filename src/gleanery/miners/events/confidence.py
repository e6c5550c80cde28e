"""The probability that a row is right, from the kind and amount of its support."""

import math
from collections.abc import Sequence

from gleanery.language import names
from gleanery.language.hierarchy import is_instrument
from gleanery.miners.columns.slots import Role, Slot
from gleanery.miners.events import fitted
from gleanery.miners.events.events import Event
from gleanery.miners.events.likeness import are_named
from gleanery.miners.events.reports import Report


def of_patterns(events: Sequence[Event], key: Role) -> dict[Event, float]:
    """The confidence of each event of one table, as the patterns alone found them."""
    keys = [event.cells[key] for event in events if key in event.cells]
    named = sum(map(are_named, keys)) / max(len(keys), 1)
    signs = {event: pattern_signs(event, key, named) for event in events}
    return {event: round(fitted.chance("pattern", signs[event]), 3) for event in events}


def of_values(events: Sequence[Event]) -> dict[Event, float]:
    """The confidence of events that the reader helped to fill, from their values' chances."""
    return {event: round(fitted.chance("row", value_signs(event)), 3) for event in events}


def of_examples(events: Sequence[Event], least: float) -> dict[Event, float]:
    """An example row is as sure as the least sure cell that was filled in, and is never hidden."""

    def weakest(event: Event) -> float:
        return min((max(m.chance for m in cell) for cell in event.cells.values()), default=1)

    return {event: max(round(weakest(event), 3), least) for event in events}


def pattern_signs(event: Event, key: Role, named: float) -> fitted.Signs:
    """The signs of an event. `named` is the share of events with a name in the key role."""
    keys = event.cells.get(key, [])
    others = [cell[0] for role, cell in event.cells.items() if role != key]
    report = max(event.reports, key=_directness)
    clause, token = report.clause, report.clause.token
    noun = clause.frame.form == "noun" and not is_instrument(token.lemma)
    unnamed = not are_named(keys) and not any(mention.value for mention in keys)
    return {
        "named key": are_named(keys),
        "unnamed among names": named**2 * unnamed,
        "vague key": all(mention.vague for mention in keys),
        "inferred key": bool(keys) and all(mention.inferred for mention in keys),
        "names and values": min(sum(mention.form != "phrase" for mention in others), 3),
        "wordings": _wordings(event),
        "noun": noun and not clause.light_verb,
        "plural noun": noun and token.is_plural,
        "open slot": bool(report.key_slots) and report.key_slots <= {Slot("nn"), Slot("poss")},
        "lead": clause.is_lead,
        "depth": min(token.depth, 8),
    }


def value_signs(event: Event) -> fitted.Signs:
    chances = (max(mention.chance for mention in cell) for cell in event.cells.values())
    cells = [fitted.odds(min(chance, 0.9)) for chance in chances if chance] or [fitted.odds(0)]
    return {"best cell": max(cells), "mean cell": sum(cells) / len(cells)}


def _wordings(event: Event) -> float:
    """The log of how many different sentences tell of it, so that copies add nothing."""
    return math.log(min(len({names.key(r.clause.sentence.text) for r in event.reports}), 5))


def _directness(report: Report) -> tuple[bool, ...]:
    clause = report.clause
    return not clause.in_headline, clause.token.is_verb, not report.learned, clause.is_lead
