"""Some programs draw a page row by row, across its columns of prose. This reads each one down."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, groupby, pairwise

from gleanery.formats.pdf_pages import PdfLine
from gleanery.formats.pdf_paragraphs import PROSE_WORDS, WIDE_SPACE
from gleanery.formats.pdf_words import Word

FEWEST_ROWS = 6
"""A gutter that is as narrow as a stretched space must run past so many lines."""


def in_columns(drawn: Sequence[PdfLine]) -> Iterator[PdfLine]:
    edges = _column_edges(drawn)
    lines = [_parted(line, edges) for line in drawn] if edges else drawn
    rows = [line for line in lines if _is_side_by_side(line)]
    running_on = [sum(line.cells[side][0].text[0].islower() for line in rows) for side in (0, -1)]
    if len(rows) < 2 or min(running_on) < len(rows) / 3:
        yield from drawn
        return
    size = rows[0].size
    starts = sorted(cell[0].left for line in rows for cell in line.cells[1:])
    gutters: list[float] = []
    for left in starts:
        aligned = sum(left <= other < left + size for other in starts)
        if aligned > max(len(rows) / 3, 1) and (not gutters or left > gutters[-1] + 4 * size):
            gutters.append(left - size / 2)

    def column(word: Word) -> int:
        return sum(word.left >= gutter for gutter in gutters)

    def spans(line: PdfLine) -> bool:
        return any(column(cell[0]) != column(cell[-1]) for cell in line.cells)

    for across, run in groupby(lines, spans):
        if across:
            yield from run
            continue
        parts = [
            (place, PdfLine.of(line.page, list(cells)))
            for line in run
            for place, cells in groupby(line.cells, lambda cell: column(cell[0]))
        ]
        yield from (line for _, line in sorted(parts, key=lambda part: part[0]))


def _is_side_by_side(line: PdfLine) -> bool:
    return len(line.cells) > 1 and all(len(cell) >= PROSE_WORDS for cell in line.cells)


def _column_edges(lines: Sequence[PdfLine]) -> list[int]:
    """Where many lines have a word that starts after a wide space."""
    starts = Counter(
        round(word.left)
        for line in lines
        if line.widest >= WIDE_SPACE
        for before, word in pairwise(chain(*line.cells))
        if word.left - before.right > WIDE_SPACE * word.size
    )
    return [
        left
        for left, count in starts.items()
        if count >= FEWEST_ROWS and count > sum(line.left < left < line.right for line in lines) / 2
    ]


def _parted(line: PdfLine, edges: Sequence[int]) -> PdfLine:
    cells: list[list[Word]] = []
    for cell in line.cells:
        cells.append(cell[:1])
        for before, word in pairwise(cell):
            if any(before.right + word.size / 2 < edge <= round(word.left) for edge in edges):
                cells.append([])
            cells[-1].append(word)
    return PdfLine.of(line.page, cells)
