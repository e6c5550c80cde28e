"""From evidence to anchors and back, and finding the words that a user typed."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Protocol

from gleanery.core.corrections import MOST_DAYS_APART, Anchor
from gleanery.core.documents import Document, Evidence, Field
from gleanery.core.folding import WORD, fold

CONTEXT = 32
"""Characters on each side of a quote: enough to tell it from most repetitions."""
TELLING_WORDS = 8
"""A quote of this length is known again without its context."""
MOST_TRIED = 50
"""Documents that are opened in search of some words."""
REACH = 400
"""Characters on each side of a place, beyond which its sentence or paragraph is cut."""
_PARAGRAPH_END = re.compile(r"\n\n")
_LINE_END = re.compile(r"\n")
_SENTENCE_END = re.compile(r"\n\n|(?<=[a-z0-9]{2}[.!?])\s+(?=[A-Z])")


class Documents(Protocol):
    """Those that one answer was mined from."""

    @property
    def fields(self) -> tuple[Field, ...]:
        """The parts of them that it cites."""

    def get(self, id: str) -> Document | None: ...

    def having(self, phrases: Sequence[str]) -> Iterator[Document]:
        """Those that may have all of the phrases, the likeliest first."""


def anchor(documents: Documents, place: Evidence, of: str = "") -> Anchor:
    document = documents.get(place.doc)
    text = document.part(place.field) if document else ""
    for size in (CONTEXT, 4 * CONTEXT, REACH):
        start = max(place.start - size, 0)
        before, after = text[start : place.start], text[place.end : place.end + size]
        if text.find(before + place.quote + after) in (start, -1):
            break
    return Anchor(place.doc, place.field, place.quote, before, after, of)


def dated(documents: Documents, anchor: Anchor) -> Anchor:
    """With the date that its document has now. If its words have left that, it keeps its date."""
    document = documents.get(anchor.doc)
    if not (document and anchor.quote in document.part(anchor.field)):
        if anchor.date is not None:
            return anchor
        if place := resolve(documents, anchor):
            document = documents.get(place.doc)
    return replace(anchor, date=document.date or "") if document else anchor


def days_between(earlier: str, later: str) -> int:
    """From the first day of one ISO date to that of another."""
    from gleanery.language.values import day_number

    return day_number(later) - day_number(earlier)


def resolve(documents: Documents, anchor: Anchor) -> Evidence | None:
    """Where the words are now: in the same document or else in another of about its date."""
    own = documents.get(anchor.doc)
    if own and (place := unchanged(own, anchor)):
        return place
    if own and (found := list(occurrences(own, anchor.quote, [anchor.field]))):
        return max(found, key=partial(_agreement, anchor, own))
    least = 0 if len(anchor.quote.split()) >= TELLING_WORDS else 2
    fits = (
        (_agreement(anchor, document, place), place)
        for document in islice(documents.having([anchor.quote]), MOST_TRIED)
        if not (anchor.date and document.date)
        or abs(days_between(anchor.date, document.date)) <= MOST_DAYS_APART
        for place in occurrences(document, anchor.quote, [anchor.field])
    )
    agreement, place = max(fits, key=lambda fit: fit[0], default=(0, None))
    return place if agreement >= least else None


def unchanged(document: Document, anchor: Anchor) -> Evidence | None:
    """The place that has its very characters, which may be part of a word."""
    at = document.part(anchor.field).find(anchor.before + anchor.quote + anchor.after)
    if at < 0 or not (anchor.quote.strip() and (anchor.before or anchor.after)):
        return None
    start = at + len(anchor.before)
    return Evidence(document.id, anchor.field, start, start + len(anchor.quote), anchor.quote)


def _agreement(anchor: Anchor, document: Document, place: Evidence) -> int:
    text = document.part(place.field)
    size = 2 * max(CONTEXT, len(anchor.before), len(anchor.after))
    before = fold(text[max(place.start - size, 0) : place.start])
    after = fold(text[place.end : place.end + size])
    return before.endswith(fold(anchor.before)) + after.startswith(fold(anchor.after))


def occurrences(document: Document, words: str, fields: Iterable[Field]) -> Iterator[Evidence]:
    """As whole words, whatever the letter case and the spaces between them."""
    if not words.strip():
        return
    body = r"\s+".join(map(re.escape, words.split()))
    edges = [r"\b" if WORD.match(edge) else "" for edge in (words.strip()[0], words.strip()[-1])]
    pattern = re.compile(edges[0] + body + edges[1], re.IGNORECASE)
    for field in fields:
        for found in pattern.finditer(document.part(field)):
            yield Evidence(document.id, field, *found.span(), found[0])


def near(documents: Documents, words: str, places: Sequence[Evidence]) -> Evidence | None:
    """The nearest occurrence in the documents of some places. One elsewhere proves nothing."""
    found = (
        place
        for id in list(dict.fromkeys(each.doc for each in places))[:MOST_TRIED]
        if (document := documents.get(id))
        for place in occurrences(document, words, documents.fields)
    )
    return nearest(found, places)


def nearest(found: Iterable[Evidence], places: Sequence[Evidence]) -> Evidence | None:
    return min(found, key=lambda e: (min(_distance(e, each) for each in places), e), default=None)


def _distance(place: Evidence, other: Evidence) -> float:
    if (place.doc, place.field) != (other.doc, other.field):
        return float("inf")
    return max(place.start - other.end, other.start - place.end, 0)


def together(documents: Documents, phrases: Sequence[str]) -> Evidence | None:
    """The last phrase, where the paragraph or the title has all the others."""
    for document in islice(documents.having(phrases), MOST_TRIED):
        for place in occurrences(document, phrases[-1], documents.fields):
            around = (
                f" {fold(document.title)} | {fold(_around(document, place, _PARAGRAPH_END).quote)} "
            )
            if all(f" {fold(phrase)} " in around for phrase in phrases):
                return place
    return None


def _around(document: Document, place: Evidence, edge: re.Pattern[str]) -> Evidence:
    text = document.part(place.field)
    low, high = max(place.start - REACH, 0), min(place.end + REACH, len(text))
    start = max((found.end() for found in edge.finditer(text, low, place.start + 1)), default=low)
    end = found.start() if (found := edge.search(text, place.end, high)) else high
    while 0 < start < place.start and text[start - 1].isalnum():  # No word is cut.
        start += 1
    while place.end < end < len(text) and text[end].isalnum():
        end -= 1
    return Evidence(place.doc, place.field, start, end, text[start:end])


def sentence(document: Document, place: Evidence) -> Evidence:
    """The one around a place. On a web page, which is mostly lists, its line."""
    return _around(document, place, _LINE_END if place.field == "page" else _SENTENCE_END)
