"""An answer as its user has it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from gleanery.core.corrections import Correction
from gleanery.core.facts import Fact
from gleanery.corrections.tables import Setting, Table

MOST_NAMED = 10


@dataclass
class Corrected:
    setting: Setting
    facts: list[Fact]
    """Each mined item in its place, even if it is now hidden, and then the user's own."""
    origins: list[Fact]
    """Each as it was mined or added, which is how corrections know it."""
    applied: list[Correction] = field(default_factory=list)
    adrift: list[Correction] = field(default_factory=list)
    """Those that were made on such an answer, but whose items and words have gone."""
    rejected: set[int] = field(default_factory=set)
    """The places of the items that the user rejected, and not for their pattern or premises."""

    def items(self, table: Table) -> Iterator[tuple[int, Fact]]:
        return ((at, fact) for at, fact in enumerate(self.facts) if table.holds(fact))

    @property
    def notes(self) -> list[str]:
        return [*self._effects(), *self._losses()]

    def _losses(self) -> list[str]:
        if not self.adrift:
            return []
        numbers = [str(each.id) for each in self.adrift[:MOST_NAMED]]
        numbers += ["…"] * (len(self.adrift) > MOST_NAMED)
        return [
            "Your corrections that fit no item, as the words that they quote are in no document "
            f"now: number {', '.join(numbers)}. Make them anew, or undo them."
        ]

    def _effects(self) -> list[str]:
        """What the corrections did beyond the items that they name."""
        if not self.applied:
            return []
        pairs = [
            (before.hidden, now.hidden)
            for at, (before, now) in enumerate(zip(self.origins, self.facts, strict=True))
            if not now.corrected and at not in self.rejected and now.status != "premise"
        ]
        effects = {
            "Left out with a rejected pattern or premise": pairs.count(("", "rejected")),
            "Now too doubtful to show, as they are like rejected ones": pairs.count(
                ("", "doubtful")
            ),
            "Now shown, as they are like accepted ones": pairs.count(("doubtful", "")),
        }
        said = [f"{effect}: {count:,}." for effect, count in effects.items() if count]
        return [" ".join([f"Your corrections that apply here: {len(self.applied):,}.", *said])]
