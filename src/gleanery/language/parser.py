"""Tagging and dependency parsing: in batches, in worker processes, and only once a sentence."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from hashlib import blake2b
from typing import NamedTuple

from gleanery.compute.pool import Pool
from gleanery.core.protocols import ParseCache, Progress
from gleanery.language.model import Model

BATCH = 192
"""Sentences sent to a worker at once: a quarter second's work, which is all that Ctrl-C loses."""


class Word(NamedTuple):
    """A token as the model gave it."""

    start: int
    end: int
    tag: str
    dep: str
    head: int
    entity: str
    """The entity's label after `B` at its first token and `I` at the others; else empty."""


class Parser:
    def __init__(self, model: Model, cache: ParseCache, pool: Pool, progress: Progress) -> None:
        self.model, self.cache, self.pool, self._progress = model, cache, pool, progress

    def parse(self, sentences: Sequence[tuple[str, str]], step: str) -> Iterator[list[Word]]:
        """The words of each (document id, sentence), in order."""
        digests = [
            blake2b(f"{self.model.name}\0{text}".encode(), digest_size=16).digest()
            for _, text in sentences
        ]
        parses = dict(self.cache.load(digests))
        new = {d: s for d, s in zip(digests, sentences, strict=True) if d not in parses}
        waiting = list(new)
        batches = [waiting[at : at + BATCH] for at in range(0, len(waiting), BATCH)]
        texts = [[new[digest][1] for digest in batch] for batch in batches]
        results = zip(batches, self.pool.map(partial(parse_batch, self.model), texts), strict=True)
        done = 0
        for digest in digests:
            while digest not in parses:
                self._progress(step, done, len(new))
                fresh = dict(zip(*next(results), strict=True))
                self.cache.save((d, new[d][0], parse) for d, parse in fresh.items())
                parses |= fresh
                done += len(fresh)
            yield list(map(Word._make, json.loads(parses[digest])))
        if new:
            self._progress(step, done, len(new))


def parse_batch(model: Model, texts: Sequence[str]) -> list[bytes]:
    """As the cache keeps them."""
    from gleanery.language.inference.pipeline import running

    with running(model) as pipeline:
        parses = pipeline.parse(texts)
    return [json.dumps(parse, separators=(",", ":")).encode() for parse in parses]
