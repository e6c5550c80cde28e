"""Numbers in digits, words or both: "2,500", "twenty-five", "3.5 mln", "17-1/2"."""

import re
from decimal import Decimal
from typing import NamedTuple

from gleanery.language.values.tokens import Phrases, Tokens

_UNITS = "zero one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_DECADES = "twenty thirty forty fifty sixty seventy eighty ninety"
_SMALL = {word: value for value, word in enumerate(f"{_UNITS} {_TEENS}".split())}
_TENS = {word: 10 * value for value, word in enumerate(_DECADES.split(), start=2)}
_SCALES = {
    "dozen": 12,
    "hundred": 100,
    "thousand": 10**3,
    **dict.fromkeys(("lakh", "lakhs"), 10**5),
    **dict.fromkeys(("million", "mln", "mn", "mio"), 10**6),
    **dict.fromkeys(("crore", "crores"), 10**7),
    **dict.fromkeys(("billion", "bln", "bn"), 10**9),
    **dict.fromkeys(("trillion", "trln", "trn", "tn"), 10**12),
}
_SHORT_SCALES = {"k": 10**3, "m": 10**6, "mm": 10**6, "mil": 10**6, "cr": 10**7, "b": 10**9}
_PLURAL_SCALES = frozenset({"tens", "dozens", "hundreds", "thousands", "millions", "billions"})
_VAGUE = Phrases((words, None) for words in ("several", "a few", "few", "multi", "many"))

_HALF, _QUARTER = Decimal("0.5"), Decimal("0.25")
_GLYPHS = {"¼": _QUARTER, "½": _HALF, "¾": 3 * _QUARTER}
_PARTS = Phrases(
    [
        *((words, _HALF) for words in ("half", "half a", "half an", "a half", "one half")),
        *((words, _QUARTER) for words in ("a quarter of a", "quarter of a", "a quarter of an")),
        ("three quarters of a", 3 * _QUARTER),
        *_GLYPHS.items(),
    ]
)
_ADDED_PARTS = Phrases(
    [
        ("and a half", _HALF),
        ("and one half", _HALF),
        ("and a quarter", _QUARTER),
        ("and three quarters", 3 * _QUARTER),
        *_GLYPHS.items(),
    ]
)
_DENOMINATORS = frozenset({"2", "3", "4", "5", "8", "10", "16", "32", "64"})

_POINT_DECIMAL = re.compile(r"(\d+|[1-9]\d{0,2}(,\d\d)*(,\d{3})+)(\.\d+)?", re.ASCII)
_COMMA_DECIMAL = re.compile(r"(\d+|[1-9]\d{0,2}(\.\d{3})+)(,\d{1,3})?", re.ASCII)
_LONGEST_NUMERAL = 26
_MINUS = frozenset({"-", "−", "minus"})

FIRST_WORDS = frozenset(
    {*_SMALL, *_TENS, *_PLURAL_SCALES, *_PARTS.first_words, *_VAGUE.first_words, *_MINUS}
    | {".", "an", "multimillion", "multibillion"}
)
"""The tokens, besides numerals, that a number can start with."""


class Number(NamedTuple):
    """A number in a text. `end` is the index of the token after it."""

    value: Decimal | None
    """None if it is vague: "several million"."""
    end: int
    scale: int = 1


def read_number(text: str) -> int | float | None:
    """The number that the whole of `text` states, or None."""
    tokens = Tokens(text)
    number = match_number(tokens, 0)
    if number and tokens.touches(number.end):
        number = with_short_scale(tokens, number)
    if number is None or number.value is None or number.end != len(tokens.words):
        return None
    return plain(number.value)


def plain(value: Decimal) -> int | float:
    """An int if the value is whole, else a float."""
    return int(value) if value == value.to_integral_value() else float(value)


def is_numeral(word: str) -> bool:
    return "0" <= word[:1] <= "9"


def match_number(tokens: Tokens, at: int) -> Number | None:
    """The longest number that starts at this token."""
    if tokens[at] not in _MINUS:
        return _unsigned(tokens, at)
    stands_alone = not tokens.touches(at) or tokens[at - 1] == "("
    if tokens[at] != "minus" and not (stands_alone and tokens.touches(at + 1)):
        return None
    number = _unsigned(tokens, at + 1)
    return number._replace(value=-number.value) if number and number.value else None


def with_short_scale(tokens: Tokens, number: Number) -> Number:
    """The number with the letter after it read as a multiplier, if it can be one: "5m"."""
    scale = _SHORT_SCALES.get(tokens[number.end])
    if scale is None or number.value is None or not is_numeral(tokens[number.end - 1]):
        return number
    if tokens[number.end] in ("b", "k") and not tokens.touches(number.end):
        return number
    return Number(number.value * scale, number.end + 1, scale)


def _unsigned(tokens: Tokens, at: int) -> Number | None:
    word = tokens[at]
    if is_numeral(word) or word == ".":
        digits = _digits(tokens, at)
        return digits and _scaled(tokens, digits)
    if part := _PARTS.match(tokens, at):
        return _scaled(tokens, Number(*part))
    if word in _SMALL or word in _TENS:
        return _spelled(tokens, at)
    if word == "a" and tokens[at + 1] in _SCALES:
        return _spelled(tokens, at)
    return _vague(tokens, at)


def _numeral(word: str) -> Decimal | None:
    if len(word) > _LONGEST_NUMERAL:
        return None
    word = "".join(word.split())
    if _POINT_DECIMAL.fullmatch(word):
        return Decimal(word.replace(",", ""))
    if _COMMA_DECIMAL.fullmatch(word):
        return Decimal(word.replace(".", "").replace(",", "."))
    return None


def _digits(tokens: Tokens, at: int) -> Number | None:
    if tokens[at] == ".":
        leads = tokens.touches(at + 1) and (not tokens.touches(at) or tokens[at - 1] == "$")
        value = _numeral(f"0.{tokens[at + 1]}") if leads else None
        return None if value is None else Number(value, at + 2)
    if fraction := _fraction(tokens, at):
        return Number(fraction, at + 3)
    value = _numeral(tokens[at])
    if value is None:
        return None
    after = tokens.past_hyphen(at + 1)
    if fraction := _fraction(tokens, after):
        return Number(value + fraction, after + 3)
    return Number(value, at + 1)


def _fraction(tokens: Tokens, at: int) -> Decimal | None:
    if tokens[at + 1] != "/" or tokens[at + 2] not in _DENOMINATORS:
        return None
    above, below = _numeral(tokens[at]), int(tokens[at + 2])
    return above / below if above and above < below else None


def _scaled(tokens: Tokens, number: Number) -> Number:
    """The number with what follows it: "and a half", "hundred thousand"."""
    value, end, scale = number
    if value is None:
        return number
    if part := _ADDED_PARTS.match(tokens, tokens.past_hyphen(end)):
        value, end = value + part[0], part[1]
    last = 1
    while (factor := _SCALES.get(tokens[tokens.past_hyphen(end)], 0)) > last:
        value, scale, last = value * factor, scale * factor, factor
        end = tokens.past_hyphen(end) + 1
    return Number(value, end, scale)


def _below_hundred(tokens: Tokens, at: int) -> tuple[int, int] | None:
    word = tokens[at]
    if word in _SMALL:
        return _SMALL[word], at + 1
    if word not in _TENS:
        return None
    after = tokens.past_hyphen(at + 1)
    units = _SMALL.get(tokens[after], 0)
    return (_TENS[word] + units, after + 1) if 0 < units < 10 else (_TENS[word], at + 1)


def _past_and(tokens: Tokens, at: int) -> int:
    at = tokens.past_hyphen(at)
    return tokens.past_hyphen(at + 1) if tokens[at] == "and" else at


def _group(tokens: Tokens, at: int) -> Number | None:
    """One group of a spelled number, with its multiplier: "two hundred and six thousand"."""
    head = (1, at + 1) if tokens[at] == "a" else _below_hundred(tokens, at)
    if head is None:
        return None
    whole, end = head
    after = tokens.past_hyphen(end)
    if tokens[after] == "hundred" and (
        rest := _below_hundred(tokens, _past_and(tokens, after + 1))
    ):
        whole, end = 100 * whole + rest[0], rest[1]
    value = Decimal(whole)
    if tokens[end] == "point":
        for place, word in enumerate(tokens.words[end + 1 : end + 5], start=1):
            if _SMALL.get(word, 10) > 9:
                break
            value += Decimal(_SMALL[word]).scaleb(-place)
            end += 2 if place == 1 else 1
    return _scaled(tokens, Number(value, end))


def _spelled(tokens: Tokens, at: int) -> Number | None:
    total = group = _group(tokens, at)
    while total and group and group.scale >= 1000:
        after, limit = _past_and(tokens, group.end), group.scale
        group = None if tokens[after] == "a" else _group(tokens, after)
        if not (group and group.value and total.value and group.value < limit):
            break
        total = Number(total.value + group.value, group.end, total.scale)
    return total


def _vague(tokens: Tokens, at: int) -> Number | None:
    """A number that names no amount: "several million", "tens of thousands of"."""
    if tokens[at] in ("multimillion", "multibillion"):
        return Number(None, at + 1, _SCALES[tokens[at].removeprefix("multi")])
    if vague := _VAGUE.match(tokens, at):
        return _scaled(tokens, Number(Decimal(1), vague[1]))._replace(value=None)
    end = at
    while end < at + 6 and tokens[end] in _PLURAL_SCALES and tokens[end + 1] == "of":
        end += 2
    return Number(None, end, 1000) if end > at else None
