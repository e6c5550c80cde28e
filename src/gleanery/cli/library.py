"""The way into the library, which is imported only once a command runs."""

import gc
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TYPE_CHECKING

from gleanery.cli import progress

if TYPE_CHECKING:
    from gleanery.api import KnowledgeBase


@contextmanager
def opened(
    path: str | None,
    model: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    reader: str | None = None,
) -> Iterator["KnowledgeBase"]:
    """Progress is shown until the block ends, so print after it."""
    from gleanery.api import KnowledgeBase

    with progress.shown() as shown:
        yield KnowledgeBase(
            path, model=model, reader=reader, workers=workers, cluster=cluster, progress=shown
        )


def for_mining(
    path: str | None,
    model: str | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    reader: str | None = None,
) -> AbstractContextManager["KnowledgeBase"]:
    """With no garbage collection from here on: the process ends soon after mining, and a
    collection then would take seconds. spaCy would undo `gc.disable()` as it loads a model."""
    gc.set_threshold(0)
    return opened(path, model, workers, cluster, reader)
