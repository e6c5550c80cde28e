"""Documents that open with the event, as notices and announcements do.

Such a document goes on about the same event, so its other sentences fill that one row and make
none of their own, unless their grammar plainly tells of another event.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence

from gleanery.language import clauses
from gleanery.language.analyser import Text
from gleanery.language.mentions import Mention
from gleanery.miners.columns.slots import SUM, Role
from gleanery.miners.events import document_events
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.events import Event
from gleanery.miners.events.frames import Clause
from gleanery.miners.events.likeness import any_same, are_named
from gleanery.miners.events.reports import Cells, Report
from gleanery.miners.events.settings import SETTINGS


def are_usual(cues: Sequence[Cue]) -> bool:
    """Whether most of the documents with the query's words open with them."""
    asked = [cue.clause for cue in cues if cue.source == "asked"]
    opened = {clause.text for clause in asked if _opens(clause)}
    return len(opened) > SETTINGS.least_opening_share * len({clause.text for clause in asked})


def worth_reading(cues: Sequence[Cue]) -> list[Cue]:
    """Drops cues in sentences that many documents share, and new wordings further down."""
    texts = Counter(text for text, _ in {(c.clause.sentence.text, c.clause.text) for c in cues})
    opened = {cue.clause.text for cue in cues if not cue.is_new and _opens(cue.clause)}

    def is_worth(cue: Cue) -> bool:
        if cue.is_new:
            return _opens(cue.clause) and cue.clause.text not in opened
        return _opens(cue.clause) or texts[cue.clause.sentence.text] < 3

    return list(filter(is_worth, cues))


def gather(reports: Sequence[Report], key: Role) -> list[Event]:
    by_text: defaultdict[Text, list[Report]] = defaultdict(list)
    for report in reports:
        by_text[report.clause.text].append(report)
    return [event for own in by_text.values() for event in _events(own, key)]


def _events(reports: list[Report], key: Role) -> list[Event]:
    opening = [report for report in reports if _opens(report.clause)]
    if not opening:
        return document_events.gather(reports, key)
    first = max(opening, key=lambda report: sum(_worth(report, role) for role in report.cells))
    others = [r for r in reports if r is not first and _is_another(r, first, key)]
    return [
        _joined(first, [r for r in reports if r not in others]),
        *document_events.gather(others, key),
    ]


def _opens(clause: Clause) -> bool:
    return clause.number <= clause.text.lead


def _worth(report: Report, role: Role) -> float:
    """How far a cell is to be trusted. A heading's capitals hide where its names start and end."""
    clause = report.clause
    best = max(m.chance + 0.15 * m.is_argument - 0.2 * m.vague for m in report.cells[role])
    heading = clause.in_headline or not clause.sentence.text.rstrip("\"'”’)").endswith(".")
    return best - 0.45 * heading - 0.25 * (clause.number > clause.text.lead)


def _is_another(report: Report, first: Report, key: Role) -> bool:
    """Whether it says by itself what happened to someone or something else, or for another sum."""
    clause = report.clause
    if clause.in_headline and clause.number != first.clause.number:
        return False
    if clause.token is first.clause.token:
        return True
    told = {
        r: [m for m in cell if m.is_argument and not m.vague] for r, cell in report.cells.items()
    }
    firm = {role: cell for role, cell in told.items() if any(not m.inferred for m in cell)}
    verb = clause.token
    if not (verb.is_verb and clauses.subject(verb)) or verb.dep in ("acl", "amod"):
        return False
    known = {word for cell in first.cells.values() for mention in cell for word in mention.key}
    specific = [m for m in firm.get(key, ()) if m.form != "phrase" or m.value or m.indefinite]
    new = any(
        2 * len(known.intersection(m.key)) <= len(m.key) - (m.form == "phrase") for m in specific
    )
    rivals = [r for r in firm if are_named(firm[r]) and are_named(first.cells.get(r, ()))]
    again = document_events.is_another(report, first.cells) or (
        key in firm
        and any(known.isdisjoint(m.key) for role in rivals for m in firm[role])
        and len(firm) > 1
        and bool(specific)
    )
    return again or (new and key in first.cells) or _has_own_parties(report, first)


def _has_own_parties(report: Report, first: Report) -> bool:
    """Whether it shares nothing with the first, and fills two of that one's roles otherwise."""
    ours, theirs = _stated(report), _stated(first)
    known = {word for _, mention in theirs for word in mention.key}
    roles = {role for role, _ in theirs}
    rivals = {mention.key[-1:]: mention for role, mention in ours if role in roles}
    differ = len(rivals) > 1 and are_named(rivals.values())
    return differ and all(known.isdisjoint(mention.key) for _, mention in ours)


def _stated(report: Report) -> list[tuple[Role, Mention]]:
    """Its sure values and its verb's arguments, if they are specific."""
    cells = ((role, m) for role, cell in report.cells.items() for m in cell)
    sure = [(role, m) for role, m in cells if m.chance >= SETTINGS.least_sure_event]
    arguments = [(branch.slot, branch.mention) for branch in report.clause.branches]
    return [(role, m) for role, m in (*sure, *arguments) if not m.vague]


def _joined(first: Report, reports: Sequence[Report]) -> Event:
    """Each cell is the most trusted report's, with the evidence of those that agree."""
    offers = [
        (_worth(report, role), role, report)
        for report in reports
        for role, cell in report.cells.items()
        if report is first or max(m.chance for m in cell) >= SETTINGS.least_sure_event
    ]
    cells: Cells = {}
    used = {first: None}
    for _, role, report in sorted(offers, key=lambda offer: -offer[0]):
        cell = report.cells[role]
        if role in cells:
            rival = role == SUM and not report.clause.in_headline  # It is shown beside the first.
            cell = [m for m in cell if (rival and m.is_argument) or any_same([m], cells[role])]
        else:
            cell = [m for m in cell if not any(any_same([m], own) for own in cells.values())]
        if cell:
            cells.setdefault(role, []).extend(cell)
            used[report] = None
    # A later sentence may say that the event is off.
    for report in (report for report in reports if report.clause.status == "cancelled"):
        if any(any_same(report.cells.get(role, ()), cells[role]) for role in cells):
            used[report] = None
    event = Event()
    event.take(list(used), cells)
    return event
