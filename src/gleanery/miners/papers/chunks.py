"""Chunks: a page's lines, joined again where they were only wrapped."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile

from gleanery.core.folding import fold
from gleanery.core.pages import Element, Line, Page, Piece

LONGEST_CHUNK = 12_000
"""Characters. It leaves room for some six hundred authors."""

_OPEN_END = re.compile(r"(?:\b(?:and|of|for|the|in|on|to|a|an|with|from|by)|[&-])$")
_NEW_PART = re.compile(
    r"(?:in|at|with|by|to appear|joint|submitted|accepted|published|under review|preprint"
    r"|https?|doi|[a-z]+[A-Z]\w*)\b"
)
_NEW_ITEM = re.compile(r"\[[^\]]{1,12}\]|\d{1,3}[.)] |[*•o-] |[A-Z]\. ?[A-Z]|[A-Z]\w+, [A-Z]\.")
_MOST_LEVELS = 12
"""Of inline tags around a word. Unclosed tags of old pages nest far deeper, and mean nothing."""


@dataclass(eq=False)
class Chunk:
    page: Page
    start: int
    end: int
    block: Element
    continues: bool

    @cached_property
    def text(self) -> str:
        return self.page.text[self.start : self.end]

    @cached_property
    def folded(self) -> str:
        return fold(self.text)

    @cached_property
    def pieces(self) -> list[tuple[Piece, tuple[Element, ...]]]:
        """Its pieces, each with the inline elements that it stands in, the innermost first."""
        page = self.page
        own = page.pieces[page.piece_at(self.start) : page.piece_at(self.end - 1) + 1]
        return [(piece, self._inline(piece.element)) for piece in own]

    def is_all(self, *tags: str) -> bool:
        """Whether one of these tags holds all of its words."""
        inline = (e for _, around in self.pieces for e in around if e.tag in tags)
        size = len(self.text) - 3
        return any(min(e.end, self.end) - max(e.start, self.start) >= size for e in inline)

    def _inline(self, element: Element) -> tuple[Element, ...]:
        inside = takewhile(lambda each: each is not self.block, element.lineage())
        return tuple(islice(inside, _MOST_LEVELS))


def chunks_of(page: Page) -> list[Chunk]:
    chunks: list[Chunk] = []
    for before, line in zip([None, *page.lines], page.lines, strict=False):
        fits = bool(chunks) and line.end - chunks[-1].start <= LONGEST_CHUNK
        if before and fits and line.continues and _goes_on(page, before, line):
            chunks[-1].end = line.end
        else:
            chunks.append(Chunk(page, line.start, line.end, line.block, line.continues))
    return chunks


def distance(first: Chunk, second: Chunk) -> tuple[int, bool]:
    """How far apart two chunks are: the size of what holds both, then the kind of break."""
    holder = next((e for e in first.block.lineage() if e.end >= second.end), first.page.root)
    return holder.end - holder.start, not second.continues


def _goes_on(page: Page, before: Line, line: Line) -> bool:
    above, below = page.of(before), page.of(line)
    if _OPEN_END.search(above[-6:]) or (below[0].islower() and not _NEW_PART.match(below)):
        return True
    if line.block.tag == "pre":
        return len(above) > 50 and not (above[-1] == "." and _NEW_ITEM.match(below))
    return False
