"""A map over batches: in this process, in worker processes, or on a cluster.

The work and each batch are pickled, so they hold data, and no connection or path into the knowledge
base.
"""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, Self, TypeVar

from gleanery.compute import jobs

Batch = TypeVar("Batch")
Result = TypeVar("Result")

MOST_DEFAULT_WORKERS = 4
"""Each worker holds its own copy of the parser, about 200 MB."""
FEWEST_BATCHES = 6
"""Fewer batches than this are done here sooner than local workers can start."""


class Pool:
    """Starts its workers when a job first needs them, and stops them on leaving its `with`."""

    def __init__(self, workers: int | None = None, cluster: str | None = None) -> None:
        self._count, self._cluster = workers, cluster
        self._workers: jobs.Workers | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._workers:
            self._workers.close()
            self._workers = None

    def expect(self, batches: int) -> None:
        """If that many will come, even the small jobs before them go to local workers."""
        if not self._cluster:
            self._workers_for(batches)

    def batch_size(self, items: int, most: int) -> int:
        """Smaller than `most` if that shares a short job evenly among workers that are running."""
        return min(max(items // self._workers.room, most // 4, 1), most) if self._workers else most

    def map(self, work: Callable[[Batch], Result], batches: Iterable[Batch]) -> Iterator[Result]:
        """Each batch's result, in order. Only a few batches for each worker are taken ahead.

        `work` must have no side effects: a batch whose worker dies is done again.
        """
        import cloudpickle

        rest = iter(batches)
        first = deque(islice(rest, FEWEST_BATCHES))
        workers = self._workers_for(len(first))
        batches = chain((first.popleft() for _ in range(len(first))), rest)
        if not workers:
            yield from map(work, batches)
            return
        function = cloudpickle.dumps(work)
        running: deque[Any] = deque()
        for batch in batches:
            running.append(workers.submit(function, pickle.dumps(batch)))
            while len(running) > workers.room:
                yield jobs.result(workers.outcome(running.popleft()))
        while running:
            yield jobs.result(workers.outcome(running.popleft()))

    def _workers_for(self, batches: int) -> jobs.Workers | None:
        if self._workers or not batches:
            return self._workers
        if self._cluster:
            from gleanery.compute.cluster import Cluster

            self._workers = Cluster(self._cluster)
        elif batches >= FEWEST_BATCHES:
            from gleanery.compute.processes import Processes, cores

            count = self._count or min(cores(), MOST_DEFAULT_WORKERS)
            self._workers = Processes(count) if count > 1 else None
        return self._workers
