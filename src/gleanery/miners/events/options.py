"""What the user chooses for a question about events."""

from dataclasses import dataclass, field
from typing import Any

from gleanery.core.errors import UsageError
from gleanery.core.notes import Note
from gleanery.core.options import COUNT, FILE, SWITCH, WORDS, Encoded, Form, as_given, option
from gleanery.miners.columns.llm_options import LanguageModelOptions
from gleanery.miners.columns.names import COLUMNS, check_together
from gleanery.miners.scopes import least_confidence, patterns_alone

_NO_QUERY = (
    'Give a few words for one kind of event, such as "acquire merger", or else example rows or a '
    "recipe."
)
_NOT_FAST = (
    "Patterns alone learn nothing from examples. Leave out {option.fast:on}, or the examples."
)


@dataclass(frozen=True, kw_only=True)
class Options(Encoded, LanguageModelOptions):
    query: str = option(
        "",
        WORDS,
        "A few words for the event. With example rows or a recipe it is optional.",
        "Kind of event",
        placeholder="acquire merger",
        positional=True,
        section="",
    )
    limit: int | None = option(
        None,
        COUNT,
        "Read only the N best-matching documents.",
        "Most documents to read",
        placeholder="All that match",
        told="at most {:,} documents",
    )
    denied: bool = option(
        False,
        SWITCH,
        "Keep the events that are denied.",
        "Include denied events",
        told="denied events",
    )
    merge: bool = option(
        True,
        SWITCH,
        "Don't join names and reports across documents.",
        "Join reports of the same event",
        told="joined reports",
    )
    min_confidence: float = least_confidence(0.4, "rows")
    """Lower than a half, since the labels that confidence is fitted on lack many right values."""
    columns: tuple[str, ...] = option(
        (),
        COLUMNS,
        'A column to fill: NAME, or "NAME=a question". May be repeated.',
        "Columns (optional)",
        hint="Name none, and they are found in the documents.",
        flag="column",
        keeping="id unless default",
        section="",
    )
    seeds: Any = option(
        None,
        Form(as_given, "file", metavar="FILE"),
        "A spreadsheet with a few rows that you have filled in. Its header names the columns.",
        "Example rows (optional)",
        hint="A spreadsheet that you have begun. Its header names the columns.",
        keeping="no",
        holder="seed_rows",
        told="with example rows",
        section="",
    )
    recipe: str | None = option(
        None,
        FILE,
        "A saved question, with its columns and all that it was taught.",
        "Recipe (optional)",
        hint="A question with all that it was taught, saved from an earlier answer.",
        keeping="no",
        holder="recipe_passages",
        told="with a recipe",
        section="",
    )
    add_columns: tuple[str, ...] = option(
        (),
        COLUMNS,
        "A column to put after the others, which changes no row or other cell.",
        "Added columns",
        hint="They follow the others, and change no row.",
        flag="add-column",
        keeping="id unless default",
    )
    fast: bool = patterns_alone()
    thorough: bool = option(
        False,
        SWITCH,
        "Have the reader read every match.",
        "Thorough",
        hint="Every match is read, which takes longer.",
        excludes="fast",
        keeping="id unless default",
    )
    seed_rows: tuple[Any, ...] = field(default=(), repr=False)
    """Each a `seed_file.SeedRow`."""
    recipe_passages: tuple[Any, ...] = field(default=(), repr=False)
    """As a recipe's file has them."""

    def __post_init__(self) -> None:
        super().__post_init__()
        has_file = self.seeds is not None or self.recipe is not None
        if not (self.query.strip() or has_file or self.seed_rows):
            raise UsageError(Note("no-query", _NO_QUERY))
        if self.fast and (has_file or self.seed_rows or self.recipe_passages):
            raise UsageError(Note("fast-examples", _NOT_FAST))
        if self.fast and self.thorough:
            raise UsageError(
                "A question can't be both fast and thorough: fast uses no reader, and thorough has "
                "it read every match. Choose one."
            )
        if self.fast and self.llm_model:
            raise UsageError(
                "A fast question learns from no examples, so it can't use a language model. "
                "Choose one."
            )
        check_together((*self.columns, *self.add_columns))


@dataclass(frozen=True)
class Lenses:
    uncovered: bool = option(
        False, SWITCH, "List the matching documents that gave no row, in place of the tables."
    )
