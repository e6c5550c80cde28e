"""Step 6, table construction: a table for each sense of a pattern set."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gleanery.core.facts import Fact, Value
from gleanery.core.sheets import Column
from gleanery.language import names
from gleanery.language.analyser import Analyser
from gleanery.language.hierarchy import is_instrument
from gleanery.language.mentions import Mention
from gleanery.language.tree import Token
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.slots import PLACE, SITE, SUBJECT, SUM, Role
from gleanery.miners.events import (
    columns,
    confidence,
    corpus_events,
    document_events,
    elaborations,
    placing,
    reports,
    senses,
)
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.events import Event
from gleanery.miners.events.findings import EventTable, Paraphrase, PatternScore
from gleanery.miners.events.frames import Clause
from gleanery.miners.events.identities import Identities
from gleanery.miners.events.likeness import is_same
from gleanery.miners.events.options import Options
from gleanery.miners.events.reports import Report
from gleanery.miners.events.settings import SETTINGS
from gleanery.miners.events.subtrees import Patterns

UNSURE = "doubtful rows left out"
DENIED = "denied events left out"
KEYLESS = "reports that don't say who or what it happened to"


class Job(NamedTuple):
    """What one question's tables are built with."""

    analyser: Analyser
    options: Options
    counts: Counter[str]


class Draft(NamedTuple):
    """What the patterns alone make of a pattern set."""

    known: PatternSet
    patterns: Patterns
    senses: dict[str, list[Report]]
    """The main sense's reports are under ""."""
    refused: set[Token]
    """The words that only look like reports of the event."""


def draft(known: PatternSet, patterns: Patterns, analyser: Analyser, counts: Counter[str]) -> Draft:
    refused: dict[Clause, str] = {}
    found = list(reports.apply(known, patterns, refused))
    counts.update(refused.values())
    counts["clauses that match a pattern"] += len(found)
    split = senses.split(found, known.key, analyser.types, counts)
    kept = {report.clause for report in split[""]}
    unfit = (
        clause for clause in known.clauses if clause.frame in known.learned and clause not in kept
    )
    return Draft(known, patterns, split, {clause.token for clause in (*refused, *unfit)})


def build(
    drafted: Draft, job: Job, named: Sequence[str | Heading] = (), first: bool = False
) -> list[EventTable]:
    """From patterns alone: the main sense's table, which may have only doubtful rows, and then
    the others'. The `first` table of an answer takes the user's columns."""
    added = job.options.add_columns if first else ()
    main = of_sense(drafted, "", job, named=named, added=added)
    others = [] if named else other_senses(drafted, len(main.rows) if main else 0, job)
    return [table for table in (main, *others) if table]


def other_senses(drafted: Draft, rows: int, job: Job) -> list[EventTable]:
    """The tables that are large enough beside the main one, which has that many rows."""
    strict = rows and job.options.min_confidence
    fewest = max(SETTINGS.fewest_rows, SETTINGS.least_fill * rows) if strict else 1
    tables = (of_sense(drafted, sense, job, fewest) for sense in drafted.senses if sense)
    return list(filter(None, tables))


def of_sense(
    drafted: Draft,
    sense: str,
    job: Job,
    fewest: float = 1,
    named: Sequence[str | Heading] = (),
    added: Sequence[str] = (),
) -> EventTable | None:
    (analyser, options, counts), known = job, drafted.known
    happenings = document_events.gather(drafted.senses[sense], known.key)
    if not sense:
        elaborations.fill_blanks(happenings, known, analyser)
    happenings, identities = merged(happenings, known.key, options)
    standing = [e for e in happenings if known.key in e.cells or stands_without_key(e)]
    kept, doubtful = keep(confidence.of_patterns(standing, known.key), job)
    if len(kept) < fewest and (kept or sense or not doubtful):
        counts.update([UNSURE] * len(kept))
        return None
    found = columns.choose(list(kept or doubtful), known, analyser.types)
    shown, spare = (
        {e: sure for e, sure in events.items() if known.key in e.cells or SUBJECT in found}
        for events in (kept, doubtful)
    )
    counts.update([KEYLESS] * (len(happenings) - len(standing) + len(kept) - len(shown)))
    chosen = placing.without_reader(named, added, known, found, analyser.types)
    name = known.frame.word + (f" ({sense.lower()})" if sense else "")
    return table(name, drafted, chosen, shown, spare, identities)


def merged(events: list[Event], key: Role, options: Options) -> tuple[list[Event], Identities]:
    """Across documents, unless the user wants them apart."""
    mentions = (m for event in events for cell in event.cells.values() for m in cell)
    identities = Identities(mentions, options.merge)
    if options.merge:
        events = corpus_events.merge(events, key, identities)
        identities.tell_apart(events)
    return events, identities


def table(
    name: str,
    drafted: Draft,
    chosen: dict[Role, Column],
    kept: Mapping[Event, float],
    doubtful: Mapping[Event, float],
    identities: Identities,
) -> EventTable:
    def rows(events: Mapping[Event, float]) -> tuple[Fact, ...]:
        found = (_fact(name, event, sure, chosen, identities) for event, sure in events.items())
        return tuple(
            sorted((r for r in found if r.fields), key=lambda r: (-r.confidence, r.evidence))
        )

    explained = _explain(drafted.known, drafted.patterns, chosen)
    return EventTable(name, tuple(chosen.values()), rows(kept), *explained, rows(doubtful))


def keep(events: Mapping[Event, float], job: Job) -> tuple[dict[Event, float], dict[Event, float]]:
    """The events that become rows, and those that are too doubtful, with their confidence."""
    _, options, counts = job
    kept, doubtful = {}, {}
    for event, sure in events.items():
        if sure < options.min_confidence:
            counts[UNSURE] += 1
            if options.denied or event.status != "denied":
                doubtful[event] = sure
        elif event.status == "denied" and not options.denied:
            counts[DENIED] += 1
        else:
            kept[event] = sure
    return kept, doubtful


def stands_without_key(event: Event) -> bool:
    """Who did it, and where or for how much, is worth a row: "Rebels set off a bomb in Tarn"."""
    frames = (report.clause.frame for report in event.reports)
    placed = PLACE in event.cells or SITE in event.cells
    # A verb with only a subject and a place may be the other way round: "It launched in Tarn".
    told = any(
        (placed and is_instrument(f.word)) or (SUM in event.cells and f.form == "verb")
        for f in frames
    )
    return told and SUBJECT in event.cells


def _fact(
    table: str, event: Event, sure: float, chosen: dict[Role, Column], identities: Identities
) -> Fact:
    cells = {
        column.name: _values(event.cells[role], identities)
        for role, column in chosen.items()
        if role in event.cells
    }
    clauses = [report.clause for report in event.reports]
    sentences = tuple(sorted({clause.sentence.evidence() for clause in clauses}))
    words = tuple(dict.fromkeys(clause.frame.keyword for clause in clauses))
    patterns = tuple(sorted({report.pattern for report in event.reports}))
    return Fact(table, cells, sure, sentences, words, event.status, patterns=patterns)


def _values(mentions: Sequence[Mention], identities: Identities) -> tuple[Value, ...]:
    """One value for the mentions that say the same, under their fullest wording."""
    distinct = list({(m.text, m.type): m for m in mentions}.values())
    named = sorted((m for m in distinct if m.form == "name"), key=lambda m: -len(m.key))
    groups: defaultdict[object, list[Mention]] = defaultdict(list)
    seen: dict[tuple[str, ...], str] = {}
    few = SETTINGS.most_compared
    for mention in mentions:
        if (named and mention.vague) or _is_redundant(mention, distinct):
            continue
        if mention.form == "name":
            full = next((m for m in named if names.shortens(mention.text, m.text)), mention)
            groups[seen.setdefault(full.key, identities.of(full))].append(mention)
        elif mention.form == "value":
            first = next((m for m in mentions[:few] if is_same(m, mention)), mention)
            groups[first.key if mention.value else None].append(mention)
        else:
            groups[repr(mention.value) + mention.type if mention.value else mention.key].append(
                mention
            )
    values = []
    for identity, group in sorted(groups.items(), key=lambda g: -max(m.chance for m in g[1])):
        best = max(group, key=lambda m: (not m.text.isupper(), len(m.text) * (m.form == "name")))
        evidence = tuple(dict.fromkeys(e for m in [best, *group] for e in m.evidence))
        entity = str(identity) if best.form == "name" else None
        found_by = tuple(dict.fromkeys(way for mention in group for way in mention.found_by))
        values.append(Value(best.text, best.type, evidence, best.value, entity, found_by=found_by))
    return tuple(values)


def _is_redundant(mention: Mention, cell: Sequence[Mention]) -> bool:
    """Such as "a year ago" beside a real date, or "500" beside "500 workers"."""
    if mention.type == "Date" and mention.value is None:
        return any(other.value for other in cell)
    return mention.type == "Number" and any(
        other.value == mention.value and other.type != "Number" for other in cell
    )


def _explain(
    known: PatternSet, patterns: Patterns, chosen: dict[Role, Column]
) -> tuple[tuple[PatternScore, ...], tuple[Paraphrase, ...]]:
    shown = {
        frame: {slot: chosen[role].name for slot, role in sorted(roles.items()) if role in chosen}
        for frame, roles in known.roles.items()
    }
    links = tuple(
        Paraphrase(
            f"{frame.word} ({frame.form})",
            known.reasons[frame],
            {f"{s.label} {s.kind}".removesuffix(" entity"): name for s, name in slots.items()},
        )
        for frame, slots in shown.items()
    )
    return tuple(patterns.of(shown)[: SETTINGS.patterns_shown]), links
