"""The events of one document, from its reports."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from gleanery.language.english import AGAIN
from gleanery.language.mentions import Mention
from gleanery.miners.columns.slots import AS, DATE, FROM, PLACE, SUBJECT, SUM, TO, Role
from gleanery.miners.events.events import Event
from gleanery.miners.events.frames import Clause
from gleanery.miners.events.likeness import (
    any_same,
    are_named,
    contradict,
    dates_differ,
    sums_are_apart,
    sums_differ,
)
from gleanery.miners.events.particulars import are_two_events
from gleanery.miners.events.reports import Cells, Report
from gleanery.miners.events.settings import SETTINGS


def gather(reports: Iterable[Report], key: Role) -> list[Event]:
    by_text = defaultdict(list)
    for report in reports:
        by_text[report.clause.text.document.id].append(report)
    return [event for id in sorted(by_text) for event in _in_one_document(by_text[id], key)]


def _in_one_document(reports: list[Report], key: Role) -> list[Event]:
    def order(report: Report) -> tuple[int, ...]:
        clause, keys = report.clause, report.cells.get(key, [])
        vague = all(mention.vague for mention in keys)
        flaws = clause.in_headline, not are_named(keys), vague, clause.token.is_plural
        return *flaws, clause.number, clause.token.start

    events: list[Event] = []
    for report in sorted(reports, key=order):
        recent = events[-SETTINGS.most_compared :]
        scores = [_agreement(report, event, key) for event in recent]
        if any(scores):
            event = recent[scores.index(max(scores))]
            event.take([report], _news(report, event.brief, key))
        elif not (report.clause.in_headline and any(key in event.cells for event in events)):
            events.append(Event())
            events[-1].take([report], report.cells)
    return events


def _agreement(report: Report, event: Event, key: Role) -> float:
    """Scores a report by the fillers that it shares with an event. 0 if it is of another."""
    clause = report.clause
    cells, latest = event.brief, event.reports[-SETTINGS.most_compared :]
    if any(other.clause.token is clause.token for other in latest) or is_another(report, cells):
        return 0
    if are_two_events(report, event.reports[0], key):
        return 0
    shared = []
    for role, mentions in report.cells.items():
        known = cells.get(role, ())
        if any_same(mentions, known):
            shared.append(role)
        elif known and (
            _conflict(role == key, role, mentions, known, clause.in_headline)
            or (role == key and _is_new(mentions, known, clause, latest[0].clause))
        ):
            return 0
    if key in shared or any(role not in (DATE, PLACE) for role in shared):
        return len(shared) + (key in shared)
    same_sentence = any(other.clause.number == clause.number for other in latest)
    if same_sentence and (key not in report.cells or key not in event.cells):
        return 0.75
    # "The purchase" with nothing of its own is the one just told of.
    refers_back = clause.frame.form == "noun" and not clause.token.is_plural
    told = [other.clause.number for other in latest]
    distance = min(
        (clause.number - number for number in told if number <= clause.number), default=99
    )
    near = refers_back and key not in report.cells and distance <= SETTINGS.reach
    return 0.5 - distance / 100 if near else 0


def _is_new(
    mentions: Sequence[Mention], known: Sequence[Mention], clause: Clause, first: Clause
) -> bool:
    """Whether a description can't be of the party that the event has."""
    if clause.in_headline or are_named(mentions):
        return False
    if are_named(known):
        state = all(m.type == "Government" for m in mentions) and known[0].type == "Company"
        return state or (clause.number > first.number and all(m.indefinite for m in mentions))
    same_number = mentions[0].plural == (known[0].plural or len(known) > 1) or not known[0].head
    return not same_number and (mentions[0].indefinite or not known[0].value)


def is_another(report: Report, known: Cells) -> bool:
    """Whether its sum shows another event: by being apart from the known, or with "also"."""
    if not sums_differ(report.cells, known):
        return False
    verb = report.clause.token
    beside = (word for child in verb.children for word in (child, *child.children))
    again = any(word.lemma in AGAIN for word in beside)
    return again or (verb.is_verb and sums_are_apart(report.cells, known))


def _conflict(
    is_key: bool, role: Role, mentions: Sequence[Mention], known: Sequence[Mention], loose: bool
) -> bool:
    """Whether different fillers in one role show two events. A headline's words are `loose`."""
    if role == DATE:
        return dates_differ(mentions, known)
    if role == AS:
        return not loose and not {m.head for m in mentions} & {m.head for m in known}
    if not loose and are_named(mentions) == are_named(known) and contradict(mentions, known):
        return True
    if are_named(mentions) and are_named(known):
        return is_key or role in (SUBJECT, FROM, TO)
    if not is_key or loose:
        return False
    # A phrase such as "the two units" may stand for what the event has by name.
    described = all(m.vague or (m.form == "phrase" and not m.value) for m in mentions)
    return not (described and (are_named(known) or all(m.vague for m in mentions)))


def _news(report: Report, known: Cells, key: Role) -> Cells:
    """What a later report adds: more evidence, a blank's filler, a name or a figure."""
    news: Cells = defaultdict(list)
    # With another sum it may tell of an earlier offer or a second loan, whose date is not ours.
    agrees = not sums_differ(report.cells, known)
    several = report.clause.token.is_plural  # The date of "its first loans" is not this loan's.
    close = not agrees and not sums_are_apart(report.cells, known)
    if close and key in report.cells and not (report.learned or report.clause.in_headline):
        news[SUM] = list(report.cells[SUM])  # A more exact figure is shown beside the first.
    for role, mentions in report.cells.items():
        for mention in mentions:
            roles = {r for r, cell in known.items() if any_same([mention], cell)}
            rival = role == SUM and mention.value and not any(m.value for m in known.get(role, ()))
            names_it = mention.form == "name" and not are_named(known.get(role, ()))
            adds = rival or names_it or mention.is_taught
            fresh = role not in known or (adds and not report.clause.in_headline)
            if role in roles or (
                fresh and agrees and not roles and not (several and mention.value)
            ):
                news[role].append(mention)
    return news
