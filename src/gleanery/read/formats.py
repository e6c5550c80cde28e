"""Gives each file to the reader for its extension."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from pathlib import Path

from gleanery.core.documents import Problem, Record
from gleanery.read.delimited import read_delimited
from gleanery.read.fields import FieldNames
from gleanery.read.html import read_html
from gleanery.read.jsonl import read_jsonl
from gleanery.read.markdown import read_markdown
from gleanery.read.source import READ_ERRORS, Refusal, Source, explain
from gleanery.read.text import read_text
from gleanery.read.walk import walk

Reader = Callable[[Source, FieldNames], Iterator[Record | Problem]]

_READERS: Mapping[str, Reader] = {
    **dict.fromkeys((".txt", ".text"), read_text),
    **dict.fromkeys((".md", ".markdown"), read_markdown),
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), read_jsonl),
    **dict.fromkeys((".csv", ".tsv"), read_delimited),
    **dict.fromkeys((".html", ".htm", ".xhtml"), read_html),
}
_REMEDIES = {
    **dict.fromkeys((".pdf", ".doc", ".docx", ".odt", ".rtf", ".epub"), "save it as text"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".parquet"), "save it as CSV"),
    **dict.fromkeys((".zip", ".tar", ".tgz", ".7z", ".rar", ".bz2", ".xz", ".zst"), "unpack it"),
}
_ANY_REMEDY = "convert or rename it to .txt, .md, .jsonl, .csv or .html"


def read(
    sources: Iterable[Path], names: FieldNames, ignore: Collection[Path] = ()
) -> Iterator[Record | Problem]:
    """Streams the documents in files and folders, passing over hidden files and `ignore`."""
    for found in walk(sources, ignore):
        if isinstance(found, Problem):
            yield found
            continue
        try:
            yield from _read_file(found, names)
        except Refusal as refusal:
            yield Problem(found.label, refusal.outcome, refusal.reason, refusal.line)
        except READ_ERRORS as error:
            yield found.failure(explain(error))


def _read_file(source: Source, names: FieldNames) -> Iterator[Record | Problem]:
    reader = _READERS.get(source.extension)
    if reader is None:
        kind = f"{source.extension} files" if source.extension else "files with no extension"
        remedy = _REMEDIES.get(source.extension, _ANY_REMEDY)
        raise Refusal("skipped", f"{kind} are not read: {remedy} first")
    items = reader(source, names)
    first = next(items, None)
    if first is None:
        raise Refusal("skipped", "the file is empty or has only a header: fill it or remove it")
    yield first
    yield from items
