"""Values that stand under a label: a form's fields, a document's tables, and stored facts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import NamedTuple

from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact, Value
from gleanery.core.sheets import Sheet
from gleanery.language import derivation, labels, lexicon, names, sentences
from gleanery.language.analyser import Text
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.values import find_values, resolve_date
from gleanery.miners.profiles.settings import STATED
from gleanery.miners.profiles.subjects import Dossier

_BAR = " | "
_LONGEST = 200
"""A longer value is a paragraph, which the reader is asked about."""
_TRUE = ("stated", "happened")


class Statement(NamedTuple):
    label: str
    value: Value | None
    """None where the field is left empty."""
    chance: float = STATED
    is_written: bool = True
    """Whether a document has it under this label, so that nothing else need be read."""
    is_of_event: bool = False
    """Whether the label tells a party's part in an event, and is no name for a column."""

    def is_called(self, column: str) -> bool:
        """Whether the label has the column's words and no others, perhaps in its part before
        "for", or in one of "Firm / Maker"."""
        parts = [self.label, self.label.partition(" for ")[0], *self.label.split("/")]
        return _stems(column) in map(_stems, parts)


def _stems(label: str) -> frozenset[str]:
    words = set(names.words(label.replace("_", " "))) - FUNCTION_WORDS
    nouns = (lexicon.lemma(word, "noun") for word in words)
    return frozenset(derivation.verb_of(noun) or noun for noun in nouns) or frozenset([label])


def written(dossier: Dossier) -> Iterator[Statement]:
    """The fields of its own documents, and its rows in any document's tables."""
    for text in dossier.own:
        for number in range(text.body, len(text.spans)):
            words = text.words(number)
            found = None if _BAR in words else sentences.label(words)
            if found and len(words) - found[1] <= _LONGEST:
                yield _stated(found[0], text, number, found[1], len(words.rstrip(" .;,")))
    for text in (*dossier.own, *dossier.others):
        for table in _tables(text):
            yield from _of_table(table, text, dossier)


class _Row(NamedTuple):
    start: int
    """In the plain text."""
    cells: Sequence[str]


def _tables(text: Text) -> Iterator[list[_Row]]:
    rows, start = [], 0
    for paragraph in text.plain.text.split("\n\n") if _BAR in text.plain.text else ():
        rows.append(_Row(start, paragraph.split(_BAR)))
        start += len(paragraph) + 2
    return (list(own) for is_row, own in groupby(rows, lambda row: len(row.cells) > 1) if is_row)


def _of_table(table: Sequence[_Row], text: Text, dossier: Dossier) -> Iterator[Statement]:
    """A row that lacks a cell is left to the reader, since its others can't be placed."""

    def stated(label: str, row: _Row, column: int) -> Statement:
        start = row.start + sum(len(cell) + len(_BAR) for cell in row.cells[:column])
        number = text.number_at(start)
        start -= text.sentence(number).start
        return _stated(label.rstrip(": "), text, number, start, start + len(row.cells[column]))

    header: Sequence[str] = ()
    for row in table:
        is_pair = len(row.cells) == 2 >= len(header)
        if len(row.cells) == len(header) and dossier.is_called(row.cells[0]):
            yield from (stated(header[at], row, at) for at in range(1, len(header)))
        elif is_pair and text in dossier.own and labels.opening(f"{row.cells[0].rstrip(':')}: x"):
            yield stated(row.cells[0], row, 1)
        if len(row.cells) > len(header):
            header = row.cells


def _stated(label: str, text: Text, number: int, start: int, end: int) -> Statement:
    """The offsets are from the start of that sentence."""
    sentence = text.sentence(number)
    words = " ".join(sentence.whole.text[sentence.start + start : sentence.start + end].split())
    if labels.NOTHING.fullmatch(words):
        return Statement(label, None)
    value = typed(words, sentence.evidence(start, end), text.date(number))
    return Statement(label, replace(value, found_by=(f"field: {label}",)))


def typed(words: str, place: Evidence | None, written_on: str | None) -> Value:
    """A sum, date or quantity if the words have one, and little else."""
    found, evidence = find_values(words), (place,) if place else ()
    if len(found) != 1 or 2 * (found[0].end - found[0].start) < len(words):
        return Value(words, names.UNTYPED, evidence)
    [own] = found
    date = resolve_date(words[own.start : own.end], written_on) if own.type == "Date" else None
    return Value(words, own.type, evidence, own.value or date)


class Stored:
    """What the other miners' corrected answers say of each name, and of each document."""

    def __init__(self, sheets: Iterable[tuple[str, Sheet]]) -> None:
        self._by_name: defaultdict[tuple[str, ...], list[Statement]] = defaultdict(list)
        self._by_document: defaultdict[str, list[Statement]] = defaultdict(list)
        for miner, sheet in sheets:
            true = [fact for fact in sheet.facts if fact.status in _TRUE]
            for fact in true:
                for name, label, value in _said(sheet, fact):
                    own = _stored(label, value, fact, miner)
                    own = own._replace(is_of_event=sheet.shape.reported)
                    self._by_name[names.key(name)].append(own)
            for id, fact in _only_events(true).items() if sheet.shape.reported else ():
                cells = ((name, value) for name, cell in fact.fields.items() for value in cell)
                self._by_document[id] += (_stored(*each, fact, miner) for each in cells)

    def of(self, dossier: Dossier) -> Iterator[Statement]:
        """Only those that cite one of its documents: elsewhere the name may be someone else's."""
        subject = dossier.subject
        keys = {names.key(each) for each in (subject.name, dossier.called, *subject.spellings)}
        found = [each for key in sorted(keys) for each in self._by_name.get(key, ())]
        if not subject.spellings:
            found += self._by_document.get(subject.own[0], ())
        for each in found:
            assert each.value
            cited = {place.doc for place in each.value.evidence}
            if (subject.spellings and cited) or not cited.isdisjoint(subject.own):
                yield each


def _said(sheet: Sheet, fact: Fact) -> Iterator[tuple[str, str, Value]]:
    """(name, label, value). In an event, the label also tells the named party's part."""
    shape = sheet.shape
    cells = {n: c for n, c in fact.fields.items() if not shape.role(n).aside and c}
    for owner in cells if shape.reported else shape.keys[:1] or list(cells)[:1]:
        for column in (name for name in cells if name != owner):
            label = fact.predicate if shape.predicate_column else column
            label = f"{column} of {fact.predicate} with {owner}" if shape.reported else label
            for name in cells.get(owner, ()):
                yield from ((name.text, label, value) for value in cells[column])


def _only_events(facts: Iterable[Fact]) -> Mapping[str, Fact]:
    """By document, where it reports just one."""
    found: defaultdict[str, list[Fact]] = defaultdict(list)
    for fact in facts:
        for id in {place.doc for place in fact.evidence}:
            found[id].append(fact)
    return {id: own[0] for id, own in found.items() if len(own) == 1}


def _stored(label: str, value: Value, fact: Fact, miner: str) -> Statement:
    chance = STATED * (1 if value.corrected else fact.confidence)
    own = replace(value, corrected="", found_by=(f"{miner}: {label}",))
    return Statement(label, own, chance, is_written=False)
