"""Splits documents into sentences at once, and analyses a sentence only on request."""

import re
from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

from gleanery.core.documents import Document, Evidence, Field, Span
from gleanery.core.plain import Plain
from gleanery.core.protocols import Corpus
from gleanery.language import casing, names, quoted_mail, sentences
from gleanery.language.analysis import analyse
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.parser import Parser
from gleanery.language.simplify import Simplified
from gleanery.language.tree import Sentence
from gleanery.language.usage import Usage


class Text:
    """One document. Its sentences are numbered in reading order, from the title on."""

    def __init__(self, document: Document) -> None:
        self.document = document
        parts: dict[Field, Plain] = {"title": Plain(document.title), "text": Plain(document.text)}
        self.plain = replace(document, title=parts["title"].text, text=parts["text"].text)
        """The document as it reads. Only `spans` and evidence have the stored one's offsets."""
        self._parts = parts
        self._bounds: list[tuple[int, int]] = []
        self.spans: list[Span] = []
        for field, part in parts.items():
            bounds = sentences.split(part.text, self.plain.title)
            self._bounds += bounds
            self.spans += [Span(document.id, field, *part.source(*each)) for each in bounds]
        self.body = sum(span.field == "title" for span in self.spans)
        """The number of the first sentence after the title."""
        self.parsed: dict[int, Sentence] = {}
        self.derived: dict[object, Any] = {}
        """What others have made of `parsed`. It is emptied when that grows."""
        self.usage = Usage(self.plain)
        self._matches: dict[re.Pattern[str], tuple[int, ...]] = {}

    @cached_property
    def spellings(self) -> dict[str, str]:
        return casing.spellings(self.plain.text)

    @cached_property
    def vocabulary(self) -> Counter[str]:
        return Counter(names.words(self.plain.text))

    @cached_property
    def lead(self) -> int:
        """The number of the first real sentence, past any headline in the text itself."""
        first = range(self.body, min(self.body + 3, len(self.spans)))
        return next((n for n in first if not self.is_headline(n)), min(first, default=0))

    def words(self, number: int) -> str:
        start, end = self._bounds[number]
        return self._parts[self.spans[number].field].text[start:end]

    def evidence(self, number: int, start: int = 0, end: int | None = None) -> Evidence:
        """The evidence for a stretch of a sentence's `words`, or for all of them."""
        return self.sentence(number, self.words(number)).evidence(start, end)

    def date(self, number: int) -> str | None:
        """When the sentence was written: the document's date, or that of a mail which it quotes."""
        start = self._bounds[number][0] if number >= self.body else -1
        index = bisect_right(self._dates, start, key=lambda change: change[0])
        return self._dates[max(index - 1, 0)][1]

    @cached_property
    def _dates(self) -> list[tuple[int, str | None]]:
        return quoted_mail.dates(self.document, self.plain.text)

    def sentence(self, number: int, cased: str = "") -> Sentence:
        """The sentence of that number, without tokens. Its case is restored, unless given."""
        words, span = self.words(number), self.spans[number]
        cased = cased or casing.restore(sentences.without_noise(words), lambda: self.spellings)
        return Sentence(span, words, cased, [], self._parts[span.field], self._bounds[number][0])

    def is_headline(self, number: int) -> bool:
        return number < self.body or (
            number < self.body + 2 and not re.search(r"[.!?]\W*$", self.words(number)[-5:])
        )

    def find(self, pattern: re.Pattern[str]) -> list[int]:
        """The numbers of the sentences in which a match starts."""
        if pattern not in self._matches:
            found = [n for n in range(self.body) if pattern.search(self.words(n))]
            found += [self.number_at(m.start()) for m in pattern.finditer(self.plain.text)]
            self._matches[pattern] = tuple(dict.fromkeys(found))
        return list(self._matches[pattern])

    def number_at(self, offset: int) -> int:
        """The number of the sentence at an offset of the plain text."""
        return bisect_right(self._bounds, offset, self.body, key=lambda bounds: bounds[0]) - 1


class SentenceAnalyser:
    """Parses and analyses the sentences of the texts that it is given."""

    def __init__(self, parser: Parser, types: Hierarchy) -> None:
        self.parser, self.types = parser, types
        self.sentences_read = 0

    def parse(self, wanted: Iterable[tuple[Text, int]], step: str) -> None:
        """Make sure that these sentences are in their texts' `parsed`."""
        deque(self.parsing(wanted, step), 0)

    def parsing(self, wanted: Iterable[tuple[Text, int]], step: str) -> Iterator[tuple[Text, int]]:
        """Gives each once, in order, as soon as it is parsed. The workers go on meanwhile."""
        places = list(dict.fromkeys(wanted))
        new = dict.fromkeys(place for place in places if not self._is_parsed(*place))
        ready: deque[tuple[Sentence, Simplified]] = deque()

        def simplified() -> Iterator[tuple[str, str]]:
            for text, number in new:
                sentence = text.sentence(number)
                ready.append((sentence, Simplified(sentence.cased, text.is_headline(number))))
                yield text.document.id, ready[-1][1].text

        parses = self.parser.rows(simplified(), step, len(new))
        for text, number in places:
            if (text, number) in new:
                words = next(parses)
                sentence, plain = ready.popleft()
                analyse(sentence, text.usage, plain, words, self.types)
                self._keep(text, number, sentence)
            yield text, number
        deque(parses, 0)

    def _is_parsed(self, text: Text, number: int) -> bool:
        return number in text.parsed

    def _keep(self, text: Text, number: int, sentence: Sentence) -> None:
        text.parsed[number] = sentence
        text.derived.clear()
        self.sentences_read += 1


class Analyser(SentenceAnalyser):
    """Holds the texts that one question has needed, with their analysed sentences."""

    def __init__(self, corpus: Corpus, parser: Parser, types: Hierarchy) -> None:
        super().__init__(parser, types)
        self.corpus = corpus
        self._texts: dict[str, Text] = {}

    def borrow(self, documents: Iterable[Document]) -> None:
        """Makes `text` give these too, though the corpus lacks them."""
        self._texts |= {document.id: Text(document) for document in documents}

    def text(self, id: str) -> Text:
        if id not in self._texts:
            self._texts[id] = Text(self.corpus.document(id))
        return self._texts[id]
