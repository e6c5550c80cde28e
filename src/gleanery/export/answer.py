"""What the library returns: tables with notes, which can leave in any format that suits them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, overload

from gleanery.core.errors import UsageError
from gleanery.core.facts import Fact
from gleanery.core.notes import Wording
from gleanery.core.paths import AnyPath, to_path
from gleanery.core.sheets import Sheet
from gleanery.export import formats, frame, html, json, masking
from gleanery.export.content import Content
from gleanery.export.flat import Grid, as_shown
from gleanery.export.formats import Format
from gleanery.export.sheets import narrowed

if TYPE_CHECKING:
    import pandas

View = TypeVar("View", bound="Answer")
Which = str | int | None
"""A table's name or its place from 0. None is all that the format can hold."""


class Remark(NamedTuple):
    """A line of an overview or an explanation."""

    text: str = ""
    style: Literal["", "heading", "faint", "marked"] = ""
    indent: int = 0


@dataclass(frozen=True, repr=False, kw_only=True)
class Answer(Content):
    """A miner's own class of answer adds only views of these fields."""

    miner: str = ""
    report: Mapping[str, Any] = field(default_factory=dict)
    options: Any = field(default=None, compare=False)
    facts: Sequence[Fact] = field(default=(), compare=False)
    """The hidden ones too, since premises refer to places among them."""
    one_at_a_time: ClassVar[bool] = False
    """Whether a terminal shows only its first table, and lists the others."""

    def __repr__(self) -> str:
        sizes = [f"{sheet.name}: {len(sheet.facts):,}" for sheet in self.sheets]
        sizes += [f"{grid.name}: {grid.size:,}" for grid in self.listings]
        heading = "; ".join([f"{type(self).__name__} {self.title!r}", *sizes])
        return "\n".join([f"<{heading}>", *self.notes])

    def _repr_html_(self) -> str:
        return html.fragment(self)

    @property
    def counts(self) -> Mapping[str, int]:
        """A counter for each decision of the miner."""
        return dict(self.report.get("counts", {}))

    @property
    def formats(self) -> tuple[Format, ...]:
        """The keys of `FORMATS` that suit it."""
        return formats.suiting([sheet.shape for sheet in self.sheets] or self.shapes)

    def sheets_in(self, format: Format, table: Which = None) -> Sequence[Sheet]:
        """The tables that an export holds: CSV and Parquet have room for one."""
        chosen = self._with_table(table)
        about = formats.check(format, chosen.formats)
        fit = [sheet for sheet in chosen.sheets if about.suits(sheet.shape)]
        return fit[:1] if about.one_table else fit

    def with_sheet(
        self, sheet: Sheet, labels: Mapping[str, str] | None = None, *, plain: bool = False
    ) -> "Selection":
        """A result that is only `sheet`: one of its own with rows or columns left out or in
        another order. `labels` gives columns other names. With `plain`, a flat table has only
        the columns that a reader is shown."""
        names: dict[str, str] = {}
        for column in sheet.columns:
            name = (labels or {}).get(column.name, "").strip() or column.name
            while name in names.values():
                name += f" ({column.name})"
            names[column.name] = name
        part = self.viewed(Plain if plain else Selection, sheets=(narrowed(sheet),), labels=names)
        whole = next((own for own in self.sheets if own.name == sheet.name), sheet)
        if all(name in names for fact in whole.facts for name in fact.fields):
            return part
        sheet, documents = masking.masked(part.sheets[0], whole, part.cited)
        return replace(part, sheets=(sheet,), loaded=documents)

    def worded(self, wording: Wording) -> Self:
        """With its notes in the words of an interface."""
        return replace(self, notes=tuple(map(wording, self.notes)))

    def viewed(self, view: type[View], **changes: Any) -> View:
        """The same answer as an object of another class."""
        return view(**{each.name: getattr(self, each.name) for each in fields(Answer)} | changes)

    def to_dict(self) -> dict[str, Any]:
        tables = [json.table(sheet, self.cited, self.labels) for sheet in self.sheets]
        about = {"notes": list(self.notes), "counts": self.counts}
        return {"miner": self.miner, "id": self.id, "tables": tables, **about}

    def to_pandas(self, table: Which = None) -> "pandas.DataFrame":
        """One table, by default the first, with typed columns and the evidence."""
        return frame.build(replace(self, sheets=self._with_table(table).sheets[:1]).grid())

    @overload
    def render(self, format: Literal["xlsx", "parquet"], table: Which = None) -> bytes: ...
    @overload
    def render(self, format: Format, table: Which = None) -> str | bytes: ...
    def render(self, format: Format, table: Which = None) -> str | bytes:
        """The export: bytes for XLSX and Parquet, and otherwise text."""
        return formats.render(replace(self, sheets=tuple(self.sheets_in(format, table))), format)

    def write(self, path: AnyPath, format: Format | None = None, table: Which = None) -> None:
        """Save in `format`, or else in the one that the file's extension names."""
        from gleanery.export import files

        file = to_path(path)
        format = format or formats.format_of(file, self.formats)
        content = self.render(format, table)
        if not files.is_stream(file):
            content = formats.as_file(content, format)
        files.write(file, content, self.path)

    def overview(self, most: int) -> Iterable[Remark | Grid]:
        """What a terminal shows in place of the tables, if anything, with `most` rows of each."""
        return ()

    def explanation(self, most: int) -> Iterable[Remark | Grid]:
        """How it was found, beside its counters, with `most` lines of each long list."""
        return ()

    def _with_table(self, table: Which) -> Self:
        if table is None:
            return self
        for number, sheet in enumerate(self.sheets):
            if table in (number, sheet.name):
                return replace(self, sheets=(sheet,))
        names = " or ".join(sheet.name for sheet in self.sheets)
        remedy = f"choose {names}" if names else "leave `table` out"
        raise UsageError(f"There is no table {table!r}: {remedy}.")


class Selection(Answer):
    """One table of another answer, as the user has filtered, sorted and named it."""

    def to_dict(self) -> dict[str, Any]:
        tables = super().to_dict()["tables"]
        return {"query": self.title, "tables": tables, "id": self.id, "notes": list(self.notes)}


class Plain(Selection):
    """A selection whose flat table has no typed columns, sources or quotes."""

    def grids(self, lazy: bool = False) -> list[Grid]:
        return [as_shown(sheet, self.labels, lazy) for sheet in self.sheets]


def section(title: str, grid: Grid, most: int | None = None) -> list[Remark | Grid]:
    """A titled grid, with at most so many rows. An empty one is left out."""
    if most is not None and grid.size > most:
        title = f"{title}: {most:,} of {grid.size:,} (JSON has all)"
    return [Remark(), Remark(title, "heading"), Remark(), grid.first(most)] if grid.size else []
