"""HTML: the article on a page, without the navigation around it."""

from collections.abc import Iterator

from gleanery.core.documents import Document, Record
from gleanery.read.dates import date_in_name
from gleanery.read.fields import FieldNames
from gleanery.read.source import Refusal, Source


def read_html(source: Source, names: FieldNames) -> Iterator[Record]:
    import trafilatura

    original = source.text()
    page = trafilatura.bare_extraction(original, with_metadata=True, include_comments=False)
    if page is None or isinstance(page, dict) or not page.text:
        raise Refusal("skipped", "no article text was found: save the page's text as a .txt file")
    text = "\n\n".join(page.text.split("\n"))
    document = Document("", text, page.title or "", date_in_name(source.name), {}, source.label)
    yield Record(document, "html/1", original=original)
