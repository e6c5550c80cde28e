"""The user's example rows, found in the documents.

The other sentences of a named document report no event, except in an export, in the last row's
document, and in one that is long or has a row that wasn't found. A sentence that repeats a row's
value is spared. Those with the query's words count only if some document has two rows, which shows
that the user lists every event.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.language import derivation, names
from gleanery.language.analyser import Text
from gleanery.language.english import FUNCTION_WORDS
from gleanery.miners.columns.examples import Example, Teaching, not_found, some
from gleanery.miners.columns.seed_file import SeedRow
from gleanery.miners.columns.spellings import Spellings, Spot
from gleanery.miners.context import Context

MOST_CANDIDATES = 10
"""The documents in which a row that names none is looked for."""
LONGEST_READ = 80
"""The sentences of a document that someone can be trusted to have read to the end."""
_FARTHEST = 4.0
_LIST = re.compile(r",? and |, | & | ?/ ?")
_NO_ROW = (
    "Example rows that were not found, and teach nothing: {rows}. "
    "Check their spelling, or add their documents."
)
_NO_DOCUMENT = (
    "No document has the id, title or file name {names}. Those example rows were looked for in all."
)


@dataclass(frozen=True)
class Located:
    """One row in one text."""

    text: Text
    sentence: int
    cells: Mapping[str, Sequence[Spot]]
    missing: Sequence[tuple[str, str]]
    """Each value that was not found, after its column."""
    cost: float
    mentions: frozenset[int]
    """The sentences that have any of its values."""

    @property
    def spots(self) -> list[Spot]:
        return [spot for cell in self.cells.values() for spot in cell]


class Seeds:
    """The rows of a question in its documents. `keywords` help to tell which sentence is meant."""

    def __init__(
        self,
        context: Context,
        rows: Sequence[SeedRow],
        columns: Sequence[str],
        keywords: Sequence[str],
    ) -> None:
        self._context, self._rows = context, rows
        self._columns = {name.casefold(): name for name in columns}
        self._forms = {form for keyword in keywords for form in derivation.forms(keyword)}
        self._rank = cache(lambda phrase: context.whole_corpus.rank([phrase]))
        self._spellings = lru_cache(200)(
            lambda id: Spellings(Text(context.whole_corpus.document(id)))
        )
        typed = {name for row in rows for name in _names(row["document"])}
        self._named = context.documents_called(typed)
        self._taken: set[tuple[Evidence, ...]] = set()
        self.located: dict[int, Located] = {}
        """By the row's index."""
        for at, row in enumerate(rows):
            context.progress("Finding the example rows", at, len(rows))
            if found := self._best(row):
                self.located[at] = found
                self._taken.add(tuple(spot.place for spot in found.spots))
        context.progress("Finding the example rows", len(rows), len(rows))

    def _cells(self, row: SeedRow) -> dict[str, list[str]]:
        own = ((self._columns.get(name.casefold()), cell) for name, cell in row["cells"].items())
        return {name: cell for name, cell in own if name}

    def _values(self, row: SeedRow) -> list[str]:
        return [value for cell in self._cells(row).values() for value in cell]

    def _documents(self, row: SeedRow) -> list[str]:
        """The ids of those that it names."""
        whole, *parts = _names(row["document"]) or [""]
        return self._named.get(whole) or [id for p in parts for id in self._named.get(p, ())]

    def _best(self, row: SeedRow) -> Located | None:
        cells, values, named = self._cells(row), self._values(row), self._documents(row)
        if not values:
            return None
        ids = named if 0 < len(named) <= MOST_CANDIDATES else self._search(values, named)
        found = [each for id in ids if (each := self._locate(cells, self._spellings(id)))]
        if len(named) != 1:
            found = [each for each in found if self._is_no_chance(each, len(values))]
        return min(found, key=lambda each: (len(each.missing), each.cost), default=None)

    def _is_no_chance(self, row: Located, values: int) -> bool:
        """Whether it has most of its values, and three of them, two together, or a keyword."""
        if len(row.spots) < min(values, max(2, values / 2)):
            return False
        if len(row.spots) > 2 or sum(spot.sentence == row.sentence for spot in row.spots) > 1:
            return True
        return not self._forms or self._has_keyword(row.text, row.sentence)

    def _search(self, values: Sequence[str], among: Sequence[str]) -> list[str]:
        """The documents that have most of the values, the rare ones above all."""
        scores: defaultdict[str, float] = defaultdict(float)
        for value in values:
            words = (word for word in names.key(value) if word not in FUNCTION_WORDS)
            rarest = min(filter(None, map(self._rank, words)), key=len, default=[])
            for ids in (self._rank(value), rarest):
                for id in ids:
                    scores[id] += 1 + len(ids) ** -0.5
        for id in scores.keys() & self._matching:
            scores[id] += 0.5
        allowed = scores.keys() & among if among else scores.keys()
        return sorted(allowed, key=lambda id: (-scores[id], id))[:MOST_CANDIDATES]

    @cached_property
    def _matching(self) -> set[str]:
        return set(self._context.whole_corpus.rank(sorted(self._forms)) if self._forms else ())

    def _locate(self, cells: Mapping[str, list[str]], spellings: Spellings) -> Located | None:
        """Around the sentence to which its values stand closest."""
        wanted = [
            (name, part, spellings.find(part))
            for name, cell in cells.items()
            for value in cell
            for part in _parts(value, spellings)
        ]
        missing = [(name, value) for name, value, spots in wanted if not spots]
        present = sorted(((n, s) for n, _, s in wanted if s), key=lambda p: (len(p[1]), p[1]))
        mentions = frozenset(spot.sentence for _, spots in present for spot in spots)
        text, choices = spellings.text, []
        for number in sorted(mentions):
            chosen: list[tuple[str, Spot]] = []
            for name, spots in present:
                chosen.append((name, min(spots, key=lambda s: _cost(s, number, name, chosen))))
            placed = {n: sorted({s for own, s in chosen if own == n}) for n in cells}
            cost = sum(_cost(spot, number, name, ()) for name, spot in chosen)
            cost += 0.3 * text.is_headline(number) + 0.9 * (not self._has_keyword(text, number))
            cost += tuple(s.place for cell in placed.values() for s in cell) in self._taken
            choices.append(Located(text, number, placed, missing, cost, mentions))
        return min(choices, key=lambda each: each.cost, default=None)

    def _has_keyword(self, text: Text, number: int) -> bool:
        return not self._forms.isdisjoint(fold(text.words(number)).split())

    def teaching(self) -> Teaching:
        examples = dict(map(_example, self.located.values()))
        documents = {each.text.document.id: each.text.document for each in self.located.values()}
        outside = (each for id, each in documents.items() if not self._context.documents.get(id))
        return Teaching(tuple(examples.values()), tuple(self._complete()), tuple(outside))

    def _complete(self) -> Iterator[Evidence]:
        """The sentences of the documents that the user has finished, but for those in doubt."""
        groups: defaultdict[str, list[Located | None]] = defaultdict(list)
        for at, row in enumerate(self._rows):
            if len(named := self._documents(row)) == 1 and not row["mined"]:
                groups[named[0]].append(self.located.get(at))
        # With one row for each document, its other events may have been passed over.
        lists_all = any(len(rows) > 1 for rows in groups.values())
        unfinished = self._documents(self._rows[-1])
        for id, rows in groups.items():
            found = [each for each in rows if each]
            if id in unfinished or len(found) < len(rows):
                continue
            text, own = found[0].text, {each.sentence for each in found}
            retelling = {number for each in found for number in each.mentions}
            for number in range(len(text.spans) if len(text.spans) <= LONGEST_READ else 0):
                if number in own or number in retelling or self._has_keyword(text, number):
                    if not lists_all or (number in retelling and number not in own):
                        continue
                elif text.is_headline(number):
                    continue
                yield text.sentence(number).evidence()

    def notes(self) -> Iterator[Note]:
        rows = list(enumerate(self._rows))
        unknown = [r["document"] for _, r in rows if r["document"] and not self._documents(r)]
        if unknown:
            listed = some([f"“{name}”" for name in dict.fromkeys(unknown)])
            yield Note("warning-seed-documents", _NO_DOCUMENT, names=listed)
        unfound = ((at, self._values(row)) for at, row in rows if at not in self.located)
        if lost := [f"“{values[0]}” (row {at + 1})" for at, values in unfound if values]:
            yield Note("warning-seed-rows", _NO_ROW, rows=some(lost))
        missing = [(at, *each) for at, own in self.located.items() for each in own.missing]
        if missing:
            told = [f"“{value}” ({name}, row {at + 1})" for at, name, value in missing]
            yield not_found(told)


def _names(cell: str) -> list[str]:
    """The whole cell, and then what its semicolons separate."""
    return [name.strip() for name in (cell, *cell.split(";")) if name.strip()]


def _parts(value: str, spellings: Spellings) -> list[str]:
    """The items of "A, B and C", if the text has each of them but not the whole."""
    parts = [part for part in _LIST.split(value) if fold(part)]
    is_list = not spellings.find(value) and parts and all(map(spellings.find, parts))
    return parts if is_list else [value]


def _cost(spot: Spot, sentence: int, column: str, chosen: Sequence[tuple[str, Spot]]) -> float:
    """Grows with the distance from a sentence and from the chosen values, or by overlap."""
    away = spot.sentence - sentence
    cost = spot.cost + (min(1 + abs(away) / 4 + 0.1 * (away > 0), _FARTHEST) if away else 0)
    for name, other in chosen:
        if spot.place.overlaps(other.place):
            cost += 0.05 if name == column else 0.35
        elif other.sentence == spot.sentence:
            cost += abs(spot.place.start - other.place.start) / 100_000
    return cost


def _example(row: Located) -> tuple[object, Example]:
    """With what tells it from others."""
    lacking = {name for name, _ in row.missing}
    cells = {
        name: tuple(spot.place for spot in cell)
        for name, cell in row.cells.items()
        if cell or name not in lacking
    }
    sentence = row.text.sentence(row.sentence).evidence()
    example = Example("seed", cells, sentence, partial=frozenset(lacking & cells.keys()))
    return tuple((name, cell) for name, cell in cells.items() if cell), example
