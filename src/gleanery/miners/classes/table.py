"""The tables of instances and attributes, and classes as their facts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from gleanery.core.facts import Fact, Result, Value
from gleanery.core.shapes import Link, Role, Shape
from gleanery.core.sheets import Sheet
from gleanery.miners.base import Report
from gleanery.miners.classes.items import Attribute, Class

_SENSE = re.compile(r" \([^()]*\)$")
_STATUS = {None: "stated", True: "new", False: "known"}
_NEW = {"new": ["yes"], "known": ["no"]}
_ABOUT = ("label", "confidence", "sense", "parent", "new")


def _label(name: str) -> str:
    """Without what tells a class from its namesakes, which changes from run to run."""
    return _SENSE.sub("", name)


_CLASS = Role("Thing", key=True, gist=_label, range="concept", node="Class")
INSTANCE = Shape(
    "instance",
    ("member", "members"),
    {
        "class": _CLASS,
        "parent": Role("Thing", above="class", derived=True, term="skos:broader"),
        "instance": Role(
            "Thing",
            "Member",
            key=True,
            names="text",
            findable=True,
            range="concept",
            node="Instance",
        ),
        "variants": Role("Thing", spells="instance", several=True, term="skos:altLabel"),
        "new": Role("Thing", derived=True, term="gl:new"),
    },
    predicate="is a",
    quotes_phrases=True,
    group="class",
    link=Link("instance", "class", "skos:broader"),
)
ATTRIBUTE = Shape(
    "attribute",
    ("attribute", "attributes"),
    {
        "class": _CLASS,
        "attribute": Role("Thing", key=True, node="Attribute"),
        "examples": Role("Thing", several=True, unwritten=True, term="skos:example"),
    },
    predicate="has attribute",
    ranked=True,
    group="class",
    link=Link("class", "attribute", "gl:hasAttribute"),
)
INSTANCES, ATTRIBUTES = Sheet.of("instances", INSTANCE), Sheet.of("attributes", ATTRIBUTE)


def result(classes: Sequence[Class], notes: Sequence[str], counts: Mapping[str, int]) -> Result:
    facts = [fact for kind in classes for fact in _instance_facts(kind)]
    about = [{name: getattr(each, name) for name in _ABOUT} for each in classes]
    return Result(facts, notes, {"classes": about, "counts": dict(counts)})


def _instance_facts(kind: Class) -> Iterator[Fact]:
    named = _cells({"class": [kind.name]})
    for each in kind.instances:
        yield Fact(
            INSTANCE.predicate,
            named | _cells({"instance": [each.text], "variants": each.variants}),
            each.confidence,
            each.evidence,
            each.found_by,
            _STATUS[each.new],
            patterns=each.found_by,
        )


def attribute_facts(by_class: Mapping[str, Sequence[Attribute]]) -> Iterator[Fact]:
    for name, own in by_class.items():
        named = _cells({"class": [name]})
        for each in own:
            counts = {"searches": each.searches, "mentions": each.mentions}
            value = Value(each.text, "Thing", (), counts)
            fields = named | {"attribute": (value,)}
            if each.examples:
                fields["examples"] = tuple(
                    Value(
                        str(one),
                        "Thing",
                        one.evidence,
                        {"instance": one.instance, "text": one.text},
                    )
                    for one in each.examples
                )
            sources = tuple(source for source, count in counts.items() if count) or ("kin",)
            yield Fact(ATTRIBUTE.predicate, fields, each.score, each.evidence, sources)


def class_of(fact: Fact) -> str:
    return fact.fields["class"][0].text


def bare_classes(facts: Sequence[Fact], report: Report) -> dict[str, Class]:
    """By name, the best first, and with no members. The user can empty one, and start another."""
    filled = dict.fromkeys(
        class_of(f) for f in facts if not f.hidden and (f.corrected or INSTANCES.holds(f))
    )
    mined = (Class(instances=(), **about) for about in report.get("classes", ()))
    every = {kind.name: kind for kind in mined}
    every |= {name: Class(name, (), 1.0) for name in filled if name not in every}
    return {
        name: kind if kind.parent in filled else replace(kind, parent=None)
        for name, kind in every.items()
        if name in filled
    }


def completed_instances(facts: Sequence[Fact], report: Report) -> list[Fact]:
    """Each with its class's parent, whether it is new, and its phrases as its name's evidence."""
    parents = {name: kind.parent for name, kind in bare_classes(facts, report).items()}

    @cache
    def derived(parent: str | None, status: str) -> dict[str, tuple[Value, ...]]:
        return _cells({"parent": [parent] if parent else [], "new": _NEW.get(status, [])})

    def complete(fact: Fact) -> Fact:
        cells = {
            **fact.fields,
            **derived(parents.get(class_of(fact)), fact.status),
            "instance": (replace(fact.fields["instance"][0], evidence=fact.evidence),),
        }
        fields = {name: cells[name] for name in INSTANCE.roles if name in cells}
        return replace(fact, fields=fields, status="stated")

    return list(map(complete, facts))


def completed_attribute(fact: Fact) -> Fact:
    """With its mentions as its name's evidence."""
    value = replace(fact.fields["attribute"][0], evidence=fact.evidence)
    sources = {"searches": "queries", "mentions": "documents", "kin": "like classes"}
    found_by = tuple(sources[count] for count in fact.found_by)
    return replace(fact, fields={**fact.fields, "attribute": (value,)}, found_by=found_by)


def _cells(texts: Mapping[str, Sequence[str]]) -> dict[str, tuple[Value, ...]]:
    return {n: tuple(Value(text, "Thing", ()) for text in own) for n, own in texts.items() if own}
