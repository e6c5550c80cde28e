"""Relational paths: how the facts join a subject to a mention, other than by their own edge."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from gleanery.core.folding import fold
from gleanery.miners.relations import kinship
from gleanery.miners.relations.items import Triple, spelled
from gleanery.miners.relations.kinship import BACKWARDS, LIKELY, generation
from gleanery.miners.relations.words import UNSEXED

WIDEST = 12
"""A step that leads to more entities than this goes through a hub, such as a country to all who
were born there. It is not taken: it says little, and the paths would multiply."""
PREFIX = "path"
"""What the names of all the features that come from paths start with."""
IN_FAMILY = f"{PREFIX} in family"
UNREACHED = f"{PREFIX} to others only"

Path: TypeAlias = tuple[str, ...]


class Step(NamedTuple):
    name: str
    """The relation, after `^` if it is taken from the object to the subject."""
    to: str
    fact: Triple

    @property
    def entity(self) -> str:
        return self.fact.subject if self.name.startswith(BACKWARDS) else self.fact.object


Chain: TypeAlias = tuple[Step, ...]


class Graph:
    """Facts as edges between resolved names, each with its inverse."""

    def __init__(
        self,
        facts: Iterable[Triple],
        name: Callable[[str], str] = str,
        barred: Container[str] = (),
        holds: Callable[[str, Chain], bool] = lambda start, chain: True,
    ) -> None:
        """Entities with one `name` are one node. A chain is taken if it `holds`, and its path, as
        spelled, is not `barred`."""
        self._name, self._barred, self._holds = name, barred, holds
        facts = sorted((f for f in facts if f.named), key=lambda f: (-f.confidence, *f.key))
        self._subjects = {fold(name(fact.subject)) for fact in facts}
        fans: defaultdict[tuple[str, str], dict[str, Step]] = defaultdict(dict)
        for fact in facts:
            start = fold(name(fact.subject))
            end = self.node(fact.object, fact.type, fact.subject)
            if start != end:
                back = BACKWARDS + fact.relation
                fans[start, fact.relation].setdefault(end, Step(fact.relation, end, fact))
                fans[end, back].setdefault(start, Step(back, start, fact))
        self._steps: defaultdict[str, list[Step]] = defaultdict(list)
        self._into: defaultdict[str, list[tuple[str, Step]]] = defaultdict(list)
        for (start, _), fan in fans.items():
            if len(fan) <= WIDEST:
                self._steps[start] += fan.values()
                for step in fan.values():
                    self._into[step.to].append((start, step))

    def node(self, entity: str, type: str, subject: str) -> str:
        """An entity's node. A lone "Mary" has one for each biography."""
        key = fold(self._name(entity))
        local = type == "Person" and " " not in key and key not in self._subjects
        return f"{key} @ {fold(self._name(subject))}" if local else key

    def between(self, subject: str, ends: Iterable[str]) -> dict[str, dict[Path, Chain]]:
        """For each of these nodes, one chain for each path of two or three edges to it, and for
        each edge from it: what another says of the subject."""
        start = fold(self._name(subject))
        near: defaultdict[str, list[Chain]] = defaultdict(list)
        for first in self._steps.get(start, ()):
            near[first.to].append((first,))
            for second in self._steps.get(first.to, ()):
                if second.to != start:
                    near[second.to].append((first, second))
        found: defaultdict[str, dict[Path, Chain]] = defaultdict(dict)
        for end in ends:
            for chain in near.get(end, ()):
                if not chain[1:] and chain[0].name[0] == BACKWARDS and self._is_open(start, chain):
                    found[end][path_of(chain)] = chain
            for before, last in self._into.get(end, ()) if end != start else ():
                for chain in near.get(before, ()):
                    if chain[0].to != end and self._is_open(start, (*chain, last)):
                        found[end].setdefault(path_of((*chain, last)), (*chain, last))
        return dict(found)

    def along(self, subject: str, wanted: Mapping[Path, object], general: bool) -> Iterator[Chain]:
        """The subject's chains that follow one of the paths, as they are or as kin in general."""
        starts = {path[:size] for path in wanted for size in range(1, len(path) + 1)}
        start = fold(self._name(subject))
        chains: list[Chain] = [()]
        for chain in chains:
            for step in self._steps.get(chain[-1].to if chain else start, ()):
                longer = (*chain, step)
                path = kinship.general(path_of(longer)) if general else path_of(longer)
                if path in starts and step.to not in (start, *(each.to for each in chain)):
                    chains.append(longer)
                    if path in wanted and self._is_open(start, longer):
                        yield longer

    def _is_open(self, start: str, chain: Chain) -> bool:
        is_barred = self._barred and spelled(path_of(chain)) in self._barred
        return not is_barred and self._holds(start, chain)


def path_of(chain: Chain) -> Path:
    return tuple(step.name for step in chain)


def feature(path: Path) -> str:
    return f"{PREFIX}={' '.join(path)}"


def features_of(path: Path) -> list[str]:
    """The path itself, and the coarser forms under which it shares what is learned."""
    general = kinship.general(path)
    found = [feature(path), f"{PREFIX} end={general[-1]}"]
    if general != path:
        found.append(f"{PREFIX} kin={' '.join(general)}")
    if general in LIKELY:
        found.append(f"{PREFIX} implies={LIKELY[general]}")
    if (up := generation(path)) is not None:
        found += [IN_FAMILY, f"{PREFIX} generation={up}"]
    return found


def shared(relations: Sequence[str]) -> dict[str, list[str]]:
    """Features, with the relations that each speaks for. Those that are alike up to `=` have one
    weight between them, since most paths are too rare to earn their own."""
    found: defaultdict[str, list[str]] = defaultdict(list)
    for relation in relations:
        if (up := generation([relation])) is not None:
            found[IN_FAMILY].append(relation)
            for name in (f"generation={up}", f"implies={UNSEXED[relation]}"):
                found[f"{PREFIX} {name}"].append(relation)
    return dict(found)
