"""What the reader is asked about one column of one subject."""

from functools import lru_cache

from gleanery.language import derivation, lexicon
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import built_in_lineage
from gleanery.miners.columns.headings import ASKING, KINDS, Heading, verb_of_past

PLACEHOLDER = "{subject}"


def question(heading: Heading, subject: str) -> str:
    """The `subject` is empty for a document that is about no one named thing."""
    if heading.question:
        return heading.question.replace(PLACEHOLDER, subject or "it")
    words = heading.words.split()
    if len(words) > 1 and words[0] in ASKING:
        return f"{heading.words.capitalize()}?"
    if words in (["reason"], ["why"]) and not subject:
        return "Why did it happen?"
    if heading.verb and not subject and len(words) > 1 and verb_of_past(words[-1]):
        return f"What {' '.join(words[:-1])} was {lexicon.participle(heading.verb)}?"
    owner = f"{subject}'s" if subject else "the"
    return f"{_asking(heading)} {'were' if heading.is_plural else 'was'} {owner} {heading.words}?"


def reworded(heading: Heading, subject: str, is_active: bool) -> str:
    """With its event's verb, if it has one: "When was Ada born?". The reader gives any date for a
    "date of birth", and minds a verb more."""
    if not (subject and (verb := event_of(heading))):
        return question(heading, subject)
    clause = f"did {subject} {verb}" if is_active else f"was {subject} {lexicon.participle(verb)}"
    return f"{_asking(heading)} {clause}?"


@lru_cache
def event_of(heading: Heading) -> str | None:
    """The verb of the event whose time or place it asks for: "bury" for "place of burial"."""
    words = [w for w in heading.words.split() if w not in FUNCTION_WORDS and w not in KINDS]
    is_setting = _asking(heading) in ("When", "Where") and not heading.question
    return derivation.verb_of(words[0]) if is_setting and len(words) == 1 else None


def _asking(heading: Heading) -> str:
    if heading.kind == "party":
        return "Who" if not heading.type or "Person" in built_in_lineage(heading.type) else "What"
    if heading.kind == "time":
        return "What" if is_length(heading) else "When"
    return "Where" if heading.type == "Place" else "What"


def is_length(heading: Heading) -> bool:
    """Whether a column of times holds how long, and not when."""
    return "period" in heading.words.split()
