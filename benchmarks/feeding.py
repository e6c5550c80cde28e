"""How many of a cluster's workers one command can feed, on a scheduler and a worker of its own.

The command alone reads and writes the knowledge base. So the workers that it keeps busy during
a step are their CPU time over its own, whatever their number and speed here.
"""

import json
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import psutil

from gleanery import KnowledgeBase
from gleanery.compute.pool import Pool
from gleanery.core.protocols import quiet
from gleanery.language import model
from gleanery.language.parser import parse_batch

_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
LEAST_SECONDS = 1
"""Of the workers' time in a step, to be worth a line."""


@contextmanager
def cluster(folder: Path) -> Iterator[tuple[str, list[psutil.Process]]]:
    with ExitStack() as stack:

        def start(*arguments: object) -> psutil.Popen:
            command = [sys.executable, "-m", "dask", *arguments, *_LOOPBACK]
            process = psutil.Popen(command, cwd=folder, stderr=subprocess.DEVNULL)
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        file = folder / "scheduler.json"
        scheduler = start("scheduler", "--port", "0", "--scheduler-file", file)
        while not (file.exists() and file.read_text().endswith("}")):
            if scheduler.poll() is not None:
                sys.exit("`dask scheduler` did not start. Run `pip install distributed`.")
            time.sleep(0.1)
        address = json.loads(file.read_text())["address"]
        file.unlink()
        worker = start("worker", address, "--nthreads", "1", "--no-nanny")
        with Pool(cluster=address) as pool:  # Loading the model is no part of any step.
            found = model.find(None, quiet)
            list(pool.map(lambda texts: parse_batch(found, texts), [["It warms up."]]))
        yield address, [worker, psutil.Process(), scheduler]


def measure(folder: Path, corpus: Path, job: Callable[[KnowledgeBase], object]) -> Iterator[str]:
    path = folder / f"fed-{corpus.stem}.db"
    KnowledgeBase(path).add(corpus)
    with cluster(folder) as (address, processes):
        spent: defaultdict[str, np.ndarray] = defaultdict(lambda: np.zeros(3))

        def clocks() -> np.ndarray:
            return np.array([sum(process.cpu_times()[:2]) for process in processes])

        def progress(step: str, done: int, total: int | None) -> None:
            nonlocal last, then
            now = clocks()
            if step == last[0] and done > last[1]:
                spent[step.partition(" “")[0]] += now - then
            last, then = (step, done), now

        last, then = ("", 0), (start := clocks())
        job(KnowledgeBase(path, cluster=address, progress=progress))
        spent["The whole command"] = clocks() - start
    for step, (workers, client, scheduler) in spent.items():
        if workers >= LEAST_SECONDS and client:
            yield (
                f"{step}: feeds {workers / client:.1f} workers (CPU: workers {workers:.1f} s, "
                f"command {client:.1f} s, scheduler {scheduler:.1f} s)"
            )
