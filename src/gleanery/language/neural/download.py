"""Fetching a model's published files from Hugging Face."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from huggingface_hub import constants, get_hf_file_metadata, hf_hub_download, hf_hub_url
from huggingface_hub.errors import HfHubHTTPError, LocalEntryNotFoundError, RemoteEntryNotFoundError
from tqdm import tqdm

from gleanery.language.neural.networks import VOCABULARIES, WEIGHTS

MEGABYTE = 10**6
SMALL = 5
"""A file of at most this many megabytes comes without a report."""


def download(
    repository: str, revision: str | None, folder: Path, report: Callable[[int, int], None]
) -> None:
    """Fetch those of a model's files that exist. `report` gets the megabytes done, and in all.

    A pinned revision is of a public model, so the user's token is not sent for it.
    """
    token = False if revision else None

    def fetch(names: tuple[str, ...]) -> bool:
        try:
            for name in names:
                hf_hub_download(
                    repository,
                    name,
                    revision=revision,
                    token=token,
                    local_dir=folder,
                    tqdm_class=_bar(report),
                )
        except RemoteEntryNotFoundError:
            return False
        except LocalEntryNotFoundError as error:
            # A mirror's 404 lacks the header by which the hub tells of a missing file.
            cause = error.__cause__
            missing = isinstance(cause, HfHubHTTPError) and cause.response.status_code == 404
            if missing and names != WEIGHTS:
                return False
            raise
        return True

    # With no connection this fails at once, where a download would go on trying.
    with suppress(HfHubHTTPError):
        url = hf_hub_url(repository, WEIGHTS[0], revision=revision)
        get_hf_file_metadata(url, token=token, timeout=constants.HF_HUB_ETAG_TIMEOUT)
    if fetch(WEIGHTS):
        any(map(fetch, VOCABULARIES))


def _bar(report: Callable[[int, int], None]) -> Any:
    class Bar(tqdm):  # type: ignore[misc]
        """Draws nothing. The hub counts the bytes that are received and written separately."""

        def __init__(self, *, total: int | None = None, initial: int = 0, **_: Any) -> None:
            super().__init__(disable=True)
            self._written = self._received = initial
            self._megabytes = (total or 0) // MEGABYTE

        def update(self, n: int = 1) -> None:
            self._written += n
            self._report()

        def update_transfer(self, n: int) -> None:
            self._received += n
            self._report()

        def set_transfer_postfix_str(self, *_: Any, **__: Any) -> None:
            """The rate is not shown."""

        def _report(self) -> None:
            if self._megabytes > SMALL:
                done = max(self._written, self._received) // MEGABYTE
                report(min(done, self._megabytes), self._megabytes)

    return Bar
