"""A recipe's file: a question, its columns and its examples, as JSON that nobody need trust."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, FailFast, Field, ValidationError, model_validator

from gleanery.core.errors import UsageError
from gleanery.core.options import make
from gleanery.corrections.values import is_iso
from gleanery.formats.lists import opened
from gleanery.formats.source import Refusal
from gleanery.miners.columns.examples import Source
from gleanery.miners.columns.names import names
from gleanery.miners.events import query
from gleanery.miners.events.options import Options

VERSION = 1
MOST_CHARACTERS = 20_000_000
"""Of the file, and of all the stretches that it marks."""
MOST_EXAMPLES = 10_000
"""And as many passages."""
LONGEST_PASSAGE = 200_000
MOST_VALUES = 200
"""In a cell."""
_TOO_LONG = f"it has more than {MOST_CHARACTERS:,} characters"

_Item = TypeVar("_Item")
_List = Annotated[list[_Item], FailFast()]
_Part = Literal["title", "text"]
_Stretch = tuple[_Part, int, int]
_Cells = dict[str, Annotated[_List[tuple[_Part, int, int, str]], Field(max_length=MOST_VALUES)]]
_Text = Annotated[str, Field(max_length=LONGEST_PASSAGE)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="ignore", strict=True)


class _Example(_Strict):
    source: Source
    sentence: _Stretch | None = None
    cells: _Cells = {}
    mined: _Cells = {}
    rejected: bool = False
    partial: _List[str] = []

    def places(self) -> Iterator[tuple[Any, ...]]:
        yield from [self.sentence] if self.sentence else ()
        yield from (
            place for cell in (*self.cells.values(), *self.mined.values()) for place in cell
        )


class _Passage(_Strict):
    title: _Text = ""
    text: _Text = ""
    date: str | None = None
    examples: Annotated[_List[_Example], Field(max_length=MOST_EXAMPLES)] = []
    complete: Annotated[_List[_Stretch], Field(max_length=MOST_EXAMPLES)] = []

    def places(self) -> list[tuple[Any, ...]]:
        return [*self.complete, *(place for each in self.examples for place in each.places())]

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if self.date is not None and not is_iso(self.date):
            raise ValueError("its date is not written like 2024-03-05")
        if not all(any(each.places()) for each in self.examples):
            raise ValueError("an example has neither a sentence nor a value")
        for part, start, end, *quoted in self.places():
            words = getattr(self, part)
            fits = all(len(q) == end - start and words.startswith(q, start) for q in quoted)
            if not (fits and 0 <= start < end <= len(words)):
                raise ValueError(f"its {part} lacks the words that are marked at {start} to {end}")
        return self


class Recipe(_Strict):
    miner: Literal["tables"]
    """It comes first, since `add` knows Gleanery's own files by it."""
    recipe: int
    query: str
    columns: _List[str] = []
    add_columns: _List[str] = []
    passages: Annotated[_List[_Passage], Field(max_length=MOST_EXAMPLES)] = []

    @model_validator(mode="after")
    def _sound(self) -> Self:
        if not self.query.isprintable():
            raise ValueError("its query has a control character")
        try:
            query.parse(self.query)
            make(Options, self.model_dump(include={"query", "columns", "add_columns"}))
        except UsageError as error:
            raise ValueError(str(error).removesuffix(".")) from error
        examples = [each for passage in self.passages for each in passage.examples]
        if len(examples) > MOST_EXAMPLES:
            raise ValueError(f"it has more than {MOST_EXAMPLES:,} examples")
        if sum(p[2] - p[1] for each in self.passages for p in each.places()) > MOST_CHARACTERS:
            raise ValueError(f"it marks more than {MOST_CHARACTERS:,} characters")
        used = {name for each in examples for name in (*each.cells, *each.mined, *each.partial)}
        if unknown := used.difference(names((*self.columns, *self.add_columns))):
            raise ValueError(f"an example fills {min(unknown)[:100]!r}, which is not a column")
        return self


def read(path: Path) -> Recipe:
    with opened(path, "recipe") as source:
        return _checked(source.text())


def written(plain: Mapping[str, Any]) -> str:
    """With a passage on each line. What `read` would refuse is not written."""
    head = {"miner": "tables", "recipe": VERSION, **plain}
    lines = (json.dumps(each, ensure_ascii=False) for each in head.pop("passages"))
    opening = json.dumps(head, ensure_ascii=False).removesuffix("}")
    text = opening + ', "passages": [\n' + ",\n".join(lines) + "\n]}\n"
    try:
        _checked(text)
    except Refusal as error:
        raise UsageError(f"Can't save the recipe: {error.reason}.") from error
    return text


class _Head(BaseModel):
    recipe: int


def _checked(text: str) -> Recipe:
    if len(text) > MOST_CHARACTERS:
        raise Refusal("failed", _TOO_LONG)
    try:
        if _Head.model_validate_json(text).recipe != VERSION:
            raise Refusal("failed", "another version of Gleanery saved it: upgrade")
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error")
        said = f"it is not JSON ({cause})" if cause else "it is another kind of JSON file"
        raise Refusal("failed", f"{said}: name a file that was saved as a recipe") from error
    try:
        return Recipe.model_validate_json(text)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        where = " ".join(str(s + 1) if isinstance(s, int) else repr(s[:40]) for s in first["loc"])
        said = first["msg"].removeprefix("Value error, ")
        raise Refusal("failed", f"at {where}: {said}" if where else said) from error
