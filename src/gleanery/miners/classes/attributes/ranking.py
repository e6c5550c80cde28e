"""The signs that a candidate is an attribute of a class, and the score that they add up to."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import expit

from gleanery.core.data import load
from gleanery.language import lexicon
from gleanery.language.hierarchy import is_person_noun
from gleanery.miners.classes.attributes import kin, settings
from gleanery.miners.classes.attributes.frames import VERBAL
from gleanery.miners.classes.attributes.instances import head
from gleanery.miners.classes.attributes.phrases import VAGUE, gist
from gleanery.miners.classes.attributes.signatures import Signatures
from gleanery.miners.classes.attributes.tallies import Tallies
from gleanery.miners.classes.attributes.values import Values
from gleanery.miners.columns.regression import Indices, Numbers

WEIGHTS: dict[str, dict[str, float]] = load("miners/classes/attributes/weights.toml")
_AT_ONCE = 10_000
_UNSEEN = 100
"""So many uses of other candidates are assumed, since a few say little of what is usual."""


class Meanings(NamedTuple):
    """Vectors from the model of meaning."""

    labels: Numbers
    direction: Numbers
    """Toward phrases that name attributes, and away from those that only name what things have."""
    of_candidates: Callable[[Sequence[int]], Numbers]


class Ranking:
    """The arrays have an item for each pair of a class and a candidate that it may have."""

    def __init__(
        self, tallies: Tallies, like_seeds: tuple[Numbers, Numbers], meanings: Meanings | None
    ) -> None:
        """`like_seeds` has each candidate's similarity in the log, and in the documents."""
        self._tallies = tallies
        model = "reader" if meanings else "fast"
        self.weights, self._least = WEIGHTS[model], settings.LEAST_CHANCE[model]
        established, members = tallies.established(), tallies.members
        near = kin.nearest(diags_array(members.sum(axis=1).clip(1) ** -0.5) @ members)
        if meanings:
            near = near + kin.nearest(meanings.labels).power(4)
        lent = kin.borrowed(near, established)
        self.row, self.column = self._pairs(established + kin.largest(lent, settings.BORROWED))
        at, shares = self._at, kin.shares(established)
        said, asked = at(tallies.mentioned), at(tallies.searched)
        expected = self._expected(members, tallies.said)
        unusual = said / np.maximum(said + expected / 2, 1)
        by_text = (said + at(tallies.of_label) ** 0.8) * like_seeds[1][self.column] ** 2 * unusual
        expected_asked = self._expected(tallies.topic_rows, tallies.asked)
        unusual = asked / np.maximum(asked + expected_asked / 2, 1)
        by_log = 2 * asked * like_seeds[0][self.column] ** 2 * unusual
        agreement = settings.AGREEMENT * np.sqrt(by_text * by_log)
        sizes = np.array([len(tallies.instances.members[label]) for label in tallies.labels])
        is_seen = said + asked + at(tallies.of_label) > 0
        self._is_allowed = is_seen | (sizes[self.row] >= settings.LEAST_BORROWING)
        self._by_text, self._by_log = by_text, by_log + agreement
        is_person = np.array([is_person_noun(head(label)) for label in tallies.labels], float)
        of_people = (shares.T @ is_person + is_person.mean() / 2) / (shares.sum(axis=0) + 0.5)
        of_people, is_person = of_people[self.column], is_person[self.row]
        self._signs = {
            "bias": np.ones(len(self.row)),
            "had by members": np.maximum(
                at(kin.shares(tallies.typical @ tallies.uses)),
                at(kin.shares(tallies.searched)) * np.sqrt(like_seeds[0][self.column]),
            ),
            "said of the label": np.log1p(at(tallies.of_label)),
            "said of kin": at(lent),
            "said of anything": np.log1p(tallies.said_of[self.column]),
            "expected by chance": np.log1p(expected),
            "asked of members": np.log1p(by_log),
            "asked like the seeds": like_seeds[0][self.column] ** 3 * (said + asked > 0),
            "only a verb": self._of_verbs() / (said + 1),
            "vague": np.array([phrase in VAGUE for phrase in tallies.phrases], float)[self.column],
            "class of people": is_person,
            "people's, of things": of_people * (1 - is_person),
            "things', of people": (1 - of_people) * is_person,
        } | (self._by_meaning(meanings, shares) if meanings else {})

    def signs(self, values: Values) -> dict[str, Numbers]:
        differing = values.differing(self._tallies.members, self._tallies.shape)
        return self._signs | {"different values": np.log1p(self._at(differing))}

    def best(self, values: Values) -> list[list[tuple[int, float]]]:
        """Each class's attributes with their scores, the best first."""
        signs = self.signs(values)
        chance = expit(sum(self.weights.get(name, 0) * signs[name] for name in sorted(signs)))
        # Where little is asked about a class, a stated value shows what is worth asking.
        has_value = np.expm1(signs["different values"]).clip(max=1)
        wanted = self._by_log + has_value / self._greatest(1 + self._by_log)
        prominence = (1 + self._by_text) ** settings.SAID * (1 + wanted) ** settings.ASKED
        score = (chance * prominence / self._greatest(prominence)).round(3)
        found: list[list[tuple[int, float]]] = [[] for _ in self._tallies.labels]
        for pair in np.flatnonzero((chance >= self._least) & self._is_allowed):
            found[self.row[pair]].append((int(self.column[pair]), float(score[pair])))
        phrases = self._tallies.phrases
        ranked = (sorted(own, key=lambda each: (-each[1], phrases[each[0]])) for own in found)
        return [own[: settings.MOST_ATTRIBUTES] for own in ranked]

    def _greatest(self, sizes: Numbers) -> Numbers:
        """In each pair's class."""
        most = np.zeros(len(self._tallies.labels))
        np.maximum.at(most, self.row, sizes)
        return most[self.row]

    def _pairs(self, said: csr_array) -> tuple[Indices, Indices]:
        """Those and the ones that are asked, except a class's own label and members."""
        tallies, instances = self._tallies, self._tallies.instances
        own = [
            {
                gist(instances.keys[n])
                for n in (*instances.members[each], *instances.stand_ins(each))
            }
            for each in tallies.labels
        ]
        rows, columns = (said + tallies.searched).nonzero()
        pairs = zip(rows.tolist(), columns.tolist(), strict=True)
        kept = np.array([gist(tallies.phrases[c]) not in own[row] for row, c in pairs], bool)
        return rows[kept], columns[kept]

    def _at(self, table: csr_array) -> Numbers:
        return np.asarray(table[self.row, self.column], float) if len(self.row) else np.zeros(0)

    def _expected(self, members: csr_array, source: Signatures) -> Numbers:
        """How many members would have the candidate, if they were like the other instances."""
        uses = source.table(np.ones(len(source)), self._tallies.shape)
        own = members.sign() @ uses
        size = own.sum(axis=1)[self.row]
        elsewhere = uses.sum(axis=0)[self.column] - self._at(own)
        return np.asarray(size * elsewhere / (len(source) - size + _UNSEEN))

    def _of_verbs(self) -> Numbers:
        """How many members have it from a verb with no noun of its own: "base" of "based on"."""
        tallies, said = self._tallies, self._tallies.said
        is_verbal = np.array([each.startswith(VERBAL) for each in said.templates], float)
        is_verb = np.array([lexicon.has(p, "verb") or "ing " in f"{p} " for p in tallies.phrases])
        uses = (said.vectors @ is_verbal) * is_verb[said.candidate]
        return self._at(tallies.members @ said.table(uses, tallies.shape))

    def _by_meaning(self, meanings: Meanings, shares: csr_array) -> dict[str, Numbers]:
        used, place = np.unique(self.column, return_inverse=True)
        phrases = meanings.of_candidates(used.tolist())
        labels = meanings.labels - meanings.labels.mean(axis=0)
        labels /= np.linalg.norm(labels, axis=1, keepdims=True) + 1e-9
        # The sum of the labels of the classes that have each candidate, and then without this one.
        owners, own = shares[:, used].T @ labels, self._at(shares)
        product = _products(labels, self.row, owners, place)
        squared = (owners**2).sum(axis=1)[place] - 2 * own * product + own**2
        return {
            "like the label": _products(meanings.labels, self.row, phrases, place),
            "words": (phrases @ meanings.direction)[place],
            "had by like labels": (product - own) / np.sqrt(squared.clip(0) + 0.3),
        }


def _products(left: Numbers, lefts: Indices, right: Numbers, rights: Indices) -> Numbers:
    """The dot products of pairs of rows."""
    parts = (slice(at, at + _AT_ONCE) for at in range(0, len(lefts) + 1, _AT_ONCE))
    return np.concatenate([(left[lefts[each]] * right[rights[each]]).sum(axis=1) for each in parts])
