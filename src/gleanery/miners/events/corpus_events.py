"""One event from the documents that report it.

Each report is compared with the first that gave a doer, reason, place, date, age or sum, whether or
not that has a column. A copy of a story is listed as a source, and adds no confidence.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from itertools import chain

from gleanery.language import names, namesakes
from gleanery.language.mentions import Mention
from gleanery.language.values import day_number
from gleanery.miners.columns.slots import EMPLOYER, ENTITY, PLACE, SUBJECT, SUM, Role
from gleanery.miners.events.events import Event
from gleanery.miners.events.identities import Identities
from gleanery.miners.events.likeness import any_same, are_named
from gleanery.miners.events.particulars import Particulars
from gleanery.miners.events.reports import Cells
from gleanery.miners.events.settings import SETTINGS


def merge(events: Sequence[Event], key: Role, identities: Identities) -> list[Event]:
    """Joins events with the same parties, or told in the same words, if nothing conflicts."""
    merged: list[Event] = []
    index: defaultdict[object, list[Event]] = defaultdict(list)
    told = {event: Particulars.of(event, key) for event in events}

    def agreeing(event: Event, others: Iterable[Event]) -> Iterator[Event]:
        for other in dict.fromkeys(others):
            days = _days_apart(event, other)
            close = (days or 0) <= SETTINGS.most_days_apart
            if close and not told[event].conflicts(told[other], _is_same_news(event, other)):
                yield other

    for event in sorted(events, key=lambda e: (-len(_parties(e, key, identities)), _days(e))):
        handles = [("wording", _wording(event, key)), *_handles(event, key, identities)]
        copies, *candidates = (index[handle][-SETTINGS.most_compared :] for handle in handles)
        matches = list(agreeing(event, copies))[-1:] or [
            other
            for other in agreeing(event, chain(*candidates))
            if _is_same_event(event, other, key, identities, told[event].shared(told[other]))
        ]
        target = matches[0] if len(matches) == 1 else event
        if target is event:
            merged.append(event)
        else:
            target.take(event.reports, _compatible(event.cells, target.brief))
            told[target] = told[target].joined(told[event])
        for handle in handles:
            if target not in index[handle][-SETTINGS.most_compared :]:
                index[handle].append(target)
    return merged


def _compatible(cells: Cells, known: Cells) -> Cells:
    """The cells without rival descriptions of a party."""

    def belongs(role: Role, mention: Mention) -> bool:
        others = known.get(role)
        if not others or role.kind != ENTITY or any_same([mention], others):
            return True
        return mention.form == "name" and (role not in (SUBJECT, EMPLOYER) or not are_named(others))

    return {role: [m for m in cell if belongs(role, m)] for role, cell in cells.items()}


def _parties(event: Event, key: Role, identities: Identities) -> dict[Role, set[str]]:
    named = {
        role: {identities.of(m) for m in mentions if m.form == "name"}
        for role, mentions in event.brief.items()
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


def _is_same_event(
    new: Event, old: Event, key: Role, identities: Identities, shared: Set[Role]
) -> bool:
    """Whether two events that don't conflict have enough in common: the `shared` roles."""
    if not new.texts.isdisjoint(old.texts):
        return False
    known = old.brief
    ours, theirs = _parties(new, key, identities), _parties(old, key, identities)
    if any(
        role in theirs and not ids & theirs[role]
        for role, ids in ours.items()
        if role in (key, SUBJECT)
    ):
        return False
    if key in ours and key in theirs:
        if (
            new.cells[key][0].type == "Person"
            and shared <= {key}
            and not _is_one_story(new, old, key)
        ):
            return False
        doers = [[m for m in c.get(SUBJECT, ()) if not m.vague] for c in (new.cells, known)]
        if key != SUBJECT and not (SUBJECT in ours and SUBJECT in theirs):
            # Without a named doer in common it must be the same parties, and no rival doer.
            # That holds for a firm or a person, and not for a prize, which many win.
            party = new.cells[key][0].type != "Award"
            return party and ours[key] <= theirs[key] and not all(doers)
        return True
    shared = {role for role in shared if role in new.cells}
    priced = any(role.kind == "Money" and any(m.value for m in new.cells[role]) for role in shared)
    return len(shared) > 1 and (key in shared or priced)


def _wording(event: Event, key: Role) -> object:
    """A key that is equal for copies of one story."""
    clause = event.reports[0].clause
    words = names.key(clause.sentence.text)
    copied = words if len(words) > 9 else (clause.text.document.id, clause.number)
    cells = event.reports[0].cells  # These tell the events of one sentence apart.
    own = tuple(m.key for role in (key, SUM) for m in cells.get(role, ()))
    return copied, clause.frame, own


def _is_one_story(first: Event, second: Event, key: Role) -> bool:
    """Whether they are days apart at most, and don't put different names beside a person's."""
    person = {word for event in (first, second) for m in event.cells[key] for word in m.key}
    ones, others = (
        {
            n
            for n in namesakes.names_in(event.reports[0].clause.sentence.cased)
            if not set(n.split()) <= person
        }
        for event in (first, second)
    )
    return _is_same_news(first, second) and not (ones and others and ones.isdisjoint(others))


def _is_same_news(first: Event, second: Event) -> bool:
    days = _days_apart(first, second)
    return days is not None and days <= SETTINGS.days_of_news


def _days_apart(first: Event, second: Event) -> int | None:
    one, other = _days(first), _days(second)
    return abs(one - other) if one and other else None


def _days(event: Event) -> int:
    """The day number of its first document; 0 if that has no date."""
    clause = event.reports[0].clause
    written = clause.text.date(clause.number)
    return day_number(written) if written else 0
