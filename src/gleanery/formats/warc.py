"""A crawl's WARC file: its pages keep their addresses, and its other downloads are files.

Of two captures of one address, the first is kept.
"""

from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote, urlsplit

from warcio.archiveiterator import WARCIterator
from warcio.exceptions import ArchiveLoadFailed

from gleanery.core.documents import Problem
from gleanery.formats.addresses import page_address
from gleanery.formats.fields import FieldNames
from gleanery.formats.members import Item, Labels, blocks, extension_for, member
from gleanery.formats.served import PAGE_TYPES, content_type
from gleanery.formats.source import MAX_CHARACTERS, TOO_LONG, Refusal, Source, damaged
from gleanery.formats.webpage import Markup, decode

_WITH_CONTENT = ("response", "resource", "conversion", "revisit")
_VAGUE = ("", "text/plain", "application/octet-stream")
_CRAWLERS_OWN = ("/robots.txt",)
_CUT = "the file is cut short, so its end is missing: copy or download it again"


def read_warc(source: Source, names: FieldNames) -> Iterator[Item]:
    """Read the downloads, passing over requests, redirects and the crawler's notes."""
    labels = Labels(source.label)
    with source.open() as stream:
        try:
            for record in WARCIterator(_Uncut(stream)):
                address = page_address((record.rec_headers["WARC-Target-URI"] or "").strip("<>"))
                wanted = address and urlsplit(address).path not in _CRAWLERS_OWN
                if wanted and record.rec_type in _WITH_CONTENT:
                    yield from _capture(record, address, labels)
                _finish(record)
        except ArchiveLoadFailed as error:
            raise damaged("WARC file", "a record doesn't start as it should") from error


class _Uncut:
    """Refuses a gzip file that is cut short, whose `EOFError` warcio takes for the end."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def read(self, size: int = -1) -> bytes:
        try:
            return bytes(self._stream.read1(size))
        except EOFError as error:
            raise Refusal("failed", _CUT) from error


def _capture(record: Any, address: str, labels: Labels) -> Iterator[Item]:
    headers = record.http_headers
    status = headers.get_statuscode() if headers else "200"
    if status.startswith("3"):
        return
    label = labels.of(address.partition("://")[2])
    declared = content_type(
        _header(headers, "content-type") if headers else record.content_type or ""
    )
    kind = declared.partition(";")[0].strip().lower()
    packing = _header(headers, "content-encoding")
    for name, usual in (("transfer-encoding", "chunked"), ("content-encoding", "gzip")):
        if _header(headers, name).removeprefix("x-") == usual:
            headers.replace_header(name, usual)  # The one spelling that every warcio knows.
    if record.rec_type == "revisit":
        yield Problem(label, "skipped", "it only refers to an earlier capture: add that one's file")
    elif status not in ("200", "203"):
        yield Problem(label, "skipped", f"the server answered {status} when it was crawled")
    elif record.rec_headers["WARC-Truncated"]:
        yield Problem(label, "failed", "the crawler kept only its start: download it again")
    elif packing not in ("", "identity", "none", "gzip", "x-gzip", "deflate"):
        yield Problem(label, "failed", f"it is packed with {packing[:20]!r}: download it again")
    elif kind in PAGE_TYPES:
        body = record.content_stream().read(MAX_CHARACTERS + 1)
        _finish(record)
        too_long = len(body) > MAX_CHARACTERS
        markup = None if too_long else Markup(address, label, decode(body, address, declared))
        yield markup or Problem(label, "failed", TOO_LONG)
    else:
        for item in member(label, _name(record, address, kind), record.content_stream()):
            if item == b"":
                _finish(record)
            yield item


def _header(headers: Any, name: str) -> str:
    """All of a header's values, in lower case."""
    pairs = headers.headers if headers else ()
    return ", ".join(value for key, value in pairs if key.lower() == name).lower()


def _name(record: Any, address: str, kind: str) -> str:
    """A download's file name, with the extension that its type calls for."""
    name = unquote(urlsplit(address).path.rpartition("/")[2]) or "index"
    if record.rec_type == "conversion":
        return f"{name}.txt"
    if kind in _VAGUE and "." in name:
        return name
    extension = extension_for(kind) or (".js" if "script" in kind else "")
    return name if name.lower().endswith(extension) else name + extension


def _finish(record: Any) -> None:
    """Reads the rest of a record, to learn whether all of it is there."""
    for _ in blocks(record.raw_stream):
        pass
    if getattr(record.raw_stream, "limit", 0) > 0:
        raise Refusal("failed", _CUT)
