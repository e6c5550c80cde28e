"""The program's version, as far as saved answers are concerned."""

from functools import cache
from hashlib import blake2b
from pathlib import Path


@cache
def digest(package: Path = Path(__file__).parents[1]) -> str:
    """Changes with any of the package's source or data files, whatever its version number says."""
    state = blake2b(digest_size=16)
    for file in sorted(package.rglob("*")):
        if file.is_file() and file.parent.name != "__pycache__":
            state.update(file.relative_to(package).as_posix().encode() + b"\0")
            state.update(file.read_bytes() + b"\0")
    return state.hexdigest()
