"""Asks PDFium about all of a page's characters at once, as a call from Python for each is slow."""

import ctypes
import math
import re
from collections import deque
from collections.abc import Sequence
from functools import cache
from itertools import repeat
from operator import mul
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

_UNSURE = re.compile("[\0\ud800-\udfff\ufffe]")
"""What stands in a page's text for a hyphen, for a character without a code, or for half of one."""


class Word(NamedTuple):
    """Places are in points, along and down the text as it is read, however it is turned."""

    text: str
    left: float
    right: float
    base: float
    size: float
    turn: int
    """In degrees."""


def _unchecked(function: Any, result: Any = ctypes.c_int) -> Any:
    """Without the checks of its arguments, which take several times as long as it does."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_CODE = _unchecked(pdfium.FPDFText_GetUnicode, ctypes.c_uint)
_SHAPE = _unchecked(pdfium.FPDFText_GetTextObject, ctypes.c_void_p)
_FONT_SIZE = _unchecked(pdfium.FPDFText_GetFontSize, ctypes.c_double)
_MATRIX = _unchecked(pdfium.FPDFText_GetMatrix)
_ORIGIN = _unchecked(pdfium.FPDFText_GetCharOrigin)
_BOX = _unchecked(pdfium.FPDFText_GetLooseCharBox)


def characters(text: Any) -> list[str]:
    """One for each of PDFium's, so that their places agree."""
    count, handle = text.count_chars(), ctypes.byref(text.raw.contents)
    units = (ctypes.c_ushort * (2 * count + 1))()
    length = pdfium.FPDFText_GetText(text, 0, count, units) - 1
    whole = bytes(units)[: 2 * count].decode("utf-16-le", "surrogatepass")
    unsure: Sequence[int] = range(count)
    if length == len(whole) == count:
        unsure = [found.start() for found in _UNSURE.finditer(whole)]
    marks = list(whole.ljust(count))
    for at, code in zip(unsure, map(_CODE, repeat(handle), unsure), strict=True):
        marks[at] = chr(code) if code <= 0x10FFFF else "\ufffd"
    return marks


def placed(
    text: Any, words: Sequence[str], firsts: Sequence[int], lasts: Sequence[int]
) -> list[Word]:
    """The words whose first and last characters are at these places of a page's text."""
    if not words:
        return []
    handle = ctypes.byref(text.raw.contents)
    sizes, angles = _styles(handle, firsts)
    xs, ys = _written(_ORIGIN, handle, firsts, ctypes.c_double, 2, apart=True)
    boxes = _written(_BOX, handle, lasts, ctypes.c_float, 4)
    turns: Sequence[int] = [0] * len(words)
    if any(angles):
        axes = [(math.cos(angle), math.sin(angle)) for angle in angles]
        lefts = [x * cos + y * sin for x, y, (cos, sin) in zip(xs, ys, axes, strict=True)]
        bases = [x * sin - y * cos for x, y, (cos, sin) in zip(xs, ys, axes, strict=True)]
        ends = [
            max(left * cos, right * cos) + max(top * sin, bottom * sin)
            for left, top, right, bottom, (cos, sin) in zip(*boxes, axes, strict=True)
        ]
        turns = [round(math.degrees(angle)) for angle in angles]
    else:
        lefts, bases, ends = list(xs), [-y for y in ys], list(boxes[2])
    rights = [end if end > left else left for left, end in zip(lefts, ends, strict=True)]
    fields = zip(words, lefts, rights, bases, sizes, turns, strict=True)
    return list(map(tuple.__new__, repeat(Word), fields))


def letters(text: Any, places: Sequence[int]) -> list[Word]:
    """Where single characters are."""
    return placed(text, [""] * len(places), places, places)


def _styles(handle: object, places: Sequence[int]) -> tuple[list[float], list[float]]:
    """Each character's size and angle, which all those that were drawn together share."""
    shapes = list(map(_SHAPE, repeat(handle), places))
    shapes = shapes if all(shapes) else list(places)
    ones = dict(zip(shapes, places, strict=True))
    a, b, c, d, _, _ = _written(_MATRIX, handle, list(ones.values()), ctypes.c_float, 6)
    points = map(abs, map(_FONT_SIZE, repeat(handle), ones.values()))
    sizes = [size or 1.0 for size in map(mul, points, map(math.hypot, c, d))]

    def of_each(values: list[float]) -> list[float]:
        if values.count(values[0]) == len(values):
            return values[:1] * len(shapes)
        return list(map(dict(zip(ones, values, strict=True)).__getitem__, shapes))

    return of_each(sizes), of_each(list(map(math.atan2, b, a)))


def _written(
    function: Any, handle: object, places: Sequence[int], kind: Any, width: int, apart: bool = False
) -> list[Sequence[float]]:
    """A column for each number that a function writes of a character: through one pointer, or
    `apart` through one each. They last until the next such call."""
    numbers, pointers = _room(kind, width, width if apart else 1, len(places).bit_length())
    deque(map(function, repeat(handle), places, *pointers), maxlen=0)
    view = memoryview(numbers).cast("B").cast(kind._type_)
    return [view[start : width * len(places) : width] for start in range(width)]


@cache
def _room(kind: Any, width: int, pointers: int, bits: int) -> tuple[Any, list[list[object]]]:
    """It is used again and again: PDFium works in one thread only."""
    numbers, size = (kind * (width << bits))(), ctypes.sizeof(kind)
    starts = (range(start, len(numbers), width) for start in range(pointers))
    return numbers, [[ctypes.byref(numbers, at * size) for at in own] for own in starts]
