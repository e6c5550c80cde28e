"""Step 5: the words that may report the event, found by the query's words and by meaning."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from gleanery.language import factuality, lexicon
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.neural.oracle import Oracle, Vectors, unit
from gleanery.language.reading import Reader, Text
from gleanery.language.tree import Token
from gleanery.tables import fitted, predicates
from gleanery.tables.alignment import PatternSet
from gleanery.tables.frames import Clause, Frame, frame_of
from gleanery.tables.query import Query
from gleanery.tables.reports import Report
from gleanery.tables.retrieval import Place, Retrieval
from gleanery.tables.settings import SETTINGS

_STEP = "Searching by meaning"
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(eq=False, slots=True)
class Cue:
    clause: Clause
    source: str
    """How it was found: `asked`, `paraphrase`, `word` (by its meaning) or `sentence` (by that's)."""
    keyword: str
    """The query's word that it stands for."""
    reports: list[Report] = field(default_factory=list)
    """What the patterns made of it."""
    sureness: float = 0.5
    """The confidence of their event."""
    other_sense: bool = False
    """Whether its fillers' types are those of another sense of the word."""
    signs: dict[str, float] = field(default_factory=dict)
    chance: float = 0
    """That it reports the event, before the reader is asked."""

    @property
    def is_new(self) -> bool:
        """Whether only its meaning speaks for it."""
        return self.source in ("word", "sentence")

    @property
    def place(self) -> Place:
        return self.clause.text, self.clause.number


class Search:
    """Compares the words and sentences of the best-matching documents with the query."""

    def __init__(
        self, query: Query, columns: Sequence[str], found: Retrieval, reader: Reader, oracle: Oracle
    ) -> None:
        self._query, self._found, self._reader, self._oracle = query, found, reader, oracle
        self.matches = found.sentences(found.documents, found.words)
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
        size = len(reader.corpus) * np.mean([len(text.spans) for text in self._texts])
        self._density = float(np.sqrt(min(len(self.matches) / size, 0.25)))
        """High where the corpus is about the query, so that any sentence may report the event."""
        self._least_likeness = SETTINGS.least_sentence_likeness - 0.6 * max(self._density - 0.3, 0)

    @property
    def _room(self) -> int:
        """Where the query's own words find plenty, there is less need and less time for more."""
        return max(SETTINGS.most_compared_sentences - len(self.matches), SETTINGS.fewest_compared)

    def cues(self, known: PatternSet) -> list[Cue]:
        """The likely ones, in the order of the documents."""
        taken = {clause.token for clause in known.clauses}
        asked = set(self._query.keywords)
        cues = [
            Cue(c, "asked" if c.frame.keyword in asked else "paraphrase", c.frame.keyword)
            for c in known.clauses
        ]
        places = [*self.matches, *filter(self._is_promising, self._sentences)]
        self._reader.parse(places, "Reading the sentences with a like meaning")
        told = {cue.place for cue in cues}
        picked = {}
        for text, number in dict.fromkeys(places):
            own = dict(self._picks(text.parsed[number].tokens, (text, number), told))
            picked |= {token: pick for token, pick in own.items() if token not in taken}
        frames = {token: frame for token, (frame, _, _) in picked.items()}
        for clause in predicates.of_tokens(self._reader, places, frames.get):
            cues.append(Cue(clause, *picked[clause.token][1:]))
        cues = list({cue.clause.token: cue for cue in reversed(cues)}.values())
        self.weigh(cues)
        own = [cue for cue in cues if not cue.is_new]
        ranked = sorted((cue for cue in cues if cue.is_new), key=lambda cue: -cue.chance)
        seen = Counter(cue.place for cue in own)
        new = []
        for cue in ranked:
            seen[cue.place] += 1
            if seen[cue.place] < 2 + (cue.clause.token.is_verb):
                new.append(cue)
        # The best few are tried even if they are unlikely, since the reader may confirm them.
        few = min(max(len(own), 100), 400)
        likely = [c for at, c in enumerate(new) if c.chance >= SETTINGS.least_cue / (4 if at < few else 1)]
        return sorted([*own, *likely], key=order)

    def weigh(self, cues: Sequence[Cue]) -> None:
        """Give each its signs and its chance."""
        vectors = self._sentences
        middle = np.mean([*vectors.values()], axis=0) if vectors else self._topic
        by_keyword = defaultdict(list)
        for cue in cues:
            if cue.source == "asked" and cue.place in vectors:
                by_keyword[cue.keyword].append(vectors[cue.place] - middle)
        # Each of the query's words counts alike, so that the sense which they share stands out.
        means = [np.sum(own, axis=0) / (len(own) + 5) for own in by_keyword.values()]
        usual = unit(np.sum([*means, self._topic / 20], axis=0))
        compared = {p: (float(v @ self._topic), float((v - middle) @ usual)) for p, v in vectors.items()}
        seen = [compared[c.place] for c in cues if c.source == "asked" and c.place in compared]
        typical = tuple(np.mean(seen or [(0.3, 0.1)], axis=0))
        general = float(middle @ self._topic)
        raw = unit(np.sum([*means, middle], axis=0))
        by_word = defaultdict(list)
        for cue in cues:
            if cue.place in compared:
                by_word[cue.clause.frame.keyword].append(compared[cue.place][1])
        ws = sorted({c.clause.frame.keyword for c in cues} | set(self._query.keywords))
        tv = dict(zip(ws, self._oracle.vectors([("", f"they {lexicon.past(w)} it" if lexicon.has(w, "verb") else f"the {w}") for w in ws], _STEP)))
        allv = self._allv.mean(axis=0)
        cv = dict(zip(ws, unit(self._oracle.vectors([("", w) for w in ws], _STEP) - allv)))
        for cue in cues:
            clause = cue.clause
            topical, like_asked = compared.get(cue.place, typical)
            nearest, overall, _ = self._words.get(_lemma(clause.token.text), (0.6, 0.5, ""))
            own = cue.source in ("asked", "paraphrase")
            cue.signs = {
                "asked": cue.source == "asked",
                "paraphrase": cue.source == "paraphrase",
                "by sentence": cue.source == "sentence",
                "word likeness": 0 if own else nearest,
                "word likeness to all": 0 if own else overall,
                "own likeness to all": overall if own else 0,
                "sentence likeness": topical,
                "likeness to the matches": like_asked,
                "corpus likeness": 0 if own else general,
                "verb": clause.token.is_verb,
                "plural": clause.token.is_plural,
                "modifier": clause.token.dep in ("compound", "amod") and not clause.token.is_verb,
            }
            k = clause.frame.keyword
            bw = by_word[k]
            cue.signs |= {
                "x templ": 0 if own else max(float(tv[k] @ tv[q]) for q in self._query.keywords),
                "x centred": 0 if own else max(float(cv[k] @ cv[q]) for q in self._query.keywords),
                "x centred mean": float(np.mean([float(cv[k] @ cv[q]) for q in self._query.keywords])) * (not own),
                "x raw": float(vectors[cue.place] @ raw) if cue.place in vectors else 0.4,
                "x word ctx": sum(bw) / (len(bw) + 2),
                "x freq": 0 if own else float(np.log(len(bw) + 1)),
                "x isverb": (not own) and lexicon.has(k, "verb"),
                "x nverb": (not own) and clause.token.is_verb,
                "x nsent": 0 if own else topical,
                "x nmatch": 0 if own else like_asked,
                "x hom": 0 if own else float(middle @ raw) ,
                "x share": 0 if own else self._density,
                "x typed": clause.frame.word in self._query.words,
                "x branches": min(len(clause.branches), 3),
            }
            cue.chance = fitted.chance("cue", cue.signs)

    def _nearby(self) -> list[Text]:
        texts, size = [], 0
        for id in self._found.nearby():
            if size >= self._room:
                break
            texts.append(self._reader.text(id))
            size += len(texts[-1].spans)
        return texts

    def _word_likeness(self) -> dict[str, tuple[float, float, str]]:
        """For each common lemma: its likeness to the nearest keyword and to all, and that keyword."""
        counts: Counter[str] = Counter()
        homes: dict[str, str] = {}
        for text in self._texts:
            words = {_lemma(word) for word in set(_WORD.findall(text.document.text))}
            own = sorted(w for w in words - FUNCTION_WORDS if lexicon.is_common(w))
            counts.update(own)
            homes |= {word: text.document.id for word in own if word not in homes}
        lemmas = [word for word, _ in counts.most_common(self._room)]
        vectors = self._oracle.vectors([(homes[word], word) for word in lemmas], _STEP)
        self._allv = vectors
        each, overall = vectors @ self._keywords.T, vectors @ self._typed
        keywords = self._query.keywords
        return {
            word: (float(row.max()), float(all), keywords[row[: len(keywords)].argmax()])
            for word, row, all in zip(lemmas, each, overall, strict=True)
        }

    def _is_promising(self, place: Place) -> bool:
        text, number = place
        if self._sentences[place] @ self._topic >= self._least_likeness:
            return True
        return any(self._likeness(w) >= SETTINGS.least_word_likeness for w in _WORD.findall(text.words(number)))

    def _likeness(self, word: str) -> float:
        nearest, overall, _ = self._words.get(_lemma(word), (0, 0, ""))
        return (nearest + overall) / 2

    def _picks(
        self, tokens: Sequence[Token], place: Place, told: set[Place]
    ) -> Iterable[tuple[Token, tuple[Frame, str, str]]]:
        """A sentence's cues, each with its frame, source and keyword."""
        frames = {t: f for t in tokens if (f := frame_of(t, loose=True)) and factuality.status(t)}
        found = place in told
        for token, frame in frames.items():
            if frame.keyword in self._query.keywords:
                found = True
                yield token, (frame, "asked", frame.keyword)
            elif self._likeness(token.text) >= SETTINGS.least_word_likeness:
                found = True
                yield token, (frame, "word", self._words[_lemma(token.text)][2])
        vector = self._sentences.get(place)
        if frames and not found and vector is not None:
            if vector @ self._topic >= self._least_likeness:
                best = max(frames, key=lambda t: self._likeness(t.text) + 0.15 * t.is_verb)
                keyword = self._words.get(_lemma(best.text), (0, 0, self._query.keywords[0]))[2]
                yield best, (frames[best], "sentence", keyword)


def order(cue: Cue) -> tuple[str, int, int]:
    return cue.clause.text.document.id, cue.clause.number, cue.clause.token.start


def _lemma(word: str) -> str:
    word = word.lower().rpartition("-")[2]
    verb = lexicon.lemma(word, "verb")
    return verb if lexicon.has(verb, "verb") else lexicon.lemma(word, "noun")
