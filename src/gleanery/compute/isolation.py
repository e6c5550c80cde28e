"""Runs a generator in a child process, which may hang, crash or swell without harm to this one."""

import gc
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from typing import Literal, NamedTuple, TypeVar

from gleanery.compute.child import Channel, Child

Item = TypeVar("Item")
Cause = Literal["time", "memory", "crash"]

IDLE_SECONDS = 5
"""A child waits this long for more work, since starting one costs more than most files do."""
WAITING_FACTOR = 5
"""A child that is blocked uses no processor time. It is stopped once it has been silent for this
many times its allowance, which a busy machine won't cause."""
_SECONDS_BETWEEN_LOOKS = 0.1
_OBJECTS_BETWEEN_COLLECTIONS = 100_000
"""A file's objects mostly live to its end, and are then freed without the collector."""
_MESSAGE_BYTES = 1 << 18
"""Items travel together until they are this large."""
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
"""Memory that libraries reserve in advance would count against the allowance."""


class Allowance(NamedTuple):
    seconds: float
    """Of processor time."""
    memory: int
    """Bytes."""


class Stopped(Exception):
    """The child didn't finish."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


def isolated(
    work: Callable[..., Iterable[Item]], arguments: tuple[object, ...], allowance: Allowance
) -> Iterator[Item]:
    """The items of `work(*arguments)`, as they come. Its exceptions are raised here.

    `work` is a module's function, and all that passes either way can be pickled.
    """
    child, ended, crew = _take(), False, _crew.get(None)
    try:
        if crew:
            crew.enrol(child)
        child.begin(pickle.dumps((work, arguments)), allowance)
        while not ended:
            items, ended, error = child.next_items()
            if not ended:  # The child is freed for other work before its last items are used.
                yield from map(pickle.loads, items)
    finally:
        if crew:
            crew.release(child)
        if ended and not isinstance(error, MemoryError):
            child.rest()
        else:
            child.stop()
    yield from map(pickle.loads, items)
    if error:
        raise Stopped("memory") if isinstance(error, MemoryError) else error


class Crew:
    """Threads from which `isolated` work runs side by side. Closing it ends that work at once."""

    def __init__(self, count: int) -> None:
        self._threads = ThreadPoolExecutor(count)
        self._busy: set[_Limited] = set()
        self._lock, self._closed = threading.Lock(), False

    def submit(self, call: Callable[[], Item]) -> Future[Item]:
        context = copy_context()
        context.run(_crew.set, self)
        return self._threads.submit(context.run, call)

    def enrol(self, child: "_Limited") -> None:
        with self._lock:
            if self._closed:
                raise Stopped("crash")
            self._busy.add(child)

    def release(self, child: "_Limited") -> None:
        with self._lock:
            self._busy.discard(child)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for child in self._busy:
                child.stop()
        self._threads.shutdown(cancel_futures=True)


def renew(seconds: float) -> None:
    """For `work` to call before a slow step: its time starts again, with so much more."""
    if _parent:
        _parent.send(float(seconds))


_parent: Channel | None = None
_crew: ContextVar[Crew] = ContextVar("crew")
_Message = tuple[list[bytes], bool, Exception | None]
"""Some pickled items, whether they are the last, and what was raised after them."""


class _Limited(Child):
    """A child that is killed when it exceeds its job's allowance, or has long had no job."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._allowance: Allowance | None = None
        self._cause: Cause = "crash"
        self._awaited = False
        self._used = self._silent = self._rested = 0.0
        super().__init__(_serve, _ONE_THREAD, subprocess.DEVNULL)

    @property
    def alive(self) -> bool:
        return self._cause == "crash" and self._process.poll() is None

    def begin(self, job: bytes, allowance: Allowance) -> None:
        with self._lock:
            self._allowance, self._used = allowance, 0.0
        self.send((job, allowance.memory))

    def next_items(self) -> _Message:
        self._silent, self._awaited = 0.0, True
        while isinstance(received := self.receive(), float):
            with self._lock:
                self._used, self._silent = -received, -WAITING_FACTOR * received
        message: _Message | None = received
        self._silent, self._awaited = 0.0, False
        if not message:
            raise Stopped(self._cause)
        return message

    def rest(self) -> None:
        with self._lock:
            self._allowance, self._rested = None, 0.0
        _idle.append(self)

    def _watch(self) -> None:
        """Enforces the limits. It counts looks, not the clock, so suspension costs no time."""
        import psutil

        with suppress(psutil.NoSuchProcess):
            usage, before = psutil.Process(self._process.pid), 0.0
            while self._process.poll() is None:
                time.sleep(_SECONDS_BETWEEN_LOOKS)
                with self._lock:
                    now = sum(usage.cpu_times()[:2])
                    self._used, before = self._used + now - before, now
                    self._look(usage.memory_info().rss)

    def _look(self, memory: int) -> None:
        if not (allowance := self._allowance):
            self._rested += _SECONDS_BETWEEN_LOOKS
            if self._rested > IDLE_SECONDS:
                with suppress(ValueError):  # Another thread has just taken it.
                    _idle.remove(self)
                    self.stop()
            return
        if self._awaited:
            self._silent += _SECONDS_BETWEEN_LOOKS
        late = self._used > allowance.seconds or self._silent > WAITING_FACTOR * allowance.seconds
        if late or memory > allowance.memory:
            self._cause = "memory" if memory > allowance.memory else "time"
            self._process.kill()


_idle: list[_Limited] = []
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_idle.clear)


def _take() -> _Limited:
    with suppress(IndexError):
        while not (child := _idle.pop()).alive:
            child.stop()
        return child
    return _Limited()


def _serve(parent: Channel) -> None:
    global _parent
    _parent = parent
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    for job, memory in parent:
        _limit_memory(memory)
        for message in _messages(job):
            parent.send(message)


def _limit_memory(most: int) -> None:
    """Where the system can't refuse more at once, the parent's watch does so soon after."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        soft = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _messages(job: bytes) -> Iterator[_Message]:
    items: list[bytes] = []
    size, raised = 0, None
    try:
        work, arguments = pickle.loads(job)
        for item in work(*arguments):
            items.append(pickle.dumps(item))
            size += len(items[-1])
            if size >= _MESSAGE_BYTES:
                yield items, False, None
                items, size = [], 0
    except Exception as error:
        raised = _portable(error)
    yield items, True, raised


def _portable(error: Exception) -> Exception:
    """The error, or a stand-in for one that doesn't survive pickling."""
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(f"{type(error).__name__}: {error}")
    return copy
