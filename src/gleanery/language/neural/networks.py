"""Finding a pretrained network, and fetching and converting it on first use."""

import os
import platform
import re
import tempfile
from dataclasses import dataclass
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any

from gleanery.core.errors import GleaneryError
from gleanery.core.protocols import Progress, quiet
from gleanery.language.model import cache_folder

READER = "deepset/tinyroberta-squad2"
MEANING = "sentence-transformers/all-MiniLM-L6-v2"
REVISIONS = {
    READER: "12b287c9df677e28b07f0a023850dba68c997dbf",
    MEANING: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
}
CONVERSION = 1
"""Goes up when `conversion` writes another graph, so that converted copies are made anew."""
_REPOSITORY = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_VOCABULARIES = (("tokenizer.json",), ("vocab.json", "merges.txt"), ("vocab.txt",))


@dataclass(frozen=True)
class Network:
    source: str
    """A folder, or a name on Hugging Face."""
    answers: bool
    """Whether it is a reader, and not a model of meaning."""
    name: str
    """With a digest of its revision or files. It is converted, and its outputs cached, under it."""


def reader(name: str | None, progress: Progress) -> Network:
    """The reader with this name or in this folder, or else the default one, ready for use."""
    return _ready(_describe(name or os.environ.get("GLEANERY_READER") or READER, True), progress)


def meaning(progress: Progress) -> Network:
    """The model that tells how alike two wordings are, ready for use."""
    return _ready(_describe(MEANING, False), progress)


@cache
def locate(network: Network) -> Path:
    """Its converted folder on this machine, which for a cluster's worker may have to fetch it."""
    if not _folder(network).is_dir() and not _REPOSITORY.fullmatch(network.source):
        if not Path(network.source).is_dir() or _describe(network.source, True) != network:
            raise GleaneryError(
                f"A worker on {platform.node()} does not have the reader in {network.source}. "
                "Copy that folder to the same place there."
            )
    return _folder(_ready(network, quiet))


def _describe(source: str, answers: bool) -> Network:
    folder = Path(source).expanduser()
    digest = blake2b(f"{CONVERSION} {REVISIONS.get(source)}".encode(), digest_size=6)
    if source not in REVISIONS and folder.is_dir():
        source = str(folder.resolve())
        for file in sorted(path for path in folder.iterdir() if path.is_file()):
            with file.open("rb") as stream:  # Training changes every part of the weights.
                digest.update(stream.read(2**20))
                stream.seek(max(file.stat().st_size - 2**20, 0))
                digest.update(stream.read())
    elif _REPOSITORY.fullmatch(source):
        digest.update(source.encode())
    else:
        raise GleaneryError(
            f"There is no folder {source!r}. A reader is a folder with a question-answering "
            f"model, or the name of one on Hugging Face, such as {READER}."
        )
    return Network(source, answers, f"{Path(source).name}-{digest.hexdigest()}")


def _folder(network: Network) -> Path:
    return cache_folder() / network.name


def _ready(network: Network, progress: Progress) -> Network:
    """Convert beside its folder and rename, so that no process ever sees half a network."""
    folder = _folder(network)
    if folder.is_dir():
        return network
    from filelock import FileLock

    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.parent / f"{folder.name}.lock"):
        if not folder.is_dir():
            with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
                _install(network, Path(scratch), progress).rename(folder)
    return network


def _install(network: Network, scratch: Path, progress: Progress) -> Path:
    from gleanery.language.neural.conversion import convert

    what = f"the {'reader' if network.answers else 'model of meaning'}, {network.source}"
    source, target = Path(network.source), scratch / "converted"
    if not source.is_absolute():
        source = scratch / "published"
        try:
            _download(network.source, source, f"Downloading {what} (MB, once)", progress)
        except Exception as error:  # Those of the hub and of its HTTP client share no base class.
            raise GleaneryError(
                f"Couldn't download {what}, from huggingface.co ({_gist(error)}). To work "
                f"offline, copy the folder {network.name} into {scratch.parent} from a machine "
                "that has it, or use --fast, which needs no reader."
            ) from error
    progress(f"Converting {what} (once)", 0, None)
    target.mkdir()
    try:
        convert(source, target, network.answers)
    except Exception as error:  # tokenizers raises plain exceptions.
        raise GleaneryError(
            f"Can't use {what}: {_gist(error)}. It must be a BERT or RoBERTa model for extractive "
            "question answering, with config.json, model.safetensors and its tokenizer's files."
        ) from error
    return target


def _gist(error: Exception) -> str:
    return str(error).strip().partition("\n")[0][:200].rstrip(".")


def _download(repository: str, folder: Path, step: str, progress: Progress) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[type-arg]
        """Reports megabytes, and draws nothing."""

        def __init__(self, *, total: int | None = None, **_: Any) -> None:
            super().__init__(disable=True)
            self._done, self._megabytes = 0.0, (total or 0) // 10**6

        def update(self, n: float | None = 1) -> None:
            self._done += n or 0
            if self._megabytes > 5:
                progress(step, min(int(self._done) // 10**6, self._megabytes), self._megabytes)

    def fetch(*names: str) -> None:
        revision = REVISIONS.get(repository)
        for name in names:
            hf_hub_download(repository, name, revision=revision, local_dir=folder, tqdm_class=Bar)

    progress(step.replace("MB, ", ""), 0, None)
    fetch("config.json", "model.safetensors")
    for names in _VOCABULARIES:
        try:
            return fetch(*names)
        except RemoteEntryNotFoundError:
            continue
