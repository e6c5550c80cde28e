"""What every export is made from."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gleanery.core.documents import Document
from gleanery.core.sheets import Sheet, own_heading
from gleanery.export.flat import Grid, flatten
from gleanery.export.sheets import cited


@dataclass(frozen=True)
class Answer:
    title: str
    id: str
    sheets: Sequence[Sheet]
    notes: Sequence[str]
    data: Callable[[], dict[str, Any]]
    """Gives the JSON form."""
    load: Callable[[Iterable[str]], Mapping[str, Document]]
    """Gives those of these documents that are still stored."""
    labels: Mapping[str, str] = field(default_factory=dict)
    """What the user calls some of the columns."""
    listings: Sequence[Grid] = ()
    """Tables that hold no facts, such as scores."""

    @cached_property
    def documents(self) -> Mapping[str, Document]:
        """Those that the sheets cite, by id."""
        return self.load({id for s in self.sheets for fact in s.facts for id in cited(s, fact)})

    def label(self, column: str) -> str:
        return self.labels.get(column, column)

    def apart(self, sheet: Sheet, *headings: str) -> list[str]:
        """The headings of what every row has, unlike those of the sheet's columns."""
        labels = [self.label(column.name) for column in sheet.columns]
        return [own_heading(heading, labels) for heading in headings]

    def grids(self) -> list[Grid]:
        """Every table as flat columns. Only those of events say more of a document than its id."""
        flat = (
            flatten(sheet, self.documents if sheet.kind == "row" else {}, self.labels)
            for sheet in self.sheets
        )
        return [*flat, *self.listings]

    def grid(self) -> Grid:
        """For a format that holds one table. An answer without any still has a header."""
        return next(iter(self.grids()), None) or flatten(Sheet("", "row", (), ()), {}, {})
