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

    def pool(self) -> Pool:
        return Pool(self.workers, self.cluster)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Mining makes millions of small cyclic objects that all stay alive until it ends."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()
