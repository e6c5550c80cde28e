"""Step 4, pattern sets: the frames that report one kind of event, with their slots aligned.

A role is named by the slot that it has in the set's first frame, so `obj` is the role of B in
"A buys B", in "A's purchase of B" and in "C sells B to A".
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from gleanery.language import names
from gleanery.language.analyser import Text
from gleanery.language.english import BIDDING, TAKING
from gleanery.language.hierarchy import PARTIES, Hierarchy
from gleanery.language.mentions import Mention
from gleanery.miners.columns.slots import (
    AS,
    DATE,
    EMPLOYER,
    ENTITY,
    FROM,
    OBJECT,
    OWNER,
    PLACE,
    SHARE,
    SITE,
    SUBJECT,
    TO,
    Role,
    Slot,
    plain_role,
)
from gleanery.miners.events.frames import Branch, Clause, Frame
from gleanery.miners.events.settings import SETTINGS

Key = tuple[str, ...]
Pair = frozenset[Key]
Votes = defaultdict[Slot, defaultdict[Role, set[object]]]
"""For each slot and role, the different fillers or pairs that were seen in both."""
Profile = Counter[str]
"""How often each type and head word fills a slot."""


class PatternSet:
    def __init__(self, frame: Frame, clauses: Sequence[Clause], types: Hierarchy) -> None:
        self.frame, self.types = frame, types
        self.roles: dict[Frame, dict[Slot, Role]] = {}
        self.reasons: dict[Frame, str] = {}
        self.learned: set[Frame] = set()
        """Frames that the user didn't ask for."""
        self.clauses: list[Clause] = []
        self.by_frame: dict[Frame, Sequence[Clause]] = {}
        self._sizes: dict[Frame, Counter[Slot]] = {}
        self._fillers: defaultdict[tuple[str, Key], set[Role]] = defaultdict(set)
        self._pairs: defaultdict[Pair, list[Clause]] = defaultdict(list)
        self._wanted: defaultdict[tuple[str, Text | None], set[frozenset[str]]] = defaultdict(set)
        self._handles: set[str] = set()
        """The words that `_wanted` is keyed by."""
        self._profiles: defaultdict[Role, Profile] = defaultdict(Counter)
        self._parties: defaultdict[Role, list[bool]] = defaultdict(list)
        sizes = _sizes(clauses)
        self.key = _key_role(frame, clauses, types)
        """The role that an event can't do without: who or what it happened to."""
        self.has_offices = 10 * sum(map(_gives_office, clauses)) >= max(len(clauses), 1)
        """Whether its events are of someone taking or leaving a position."""
        roles = {slot: self._by_grammar(slot, frame, sizes) for slot in sizes}
        if frame.form != "verb":
            # With no verb to compare it with, a noun is about whoever it is said of.
            usual = max(SETTINGS.least_fill * len(clauses), min(2, len(clauses) / 5))
            verbs = [s for s in sizes if s.label[0] == "<" and sizes[s] >= usual]
            others = [Slot("nn")] if self.key == PLACE else [SUBJECT, *verbs]
            roles |= dict.fromkeys([*others, Slot("poss")], self.key)
        self.add(frame, clauses, {s: role for s, role in roles.items() if role}, "asked for")

    def add(
        self, frame: Frame, clauses: Sequence[Clause], roles: dict[Slot, Role], reason: str
    ) -> None:
        self.roles[frame], self.reasons[frame] = roles, reason
        self.clauses += clauses
        self.by_frame[frame], self._sizes[frame] = clauses, _sizes(clauses)
        for clause in clauses:
            for branch in clause.branches:
                if role := roles.get(branch.slot):
                    role = self.key if role == SITE else role  # It may stand in for the key.
                    self._profiles[role].update(self._features(branch))
                    if not branch.mention.guessed:
                        self._parties[role].append(is_party(branch.mention, self.types))
                    if _is_telling(branch):
                        self._fillers[clause.text.document.id, branch.mention.key].add(role)
            for pair, *sides in pairs(clause):
                self._pairs[pair].append(clause)
                named = all(side.mention.form == "name" for side in sides)
                words = frozenset(word for side in sides for word in _handle(side))
                for side in sides:
                    if roles.get(side.slot) == self.key and _handle(side):
                        self._wanted[_handle(side)[0], None if named else clause.text].add(words)
                        self._handles.add(_handle(side)[0])

    def may_share(self, text: Text, number: int) -> bool:
        """Without parsing: whether a sentence starts a filler of a pair that its document has."""
        return any(
            words <= text.vocabulary.keys()
            for word in self._handles.intersection(names.words(text.words(number)))
            for only in (text, None)
            for words in self._wanted.get((word, only), ())
        )

    def shared(self, clause: Clause) -> Iterator[tuple[Pair, Clause]]:
        """The set's clauses in other sentences that have two of this one's fillers."""
        for pair, first, second in pairs(clause):
            named = first.mention.form == second.mention.form == "name"
            for other in self._pairs.get(pair, ())[:20]:
                if other.sentence is not clause.sentence and (named or other.text is clause.text):
                    yield pair, other

    def by_pairs(self, clauses: Sequence[Clause]) -> dict[Slot, Role]:
        """The roles that a frame's slots have where it shares an entity pair with the set."""
        votes: Votes = defaultdict(lambda: defaultdict(set))
        for clause in clauses:
            for pair, other in self.shared(clause):
                roles = self.roles[other.frame]
                theirs = {b.mention.key: roles[b.slot] for b in other.branches if b.slot in roles}
                for branch in clause.branches if pair <= theirs.keys() else ():
                    loose = branch.slot == OWNER or branch.slot.label.startswith("<<")
                    if branch.mention.key in pair and not loose:
                        votes[branch.slot][theirs[branch.mention.key]].add(pair)
        most = max((len(v) for slot in votes.values() for v in slot.values()), default=0)
        winners = {s: _winner(votes[s], max(0.2 * most, 1 + s.is_open)) for s in sorted(votes)}
        roles = {s: r for s, r in winners.items() if r and r.kind == s.kind and r != EMPLOYER}
        # A verb's parties differ. Who once bought what is now bought from them shares a pair too.
        for slot in (TO, FROM):
            if slot in roles and (role := roles[slot]) == roles.get(SUBJECT):
                del roles[min(slot, SUBJECT, key=lambda rival: len(votes[rival][role]))]
        return roles

    def align(self, frame: Frame, clauses: Sequence[Clause]) -> dict[Slot, Role]:
        """Roles for the slots of a frame that belongs here.

        Shared pairs decide; then, where the grammar leaves a slot open, single shared fillers
        and the likeness of the fillers; then the grammar.
        """
        sizes = _sizes(clauses)
        profiles: defaultdict[Slot, Profile] = defaultdict(Counter)
        votes: Votes = defaultdict(lambda: defaultdict(set))
        for clause in clauses:
            for branch in clause.branches:
                profiles[branch.slot].update(self._features(branch))
                filler = clause.text.document.id, branch.mention.key
                for seen in self._fillers.get(filler, ()):
                    votes[branch.slot][seen].add(filler)
        roles = self.by_pairs(clauses)
        if frame.form != "verb" and any(other.keyword == frame.keyword for other in self.roles):
            # A verb's own noun keeps its sense of direction: "A's sale of B" as "A sells B".
            verb = self.roles.get(Frame(frame.keyword, frame.keyword, "verb"), {})
            roles |= {slot: verb[slot] for slot in (SUBJECT, OBJECT, TO) if slot in verb}
            if verb.get(SUBJECT) == self.key:
                roles |= {OBJECT: self.key, Slot("poss"): self.key}  # "The death of the mayor."
                roles.pop(SUBJECT)
        if frame.form == "verb":
            roles |= self._converse(roles, clauses)
        intransitive = frame.form == "verb" and _key_role(frame, clauses, self.types) == SUBJECT
        unsure = {SUBJECT} if intransitive and self.key != SUBJECT else set()
        if roles.get(SUBJECT, SUBJECT) != SUBJECT:
            sizes.pop(OWNER, None)
        for slot in sorted(sizes.keys() - roles.keys()):
            role = None if slot in unsure else self._by_grammar(slot, frame, sizes)
            if role in (SUBJECT, OBJECT) and slot == role and role in roles.values():
                role = None if frame.form == "verb" and slot == SUBJECT else role
            elif not role and slot.kind == ENTITY:
                role = self._by_evidence(
                    slot, votes[slot], profiles[slot], sizes[slot], len(clauses)
                )
                role = role or (self.key if slot in unsure else None)  # "Two died", "kill two".
            if role:
                roles[slot] = role
        return roles

    def fits(self, roles: Mapping[Slot, Role], clauses: Iterable[Clause]) -> bool:
        """Whether the frame's events happen to the set's kind of thing, or are about its words."""
        words, known = {frame.word for frame in self.roles}, self._profiles[self.key]
        return not known or any(
            branch.mention.head in words
            or (roles.get(branch.slot) == self.key and self._root(branch) in known)
            for clause in clauses
            for branch in clause.branches
        )

    def _converse(self, roles: Mapping[Slot, Role], clauses: Sequence[Clause]) -> dict[Slot, Role]:
        """The swapped roles of a converse verb: who sells *to* is bought *from*.

        With no shared pair to show it, a verb that often has the one party is the converse of a
        first verb that hardly ever has it, and a verb of taking is that of a verb of giving.
        """
        first = [clause for clause in self.clauses if clause.frame == self.frame]
        for one, opposite in ((TO, FROM), (FROM, TO)):
            ours, theirs = _party_share(first, one), _party_share(clauses, one)
            mirrored = one == TO or _party_share(first, TO) > 0.15
            unseen = SUBJECT not in roles and one not in roles
            seen = roles.get(one) == SUBJECT or roles.get(SUBJECT) == opposite
            takes = one == FROM and self._gives(first) and clauses[0].frame.keyword in TAKING
            if seen or (unseen and (takes or (mirrored and theirs > max(0.15, 5 * ours)))):
                return {one: SUBJECT, SUBJECT: opposite}
        return {}

    def _gives(self, clauses: Sequence[Clause]) -> bool:
        return self.frame.keyword not in TAKING and _party_share(clauses, TO) > 0

    def _by_grammar(self, slot: Slot, frame: Frame, sizes: Counter[Slot]) -> Role | None:
        if slot == EMPLOYER:
            return slot if self.has_offices else None
        if slot == OWNER:
            changes_hands = self._is_common(FROM) or 20 * sizes[FROM] > sizes[OBJECT]
            return FROM if self.key == OBJECT and changes_hands else None
        if slot == Slot("undergoer"):
            return self.key
        if frame.form != "verb" and slot.kind == ENTITY:
            if slot == OBJECT:
                return None if self.key == TO else self.key
            if slot == Slot("at") and self.frame.form == "noun":
                return self.key  # "A strike at Alder."
            if slot == Slot("for") and frame.keyword in BIDDING:
                return self.key
            if slot.label == "against" or (slot.label == "on" and sizes[slot] > sizes[OBJECT]):
                return self.key
            if slot == FROM and self.key == TO and not self._is_common(FROM):
                return SUBJECT  # "A loan from the bank."
        if slot.is_open:
            return None
        return plain_role(slot)

    def _by_evidence(
        self, slot: Slot, votes: Mapping[Role, set[object]], profile: Profile, size: int, of: int
    ) -> Role | None:
        through_verb = slot.label[0] in "<>"
        fewest = max(SETTINGS.fewest_values, SETTINGS.least_verb_share * of)
        if through_verb and (size < fewest or slot.label.startswith("<<")):
            return None
        likeness = {role: _cosine(profile, self._profiles[role]) for role in (self.key, SUBJECT)}
        best = max(likeness, key=likeness.__getitem__)
        rival = max((value for role, value in likeness.items() if role != best), default=0)
        alike = likeness[best] >= max(SETTINGS.least_likeness, 1.15 * rival)
        voted = _winner(votes, max(0.1 * size, min(2, size)))
        if through_verb:
            distinct = likeness[best] > 1.5 * rival and voted in (best, None)
            plausible = best == self.key or slot.label[0] == "<"
            return best if alike and distinct and plausible else None
        return voted if voted in likeness else best if alike else None

    def sizes(self, frame: Frame) -> Counter[Slot]:
        """How many of a frame's clauses fill each slot."""
        return self._sizes.get(frame, Counter())

    def party_share(self, role: Role) -> float:
        """How many of a role's fillers are people, organisations or states."""
        return (sum(self._parties[role]) + 0.4) / (len(self._parties[role]) + 1)

    def _is_common(self, role: Role) -> bool:
        return 20 * self._profiles[role].total() > self._profiles[self.key].total()

    def _root(self, branch: Branch) -> str:
        return self.types.root(branch.mention.type)

    def _features(self, branch: Branch) -> list[str]:
        mention = branch.mention
        return [mention.type, self._root(branch), mention.head or mention.form]


def is_party(mention: Mention, types: Hierarchy) -> bool:
    return types.root(mention.type) in PARTIES or mention.type == "Country"


def pairs(clause: Clause) -> Iterator[tuple[Pair, Branch, Branch]]:
    """Each two fillers that could identify the event: a name, and something else as telling."""
    telling = [b for b in clause.branches if _is_telling(b) and b.slot not in (OWNER, EMPLOYER)][:8]
    for first, second in combinations(telling, 2):
        pair = frozenset([first.mention.key, second.mention.key])
        named = "name" in (first.mention.form, second.mention.form)
        if named and len(pair) == 2 and first.slot != second.slot:
            yield pair, first, second


def _sizes(clauses: Iterable[Clause]) -> Counter[Slot]:
    return Counter(slot for clause in clauses for slot in {b.slot for b in clause.branches})


def _gives_office(clause: Clause) -> bool:
    kinds = {(branch.slot, branch.mention.type) for branch in clause.branches}
    return (AS, "Position") in kinds and not kinds.isdisjoint(
        [(SUBJECT, "Person"), (OBJECT, "Person")]
    )


def _party_share(clauses: Sequence[Clause], slot: Slot) -> float:
    """How many of the clauses name a company or a person in that slot."""
    parties = (*PARTIES, "Company")
    named = (any(m.form == "name" and m.type in parties for m in c.fillers(slot)) for c in clauses)
    return sum(named) / max(len(clauses), 1)


def _key_role(frame: Frame, clauses: Sequence[Clause], types: Hierarchy) -> Role:
    sizes = _sizes(clauses)
    objects = [b.mention.type for c in clauses for b in c.branches if b.slot.label in ("obj", "nn")]
    sums = sum(type in ("Money", "Funds") for type in objects)
    if 3 * sums > len(objects) and 5 * sizes[TO] > len(objects):
        return TO  # What is lent or paid is a sum, and the event happens to whoever gets it.
    places = [
        types.root(b.mention.type) == "Place"
        for c in clauses
        for b in c.branches
        if b.mention.form == "name"
    ]
    if frame.form != "verb" and 2 * sum(places) > len(places) and sizes[PLACE] > sizes[OBJECT]:
        return PLACE  # An earthquake happens to no one in particular, but somewhere.
    return OBJECT if frame.form != "verb" or 2 * sizes[OBJECT] >= sizes[SUBJECT] else SUBJECT


def _handle(branch: Branch) -> Key:
    """The words by which a text would be searched for the filler."""
    mention = branch.mention
    if mention.form == "value":
        return ()
    return (
        mention.key[-1:] if mention.form != "name" or mention.type == "Person" else mention.key[:2]
    )


def _is_telling(branch: Branch) -> bool:
    mention = branch.mention
    if branch.slot in (DATE, PLACE, SHARE) or (mention.form == "value" and not mention.value):
        return False
    return not mention.vague or mention.type == "Position"


def _winner(votes: Mapping[Role, set[object]], fewest: float) -> Role | None:
    """The role with a clear majority, if it has that many votes."""
    best = max(sorted(votes), key=lambda role: len(votes[role]), default=None)
    won = len(votes[best]) if best else 0
    return best if won > 0.6 * sum(map(len, votes.values())) and won >= fewest else None


def _cosine(first: Profile, second: Profile) -> float:
    """The likeness of two profiles, on square roots so that no one feature decides."""
    shared = sum(math.sqrt(count * second[feature]) for feature, count in sorted(first.items()))
    return shared / math.sqrt(first.total() * second.total() or 1)
