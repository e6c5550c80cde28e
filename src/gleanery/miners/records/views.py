"""What `records` returns."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from gleanery.core.facts import places
from gleanery.core.sheets import Sheet
from gleanery.export.sheets import texts
from gleanery.miners.looping.views import Found, Rows


@dataclass(frozen=True, repr=False)
class Record(Found):
    columns: tuple[str, ...]

    @property
    def page(self) -> str | None:
        """The id of the document that it is on. One that the user typed may be on none."""
        return next((place.doc for place in places(self.fact)), None)

    @property
    def fields(self) -> Mapping[str, list[str]]:
        """Every column's values. A blank is an empty list."""
        return {name: texts(self.fact, name) for name in self.columns}

    def cells(self) -> dict[str, Any]:
        return {"page": self.page, "fields": self.fields}


class Records(Rows[Record]):
    """A site's records, in the order of their pages."""

    @property
    def lists(self) -> list[dict[str, Any]]:
        """Without seeds, each list's `number`, `rows`, `first` values, and if it is `shown`."""
        return list(self.report.get("lists", ()))

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"lists": self.lists}

    def rows_of(self, sheet: Sheet) -> tuple[Record, ...]:
        columns = tuple(column.name for column in sheet.columns)
        return tuple(Record(fact, sheet.shape, columns) for fact in sheet.facts)
