"""The rows of the user's own examples, which learning must not change.

An example row is in its table as it was found. A corrected row stays as it was mined, so that its
correction applies to it as before.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from gleanery.core.documents import Evidence
from gleanery.language import coreference
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention
from gleanery.miners.columns.slots import Role
from gleanery.miners.events import fillers
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.events import Event
from gleanery.miners.events.likeness import any_same, are_named
from gleanery.miners.events.marking import Mark, Marked
from gleanery.miners.events.reports import Cells, Report


class ExampleRows:
    def __init__(
        self,
        examples: Iterable[tuple[Marked, Cue | None]],
        neighbours: Mapping[Cue, Sequence[Evidence]],
        roles: Mapping[str, Role],
        types: Hierarchy,
    ) -> None:
        """`neighbours` are the values of a cue's other rows. `roles` are the columns', by name."""
        self._examples = [(e, cue) for e, cue in examples if cue and e.example.source != "llm"]
        self._neighbours, self._roles, self._types = neighbours, roles, types
        self._own: dict[Report, tuple[Marked, Cue]] = {}
        self._seeds: dict[Report, set[Role]] = {}
        """The report of each example row, with the columns that it fills or leaves blank."""

    def among(self, learned: Sequence[Report]) -> list[Report]:
        """The reports, with the examples' in place of those that say much the same."""
        told = defaultdict(list)
        for report in learned:
            told[report.clause.text, report.clause.number].append(report)
        replaced = set()
        for each, cue in self._examples:
            alike = [r for r in told[each.place] if self._retells(r, each, cue)]
            replaced.update(alike)
            if not (cells := self._cells(each, cue, self._roles)):
                continue
            usual = [*alike, *cue.reports, cue.report({})][0]
            report = replace(usual, clause=cue.clause, cells=cells)
            if _is_seed(each):
                known = {self._roles[n] for n in each.example.cells if n in self._roles}
                guessed = alike[0].cells if alike else {}
                report.cells |= {r: cell for r, cell in guessed.items() if r not in known}
                self._seeds[report] = known
            self._own[report] = each, cue
        return [*self._own, *(report for report in learned if report not in replaced)]

    def settled(self, events: Sequence[Event]) -> tuple[list[Event], list[Event]]:
        """One event for each example row, with the evidence that agrees, and all the others."""
        homes = {report: event for event in events for report in event.reports}
        own, taken = [], set()
        for report, known in self._seeds.items():
            home = homes.get(report, Event())
            cells = {role: cell for role, cell in home.cells.items() if role not in known}
            for role in known & report.cells.keys():
                told = (m for m in home.cells.get(role, ()) if m.chance < 1)
                cell = report.cells[role]
                cells[role] = [*cell, *(m for m in told if any_same([m], cell))]
            others = [] if home in taken else [r for r in home.reports if r not in self._seeds]
            own.append(Event())
            own[-1].take([report, *others], cells)
            taken.add(home)
        return own, [event for event in events if event not in taken]

    def restore(self, events: Iterable[Event], name: str, role: Role) -> None:
        """Puts the examples' own values back into a column that was added later."""
        for event in events:
            for each, cue in filter(None, map(self._own.get, event.reports)):
                if name in (each.example.cells if _is_seed(each) else each.example.mined):
                    event.cells.pop(role, None)
                    event.cells |= self._cells(each, cue, {name: role})

    def _retells(self, report: Report, example: Marked, cue: Cue) -> bool:
        """Whether it is the example's own row of its cue, or has mostly the example's values and no
        other name in place of one."""
        if not (marks := (*example.right, *example.mined)):
            return True
        values = [mention for cell in report.cells.values() for mention in cell]
        if report.clause.token is cue.clause.token:
            if theirs := self._neighbours.get(cue):
                return not any(m.evidence[0].overlaps(place) for m in values for place in theirs)
            if len(cue.reports) < 2:
                return True
        else:
            roles = {self._roles.get(mark.column) for mark in marks}
            cells = (cell for role, cell in report.cells.items() if role in roles)
            if any(are_named(cell) and not any(map(example.has, cell)) for cell in cells):
                return False
        return 2 * sum(map(example.has, values)) > len(values)

    def _cells(self, example: Marked, cue: Cue, roles: Mapping[str, Role]) -> Cells:
        cells: Cells = {}
        marks = example.right if _is_seed(example) else example.mined
        for mark in (mark for mark in marks if mark.column in roles):
            mention = self._mention(mark, cue)
            if _is_seed(example):
                mention = replace(mention, chance=1, found_by=("Given in an example row",))
            cells.setdefault(roles[mark.column], []).append(mention)
        return cells

    def _mention(self, mark: Mark, cue: Cue) -> Mention:
        text, number = mark.place
        sentence = text.parsed[number]
        meant = coreference.resolver(text, self._types).resolve(number, mark.token)
        meant = fillers.value(meant, sentence, mark.token, None, cue.clause)
        return replace(fillers.spanning(meant, sentence, mark.token, mark.span), chance=0.5)


def _is_seed(each: Marked) -> bool:
    return each.example.source == "seed"
