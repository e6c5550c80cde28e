"""Running a network on one text at a time.

Activations are scaled to eight bits by their largest, so in a batch an output would depend on the
other texts.
"""

import json
import os
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from gleanery.core.errors import GleaneryError
from gleanery.language.neural.networks import Network, locate

MOST_TOKENS = 448
LONGEST_ANSWER = 40
"""In tokens."""
MOST_SPANS = 10
LEAST_SHARE = 0.005


class _Session:
    def __init__(self, network: Network) -> None:
        # ONNX Runtime reports its use to its maker unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # The other cores are for other workers.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        folder = locate(network)
        try:
            self.tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
            self._runtime = onnxruntime.InferenceSession(
                folder / "model.onnx", options, ["CPUExecutionProvider"]
            )
        except Exception as error:  # Both libraries raise plain exceptions.
            raise GleaneryError(
                f"The model in {folder} is damaged. Delete that folder to have it made again."
            ) from error
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(MOST_TOKENS)
        self.tokenizer.encode_special_tokens = True  # A document's "</s>" is only text.

    def run(self, tokens: Encoding) -> NDArray[np.float32]:
        rows = {"ids": tokens.ids, "places": range(len(tokens)), "parts": tokens.type_ids}
        inputs = {name: np.array([row], dtype=np.int64) for name, row in rows.items()}
        output: NDArray[np.float32] = self._runtime.run(None, inputs)[0][0]
        return output


_session = cache(_Session)


def answer_batch(network: Network, asked: Sequence[str]) -> list[bytes]:
    """For each question with its passage on the next line, as the cache keeps it: the log odds
    that the passage has an answer, and the likeliest answers as (start, end, share)."""
    session = _session(network)
    pairs = (each.partition("\n") for each in asked)
    encodings = (session.tokenizer.encode(question, passage) for question, _, passage in pairs)
    answers = (_spans(tokens, session.run(tokens)) for tokens in encodings)
    return [json.dumps(answer, separators=(",", ":")).encode() for answer in answers]


def _spans(tokens: Encoding, scores: NDArray[np.float32]) -> tuple[float, list[Any]]:
    inside = [at for at, part in enumerate(tokens.sequence_ids) if part == 1]
    if not inside:
        return -99, []
    starts, ends = scores[inside].astype(np.float64).T
    pairs = starts[:, None] + ends[None, :]
    shares = np.tril(np.triu(np.exp(pairs - np.triu(pairs).max())), LONGEST_ANSWER)
    total = shares.sum()
    odds = np.log(total) + np.triu(pairs).max() - scores[0].sum()
    offsets = tokens.offsets
    best = np.argsort(-shares, axis=None, kind="stable")[:MOST_SPANS]
    spans = [
        (offsets[inside[first]][0], offsets[inside[last]][1], round(share, 3))
        for first, last in zip(*np.unravel_index(best, shares.shape), strict=True)
        if (share := float(shares[first, last] / total)) >= LEAST_SHARE
    ]
    return round(float(odds), 2), spans


def vector_batch(network: Network, texts: Sequence[str]) -> list[bytes]:
    """Each text's mean token vector, as the cache keeps it: a signed byte for each dimension."""
    session = _session(network)
    means = (session.run(session.tokenizer.encode(text)).mean(axis=0) for text in texts)
    return [np.rint(127 * mean / np.abs(mean).max()).astype(np.int8).tobytes() for mean in means]
