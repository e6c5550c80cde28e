"""How likely a row is to be right, from the kind and amount of its support.

The weights are set by reasoning about each sign, not fitted to any data, so the figure orders
rows and is no exact probability.
"""

import math

from gleanery.language import names
from gleanery.tables.events import Event
from gleanery.tables.reports import Report
from gleanery.tables.slots import ENTITY, SUBJECT, Role


def confidence(event: Event, key: Role, named_share: float) -> float:
    """`named_share` is how many of the table's events have a name in the key role."""
    keys = event.cells.get(key, [])
    odds = max(map(_directness, event.reports))
    if any(mention.form == "name" for mention in keys):
        odds += 0.8
    elif any(not mention.vague for mention in keys):
        odds += 0.6 - 1.6 * named_share
    else:
        # A bare noun says little, and less still where the other rows have names.
        odds += (0.2 if keys else -0.6) - 3 * named_share
    others = [m for role, ms in event.cells.items() if role != key for m in ms[:1]]
    odds += 0.35 * min(sum(m.form != "phrase" for m in others), 3)
    if any(m.form == "name" for m in event.cells.get(SUBJECT, ())) and key != SUBJECT:
        odds += 0.2
    if not any(role != key and role.kind == ENTITY for role in event.cells):
        odds -= 0.8 * max(named_share - 0.4, 0)
    # A copy of a story repeats its sentences, and so adds nothing here.
    wordings = {names.key(report.clause.sentence.text) for report in event.reports}
    odds += 0.6 * math.log(len(wordings))
    return round(1 / (1 + math.exp(-odds)), 3)


def _directness(report: Report) -> float:
    clause = report.clause
    odds = 0.0
    if clause.frame.form == "noun":
        odds -= 0.7 if clause.token.is_plural else 0.3
    if report.learned:
        odds -= 0.4
    if clause.text.is_headline(clause.number):
        odds -= 0.5
    elif clause.number == clause.text.lead:
        odds += 0.5
    if clause.status != "happened":
        odds -= 0.3
    return odds
