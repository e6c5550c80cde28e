"""Long work, one job at a time, each in a process of its own that can be ended."""

import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import IO, Any, Literal

from gleanery.core.errors import GleaneryError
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
    result: Mapping[str, Any] = field(default_factory=dict)
    error: str = ""
    started: float = 0
    ended: float = 0

    @property
    def active(self) -> bool:
        return self.state in ("waiting", "running")

    def to_dict(self) -> dict[str, Any]:
        own = ("id", "state", "step", "done", "total", "result", "error")
        seconds = self.started and (self.ended or time.monotonic()) - self.started
        about = {"kind": self.task.kind, "title": self.task.title(), "seconds": round(seconds)}
        return {name: getattr(self, name) for name in own} | about


class Jobs:
    """Jobs run in the order given, so a question sees the documents that were added before it."""

    def __init__(self, settings: Mapping[str, object]) -> None:
        self._settings = settings
        self._jobs: dict[int, Job] = {}
        self._ids = count(1)
        self._changed = threading.Condition()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def every(self) -> list[Job]:
        with self._changed:
            return list(self._jobs.values())

    def find(self, id: int) -> Job | None:
        return self._jobs.get(id)

    def submit(self, task: Task, clear_up: Callable[[Job], None]) -> Job:
        with self._changed:
            for old in self.every():
                if old.active and old.task == task and old is self.every()[-1]:
                    return old
                if old.task.gives_way:
                    self.cancel(old)
            for old in [job for job in self.every() if not job.active][:-MOST_REMEMBERED]:
                del self._jobs[old.id]
            job = Job(next(self._ids), task, clear_up)
            self._jobs[job.id] = job
            self._changed.notify()
            return job

    def cancel(self, job: Job) -> None:
        """Every write is a transaction and the process's workers follow it, so killing is safe."""
        with self._changed:
            if job.state == "running" and self._process:
                self._process.kill()
            elif job.state == "waiting":
                _clear_up(job)
            if job.active:
                job.state = "cancelled"

    def close(self) -> None:
        with self._changed:
            self._closed = True
            for job in self.every():
                self.cancel(job)
            self._changed.notify()
        self._thread.join()

    def _work(self) -> None:
        while job := self._next():
            outcome: dict[str, Any]
            try:
                with tempfile.TemporaryFile() as log:
                    outcome = self._run(job, log)
            except OSError as error:
                outcome = {"error": f"The work couldn't be started: {error}"}
            with self._changed:
                job.ended, self._process = time.monotonic(), None
                job.result, job.error = outcome.get("result", {}), outcome.get("error", "")
                _clear_up(job)
                if job.active:
                    job.state = "failed" if job.error else "done"

    def _next(self) -> Job | None:
        with self._changed:
            while not self._closed:
                for job in self._jobs.values():
                    if job.state == "waiting":
                        job.state, job.started = "running", time.monotonic()
                        return job
                self._changed.wait()
        return None

    def _run(self, job: Job, log: IO[bytes]) -> dict[str, Any]:
        with self._changed:
            if not job.active:
                return {}
            # In a session of its own, Ctrl-C reaches only the server, which then ends it.
            self._process = process = subprocess.Popen(
                [sys.executable, "-P", "-m", "gleanery.ui.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                start_new_session=True,
            )
        assert process.stdin and process.stdout
        order = {**self._settings, "task": job.task.model_dump(mode="json")}
        with suppress(BrokenPipeError), process:
            process.stdin.write(json.dumps(order).encode() + b"\n")
            process.stdin.flush()
            for line in process.stdout:
                if not line.endswith(b"\n"):  # It was killed in the middle.
                    break
                message: dict[str, Any] = json.loads(line)
                if "progress" not in message:
                    return message
                job.step, job.done, job.total = message["progress"]
        if not job.active:
            return {}
        log.seek(0)
        sys.stderr.write(log.read().decode(errors="replace"))
        return {"error": _DIED}


def _clear_up(job: Job) -> None:
    try:
        job.clear_up(job)
    except (GleaneryError, OSError) as error:
        job.error = job.error or f"Its uploaded files couldn't be cleared away: {error}"
