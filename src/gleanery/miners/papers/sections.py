"""What the headings above a chunk, and its page's title and address, say that it is."""

import re
from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal
from urllib.parse import unquote, urlsplit

from gleanery.core.folding import fold
from gleanery.core.pages import Page
from gleanery.miners.looping.repeats import HEADINGS, style
from gleanery.miners.papers.chunks import Chunk, distance
from gleanery.miners.papers.conventions import QUALIFIERS, SECTIONS, TOPICS, YEAR, Span

Kind = Literal["own", "papers", "foreign", "other", "neutral", ""]
"""The site's own papers; somebody's papers; other people's; no papers; anything; not known."""

_KINDS: tuple[Kind, ...] = ("foreign", "own", "other", "papers", "neutral")
_MOST_WORDS = 6
"""Of a heading that names a section. A longer one is an item's title."""
LONGEST_CARD = 1500
"""Characters in an element that holds one paper with its abstract."""
_PLAIN, _DATED, _IN_ENTRY = 7, 8, 9
"""The levels of a heading without a heading's tag, of a year, and of a label such as "Press:" that
ends with its paper's card."""
_COURSE = re.compile(
    r"\b(?:courses?|class(?:es)?|teaching|syllabus|seminars?|readings?|homework|lectures?)\b"
)
_COURSE_CODE = re.compile(r"\b[A-Za-z]{2,4} ?-?\d{3}[A-Za-z]?\b")


@dataclass(eq=False)
class Section:
    kind: Kind
    heading: str = ""
    year: Span | None = None
    year_of: "Section | None" = None

    @property
    def whole(self) -> "Section":
        """The list that it is one year of, or else itself."""
        return self.year_of or self


def sections_of(page: Page, chunks: list[Chunk], titled: Container[int]) -> list[Section | None]:
    """The section of each chunk; None for a heading and for navigation.

    The chunks in `titled` were read as the titles of references.
    """
    top = _of_page(page)
    course = top.kind == "foreign"
    stack = [(0, top)]
    found: list[Section | None] = []
    years = _year_headings(chunks)
    ends = page.visible
    for at, chunk in enumerate(chunks):
        if chunk.start >= ends:
            stack, ends = [each for each in stack if each[0] != _IN_ENTRY], page.visible
        level = _PLAIN if chunk in years else _level(chunk)
        if level is None or (at in titled and _may_be_title(chunk, stack[-1][1])):
            found.append(stack[-1][1])
            continue
        found.append(None)
        if not level:
            continue
        kind, year = _kind(chunk.folded), YEAR.search(chunk.text)
        if year and not kind and len(chunk.folded.split()) <= 2:
            level = _DATED
        if level == _PLAIN and kind not in ("own", "papers", "") and stack[-1][1].kind == "own":
            holder = next((e for e in chunk.block.lineage() if e.start < chunk.start), page.root)
            if holder.end - holder.start < LONGEST_CARD:
                level, ends = _IN_ENTRY, holder.end
        while stack[-1][0] >= level:
            stack.pop()
        above = stack[-1][1]
        if above.kind == "own" and not chunk.text.endswith(":") and _is_topic(chunk.folded):
            kind = ""
        if kind == "papers" and above.kind in ("own", "foreign", "other"):
            kind = "papers" if above.kind == "other" else above.kind
        if course and kind != "other":
            kind = "foreign"
        single = year and len(YEAR.findall(chunk.text)) == 1 and (kind or level == _DATED)
        earlier = re.search(r"before|earlier|since|until|prior|older|pre\b", chunk.folded)
        dated = (chunk.start + year.start(1), chunk.start + year.end(1)) if year else None
        section = Section(kind or above.kind, chunk.text if kind else above.heading)
        section.year = None if earlier else dated if single else above.year if level > 2 else None
        section.year_of = above.whole if level == _DATED else None
        stack.append((level, section))
    return found


def names_section(chunk: Chunk) -> bool:
    return bool(_kind(chunk.folded))


def _kind(folded: str) -> Kind:
    if SECTIONS["papers"].within(folded) and " and " in folded:
        return "own" if SECTIONS["own"].within(folded) else "papers"  # "Papers and talks"
    return next((kind for kind in _KINDS if SECTIONS[kind].within(folded)), "")


def _is_topic(folded: str) -> bool:
    """Whether a heading among papers is a subject, as "Software Testing" and "Social Media" are."""
    others = [word for word in folded.split() if word not in TOPICS]
    return (
        0 < len(others) < len(folded.split())
        and "and" not in others
        and not _kind(" ".join(others))
        and not QUALIFIERS.issuperset(others)
    )


def _of_page(page: Page) -> Section:
    address = unquote(urlsplit(page.address).path)
    path = fold(address)
    parts = [fold(part) for part in re.split(r" [|–—·-] |: ", page.title)]
    kinds = [_kind(part) for part in parts if len(part.split()) <= _MOST_WORDS]
    if _COURSE.search(path) or _COURSE_CODE.match(page.title):
        return Section("foreign", page.title)
    if fold(PurePosixPath(address.removesuffix("index.html")).stem) in SECTIONS["other"].all:
        return Section("other", page.title)
    kinds += [_kind(word) for word in reversed(path.split())]
    kind: Kind = next((kind for kind in kinds if kind and kind not in ("other", "neutral")), "")
    if "own" in kinds and kind == "papers":
        kind = "own"
    return Section(kind, page.title)


def _level(chunk: Chunk) -> int | None:
    """A heading's level; 0 for navigation and a column's name; None for anything else."""
    if chunk.end - chunk.start > 70 or re.search('[»«“”"]', chunk.text):
        return None
    words = chunk.folded.split()
    if not words or len(words) > _MOST_WORDS:
        return None
    if chunk.block.tag == "th" and chunk.block.parent and len(chunk.block.parent.children) > 1:
        return None if YEAR.search(chunk.text) else 0
    if chunk.block.tag in HEADINGS:
        card = chunk.block.within("a")
        if card and "name" not in card.attributes and chunk.block.tag > "h2" and len(words) > 1:
            return None
        named = (
            len(words) <= 2 or (_kind(chunk.folded) and len(words) <= 4) or not chunk.is_all("a")
        )
        return int(chunk.block.tag[1]) if named and not _is_title(chunk, words) else None
    if len(words) == 1 and YEAR.fullmatch(words[0]):
        return _PLAIN if chunk.block.tag != "td" and _stands_out(chunk) else None
    if len(words) > 4 or not _kind(chunk.folded) or YEAR.search(chunk.text):
        return None
    if any(e.tag == "a" and "name" not in e.attributes for _, own in chunk.pieces for e in own):
        return 0 if len(words) <= 2 else None
    named = SECTIONS["own"].within(chunk.folded) or chunk.folded in SECTIONS["foreign"].all
    plain = chunk.text.endswith(":") or (named and chunk.block.tag != "td")
    return _PLAIN if (_stands_out(chunk) and len(words) <= 3) or plain else None


def _is_title(chunk: Chunk, words: list[str]) -> bool:
    """Whether a short heading is a paper's own: "Sorting at scale"."""
    return len(words) >= 3 and not _kind(chunk.folded) and int(chunk.block.tag[1]) > 2


def _may_be_title(chunk: Chunk, above: Section) -> bool:
    """Whether a short heading can be a paper's own, whatever it would say of a section."""
    count, listed = len(chunk.folded.split()), above.kind in ("own", "papers")
    if _kind(chunk.folded):
        return count >= (3 if listed else 4) and not SECTIONS["own"].within(chunk.folded)
    return not YEAR.fullmatch(chunk.folded) and (listed or count > 1)


def _year_headings(chunks: list[Chunk]) -> set[Chunk]:
    """Years that stand alone above their entries, with no heading's tag. A year below each entry
    is closer to that entry, or the last one is followed by something else than the first."""
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for at, chunk in enumerate(chunks):
        cell = chunk.block.tag == "td" and not {"rowspan", "colspan"} & set(chunk.block.attributes)
        if (
            chunk.end - chunk.start == 4
            and not (cell or chunk.continues)
            and YEAR.match(chunk.text)
        ):
            alike[style(chunk.block)].append(at)
    return {
        chunks[at]
        for group in alike.values()
        if group[-1] + 1 < len(chunks)
        and style(chunks[group[0] + 1].block) == style(chunks[group[-1] + 1].block)
        for at in group
        if chunks[at].block.tag not in HEADINGS
        and (not at or distance(chunks[at - 1], chunks[at]) >= distance(chunks[at], chunks[at + 1]))
    }


def _stands_out(chunk: Chunk) -> bool:
    return chunk.block.tag in ("dt", "th", "summary", "caption") or chunk.is_all(
        "b", "strong", "font"
    )
