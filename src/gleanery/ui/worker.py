"""What a job's process does. It is sent its order, and reports progress and then the outcome."""

import os
import time
from functools import partial

from pydantic import TypeAdapter

from gleanery.api import Answer, Channel, GleaneryError, KnowledgeBase, Note, own_heading, sheets
from gleanery.ui.messages import PageWording
from gleanery.ui.tasks import AnyTask, Task
from gleanery.ui.uploads import Uploads

PROVISIONAL_ROWS = 20
SECONDS_BETWEEN_REPORTS = 0.1
SECONDS_TO_CANCEL = 5
"""Between a notice of what will be sent and the sending."""


class _Progress:
    def __init__(self, server: Channel) -> None:
        self._server = server
        self._last = ("", 0.0)

    def __call__(self, step: str, done: int, total: int | None) -> None:
        now = time.monotonic()
        if isinstance(step, Note):
            self._server.send({"notice": str(step)})
            time.sleep(SECONDS_TO_CANCEL)
        elif (
            step != self._last[0] or done == total or now - self._last[1] > SECONDS_BETWEEN_REPORTS
        ):
            self._last = step, now
            self._server.send({"progress": (step, done, total)})


def _preview(server: Channel, answer: Answer) -> None:
    table = answer.sheets[0]
    names = [column.name for column in table.columns]
    rows = [
        [*("; ".join(map(sheets.shown, row.fields.get(name, ()))) for name in names), row.status]
        for row in table.facts[:PROVISIONAL_ROWS]
    ]
    server.send({"provisional": {"columns": [*names, own_heading("status", names)], "rows": rows}})


def main(server: Channel) -> None:
    if not os.environ.get("GLEANERY_LLM_KEY_FOR", "").strip():
        # Whoever has the token can name any address, and the key may not be theirs.
        os.environ.pop("GLEANERY_LLM_KEY", None)
    order = server.receive()
    task: Task = TypeAdapter(AnyTask).validate_python(order.pop("task"))
    kb = KnowledgeBase(**order, progress=_Progress(server), preview=partial(_preview, server))
    try:
        server.send({"result": task.run(kb, Uploads(kb.path))})
    except (GleaneryError, OSError) as error:
        server.send({"error": PageWording(kb.path)(error)})
    except Exception as error:
        server.send({"error": f"A fault in the program ended the job: {error!r}."})
        raise
