"""Finding the sentences that bear on a column, by its words and by words of like meaning."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest

from gleanery.core.folding import fold
from gleanery.language import derivation, lexicon, terms
from gleanery.language.english import CALENDAR, FUNCTION_WORDS
from gleanery.language.neural.oracle import Oracle
from gleanery.language.values import find_values
from gleanery.miners.columns.headings import ASKING, KINDS, PASSIVE, Heading
from gleanery.miners.profiles.questions import PLACEHOLDER, event_of
from gleanery.miners.profiles.settings import (
    LONGEST_PASSAGE,
    MENTIONS,
    MOST_PASSAGES,
    RELATED,
    SENTENCES,
)
from gleanery.miners.profiles.subjects import Dossier, Line

_WORD = re.compile(r"[^\W\d_]+")
_LINK = r"(?:,| is| was| are| were| includes?)"
_AFTER = re.compile(rf"{_LINK} | [\"“A-Z]")
_BEFORE = re.compile(rf"{_LINK} (?:the )?\Z")
_STEP = "Searching by meaning"
_SHORTLIST = 5 * SENTENCES


class Vocabulary:
    """The ordinary words of some sentences, with their vectors. The dictionary bounds their
    number, so a long document costs little more than a short one."""

    def __init__(self, lines: Iterable[Line], oracle: Oracle) -> None:
        self.oracle = oracle
        self.of = {line: lemmas(line.words) for line in dict.fromkeys(lines)}
        homes = {word: line.doc for line, words in self.of.items() for word in words}
        self.words = sorted(homes)
        self.vectors = oracle.vectors([(homes[word], word) for word in self.words], _STEP)


class Search:
    """For one column."""

    def __init__(self, heading: Heading, vocabulary: Vocabulary) -> None:
        self.heading, self._vocabulary = heading, vocabulary
        words = _telling(heading)
        self.pattern = terms.pattern(form for word in words for form in _family(word))
        texts = [("", " ".join(words)), ("", heading.words)]
        vector, self.meaning = vocabulary.oracle.vectors(texts, _STEP)
        self._bearings: dict[Line, float] = {}
        self._likeness = dict(
            zip(vocabulary.words, (vocabulary.vectors @ vector).tolist(), strict=True)
        )

    @cached_property
    def is_active(self) -> bool:
        """Whether the texts seldom put the verb of the column's event in the passive."""
        if not (verb := event_of(self.heading)):
            return False
        past = re.compile(rf"\b(\w+) (?:{lexicon.past(verb)}|{lexicon.participle(verb)})\b")
        before = [word for line in self._vocabulary.of for word in past.findall(line.words)]
        return 5 * sum(word in PASSIVE for word in before) < len(before)

    def likeness(self, word: str) -> float:
        """From 0 to 1: how near a word is to the column's name."""
        return 1 if self.pattern.fullmatch(word) else self._likeness.get(_lemma(word.lower()), 0)

    def bearing(self, line: Line) -> float:
        """How much of the column's meaning the sentence has."""
        if line not in self._bearings:
            sizes = map(self._likeness.__getitem__, self._vocabulary.of[line])
            second, best = sorted([0, 0, *sizes])[-2:]
            self._bearings[line] = (
                best + 0.3 * second + 0.15 * bool(self.pattern.search(line.words))
            )
        return self._bearings[line]

    def passages(self, dossier: Dossier, read: Collection[Line] = ()) -> list[list[Line]]:
        """The best sentences that are not yet `read`: a passage from each of a few documents."""
        scores = {line: self._score(line, dossier) for line in dossier.lines if line not in read}
        best = nlargest(_SHORTLIST, scores, key=scores.__getitem__)
        if self.heading.kind in ("money", "time"):
            best = [line for line in best if find_values(line.words)]
        elif self.heading.kind in ("party", "place"):
            best.sort(key=lambda line: 0.25 * _has_no_name(line, dossier) - scores[line])
        found: dict[str, list[Line]] = {}
        for line in best:
            if line.text not in dossier.own and self._is_aside(line, dossier):
                continue
            if line.doc in found or len(found) < MOST_PASSAGES:
                passage = found.setdefault(line.doc, [])
                most = SENTENCES if line.text in dossier.own else MENTIONS
                length = sum(len(each.words) for each in (*passage, line))
                if len(passage) < most and (length <= LONGEST_PASSAGE or not passage):
                    passage.append(line)
        return [sorted(passage, key=lambda line: line.number) for passage in found.values()]

    def _is_aside(self, line: Line, dossier: Dossier) -> bool:
        return len(dossier.lines) > SENTENCES and self.bearing(line) < RELATED

    def _closeness(self, line: Line, dossier: Dossier) -> float:
        """Most for "the capital of Elvia is", and half as much for "the capital of Elvia"."""
        words, found = line.words, 0.0
        for cue in self.pattern.finditer(words):
            if name := dossier.pattern.search(words, max(cue.start() - 30, 0), cue.end() + 30):
                start, end = min(cue.start(), name.start()), max(cue.end(), name.end())
                gap = words[min(cue.end(), name.end()) : max(cue.start(), name.start())]
                is_linked = _AFTER.match(words, end) or _BEFORE.search(words, 0, start)
                found = max(found, (0.6 if is_linked else 0.3) * (len(gap.split()) <= 2))
        return found

    def _score(self, line: Line, dossier: Dossier) -> float:
        score = self.bearing(line) + 0.1 * dossier.is_named_in(line)
        if dossier.subject.spellings:
            score += self._closeness(line, dossier)
        if line.text in dossier.own:
            score += 0.7 / (1 + max(line.number - line.text.lead, 0)) + 0.2
        return score


def _has_no_name(line: Line, dossier: Dossier) -> bool:
    """Beside the subject's own."""
    capitals = (fold(word) for word in _WORD.findall(line.words)[1:] if word[0].isupper())
    return not set(capitals) - dossier.parts - CALENDAR


def lemmas(text: str) -> frozenset[str]:
    words = set(_WORD.findall(text.lower())) - FUNCTION_WORDS
    return frozenset(_lemma(word) for word in words if lexicon.is_common(word))


@lru_cache(maxsize=100_000)
def _lemma(word: str) -> str:
    """Only a plural is undone: "born" is far from "bear"."""
    return lexicon.lemma(word, "noun")


def _telling(heading: Heading) -> Sequence[str]:
    """Its words, less those that only give the kind of value: "death" for "date of death"."""
    typed = f"{heading.words} {heading.question.replace(PLACEHOLDER, '')}".lower()
    words = [w for w in dict.fromkeys(_WORD.findall(typed)) if w not in FUNCTION_WORDS | ASKING]
    plain = [word for word in words if KINDS.get(word) not in ("time", "place")]
    return plain or words or [heading.words]


def _family(word: str) -> frozenset[str]:
    lemma = _lemma(word)
    stems = (lemma[:-2], lemma[:-1], lemma[:-3])
    done = [each for each in stems if lexicon.has(each, "verb") and derivation.doer(each) == lemma]
    verbs = [derivation.verb_of(lemma) or lemma, *done]
    return terms.spellings(word).union(*map(derivation.forms, verbs))
