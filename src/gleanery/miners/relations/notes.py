"""What an answer says of the documents that were skipped, and of the trained model."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from gleanery.core.corrections import Correction, digest
from gleanery.core.notes import Note
from gleanery.miners.relations.items import Skipped
from gleanery.miners.relations.table import RELATION

MOST_NOTES = 10


def labels(corrections: Iterable[Correction]) -> list[str]:
    """The digest of each correction that training learns from."""
    return [digest([each]) for each in corrections if each.kind == RELATION.kind]


def skipped(documents: Sequence[Skipped]) -> tuple[str, ...]:
    """One for each reason, the commonest first."""
    example = {each.reason: each.doc for each in sorted(documents, key=lambda s: s.doc)[::-1]}
    reasons = Counter(each.reason for each in documents)
    notes = []
    for reason, count in sorted(reasons.items(), key=lambda item: (-item[1], item[0])):
        template = (
            "Skipped {doc} and {more:,} more: {reason}."
            if count > 1
            else "Skipped {doc}: {reason}."
        )
        notes.append(Note("skipped", template, doc=example[reason], more=count - 1, reason=reason))
    return few(notes)


def few(notes: Sequence[str]) -> tuple[str, ...]:
    if len(notes) <= MOST_NOTES:
        return tuple(notes)
    rest = Note("more", "And {count:,} more like these.", count=len(notes) - MOST_NOTES)
    return (*notes[:MOST_NOTES], rest)


def of_named(typed: Sequence[str], found: set[str], unasked: int) -> Iterator[Note]:
    if typed and unasked:
        template = "The reader's budget left the {count:,} least promising questions unasked."
        yield Note("unasked", template, count=unasked)
    if lacking := [name for each in typed if (name := each.partition("=")[0]) not in found]:
        template = (
            "The reader found no {names}. Word a question as the documents would answer it, "
            "such as “mentor=Who taught her?”, in {option.relations}."
        )
        yield Note("named-not-found", template, names=" or ".join(lacking))


def of_model(made: set[str], learned: set[str], replaced: Sequence[str]) -> Iterator[Note]:
    """From the labels that the corrections give now, and those that it was trained with."""
    instead = ", and stands in for {replaced}" if replaced else ""
    template = f"The trained model adds to the built-in relations{instead}."
    template += " {action.relations_forget} deletes it."
    yield Note("trained", template, replaced=", ".join(replaced))
    said = {
        "has not learned {count:,} of your corrections": made - learned,
        "has learned corrections that you have undone": learned - made,
    }
    if gaps := " and ".join(words for words, some in said.items() if some):
        template = f"The trained model {gaps}. Use {{action.relations_train}} again as before."
        yield Note("unlearned", template, count=len(made - learned))
