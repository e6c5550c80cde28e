"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from gleanery.api import FORMATS, Format

Choice = Literal["table", Format]

Kb = Annotated[
    str | None,
    Option("--kb", metavar="FILE", help="The knowledge base: $GLEANERY_KB, else gleanery.db."),
]
From = Annotated[
    list[str] | None,
    Option(
        "--from",
        metavar="SOURCE",
        help="Add this file, folder or address first. May be repeated. The question still "
        "covers the whole knowledge base.",
    ),
]
Model = Annotated[
    str | None,
    Option(
        "--model",
        metavar="NAME",
        help="An English spaCy pipeline's folder or package: $GLEANERY_MODEL, else en_core_web_sm.",
    ),
]
Reader = Annotated[
    str | None,
    Option(
        "--reader",
        metavar="NAME_OR_FOLDER",
        help="A question-answering model's folder, or its name on Hugging Face: "
        "$GLEANERY_READER, else the standard one.",
    ),
]
Workers = Annotated[
    int | None,
    Option(
        "--workers",
        min=1,
        metavar="N",
        help="How many processes work at once: by default one a core, and for parsing up to 4.",
    ),
]
Cluster = Annotated[
    str | None,
    Option(
        "--cluster", metavar="ADDRESS", help="Do the heavy work on this Dask scheduler's workers."
    ),
]
Question = Annotated[
    str | None, Option(metavar="ID", help="Only in this saved answer: see `gleanery questions`.")
]
TextOrJson = Annotated[
    Literal["table", "json"],
    Option("--format", metavar="table|json", help="For reading, or for a program."),
]
AnyFormat = Annotated[
    Choice | None,
    Option(
        "--format",
        metavar="NAME",
        help=f"By default a table, or what the file's extension says: {', '.join(FORMATS)}.",
    ),
]
Output = Annotated[
    Path | None, Option("--output", "-o", metavar="FILE", help="Write to this file.")
]
Table = Annotated[
    str | None,
    Option(
        "--table", metavar="NAME", help="Show or export only this table, by its name or number."
    ),
]
SaveRecipe = Annotated[
    Path | None,
    Option(
        "--save-recipe",
        metavar="FILE",
        help="Write the event question and all that it was taught to this new file.",
    ),
]
Rows = Annotated[
    int,
    Option("--rows", min=1, metavar="N", help="Rows to show in the terminal. Exports have all."),
]
WithEvidence = Annotated[
    bool, Option("--evidence", help="Show each row with its id and the words that support it.")
]
Explained = Annotated[bool, Option("--explain", help="Show how the answer was found.")]
