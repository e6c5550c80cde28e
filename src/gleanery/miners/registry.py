"""The miners that there are: the built-in ones, and those of installed packages."""

import warnings
from collections.abc import Mapping
from functools import cache
from importlib.metadata import entry_points
from typing import Any, TypeAlias

from gleanery.core.errors import UsageError
from gleanery.core.shapes import Shape
from gleanery.miners import checks
from gleanery.miners.base import Command, Miner
from gleanery.miners.classes.declaration import CLASSES
from gleanery.miners.events.declaration import EVENTS
from gleanery.miners.profiles.declaration import PROFILES
from gleanery.miners.records.declaration import RECORDS
from gleanery.miners.relations.declaration import RELATIONS
from gleanery.miners.site.declaration import SITE

AnyMiner: TypeAlias = Miner[Any, Any]

BUILT_IN: tuple[AnyMiner, ...] = (EVENTS, SITE, RECORDS, RELATIONS, CLASSES, PROFILES)
GROUP = "gleanery.miners"


@cache
def miners() -> Mapping[str, AnyMiner]:
    """By name. An installed one that can't be used is left out, with a warning."""
    found = {miner.name: miner for miner in BUILT_IN}
    for entry in entry_points(group=GROUP):
        try:
            miner = entry.load()()
            if fault := next(checks.of_declaration(miner, found.values()), None):
                raise ValueError(f"{fault}.")
        except Exception as error:  # It is someone else's code.
            warnings.warn(f"The installed miner {entry.name!r} is left out: {error}", stacklevel=1)
        else:
            found[miner.name] = miner
    return found


def named(name: str) -> AnyMiner:
    if name not in miners():
        raise UsageError(f"No miner {name!r} is installed. These are: {', '.join(miners())}.")
    return miners()[name]


def commands() -> dict[str, tuple[AnyMiner, Command[Any, Any]]]:
    """Each miner and each of its tasks by the words of its command, with that miner."""
    return {
        each.command: (miner, each) for miner in miners().values() for each in (miner, *miner.tasks)
    }


def command(words: str) -> tuple[AnyMiner, Command[Any, Any]]:
    if words not in commands():
        raise UsageError(f"There is no command {words!r}. These are: {', '.join(commands())}.")
    return commands()[words]


def shapes() -> dict[str, Shape]:
    """Every kind of row."""
    return {shape.kind: shape for miner in miners().values() for shape in miner.shapes}
