"""What the documents and the log have of each class. A table has a row for each class, and a
column for each candidate."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from scipy.sparse import csr_array

from gleanery.language.lexicon import is_common
from gleanery.miners.classes.attributes import settings
from gleanery.miners.classes.attributes.instances import Instances
from gleanery.miners.classes.attributes.phrases import key
from gleanery.miners.classes.attributes.signatures import Signatures


class Tallies:
    def __init__(
        self,
        instances: Instances,
        statements: Mapping[str, Mapping[str, int]],
        asked: Signatures,
        said: Signatures,
        size: int,
    ) -> None:
        """`statements` counts those that make each instance a member of each class."""
        self.instances, self.asked, self.said = instances, asked, said
        self.labels = sorted(instances.members)
        self.shape = len(instances.keys), size
        """Of a table of instances and candidates."""
        phrases = _phrases(asked) | _phrases(said)
        self.phrases = [phrases[candidate] for candidate in range(size)]
        """As the documents spell them, or else the log."""
        self.said_of = np.bincount(said.candidate, minlength=size)
        """How many instances, of whatever class, each candidate is said of."""

        members = [instances.members[label] for label in self.labels]
        self.members = self._rows(dict.fromkeys(own, 1) for own in members)
        stated = self._rows(
            {number: statements[label][name] or 1 for number, name in own.items()}
            for label, own in zip(self.labels, members, strict=True)
        )
        self.typical = csr_array(stated.multiply(1 / stated.max(axis=0).toarray().clip(1)).sqrt())
        """The same, but less for a member that is more often called something else."""
        self.uses = said.table(np.ones(len(said)), self.shape)
        self.mentioned = self.members @ self.uses
        """How many members each candidate is said of."""
        stand_ins = self._rows(dict.fromkeys(instances.stand_ins(n), 1) for n in self.labels)
        self.of_label = stand_ins @ said.table(said.times, self.shape)
        """How often it is said of "the drug"."""
        self.topics = [self._topics(own) for own in members]
        self.topic_rows = self._rows(self.topics)
        self.searched = self._searched()
        """How many members it is asked of, with a little more for repeated queries."""

    def is_searched(self, row: int, candidate: int) -> bool:
        start, end = self.searched.indptr[row : row + 2]
        return candidate in self.searched.indices[start:end][self.searched.data[start:end] > 0]

    def established(self) -> csr_array:
        """The support of the candidates that the documents give to several members."""
        several = (self.typical @ self.uses).multiply(self.mentioned >= settings.LEAST_INSTANCES)
        habits = self.of_label.multiply(self.of_label >= settings.LEAST_LABEL_MENTIONS)
        return csr_array(several + habits.sqrt())

    def _topics(self, members: Iterable[int]) -> dict[int, float]:
        """Those whose queries may count for a class, and how much."""
        topics, unsure = self.instances.topics, self.instances.lookalikes
        found = {
            topics[n]: settings.LOOKALIKE_WEIGHT if n in unsure else 1 for n in sorted(members)
        }
        return found if len(found) >= settings.LEAST_CLASS_FOR_QUERIES else {}

    def _searched(self) -> csr_array:
        # A query has no capitals, so only the documents or the dictionary can tell "flag" from a
        # name, which may be that of a private person.
        names = self.instances.numbers.names
        keys = map(key, self.phrases)
        is_plain = np.array([k not in names and all(map(is_common, k.split())) for k in keys], bool)
        asked_of = np.bincount(self.asked.candidate, minlength=len(self.phrases))
        is_askable = (self.said_of > 1) | ((asked_of >= settings.LEAST_ASKED_ABOUT) & is_plain)
        counts = is_askable[self.asked.candidate].astype(float)
        several = self.topic_rows.sign() @ self.asked.table(counts, self.shape)
        counts *= 1 + settings.REPETITION * np.log(self.asked.times)
        weighed = self.topic_rows @ self.asked.table(counts, self.shape)
        return csr_array(
            weighed.multiply(several >= settings.LEAST_INSTANCES).multiply(weighed >= 1)
        )

    def _rows(self, rows: Iterable[Mapping[int, float]]) -> csr_array:
        """A table of classes and instances."""
        cells: Sequence[tuple[float, int, int]] = [
            (size, row, column) for row, own in enumerate(rows) for column, size in own.items()
        ]
        sizes, *places = np.array(cells, float).reshape(-1, 3).T
        return csr_array((sizes, np.array(places, np.intp)), (len(self.labels), self.shape[0]))


def _phrases(source: Signatures) -> dict[int, str]:
    """The commonest spelling of each candidate."""
    uses: defaultdict[int, list[int]] = defaultdict(list)
    for use, candidate in enumerate(source.candidate.tolist()):
        uses[candidate].append(use)
    return {candidate: commonest(Counter(source.phrases(own))) for candidate, own in uses.items()}


def commonest(spellings: Counter[str]) -> str:
    return min(spellings, key=lambda phrase: (-spellings[phrase], phrase))
