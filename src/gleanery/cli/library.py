"""The way into the library, with progress shown."""

import gc
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from gleanery.api import KnowledgeBase
from gleanery.cli import progress


@contextmanager
def opened(path: str | None, **setup: Any) -> Iterator[KnowledgeBase]:
    """Progress is shown until the block ends, so print after it."""
    with progress.shown() as shown:
        yield KnowledgeBase(path, **setup, **shown)


def for_mining(path: str | None, **setup: Any) -> AbstractContextManager[KnowledgeBase]:
    """With no garbage collection from here on: the process ends soon after mining, and a
    collection then would take seconds. spaCy would undo `gc.disable()` as it loads a model."""
    gc.set_threshold(0)
    return opened(path, **setup)
