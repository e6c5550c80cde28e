"""The columns that a user names, each perhaps with a question."""

import unicodedata
from collections.abc import Iterable, Mapping

from gleanery.core import arguments
from gleanery.core.errors import UsageError
from gleanery.core.options import Form
from gleanery.core.sheets import OF_EVERY_ROW

MOST_COLUMNS = 30
LONGEST_NAME = 100
LONGEST_QUESTION = 300


def _columns(argument: str, given: object) -> tuple[str, ...]:
    """Each as `name` or `name=question`. A mapping has the questions by name."""
    if isinstance(given, Mapping):
        questions = ["" if question is None else question for question in given.values()]
        parts = (arguments.texts(argument, own) for own in (list(given), questions))
        pairs = list(zip(*parts, strict=True))
    else:
        pairs = [typed.partition("=")[::2] for typed in arguments.texts(argument, given)]
    pairs = [(name.strip(), " ".join(question.split())) for name, question in pairs]
    for name, question in pairs:
        if problem := _problem(name, question):
            raise UsageError(problem)
    return tuple(f"{name}={question}" if question else name for name, question in pairs)


def names(columns: Iterable[str]) -> tuple[str, ...]:
    return tuple(typed.partition("=")[0] for typed in columns)


def _problem(name: str, question: str) -> str | None:
    if not name:
        return "A column needs a name, which comes before any “=” and its question."
    if len(name) > LONGEST_NAME:
        return (
            f"A column's name may have {LONGEST_NAME} characters, and {name[:30]!r}… has "
            f"{len(name):,}. Put the details in its question."
        )
    if "=" in name:
        return f"The column name {name!r} has “=”, which only separates a name from its question."
    if name in OF_EVERY_ROW:
        return f"The name {name!r} is taken, for sorting and filtering. Leave out the “@”."
    if len(question) > LONGEST_QUESTION:
        return (
            f"A column's question may have {LONGEST_QUESTION} characters, and that of {name!r} "
            f"has {len(question):,}."
        )
    if any(unicodedata.category(each) in ("Cc", "Cs") for each in name + question):
        return f"The column {name!r} has a control character, or bytes that are not UTF-8."
    return None


def check_together(columns: Iterable[str]) -> None:
    """Raises `UsageError` for too many, or for two of one name."""
    named = names(columns)
    if len(named) > MOST_COLUMNS:
        raise UsageError(f"A table may have {MOST_COLUMNS} named columns, not {len(named):,}.")
    for at, name in enumerate(named):
        if name.casefold() in map(str.casefold, named[:at]):
            raise UsageError(f"Two columns are named {name!r}. Give each a name of its own.")


COLUMNS = Form(_columns, "columns", list[str], "NAME")
