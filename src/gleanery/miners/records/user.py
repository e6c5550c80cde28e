"""The records that the user has judged: further seeds, and counterexamples."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from gleanery.core.lessons import Judged, Lessons
from gleanery.miners.looping.repeats import style
from gleanery.miners.records.cells import HEADINGS, Scope
from gleanery.miners.records.examples import Corrected, Finder, Known, agreement, example_in
from gleanery.miners.records.induction import induce
from gleanery.miners.records.matching import Index
from gleanery.miners.records.templates import Fields, Record
from gleanery.sites import teaching
from gleanery.sites.board import ACCEPTED, Board, Candidate, Verdict
from gleanery.sites.units import Oracle

_BY_TURNS = re.compile(r"\d|odd|even|first|last|alt")
"""Classes that go by a row's place, and say nothing of its kind."""
_HEADING = "under"


def taught(lessons: Lessons, columns: Sequence[str], finder: Finder) -> list[Known]:
    """The edited ones first, as they show where a rule is wrong, and then the added ones. A value
    that is not on the record's pages shows nothing."""
    records = lessons.vouched("record")[::-1]
    records.sort(key=lambda each: (not each.mined or each.cells == each.mined, bool(each.mined)))
    seeds: list[Known] = []
    for record in records:
        cells = {c: "; ".join(record.cells[c]) for c in columns if c in record.cells}
        shown = {c: text for c, text in cells.items() if _is_shown(text, record, finder)}
        seeds.append(Corrected(shown, (c for c in shown if record.was(c) != record.text(c))))
    return list(filter(None, seeds))


def _is_shown(text: str, record: Judged, finder: Finder) -> bool:
    own = (finder.pages[id] for id in record.documents if id in finder.pages)
    pages = (view.page.id in record.documents or not record.mined for view in finder.find(text))
    return any(pages) or any(example_in(scope, {"": text}, {}).spots for scope in own)


def follow_edits(records: Sequence[Record], finder: Finder, lessons: Lessons) -> None:
    """Reads each edited column again, by a rule that gives what the user vouched for. An edit
    that was made after learning finds its record only once the earlier ones are followed."""
    vouched: dict[Scope, Judged] = {}
    while True:
        said = {r.scope: judged(r.fields, {r.scope.view.page.id}, lessons) for r in records}
        if not (new := {s: e for s, e in said.items() if e and not (e.rejected or s in vouched)}):
            return
        vouched |= new
        edited = (c for each in new.values() for c in each.cells if each.was(c) != each.text(c))
        for name in dict.fromkeys(edited):
            sure = {s: each for s, each in vouched.items() if name in (each.checked or each.cells)}
            texts = {s: "; ".join(e.cells[name]) for s, e in sure.items() if name in e.cells}
            spots = {s: {name: finder.find(text).get(s.view, ())} for s, text in texts.items()}
            examples = [example_in(s, Corrected({name: texts[s]}, [name]), spots[s]) for s in texts]
            for extractor, record in product(induce(name, examples, list(said))[:1], records):
                for capture in extractor.read(record.scope)[:1]:
                    record.fields[name] = capture.values(record.scope.view)
                    record.rule += f"; {name}: {extractor.rule}"


def is_overruled(seed: Known, lessons: Lessons) -> bool:
    """Whether the user has since edited the record that a seed stands for. One that is rejected
    still shows where the fields are."""
    changed = (r for r in lessons.vouched("record") if r.mined and r.cells != r.mined)
    return _is_among(seed, changed)


def stands(seed: Known, lessons: Lessons) -> bool:
    return not is_overruled(seed, lessons) and not _is_among(seed, lessons.rejected("record"))


def _is_among(seed: Known, records: Iterable[Judged]) -> bool:
    agreed = ([agreement(seed[c], each.mined.get(c, ())) for c in seed] for each in records)
    return bool(seed) and any(map(all, agreed))


def judged(fields: Fields, pages: set[str], lessons: Lessons) -> Judged | None:
    """The last word on this record. Records can differ in one value, so none may."""
    for record in reversed(lessons.of("record")):
        for cells in (record.cells, record.mined) if pages & record.documents else ():
            shared = cells.keys() & fields.keys()
            agreed = (agreement(cells[c][0], [v.text for v in fields[c]]) for c in shared)
            if 2 * len(shared) > len(cells) and all(agreed):
                return record
    return None


class Verdicts(Oracle):
    name = teaching.USER
    inputs = ("record",)

    def judge(self, candidate: Candidate, board: Board) -> Verdict | None:
        pages = {proposal.evidence.doc for proposal in candidate.every()}
        record = judged(candidate.best.fields, pages, board.lessons)
        return (teaching.REJECTED if record.rejected else teaching.VOUCHED) if record else None


def rejects(candidate: Candidate) -> bool:
    return candidate.verdicts.get(Verdicts.name) == teaching.REJECTED


def sift(index: Index[Record], seeds: Sequence[Known], board: Board) -> None:
    """Refuse the records that have a trait of several rejected ones, and of no seed."""
    if not board.lessons.rejected("record"):
        return
    verdicts = {r: judged(r.fields, {r.scope.view.page.id}, board.lessons) for r in index.records}
    rejected = {record for record, said in verdicts.items() if said and said.rejected}
    sound = set(map(index.find, seeds))
    sound.update(record for record, said in verdicts.items() if said and not said.rejected)
    having: defaultdict[tuple[str, ...], list[Record]] = defaultdict(list)
    for record in verdicts:
        for trait in _traits(record):
            having[trait].append(record)
    for (kind, shown, *_), own in sorted(having.items(), key=lambda item: len(item[1])):
        left = [record for record in own if record.weight >= ACCEPTED]
        count = len(rejected.intersection(left))
        # Any list has several headings, and seeds under only a few of them.
        is_general = teaching.holds_for_all(count, len(own), against_site=kind == _HEADING)
        if is_general and sound.isdisjoint(own) and len(own) < len(verdicts):
            for record in left:
                record.weight, record.reason = 0, f"you rejected {count} records {kind} {shown}"
            if count < len(left):
                board.note(teaching.left_out(f"the records {kind} {shown}", count))


def _traits(record: Record) -> Iterator[tuple[str, ...]]:
    """Each in words, and then whatever else tells it from the others."""
    view, root = record.scope.view, record.scope.root
    if not root:
        yield "in the folder", f"/{view.home}"
        return
    around = [style(each) for each in root.lineage()][1:]
    frame = [name for name in around if not _BY_TURNS.search(name.partition(".")[2])]
    yield "in", " > ".join([*frame[2::-1], root.tag]), view.path(root), *frame[:4]
    yield from (("of the class", f".{c}") for c in root.classes if not _BY_TURNS.search(c))
    headings = (cell for cell in record.scope.headings if cell.name in HEADINGS)
    yield from ((_HEADING, f"“{view.of(cell)}”") for cell in headings)
