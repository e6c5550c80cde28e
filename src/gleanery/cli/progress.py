"""Progress on standard error: a bar in a terminal, an occasional line anywhere else."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from rich.console import Group

from gleanery.api import Answer, Note
from gleanery.cli import grid, terminal

SECONDS_BETWEEN_LINES = 10
PROVISIONAL_ROWS = 6
PROVISIONAL = "Provisional rows, from the best matches. The finished table may differ."


class Clock:
    """Words how far the current step has come, and how long the rest will take at this pace."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._step: tuple[str, int | None] | None = None
        self._start = (0, 0.0)

    def describe(self, step: str, done: int, total: int | None) -> str:
        # The pace is taken from the first result on, since starting the parser takes seconds.
        if (step, total) != self._step or not 0 < self._start[0] <= done:
            self._step, self._start = (step, total), (done, self._now())
        if total is None:
            return f"{done:,}" if done else ""
        since, then = self._start
        if not since < done < total:
            return f"{done:,} of {total:,}"
        left = (self._now() - then) / (done - since) * (total - done)
        return (
            f"{done:,} of {total:,}, {str(timedelta(seconds=round(left))).removeprefix('0:')} left"
        )


class Lines:
    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now, self._last, self._clock = now, now(), Clock(now)

    def __call__(self, step: str, done: int, total: int | None) -> None:
        state = self._clock.describe(step, done, total)
        if not state:  # A step that won't report again until it ends.
            terminal.tell(step)
        elif self._now() - self._last >= SECONDS_BETWEEN_LINES:
            terminal.tell(f"{step}: {state}")
            self._last = self._now()


def _provisional(answer: Answer) -> list[Group]:
    """As many rows as leave room for the bar, since what scrolls away can't be erased."""
    screen = terminal.err
    for count in range(PROVISIONAL_ROWS, 0, -1):
        rows, _ = grid.fitted(answer.sheets[0], count, screen.width)
        drawn = Group(terminal.line(PROVISIONAL, "yellow"), rows, "")
        if len(screen.render_lines(drawn)) < screen.height - 2:
            return [drawn]
    return []


@contextmanager
def shown() -> Iterator[dict[str, Any]]:
    """The callbacks for a `KnowledgeBase`. Provisional rows stand above the bar, and go with it."""
    if not terminal.err.is_interactive:
        yield {"progress": Lines()}
        return
    from rich import progress

    clock = Clock()
    above: list[Group] = []

    class Bar(progress.Progress):
        def get_renderables(self) -> Iterator[Any]:
            yield from (*above, *super().get_renderables())

    with Bar(
        progress.SpinnerColumn("line"),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(20),
        progress.TextColumn("{task.fields[state]}", markup=False),
        console=terminal.err,
        transient=True,
        refresh_per_second=5,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task("Working", total=None, state="")

        def update(step: str, done: int, total: int | None) -> None:
            if isinstance(step, Note):
                terminal.tell_notes([step])
                return
            state = clock.describe(step, done, total)
            if done == total:
                step, done, total, state = "Working", 0, None, ""
            bar.tasks[0].total = total  # `update` takes None to mean unchanged.
            bar.update(task, description=step, completed=done, state=state)

        def preview(answer: Answer) -> None:
            above[:] = _provisional(answer)
            bar.refresh()

        yield {"progress": update, "preview": preview}
