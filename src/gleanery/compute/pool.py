"""A map over batches, in this process or in worker processes."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager
from multiprocessing import resource_tracker
from typing import Any, Self, TypeVar

from gleanery.core.errors import GleaneryError

Batch = TypeVar("Batch")
Result = TypeVar("Result")

MOST_DEFAULT_WORKERS = 4
"""Each worker holds its own copy of the parser, about 300 MB."""
FEWEST_BATCHES = 6
"""Fewer batches than this are done here sooner than workers can start."""


class Pool:
    """Starts its workers when a job first needs them, and stops them on leaving its `with`."""

    def __init__(self, workers: int | None = None) -> None:
        self._workers = workers
        self._executor: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._executor:
            self._executor.shutdown(kill_workers=True)
            self._executor = None

    def map(self, work: Callable[[Batch], Result], batches: Sequence[Batch]) -> Iterator[Result]:
        """Each batch's result, in order, with a bounded number of batches in flight."""
        # Unlike multiprocessing, loky needs no `if __name__ == "__main__"` in a user's script.
        import loky

        workers = self._workers or min(loky.cpu_count(), MOST_DEFAULT_WORKERS)
        if workers == 1 or (not self._executor and len(batches) < FEWEST_BATCHES):
            yield from map(work, batches)
            return
        if not self._executor:
            self._executor = loky.ProcessPoolExecutor(
                workers, initializer=_serve, initargs=(os.getpid(),)
            )
        running: deque[Future[Result]] = deque()
        try:
            for batch in batches:
                with _interrupts_held():
                    running.append(self._executor.submit(work, batch))
                if len(running) > 3 * workers:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        except BrokenExecutor as error:
            raise GleaneryError(
                "A worker process died, perhaps for lack of memory. The work done so far is "
                "kept: run the command again, with fewer --workers if it happens again."
            ) from error


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker inherits this, so Ctrl-C can't give it a traceback before it reaches `_serve`."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it later would lift the hold.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
