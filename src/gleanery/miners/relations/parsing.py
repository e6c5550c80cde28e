"""From documents to parsed biographies, a batch at a time."""

import gc
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import TypeVar

from gleanery.core.batching import by_size
from gleanery.core.documents import Document
from gleanery.core.folding import fold
from gleanery.core.protocols import Progress, quiet
from gleanery.language import namesakes
from gleanery.language.analyser import Analyser, SentenceAnalyser, Text
from gleanery.language.workers import spread
from gleanery.miners.relations import biography, subjects, topic
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.items import Skipped
from gleanery.miners.relations.skimming import Skimmer
from gleanery.miners.relations.subjects import Subject

BATCH = 50_000
"""The characters that a worker reads at once: a second's work."""
LEAD = 150
"""The characters of a usual first sentence."""
SPLIT_A_PARSED, SKIMMED_A_PARSED = 30, 3
"""How many characters are split into sentences, or skimmed, in the time that one is parsed."""

Item = TypeVar("Item")
Made = TypeVar("Made")


@dataclass(frozen=True)
class Life:
    """A document, and whom it is about."""

    document: Document
    subject: Subject


def sort(
    documents: Sequence[Document], analyser: Analyser, progress: Progress = quiet
) -> tuple[list[Life], list[Skipped]]:
    """The biographies and the rest. Only first sentences are parsed."""
    lives, skipped = [], []
    cut = list(by_size(documents, BATCH, lambda d: LEAD + len(d.text) // SPLIT_A_PARSED))
    found = _spread(analyser, _topics, cut, attrgetter("id"), progress, "Finding the subjects")
    for document, own in zip(documents, found, strict=True):
        if isinstance(own, Skipped):
            skipped.append(own)
        else:
            lives.append(Life(document, own))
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
    skimmer: Skimmer | None = None,
) -> Iterator[Made]:
    """Like `each`, where `make` takes several biographies at once."""
    return _spread(
        analyser,
        lambda own, batch: make(_parsed(batch, own, skimmer)),
        list(by_size(lives, BATCH * (SKIMMED_A_PARSED if skimmer else 1), size)),
        attrgetter("document.id"),
        progress,
        "Reading biographies",
    )


def size(life: Life) -> int:
    return len(life.document.text)


def _spread(
    analyser: Analyser,
    work: Callable[[SentenceAnalyser, Sequence[Item]], list[Made]],
    cut: Sequence[Sequence[Item]],
    id_of: Callable[[Item], str],
    progress: Progress,
    step: str,
) -> Iterator[Made]:
    done, total = 0, sum(map(len, cut))
    progress(step, done, total)
    for made in spread(analyser, work, ((batch, map(id_of, batch)) for batch in cut)):
        gc.collect(0)  # Parse trees are cyclic, and the collector may be paused.
        done += len(made)
        progress(step, done, total)
        yield from made


def _topics(analyser: SentenceAnalyser, documents: Sequence[Document]) -> list[Subject | Skipped]:
    texts = list(map(Text, documents))
    analyser.parse(((text, text.lead) for text in texts if len(text.spans) > text.body), "Parsing")
    return [topic.find(text, analyser.types) for text in texts]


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


def _parsed(
    lives: Sequence[Life], analyser: SentenceAnalyser, skimmer: Skimmer | None
) -> list[Biography]:
    texts = [Text(life.document) for life in lives]
    wanted = (
        (text, number)
        for text, life in zip(texts, lives, strict=True)
        for number in (
            skimmer.wanted(text, life.subject) if skimmer else range(text.body, len(text.spans))
        )
    )
    analyser.parse(wanted, "Parsing")
    return [
        biography.of(text, life.subject, analyser.types)
        for text, life in zip(texts, lives, strict=True)
    ]
