"""A page's references: which chunks are read, and the citation that each entry gives."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from urllib.parse import unquote

import numpy as np

from gleanery.core.facts import Value
from gleanery.core.pages import Element, Link, Page
from gleanery.learn import Allowed, Example
from gleanery.learn.arrays import Floats
from gleanery.miners.looping.repeats import HEADINGS
from gleanery.miners.papers import conventions as words
from gleanery.miners.papers import titles
from gleanery.miners.papers.authors import are_people, in_order, is_name, parted
from gleanery.miners.papers.chunks import Chunk, chunks_of, distance
from gleanery.miners.papers.citation import Citation, value
from gleanery.miners.papers.conventions import YEAR, Span, doi_in, year_in_name
from gleanery.miners.papers.sections import Section, names_section, sections_of
from gleanery.miners.papers.segmentation import NEVER, UNLIKELY, Entry, Run, general_model, roles
from gleanery.miners.papers.tokens import BREAK

REACH = 3
"""How many chunks a reference can reach from its title, or from its year or venue."""
LISTED = 3.0
"""The log odds for a reference that each chunk gains under a heading such as "Publications"."""

_PAPER_LINK = re.compile(r"doi(\.org|/\w*)/?10\.|arxiv\.org/(?:abs|pdf)/")
_HINT = re.compile(r"(?:19|20)\d\d|['’]\d\d\b|Proc|Journal|Conf|Trans|appear|ubmitted|Report|hesis")
_ANY_YEAR = re.compile(r"(?:19|20)\d\d")
_BIBTEX = re.compile(r'^@\w+ ?\{|^[A-Za-z]+\s*=\s*[{"\d]|\},?$')


class Listing:
    """A page, read for its references."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.chunks = chunks_of(page)
        self._starts = [chunk.start for chunk in self.chunks]
        self._around: dict[Span, Entry | None] = {}
        self._headed = sections_of(page, self.chunks, ())
        """As they are before any heading is known to be a paper's title."""

    @cached_property
    def runs(self) -> list[Run]:
        """The stretches that may hold references."""
        return self._runs_over(self._likely)

    @cached_property
    def entries(self) -> list[Entry]:
        """As the general model reads them."""
        if not self.runs:
            return []
        tagged = general_model().tag(map(self.example, self.runs))
        found = [e for run, each in zip(self.runs, tagged, strict=True) for e in run.entries(each)]
        return sorted([*found, *self._overlooked(found)], key=lambda entry: entry.title)

    def _overlooked(self, found: list[Entry]) -> Iterator[Entry]:
        """Dated lines among publications that have authors and a title, if they are references.

        Alone, "Bo Ma, Yi He, Wet Sand, SHORE 2021" could as well be a list of people.
        """
        taken = {token.chunk for entry in found for token in entry.own_tokens}
        for chunk, section in zip(self.chunks, self._headed, strict=True):
            is_listed = section and section.kind == "own" and chunk not in taken
            if not (is_listed and YEAR.search(chunk.text) and chunk.text.count(" ") > 4):
                continue
            run = Run([chunk])
            scores = self.scores(run)
            scores[0, 0] += NEVER
            for meeting in words.ACRONYM.finditer(self.page.text, chunk.start, chunk.end):
                named = [overlap((token.start, token.end), meeting.span()) for token in run.tokens]
                scores[np.ix_(np.array(named), np.isin(roles(), ("title", "title+")))] -= UNLIKELY
            [tagged] = general_model().tag([Example([()] * len(scores), prior=scores)])
            yield from filter(_opens_with_authors, run.entries(tagged))

    @cached_property
    def sections(self) -> list[Section | None]:
        titled = {self.chunk_at(e.title[0]) for e in self.entries if self._is_full(e)}
        # Where most headings of one rank are titles, the others of that rank are too.
        ranks: defaultdict[str, set[int]] = defaultdict(set)
        for at, chunk in enumerate(self.chunks if titled else ()):
            ranks[chunk.block.tag].add(at)
        for own in (ranks[tag] for tag in HEADINGS):
            titled |= own if 2 * len(own & titled) > max(len(own), 4) else set()
        if all(self._headed[at] for at in titled):
            return self._headed
        return sections_of(self.page, self.chunks, titled)

    @cached_property
    def citations(self) -> list[Citation]:
        return list(filter(None, map(self.cited, self.entries)))

    def runs_around(self, chunks: set[int]) -> list[Run]:
        """Stretches that hold these chunks, and all that their references can reach."""
        if not chunks <= self._likely:
            return self._runs_over(_reached(chunks))
        return [r for r in self.runs if any(self.chunk_at(c.start) in chunks for c in r.chunks)]

    def chunk_at(self, offset: int) -> int:
        return max(bisect_right(self._starts, offset) - 1, 0)

    def section_at(self, offset: int) -> Section:
        """The section at an offset. Metadata is in the one that the page starts with."""
        at = self.chunk_at(offset) if offset < self.page.visible else 0
        return next(filter(None, self.sections[at : at + 2 * REACH]), Section(""))

    def citation_over(self, start: int, end: int) -> Citation | None:
        """The reference that a stretch of the page is part of."""
        at = bisect_left(self.citations, end, key=lambda citation: citation.place.start) - 1
        return self.citations[at] if at >= 0 and self.citations[at].place.end > start else None

    def citations_within(self, start: int, end: int) -> list[Citation]:
        """Those whose title starts in a stretch of the page."""
        first, last = (
            bisect_left(self.citations, at, key=lambda each: each.title.evidence[0].start)
            for at in (start, end)
        )
        return self.citations[first:last]

    def example(self, run: Run, labels: list[Allowed] | None = None) -> Example:
        return Example([()] * len(run.tokens), labels, prior=self.scores(run))

    def scores(self, run: Run, weight: float = 1) -> Floats:
        """The general model's and the headings', times `weight`, and the structure's."""
        scores = run.scores.copy()
        for at, token in enumerate(run.tokens[:-1]):
            section = token.form == BREAK and self._headed[self.chunk_at(token.start)]
            if section and section.kind in ("own", "papers"):
                scores[at, 0] -= LISTED
            if token.form == BREAK and token.chunk.block in self._rubrics:
                scores[at, 1:] -= 3 * UNLIKELY
        return weight * scores + run.structure

    def entry_around(self, title: Span) -> Entry | None:
        """The likeliest reading in which these words are a title."""
        at = self.chunk_at(title[0])
        if not self.chunks or title[1] > self.chunks[at].end:
            return None
        if title not in self._around:
            run = Run(self.chunks[at - bool(at and self.sections[at - 1]) : at + REACH])
            [tagged] = general_model().tag([self.example(run, run.titled(title))], bound=True)
            self._around[title] = next(
                (e for e in run.entries(tagged) if overlap(e.title, title)), None
            )
        return self._around[title]

    def around(self, start: int, end: int) -> Citation | None:
        """The reference around a known title."""
        entry = self.entry_around((start, end))
        citation = self.cited(entry, self.section_at(start)) if entry else None
        at = self.chunk_at(start)
        below = self.chunks[at + 1 : at + 2]
        if citation and below and self.chunks[at].block.tag == "h1" and are_people([below[0].text]):
            place = self.page.evidence(below[0].start, below[0].end)
            citation.add("authors", [value("authors", place, in_order([place.quote])[0])])
        return citation

    def cited(self, entry: Entry, section: Section | None = None) -> Citation | None:
        """None if its title heads a section, is in a margin or a sentence, or can't be one."""
        page, tokens, title = self.page, entry.run.tokens, titles.span(entry, self.page.text)
        at = self.chunk_at(title[0])
        section = section or self.sections[at]
        if (
            not section
            or _is_margin(self.chunks[at])
            or not titles.is_possible(page.text[slice(*title)])
        ):
            return None
        if titles.is_in_prose(entry):
            return None
        place = page.evidence(*entry.span(entry.tokens))
        citation = Citation(place, {}, section, confidence=entry.confidence)
        citation.add("title", [value("title", page.evidence(*title))])
        last, following = (tokens[entry.fields["title"][0].stop + n] for n in (-1, 0))
        citation.set_apart = following.form in (BREAK, '"', "'") or bool(last.inline)
        citation.add("authors", self._authors(entry))
        citation.partial = bool(citation.authors) and entry.is_partial
        for name in ("year", "venue", "volume", "issue", "pages"):
            # What follows the title is fuller than a badge before it.
            spans = sorted(map(entry.span, entry.fields.get(name, ())), key=lambda s: s < title)
            for span in (
                s for s in spans if self.sections[self.chunk_at(s[0])] and not overlap(s, title)
            ):
                found = _ANY_YEAR.search(page.text, *span)
                if own := (found and found.span()) if name == "year" else span:
                    citation.add(name, [value(name, page.evidence(*own))])
        if not citation.authors and words.SURE_VENUE.open(self.chunks[at].folded):
            return None
        self._complete(citation, "editor" in entry.fields)
        return citation

    def _authors(self, entry: Entry) -> list[Value]:
        """Unless they are no people, or stand in another item than the title."""
        spans = parted(
            self.page.text, [entry.span(each) for each in entry.fields.get("author", ())]
        )
        places = [self.page.evidence(*span) for span in spans]
        names = in_order([each.quote for each in places])
        if not are_people(names):
            return []
        at, titled = self.chunk_at(spans[0][0]), self.chunk_at(entry.title[0])
        own, title = self.chunks[at], self.chunks[titled]
        if 0 < at < titled and distance(self.chunks[at - 1], own)[0] < distance(own, title)[0]:
            return []
        return [value("authors", *pair) for pair in zip(places, names, strict=True)]

    def _is_full(self, entry: Entry) -> bool:
        """Whether it has enough beside its title to show that a heading is that title."""
        chunk = self.chunks[self.chunk_at(entry.title[0])]
        several = len(entry.fields.get("author", ())) > 1
        return (several or len(entry.fields) > 2 or chunk.text.count(" ") > 1) and bool(
            len(entry.fields) > 1
        )

    def _runs_over(self, wanted: set[int]) -> list[Run]:
        read = {at for at, c in enumerate(self.chunks) if at in wanted and not _is_margin(c)}
        stretches = groupby(range(len(self.chunks)), read.__contains__)
        return [Run([self.chunks[at] for at in own]) for is_read, own in stretches if is_read]

    @cached_property
    def _rubrics(self) -> set[Element]:
        """Headings that start no entry: "Publications", and all of a rank that names sections."""
        ranks: defaultdict[str, dict[Element, bool]] = defaultdict(dict)
        for chunk, section in zip(self.chunks, self._headed, strict=True):
            if chunk.block.tag in HEADINGS:
                ranks[chunk.block.tag][chunk.block] = not section and names_section(chunk)
        named = (own for own in ranks.values() if 2 * sum(own.values()) > max(len(own), 2))
        headings = (chunk for chunk in self.chunks if chunk.block.tag in HEADINGS)
        top = {chunk.block for chunk in headings if chunk.folded in words.SECTIONS["own"].all}
        return top.union(*named)

    @cached_property
    def _likely(self) -> set[int]:
        text = self.page.text[: self.page.visible]
        hints = list(_HINT.finditer(text))
        # Outside a list of papers a reference needs a venue, and most pages with a year have none.
        around = " ".join(text[max(hint.start() - 150, 0) : hint.end() + 80] for hint in hints)
        placed = self._paper_links or words.names_venue(around) or words.DATED_BADGE.search(around)
        cores = {self.chunk_at(hint.start()) for hint in hints if placed}
        cores.update(at for at, s in enumerate(self._headed) if s and s.kind in ("own", "papers"))
        for at, (above, below) in enumerate(pairwise(self.chunks)):
            # A paper's own page may give no more than its title and its authors.
            if above.block.tag == "h1" and any(map(is_name, re.split(",| and ", below.text[:80]))):
                cores.add(at)
        return _reached(cores)

    def _complete(self, citation: Citation, edited: bool) -> None:
        """Adds what the rest of the text, the heading and the links tell."""
        page, place, title = self.page, citation.place, citation.title.evidence[0]
        outside = (title.end, min(place.end, title.end + 600)), (place.start, title.start)
        venues = citation.fields.get("venue", ())
        line = self.chunks[self.chunk_at(venues[0].evidence[0].start if venues else title.start)]
        for span in ((max(a, line.start), min(b, line.end)) for a, b in outside):
            if found := YEAR.search(page.text, *span):
                citation.add("year", [value("year", page.evidence(*found.span(1)))])
        if named := next(filter(None, (year_in_name(page.text, *span) for span in outside)), None):
            citation.add("year", [value("year", page.evidence(*named[0]), named[1])])
        if citation.section.year:
            citation.add("year", [value("year", page.evidence(*citation.section.year))])
        if doi := doi_in(page.text, title.end, place.end):
            citation.add("doi", [value("doi", page.evidence(*doi))])
        for link in self._links_in(place.start, place.end):
            citation.scholarly |= bool(citation.authors)
            if doi := doi_in(page.text, link.at, link.at + len(link.address)):
                linked = page.evidence(*doi)
                citation.add("doi", [value("doi", linked, unquote(linked.quote))])
        dated = "year" in citation.fields
        ends = [each.evidence[0].end + 120 for each in venues]
        said = (page.text[a : min([b, *ends])] for a, b in outside)
        # One person beside a short name and a year can be a degree or a post.
        badged = len(citation.authors) > 1 and any(words.BADGE.fullmatch(v.text) for v in venues)
        citation.scholarly |= (
            "doi" in citation.fields
            or any(words.names_venue(text, dated) for text in said)
            or (dated and bool(venues) and (badged or edited or "pages" in citation.fields))
        )

    def _links_in(self, start: int, end: int) -> Iterator[Link]:
        links = self._paper_links
        first, last = (bisect_left(links, at, key=_link_start) for at in (start, end + 2))
        return iter(links[first:last])

    @cached_property
    def _paper_links(self) -> list[Link]:
        links = (link for link in self.page.links if _PAPER_LINK.search(link.address))
        return sorted(links, key=_link_start)


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]


def _link_start(link: Link) -> int:
    return link.element.start


def _reached(chunks: set[int]) -> set[int]:
    return {near for at in chunks for near in range(at - REACH, at + REACH + 1)}


def _opens_with_authors(entry: Entry) -> bool:
    first = entry.fields.get("author", [range(0)])[0].start
    return 0 < first < 5 and first < entry.fields["title"][0].start and not entry.is_partial


def _is_margin(chunk: Chunk) -> bool:
    """Whether it is in a menu or a footer, or is BibTeX, which has a reader of its own."""
    if _BIBTEX.search(chunk.text):
        return True
    footer = chunk.block.within("footer")
    return bool(chunk.block.within("nav") or (footer and not footer.within("article", "li")))
