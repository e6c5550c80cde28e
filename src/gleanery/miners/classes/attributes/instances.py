"""The instances of all classes, numbered, and how to find them among words."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from gleanery.core.folding import fold
from gleanery.language import lexicon
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import is_person_noun
from gleanery.miners.classes.attributes.phrases import key, singular

Spellings = Sequence[str]
"""An instance's usual spelling, and then its variants."""
MOST_WORDS = 6
"""Longer instances are too rare to look for."""


class Numbers(NamedTuple):
    """The number of each folded spelling. "Turkey" and "turkey" are different instances."""

    names: dict[str, int]
    nouns: dict[str, int]
    kinds: dict[str, int]
    """Each label in the singular: "the drug" stands for some instance of "drugs"."""
    heads: dict[int, set[str]]
    """What each instance is, by the last words of those."""
    people: set[int]
    """The names that are mostly of classes of people."""
    lengths: dict[str, int]
    """The most words that a spelling with each first word has."""


class Instances:
    def __init__(self, classes: Mapping[str, Iterable[Spellings]]) -> None:
        keyed = {
            label: {text: keys for text, *others in found if (keys := _keys([text, *others]))}
            for label, found in classes.items()
        }
        spelled = sorted(keys for found in keyed.values() for keys in found.values())
        numbered = {main: n for n, main in enumerate(dict.fromkeys(keys[0] for keys in spelled))}
        self.members = {
            label: {numbered[keys[0]]: text for text, keys in found.items()}
            for label, found in keyed.items()
        }
        """For each class: its instances' names, by number."""
        self.keys = [key(words) for words, _ in numbered]
        """By number, to compare with the keys of attributes."""
        every = {variant: numbered[keys[0]] for keys in spelled for variant in keys} | numbered
        kinds = sorted({kind(label) for label in classes})
        self.numbers = Numbers(
            {words: n for (words, is_name), n in every.items() if is_name},
            _with_plurals({words: n for (words, is_name), n in every.items() if not is_name}),
            {words: n for n, words in enumerate(kinds, len(numbered))},
            defaultdict(set),
            set(),
            {},
        )
        self.keys += kinds
        earliest: dict[str, int] = {}
        self.topics = [
            earliest.setdefault(found, n) for n, found in enumerate(self.keys[: len(numbered)])
        ]
        """Queries have no letter case, so instances that differ only in that are one topic."""
        self.topics += self.numbers.kinds.values()
        self.lookalikes = {
            n for (word, is_name), n in numbered.items() if is_name and lexicon.is_common(word)
        }
        """Names such as "Matrix", which a query can't tell from an ordinary word."""
        for label, members in self.members.items():
            for number in members:
                self.numbers.heads[number].add(head(label))
        for number in self.numbers.names.values():
            heads = self.numbers.heads[number]
            if 2 * sum(map(is_person_noun, heads)) > len(heads):
                self.numbers.people.add(number)
        lengths = self.numbers.lengths
        for words in (*self.numbers.names, *self.numbers.nouns, *kinds):
            first = words.partition(" ")[0]
            lengths[first] = max(lengths.get(first, 0), words.count(" ") + 1)

    def stand_ins(self, label: str) -> set[int]:
        """For "oral drugs": the numbers of "the oral drug" and "the drug"."""
        kinds = self.numbers.kinds
        return {kinds[each] for each in (kind(label), head(label)) if each in kinds}

    def is_a(self, number: int, phrase: str) -> bool:
        """Whether the phrase says what the instance is, as in "the island of Crete"."""
        return singular(phrase.rpartition(" ")[2]) in self.numbers.heads.get(number, ())

    def among(self, words: Sequence[str]) -> Iterator[tuple[int, int, int]]:
        """The start, end and topic of each instance that is not within a longer one."""
        reached = 0
        for start, word in enumerate(words):
            if word not in self.numbers.lengths:
                continue
            longest = min(start + self.numbers.lengths[word], len(words))
            for end in range(longest, max(start, reached), -1):
                phrase = " ".join(words[start:end])
                number = self.numbers.names.get(phrase, self.numbers.nouns.get(phrase))
                if number is not None:
                    reached = end
                    yield start, end, self.topics[number]
                    break


def without_sense(label: str) -> str:
    """Drops a label's sense: "elements (chemical)" becomes "elements"."""
    return label.partition(" (")[0]


@lru_cache(maxsize=1000)
def kind(label: str) -> str:
    *modifiers, last = fold(label).split() or [""]
    return " ".join([*modifiers, singular(last)])


def head(label: str) -> str:
    """Its last noun, in the singular."""
    return kind(without_sense(label)).rpartition(" ")[2]


def _keys(spellings: Spellings) -> list[tuple[str, bool]]:
    return list(filter(None, map(_key, spellings)))


def _key(text: str) -> tuple[str, bool] | None:
    written = text.strip().removeprefix("the ").removeprefix("The ")
    words = fold(written).split()
    if not 0 < len(words) <= MOST_WORDS or all(w in FUNCTION_WORDS or len(w) < 2 for w in words):
        return None
    is_name = written[0].isupper()
    return " ".join(words if is_name else [*words[:-1], singular(words[-1])]), is_name


def _with_plurals(nouns: dict[str, int]) -> dict[str, int]:
    plurals = {}
    for words, number in nouns.items():
        *modifiers, last = words.split()
        for form in lexicon.inflections(last, "noun"):
            plurals[" ".join([*modifiers, form])] = number
    return plurals | nouns
