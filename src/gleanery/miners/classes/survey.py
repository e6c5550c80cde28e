"""The first pass over the corpus: every statement and list, a batch of documents at a time."""

import json
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from math import inf
from statistics import fmean
from sys import intern
from typing import TYPE_CHECKING, Any, TypeVar

from gleanery.compute.pool import Pool
from gleanery.core.documents import MarkedUp
from gleanery.core.plain import Plain
from gleanery.core.protocols import Progress, Readings
from gleanery.language.model import Model
from gleanery.miners.classes import cues, lists, patterns, tokens
from gleanery.miners.classes.options import Options
from gleanery.miners.classes.settings import SETTINGS
from gleanery.miners.classes.statements import Item, Label, Statement

if TYPE_CHECKING:
    from gleanery.store.batches import Batches
    from gleanery.store.scratch import Scratch

Result = TypeVar("Result")
Packed = list[Any]
"""A statement as JSON has it."""

TEXTS_A_BATCH = 20_000


@dataclass(frozen=True)
class Survey:
    """A corpus in batches, which may be loaded only as they are asked for."""

    batches: "Batches | Sequence[Sequence[MarkedUp]]"
    model: Model
    pool: Pool
    progress: Progress
    scratch: "Scratch"
    kept: Readings | None = None
    room: float = Options().room
    is_private: bool = False
    """Whether the texts given to `each` stay here, as a vocabulary and a log's queries do."""

    def map(self, work: Callable[[Sequence[MarkedUp]], Result], step: str) -> Iterator[Result]:
        return self._counted(self.pool.map(work, self.batches), step)

    def each(self, work: Callable[[str], Result], texts: Sequence[str]) -> Iterator[Result]:
        """Has the workers do something quick with each of many texts."""
        if self.is_private:
            return map(work, texts)
        batches = (texts[at : at + TEXTS_A_BATCH] for at in range(0, len(texts), TEXTS_A_BATCH))
        return chain.from_iterable(self.pool.map(lambda some: list(map(work, some)), batches))

    def statements(
        self, wanted: Callable[[Statement], bool] = lambda _: False
    ) -> tuple[list[Statement], int]:
        """The statements and lists, and how many more there was no room for.

        A passage that several documents repeat counts once. The `wanted` are the last to go.
        """

        def worth(packed: Packed, times: Sequence[int]) -> float:
            return inf if wanted(unpacked(packed)) else _worth(packed, times)

        batches = self._counted(self._readings(), "Finding Is-A pairs")
        entries = (_entry(each) for batch in batches for each in in_order(batch))
        room = int(SETTINGS.items * self.room)
        kept, left_out = self.scratch.shortlist(entries, room, _pairs, worth)
        shared = cache(lambda part: part)
        return [unpacked(each, shared) for each in kept], left_out

    def _readings(self) -> Iterator[Iterable[str]]:
        """Each batch's statements in JSON. Only new documents go to a worker."""
        waiting: deque[dict[str, str | None]] = deque()

        def unread(batch: Sequence[MarkedUp]) -> list[MarkedUp]:
            waiting.append({s.id: self.kept.load(s.id) if self.kept else None for s in batch})
            return [source for source in batch if not waiting[-1][source.id]]

        for new in self.pool.map(partial(read, self.model), map(unread, self.batches)):
            if self.kept:
                self.kept.save(new.items())
            yield [old or new[id] for id, old in waiting.popleft().items()]

    def _counted(self, results: Iterable[Result], step: str) -> Iterator[Result]:
        self.progress(step, 0, len(self.batches))
        for done, result in enumerate(results, 1):
            self.progress(step, done, len(self.batches))
            yield result


def read(model: Model, batch: Sequence[MarkedUp]) -> dict[str, str]:
    """Each document's statements in JSON: those of the patterns, and its lists."""
    texts = {s.id: Plain(s.text) for s in batch}
    stretches = [(id, each) for id, plain in texts.items() for each in cues.stretches(plain.text)]
    windows = tokens.tag(model, [stretch for _, stretch in stretches])
    stated: defaultdict[str, list[Statement]] = defaultdict(list)
    for (doc, _), window in zip(stretches, windows, strict=True):
        stated[doc] += patterns.statements(window, doc)
    readings = {}
    for source in batch:
        plain = texts[source.id]
        as_read = source._replace(text=plain.text)
        parts = stated[source.id], [*lists.set_out(as_read), *lists.running(as_read)]
        placed = [[_as_stored(each, plain) for each in part] for part in parts]
        readings[source.id] = json.dumps(placed, separators=(",", ":"))
    return readings


def _as_stored(statement: Statement, plain: Plain) -> Statement:
    start, end = plain.source(statement.start, statement.start + len(statement.quote))
    return statement._replace(start=start, quote=plain.stored[start:end])


def in_order(readings: Iterable[str]) -> Iterator[Packed]:
    """The patterns' statements of all the documents, and then their lists."""
    for part in zip(*map(json.loads, readings), strict=True):
        yield from chain.from_iterable(part)


def unpacked(packed: Packed, shared: Callable[[Any], Any] = lambda part: part) -> Statement:
    """`shared` gives the one copy that is kept of equal parts."""
    pattern, labels, items, doc, *rest = packed
    own = shared(tuple(Label(tuple(modifiers), *others) for modifiers, *others in labels))
    listed = tuple(shared(Item._make(item)) for item in items)
    return Statement(intern(pattern), own, listed, intern(doc), *rest)


def _entry(packed: Packed) -> tuple[Packed, str, int]:
    """With what its copies have in common, and the room that it takes."""
    _, labels, items, doc, _, quote, _ = packed
    # Short ones recur because they are true, and long ones because they were copied.
    origin = doc if len(items) < lists.FEWEST_ITEMS else ""
    return packed, repr((origin, quote, labels)), len(items) + len(quote) // 100


def _pairs(packed: Packed) -> list[str]:
    """Each item with the head of each label, or with none."""
    _, labels, items, *_ = packed
    heads = [label[1] for label in labels] or [""]
    return [f"{head}\n{item[0]}" for head in heads for item in items]


def _worth(packed: Packed, times: Sequence[int]) -> float:
    """Most if others bear out its pairs, and yet they are not stated more than enough."""
    pairs = fmean(min(SETTINGS.enough_statements / n, 1) if n > 1 else SETTINGS.lone for n in times)
    return pairs * (1 if packed[1] else SETTINGS.unlabelled)
