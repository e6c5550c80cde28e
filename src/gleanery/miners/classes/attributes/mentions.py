"""Stage 1 without a log: candidates from the documents, as in "the capital of X"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from gleanery.compute.pool import Pool
from gleanery.core.documents import Document
from gleanery.core.protocols import Corpus, Progress
from gleanery.language import lexicon
from gleanery.language.derivation import derived, doer
from gleanery.miners.classes.attributes.candidates import Sighting
from gleanery.miners.classes.attributes.frames import VERBAL, Frames
from gleanery.miners.classes.attributes.instances import Instances, Numbers
from gleanery.miners.classes.attributes.phrases import attribute, gist

_DOCUMENTS_A_BATCH = 200


def mentions(
    corpus: Corpus, instances: Instances, pool: Pool, progress: Progress
) -> Iterator[Sighting]:
    ids = corpus.sample(len(corpus))
    starts = range(0, len(ids), _DOCUMENTS_A_BATCH)
    batches = (list(map(corpus.document, ids[at : at + _DOCUMENTS_A_BATCH])) for at in starts)
    every: list[Sighting] = []
    for done, found in enumerate(pool.map(partial(_scan, instances.numbers), batches), 1):
        every += found
        progress("Finding attributes", done, len(starts))
    return (seen for seen in named(every) if not instances.is_a(seen.instance, seen.phrase))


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


def _scan(numbers: Numbers, documents: Sequence[Document]) -> list[Sighting]:
    return [seen for document in documents for seen in Frames(document, numbers)]
