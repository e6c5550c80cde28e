"""The reader and the model of meaning, as a miner asks them."""

import json
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gleanery.compute.pool import Pool
from gleanery.core.protocols import ParseCache, Progress
from gleanery.language.caching import CachedModel
from gleanery.language.neural import inference
from gleanery.language.neural.networks import Network

Vectors = NDArray[np.float32]


class Prediction(NamedTuple):
    odds: float
    """The log odds that the passage answers the question at all."""
    spans: list[tuple[int, int, float]]
    """If it does: the likeliest answers' offsets, each with its probability."""


class Oracle:
    """Runs both models on texts, each with the id of a document that its output is erased with."""

    def __init__(
        self, reader: Network, meaning: Network, cache: ParseCache, pool: Pool, progress: Progress
    ) -> None:
        answering = partial(inference.answer_batch, reader)
        embedding = partial(inference.vector_batch, meaning)
        self._reader = CachedModel(reader.name, answering, 16, cache, pool, progress)
        self._meaning = CachedModel(meaning.name, embedding, 128, cache, pool, progress)

    def answers(self, asked: Sequence[tuple[str, str, str]], step: str) -> list[Prediction]:
        """The answer to each (document id, question, passage)."""
        texts = [
            (id, f"{' '.join(question.split())}\n{passage}") for id, question, passage in asked
        ]
        outputs = self._reader.outputs(texts, step, len(texts))
        return [Prediction(*json.loads(output)) for output in outputs]

    def vectors(self, texts: Sequence[tuple[str, str]], step: str) -> Vectors:
        """A row of length one for each (document id, text). Like meanings have like rows."""
        outputs = list(self._meaning.outputs(texts, step, len(texts)))
        rows = np.frombuffer(b"".join(outputs), np.int8).astype(np.float32)
        rows = rows.reshape(len(texts), -1) if texts else np.zeros((0, DIMENSIONS), np.float32)
        return unit(rows)


DIMENSIONS = 384


def unit(vectors: Vectors) -> Vectors:
    """Scaled to length one."""
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled
