"""Whether a reference is to a paper, and to one of the site's own.

Where no member is known, any reference counts that is not in a reading list or on a course's page.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

from gleanery.core.facts import Value
from gleanery.core.folding import WORD, fold
from gleanery.core.pages import Page
from gleanery.language.person import PersonName
from gleanery.language.person_names import leading, parse
from gleanery.miners.papers.citation import KIND, SOME_AUTHORS, Citation, surname, value
from gleanery.miners.papers.conventions import GROUPS
from gleanery.miners.papers.sections import Section
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.site import Site

HINT = ACCEPTED / 2
"""The weight of what looks like a paper of the site's, but needs a second unit's word."""
DOUBTFUL, LIKELY = 0.25, 0.5
"""The least confidence in a title, with a venue that is plainly one and without."""
OWN_SHARE = 0.6
"""A list with no telling heading is the site's own if members wrote this share of it."""
FEWEST_OWN = 4
"""And this many of its papers."""
MOST_WORDS = 24
"""Of a title with no authors beside it."""


class Trusted:
    """The lists that the user has added several papers from."""

    def __init__(self, site: Site) -> None:
        self.sections: set[Section] = set()

    def __contains__(self, section: Section | None) -> bool:
        return section is not None and section.whole in self.sections


class Members:
    def __init__(self, board: Board) -> None:
        self._by_word: defaultdict[str, list[PersonName]] = defaultdict(list)
        self._owners: dict[Page, Value | None] = {}
        self._known: dict[str, str | None] = {}
        members = board.accepted("member")
        named = next(board.site.find(members[0].text), None) if len(members) == 1 else None
        self.sole = named and value("authors", named, members[0].text)
        """The member of a site about one person."""
        for member in members:
            if name := parse(member.text):
                for word in name.words[1:]:
                    self._by_word[word].append(name)

    def __bool__(self) -> bool:
        return bool(self._by_word)

    def among(self, citation: Citation) -> str | None:
        """The first of its authors who is a member."""
        return next(filter(None, (self.named(author.text) for author in citation.authors)), None)

    def owner(self, page: Page) -> Value | None:
        """The one member whom the page's title or first heading names."""
        if page not in self._owners:
            heading = next(
                (line for line in page.lines[:200] if line.block.tag in ("h1", "h2")), None
            )
            spans = [(d.at, d.at + len(d.value)) for d in page.data if d.name == "title"][:1]
            spans += [(heading.start, heading.end)] if heading else []
            named = (self._named(page, start, min(end, start + 200)) for start, end in spans)
            self._owners[page] = next(filter(None, named), None)
        return self._owners[page]

    def _named(self, page: Page, start: int, end: int) -> Value | None:
        found: dict[str, Value] = {}
        for word in WORD.finditer(page.text, start, end):
            match = leading(page.text[word.start() : end])
            if match and self.named(match.name.full):
                stop = word.start() + match.end
                # The pages of "The Ada Quill Lab" are the whole group's.
                if not GROUPS.open(fold(page.text[stop:end]).removeprefix("s ")):
                    place = page.evidence(word.start() + match.start, stop)
                    found.setdefault(match.name.surname, value("authors", place, match.name.full))
        return next(iter(found.values())) if len(found) == 1 else None

    def named(self, author: str) -> str | None:
        """The name, if it is a member's."""
        if author not in self._known:
            if name := parse(author):
                near = (member for word in name.words[1:] for member in self._by_word.get(word, ()))
                found = any(map(name.fits, near))
            else:
                found = fold(author) in self._by_word
            self._known[author] = author if found else None
        return self._known[author]


class Ownership:
    """Judges references by their authors and by the lists that they stand in."""

    def __init__(self, board: Board, listed: Iterable[Citation]) -> None:
        self.members, self._site = Members(board), board.site
        self._trusted = board.shared(Trusted)
        self._authored: Counter[Section] = Counter()
        self._ours: Counter[Section] = Counter()
        self._scholarly: Counter[Section] = Counter()
        self._published: set[str] = set()
        for citation in listed:
            section = citation.section.whole
            if citation.scholarly and section.kind != "other":
                self._published.add(fold(citation.title.text))
            if citation.authors and not citation.partial:
                self._authored[section] += 1
                ours = bool(self.members.among(citation))
                self._ours[section] += ours
                self._scholarly[section] += ours and citation.scholarly

    def whose(self, citation: Citation) -> str | None:
        """Why it is the site's own, if it is."""
        section = citation.section.whole
        if section in self._trusted:
            return "you added papers of its list"
        if section.kind == "other":
            return None
        member = self.members.among(citation)
        if member and not (section.kind == "foreign" and self._could_present(citation)):
            return f"{member} is a member"
        if section.kind == "foreign":
            return None
        authored, ours = self._authored[section], self._ours[section]
        unsigned = not citation.authors or citation.partial
        owned = ours * 2 >= authored or self.members.owner(self._site.page(citation.place.doc))
        if section.kind == "own" or (section.kind == "papers" and unsigned and owned):
            return f"it is listed under {section.heading!r}"
        if not self.members:
            return "no member is known yet" if citation.authors else None
        if citation.partial and citation.scholarly:
            return 'its authors follow "with"'
        if ours >= FEWEST_OWN and ours >= OWN_SHARE * authored:
            return "members wrote most of its list"
        return None

    def proposal(self, citation: Citation, weight: float, reason: str, rule: str = "") -> Proposal:
        """Proposes a paper. The page's owner is added where their own list leaves them out."""
        fields = dict(citation.fields)
        if citation.partial or not citation.authors:
            named = fields.pop("authors", ())
            owner = self.members.owner(self._site.page(citation.place.doc)) or self.members.sole
            if owner and citation.section.kind != "foreign" and (named or citation.is_listed):
                named = (owner, *(n for n in named if surname(n.text) != surname(owner.text)))
            fields |= {SOME_AUTHORS: named} if named else {}
        title = citation.title.text
        return Proposal(KIND, title, citation.place, weight, reason, fields=fields, rule=rule)

    def weigh(self, citation: Citation) -> tuple[float, str]:
        """The weight, perhaps zero, and the reason for a reference known only by its shape."""
        whose = self.whose(citation)
        if not whose:
            return 0, ""
        listed, dated = citation.is_listed, "year" in citation.fields
        placed = "venue" in citation.fields
        if citation.authors:
            signed = len(citation.authors) + citation.partial > 1 or bool(
                self.members.among(citation)
            )
            sure = (
                citation.scholarly
                or (listed and (dated or (signed and (placed or citation.set_apart))))
                or (dated and placed and self._is_among_papers(citation))
                # A list can give the venue, and the paper's own page the authors.
                or (signed and citation.set_apart and fold(citation.title.text) in self._published)
            )
        else:
            sure = (
                listed
                and placed
                and (citation.scholarly or (dated and citation.set_apart))
                and 1 < len(citation.title.text.split()) <= MOST_WORDS
            )
        if not sure and not (dated and citation.authors):
            return 0, ""
        parts = ", ".join(citation.fields)
        sure = sure and citation.confidence >= (DOUBTFUL if citation.scholarly else LIKELY)
        return ACCEPTED if sure else HINT, f"a reference with {parts}; {whose}"

    def _could_present(self, citation: Citation) -> bool:
        """Whether the one name may be a presenter's, on a line or in a cell of its own."""
        first, title = citation.authors[0].evidence[0], citation.title.evidence[0]
        start, end = sorted((first.start, title.start))
        apart = "\n" in self._site.page(title.doc).text[start:end].replace("\t", "\n")
        return citation.partial or (apart and len(citation.authors) == 1)

    def _is_among_papers(self, citation: Citation) -> bool:
        """Whether most of its list is plainly papers by members, whatever its heading says."""
        section = citation.section.whole
        return self._scholarly[section] >= max(FEWEST_OWN, OWN_SHARE * self._authored[section])
