"""Blacking out the words of hidden columns wherever an export would still quote them.

Graphs and bibliographies keep the columns that say what a row is of, such as a relation's subject.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace

from gleanery.core.documents import Document, Evidence
from gleanery.core.facts import Fact, Value
from gleanery.core.sheets import Sheet
from gleanery.export.sheets import cited

MASK = "█"
"""One for each character, so that offsets still hold."""


@dataclass
class _Words:
    """What one document says in the hidden columns, and in the others."""

    hidden: set[str] = field(default_factory=set)
    shown: set[str] = field(default_factory=set)

    def masked(self, text: str) -> str:
        places = _places(text, self.hidden)
        if not (places := places and places - _places(text, self.shown)):
            return text
        return "".join(MASK if at in places else each for at, each in enumerate(text))


def masked(
    sheet: Sheet, whole: Sheet, documents: Mapping[str, Document]
) -> tuple[Sheet, dict[str, Document]]:
    """Gives a part of a table and its documents, without the words of the columns that it lacks."""
    kept = {column.name for column in sheet.columns}
    words: defaultdict[str, _Words] = defaultdict(_Words)
    for fact in whole.facts:
        for id in cited(whole, fact):
            for name, cell in fact.fields.items():
                if name in kept:
                    words[id].shown.update(value.text for value in cell)
                else:
                    words[id].hidden.update(_spellings(cell, id))
    censored = {id: _document(each, words[id]) for id, each in documents.items()}

    def quote(place: Evidence) -> Evidence:
        old, span = documents.get(place.doc), slice(place.start, place.end)
        if old and old.part(place.field)[span] == place.quote:
            return replace(place, quote=censored[place.doc].part(place.field)[span])
        return replace(place, quote=words[place.doc].masked(place.quote))

    def row(fact: Fact) -> Fact:
        fields = {
            name: tuple(replace(v, evidence=tuple(map(quote, v.evidence))) for v in cell)
            for name, cell in fact.fields.items()
        }
        return replace(fact, fields=fields, evidence=tuple(map(quote, fact.evidence)))

    return replace(sheet, facts=tuple(map(row, sheet.facts))), censored


def _spellings(cell: Iterable[Value], id: str) -> Iterator[str]:
    for value in cell:
        yield value.text
        yield from (place.quote for place in value.evidence if place.doc == id)


def _document(document: Document, words: _Words) -> Document:
    text, title, page = map(words.masked, (document.text, document.title, document.page))
    fields = {n: words.masked(v) if isinstance(v, str) else v for n, v in document.fields.items()}
    return replace(document, text=text, title=title, page=page, fields=fields)


def _places(text: str, phrases: Iterable[str]) -> set[int]:
    """The offsets of the characters of the phrases, in any letter case and as whole words."""
    lowered, found = _lowered(text), set[int]()
    for phrase in filter(None, map(_lowered, phrases)):
        start = -1
        while (start := lowered.find(phrase, start + 1)) >= 0:
            end = start + len(phrase)
            if not (_is_in_word(text, start) or _is_in_word(text, end)):
                found.update(range(start, end))
    return found


def _lowered(text: str) -> str:
    """In lower case, and as long as it was."""
    return text.replace("İ", "I").lower()


def _is_in_word(text: str, at: int) -> bool:
    """Whether an offset is between two letters or two digits."""
    pair = text[at - 1 : at + 1] if 0 < at < len(text) else ""
    return pair.isalpha() or pair.isdigit()
