"""Step 6, table construction: a table for each sense of a pattern set."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from gleanery.core.results import Column, EventTable, Paraphrase, PatternScore, Row, Value
from gleanery.language import names
from gleanery.language.hierarchy import is_instrument
from gleanery.language.mentions import Mention
from gleanery.language.reading import Reader
from gleanery.tables import across, columns, elaborations, reports, senses, within
from gleanery.tables.alignment import PatternSet
from gleanery.tables.confidence import Usual, confidence
from gleanery.tables.events import Event
from gleanery.tables.identities import Identities
from gleanery.tables.settings import SETTINGS, Options
from gleanery.tables.slots import PLACE, SITE, SUBJECT, SUM, Role
from gleanery.tables.subtrees import Patterns

PATTERNS_SHOWN = 100
UNSURE = "doubtful rows left out"
DENIED = "denied events left out"
KEYLESS = "reports that don't say who or what it happened to"


def build(
    known: PatternSet, patterns: Patterns, reader: Reader, options: Options, counts: Counter[str]
) -> Iterator[EventTable]:
    """The table of the main sense, then those of the others. It may have only doubtful rows."""
    found = list(reports.apply(known, patterns, counts))
    counts["clauses that match a pattern"] += len(found)
    fewest: float = 1
    for sense, told in senses.split(found, known.key, reader.types, counts).items():
        happenings = within.gather(told, known.key)
        if not sense:
            elaborations.fill_blanks(happenings, known, reader)
        mentions = (m for event in happenings for cell in event.cells.values() for m in cell)
        identities = Identities(mentions, options.merge)
        if options.merge:
            happenings = across.merge(happenings, known.key, identities)
        kept, doubtful = _keep(happenings, known.key, options, counts)
        if len(kept) < fewest and (kept or sense or not doubtful):
            counts.update([UNSURE] * len(kept))
            continue
        if kept and not sense and options.min_confidence:
            fewest = max(SETTINGS.fewest_rows, SETTINGS.least_fill * len(kept))
        chosen = columns.choose(list(kept or doubtful), known, reader.types)
        shown = [event for event in kept if known.key in event.cells or SUBJECT in chosen]
        counts.update([KEYLESS] * (len(kept) - len(shown)))
        spare = [e for e in doubtful if known.key in e.cells or SUBJECT in chosen]
        rows, others = (
            sorted(
                (row(event, sure[event], chosen, identities) for event in events),
                key=lambda r: (-r.confidence, r.evidence),
            )
            for events, sure in ((shown, kept), (spare, doubtful))
        )
        yield EventTable(
            known.frame.word + (f" ({sense.lower()})" if sense else ""),
            tuple(chosen.values()),
            tuple(rows),
            *_explain(known, patterns, chosen),
            tuple(others),
        )


def _keep(
    happenings: Sequence[Event], key: Role, options: Options, counts: Counter[str]
) -> tuple[dict[Event, float], dict[Event, float]]:
    """The events that become rows, and those that are too doubtful, with their confidence."""
    usual = Usual(happenings, key)
    kept, doubtful = {}, {}
    for event in happenings:
        sure = confidence(event, key, usual)
        if key not in event.cells and not _stands_without_key(event):
            counts[KEYLESS] += 1
        elif sure < options.min_confidence:
            counts[UNSURE] += 1
            if options.denied or event.status != "denied":
                doubtful[event] = sure
        elif event.status == "denied" and not options.denied:
            counts[DENIED] += 1
        else:
            kept[event] = sure
    return kept, doubtful


def _stands_without_key(event: Event) -> bool:
    """Who did it, and where or for how much, is worth a row: "Rebels set off a bomb in Tarn"."""
    frames = (report.clause.frame for report in event.reports)
    placed = PLACE in event.cells or SITE in event.cells
    # A verb with only a subject and a place may be the other way round: "It launched in Tarn".
    told = any(
        (placed and is_instrument(f.word)) or (SUM in event.cells and f.form == "verb")
        for f in frames
    )
    return told and SUBJECT in event.cells


def row(event: Event, sure: float, chosen: dict[Role, Column], identities: Identities) -> Row:
    cells = {
        column.name: _values(event.cells[role], identities)
        for role, column in chosen.items()
        if role in event.cells
    }
    clauses = [report.clause for report in event.reports]
    sentences = tuple(sorted({clause.sentence.evidence() for clause in clauses}))
    words = tuple(dict.fromkeys(clause.frame.keyword for clause in clauses))
    patterns = tuple(sorted({report.pattern for report in event.reports}))
    return Row(cells, event.status, sure, sentences, words, patterns)


def _values(mentions: Sequence[Mention], identities: Identities) -> tuple[Value, ...]:
    """One value for the mentions that say the same, under their fullest wording."""
    distinct = list({(m.text, m.type): m for m in mentions}.values())
    named = sorted((m for m in distinct if m.form == "name"), key=lambda m: -len(m.key))
    groups: defaultdict[object, list[Mention]] = defaultdict(list)
    seen: dict[tuple[str, ...], str] = {}
    for mention in mentions:
        if (named and mention.vague) or _is_redundant(mention, distinct):
            continue
        if mention.form == "name":
            full = next((m for m in named if names.shortens(mention.text, m.text)), mention)
            groups[seen.setdefault(full.key, identities.of(full))].append(mention)
        elif mention.form == "value":
            groups[mention.key if mention.value else None].append(mention)
        else:
            groups[repr(mention.value) + mention.type if mention.value else mention.key].append(
                mention
            )
    values = []
    for identity, group in groups.items():
        best = max(group, key=lambda m: (not m.text.isupper(), len(m.text) * (m.form == "name")))
        evidence = tuple(dict.fromkeys(e for m in [best, *group] for e in m.evidence))
        entity = str(identity) if best.form == "name" else None
        values.append(Value(best.text, best.type, evidence, best.value, entity))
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
    return tuple(patterns.of(shown)[:PATTERNS_SHOWN]), links
