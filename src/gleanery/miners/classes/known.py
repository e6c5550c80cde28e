"""A user's vocabulary: seeds for the classes, and the measure of what is new."""

import re
from collections.abc import Sequence

from gleanery.language import lexicon
from gleanery.language.english import FUNCTION_WORDS
from gleanery.miners.classes import variants, words
from gleanery.miners.classes.items import Concept
from gleanery.miners.classes.phrasebook import Phrasebook
from gleanery.miners.classes.statements import Label, Statement

_QUALIFIER = re.compile(r"(?<=\S) \([^()]*\)$")
"""A thesaurus's "Mercury (planet)", or the sense in an exported class's name."""


class Vocabulary:
    def __init__(self, concepts: Sequence[Concept] = ()) -> None:
        self._concepts = concepts = list(map(_as_in_text, concepts))
        self.terms = [term for each in concepts for term in (each.name, *each.synonyms)]
        self._preferred = {_key(name): _key(name) for each in concepts for name in each.broader}
        self._preferred |= {_key(other): _key(c.name) for c in concepts for other in c.synonyms}
        self._preferred |= {_key(each.name): _key(each.name) for each in concepts}

    def has(self, text: str) -> bool:
        return bool(self._concepts) and _key(text) in self._preferred

    def is_in(self, statement: Statement) -> bool:
        return any(self.has(item.text) for item in statement.items)

    def lacks(self, *spellings: str) -> bool | None:
        """Whether the vocabulary has none of the spellings. None if there is no vocabulary."""
        return not any(map(self.has, spellings)) if self._concepts else None

    def preferred(self, text: str) -> str:
        """A key that a term shares with its synonyms."""
        return self._preferred.get(_key(text)) or variants.key(text)

    def seeds(self, book: Phrasebook) -> dict[Label, list[int]]:
        """The phrases of the corpus under each of the vocabulary's classes."""
        found: dict[Label, list[int]] = {}
        for concept in self._concepts:
            phrases = [p for term in (concept.name, *concept.synonyms) for p in book.find(term)[:1]]
            for name in concept.broader if phrases else ():
                found.setdefault(_label(name), []).extend(phrases)
        return found


def _as_in_text(concept: Concept) -> Concept:
    name, *synonyms = (_QUALIFIER.sub("", term) for term in (concept.name, *concept.synonyms))
    return Concept(name, tuple(synonyms), tuple(_QUALIFIER.sub("", b) for b in concept.broader))


def _key(text: str) -> str:
    """A term's key. It is put in lower case first, or a capital would hide a plural."""
    return variants.key(text.lower())


def _label(name: str) -> Label:
    *before, last = name.split()
    modifiers = tuple(word.lower() if _is_ordinary(word.lower()) else word for word in before)
    written = last if last[1:] != last[1:].lower() else last.lower()  # "NGOs"
    if not FUNCTION_WORDS.isdisjoint(map(str.lower, before[1:])) or "&" in before:
        whole = " ".join([*modifiers, written])  # "Drugs for the heart" are no hearts.
        return Label((), whole.lower(), whole)
    return Label(modifiers, words.singular(last.lower()), written)


def _is_ordinary(word: str) -> bool:
    return word in FUNCTION_WORDS or lexicon.is_common(word)
