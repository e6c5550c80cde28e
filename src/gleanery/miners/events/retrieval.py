"""Step 1: the documents and sentences that a question must read."""

from collections.abc import Iterable, Iterator, Sequence

from gleanery.language import derivation, terms
from gleanery.language.analyser import Analyser, Text
from gleanery.miners.columns.examples import Teaching
from gleanery.miners.events.query import Query
from gleanery.miners.events.settings import SETTINGS

Place = tuple[Text, int]
"""A sentence, by its text and number."""


class Retrieval:
    """The documents of one question, best first, within its subjects and its limit."""

    def __init__(
        self, analyser: Analyser, query: Query, limit: int | None, teaching: Teaching
    ) -> None:
        self._analyser = analyser
        subjects = {form for subject in query.subjects for form in terms.spellings(subject)}
        self._allowed = set(analyser.corpus.rank(subjects)) if subjects else None
        self.words = family_words(query.keywords) or subjects
        matching = self.rank(self.words)
        self.documents = matching[:limit]
        self.unread = len(matching) - len(self.documents)
        if self.unread:
            self._allowed = set(self.documents)
        analyser.borrow(teaching.documents)
        self.borrowed = dict.fromkeys(each.id for each in teaching.documents)
        """The documents of examples that are not the question's. They teach, and give no rows."""
        if self._allowed is not None:
            cited = (place.doc for each in teaching.examples for place in each.places)
            self.borrowed |= dict.fromkeys(id for id in cited if id not in self._allowed)

    def matches(self) -> list[Place]:
        """The sentences with the query's words."""
        return self.sentences([*self.documents, *self.borrowed], self.words)

    def rank(self, words: Iterable[str]) -> list[str]:
        ranked = self._analyser.corpus.rank(words)
        return [id for id in ranked if self._allowed is None or id in self._allowed]

    def nearby(self) -> Iterator[str]:
        """The documents in which other wordings are looked for: its own, then a sample."""
        own = set(self.documents)
        yield from (*self.borrowed, *self.documents)
        others = self._analyser.corpus.sample(SETTINGS.most_compared_sentences)
        yield from (
            id for id in others if id not in own and (self._allowed is None or id in self._allowed)
        )

    def sentences(self, documents: Sequence[str], words: Iterable[str]) -> list[Place]:
        pattern = terms.pattern(words)
        texts = map(self._analyser.text, documents)
        return [(text, number) for text in texts for number in text.find(pattern)]


def family_words(keywords: Iterable[str]) -> set[str]:
    """The inflected and derived forms of the keywords."""
    return {form for keyword in keywords for form in derivation.forms(keyword)}


def background(analyser: Analyser) -> tuple[list[Place], int]:
    """A sample of sentences, and an estimate of how many the corpus has."""
    texts = [analyser.text(id) for id in analyser.corpus.sample(SETTINGS.background_documents)]
    sample = []
    for text in texts:
        step = max(len(text.spans) // SETTINGS.background_sentences, 1)
        numbers = range(step // 2, len(text.spans), step)[: SETTINGS.background_sentences]
        sample += [(text, number) for number in numbers]
    return sample, sum(len(text.spans) for text in texts) * len(analyser.corpus) // len(texts)
