"""Stage 1 without a log: candidates from the documents, as in "the capital of X"."""

from collections import Counter
from collections.abc import Iterator, Sequence

from gleanery.language import lexicon
from gleanery.language.derivation import derived, doer
from gleanery.miners.classes.attributes.candidates import Sighting
from gleanery.miners.classes.attributes.frames import VERBAL
from gleanery.miners.classes.attributes.phrases import attribute, gist


def named(sightings: Sequence[Sighting]) -> Iterator[Sighting]:
    """With a noun for each verb: "founded by" gives a founder, and "born in 1900" a birth date."""
    nouns = [seen for seen in sightings if not seen.template.startswith(VERBAL)]
    verbs = [seen for seen in sightings if seen.template.startswith(VERBAL)]
    uses, as_verb = Counter(gist(seen.phrase) for seen in nouns), Counter(s.phrase for s in verbs)
    yield from nouns
    for seen in verbs:
        if phrase := _noun(seen, uses, as_verb[seen.phrase]):
            yield seen._replace(phrase=phrase)


def _noun(seen: Sighting, uses: Counter[str], as_verb: int) -> str | None:
    """One that the documents use as an attribute. Few words such as "make", "finding" and "server"
    name what their verb says, so those must be used half as often as it is."""
    verb, (*_, preposition, slot) = seen.phrase, seen.template.split()
    plain, nouns = (verb, lexicon.gerund(verb)), sorted(derived(verb))
    noun = max(nouns, key=lambda each: (uses[gist(each)], each not in plain), default=verb)
    is_derived = noun not in plain
    if slot == "D":
        return attribute((noun, "date")) if is_derived or "passively" in seen.template else None
    least = {noun: 1 if is_derived else as_verb / 2}
    if preposition in ("in", "at") and slot == "N":
        least = {f"{noun} place": 1} | least
    elif preposition == "by" and (agent := doer(verb)):
        least = {agent: as_verb / 8} | least
    found = next((each for each, count in least.items() if uses[gist(each)] >= count), "")
    return attribute(tuple(found.split()))
