"""An answer as its user has it."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Literal

from gleanery.core.corrections import Correction
from gleanery.core.facts import PREMISE, Fact
from gleanery.core.notes import Note, joined
from gleanery.core.rows import Facts
from gleanery.core.sheets import Sheet, Texts
from gleanery.corrections.anchors import Documents

MOST_NAMED = 10
MOST_WAYS = 6
Adrift = Literal["words", "addition", "columns", "table"]
ADRIFT: dict[Adrift, str] = {
    "words": "the quoted words are in no document now",
    "addition": "the added item has been undone",
    "columns": "the table lacks the added item's columns",
    "table": "the answer has no table for the added item",
}
"""Why a correction fits nothing, by what is missing."""
_EFFECTS = {
    ("", "rejected"): ("rows-rejected", "Left out with a rejected pattern or premise"),
    ("", "doubtful"): ("rows-hidden", "Now too doubtful to show, as they are like rejected ones"),
    ("doubtful", ""): ("rows-shown", "Now shown, as they are like accepted ones"),
}
"""By why an item was hidden before the corrections, and why it is now."""


@dataclass(frozen=True)
class Setting:
    """What an answer is about."""

    id: str
    tables: tuple[Sheet, ...]
    documents: Documents
    threshold: float = 0.0
    """The confidence below which it leaves an item out."""
    context: str = ""
    """Its site, or its filters and subject. Empty if it is about all the documents."""
    focused: bool = False
    """Whether it is only about some of the rows of their kind in its documents."""
    query: str = ""

    def query_of(self, table: Sheet) -> str:
        """The query that learns from a table's corrections: only the first one of events does."""
        return self.query if table.shape.reported and table.name == self.tables[0].name else ""


@dataclass
class Corrected:
    setting: Setting
    facts: Facts
    """Each mined item in its place, even if it is now hidden, and then the user's own."""
    origins: Facts
    """Each as it was mined or added, which is how corrections know it."""
    applied: list[Correction] = field(default_factory=list)
    adrift: dict[int, Adrift] = field(default_factory=dict)
    """By their ids, why those that were made on such an answer fit nothing in it."""
    rejected: set[int] = field(default_factory=set)
    """The places of the items that the user rejected, and not for their pattern or premises."""
    renames: list[tuple[str, str]] = field(default_factory=list)
    """The old and new name of each row that is an entity and was edited, in order."""

    @classmethod
    def of(cls, setting: Setting, mined: Facts) -> "Corrected":
        """Before any correction."""
        return cls(setting, mined.copy(), mined.copy())

    def copy(self, setting: Setting) -> "Corrected":
        changing = ("facts", "origins", "applied", "adrift", "rejected", "renames")
        return replace(self, setting=setting, **{n: getattr(self, n).copy() for n in changing})

    def items(self, table: Sheet) -> Iterator[tuple[int, Fact]]:
        rows = table.held(self.facts)
        return zip(rows.places, rows, strict=True)

    def patterns(self, table: Sheet) -> set[str]:
        """Those that found a table's items."""
        return set().union(*set(table.held(self.facts).column("patterns", attrgetter("patterns"))))

    def ways(self, table: Sheet) -> Texts:
        """The patterns and questions that filled each of a table's columns, the commonest first."""

        def counted() -> Texts:
            ways: defaultdict[str, list[str]] = defaultdict(list)
            for fact in filter(table.holds, self.origins.mined if table.shape.reported else ()):
                for name, cell in fact.fields.items():
                    for value in cell:
                        ways[name] += value.found_by
            return {
                name: tuple(way for way, _ in Counter(own).most_common(MOST_WAYS))
                for name, own in ways.items()
                if own
            }

        return self.origins.derived(("ways", table.name), counted)

    @property
    def notes(self) -> list[Note]:
        return [*(self.effects() if self.applied else ()), *filter(None, map(self._adrift, ADRIFT))]

    def _adrift(self, why: Adrift) -> Note | None:
        numbers = [str(id) for id, own in self.adrift.items() if own == why]
        if len(numbers) > MOST_NAMED:
            numbers[MOST_NAMED:] = ["…"]
        template = f"Your corrections that fit no item, as {ADRIFT[why]}: number {{numbers}}."
        template += "" if why == "table" else " Make them anew, or undo them."
        return Note("corrections-adrift", template, numbers=", ".join(numbers)) if numbers else None

    def effects(self) -> list[Note]:
        """What the corrections did beyond the items that they name."""
        named = self.rejected.union(
            self.facts.where("named", lambda f: f.corrected or f.status == PREMISE)
        )
        pairs: list[tuple[str, str]] = [
            (before, now)
            for at, before, now in self.origins.hidden_apart(self.facts)
            if at not in named
        ]
        said = (
            Note(code, f"{effect}: {{count:,}}.", count=count)
            for change, (code, effect) in _EFFECTS.items()
            if (count := pairs.count(change))
        )
        template = "Your corrections that apply here: {count:,}."
        return [joined([Note("corrections-applied", template, count=len(self.applied)), *said])]
