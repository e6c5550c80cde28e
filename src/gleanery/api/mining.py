"""What every miner is run with."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gleanery.compute.pool import Pool
from gleanery.core.protocols import Progress


@dataclass(frozen=True)
class Mining:
    path: Path
    model_name: str | None
    workers: int | None
    progress: Progress
    cluster: str | None = None
    reader_name: str | None = None

    def pool(self) -> Pool:
        return Pool(self.workers, self.cluster)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Mining makes millions of small cyclic objects that all stay alive until it ends.

    `gc.disable()` would not last: spaCy calls `gc.enable()` whenever it loads a model.
    """
    threshold = gc.get_threshold()[0]
    gc.set_threshold(0)
    try:
        yield
    finally:
        if threshold:
            gc.set_threshold(threshold)
