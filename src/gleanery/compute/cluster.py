"""Workers on other machines, through a Dask scheduler.

A worker compares its digest of the code with the command's on every batch, so start the workers
again after an edit. A command that needs no work done never connects.
"""

import re
import time
import warnings
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any

from gleanery.compute import jobs
from gleanery.core import program
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.notes import Note

SECONDS_TO_CONNECT = 3
"""A scheduler that runs answers in milliseconds."""
SECONDS_TO_REPLY = 60
"""A scheduler that others share may be busy for a while."""
SECONDS_WITHOUT_WORKERS = 30
"""Time for a machine's only worker to be started again."""
_SECONDS_BETWEEN_LOOKS = 1.0
_LARGE_FUNCTION = 100_000
"""In bytes. One that brings a model is sent to each worker once, and not with every batch."""
_ADDRESS = re.compile(r"(?:(?:tcp|tls)://)?(?:[\w.-]+|\[[\da-fA-F:]+\]):(\d{1,5})")
_KEPT = "The parses done so far are kept"


def scheduler_address(given: object) -> str:
    address = str(given).strip().rstrip("/")
    if not (parts := _ADDRESS.fullmatch(address)) or not 0 < int(parts[1]) < 2**16:
        raise UsageError(
            f"{address!r} is not the address of a Dask scheduler. Give the one that "
            "`dask scheduler` prints, such as tcp://10.0.0.5:8786."
        )
    return address


class Cluster:
    def __init__(self, address: str) -> None:
        self._address = scheduler_address(address)
        try:
            import distributed
        except ImportError as error:
            raise GleaneryError(
                Note("no-dask", "{option.cluster} needs Dask. Run `pip install distributed`.")
            ) from error
        self._dask: Any = distributed
        self._version, self._task = program.worker_digest(), _task()
        self._work: tuple[bytes, Any] = b"", b""
        self._client = self._connect()
        self.room = 0
        try:
            with self._explained():
                self._await_workers()
        except BaseException:
            self.close()
            raise

    def submit(self, work: bytes, batch: bytes) -> Any:
        with self._explained():
            if work is not self._work[0]:
                # Unlike scattered data, a task's result is made again if its worker dies.
                large = len(work) > _LARGE_FUNCTION
                self._work = work, self._client.submit(bytes, work, pure=False) if large else work
            return self._client.submit(self._task, self._version, self._work[1], batch, pure=False)

    def outcome(self, ticket: Any) -> bytes:
        with self._explained():
            while True:
                if time.monotonic() > self._next_look:
                    self._await_workers()
                with suppress(TimeoutError):
                    return zlib.decompress(_accepted(ticket.result(_SECONDS_BETWEEN_LOOKS)))

    def close(self) -> None:
        """The scheduler drops a client's unfinished tasks when it goes, however it goes."""
        with suppress(OSError, CancelledError):
            self._client.close(timeout=SECONDS_TO_CONNECT)

    def _connect(self) -> Any:
        from distributed import Client

        class ImpatientClient(Client):
            def start(self, **options: Any) -> None:
                """Dask's `timeout` doesn't cover the wait for a greeting, which a port of another
                kind never sends. The scheduler's dashboard, at the next number, is one."""
                base: Any = super()
                try:
                    base.start(callback_timeout=SECONDS_TO_CONNECT + 1, **options)
                except TimeoutError:
                    base.close()
                    raise TimeoutError("the port is open, but silent") from None

        connect: Any = ImpatientClient
        try:
            return connect(
                self._address, timeout=SECONDS_TO_CONNECT, set_as_default=False, name="gleanery"
            )
        except (OSError, RuntimeError, TypeError, AssertionError) as error:
            raise GleaneryError(
                Note(
                    "no-scheduler",
                    "No Dask scheduler answers at {address} ({cause}). Start one with "
                    "`dask scheduler` and give the address that it prints, or leave "
                    "{option.cluster} out.",
                    address=self._address,
                    cause=str(error),
                )
            ) from error

    def _await_workers(self) -> None:
        """Waits until there is a worker, and counts them: they may come and go at any time."""
        limit = time.monotonic() + SECONDS_WITHOUT_WORKERS
        while not (
            threads := sum(self._client.nthreads(callback_timeout=SECONDS_TO_REPLY).values())
        ):
            if time.monotonic() > limit:
                raise GleaneryError(
                    f"The scheduler at {self._address} has had no worker for "
                    f"{SECONDS_WITHOUT_WORKERS} seconds. Start some with "
                    f"`dask worker {self._address} --nworkers auto --nthreads 1`."
                )
            time.sleep(_SECONDS_BETWEEN_LOOKS / 10)
        self.room = jobs.IN_FLIGHT * threads
        self._next_look = time.monotonic() + _SECONDS_BETWEEN_LOOKS

    @contextmanager
    def _explained(self) -> Iterator[None]:
        lost = GleaneryError(
            f"The connection to the scheduler at {self._address} was lost. {_KEPT}: start it "
            "again, and try again."
        )
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Sending large graph")
                yield
        except self._dask.KilledWorker as error:
            raise GleaneryError(
                f"Several of the cluster's workers died on the same work, perhaps for lack of "
                f"memory. {_KEPT}: raise their --memory-limit, and try again."
            ) from error
        except Exception as error:  # What Dask raises depends on when it notices.
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise lost from error
            raise


def _accepted(answer: bytes | str) -> bytes:
    if isinstance(answer, str):
        raise GleaneryError(
            f"The cluster's worker {answer}, so its results could differ. Install this "
            "machine's copy of Gleanery there, and start the worker again."
        )
    return answer


def _task() -> Callable[..., bytes | str]:
    """The function that a worker runs. Being local, it travels as code: the scheduler needs no
    Gleanery, and a worker's version is checked before any of it is relied on."""

    def gleanery(version: str, work: bytes, batch: bytes) -> bytes | str:
        import platform

        try:
            from gleanery.compute.jobs import perform
            from gleanery.core.program import worker_digest
        except ImportError as error:
            return f"on {platform.node()} has no Gleanery, or another version ({error})"
        if worker_digest() != version:
            return f"on {platform.node()} has another version of Gleanery"
        return zlib.compress(perform(work, batch), 1)

    return gleanery
