"""The strategies and the oracle that the loop runs for records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from statistics import fmean

from gleanery.core.documents import Evidence
from gleanery.core.facts import Value
from gleanery.core.folding import fold
from gleanery.core.lessons import NONE, Lessons
from gleanery.miners.records import user
from gleanery.miners.records.cells import Cell, PageView, Scope
from gleanery.miners.records.details import builds, read_pages
from gleanery.miners.records.discovery import Table
from gleanery.miners.records.examples import Example, Finder, Known
from gleanery.miners.records.induction import spread
from gleanery.miners.records.listings import Listings
from gleanery.miners.records.lists import read_lists
from gleanery.miners.records.matching import Index, merge, naming_column
from gleanery.miners.records.placing import Placing, is_titled, place
from gleanery.miners.records.settings import Settings
from gleanery.miners.records.spelling import trim
from gleanery.miners.records.templates import Fields, Record
from gleanery.sites.board import ACCEPTED, Board, Candidate, Proposal, Verdict
from gleanery.sites.units import Oracle, Strategy

KIND = "record"
_NAMES_A_PAGE = 3
"""Enough to learn a list from."""


def fields_of(candidate: Candidate, column: str) -> Fields:
    """Each field from the strongest proposal that has it. Bare text goes in `column`."""
    fields: dict[str, tuple[Value, ...]] = {}
    for proposal in sorted(candidate.every(), key=lambda proposal: -proposal.weight):
        fields |= {c: values for c, values in proposal.fields.items() if values and c not in fields}
    best = candidate.best
    return fields or {column: (Value(best.text, "Text", (best.evidence,)),)}


@dataclass(eq=False)
class Seeds:
    """The user's known records, which the units share."""

    columns: Sequence[str]
    known: Sequence[Known]
    finder: Finder
    lessons: Lessons = NONE

    def match(self, candidates: Sequence[Candidate]) -> list[Candidate | None]:
        """For each seed, the candidate that it stands for."""
        fields = [fields_of(candidate, self.columns[0]) for candidate in candidates]
        name = naming_column(fields, self.columns)
        index = Index(zip(candidates, fields, strict=True))
        return [index.find(known, name) for known in self.known]


@dataclass(eq=False)
class Templates(Strategy):
    """Learns templates where the seeds are, then where accepted records stand on other pages."""

    name = "templates"
    inputs = (KIND,)
    outputs = (KIND,)

    seeds: Seeds = field(repr=False)
    limits: Settings = field(default_factory=Settings)

    def __post_init__(self) -> None:
        self._listings = Listings()
        self._builds = builds(self.seeds.finder.pages)
        self._records: list[Record] = []
        self._tried: set[object] = set()
        self._turns = 0
        self._taught = user.taught(self.seeds.lessons, self.seeds.columns, self.seeds.finder)

    def propose(self, board: Board) -> Iterable[Proposal]:
        if not self._turns:
            self._learn_from_seeds()
        elif self._turns <= self.limits.turns:
            self._learn_from_records(board)
        self._turns += 1
        return _proposals(
            self._records, self.seeds.columns, [*self._taught, *self.seeds.known], board
        )

    def _learn_from_seeds(self) -> None:
        finder = self.seeds.finder
        given = (k for k in self.seeds.known if not user.is_overruled(k, self.seeds.lessons))
        waiting = [*self._taught, *(k for k in given if any(map(finder.occurs, k.values())))]
        for _ in range(self.limits.turns):
            first = [k for k in waiting if k in self._taught][: self.limits.seeds_at_once // 2]
            rest = [k for k in waiting if k not in first]
            batch = first + spread(rest, self.limits.seeds_at_once - len(first))
            closed = self._views(rows=False)
            self._learn(self._place(_distinct(batch), closed), closed, list)
            found = [record.fields for record in self._accepted()]
            index, name = Index(enumerate(found)), naming_column(found, self.seeds.columns)
            waiting = [k for k in waiting if k not in batch and index.find(k, name) is None]

    def _place(self, knowns: Sequence[Known], closed: set[PageView]) -> Placing:
        return place(knowns, self.seeds.finder, self._listings, closed, self.limits)

    def _accepted(self) -> list[Record]:
        return [record for record in self._records if record.weight >= ACCEPTED]

    def _views(self, rows: bool) -> set[PageView]:
        """The pages that are a record's own, and with `rows` also those that list records."""
        return {r.scope.view for r in self._accepted() if rows or not r.scope.root}

    def _learn_from_records(self, board: Board) -> None:
        """Learns further templates where accepted records stand and most names are known."""
        records = [fields_of(each, self.seeds.columns[0]) for each in board.accepted(KIND)]
        name = naming_column(records, self.seeds.columns)
        named = {fold(fields[name][0].text): fields for fields in records if name in fields}
        closed = self._views(rows=True)
        pages, rows = self._place(self._sightings(named, closed), closed)

        def is_named(example: Example) -> bool:
            return name in example.spots and len(example.spots) > 1

        def corroborated(found: list[Record]) -> list[Record]:
            groups: defaultdict[PageView | None, list[Record]] = defaultdict(list)
            for record in found:
                if record.weight >= ACCEPTED and name in record.fields:
                    groups[record.scope.view if record.scope.root else None].append(record)
            return [
                record
                for own in groups.values()
                if fmean(fold(r.fields[name][0].text) in named for r in own)
                >= self.limits.corroborated
                for record in own
            ]

        pages = [
            e
            for e in pages
            if is_named(e) and is_titled(e.known, e.scope.view, {name: e.spots[name]})
        ]
        rows = [[row for row in own if is_named(row.example)] for own in rows]
        self._learn(Placing(pages, [own for own in rows if len(own) > 1]), closed, corroborated)

    def _sightings(self, named: Mapping[str, Fields], closed: set[PageView]) -> list[Known]:
        """Accepted records whose names stand on pages that have given nothing yet."""
        sighted: list[str] = []
        for scope in self._builds:
            if scope.view not in closed:
                names = (w for w in scope.view.words if w in named and w not in self._tried)
                sighted += islice(names, _NAMES_A_PAGE)
        chosen = spread(list(dict.fromkeys(sighted)), self.limits.seeds_at_once)
        self._tried.update(chosen)
        return [{column: own[0].text for column, own in named[words].items()} for words in chosen]

    def _learn(
        self, placing: Placing, closed: set[PageView], vet: Callable[[list[Record]], list[Record]]
    ) -> None:
        """Reads the pages and lists like the placed ones, but no list on a record's own page."""
        pages, rows = placing

        def usable(found: list[Record]) -> list[Record]:
            return vet([each for each in found if each.rule not in self.seeds.lessons.patterns])

        if pages:
            free = {s: build for s, build in self._builds.items() if s.view not in closed}
            self._records += usable(read_pages(pages, free, self.limits))
        details = self._views(rows=False)
        self._records = [r for r in self._records if not (r.scope.root and r.scope.view in details)]
        shut = closed | details
        views = [scope.view for scope in self._builds if scope.view not in shut]
        for own in sorted(rows, key=lambda own: -sum(len(row.example.spots) for row in own)):
            accepted = self._accepted()
            name = naming_column([record.fields for record in accepted], self.seeds.columns)
            taken = {cell for r in accepted if r.scope.root for cell in _texts(r.scope)}
            free_rows = [
                row
                for row in own
                if row.listing.view not in shut
                and taken.isdisjoint(_texts(row.example.scope))
                and (name in row.example.spots or not accepted)
            ]
            found = read_lists(free_rows, views, self._listings, self.limits) if free_rows else []
            for record in usable(found):
                if taken.isdisjoint(_texts(record.scope)):
                    self._records.append(record)
                    taken.update(_texts(record.scope) if record.weight >= ACCEPTED else ())


@dataclass(eq=False)
class Repeats(Strategy):
    """Reads a list that was found with no seeds. An edited column follows the edits."""

    name = "repeats"
    outputs = (KIND,)

    seeds: Seeds = field(repr=False)
    table: Table = field(repr=False)

    def propose(self, board: Board) -> Iterable[Proposal]:
        table, records = self.table, []
        rule = f"record: {table.where}"
        for row in table.records:
            fields = {n: c.capture(row).values(row.view) for n, c in table.columns.items() if row in c.found}
            weight = ACCEPTED * (1 + len(fields) / len(table.columns))
            reason = f"{len(fields)} of {len(table.columns)} fields, among {len(table.rows)} rows"
            records.append(Record(row, fields, weight, reason, rule))
        user.follow_edits(records, self.seeds.finder, board.lessons)
        return _proposals(records, self.seeds.columns, (), board)


def _proposals(
    records: Sequence[Record], columns: Sequence[str], seeds: Sequence[Known], board: Board
) -> Iterator[Proposal]:
    accepted = [record for record in records if record.weight >= ACCEPTED]
    name = naming_column([record.fields for record in accepted], columns)
    counts: Counter[str] = Counter()
    doubtful = [record for record in records if record.weight < ACCEPTED]
    merged = merge(accepted, board.site, name)
    user.sift(merged, seeds, columns, board)
    for record in [*merged, *doubtful]:
        text = _title(record, name).text
        key = fold(text) or text
        if record.weight < ACCEPTED and counts[key]:
            continue
        counts[key] += 1
        key = key if counts[key] == 1 else f"{key} #{counts[key]}"
        for each in [record, *record.others]:
            weight, evidence = min(each.weight, record.weight), _place(each, name)
            yield Proposal(
                KIND,
                text,
                evidence,
                weight,
                each.reason,
                fields=each.fields,
                rule=each.rule,
                key=key,
            )


def _texts(row: Scope) -> list[Cell]:
    return [cell for cell in row.cells("text") if cell.at >= row.start]


def _distinct(seeds: Sequence[Known]) -> list[Known]:
    """Drops the seeds that another repeats, or what they share would be no record's own."""
    said = [{(column, fold(text)) for column, text in seed.items()} for seed in seeds]
    return [
        seed
        for at, seed in enumerate(seeds)
        if said[at] not in said[:at] and not any(said[at] < other for other in said)
    ]


def _title(record: Record, name: str) -> Value:
    return (record.fields.get(name) or next(iter(record.fields.values())))[0]


def _place(record: Record, name: str) -> Evidence:
    """A record's evidence on its own page, whichever page its name came from."""
    own = record.scope.view.page.id
    values = [_title(record, name), *(values[0] for values in record.fields.values())]
    return next(value.evidence[0] for value in values if value.evidence[0].doc == own)


@dataclass(eq=False)
class Mentions(Strategy):
    """The seeds that no template reads, with those of their values that stand on one page."""

    name = "mentions"
    inputs = (KIND,)
    outputs = (KIND,)

    seeds: Seeds = field(repr=False)
    most: int = 200
    """Each is a search of the whole site. With more, the seeds are for another site."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        others = [each for each in board.accepted(KIND) if self.name not in each.proposals]
        columns, finder = self.seeds.columns, self.seeds.finder
        name = naming_column([fields_of(each, columns[0]) for each in others], columns)
        matches = zip(self.seeds.known, self.seeds.match(others), strict=True)
        missed = [known for known, found in matches if known and not found]
        missed = [known for known in missed if not user.is_overruled(known, board.lessons)]
        missed = [known for known in missed if not user.is_rejected(known, board.lessons)]
        titled = ((known, name if name in known else next(iter(known))) for known in missed)
        mentioned = ((known, title) for known, title in titled if finder.occurs(known[title]))
        for known, title in islice(mentioned, self.most):
            fields = self._fields(known, title)
            if title in fields and len(fields) > len(known) / 2:
                value, reason = fields[title][0], "a seed's values, where no template reads them"
                key = f"seed {fold(' '.join(known.values()))}"
                place = value.evidence[0]
                yield Proposal(KIND, value.text, place, reason=reason, fields=fields, key=key)

    def _fields(self, known: Known, title: str) -> Fields:
        located = self.seeds.finder.locate(known)
        having = [view for view in located if title in located[view]]
        if not having:
            return {}
        view = max(having, key=lambda each: len(located[each]))
        page, at, fields = view.page, located[view][title][0].cell.at, {}
        for column, own in located[view].items():
            spot = min(own, key=lambda each: abs(each.cell.at - at))
            evidence = page.evidence(*trim(page.text, spot.start, spot.end))
            if evidence.quote and spot.cell.source != "address":
                fields[column] = (Value(" ".join(evidence.quote.split()), "Text", (evidence,)),)
        return fields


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
