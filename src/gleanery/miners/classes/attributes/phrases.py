"""Which phrases can name an attribute, by general English."""

from functools import lru_cache
from itertools import pairwise

from gleanery.core.data import load
from gleanery.language import lexicon
from gleanery.language.english import CALENDAR, FUNCTION_WORDS, items

WORDS = load("miners/classes/attributes/english.toml")
MODIFIERS = items(WORDS["modifiers"])
LONGEST = 3
"""In words, as in "mode of transmission". Longer phrases are nearly always about one instance."""
VAGUE = items(WORDS["vague"])
_PARTITIVES = items(WORDS["partitives"])
_NOTHING_ALONE = _PARTITIVES | items(WORDS["empty"]) | items(WORDS["requests"]) | CALENDAR
_NEVER_HEADS = _PARTITIVES - items(WORDS["classifiers"])
_AFTER_PLURALS = ("", "are", "were", "have", "include", "and", "or")
"""These show that "effects" in "side effects" is no verb."""


@lru_cache(maxsize=200_000)
def singular(word: str) -> str:
    return lexicon.lemma(word, "noun")


@lru_cache(maxsize=200_000)
def is_noun(word: str) -> bool:
    """Whether it can be one. A word that the dictionary lacks is a noun, unless by its ending."""
    if word in FUNCTION_WORDS or len(word) < 3 or not word.isalpha():
        return False
    if lexicon.has(singular(word), "noun"):
        return True
    return not lexicon.is_common(word) and not word.endswith(("ly", "ed", "ing", "al", "ic", "ous"))


@lru_cache(maxsize=200_000)
def ends_phrase(word: str) -> bool:
    """Whether a word after a noun is likelier to go on with the sentence than with the noun."""
    is_inflected_verb = lexicon.lemma(word, "verb") != word
    return (
        word in FUNCTION_WORDS
        or is_inflected_verb
        or (lexicon.is_common(word) and not is_noun(word))
    )


@lru_cache(maxsize=200_000)
def attribute(words: tuple[str, ...]) -> str | None:
    """The lower-case words as an attribute, without idle modifiers; None if they can't be one."""
    while len(words) > 1 and words[0] in MODIFIERS:
        words = words[1:]
    if not 0 < len(words) <= LONGEST or not is_noun(words[-1]) or words[-1] in MODIFIERS:
        return None
    inner = [word for place, word in enumerate(words) if (place, word) != (1, "of")]
    if any(word in FUNCTION_WORDS or not word.replace("-", "").isalpha() for word in inner):
        return None
    barred = _NOTHING_ALONE if len(words) == 1 else _NEVER_HEADS
    return " ".join(words) if barred.isdisjoint((words[-1], singular(words[-1]))) else None


def leading_nouns(run: str) -> tuple[str, ...]:
    """The noun phrase that lower-case words start with: "capital city" of "capital city lies"."""
    words: list[str] = []
    for word, after in pairwise([*run.split(), ""]):
        follows_noun = bool(words) and is_noun(words[-1]) and words[-1] not in MODIFIERS
        is_plural = is_noun(word) and singular(word) != word and after in _AFTER_PLURALS
        if word in FUNCTION_WORDS or (follows_noun and ends_phrase(word) and not is_plural):
            break
        words.append(word)
    return tuple(words)


@lru_cache(maxsize=200_000)
def key(phrase: str) -> str:
    """What the singular and the plural of a phrase share."""
    return " ".join(map(singular, phrase.replace("-", " ").split()))


@lru_cache(maxsize=200_000)
def gist(phrase: str) -> str:
    """What all spellings of an attribute share: "place of birth", "birthplaces"."""
    plain = key(key(phrase))  # The dictionary takes "operas" to "opera", and that to "opus".
    return "".join(reversed(plain.split(" of "))).replace(" ", "")
