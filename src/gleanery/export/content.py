"""What every export is made from."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from gleanery.core.documents import Document
from gleanery.core.errors import GleaneryError
from gleanery.core.scope import Scope
from gleanery.core.shapes import Shape
from gleanery.core.sheets import Sheet, own_heading
from gleanery.export.flat import Grid, flatten
from gleanery.export.sheets import cited
from gleanery.store import browsing, database
from gleanery.store.corpus import StoredCorpus


@dataclass(frozen=True, repr=False, kw_only=True)
class Content:
    title: str
    sheets: tuple[Sheet, ...] = ()
    listings: tuple[Grid, ...] = ()
    """Tables that hold no facts, such as scores."""
    notes: tuple[str, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict)
    """What the user calls some of the columns."""
    id: str = field(default="", compare=False)
    """Of the question: the same whenever it is asked."""
    path: Path = field(compare=False)
    """Of the knowledge base."""
    shapes: tuple[Shape, ...] = field(default=(), compare=False)
    """Of the tables that it might have had."""
    loaded: Mapping[str, Document] | None = field(default=None, compare=False)
    """The documents that it cites, if it holds them itself."""

    def to_dict(self) -> dict[str, Any]:
        """Everything, as the JSON export has it."""
        raise NotImplementedError

    @cached_property
    def cited(self) -> Mapping[str, Document]:
        """The documents that the sheets cite, by id, less those that have since been removed."""
        ids = sorted({id for s in self.sheets for fact in s.facts for id in cited(s, fact)})
        if self.loaded is not None:
            return {id: self.loaded[id] for id in ids if id in self.loaded}
        found = {}
        if self.path.is_file():
            with database.connect(self.path) as db, database.reading(db):
                corpus = StoredCorpus(db, Scope())
                for id in ids:
                    with suppress(GleaneryError):
                        found[id] = corpus.document(id)
        return found

    def listed(self, ids: Iterable[str]) -> list[browsing.Listed]:
        """The titles, dates and sources of any documents, without their texts."""
        with database.connect(self.path) as db, database.reading(db):
            return browsing.with_ids(db, ids)

    def label(self, column: str) -> str:
        return self.labels.get(column, column)

    def apart(self, sheet: Sheet, *headings: str) -> list[str]:
        """The headings of what every row has, unlike those of the sheet's columns."""
        labels = [self.label(column.name) for column in sheet.columns]
        return [own_heading(heading, labels) for heading in headings]

    def grids(self, lazy: bool = False) -> list[Grid]:
        """Every table as flat columns. Only reported rows say more of a document than its id."""
        flat = (
            flatten(sheet, self.cited if sheet.shape.reported else {}, self.labels, lazy)
            for sheet in self.sheets
        )
        return [*flat, *self.listings]

    def grid(self) -> Grid:
        """For a format that holds one table. An answer without any still has a header."""
        return next(iter(self.grids()), None) or flatten(Sheet("", self.shapes[0], ()), {}, {})
