"""One event from its reports: first within a document, then across documents."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gleanery.core.results import Status
from gleanery.language import names
from gleanery.language.english import ACHIEVING
from gleanery.language.mentions import Mention
from gleanery.language.values import day_number
from gleanery.tables.identities import Identities
from gleanery.tables.predicates import Clause
from gleanery.tables.reports import Cells, Report
from gleanery.tables.settings import SETTINGS
from gleanery.tables.slots import AS, DATE, EMPLOYER, ENTITY, FROM, PLACE, SUBJECT, SUM, TO, Role

MOST_COMPARED = 50
"""A report is compared with this many earlier events, so that a long list takes linear time."""


@dataclass(eq=False, slots=True)
class Event:
    reports: list[Report] = field(default_factory=list)
    cells: Cells = field(default_factory=dict)

    def take(self, reports: Iterable[Report], cells: Cells) -> None:
        self.reports += reports
        for role, mentions in cells.items():
            known = self.cells.get(role, [])
            if _are_named(mentions) and not _are_named(known):
                known = [m for m in known if any(_is_same(m, new) for new in mentions)]
            self.cells[role] = known + mentions

    @property
    def status(self) -> Status:
        """What the latest document says, unless the event has happened and nothing undid it."""
        by_document = defaultdict(list)
        for report in self.reports:
            document = report.clause.text.document
            by_document[document.date or "", document.id].append(report)
        said = [_most_telling(by_document[key]) for key in sorted(by_document)]
        firm = [clause.status for clause in said if _is_firm(clause)] or ["happened"]
        return "happened" if firm[-1] == "planned" and "happened" in firm else firm[-1]


def within_documents(reports: Iterable[Report], key: Role) -> list[Event]:
    by_text = defaultdict(list)
    for report in reports:
        by_text[report.clause.text.document.id].append(report)
    return [event for id in sorted(by_text) for event in _in_one_document(by_text[id], key)]


def across_documents(events: Sequence[Event], key: Role, identities: Identities) -> list[Event]:
    """Join the events that have the same named parties, or that are told in the same words."""
    merged: list[Event] = []
    index: defaultdict[object, list[Event]] = defaultdict(list)
    for event in sorted(events, key=lambda e: (-len(_parties(e, key, identities)), _days(e))):
        handles = [("wording", _wording(event, key)), *_handles(event, key, identities)]
        candidates = dict.fromkeys(
            e for handle in handles[1:] for e in index[handle][-MOST_COMPARED:]
        )
        matches = index[handles[0]][:1] or [
            other for other in candidates if _is_same_event(event, other, key, identities)
        ]
        if len(matches) == 1:
            matches[0].take(event.reports, _compatible(event.cells, matches[0].cells))
        else:
            merged.append(event)
        target = matches[0] if len(matches) == 1 else event
        for handle in handles:
            if target not in index[handle][-MOST_COMPARED:]:
                index[handle].append(target)
    return merged


def _compatible(cells: Cells, known: Cells) -> Cells:
    """Figures that conflict are all kept. A rival description of a party is only noise."""

    def belongs(role: Role, mention: Mention) -> bool:
        others = known.get(role)
        if not others or role.kind != ENTITY or any(_is_same(mention, m) for m in others):
            return True
        return mention.form == "name" and (role != EMPLOYER or not _are_named(others))

    return {role: [m for m in cell if belongs(role, m)] for role, cell in cells.items()}


def _in_one_document(reports: list[Report], key: Role) -> list[Event]:
    def order(report: Report) -> tuple[bool, bool, bool, int, int]:
        clause, keys = report.clause, report.cells.get(key, [])
        vague = all(mention.vague for mention in keys)
        return clause.in_headline, not _are_named(keys), vague, clause.number, clause.token.start

    events: list[Event] = []
    for report in sorted(reports, key=order):
        recent = events[-MOST_COMPARED:]
        scores = [_agreement(report, event, key) for event in recent]
        if any(scores):
            event = recent[scores.index(max(scores))]
            event.take([report], _news(report, event.cells))
        elif not (report.clause.in_headline and any(key in event.cells for event in events)):
            events.append(Event())
            events[-1].take([report], report.cells)
    return events


def _agreement(report: Report, event: Event, key: Role) -> float:
    """Above zero if the report may be of this event: the more fillers they share, the higher."""
    clause = report.clause
    if any(other.clause is clause for other in event.reports):
        return 0
    shared = []
    for role, mentions in report.cells.items():
        known = event.cells.get(role, ())
        if any(_is_same(new, old) for new in mentions for old in known):
            shared.append(role)
        elif known and _conflict(role == key, role, mentions, known, clause.in_headline):
            return 0
    if key in shared or any(role not in (DATE, PLACE) for role in shared):
        return len(shared) + (key in shared)
    same_sentence = any(other.clause.number == clause.number for other in event.reports)
    if same_sentence and (key not in report.cells or key not in event.cells):
        return 0.75
    # "The purchase" with nothing of its own is the one just told of.
    refers_back = clause.frame.form == "noun" and not clause.token.is_plural
    told = [other.clause.number for other in event.reports]
    distance = min(
        (clause.number - number for number in told if number <= clause.number), default=99
    )
    return 0.5 - distance / 100 if refers_back and key not in report.cells and distance < 9 else 0


def _conflict(
    is_key: bool, role: Role, mentions: Sequence[Mention], known: Sequence[Mention], loose: bool
) -> bool:
    """Whether different fillers in one role show two events. A headline's words are `loose`."""
    if role == DATE:
        return _dates_differ(mentions, known)
    if role == AS:
        return not loose and not {m.head for m in mentions} & {m.head for m in known}
    if _are_named(mentions) and _are_named(known):
        return is_key or role in (SUBJECT, FROM)
    if not is_key or loose:
        return False
    # A phrase such as "the two units" may stand for what the event has by name.
    described = all(m.vague or (m.form == "phrase" and not m.value) for m in mentions)
    return not (described and (_are_named(known) or all(m.vague for m in mentions)))


def _news(report: Report, known: Cells) -> Cells:
    """What a later report adds: more evidence, a blank's filler, a name or a figure."""
    news: Cells = defaultdict(list)
    # With another sum it may tell of an earlier offer or a second loan, whose date is not ours.
    agrees = not _sums_differ(report.cells, known)
    for role, mentions in report.cells.items():
        for mention in mentions:
            roles = {r for r, cell in known.items() if any(_is_same(mention, m) for m in cell)}
            rival = role == SUM and mention.value and not any(m.value for m in known.get(role, ()))
            names_it = mention.form == "name" and not _are_named(known.get(role, ()))
            fresh = role not in known or (not report.clause.in_headline and (rival or names_it))
            if role in roles or (fresh and agrees and not roles):
                news[role].append(mention)
    return news


def _is_same(first: Mention, second: Mention) -> bool:
    if first.key == second.key:
        return True
    if first.form == second.form == "name":
        return names.shortens(first.text, second.text) or names.shortens(second.text, first.text)
    return (
        first.form == second.form == "phrase"
        and bool(first.value)
        and first.value == second.value
        and (first.type == second.type or "Number" in (first.type, second.type))
    )


def _are_named(mentions: Iterable[Mention]) -> bool:
    return any(mention.form == "name" for mention in mentions)


def _sums_differ(first: Cells, second: Cells) -> bool:
    ones, others = ({m.key for m in cells.get(SUM, ()) if m.value} for cells in (first, second))
    return bool(ones and others) and not ones & others


def _dates_differ(first: Iterable[Mention], second: Iterable[Mention]) -> bool:
    ones, others = ([m.value for m in side if isinstance(m.value, str)] for side in (first, second))
    agree = any(a.startswith(b) or b.startswith(a) for a in ones for b in others)
    return bool(ones and others) and not agree


def _most_telling(reports: Sequence[Report]) -> Clause:
    """A denial or cancellation outranks the plan that it answers; else the first telling counts."""
    told = [report.clause for report in reports]
    first = min(told, key=lambda c: (not _is_firm(c), c.in_headline, c.number))
    undone = (
        r.clause for r in reports if r.clause.status in ("cancelled", "denied") and len(r.cells) > 1
    )
    return next(undone, first) if first.status == "planned" else first


def _is_firm(clause: Clause) -> bool:
    """A bare event noun, "the merger", doesn't say whether it has happened."""
    if clause.frame.form != "noun" or clause.status != "happened":
        return True
    done = clause.light_verb and clause.light_verb.tag in ("VBD", "VBN")
    return bool(done) or any(above.phrasal in ACHIEVING for above in clause.token.ancestors())


def _parties(event: Event, key: Role, identities: Identities) -> dict[Role, set[str]]:
    named = {
        role: {identities.of(m) for m in mentions if m.form == "name"}
        for role, mentions in event.cells.items()
        if role.kind == ENTITY and (role != PLACE or role == key)
    }
    return {role: ids for role, ids in named.items() if ids}


def _handles(event: Event, key: Role, identities: Identities) -> list[object]:
    """What another report of the event must share: a named party, or a counted phrase."""
    parties = _parties(event, key, identities)
    handles: list[object] = [
        (role, id) for role in (key, SUBJECT) for id in sorted(parties.get(role, ()))
    ]
    return handles + [(key, mention.key) for mention in event.cells.get(key, ()) if mention.value]


def _is_same_event(new: Event, old: Event, key: Role, identities: Identities) -> bool:
    if new.reports[0].clause.text in {report.clause.text for report in old.reports}:
        return False
    ours, theirs = _parties(new, key, identities), _parties(old, key, identities)
    if any(
        role in theirs and not ids & theirs[role]
        for role, ids in ours.items()
        if role in (key, SUBJECT)
    ):
        return False
    if _dates_differ(new.cells.get(DATE, ()), old.cells.get(DATE, ())):
        return False
    repeatable = key == TO and _sums_differ(new.cells, old.cells)
    longest = SETTINGS.most_days_apart_for_sums if repeatable else SETTINGS.most_days_apart
    if abs(_days(new) - _days(old)) > longest and _days(new) and _days(old):
        return False
    if key in ours and key in theirs:
        doers = [[m for m in e.cells.get(SUBJECT, ()) if not m.vague] for e in (new, old)]
        if key != SUBJECT and not (SUBJECT in ours and SUBJECT in theirs):
            # Without a named doer in common it must be the same parties, and no rival doer.
            return ours[key] <= theirs[key] and not all(doers)
        return True
    shared = {
        role
        for role, mentions in new.cells.items()
        if any(not a.vague and _is_same(a, b) for a in mentions for b in old.cells.get(role, ()))
    }
    priced = any(role.kind == "Money" and any(m.value for m in new.cells[role]) for role in shared)
    return len(shared) > 1 and (key in shared or priced)


def _wording(event: Event, key: Role) -> object:
    """Equal for copies of one story."""
    clause = event.reports[0].clause
    words = names.key(clause.sentence.text)
    copied = words if len(words) > 9 else (clause.text.document.id, clause.number)
    return copied, clause.frame, tuple(mention.key for mention in event.cells.get(key, ()))


def _days(event: Event) -> int:
    """The day number of its first document; 0 if that has no date."""
    written = event.reports[0].clause.text.document.date
    return day_number(written) if written else 0
