"""Which instance some words of a document stand for."""

import re
from typing import NamedTuple

from gleanery.core.folding import WORD, fold, fold_word
from gleanery.language import lexicon
from gleanery.language.english import HONORIFICS
from gleanery.miners.classes.attributes.instances import MOST_WORDS, Numbers
from gleanery.miners.classes.attributes.phrases import ends_phrase

REACH = 80
"""How many characters before "of" or "'s" are looked at."""
_FULL_NAME = re.compile(r"[A-Z][\w-]{1,30}(?: [A-Z][\w-]{1,30})+")


class Owner(NamedTuple):
    number: int
    whose: str
    """As in `Sighting`. Empty if it is too doubtful to be given a value."""


class Owners:
    """A name or a noun; the surname of someone whom the text names; "the drug"."""

    def __init__(self, text: str, title: str, is_personal: bool, numbers: Numbers) -> None:
        self._text, self._numbers = text, numbers
        plain = fold(title).removeprefix("the ")
        is_noun_too = f" {plain}" in text
        kinds = (numbers.nouns, numbers.names) if is_noun_too else (numbers.names, numbers.nouns)
        self.subject = next((kind[plain] for kind in kinds if plain in kind), None)
        """The instance that the title is."""
        self._surnames: dict[str, int] = {}
        if is_personal and self.subject is not None:
            self._surnames[title.rpartition(" ")[2]] = self.subject
        for words in map(str.split, dict.fromkeys(_FULL_NAME.findall(text))):
            if (number := numbers.names.get(fold(" ".join(words[-2:])))) in numbers.people:
                self._surnames.setdefault(words[-1], number)

    def opening(self, run: str, article: str, opens: bool = False) -> tuple[Owner, int] | None:
        """The instance that the whole noun phrase at the start of some words is, and its length."""
        words = run.split()
        for size in range(min(len(words), self._longest(words[0])), 0, -1):
            written = " ".join(words[:size])
            if owner := self._owner(written, article, opens):
                ends = size == len(words) or (words[size] != "of" and ends_phrase(words[size]))
                return (owner, len(written)) if ends else None
        return None

    def before(self, end: int) -> tuple[Owner, int] | None:
        """The instance that ends there, and its start. "Ada Quill" may not be "Quill"."""
        words = list(WORD.finditer(self._text, max(end - REACH, 0), end))
        if not words or words[-1].end() < end:
            return None
        for place in range(max(len(words) - MOST_WORDS, 0), len(words)):
            if len(words) - place > self._longest(words[place][0]):
                continue
            start = words[place].start()
            article = "the " if self._text.endswith(("the ", "The "), 0, start) else ""
            if owner := self._owner(self._text[start:end], article):
                touches = place and words[place - 1].end() == start - 1
                is_part = touches and _belongs_to_name(words[place - 1][0])
                return owner._replace(whose="") if is_part else owner, start - len(article)
        return None

    def _longest(self, first: str) -> int:
        """The most words that an instance can have which starts with this one."""
        plain = fold_word(first.partition("-")[0])
        return self._numbers.lengths.get(plain, int(first in self._surnames))

    def _owner(self, written: str, article: str, opens: bool = False) -> Owner | None:
        """At a sentence's start, which it `opens`, a capital makes no name."""
        numbers = self._numbers
        plain = written.lower() if written.isascii() and "-" not in written else fold(written)
        number = (numbers.names if written[0].isupper() else numbers.nouns).get(plain)
        if written in self._surnames:
            number = self._surnames[written]
        elif article and written in numbers.kinds:
            heads = () if self.subject is None else numbers.heads[self.subject]
            number = (
                self.subject if article[0] in "Tt" and written in heads else numbers.kinds[written]
            )
        elif opens and (number is None or lexicon.is_common(plain)):
            number = numbers.nouns.get(plain)
        return None if number is None else Owner(number, f"{article.lower()}{written}'s")


def _belongs_to_name(word: str) -> bool:
    lower = word.lower()
    return word == "of" or not (word == lower or lower in HONORIFICS or ends_phrase(lower))
