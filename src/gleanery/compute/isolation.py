"""Runs a generator in a child process, which may hang, crash or swell without harm to this one."""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple, TypeVar

from gleanery.compute import isolated_child as protocol

Item = TypeVar("Item")

IDLE_SECONDS = 5
"""A child waits this long for more work, since starting one costs more than most files do."""
WAITING_FACTOR = 5
"""A child that is blocked uses no processor time. It is stopped once it has been silent for this
many times its allowance, which a busy machine won't cause."""
_SECONDS_BETWEEN_LOOKS = 0.1
_FRAMES_AHEAD = 2
_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    f"from {protocol.__name__} import serve; serve(int(sys.argv[1]))"
)
"""The user's script is not imported again, so it needs no `if __name__ == "__main__"`."""
_ONE_THREAD = {"OPENBLAS_NUM_THREADS": "1", "ARROW_DEFAULT_MEMORY_POOL": "system"}
"""Memory that libraries reserve in advance would count against the allowance."""


class Allowance(NamedTuple):
    seconds: float
    """Of processor time."""
    memory: int
    """Bytes."""


class Stopped(Exception):
    """The child didn't finish."""

    def __init__(self, cause: Literal["time", "memory", "crash"]) -> None:
        super().__init__(cause)
        self.cause = cause


def isolated(
    work: Callable[..., Iterable[Item]], arguments: tuple[object, ...], allowance: Allowance
) -> Iterator[Item]:
    """The items of `work(*arguments)`, as they come. Its exceptions are raised here.

    `work` is a module's function, and all that passes either way can be pickled.
    """
    child, ending = _take(), None
    try:
        for frame in child.run(pickle.dumps((work, arguments)), allowance):
            items, ending = pickle.loads(frame)
            if ending:
                break  # The child is free for other work before its last items are used.
            yield from map(pickle.loads, items)
    finally:
        if ending and not isinstance(ending.error, MemoryError):
            _rest(child)
        else:
            child.stop()
    yield from map(pickle.loads, items)
    if ending and ending.error:
        raise Stopped("memory") if isinstance(ending.error, MemoryError) else ending.error


class _Child:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.idle_since = 0.0
        self._frames: queue.Queue[bytes] = queue.Queue(_FRAMES_AHEAD)
        started: queue.Queue[Any] = queue.Queue()
        threading.Thread(target=self._attend, args=(started,), daemon=True).start()
        process = started.get()
        if isinstance(process, OSError):
            raise process
        self._process: subprocess.Popen[bytes] = process

    @property
    def alive(self) -> bool:
        return self.owner == os.getpid() and self._process.poll() is None

    def run(self, job: bytes, allowance: Allowance) -> Iterator[bytes]:
        import psutil

        assert self._process.stdin
        try:
            watched = psutil.Process(self._process.pid)
            deadline = sum(watched.cpu_times()[:2]) + allowance.seconds
            protocol.send(self._process.stdin, pickle.dumps((job, allowance.memory)))
            silent = 0.0
            while True:
                try:
                    if not (frame := self._frames.get(timeout=_SECONDS_BETWEEN_LOOKS)):
                        raise Stopped("crash")
                    yield frame
                    silent = 0.0
                except queue.Empty:
                    silent += _SECONDS_BETWEEN_LOOKS
                if watched.memory_info().rss > allowance.memory:
                    raise Stopped("memory")
                used = sum(watched.cpu_times()[:2])
                if used > deadline or silent > WAITING_FACTOR * allowance.seconds:
                    raise Stopped("time")
        except (psutil.NoSuchProcess, OSError) as error:
            raise Stopped("crash") from error

    def stop(self) -> None:
        if self.owner != os.getpid():
            return
        self._process.kill()
        self._process.wait()
        assert self._process.stdin
        with suppress(OSError):
            self._process.stdin.close()

    def _attend(self, started: "queue.Queue[Any]") -> None:
        """Linux ends the child with the thread that started it, so that one lasts as long."""
        try:
            process = subprocess.Popen(
                [sys.executable, "-c", _START, str(self.owner), *map(os.path.abspath, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | _ONE_THREAD,
            )
        except OSError as error:
            started.put(error)
            return
        started.put(process)
        assert process.stdout
        with process.stdout:
            frame = b"-"
            while frame:
                frame = protocol.receive(process.stdout)
                while not self._hand_over(frame):
                    if self._process.stdin and self._process.stdin.closed:
                        return

    def _hand_over(self, frame: bytes) -> bool:
        with suppress(queue.Full):
            self._frames.put(frame, timeout=_SECONDS_BETWEEN_LOOKS)
            return True
        return False


_idle: list[_Child] = []
_lock = threading.Lock()
_sweeper: threading.Thread | None = None


def _take() -> _Child:
    with _lock:
        while _idle:
            if (child := _idle.pop()).alive:
                return child
            child.stop()
    return _Child()


def _rest(child: _Child) -> None:
    global _sweeper
    with _lock:
        child.idle_since = time.monotonic()
        _idle.append(child)
        if not (_sweeper and _sweeper.is_alive()):
            _sweeper = threading.Thread(target=_sweep, daemon=True)
            _sweeper.start()


def _sweep() -> None:
    global _sweeper
    while True:
        time.sleep(1)
        with _lock:
            while _idle and time.monotonic() - _idle[0].idle_since > IDLE_SECONDS:
                _idle.pop(0).stop()
            if not _idle:
                _sweeper = None
                return


@atexit.register
def _stop_idle() -> None:
    with _lock:
        while _idle:
            _idle.pop().stop()
