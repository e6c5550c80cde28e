"""The columns that the reader is asked about when the user names none."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from gleanery.core.results import Column
from gleanery.language.hierarchy import Hierarchy
from gleanery.tables import columns, placing
from gleanery.tables.alignment import PatternSet
from gleanery.tables.cues import Cue
from gleanery.tables.events import Event
from gleanery.tables.headings import Heading
from gleanery.tables.settings import SETTINGS
from gleanery.tables.slots import DATE, OBJECT, SUBJECT, SUM, Role


def headings(
    found: Mapping[Role, Column], cues: Sequence[Cue], known: PatternSet, types: Hierarchy
) -> list[Heading]:
    """The patterns' columns, with the parties and the kinds of value that their grammar missed."""
    own = dict(found)
    wanted = [known.key, *([SUBJECT, OBJECT] if known.frame.form == "verb" and known.key != SUBJECT else [])]
    values = Counter(
        type
        for cue in cues
        if cue.source == "asked"
        for type in {t.value.type for t in cue.clause.sentence.tokens if t.value}
    )
    asked = sum(cue.source == "asked" for cue in cues)
    kinds = {"Money": SUM, "Date": DATE, "Percent": Role("", "Percent")}
    if known.frame.form != "verb":
        wanted += [role for type, role in kinds.items() if 6 * values[type] > asked]
    for role in wanted:
        if role not in own:
            type = role.kind if role in kinds.values() else "Thing"
            name = columns.name(role, type, [], known)
            if all(column.name != name for column in own.values()):
                own[role] = Column(name, type, "money" if role == SUM else "text")
    ordered = sorted(own, key=lambda role: columns.order(role, known.key))
    result = [placing.discovered(role, own[role], types) for role in ordered]
    if known.frame.form != "verb":
        holders = [b.mention.type for c in cues for b in c.clause.branches if b.slot.label == "poss"]
        parties = sum(types.root(type) in ("Person", "Organization") for type in holders)
        if 2 * parties > len(holders) and 20 * parties > asked:
            from dataclasses import replace
            result = [replace(h, kind="party") if h.role == known.key else h for h in result]
    return result


def filled(found: Sequence[Heading], events: Sequence[Event], key: Role) -> list[Heading]:
    """Those that enough of the events fill."""
    counts = Counter(role for event in events for role in event.cells)
    return [h for h in found if h.role == key or counts[h.role] >= columns.fewest(len(events))]
