"""Makes the boxes that OCR finds into lines like a PDF's, in the order of reading."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np

from gleanery.formats.pdf_margins import SLANT
from gleanery.formats.pdf_pages import PdfLine
from gleanery.formats.pdf_paragraphs import PROSE_WORDS
from gleanery.formats.pdf_words import Word

SAME_SIZE = 1.3
"""A box's height and width follow its letters, so sizes within this ratio are one."""
PADDING = 0.3
"""In ems: how much wider than its text a box may be, on each side."""
CELL_GAP = 2.5
"""In ems. A narrow column of justified text has spaces nearly as wide."""
LEAST_GUTTER = 0.6
"""In ems."""

_FIGURE = re.compile(r"\b\d[\d.,]*[oO][\d.,oO]*\b")
"""One in which a zero was taken for a letter."""


class Box(NamedTuple):
    corners: Any
    """In pixels, clockwise from the top left."""
    text: str
    confidence: float
    words: list["Box"]


def arranged(boxes: Sequence[Box], page: int, scale: float) -> list[PdfLine]:
    """`scale` is points to the pixel."""
    starts = np.array([box.corners[0] for box in boxes])
    runs = list(_runs([part for box in boxes for part in _parted(box, starts)], scale))
    rows = [*_rows([run for run in runs if not run.turn]), *([run] for run in runs if run.turn)]
    return [PdfLine.of(page, _cells(row)) for row in rows if row]


def _parted(box: Box, starts: Any) -> Iterator[tuple[Any, str]]:
    """A box may bridge two columns. It is cut at a wide space where the lines near it start."""
    em = box.corners[3, 1] - box.corners[0, 1]
    cuts = []
    for at, (before, word) in enumerate(pairwise(box.words), 1):
        end, (start, top) = before.corners[1, 0], word.corners[0]
        near = starts[np.abs(starts[:, 1] - top) < 3 * em, 0]
        if start - end > LEAST_GUTTER * em and any((end < near) & (near < start + em / 2)):
            cuts.append(at)
    if not cuts:
        yield box.corners, box.text
        return
    for first, last in pairwise([0, *cuts, len(box.words)]):
        words = box.words[first:last]
        corners = [words[0].corners[0], *words[-1].corners[1:3], words[0].corners[3]]
        yield np.array(corners), " ".join(word.text for word in words)


def _runs(boxes: Sequence[tuple[Any, str]], scale: float) -> Iterator[Word]:
    """Each box as one long word, with the page set straight."""
    corners = np.array([box[:, 0] + 1j * box[:, 1] for box, _ in boxes]) * scale
    letters = [len(text) for _, text in boxes]

    def usual(values: Any) -> float:
        return float(np.median(np.repeat(values, letters)))

    tops, heights = corners[:, 1] - corners[:, 0], np.abs(corners[:, 3] - corners[:, 0])
    tilt, body = usual(np.angle(tops)), usual(heights)
    sizes = np.sqrt(heights * np.abs(tops) / letters)
    sizes *= body / usual(sizes)
    corners *= np.exp(-1j * tilt)
    turns, last = np.degrees(tilt - np.angle(tops)).round().astype(int).tolist(), body
    for box, own, turn, (_, text) in zip(
        corners.tolist(), sizes.tolist(), turns, boxes, strict=True
    ):
        nearest = min(body, last, key=lambda size: abs(size - own))
        last = size = nearest if 1 / SAME_SIZE < own / nearest < SAME_SIZE else own
        left, right = box[0].real + PADDING * size, box[1].real - PADDING * size
        base = sum(box).imag / 4 + size / 4
        text = _FIGURE.sub(lambda figure: figure[0].lower().replace("o", "0"), text)
        yield Word(text, left, max(left, right), base, size, turn if abs(turn) > SLANT else 0)


def _rows(runs: list[Word]) -> Iterator[list[Word]]:
    """Cuts the page between columns of prose, or else across at the widest gap, again and again."""
    pending = [runs]
    while pending:
        across = sorted(pending.pop(), key=lambda run: run.left)
        down = sorted(across, key=lambda run: run.base)
        gaps = [(b.base - a.base) / min(a.size, b.size) for a, b in pairwise(down)]
        if cut := _gutter(across):
            pending += [across[cut:], across[:cut]]
        elif (widest := max(gaps, default=0)) > 0.5:
            cut = gaps.index(widest) + 1
            pending += [down[cut:], down[:cut]]
        else:
            yield across


def _gutter(across: list[Word]) -> int:
    """How many runs are left of the first gap between columns of prose, or 0 if there is none."""
    reaches = accumulate((run.right for run in across), max)
    for cut, (reach, run) in enumerate(zip(reaches, across[1:], strict=False), 1):
        if reach < run.left and _is_prose(across[:cut]) and _is_prose(across[cut:]):
            return cut
    return 0


def _is_prose(runs: list[Word]) -> bool:
    """A table's cells are short, and don't run on from the line above."""
    full = sum(len(run.text.split()) >= PROSE_WORDS for run in runs)
    running_on = sum(run.text[0].islower() for run in runs)
    return len(runs) > 1 and full >= len(runs) / 2 and running_on >= len(runs) / 4


def _cells(row: list[Word]) -> list[list[Word]]:
    """Words are placed as if all letters were of one width."""
    cells: list[list[Word]] = []
    for run in row:
        if not cells or run.left - cells[-1][-1].right > CELL_GAP * run.size:
            cells.append([])
        width = (run.right - run.left) / len(run.text)
        for word in re.finditer(r"\S+", run.text):
            left, right = (run.left + at * width for at in word.span())
            cells[-1].append(run._replace(text=word[0], left=left, right=right))
    return cells
