"""Comparing text whatever its letter case, accents and punctuation."""

import re
from functools import lru_cache
from unicodedata import combining, normalize

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_STROKED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "ð": "d"})


@lru_cache(maxsize=200_000)
def fold_word(word: str) -> str:
    if word.isascii():
        return word.lower()
    letters = (letter for letter in normalize("NFKD", word) if not combining(letter))
    return "".join(letters).casefold().translate(_STROKED)


def fold(text: str) -> str:
    """Its words in lower case and without accents, with one space between them."""
    if text.isascii():
        return " ".join(_ASCII_WORD.findall(text.lower()))
    return " ".join(map(fold_word, WORD.findall(text)))
