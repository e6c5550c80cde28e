"""Long work, one job at a time, each in a process of its own that can be ended."""

import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import count
from typing import Any, Literal

from gleanery.api import Child, GleaneryError
from gleanery.ui import worker
from gleanery.ui.tasks import Task

State = Literal["waiting", "running", "done", "failed", "cancelled"]
MOST_REMEMBERED = 50
_DIED = (
    "The work stopped unexpectedly, perhaps for lack of memory. What was read so far is kept, "
    "so trying again goes on from there."
)


@dataclass
class Job:
    id: int
    task: Task
    clear_up: "Callable[[Job], None]"
    """Called at its end, however it ends."""
    state: State = "waiting"
    step: str = ""
    done: int = 0
    total: int | None = None
    notice: str = ""
    """What it is about to send somewhere, or is sending."""
    provisional: Mapping[str, Any] | None = None
    """While it runs: the `columns` and first `rows` of a table that may yet change."""
    result: Mapping[str, Any] = field(default_factory=dict)
    error: str = ""
    started: float = 0
    ended: float = 0

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    def to_dict(self) -> dict[str, Any]:
        own = ("id", "state", "step", "done", "total", "notice", "provisional", "result", "error")
        seconds = self.started and (self.ended or time.monotonic()) - self.started
        about = {"kind": self.task.kind, "title": self.task.title(), "seconds": round(seconds)}
        return {name: getattr(self, name) for name in own} | about


class Jobs:
    """Jobs run in the order given, so a question sees the documents that were added before it."""

    def __init__(self, settings: Mapping[str, object]) -> None:
        self._settings = settings
        self._jobs: dict[int, Job] = {}
        self._ids = count(1)
        self._lock = threading.RLock()
        self._child: Child | None = None
        self._queue = ThreadPoolExecutor(1)

    def every(self) -> list[Job]:
        with self._lock:
            return list(self._jobs.values())

    def find(self, id: int) -> Job | None:
        return self._jobs.get(id)

    def submit(self, task: Task, clear_up: Callable[[Job], None]) -> Job:
        with self._lock:
            for old in self.every():
                if old.active and old.task == task and old is self.every()[-1]:
                    return old
                if old.task.gives_way:
                    self.cancel(old)
            for old in [job for job in self.every() if not job.active][:-MOST_REMEMBERED]:
                del self._jobs[old.id]
            job = Job(next(self._ids), task, clear_up)
            self._jobs[job.id] = job
            self._queue.submit(self._run, job)
            return job

    def cancel(self, job: Job) -> None:
        """Every write is a transaction and the process's workers follow it, so killing is safe."""
        with self._lock:
            if job.state == "running" and self._child:
                self._child.stop()
            elif job.state == "waiting":
                _clear_up(job)
            if job.active:
                job.state = "cancelled"

    def close(self) -> None:
        with self._lock:
            for job in self.every():
                self.cancel(job)
        self._queue.shutdown()

    def _run(self, job: Job) -> None:
        outcome: dict[str, Any]
        try:
            with self._lock:
                if not job.active:
                    return
                job.state, job.started = "running", time.monotonic()
                self._child = child = Child(worker.main)
            outcome = self._follow(job, child)
        except OSError as error:
            outcome = {"error": f"The work couldn't be started: {error}"}
        with self._lock:
            job.ended, job.provisional, self._child = time.monotonic(), None, None
            job.result, job.error = outcome.get("result", {}), outcome.get("error", "")
            _clear_up(job)
            if job.active:
                job.state = "failed" if job.error else "done"

    def _follow(self, job: Job, child: Child) -> dict[str, Any]:
        child.send({**self._settings, "task": job.task.model_dump(mode="json")})
        outcome = {"error": _DIED}
        for message in child:
            if "notice" in message:
                job.notice = message["notice"]
            elif "provisional" in message:
                job.provisional = message["provisional"]
            elif "progress" in message:
                job.step, job.done, job.total = message["progress"]
            else:
                outcome = message
                break
        child.stop()
        with self._lock:
            return outcome if job.active or "result" in outcome else {}


def _clear_up(job: Job) -> None:
    try:
        job.clear_up(job)
    except (GleaneryError, OSError) as error:
        job.error = job.error or f"Its uploaded files couldn't be cleared away: {error}"
