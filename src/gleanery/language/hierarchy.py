"""Extended named-entity types: the built-in hierarchy, and those that users list."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from gleanery.core.entities import ListedType
from gleanery.language.english import items, load

_TYPES = load("types.toml")
_WORD = re.compile(r"\w+")


def _index(key: str) -> dict[str, str]:
    return {item: name for name, entry in _TYPES.items() for item in items(entry.get(key, ""))}


BY_LABEL = _index("labels")
BY_HEAD = _index("heads")
BY_CUE = _index("cues")
BY_NAME = _index("names")
GENDER = {name: sex for sex, names in load("given_names.toml").items() for name in items(names)}
BUILT_IN: dict[str, str | None] = {name: entry.get("parent") for name, entry in _TYPES.items()}
"""The parent of each type."""


@cache
def built_in_lineage(type: str) -> tuple[str, ...]:
    parent = BUILT_IN[type]
    return (type, *built_in_lineage(parent)) if parent else (type,)


def root_of_noun(word: str) -> str:
    return built_in_lineage(BY_HEAD.get(word, "Thing"))[-1]


def is_person_noun(word: str) -> bool:
    return root_of_noun(word) == "Person"


def is_instrument(word: str) -> bool:
    """Whether a noun names a made thing, which may stand for the event that it is used in."""
    return root_of_noun(word) == "Product"


class Hierarchy:
    def __init__(self, listed: Iterable[ListedType] = ()) -> None:
        self._lineages = {type: built_in_lineage(type) for type in BUILT_IN}
        self._members: dict[tuple[str, ...], str] = {}
        for type in listed:
            above = self._lineages.get(type.name) or built_in_lineage(type.parent)
            self._lineages[type.name] = tuple(dict.fromkeys([type.name, *above]))
            self._members |= {tuple(_WORD.findall(m.casefold())): type.name for m in type.members}
        self._longest = max(map(len, self._members), default=0)

    def lineage(self, type: str) -> tuple[str, ...]:
        """The type and those above it, the root last."""
        return self._lineages[type]

    def root(self, type: str) -> str:
        return self._lineages[type][-1]

    def is_a(self, type: str, other: str) -> bool:
        return other in self._lineages[type]

    def find_listed(self, text: str) -> Iterator[tuple[int, int, str]]:
        """(start, end, type) of the listed members in a sentence, longest first, in any case."""
        found = list(_WORD.finditer(text)) if self._longest else []
        words = tuple(word[0].casefold() for word in found)
        at = 0
        while at < len(words):
            ends = range(min(at + self._longest, len(words)), at, -1)
            end = next((end for end in ends if words[at:end] in self._members), None)
            if end:
                yield found[at].start(), found[end - 1].end(), self._members[words[at:end]]
            at = end or at + 1
