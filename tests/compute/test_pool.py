import os

import psutil
import pytest

from gleanery import GleaneryError
from gleanery.compute.pool import FEWEST_BATCHES, Pool


def test_workers_keep_the_order_and_end_with_the_pool():
    with Pool(2) as pool:
        results = list(pool.map(lambda n: (n * n, os.getpid()), range(40)))
    squares, workers = zip(*results, strict=True)
    assert list(squares) == [n * n for n in range(40)]
    assert os.getpid() not in workers
    assert not any(map(psutil.pid_exists, workers))


@pytest.mark.parametrize(("workers", "batches"), [(1, 40), (2, FEWEST_BATCHES - 1)])
def test_one_worker_or_a_small_job_starts_no_process(workers, batches):
    with Pool(workers) as pool:
        assert set(pool.map(lambda _: os.getpid(), range(batches))) == {os.getpid()}


def test_a_workers_error_reaches_the_caller():
    def refuse(batch):
        raise GleaneryError(f"no model for batch {batch}")

    with Pool(2) as pool, pytest.raises(GleaneryError, match="no model for batch 0"):
        list(pool.map(refuse, range(10)))


def test_a_workers_death_is_explained():
    with Pool(2) as pool, pytest.raises(GleaneryError, match="worker process died"):
        list(pool.map(lambda _: os._exit(1), range(10)))
