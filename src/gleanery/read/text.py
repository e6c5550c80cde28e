"""Plain text: the file is the document."""

import re
from collections.abc import Iterator
from itertools import islice

from gleanery.core.documents import Document, Record
from gleanery.read.dates import date_in_name, date_on_line
from gleanery.read.fields import FieldNames
from gleanery.read.source import Source

_LINE = re.compile(r"\S.*")
_OPENING_LINES = 6
"""Room for an outlet, a section, a headline, a subhead and a byline above the date."""


def read_text(source: Source, names: FieldNames) -> Iterator[Record]:
    text = source.text()
    date = date_in_name(source.name) or _opening_date(text, names.day_first)
    yield Record(Document("", text, date=date, source=source.label), "text/1")


def _opening_date(text: str, day_first: bool | None) -> str | None:
    lines = islice(_LINE.finditer(text), _OPENING_LINES)
    return next(filter(None, (date_on_line(line[0], day_first) for line in lines)), None)
