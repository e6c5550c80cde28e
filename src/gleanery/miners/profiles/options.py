"""What the user chooses for a question about profiles."""

import os
from dataclasses import dataclass, field
from typing import Any

from gleanery.core import arguments
from gleanery.core.errors import UsageError
from gleanery.core.notes import Note
from gleanery.core.options import COUNT, TEXT, TEXTS, Encoded, Form, as_given, option
from gleanery.miners.columns.llm_options import LanguageModelOptions
from gleanery.miners.columns.names import COLUMNS, check_together, names
from gleanery.miners.scopes import least_confidence

SUBJECT = "subject"
_ROWS = "Rows other than the documents"
_TAKEN = (
    "The column “subject” holds each row's name. Call yours otherwise, and keep its question: "
    '"topic=What is the subject?".'
)


def _list(name: str, given: object) -> object:
    return given if isinstance(given, str | os.PathLike) else tuple(arguments.texts(name, given))


@dataclass(frozen=True, kw_only=True)
class Options(Encoded, LanguageModelOptions):
    columns: tuple[str, ...] = option(
        (),
        COLUMNS,
        'A column to fill: NAME, or "NAME=a question". May be repeated.',
        "Columns (optional)",
        hint="Name none, and they are proposed.",
        flag="column",
        section="",
    )
    seeds: Any = option(
        None,
        Form(as_given, "file", metavar="FILE"),
        "A spreadsheet with a few rows that you have filled in, each named in its first column.",
        "Example rows (optional)",
        hint="A spreadsheet that you have begun. Its first column names each row.",
        keeping="no",
        holder="seed_rows",
        told="with example rows",
        section="",
    )
    members_of: str | None = option(
        None,
        TEXT,
        "A row for each member of this mined class.",
        "The members of a class",
        placeholder="anticoagulants",
        flag="class",
        metavar="NAME",
        section=_ROWS,
    )
    names: tuple[str, ...] = option(
        (),
        TEXTS,
        "A row for this name. May be repeated.",
        "Names",
        hint="One on each line.",
        flag="subject",
        section=_ROWS,
    )
    subjects: Any = option(
        None,
        Form(_list, "file", metavar="FILE"),
        "A row for each name in this text file or spreadsheet.",
        "Or a list of names",
        keeping="no",
        section=_ROWS,
    )
    limit: int | None = option(
        None,
        COUNT,
        "Fill only N rows: a sample of the documents, or the first names.",
        "Most rows",
        placeholder="All",
        told="at most {:,} rows",
    )
    min_confidence: float = least_confidence(0.45, "values")
    seed_rows: tuple[Any, ...] = field(default=(), repr=False)
    """Each a `seed_file.SeedRow`, whose document is its subject."""

    def __post_init__(self) -> None:
        super().__post_init__()
        check_together(self.columns)
        if SUBJECT in map(str.casefold, names(self.columns)):
            raise UsageError(_TAKEN)
        if self.members_of and (self.names or self.subjects is not None):
            template = "The rows are a class or else names. Leave out {option.members_of}."
            raise UsageError(Note("class-and-names", template))
