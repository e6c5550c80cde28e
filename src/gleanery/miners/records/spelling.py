"""When a typed value and a page's words are the same, and what kind of text a value is."""

import re
from collections.abc import Iterator
from functools import lru_cache

from gleanery.core.folding import WORD, fold
from gleanery.language.values.date_forms import MONTHS
from gleanery.sites.site import same_address

Span = tuple[int, int]

CURRENCIES = frozenset("$€£¥")
ADDRESS = re.compile(r"(?:https?://|www\.|\.{0,2}/)\S+|\S+\.(?:s?html?|php|aspx?|pdf)", re.I)
EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}")
NUMBER = re.compile(r"(?<![\d.,])\d{1,15}(?:[.,'\u202f]\d{1,6}){0,5}(?!\d)")
DIGITS = re.compile(r"(?<![\w+])\+?\(?\d(?:[ ()./-]{0,3}\d){6,16}(?!\d)")
_DAY = r"\d{1,2}(?:st|nd|rd|th|\.)?"
_MONTH = f"(?:{'|'.join(sorted(MONTHS, key=lambda name: (-len(name), name)))})\\.?"
DATE = re.compile(
    rf"\b(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)|\d{{4}}-\d\d"
    rf"|(?:{_DAY}[ -](?:of )?)?{_MONTH},?[ -](?:{_DAY},? )?\d{{4}})(?!\d)",
    re.I,
)
_SEPARATORS = frozenset(" \t\n:|,;-–—•·>»›*/")
_PAIRS = {"(": ")", "[": "]", '"': '"', "“": "”", "„": "“"}
_OPENERS = {")": "(", "]": "[", '"': '"', "”": "“"}
_LONGEST_FIGURE = 40
_OPENING = re.compile(r"([^\W\d][^:\d]{0,30}):(?!//)")


@lru_cache(maxsize=100_000)
def spellings(text: str) -> frozenset[str]:
    """A text's normal forms. Two texts are the same value if they share one."""
    text = text.strip()
    if ADDRESS.fullmatch(text):
        return frozenset({fold(same_address(text).removeprefix("www.")).replace(" ", "")})
    if len(text) <= _LONGEST_FIGURE:
        if DATE.fullmatch(bare := text.strip(".,;:()| ")):
            return frozenset({*_dates(bare), fold(text).replace(" ", "")})
        number = NUMBER.search(text)
        if number and not WORD.search(text[: number.start()] + text[number.end() :]):
            return frozenset({_amount(number[0])})
    return frozenset({fold(text).replace(" ", "") or text})


def same(left: str, right: str) -> bool:
    return not spellings(left).isdisjoint(spellings(right))


def figures(text: str, start: int, end: int) -> Iterator[Span]:
    """The dates, amounts and long runs of digits, which people spell in many ways."""
    return (m.span() for each in (DATE, NUMBER, DIGITS) for m in each.finditer(text, start, end))


def _amount(number: str) -> str:
    """A number's normal form. A last group of three digits is thousands, after any sign."""
    *groups, last = re.split(r"\D", number)
    if not groups or (len(last) == 3 and groups != ["0"]) or len(last) > 3 < len(groups) + 2:
        return "".join([*groups, last])
    return f"{''.join(groups)}.{last}".rstrip("0").rstrip(".")


def _dates(text: str) -> set[str]:
    """A date's normal forms: two for 3/4/2010."""
    numbers = re.findall(r"\d+", text)
    year = numbers.pop(0 if len(numbers[0]) == 4 else -1)
    rest = [int(number) for number in numbers]
    named = [MONTHS[word] for word in fold(text).split() if word in MONTHS]
    orders = [named + rest] if named or text.startswith(f"{year}-") else [rest, rest[::-1]]
    return {"-".join([year[-2:], *map(str, order)]) for order in orders}


@lru_cache(maxsize=100_000)
def shape(text: str) -> str:
    """The broad kind of a text, in words that can stand in a rule."""
    if "@" in text:
        return "email address"
    if ADDRESS.fullmatch(text):
        return "web address"
    digits, letters = sum(map(str.isdigit, text)), sum(map(str.isalpha, text))
    if digits and (2 * digits >= letters or DATE.fullmatch(text)):
        return "figure"
    return "words" if letters else "sign"


def opening(text: str) -> str:
    """The label in "Phone: 123"."""
    found = _OPENING.match(text)
    return fold(found[1]) if found else ""


def outline(text: str) -> str:
    """Its first runs of capitals, small letters and digits: "Room 12b" is "Aa 9a"."""
    kinds = ("9" if c.isdigit() else "aA"[c.isupper()] if c.isalpha() else c for c in text[:40])
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))[:6]


def trim(text: str, start: int, end: int) -> Span:
    """A span without the separators, brackets and quotes at its ends."""
    while start < end:
        first, last, inner = text[start], text[end - 1], text[start + 1 : end - 1]
        signed = first in "-/" and text[start + 1 : start + 2].isalnum()
        # A sign that ends a word is part of it: the rating AA-, the grade A*, a <tag>.
        attached = last in "-–*>" and text[end - 2 : end - 1].isalnum() and end - start > 1
        attached = attached and not text[end : end + 1].isalnum()
        is_loose = last in _SEPARATORS and not attached and not (last == "/" and "/" in inner)
        if (first in _SEPARATORS and not signed) or text.startswith((". ", ")"), start):
            start += 1
        elif last in "([" or is_loose:
            end -= 1
        elif _PAIRS.get(first) == last and last not in inner and end - start > 1:
            start, end = start + 1, end - 1
        elif first in _PAIRS and _PAIRS[first] not in inner + last:
            start += 1
        elif last in ")]”" and _OPENERS[last] not in first + inner:
            end -= 1
        else:
            break
    return start, end
