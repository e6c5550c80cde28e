"""The complete answer as JSON."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from gleanery.core.documents import Document, Evidence
from gleanery.core.facts import Fact, Mark, Value
from gleanery.core.sheets import Sheet
from gleanery.export.content import Content
from gleanery.export.sheets import cited, sentences
from gleanery.export.text import one_line


def dumps(data: object) -> str:
    return json.dumps(data, ensure_ascii=False) + "\n"


def document(answer: Content) -> str:
    return dumps(answer.to_dict())


def evidence(place: Evidence) -> dict[str, Any]:
    found = {"doc": place.doc, "start": place.start, "end": place.end, "quote": place.quote}
    if place.field != "text":
        found["field"] = place.field
    if place.page is not None:
        found["page"] = place.page
    return found


def corrected(mark: Mark) -> dict[str, str]:
    """Only what the user touched has the key."""
    return {"corrected": mark} if mark else {}


def table(
    sheet: Sheet, documents: Mapping[str, Document], labels: Mapping[str, str]
) -> dict[str, Any]:
    names = {column.name: labels.get(column.name, column.name) for column in sheet.columns}
    return {
        "name": sheet.name,
        "columns": [asdict(column) | {"name": names[column.name]} for column in sheet.columns],
        "rows": [_row(sheet, fact, documents, names) for fact in sheet.facts],
    }


def _row(
    sheet: Sheet, fact: Fact, documents: Mapping[str, Document], names: Mapping[str, str]
) -> dict[str, Any]:
    form = _event_value if sheet.shape.reported else _value
    cells = {names[n]: list(map(form, own)) for n, own in fact.fields.items() if n in names}
    return {
        "id": fact.id,
        "status": fact.status,
        "confidence": fact.confidence,
        **corrected(fact.corrected),
        "cells": cells,
        "verbs" if sheet.shape.reported else "found_by": list(fact.found_by),
        "patterns": list(fact.patterns),
        "evidence": list(map(evidence, sentences(sheet, fact))),
        "sources": [_source(documents.get(id) or Document(id, "")) for id in cited(sheet, fact)],
    }


def _value(value: Value) -> dict[str, Any]:
    return {
        "text": value.text,
        "type": value.type,
        "value": dict(value.value) if isinstance(value.value, Mapping) else value.value,
        "entity": value.entity,
        **corrected(value.corrected),
        "evidence": list(map(evidence, value.evidence)),
        **({"found_by": list(value.found_by)} if value.found_by else {}),
    }


def _event_value(value: Value) -> dict[str, Any]:
    return _value(value) | {"found_by": list(value.found_by)}


def _source(document: Document) -> dict[str, Any]:
    return {
        "doc": document.id,
        "title": document.title or None,
        "date": document.date,
        "fields": dict(document.fields),
    }


def entities(sheets: Iterable[Sheet]) -> list[dict[str, Any]]:
    values: defaultdict[str, list[Value]] = defaultdict(list)
    for sheet in sheets:
        for fact in sheet.facts:
            for cell in fact.fields.values():
                for value in cell:
                    if value.entity:
                        values[value.entity].append(value)
    return [
        {
            "id": id,
            "type": same[0].type,
            "aliases": sorted({one_line(e.quote) for value in same for e in value.evidence}),
        }
        for id, same in sorted(values.items())
    ]
