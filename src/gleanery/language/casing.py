"""Ordinary letter case for headlines and text in capitals, which the parser misreads."""

import re
from collections.abc import Callable, Mapping

from gleanery.language import lexicon
from gleanery.language.english import CALENDAR, FUNCTION_WORDS, HONORIFICS, LEGAL_FORMS
from gleanery.language.hierarchy import BY_CUE, BY_HEAD, BY_NAME, GENDER, built_in_lineage

_WORD = re.compile(r"[^\W\d_]+")
_WORDS_IN_SENTENCE = re.compile(r"(?<=[\w,] )[^\W\d_]+")
_ABBREVIATION = re.compile(r"[(\[<][A-Z.]{2,8}[)\]>]")
_PROPER = {name.lower(): name for name in (*GENDER, *BY_NAME) if " " not in name} | {
    word: word.title() for word in (CALENDAR - {"may"}) | HONORIFICS | (LEGAL_FORMS - {"company"})
}
_PROPER_PHRASES = {name.lower(): name for name in BY_NAME if " " in name}
_CUES = {cue for cue, type in BY_CUE.items() if built_in_lineage(type)[-1] == "Organization"}


def spellings(text: str) -> dict[str, str]:
    """How a document writes its words: as in mid-sentence, and in lower case if it ever does."""
    found = {word.lower(): word for word in _WORD.findall(text) if word.istitle()}
    found = {key: word for key, word in found.items() if not lexicon.is_common(key)}
    for line in text.splitlines():
        if not line.isupper():
            for word in _WORDS_IN_SENTENCE.findall(line):
                if word.islower() or word.lower() not in found:
                    found[word.lower()] = word
    return found


def restore(sentence: str, known: Callable[[], Mapping[str, str]]) -> str:
    """The sentence in ordinary case, at the same length. `known` gives the document's spellings."""
    if not _is_shouted(sentence, _WORD.findall(sentence)):
        return sentence
    words = list(_WORD.finditer(sentence))
    written = known()
    cased = [_case(word[0], written) for word in words]
    following = [sentence[word.end() : word.end() + 2] for word in words]
    for at, word in enumerate(words):
        initial = following[at].startswith(".") and len(word[0]) == 1
        if initial or _ABBREVIATION.match(sentence, max(word.start() - 1, 0)):
            cased[at] = word[0].upper()
        for size in (2, 3):
            if phrase := _PROPER_PHRASES.get(" ".join(cased[at : at + size]).lower()):
                cased[at : at + phrase.count(" ") + 1] = phrase.split(" ")
    if not written:
        _complete_names(cased, following)
    cased[0] = cased[0][0].upper() + cased[0][1:]
    letters = list(sentence)
    for word, spelling in zip(words, cased, strict=True):
        if len(spelling) == len(word[0]):
            letters[word.start() : word.end()] = spelling
    return "".join(letters)


def _is_shouted(sentence: str, words: list[str]) -> bool:
    """Whether it is in capitals, or is a headline in which each word has one."""
    if len(words) < 3:
        return False
    if sum(map(str.isupper, words)) >= 0.8 * len(words):
        return True
    lower = (w for w in words if w.islower() and w not in FUNCTION_WORDS and len(w) > 2)
    return not any(lower) and not sentence.endswith(".")


def _case(word: str, written: Mapping[str, str]) -> str:
    key = word.lower()
    if key in FUNCTION_WORDS:
        return word if word == "US" or word == "I" else key
    if key in written:
        return written[key]
    if key in _PROPER and not (_PROPER[key].isupper() and lexicon.is_common(key)):
        return _PROPER[key]
    if lexicon.is_common(key) or key.removesuffix("s") in BY_HEAD:
        return key
    pronounceable = len(word) > 4 or re.fullmatch(r"[^aeiou]?[aeiouy]+[^aeiou]?[aeiouy]*", key)
    return word.title() if pronounceable and word.isupper() else word


def _complete_names(words: list[str], following: list[str]) -> None:
    """With no spellings to go by, capitalise the ordinary words that must be part of a name."""
    for end, word in enumerate(words):
        defined = following[end] in (" (", " [") and "".join(words[end + 1 : end + 2]).isupper()
        if end and words[end - 1] in GENDER and following[end - 1][0] == " ":
            if word not in FUNCTION_WORDS and lexicon.lemma(word, "verb") == word:
                words[end] = word.title() if word.islower() else word  # A surname: "Ada Reed".
        elif word in _CUES or defined:
            start = _name_start(words, following, end, defined)
            for at in range(start, end + 1) if start < end else ():
                if words[at].islower() and words[at] not in FUNCTION_WORDS:
                    words[at] = words[at].title()


def _name_start(words: list[str], following: list[str], end: int, defined: bool) -> int:
    """Where a name starts: at "Tarn" in "Tarn liberation front", or after the article that comes
    before a `defined` acronym."""
    for start in range(end - 1, max(end - 7, -1), -1):
        word = words[start]
        inflected = lexicon.lemma(word, "verb") != word and words[start - 1] != "the"
        inner = defined and word in ("of", "for", "s")
        if following[start][0] not in " '" or inflected or (word in FUNCTION_WORDS and not inner):
            return start + 1 if defined else end
        if word[0].isupper() and word not in BY_NAME and not defined:
            return start
    return end
