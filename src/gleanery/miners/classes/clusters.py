"""Step 3 of Figure 2: each phrase's nearest neighbours, and the clusters that they form."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import partial
from itertools import islice, pairwise
from typing import TypeVar

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from gleanery.compute.pool import Pool
from gleanery.miners.classes.peers import Peers
from gleanery.miners.classes.settings import SETTINGS
from gleanery.miners.classes.vectors import Numbers, strongest

Node = TypeVar("Node", bound=Hashable)

BLOCK = 500
"""Vectors that are multiplied at once."""
ROUNDS = 8
"""Hardly a phrase changes its cluster after this many."""


def neighbours(vectors: csr_array, mentions: Numbers, pool: Pool) -> Peers:
    """The nearest of each row with their cosines, through an index of features."""
    # A rare phrase's few contexts make it look near to much that it has nothing to do with.
    trust = (mentions / (mentions + SETTINGS.well_known)).astype(np.float32)
    index = vectors.T.tocsr()
    index.data *= trust[index.indices]
    index = strongest(index, SETTINGS.longest_posting)
    # Most phrases have no vector, and a block of those would not be worth sending.
    starts = [0, *np.flatnonzero(np.diff(vectors.indptr))[BLOCK::BLOCK], vectors.shape[0]]
    rows = (vectors[start:end] for start, end in pairwise(starts) if start < end)
    blocks = list(pool.map(partial(_nearest, index), rows))
    near = vstack(blocks, format="csr") if blocks else csr_array((0, 0))
    return Peers(near - diags_array(near.diagonal()))


def _nearest(index: csr_array, rows: csr_array) -> csr_array:
    return strongest(rows @ index, SETTINGS.neighbours + 1)


def cluster(near: Peers) -> list[int]:
    """A number for each phrase's cluster. Only mutual neighbours pull on each other."""
    links = {
        row: {
            other: cosine
            for other, cosine in islice(own.items(), SETTINGS.cluster_neighbours)
            if row in near.of(other)
        }
        for row in range(len(near))
        if (own := near[row])
    }
    groups = list(range(len(near)))
    for row, group in communities(links).items():
        groups[row] = group
    for row, own in links.items():
        if not own:
            groups[row] = groups[near.of(row)[0]]
    return groups


def communities(links: Mapping[Node, Mapping[Node, float]]) -> dict[Node, Node]:
    """Each node takes the group that is strongest among its links, until none changes."""
    groups = {node: node for node in links}
    followers: defaultdict[Node, list[Node]] = defaultdict(list)
    for node, own in links.items():
        for other in own:
            followers[other].append(node)
    unsettled = set(links)
    for _ in range(ROUNDS):
        for node in filter(unsettled.__contains__, links):
            unsettled.remove(node)
            pulls: defaultdict[Node, float] = defaultdict(float)
            for other, weight in links[node].items():
                pulls[groups.get(other, other)] += weight
            if (best := max(pulls, key=pulls.__getitem__, default=node)) != groups[node]:
                groups[node] = best
                unsettled.update(followers[node])
    return groups
