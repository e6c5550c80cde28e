"""From a question to profiles: the rows, the columns, and then the cells, a batch at a time."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict
from statistics import fmean

from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact, Result, Value
from gleanery.core.notes import Note
from gleanery.core.shapes import Kind
from gleanery.core.sheets import Column
from gleanery.language.analyser import Analyser
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.names import UNTYPED
from gleanery.miners.columns import headings, llm
from gleanery.miners.columns.examples import some
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.llm_prompt import Prompt, Teacher
from gleanery.miners.context import Context
from gleanery.miners.profiles import proposals, sources, statements, subjects, votes
from gleanery.miners.profiles.filling import Filling
from gleanery.miners.profiles.options import SUBJECT, Options
from gleanery.miners.profiles.questions import PLACEHOLDER, question
from gleanery.miners.profiles.search import Vocabulary
from gleanery.miners.profiles.settings import BATCH, MOST_PROPOSED, SURE
from gleanery.miners.profiles.subjects import Dossier, Line, Subject
from gleanery.miners.profiles.table import PROFILE
from gleanery.miners.profiles.teaching import Teaching
from gleanery.miners.profiles.votes import Claim

_NOTES = {
    "no-columns": "The rows share no labelled field, and no attribute with values of their own. "
    "Name what you want to know with {option.columns}.",
    "warning-unnamed": "No document names {names}. Check the spelling, or add documents.",
    "blank-columns": "Nothing likely was found for {names}. If the documents do say it, use their "
    "words for the column, give it a question or example rows, or lower {option.min_confidence}.",
    "warning-profile-limit": "Only {count:,} of {every:,} rows were filled, because of "
    "{option.limit}.",
}


def mine(context: Context, options: Options) -> Result:
    return _Run(context, options).result()


class _Run:
    def __init__(self, context: Context, options: Options) -> None:
        self._context, self._options = context, options
        self._attributes: Sequence[str] = ()
        if options.members_of:
            members, attributes = sources.of_class(context, options.members_of)
            self._attributes = attributes[: 2 * MOST_PROPOSED]
            self._subjects = subjects.of_names(context, members)
        elif options.names:
            self._subjects = subjects.of_names(context, dict.fromkeys(options.names, ()))
        else:
            self._subjects = subjects.of_documents(context)
        self._stored = statements.Stored(sources.facts(context))
        called = context.documents_called({row["document"] for row in options.seed_rows})
        corrected = context.lessons().vouched(PROFILE.kind)
        self._teaching = Teaching(self._subjects, options.seed_rows, called, corrected)
        self._notes: list[str] = []
        self._columns = [headings.read(each, ()) for each in options.columns]
        self._counts: Counter[str] = Counter(documents=len(context.corpus))

    def result(self) -> Result:
        wanted = self._subjects[: self._options.limit]
        teacher = llm.teacher(self._context, self._options, self._notes)
        count = -(-len(wanted) // BATCH)
        rows: dict[Subject, Fact] = {}
        for at in range(count):
            rows |= dict(self._rows(wanted[at::count], None if at else teacher))
            if not self._columns:
                return Result([], [_note("no-columns")], {"counts": dict(self._counts)})
        is_listed = self._options.members_of or self._options.names
        order = wanted if is_listed else sorted(wanted, key=lambda each: each.name.casefold())
        facts = [rows[subject] for subject in order]
        columns = [asdict(_column(heading, facts)) for heading in self._columns]
        report = {"columns": columns, "counts": dict(self._counts)}
        return Result(facts, [*self._notes, *self._teaching.notes(), *self._remarks(facts)], report)

    def _rows(
        self, batch: Sequence[Subject], teacher: Teacher | None
    ) -> Iterator[tuple[Subject, Fact]]:
        """Some of the subjects that the examples tell of are read with each batch, to teach it."""
        context = self._context
        analyser = Analyser(context.corpus, context.parser, Hierarchy(context.listed_types))
        every = dict.fromkeys([*batch, *self._teaching.subjects[:BATCH]])
        sought = self._columns or [headings.read(name, ()) for name in self._attributes]
        dossiers = [Dossier(subject, analyser, sought) for subject in every]
        stated = {each: [*statements.written(each), *self._stored.of(each)] for each in dossiers}
        vocabulary = Vocabulary((line for each in dossiers for line in each.lines), context.oracle)

        def fill(heading: Heading, own: proposals.Stated) -> Filling:
            return Filling(heading, own, vocabulary, analyser, self._teaching)

        def trial(name: str, own: proposals.Stated) -> list[str]:
            cells = fill(headings.read(name, ()), own).claims().values()
            return [cell[0].value.text for cell in cells if cell and cell[0].chance >= SURE]

        if not self._columns:
            proposed = proposals.columns(stated, self._attributes, trial)
            self._columns = [headings.read(name, ()) for name in proposed]
        fillings = [fill(heading, stated) for heading in self._columns]
        if teacher:
            self._consult(teacher, fillings)
        for filling in fillings:
            filling.finish()
            self._counts["sentences read"] += sum(len(cell.read) for cell in filling.cells)
        claims = {filling.heading.name: filling.claims() for filling in fillings}
        for dossier in dossiers[: len(batch)]:
            yield dossier.subject, self._row(dossier, {n: c[dossier] for n, c in claims.items()})

    def _consult(self, teacher: Teacher, fillings: Sequence[Filling]) -> None:
        """Has the language model label the sentences, the most doubtful first."""
        found = [(o, cell.dossier) for each in fillings for cell in each.cells for o in cell.offers]
        found.sort(key=lambda pair: abs(pair[0].chance - 0.5))
        lines: dict[Line, Dossier] = {}
        for offer, dossier in found:
            lines.setdefault(offer.line, dossier)
        about: dict[Evidence, Dossier] = {line.evidence: own for line, own in lines.items()}
        called = {place: own.called or "its document" for place, own in about.items()}
        asked = {h.name: h.question.replace(PLACEHOLDER, "it") for h in self._columns}
        told = teacher(Prompt("", asked, called), list(about))
        self._teaching.add(told, {place: own.subject for place, own in about.items()})
        for filling in fillings:
            filling.weigh()

    def _row(self, dossier: Dossier, claims: Mapping[str, Sequence[Claim]]) -> Fact:
        """Its confidence is the mean chance that a cell is right, be it filled or blank."""
        least, name = self._options.min_confidence, dossier.subject.name
        is_named = dossier.called or dossier.subject.spellings
        subject = Value(name, UNTYPED, dossier.evidence, entity=name if is_named else None)
        cells: dict[str, tuple[Value, ...]] = {SUBJECT: (subject,)}
        chances = []
        for column, own in votes.apart(claims).items():
            best = own[0].chance if own else 0
            chances.append(best if best >= least else 1 - best)
            kept = [claim for claim in own if claim.chance >= least]
            if kept:
                cells[column] = tuple(claim.value for claim in kept)
            self._counts["cells filled" if kept else "cells left blank"] += 1
        ways = (way for cell in cells.values() for value in cell for way in value.found_by)
        found_by = tuple(sorted({way.partition(":")[0] for way in ways}))
        confidence = round(max(min(fmean(chances or [0]), 0.99), least), 3)
        return Fact(PROFILE.predicate, cells, confidence, (), found_by)

    def _remarks(self, facts: Sequence[Fact]) -> Iterator[Note]:
        rows = (fact.fields[SUBJECT][0] for fact in facts if len(fact.fields) == 1)
        if self._options.names and (unnamed := [f"“{v.text}”" for v in rows if not v.evidence]):
            yield _note("warning-unnamed", names=some(unnamed))
        filled = {name for fact in facts for name in fact.fields}
        if blank := [f"“{each.name}”" for each in self._columns if each.name not in filled]:
            yield _note("blank-columns", names=some(blank))
        if len(facts) < len(self._subjects):
            yield _note("warning-profile-limit", count=len(facts), every=len(self._subjects))


def _column(heading: Heading, facts: Sequence[Fact]) -> Column:
    """Of the type that most of its values have."""
    values = [value for fact in facts for value in fact.fields.get(heading.name, ())]
    types = Counter(value.type for value in values).most_common(1)
    kinds = Counter(map(_kind, values)).most_common(1)
    type = types[0][0] if types else heading.type or UNTYPED
    return Column(
        heading.name, type, kinds[0][0] if kinds else "text", question(heading, PLACEHOLDER)
    )


def _kind(value: Value) -> Kind:
    if isinstance(value.value, Mapping):
        return "money" if "currency" in value.value else "quantity"
    return "date" if value.type == "Date" else "text"


def _note(code: str, **parameters: str | int) -> Note:
    return Note(code, _NOTES[code], **parameters)
