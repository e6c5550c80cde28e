"""The child's side of `isolation`, and the frames that the two exchange."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from typing import IO, NamedTuple

FRAME_BYTES = 1 << 18
"""Items travel together until they are this large."""
_LENGTH_BYTES = 8
_PR_SET_PDEATHSIG = 1


class Ending(NamedTuple):
    error: Exception | None


def send(stream: IO[bytes], frame: bytes) -> None:
    stream.write(len(frame).to_bytes(_LENGTH_BYTES))
    stream.write(frame)
    stream.flush()


def receive(stream: IO[bytes]) -> bytes:
    """Empty once the other side is gone."""
    length = int.from_bytes(stream.read(_LENGTH_BYTES))
    frame = stream.read(length)
    return frame if len(frame) == length else b""


def serve(parent: int) -> None:
    """Does the jobs that come on standard input. Ctrl-C is left to the parent."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    end_with(parent)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not land among the frames.
    while request := receive(sys.stdin.buffer):
        job, memory = pickle.loads(request)
        _limit_memory(memory)
        for frame in _frames(job):
            send(answers, frame)


def end_with(parent: int) -> None:
    """Ends this process when its parent dies: on Linux, even while native code holds the GIL."""
    import psutil

    def watch() -> None:
        while psutil.pid_exists(parent) and (sys.platform == "win32" or os.getppid() == parent):
            time.sleep(0.5)
        os._exit(1)

    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=watch, daemon=True).start()


def _limit_memory(most: int) -> None:
    """Where the system can't refuse more at once, the parent's watch does so soon after."""
    if sys.platform == "linux":
        import resource

        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        soft = most if hard == resource.RLIM_INFINITY else min(most, hard)
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def _frames(job: bytes) -> Iterator[bytes]:
    items: list[bytes] = []
    size, ending = 0, Ending(None)
    try:
        work, arguments = pickle.loads(job)
        for item in work(*arguments):
            items.append(pickle.dumps(item))
            size += len(items[-1])
            if size >= FRAME_BYTES:
                yield pickle.dumps((items, None))
                items, size = [], 0
    except Exception as error:
        ending = Ending(_portable(error))
    yield pickle.dumps((items, ending))


def _portable(error: Exception) -> Exception:
    """Some libraries' exceptions don't survive pickling."""
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        return RuntimeError(f"{type(error).__name__}: {error}")
    return copy
