"""Which of a page's blocks are its article.

trafilatura chooses well, but the text that it gives can be glued, repeated or out of order, and
lacks the lists in table cells. So each block is stamped with its number before trafilatura sees
the page, and only the stamps are read from its answer.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from gleanery.read.blocks import Block, is_hidden

if TYPE_CHECKING:
    from lxml.html import HtmlElement

LONGEST_DATA_CELL = 1000
"""In characters. A table with more of the article than this in one cell lays out the page, and
its other cells may be menus."""

_ZERO, _BASE = 0x1D800, 512
"""A stamp's digits are SignWriting symbols, which trafilatura neither drops nor takes for words."""
_STAMP = re.compile(f"[{chr(_ZERO)}-{chr(_ZERO + _BASE - 1)}]+")
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_MARGINS = frozenset({"nav", "aside", "header", "footer", "menu", "form", "dialog", "figure"})
_LABELS = ("class", "id", "role", "aria-hidden")


def stamp(blocks: Sequence[Block]) -> None:
    """Changes the page. The longest run of a block is the likeliest to be kept with it."""
    for number, block in enumerate(blocks):
        run = max(block.runs, key=lambda run: len(run.text.strip()))
        space = " " * run.text[0].isspace(), " " * run.text[-1].isspace()
        text = f"{space[0]}{_digits(number)}{' '.join(_STAMP.sub('', run.text).split())}{space[1]}"
        if run.is_tail:
            run.element.tail = text
        else:
            run.element.text = text


def chosen(blocks: Sequence[Block], extracted: str) -> list[Block]:
    """The blocks whose stamps are in the extracted text, and those that belong with them."""
    numbers = {_number(found) for found in _STAMP.findall(extracted)}
    kept = {block for number, block in enumerate(blocks) if number in numbers}
    tables = _data_tables(kept)
    homes = {home for block in kept for home in (block.owner, block.owner.getparent())}
    is_home: dict[HtmlElement | None, bool] = {None: False} | dict.fromkeys(homes - {None}, True)
    found: list[Block] = []
    for block, following in reversed(list(zip(blocks, [*blocks[1:], None], strict=False))):
        heads_nothing = block.owner.tag in _HEADINGS and found[-1:] != [following]
        if (
            block in kept
            or (_table(block) in tables and not _is_set_aside(block))
            or (not heads_nothing and _is_prose(block) and _is_plainly_in(block.owner, is_home))
        ):
            found.append(block)
    return found[::-1]


def _data_tables(kept: set[Block]) -> set["HtmlElement | None"]:
    sizes = Counter["HtmlElement"]()
    for block in kept:
        if block.cell is not None:
            sizes[block.cell] += sum(len(run.text.strip()) for run in block.runs)
    long = (cell for cell, size in sizes.items() if size > LONGEST_DATA_CELL)
    layouts = {table for cell in long for table in cell.iterancestors("table")}
    return set(map(_table, kept)) - layouts - {None}


def _table(block: Block) -> "HtmlElement | None":
    return None if block.cell is None else next(block.cell.iterancestors("table"), None)


def _is_set_aside(block: Block) -> bool:
    """Whether it is hidden, or in a menu or the like, within its row."""
    for element in (block.owner, *block.owner.iterancestors()):
        if element.tag in _MARGINS or is_hidden(element):
            return True
        if element.tag == "tr":
            break
    return False


def _is_prose(block: Block) -> bool:
    """Less than half of it is links."""
    return sum(len(run.text.strip()) * (-1 if run.is_link else 1) for run in block.runs) > 0


def _is_plainly_in(element: "HtmlElement | None", known: dict["HtmlElement | None", bool]) -> bool:
    """Whether nothing marks it off from an element that holds part of the article."""
    path = []
    while element is not None and element not in known:
        if element.tag in _MARGINS or is_hidden(element) or any(map(element.get, _LABELS)):
            known[element] = False
        else:
            path.append(element)
            element = element.getparent()
    known.update(dict.fromkeys(path, known[element]))
    return known[element]


def _digits(number: int) -> str:
    rest, digit = divmod(number, _BASE)
    return (_digits(rest) if rest else "") + chr(_ZERO + digit)


def _number(digits: str) -> int:
    """Four digits count more blocks than a page can have."""
    return sum((ord(digit) - _ZERO) * _BASE**place for place, digit in enumerate(digits[:-5:-1]))
