"""Learning a page's own convention from the references on it that are already believed.

A CRF is fitted to them on top of the general model, whose scores are softened so that the page has
something to teach. It sees where a token stands in its list's item, the signs around it, and the
words that recur. Only the believed references are examples: an unread chunk is no counter-example.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import islice

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.pages import Element
from gleanery.learn import Example, Training, train
from gleanery.miners.looping.repeats import Repeat, around, repeats
from gleanery.miners.papers.chunks import Chunk
from gleanery.miners.papers.citation import KIND, Citation
from gleanery.miners.papers.conventions import Span
from gleanery.miners.papers.entries import REACH, Listing, overlap
from gleanery.miners.papers.features import SIGNS
from gleanery.miners.papers.ownership import Trusted
from gleanery.miners.papers.segmentation import SURE, Entry, general_model
from gleanery.miners.papers.strategies import PaperStrategy, References, listings, ownership
from gleanery.miners.papers.tokens import BREAK, Token
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.site import Site
from gleanery.sites.teaching import DECISIVE, FEWEST

LEARNING, READING = 0.1, 0.15
"""What the general model's scores are multiplied by, while the page's model learns and reads."""
USUAL = 0.7
"""An example's build must be nearly as common as the commonest: this share of it."""
SEEDED = 0.3
"""The share of a list that must be known papers, if no heading says that it holds papers."""
LIKELY = 0.4
"""The least confidence in a title that a page's model finds. Its scores are softer."""
MOST_EXAMPLES = 40
TRAINING = Training(l2=1, iterations=15, tolerance=0.02, patience=2, common_from=10**9)

_COUNTING = re.compile(r"\d|odd|even|first|last")

Seeds = dict[Span, bool]
"""A page's known titles, and for each whether more than its shape speaks for it."""


@dataclass(frozen=True)
class PageRules(PaperStrategy):
    name = "paper rules"
    inputs = ("member", KIND)
    fewest_seeds: int = 3
    """Two titles can stand alike by chance."""

    def propose(self, board: Board) -> Iterator[Proposal]:
        judge, learned, trusted = ownership(board), board.shared(_learned), board.shared(Trusted)
        for id, seeds in self._seeds(board).items():
            key, listing = (id, frozenset(seeds.items())), listings(board.site)[id]
            if key not in learned:
                learned[key] = Convention(listing, seeds)
            convention = learned[key]
            for citation in convention.finds(trusted):
                whose = judge.whose(citation)
                unsigned = not citation.authors or citation.partial
                if whose or (unsigned and citation.section.kind not in ("foreign", "other")):
                    reason = "it stands as known papers do" + (f"; {whose}" if whose else "")
                    rule = f"On {listing.page.address}, {convention}"
                    yield judge.proposal(citation, ACCEPTED, reason, rule)
                    for wrong in convention.misread(citation):
                        reason = f"it is a wrong reading of {citation.title.text!r}"
                        yield judge.proposal(wrong, -ACCEPTED, reason, rule)

    def _seeds(self, board: Board) -> dict[str, Seeds]:
        """Of each page that has enough. Fewer of the user's will do.

        What this unit said of a title on a page has no bearing on whether it is a seed there.
        """
        seeds: defaultdict[str, Seeds] = defaultdict(dict)
        taught: defaultdict[str, set[Span]] = defaultdict(set)
        for paper in board.candidates(KIND):
            own, votes = paper.proposals.get(self.name, ()), paper.votes()
            others = paper.score - (votes[self.name].weight if own else 0)
            for proposal in paper.every():
                place = _title_place(proposal)
                here = any(each.evidence.doc == place.doc for each in own)
                if (others if here else paper.score) < ACCEPTED or proposal in own:
                    continue
                shaped = paper.proposals.get(References.name, ())
                backed = others > ACCEPTED or all(p.evidence.doc != place.doc for p in shaped)
                seeds[place.doc][place.start, place.end] = backed
                if paper.score >= DECISIVE:
                    taught[place.doc].add((place.start, place.end))
        return {
            id: own
            for id, own in seeds.items()
            if len(own) >= self.fewest_seeds or len(taught[id]) >= FEWEST
        }


class Convention:
    """How one page writes its references, and its reading of that page."""

    def __init__(self, listing: Listing, seeds: Seeds) -> None:
        self._listing, self._known = listing, list(_known(listing, seeds))
        self._backed = {listing.chunk_at(title[0]) for title in seeds if seeds[title]}
        paths = Counter(_path(_titled(entry).chunk.block) for entry in self._known)
        self._paths = {path for path, count in paths.items() if count >= FEWEST}
        self._seeded = Counter(listing.section_at(e.title[0]).whole for e in self._known)

    def __str__(self) -> str:
        [(place, _)] = Counter(map(_place, self._known)).most_common(1)
        return f"a title is {place}"

    def finds(self, trusted: Trusted) -> Iterator[Citation]:
        """The references that are new, or that it reads otherwise than the general model."""
        listing = self._listing
        seeds = {fold(listing.page.text[slice(*entry.title)]) for entry in self._known}
        signed = 2 * sum(map(_is_signed, self._known)) > len(self._known)
        sizes = Counter(citation.section.whole for citation in self._citations)
        for citation in self._citations:
            section, title = citation.section, citation.title.evidence[0]
            known = listing.citation_over(title.start, title.end)
            is_same = not known or known.fields == citation.fields
            if is_same and fold(title.quote) in seeds:
                continue
            if section.kind == "neutral" and section not in trusted:
                credible = citation.scholarly and bool(citation.authors)
            elif signed:
                credible = citation.scholarly or bool(citation.authors)
            else:
                block = listing.chunks[listing.chunk_at(title.start)].block
                shown = len(citation.fields) > 1 or citation.set_apart or block.tag in ("li", "td")
                credible = citation.scholarly or (shown and " " in title.quote)
            seeded = self._seeded[section.whole] >= max(FEWEST, SEEDED * sizes[section.whole])
            reread = known and citation.scholarly and citation.authors
            if credible and (citation.is_listed or seeded or reread or section in trusted):
                yield citation

    def misread(self, citation: Citation) -> Iterator[Citation]:
        """The general model's references with another title in the same place or item."""
        start, end = citation.place.start, citation.place.end
        if (item := self._items and self._items.at(start)) and self._has_one_an_item:
            start, end = min(start, item.start), max(end, item.end)
        for other in self._listing.citations_within(start, end):
            place = other.title.evidence[0]
            inside = overlap((place.start, place.end), (citation.place.start, citation.place.end))
            stands = _path(self._listing.chunks[self._listing.chunk_at(place.start)].block)
            if fold(other.title.text) != fold(citation.title.text) and (
                inside or stands not in self._paths
            ):
                yield other

    @cached_property
    def _items(self) -> Repeat | None:
        return around(repeats(self._listing.page), [entry.title[0] for entry in self._known])

    @cached_property
    def _has_one_an_item(self) -> bool:
        held = {self._items.at(entry.title[0]) for entry in self._known} if self._items else ()
        return len(held) >= USUAL * len(self._known)

    @cached_property
    def _citations(self) -> list[Citation]:
        listing, general = self._listing, general_model()
        known = [e for e in self._known if _path(_titled(e).chunk.block) in self._paths]
        builds = Counter(map(_build, known))
        common = [build for build in builds if builds[build] >= USUAL * max(builds.values())]
        fullest = max(map(len, common), default=0)
        usual = [e for e in known if _build(e) in common and len(_build(e)) == fullest]
        alike = {
            at
            for at, (chunk, section) in enumerate(
                zip(listing.chunks, listing.sections, strict=True)
            )
            if section and (section.kind in ("own", "papers") or section.whole in self._seeded)
            if _path(chunk.block) in self._paths
        }
        settled = {
            listing.chunk_at(t.start) for e in usual if e.confidence >= SURE for t in e.own_tokens
        }
        if alike <= settled or not usual:
            return []
        runs = listing.runs_around(alike)
        features = cache(lambda run: _features(run.tokens, self._items))
        scores = cache(listing.scores)
        examples = [
            Example(features(e.run)[own], e.labels, prior=scores(e.run, LEARNING)[own])
            for e in usual[:: -(-len(usual) // MOST_EXAMPLES)]
            for own in [slice(e.tokens.start, e.tokens.stop + 1)]
        ]
        model = train(examples, general.labels, TRAINING, transitions=READING * general.transitions)
        tagged = model.tag(Example(features(run), prior=scores(run, READING)) for run in runs)
        entries = (e for run, each in zip(runs, tagged, strict=True) for e in run.entries(each))
        titles = {listing.chunk_at(e.title[0]): e.title for e in usual}
        backed = {at: title for at, title in titles.items() if at in self._backed}
        found = (
            e for e in entries if listing.chunk_at(e.title[0]) in alike and self._agrees(e, backed)
        )
        read = {listing.chunk_at(e.title[0]): e for e in found if e.confidence >= LIKELY}
        # The examples can't teach a field that none of them has, such as a chapter's editors.
        untaught = {"author", "editor"}.difference(*(entry.fields for entry in usual))
        for first in listing.entries:
            at = listing.chunk_at(first.title[0])
            if at in read and read[at].title == first.title and untaught & first.fields.keys():
                read[at] = first
        # A title with nothing beside it is unlike every example, but its tag is theirs.
        tags = {_build(entry)[0] for entry in usual}
        taken = {listing.chunk_at(t.start) for e in read.values() for t in e.own_tokens}
        for at in alike - read.keys():
            chunk = listing.chunks[at]
            item = self._items.at(chunk.start) if self._items and self._has_one_an_item else None
            is_free = at not in taken or (item and item.start >= chunk.start)
            for tag in chunk.pieces[0][1][-1:] if is_free and chunk.pieces else ():
                is_like = tag.tag in tags and listing.page.of(tag).count(" ") > 1
                if is_like and (entry := listing.entry_around((chunk.start, tag.end))):
                    read[at] = entry
        return list(filter(None, (listing.cited(read[at]) for at in sorted(read))))

    def _agrees(self, entry: Entry, backed: dict[int, Span]) -> bool:
        """Whether it leaves the titles alone that more than their shape speaks for."""
        first, last = map(self._listing.chunk_at, entry.span(entry.tokens))
        rivals = filter(None, map(backed.get, range(first, last + 1)))
        return all(_same(self._listing, title, entry.title) for title in rivals)


def _known(listing: Listing, seeds: Seeds) -> Iterator[Entry]:
    """The seeds' references. One that only its shape speaks for must be surely read."""
    read = {listing.chunk_at(entry.title[0]): entry for entry in listing.entries}
    for title, backed in sorted(seeds.items()):
        entry = read.get(listing.chunk_at(title[0]))
        if backed and not (entry and _same(listing, entry.title, title)):
            entry = listing.entry_around(title)
        if entry and (backed or entry.confidence >= SURE):
            yield entry


def _same(listing: Listing, one: Span, other: Span) -> bool:
    return fold(listing.page.text[slice(*one)]) == fold(listing.page.text[slice(*other)])


def _learned(site: Site) -> dict[object, Convention]:
    """For each page and set of seeds."""
    return {}


def _title_place(proposal: Proposal) -> Evidence:
    titles = proposal.fields.get("title")
    return titles[0].evidence[0] if titles and titles[0].evidence else proposal.evidence


def _features(tokens: Sequence[Token], items: Repeat | None) -> list[list[str]]:
    found, line, number, signs = [], "", 0, Counter[str]()
    counts = Counter(token.text for token in tokens)
    for before, token, after in zip(
        [tokens[0], *tokens], tokens, [*tokens[1:], tokens[0]], strict=False
    ):
        if token.form == BREAK:
            item = items.at(token.start) if items else None
            begins = item is not None and token.start <= item.start
            number = 0 if begins or not item else min(number + 1, REACH)
            above, line = line, f"{_slot(token.chunk, items)} {number}"
            signs.clear()
            found.append([f"¶ {line}", f"¶ {above} {line}", f"¶ {begins} {after.form}"])
            continue
        place = f"{line} {[e.tag for e in token.inline[-1:]]}"
        own = [f"in {place}", f"in {place} {token.form in SIGNS}"]
        own += [f"is {token.text}"] if counts[token.text] > FEWEST else []
        if before.form in SIGNS or before.inline != token.inline:
            edge = f"{before.form if before.form in SIGNS else ''} {before.inline != token.inline}"
            own += [f"opens {place} {edge}", f"opens {place} {edge} {signs[before.form]}"]
        else:
            own.append(f"goes on {place}")
        if token.form in SIGNS:
            signs[token.form] += 1
            own += [f"{token.form} {place} {after.inline == token.inline}"]
            own += [
                f"{token.form} {before.form}",
                f"{token.form} then {after.text * (counts[after.text] > FEWEST)}",
            ]
        found.append(own)
    return found


def _slot(chunk: Chunk, items: Repeat | None) -> str:
    item = items.at(chunk.start) if items else None
    inside = items and item and chunk.block.start >= item.start
    return items.slot(item, chunk.block) if items and item and inside else _path(chunk.block)


def _path(element: Element) -> str:
    """It and the two around it, each with a class unless that only counts them."""
    steps = []
    for each in islice(element.lineage(), 3):
        named = [name for name in each.classes if not _COUNTING.search(name)]
        steps.append(".".join([each.tag, *named[:1]]))
    return " > ".join(reversed(steps))


def _titled(entry: Entry) -> Token:
    return entry.run.tokens[entry.fields["title"][0].start]


def _place(entry: Entry) -> str:
    """Where its title stands, in words."""
    first, title = _titled(entry), entry.fields["title"][0]
    if first.inline:
        return f"the <{first.inline[-1].tag}> in {_path(first.chunk.block)}"
    before, after = (entry.run.tokens[at] for at in (title.start - 1, title.stop))
    start = (
        "the start" if before.form == BREAK else "a name" if before.text[1:] else repr(before.text)
    )
    end = "the end" if after.form == BREAK else repr(after.text)
    return f"between {start} and {end} in {_path(first.chunk.block)}"


def _build(entry: Entry) -> tuple[str, ...]:
    """The tag of its title, and the order of its main fields."""
    main = ("title", "venue", "author" if _is_signed(entry) else "")
    tag = "".join(element.tag for element in _titled(entry).inline[-1:])
    return tag, *(name for name in entry.fields if name in main)


def _is_signed(entry: Entry) -> bool:
    return "author" in entry.fields and not entry.is_partial
