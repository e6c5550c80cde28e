"""Paths as users give them."""

import os
from pathlib import Path
from typing import TypeAlias

AnyPath: TypeAlias = str | os.PathLike[str]


def to_path(given: AnyPath) -> Path:
    """With `~` expanded. A name that only starts with one, such as `~draft.txt`, is kept."""
    try:
        return Path(given).expanduser()
    except RuntimeError:
        return Path(given)
