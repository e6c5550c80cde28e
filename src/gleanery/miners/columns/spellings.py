"""Where a document has a value that someone typed, in whatever spelling."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date
from functools import cached_property, lru_cache
from itertools import accumulate, takewhile
from typing import NamedTuple
from unicodedata import category

from gleanery.core.documents import Evidence
from gleanery.core.folding import WORD, fold, fold_word
from gleanery.corrections.values import amount
from gleanery.language import lexicon, names
from gleanery.language.analyser import Text
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.values import Found, find_values, numbers, read_number, resolve_date
from gleanery.language.values.tokens import Tokens

EXACT, RESPELLED, SHORTENED = 0.0, 0.1, 0.4
_NAME = re.compile(r"(?<![\w-])[^\W\d_a-z][\w&-]*(?:\s(?:(?:of|and|&)\s)?[^\W\d_a-z][\w&-]*)*")
_FIGURES = re.compile(r"(\d{1,2})([-/.])(\d{1,2})\2(\d{4}|\d\d)")
_MIDNIGHT = re.compile(r"[ T]00:00(:00)?$")
_IN_NUMBER = re.compile(r"\d[.,]\d")


class Spot(NamedTuple):
    sentence: int
    """Its number in the text."""
    place: Evidence
    cost: float
    """How unlike the typed words it is, in sentences of distance."""


_Match = tuple[int, int, int, float]
"""A sentence's number, two offsets in it, and a cost."""


class Spellings:
    """Finds typed values in one text."""

    def __init__(self, text: Text) -> None:
        self.text = text
        self._sentences = list(map(text.words, range(len(text.spans))))
        self._words = [list(WORD.finditer(each)) for each in self._sentences]
        self._starts: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for number, words in enumerate(self._words):
            for at, word in enumerate(words):
                self._starts[_stem(word[0])].append((number, at))
        self._found: dict[str, list[Spot]] = {}

    def find(self, typed: str) -> list[Spot]:
        """In the order of the text. Of overlapping ones, only the likest."""
        if typed not in self._found:
            counted = self._counted(typed.lstrip("~≈ "))
            matches = [*self._verbatim(typed), *self._dated(typed), *counted]
            if not any(map(str.isdigit, typed)):
                matches += self._named(typed, bool(matches))
            kept: defaultdict[int, list[Spot]] = defaultdict(list)
            for match in sorted(matches or self._run_together(typed), key=lambda match: match[3]):
                new = self._spot(*match)
                if not any(new.place.overlaps(old.place) for old in kept[new.sentence]):
                    kept[new.sentence].append(new)
            self._found[typed] = sorted(spot for own in kept.values() for spot in own)
        return self._found[typed]

    def _spot(self, number: int, start: int, end: int, cost: float) -> Spot:
        return Spot(number, self.text.evidence(number, start, end), cost)

    def _verbatim(self, typed: str) -> Iterator[_Match]:
        """The same words, whatever their case, accents, plurals and punctuation."""
        wanted = list(WORD.finditer(typed))
        stems = [_stem(word[0]) for word in wanted]
        before, after = typed[: wanted[0].start()], typed[wanted[-1].end() :]
        for number, at in self._starts.get(stems[0], ()):
            words, sentence = self._words[number][at : at + len(stems)], self._sentences[number]
            if [_stem(word[0]) for word in words] != stems:
                continue
            start, end = words[0].start(), words[-1].end()
            if any(_IN_NUMBER.match(sentence, max(edge, 0)) for edge in (start - 2, end - 1)):
                continue
            if sentence.endswith(before, 0, start):
                start -= len(before)
            elif "Sc" in map(category, before):
                continue
            if sentence.startswith(after, end):
                end += len(after)
            elif "%" in after:
                continue
            cost = EXACT if " ".join(sentence[start:end].split()) == typed else RESPELLED
            if read_number(typed) is not None:
                start, end = self._whole(number, start, end, typed)
            if start < end:
                yield number, start, end, cost

    @cached_property
    def _letters(self) -> list[list[str]]:
        return [[_letters(word[0]) for word in words] for words in self._words]

    def _run_together(self, typed: str) -> Iterator[_Match]:
        """The same letters with other gaps, or a number in words: "ebikes", "70 sheep"."""
        wanted = "".join(map(_letters, WORD.findall(typed)))
        for number, words in enumerate(self._words if not wanted.isdigit() else ()):
            letters = self._letters[number]
            for first in (at for at, each in enumerate(letters) if wanted.startswith(each)):
                runs = enumerate(accumulate(letters[first:]), first)
                for last, run in takewhile(lambda pair: wanted.startswith(pair[1]), runs):
                    has_figures = any(word[0].isdigit() for word in words[first : last + 1])
                    if run == wanted and not has_figures:  # "1.5 tons" is not "15 tons".
                        yield number, words[first].start(), words[last].end(), SHORTENED

    def _whole(self, number: int, start: int, end: int, typed: str) -> tuple[int, int]:
        """A bare number with its currency. It is no part of a date, or of a larger number."""
        for found in self._values[number]:
            if found.start <= start and end <= found.end and found.end - found.start > end - start:
                if found.type == "Money":
                    is_same = _amount_of(found) == read_number(typed)
                    return (found.start, found.end) if is_same else (0, 0)
                if found.type == "Date" and len(typed) != 4:
                    return 0, 0
        return start, end

    @cached_property
    def _values(self) -> list[list[Found]]:
        return list(map(find_values, self._sentences))

    def _dated(self, typed: str) -> Iterator[_Match]:
        written = self.text.document.date
        days = _days(typed, written)
        for number, values in enumerate(self._values if days else ()):
            for found in (each for each in values if each.type == "Date"):
                own = _days(self._sentences[number][found.start : found.end], written)
                if own & days:
                    yield number, found.start, found.end, RESPELLED
                elif any(each.startswith(day) for each in own for day in days if len(day) > 4):
                    yield number, found.start, found.end, SHORTENED

    def _counted(self, typed: str) -> Iterator[_Match]:
        """The same sum, quantity or number."""
        stated = amount(typed)
        wanted = stated.number if stated else read_number(typed)
        if wanted is None or (stated and not stated.words <= FUNCTION_WORDS):
            return
        for number, sentence in enumerate(self._sentences):
            values = self._values[number]
            for found in (each for each in values if _amount_of(each) == wanted):
                own = amount(sentence[found.start : found.end])
                if not (stated and own and stated.units and own.units) or stated.units & own.units:
                    yield number, found.start, found.end, RESPELLED
            for start, end, value in () if stated else _numbers(sentence):
                if value == wanted and not any(f.start <= start < f.end for f in values):
                    yield number, start, end, RESPELLED

    @cached_property
    def _names(self) -> dict[str, list[tuple[int, int, int]]]:
        """The runs of capitalised words, and each one's tails: "Chief Ada Quill", "Ada Quill"."""
        found = defaultdict(list)
        for number, sentence in enumerate(self._sentences):
            for run in _NAME.finditer(sentence):
                for word in list(re.finditer(r"\S+", run[0]))[-8:]:
                    if word[0][0].isupper() and word[0] not in ("The", "A", "An"):
                        start = run.start() + word.start()
                        found[sentence[start : run.end()]].append((number, start, run.end()))
        return found

    def _named(self, typed: str, is_there: bool) -> Iterator[_Match]:
        """The same name with another legal form or order, a shorter form of it, or its initials.

        An everyday word stands for a name only if that `is_there` in full.
        """
        key = names.key(typed)
        for name, places in self._names.items() if key else ():
            own = names.key(name)
            if sorted(own) == sorted(key):
                yield from ((*place, 2 * RESPELLED) for place in places)
            elif _is_short_for(name, typed, is_there) or (
                len(key) == 1 and key[0] not in own and names.shortens(typed.upper(), name)
            ):
                whole = (place for place in places if not self._is_tail(*place[:2]))
                yield from ((*place, SHORTENED) for place in (whole if len(own) == 1 else places))

    def _is_tail(self, number: int, start: int) -> bool:
        """Whether a capitalised word that is no everyday one stands before it: another Quill."""
        before = self._sentences[number][:start].split()[-1:]
        return any(w.istitle() and w.isalpha() and not lexicon.is_common(w.lower()) for w in before)


def _stem(word: str) -> str:
    return lexicon.lemma(fold_word(word), "noun")


@lru_cache(maxsize=50_000)
def _letters(word: str) -> str:
    number = read_number(word) if word.isalpha() else None
    return fold_word(word) if number is None else str(number)


def _is_short_for(short: str, full: str, is_there: bool) -> bool:
    if not names.shortens(short, full):
        return False
    few, many = names.key(short), names.key(full)
    if len(few) > 1 or few[0] not in many:
        return few[0] == many[0] or few[0] not in many
    if lexicon.is_common(few[0]):
        return is_there and few[0] == many[0] and few[0] not in FUNCTION_WORDS and full[0].isupper()
    return few[0] in (many[0], many[-1]) and fold(full).split()[-2:-1] != ["of"]


def _amount_of(found: Found) -> object:
    return found.value.get("amount") if isinstance(found.value, Mapping) else None


def _numbers(sentence: str) -> Iterator[tuple[int, int, float]]:
    tokens, free = Tokens(sentence), 0
    for at in range(len(tokens.words)):
        if at >= free and (number := numbers.match_number(tokens, at)):
            free = number.end
            if number.value is not None and not (tokens.touches(at) and tokens[at - 1].isalnum()):
                yield tokens.start(at), tokens.end(free - 1), numbers.plain(number.value)


def _days(words: str, written: str | None) -> set[str]:
    """The ISO dates that some words may mean."""
    words = _MIDNIGHT.sub("", words)
    found = {resolve_date(words, written or None, future) for future in (False, True)}
    if figures := _FIGURES.fullmatch(words):
        one, two, year = (int(figures[group]) for group in (1, 3, 4))
        for month, day in ((one, two), (two, one)):
            for century in (0,) if year > 99 else (1900, 2000):
                with suppress(ValueError):
                    found.add(date(century + year, month, day).isoformat())
    if not written and (day_of_year := resolve_date(words, "2000-12-31")) and not any(found):
        found.add(day_of_year[4:] if any(map(str.isdigit, words)) else None)
    elif not written:
        found |= {each[4:] for each in found if each and len(each) == 10}
    return {each for each in found if each}
