"""Which roles become columns, and their names, taken from the patterns' own words."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from gleanery.core.results import Column
from gleanery.language import derivation, lexicon
from gleanery.language.english import SUMS
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention
from gleanery.language.names import UNTYPED
from gleanery.tables.alignment import PatternSet, Role
from gleanery.tables.events import Event
from gleanery.tables.predicates import DATE, ENTITY, OBJECT, PLACE, SHARE, SITE, SUBJECT
from gleanery.tables.settings import SETTINGS


def choose(events: Sequence[Event], known: PatternSet, types: Hierarchy) -> dict[Role, Column]:
    filled = Counter(role for event in events for role in event.cells)
    fewest = min(SETTINGS.fewest_values, math.ceil(len(events) / SETTINGS.rows_per_value))
    fewest = max(fewest, math.ceil(SETTINGS.least_fill * len(events)))
    fillers = {role: [m for e in events for m in e.cells.get(role, ())] for role in filled}
    roles = [
        role
        for role in sorted(filled, key=lambda role: (role != known.key, -filled[role], role))
        if role == known.key
        or (filled[role] >= fewest and _is_coherent(role, fillers[role], types))
    ][: SETTINGS.most_columns]
    roles.sort(key=lambda r: (r != SUBJECT, r != OBJECT, r in (DATE, PLACE), r.kind != ENTITY))
    columns: dict[Role, Column] = {}
    for role in roles:
        type = _common_type(fillers[role], types)
        name = _name(role, type, fillers[role], known)
        if any(column.name == name for column in columns.values()):
            name = f"{name} ({role.label or type.lower()})"
        columns[role] = Column(name, type, _kind(role, fillers[role]))
    return columns


def _is_coherent(role: Role, fillers: Sequence[Mention], types: Hierarchy) -> bool:
    """A preposition that takes anything ("in a statement", "in time") marks no role."""
    if role.kind != ENTITY:
        return role.label in ("", "when", "share")
    if role.label.startswith(("subj", "obj")):
        return True
    roots = Counter(types.root(m.type) for m in fillers if m.type != UNTYPED)
    return 2 * max(roots.values(), default=0) > len(fillers) or (
        role.label in ("for", "with", "of", "over", "as") and len(fillers) >= SETTINGS.fewest_values
    )


def _common_type(fillers: Sequence[Mention], types: Hierarchy) -> str:
    """The narrowest type that most of the typed fillers have."""
    typed = [m.type for m in fillers if m.type not in (UNTYPED, "Number")] or [fillers[0].type]
    counts = Counter(above for type in typed for above in types.lineage(type))
    enough = min(0.6 * len(typed), max(counts.values()))
    common = (type for type in sorted(counts) if counts[type] >= enough)
    return max(common, key=lambda type: len(types.lineage(type)))


def _kind(role: Role, fillers: Sequence[Mention]) -> Literal["text", "money", "date", "quantity"]:
    if role == DATE:
        return "date"
    if role.kind in ("Money", "UnitPrice"):
        return "money"
    counted = 3 * sum(mention.value is not None for mention in fillers) >= len(fillers)
    return "quantity" if role.kind != ENTITY or counted else "text"


def _name(role: Role, type: str, fillers: Sequence[Mention], known: PatternSet) -> str:
    label, _, keyword = role.label.partition(" of ")
    if role in (DATE, PLACE, SITE):
        return "date" if role == DATE else role.label
    if role == SHARE:
        return "stake"
    if role.kind == "Money":
        return _sum_name(known)
    if role.kind == "UnitPrice":
        units = Counter(m.value.get("per") for m in fillers if isinstance(m.value, dict))
        return f"{_sum_name(known)} per {units.most_common(1)[0][0]}".replace("per each", "each")
    if role.kind != ENTITY or (label == "as" and type == "Position"):
        return type.lower()
    keyword = keyword or known.frame.keyword
    verb, _, particle = keyword.partition(" ")
    if known.frame.form != "verb" and role == OBJECT:
        return known.frame.word if known.frame.form == "adjective" else f"{known.frame.word} of"
    done = f"{lexicon.participle(verb)} {particle}".strip()
    if label == "obj" or (label == "subj" and (role == known.key or role != SUBJECT)):
        return done
    if label == "subj":
        return derivation.doer(keyword) or f"{done} by"
    for frame, roles in known.roles.items():
        if frame.form == "verb" and roles.get(SUBJECT) == role:
            return derivation.doer(frame.keyword) or f"{lexicon.participle(frame.keyword)} by"
    return f"{done} {'to' if label == 'iobj' else label}"


def _sum_name(known: PatternSet) -> str:
    """The noun for a sum that stands beside the set's own words: "purchase price"."""
    nouns = Counter(
        head.lemma
        for clause in known.clauses
        if clause.token.dep == "compound" and (head := clause.token.head) and head.lemma in SUMS
    )
    paid_for = sum(
        1 if branch.slot.label in ("for", "at") else -1
        for clause in known.clauses
        for branch in clause.branches
        if branch.slot.kind == "Money"
    )
    traded = paid_for > 0 and any(Role("from") in roles.values() for roles in known.roles.values())
    return next((noun for noun, _ in nouns.most_common(1)), "price" if traded else "amount")
