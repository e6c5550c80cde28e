"""The columns of a question that names none."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence

from gleanery.core.errors import UsageError
from gleanery.core.folding import fold
from gleanery.language import lexicon
from gleanery.language.english import EMPTY_NOUNS, FUNCTION_WORDS, TIMES, WEAK_ADJECTIVES
from gleanery.miners.columns.names import COLUMNS
from gleanery.miners.profiles.options import SUBJECT
from gleanery.miners.profiles.settings import MOST_PROPOSED, TRIAL
from gleanery.miners.profiles.statements import Statement
from gleanery.miners.profiles.subjects import Dossier

Stated = Mapping[Dossier, Sequence[Statement]]
_NOUNS = r"((?:[a-z]+(?:-[a-z]+)? ){1,3}?)"
_IS = r"(?:is|was|are|were|(?:shall|will) be|includes?)\b"
_OWNED = re.compile(
    rf"(?:\b(?:[Ii]ts|[Hh]is|[Hh]er|[Tt]heir)|\w['’]s) {_NOUNS}(?:{_IS}|of \d|[A-Z])"
)
_DEFINITE = re.compile(rf"\b(?:[Tt]he|an?) {_NOUNS}(?:{_IS}|of [\d$£€])")
_OF = re.compile(rf"\b[Tt]he {_NOUNS}of (?:the )?(\w+)")


def columns(
    stated: Stated, attributes: Sequence[str], trial: Callable[[str, Stated], list[str]]
) -> list[str]:
    """The labels that the subjects share, and then the attributes for which several have a value
    of their own. `trial` gives a column's first values for some subjects."""
    least = min(len(stated), max(2, len(stated) // 4))
    values: defaultdict[str, dict[Dossier, str]] = defaultdict(dict)
    spelled: dict[str, str] = {}
    for dossier, own in stated.items():
        for each in own:
            if each.value and not each.is_of_event:
                spelled.setdefault(fold(each.label), each.label.replace("_", " "))
                values[fold(each.label)].setdefault(dossier, fold(each.value.text))
    shared = (
        spelled[label]
        for label, own in sorted(values.items(), key=lambda item: -len(item[1]))
        if len(own) >= least and len(set(own.values())) >= min(2, len(own))
    )
    found = list(filter(_is_allowed, shared))[: 2 * MOST_PROPOSED]
    mentioned = {dossier: set(_mentioned(dossier)) for dossier in stated}
    counts = Counter(name for own in mentioned.values() for name in sorted(own))
    common = (name for name, n in counts.most_common() if n >= min(least, 3))
    tried = [
        each
        for each in dict.fromkeys([*attributes, *common])
        if not any(Statement(label, None).is_called(each) for label in spelled.values())
    ]
    sample = sorted(stated, key=lambda each: -len(each.lines))[:TRIAL]
    answers: list[set[str]] = []
    for name in filter(_is_allowed, tried[: 2 * MOST_PROPOSED]):
        if len(found) >= MOST_PROPOSED:
            break
        if any(name.startswith(f"{each} ") for each in found):
            continue  # "Capital city", beside "capital".
        own_values = set(map(fold, trial(name, {each: stated[each] for each in sample})))
        is_new = all(2 * len(own_values & others) <= len(own_values) for others in answers)
        if len(own_values) >= min(3, len(sample)) and is_new:
            found.append(name)
            answers.append(own_values)
    return found


def _mentioned(dossier: Dossier) -> Iterator[str]:
    """The nouns that it is said to have: "its half-life is", "the capital of Tarn"."""
    for line in dossier.lines:
        words = line.words
        found = [each[1] for each in _OF.finditer(words) if fold(each[2]) in dossier.parts]
        found += _OWNED.findall(words)
        found += _DEFINITE.findall(words) if line.text in dossier.own else ()
        for *modifiers, head in map(str.split, found):
            noun = lexicon.lemma(head.rpartition("-")[2], "noun")
            is_noun = lexicon.has(noun, "noun") and noun not in EMPTY_NOUNS | TIMES
            if is_noun and (FUNCTION_WORDS | WEAK_ADJECTIVES).isdisjoint([*modifiers, head]):
                yield " ".join([*modifiers, head])


def _is_allowed(name: str) -> bool:
    try:
        return (
            COLUMNS.check("columns", [name]) == (name,)
            and fold(name) != SUBJECT
            and "=" not in name
        )
    except UsageError:
        return False
