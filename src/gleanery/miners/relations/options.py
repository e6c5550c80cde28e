"""What the user chooses for the relation miner's commands."""

from dataclasses import dataclass, replace
from typing import Any

from gleanery.core.errors import UsageError
from gleanery.core.notes import Note
from gleanery.core.options import FILE, REQUIRED, SWITCH, TEXTS, Encoded, option
from gleanery.miners.relations.table import relation_name
from gleanery.miners.scopes import Scoped, least_confidence

MOST_NAMED, LONGEST_NAMED = 20, 300
LEAST_CONFIDENCE = 0.3
"""F1 is highest, in cross-validation, from here down to 0.2."""


def _named(argument: str, given: object) -> tuple[str, ...]:
    """Each as `name` or `name=question`."""
    typed = [each.partition("=") for each in TEXTS.check(argument, given)]
    named = {relation_name(name): " ".join(question.split()) for name, _, question in typed}
    if (
        "" in named
        or len(named) > MOST_NAMED
        or any(len("".join(t)) > LONGEST_NAMED for t in typed)
    ):
        raise UsageError(
            f"Give up to {MOST_NAMED} relations, each a name with perhaps “=” and a question, "
            f"in {LONGEST_NAMED} characters."
        )
    return tuple(f"{name}={question}" if question else name for name, question in named.items())


def _fast() -> Any:
    help = "Use patterns alone, with no reader."
    return option(False, SWITCH, help, "Fast", hint=help, keeping="id unless default")


def _paths(section: str = "More options") -> Any:
    return option(
        True,
        SWITCH,
        "Go by the words alone, and not by other facts.",
        "Use what is known about relatives",
        told="relatives",
        section=section,
    )


@dataclass(frozen=True, kw_only=True)
class ExtractOptions(Scoped):
    relations: tuple[str, ...] = option(
        (),
        replace(TEXTS, check=_named),
        'A further relation to find: NAME, or "NAME=a question". May be repeated.',
        "Further relations (optional)",
        hint="One a line: a name such as mentor, or burial place=Where was he buried?",
        flag="relation",
        keeping="id unless default",
        section="",
    )
    min_confidence: float = least_confidence(LEAST_CONFIDENCE, "relations")
    paths: bool = _paths()
    fast: bool = _fast()
    thorough: bool = option(
        False,
        SWITCH,
        "Parse every sentence of a large collection.",
        "Thorough",
        hint="Every sentence of a large collection is read, which takes longer.",
        keeping="id unless default",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.fast and self.relations:
            template = "Only the reader finds a relation by its name. Leave out {option.fast:on}."
            raise UsageError(Note("named-not-fast", template))


@dataclass(frozen=True, kw_only=True)
class TrainOptions(Encoded):
    labelled: str | None = option(
        None,
        FILE,
        "Labelled biographies, as JSON Lines.",
        "Labelled biographies",
        hint="JSON Lines, with each relation’s place in the text.",
        positional=True,
        section="",
    )
    facts: str | None = option(
        None,
        FILE,
        "A table of subject, relation and object.",
        "Known facts",
        hint="A CSV file with the columns subject, relation and object.",
        section="",
    )
    paths: bool = _paths("")
    induction: bool = option(True, SWITCH, "Add no conjunctions of features.")


@dataclass(frozen=True, kw_only=True)
class EvaluateOptions(Encoded):
    labelled: str = option(REQUIRED, FILE, "Labelled biographies.", positional=True)
    min_confidence: float = least_confidence(LEAST_CONFIDENCE, "relations")
    paths: bool = _paths()
    fast: bool = _fast()


@dataclass(frozen=True)
class ModelFile:
    path: str = option(REQUIRED, FILE, "A JSON file.", positional=True)
