"""Finding known titles on the pages: a library's, and those of papers found elsewhere."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from gleanery.core.documents import Evidence
from gleanery.core.folding import WORD, fold, fold_word
from gleanery.core.works import Library, Work
from gleanery.language.english import FUNCTION_WORDS
from gleanery.miners.papers.citation import KIND, Citation, surname, value
from gleanery.miners.papers.strategies import PaperStrategy, listings, ownership
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.library_cache import LibraryCache
from gleanery.sites.site import Site

FEWEST_WORDS = 3
"""Without function words. A shorter title is believed only with its authors beside it."""

_OPENS = re.compile(r"""(?:^|[.,;)\]"“‘`'„«|*•–—]|[.a-z]:|\d| -) ?$""")
_CLOSES = re.compile(r"""[?!)]?(?:$| ?[.,;(\["”’'“»|]| [-–—] | (?:[Ii]n|by|with) [A-Z])""")


class Sightings:
    """The references to each title, looked for once."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._found: dict[str, list[Citation]] = {}

    def of(self, title: str) -> list[Citation]:
        key = fold(title)
        if key not in self._found:
            found = filter(None, map(self._reference, self._site.find(title)))
            self._found[key] = [each for each in found if each.authors or _is_long(key)]
        return self._found[key]

    def _reference(self, place: Evidence) -> Citation | None:
        """The reference with this title. None if it is part of another title or a sentence."""
        listing = listings(self._site)[place.doc]
        if known := listing.citation_over(place.start, place.end):
            title = known.title.evidence[0]
            if fold(title.quote) == fold(place.quote):
                return known
            if not place.start <= title.start < title.end <= place.end + 1:
                return None
        chunk = listing.chunks[listing.chunk_at(place.start)]
        start, end = place.start - chunk.start, place.end - chunk.start
        inline = (element for _, around in chunk.pieces for element in around)
        marked = any(e.start == place.start and 0 <= e.end - place.end <= 1 for e in inline)
        opens = _OPENS.search(chunk.text[max(start - 3, 0) : start].strip("$\\"))
        if not marked and not (opens and _CLOSES.match(chunk.text, end)):
            return None
        unclosed = place.quote.count("(") > place.quote.count(")")
        closing = chunk.text[end : end + 1] in ("?", "!", ")" if unclosed else "?")
        return listing.around(place.start, place.end + closing)


@dataclass(frozen=True)
class LibraryTitles(PaperStrategy):
    name = "library titles"
    libraries: Sequence[Library] = field(repr=False)

    def propose(self, board: Board) -> Iterator[Proposal]:
        cache, sightings, judge = (
            board.shared(LibraryCache),
            board.shared(Sightings),
            ownership(board),
        )
        seen: set[str] = set()
        for library in self.libraries:
            for member in board.accepted("member"):
                for work in cache.works(library, member.text, board):
                    if fold(work.title) in seen:
                        continue
                    seen.add(fold(work.title))
                    for citation in sightings.of(work.title):
                        if _agrees(citation, work) and (
                            judge.whose(citation) or _is_mention(citation)
                        ):
                            reason = f"{library.name} lists it under {member.text}"
                            yield judge.proposal(
                                _filled(citation, work, board.site), ACCEPTED, reason
                            )


@dataclass(frozen=True)
class KnownTitles(PaperStrategy):
    """Adds the other places where an accepted paper is cited. It gives no weight, so that a
    paper can't vouch for itself."""

    name = "known titles"
    inputs = ("member", KIND)

    def propose(self, board: Board) -> Iterator[Proposal]:
        sightings, judge = board.shared(Sightings), ownership(board)
        for paper in board.accepted(KIND):
            others = (p for name, own in paper.proposals.items() if name != self.name for p in own)
            places = {proposal.evidence for proposal in others}
            for citation in sightings.of(paper.text):
                if citation.place not in places and citation.section.kind != "other":
                    yield judge.proposal(citation, 0, "its title stands here too")


def _is_long(folded: str) -> bool:
    return sum(word not in FUNCTION_WORDS for word in folded.split()) >= FEWEST_WORDS


def _is_mention(citation: Citation) -> bool:
    """Whether a title with no authors is too long to stand there by chance."""
    content = [word for word in fold(citation.title.text).split() if word not in FUNCTION_WORDS]
    unsigned = not citation.authors or citation.partial
    return unsigned and citation.section.kind != "other" and len(content) > FEWEST_WORDS + 1


def _agrees(citation: Citation, work: Work) -> bool:
    """Whether the page's authors, if it gives any, share a surname with the library's."""
    if not citation.authors or citation.partial or not work.authors:
        return True
    theirs = {word for author in work.authors for word in fold(author).split()}
    return any(surname(author.text) in theirs for author in citation.authors)


def _filled(citation: Citation, work: Work, site: Site) -> Citation:
    """A copy with the library's year, venue and DOI, where the reference shows them."""
    filled = replace(citation, fields=dict(citation.fields))
    page, place = site.page(citation.place.doc), citation.place
    title = citation.title.evidence[0]
    found = WORD.finditer(page.text, place.start, place.end)
    shown = [word for word in found if not title.start <= word.start() < title.end]
    folded = [fold_word(word[0]) for word in shown]
    for name, known in (("year", work.year), ("venue", work.venue), ("doi", work.doi)):
        wanted = fold(str(known or "")).split()
        starts = (at for at in range(len(shown)) if folded[at : at + len(wanted)] == wanted)
        if wanted and (at := next(starts, None)) is not None:
            span = shown[at].start(), shown[at + len(wanted) - 1].end()
            filled.add(name, [value(name, page.evidence(*span))])
    return filled
