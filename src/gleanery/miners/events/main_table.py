"""The first table of an answer, as the reader and the patterns fill it together."""

import math
from collections.abc import Container, Mapping, Sequence, Set
from dataclasses import replace

from gleanery.core.documents import Evidence
from gleanery.core.sheets import Column
from gleanery.language.neural.oracle import Oracle
from gleanery.language.tree import Token
from gleanery.miners.columns.examples import Teaching
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.llm_prompt import Prompt, Teacher
from gleanery.miners.columns.slots import Role
from gleanery.miners.events import (
    columns,
    confidence,
    construction,
    discovery,
    document_events,
    elaborations,
    marking,
    openings,
    placing,
)
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.construction import Draft, Job
from gleanery.miners.events.cues import Cue, Search, turns
from gleanery.miners.events.events import Event
from gleanery.miners.events.example_rows import ExampleRows
from gleanery.miners.events.filling import Filler
from gleanery.miners.events.findings import EventTable
from gleanery.miners.events.likeness import are_named
from gleanery.miners.events.options import Options
from gleanery.miners.events.query import Query
from gleanery.miners.events.retrieval import Retrieval
from gleanery.miners.events.settings import SETTINGS
from gleanery.miners.events.tutoring import Tutor


def build(
    drafts: Sequence[Draft],
    query: Query,
    found: Retrieval,
    elsewhere: Set[Token],
    oracle: Oracle,
    job: Job,
    teaching: Teaching,
    teacher: Teacher | None,
) -> list[EventTable]:
    """Builds the first table and, unless the user named its columns, those of other senses.

    The words in `elsewhere` are known to report none of its events.
    """
    (analyser, options, counts), main, known = job, drafts[0], drafts[0].known
    named = placing.typed(options.columns or query.columns, known)
    drafted = confidence.of_patterns(document_events.gather(main.senses[""], known.key), known.key)
    likely = [event for event in drafted if drafted[event] >= Options.min_confidence] or [*drafted]
    discovered = columns.choose(likely, known, analyser.types) if likely else {}
    others = [] if named else _other_tables(drafts, len(likely), job)
    taken = {*elsewhere, *main.refused}
    if not named:
        taken |= {r.clause.token for sense, own in main.senses.items() if sense for r in own}
    search = Search(query, [heading.words for heading in named], found, analyser, oracle)
    cues = [cue for cue in search.cues(known) if cue.clause.token not in taken]
    _attach_reports(cues, main, drafted)
    budget = math.inf if options.thorough else _budget(len(search.matches), bool(named))
    of_notices = openings.are_usual(cues)
    cues = openings.worth_reading(cues) if of_notices else cues
    marked = marking.mark(teaching.examples, analyser)
    shown_by_examples = marking.new_cues(marked, cues, query.keywords[0], found, analyser)
    filler = Filler([*cues, *shown_by_examples], of_notices, main, analyser, oracle, budget)
    if named:
        headings = filler.place(placing.by_name(named, known, discovered, set()), set())
    else:
        headings = discovery.propose(discovered, filler.cues, known, analyser.types)
    if teacher:
        questions = {heading.name: heading.question for heading in headings}
        own = [cue for cue in cues if cue.clause.text.document.id not in found.borrowed]
        told = teacher(Prompt(options.query, questions), _instructive(own))
        teaching, marked = teaching + told, [*marked, *marking.mark(told.examples, analyser)]
    if teaching:
        complete = {marking.place_of(each, analyser) for each in teaching.complete}
        filler.tutor = Tutor(marked, complete, analyser)
    key = _key(headings, known.key)
    events, examples = _events(filler, headings, key, found.borrowed, job)
    events, identities = construction.merged(events, key, options)
    seeds, events = examples.settled(events)
    events = events if named else _with_key(events, key, known, job)
    sureness = confidence.of_examples(seeds, options.min_confidence) | confidence.of_values(events)
    if filler.tutor and filler.tutor.wants_denied():
        job = job._replace(options=replace(options, denied=True))
    kept, doubtful = construction.keep(sureness, job)
    shown = list(kept or doubtful)
    headings = headings if named else discovery.filled(headings, shown, {key, *discovered})
    for added in placing.added(options.add_columns, known, [each.name for each in headings]):
        roles = {placing.own_role(heading) for heading in headings}
        headings += filler.place(placing.by_name([added], known, discovered, roles), roles)
        filler.add([*kept, *doubtful], headings[-1], key, roles)
        examples.restore([*kept, *doubtful], added.name, placing.own_role(headings[-1]))
    chosen = {placing.own_role(each): _column(each, shown, filler, job) for each in headings}
    counts.update(filler.counts())
    table = construction.table(known.frame.word, main, chosen, kept, doubtful, identities)
    passages = _passages(filler, [*kept, *doubtful], found.borrowed)
    return [replace(table, learned=tuple(filler.learned(headings)), passages=passages), *others]


def _budget(matches: int, is_named: bool) -> float:
    """The tokens that the reader may read. Parsing the matches takes its share of the time."""
    most = SETTINGS.most_tokens if is_named else SETTINGS.most_tokens / 2
    return max(most - SETTINGS.tokens_per_match * matches, SETTINGS.fewest_tokens)


def _instructive(cues: Sequence[Cue]) -> list[Evidence]:
    """Their sentences, the likely ones first, with each wording's taking turns with the others'."""
    shuffled = sorted(cues, key=lambda cue: cue.clause.lot)
    worth = {cue: cue.chance * turn**-0.3 for cue, turn in turns(shuffled)}
    best = sorted(worth, key=lambda cue: -worth[cue])
    return list({c.clause.sentence.text: c.clause.sentence.evidence() for c in best}.values())


def _passages(
    filler: Filler, events: Sequence[Event], borrowed: Container[str]
) -> tuple[tuple[Evidence, float], ...]:
    """The likeliest sentences that report none of the events."""
    told = {report.clause.sentence for event in events for report in event.reports}
    cues = (cue for cue in filler.cues if cue.clause.text.document.id not in borrowed)
    ordered = sorted(cues, key=lambda cue: cue.chance)
    chances = {c.clause.sentence: c.chance for c in ordered if c.clause.sentence not in told}
    best = sorted(chances, key=lambda sentence: -chances[sentence])[: SETTINGS.most_passages]
    return tuple((sentence.evidence(), round(chances[sentence], 3)) for sentence in best)


def _other_tables(drafts: Sequence[Draft], rows: int, job: Job) -> list[EventTable]:
    """Those that the patterns fill beside a first of that many rows."""
    rest = (table for each in drafts[1:] for table in construction.build(each, job))
    return [*construction.other_senses(drafts[0], rows, job), *rest]


def _attach_reports(cues: Sequence[Cue], main: Draft, events: Mapping[Event, float]) -> None:
    """Give each cue what the patterns made of it. `events` are those of the main sense."""
    sureness = {report: events[event] for event in events for report in event.reports}
    by_token = {cue.clause.token: cue for cue in cues}
    for reports in main.senses.values():
        for report in reports:
            if cue := by_token.get(report.clause.token):
                cue.reports.append(report)
                cue.sureness = sureness.get(report, 0.5)


def _key(headings: Sequence[Heading], preferred: Role) -> Role:
    """The column that tells one event from another."""
    roles = [placing.own_role(h) for h in sorted(headings, key=lambda h: h.is_valued)]
    return preferred if preferred in roles else roles[0]


def _events(
    filler: Filler, headings: Sequence[Heading], key: Role, borrowed: Container[str], job: Job
) -> tuple[list[Event], ExampleRows]:
    """Those of each document, with their blanks filled."""
    by_name = {heading.name: placing.own_role(heading) for heading in headings}
    known, roles, tutor = filler.known, set(by_name.values()), filler.tutor
    changed = tutor.changed_columns() if tutor else set()
    asked = [h for h in headings if h.name in changed or not discovery.is_circumstance(h, known)]
    reports = filler.reports(asked, roles - {placing.own_role(heading) for heading in asked})
    own = [e for e in (tutor.cues if tutor else ()) if e[0].place[0].document.id not in borrowed]
    examples = ExampleRows(own, tutor.neighbours if tutor else {}, by_name, job.analyser.types)
    reports = [r for r in examples.among(reports) if r.clause.text.document.id not in borrowed]
    events = (openings.gather if filler.of_notices else document_events.gather)(reports, key)
    elaborations.fill_blanks(events, known, job.analyser)
    for event in events:
        event.cells = {role: cell for role, cell in event.cells.items() if role in roles}
    filler.fill_blanks(events, asked, key)
    lone = filler.of_notices and len(asked) > 2
    return [e for e in events if not lone or len(e.cells) > 1 or key in e.cells], examples


def _with_key(events: list[Event], key: Role, known: PatternSet, job: Job) -> list[Event]:
    """Drops events that don't say to whom they happened, where most happen to a name."""
    keys = [event.cells[key] for event in events if key in event.cells]
    if known.frame.form != "verb" or 3 * sum(map(are_named, keys)) < 2 * len(keys):
        return events
    standing = [e for e in events if key in e.cells or construction.stands_without_key(e)]
    job.counts.update([construction.KEYLESS] * (len(events) - len(standing)))
    return standing


def _column(heading: Heading, events: Sequence[Event], filler: Filler, job: Job) -> Column:
    role = placing.own_role(heading)
    fillers = [mention for event in events for mention in event.cells.get(role, ())]
    column = columns.named(heading.name, role, heading.type, fillers, job.analyser.types)
    return replace(column, question=filler.question(heading))
