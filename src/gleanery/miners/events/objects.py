"""Queries such as "win award" and "cut jobs", whose second word says what is won or cut."""

from dataclasses import replace

from gleanery.language.hierarchy import BY_HEAD
from gleanery.miners.columns.slots import OBJECT, Slot
from gleanery.miners.events.frames import Clause
from gleanery.miners.events.settings import SETTINGS


def narrow(clauses: list[Clause], verb: str, noun: str) -> list[Clause] | None:
    """The verb's clauses with such an object or a sum. None if the two seldom go together."""
    type = BY_HEAD.get(noun)

    def narrowed(clause: Clause) -> Clause:
        branches = [
            b
            for b in clause.branches
            if b.slot != OBJECT or b.mention.head == noun or b.mention.type == type
        ]
        return replace(clause, branches=branches)

    ours = [narrowed(clause) for clause in clauses if clause.frame.keyword == verb]
    exact = sum(any(m.head == noun for m in c.fillers(OBJECT)) for c in ours)
    if exact < max(SETTINGS.fewest_shared, SETTINGS.least_object_share * len(ours)):
        return None
    return [c for c in ours if c.has(OBJECT) or (type == "Funds" and c.has(Slot("obj", "Money")))]
