"""Analysed sentences, kept from one question to the next: making one costs five times as much."""

from operator import attrgetter

from pydantic_core import from_json, to_json

from gleanery.core.protocols import Corpus, Readings
from gleanery.language.analyser import Analyser, Text
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.parser import Parser
from gleanery.language.tree import Sentence, Token
from gleanery.language.values import Found

_PLAIN = attrgetter("start", "end", "text", "tag", "dep", "entity", "lemma")
"""The first fields of a token, which all tokens fill."""


class CachedAnalyser(Analyser):
    """Stores each document's analysed sentences, one a line: its number, a space, and its JSON.

    A sentence enters `Text.parsed` only when it is asked for, so what happens to be cached
    changes no result.
    """

    def __init__(self, corpus: Corpus, parser: Parser, types: Hierarchy, kept: Readings) -> None:
        super().__init__(corpus, parser, types)
        self._kept = kept
        self._lines: dict[Text, dict[str, str]] = {}
        self._changed: set[Text] = set()

    def _is_parsed(self, text: Text, number: int) -> bool:
        if number not in text.parsed and (line := self._lines_of(text).get(str(number))):
            super()._keep(text, number, restored(text, number, line))
        return number in text.parsed

    def _keep(self, text: Text, number: int, sentence: Sentence) -> None:
        super()._keep(text, number, sentence)
        self._lines[text][str(number)] = written(sentence)
        self._changed.add(text)

    def save(self) -> None:
        self._kept.save(
            (text.document.id, "\n".join(map(" ".join, lines.items())))
            for text, lines in self._lines.items()
            if text in self._changed
        )

    def _lines_of(self, text: Text) -> dict[str, str]:
        if text not in self._lines:
            lines = filter(None, (self._kept.load(text.document.id) or "").split("\n"))
            self._lines[text] = dict(line.split(" ", 1) for line in lines)
        return self._lines[text]


def written(sentence: Sentence) -> str:
    tokens = sentence.tokens
    numbers = {token: number for number, token in enumerate(tokens)}
    children = [[numbers[child] for child in t.children] if t.children else 0 for t in tokens]
    special = [
        (at, t.name, t.guessed, t.title, v and (v.start, v.end, v.type, v.value))
        for at, t in enumerate(tokens)
        if (v := t.value) or t.name or t.guessed or t.title
    ]
    heads = [token.head and numbers[token.head] for token in tokens]
    cased = sentence.cased if sentence.cased != sentence.text else ""
    columns = zip(*map(_PLAIN, tokens), strict=True)
    return to_json([cased, heads, children, special, *columns]).decode()


def restored(text: Text, number: int, line: str) -> Sentence:
    cased, heads, children, special, *columns = from_json(line)  # It shares equal strings.
    tokens = list(map(Token, *columns)) if columns else []
    for token, head, own in zip(tokens, heads, children, strict=True):
        if head is not None:
            token.head = tokens[head]
        if own:
            token.children = tuple(map(tokens.__getitem__, own))
    for at, name, guessed, title, value in special:
        token = tokens[at]
        token.name, token.guessed, token.title = name, guessed, title
        token.value = value and Found(*value)
    sentence = text.sentence(number, cased or text.words(number))
    sentence.tokens = tokens
    return sentence
