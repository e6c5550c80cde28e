"""The options that several commands share."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal

from typer import Argument, Option

Command = Callable[..., None]


def _scheduler(address: str | None) -> str | None:
    """A mistake is reported before anything is added."""
    if address is None:
        return None
    from gleanery.compute.cluster import scheduler_address

    return scheduler_address(address)


Kb = Annotated[
    str | None,
    Option("--kb", metavar="FILE", help="The knowledge base: $GLEANERY_KB, else gleanery.db."),
]
Query = Annotated[list[str], Argument(metavar="QUERY", help="A few words.", show_default=False)]
From = Annotated[
    list[str] | None,
    Option("--from", metavar="SOURCE", help="Add this file, folder or address first."),
]
TextOrJson = Annotated[
    Literal["table", "json"], Option("--format", help="For reading, or for a program.")
]

TextField = Annotated[str | None, Option(metavar="NAME", help="The field that holds the text.")]
TitleField = Annotated[str | None, Option(metavar="NAME", help="The field that holds the title.")]
DateField = Annotated[str | None, Option(metavar="NAME", help="The field that holds the date.")]
IdField = Annotated[str | None, Option(metavar="NAME", help="The field that holds the id.")]
DayFirst = Annotated[
    bool | None,
    Option("--day-first/--month-first", help="How to read a date such as 01/02/2024 in a file."),
]

Where = Annotated[
    list[str] | None,
    Option(metavar="FIELD=VALUE", help="Only documents with this value. May be repeated."),
]
Since = Annotated[
    str | None, Option(metavar="DATE", help="Only documents from this year, month or day on.")
]
Until = Annotated[
    str | None, Option(metavar="DATE", help="Only documents up to the end of this one.")
]

Model = Annotated[
    str | None, Option(metavar="NAME", help="The folder or package of an English spaCy pipeline.")
]
Reader = Annotated[
    str | None,
    Option(metavar="NAME_OR_FOLDER", help="The question-answering model that fills event tables."),
]
Workers = Annotated[
    int | None, Option(min=1, metavar="N", help="Worker processes: one a core, up to 4.")
]
Cluster = Annotated[
    str | None,
    Option(
        metavar="ADDRESS",
        callback=_scheduler,
        help="Do the heavy work on this Dask scheduler's workers.",
    ),
]
Question = Annotated[
    str | None, Option(metavar="ID", help="Only in this saved answer: see `gleanery questions`.")
]


def grouped(command: Command, name: str, build: Callable[..., object]) -> Command:
    """The command with the parameters of `build` as its last options. What `build` makes of them
    is passed as the parameter `name`."""
    group = inspect.signature(build).parameters

    @wraps(command)
    def run(**given: Any) -> None:
        built = build(**{option: given.pop(option) for option in group})
        command(**given, **{name: built})

    signature = inspect.signature(command)
    own = [each for each in signature.parameters.values() if each.name != name]
    parameters = [*own, *(each.replace(kind=each.KEYWORD_ONLY) for each in group.values())]
    run.__signature__ = signature.replace(parameters=parameters)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in parameters}
    return run
