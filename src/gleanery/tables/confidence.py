"""How likely a row is to be right, from the kind and amount of its support.

The weights are set by reasoning about each sign, not fitted to any data, so the figure orders
rows and is no exact probability.
"""

import math
from collections import Counter
from collections.abc import Sequence

from gleanery.language import clauses, names
from gleanery.language.english import PLANNING
from gleanery.language.hierarchy import is_instrument
from gleanery.language.mentions import Mention
from gleanery.language.tree import Token
from gleanery.tables import fitted
from gleanery.tables.events import Event
from gleanery.tables.likeness import are_named
from gleanery.tables.reports import Report
from gleanery.tables.settings import SETTINGS
from gleanery.tables.slots import Role, Slot


class Usual:
    """What a table's events mostly have in their key role."""

    def __init__(self, events: Sequence[Event], key: Role) -> None:
        cells = [event.cells[key] for event in events if key in event.cells]
        self.named = sum(map(are_named, cells)) / max(len(cells), 1)
        self._types = Counter(cell[0].type for cell in cells if cell[0].form == "phrase")
        self._heads = Counter(cell[0].head for cell in cells)
        self._fewest_alike = SETTINGS.least_sense_share * len(cells)
        typed = (n for type, n in self._types.items() if type != names.UNTYPED)
        self._uniform = 3 * max(typed, default=0) > len(cells) > SETTINGS.most_small_rows

    def is_odd(self, mention: Mention) -> bool:
        """Such as "won praise" in a table of contracts."""
        if not self._uniform or mention.value:
            return False
        untyped = mention.type == names.UNTYPED
        alike = self._heads[mention.head] if untyped else self._types[mention.type]
        return alike < self._fewest_alike


def confidence(event: Event, key: Role, usual: Usual) -> float:
    keys = event.cells.get(key, [])
    others = [cell[0] for role, cell in event.cells.items() if role != key]
    odds = max(map(_directness, event.reports)) + _specificity(keys, usual.named)
    odds += 0.35 * min(sum(m.form != "phrase" for m in others), 3)
    narrated = any(report.clause.token.tag in ("VBD", "VBN") for report in event.reports)
    if not (others or narrated or any(m.form == "name" or m.value for m in keys)):
        odds -= 0.5  # No name, number, time or past tense: a remark, more than a report.
    if not others and all(mention.vague for mention in keys):
        odds -= 0.4
    if keys and all(map(usual.is_odd, keys)):
        odds -= 1
    # A copy of a story repeats its sentences, and so adds nothing here.
    wordings = {names.key(report.clause.sentence.text) for report in event.reports}
    odds += 0.6 * math.log(min(len(wordings), 5))
    planned = event.status in ("planned", "possible")
    if planned:
        odds -= 0.3  # A plan is easily confused with a wish, a risk or a purpose long since met.
    if odds > 0:
        odds *= 0.5 ** (_risks(event) + planned)
    return round(1 / (1 + math.exp(-odds)), 3)


def _risks(event: Event) -> int:
    """Ways in which a cell can be wrong, though the event is real. None of them hides a row."""
    assembled = not any(event.cells.keys() <= report.cells.keys() for report in event.reports)
    listed = any(len(cell) > 1 for report in event.reports for cell in report.cells.values())
    return assembled + listed


def _specificity(keys: Sequence[Mention], named_share: float) -> float:
    """A phrase says less than a name, and much less where nearly all other rows have names."""
    expected = named_share**2
    if keys and all(mention.inferred for mention in keys):
        return -0.8
    if are_named(keys):
        return 0.8
    if any(mention.value for mention in keys):
        return 0.7 - 0.6 * expected
    if any(not mention.vague for mention in keys):
        return 0.6 - 1.6 * expected
    return (0.3 if keys else 0) - 3 * expected


def _is_habitual(verb: Token) -> bool:
    """In the simple present: "the board appoints", "its members are appointed"."""
    helpers = [aux.text for aux in verb.each("aux", "auxpass")]
    return verb.tag in ("VBZ", "VBP") or helpers == ["are"]


def _directness(report: Report) -> float:
    clause, token = report.clause, report.clause.token
    odds = -0.4 * report.learned
    if clause.frame.form == "noun" and not is_instrument(token.lemma):
        # "Filed a suit" is nearly as plain as "sued", while "loans rose" tells of no one event.
        several = token.is_plural or (token.text.endswith("ing") and not token.child("det", "poss"))
        odds -= 0.3 * (clause.status == "planned" and not clause.light_verb)
        odds -= (0.1 + 0.6 * several) * (1 if clause.light_verb else 3)
        figures = any(mention.value for cell in report.cells.values() for mention in cell)
        if several and not figures:
            odds -= 0.6
        if report.key_slots and report.key_slots <= {Slot("nn"), Slot("poss")}:
            # "The Birch purchase" leaves open who bought whom, and alone it is a passing mention.
            odds -= 0.6 * (Slot("poss") not in report.key_slots) + 0.6 * (len(report.cells) == 1)
    elif clause.status != "happened" or (_is_habitual(token) and not clause.in_headline):
        odds -= 0.5  # A plan, or what happens as a rule.
    plain = clause.status == "happened" or (token.head and token.head.lemma in PLANNING)
    if clauses.is_infinitive(token) and not plain:
        odds -= 0.6  # Who is to do it, and whether it is meant at all, is easily misread.
    verbs = [t for t in (token, *token.ancestors()) if t.is_verb][:1]
    if any(aux.lemma in ("could", "might") for verb in verbs for aux in verb.each("aux")):
        odds -= 0.6
    if clause.in_headline:
        odds -= 0.9
    elif clause.number == clause.text.lead:
        odds += 0.5
    # The parser's errors grow with the sentence, and with the depth of the clause in it.
    return odds - 0.1 * max(sum(1 for _ in token.ancestors()) - 3, 0)


def of_values(event: Event, key: Role, columns: int) -> float:
    """For an event that the reader helped to fill, from the chances of its values."""
    return round(fitted.chance("row", value_signs(event, key, columns)), 3)


def value_signs(event: Event, key: Role, columns: int) -> fitted.Signs:
    cells = [fitted.odds(min(max(m.chance for m in cell), 0.9)) for cell in event.cells.values() if 0 < cell[0].chance] or [-5]
    wordings = {names.key(report.clause.sentence.text) for report in event.reports}
    return {
        "best": max(cells),
        "mean": sum(cells) / len(cells),
        "cells": math.log(len(cells)),
        "keyed": key in event.cells,
        "wordings": math.log(min(len(wordings), 5)),
    }
