"""A PDF has only lines. This finds the paragraphs that they were broken from."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise
from statistics import median

from gleanery.formats.pdf_pages import STRUCK, PdfLine
from gleanery.formats.pdf_words import Word

SAME_SIZE = 0.08
"""Sizes that differ by a smaller share are one."""
WIDER_LEADING = 1.15
"""Lines this much further apart than those within a paragraph are in different ones."""
USUAL_LEADING = 1.4
"""In ems, for a file that doesn't show its own."""
INDENT = 0.7
"""In ems."""
WIDE_SPACE = 0.7
"""In ems: wider than a typewriter's."""
NEIGHBOURS = 8
"""So many lines on each side show where a column's right edge is."""
PROSE_WORDS = 4
"""Runs of words that are side by side are columns of prose, not cells, from this length."""

_BULLET = re.compile(r"[•◦▪▫■□●○‣∙·➢►✓\ue000-\uf8ff]\s*")
_ENUMERATOR = re.compile(
    r"(?:[-–*]|\(?(?:\d{1,3}(?:\.\d+)*|[a-z]|[ivx]+)[.)]|\[\d+\]|[⁰¹²³⁴⁵⁶⁷⁸⁹]+)(?: |$)"
)
_SENTENCE_END = tuple(".!?:")
_CLOSING = "\"'”’)]⁰¹²³⁴⁵⁶⁷⁸⁹"


def body_size(pages: Sequence[Sequence[PdfLine]]) -> float:
    sizes: Counter[float] = Counter()
    for line in (line for lines in pages for line in lines):
        sizes[round(line.size, 1)] += len(line.text)
    return sizes.most_common(1)[0][0] if sizes else 0.0


def paragraphs(pages: Sequence[Sequence[PdfLine]]) -> list[list[PdfLine]]:
    """In the order of their pages. One may run on to the next column or page."""
    drawn = list(chain(*pages))
    lines = [
        PdfLine.of(line.page, [list(chain(*line.cells))]) if _is_justified(drawn, at) else line
        for at, line in enumerate(drawn)
    ]
    spacing = _Spacing(lines)
    found: list[list[PdfLine]] = []
    for line in lines:
        if found and spacing.continues(found[-1], line):
            found[-1].append(line)
        elif (place := _interrupted(found, line, spacing)) is not None:
            found.append([*found.pop(place), line])
        else:
            found.append([line])
    return found


def written(line: PdfLine) -> str:
    """A table's cells are parted by bars, an item has no bullet, and struck text goes."""
    cells = (" ".join(word.text for word in cell) for cell in line.cells)
    text = " | ".join(cells) if _is_row(line) else line.text
    text = " ".join(text.replace(STRUCK, "").split())
    bullet = _BULLET.match(text)
    return text[bullet.end() :].removeprefix("| ") if bullet else text


def _interrupted(found: list[list[PdfLine]], line: PdfLine, spacing: "_Spacing") -> int | None:
    """The paragraph that footnotes cut off from this line. They then go before it."""
    if not found or _is_below(found[-1][-1], line):
        return None
    page = found[-1][-1].page
    for place in reversed(range(len(found))):
        last = found[place][-1]
        if last.page != page:
            break
        if last.size > line.size * (1 - SAME_SIZE):
            whole = found[place][0].page == page
            return place if whole and spacing.continues(found[place], line) else None
    return None


class _Spacing:
    def __init__(self, lines: Sequence[PdfLine]) -> None:
        steps: dict[int, list[float]] = {}
        for above, below in pairwise(lines):
            if _is_below(above, below) and below.text[0].islower() and _same_size(above, below):
                steps.setdefault(round(below.size), []).append(below.base - above.base)
        self._leading = {size: median(found) for size, found in steps.items()}
        self._lines = lines
        self._places = {id(line): place for place, line in enumerate(lines)}

    def _edge(self, line: PdfLine) -> float:
        """The right one of its column."""
        place = self._places[id(line)]
        near = self._lines[max(place - NEIGHBOURS, 0) : place + NEIGHBOURS + 1]
        wider = (o.right for o in near if o.right > line.right and _in_one_column(line, o))
        return max(wider, default=line.right)

    def continues(self, paragraph: Sequence[PdfLine], line: PdfLine) -> bool:
        last = paragraph[-1]
        if not _same_size(last, line) or _BULLET.match(line.text) or line.page > last.page + 1:
            return False
        if _is_row(last) or _is_row(line) or last.cells[0][0].turn != line.cells[0][0].turn:
            return False
        ended = last.text.rstrip(_CLOSING).endswith(_SENTENCE_END)
        runs_on = not ended and line.text[0].islower()
        if _ENUMERATOR.match(line.text) and (ended or _starts_item(paragraph[0], line)):
            return False
        if not _is_below(last, line):
            return runs_on or (not ended and self._is_full(paragraph, line))
        leading = self._leading.get(round(line.size), USUAL_LEADING * line.size)
        if line.base - last.base > WIDER_LEADING * leading:
            return False
        hangs = len(paragraph) == 1 and (_BULLET.match(last.text) or _ENUMERATOR.match(last.text))
        if ended and not hangs and line.left - last.left > INDENT * line.size:
            return False
        return runs_on or self._is_full(paragraph, line)

    def _is_full(self, paragraph: Sequence[PdfLine], after: PdfLine) -> bool:
        """Whether the next word had no room on it. A short label or address fills no column."""
        line, word = paragraph[-1], after.cells[0][0]
        room = self._edge(line) - line.right
        is_prose = (
            len(paragraph) > 1 or len(line.text.split()) >= PROSE_WORDS or line.text[-1] == "-"
        )
        return is_prose and room < word.right - word.left + line.size


def _starts_item(first: PdfLine, line: PdfLine) -> bool:
    return bool(_ENUMERATOR.match(first.text)) and line.left - first.left < INDENT * line.size


def _same_size(one: PdfLine, other: PdfLine) -> bool:
    return abs(one.size - other.size) <= SAME_SIZE * max(one.size, other.size)


def _is_below(above: PdfLine, line: PdfLine) -> bool:
    overlap = line.left < above.right and above.left < line.right + 4 * line.size
    return line.page == above.page and line.base > above.base and overlap


def _in_one_column(line: PdfLine, other: PdfLine) -> bool:
    near = abs(other.left - line.left) < 4 * line.size
    return near and other.page == line.page and _same_size(line, other) and not _is_row(other)


def _is_justified(lines: Sequence[PdfLine], at: int) -> bool:
    """Whether its gaps are stretched spaces: all are wide, and it is flush with the prose by it."""
    line = lines[at]
    spaces = (after.left - word.right for word, after in pairwise(chain(*line.cells)))
    if len(line.cells) == 1 or min(spaces) < WIDE_SPACE * line.size:
        return False
    return any(
        len(other.cells) == 1
        and any(word.text.islower() for word in other.cells[0])
        and abs(other.left - line.left) + abs(other.right - line.right) < line.size / 2
        and abs(other.base - line.base) < 2 * line.size
        for other in lines[max(at - 1, 0) : at + 2]
    )


def _is_row(line: PdfLine) -> bool:
    """A gap after an item's mark makes no table, and nor do a line's evenly stretched spaces."""
    cells = line.cells
    if len(cells) == 1:
        return False
    mark = cells[0][0].text
    if len(cells[0]) == 1 and (_BULLET.fullmatch(mark) or _ENUMERATOR.fullmatch(mark)):
        cells = cells[1:]
    if len(cells) > 2 and all(len(cell) == 1 for cell in cells):
        gaps = [after[0].left - before[0].right for before, after in pairwise(cells)]
        return max(gaps) - min(gaps) > 0.1 * line.size or not any(map(_is_lower, cells))
    return len(cells) > 1


def _is_lower(cell: Sequence[Word]) -> bool:
    return cell[0].text[0].islower()
