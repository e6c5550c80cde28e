"""The columns that the reader is asked about when the user names none."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import replace

from gleanery.core.sheets import Column
from gleanery.language.english import REPORTING
from gleanery.language.hierarchy import PARTIES, Hierarchy, is_person_noun
from gleanery.language.names import UNTYPED
from gleanery.miners.columns import headings
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.slots import (
    AS,
    CAUSE,
    DATE,
    EMPLOYER,
    ENTITY,
    OBJECT,
    PLACE,
    SITE,
    SUBJECT,
    SUM,
    Role,
)
from gleanery.miners.events import columns, placing
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.events import Event
from gleanery.miners.events.settings import SETTINGS

_VALUES = {"Money": SUM, "Date": DATE, "Percent": Role("", "Percent")}
_LINKS = ("with", "from", "to", "for", "against", "into", "after")
"""Prepositions that can lead to another party. Most others say only where or how."""
_REASON = re.compile(r"\b(?:because|due\s+to|owing\s+to)\b", re.IGNORECASE)
_AGENT = re.compile(r"\b([a-z]+) by [A-Z]")


def propose(
    found: Mapping[Role, Column], cues: Sequence[Cue], known: PatternSet, types: Hierarchy
) -> list[Heading]:
    """The patterns' columns, and those that the query's sentences often hold beyond them."""
    asked = [cue for cue in cues if cue.source == "asked"]
    own = dict(found)
    for role in _missed_roles(asked, known):
        type = role.kind if role in _VALUES.values() else UNTYPED
        name = columns.name(role, type, [], known)
        if role not in own and all(column.name != name for column in own.values()):
            own[role] = Column(name, type, "money" if role == SUM else "text")
    ordered = sorted(own, key=lambda role: columns.order(role, known.key))
    proposed = [placing.discovered(role, own[role], known) for role in ordered]
    if known.frame.form != "verb" and _is_owned(asked, types):
        proposed = [replace(h, kind="party") if h.role == known.key else h for h in proposed]
    beside = [each for each in _beside(asked, known) if each.name not in {h.name for h in proposed}]
    people = sum(any(is_person_noun(t.lemma) for t in c.clause.sentence.tokens) for c in asked)
    if all(h.kind != "party" for h in (*proposed, *beside)) and people > 0.3 * len(asked) > 3:
        beside.append(Heading("person", kind="party"))
    return [*proposed, *beside][: SETTINGS.most_columns]


def is_circumstance(heading: Heading, known: PatternSet) -> bool:
    """Whether a column is left to the patterns, since the reader's time is better spent."""
    role = heading.role
    if not (heading.discovered and role) or role in (known.key, SUM):
        return False
    if role.kind != ENTITY:
        return known.frame.form == "verb" or role not in _VALUES.values()
    return role in (PLACE, SITE, CAUSE, EMPLOYER, AS)


def filled(
    proposed: Sequence[Heading], events: Sequence[Event], found: Container[Role]
) -> list[Heading]:
    """Those that enough of the events fill. One that the patterns `found` needs only a value."""
    counts = Counter(role for event in events for role in event.cells)
    fewest = columns.fewest(len(events))
    return [
        h for h in proposed if counts[placing.own_role(h)] >= (1 if h.role in found else fewest)
    ]


def _missed_roles(asked: Sequence[Cue], known: PatternSet) -> Iterator[Role]:
    yield known.key
    if known.frame.form != "verb":
        sentences = (cue.clause.sentence.tokens for cue in asked)
        values = Counter(
            v for tokens in sentences for v in {t.value.type for t in tokens if t.value}
        )
        yield from (role for type, role in _VALUES.items() if _is_usual(values[type], asked))
        return
    if known.has_offices:  # Its other parties are gathered under "organization".
        return
    verbs = [cue.clause for cue in asked if cue.clause.frame.form == "verb"]
    if known.key != SUBJECT:
        yield SUBJECT
    elif _is_usual(sum(clause.has(OBJECT) for clause in verbs), verbs):
        yield OBJECT
    links: Counter[Role] = Counter()
    for clause in verbs:
        objects = [clause.token.object_of(link) for link in _LINKS]
        deeds = {p.lemma for p in clause.token.each("prep") if p.child("pcomp")}
        for link, object in zip(_LINKS, objects, strict=True):
            if link in deeds or (object and not object.value):
                links[known.roles.get(clause.frame, {}).get(Role(link), Role(link))] += 1
    yield from (role for role in sorted(links) if _is_usual(links[role], verbs))


def _beside(asked: Sequence[Cue], known: PatternSet) -> Iterator[Heading]:
    """What stands in another clause: a reason, or whom the event is "led by"."""
    if _is_usual(sum(bool(_REASON.search(cue.clause.sentence.text)) for cue in asked), asked):
        yield Heading("reason", kind="reason", discovered=True)
    agents: Counter[str] = Counter()
    for cue in asked:
        text, number = cue.place
        near = range(number, min(number + 2, len(text.spans)))
        agents.update({word for at in near for word in _AGENT.findall(text.words(at))})
    own = {frame.keyword for frame in known.roles} | {cue.keyword for cue in asked} | REPORTING
    for word in sorted(agents):
        verb = headings.verb_of_past(word)
        common = _is_usual(agents[word], asked) and agents[word] >= min(len(asked), 3)
        if verb and verb not in own and common:
            yield Heading(f"{word} by", kind="party", verb=verb, slot=SUBJECT, discovered=True)


def _is_usual(count: int, among: Sequence[object]) -> bool:
    return count > SETTINGS.least_usual * len(among)


def _is_owned(asked: Sequence[Cue], types: Hierarchy) -> bool:
    """Whether the query's noun is something that people or organisations have, as revenue is."""
    owners = [b.mention.type for c in asked for b in c.clause.branches if b.slot.label == "poss"]
    parties = sum(types.root(type) in PARTIES for type in owners)
    return 2 * parties > len(owners) and 20 * parties > len(asked)
