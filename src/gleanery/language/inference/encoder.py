"""A vector for each token in its context: spaCy's hash embeddings and convolutions."""

from functools import reduce
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from spacy.tokens import Doc

from gleanery.language.inference.batch import Batch, Floats

BLOCK = 192
"""The rows convolved at once, so that every array of a layer stays in the processor's cache."""
MOST_WORDS = 60_000
"""Whose embeddings are kept: 23 MB, and all but a few in a hundred of a corpus's tokens."""


class Encoder:
    def __init__(self, tok2vec: Any) -> None:
        self._embed, encode = tok2vec.get_ref("embed"), tok2vec.get_ref("encode")
        self._gap: int = encode.attrs["pad"]
        self._width: int = encode.get_dim("nO")
        self._layers = [
            _Convolution(layer) for layer in encode.walk(order="dfs_pre") if _is_residual(layer)
        ]
        self._embeddings: dict[tuple[int, ...], bytes] = {}

    def __call__(self, batch: Batch) -> Floats:
        """The gaps between sentences are as wide as a token can see, so none affects another."""
        gaps = np.repeat(np.arange(1, len(batch.lengths) + 1), batch.lengths)
        places = 1 + np.arange(len(batch.words)) + self._gap * gaps
        size = places[-1] + self._gap
        vectors = np.zeros((size + -size % BLOCK + 2, self._width), np.float32)
        vectors[places] = self._embedded(batch)
        spare = np.zeros_like(vectors)
        for layer in self._layers:
            layer(vectors, spare)
            vectors, spare = spare, vectors
        return vectors.take(places, axis=0)

    def _embedded(self, batch: Batch) -> Floats:
        # A sentence that is alone must not even inherit the rounding of earlier batches.
        known = self._embeddings if len(batch.lengths) > 1 else {}
        if len(known) > MOST_WORDS:
            known.clear()
        if new := [word for word in dict.fromkeys(batch.words) if word not in known]:
            strings = batch.vocab.strings
            doc = Doc(batch.vocab, [strings[word[0]] for word in new], [bool(w[2]) for w in new])
            norms: Any = np.array([word[1] for word in new], np.uint64)
            doc.from_array(["NORM"], norms)
            known.update(zip(new, map(bytes, self._embed.predict([doc])[0]), strict=True))
        joined = b"".join(map(known.__getitem__, batch.words))
        return np.frombuffer(joined, np.float32).reshape(-1, self._width)


def _is_residual(layer: Any) -> bool:
    return bool(layer.name.startswith("residual(") and len(layer.layers) == 1)


class _Convolution:
    """Maxout over a token and its two neighbours, normalised and added to the token's vector."""

    def __init__(self, residual: Any) -> None:
        parts = {layer.name: layer for layer in residual.walk()}
        weights = parts["maxout"].get_param("W")
        width, self._pieces, _ = weights.shape
        self._weights = weights.transpose(2, 1, 0).reshape(3 * width, -1).copy()
        self._bias = parts["maxout"].get_param("b").T.ravel()
        self._gain, self._shift = map(parts["layernorm"].get_param, "Gb")

    def __call__(self, vectors: Floats, out: Floats) -> None:
        """The first and last rows are only context."""
        width = vectors.shape[1]
        windows = sliding_window_view(vectors.ravel(), 3 * width)[::width]
        for at in range(0, len(windows), BLOCK):
            pieces = np.ascontiguousarray(windows[at : at + BLOCK]) @ self._weights
            pieces += self._bias
            best = maxout(pieces, self._pieces)
            best -= np.einsum("ij->i", best)[:, None] / width
            best /= np.sqrt(np.einsum("ij,ij->i", best, best) / width + 1e-8)[:, None]
            best *= self._gain
            best += self._shift
            rows = slice(at + 1, at + 1 + BLOCK)
            np.add(best, vectors[rows], out=out[rows])


def maxout(pieces: Floats, count: int) -> Floats:
    """The greatest of `count` pieces that lie side by side."""
    width = pieces.shape[1] // count
    return reduce(np.maximum, (pieces[:, at * width : (at + 1) * width] for at in range(count)))


class Linear:
    def __init__(self, layer: Any) -> None:
        self._weights, self._bias = layer.get_param("W").T.copy(), layer.get_param("b")

    def __call__(self, rows: Floats) -> Floats:
        result: Floats = rows @ self._weights
        result += self._bias
        return result
