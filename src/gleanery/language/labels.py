"""The labels of a form that has become plain text: "Due date: 2 May Place of loading: Tarn"."""

import re
from collections.abc import Iterator, Sequence

from gleanery.language import companies, lexicon
from gleanery.language.english import FUNCTION_WORDS, REPORTING

FEWEST_FIELDS = 3
LONGEST_VALUE = 300
"""In characters. Labels that are further apart are not of one form."""
LONGEST_LABEL = 6
"""In words."""

NOTHING = re.compile(r"\W*|.*:\W*|(?:n/?a|none|nil|tb[acd]|unknown|not \w+)\W*", re.IGNORECASE)
"""A field that is left empty, perhaps with the next one's label after it."""
_COLON = re.compile(r"(?<=[^\W\d_]|[)’'#.]) ?:(?:\s+|\Z)")
_WORD = re.compile(r"['‘(]?[^\W\d_]+(?:[-/'’][^\W\d_]+)*(?:\(s\)|['’)])?|[/&#]|[Nn]o\.")
_BULLET = re.compile(r"\s*(?:[-*•–]\s+)?")
_LINKS = frozenset(["/", "&", "of", "and", "or"])
_PROSE = re.compile(
    r"^(?:the|an?|in|for|as)\b."
    r"|\b(?:i|we|you|he|she|it|they|is|are|was|were|has|have|had|will|can|follows|following)\b"
)
_REACH = 80


def find(text: str) -> list[tuple[int, int]]:
    """Where each label and its value start, if several stand together."""
    if text.count(":") < FEWEST_FIELDS:
        return []
    forms: list[list[tuple[int, int]]] = []
    for start, value in _candidates(text):
        if not forms or start - forms[-1][-1][1] > LONGEST_VALUE:
            forms.append([])
        forms[-1].append((start, value))
    return [field for form in forms if len(form) >= FEWEST_FIELDS for field in form]


def opening(words: str) -> tuple[str, int] | None:
    """The label that the words start with, and the offset of its value."""
    colon = _COLON.search(words, 0, _REACH)
    if not colon or not (value := words[colon.end() :].lstrip()):
        return None
    label = _BULLET.sub("", words[: colon.start()], count=1).split()
    return (" ".join(label), len(words) - len(value)) if _is_label(label) else None


def _candidates(text: str) -> Iterator[tuple[int, int]]:
    floor = 0
    for colon in _COLON.finditer(text):
        edge = max(floor, colon.start() - _REACH)
        edge = max(edge, text.rfind("\n", edge, colon.start()) + 1)
        before = text[edge : colon.start()]
        found = list(re.finditer(r"\S+", before))
        words = [word[0] for word in found]
        opens_line = not text[max(edge - _REACH, 0) : edge].rpartition("\n")[2].strip()
        if opens_line and _is_label(_BULLET.sub("", before, count=1).split()):
            first: int | None = 0
        else:
            first = _first_word(words)
        if first is not None:
            yield edge + found[first].start(), colon.end()
            floor = colon.end()


def _first_word(words: Sequence[str]) -> int | None:
    """Where the label starts that ends these words, after the value of the field before."""
    capitals = [word.lstrip("'‘")[:1].isupper() for word in words]
    if not any(capitals):
        return None
    first = max(at for at, capital in enumerate(capitals) if capital)
    while first:
        if first > 1 and words[first - 1].lower() in _LINKS and capitals[first - 2]:
            first -= 2  # "Country of Origin"
        elif first > 1 and words[first].lower() in FUNCTION_WORDS - {"from", "to"}:
            if not (capitals[first - 1] and _is_plain(words[first - 1])):
                break
            first -= 1  # "Best Before"
        else:
            break
    if capitals[-1] and first > 1 and capitals[first - 1] and _is_plain(words[first - 1]):
        # In "170g Batch Code" the value has ended, while in "Allergen - Egg Firm" it has not.
        first -= not (capitals[first - 2] or words[first - 2].isalpha() or words[first - 2] in "-–")
    in_sentence = first and words[first - 1] in FUNCTION_WORDS
    return first if not in_sentence and _is_label(words[first:]) else None


def _is_plain(word: str) -> bool:
    return lexicon.is_common(word.lower()) and not companies.is_legal_form(word)


def _is_label(words: Sequence[str]) -> bool:
    """Whether they are a few words and no clause, as "Quill said" or "The sizes are" is."""
    if not 0 < len(words) <= LONGEST_LABEL or not all(map(_WORD.fullmatch, words)):
        return False
    label, verb = " ".join(words).lower(), lexicon.lemma(words[-1], "verb")
    speaks = verb in REPORTING and verb != words[-1] and not lexicon.has(verb, "noun")
    speaks = speaks or words[-1] in ("said", "says")
    return not (speaks or _PROSE.search(label)) and label.count("(") == label.count(")")
