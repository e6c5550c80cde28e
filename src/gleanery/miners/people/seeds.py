"""Seed names: weak strategies and oracles, of which it takes several to make a name believed."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.core.works import Library
from gleanery.language import gazetteer
from gleanery.language.lexicon import is_common
from gleanery.language.parser import Word
from gleanery.language.person import PersonName
from gleanery.language.person_names import LONGEST, parse
from gleanery.miners.people import positions
from gleanery.miners.people.contacts import emails, is_named_after
from gleanery.miners.people.proposals import name_in
from gleanery.miners.people.scans import PageScan, scans
from gleanery.miners.people.sections import section
from gleanery.miners.people.spots import Spot
from gleanery.miners.people.wrappers import LEAST_LIKENESS
from gleanery.sites.board import Board, Candidate, Proposal, Verdict
from gleanery.sites.library_cache import LibraryCache
from gleanery.sites.site import Site
from gleanery.sites.units import Oracle, Strategy

Tagger = Callable[[Sequence[tuple[str, str]], str], Iterator[list[Word]]]
"""The words of each (document id, text), with a name for the step."""


def every_spot(board: Board) -> Iterator[tuple[PageScan, Spot]]:
    for scan in board.shared(scans).values():
        for own in scan.spots.values():
            yield from ((scan, spot) for spot in own if spot.name.likeness >= LEAST_LIKENESS)


def bearing(board: Board, name: PersonName | None) -> list[Spot]:
    """The places that have a name, and abbreviate it no more."""
    near = (s for w in dict.fromkeys(name.words if name else ()) for s in board.shared(_by_word)[w])
    full = (spot for spot in near if name and spot.name.is_abbreviated <= name.is_abbreviated)
    return [spot for spot in full if name and spot.name.fits(name)]


def _by_word(site: Site) -> defaultdict[str, list[Spot]]:
    found = defaultdict(list)
    for own in (own for scan in site.shared(scans).values() for own in scan.spots.values()):
        for spot in own:
            found[spot.name.words[-1]].append(spot)
    return found


def name_at(spot: Spot, weight: float, reason: str, rule: str = "") -> Proposal:
    return Proposal("name", spot.name.full, spot.evidence, weight, reason, rule=rule)


@dataclass(frozen=True)
class NameShapes(Strategy):
    name = "name shapes"
    outputs = ("name",)
    weight: float = 0.85
    """For the likeliest shape, which still needs a second opinion: "Victoria Park"."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        for _, spot in every_spot(board):
            if spot.is_set_off:
                weight = round(self.weight * spot.name.likeness, 2)
                yield name_at(spot, weight, "its words and their shape suit a name")


@dataclass(frozen=True)
class LinkedNames(Strategy):
    name = "linked names"
    outputs = ("name",)
    weight: float = 0.25

    def propose(self, board: Board) -> Iterable[Proposal]:
        for scan, spot in every_spot(board):
            if spot.is_set_off and scan.link_around(spot):
                yield name_at(spot, self.weight, "a link wraps it")


@dataclass(frozen=True)
class GeneralPatterns(Strategy):
    name = "general patterns"
    outputs = ("name",)
    weight: float = 0.3
    by_address: float = 0.5
    by_heading: float = 0.2
    """Less, because the menus of a staff page stand under its heading too."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        for scan, spot in every_spot(board):
            below = scan.page.end_below(spot.stop, 1)
            near = emails(scan.page, spot.stop, below, scan.links_in(spot.start, below))
            if any(is_named_after(each.text, spot.name) for each in near):
                yield name_at(spot, self.by_address, "an address that is named after it follows")
            elif spot.name.titles:
                yield name_at(spot, self.weight, f"it has the title {spot.name.titles}")
            elif position := next(positions.stated(scan.page, spot.stop, below), None):
                yield name_at(spot, self.weight, f"“{position.text}” follows it")
            elif spot.is_set_off and (place := section(scan, spot)).standing == "staff":
                yield name_at(spot, self.by_heading, f"it stands {place.why}")


@dataclass(frozen=True)
class StaffList(Strategy):
    """The user's own list, looked up on the site."""

    name = "staff list"
    outputs = ("name", "member")
    names: tuple[str, ...] = field(default=(), repr=False)

    def propose(self, board: Board) -> Iterable[Proposal]:
        missing = []
        for written in self.names:
            text = re.sub(r"^[\W\d]+", "", written)[:LONGEST]
            name = name_in(text) or name_in(text.title())
            places = sorted((spot.name.full, spot.evidence) for spot in bearing(board, name))
            if name and not places:
                places = [(name.full, found) for found in islice(board.site.find(name.full), 1)]
            if not places:
                missing.append(written)
            for text, evidence in places:
                for kind in self.outputs:
                    yield Proposal(kind, text, evidence, reason=f"the list has {written}")
        if missing:
            template = "Not found on the site as a full name, from the staff list: {names}."
            board.note(Note("staff-not-found", template, names="; ".join(missing)))


@dataclass(frozen=True)
class Search(Oracle):
    name = "search"
    inputs = ("name",)
    weight: float = 0.15
    most_share: float = 0.5
    """What stands on more of the pages is part of their frame: an address, a motto."""

    def judge(self, candidate: Candidate, board: Board) -> Verdict | None:
        if self.name in candidate.verdicts:
            return candidate.verdicts[self.name]
        pages = {found.doc for found in board.site.find(candidate.text)}
        if 1 < len(pages) <= self.most_share * len(board.site.pages):
            return Verdict(self.weight, f"it is on {len(pages)} pages")
        return None


@dataclass(frozen=True)
class Gazetteer(Oracle):
    name = "gazetteer"
    inputs = ("name",)
    weight: float = 0.5

    def judge(self, candidate: Candidate, board: Board) -> Verdict | None:
        own = candidate.text.split()
        given = [word for word in own[:2] if gazetteer.is_given_name(word)]
        if given and all(gazetteer.is_name(w) or not is_common(w.lower()) for w in own):
            return Verdict(self.weight, f"“{given[0]}” is a given name")
        return None


@dataclass
class EntityTagger(Oracle):
    name = "entity tagger"
    inputs = ("name",)
    costly = True
    tag: Tagger = field(repr=False)
    weight: float = 0.45
    window: int = 40
    """Characters on either side of the name, within its line."""
    _people: set[Candidate] = field(default_factory=set, init=False, repr=False)

    def prepare(self, candidates: Sequence[Candidate], board: Board) -> None:
        windows = [self._window(candidate, board) for candidate in candidates]
        tagged = self.tag([window[:2] for window in windows], "Tagging names")
        for words, candidate, (_, _, at) in zip(tagged, candidates, windows, strict=True):
            own = [word for word in words if at <= word.start < at + len(candidate.text)]
            if own and all(word.entity.endswith("PERSON") for word in own):
                self._people.add(candidate)

    def judge(self, candidate: Candidate, board: Board) -> Verdict | None:
        return Verdict(self.weight, "it tags a person") if candidate in self._people else None

    def _window(self, candidate: Candidate, board: Board) -> tuple[str, str, int]:
        """The page, the text around a name with the name in the usual order, and its start."""
        place = candidate.best.evidence
        text = board.site.page(place.doc).text
        before = text[max(place.start - self.window, 0) : place.start].rpartition("\n")[2]
        after = re.match(r"[^\w\s].*| [a-z(].*|", text[place.end : place.end + self.window])
        return place.doc, f"{before}{candidate.text}{after[0] if after else ''}", len(before)


@dataclass
class LibraryCounts(Oracle):
    name = "library counts"
    inputs = ("name",)
    costly = True
    libraries: Sequence[Library] = field(repr=False)
    weight: float = 0.45
    most_works: int = 500
    """More than one person writes. The paper's 50 would now refuse most professors."""
    most_asked: int = 100
    """Names, the likeliest first, since a service takes a second or two for each."""
    _chosen: set[Candidate] = field(default_factory=set, init=False, repr=False)

    def prepare(self, candidates: Sequence[Candidate], board: Board) -> None:
        likeliest = sorted(candidates, key=lambda candidate: -candidate.score)
        self._chosen.update(likeliest[: self.most_asked - len(self._chosen)])

    def judge(self, candidate: Candidate, board: Board) -> Verdict | None:
        name = parse(candidate.text)
        for library in self.libraries if name and candidate in self._chosen else ():
            works = board.shared(LibraryCache).works(library, candidate.text, board)
            authors = (filter(None, map(parse, work.authors)) for work in works)
            count = sum(any(name and name.fits(author) for author in own) for own in authors)
            if 0 < count <= self.most_works:
                return Verdict(self.weight, f"{library.name} has {count} of their works")
        return None


def known_names(board: Board) -> set[str]:
    return {fold(candidate.text) for candidate in board.accepted("name")}
