"""The table of relations, and triples as its facts."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gleanery.core.facts import PREMISE, Fact, Value
from gleanery.core.shapes import Link, Role, Shape
from gleanery.core.sheets import Sheet
from gleanery.export.sheets import by_user
from gleanery.miners.relations.items import Triple
from gleanery.miners.relations.words import DATA

_WORD_START = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")


def relation_name(written: str) -> str:
    """A relation's normal name: `birth_place` for "Birth place" and "birthPlace"."""
    from gleanery.formats.lists import tidy

    return "_".join(re.findall(r"[^\W_]+", _WORD_START.sub(" ", tidy(written)).lower()))


RELATION = Shape(
    "relation",
    ("relation", "relations"),
    {
        "subject": Role("Person", key=True, names="always"),
        "relation": Role(key=True, unwritten=True, tidy=relation_name),
        "object": Role("Thing", key=True, names="capitalised"),
        "because": Role(several=True, derived=True, term="prov:wasDerivedFrom"),
    },
    predicate_column="relation",
    group="relation",
    link=Link("subject", "object"),
    terms={name: f"schema:{term}" for name, term in DATA["schema"].items()},
)
TABLE = Sheet.of("relations", RELATION)


def to_facts(triples: Sequence[Triple]) -> list[Fact]:
    """Each in its place, and then the premises that are not among them."""
    every = list(triples)
    places = {triple.key: at for at, triple in enumerate(triples) if not triple.because}
    for premise in (premise for triple in triples for premise in triple.because):
        if places.setdefault(premise.key, len(every)) == len(every):
            every.append(replace(premise, because=()))
    return [
        Fact(
            triple.relation,
            {
                "subject": (Value(triple.subject, "Person", (), entity=triple.subject),),
                "object": (_object(triple),),
            },
            triple.confidence,
            (),
            triple.found_by,
            PREMISE if at >= len(triples) else "inferred" if triple.because else "stated",
            tuple(places[premise.key] for premise in triple.because),
            triple.found_by,
        )
        for at, triple in enumerate(every)
    ]


def _object(triple: Triple) -> Value:
    entity = triple.object if triple.named else None
    return Value(triple.object, triple.type, triple.evidence, entity=entity)


def completed(facts: Sequence[Fact]) -> list[Fact]:
    """Each with a cell for its relation and, if it is inferred, one for its premises."""

    def complete(fact: Fact) -> Fact:
        cells = TABLE.cells(fact)
        fields = {name: cells[name] for name in TABLE.keys}
        if fact.premises:
            fields["because"] = tuple(_premise(facts[at]) for at in fact.premises)
        status = "stated" if fact.status == "inferred" and not fact.premises else fact.status
        return replace(fact, fields=fields, status=status)

    return list(map(complete, facts))


def _premise(fact: Fact) -> Value:
    """As a sentence, whose `value` has its parts."""
    parts = {name: own[0] for name, own in TABLE.texts(fact).items()}
    mark = f" ({by_user(fact.corrected)})" if fact.corrected else ""
    sentence = "{subject}'s {relation} is {object}".format_map(parts)
    return Value(sentence + mark, "Text", fact.fields["object"][0].evidence, parts)
