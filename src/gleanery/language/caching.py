"""Running a model over texts: in batches, in worker processes, and only once for each."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import islice

from gleanery.compute.pool import Pool
from gleanery.core.protocols import ParseCache, Progress


@dataclass(frozen=True)
class CachedModel:
    name: str
    work: Callable[[Sequence[str]], list[bytes]]
    batch: int
    """The most texts sent to a worker at once: about a second's work, which Ctrl-C loses."""
    cache: ParseCache
    pool: Pool
    progress: Progress

    def outputs(self, texts: Iterable[tuple[str, str]], step: str, total: int) -> Iterator[bytes]:
        """The output for each of the `total` (document id, text), in order. It is kept with that
        document. Texts are taken as the workers need them, so making them overlaps their work."""
        size = self.pool.batch_size(total, self.batch)
        known: dict[bytes, bytes] = {}
        due: deque[bytes] = deque()
        sent: dict[bytes, str] = {}
        """The document of each text that is with the workers, in order."""
        done, worked = 0, False

        def new() -> Iterator[str]:
            rest = iter(texts)
            while chunk := list(islice(rest, size)):
                due.extend(digests := [self._digest(text) for _, text in chunk])
                known.update(self.cache.load(digests))
                for digest, (id, text) in zip(digests, chunk, strict=True):
                    if digest not in known and digest not in sent:
                        sent[digest] = id
                        yield text

        def batches() -> Iterator[list[str]]:
            rest = new()
            while batch := list(islice(rest, size)):
                self.progress(step, done, total)
                yield batch

        for outputs in self.pool.map(self.work, batches()):
            fresh = dict(zip(sent, outputs, strict=False))
            self.cache.save([(digest, sent.pop(digest), fresh[digest]) for digest in fresh])
            known.update(fresh)
            while due and due[0] in known:
                done += 1
                yield known[due.popleft()]
            self.progress(step, done, total)
            worked = True
        if worked and due:
            self.progress(step, total, total)
        yield from map(known.__getitem__, due)

    def _digest(self, text: str) -> bytes:
        return blake2b(f"{self.name}\0{text}".encode(), digest_size=16).digest()
