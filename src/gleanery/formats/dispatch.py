"""Gives each file to the reader for its format, and then the files that were inside it."""

from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from gleanery.core.documents import Problem, Record
from gleanery.core.notes import Note, as_note
from gleanery.formats import bundles
from gleanery.formats.ahead import read_ahead
from gleanery.formats.archives import MOST_ENTRIES, TOO_MANY
from gleanery.formats.fields import FieldNames
from gleanery.formats.guarded import guarded
from gleanery.formats.kinds import kind_of, named_kind
from gleanery.formats.members import Found, Item, Member, blocks, copied
from gleanery.formats.own_exports import is_export
from gleanery.formats.source import (
    EMPTY,
    MOST_BYTES,
    READ_ERRORS,
    TOO_EXPANDED,
    Refusal,
    Source,
)
from gleanery.formats.unread import NO_PROSE, OWN_EXPORT, has_ocr, serves_a_page, why_unread
from gleanery.formats.walk import walk
from gleanery.formats.webpage import Markup

DEEPEST = 8
"""Files within files. A workbook's zip, attached to a forwarded mail in a zipped mbox, is at 5."""
_NO_ITEMS = Note(EMPTY.code, "the file is empty or has only a header: fill it or remove it")


class Format(NamedTuple):
    module: str
    function: str
    guarded: bool = True
    """Only readers whose time and memory plainly follow their input run in this process."""
    streamed: bool = False
    """Whether the file may be of any size."""


_FORMATS: Mapping[str, Format] = {
    ".txt": Format("text", "read_text", guarded=False),
    ".jsonl": Format("jsonl", "read_jsonl", guarded=False, streamed=True),
    ".csv": Format("delimited", "read_delimited", guarded=False, streamed=True),
    ".mbox": Format("mailbox", "read_mbox", guarded=False, streamed=True),
    ".md": Format("markdown", "read_markdown"),
    ".html": Format("html", "read_html"),
    ".pdf": Format("pdf", "read_pdf"),
    ".png": Format("pictures", "read_picture"),
    ".docx": Format("word", "read_docx"),
    ".rtf": Format("converted", "read_rtf"),
    ".odt": Format("converted", "read_odt"),
    ".pptx": Format("converted", "read_pptx"),
    ".epub": Format("converted", "read_epub"),
    **dict.fromkeys((".xlsx", ".xls", ".ods"), Format("workbook", "read_workbook")),
    ".msg": Format("outlook", "read_msg"),
    ".eml": Format("mail", "read_eml"),
    ".rss": Format("feeds", "read_feed"),
    ".parquet": Format("parquet", "read_parquet", streamed=True),
    ".warc": Format("warc", "read_warc", streamed=True),
    ".zip": Format("archives", "read_zip", streamed=True),
    ".tar": Format("archives", "read_tar", streamed=True),
}


class _Spent(Exception):
    """A limit was passed that a file shares with all those inside it."""


class _Broken(Exception):
    """A member's bytes stopped early, with a problem that says why."""


@dataclass
class _Budget:
    bytes: int
    entries: int

    def spend(self, size: int, entries: int = 0) -> None:
        self.bytes -= size
        self.entries -= entries
        if self.bytes < 0 or self.entries < 0:
            raise _Spent(TOO_EXPANDED if self.bytes < 0 else TOO_MANY)


def read(
    sources: Iterable[Path], names: FieldNames, ignore: Collection[Path] = ()
) -> Iterator[Found]:
    """Streams the documents in files and folders, passing over hidden files and `ignore`."""
    return read_files(walk(sources, ignore), names)


def read_files(
    files: Iterable[Source | Problem], names: FieldNames, workers: int | None = 1
) -> Generator[Found, None, None]:
    """`workers` is how many files may be read at once. None is one for each core."""
    with closing(read_ahead(files, partial(_items, names=names), _is_slow, workers)) as turns:
        for turn in turns:
            if isinstance(turn, Problem):
                yield turn
                continue
            source, items = turn
            try:
                yield from _outcomes(source, items, names, None, 0)
            except _Spent as spent:
                yield source.failure(str(spent))
            del turn, items  # A reader that was left midway ends now.


def _is_slow(source: Source) -> bool:
    format = _FORMATS.get(named_kind(source))
    return bool(format and format.guarded and not format.streamed)


def read_crawl(source: Source) -> Iterator[Markup | Problem | Member]:
    """The pages of a WARC file. Its other downloads are only named."""
    try:
        for item in _items(source, FieldNames()):
            if isinstance(item, Markup | Problem | Member):
                yield item
    except (Refusal, *READ_ERRORS) as error:
        yield source.problem(error)


def _outcomes(
    source: Source, items: Iterator[Item], names: FieldNames, budget: _Budget | None, depth: int
) -> Iterator[Found]:
    """Read a file and those in it. Yields at least one document or problem."""
    empty = True
    try:
        for item in items:
            empty = False
            if isinstance(item, Member):
                budget = budget or _Budget(source.most_unpacked, MOST_ENTRIES)
                yield from _inner(item, items, names, budget, depth + 1)
            elif not isinstance(item, bytes):
                if budget and isinstance(item, Problem) and item.line is None:
                    budget.spend(0, 1)
                yield item
        if empty:
            raise Refusal("skipped", _NO_ITEMS)
    except (Refusal, *READ_ERRORS) as error:
        yield source.problem(error)


def _items(source: Source, names: FieldNames) -> Iterator[Item]:
    if source.name.startswith("~$"):
        raise Refusal("skipped", "it is the lock file that Office keeps beside an open document")
    kind = kind_of(source)
    format = _FORMATS.get(kind)
    if format is None or (kind == ".png" and (not has_ocr() or serves_a_page(source))):
        reason = why_unread(source, kind)
        is_ours = as_note(reason).code != NO_PROSE.code and is_export(source)
        raise Refusal("skipped", OWN_EXPORT if is_ours else reason)
    if not source.size:
        return
    if not format.streamed and source.size > MOST_BYTES:
        raise Refusal("failed", f"it is larger than {MOST_BYTES / 1e9:g} GB: split it")
    reader = partial(guarded, _read) if format.guarded else _read
    yield from reader(source, format, names)


def _read(source: Source, format: Format, names: FieldNames) -> Iterator[Item]:
    if is_export(source):
        raise Refusal("skipped", OWN_EXPORT)
    module = import_module(f"{__package__}.{format.module}")
    reader: Callable[[Source, FieldNames], Iterator[Item]] = getattr(module, format.function)
    for item in reader(source, names):
        yield from bundles.split(item, names.day_first) if isinstance(item, Record) else (item,)


def _inner(
    member: Member, items: Iterator[Item], names: FieldNames, budget: _Budget, depth: int
) -> Iterator[Found]:
    """Takes a member's bytes from `items`, and reads them."""
    budget.spend(0, 1)
    try:
        with copied(_content(items, budget), member.label, member.name) as source:
            if depth > DEEPEST:
                cause = f"it lies more than {DEEPEST} files deep"
                yield source.failure(f"{cause}: if you trust it, unpack it yourself")
                return
            if source.compressed:
                _charge(source, budget)
            for found in _outcomes(source, _items(source, names), names, budget, depth):
                if member.date and isinstance(found, Record) and not found.document.date:
                    found = replace(found, document=replace(found.document, date=member.date))
                yield found
    except _Broken as broken:
        yield broken.args[0]


def _content(items: Iterator[Item], budget: _Budget) -> Iterator[bytes]:
    while (block := next(items)) != b"":
        if not isinstance(block, bytes):
            raise _Broken(block)
        budget.spend(len(block))
        yield block


def _charge(source: Source, budget: _Budget) -> None:
    """Take a compressed member's unpacked size from the budget of the file that it is in."""
    with suppress(Refusal, *READ_ERRORS), source.open() as stream:
        for block in blocks(stream):
            budget.spend(len(block))
