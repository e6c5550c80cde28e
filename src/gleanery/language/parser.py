"""Tagging and dependency parsing: in batches, in worker processes, and only once a sentence."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from pydantic_core import from_json, to_json

from gleanery.compute.pool import Pool
from gleanery.core.protocols import ParseCache, Progress
from gleanery.language.caching import CachedModel
from gleanery.language.model import Model

BATCH = 192
"""Sentences sent to a worker at once."""


class Word(NamedTuple):
    """A token as the model gave it."""

    start: int
    end: int
    tag: str
    dep: str
    head: int
    entity: str
    """The entity's label after `B` at its first token and `I` at the others; else empty."""


Row = tuple[int, int, str, str, int, str]
"""The fields of a `Word`."""


class Parser:
    def __init__(self, model: Model, cache: ParseCache, pool: Pool, progress: Progress) -> None:
        self.model, self.cache, self.pool, self._progress = model, cache, pool, progress

    def parse(self, sentences: Sequence[tuple[str, str]], step: str) -> Iterator[list[Word]]:
        """The words of each (document id, sentence), in order."""
        return (list(map(Word._make, each)) for each in self.rows(sentences, step, len(sentences)))

    def rows(
        self, sentences: Iterable[tuple[str, str]], step: str, total: int
    ) -> Iterator[list[Row]]:
        """The same as plain rows, for `total` sentences that are taken as they are needed."""
        work = partial(parse_batch, self.model)
        parser = CachedModel(self.model.name, work, BATCH, self.cache, self.pool, self._progress)
        return map(from_json, parser.outputs(sentences, step, total))


def parse_batch(model: Model, texts: Sequence[str]) -> list[bytes]:
    """Parses the sentences, and encodes each as the cache keeps it."""
    from gleanery.language.inference.pipeline import running

    with running(model) as pipeline:
        parses = pipeline.parse(texts)
    return list(map(to_json, parses))
