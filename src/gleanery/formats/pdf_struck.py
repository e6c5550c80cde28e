"""Finds the characters of a PDF's page that a line is drawn through."""

import ctypes
from collections.abc import Iterator
from functools import partial
from typing import Any

import pypdfium2.raw as pdfium

THICKEST = 3.0
"""In points. A thicker shape is a box or a highlight."""
OVERHANG = 8.0
"""In points. A line that runs further past the letters is a table's rule or a chart's grid."""
HEIGHTS = (0.15, 0.55)
"""In ems above the baseline: where a line strikes letters out, and doesn't underline them."""
STOPS = 3
"""So many characters at each end may lie below or above the line, as stops and quotes do."""

_DRAWING = {pdfium.FPDF_PAGEOBJ_PATH, pdfium.FPDF_PAGEOBJ_FORM}
_Stroke = tuple[float, float, float]
"""Its left, its right and its height on the page."""


def struck(page: Any, text: Any) -> Iterator[int]:
    """Their places in `text`, the page's text."""
    for left, right, height in (*_drawn(page), *_annotated(page)):
        first = text.get_index(left + 1, height, 2 * OVERHANG, 2)
        last = None if first is None else text.get_index(right - 1, height, 2 * OVERHANG, 2)
        if last is not None and all(_is_crossed(text, at, height) for at in (first, last)):
            for at in range(max(first - STOPS, 0), min(last + 1 + STOPS, text.count_chars())):
                box = text.get_charbox(at, loose=True)
                if left < (box[0] + box[2]) / 2 < right and box[1] < height < box[3]:
                    yield at


def _is_crossed(text: Any, at: int, height: float) -> bool:
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), pdfium.FS_MATRIX()
    pdfium.FPDFText_GetCharOrigin(text, at, x, y)
    pdfium.FPDFText_GetMatrix(text, at, matrix)
    size = pdfium.FPDFText_GetFontSize(text, at) * abs(matrix.d)
    return bool(HEIGHTS[0] * size < height - y.value < HEIGHTS[1] * size)


def _drawn(page: Any) -> Iterator[_Stroke]:
    shapes = map(
        partial(pdfium.FPDFPage_GetObject, page.raw), range(pdfium.FPDFPage_CountObjects(page))
    )
    if _DRAWING.isdisjoint(
        map(pdfium.FPDFPageObj_GetType, shapes)
    ):  # Far quicker than what follows.
        return
    for shape in page.get_objects([pdfium.FPDF_PAGEOBJ_PATH]):
        box, form = shape.get_bounds(), shape
        while form := form.container:
            box = form.get_matrix().on_rect(*box)
        left, bottom, right, top = box
        if top - bottom <= THICKEST < right - left:
            yield left, right, (top + bottom) / 2


def _annotated(page: Any) -> Iterator[_Stroke]:
    """As a reviewer strikes text out."""
    corners = pdfium.FS_QUADPOINTSF()
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        remark = pdfium.FPDFPage_GetAnnot(page, index)
        if pdfium.FPDFAnnot_GetSubtype(remark) == pdfium.FPDF_ANNOT_STRIKEOUT:
            for line in range(pdfium.FPDFAnnot_CountAttachmentPoints(remark)):
                pdfium.FPDFAnnot_GetAttachmentPoints(remark, line, corners)
                yield corners.x1, corners.x2, (corners.y1 + corners.y3) / 2
        pdfium.FPDFPage_CloseAnnot(remark)
