"""Which spellings are one person: those that fit each other, unless two people fit.

Two entries of one list are two people, unless they have the same name and differ in no email
address nor, under one heading, in their telephones.
"""

from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, field

from gleanery.language.person import PersonName
from gleanery.miners.people.proposals import name_in


@dataclass(eq=False)
class Identity:
    spellings: dict[str, PersonName | None] = field(default_factory=dict)
    """The fullest first."""
    lists: set[object] = field(default_factory=set)
    homes: set[str] = field(default_factory=set)

    @property
    def fullest(self) -> PersonName | None:
        return next(iter(self.spellings.values()))


class Identities:
    """`lists` are the lists that each spelling is in: two entries of one list are two people.
    `homes` are its home pages: with one of those and a word in common, two spellings are one."""

    def __init__(self, lists: Mapping[str, Set[object]], homes: Mapping[str, Set[str]]) -> None:
        self.people: list[Identity] = []
        self.ambiguous: dict[str, list[Identity]] = {}
        self._by_word: defaultdict[str, list[Identity]] = defaultdict(list)
        self._by_spelling: dict[str, Identity] = {}
        for text in sorted(lists, key=_fullest_first):
            name = name_in(text)
            own = homes.get(text, set())
            at_home = [each for each in self._near(name) if each.homes & own]
            fitting = at_home[:1] or self._fitting(name)
            fitting = [each for each in fitting if each.lists.isdisjoint(lists[text])]
            if len(fitting) > 1 and name:
                fitting = [each for each in fitting if _ends_alike(name, each)] or fitting
            if len(fitting) > 1:
                self.ambiguous[text] = fitting
                continue
            identity = fitting[0] if fitting else Identity()
            if not fitting:
                self.people.append(identity)
            identity.spellings[text] = name
            identity.lists |= lists[text]
            identity.homes |= own
            self._by_spelling[text] = identity
            for word in _anchors(name):
                self._by_word[word].append(identity)

    def of(self, text: str) -> Identity | None:
        """The one person that a name can be."""
        if text in self._by_spelling:
            return self._by_spelling[text]
        name = name_in(text)
        fitting = self._fitting(name)
        own = name and name.words
        exact = [e for e in fitting if any(s and s.words == own for s in e.spellings.values())]
        fitting = exact or fitting
        return fitting[0] if len(fitting) == 1 else None

    def _fitting(self, name: PersonName | None) -> list[Identity]:
        return [one for one in self._near(name) if name and one.fullest and name.fits(one.fullest)]

    def _near(self, name: PersonName | None) -> list[Identity]:
        """Those that have a word in common with the name."""
        sharing = (each for word in _anchors(name) for each in self._by_word.get(word, ()))
        return list(dict.fromkeys(sharing))


def _ends_alike(name: PersonName, identity: Identity) -> bool:
    """Whether they end alike. A dropped middle name is likelier than a dropped surname."""
    return any(other and other.words[-1] == name.words[-1] for other in identity.spellings.values())


def _anchors(name: PersonName | None) -> list[str]:
    return [word for word in name.words if len(word) > 1] if name else []


def _fullest_first(text: str) -> tuple[int, int, str]:
    return -len(_anchors(name_in(text))), -len(text), text
