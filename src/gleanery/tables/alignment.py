"""Step 4, pattern sets: the frames that report one kind of event, with their slots aligned.

A role is named by the slot that it has in the set's first frame, so `obj` is the role of B in
"A buys B", in "A's purchase of B" and in "C sells B to A".
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention
from gleanery.tables.predicates import (
    DATE,
    ENTITY,
    OBJECT,
    OWNER,
    PLACE,
    SHARE,
    SITE,
    SUBJECT,
    Branch,
    Clause,
    Frame,
    Slot,
)
from gleanery.tables.settings import SETTINGS

Role = Slot
Key = tuple[str, ...]
Votes = defaultdict[Slot, defaultdict[Role, set[object]]]
"""For each slot and role, the different fillers or pairs that were seen in both."""

_UNSTATED = frozenset(["poss", "nn", "undergoer", "owner"])
"""Labels whose role the grammar leaves open."""


class PatternSet:
    def __init__(self, frame: Frame, clauses: Sequence[Clause], types: Hierarchy) -> None:
        self.frame, self._types = frame, types
        self.roles: dict[Frame, dict[Slot, Role]] = {}
        self.reasons: dict[Frame, str] = {}
        self.learned: set[Frame] = set()
        """Frames that the user didn't ask for."""
        self.clauses: list[Clause] = []
        self._fillers: defaultdict[tuple[str, Key], set[Role]] = defaultdict(set)
        self._pairs: defaultdict[frozenset[Key], list[Clause]] = defaultdict(list)
        self._profiles: defaultdict[Role, Counter[str]] = defaultdict(Counter)
        filled = Counter(slot for clause in clauses for slot in {b.slot for b in clause.branches})
        self.key = OBJECT if 2 * filled[OBJECT] >= filled[SUBJECT] else SUBJECT
        """The role that an event can't do without: who or what it happened to."""
        self._asked_key = Counter[str]()
        roles = {slot: _plain_role(slot) for slot in filled if not _is_open(slot)}
        if frame.form != "verb":
            self.key = OBJECT
            roles |= {slot: OBJECT for slot in filled if slot.label in ("poss", "undergoer")}
        self.add(frame, clauses, roles, "a word of the query")
        self.roles[frame] = self.align(frame, clauses) | roles

    def add(
        self, frame: Frame, clauses: Sequence[Clause], roles: dict[Slot, Role], reason: str
    ) -> None:
        self.roles[frame], self.reasons[frame] = roles, reason
        self.clauses += clauses
        for clause in clauses:
            for branch in clause.branches:
                if branch.slot in roles:
                    role = roles[branch.slot]
                    self._profiles[role].update(self._features(branch.mention))
                    if _is_telling(branch):
                        self._fillers[clause.text.document.id, branch.mention.key].add(role)
            for pair, _, _ in pairs(clause):
                self._pairs[pair].append(clause)

    def shared(self, clause: Clause) -> Iterator[tuple[frozenset[Key], Clause]]:
        """The set's clauses in other sentences that have two of this one's fillers."""
        for pair, first, second in pairs(clause):
            named = first.mention.form == second.mention.form == "name"
            for other in self._pairs.get(pair, ())[:20]:
                if other.sentence is not clause.sentence and (named or other.text is clause.text):
                    yield pair, other

    def pair_votes(self, clauses: Iterable[Clause]) -> Votes:
        votes: Votes = defaultdict(lambda: defaultdict(set))
        for clause in clauses:
            for pair, other in self.shared(clause):
                roles = self.roles[other.frame]
                theirs = {b.mention.key: roles[b.slot] for b in other.branches if b.slot in roles}
                if pair <= theirs.keys():
                    for branch in clause.branches:
                        if branch.mention.key in pair:
                            votes[branch.slot][theirs[branch.mention.key]].add(pair)
        return votes

    def align(self, frame: Frame, clauses: Sequence[Clause]) -> dict[Slot, Role]:
        """Roles for the slots of a frame that is known to belong here.

        Shared fillers decide; without them, the likeness of the fillers; then the grammar.
        """
        profiles: defaultdict[Slot, Counter[str]] = defaultdict(Counter)
        sizes = Counter[Slot]()
        single: Votes = defaultdict(lambda: defaultdict(set))
        for clause in clauses:
            for branch in clause.branches:
                profiles[branch.slot].update(self._features(branch.mention))
                sizes[branch.slot] += 1
                filler = clause.text.document.id, branch.mention.key
                for role in self._fillers.get(filler, ()):
                    single[branch.slot][role].add(filler)
        roles = elect(self.pair_votes(clauses))
        intransitive = frame.form == "verb" and 2 * sizes[OBJECT] < sizes[SUBJECT]
        lacks_key = intransitive == (self.key == OBJECT) or frame.form != "verb"
        for slot in profiles.keys() - roles.keys():
            core = slot in (SUBJECT, OBJECT) and lacks_key and frame.form == "verb"
            if _is_open(slot) or core or (slot == SITE and lacks_key):
                role = _winner(single[slot], sizes[slot]) or self._most_alike(profiles[slot])
                if role and role.kind == slot.kind and not (intransitive and slot == OBJECT):
                    roles[slot] = role
                elif core:
                    roles[slot] = Role(f"{slot.label} of {frame.keyword}")
                elif slot == SITE:
                    roles[slot] = slot
        if frame.form != "verb" and self.key == SUBJECT:
            roles.setdefault(OBJECT, SUBJECT)  # "The resignation of the minister."
        return complete(roles, profiles, frame)

    def fits(self, roles: dict[Slot, Role], clauses: Iterable[Clause]) -> bool:
        """Whether the frame's events happen to the same kind of thing as the set's."""
        profile = Counter[str]()
        for clause in clauses:
            for branch in clause.branches:
                if roles.get(branch.slot) == self.key:
                    profile[self._types.root(branch.mention.type)] += 1
        known = self._profiles[self.key]
        return not known or any(root in known for root in profile)

    def _most_alike(self, profile: Counter[str]) -> Role | None:
        likeness = {role: _cosine(profile, self._profiles[role]) for role in (OBJECT, SUBJECT)}
        best, other = sorted(likeness, key=lambda role: -likeness[role])
        clear = likeness[best] >= max(SETTINGS.least_likeness, 1.15 * likeness[other])
        return best if clear else None

    def _features(self, mention: Mention) -> list[str]:
        return [*self._types.lineage(mention.type), mention.head or mention.form]


def pairs(clause: Clause) -> Iterator[tuple[frozenset[Key], Branch, Branch]]:
    """Each two fillers that could identify the event: a name, and something else as telling."""
    telling = [b for b in clause.branches if _is_telling(b) and b.slot != OWNER][:8]
    for first, second in combinations(telling, 2):
        pair = frozenset([first.mention.key, second.mention.key])
        named = "name" in (first.mention.form, second.mention.form)
        if named and len(pair) == 2 and first.slot != second.slot:
            yield pair, first, second


def elect(votes: Votes) -> dict[Slot, Role]:
    """The clear winner for each slot."""
    winners = ((slot, _winner(votes[slot], 0)) for slot in sorted(votes))
    return {slot: role for slot, role in winners if role and role.kind == slot.kind}


def complete(roles: dict[Slot, Role], slots: Iterable[Slot], frame: Frame) -> dict[Slot, Role]:
    """Give the remaining slots the role that their grammar suggests."""
    roles = dict(roles)
    for one, opposite in (("to", "from"), ("from", "to")):
        if roles.get(Slot(one)) == SUBJECT and roles.get(SUBJECT, SUBJECT) == SUBJECT:
            roles[SUBJECT] = Role(opposite)  # Converse verbs: who sells to is bought from.
    taken = {role for slot, role in roles.items() if not _is_open(slot)}
    for slot in sorted(slots):
        if slot not in roles and not _is_open(slot):
            displaced = slot in (SUBJECT, OBJECT) and slot in taken
            roles[slot] = (
                Role(f"{slot.label} of {frame.keyword}") if displaced else _plain_role(slot)
            )
    return roles


def _plain_role(slot: Slot) -> Role:
    """A sum is the event's sum, whether it is paid for, at or by."""
    direct = slot.label in ("obj", "for", "at", "nn", "as", "worth", "to", "with", "iobj")
    return Role("", slot.kind) if slot.kind != ENTITY and slot != SHARE and direct else slot


def _is_open(slot: Slot) -> bool:
    return slot.kind == ENTITY and (slot.label in _UNSTATED or slot.label[0] in "<>")


def _is_telling(branch: Branch) -> bool:
    mention = branch.mention
    if branch.slot in (DATE, PLACE, SHARE) or (mention.form == "value" and not mention.value):
        return False
    return not mention.vague or mention.type == "Position"


def _winner(votes: dict[Role, set[object]], size: int) -> Role | None:
    """The role with most of the votes, if they are more than chance among `size` fillers."""
    if not votes:
        return None
    best = max(sorted(votes), key=lambda role: len(votes[role]))
    total, won = sum(map(len, votes.values())), len(votes[best])
    return best if won > 0.6 * total and won >= max(0.1 * size, min(2, size)) else None


def _cosine(first: Counter[str], second: Counter[str]) -> float:
    """On square roots, so that one frequent feature doesn't decide alone."""
    shared = sum(math.sqrt(count * second[feature]) for feature, count in first.items())
    return shared / math.sqrt(first.total() * second.total() or 1)
