"""Finds a PDF's running headers, footers and page numbers."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from statistics import median

from gleanery.read.pdf_pages import Line

MOST_LINES = 3
"""In a header or a footer."""
LEAST_GAP = 1.7
"""In ems, from baseline to baseline: a header stands further from the text than its lines do."""
WIDER = 1.1
"""Times the page's usual step, which is wide too in a padded table or a double-spaced text."""
SHORT_FILE = 4
"""In pages. In a longer file, a line must recur on three to count as running."""
SAME_PLACE = 3.0
"""In points."""
LARGEST = 1.3
"""Times the size of the text. A larger line is a heading, even if it recurs, as on slides."""

_NUMBER = re.compile(r"\d{1,5}")
_PAGE_NUMBER = re.compile(
    r"[-–—(\[ ]*(?:(?i:page|p\.) )?(?:(\d{1,5})|[ivx]{1,6})(?: ?(?:of|/) ?\d+)?[-–—)\] ]*"
)


def without_margins(pages: Sequence[Sequence[Line]], size: float) -> list[list[Line]]:
    """`size` is that of most of the text."""
    outer = [line for lines in pages for line in _outer(lines) if line.size <= LARGEST * size]
    alike: defaultdict[Hashable, list[Line]] = defaultdict(list)
    for line in outer:
        for key in _keys(line):
            alike[key].append(line)
    running = {id(line) for line in outer if _is_page_number(line)}
    for key, lines in alike.items():
        fewest = 2 if len(pages) <= SHORT_FILE or isinstance(key, tuple) else 3
        running.update(id(line) for line in _in_one_place(lines, fewest))
    return [[line for line in lines if id(line) not in running] for lines in pages]


def _outer(lines: Sequence[Line]) -> Iterator[Line]:
    """The few lines at the top and at the bottom that a gap parts from the rest."""
    down = sorted(lines, key=lambda line: line.base)
    steps = [below.base - above.base for above, below in pairwise(down)]
    steps = [step for step in steps if step > SAME_PLACE]
    usual = median(steps) if len(steps) > 2 * MOST_LINES else 0
    for edge in (down, down[::-1]):
        rows = 0
        for count in range(1, len(edge)):
            step = abs(edge[count].base - edge[count - 1].base)
            rows += step > SAME_PLACE
            if rows > MOST_LINES:
                break
            size = min(edge[count].size, edge[count - 1].size)
            if step > max(LEAST_GAP * size, WIDER * usual):
                yield from edge[:count]
                break
    if len(down) == 1 and _PAGE_NUMBER.fullmatch(down[0].text):
        yield down[0]


def _keys(line: Line) -> Iterator[Hashable]:
    """Lines are alike if they are equal, or but for a number that goes up with the page."""
    yield line.text
    for number in _NUMBER.finditer(line.text):
        yield line.text[: number.start()], int(number[0]) - line.page, line.text[number.end() :]
    if len(line.cells) == 2:  # As in a book: the page's number, and far from it the section's name.
        for cell in line.cells:
            if len(cell) == 1 and _NUMBER.fullmatch(cell[0].text):
                yield int(cell[0].text) - line.page


def _in_one_place(lines: Sequence[Line], fewest: int) -> Iterator[Line]:
    groups: list[list[Line]] = []
    for line in sorted(lines, key=lambda line: line.base):
        if not groups or line.base - groups[-1][0].base > SAME_PLACE:
            groups.append([])
        groups[-1].append(line)
    for group in groups:
        if len({line.page for line in group}) >= fewest:
            yield from group


def _is_page_number(line: Line) -> bool:
    """By itself. Numbers that start elsewhere are known by their recurring."""
    found = _PAGE_NUMBER.fullmatch(line.text)
    return bool(found and (not found[1] or int(found[1]) == line.page + 1))
