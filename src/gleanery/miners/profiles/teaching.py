"""What the user's example rows and corrections, and a language model, say of the cells."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache

from gleanery.core.documents import Evidence
from gleanery.core.facts import Value
from gleanery.core.folding import fold
from gleanery.core.lessons import Judged
from gleanery.core.notes import Note
from gleanery.miners.columns import examples
from gleanery.miners.columns.examples import Example
from gleanery.miners.columns.seed_file import SeedRow
from gleanery.miners.columns.spellings import Spellings
from gleanery.miners.profiles import statements, votes
from gleanery.miners.profiles.offers import Cell
from gleanery.miners.profiles.options import SUBJECT
from gleanery.miners.profiles.search import Search
from gleanery.miners.profiles.subjects import Dossier, Line, Subject

_NO_ROW = "No row is about {names}, so those example rows teach nothing. Check their spelling."


Given = list[tuple[Value, Line | None]]
"""The user's values for a cell, each with the sentence that has it."""


class Teaching:
    def __init__(
        self,
        subjects: Sequence[Subject],
        seeds: Sequence[SeedRow],
        documents: Mapping[str, Sequence[str]],
        corrected: Iterable[Judged],
    ) -> None:
        """`documents` has the ids that the seeds' names stand for."""
        by_name = {fold(name): each for each in subjects for name in (*each.spellings, each.name)}
        by_id = {id: each for each in subjects for id in each.own}
        self._typed: defaultdict[Subject, dict[str, Sequence[str]]] = defaultdict(dict)
        self._strangers: list[str] = []
        self._missing: dict[str, None] = {}
        self._seeded: set[tuple[Subject, str]] = set()
        for row in seeds:
            named = [by_id[id] for id in documents.get(row["document"], ()) if id in by_id]
            subject = by_name.get(fold(row["document"])) or (named[0] if len(named) == 1 else None)
            if not subject:
                self._strangers.append(f"“{row['document']}”")
                continue
            for name, cell in row["cells"].items():
                own, name = self._typed[subject], name.casefold()
                own[name] = [*own.get(name, ()), *cell]
                self._seeded.add((subject, name))
        for item in corrected:
            if subject := by_name.get(fold(item.was(SUBJECT))):
                for name in (item.checked or item.cells.keys()) - {SUBJECT}:
                    self._typed[subject][name.casefold()] = item.cells.get(name, ())
        self._labelled: defaultdict[Subject, list[Example]] = defaultdict(list)
        self._complete: set[Evidence] = set()
        self._spellings = cache(Spellings)

    @property
    def subjects(self) -> list[Subject]:
        """Those that something was said of."""
        return sorted({*self._typed, *self._labelled}, key=lambda each: each.name)

    def add(self, told: examples.Teaching, about: Mapping[Evidence, Subject]) -> None:
        """A language model's labels for some sentences, each of which is `about` one subject."""
        self._complete.update(told.complete)
        for sentence in told.complete:
            self._labelled.setdefault(about[sentence], [])
        for each in told.examples:
            assert each.sentence
            self._labelled[about[each.sentence]].append(each)

    def given(self, dossier: Dossier, search: Search) -> Given | None:
        """None if the user has said nothing of the cell."""
        subject, name = dossier.subject, search.heading.name
        if (typed := self._typed.get(subject, {}).get(name.casefold())) is None:
            return None
        found: Given = []
        lines = set(dossier.lines)
        for words in dict.fromkeys(typed):
            spots = [
                (line, spot)
                for text in (*dossier.own, *dossier.others)
                for spot in self._spellings(text).find(words)
                if (line := Line(text, spot.sentence)) in lines
            ]
            best = max(spots, key=lambda each: search.bearing(each[0]) - each[1].cost, default=None)
            if not best and (subject, name.casefold()) in self._seeded:
                self._missing[f"“{words}” ({name} of {subject.name})"] = None
            written = best[0].text.date(best[0].number) if best else None
            value = statements.typed(words, best[1].place if best else None, written)
            found.append((replace(value, found_by=("example",)), best[0] if best else None))
        return found

    def labelled(self, dossier: Dossier, column: str) -> Iterator[votes.Claim]:
        """The language model's values for a cell."""
        for each in self._labelled.get(dossier.subject, ()):
            for place in each.cells.get(column, ()):
                value = statements.typed(" ".join(place.quote.split()), place, None)
                yield votes.Claim(replace(value, found_by=("language model",)), 0.8)

    def judge(self, cell: Cell, column: str, given: Given | None) -> None:
        """Sets `right` on the offers that the examples tell of. The user outranks the model."""
        told = [claim.value for claim in self.labelled(cell.dossier, column)]
        right = told if given is None else [value for value, _ in given]
        is_found = given is not None and all(line for _, line in given)
        is_labelled = given is None and cell.dossier.subject in self._labelled
        for offer in cell.offers if right or is_found or is_labelled else ():
            own = offer.mention
            value = Value(own.text, own.type, (), own.value)
            if any(own.evidence[0].overlaps(place) for each in right for place in each.evidence):
                offer.right = any(votes.is_same(value, each) for each in right)
            elif any(votes.is_same(value, each) for each in right):
                continue  # The value, but perhaps in another part.
            elif is_found or (is_labelled and offer.line.evidence in self._complete):
                offer.right = False

    def notes(self) -> Iterator[Note]:
        if self._strangers:
            yield Note("warning-seed-subjects", _NO_ROW, names=examples.some(self._strangers))
        if self._missing:
            yield examples.not_found([*self._missing])
