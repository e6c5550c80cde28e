"""What `tables` and `topics` return."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from functools import cached_property
from typing import Any, Self

from gleanery.core.documents import Document, Evidence
from gleanery.core.facts import Value
from gleanery.core.notes import Note
from gleanery.core.rows import Facts, Rows
from gleanery.core.sequences import Noted
from gleanery.core.sheets import Column
from gleanery.export import html, json
from gleanery.export.answer import Answer, Remark, section
from gleanery.export.flat import Grid, Series, single
from gleanery.miners.events.coverage import UNCOVERED, Coverage, Uncovered
from gleanery.miners.events.findings import LearnedPattern, Paraphrase, PatternScore, Topic
from gleanery.miners.views import Item, Listing


class Row(Item):
    """One event. A cell has several values if several took part, or if reports disagree."""

    @property
    def cells(self) -> Mapping[str, tuple[Value, ...]]:
        return self.fact.fields

    @property
    def status(self) -> str:
        return self.fact.status

    @property
    def evidence(self) -> tuple[Evidence, ...]:
        """The sentences that report the event."""
        return self.fact.evidence

    @property
    def verbs(self) -> tuple[str, ...]:
        """The word families that those sentences use for it."""
        return self.fact.found_by

    @property
    def sources(self) -> tuple[str, ...]:
        """The ids of the documents that report the event."""
        return tuple(dict.fromkeys(place.doc for place in self.evidence))


def _unreported(facts: Facts, ids: Iterable[str]) -> Iterator[str]:
    """Those of the documents that report no shown fact."""

    def by_document() -> Mapping[str, list[int]]:
        found = defaultdict(list)
        for at, fact in enumerate(facts.mined):
            for place in fact.evidence:
                found[place.doc].append(at)
        return found

    mined, hidden, changed = facts.derived("reports", by_document), facts.hidden(), facts.changed
    covered = {e.doc for at, fact in changed.items() if not hidden[at] for e in fact.evidence}
    for id in ids:
        for at in mined.get(id, ()):
            if not hidden[at] and at not in changed:
                break
        else:
            if id not in covered:
                yield id


class _Events(Answer):
    one_at_a_time = True

    @cached_property
    def coverage(self) -> Coverage:
        matching = self.report.get("matching", ())
        uncovered = tuple(_unreported(Rows.of(self.facts).facts, matching))
        cut = self.counts.get("matching documents", 0) > len(matching)
        return Coverage(len(matching), uncovered, cut)

    @property
    def uncovered(self) -> tuple[str, ...]:
        """The ids of the matching documents that gave no row in any table, best match first."""
        return self.coverage.uncovered

    def to_dict(self) -> dict[str, Any]:
        tables = [
            json.table(sheet, self.cited, {})
            | {name: list(self._part(sheet.name, name)) for name in _EXPLAINED}
            for sheet in self.sheets
        ]
        return {
            "query": self.title,
            "tables": tables,
            "id": self.id,
            "entities": json.entities(self.sheets),
            "notes": list(self.notes),
            "counts": self.counts,
            "uncovered": list(self.uncovered),
        }

    def _part(self, table: str, name: str) -> Iterable[Mapping[str, Any]]:
        [described] = (each for each in self.report["tables"] if each["name"] == table)
        return map(dict, described.get(name, ()))


_EXPLAINED = ("patterns", "paraphrases", "learned")


class Table(_Events):
    """One kind of event: a row for each event, a column for each role."""

    def __repr__(self) -> str:
        names = ", ".join(column.name for column in self.columns)
        return f"<Table {self.name!r}: {len(self.rows):,} rows; {names}>"

    def _repr_html_(self) -> str:
        return html.fragment(replace(self, notes=()))

    @property
    def name(self) -> str:
        return self.sheets[0].name

    @property
    def columns(self) -> tuple[Column, ...]:
        return self.sheets[0].columns

    @cached_property
    def rows(self) -> tuple[Row, ...]:
        return tuple(Row(fact, self.sheets[0].shape) for fact in self.sheets[0].facts)

    @property
    def documents(self) -> Mapping[str, Document]:
        """Those that the rows cite, by id."""
        return self.cited

    @property
    def patterns(self) -> tuple[PatternScore, ...]:
        return tuple(PatternScore(**each) for each in self._part(self.name, "patterns"))

    @property
    def paraphrases(self) -> tuple[Paraphrase, ...]:
        return tuple(Paraphrase(**each) for each in self._part(self.name, "paraphrases"))

    @property
    def learned(self) -> tuple[LearnedPattern, ...]:
        return tuple(LearnedPattern(**each) for each in self._part(self.name, "learned"))

    def explanation(self, most: int) -> Iterator[Remark | Grid]:
        def listed(title: str, heads: list[str], rows: Iterable[Any]) -> list[Remark | Grid]:
            return section(f"{title} of {self.name}", Grid.of("", heads, rows), most)

        asked = ((c.name, c.question) for c in self.columns if c.question)
        yield from listed("Questions", ["column", "what the reader was asked"], asked)
        agreed = ((p.pattern, p.column, f"{p.agreed:,} of {p.asked:,}") for p in self.learned)
        yield from listed("Learned patterns", ["pattern", "column", "the reader agreed"], agreed)
        scored = ((p.pattern, p.score, p.retrieved, p.overall) for p in self.patterns)
        yield from listed("Patterns", ["pattern", "score", "retrieved", "overall"], scored)
        links = (
            (link.predicate, link.reason, "; ".join(map(" = ".join, link.slots.items())))
            for link in self.paraphrases
        )
        yield from listed(
            "Paraphrases", ["predicate", "why it is in the set", "slot = column"], links
        )


class Tables(_Events, Noted[Table]):
    """The answer to a query, best table first."""

    def __repr__(self) -> str:
        return "\n".join([f"<Tables for {self.query!r}>", *map(repr, self), *self.notes])

    @cached_property
    def items(self) -> tuple[Table, ...]:
        return tuple(self.viewed(Table, sheets=(sheet,)) for sheet in self.sheets)

    @property
    def query(self) -> str:
        return self.title

    def only(self, index: int) -> Self:
        """The same answer with one of its tables."""
        return replace(self, sheets=self[index].sheets)

    def uncovered_documents(self) -> Uncovered:
        """The uncovered documents with their dates and titles, as a table to export."""
        found = self.listed(self.uncovered)
        columns = [
            single("uncovered id", (each.id for each in found)),
            Series("date", [(each.date,) for each in found], "date"),
            single("title", (each.title for each in found)),
        ]
        notes = [note for note in self.notes if getattr(note, "code", "") != UNCOVERED]
        if summary := self.coverage.summary:
            notes.append(summary)
        listings = (Grid("uncovered", columns),)
        return self.viewed(Uncovered, sheets=(), shapes=(), listings=listings, notes=tuple(notes))

    def explanation(self, most: int) -> Iterator[Remark | Grid]:
        return (part for table in self for part in table.explanation(most))


class Topics(Listing[Topic]):
    """The kinds of event that the documents can fill tables for."""

    def plain(self, entry: Topic) -> dict[str, Any]:
        return asdict(entry) | {"evidence": [json.evidence(entry.evidence)]}

    def overview(self, most: int) -> Iterable[Remark | Grid]:
        advice = Note("sampled", "Events are counted in a sample. {action.tables:QUERY} finds all.")
        return [*self.listings, Remark(), Remark(advice, "faint")] if self else []
