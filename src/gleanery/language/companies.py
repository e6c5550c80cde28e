"""Company names, found by their legal form before the parser can cut them apart."""

import re
from collections.abc import Iterator

from gleanery.language import lexicon
from gleanery.language.english import (
    CALENDAR,
    DESCRIPTORS,
    FUNCTION_WORDS,
    LEGAL_FORMS,
    NAME_PARTICLES,
    NAME_TAILS,
)
from gleanery.language.hierarchy import BY_CUE, BY_HEAD, BY_NAME, is_person_noun

LONGEST_NAME = 12
_NO_NAMES = FUNCTION_WORDS | CALENDAR
_WORD = re.compile(r"\(\w+\)|\w(?:[\w\u0300-\u036f.&/'’-]*[\w\u0300-\u036f.])?|\S")
_LEGAL = re.compile(
    r"[\s,](?:{})\b(?!-\w)".format("|".join(r"\.?".join(f) for f in sorted(LEGAL_FORMS))),
    re.IGNORECASE,
)


def is_legal_form(word: str) -> bool:
    plain = word.replace(".", "").lower()
    return plain in LEGAL_FORMS and (word[0].isupper() or plain in ("plc", "inc", "ltd", "corp"))


def is_descriptor(word: str) -> bool:
    return word in DESCRIPTORS or (word.endswith("maker") and word != "maker")


def find(sentence: str) -> Iterator[tuple[int, int]]:
    """The offsets of each name that ends in Inc, Ltd, GmbH or the like."""
    if not _LEGAL.search(sentence):
        return
    found = list(_WORD.finditer(sentence))
    written = [word[0] for word in found]
    words = [w if w.isalpha() else re.sub(r"['’]s\.?$", "", w) for w in written]
    floor = 0
    for at, word in enumerate(words):
        if not word or not is_legal_form(word) or any(map(is_legal_form, words[at + 1 : at + 2])):
            continue
        start = _start(written, max(floor, at - LONGEST_NAME), at)
        floor = at + 1
        if start < at:
            start -= 2 * _has_first_partner(words[max(start - 3, 0) : start], words[start:at])
            if "".join(words[at + 1 : at + 2]).rstrip(".") in NAME_TAILS:
                at, word = at + 1, words[at + 1]
            end = found[at].start() + len(word)
            closes = end >= len(sentence.rstrip("\"”'’")) and word.count(".") == 1
            yield found[start].start(), end - (closes and word.endswith("."))


def _start(words: list[str], floor: int, legal: int) -> int:
    start = legal
    for at in range(legal - 1, floor - 1, -1):
        word, before = words[at], words[at - 1] if at > floor else ""
        apart = (
            at < legal - 1 and _ends_before(word) and not _is_trade_of(word, words[at + 1 : legal])
        )
        if _is_name_word(word, at == 0) and not apart:
            start = at
        elif not (at == start - 1 and _joins(before, word, at == legal - 1)):
            break
    return start


def _has_first_partner(before: list[str], name: list[str]) -> bool:
    """Whether the name starts before a comma: "Quill, Tarbet & Co", but not "Ada Quill, Tarbet &
    Co's founder"."""
    if len(before) < 2 or before[-1] != "," or len(name) != 2 or name[1] not in ("and", "&"):
        return False
    partner, earlier = before[-2], before[:-2]
    alone = not any(_is_name_word(word, False) for word in earlier)
    return alone and _is_name_word(partner, not earlier) and not is_legal_form(partner)


def _is_name_word(word: str, first: bool) -> bool:
    key = word.lower().rstrip(".")
    if not any(map(str.isupper, word)) or re.search(r"-[a-z]+ed$", word):
        return False
    if first and is_descriptor(key):
        return False
    if first and key.endswith(("ly", "ing")) and lexicon.is_common(key):
        return False
    return key in ("first", "all", "one") or word.isupper() or key not in _NO_NAMES


def _ends_before(word: str) -> bool:
    """Whether a capitalised word belongs to what precedes the name: "Norway's", "Chairman"."""
    return word.endswith(("'s", "’s")) or word.lower() in ("chairman", "president")


def _is_trade_of(owner: str, rest: list[str]) -> bool:
    """Whether the words after a possessive only say what is sold: "Nell's Pies Ltd"."""
    name = re.sub(r"['’]s$", "", owner)
    plain = all(lexicon.is_common(word.lower()) for word in rest if word.isalpha())
    goods = rest[0].endswith("s") or rest[0].lower() in BY_HEAD
    return name != owner and name not in BY_NAME and not is_legal_form(name) and plain and goods


def _joins(before: str, word: str, last: bool) -> bool:
    if not before or not _is_name_word(before, False):
        return False
    if word == "and":
        return not is_person_noun(before.lower())
    if word == "of":
        return before.lower() in BY_CUE
    return word == "&" or word in NAME_PARTICLES or (word == "," and last)
