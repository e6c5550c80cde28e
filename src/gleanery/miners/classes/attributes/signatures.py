"""Stage 2: search-signature vectors, which count the templates that a candidate is used in."""

from array import array
from collections.abc import Iterable, Iterator

import numpy as np
from scipy.sparse import csr_array

from gleanery.miners.classes.attributes.candidates import Sighting
from gleanery.miners.classes.attributes.phrases import gist
from gleanery.miners.columns.regression import Numbers


class Signatures:
    """What one source, the log or the documents, has of each use: a candidate with an instance.

    The arrays and lists have an item for each use. `candidates` numbers the candidates' gists, and
    is shared by both sources.
    """

    def __init__(self, sightings: Iterable[Sighting], candidates: dict[str, int]) -> None:
        self.templates: dict[str, int] = {}
        self.sightings: list[list[Sighting]] = []
        self.numbers: dict[tuple[int, int], int] = {}
        """Of the use of each (instance, candidate)."""
        rows, columns, times = array("q"), array("q"), array("d")
        for seen in sightings:
            candidate = candidates.setdefault(gist(seen.phrase), len(candidates))
            use = self.numbers.setdefault((seen.instance, candidate), len(self))
            if use == len(self):
                self.sightings.append([])
            self.sightings[use].append(seen)
            rows.append(use)
            columns.append(self.templates.setdefault(seen.template, len(self.templates)))
            times.append(seen.times)
        self.instance, self.candidate = np.array(list(self.numbers), np.intp).reshape(-1, 2).T
        self.times = np.bincount(rows, times, len(self)).astype(float)
        # Each use's vector sums to 1, so one popular query doesn't speak for a whole class.
        weights = np.log1p(times)
        weights /= np.bincount(rows, weights, len(self))[rows]
        self.vectors = csr_array((weights, (rows, columns)), (len(self), len(self.templates)))

    def __len__(self) -> int:
        return len(self.sightings)

    def uses(self, instances: Iterable[int], candidate: int) -> list[int]:
        found = (self.numbers.get((instance, candidate)) for instance in instances)
        return [use for use in found if use is not None]

    def phrases(self, uses: Iterable[int]) -> Iterator[str]:
        """Each use's spellings."""
        return (phrase for use in uses for phrase in {s.phrase for s in self.sightings[use]})

    def table(self, sizes: Numbers, shape: tuple[int, int]) -> csr_array:
        """Each use's size, in its instance's row and its candidate's column."""
        return csr_array((sizes, (self.instance, self.candidate)), shape)
