"""Files that come from the browser: received in batches, then kept beside the knowledge base."""

import os
import re
import secrets
import shutil
import time
import unicodedata
from bisect import bisect_left
from collections.abc import AsyncIterator, Iterable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from anyio import to_thread

from gleanery.core.errors import GleaneryError, UsageError

MOST_BYTES = 2_000_000_000
"""Of one file. It is about 300 million words of plain text."""
MOST_NAME_BYTES = 255
MOST_FOLDERS = 40
ABANDONED_SECONDS = 7 * 24 * 3600
"""A younger batch may belong to another server on the same knowledge base."""
_UNPORTABLE = re.compile(r'[<>:"|?*\\\x00-\x1f\x7f]|[. ]$')
_DEVICE = re.compile(r"(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))", re.IGNORECASE)


class TooLargeError(UsageError):
    def __init__(self, name: str) -> None:
        super().__init__(
            f"{name} is over {MOST_BYTES / 1e9:g} GB, the most that one upload may have. "
            "Split it into smaller files."
        )


class Uploads:
    """A file keeps its name, so a later upload of that name replaces its documents."""

    def __init__(self, knowledge_base: Path) -> None:
        file = knowledge_base.resolve()
        self.folder = file.with_name(f"{file.name.removesuffix('.db').replace('.', '-')}-uploads")
        self.inputs = self.folder / ".inputs"
        self._batches: list[str] = []

    def start(self) -> str:
        batch = secrets.token_hex(8)
        self.folder.mkdir(mode=0o700, exist_ok=True)
        (self.folder / ".incoming" / batch).mkdir(parents=True)
        self._batches.append(batch)
        return batch

    async def receive(self, batch: str, name: str, size: int, chunks: AsyncIterator[bytes]) -> int:
        """Write a file of a batch as it arrives. `size` is what the sender says that it has."""
        if size > MOST_BYTES:
            raise TooLargeError(name)
        path, received = self.batch(batch) / checked(name), 0
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            file = path.open("xb")
        except (FileExistsError, NotADirectoryError) as error:
            raise UsageError(f"Two of these files are named {name}. Rename one.") from error
        try:
            with file:
                async for chunk in chunks:
                    if (received := received + len(chunk)) > MOST_BYTES:
                        raise TooLargeError(name)
                    await to_thread.run_sync(file.write, chunk)
        except BaseException:
            path.unlink(missing_ok=True)
            raise
        return received

    def batch(self, batch: str) -> Path:
        folder = self.folder / ".incoming" / batch
        if not (re.fullmatch("[0-9a-f]{16}", batch) and folder.is_dir()):
            raise UsageError(f"There is no upload {batch!r}. Choose the files again.")
        return folder

    def files(self, batch: str) -> list[Path]:
        """Where the batch's files are until it is discarded."""
        if found := sorted(path for path in self.batch(batch).rglob("*") if path.is_file()):
            return found
        raise UsageError("The upload has no files. Choose at least one.")

    def only(self, batch: str) -> Path:
        first, *others = self.files(batch)
        if others:
            raise UsageError(f"Choose one file here, not {len(others) + 1}.")
        return first

    def destinations(self, batch: str) -> list[Path]:
        start = self.batch(batch)
        return [self.folder / file.relative_to(start) for file in self.files(batch)]

    def keep(self, batch: str) -> list[Path]:
        """Move a batch's files to the kept documents, and return them."""
        kept = self.destinations(batch)
        for file, destination in zip(self.files(batch), kept, strict=True):
            try:
                destination.parent.mkdir(parents=True, exist_ok=True)
                file.replace(destination)
            except OSError as error:
                raise GleaneryError(
                    f"Can't keep {destination}: {error.strerror}. If an earlier upload has that "
                    "name, rename this one."
                ) from error
        return kept

    def outermost(self, files: Iterable[Path]) -> list[Path]:
        return sorted({self.folder / file.relative_to(self.folder).parts[0] for file in files})

    def keep_input(self, file: Path) -> Path:
        """Keep a file that a question is asked with, so that it can be asked again."""
        with file.open("rb") as content:
            digest = file_digest(content, "sha256").hexdigest()[:12]
        folder = self.inputs / digest
        folder.mkdir(parents=True, exist_ok=True)
        return file.replace(folder / file.name)

    def discard(self, batch: str) -> None:
        with suppress(UsageError):
            shutil.rmtree(self.batch(batch), ignore_errors=True)

    def delete_unused(self, places: Iterable[Path], sources: Iterable[str]) -> None:
        """Delete the copies at, under or around `places` that hold none of the sources."""
        used = sorted(sources)
        for place in places:
            if ".." in place.parts or self.folder not in place.parents:
                continue
            # An archive's member has the archive among its parents, and may have any name.
            around = [path for path in (place, *place.parents) if self.folder in path.parents]
            for path in [*(place.rglob("*") if os.path.isdir(place) else ()), *around]:  # noqa: PTH112
                if os.path.isfile(path) and not _holds(used, str(path)):  # noqa: PTH113
                    path.unlink()
                    self._prune(path.parent)

    def close(self) -> None:
        """Discard the batches that no job took, and those of a server that was killed."""
        stale = time.time() - ABANDONED_SECONDS
        old = (b.name for b in self.folder.glob(".incoming/*") if b.stat().st_mtime < stale)
        for batch in [*self._batches, *old]:
            self.discard(batch)
        self._prune(self.folder / ".incoming")

    def _prune(self, folder: Path) -> None:
        with suppress(OSError):
            while folder.is_relative_to(self.folder):
                folder.rmdir()
                folder = folder.parent


def checked(name: str) -> Path:
    """A relative path that stays inside its folder and that every system can store."""
    parts = unicodedata.normalize("NFC", name).split("/")
    if any(not part or part.startswith(".") for part in parts):
        raise UsageError(
            f"{name!r} can't name an upload: no part of it may be empty or start with a dot."
        )
    if len(parts) > MOST_FOLDERS or any(len(part.encode()) > MOST_NAME_BYTES for part in parts):
        raise UsageError(f"The name {name!r} is too long. Shorten it.")
    plain = (_UNPORTABLE.sub("_", part) for part in parts)
    return Path(*(f"_{part}" if _DEVICE.match(part) else part for part in plain))


def _holds(sources: list[str], file: str) -> bool:
    """The source of an archive's member or a workbook's sheet continues the file's name."""
    at, inner = bisect_left(sources, file), bisect_left(sources, file + os.sep)
    inside = any(source.startswith(file + os.sep) for source in sources[inner : inner + 1])
    return inside or file in sources[at : at + 1]
