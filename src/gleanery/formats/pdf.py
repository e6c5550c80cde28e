"""PDF: the text as paragraphs, and the offset at which each page starts."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import closing
from itertools import groupby
from typing import Literal

import pypdfium2

from gleanery.core.documents import Document, Problem, Record
from gleanery.core.hyphens import Joiner
from gleanery.formats.dates import date_on_line
from gleanery.formats.fields import FieldNames
from gleanery.formats.members import Item, Labels, member
from gleanery.formats.pdf_columns import in_columns
from gleanery.formats.pdf_line_numbers import unnumbered
from gleanery.formats.pdf_margins import running_lines, without_watermarks
from gleanery.formats.pdf_pages import (
    PdfLine,
    inner_text,
    is_pictured,
    lines_of,
    remarks_of,
    upright_text,
)
from gleanery.formats.pdf_paragraphs import body_size, paragraphs, written
from gleanery.formats.prose import date_of, joined
from gleanery.formats.source import Refusal, Source, damaged
from gleanery.formats.unread import GET_OCR, has_ocr

STAMP_CHARACTERS = 100
"""A scanned page may have this much text within its margins, such as a clerk's stamp."""
MORE_SEEN = 1.2
"""Times a page's own text, which is exact and stays unless OCR finds this much."""
GARBLED_SHARE = 0.3
"""Of a page's characters: with more that are no letters of any script, its fonts lack a map."""
TITLE_SIZE = 1.15
"""Times the size of the text."""
LONGEST_TITLE = 300
OPENING_PARAGRAPHS = 5

_HEADER_PARTS = re.compile(r" [|·•–—-] |(?<=[a-z]), (?!\d{4})")
_TIME = re.compile(r"\d:\d\d")
_LOCKED = "it is encrypted: save a copy with no password, for example with `qpdf --decrypt`"
_LOCK_ERRORS = (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
_UNREAD: dict[str, tuple[Literal["skipped", "failed"], str]] = {
    "scan": ("skipped", f"a scan or a picture, which needs OCR: {GET_OCR}"),
    "garbled": (
        "failed",
        f"set in fonts that don't name their letters, which needs OCR: {GET_OCR}",
    ),
    "illegible": ("skipped", "a picture in which no text could be read: scan any text again"),
    "damaged": ("failed", "damaged: save or download the file again"),
}

_Paragraph = list[tuple[int, str]]
"""Each line's page and text."""


def read_pdf(source: Source, names: FieldNames) -> Iterator[Item]:
    with source.seekable() as content, _opened(content) as file:
        pages: list[list[PdfLine]] = []
        remarks: list[_Paragraph] = []
        unread: dict[str, list[int]] = {}
        scanned = False
        for number in range(len(file)):
            lines, found, fault = _page(file, number)
            if fault in ("scan", "garbled") and has_ocr():
                seen = _seen(file, number)
                fault = None if seen or lines else "illegible"
                if _length(seen) > MORE_SEEN * _length(lines):
                    lines, scanned = seen, True
            pages.append(lines)
            remarks += [[(number, text)] for text in found if text]
            if fault:
                unread.setdefault(fault, []).append(number + 1)
        is_scan = len(unread.get("scan", ())) == len(pages) and not remarks
        record = (
            None
            if is_scan and not _says_much(pages)
            else record_of(source, names, pages, remarks, scanned)
        )
        if record:
            yield record
        for fault, numbers in unread.items():
            outcome, what = _UNREAD[fault]
            subject = _pages(numbers) if record or len(numbers) < len(pages) else "it is"
            yield Problem(source.label, outcome, f"{subject} {what}")
        if not record and not unread:
            yield Problem(source.label, "skipped", "its pages are blank: check that it is complete")
        labels = Labels(source.label)
        for attached in map(file.get_attachment, range(file.count_attachments())):
            name = attached.get_name()
            yield from member(labels.of(name), name, bytes(attached.get_data()))


def _opened(content: object) -> pypdfium2.PdfDocument:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in _LOCK_ERRORS:
            raise Refusal("failed", _LOCKED) from error
        raise damaged("PDF", "no page can be found") from error


def _page(file: pypdfium2.PdfDocument, number: int) -> tuple[list[PdfLine], list[str], str | None]:
    """Its lines, its remarks, and why its text is missing, if it is."""
    try:
        page = file[number]
        own = upright_text(page)
        lines, remarks = lines_of(page, own, number), list(remarks_of(page))
        text = "".join(line.text for line in lines)
        scanned = len(inner_text(page, own)) < STAMP_CHARACTERS and is_pictured(page)
        page.close()
    except pypdfium2.PdfiumError:
        return [], [], "damaged"
    unprintable = 0 if text.isprintable() else sum(not mark.isprintable() for mark in text)
    unnamed = unprintable + text.count("\ufffd")
    if unnamed > GARBLED_SHARE * len(text):
        return [], remarks, "garbled"
    return lines, remarks, "scan" if scanned else None


def _seen(file: pypdfium2.PdfDocument, number: int) -> list[PdfLine]:
    """The lines that OCR finds on a page."""
    from gleanery.formats.ocr import SIDE, lines_in

    with closing(file[number]) as page:
        drawn = page.render(SIDE / max(page.get_size()), draw_annots=False)
        return lines_in(drawn.to_pil(), number)


def _length(lines: Sequence[PdfLine]) -> int:
    return sum(len(line.text) for line in lines)


def _says_much(pages: Sequence[Sequence[PdfLine]]) -> bool:
    """Slides with a picture and a caption each do, and a scan with a stamp on each page doesn't."""
    said = {line.text.translate(dict.fromkeys(range(48, 58))) for lines in pages for line in lines}
    return sum(map(len, said)) >= STAMP_CHARACTERS


def record_of(
    source: Source,
    names: FieldNames,
    pages: list[list[PdfLine]],
    remarks: list[_Paragraph],
    scanned: bool,
) -> Record | None:
    """The document that the pages' lines make. `scanned` says that some came from OCR."""
    size = body_size(pages)
    pages = unnumbered(without_watermarks(pages, size))
    running = running_lines(pages, size)
    bodies = ([line for line in lines if id(line) not in running] for lines in pages)
    # Columns that were drawn row by row show their own lines' numbers only once they are apart.
    found = paragraphs(unnumbered([list(in_columns(lines)) for lines in bodies]))
    pairs = ([(line, text) for line in lines if (text := written(line))] for lines in found)
    kept = list(filter(None, pairs))
    found = [[line for line, _ in own] for own in kept]
    texts = [[text for _, text in own] for own in kept]
    joiner = Joiner(texts)
    parts = [
        [(line.page, text) for line, text in zip(lines, _ended(each, joiner), strict=True)]
        for lines, each in zip(found, texts, strict=True)
    ]
    title = ""
    if (place := _title_place(found, size)) is not None:
        title = "".join(text for _, text in (parts[place] if place else parts.pop(0)))
    # A remark follows the paragraphs that end on its page.
    text, starts = _laid_out(sorted(parts + remarks, key=lambda part: part[-1][0]), len(pages))
    if not text and not title:
        return None
    margins = [line for lines in pages[:2] for line in lines if id(line) in running]
    date = date_of(source.name, text, names.day_first) or _date_in(margins, names)
    fields = {"read_by": "OCR"} if scanned else {}
    document = Document("", joined([text]), title, date, fields, source.label, page_starts=starts)
    return Record(document, "pdf/1")


def _date_in(margins: Sequence[PdfLine], names: FieldNames) -> str | None:
    """The date in a header or footer. One with a time of day tells when the file was printed."""
    parts = (part for line in margins for part in _HEADER_PARTS.split(written(line)))
    dates = (date_on_line(part, names.day_first) for part in parts if not _TIME.search(part))
    return next(filter(None, dates), None)


def _ended(lines: Sequence[str], joiner: Joiner) -> list[str]:
    ended = [*map(joiner.ended, lines, lines[1:]), lines[-1]]
    return [unicodedata.normalize("NFC", line.replace("\xad", "")) for line in ended]


def _title_place(found: Sequence[Sequence[PdfLine]], size: float) -> int | None:
    """The largest of the first paragraphs. A file's own note of its title is too often wrong."""
    opening = [
        (lines[0].size, -place)
        for place, lines in enumerate(found[:OPENING_PARAGRAPHS])
        if lines[-1].page == 0 and 1 < sum(len(line.text) for line in lines) <= LONGEST_TITLE
    ]
    largest, place = max(opening, default=(0.0, 0))
    return -place if largest > TITLE_SIZE * size else None


def _laid_out(parts: Sequence[_Paragraph], pages: int) -> tuple[str, tuple[int, ...]]:
    """A page with no text starts where the next does."""
    pieces: list[str] = []
    starts: list[int] = []
    size = 0
    for part in parts:
        gap = "\n\n" if size else ""
        for page, text in part:
            if text:
                starts += [size + len(gap)] * (page + 1 - len(starts))
                pieces.append(gap + text)
                size, gap = size + len(pieces[-1]), ""
    return "".join(pieces), (0, *starts[1:], *[size] * (pages - max(len(starts), 1)))


def _pages(numbers: Sequence[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda x: x[1] - x[0])]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)
    return f"page {listed} is" if len(numbers) == 1 else f"each of pages {listed} is"
