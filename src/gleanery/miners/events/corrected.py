"""The user's corrections of a table, as examples."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache

from gleanery.core.corrections import Correction
from gleanery.core.documents import Evidence
from gleanery.core.errors import UsageError
from gleanery.core.facts import Fact, Value
from gleanery.corrections import anchors, matching
from gleanery.corrections.anchors import Documents
from gleanery.corrections.settling import settled
from gleanery.language.values import find_values
from gleanery.miners.columns.examples import Example, Teaching
from gleanery.miners.columns.names import names
from gleanery.miners.context import Context
from gleanery.miners.events import query
from gleanery.miners.events.options import Options


def of_query(text: str, made: Iterable[Correction]) -> list[Correction]:
    """Those of the first table of a query with the same words for the event. One that names no
    query counts if its table is called after the first of them."""
    own = _keywords(text)
    return [
        each
        for each in made
        if ({*_keywords(each.query)} == {*own} if each.query else (each.table,) == own[:1])
    ]


@cache
def _keywords(text: str) -> tuple[str, ...]:
    try:
        return query.for_columns(query.parse(text)).keywords
    except UsageError:
        return ()


def teaching(context: Context, options: Options) -> Teaching:
    """The user's last word on each corrected row of the question's first table, once for each
    document that reports it."""
    made, documents = context.corrections(), context.documents
    of_rows = [each for each in made if each.target.keys() != {each.status}]
    passages = [each for each in made if each.action == "reject" and each not in of_rows]
    answer = settled(of_rows, context.miner.shapes[0], documents)
    spelled = {n.casefold(): n for n in (*names(options.columns), *names(options.add_columns))}
    headings = {
        column.name: spelled.get(column.name.casefold(), column.name)
        for column in answer.setting.tables[0].columns
    }
    examples = [
        example
        for origin, fact in zip(answer.origins, answer.facts, strict=True)
        for example in _examples(origin, fact, headings, documents)
    ]
    found = (anchors.resolve(documents, anchor) for each in passages for anchor in each.anchors)
    empty = tuple(dict.fromkeys(filter(None, found)))
    reported = [each.sentence for each in examples if each.sentence and not each.rejected]
    examples += (
        Example("correction", {}, sentence, rejected=True)
        for sentence in empty
        if not any(sentence.overlaps(other) for other in reported)
    )
    return Teaching(tuple(examples), empty)


def _examples(
    origin: Fact, fact: Fact, headings: Mapping[str, str], documents: Documents
) -> Iterator[Example]:
    if fact.hidden == "merged":
        return
    is_added = any(value.corrected for cell in origin.fields.values() for value in cell)
    rejected = fact.hidden == "rejected"
    for id in dict.fromkeys(place.doc for place in origin.evidence):
        stated = [place for place in origin.evidence if place.doc == id]
        mined = {
            heading: tuple(filter(None, (_cited(value, stated) for value in origin.fields[name])))
            for name, heading in headings.items()
            if name in origin.fields
        }
        cells, partial = {}, set()
        for name, heading in () if rejected else headings.items():
            if (right := _right(origin, fact, name)) is None:
                continue
            found = [_cited(v, stated) or _located(v, stated, documents) for v in right]
            if any(found) or not right:
                cells[heading] = tuple(dict.fromkeys(filter(None, found)))
                if not all(found) or len(right) < len(fact.fields.get(name, ())):
                    partial.add(heading)
        if rejected and not any(mined.values()):
            continue
        as_mined = {} if is_added and not rejected else mined
        yield Example("correction", cells, stated[0], as_mined, rejected, frozenset(partial))


def _right(origin: Fact, fact: Fact, name: str) -> Sequence[Value] | None:
    """The values of a cell that the user stands for. None if nothing was said of it."""
    cell, before = fact.fields.get(name, ()), origin.fields.get(name, ())
    changed = [value.text for value in cell] != [value.text for value in before]
    if changed or (cell and fact.confidence == 1):
        return cell
    return [value for value in cell if value.corrected] or None


def _cited(value: Value, stated: Sequence[Evidence]) -> Evidence | None:
    return anchors.nearest((e for e in value.evidence if e.doc == stated[0].doc), stated)


def _located(value: Value, stated: Sequence[Evidence], documents: Documents) -> Evidence | None:
    """The value's words in the row's document, or else the same sum or date in other words."""
    document = documents.get(stated[0].doc)
    if (place := anchors.near(documents, value.text, stated)) or not document:
        return place
    text = document.text
    found = (
        Evidence(document.id, "text", each.start, each.end, text[each.start : each.end])
        for each in find_values(text)
    )
    return anchors.nearest((e for e in found if matching.alike(e.quote, value.text)), stated)
