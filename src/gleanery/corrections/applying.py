"""An answer as its user has it: the mined items, with each correction applied in turn.

An accepted item takes on what later documents add to it, and an added one becomes one with the
miner's when that finds it too. An item that is edited into another becomes one with it, unless
their details conflict. An inferred relation that the user vouched for outlives its premises,
without its chain.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import compress
from operator import attrgetter

from gleanery.core.corrections import Correction, same_context
from gleanery.core.facts import Fact
from gleanery.core.rows import Facts
from gleanery.core.sheets import Sheet
from gleanery.corrections import concern, entities, matching, splitting, timing, weighing
from gleanery.corrections.anchors import Documents
from gleanery.corrections.answer import Adrift, Corrected, Setting
from gleanery.corrections.editing import Editor
from gleanery.corrections.finding import Finder

KEPT_STEPS = 12
"""So many of the latest corrections can be undone without applying all the others again."""


def applied(
    setting: Setting, mined: Facts, corrections: Sequence[Correction], every: Documents
) -> Corrected:
    """`every` has the documents that the answer's filters leave out too.

    It goes on from where the same facts have already had the first of these corrections.
    """
    steps: deque[_Work] = mined.derived("steps", lambda: deque(maxlen=KEPT_STEPS))
    wanted = [(each.id, each) for each in corrections]
    begun = (step for step in list(steps) if step.done == wanted[: len(step.done)])
    last = max(begun, key=lambda step: len(step.done), default=None)
    work = last.copy(setting) if last else _Work(Corrected.of(setting, mined))
    reported = {table.kind for table in setting.tables if table.shape.reported}
    for id, made in wanted[len(work.done) :]:
        correction = timing.dated(made, every) if made.kind in reported else made
        if work.apply(correction):
            work.answer.applied.append(correction)
        work.done.append((id, made))
        if len(wanted) - len(work.done) < KEPT_STEPS:
            steps.append(work.copy(setting))
    if work.answer.applied:
        work.finish()
    return work.answer


def prepare(answer: Corrected) -> None:
    """Derives now what the first correction would otherwise wait for."""
    tried = _Work(Corrected.of(answer.setting, answer.origins))
    tried.finish()
    tried.answer.effects()
    answer.facts.with_id("")
    for table in answer.setting.tables:
        tried.finder.index(table)
        answer.ways(table)


class _Work:
    def __init__(self, answer: Corrected) -> None:
        self.answer, self.setting, self.facts = answer, answer.setting, answer.facts
        self.mined = len(answer.facts.mined)
        self.done: list[tuple[int, Correction]] = []
        self.finder = Finder(answer)
        self.merges: dict[tuple[str, ...], str] = {}
        self.editor = Editor(answer.setting.documents, self.merges)
        self.banned: dict[str, tuple[Correction, ...]] = {}
        self.accepted: set[int] = set()
        """The places of the items that the user accepted or added."""
        self.kept: set[int] = set()
        """Those, and the ones that the user edited. A merge or a split vouches for nothing."""
        self.new_names: set[str] = set()
        """Those that merges and splits gave."""

    def copy(self, setting: Setting) -> "_Work":
        other = _Work(self.answer.copy(setting))
        other.done += self.done
        other.finder.joined |= self.finder.joined
        for name in ("merges", "banned", "accepted", "kept", "new_names"):
            getattr(other, name).update(getattr(self, name))
        return other

    def apply(self, correction: Correction) -> bool:
        """Whether it concerns this answer."""
        if correction.kind == "entity":
            self.new_names.add(correction.new["name"][0])
            return (self._split if correction.action == "split" else self._merge)(correction)
        home = concern.home(correction, self.setting.tables)
        if not home:
            return False
        if correction.kind == "pattern":
            self.banned[home.name] = (*self.banned.get(home.name, ()), correction)
            patterns = self.answer.patterns(home)
            return not home.words or any(_bans(correction, each) for each in patterns)
        found = [
            (table, own, at)
            for table in self.setting.tables
            if table.kind == correction.kind
            for own in [matching.in_terms_of(table, correction, self.answer.ways(table))]
            for at in self.finder.find(table, own, at_home=table is home)
        ]
        own = matching.in_terms_of(home, correction, self.answer.ways(home))
        if not found and (at := self._insert(home, own)) is not None:
            found = [(home, own, at)]
        changes = [
            (table, fitting, at)
            for table, own, at in found
            if (fitting := matching.within(table, own, self.answer.origins[at]))
        ]
        for table, own, at in changes:
            self._change(table, own, at)
        if not found and (why := self._why_adrift(correction)):
            self.answer.adrift[correction.id] = why
        return bool(changes) or (correction.of_passage and correction.id not in self.answer.adrift)

    def _change(self, table: Sheet, correction: Correction, at: int) -> None:
        before = self.facts[at]
        fact = self.editor.changed(table, before, self.answer.origins[at], correction)
        self.facts[at] = fact
        if fact.hidden == "rejected":
            self.accepted.discard(at)
            self.kept.discard(at)
        elif correction.action != "accept" or not correction.column:
            self.kept.add(at)
            if not correction.target or correction.action == "accept":
                self.accepted.add(at)
        if table.shape.is_entity:
            old, new = (each.fields[table.keys[0]][0].text for each in (before, fact))
            if old != new:
                self.answer.renames.append((old, new))
        if any(correction.new.values()) and (twins := self.finder.twins(table, at)):
            self._join(table, [at, *twins])

    def _why_adrift(self, correction: Correction) -> Adrift | None:
        if not same_context(correction.context, self.setting.context):
            return None
        if not correction.target:
            return "columns"
        if correction.of_added:
            return None if correction.action == "reject" else "addition"
        is_quoted = any(not anchor.of for anchor in correction.anchors)
        return "words" if is_quoted and not self.editor.resolved(correction, "") else None

    def finish(self) -> None:
        facts, tables = self.facts, self.setting.tables
        self.answer.rejected = set(facts.where("rejected", lambda f: f.hidden == "rejected"))
        confidences, hidden = weighing.weighed(facts, tables, self.setting.threshold)
        for at in self.accepted:
            confidences[at] = 1.0
        for table in (table for table in tables if table.name in self.banned):
            rows, rests = table.held(facts), cache(partial(_rests_on, self.banned[table.name]))
            patterns = rows.column("patterns", attrgetter("patterns"))
            for at in compress(rows.places, map(rests, patterns)):
                if at not in self.accepted and at not in self.kept:
                    hidden[at] = "rejected"
        facts.weigh(confidences, hidden)
        for at in facts.where("inferred", attrgetter("premises")):
            chain = (facts.changed.get(at) or facts.mined[at]).premises
            if not any(n in facts.changed or hidden[n] == "rejected" for n in (at, *chain)):
                continue
            if any(map(self._is_broken, chain)) or self._is_cut(at):
                fact, kept = facts[at], at in self.kept
                facts[at] = replace(fact, premises=()) if kept else replace(fact, hidden="rejected")

    def _is_broken(self, at: int) -> bool:
        """What follows from a fact goes when that is rejected, or is made another relation."""
        now, before = self.facts[at], self.answer.origins[at]
        names = [{v.text for cell in f.fields.values() for v in cell} for f in (now, before)]
        renamed = names[0] - names[1] - self.new_names
        return now.hidden == "rejected" or now.predicate != before.predicate or bool(renamed)

    def _is_cut(self, at: int) -> bool:
        """Whether one entity in an inferred item's chain has become two."""
        origins, names = self.answer.origins, defaultdict(set)
        chains = ((at, *facts[at].premises) for facts in (origins, self.facts))
        for before, now in zip(*chains, strict=True):
            for column, cell in origins[before].fields.items():
                for value in self.facts[now].fields.get(column, ())[:1]:
                    names[matching.key(cell[0].text)].add(matching.key(value.text))
        return any(len(own) > 1 for own in names.values())

    def _insert(self, table: Sheet, correction: Correction) -> int | None:
        """An item that the user added, or vouched for and the miner no longer finds."""
        setting, is_added = self.setting, not correction.target
        same = same_context(correction.context, setting.context)
        if correction.of_added or correction.of_passage or correction.action == "reject":
            return None
        if (setting.focused and not same) or (correction.column and correction.action == "accept"):
            return None
        fitting = matching.within(table, correction, table.blank())
        main = next(iter(correction.target or correction.new))
        if not (fitting and matching.has_room(table, correction, main)):
            return None
        stated = self.editor.resolved(correction, "")
        unwritten = is_added or all(anchor.of for anchor in correction.anchors)
        if not (stated or (unwritten and (same or not setting.context))):
            return None
        fact = table.blank()
        for name, texts in correction.target.items():
            if matching.has_room(table, correction, name):
                restored = (self.editor.restored(table, name, text, stated, "") for text in texts)
                fact = table.put(fact, name, tuple(restored))
        if is_added:
            fact = self.editor.set(table, fact, fitting.new, correction, "added")
        evidence = stated
        if table.shape.predicate_column:
            fact, evidence = self._as_usual(fact, table.keys[-1]), ()
        return self._append(table, replace(fact, evidence=evidence, found_by=correction.verbs))

    def _as_usual(self, fact: Fact, column: str) -> Fact:
        """With the type in this column that the facts of its predicate mostly have."""
        others = (f.fields[column][0] for f in self.facts if f.predicate == fact.predicate)
        usual = Counter((value.type, bool(value.entity)) for value in others).most_common(1)
        if not usual:
            return fact
        (type, named), (value,) = usual[0][0], fact.fields[column]
        value = replace(value, type=type, entity=value.text if named else None)
        return replace(fact, fields={**fact.fields, column: (value,)})

    def _append(self, table: Sheet, fact: Fact, origin: Fact | None = None) -> int:
        at = len(self.facts)
        taken = {each.id for each in self.facts[self.mined :]}
        fact = table.identified(fact, f"{self.setting.id}-u", taken)
        self.facts.append(fact)
        self.answer.origins.append(origin or fact)
        return at

    def _merge(self, correction: Correction) -> bool:
        """Namesakes are known by their documents, since their identities change with those."""
        name, other = correction.target["name"][0], correction.new["name"][0]
        shared = correction.target.get("alias", ())
        ids, _ = splitting.cited(correction, self.setting.documents)
        namesakes = entities.bearers(self.facts, shared, ids)
        names = [] if namesakes and entities.bare(name) in shared else [name]
        names += (each for each in namesakes if each != other)
        return bool(
            sum(self._rename(t, name, other) for t in self.setting.tables for name in names)
        )

    def _rename(self, table: Sheet, name: str, other: str) -> bool:
        for alias in [alias for alias, into in self.merges.items() if into == name]:
            self.merges[alias] = other
        self.merges[matching.key(name)] = other
        changed = self._naming(table, name)
        if not changed:
            return False
        others = [at for at in self._naming(table, other) if at not in changed]
        for at in changed:
            self.facts[at] = entities.merged(table, self.facts[at], name, other)
        sides = (
            {at: self.facts[at] for at in side if table.holds(self.facts[at])}
            for side in (others, changed)
        )
        for group in entities.twins(table, self.setting.documents, *sides):
            self._join(table, group)
        return True

    def _naming(self, table: Sheet, name: str) -> list[int]:
        """The places of a table's items that name an entity, and of such hidden premises."""
        return [
            at
            for at in sorted(self.finder.index(table, now=True).having(matching.key(name)))
            if (fact := self.facts[at]).hidden in ("", "doubtful")
            if entities.mentions(table, fact, name)
        ]

    def _join(self, table: Sheet, group: Sequence[int]) -> None:
        first, *others = group
        self.facts[first] = entities.joined(table, [self.facts[at] for at in group])
        for at in others:
            self.facts[at] = replace(self.facts[at], hidden="merged")
            self.finder.joined[at] = first
        for vouched in (self.accepted, self.kept):
            if not vouched.isdisjoint(others):
                vouched.add(first)

    def _split(self, correction: Correction) -> bool:
        split, tables = splitting.Split.of(correction, self.setting.documents), self.setting.tables
        if (
            split.is_lost
            and not self.setting.context
            and any(self._naming(t, split.name) for t in tables)
        ):
            self.answer.adrift[correction.id] = "words"
        ids = split.documents | {place.doc for place in split.passages}
        # A miner may since have told the namesakes apart itself.
        others = entities.bearers(
            self.facts, [split.name], ids if split.name not in self.new_names else ()
        )
        names = dict.fromkeys([split.name, *others])
        return bool(
            sum(self._divide(t, replace(split, name=name)) for t in tables for name in names)
        )

    def _divide(self, table: Sheet, split: splitting.Split) -> bool:
        """Splits a table's stated items. The inferred ones go with their premises."""
        stated = [at for at in self._naming(table, split.name) if not self.facts[at].premises]
        parts = {at: self._part(table, at, split) for at in stated}
        gone = {at: to for at, to in parts.items() if to is not None}
        for at, fact in self.answer.items(table):
            own = [premise for premise in fact.premises if premise in parts]
            if all(each in gone for each in own) and any(gone[each] == each for each in own):
                moved = replace(fact, premises=tuple(gone.get(p, p) for p in fact.premises))
                self.facts[at] = entities.renamed(table, moved, split.name, split.other)
        return bool(gone)

    def _part(self, table: Sheet, at: int, split: splitting.Split) -> int | None:
        """Splits one item. Gives the place of what is now the new entity's, if anything is."""
        fact = self.facts[at]
        self.facts[at], *rest = split.parts(table, fact)
        if not rest:
            return None if self.facts[at] is fact else at
        # An event is still known as it was mined, so its corrections outlast the split.
        mined = replace(self.answer.origins[at], evidence=rest[0].evidence)
        new = self._append(table, rest[0], mined if table.shape.reported else None)
        for vouched in (self.accepted, self.kept):
            if at in vouched:
                vouched.add(new)
        return new


def _bans(correction: Correction, pattern: str) -> bool:
    banned = correction.target["pattern"][0]
    return banned == pattern if correction.exact else weighing.covers(banned, pattern)


def _rests_on(banned: Sequence[Correction], patterns: tuple[str, ...]) -> bool:
    covered = (any(_bans(each, pattern) for each in banned) for pattern in patterns)
    return bool(patterns) and all(covered)
