"""The strategies and the oracle that the loop runs for records."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby, islice

from gleanery.core.facts import Value
from gleanery.core.folding import fold
from gleanery.miners.records import user
from gleanery.miners.records.cells import PageView, spread
from gleanery.miners.records.details import builds, read_pages
from gleanery.miners.records.discovery import Table
from gleanery.miners.records.examples import Example, Finder, Known
from gleanery.miners.records.listings import Listings
from gleanery.miners.records.lists import read_lists
from gleanery.miners.records.matching import Index, merge
from gleanery.miners.records.placing import is_titled, place
from gleanery.miners.records.rules import Capture
from gleanery.miners.records.templates import Fields, Record
from gleanery.sites.board import ACCEPTED, Board, Candidate, Proposal, Verdict
from gleanery.sites.units import Oracle, Strategy

KIND = "record"


@dataclass(eq=False)
class Seeds:
    """The columns and the user's known records, which the units share."""

    columns: Sequence[str]
    known: Sequence[Known]
    finder: Finder

    def fields(self, candidate: Candidate) -> Fields:
        """Each from the strongest proposal that has it. Bare text goes in the first column."""
        best, every = candidate.best, sorted(candidate.every(), key=lambda each: -each.weight)
        fields = {c: own for each in reversed(every) for c, own in each.fields.items() if own}
        return fields or {self.columns[0]: (Value(best.text, "Text", (best.evidence,)),)}

    def match(self, candidates: Sequence[Candidate]) -> list[Candidate | None]:
        """For each seed, the candidate that it stands for."""
        index = Index({each: self.fields(each) for each in candidates}, self.columns)
        return list(map(index.find, self.known))


@dataclass(eq=False)
class Templates(Strategy):
    """Learns templates where the seeds are, then where accepted records stand on other pages."""

    name = "templates"
    inputs = outputs = (KIND,)

    seeds: Seeds = field(repr=False)
    at_once: int = 12
    """More examples than this seldom change a rule. Seeds that it misses get another turn."""
    turns: int = 4
    corroborated: float = 0.5
    """A template that no seed shows is believed where this share of its records are known."""

    def __post_init__(self) -> None:
        self._listings, self._builds = Listings(), builds(self.seeds.finder.pages.values())
        self._records: list[Record] = []
        self._tried: set[str] = set()
        self._rounds = 0

    def propose(self, board: Board) -> Iterable[Proposal]:
        seeds, finder = self.seeds, self.seeds.finder
        taught = user.taught(board.lessons, seeds.columns, finder)
        given = (known for known in seeds.known if not user.is_overruled(known, board.lessons))
        waiting = [*taught, *(k for k in given if any(map(finder.occurs, k.values())))]
        for _ in range(0 if self._rounds else self.turns):
            first = [known for known in waiting if known in taught][: self.at_once // 2]
            rest = [known for known in waiting if known not in first]
            batch = first + spread(rest, self.at_once - len(first))
            distinct = {frozenset((c, fold(t)) for c, t in k.items()): k for k in batch[::-1]}
            self._learn([*distinct.values()][::-1], board, None)
            index = self._index()
            waiting = [known for known in waiting if known not in batch and not index.find(known)]
        if 0 < self._rounds <= self.turns:
            self._learn_from_records(board)
        self._rounds += 1
        return _proposals(self._records, seeds.columns, [*taught, *seeds.known], board)

    def _index(self) -> Index[Record]:
        accepted = {each: each.fields for each in self._records if each.weight >= ACCEPTED}
        return Index(accepted, self.seeds.columns)

    def _views(self, rows: bool) -> set[PageView]:
        """The pages that are a record's own, and with `rows` also those that list records."""
        scopes = (record.scope for record in self._records if record.weight >= ACCEPTED)
        return {scope.view for scope in scopes if rows or not scope.root}

    def _learn_from_records(self, board: Board) -> None:
        """Takes for seeds the accepted records whose names are on pages that have given nothing."""
        index = Index({c: self.seeds.fields(c) for c in board.accepted(KIND)}, self.seeds.columns)
        closed, fresh = self._views(rows=True), index.named.keys() - self._tried
        words = (scope.view.words for scope in self._builds if scope.view not in closed)
        sighted = [each for own in words for each in islice(filter(fresh.__contains__, own), 3)]
        self._tried.update(chosen := spread(list(dict.fromkeys(sighted)), self.at_once))
        knowns = [{c: own[0].text for c, own in index.named[each].items()} for each in chosen]
        self._learn(knowns, board, index)

    def _learn(self, knowns: Sequence[Known], board: Board, found: Index[Candidate] | None) -> None:
        """Reads the pages and lists like those of the known records, but no list on a record's own
        page. After the seeds' turn, only those with many of the records that were `found`."""
        name, closed = found.name if found else "", self._views(rows=bool(found))

        def is_named(example: Example) -> bool:
            return not found or (name in example.spots and len(example.spots) > 1)

        def usable(records: Iterable[Record]) -> Iterator[Record]:
            allowed = (record for record in records if record.rule not in board.lessons.patterns)
            for _, group in groupby(allowed, lambda r: r.scope.root and r.scope.view):
                own = [r for r in group if not found or (r.weight >= ACCEPTED and name in r.fields)]
                known = sum(not found or fold(r.fields[name][0].text) in found.named for r in own)
                yield from own if known >= self.corroborated * len(own) else ()

        pages, lists = place(knowns, self.seeds.finder, self._listings, closed)
        titles = {e: {name: e.spots.get(name, ())} for e in pages if is_named(e)}
        if pages := [e for e in titles if not found or is_titled(e.known, e.scope.view, titles[e])]:
            free = {s: build for s, build in self._builds.items() if s.view not in closed}
            self._records += usable(read_pages(pages, free))
        details = self._views(rows=False)
        self._records = [r for r in self._records if not (r.scope.root and r.scope.view in details)]
        views = [s.view for s in self._builds if s.view not in closed and s.view not in details]
        for rows in sorted(lists, key=lambda own: -sum(row.worth for row in own)):
            index = self._index()
            taken = {piece for record in index.records for piece in record.scope.pieces}
            rows = [r for r in rows if r.listing.view in views and is_named(r.example)]
            rows = [r for r in rows if taken.isdisjoint(r.example.scope.pieces)]
            rows = [r for r in rows if index.name in r.example.spots or not index.records]
            read = read_lists(rows, views, self._listings) if len(rows) > bool(found) else ()
            for record in usable(read):
                if taken.isdisjoint(record.scope.pieces):
                    self._records.append(record)
                    taken.update(record.scope.pieces if record.weight >= ACCEPTED else ())


@dataclass(eq=False)
class Repeats(Strategy):
    """Reads a list that was found with no seeds. An edited column follows the edits."""

    name = "repeats"
    outputs = (KIND,)

    seeds: Seeds = field(repr=False)
    table: Table = field(repr=False)

    def propose(self, board: Board) -> Iterable[Proposal]:
        columns, records = self.table.columns, []
        for row in self.table.records:
            own = ((name, column) for name, column in columns.items() if row in column.found)
            fields = {name: column.capture(row).values(row.view) for name, column in own}
            weight = ACCEPTED * (1 + len(fields) / len(columns))
            reason = f"{len(fields)} of {len(columns)} fields"
            records.append(Record(row, fields, weight, reason, f"record: {self.table.where}"))
        user.follow_edits(records, self.seeds.finder, board.lessons)
        return _proposals(records, self.seeds.columns, (), board)


def _proposals(
    records: Sequence[Record], columns: Sequence[str], seeds: Sequence[Known], board: Board
) -> Iterator[Proposal]:
    counts: Counter[str] = Counter()
    index = merge([record for record in records if record.weight >= ACCEPTED], board.site, columns)
    doubtful = [record for record in records if record.weight < ACCEPTED]
    user.sift(index, seeds, board)
    for record in [*index.records, *doubtful]:
        text = (record.fields.get(index.name) or next(iter(record.fields.values())))[0].text
        if record.weight >= ACCEPTED or not counts[fold(text) or text]:
            counts[key := fold(text) or text] += 1
            key = key if counts[key] == 1 else f"{key} #{counts[key]}"
            for each in [record, *record.others]:
                values = [*each.fields.get(index.name, ()), *(v[0] for v in each.fields.values())]
                places = (value.evidence[0] for value in values)
                cited = next(place for place in places if place.doc == each.scope.view.page.id)
                claim = min(each.weight, record.weight), each.reason, "", each.fields, each.rule
                yield Proposal(KIND, text, cited, *claim, key)


@dataclass(eq=False)
class Mentions(Strategy):
    """The seeds that no template reads, with those of their values that stand on one page."""

    name = "mentions"
    inputs = outputs = (KIND,)

    seeds: Seeds = field(repr=False)
    most: int = 200
    """Each is a search of the whole site. With more, the seeds are for another site."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        seeds, reason = self.seeds, "a seed's values, where no template reads them"
        others = (each for each in board.accepted(KIND) if self.name not in each.proposals)
        index = Index({each: seeds.fields(each) for each in others}, seeds.columns)
        missed = (known for known in seeds.known if known and not index.find(known))
        for known in islice((k for k in missed if user.stands(k, board.lessons)), self.most):
            title = index.name if index.name in known else next(iter(known))
            pages = [own for own in seeds.finder.locate(known).items() if title in own[1]]
            for view, spots in sorted(pages, key=lambda page: -len(page[1]))[:1]:
                every = [(column, spot) for column, own in spots.items() for spot in own]
                near = dict(sorted(every, key=lambda e: -abs(e[1].start - spots[title][0].start)))
                fields = {c: Capture(s.cell, [s[1:3]]).values(view) for c, s in near.items()}
                (value, *_), key = fields[title], f"seed {fold(' '.join(known.values()))}"
                if len(fields) > len(known) / 2:
                    claim = ACCEPTED, reason, "", fields
                    yield Proposal(KIND, value.text, value.evidence[0], *claim, key=key)


@dataclass(eq=False)
class KnownRecords(Oracle):
    """Confirms the record that each seed stands for."""

    name = "seeds"
    inputs = (KIND,)

    seeds: Seeds = field(repr=False)

    def prepare(self, candidates: Sequence[Candidate], board: Board) -> None:
        matches = self.seeds.match(board.candidates(KIND))
        self._numbers = {found: number for number, found in enumerate(matches, 1)}

    def judge(self, candidate: Candidate, board: Board) -> Verdict | None:
        number = self._numbers.get(candidate)
        return Verdict(ACCEPTED, f"it is seed {number}") if number else None
