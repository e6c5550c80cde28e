"""From documents to parsed biographies, a batch at a time."""

import gc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from gleanery.core.documents import Document
from gleanery.core.folding import fold
from gleanery.core.protocols import Progress, quiet
from gleanery.language import namesakes
from gleanery.language.analyser import Analyser, SentenceAnalyser, Text
from gleanery.language.workers import spread
from gleanery.miners.relations import biography, subjects, topic
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.items import Skipped
from gleanery.miners.relations.subjects import Subject

BATCH = 50_000
"""The characters that a worker reads at once: a second's work."""
SORTED_AT_ONCE = 3000
"""Documents whose first sentences are parsed together."""

Made = TypeVar("Made")


@dataclass(frozen=True)
class Life:
    """A document, and whom it is about."""

    document: Document
    subject: Subject


def sort(documents: Sequence[Document], analyser: Analyser) -> tuple[list[Life], list[Skipped]]:
    """The biographies and the rest. Only first sentences are parsed."""
    lives, skipped = [], []
    for at in range(0, len(documents), SORTED_AT_ONCE):
        texts = [Text(document) for document in documents[at : at + SORTED_AT_ONCE]]
        leads = ((text, text.lead) for text in texts if len(text.spans) > text.body)
        analyser.parse(leads, "Finding the subjects")
        for text in texts:
            found = topic.find(text, analyser.types)
            if isinstance(found, Skipped):
                skipped.append(found)
            else:
                lives.append(Life(text.document, found))
    return agreed(_told_apart(lives)), skipped


def agreed(lives: Sequence[Life]) -> list[Life]:
    """Each subject with the sex that most of their biographies show."""
    votes = Counter((life.subject.name, life.subject.sex) for life in lives)

    def sexed(subject: Subject) -> Subject:
        lead = votes[subject.name, "male"] - votes[subject.name, "female"]
        return replace(subject, sex="male" if lead > 0 else "female") if lead else subject

    return [Life(life.document, sexed(life.subject)) for life in lives]


def each(
    lives: Sequence[Life],
    analyser: Analyser,
    make: Callable[[Biography], Made],
    progress: Progress = quiet,
) -> Iterator[Made]:
    """What `make` keeps of each parsed biography, in order. It may run on a worker."""
    return by_batch(lives, analyser, lambda parsed: list(map(make, parsed)), progress)


def by_batch(
    lives: Sequence[Life],
    analyser: Analyser,
    make: Callable[[Sequence[Biography]], list[Made]],
    progress: Progress,
) -> Iterator[Made]:
    """Like `each`, where `make` takes several biographies at once."""
    done = 0
    progress("Reading biographies", done, len(lives))
    listed = ((batch, [life.document.id for life in batch]) for batch in batches(lives, BATCH))
    for made in spread(analyser, lambda own, batch: make(_parsed(batch, own)), listed):
        gc.collect(0)  # Parse trees are cyclic, and the collector may be paused.
        done += len(made)
        progress("Reading biographies", done, len(lives))
        yield from made


def batches(lives: Sequence[Life], characters: int) -> Iterator[Sequence[Life]]:
    """Each but the last has at least that many characters."""
    start = size = 0
    for end, life in enumerate(lives, 1):
        size += len(life.document.text)
        if size >= characters or end == len(lives):
            yield lives[start:end]
            start, size = end, 0


def _told_apart(lives: Sequence[Life]) -> list[Life]:
    """Adds to the names of namesakes their years of birth, or else their documents' ids."""
    by_name = defaultdict(list)
    for life in lives:
        by_name[fold(life.subject.name)].append(life)
    names = {id: name for own in by_name.values() if own[1:] for id, name in _qualified(own)}
    return [
        Life(life.document, replace(life.subject, name=names[life.document.id]))
        if life.document.id in names
        else life
        for life in lives
    ]


def _qualified(lives: Sequence[Life]) -> Iterator[tuple[str, str]]:
    """For biographies under one name: the ids of those that need another, with that name."""
    name = lives[0].subject.name
    born = {life.document.id: topic.birth_year(life.subject, life.document.text) for life in lives}
    if len(set(filter(None, born.values()))) > 1:
        yield from ((id, _with(name, f"born {year}")) for id, year in born.items() if year)
    elif subjects.unqualified(name) == name:
        new = (life.document for life in lives if _introduces(life))
        sketches = {document.id: namesakes.sketch(document, name, True) for document in new}
        # One that names nothing else shows no second person.
        telling = {id: each for id, each in sketches.items() if each.names}
        for ids in namesakes.bearers(telling, [filter(born.get, telling)])[1:]:
            yield from ((id, _with(name, ids[0])) for id in ids)


def _introduces(life: Life) -> bool:
    """Whether it opens with the name, as a later chapter of one biography seldom does."""
    return fold(life.document.text[:100]).split()[:1] == list(life.subject.words[:1])


def _with(name: str, qualifier: str) -> str:
    qualified = subjects.unqualified(name) != name
    return f"{name[:-1]}, {qualifier})" if qualified else f"{name} ({qualifier})"


def _parsed(lives: Sequence[Life], analyser: SentenceAnalyser) -> list[Biography]:
    texts = [Text(life.document) for life in lives]
    wanted = ((text, number) for text in texts for number in range(text.body, len(text.spans)))
    analyser.parse(wanted, "Parsing")
    return [
        biography.of(text, life.subject, analyser.types)
        for text, life in zip(texts, lives, strict=True)
    ]
