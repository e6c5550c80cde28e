"""Applying a pattern set: what each clause says of an event, role by role."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from gleanery.core.results import Status
from gleanery.language.english import EMPTY_NOUNS
from gleanery.language.mentions import Mention
from gleanery.tables.alignment import PatternSet, Role
from gleanery.tables.predicates import ENTITY, OBJECT, SUBJECT, Clause
from gleanery.tables.subtrees import Patterns

Cells = dict[Role, list[Mention]]


@dataclass(eq=False, slots=True)
class Report:
    clause: Clause
    cells: Cells
    learned: bool
    """Worded with a paraphrase, and not with a word of the query."""

    @property
    def status(self) -> Status:
        return self.clause.status


def apply(known: PatternSet, patterns: Patterns) -> Iterator[Report]:
    words = {frame.word for frame in known.roles}
    for clause in known.clauses:
        roles = known.roles[clause.frame]
        cells: Cells = defaultdict(list)
        for branch in patterns.matched(clause):
            mention, role = branch.mention, roles.get(branch.slot)
            empty = mention.vague and (mention.head in EMPTY_NOUNS or mention.head in words)
            if role and not empty and all(m.key != mention.key for m in cells[role]):
                cells[role].append(mention)
        if (
            _lost_its_auxiliary(clause, known)
            and not cells.get(OBJECT)
            and roles[SUBJECT] == SUBJECT
        ):
            cells[OBJECT] = cells.pop(SUBJECT, [])
        for each in _separate(_distinct(cells, known.key), known.key):
            yield Report(clause, each, clause.frame in known.learned)


def _lost_its_auxiliary(clause: Clause, known: PatternSet) -> bool:
    """A passive as headlines and lists write it: "Mayor arrested", "and 46 wounded"."""
    verb = clause.token
    objects = [token for token in verb.each("dobj", "ccomp", "xcomp") if not token.value]
    bare = verb.tag in ("VBD", "VBN") and not verb.child("aux") and not objects
    return bare and known.key == OBJECT and clause.has(SUBJECT) and not clause.has(OBJECT)


def _distinct(cells: Cells, key: Role) -> Cells:
    """No one fills two roles of an event, and a name makes a vague phrase beside it needless."""
    seen: set[tuple[str, ...]] = set()
    result = {}
    for role in sorted(cells, key=lambda role: (role != key, role != SUBJECT, role)):
        mentions = [mention for mention in cells[role] if mention.key not in seen]
        if any(mention.form == "name" for mention in mentions):
            mentions = [mention for mention in mentions if not mention.vague]
        if mentions:
            result[role] = mentions
            seen |= {mention.key for mention in mentions}
    return result


def _separate(cells: Cells, key: Role) -> Iterator[Cells]:
    """Two events in one clause: "bought A for $5m and B for $7m"."""
    size = len(cells.get(key, ()))
    paired = [role for role in cells if len(cells[role]) == size]
    if size > 1 and any(role.kind != ENTITY or role.label in ("from", "to") for role in paired):
        for at in range(size):
            yield {r: [m[at]] if r in paired else list(m) for r, m in cells.items()}
    elif cells:
        yield cells
