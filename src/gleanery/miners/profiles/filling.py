"""The cycle for one column: search, ask the reader, and learn from its answers."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from gleanery.language.analyser import Analyser
from gleanery.language.neural.oracle import Prediction
from gleanery.miners.columns.headings import Heading
from gleanery.miners.profiles import reading, votes, weighing
from gleanery.miners.profiles.offers import Cell
from gleanery.miners.profiles.reading import Passage
from gleanery.miners.profiles.search import Search, Vocabulary
from gleanery.miners.profiles.settings import SENTENCES, SURE
from gleanery.miners.profiles.statements import Statement
from gleanery.miners.profiles.subjects import Dossier, Line
from gleanery.miners.profiles.teaching import Teaching
from gleanery.miners.profiles.votes import Claim


class Filling:
    """Making one reads each cell's best sentences, but for the cells that a field answers."""

    def __init__(
        self,
        heading: Heading,
        stated: Mapping[Dossier, Sequence[Statement]],
        vocabulary: Vocabulary,
        analyser: Analyser,
        teaching: Teaching,
    ) -> None:
        self.heading, self._stated, self._teaching = heading, stated, teaching
        self._analyser, self._oracle = analyser, vocabulary.oracle
        self._search = Search(heading, vocabulary)
        self._given = {each: teaching.given(each, self._search) for each in stated}
        self.cells = [
            Cell(dossier)
            for dossier, own in stated.items()
            if not any(each.is_written and each.is_called(heading.name) for each in own)
        ]
        passages = reading.parse([p for cell in self.cells for p in self._first(cell)], analyser)
        replies = reading.ask(passages, heading, self._oracle)
        self.heading = self._search.heading = reading.retyped(heading, passages, replies)
        self._read(passages, replies if self.heading == heading else None)

    def finish(self) -> None:
        """Reads on for the other members of each list."""
        if self.heading.is_plural:
            found = (c for c in self.cells if c.best >= SURE and self._given[c.dossier] is None)
            more = ((cell, self._search.passages(cell.dossier, cell.read)[:2]) for cell in found)
            passages = [Passage(cell, lines) for cell, own in more for lines in own]
            self._read(reading.parse(passages, self._analyser))

    def claims(self) -> dict[Dossier, list[Claim]]:
        """Each cell's values, the likeliest first. The user's are the only ones of their cell."""
        read = {
            cell.dossier: list(votes.of_offers(cell.offers, self.heading)) for cell in self.cells
        }
        name = self.heading.name
        links = votes.links(((own, read.get(each, [])) for each, own in self._stated.items()), name)
        rivals = votes.rivals(self._stated.values(), name)
        links = {label: link for label, link in links.items() if label not in rivals}
        found = {}
        for dossier, statements in self._stated.items():
            if (given := self._given[dossier]) is not None:
                found[dossier] = [Claim(value, 1) for value, _ in given]
                continue
            said = votes.of_statements(statements, links, self.heading)
            labelled = self._teaching.labelled(dossier, name)
            guessed = votes.outside(read.get(dossier, ()), statements, rivals)
            found[dossier] = votes.count([*guessed, *said, *labelled])
        return found

    def _first(self, cell: Cell) -> list[Passage]:
        """The best passages, and the sentences of the user's values that they lack."""
        found = self._search.passages(cell.dossier)
        shown = (line for _, line in self._given[cell.dossier] or () if line)
        lacking: list[Line] = sorted(
            set(shown).difference(*found), key=lambda line: (line.doc, line.number)
        )
        found += (list(own)[:SENTENCES] for _, own in groupby(lacking, lambda line: line.doc))
        return [Passage(cell, lines) for lines in found]

    def _read(
        self, passages: Sequence[Passage], replies: Sequence[Prediction] | None = None
    ) -> None:
        replies = replies or reading.ask(passages, self.heading, self._oracle)
        reading.read(passages, replies, self._search, self._oracle, self._analyser)
        cells = list(dict.fromkeys(each.cell for each in passages))
        weighing.guess(cells)
        reading.check(cells, self._search, self._oracle)
        self.weigh()

    def weigh(self) -> None:
        """By all that has been read and taught so far."""
        for cell in self.cells:
            self._teaching.judge(cell, self.heading.name, self._given[cell.dossier])
        weighing.weigh(self.cells, self.heading)
