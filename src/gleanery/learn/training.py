"""Fitting a CRF's weights to examples."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np

from gleanery.learn.arrays import Floats, one_thread
from gleanery.learn.descent import descend
from gleanery.learn.examples import Example, Vocabulary
from gleanery.learn.labels import Labels
from gleanery.learn.likelihood import Likelihood
from gleanery.learn.model import Crf


@dataclass(frozen=True)
class Training:
    l2: float = 0.5
    """Times the sum of the squared weights, as CRFsuite's c2."""
    iterations: int = 50
    """The most steps of L-BFGS. Later ones hardly change a label."""
    tolerance: float = 1e-3
    """Training stops when `patience` steps lower the loss by less than this share of it."""
    patience: int = 5
    """One short step says little, as L-BFGS often follows it with a long one."""
    common_from: int = 50
    """A feature of this many tokens can also count against labels that it was never seen with."""


def train(
    examples: Iterable[Example],
    labels: Labels,
    settings: Training | None = None,
    *,
    progress: Callable[[float], object] | None = None,
    transitions: Floats | float = 0.0,
) -> Crf:
    """The model under which the examples' labels are likeliest.

    `progress` is given the loss after each step. To adapt another model, give its `transitions`,
    and its scores as each example's `prior`.
    """
    settings = settings or Training()
    useful = informative(examples)
    if not useful:
        raise ValueError("no example has a label to learn from")
    names = {name for example in useful for token in example.features for name in token}
    vocabulary = Vocabulary(tuple(sorted(names)))
    with one_thread():
        likelihood = Likelihood(useful, labels, vocabulary, settings.common_from, transitions)
        vector = np.zeros(likelihood.size)
        # The guess is rough, so its root serves better than the guess itself.
        scales = 1 / np.sqrt(1 + likelihood.curvature())
        steps = descend(likelihood, vector, settings.l2, scales)
        losses = []
        for loss, reached in islice(steps, settings.iterations):
            vector = reached
            losses.append(loss)
            if progress:
                progress(loss)
            earlier = losses[-settings.patience - 1 :]
            if len(earlier) > settings.patience and earlier[0] - loss < settings.tolerance * loss:
                break
        return likelihood.model(vector)


def informative(examples: Iterable[Example]) -> list[Example]:
    """The examples that bear on the likelihood."""
    return [e for e in examples if e.weight and any(one is not None for one in e.labels or ())]
