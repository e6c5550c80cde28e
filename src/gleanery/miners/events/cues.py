"""Step 5: the words that may report the event, found by the query's words and by meaning."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from gleanery.language import factuality, lexicon
from gleanery.language.analyser import Analyser, Text
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.neural.oracle import Oracle, unit
from gleanery.language.tree import Token
from gleanery.miners.events import fitted, predicates
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.frames import Clause, Frame, frame_of
from gleanery.miners.events.query import Query
from gleanery.miners.events.reports import Cells, Report
from gleanery.miners.events.retrieval import Place, Retrieval
from gleanery.miners.events.settings import SETTINGS

_STEP = "Searching by meaning"
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(eq=False)
class Cue:
    clause: Clause
    source: str
    """How it was found: `asked`, `paraphrase`, or by the meaning of its `word` or `sentence`.
    An `example` has a word that only the examples show."""
    keyword: str
    """The query's word that it stands for."""
    reports: list[Report] = field(default_factory=list)
    """What the patterns made of it."""
    sureness: float = 0.5
    """The confidence of their event."""
    chance: float = 0
    """That it reports the event, before the reader is asked."""

    @property
    def is_new(self) -> bool:
        """Whether only its meaning speaks for it."""
        return self.source in ("word", "sentence", "example")

    @property
    def place(self) -> Place:
        return self.clause.text, self.clause.number

    def report(self, cells: Cells) -> Report:
        """One that no pattern made."""
        pattern = f"{self.clause.frame.word}()"
        return Report(self.clause, cells, self.source != "asked", frozenset(), pattern)

    @cached_property
    def passage(self) -> tuple[int, str]:
        return passage(self.clause)


def turns(cues: Iterable[Cue]) -> Iterator[tuple[Cue, int]]:
    """Each cue with its place, from 1, among those of the same wording."""
    seen: Counter[str] = Counter()
    for cue in cues:
        seen[cue.clause.frame.word] += 1
        yield cue, seen[cue.clause.frame.word]


def passage(clause: Clause) -> tuple[int, str]:
    """The sentence or, of a very long one, the part around the cue, after its offset."""
    words, token = clause.sentence.cased, clause.token
    reach = SETTINGS.longest_passage
    start = min(max(token.start - reach // 2, 0), max(len(words) - reach, 0))
    start = words.find(" ", start, token.start) + 1 if start else 0
    return start, words[start : start + reach].replace("\n", " ")


class _Pick(NamedTuple):
    frame: Frame
    source: str
    keyword: str


class Search:
    """Compares the words and sentences of the best-matching documents with the query."""

    def __init__(
        self,
        query: Query,
        columns: Sequence[str],
        found: Retrieval,
        analyser: Analyser,
        oracle: Oracle,
    ) -> None:
        self._query, self._found, self._analyser, self._oracle = query, found, analyser, oracle
        self.matches = found.matches()
        self._texts = self._nearby()
        typed = " ".join(query.words)
        own = [typed, ", ".join([typed, *columns]), *query.keywords, *query.words]
        vectors = oracle.vectors([("", text) for text in own], _STEP)
        self._typed, self._topic, self._keywords = vectors[0], vectors[1], vectors[2:]
        self._words = self._word_likeness()
        places = [(text, n) for text in self._texts for n in range(len(text.spans))]
        places = places[: self._room]
        sentences = oracle.vectors([(t.document.id, t.words(n)) for t, n in places], _STEP)
        self._sentences = dict(zip(places, sentences, strict=True))
        size = len(analyser.corpus) * np.mean([len(text.spans) for text in self._texts])
        self._density = float(
            np.sqrt(min(len(self.matches) / (size + SETTINGS.density_prior), 0.2))
        )
        """High where the corpus is about the query, so that any sentence may report the event."""
        self._least_likeness = SETTINGS.least_sentence_likeness - 0.6 * max(self._density - 0.3, 0)

    @cached_property
    def _room(self) -> int:
        """How many sentences are compared. Where the query's own words find plenty, there is less
        need and less time for more. Nor does a sample of a large corpus show a rare event."""
        most, matches = SETTINGS.most_compared_sentences, len(self.matches)
        sizes = [len(text.spans) for text in {text for text, _ in self.matches}]
        size = len(self._analyser.corpus) * np.mean(sizes or [0])
        if len(self._analyser.corpus) > most and matches < SETTINGS.rare_share * size:
            return SETTINGS.fewest_compared
        return max(most - matches, SETTINGS.fewest_compared)

    def cues(self, known: PatternSet) -> list[Cue]:
        """The set's clauses and the likely new ones, in the order of the documents."""
        keywords = self._query.keywords
        found = {
            c.token: Cue(
                c, "asked" if c.frame.keyword in keywords else "paraphrase", c.frame.keyword
            )
            for c in reversed(known.clauses)
        }
        places = list(dict.fromkeys([*self.matches, *filter(self._is_promising, self._sentences)]))
        self._analyser.parse(places, "Reading the sentences with a like meaning")
        told = {cue.place for cue in found.values()}
        picks = {t: pick for p in places for t, pick in self._picks(p, p in told) if t not in found}
        frames = {token: pick.frame for token, pick in picks.items()}
        for clause in predicates.of_tokens(self._analyser, places, frames.get):
            pick = picks[clause.token]
            found.setdefault(clause.token, Cue(clause, pick.source, pick.keyword))
        cues = sorted(found.values(), key=_order)
        for cue, signs in zip(cues, self._signs(cues), strict=True):
            cue.chance = fitted.chance("cue", signs)
        return sorted(_likely(cues), key=_order)

    def _signs(self, cues: Sequence[Cue]) -> list[fitted.Signs]:
        vectors = self._sentences
        matched = [vectors[c.place] for c in cues if c.source == "asked" and c.place in vectors]
        usual = unit(np.sum([*matched, self._topic], axis=0))
        typical = float(np.mean([vector @ usual for vector in matched] or [0]))

        def signs(cue: Cue) -> fitted.Signs:
            vector = vectors.get(cue.place)
            topical = 0 if vector is None else float(vector @ self._topic)
            return {
                "sentence's likeness": topical if cue.is_new else 0,
                "density of matches": self._density if cue.is_new else 0,
                "new wording": cue.is_new,
                "likeness to the matches": 0 if vector is None else float(vector @ usual) - typical,
                "plural": cue.clause.token.is_plural,
            }

        return list(map(signs, cues))

    def _nearby(self) -> list[Text]:
        texts, size = [], 0
        for id in self._found.nearby():
            if size >= self._room:
                break
            texts.append(self._analyser.text(id))
            size += len(texts[-1].spans)
        return texts

    def _word_likeness(self) -> dict[str, tuple[float, str]]:
        """For each common lemma: its likeness to the query's words, and the nearest keyword."""
        counts: Counter[str] = Counter()
        homes: dict[str, str] = {}
        for text in self._texts:
            words = {_lemma(word) for word in set(_WORD.findall(text.plain.text))}
            own = sorted(w for w in words - FUNCTION_WORDS if lexicon.is_common(w))
            counts.update(own)
            homes |= {word: text.document.id for word in own if word not in homes}
        lemmas = [word for word, _ in counts.most_common(self._room)]
        vectors = self._oracle.vectors([(homes[word], word) for word in lemmas], _STEP)
        each, overall = vectors @ self._keywords.T, vectors @ self._typed
        keywords = self._query.keywords
        return {
            word: (float(row.max() + all) / 2, keywords[row[: len(keywords)].argmax()])
            for word, row, all in zip(lemmas, each, overall, strict=True)
        }

    def _is_like(self, place: Place) -> bool:
        vector = self._sentences.get(place)
        return vector is not None and bool(vector @ self._topic >= self._least_likeness)

    def _is_promising(self, place: Place) -> bool:
        likeness = map(self._likeness, _WORD.findall(place[0].words(place[1])))
        return self._is_like(place) or max(likeness, default=0) >= SETTINGS.least_word_likeness

    def _likeness(self, word: str) -> float:
        return self._words.get(_lemma(word), (0, ""))[0]

    def _nearest(self, word: str) -> str:
        return self._words.get(_lemma(word), (0, self._query.keywords[0]))[1]

    def _picks(self, place: Place, told: bool) -> Iterator[tuple[Token, _Pick]]:
        """A sentence's cues. One of a like meaning has its likeliest word, unless it has a cue."""
        tokens = place[0].parsed[place[1]].tokens
        frames = {token: frame for token in tokens if (frame := frame_of(token, loose=True))}
        for token, frame in frames.items():
            asked = frame.keyword in self._query.keywords
            like = asked or self._likeness(token.text) >= SETTINGS.least_word_likeness
            if like and factuality.status(token):
                told = True
                keyword = frame.keyword if asked else self._nearest(token.text)
                yield token, _Pick(frame, "asked" if asked else "word", keyword)
        if not told and self._is_like(place) and (stated := [*filter(factuality.status, frames)]):
            best = max(stated, key=lambda token: self._likeness(token.text) + 0.15 * token.is_verb)
            yield best, _Pick(frames[best], "sentence", self._nearest(best.text))


def _likely(cues: Sequence[Cue]) -> Iterator[Cue]:
    """The likely cues, and the best few other new wordings, which the reader may confirm."""
    own = [cue for cue in cues if not cue.is_new]
    yield from own
    few = min(max(len(own), SETTINGS.fewest_tried), SETTINGS.most_tried)
    seen = Counter(cue.place for cue in own)
    for cue in sorted((cue for cue in cues if cue.is_new), key=lambda cue: -cue.chance):
        seen[cue.place] += 1
        # A sentence's second cue must be a verb, or the same event would be asked about twice.
        if seen[cue.place] <= 1 + cue.clause.token.is_verb:
            few -= 1
            if cue.chance >= SETTINGS.least_cue / (4 if few >= 0 else 1):
                yield cue


def _order(cue: Cue) -> tuple[str, int, int]:
    return cue.clause.text.document.id, cue.clause.number, cue.clause.token.start


@lru_cache(maxsize=100_000)
def _lemma(word: str) -> str:
    word = word.lower().rpartition("-")[2]
    verb = lexicon.lemma(word, "verb")
    return verb if lexicon.has(verb, "verb") else lexicon.lemma(word, "noun")
