"""The first table of an answer, as the reader and the patterns fill it together."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gleanery.core.results import Column, EventTable
from gleanery.language.neural.oracle import Oracle
from gleanery.language.reading import Reader
from gleanery.tables import columns, confidence, construction, discovery, elaborations, openings, placing, within
from gleanery.tables.confidence import Usual
from gleanery.tables.construction import Draft
from gleanery.tables.cues import Search
from gleanery.tables.filling import Filler
from gleanery.tables.headings import Heading
from gleanery.tables.query import Query
from gleanery.tables.reports import Report
from gleanery.tables.retrieval import Retrieval
from gleanery.tables.settings import SETTINGS, Options
from gleanery.tables.slots import Role


def build(
    drafts: Sequence[Draft],
    query: Query,
    found: Retrieval,
    reader: Reader,
    oracle: Oracle,
    options: Options,
    counts: Counter[str],
) -> list[EventTable]:
    """That table and, unless the user named its columns, those of the words' other senses."""
    main, known = drafts[0], drafts[0].known
    named = placing.typed(options.columns or query.columns, known)
    drafted = within.gather(main.senses[""], known.key)
    usual = Usual(drafted, known.key)
    sure = {event: confidence.confidence(event, known.key, usual) for event in drafted}
    told: dict[Report, float | None] = {r: None for own in main.senses.values() for r in own}
    told |= {report: sure[event] for event in drafted for report in event.reports}
    likely = [e for e in drafted if sure[e] >= Options.min_confidence] or drafted
    discovered = columns.choose(likely, known, reader.types) if likely else {}
    others: list[EventTable] = []
    elsewhere = set()
    plain = replace(options, add_columns=())
    for each in drafts if not named else ():
        own = construction.other_senses(each, len(likely), reader, plain, counts)
        if each is not main and (first := construction.of_sense(each, "", 1, reader, plain, counts)):
            own = {"": first} | own
        others += own.values()
        elsewhere |= {report.clause.token for sense in own for report in each.senses[sense]}
    search = Search(query, [heading.words for heading in named], found, reader, oracle)
    filler = Filler(search, known, main.patterns, told, elsewhere, reader, oracle, _budget(search, bool(named), options))
    if named:
        headings = filler.place(placing.by_name(named, known, discovered, set()), set())
    else:
        headings = discovery.propose(discovered, filler.cues, known, reader.types)
    key = _key(headings, known.key)
    asked = [heading for heading in headings if not discovery.is_circumstance(heading, known)]
    copied = {placing.own_role(heading) for heading in headings if heading not in asked}
    gather = openings.gather if filler.of_notices else within.gather
    events = gather(filler.reports(asked, copied), key)
    roles = {placing.own_role(heading) for heading in headings}
    elaborations.fill_blanks(events, known, reader)
    for event in events:
        event.cells = {role: cell for role, cell in event.cells.items() if role in roles}
    filler.fill_blanks(events, asked, key)
    events, identities = construction.merged(events, key, options)
    sure = {event: confidence.of_values(event, key, len(roles)) for event in events}
    kept, doubtful = construction.keep(sure, options, counts)
    if not named:
        headings = discovery.filled(headings, list(kept or doubtful), key)
    for added in placing.typed(options.add_columns, known):
        roles = {placing.own_role(heading) for heading in headings}
        [heading] = filler.place(placing.by_name([added], known, discovered, roles), roles)
        filler.add([*kept, *doubtful], heading, key)
        headings.append(heading)
    chosen = {}
    for heading in headings:
        role = placing.own_role(heading)
        fillers = [mention for event in kept or doubtful for mention in event.cells.get(role, ())]
        column = columns.named(heading.name, role, heading.type, fillers, reader.types)
        chosen[role] = replace(column, question=filler.question(heading))
    counts.update(filler.counts())
    table = construction.table(known.frame.word, main, chosen, kept, doubtful, identities)
    learned = filler.learned(headings)
    return [replace(table, learned=tuple(learned)), *others]


def _budget(search: Search, named: bool, options: Options) -> float:
    """The tokens that the reader may read."""
    most = SETTINGS.most_tokens if named else SETTINGS.most_tokens / 2
    left = max(most - SETTINGS.tokens_per_match * len(search.matches), SETTINGS.fewest_tokens)
    return math.inf if options.thorough else left


def _key(headings: Sequence[Heading], preferred: Role) -> Role:
    """The column that tells one event from another."""
    roles = [placing.own_role(h) for h in sorted(headings, key=lambda h: h.is_valued)]
    return preferred if preferred in roles else roles[0]
