"""Whether a chain of facts goes through one person, and not through two who share a name.

No years of birth may speak against it, and more than the name must speak for it: another name in
common; or no different places beside it, and years of birth or a biography for that person. Links
and known facts are trusted.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations, pairwise

from gleanery.core.folding import fold
from gleanery.language import namesakes
from gleanery.miners.relations import topic
from gleanery.miners.relations.articles import Article
from gleanery.miners.relations.items import links_of
from gleanery.miners.relations.kinship import BACKWARDS, generation
from gleanery.miners.relations.paths import Chain, Step, path_of
from gleanery.miners.relations.subjects import Subject, unqualified

YEARS_A_GENERATION = (12, 75)
MOST_YEARS_IN_ONE = 60
"""Between two of one generation, such as spouses or cousins."""


class Joints:
    """Links, the user's merges and facts from elsewhere are trusted to mean whom they name."""

    def __init__(self, articles: Iterable[Article], name: Callable[[str], str]) -> None:
        """`name` gives a name as the user has merged it."""
        self._name = name
        self._plain = {a.document.id: a for a in articles if not links_of(a.document)}
        self._subjects = {fold(each.subject) for each in self._plain.values()}
        self._born = {
            fold(name(each.subject)): int(year)
            for each in self._plain.values()
            if (year := topic.birth_year(Subject(each.subject, None), each.document.text))
        }
        self._sketch = cache(self._sketched)

    def allow(self, start: str, chain: Chain) -> bool:
        """Whether each name on the way is one person's. `start` is the chain's first node."""
        joined = all(self._is_one(*steps) for steps in pairwise(chain))
        return joined and self._fit_in_time([start, *(step.to for step in chain)], chain)

    def _is_one(self, arriving: Step, leaving: Step) -> bool:
        """Whether the two biographies have more in common than the name between the steps."""
        name, facts = arriving.entity, (arriving.fact, leaving.fact)
        ids = {fact.evidence[0].doc if fact.evidence else "" for fact in facts}
        is_subject = arriving.name.startswith(BACKWARDS) or not leaving.name.startswith(BACKWARDS)
        if len(ids & self._plain.keys()) < 2 or not (is_subject or arriving.fact.type == "Person"):
            return True
        if any(self._name(each) != each for fact in facts for each in (fact.subject, fact.object)):
            return True
        first, second = (self._sketch(id, unqualified(name), is_subject) for id in ids)
        elsewhere = first.places and second.places and first.places.isdisjoint(second.places)
        if is_subject:  # That its bearer has a biography among these speaks for it.
            likely = not elsewhere or len({unqualified(f.subject).split()[-1] for f in facts}) == 1
        else:
            dated = all(fold(fact.subject) in self._born for fact in facts)
            likely = not elsewhere and (dated or fold(name) in self._subjects)
        return likely or not first.names.isdisjoint(second.names)

    def _sketched(self, id: str, name: str, whole: bool) -> namesakes.Sketch:
        return namesakes.sketch(self._plain[id].document, name, whole)

    def _fit_in_time(self, nodes: list[str], chain: Chain) -> bool:
        dated = [(at, self._born[node]) for at, node in enumerate(nodes) if node in self._born]
        for (first, younger), (last, older) in combinations(dated, 2):
            if (up := generation(path_of(chain[first:last]))) is not None:
                least, most = sorted(up * years for years in YEARS_A_GENERATION)
                slack = MOST_YEARS_IN_ONE * (last - first > abs(up))
                if not least - slack <= younger - older <= most + slack:
                    return False
        return True
