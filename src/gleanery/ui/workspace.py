"""What the server holds: a knowledge base, its jobs and uploads, and the answers in use."""

import gc
import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from fastapi import Depends, HTTPException, Request

from gleanery.api import Answer, Asked, Fact, KnowledgeBase, browsing
from gleanery.ui import tasks
from gleanery.ui.jobs import Job, Jobs
from gleanery.ui.messages import PageWording
from gleanery.ui.selections import View
from gleanery.ui.uploads import Uploads

MANY_OBJECTS = 200_000
"""An answer of about 10,000 rows has so many."""


@dataclass(frozen=True)
class Loaded:
    stamp: object
    result: Answer
    views: list[View]

    def item(self, id: str) -> tuple[int, Fact]:
        """With the number of its table."""
        for number, view in enumerate(self.views):
            for at in view.every.facts.with_id(id):
                if at in view.every.places:
                    return number, view.every.facts[at]
        raise HTTPException(404, "This item is no longer in the answer.")

    def view(self, number: int) -> View:
        if not 0 <= number < len(self.views):
            raise HTTPException(404, f"There is no table {number}: it has {len(self.views)}.")
        return self.views[number]


class Workspace:
    def __init__(
        self,
        path: str | Path | None,
        model: str | None,
        workers: int | None,
        reader: str | None = None,
    ) -> None:
        settings: dict[str, Any] = {"model": model, "reader": reader, "workers": workers}
        self.kb = KnowledgeBase(KnowledgeBase(path).path.absolute(), **settings)
        browsing.create(self.kb.path)
        self.corrections = self.kb.corrections
        self.worded = PageWording(self.kb.path)
        self.uploads = Uploads(self.kb.path)
        self.jobs = Jobs({"path": str(self.kb.path), **settings})
        self._answers: dict[str, Loaded] = {}
        self._loading = threading.Lock()
        self._topics: tuple[int, Mapping[str, Any]] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.jobs.close()
        self.uploads.close()

    def asked(self, id: str) -> Asked:
        for each in browsing.asked(self.kb.path):
            if each.id == id:
                return each
        raise HTTPException(404, f"There is no answer {id!r}. It may have been deleted.")

    def answer(self, id: str) -> Loaded:
        """As it is stored now, whichever process changed it."""
        stamp = browsing.stamp(self.kb.path, id) or self.asked(id)
        if (known := self._answers.get(id)) and known.stamp == stamp:
            return known
        with self._loading:
            known = self._answers.pop(id, None)
            if not known or known.stamp != stamp:
                del known
                with _spared():
                    result = browsing.answer(self.kb, id)
                known = Loaded(stamp, result, [View(s, result.loaded) for s in result.sheets])
            self._answers = dict([*self._answers.items(), (id, known)][-browsing.MOST_KEPT :])
            return known

    def forget(self, id: str) -> None:
        inputs = self._inputs(self.asked(id))
        self.kb.forget(id)
        self._answers.pop(id, None)
        self._delete_unused(list(map(Path, inputs)))

    def topics(self) -> Mapping[str, Any] | None:
        """Those of the last job that looked for them, while the documents are the same."""
        revision = browsing.revision(self.kb.path)
        return self._topics[1] if self._topics and self._topics[0] == revision else None

    def submit(self, task: tasks.Task) -> Job:
        task.check(self.kb)
        for batch in task.batches():
            self.uploads.files(batch)
        copies = self._copies(task)

        def clear_up(job: Job) -> None:
            for batch in task.batches():
                self.uploads.discard(batch)
            if isinstance(task, tasks.Topics) and job.result:
                self._topics = browsing.revision(self.kb.path), job.result
            if job.started:
                self._delete_unused([*copies, self.uploads.inputs])

        return self.jobs.submit(task, clear_up)

    def _copies(self, task: tasks.Task) -> list[Path]:
        """The uploaded files that the task may leave with no document."""
        kept = ((batch, keeping) for batch, keeping in task.batches().items() if keeping)
        return [place for each in kept for place in self.uploads.places(*each).values()]

    def _delete_unused(self, places: list[Path]) -> None:
        named = [name for each in browsing.asked(self.kb.path) for name in self._inputs(each)]
        self.uploads.delete_unused(places, [*browsing.sources_in_use(self.kb.path), *named])

    def _inputs(self, question: Asked) -> list[str]:
        """The uploaded files that a question needs to be asked again."""
        lists = (value for value in question.asked.values() if isinstance(value, list))
        folder = str(self.uploads.inputs)
        return [n for own in lists for n in own if isinstance(n, str) and n.startswith(folder)]


@contextmanager
def _spared() -> Iterator[None]:
    """Keeps the collector from tracing a large answer again and again, at half a second a time.
    What was spared before, and may be garbage by now, is traced once more."""
    with browsing.collector_paused():
        yield
        if gc.get_count()[0] > MANY_OBJECTS:
            if gc.get_freeze_count():
                gc.unfreeze()
                gc.collect()
            gc.freeze()


async def _of(request: Request) -> Workspace:
    workspace: Workspace = request.app.state.workspace
    return workspace


Space = Annotated[Workspace, Depends(_of)]
