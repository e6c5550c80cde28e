"""Reads the next few files on all cores, and gives what they hold in the files' order."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain

from gleanery.compute.isolation import Crew
from gleanery.compute.processes import cores
from gleanery.core.documents import Problem, Record
from gleanery.formats.members import Item
from gleanery.formats.source import Source

FEWEST_AHEAD, AHEAD_EACH = 16, 4
"""Files that are taken ahead: at least, and for each reader."""
MOST_HELD = 4_000_000
"""Characters and bytes of one file. After so many, its reader waits for the file's turn."""
WORTH_STARTING, FILE_BYTES = 500_000, 40_000
"""The bytes from which more readers repay their start, and those that each file counts extra."""
MEMORY_EACH = 1_000_000_000
"""By default, no more readers start than the machine has this for. One that runs OCR needs it."""

Reader = Callable[[Source], Iterator[Item]]


@dataclass
class _Turn:
    file: Source | Problem
    begun: Future[Iterator[Item]] | None = None


def read_ahead(
    files: Iterable[Source | Problem],
    read: Reader,
    is_slow: Callable[[Source], bool],
    workers: int | None,
) -> Generator[tuple[Source, Iterator[Item]] | Problem, None, None]:
    """Each file with the items that `read` yields for it, which must be used before the next."""
    turns: deque[_Turn] = deque()
    slow: list[tuple[_Turn, Source]] = []
    crew, room, weight = None, FEWEST_AHEAD, 0

    def given(most: int) -> Iterator[tuple[Source, Iterator[Item]] | Problem]:
        while len(turns) > most:
            turn = turns.popleft()
            if slow and slow[0][0] is turn:
                del slow[0]
            if isinstance(turn.file, Problem):
                yield turn.file
            else:
                yield turn.file, turn.begun.result() if turn.begun else read(turn.file)

    with ExitStack() as stack:
        for file in files:
            turns.append(turn := _Turn(file))
            is_copy = isinstance(file, Source) and bool(file.origin)  # It goes as the next comes.
            if workers != 1 and isinstance(file, Source) and not is_copy and is_slow(file):
                slow.append((turn, file))
                with suppress(OSError):
                    weight += file.size + FILE_BYTES
            if not crew and len(slow) > 1 and weight >= WORTH_STARTING:
                workers = workers or _most_readers()
                crew = stack.enter_context(closing(Crew(workers)))
                room = max(room, AHEAD_EACH * workers)
            while crew and slow:
                turn, source = slow.pop(0)
                turn.begun = crew.submit(partial(_begun, read(source)))
            yield from given(0 if is_copy else room)
        yield from given(0)


def _most_readers() -> int:
    import psutil

    return max(min(cores(), int(psutil.virtual_memory().total) // MEMORY_EACH), 1)


def _begun(items: Iterator[Item]) -> Iterator[Item]:
    """The same items, of which the first have been read. An error is raised in its place."""
    held, size = [], 0
    try:
        for item in items:
            held.append(item)
            size += len(item) if isinstance(item, bytes) else 1_000
            size += len(item.document.text) if isinstance(item, Record) else 0
            if size > MOST_HELD:
                break
    except Exception as error:
        items = _raising(error)
    return chain(held, items)


def _raising(error: Exception) -> Iterator[Item]:
    yield from ()
    raise error
