"""The word lists and other data that ship with the package."""

import tomllib
from importlib.resources import files
from typing import Any


def load(path: str) -> dict[str, Any]:
    """A TOML file, by its path from the package's folder."""
    return tomllib.loads(files("gleanery").joinpath(path).read_text(encoding="utf-8"))
