"""What the user chooses for the class miner's commands."""

import re
from dataclasses import dataclass, field
from typing import Any

from gleanery.core import arguments
from gleanery.core.errors import UsageError
from gleanery.core.folding import fold
from gleanery.core.options import COUNT, FILE, REQUIRED, SWITCH, TEXT, Encoded, Form, option
from gleanery.miners.scopes import Scoped, least_confidence, patterns_alone


def _seeds(name: str, given: object) -> str:
    from gleanery.miners.classes.attributes.seeds import parse_seeds

    parse_seeds(text := arguments.text(name, given))
    return text


def _examples(name: str, given: object) -> tuple[str, ...]:
    """A list, or a text with commas."""
    parts = arguments.texts(name, given)
    if len(parts) == 1:
        parts = re.split(r"[,;\n]", parts[0])
    if names := dict.fromkeys(" ".join(part.split()) for part in parts if fold(part)):
        return tuple(names)
    raise UsageError('Give some examples of the kind, such as "aspirin, ibuprofen".')


def _rejoined(words: list[str]) -> object:
    """Without quotes, the shell has split "tin, cast iron" at its spaces."""
    text = " ".join(words)
    return text if "," in text else words


@dataclass(frozen=True, kw_only=True)
class Options(Encoded, Scoped):
    queries: str | None = option(
        None,
        FILE,
        "A log of searches. Its queries are stored.",
        "Search log",
        hint="What your visitors searched for, a query on each line. It finds attributes.",
        keeping="no",
    )
    known: str | None = option(
        None,
        FILE,
        "A SKOS or CSV vocabulary: its terms are seeds, the rest new.",
        "Vocabulary",
        hint="Your own terms as CSV or SKOS, to see what is new.",
        keeping="no",
        holder="concepts",
    )
    seed_attributes: str | None = option(
        None,
        Form(_seeds, "text", metavar="TEXT"),
        'A few attributes of one class: "countries: capital, flag".',
        "Example attributes",
        placeholder="countries: capital, flag",
        keeping="saved",
    )
    strict: bool = option(
        False,
        SWITCH,
        "Use only the paper's rules.",
        "Only members in the search log",
        told="the search log as a filter",
    )
    fast: bool = patterns_alone()
    min_confidence: float = least_confidence(0.8, "instances")
    rare: bool = option(
        False,
        SWITCH,
        "Keep the instances that are unlike the rest of their class.",
        "Keep rare members",
        told="rare members",
    )
    min_instances: int | None = option(
        None,
        COUNT,
        "Leave out smaller classes: 4, or 25 if strict.",
        "Fewest members",
        told="members from {:,}",
    )
    memory: int = option(
        2,
        COUNT,
        "The whole gigabytes to stay within, by sampling a very large corpus.",
        "Memory in GB",
        told="{:,} GB of memory",
        metavar="GB",
        keeping="id unless default",
    )
    concepts: tuple[Any, ...] = field(default=(), repr=False)
    """Of the vocabulary: the fields of each."""

    @property
    def room(self) -> float:
        """The gigabytes that the program and its models leave for data."""
        return min(self.memory, 10**6) - 0.75


@dataclass(frozen=True)
class Lenses:
    label: str | None = option(
        None, TEXT, "Show or export only this class.", flag="class", metavar="LABEL"
    )


@dataclass(frozen=True, kw_only=True)
class ExpandOptions(Scoped):
    examples: tuple[str, ...] = option(
        REQUIRED,
        Form(_examples, "lines", list[str], "EXAMPLES", from_shell=_rejoined),
        "A few of the kind, between commas.",
        positional=True,
    )


@dataclass(frozen=True)
class ForgetOptions:
    queries: bool = option(False, SWITCH, "Erase the stored queries too.")
