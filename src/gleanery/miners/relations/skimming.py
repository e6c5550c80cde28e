"""Which sentences are worth parsing, learned from the biographies that were read whole.

In a long biography one sentence in fourteen states a relation, and its words mostly show which.
"""

import math
import re
from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from gleanery.language import lexicon
from gleanery.language.analyser import Text
from gleanery.language.english import FUNCTION_WORDS, items
from gleanery.language.hierarchy import BY_CUE, BY_HEAD
from gleanery.learn.arrays import one_thread
from gleanery.miners.columns import regression
from gleanery.miners.relations.seeds.vocabulary import FRAMES, KIN, WORDS
from gleanery.miners.relations.subjects import PRONOUNS, Subject
from gleanery.miners.relations.words import CUED, CUES

CHARACTERS_A_FINDING = 4000
"""A sentence is parsed if text like it has a finding in so many characters."""
WORTH_CONTEXT = 0.25
"""The chance of a finding from which the sentence before is parsed too, for whom "he" is."""
OPENING = 2
"""The sentences from the lead on that are always parsed."""
NEAR = 4
"""In words."""
TRUST = 1 / 3
"""What a sentence counts for against the penalty on the weights."""
_WORD = re.compile(r"\w+")
_LISTS = items("school award dying killing appointing acting posts marrying becoming having")

Features = dict[str, float]


@dataclass(frozen=True)
class Skimmer:
    weights: Mapping[str, float]

    def wanted(self, text: Text, subject: Subject) -> Iterator[int]:
        """The numbers of the sentences to parse. Some come twice."""
        own = {*subject.words, *PRONOUNS}
        for number, features in _described(text, subject):
            chance, words = regression.chance(self.weights, features), text.words(number)
            if chance * CHARACTERS_A_FINDING >= len(words) or number < text.lead + OPENING:
                yield number
            if chance >= WORTH_CONTEXT and _leans_back(text, number, own):
                yield number - 1


def fit(read: Iterable[tuple[Text, Subject, Container[int]]]) -> Skimmer:
    """From biographies, each with the numbers of the sentences that have a finding."""
    rows, right = [], []
    for text, subject, stating in read:
        for number, features in _described(text, subject):
            rows.append(features)
            right.append(number in stating)
    size, names = len(rows), dict.fromkeys(name for row in rows for name in row)
    with one_thread():
        weights = regression.logistic(
            regression.matrix(rows), np.zeros(size), np.array(right, float), np.full(size, TRUST)
        )
    return Skimmer(dict(zip(names, weights.tolist(), strict=True)))


def _described(text: Text, subject: Subject) -> Iterator[tuple[int, Features]]:
    own = {*subject.words, *PRONOUNS}
    for number in range(text.body, len(text.spans)):
        place = math.log1p(number - text.body) / 3
        yield number, {"bias": 3, "place": place, **_features(text.words(number), own)}


def _features(sentence: str, own: set[str]) -> Features:
    """The telling words and their kinds, each with what is near it. `own` are the subject's."""
    words = _WORD.findall(sentence)
    lower = list(map(str.lower, words))
    subject = [word in own for word in lower]
    name = [word[0].isupper() and not is_own for word, is_own in zip(words, subject, strict=True)]
    name[:1] = [False]
    kinds = list(map(_kinds, words))

    def neighbour(at: int) -> str:
        if not 0 <= at < len(words):
            return ""
        return lower[at] if lower[at] in FUNCTION_WORDS else "Name" * name[at]

    found = ["subject" * any(subject), "no name" * (not any(name)), "quote" * ('"' in sentence)]
    for at in (at for at, some in enumerate(kinds) if some):
        before = slice(max(at - NEAR, 0), at)
        around = ["", f"<{neighbour(at - 1)}", f">{neighbour(at + 1)}"]
        around += ["subject before"] * any(subject[before])
        around += ["name after"] * any(name[at + 1 : at + 1 + NEAR])
        found += [f"{kind}|{near}" for kind in kinds[at] for near in around]
        found += [f"{a}+{b}" for some in kinds[before] for a in some[1:] for b in kinds[at][1:]]
    return {**dict.fromkeys(found, 1.0), "length": math.log(len(sentence) / 150)}


@lru_cache(maxsize=100_000)
def _kinds(word: str) -> tuple[str, ...]:
    """The lemma, and the classes of words that the patterns and the leads have it in, if any."""
    lower, case = word.lower(), "capital " * word[0].isupper()
    verb = lexicon.lemma(lower, "verb")
    lemmas = {lower, verb, lexicon.lemma(lower, "noun")}
    found = {f"{case}{name}" for name in _LISTS if lemmas & WORDS[name]}
    found |= {f"verb {frame.relation}" for frame in FRAMES if lemmas & frame.verbs}
    found |= {f"cue {CUES[lemma]}" for lemma in lemmas if lemma in CUED}
    found |= {"kin" for lemma in lemmas if lemma in KIN}
    if (role := BY_HEAD.get(lower)) in ("Position", "Vocation"):
        found.add(f"{case}{role}")
    if case and lower in BY_CUE:
        found.add(f"type {BY_CUE[lower]}")
    return (f"={verb}", *sorted(found)) if found else ()


def _leans_back(text: Text, number: int, own: set[str]) -> bool:
    """Whether a pronoun in it may be for someone whom the sentence before is about."""
    if number == text.body:
        return False
    earlier, words = (_WORD.findall(text.words(n).lower()) for n in (number - 1, number))
    gap = text.document.text[text.spans[number - 1].end : text.spans[number].start]
    first = next(filter(own.__contains__, words), "")
    goes_on = earlier and earlier[0] in own and earlier[0] not in ("his", "her")
    return first in PRONOUNS and not goes_on and "\n" not in gap
