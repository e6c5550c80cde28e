"""`--explain`: how each table came about."""

from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table

from gleanery.cli import grid
from gleanery.cli.terminal import line
from gleanery.core.results import EventTable

if TYPE_CHECKING:
    from gleanery.api import Tables

MOST_PATTERNS = 20


def show(found: "Tables", console: Console) -> None:
    def section(title: str, table: Table) -> None:
        console.line()
        console.print(line(title, "bold"))
        console.line()
        console.print(table)

    for table in found:
        total = len(table.patterns)
        cut = f": {MOST_PATTERNS} of {total} (JSON has all)" if total > MOST_PATTERNS else ""
        section(f"Patterns of {table.name}{cut}", _patterns(table))
        section(f"Paraphrases of {table.name}", _paraphrases(table))
    counters = grid.plain("counter", "count", numbers=["count"])
    for name, count in found.counts.items():
        counters.add_row(line(name), f"{count:,}")
    section("Counters", counters)


def _patterns(table: EventTable) -> Table:
    numbers = ("score", "retrieved", "overall")
    drawn = grid.plain("pattern", *numbers, numbers=numbers)
    for p in table.patterns[:MOST_PATTERNS]:
        drawn.add_row(line(p.pattern), f"{p.score:.2f}", f"{p.retrieved:,}", f"{p.overall:,}")
    return drawn


def _paraphrases(table: EventTable) -> Table:
    drawn = grid.plain("predicate", "why it is in the set", "slot = column")
    for link in table.paraphrases:
        slots = "; ".join(f"{slot} = {column}" for slot, column in link.slots.items())
        drawn.add_row(line(link.predicate), line(link.reason), line(slots))
    return drawn
