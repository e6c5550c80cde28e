"""What `classes` returns."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cached_property
from typing import Any, Self

from gleanery.core.errors import GleaneryError
from gleanery.core.facts import Fact, Value
from gleanery.core.notes import Note, joined
from gleanery.core.sequences import Noted
from gleanery.export import html, json
from gleanery.export.answer import Answer, Remark
from gleanery.export.flat import Grid
from gleanery.export.sheets import by_user, first, texts
from gleanery.export.text import counted
from gleanery.miners.classes.items import Attribute, Class, Example, Instance
from gleanery.miners.classes.table import INSTANCES, bare_classes, class_of

MOST_OFFERED = 8
GLIMPSE = 5
"""How many instances and attributes of each class the overview shows."""


class FoundClasses(Answer, Noted[Class]):
    """A sequence of classes, the best first."""

    def _repr_html_(self) -> str:
        return html.fragment(replace(self, sheets=(), listings=(self._glimpses(html.MOST_ROWS),)))

    @cached_property
    def items(self) -> tuple[Class, ...]:
        instances, attributes = defaultdict(list), defaultdict(list)
        for fact in sorted(self.facts, key=lambda fact: not fact.corrected):
            if not fact.hidden and INSTANCES.holds(fact):
                instances[class_of(fact)].append(_instance(fact))
            elif not fact.hidden:
                attributes[class_of(fact)].append(_attribute(fact))
        chosen = self.report.get("chosen")
        return tuple(
            replace(kind, instances=tuple(instances[name]), attributes=tuple(attributes[name]))
            for name, kind in self._every.items()
            if chosen is None or name in chosen
        )

    def only(self, label: str) -> Self:
        """The class with this label or name, in any case or number: one for each of its senses."""
        from gleanery.miners.classes.variants import key

        wanted = key(label.lower())
        own = [c.name for c in self if wanted in (key(c.label.lower()), key(c.name.lower()))]
        if own:
            sheets = (
                replace(sheet, facts=tuple(f for f in sheet.facts if class_of(f) in own))
                for sheet in self.sheets
            )
            return replace(self, sheets=tuple(sheets), report={**self.report, "chosen": own})
        names = [each.name for each in self]
        near = [name for name in names if label.lower() in name.lower()]
        near = list(dict.fromkeys(near + get_close_matches(label, names)))
        offered = ", ".join(map(repr, (near or names)[:MOST_OFFERED]))
        hints = (
            [f"{'The nearest' if near else 'The largest'} are {offered}."] if names else self.notes
        )
        raise GleaneryError(joined([f"There is no class {label!r}.", *hints]))

    def to_dict(self) -> dict[str, Any]:
        tables = {sheet.name for sheet in self.sheets}
        return {
            "miner": self.miner,
            "id": self.id,
            "classes": [_plain(each, tables) for each in self],
            "notes": list(self.notes),
            "counts": self.counts,
        }

    def overview(self, most: int) -> Iterator[Remark | Grid]:
        if "chosen" in self.report:
            for number, kind in enumerate(self):
                yield from [Remark(), *self._whole(kind, most)][0 if number else 1 :]
        elif self:
            yield from (Remark(counted(len(self), "class", "classes"), "heading"), Remark())
            yield self._glimpses(GLIMPSE)
            yield Remark(
                Note("one-class", "{option.label:LABEL} shows one class in full."), "faint"
            )

    @cached_property
    def _every(self) -> Mapping[str, Class]:
        return bare_classes(self.facts, self.report)

    def _glimpses(self, most: int) -> Grid:
        rows = (
            (c.name, len(c.instances), _listed(c.instances[:most]), _listed(c.attributes[:most]))
            for c in self
        )
        return Grid.of("classes", ["class", "size", "instances", "attributes"], rows)

    def _whole(self, kind: Class, most: int) -> Iterator[Remark | Grid]:
        new = ", a new class" if kind.new else ""
        yield Remark(f"{kind.name}: {counted(len(kind.instances), 'instance')}{new}", "heading")
        about = {
            "within": [kind.parent] if kind.parent else [],
            "narrower": [name for name, each in self._every.items() if each.parent == kind.name],
        }
        for title, names in about.items():
            if names:
                rest = f", and {len(names) - most:,} more" if len(names) > most else ""
                yield Remark(f"{title}: {', '.join(names[:most])}{rest}")
        if kind.attributes:
            given = (
                (_marked(a), a.score, "; ".join(map(str, a.examples))) for a in kind.attributes
            )
            yield from (Remark(), Grid.of("", ["attribute", "score", "examples"], given))
        rows = (
            (_marked(each), each.confidence, ", ".join(each.found_by), ", ".join(each.variants))
            for each in kind.instances
        )
        yield Remark()
        yield Grid.of("", ["instance", "confidence", "found by", "also written"], rows)


def _instance(fact: Fact) -> Instance:
    return Instance(
        fact.fields["instance"][0].text,
        fact.confidence,
        fact.evidence,
        fact.found_by,
        tuple(texts(fact, "variants")),
        {"yes": True, "no": False}.get(first(fact, "new") or ""),
        fact.corrected,
        fact.id,
    )


def _attribute(fact: Fact) -> Attribute:
    value = fact.fields["attribute"][0]
    counts = value.value if isinstance(value.value, Mapping) else {}
    searches, mentions = (int(counts.get(name) or 0) for name in ("searches", "mentions"))
    examples = tuple(map(_example, fact.fields.get("examples", ())))
    return Attribute(
        value.text,
        fact.confidence,
        searches,
        mentions,
        fact.evidence,
        examples,
        fact.corrected,
        fact.id,
    )


def _example(value: Value) -> Example:
    """One that the user typed is only a text."""
    parts = value.value if isinstance(value.value, Mapping) else {}
    return Example(
        str(parts.get("instance", "")), str(parts.get("text", value.text)), value.evidence
    )


def _marked(member: Instance | Attribute) -> str:
    new = "new" if isinstance(member, Instance) and member.new else ""
    marks = ", ".join(filter(None, [new, by_user(member.corrected)]))
    return f"{member.text} ({marks})" if marks else member.text


def _listed(members: Sequence[Instance | Attribute]) -> str:
    return ", ".join(map(_marked, members))


def _plain(found: Class, tables: set[str]) -> dict[str, Any]:
    members = {
        "instances": map(_plain_instance, found.instances),
        "attributes": map(_plain_attribute, found.attributes),
    }
    return {
        "label": found.label,
        "sense": found.sense,
        "name": found.name,
        "parent": found.parent,
        "confidence": found.confidence,
        "new": found.new,
        **{name: list(own) for name, own in members.items() if name in tables},
    }


def _plain_instance(found: Instance) -> dict[str, Any]:
    return {
        "id": found.id,
        "text": found.text,
        "confidence": found.confidence,
        **json.corrected(found.corrected),
        "variants": list(found.variants),
        "new": found.new,
        "found_by": list(found.found_by),
        "evidence": list(map(json.evidence, found.evidence)),
    }


def _plain_attribute(found: Attribute) -> dict[str, Any]:
    counts = {"searches": found.searches, "mentions": found.mentions}
    own = {"id": found.id, "text": found.text, "score": found.score}
    examples = [{"instance": e.instance, "text": e.text} | _cited(e) for e in found.examples]
    return own | json.corrected(found.corrected) | counts | {"examples": examples} | _cited(found)


def _cited(found: Attribute | Example) -> dict[str, Any]:
    """What only the queries or like classes have has no evidence to show."""
    return {"evidence": list(map(json.evidence, found.evidence))} if found.evidence else {}
