"""A teaching as plain data: offsets into stored documents, or into passages cut from them."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from hashlib import blake2b
from typing import Any

from gleanery.core.documents import Document, Evidence, Field
from gleanery.language import sentences
from gleanery.miners.columns.examples import Example, Places, Teaching

Plain = dict[str, Any]
Lookup = Callable[[str], Document | None]


def offsets(teaching: Teaching, stored: Lookup) -> list[Plain]:
    """For a saved answer, which must hold none of a document's words."""
    return [
        {"doc": id, "digest": _digest(document), **_plain(own, _stretch, _stretch)}
        for id, own in _by_document(teaching).items()
        if (document := stored(id))
    ]


def from_offsets(saved: Iterable[Plain], stored: Lookup) -> Teaching:
    """Less what it said of documents that have gone or changed."""
    found = ((each, stored(each["doc"])) for each in saved)
    kept = [(each, own) for each, own in found if own and _digest(own) == each["digest"]]
    return replace(_teaching(kept), documents=())


def passages(teaching: Teaching, stored: Lookup) -> list[Plain]:
    """One for each document, with nothing that names it, in an order of their own."""
    brought = {each.id: each for each in teaching.documents}
    cut = (
        _passage(document, own)
        for id, own in _by_document(teaching).items()
        if (document := brought.get(id) or stored(id))
    )
    return [each for _, each in sorted({json.dumps(each): each for each in cut}.items())]


def from_passages(saved: Iterable[Plain]) -> Teaching:
    """Each passage is a document of its own."""

    def document(number: int, each: Plain) -> Document:
        return Document(f"recipe:passage-{number}", each["text"], each["title"], each["date"])

    return _teaching([(each, document(number, each)) for number, each in enumerate(saved, 1)])


def _by_document(teaching: Teaching) -> dict[str, Teaching]:
    found: defaultdict[str, Teaching] = defaultdict(Teaching)
    for example in teaching.examples:
        if places := example.places:
            found[places[0].doc] += Teaching((example,))
    for place in teaching.complete:
        found[place.doc] += Teaching(complete=(place,))
    return found


def _passage(document: Document, teaching: Teaching) -> Plain:
    """The sentences that the teaching marks, and the one before each example's own."""
    marked = [*teaching.complete, *(p for each in teaching.examples for p in each.places)]
    spans = sentences.split(document.text, document.title)
    reported = [each.places[0] for each in teaching.examples]
    kept = [(place.start, place.end) for place in marked if place.field == "text"]
    for at, span in enumerate(spans):
        if _marks(marked, span) or any(_marks(reported, s) for s in spans[at + 1 : at + 2]):
            kept.append(span)
    text, shifts, last = "", {}, 0
    for start, end in sorted(kept):
        if not text or document.text[last:start].strip():
            text, last = text + "\n\n" * bool(text), start
        text, last = text + document.text[last:end], max(last, end)
        shifts[start] = len(text) - last

    def moved(place: Evidence) -> list[object]:
        shift = shifts[place.start] if place.field == "text" else 0
        return [place.field, place.start + shift, place.end + shift]

    title = document.title if any(place.field == "title" for place in marked) else ""
    said = _plain(teaching, moved, lambda place: [*moved(place), place.quote])
    return {"title": title, "text": text, "date": document.date, **said}


def _marks(marked: Iterable[Evidence], span: tuple[int, int]) -> bool:
    return any(p.field == "text" and p.start < span[1] and span[0] < p.end for p in marked)


def _stretch(place: Evidence) -> list[object]:
    return [place.field, place.start, place.end]


def _plain(
    teaching: Teaching, stretch: Callable[[Evidence], object], value: Callable[[Evidence], object]
) -> Plain:
    def cells(own: Places) -> Plain:
        return {name: list(map(value, cell)) for name, cell in own.items()}

    examples = [
        {
            "source": each.source,
            "sentence": each.sentence and stretch(each.sentence),
            "cells": cells(each.cells),
            "mined": cells(each.mined),
            "rejected": each.rejected,
            "partial": sorted(each.partial),
        }
        for each in teaching.examples
    ]
    return {"examples": examples, "complete": list(map(stretch, teaching.complete))}


def _teaching(saved: Sequence[tuple[Plain, Document]]) -> Teaching:
    return Teaching(
        tuple(_example(each, document) for plain, document in saved for each in plain["examples"]),
        tuple(_place(document, *each) for plain, document in saved for each in plain["complete"]),
        tuple(document for _, document in saved),
    )


def _example(plain: Plain, document: Document) -> Example:
    def cells(own: Mapping[str, Any]) -> Places:
        return {n: tuple(_place(document, *each[:3]) for each in cell) for n, cell in own.items()}

    return Example(
        plain["source"],
        cells(plain["cells"]),
        plain["sentence"] and _place(document, *plain["sentence"]),
        cells(plain["mined"]),
        plain["rejected"],
        frozenset(plain["partial"]),
    )


def _place(document: Document, field: Field, start: int, end: int) -> Evidence:
    return Evidence(document.id, field, start, end, document.part(field)[start:end])


def _digest(document: Document) -> str:
    return blake2b(json.dumps([document.title, document.text]).encode(), digest_size=8).hexdigest()
