"""What the speed benchmarks share: corpora, plain spaCy, and timing a command."""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import psutil

from gleanery.core.protocols import quiet
from gleanery.language import model

SECONDS_BETWEEN_READINGS = 0.1
SAMPLED_CHARACTERS = 300_000
"""That plain spaCy is timed on: about 15 seconds."""


class Cost(NamedTuple):
    seconds: float
    cpu: float
    peak: int = 0
    """Bytes, of all processes together."""

    def __str__(self) -> str:
        memory = f", {self.peak / 1e6:,.0f} MB" if self.peak else ""
        return f"{self.seconds:.2f} s ({self.cpu:.2f} s of CPU{memory})"

    def over(self, other: "Cost") -> str:
        return f"{self.seconds / other.seconds:.2f} ({self.cpu / other.cpu:.2f} in CPU time)"


def read_lines(corpus: Path, most: int | None) -> list[str]:
    """Of a JSON Lines file, in a seeded random order, so that any first part is a sample."""
    opener = gzip.open if corpus.suffix == ".gz" else open
    with opener(corpus, "rt", encoding="utf-8") as file:
        lines = [line.strip() for line in file if line.strip()]
    random.Random(0).shuffle(lines)
    return lines[:most]


def write_lines(path: Path, lines: Iterable[str]) -> Path:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(line + "\n" for line in lines)
    return path


def texts_of(lines: Iterable[str]) -> list[str]:
    return [json.loads(line)["text"] for line in lines]


def sample_of(texts: Sequence[str]) -> list[str]:
    sample, size = [], 0
    for text in random.Random(0).sample(texts, len(texts)):
        if size < SAMPLED_CHARACTERS:
            sample.append(text)
            size += len(text)
    return sample


@cache
def plain_spacy():
    import spacy

    pipeline = spacy.load(model.find(None, quiet).folder)
    pipeline("A first sentence warms it up.")
    return pipeline


def time_call(call, *arguments):
    """Its cost in this process, and its result."""
    start, cpu = time.perf_counter(), time.process_time()
    result = call(*arguments)
    return Cost(time.perf_counter() - start, time.process_time() - cpu), result


def time_spacy(texts: Sequence[str]) -> Cost:
    """The default `nlp.pipe` in one process, without loading it, scaled up from a sample."""
    sample = sample_of(texts)
    cost, _ = time_call(list, plain_spacy().pipe(sample))
    scale = sum(map(len, texts)) / sum(map(len, sample))
    return Cost(cost.seconds * scale, cost.cpu * scale)


def time_gleanery(*arguments: object) -> Cost:
    return time_python("-m", "gleanery", *arguments)


def time_python(*arguments: object) -> Cost:
    """From start to exit, with the processes that it starts."""
    command = [sys.executable, *map(str, arguments)]
    start, before, peak = time.perf_counter(), os.times(), 0
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdout=log, stderr=log)
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(SECONDS_BETWEEN_READINGS)
        seconds, after = time.perf_counter() - start, os.times()
        if process.returncode:
            log.seek(0)
            sys.exit(f"{' '.join(command)} failed:\n{log.read().decode()[-2000:]}")
    return Cost(seconds, sum(after[2:4]) - sum(before[2:4]), peak)


def resident_bytes(pid: int) -> int:
    """Of a process and its descendants. Pages that they share count once for each."""
    total = 0
    with suppress(psutil.NoSuchProcess):
        root = psutil.Process(pid)
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                total += process.memory_info().rss
    return total
