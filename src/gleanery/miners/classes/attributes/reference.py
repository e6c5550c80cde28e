"""Stages 3 and 4: the seeds' reference vector, and each candidate's similarity to it."""

from collections.abc import Collection, Iterable, Mapping

import numpy as np
from scipy.sparse import csr_array
from scipy.special import rel_entr

from gleanery.miners.classes.attributes import settings
from gleanery.miners.classes.attributes.phrases import WORDS, gist
from gleanery.miners.classes.attributes.signatures import Signatures
from gleanery.miners.columns.regression import Numbers


def reference(
    source: Signatures,
    members: Collection[int],
    seeds: Iterable[str],
    candidates: Mapping[str, int],
) -> tuple[Numbers, set[str]]:
    """The normalised sum of the seeds' signatures, and the seeds that the members have.

    Where they have none, the built-in seeds serve, with the instances of every class.
    """

    def signatures(names: Iterable[str], instances: Collection[int]) -> dict[str, Numbers]:
        own = {name: source.uses(instances, candidates.get(gist(name), -1)) for name in names}
        return {
            name: source.vectors[found].sum(axis=0) / len(found)
            for name, found in own.items()
            if len(found) >= settings.LEAST_INSTANCES
        }

    given = signatures(seeds, members)
    total = np.zeros(len(source.templates))
    plain = [source.templates[t] for t in WORDS["plain_templates"] if t in source.templates]
    total[plain] = settings.PLAIN_WEIGHT / max(len(plain), 1)
    everyone = np.unique(source.instance).tolist()
    for vector in (given or signatures(WORDS["seeds"], everyone)).values():
        total += vector
    return total / (total.sum() or 1), set(given)


def likeness(source: Signatures, reference: Numbers, size: int) -> Numbers:
    """Of each of so many candidates: 1 less its signature's Jensen-Shannon divergence in bits."""
    counts = np.bincount(source.candidate, minlength=size)
    shares = 1 / counts[source.candidate], (source.candidate, np.arange(len(source)))
    vectors = (csr_array(shares, (size, len(source))) @ source.vectors).tocoo()
    own, other = vectors.data, reference[vectors.col]
    mean = (own + other) / 2
    # A template that only one of the two has adds half of its share to the divergence.
    gain = (own + other - (rel_entr(own, mean) + rel_entr(other, mean)) / np.log(2)) / 2
    return np.asarray(np.bincount(vectors.row, gain, size), float)
