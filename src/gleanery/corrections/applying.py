"""An answer as its user has it: the mined items, with each correction applied in turn."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gleanery.core.corrections import Correction, Texts
from gleanery.core.facts import Fact, identified
from gleanery.corrections import entities, matching, weighing
from gleanery.corrections.answer import Corrected
from gleanery.corrections.editing import Editor
from gleanery.corrections.tables import Table


def apply(answer: Corrected, corrections: Sequence[Correction]) -> None:
    work = _Work(answer)
    answer.applied += filter(work.apply, corrections)
    if answer.applied:
        work.finish()


class _Work:
    def __init__(self, answer: Corrected) -> None:
        self.answer, self.setting, self.facts = answer, answer.setting, answer.facts
        self.mined = len(answer.facts)
        self.indexes: dict[str, matching.Index] = {}
        self.merges: dict[tuple[str, ...], str] = {}
        self.editor = Editor(answer.setting.documents, self.merges)
        self.banned: defaultdict[str, list[str]] = defaultdict(list)

    def apply(self, correction: Correction) -> bool:
        """Whether it concerns this answer."""
        if correction.kind == "entity":
            change = self._merge if correction.action == "merge" else self._split
            return bool(sum(change(table, correction) for table in self.setting.tables))
        if correction.kind == "pattern":
            self.banned[correction.table].append(correction.target["pattern"][0])
            return any(table.name == correction.table for table in self.setting.tables)
        tables = [table for table in self.setting.tables if table.kind == correction.kind]
        if not tables:
            return False
        tables.sort(key=lambda table: table.name != correction.table)
        worded = [(table, matching.in_terms_of(table, correction)) for table in tables]
        found = [(table, own, at) for table, own in worded for at in self._find(table, own)]
        if not found and (at := self._insert(*worded[0])) is not None:
            found = [(*worded[0], at)]
        for table, own, at in found:
            self.facts[at] = self.editor.changed(
                table, self.facts[at], self.answer.origins[at], own
            )
        return bool(found)

    def finish(self) -> None:
        facts = self.facts
        self.answer.rejected = {at for at, fact in enumerate(facts) if fact.hidden == "rejected"}
        for table, own in self._groups():
            weighed = weighing.reweigh(list(own.values()), self.setting.threshold)
            banned = self.banned[table.name]
            for at, fact in zip(own, weighed, strict=True):
                if fact.corrected in ("accepted", "added"):
                    fact = replace(fact, confidence=1.0)
                elif banned and not fact.corrected and _rests_on(fact, banned):
                    fact = replace(fact, hidden="rejected")
                facts[at] = fact
        for at, fact in enumerate(facts):
            broken = (self._is_broken(premise) for premise in fact.premises)
            if fact.corrected not in ("accepted", "added") and any(broken):
                facts[at] = replace(fact, hidden="rejected")

    def _groups(self) -> Iterator[tuple[Table, dict[int, Fact]]]:
        """The items that learn from one another: a table's, or those of one class or relation."""
        for table in self.setting.tables:
            groups: defaultdict[str, dict[int, Fact]] = defaultdict(dict)
            for at, fact in self.answer.items(table):
                kind = fact.fields["class"][0].text if "class" in table.keys else fact.predicate
                groups[kind][at] = fact
            yield from ((table, own) for own in groups.values())

    def _is_broken(self, at: int) -> bool:
        """What follows from a fact goes when that is rejected, or is made another relation."""
        now, before = self.facts[at], self.answer.origins[at]
        names = [{v.text for cell in f.fields.values() for v in cell} for f in (now, before)]
        renamed = names[0] - names[1] - set(self.merges.values())
        return now.hidden == "rejected" or now.predicate != before.predicate or bool(renamed)

    def _index(self, table: Table) -> matching.Index:
        if table.name not in self.indexes:
            origins = enumerate(self.answer.origins)
            own = ((at, fact) for at, fact in origins if table.holds(fact))
            self.indexes[table.name] = matching.Index(table, own)
        return self.indexes[table.name]

    def _find(self, table: Table, correction: Correction) -> list[int]:
        """A miner that has learned from an edit may now find the item as it was edited."""
        index, (target, new) = self._index(table), (correction.target, correction.new)
        found = index.find(target, correction.anchors) if target else []
        if new and not any(self._is_just(table, at, target) for at in found):
            edited = {name: texts for name, texts in {**target, **new}.items() if texts}
            others = index.find(edited, correction.anchors)
            found = [at for at in others if self._is_just(table, at, edited)] or found or others
        if table.name == correction.table:
            return found
        return [at for at in found if set(self.facts[at].found_by) & set(correction.verbs)]

    def _is_just(self, table: Table, at: int, cells: Texts) -> bool:
        return table.texts(self.answer.origins[at]) == cells

    def _insert(self, table: Table, correction: Correction) -> int | None:
        """An item that the user added, or vouched for and the miner no longer finds."""
        setting, is_added = self.setting, not correction.target
        same = correction.context == setting.context
        if table.name != correction.table or correction.action == "reject":
            return None
        if (setting.focused and not same) or (correction.column and correction.action == "accept"):
            return None
        stated = self.editor.resolved(correction, "")
        unwritten = is_added or all(anchor.of for anchor in correction.anchors)
        if not (stated or (unwritten and (same or not setting.context))):
            return None
        fact = table.blank()
        for name, texts in correction.target.items():
            restored = (self.editor.restored(table, name, text, stated, "") for text in texts)
            fact = table.put(fact, name, tuple(restored))
        if is_added:
            fact = self.editor.set(table, fact, correction.new, correction, "added")
        evidence = stated
        if table.kind == "relation":
            fact, evidence = self._as_usual(fact), ()
        return self._append(table, replace(fact, evidence=evidence, found_by=correction.verbs))

    def _as_usual(self, relation: Fact) -> Fact:
        """With the type of object that relations of its name mostly have."""
        others = (f.fields["object"][0] for f in self.facts if f.predicate == relation.predicate)
        usual = Counter((value.type, bool(value.entity)) for value in others).most_common(1)
        if not usual:
            return relation
        (type, named), (value,) = usual[0][0], relation.fields["object"]
        value = replace(value, type=type, entity=value.text if named else None)
        return replace(relation, fields={**relation.fields, "object": (value,)})

    def _append(self, table: Table, fact: Fact) -> int:
        at, index = len(self.facts), self._index(table)
        taken = {each.id for each in self.facts[self.mined :]}
        fact = identified(fact, f"{self.setting.id}-u", taken)
        self.facts.append(fact)
        self.answer.origins.append(fact)
        index.add(at, fact)
        return at

    def _merge(self, table: Table, correction: Correction) -> bool:
        name, other = correction.target["name"][0], correction.new["name"][0]
        for alias in [alias for alias, into in self.merges.items() if into == name]:
            self.merges[alias] = other
        self.merges[matching.key(name)] = other
        live = [(at, f) for at, f in self.answer.items(table) if f.hidden in ("", "doubtful")]
        changed = [at for at, fact in live if entities.mentions(fact, name)]
        if not changed:
            return False
        before = [at for at, fact in live if entities.mentions(fact, other) and at not in changed]
        for at in changed:
            self.facts[at] = entities.merged(table, self.facts[at], name, other)
        for group in entities.twins(table, ((at, self.facts[at]) for at in [*before, *changed])):
            if not set(group).isdisjoint(changed):
                self.facts[group[0]] = entities.joined(table, [self.facts[at] for at in group])
                for at in group[1:]:
                    self.facts[at] = replace(self.facts[at], hidden="merged")
        return True

    def _split(self, table: Table, correction: Correction) -> bool:
        name, changed = correction.target["name"][0], False
        for at, fact in list(self.answer.items(table)):
            if fact.hidden in ("", "doubtful") and entities.mentions(fact, name):
                self.facts[at], *rest = entities.split(table, fact, correction)
                changed |= self.facts[at] is not fact
                for part in rest:
                    self._append(table, part)
        return changed


def _rests_on(fact: Fact, banned: Sequence[str]) -> bool:
    covered = (any(weighing.covers(each, pattern) for each in banned) for pattern in fact.patterns)
    return bool(fact.patterns) and all(covered)
