"""Stage 1: candidate attributes, as the remainders of queries that hold an instance."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.language.english import FUNCTION_WORDS
from gleanery.miners.classes.attributes.instances import Instances
from gleanery.miners.classes.attributes.phrases import MODIFIERS, WORDS, attribute

_FRAMING = FUNCTION_WORDS | MODIFIERS | set(fold(WORDS["asking"]).split())
_MOST_WORDS = 14
"""A longer query has more in it than an instance, an attribute and a question's frame."""


class Sighting(NamedTuple):
    """A phrase that was asked or said of an instance."""

    instance: int
    phrase: str
    template: str
    """The wording, with A for the phrase and X for the instance: "what is the A of X"."""
    times: int
    evidence: Evidence | None = None
    value: Evidence | None = None
    """The words in the place that the wording has for a value."""
    whose: str = ""
    """How a question about those words calls the instance: "Tarn's" or "its"."""


def remainders(queries: Iterable[tuple[str, int]], instances: Instances) -> Iterator[Sighting]:
    for query, count in queries:
        words = fold(query).split()
        if len(words) > _MOST_WORDS:
            continue
        for start, end, instance in instances.among(words):
            if found := _remainder([*words[:start], "X", *words[end:]]):
                yield Sighting(instance, *found, count)


def _remainder(words: Sequence[str]) -> tuple[str, str] | None:
    """The phrase and the template, if all that the query says besides X is in one piece."""
    content = [place for place, word in enumerate(words) if word != "X" and word not in _FRAMING]
    if not content:
        return None
    start, end = content[0], content[-1] + 1
    if "X" in words[start:end] or not (phrase := attribute(tuple(words[start:end]))):
        return None
    template = [*words[:start], "A", *words[end:]]
    return phrase, " ".join(word for word in template if word not in MODIFIERS).replace(
        "of the X", "of X"
    )
