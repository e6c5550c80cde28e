"""Plain text: the file is the document."""

from collections.abc import Iterator

from gleanery.core.documents import Document, Record
from gleanery.read.dates import date_in_name
from gleanery.read.fields import FieldNames
from gleanery.read.source import Source


def read_text(source: Source, names: FieldNames) -> Iterator[Record]:
    document = Document("", source.text(), date=date_in_name(source.name), source=source.label)
    yield Record(document, "text/1")
