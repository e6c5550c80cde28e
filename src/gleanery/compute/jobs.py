"""A function and a batch as they travel to a worker, and the outcome as it comes back."""

import pickle
import traceback
from functools import lru_cache
from typing import Any, Protocol


class Workers(Protocol):
    """Local processes, or a cluster."""

    room: int
    """How many batches keep them all busy."""

    def submit(self, work: bytes, batch: bytes) -> Any:
        """Start on a batch, and give a ticket for it."""

    def outcome(self, ticket: Any) -> bytes:
        """Wait for what `perform` gave, on another worker if the first one died."""

    def close(self) -> None: ...


IN_FLIGHT = 3
"""Batches for each worker: one at work, and two to cover the wait for an earlier, slower one."""

_function = lru_cache(maxsize=2)(pickle.loads)
"""A function may bring a whole model, which the next batch needs too."""


def perform(work: bytes, batch: bytes) -> bytes:
    try:
        return pickle.dumps((_function(work)(pickle.loads(batch)), None))
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def result(outcome: bytes) -> Any:
    value, error = pickle.loads(outcome)
    if error:
        raise error
    return value
