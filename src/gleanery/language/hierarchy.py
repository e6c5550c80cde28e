"""Extended named-entity types: the built-in hierarchy, and those that users list.

A value's type comes from the first of these that applies: the user's lists, a learned type, a
number's unit, a name's title, legal form or head word, the noun beside a name, the parser's label,
and a common noun phrase's head.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from gleanery.core.data import load
from gleanery.core.entities import ListedType
from gleanery.language.english import items

_TYPES = load("language/data/types.toml")
_WORD = re.compile(r"\w+")
_NAME_BEFORE = re.compile(r"(?!(?:The|An?|In|But) )[A-Z]\w*\.? (?:& )?")
_NAME_AFTER = re.compile(r"-\w| (?:& |of )?[A-Z]|, (?:Inc|Ltd)\b")


def _index(key: str) -> dict[str, str]:
    return {item: name for name, entry in _TYPES.items() for item in items(entry.get(key, ""))}


BY_LABEL = _index("labels")
BY_HEAD = _index("heads")
BY_CUE = _index("cues")
BY_NAME = _index("names")
GENDER = {
    name: sex
    for sex, names in load("language/data/given_names.toml").items()
    for name in items(names)
}
BUILT_IN: dict[str, str | None] = {name: entry.get("parent") for name, entry in _TYPES.items()}
"""The parent of each type."""
PARTIES = ("Person", "Organization")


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
        self._learned: dict[tuple[str, ...], str] = {}
        for type in listed:
            above = self._lineages.get(type.name) or built_in_lineage(type.parent)
            self._lineages[type.name] = tuple(dict.fromkeys([type.name, *above]))
            if type.learned:
                self._learned |= {tuple(_WORD.findall(m)): type.name for m in type.members}
                continue
            self._members |= {tuple(_WORD.findall(m.casefold())): type.name for m in type.members}
        self._longest = max(map(len, self._members), default=0)
        self._longest_learned = max(map(len, self._learned), default=0)

    def lineage(self, type: str) -> tuple[str, ...]:
        """The type and those above it, the root last."""
        return self._lineages[type]

    def root(self, type: str) -> str:
        return self._lineages[type][-1]

    def is_a(self, type: str, other: str) -> bool:
        return other in self._lineages[type]

    def find_listed(self, text: str) -> Iterator[tuple[int, int, str]]:
        """(start, end, type) of the members in a sentence. The user's come before the learned."""
        if not (self._longest or self._learned):
            return iter(())
        own = list(self._find_users(text))
        learned = [
            (start, end, type)
            for start, end, type in self._find_learned(text)
            if not any(start < last and first < end for first, last, _ in own)
        ]
        return iter(sorted(own + learned))

    def _find_learned(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Finds learned members in their own case, but not in a longer name or as a town."""
        found = list(_WORD.finditer(text)) if self._learned else []
        words = [word[0] for word in found]
        at = 0
        while at < len(words):
            starts = {words[at], words[at][0].lower() + words[at][1:]} if not at else {words[at]}
            ends = range(min(at + self._longest_learned, len(words)), at, -1)
            keys = ((first, *words[at + 1 : end]) for end in ends for first in sorted(starts))
            if key := next((key for key in keys if key in self._learned), ()):
                start, end = found[at].start(), found[at + len(key) - 1].end()
                before = text[found[at - 1].start() : start] if at else ""
                named = key[0][0].isupper() and bool(_NAME_BEFORE.fullmatch(before))
                placed = before.lower() in ("in ", "near ") and key[0][0].isupper()
                named = named or (placed and self.root(self._learned[key]) == "Organization")
                if not (named or before.endswith("-") or _NAME_AFTER.match(text, end)):
                    yield start, end, self._learned[key]
            at += len(key) or 1

    def _find_users(self, text: str) -> Iterator[tuple[int, int, str]]:
        """Finds the user's members in any case, the longest first."""
        found = list(_WORD.finditer(text)) if self._longest else []
        words = tuple(word[0].casefold() for word in found)
        at = 0
        while at < len(words):
            ends = range(min(at + self._longest, len(words)), at, -1)
            end = next((end for end in ends if words[at:end] in self._members), None)
            if end:
                yield found[at].start(), found[end - 1].end(), self._members[words[at:end]]
            at = end or at + 1
