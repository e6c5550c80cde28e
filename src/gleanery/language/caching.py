"""Running a model over texts: in batches, in worker processes, and only once for each."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b

from gleanery.compute.pool import Pool
from gleanery.core.protocols import ParseCache, Progress


@dataclass(frozen=True)
class CachedModel:
    name: str
    work: Callable[[Sequence[str]], list[bytes]]
    batch: int
    """Texts sent to a worker at once: under a second's work, which is all that Ctrl-C loses."""
    cache: ParseCache
    pool: Pool
    progress: Progress

    def outputs(self, texts: Sequence[tuple[str, str]], step: str) -> Iterator[bytes]:
        """The output for each (document id, text), in order. It is kept with that document."""
        digests = [
            blake2b(f"{self.name}\0{text}".encode(), digest_size=16).digest() for _, text in texts
        ]
        known = dict(self.cache.load(digests))
        new = {d: text for d, text in zip(digests, texts, strict=True) if d not in known}
        waiting = list(new)
        batches = [waiting[at : at + self.batch] for at in range(0, len(waiting), self.batch)]
        inputs = [[new[digest][1] for digest in batch] for batch in batches]
        results = zip(batches, self.pool.map(self.work, inputs), strict=True)
        done = 0
        for digest in digests:
            while digest not in known:
                self.progress(step, done, len(new))
                fresh = dict(zip(*next(results), strict=True))
                self.cache.save((d, new[d][0], output) for d, output in fresh.items())
                known |= fresh
                done += len(fresh)
            yield known[digest]
        if new:
            self.progress(step, done, len(new))
