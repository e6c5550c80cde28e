"""A job's process. It reads its order from standard input, and reports in lines of JSON."""

import json
import os
import sys
import threading
import time

from pydantic import TypeAdapter

from gleanery.api import KnowledgeBase
from gleanery.core.errors import GleaneryError
from gleanery.ui.tasks import AnyTask, Task
from gleanery.ui.uploads import Uploads
from gleanery.ui.wording import plain

SECONDS_BETWEEN_REPORTS = 0.1


class _Channel:
    """Takes standard output for itself, so that nothing a library prints is read as a report."""

    def __init__(self) -> None:
        self._file = os.fdopen(os.dup(1), "w", buffering=1)
        os.dup2(2, 1)
        self._last = ("", 0.0)

    def send(self, **message: object) -> None:
        self._file.write(json.dumps(message) + "\n")

    def __call__(self, step: str, done: int, total: int | None) -> None:
        now = time.monotonic()
        if step != self._last[0] or done == total or now - self._last[1] > SECONDS_BETWEEN_REPORTS:
            self._last = step, now
            self.send(progress=(step, done, total))


def _end_with_server(pipe: int) -> None:
    """The server holds the pipe open for as long as it lives, however it dies."""
    os.read(pipe, 1)
    os._exit(1)


def main() -> None:
    order, channel = json.loads(sys.stdin.readline()), _Channel()
    threading.Thread(target=_end_with_server, args=(os.dup(0),), daemon=True).start()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    task: Task = TypeAdapter(AnyTask).validate_python(order.pop("task"))
    kb = KnowledgeBase(**order, progress=channel)
    try:
        channel.send(result=task.run(kb, Uploads(kb.path)))
    except (GleaneryError, OSError) as error:
        channel.send(error=plain(str(error), kb.path))


if __name__ == "__main__":
    main()
