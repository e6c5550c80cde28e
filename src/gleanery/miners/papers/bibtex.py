"""BibTeX entries that a page shows."""

import logging
import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.middlewares.names import split_multiple_persons_names

from gleanery.core.latex import plain_text
from gleanery.core.pages import Page
from gleanery.language.person_names import author_name
from gleanery.miners.papers.citation import Citation, value
from gleanery.miners.papers.conventions import YEAR, doi_in
from gleanery.miners.papers.sections import Section

LONGEST_ENTRY = 20_000
"""Characters, with an abstract and many authors."""

_ENTRY = re.compile(r"@([A-Za-z]{3,16}) ?\{(?=\s?[^\s,{}]{0,100}\s?,)")
_NO_PAPERS = ("software", "dataset", "online", "proceedings", "comment", "string", "patent")
_SOURCES = {
    "title": ["title"],
    "year": ["year", "date"],
    "venue": ["journal", "journaltitle", "booktitle", "school", "institution"],
    "doi": ["doi"],
    "volume": ["volume"],
    "issue": ["number", "issue"],
    "pages": ["pages"],
}

# Its warnings about a broken entry would reach the terminal, with no page to go by.
logging.getLogger("bibtexparser").addHandler(logging.NullHandler())


def entries(page: Page) -> Iterator[Citation]:
    starts = list(_ENTRY.finditer(page.text, 0, page.visible))
    ends = [*(found.start() for found in starts[1:]), page.visible]
    for found, end in zip(starts, ends, strict=False):
        if found[1].lower() not in _NO_PAPERS:
            source = page.text[found.start() : min(end, found.start() + LONGEST_ENTRY)]
            if citation := _entry(page, found.start(), source):
                yield citation


def _entry(page: Page, start: int, source: str) -> Citation | None:
    parsed = parse_string(source).entries
    if not parsed or not parsed[0].raw:
        return None
    given = {field.key.lower(): str(field.value) for field in parsed[0].fields}
    place = page.evidence(start, start + len(parsed[0].raw))
    citation = Citation(place, {}, Section(""), scholarly=True, set_apart=True)

    def add(field: str, key: str, written: list[str]) -> None:
        named = re.search(rf"(?i)\b{key}\s*=", source)
        at, values = named.end() if named else 0, []
        for raw in written:
            if (at := source.find(raw, at)) >= 0 and (text := _read(field, raw)):
                values.append(value(field, page.evidence(start + at, start + at + len(raw)), text))
            at = max(at, 0) + len(raw)
        citation.add(field, values)

    for field, keys in _SOURCES.items():
        for key in filter(given.get, keys):
            add(field, key, [given[key]])
    add("authors", "author", split_multiple_persons_names(given.get("author", "")))
    return citation if "title" in citation.fields else None


def _read(field: str, raw: str) -> str:
    if field == "doi":
        span = doi_in(raw, 0, len(raw))
        return raw[slice(*span)].replace("\\", "") if span else ""
    if field == "year":
        return year[1] if (year := YEAR.search(raw.replace("-", " "))) else ""
    text = " ".join(re.sub("[{}]", "", plain_text(raw)).split())
    if field == "authors":
        return "" if text == "others" else author_name(text.rstrip("*†")).full
    return text.removesuffix(".") if field == "title" else text
