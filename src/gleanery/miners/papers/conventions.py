"""The words of `conventions.toml`, and what they tell about a stretch of text."""

import re

from gleanery.core.data import load
from gleanery.core.folding import fold
from gleanery.language.english import CALENDAR, items

_DATA = load("miners/papers/conventions.toml")

Span = tuple[int, int]


class Phrases:
    """Words and phrases to look for in folded text."""

    def __init__(self, *listings: str) -> None:
        self.all = frozenset(map(fold, items(" ".join(listings))))
        self._words = frozenset(each for each in self.all if " " not in each)
        self._longer = tuple(f" {each} " for each in self.all - self._words)
        self._firsts = frozenset(each.split()[0] for each in self._longer)
        self._starts = tuple(f"{each} " for each in self.all)

    def within(self, folded: str) -> bool:
        words, padded = folded.split(), f" {folded} "
        if not self._words.isdisjoint(words):
            return True
        return not self._firsts.isdisjoint(words) and any(p in padded for p in self._longer)

    def open(self, folded: str) -> bool:
        return f"{folded} ".startswith(self._starts)


WORDS = {name: frozenset(fold(listing).split()) for name, listing in _DATA["words"].items()}
WORDS["month"] |= CALENDAR
SURE_VENUE = Phrases(_DATA["words"]["venue"], _DATA["venues"]["phrases"])
OTHER_FOLDERS = items(_DATA["folders"]["other"])
TOPICS, QUALIFIERS = (items(_DATA["headings"][name]) for name in ("topics", "qualifiers"))
GROUPS = Phrases(_DATA["owners"]["groups"])
SECTIONS = {kind: Phrases(listing) for kind, listing in _DATA["sections"].items()}

YEAR = re.compile(r"(?<![\w./:–-])(19[4-9]\d|20[0-4]\d)[a-h]?(?![\w/]|[.–-]+\d{3})")
DOI = re.compile(r"\b10\.\d{4,9}/[^\s\"<>{}&?#]{1,200}")
NUMBERS = re.compile(
    r"\b\d{1,4} ?\(\d{1,4}(?:[-–/]\d+)?\)"
    r"|\b\d{1,4}[:,] ?\d{1,6}(?:[-–]{1,2}\d| \(\d{4}\))"
)
"""A volume with its issue or its pages."""
_SHORT_NAME = r"\b(?!PhD|[MB]Sc|[MB][AS]\b)(?:[A-Z][-&]|\d)?[A-Z][A-Za-z]{0,6}[A-Z][a-z]{0,4}"
ACRONYM = re.compile(
    rf"{_SHORT_NAME}[ -]?(?:['’‘`]?(?P<year>(?:19|20)\d\d)|['’‘`](?P<short>\d\d))\b"
)
"""A meeting with its year: "ABCD 2021", "AbCD'96"."""
BADGE = re.compile(rf"{_SHORT_NAME}(?:[ -]?['’‘`]?(?:19|20)?\d\d)?")
"""A venue's short name, with or without its year. Alone, it could be any other short name."""
DATED_BADGE = re.compile(rf"(?:, |\n){_SHORT_NAME}, (?:[A-Z][a-z]{{2,8}}\.? )?(?:19|20)\d\d")
_SHORT_YEAR = re.compile(r"(?:[A-Za-z] ?['’‘`]|arXiv: ?)(\d\d)(?:\b|[01]\d\.\d{4})")


def names_venue(text: str, dated: bool = True) -> bool:
    # With no year, a volume's numbers could be a telephone's.
    numbered = NUMBERS.search(text) and dated
    return bool(SURE_VENUE.within(fold(text)) or numbered or ACRONYM.search(text))


def year_in_name(text: str, start: int, end: int) -> tuple[Span, str] | None:
    """The year in "SHORE'96", "SHORE-2021" or "arXiv:2103.01234", and where it stands."""
    if (found := ACRONYM.search(text, start, end)) and found["year"]:
        return found.span("year"), found["year"]
    if found := _SHORT_YEAR.search(text, start, end):
        return found.span(1), ("19" if found[1] >= "50" else "20") + found[1]
    return None


def doi_in(text: str, start: int, end: int) -> Span | None:
    found = DOI.search(text, start, end)
    if not found:
        return None
    doi = found[0].rstrip(".,;]")
    if doi.count(")") > doi.count("("):
        doi = doi[: doi.rindex(")")]
    return found.start(), found.start() + len(doi)
