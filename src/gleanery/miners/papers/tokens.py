"""A chunk's words and signs, each with a form that is the same in any language."""

import re
from functools import lru_cache
from typing import NamedTuple
from unicodedata import normalize

from gleanery.core.folding import fold_word
from gleanery.core.pages import Element
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.lexicon import is_common
from gleanery.language.person import GENERATIONS, GIVEN, PARTICLES
from gleanery.miners.papers.chunks import LONGEST_CHUNK, Chunk
from gleanery.miners.papers.conventions import WORDS

MOST_SMALL_WORDS = 40
"""Words in lower case that are read of a chunk. What has more goes on as prose."""
BREAK = "¶"
"""The form of the token that stands before each chunk, and after the last."""

_LETTER = r"[^\W\d_¹²³⁰-⁹]"
_DATE = r"(?:19|20)\d\d[-./][01]\d(?:[-./]\d\d)?(?![\d.]*\d)|(?:\d\d?[./]){1,2}(?:19|20)\d\d\b"
_TOKEN = re.compile(
    r"(?:https?://|www\.|doi\.org/|10\.\d{4,9}/)\S*[^\s.,;)\]]|[\w.-]{1,40}@[\w.-]*\w|\b[Vv]s\."
    rf"|\$[^$ ]{{1,30}}\$[\w-]*|{_DATE}"
    r"|[A-Za-z]?\d+ ?(?:--?|[–—‐−]) ?[A-Za-z]?\d+(?!\w)|\d+(?:\.\d+)+"
    rf"|(?:(?![a-zа-я]){_LETTER}\.(?:-{_LETTER}\.?)?|{_LETTER}-{_LETTER}\.)"
    rf"|(?:{_LETTER}|\d)(?:{_LETTER}|[\d\u0300-\u036f\u0900-\u0963]|[-‐'’&_](?={_LETTER}))*+"
    r"|``|''|--+|\.\.\.|\S"
)
_SHAPES = re.compile(
    r"(?P<url>.*(?:://|www\.|doi\.org).*)|(?P<doi>10\.\d+/.*)|(?P<mail>.+@.+)"
    rf"|(?P<year>(?:19[3-9]|20[0-4])\d[a-h]?|{_DATE})|(?P<years>(?:1[5-9]|20)\d\d\W+(?:1[5-9]|20)?\d\d)"
    r"|(?P<range>\w?\d+ ?[-–—‐−]+ ?\w?\d+)|(?P<d2>\d\d?)|(?P<d3>\d{3})|(?P<d4>\d+)"
    r"|(?P<decimal>[\d.]+\d)|(?P<nth>\d+(?:st|nd|rd|th|e|er|eme))|(?P<dated>\D{2,}(?:19|20)\d\d)"
    r"|(?P<code>.*[\d$].*)"
)
_SIGNS = {
    sign: form
    for form, signs in {
        '"': "\" “ ” „ « » `` '' 「 」 《 》",
        "'": "' ‘ ’ ` ‚ ‹ ›",
        "-": "- – — -- --- ‐ −",
        "|": "| · • ・",
        "*": "* ∗ ⋆ † ‡ § ¶ # ^ + ✉",
        ".": ". 。",
        ",": ", 、",
        "?": "? !",
        "[": "[ 【",
        "]": "] 】",
        **{sign: sign for sign in (":", ";", "(", ")", "/", "&", "...")},
    }.items()
    for sign in signs.split()
}
_CLASSES = WORDS | {"particle": PARTICLES, "junior": GENERATIONS}
_SPELLED = FUNCTION_WORDS | {
    "al",
    "et",
    "others",
    "press",
    "review",
    "paper",
    "working",
    "von",
    "dr",
    "md",
    "tech",
    "technical",
    "edition",
}
"""Words that the model knows one by one."""


class Word(NamedTuple):
    form: str
    """A sign, the shape of a number, or a word's letter case and whether it is known."""
    classes: tuple[str, ...] = ()


class Token(NamedTuple):
    start: int
    end: int
    text: str
    form: str
    classes: tuple[str, ...]
    inline: tuple[Element, ...]
    chunk: Chunk


def tokens_of(chunk: Chunk) -> list[Token]:
    """The break before the chunk, and its words and signs."""
    tokens, small = [Token(chunk.start, chunk.start, "", BREAK, (), (), chunk)], 0
    if chunk.end - chunk.start > LONGEST_CHUNK:
        return tokens
    for piece, inline in chunk.pieces:
        start, end = max(piece.start, chunk.start), min(piece.end, chunk.end)
        for found in _TOKEN.finditer(chunk.page.text, start, end):
            text = found[0]
            tokens.append(Token(found.start(), found.end(), text, *word(text), inline, chunk))
            small += text.islower()
            if small > MOST_SMALL_WORDS:
                return tokens
    return tokens


@lru_cache(maxsize=100_000)
def word(text: str) -> Word:
    if text in "¹²³⁴⁵⁶⁷⁸⁹":
        return Word("*")
    text = normalize("NFKC", text).replace("s.", "s")
    if not any(map(str.isalnum, text)):
        return Word(_SIGNS.get(text, "sign"))
    if shape := _SHAPES.fullmatch(text):
        return Word(shape.lastgroup or "")
    plain = fold_word(text.rstrip("."))
    classes = [name for name, words in _CLASSES.items() if plain.replace("-", "") in words]
    if text[-1] == "." or (len(text) == 1 and text.isupper()):
        cues = [name for name in classes if name in ("volume", "issue", "pages", "likely")]
        return Word("I." if text[-1] == "." else "I", (*cues, *(["=a"] if text == "A" else [])))
    if plain in _SPELLED:
        classes.append(f"={plain}")
    return Word(_form(text, plain), tuple(classes))


def _form(text: str, plain: str) -> str:
    if text.upper() == text.lower():
        return "uncased" if len(text) > 4 else "brief"
    parts = re.split("[-‐'’]", plain)
    small = plain in FUNCTION_WORDS or plain in WORDS["function"] or plain in WORDS["and"]
    common = is_common(plain) or (len(parts) > 1 and any(is_common(p) for p in parts if p[3:]))
    if text.islower():
        return "of" if small else "word" if common else "other"
    if text.isupper():
        return "II" if len(text.replace("-", "")) < 4 else "WORD" if common else "CAPS"
    if re.search(r"[A-Z]{2}|^[a-z]{3}|(?<!^M)(?<!^Ma)(?<!^D)(?<!^L)[a-z][A-Z]", text):
        return "MiXed"
    if parts[0] in GIVEN:
        return "Either" if common or small else "Given"
    return "Of" if small else "Word" if common else "Other"
