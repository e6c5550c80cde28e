"""The reader's cycle for one table: find the cues, ask, learn, weigh, and fill the blanks."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import replace

from gleanery.language.analyser import Analyser
from gleanery.language.mentions import Mention
from gleanery.language.neural.oracle import Oracle
from gleanery.miners.columns.headings import Heading
from gleanery.miners.columns.slots import Role
from gleanery.miners.events import blanks, fields, placing, selection, weighing
from gleanery.miners.events.asking import Asker, Survey
from gleanery.miners.events.construction import Draft
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.events import Event
from gleanery.miners.events.findings import LearnedPattern
from gleanery.miners.events.offers import Offers
from gleanery.miners.events.reports import Report, keys_in, shares
from gleanery.miners.events.settings import SETTINGS
from gleanery.miners.events.tutoring import Tutor


class Filler:
    def __init__(
        self,
        cues: Sequence[Cue],
        of_notices: bool,
        drafted: Draft,
        analyser: Analyser,
        oracle: Oracle,
        budget: float,
    ) -> None:
        """`budget` is the tokens that the reader may read for the table's first columns."""
        self.known, self._analyser, self._budget = drafted.known, analyser, budget
        self.of_notices = of_notices
        self.tutor: Tutor | None = None
        """Given one, it has the last word on the cells."""
        self._cues = {cue.clause.token: cue for cue in cues}
        self._asker = Asker(cues, self.known, drafted.patterns, analyser.types, oracle)
        self._surveys: dict[str, Survey] = {}

    @property
    def cues(self) -> list[Cue]:
        return list(self._cues.values())

    def place(self, headings: Sequence[Heading], taken: set[Role]) -> list[Heading]:
        """Gives columns the roles whose fillers the reader answers their names with."""
        open = [h for h in headings if not h.role and h.kind not in ("money", "time", "reason")]
        taken = taken | {heading.role for heading in headings if heading.role}
        placed = placing.by_fit(headings, self._asker.fits(open, taken), taken)
        return [placing.with_kind(heading, self.known) for heading in placed]

    def reports(self, headings: Sequence[Heading], copied: Set[Role]) -> list[Report]:
        """What each cue says of those columns. The `copied` roles are taken from the patterns."""
        roles = {heading.name: placing.own_role(heading) for heading in headings}
        found = []
        for cue, cells in self._cells(headings).items():
            own = {roles[name]: mentions for name, mentions in cells.items()}
            taken = keys_in(own)
            for role, cell in (each for report in cue.reports for each in report.cells.items()):
                free = [replace(m, chance=0) for m in cell if m.key not in taken]
                if role in copied and free:
                    own.setdefault(role, []).extend(free)
            if len(cue.reports) > 1:  # "Bought A and B for $5m and $7m" needs the grammar.
                pairs = zip(cue.reports, shares(cue.reports, own), strict=True)
                found += [replace(report, cells=share) for report, share in pairs if share]
            elif cue.reports:
                found.append(replace(cue.reports[0], cells=own))
            else:
                found.append(cue.report(own))
        return found

    def fill_blanks(self, events: Sequence[Event], headings: Sequence[Heading], key: Role) -> None:
        for heading in headings:
            fields.fill(events, heading, self.known, self._analyser)
            if self.tutor and not self.tutor.looks_far():
                continue
            budget = SETTINGS.blanks_share * self._budget / max(len(self._surveys), 3)
            survey = self._surveys[heading.name]
            blanks.fill(events, survey, key, self._cues, self._asker, self._analyser, budget)

    def add(self, events: Sequence[Event], heading: Heading, key: Role, shown: Set[Role]) -> None:
        """Fill one more column of finished events, from the surest cue in each document."""
        cells, role = self._cells([heading]), placing.own_role(heading)
        for event in events:
            event.cells = {role: cell for role, cell in event.cells.items() if role in shown}
            taken = keys_in(event.cells)
            by_text = defaultdict(list)
            for report in event.reports:
                own = cells.get(self._cues[report.clause.token], {}).get(heading.name, [])
                by_text[report.clause.text].append([m for m in own if m.key not in taken])
            best = (max(own, key=_best_chance) for own in by_text.values())
            if mentions := [mention for cell in best for mention in cell]:
                event.cells[role] = mentions
        self.fill_blanks(events, [heading], key)

    def question(self, heading: Heading) -> str:
        """The one that the reader was asked most often."""
        survey = self._surveys.get(heading.name)
        asked = Counter(reply.question for reply in (survey.replies.values() if survey else ()))
        return max(asked, key=asked.__getitem__, default=heading.question)

    def learned(self, headings: Iterable[Heading]) -> list[LearnedPattern]:
        """The patterns that the reader mostly agrees with."""
        found = []
        for name in (heading.name for heading in headings if heading.name in self._surveys):
            asked: Counter[str] = Counter()
            agreed: Counter[str] = Counter()
            for cue, reply in self._surveys[name].replies.items():
                for token, each in self._asker.candidates[cue].items():
                    asked[each.name] += 1
                    agreed[each.name] += reply.share(token) >= 0.3
            found += [
                LearnedPattern(pattern, name, count, asked[pattern])
                for pattern, count in agreed.most_common()
                if count > 1 and 3 * count >= asked[pattern]
            ][: SETTINGS.patterns_shown]
        return found

    def counts(self) -> dict[str, int]:
        surveys = self._surveys.values()
        sources = Counter(cue.source for cue in self.cues)
        read = {cue for survey in surveys for cue in survey.replies}
        return {
            "clauses found by meaning": sources["word"] + sources["sentence"],
            "clauses that the reader read": len(read),
            "clauses left to the learned patterns": len(self._cues) - len(read),
            "tokens that the reader read": sum(survey.tokens for survey in surveys),
        }

    def _cells(self, headings: Sequence[Heading]) -> dict[Cue, dict[str, list[Mention]]]:
        others, left = list(self._surveys.values()), float(self._budget)
        # Columns of values need few questions, and leave the more for the others.
        ordered = sorted(headings, key=lambda h: not h.is_valued)
        for at, heading in enumerate(ordered):
            share = left / (len(ordered) - at if len(ordered) > 1 else max(len(others) + 1, 3))
            self._surveys[heading.name] = survey = self._asker.survey(heading, share)
            left -= survey.tokens
        surveys = [self._surveys[heading.name] for heading in headings]
        found = weighing.proposals(surveys, others, self._asker, self._analyser)
        cells = selection.cells(found, self.of_notices)
        cells = {cue: own for cue, own in cells.items() if _shows_event(cue, own, headings)}
        if not self.tutor:
            return cells
        marked = {token for each in self.tutor.marked for _, token in each.tokens}
        return self.tutor.cells(Offers(surveys, self._asker, found, cells, marked))


def _shows_event(cue: Cue, cells: Mapping[str, list[Mention]], headings: Sequence[Heading]) -> bool:
    """One value shows none, unless the grammar says so."""
    if len(cells) >= min(2, len(headings)):
        return True
    values = (mention for cell in cells.values() for mention in cell)
    stated = any(m.is_argument or m.chance >= SETTINGS.least_sure_event for m in values)
    return not cue.is_new and (stated or not headings[0].discovered)


def _best_chance(mentions: Iterable[Mention]) -> float:
    return max((mention.chance for mention in mentions), default=0)
