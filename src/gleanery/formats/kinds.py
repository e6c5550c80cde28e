"""A file's format, where its name doesn't tell or tells wrongly."""

import re

from gleanery.formats.cells import DELIMITERS
from gleanery.formats.fields import FieldNames, candidates
from gleanery.formats.source import Source
from gleanery.formats.unread import PICTURES, unread_by_name

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
"""How .doc and .xls files start, and also .docx and .xlsx files that have a password."""

_SAME_AS = {
    **dict.fromkeys((".docm", ".dotx"), ".docx"),
    **dict.fromkeys((".xlsm", ".xltx"), ".xlsx"),
    **dict.fromkeys((".pptm", ".ppsx"), ".pptx"),
    **dict.fromkeys((".tgz", ".tbz2", ".txz"), ".tar"),
    **dict.fromkeys((".htm", ".xhtml"), ".html"),
    **dict.fromkeys((".ndjson", ".json"), ".jsonl"),
    **dict.fromkeys(PICTURES, ".png"),
    ".text": ".txt",
    ".markdown": ".md",
    ".tsv": ".csv",
    ".pq": ".parquet",
    ".mbx": ".mbox",
    ".atom": ".rss",
    ".wet": ".warc",
}
_TRUSTED = (".txt", ".md", ".jsonl", ".csv", ".html", ".eml", ".mbox", ".zip")
"""Text may well open as another format does. The other kinds are checked against their content."""
_HEADER = rb"[\w-]+:.*\n(?:[ \t].*\n)*"
_SIGNATURES = {
    ".pdf": rb"\s*%PDF-",
    ".parquet": rb"PAR1",
    ".warc": rb"WARC/\d",
    ".tar": rb"(?s).{257}ustar",
    ".rtf": rb"\{\\rtf",
    ".mbox": rb"From \S.*\n[\w-]+:",
    ".eml": rb"(?i)(?=(?:%b)*?from:)(?:%b)*?(?:message-id|received|mime-version|subject):"
    % (_HEADER, _HEADER),
    ".rss": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^<>]*>\s*)*"
    rb"<(?:rss\b|feed\b|rdf:RDF[^<>]*purl\.org/rss/)",
}
_PACKED = {
    b"word/document.xml": ".docx",
    b"ppt/presentation.xml": ".pptx",
    b"xl/workbook.xml": ".xlsx",
    b"mimetypeapplication/vnd.oasis.opendocument.text": ".odt",
    b"mimetypeapplication/vnd.oasis.opendocument.spreadsheet": ".ods",
    b"mimetypeapplication/epub+zip": ".epub",
}
_OPENING_BYTES = 16_384
_HEADER_LINES = 5
_HEADING_WORDS = 3
_MARKUP = re.compile(r"\s*(?:<[?!][^<>]*>\s*)*<(?:html|head|body|p|div|table|h1)\b", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')


def named_kind(source: Source) -> str:
    return _SAME_AS.get(source.extension, source.extension)


def kind_of(source: Source) -> str:
    """The usual extension of the file's format."""
    named = named_kind(source)
    if named in _TRUSTED or unread_by_name(named):
        return named
    opening = source.sample[:_OPENING_BYTES]
    if opening.startswith(b"PK\3\4"):
        return _packed_kind(source, named)
    if opening.startswith(OLD_OFFICE):
        return named
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, opening):
            return kind
    if named in (".doc", ".xls") and _MARKUP.match(opening.decode("latin-1")):
        return ".html"  # As many web applications export them.
    if named == ".xls":
        return ".csv"  # And as others do.
    return named


def guessed_kind(source: Source, names: FieldNames) -> str:
    """The format of bytes with no name, such as standard input. Prose is the last resort."""
    if kind := kind_of(source):
        return kind
    opening = source.opening(_OPENING_BYTES)
    if _JSON.match(opening):
        return ".json"
    if _MARKUP.match(opening):
        return ".html"
    return ".csv" if names.text or _has_header(opening, names) else ".txt"


def _has_header(opening: str, names: FieldNames) -> bool:
    """Whether one of the first lines is a row of short names, of which one names the text."""
    lines = [line for line in opening.split("\n") if line.strip()][:_HEADER_LINES]
    for place, line in enumerate(lines):
        cells = tuple(re.split(f"[{DELIMITERS}]", line))
        short = all(len(cell.split()) <= _HEADING_WORDS for cell in cells)
        is_row = len(cells) > 1 or (not place and line.strip().casefold() == "text")
        if short and is_row and candidates(cells, names)["text"]:
            return True
    return False


def _packed_kind(source: Source, named: str) -> str:
    """The format of a zip file. Many formats are zip files, and most hold no documents."""
    if named in _PACKED.values():
        return named
    found = next((kind for part, kind in _PACKED.items() if part in source.sample), None)
    return found or (".zip" if named in ("", ".wacz") else named)
