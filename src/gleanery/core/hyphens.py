"""Joins lines, telling a hyphen that only breaks a word from one that belongs to it."""

import gzip
import re
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from gleanery.core.data import load

_BROKEN = re.compile(r"([^\W\d_]{1,40})[-‐]$")
_REST = re.compile(r"[^\W\d_]+")
_WORDS = re.compile(r"[^\W\d_]+")
_PAIRS = re.compile(r"\b(?=([^\W\d_]+)[-‐]([^\W\d_]+))")
_TIGHT = re.compile(r"(?:\S[-‐–—]|://\S*/)$")
"""A line that ends so has no space before the next."""
_TAIL = 80
_ENGLISH = load("core/hyphens.toml")


class Joiner:
    """The document's own spelling decides, then English, then whether it breaks words at all."""

    def __init__(self, paragraphs: Sequence[Sequence[str]]) -> None:
        self._text = "\n".join(line for lines in paragraphs for line in lines)
        verdicts = [self._is_one_word(*parts) for parts in _breaks(paragraphs)]
        self._breaks_words = verdicts.count(True) > verdicts.count(False) / 4

    @cached_property
    def _words(self) -> set[str]:
        whole = re.sub(r"[-‐]\n\w+", "", self._text.lower())
        return set(_WORDS.findall(" ".join(set(whole.split()))))

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        hyphenated = (each for each in set(self._text.lower().split()) if not each.isalpha())
        return set(_PAIRS.findall(" ".join(hyphenated)))

    def ended(self, line: str, following: str) -> str:
        """The line with what parts it from the next: a space, its hyphen, or nothing."""
        if line.endswith("\xad"):
            return line[:-1]
        if not (parts := _parts(line, following)):
            is_tight = not line[-1:].isalnum() and _TIGHT.search(line[-_TAIL:])
            return line if is_tight else f"{line} "
        start, rest = parts
        verdict = self._is_one_word(start, rest)
        if not verdict and rest in _ENGLISH["conjunctions"] and following.startswith(f"{rest} "):
            return f"{line} "  # As in "short- and long-term".
        if verdict is None:
            is_compound = all(len(part) > 2 and part.lower() in _dictionary() for part in parts)
            is_prefix = start.lower() in _ENGLISH["prefixes"] and rest.lower() in _dictionary()
            is_name = start[0].isupper() and rest in _ENGLISH["name_endings"]
            verdict = self._breaks_words and (is_name or not (is_compound or is_prefix))
        return line[:-1] if verdict else line

    def _is_one_word(self, start: str, rest: str) -> bool | None:
        if len(start) == 1 or (rest[0].isupper() != start.isupper()):
            return False
        start, rest = start.lower(), rest.lower()
        if (start, rest) in self._pairs:
            return False
        return True if start + rest in self._words or start + rest in _dictionary() else None


def _breaks(paragraphs: Iterable[Sequence[str]]) -> Iterable[tuple[str, str]]:
    return filter(None, (_parts(*pair) for lines in paragraphs for pair in pairwise(lines)))


def _parts(line: str, following: str) -> tuple[str, str] | None:
    if not line.endswith(("-", "‐")):
        return None
    start, rest = _BROKEN.search(line[-_TAIL:]), _REST.match(following)
    return (start[1], rest[0]) if start and rest else None


@cache
def _dictionary() -> frozenset[str]:
    """LemmInflect's 70,000 word forms. Importing that package would load spaCy."""
    spec = find_spec("lemminflect")
    assert spec and spec.origin
    with gzip.open(Path(spec.origin).with_name("resources") / "lemma_lu.csv.gz", "rt") as rows:
        return frozenset(row.partition(",")[0].lower() for row in rows)
