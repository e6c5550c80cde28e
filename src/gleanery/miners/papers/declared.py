"""Papers that a page declares to programs: in `<meta>` tags, JSON-LD or microdata."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from html import unescape

from gleanery.core.documents import Evidence
from gleanery.core.facts import Value
from gleanery.core.pages import Datum, Element, Page
from gleanery.miners.papers.authors import several
from gleanery.miners.papers.citation import Citation, value
from gleanery.miners.papers.conventions import doi_in
from gleanery.miners.papers.sections import Section

_METAS = {
    "citation_": {
        "title": ["title"],
        "authors": ["author", "authors"],
        "year": ["publication_date", "date", "year", "online_date"],
        "venue": ["journal_title", "conference_title", "conference", "inbook_title", "book_title"],
        "doi": ["doi"],
        "volume": ["volume"],
        "issue": ["issue"],
        "pages": ["firstpage", "lastpage"],
    },
    "dc.": {
        "title": ["title"],
        "authors": ["creator", "creator.personalname"],
        "year": ["date.issued", "issued", "date"],
        "venue": ["relation.ispartof", "ispartof", "source"],
        "doi": ["identifier.doi", "identifier"],
    },
}
_PROPERTIES = {
    "title": ["headline", "name"],
    "authors": ["author", "creator"],
    "year": ["datePublished"],
    "venue": ["isPartOf", "publication"],
    "doi": ["identifier", "sameAs", "url", "@id"],
    "volume": ["volumeNumber"],
    "issue": ["issueNumber"],
    "pages": ["pagination", "pageStart", "pageEnd"],
}
_SCHOLARLY = re.compile(r"(?:ScholarlyArticle|Thesis|Chapter)\b")
_PAPER_TYPE = re.compile(r"(?i)article|paper|thesis|proceeding|preprint|book|report")
_YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
_DEEPEST = 30
"""Levels of JSON-LD that are searched."""

Said = list[tuple[str, Evidence]]
"""Values as they read, each with its place."""


def declared(page: Page) -> Iterator[tuple[Citation, str]]:
    """Each paper, and the convention that declares it."""
    metas: defaultdict[str, Said] = defaultdict(list)
    for datum in page.data:
        name = re.sub(r"^dcterms\.", "dc.", datum.name.removeprefix("bepress_"))
        metas[name].append((datum.value, page.evidence(datum.at, datum.at + len(datum.value))))
    for prefix, fields in _METAS.items():
        said = {
            f: [s for name in names for s in metas[prefix + name]] for f, names in fields.items()
        }
        citation = _citation(page, said)
        # Content systems put Dublin Core on every page, so it must also say that this is a paper.
        typed = any(_PAPER_TYPE.search(text) for text, _ in metas["dc.type"])
        if citation and (
            prefix != "dc." or (citation.authors and (typed or "doi" in citation.fields))
        ):
            yield citation, f"{prefix}* metas"
            break
    for datum in page.data:
        if datum.name == "json-ld" and _SCHOLARLY.search(datum.value):
            yield from ((citation, "JSON-LD") for citation in _json_ld(page, datum))
    data = {datum.element: datum for datum in page.data}
    for element in page.root.walk():
        is_paper = element.attributes and _SCHOLARLY.search(element.attributes.get("itemtype", ""))
        if is_paper and (citation := _microdata(page, element, data)):
            yield citation, "microdata"


def _citation(page: Page, said: dict[str, Said]) -> Citation | None:
    if not said["title"]:
        return None
    title, place = said["title"][0]
    citation = Citation(place, {}, Section(""), scholarly=True, set_apart=True)
    citation.add("title", [value("title", place, title.removesuffix("."))])
    names = {n: value("authors", at, n) for text, at in said["authors"] for n in several(text)}
    citation.add("authors", names.values())
    for text, at in said["year"]:
        citation.add("year", (value("year", at, year) for year in _YEAR.findall(text)[:1]))
    for text, at in said["venue"]:
        citation.add("venue", [] if "://" in text else [value("venue", at, text)])
    for text, at in said["doi"]:
        if span := doi_in(text, 0, len(text)):
            citation.add("doi", [value("doi", at, text[slice(*span)])])
    for name in ("volume", "issue", "pages"):
        if own := said.get(name, [])[: 1 + (name == "pages")]:
            text = "-".join(dict.fromkeys(text for text, _ in own))
            citation.add(name, [Value(text, "Text", tuple(at for _, at in own))])
    return citation


def _json_ld(page: Page, datum: Datum) -> Iterator[Citation]:
    try:
        tree = json.loads(datum.value)
    except (ValueError, RecursionError):
        return
    places: defaultdict[str, list[Evidence]] = defaultdict(list)
    for token in re.finditer(r'"((?:[^"\\]|\\.)*+)"|\d+', datum.value):
        start, end = token.span(1 if token[1] is not None else 0)
        text = token[0] if token[1] is None else json.loads(token[0])
        places[text].append(page.evidence(datum.at + start, datum.at + end))

    def said(given: object, depth: int = 0) -> Said:
        if depth > _DEEPEST:
            return []
        if isinstance(given, list):
            return [each for item in given for each in said(item, depth + 1)]
        if isinstance(given, dict):
            first, last = said(given.get("givenName")), said(given.get("familyName"))
            if first and last:
                return [(f"{first[0][0]} {last[0][0]}", last[0][1])]
            return said(given.get("name") or given.get("value") or given.get("isPartOf"), depth + 1)
        text = " ".join(unescape(str(given)).split())
        return [(text, places[str(given)][0])] if text and places.get(str(given)) else []

    for item in _items(tree, 0):
        fields = {f: said([item.get(name) for name in names]) for f, names in _PROPERTIES.items()}
        if citation := _citation(page, fields):
            yield citation


def _items(tree: object, depth: int) -> Iterator[dict[str, object]]:
    """The papers in JSON-LD, without those that they cite."""
    if isinstance(tree, dict) and _SCHOLARLY.search(str(tree.get("@type"))):
        yield tree
    elif isinstance(tree, dict | list) and depth < _DEEPEST:
        parts = tree if isinstance(tree, list) else [v for k, v in tree.items() if k != "citation"]
        for part in parts:
            yield from _items(part, depth + 1)


def _microdata(page: Page, item: Element, data: dict[Element, Datum]) -> Citation | None:
    if item.attributes.get("itemprop") == "citation":
        return None
    own = _properties(item)
    said: dict[str, Said] = {field: [] for field in _PROPERTIES}
    for field, names in _PROPERTIES.items():
        for element in (element for name in names for element in own[name]):
            named = _properties(element)["name"] if "itemscope" in element.attributes else []
            shown = named[0] if named else element
            place = page.evidence(shown.start, shown.end)
            if datum := data.get(shown):
                place = page.evidence(datum.at, datum.at + len(datum.value))
            if place.quote:
                said[field].append((" ".join(place.quote.split()), place))
    return _citation(page, said)


def _properties(item: Element) -> defaultdict[str, list[Element]]:
    found: defaultdict[str, list[Element]] = defaultdict(list)
    pending = item.children[::-1]
    while pending:
        element = pending.pop()
        for name in element.attributes.get("itemprop", "").split():
            found[name].append(element)
        if "itemscope" not in element.attributes:
            pending.extend(reversed(element.children))
    return found
