"""Applying a pattern set: what each clause says of an event, role by role."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from gleanery.language.english import EMPTY_NOUNS
from gleanery.language.hierarchy import BY_HEAD, is_instrument
from gleanery.language.mentions import Mention
from gleanery.miners.columns.slots import (
    AS,
    EMPLOYER,
    ENTITY,
    FROM,
    OBJECT,
    SHARE,
    SUBJECT,
    TO,
    Role,
    Slot,
)
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.frames import Clause
from gleanery.miners.events.subtrees import Pattern, Patterns, twig

_ABSTRACT = frozenset(["Thing", "Concept", "Event", "Work"])
Cells = dict[Role, list[Mention]]
_Key = TypeVar("_Key")


@dataclass(eq=False, slots=True)
class Report:
    clause: Clause
    cells: Cells
    learned: bool
    """Worded with a paraphrase, and not with a word of the query."""
    key_slots: frozenset[Slot]
    """Where the clause says whom it happened to."""
    pattern: str
    """Its predicate, with each of its slots that has a role."""


def keys_in(cells: Mapping[Role, Sequence[Mention]]) -> set[tuple[str, ...]]:
    return {mention.key for cell in cells.values() for mention in cell}


def shares(
    reports: Sequence[Report], cells: Mapping[_Key, Sequence[Mention]]
) -> list[dict[_Key, list[Mention]]]:
    """Each report keeps the values that the grammar gave it, and those that it gave to none."""
    claimed = {key for report in reports for key in keys_in(report.cells)}
    shared = []
    for report in reports:
        own = keys_in(report.cells)
        kept = {r: [m for m in c if m.key in own or m.key not in claimed] for r, c in cells.items()}
        shared.append({role: cell for role, cell in kept.items() if cell})
    return shared


def apply(known: PatternSet, patterns: Patterns, refused: dict[Clause, str]) -> Iterator[Report]:
    """The reports. A clause that only looks like one goes into `refused`, with the reason."""
    nouns = {frame.word for frame in known.roles if frame.form == "noun"}
    instruments = {BY_HEAD[noun] for noun in nouns if is_instrument(noun)}
    for clause in known.clauses:
        roles = known.roles[clause.frame]
        cells: Cells = defaultdict(list)
        if TO in roles and _is_misleading(clause, known):
            refused[clause] = "figures of speech and unclear headlines left out"
            continue
        stated = roles.get(OBJECT) == known.key and clause.has(OBJECT)
        matched = list(patterns.matched(clause))
        for branch in matched:
            mention, role = branch.mention, roles.get(branch.slot)
            is_doer = branch.slot == SUBJECT or branch.slot.label[0] == "<"
            if stated and role == known.key and is_doer:
                continue  # In "Alder sought the bankruptcy of Birch" it is not Alder's.
            words = mention.key[-2:] if instruments and mention.form == "phrase" else ()
            restates = not nouns.isdisjoint((mention.head, *words)) or mention.type in instruments
            doubtful = mention.inferred and (role != known.key or mention.type == "Person")
            if role and not (restates or doubtful) and _informs(mention, role, known.key):
                found_by = f"pattern: {Pattern(clause.frame, (twig(branch, known.types),))}"
                cells[role].append(replace(mention, found_by=(found_by,)))
        if SHARE in cells:  # "850 staff, 14% of its workforce"
            cells[known.key] = [m for m in cells[known.key] if not m.vague] or cells[known.key]
        employer = cells.pop(EMPLOYER, [])
        if roles.get(SUBJECT) == SUBJECT and known.key == OBJECT and _lost_its_auxiliary(clause):
            cells[OBJECT] = cells.pop(SUBJECT, [])
        if known.has_offices:
            _gather_employer(cells, employer, known)
        distinct = _distinct(cells, known.key)
        parties = [role for role in distinct if role in (SUBJECT, OBJECT, TO, FROM)]
        if len(parties) == 1 and any(cells.get(r) for r in (SUBJECT, FROM) if r not in distinct):
            refused[clause] = "reports of something done to oneself left out"  # "Its own shares"
            continue
        slots = {b.slot for b in clause.branches if roles.get(b.slot) == known.key}
        respective = clause.token.is_verb and "respectively" in clause.sentence.cased
        twigs = {twig(branch, known.types) for branch in matched if branch.slot in roles}
        pattern = str(Pattern(clause.frame, tuple(sorted(twigs))))
        for each in _separate(distinct, known.key, respective):
            yield Report(clause, each, clause.frame in known.learned, frozenset(slots), pattern)


def _is_misleading(clause: Clause, known: PatternSet) -> bool:
    """Whether a verb of giving misleads: "lent its backing", "Alder awarded contract"."""
    objects = clause.fillers(OBJECT)
    if known.key == TO:
        return any(m.form == "phrase" and known.types.root(m.type) in _ABSTRACT for m in objects)
    past = clause.token.tag in ("VBD", "VBN") and not clause.token.child("aux", "auxpass")
    converse = known.roles[clause.frame][TO] == SUBJECT and not clause.has(TO)
    return clause.in_headline and past and converse and bool(objects)


def _gather_employer(cells: Cells, implied: list[Mention], known: PatternSet) -> None:
    """Puts in one role the body that one is appointed by, elected to, or resigns from."""
    if known.key == SUBJECT:  # "Resigned the chairmanship" is "resigned as chairman".
        cells[AS] += [m for m in cells.pop(OBJECT, []) if m.type == "Position"]
    cells[AS] = [
        m for m in cells[AS] if known.types.root(m.type) != "Organization" and m.form != "name"
    ]
    stated = []
    for role in {SUBJECT, TO, FROM} - {known.key}:
        bodies = [
            m for m in cells[role] if known.types.root(m.type) != "Person" and m.type != "Court"
        ]
        cells[role] = [m for m in cells[role] if m not in bodies]
        stated += [m for m in bodies if m.form == "name"]
    cells[EMPLOYER] = sorted(stated, key=lambda mention: mention.evidence)[:1] or implied


def _informs(mention: Mention, role: Role, key: Role) -> bool:
    """Whether a filler says anything. A bare noun does as "police", but not as "in protest"."""
    if not mention.vague:
        return True
    if role in (key, SUBJECT, OBJECT):
        return mention.head not in EMPTY_NOUNS
    return mention.type == "Offence" or (role == AS and mention.type == "Position")


def _lost_its_auxiliary(clause: Clause) -> bool:
    """Whether it is a passive as headlines and lists write it: "Mayor arrested"."""
    verb = clause.token
    if verb.tag not in ("VBD", "VBN") or verb.child("aux", "ccomp", "xcomp") or clause.has(OBJECT):
        return False
    if verb.child("auxpass", "agent"):
        return False
    objects = verb.each("dobj")
    if clause.in_headline or clause.has(AS):
        return all(token.value or not token.name for token in objects)
    unnamed = any(mention.form == "phrase" for mention in clause.fillers(SUBJECT))
    return not objects and (unnamed or verb.dep == "conj" or verb.tag == "VBN")


def _distinct(cells: Cells, key: Role) -> Cells:
    """Keeps each filler in one role only, and drops a vague phrase beside a name."""
    seen: set[tuple[str, ...]] = set()
    result = {}
    for role in sorted(cells, key=lambda role: (role != key, role != SUBJECT, role)):
        unique = {m.key: m for m in reversed(cells[role]) if m.key not in seen}
        mentions = list(unique.values())[::-1]
        if any(mention.form == "name" for mention in mentions):
            mentions = [mention for mention in mentions if not mention.vague]
        if mentions:
            result[role] = mentions
            seen |= unique.keys()
    return result


def _separate(cells: Cells, key: Role, respective: bool) -> Iterator[Cells]:
    """Splits a clause of two events: "bought A and B for $5m and $7m"."""
    size = max(map(len, cells.values()), default=0) if respective else len(cells.get(key, ()))
    paired = [role for role in cells if len(cells[role]) == size]
    telling = any(r != key and (r.kind != ENTITY or r in (FROM, TO)) for r in paired)
    if size > 1 and len(paired) > 1 and (respective or telling):
        for at in range(size):
            yield {r: [m[at]] if r in paired else list(m) for r, m in cells.items()}
    elif cells:
        yield cells
