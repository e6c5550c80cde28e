"""Drops the numbers that count a PDF's lines, as in a court's papers or a manuscript."""

import math
import re
from collections.abc import Sequence
from itertools import chain, pairwise
from statistics import median

from gleanery.formats.pdf_margins import MOST_LINES, SAME_PLACE
from gleanery.formats.pdf_pages import PdfLine
from gleanery.formats.pdf_paragraphs import PROSE_WORDS
from gleanery.formats.pdf_words import Word

LONG_RUN = 10
"""So many numbers in a row need no other sign that they count lines."""
LEAST_GAP = 0.5
"""In ems. A number in the margin stands further from its line than a word does."""
CROSSING_SHARE = 0.1
"""Of a page's lines: so many may run past its numbers, as a title or a footer does."""
USUAL_STEP = 5
"""A number that is alone on its page counts lines only if it is a multiple of this."""

_NUMBER = re.compile(r"\d{1,5}")
_YEARS = range(1900, 2100)


def unnumbered(pages: list[list[PdfLine]]) -> list[list[PdfLine]]:
    """The numbers may be on either side of any column, and beside every line or every few."""
    for end in (0, -1):
        strips = [_strips(lines, end) for lines in pages]
        sure = [
            [strip for strip in found if _count_lines(strip, lines, end)]
            for found, lines in zip(strips, pages, strict=True)
        ]
        edges = {round(_inner(strip[0], end)) for strip in chain(*sure)}
        for known, found in zip(sure, strips, strict=True):
            # One or two numbers show little, but for standing where those of other pages do.
            known += [each for each in found if len(each) <= 2 and _is_at(each[0], edges, end)]
        pages = [
            _without(lines, list(chain(*known)), end)
            for lines, known in zip(pages, sure, strict=True)
        ]
    return pages


def _strips(lines: Sequence[PdfLine], end: int) -> list[list[PdfLine]]:
    """The lines with a number at that end, grouped where the numbers are one above another."""
    found = [line for line in lines if _NUMBER.fullmatch(line.cells[end][end].text)]
    strips: list[list[PdfLine]] = []
    for line in sorted(found, key=lambda line: _inner(line, end)):
        if not strips or _sides(line, end)[0] >= _inner(strips[-1][0], end):
            strips.append([])
        strips[-1].append(line)
    strips = [strip for strip in strips if len(strip) > 2 or _is_in_margin(strip, lines, end)]
    return [sorted(strip, key=lambda line: line.base) for strip in strips]


def _is_in_margin(strip: Sequence[PdfLine], lines: Sequence[PdfLine], end: int) -> bool:
    """Each number stands apart from its line's words, and the other lines stop short of it."""
    edge = _inner(strip[0], end)
    crossing = sum(
        _sides(line, end)[0] < edge - 1 and edge + 1 < _sides(line, end)[1] for line in lines
    )
    is_apart = all(
        _sides(rest, end)[0] - _inner(line, end) > LEAST_GAP * rest.size
        for line in strip
        for rest in _without([line], [line], end)
    )
    return is_apart and crossing - len(strip) <= CROSSING_SHARE * len(lines)


def _sides(part: PdfLine | Word, end: int) -> tuple[float, float]:
    """Its nearer and its further side, measured inwards from the margin at that end."""
    return (-part.right, -part.left) if end else (part.left, part.right)


def _inner(line: PdfLine, end: int) -> float:
    """The side of the number that faces the text."""
    return _sides(line.cells[end][end], end)[1]


def _is_at(line: PdfLine, edges: set[int], end: int) -> bool:
    return any(_sides(line, end)[0] < edge < _inner(line, end) + line.size for edge in edges)


def _without(lines: Sequence[PdfLine], numbered: Sequence[PdfLine], end: int) -> list[PdfLine]:
    marked, rest = set(map(id, numbered)), []
    for line in lines:
        if id(line) not in marked:
            rest.append(line)
            continue
        cells = list(line.cells)
        cells[end] = cells[end][:-1] if end else cells[end][1:]
        if any(cells):
            rest.append(PdfLine.of(line.page, list(filter(None, cells))))
    return rest


def _count_lines(strip: Sequence[PdfLine], lines: Sequence[PdfLine], end: int) -> bool:
    """Whether they go up with the lines of prose beside them. A table's rows don't run on so."""
    numbers = [int(line.cells[end][end].text) for line in strip]
    steps = {after - before for before, after in pairwise(numbers)}
    is_alone = not steps and numbers[0] % USUAL_STEP == 0
    if not is_alone and (len(steps) != 1 or min(steps) < 1):
        return False
    top, bottom = -math.inf if is_alone else strip[0].base - SAME_PLACE, strip[-1].base + SAME_PLACE
    edge = max(_inner(line, end) for line in strip)
    level = [line for line in _without(lines, strip, end) if top < line.base < bottom]
    beside = _next_column(level, edge, end)
    prose = [line for line in beside if min(map(len, line.cells)) >= PROSE_WORDS]
    running_on = [line for line in beside if line.text[0].islower()]
    if len(prose) < len(beside) / 2 or len(running_on) <= len(beside) / 4:
        return False
    gap = median(_sides(line, end)[0] for line in beside) - edge
    if steps == {1} and len(numbers) >= LONG_RUN:
        return gap > 0
    if gap <= LEAST_GAP * prose[0].size or numbers[0] in _YEARS:
        return False
    rows, counted = len({round(line.base) for line in beside}), numbers[-1] - numbers[0] + 1
    if is_alone:
        own = next((line for line in prose if bottom - line.base < 2 * SAME_PLACE), None)
        if not own or rows <= 2:
            return False
        # A paragraph's own number is by its start, in its size. A sum of money is on the right.
        is_aside = own.text[0].islower() or strip[0].cells[0][0].size < own.size
        return 0 <= rows - numbers[0] <= MOST_LINES or (is_aside and not end)
    return max(counted / 2, 2) < rows <= counted


def _next_column(lines: Sequence[PdfLine], edge: float, end: int) -> list[PdfLine]:
    """Those of the first column inwards of `edge`."""
    inwards = [(_sides(line, end), line) for line in lines if _sides(line, end)[1] > edge]
    column: list[PdfLine] = []
    reach = edge
    for (near, far), line in sorted(inwards, key=lambda each: each[0]):
        if column and near > reach:
            break
        column.append(line)
        reach = max(reach, far)
    return column
