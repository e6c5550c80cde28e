"""The relation miner's thresholds."""

from dataclasses import dataclass, field

from gleanery.learn import Induction, Training
from gleanery.miners.relations.options import LEAST_CONFIDENCE


@dataclass(frozen=True)
class Settings:
    min_confidence: float = LEAST_CONFIDENCE
    paths: bool = True
    named: tuple[str, ...] = ()
    """The user's own relations, each as `name` or `name=question`."""
    thorough: bool = False
    """Whether every sentence is parsed, however many biographies there are."""
    edge_confidence: float = 0.5
    """A relation of an earlier pass becomes an edge from this confidence on, as in the paper."""
    most_passes: int = 4
    """With paths. The facts have nearly always settled by then, and may swing for ever if not."""
    folds: int = 3
    """For the first passes over the training data. More would cost time and change little."""
    training: Training = field(default_factory=lambda: Training(l2=0.5, iterations=50))
    fold_training: Training = field(default_factory=lambda: Training(l2=0.5, iterations=25))
    """For those first passes, which need only err about as the finished model will."""
    path_l2: float = 1.0
    """The penalty on the weights of paths, which few mentions bear out."""
    induction: Induction | None = field(default_factory=Induction)
    most_sentences: int = 6000
    """To train on, when the labels come from facts or seeds: it bounds time and memory."""
    least_seeds: int = 10
    """Self-training learns a relation only from this many seeds; from fewer it guesses."""
    sure: float = 0.85
    """Self-training adds to the seeds only from this confidence on, to keep their precision."""
    least_tokens: int = 6000
    characters_a_token: int = 200
    """The reader's budget is the least, and a token more for every so many characters of text."""
    skimmed_a_token: int = 300
    """The same for skimmed text, where the reader is asked only what may add a row."""
