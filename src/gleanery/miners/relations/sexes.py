"""Whether a `parent` is a father or a mother, from all the biographies and from the given name."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

from gleanery.core.folding import fold
from gleanery.language.hierarchy import GENDER
from gleanery.language.neural.oracle import Oracle
from gleanery.miners.relations.extraction import Finding, Found
from gleanery.miners.relations.words import SEX_OF_WORD, SEXED

CLEAR = 0.12
"""How much nearer in meaning a given name must be to one sex's names than to the other's."""
_EXAMPLES = sorted(GENDER)[::16]


def told(found: Found, oracle: Oracle | None) -> Found:
    """Each relation of kin under the name for its object's sex, where that can be told."""
    shown: defaultdict[str, set[str | None]] = defaultdict(set)
    for article, own in found.items():
        people = [(f.mentions[0].entity, SEX_OF_WORD.get(f.relation)) for f in own]
        for name, sex in [(article.subject, article.sex), *people]:
            for key in filter(None, (fold(name), _given(name))) if sex else ():
                shown[key].add(sex)
    doubtful = {
        given: article.document.id
        for article, own in found.items()
        for f in own
        if f.relation in SEXED and (given := _given(f.mentions[0].entity))
    }
    leanings = _leanings(doubtful, oracle) if oracle and doubtful else {}

    def sexed(finding: Finding) -> Finding:
        name, kin = finding.mentions[0].entity, finding.relation
        if kin not in SEXED or not name:
            return finding
        if len(sexes := shown.get(fold(name)) or shown[_given(name)]) != 1:
            leaning = leanings.get(_given(name), 0)
            sexes = {"male" if leaning > CLEAR else "female" if leaning < -CLEAR else None}
        return replace(finding, relation=SEXED[kin].get(min(sexes, key=str) or "", kin))

    return {article: list(map(sexed, own)) for article, own in found.items()}


def _given(name: str) -> str:
    return "".join(word for word in fold(name).split()[:1] if len(word) > 2)


def _leanings(names: Mapping[str, str], oracle: Oracle) -> dict[str, float]:
    """Of each name, which comes with a document's id. Above zero is male."""
    texts = [(min(names.values()), name) for name in _EXAMPLES]
    vectors = oracle.vectors(texts + [(id, name) for name, id in names.items()], "Reading names")
    men, women = (
        vectors[[at for at, name in enumerate(_EXAMPLES) if GENDER[name] == sex]].mean(axis=0)
        for sex in ("male", "female")
    )
    axis = (men - women) / ((men - women) ** 2).sum() ** 0.5
    leanings = (vectors[len(texts) :] - (men + women) / 2) @ axis
    return dict(zip(names, leanings.tolist(), strict=True))
