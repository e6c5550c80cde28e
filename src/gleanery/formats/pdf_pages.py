"""What PDFium finds on a page: lines of words with their places, remarks and pictures."""

import math
import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, pairwise
from operator import sub
from statistics import median, mode
from typing import Any

import pypdfium2.raw as pdfium

from gleanery.formats.pdf_struck import struck
from gleanery.formats.pdf_words import Word, characters, letters, placed
from gleanery.formats.prose import RAISED

CELL_GAP = 1.3
"""In ems. Justified text stretches its spaces to about one, and columns stand further apart."""
PICTURE_SHARE = 0.25
"""Of a page: a picture this large may be a scan."""
MARGIN = 0.08
"""Of a page's width or height: where a court, a library or a scanner puts its own lines."""
FEWEST_OUTLINES = 100
"""So many drawn shapes on a page with no text may be letters."""
TURN_SAMPLE = 50
"""One character in so many is asked which way up the page is."""
STRUCK = "␡"
"""Keeps the place of a character that is struck out, until the paragraphs are found."""

_WORD = re.compile(r"([^\s\x02]+\x02?|\x02)")
"""PDFium puts U+0002 for a hyphen at the end of a line."""
_BREAK = re.compile(r"\r\n\0*(?=\S)")
_DIGIT = re.compile(r"\d+")
_UNUSUAL = re.compile("[\0\x02‐\ud800-\udfffﬀ-ﬆ]")
_TOUCHING = 0.1
_SMALL = 0.85
_STRETCHED = 0.45
"""In ems: a wider space than any font has by itself, unless it is a typewriter's."""
_NOTE_MARK = re.compile(r"\d{1,3}(?:[,–-]\d{1,3}){0,9}(?=[.,;:)]*$)")
_NOTE_START = re.compile(r"\d{1,3}(?=[^\W\d])")
_SPELLED = str.maketrans(
    {
        "ﬀ": "ff",
        "ﬁ": "fi",
        "ﬂ": "fl",
        "ﬃ": "ffi",
        "ﬄ": "ffl",
        "ﬆ": "st",
        "\x02": "-",
        "‐": "-",
        "\0": None,
    }
)
_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327",
        strict=True,
    )
)
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_REMARKS = (pdfium.FPDF_ANNOT_TEXT, pdfium.FPDF_ANNOT_FREETEXT, pdfium.FPDF_ANNOT_HIGHLIGHT)


@dataclass(slots=True)
class PdfLine:
    page: int
    """From 0."""
    cells: list[list[Word]]
    """Runs of words that a wide gap parts."""
    left: float
    right: float
    base: float
    size: float
    text: str
    widest: float
    """No space in it is wider, in ems."""

    @classmethod
    def of(cls, page: int, cells: list[list[Word]]) -> "PdfLine":
        texts, lefts, rights, bases, sizes, _ = zip(*chain(*cells), strict=True)
        base, size, text = _middle(bases), _middle(sizes), " ".join(texts)
        widest = max(map(sub, lefts[1:], rights), default=0) / (min(sizes) or math.ulp(1))
        return cls(page, cells, lefts[0], rights[-1], base, size, text, widest)


def _middle(numbers: Sequence[float]) -> float:
    return numbers[0] if numbers.count(numbers[0]) == len(numbers) else median(numbers)


def upright_text(page: Any) -> Any:
    """PDFium may give the lines out of order if a page is shown on its side."""
    text, shown = page.get_textpage(), page.get_rotation()
    sample = letters(text, range(0, text.count_chars(), TURN_SAMPLE))
    turn = mode([each.turn % 360 for each in sample] or [shown])
    if turn != shown and not turn % 90:
        page.set_rotation(turn)
        text = page.get_textpage()
    return text


def lines_of(page: Any, text: Any, number: int) -> list[PdfLine]:
    """In the order in which the file draws them, which is nearly always that of reading."""
    words = _words(page, text)
    if not words:
        return []
    rows = [[cell := words[:1]]]
    _, _, right, base, size, turn = words[0]
    for word in words[1:]:
        _, left, _, level, _, turned = word
        if level == base and turned == turn and 0 <= left - right <= CELL_GAP * size:
            cell.append(word)  # As nearly all are, so this is told without a call.
        else:
            cell = _continued(rows, word)
        _, _, right, base, size, turn = cell[-1]
    return [PdfLine.of(number, _unstretched(cells) if cells[1:] else cells) for cells in rows]


def _continued(rows: list[list[list[Word]]], word: Word) -> list[Word]:
    """Puts a word after the others. Gives the cell that it is then in."""
    last = rows[-1][-1][-1]
    size = max(word.size, last.size)
    if word.turn != last.turn or not _follows(last, word, size):
        rows.append([[word]])
    elif word.left - last.right > CELL_GAP * size:
        rows[-1].append([word])
    elif _is_note_mark(last, word):
        marked = last._replace(text=last.text + word.text.translate(RAISED), right=word.right)
        rows[-1][-1][-1] = marked
    else:
        rows[-1][-1].append(word)
    return rows[-1][-1]


def remarks_of(page: Any) -> Iterator[str]:
    """Comments, and what was typed into a form."""
    for index in range(pdfium.FPDFPage_GetAnnotCount(page)):
        remark = pdfium.FPDFPage_GetAnnot(page, index)
        kind = pdfium.FPDFAnnot_GetSubtype(remark)
        if kind in _REMARKS:
            yield _value(remark, b"Contents")
        elif kind == pdfium.FPDF_ANNOT_WIDGET and (typed := _value(remark, b"V")) not in (
            "",
            "Off",
        ):
            name = _value(remark, b"TU") or _value(remark, b"T")
            yield f"{name}: {typed}" if name else typed
        pdfium.FPDFPage_CloseAnnot(remark)


def inner_text(page: Any, text: Any) -> str:
    """The text that is not in the page's margins."""
    left, bottom, right, top = page.get_bbox()
    across, down = MARGIN * (right - left), MARGIN * (top - bottom)
    return str(text.get_text_bounded(left + across, bottom + down, right - across, top - down))


def is_pictured(page: Any) -> bool:
    """Whether what the page shows could be text that is drawn, not written."""
    area, outlines = 0.0, 0
    for shape in page.get_objects():
        outlines += shape.type == pdfium.FPDF_PAGEOBJ_PATH
        if shape.type == pdfium.FPDF_PAGEOBJ_IMAGE:
            width, height = shape.get_px_size()
            left, bottom, right, top = shape.get_bounds()
            # Inside a form, bounds are in the form's own units.
            area += width * height / 4 if shape.level else (right - left) * (top - bottom)
    return bool(area >= PICTURE_SHARE * math.prod(page.get_size()) or outlines >= FEWEST_OUTLINES)


def _unstretched(cells: list[list[Word]]) -> list[list[Word]]:
    """In a loosely justified line, the space after a full stop is wide, but parts no cells."""
    spaces = [after.left - word.right for cell in cells for word, after in pairwise(cell)]
    if not spaces or (space := median(spaces)) < _STRETCHED * cells[0][0].size:
        return cells
    merged = [cells[0]]
    for cell in cells[1:]:
        last = merged[-1][-1]
        if cell[0].left - last.right < space * (1.3 if last.text[-1].isalnum() else 4):
            merged[-1] += cell
        else:
            merged.append(cell)
    return merged


def _follows(last: Word, word: Word, size: float) -> bool:
    size = min(size, 2 * last.size)  # A watermark is on no line of the text.
    return abs(word.base - last.base) < 0.6 * size and word.left > last.left - 0.3 * size


def _is_note_mark(last: Word, word: Word) -> bool:
    is_close = word.left - last.right < 0.2 * last.size
    return is_close and bool(_NOTE_MARK.match(word.text)) and _is_raised(word, last)


def _is_raised(mark: Word, beside: Word) -> bool:
    return mark.size < _SMALL * beside.size and mark.base < beside.base - 0.15 * beside.size


def _words(page: Any, text: Any) -> list[Word]:
    written = _characters(page, text)
    parts = _WORD.split(written)
    texts, edges = parts[1::2], list(accumulate(map(len, parts)))
    starts = edges[:-1:2]
    words = placed(text, texts, starts, [end - 1 for end in edges[1::2]])
    digits: list[tuple[int, int, re.Match[str]]] = []
    for at in _having(_DIGIT, written, starts):
        if (mark := _NOTE_MARK.search(texts[at])) and len(mark[0]) < len(texts[at]):
            digits += ((at, n, mark) for n in reversed(range(max(mark.start(), 1), mark.end())))
        elif mark := _NOTE_START.match(texts[at]):
            words[at] = _after_note_mark(text, words[at], starts[at], mark)
    places = letters(text, [starts[at] + n for at, n, _ in digits])
    for (at, n, mark), digit in zip(digits, places, strict=True):
        # A footnote's number after "2019" must not make it "20191".
        own, end = texts[at], mark.end()
        if _is_raised(digit, words[at]) and _is_note_mark(
            words[at], digit._replace(text=own[n:end])
        ):
            words[at] = words[at]._replace(text=own[:n] + own[n:end].translate(RAISED) + own[end:])
    for at in (unusual := _having(_UNUSUAL, written, starts)):
        spelled = words[at].text.translate(_SPELLED).encode("utf-16", "surrogatepass")
        words[at] = words[at]._replace(text=spelled.decode("utf-16", "replace"))
    return [word for word in words if word.text] if unusual else words


def _having(pattern: re.Pattern[str], written: str, starts: Sequence[int]) -> set[int]:
    """The numbers of the words, which start at those places, in which it is found."""
    return {bisect_right(starts, found.start()) - 1 for found in pattern.finditer(written)}


def _characters(page: Any, text: Any) -> str:
    """Those of `characters`, with accents on their letters, and breaks and struck text mended."""
    marks = characters(text)
    for accent in _ACCENT.finditer(written := "".join(marks)):
        for at in _under(text, accent.start()):
            letter = unicodedata.normalize("NFC", marks[at].replace("ı", "i") + _ACCENTS[accent[0]])
            if len(letter) == 1 and letter.isalpha():
                marks[at], marks[accent.start()], written = letter, "\0", ""
                break
    gaps = list(_breaks(written := written or "".join(marks)))
    sides = letters(text, [at for gap in gaps for at in gap])
    for (before, after), last, word in zip(gaps, sides[::2], sides[1::2], strict=True):
        # Where each letter is drawn by itself, PDFium may end a line within a word.
        if abs(word.base - last.base) + abs(word.left - last.right) < _TOUCHING * word.size:
            marks[before + 1 : after], written = "\0" * (after - before - 1), ""
    for at in struck(page, text):
        marks[at], written = marks[at] if marks[at].isspace() else STRUCK, ""
    return written or "".join(marks)


def _breaks(written: str) -> Iterator[tuple[int, int]]:
    """The places of the characters on both sides of each line's end, where no space is."""
    for found in _BREAK.finditer(written):
        before = found.start() - 1
        while before >= 0 and written[before] == "\0":
            before -= 1
        if before >= 0 and not written[before].isspace():
            yield before, found.end()


def _under(text: Any, place: int) -> Iterator[int]:
    """The characters that an accent is drawn over. PDFium puts a capital's after the whole line."""
    [accent] = letters(text, [place])
    left, bottom, right, _ = text.get_charbox(place)
    below = text.get_index((left + right) / 2, bottom - 0.3 * accent.size, 1, 1)
    near = [
        n for n in (place + 1, place - 1, below) if n is not None and 0 <= n < text.count_chars()
    ]
    for at, letter in zip(near, letters(text, near), strict=True):
        is_level = abs(letter.base - accent.base) < accent.size / 2
        if is_level and letter.left < (accent.left + accent.right) / 2 < letter.right:
            yield at


def _after_note_mark(text: Any, word: Word, start: int, mark: re.Match[str]) -> Word:
    """The first word of a footnote, apart from the note's number."""
    [rest] = placed(
        text, [word.text[mark.end() :]], [start + mark.end()], [start + len(word.text) - 1]
    )
    if _is_raised(word, rest):
        return rest._replace(text=f"{mark[0].translate(RAISED)} {rest.text}", left=word.left)
    return word


def _value(remark: Any, key: bytes) -> str:
    size = pdfium.FPDFAnnot_GetStringValue(remark, key, None, 0)
    buffer = (pdfium.FPDF_WCHAR * (size // 2))()
    pdfium.FPDFAnnot_GetStringValue(remark, key, buffer, size)
    return " ".join(bytes(buffer).decode("utf-16-le", "replace").rstrip("\0").split())
