"""Given names and surnames of some forty countries, from the lists of Mimesis."""

import importlib.util
import json
from functools import cache
from pathlib import Path

from gleanery.core.folding import fold_word
from gleanery.language import lexicon
from gleanery.language.person import GIVEN


def is_given_name(word: str) -> bool:
    """Whether people are called so. Of the ordinary English words, only common names count."""
    plain = fold_word(word.partition("-")[0])
    return plain in GIVEN or (plain in _listed("names") and not lexicon.is_common(plain))


def is_name(word: str) -> bool:
    """Whether anyone has it as a given name or a surname, whatever else it means."""
    plain = fold_word(word)
    return plain in GIVEN or plain in _listed("names") or plain in _listed("surnames")


@cache
def _listed(kind: str) -> frozenset[str]:
    # Its generators only draw names at random, so the lists are read from its files.
    package = importlib.util.find_spec("mimesis")
    assert package and package.origin
    names: list[str] = []
    for file in Path(package.origin).parent.glob("datasets/*/person.json"):
        own = json.loads(file.read_bytes()).get(kind, [])
        for each in own.values() if isinstance(own, dict) else [own]:
            names += each
    return frozenset(map(fold_word.__wrapped__, names))
