"""Which roles become columns, and their names, taken from the patterns' own words."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from gleanery.core.sheets import Column
from gleanery.language import derivation, lexicon
from gleanery.language.hierarchy import PARTIES, Hierarchy, root_of_noun
from gleanery.language.mentions import Mention
from gleanery.language.names import UNTYPED
from gleanery.miners.columns.slots import (
    AS,
    CAUSE,
    DATE,
    EMPLOYER,
    ENTITY,
    FROM,
    OBJECT,
    PLACE,
    SHARE,
    SITE,
    SUBJECT,
    SUM,
    TO,
    Role,
)
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.events import Event
from gleanery.miners.events.settings import SETTINGS


def choose(events: Sequence[Event], known: PatternSet, types: Hierarchy) -> dict[Role, Column]:
    filled = Counter(role for event in events for role in event.cells)
    least = fewest(len(events))
    fillers = {role: [m for e in events for m in e.cells.get(role, ())] for role in filled}
    roles = [
        role
        for role in sorted(filled, key=lambda role: (role != known.key, -filled[role], role))
        if role == known.key
        or (filled[role] >= least and _is_coherent(role, fillers[role], len(events), types))
    ][: SETTINGS.most_columns]
    roles.sort(key=lambda role: order(role, known.key))
    columns: dict[Role, Column] = {}
    for role in roles:
        type = _common_type(fillers[role], types)
        heading = name(role, type, fillers[role], known)
        if any(column.name == heading for column in columns.values()):
            heading = f"{heading} ({role.label or type.lower()})"
        columns[role] = Column(heading, type, _kind(role, fillers[role]))
    return columns


def fewest(rows: int) -> int:
    """The values that a column needs."""
    small = min(SETTINGS.fewest_values, math.ceil(rows / SETTINGS.rows_per_value))
    return max(small, math.ceil(SETTINGS.least_fill * rows))


def order(role: Role, key: Role) -> tuple[bool, ...]:
    """Sorts parties before values, and the date and the place last."""
    return role != SUBJECT, role != key, role in (DATE, PLACE), role.kind != ENTITY


def named(
    name: str, role: Role, implied: str, fillers: Sequence[Mention], types: Hierarchy
) -> Column:
    """A column that the user asked for. `implied` is the type that its name implies, if any."""
    if not fillers:
        return Column(name, implied or UNTYPED)
    type = _common_type(fillers, types)
    values = Counter(m.type for m in fillers if m.form == "value" or m.value)
    kind = _kind(role, fillers)
    if 2 * values["Date"] > len(fillers):
        kind = "date"
    elif 2 * (values["Money"] + values["UnitPrice"]) > len(fillers):
        kind = "money"
    unsure = type == UNTYPED or all(m.guessed or m.type == UNTYPED for m in fillers)
    return Column(name, implied if implied and unsure else type, kind)


def _is_coherent(role: Role, fillers: Sequence[Mention], rows: int, types: Hierarchy) -> bool:
    """Whether the fillers are of a kind, unlike those of "in a statement" and "in haste"."""
    if role.kind != ENTITY or role in (SUBJECT, OBJECT, CAUSE, PLACE, SITE, FROM, EMPLOYER):
        return True
    if role == AS and all(mention.type == "Position" for mention in fillers):
        return True
    if role.label == "over":
        return len(fillers) > 1
    roots = Counter(types.root(m.type) for m in fillers)
    unknown = roots.pop(UNTYPED, 0)
    if role.label in ("for", "with", "of") and roots["Event"]:
        roots["Event"] += unknown + roots["Concept"]  # A reason can be anything.
    uniform = max(roots.values(), default=0) > 0.6 * len(fillers)
    return uniform and len(fillers) >= max(2, 2 * SETTINGS.least_fill * rows)


def _common_type(fillers: Sequence[Mention], types: Hierarchy) -> str:
    """The narrowest type that most of the typed fillers have."""
    known = [m for m in fillers if m.type not in (UNTYPED, "Number")] or fillers[:1]
    sure = [m for m in known if not m.guessed]
    typed = [m.type for m in (sure if 3 * len(sure) >= len(known) else known)]
    counts = Counter(above for type in typed for above in types.lineage(type))
    enough = min(0.6 * len(typed), max(counts.values()))
    if 2 * enough < len(typed):
        return UNTYPED
    common = (type for type in sorted(counts) if counts[type] >= enough)
    return max(common, key=lambda type: len(types.lineage(type)))


def _kind(role: Role, fillers: Sequence[Mention]) -> Literal["text", "money", "date", "quantity"]:
    if role == DATE:
        return "date"
    if role.kind in ("Money", "UnitPrice"):
        return "money"
    counted = 3 * sum(mention.value is not None for mention in fillers) >= len(fillers)
    return "quantity" if role.kind != ENTITY or counted else "text"


def name(role: Role, type: str, fillers: Sequence[Mention], known: PatternSet) -> str:
    if role in (PLACE, SITE, CAUSE, EMPLOYER):
        return role.label
    if role == SHARE:
        return "stake" if any(m.head == "stake" for m in fillers) else "share"
    if role == SUM:
        return sum_name(known)
    if role.kind == "UnitPrice":
        units = Counter(m.value.get("per") for m in fillers if isinstance(m.value, dict))
        return f"{sum_name(known)} per {units.most_common(1)[0][0]}".replace("per each", "each")
    if role.kind != ENTITY or (type == "Position" and role not in (known.key, SUBJECT)):
        return type.lower()
    verb = known.frame.keyword
    if known.frame.form != "verb":
        word = known.frame.word
        return word if role == known.key and known.frame.form != "noun" else f"{word} {_link(role)}"
    done = lexicon.participle(verb)
    sizes = known.sizes(known.frame)
    # Whoever invests a sum is not what was invested, nor is whoever helps the one who was helped.
    acts = SUM in known.roles[known.frame].values() or 5 * sizes[OBJECT] > sizes[SUBJECT]
    if role == known.key == SUBJECT and not acts:
        if lexicon.past(verb) == lexicon.participle(verb):
            return done
        asking = "who" if known.party_share(role) > SETTINGS.least_party_share else "what"
        return f"{asking} {lexicon.past(verb)}"  # Not "fallen".
    undergoes = role == known.key and role not in (TO, SUBJECT)
    if undergoes or (role == OBJECT and (acts or known.key != SUBJECT)):
        return done
    for frame, roles in known.roles.items():
        doer = derivation.doer(frame.keyword) if frame.form == "verb" else None
        if doer and roles.get(SUBJECT) == role and root_of_noun(doer) in PARTIES:
            return doer
    return f"{done} {_link(role)}" if role != OBJECT else type.lower()


def _link(role: Role) -> str:
    return {SUBJECT: "by", OBJECT: "of"}.get(role, role.label)


def sum_name(known: PatternSet) -> str:
    """What changes hands "for" a sum, "from" someone, has a price."""
    labels = Counter(
        branch.slot.label in ("for", "at")
        for clause in known.clauses
        for branch in clause.branches
        if branch.slot.kind == "Money" and clause.frame.form == "verb"
    )
    things = sum(clause.has(FROM) or clause.has(SHARE) for clause in known.clauses)
    prices = sum(bool(c.token.head and c.token.head.lemma == "price") for c in known.clauses)
    sold = labels[True] > labels[False] and 20 * (things + prices) >= len(known.clauses)
    return "price" if sold else "amount"
