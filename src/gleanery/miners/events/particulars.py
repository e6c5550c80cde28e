"""What a document says of an event, in a column or not, and whether two such accounts conflict."""

from collections.abc import Sequence
from dataclasses import dataclass

from gleanery.language import namesakes
from gleanery.language.english import CALENDAR, EMPTY_NOUNS, GROUNDS
from gleanery.language.mentions import Mention
from gleanery.language.tree import Token
from gleanery.miners.columns.slots import DATE, PLACE, SITE, SUBJECT, SUM, Role, Slot, plain_role
from gleanery.miners.events.events import Event
from gleanery.miners.events.frames import Clause
from gleanery.miners.events.likeness import (
    any_same,
    contradict,
    dates_differ,
    may_be_one_sum,
    names_differ,
)
from gleanery.miners.events.reports import Cells, Report
from gleanery.miners.events.settings import SETTINGS

_CIRCUMSTANCES = (PLACE, SITE, DATE, SUM)
_AGE, _REASON = Slot("age", "Age"), Slot("reason")
_WHY = ("for", "over", "after", "because")
_STEM = 5
"""Words that start with as many equal letters are taken for one: pollution, polluting."""


@dataclass(frozen=True)
class Reason:
    """Why it happened, as the stems of the words and the names after "for" or the like."""

    stems: frozenset[str] = frozenset()
    names: frozenset[str] = frozenset()

    @classmethod
    def of(cls, clause: Clause) -> "Reason":
        heads = (clause.token, *(child for child in clause.token.children if child.is_money))
        phrases = (c.descendants() for head in heads for c in head.children if _says_why(c))
        tokens = [t for phrase in phrases if not _is_priced(phrase) for t in phrase if _tells(t)]
        stems = frozenset(token.lemma[:_STEM] for token in tokens if not token.name)
        return cls(stems, frozenset(token.lemma for token in tokens if token.name))

    def __bool__(self) -> bool:
        return bool(self.stems or self.names)

    def differs(self, other: "Reason") -> bool:
        """One word of two is too little in common: safety failures, billing failures."""
        if self.names and other.names and self.names.isdisjoint(other.names):
            return True
        fewest = min(len(self.stems), len(other.stems))
        return 0 < fewest >= 2 * len(self.stems & other.stems)


def _says_why(token: Token) -> bool:
    grounds = token.lemma == "on" and GROUNDS & token.lemmas("pobj")
    return bool(token.lemma in _WHY or token.lemmas("mark") & {*_WHY} or grounds)


def _is_priced(phrase: Sequence[Token]) -> bool:
    """Whether it is "for $5m in cash" or "for two years", which give no reason."""
    return any(token.value for token in phrase[:3])


def _tells(token: Token) -> bool:
    is_word = token.is_noun or token.tag == "JJ" or (token.is_verb and "aux" not in token.dep)
    return is_word and not (token.value or token.lemma in GROUNDS | EMPTY_NOUNS | CALENDAR)


@dataclass(frozen=True)
class Particulars:
    """For each role, only the first document's fillers, so that small differences can't add up."""

    fillers: Cells
    reason: Reason

    @classmethod
    def of(cls, event: Event, key: Role) -> "Particulars":
        reports = event.reports[: SETTINGS.most_compared]
        fillers = event.brief
        for report in reports:
            fillers = _circumstances(report, key) | fillers
        for person in (each for each in fillers.get(key, ())[:1] if each.type == "Person"):
            fillers = (
                _aged(namesakes.sketch(reports[0].clause.text.document, person.text).age) | fillers
            )
        reasons = (Reason.of(report.clause) for report in reports)
        return cls(fillers, next(filter(None, reasons), Reason()))

    def joined(self, later: "Particulars") -> "Particulars":
        specific = {r: cell for r, cell in self.fillers.items() if any(not m.vague for m in cell)}
        return Particulars(self.fillers | later.fillers | specific, self.reason or later.reason)

    def conflicts(self, other: "Particulars", same_news: bool) -> bool:
        """Reports are the `same_news` if they are days apart at most."""
        common = self.fillers.keys() & other.fillers.keys()
        return self.reason.differs(other.reason) or any(
            _differ(role, self.fillers[role], other.fillers[role], same_news) for role in common
        )

    def shared(self, other: "Particulars") -> set[Role]:
        """Of two that don't conflict, the roles that both fill with something specific."""
        found = {_REASON} if self.reason and other.reason else set()
        return found | {
            role
            for role, cell in self.fillers.items()
            if any_same((m for m in cell if not m.vague), other.fillers.get(role, ()))
        }


def are_two_events(first: Report, second: Report, key: Role) -> bool:
    """Whether two verbs of one document give another age, reason or town.

    A document may name one place by its street, town and country, and one doer in many ways.
    """
    if not all(r.clause.token.is_verb and not r.clause.in_headline for r in (first, second)):
        return False
    ours, theirs = _circumstances(first, key), _circumstances(second, key)
    if _AGE in ours and _AGE in theirs and not any_same(ours[_AGE], theirs[_AGE]):
        return True
    towns = ([m for m in each.get(PLACE, ()) if m.type == "City"] for each in (ours, theirs))
    return names_differ(*towns) or Reason.of(first.clause).differs(Reason.of(second.clause))


def _circumstances(report: Report, key: Role) -> Cells:
    """The clause's doer, place, date and sum, and a person's age, which may have no column."""
    found: Cells = {}
    clause, keys = report.clause, report.cells.get(key, [])
    for branch in clause.branches:
        role = plain_role(branch.slot)
        if branch.slot == SUBJECT and not any_same([branch.mention], keys):
            role = Slot(f"{clause.frame.keyword} by")  # Who sells is not who buys.
        elif role not in _CIRCUMSTANCES:
            continue
        if role:
            found.setdefault(role, []).append(branch.mention)
    for place in (mention.evidence[0] for mention in keys[:1] if mention.type == "Person"):
        text = clause.text.document.part(place.field)
        found |= _aged(namesakes.age_at(text, place.start, place.end))
    return found


def _aged(age: int | None) -> Cells:
    return {_AGE: [Mention(str(age), "Age", "value", (), {"amount": age})]} if age else {}


def _differ(role: Role, first: Sequence[Mention], second: Sequence[Mention], close: bool) -> bool:
    if role == DATE or any(mention.type == "Date" for mention in first):
        return dates_differ(first, second)
    ones, others = ([m for m in cell if m.form == "value" and m.value] for cell in (first, second))
    if ones and others and ones[0].type == others[0].type:
        near = any(may_be_one_sum(one, other, close) for one in ones for other in others)
        return not (near or any_same(ones, others))
    return names_differ(first, second) or contradict(first, second)
