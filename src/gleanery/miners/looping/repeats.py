"""A page's repeated structure: its lists, whatever they list and in whatever language.

`repeats(page)` gives every list, and `around` the one that a few sure items stand in.
`slot` names a place within an item, so that what is known of some items holds for the rest.
"""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, pairwise, takewhile
from typing import Literal, NamedTuple

from gleanery.core.pages import Element, Line, Page, Piece

Unit = Literal["element", "run", "line", "paragraph"]

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ALIKE = 0.5
"""The share of their parts that two items of one list have in common."""
_PARTS_READ, _KINDS_TRIED = 60, 20
_MARGINS = frozenset({"nav", "navigation", "footer", "contentinfo", "aside", "banner", "menu"})
_NUMBERS = re.compile(r"\d+")
_LABEL = re.compile(r"[^\W\d][^:\d]{0,30}:(?!//)")


class Item(NamedTuple):
    """Its text is `page.text[start:end]`. `root` holds it or, in a run, begins it."""

    start: int
    end: int
    root: Element


@dataclass(eq=False)
class Repeat:
    """Items that are built alike, in the page's order. They may be in several sections."""

    page: Page
    unit: Unit
    """An item is an element, a run from one up to the next like it, or lines of a block."""
    items: list[Item]

    def at(self, offset: int) -> Item | None:
        """The item that has this place of the text."""
        number = bisect_right(self.items, offset, key=lambda item: item.start) - 1
        return self.items[number] if number >= 0 and offset < self.items[number].end else None

    def pieces(self, item: Item) -> list[Piece]:
        page = self.page
        return page.pieces[page.piece_at(item.start) : page.piece_at(item.end - 1) + 1]

    def slot(self, item: Item, element: Element) -> str:
        """The way down from an item to an element in it, by tags and the list's usual classes."""
        above = item.root.parent if self.unit == "run" else item.root
        way = takewhile(lambda each: each is not above, element.lineage())
        steps = [".".join([e.tag, *sorted(self._usual.intersection(e.classes))]) for e in way]
        return ">".join(reversed(steps))

    @cached_property
    def _usual(self) -> set[str]:
        counts: Counter[str] = Counter()
        for item in self.items:
            inner = {e for piece in self.pieces(item) for e in islice(piece.element.lineage(), 6)}
            counts.update({name for element in inner for name in element.classes})
        return {name for name, count in counts.items() if count >= max(2, len(self.items) / 2)}

    @property
    def is_margin(self) -> bool:
        """Whether the page marks it as a menu, a footer or a sidebar."""
        return bool(margins(self.items[0].root))


def style(element: Element) -> str:
    """Its tag and classes, without serial numbers."""
    return element.tag + _NUMBERS.sub("", "".join(f".{name}" for name in element.classes))


def repeats(page: Page) -> list[Repeat]:
    """Every list of two items or more. Lists nest, and one stretch may divide in several ways."""
    found: defaultdict[tuple[Unit, str], list[list[Item]]] = defaultdict(list)
    paths = {page.root: ""}
    for parent in page.root.walk():
        children = [child for child in parent.children if child.end > child.start]
        paths |= {child: f"{paths[parent]}>{child.tag}".removesuffix(">font") for child in children}
        kinds = _alike([[Item(child.start, child.end, child)] for child in children])
        for kind in kinds:
            found["element", paths[kind[0].root]].append(kind)
        for run in _runs(page, children, kinds) if len(children) > 1 else ():
            found["run", paths[run[0].root]].append(run)
    blocks: defaultdict[Element, list[Line]] = defaultdict(list)
    for line in page.lines:
        blocks[line.block].append(line)
    for block, lines in blocks.items():
        for unit, items in _broken(page, block, lines) if len(lines) > 1 else ():
            found[unit, paths[block]].append(items)
    return [
        Repeat(page, unit, sorted(items, key=lambda item: item.start))
        for (unit, _), groups in found.items()
        for items in _alike(groups, across=True)
        if len({item.root.parent for item in items}) < len(items)  # Unlike one field of each item.
    ]


def around(lists: Iterable[Repeat], places: Sequence[int]) -> Repeat | None:
    """The list with most of these places in items of their own, and then with the fullest items."""

    def merit(repeat: Repeat) -> tuple[int, bool, int]:
        held = set(filter(None, map(repeat.at, places)))
        is_list = len(places) > 1 or len(repeat.items) > 2
        size = sum(item.end - item.start for item in held)
        return len(held), is_list, size if len(held) > 1 else -size

    best = max(lists, key=merit, default=None)
    return best if best and merit(best)[0] else None


def _parts(items: Sequence[Item]) -> set[str]:
    """The tags and classes that most of the items have in them."""
    some = items[:: max(len(items) // 8, 1)]
    counts: Counter[str] = Counter()
    for item in some:
        inner = [*islice(item.root.walk(), _PARTS_READ)]
        own = {name for element in inner for name in style(element).split(".")[1:]}
        counts.update(own | {f"{e.parent and e.parent.tag}>{e.tag}" for e in inner[1:]})
    return {part for part, count in counts.items() if 2 * count >= len(some)}


def _alike(groups: Sequence[list[Item]], across: bool = False) -> list[list[Item]]:
    """Joins the groups of one build. Siblings with one style are alike whatever is in them."""
    if len(groups) < 2:
        return list(groups)
    if not across:
        styled: defaultdict[str, list[Item]] = defaultdict(list)
        for (item,) in groups:
            styled[item.root.tag if item.root.tag == "li" else style(item.root)].append(item)
        groups = list(styled.values())
    kinds: list[tuple[list[Item], set[str]]] = []
    for group in sorted(groups, key=len, reverse=True):
        parts, root = _parts(group), group[0].root
        for items, theirs in kinds[:_KINDS_TRIED]:
            other = items[0].root
            is_twin = bool(root.classes) and style(root) == style(other)
            is_like = len(parts & theirs) >= _ALIKE * len(parts | theirs)
            is_rival = root.parent is other.parent and group[0].end > root.end
            is_apart = across and (is_rival or margins(root) != margins(other))
            if root.tag == other.tag and (is_twin or is_like) and not is_apart:
                items += group
                break
        else:
            kinds.append((list(group), parts))
    return [sorted(items, key=lambda item: item.start) for items, _ in kinds]


def margins(element: Element) -> set[str | None]:
    """The kinds of menu, footer or sidebar that it is in."""
    return {n for e in element.lineage() for n in (e.tag, e.attributes.get("role"))} & _MARGINS


def _runs(
    page: Page, children: Sequence[Element], kinds: Sequence[list[Item]]
) -> Iterator[list[Item]]:
    """Siblings that each begin an item, as a heading or a term does."""
    openings: defaultdict[object, list[Element]] = defaultdict(list)
    for number, kind in enumerate(kinds):
        for start, _, child in kind:
            cells = len(child.children) if child.tag == "tr" else 0
            openings[number, child.tag == "li" or _opening(page, start), cells].append(child)
    groups = [*(tuple(item.root for item in own) for own in kinds), *map(tuple, openings.values())]
    groups.sort(key=lambda heads: (heads[0].tag not in (*HEADINGS, "dt"), heads[0].start))
    taken: list[Repeat] = []
    for heads in dict.fromkeys(groups):
        if len(heads) < 2 and heads[0].tag not in (*HEADINGS, "dt"):
            continue
        items = _spread(heads, children)
        longer = sum(item.end > item.root.end for item in items)
        is_turned = any(
            len({run.at(head.start) for head in heads} - {None}) > max(len(heads) / 2, 1)
            for run in taken
        )
        is_part = any({*heads} <= {item.root for item in run.items} for run in taken)
        if longer > len(items) / 2 and not is_turned and not is_part:
            taken.append(Repeat(page, "run", items))
            yield items


def _opening(page: Page, at: int) -> tuple[str, str]:
    """The style of the text at a place, and the label that it starts with."""
    piece = page.pieces[page.piece_at(at)]
    label = _LABEL.match(page.text, piece.start, piece.end + 1)
    return style(piece.element), label[0] if label else ""


def _spread(heads: Sequence[Element], siblings: Sequence[Element]) -> list[Item]:
    """Each up to the next, or to a higher heading."""
    rank = heads[0].tag if heads[0].tag in HEADINGS else "h4"
    stops = [e.start for e in siblings if e.tag in HEADINGS and e.tag < rank]
    assert heads[0].parent
    ends = sorted([*stops, *(head.start for head in heads), heads[0].parent.end + 1])
    return [Item(head.start, ends[bisect_right(ends, head.start)] - 1, head) for head in heads]


def _broken(page: Page, block: Element, lines: list[Line]) -> Iterator[tuple[Unit, list[Item]]]:
    """A block's lines, and its paragraphs: after an empty line, or from one opening on."""
    yield "line", [Item(line.start, line.end, block) for line in lines]
    starts = [at for at, line in enumerate(lines) if not at or not line.continues]
    if len(starts) == 1:
        openings = [_opening(page, line.start) for line in lines]
        first = next((each for each in openings if each != (style(block), "")), None)
        starts = [at for at, opening in enumerate(openings) if opening == first]
    if 1 < len(starts) < len(lines):
        edges = pairwise([*starts, len(lines)])
        yield "paragraph", [Item(lines[a].start, lines[b - 1].end, block) for a, b in edges]
