"""What the classes that are like each class have. Most classes have too few sightings alone."""

import numpy as np
from scipy.sparse import csr_array, diags_array, vstack

from gleanery.miners.classes.attributes import settings
from gleanery.miners.columns.regression import Numbers

_AT_ONCE = 500


def nearest(rows: csr_array | Numbers) -> csr_array:
    """For each row of length one, the greatest of its cosines with the others."""
    blocks = (rows[at : at + _AT_ONCE] @ rows.T for at in range(0, rows.shape[0], _AT_ONCE))
    near = csr_array(vstack([largest(csr_array(each), settings.KIN + 1) for each in blocks]))
    return csr_array(near - diags_array(near.diagonal()))


def shares(support: csr_array) -> csr_array:
    """From 0 to 1: each candidate's support beside the greatest in its class."""
    return csr_array(diags_array(1 / (greatest(support) + 3)) @ support).sqrt()


def borrowed(kin: csr_array, support: csr_array) -> csr_array:
    """The mean of each candidate's shares in a class's kin, weighed by their support."""
    most = greatest(support)
    kin = kin @ diags_array(most / (most + 3))
    return csr_array(diags_array(1 / (kin.sum(axis=1) + 0.2)) @ kin @ shares(support))


def greatest(table: csr_array) -> Numbers:
    """Of each row."""
    return np.asarray(table.max(axis=1).toarray(), float).ravel()


def largest(table: csr_array, most: int) -> csr_array:
    """With only so many of each row's greatest numbers, and any that tie with them."""
    table = table.copy()
    for row in np.split(table.data, table.indptr[1:-1]):
        if len(row) > most:
            row[row < np.partition(row, -most)[-most]] = 0
    table.eliminate_zeros()
    return table
