"""The first pass over the corpus: every statement and list, a batch of documents at a time."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from gleanery.classes import cues, lists, patterns, tokens
from gleanery.classes.statements import Statement
from gleanery.compute.pool import Pool
from gleanery.core.classes import Source
from gleanery.core.protocols import Progress
from gleanery.language.model import Model

Result = TypeVar("Result")


@dataclass(frozen=True)
class Survey:
    """A corpus in batches, which may be loaded only as they are asked for."""

    batches: Sequence[Sequence[Source]]
    model: Model
    pool: Pool
    progress: Progress

    def map(self, work: Callable[[Sequence[Source]], Result], step: str) -> Iterator[Result]:
        self.progress(step, 0, len(self.batches))
        for done, result in enumerate(self.pool.map(work, self.batches), 1):
            self.progress(step, done, len(self.batches))
            yield result

    def statements(self) -> list[Statement]:
        """A passage that several documents repeat counts once."""
        found: dict[tuple[object, ...], Statement] = {}
        for batch in self.map(partial(read, self.model), "Finding Is-A pairs"):
            for each in batch:
                # Short ones recur because they are true, and long ones because they were copied.
                origin = each.doc if len(each.items) < lists.FEWEST_ITEMS else ""
                found.setdefault((origin, each.quote, each.labels), each)
        return list(found.values())


def read(model: Model, batch: Sequence[Source]) -> list[Statement]:
    stretches = [(s.id, stretch) for s in batch for stretch in cues.stretches(s.text)]
    windows = tokens.tag(model, [stretch for _, stretch in stretches])
    found = [
        statement
        for (doc, _), window in zip(stretches, windows, strict=True)
        for statement in patterns.statements(window, doc)
    ]
    for source in batch:
        found += [*lists.set_out(source), *lists.running(source)]
    return found
