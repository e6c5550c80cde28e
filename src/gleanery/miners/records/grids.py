"""Where a table's cells stand, and which are the headers of their rows and columns."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from gleanery.core.pages import Element, Page
from gleanery.miners.records.spelling import shape

_WIDEST_SPAN, _ROWS_READ = 50, 20


class Place(NamedTuple):
    number: int
    row: Mapping[int, Element]
    """The cell in each column, with those that reach down from above."""
    headers: Mapping[int, Element]
    is_header: bool


def places(page: Page, table: Element) -> Iterator[tuple[Element, Place]]:
    rows = [row for part in table.children for row in part.children if row.tag == "tr"]
    grid: list[dict[int, Element]] = [{} for _ in rows]
    headers: Mapping[int, Element] = {}
    for height, row in enumerate(rows):
        numbers, number = {}, 1
        for cell in row.children:
            numbers[cell] = number = next(n for n in count(number) if n not in grid[height])
            for below in grid[height : height + _span(cell, "rowspan")]:
                below |= dict.fromkeys(range(number, number + _span(cell, "colspan")), cell)
        filled = [cell for cell in numbers if cell.end > cell.start]
        is_header = len(numbers) > 1 and bool(filled) and all(c.tag == "th" for c in filled)
        if len(filled) > 1 and not height and not is_header:
            is_header = bool(row.within("thead")) or _stands_out(page, row, rows[1:_ROWS_READ])
        headers = grid[height] if is_header else headers
        for cell, number in numbers.items():
            yield cell, Place(number, grid[height], headers, is_header)


def _span(cell: Element, name: str) -> int:
    given = cell.attributes.get(name, "").strip()
    return max(1, min(int(given), _WIDEST_SPAN)) if given.isdecimal() and len(given) < 5 else 1


def _stands_out(page: Page, first: Element, others: Sequence[Element]) -> bool:
    """Whether a row has only words, and alone is bold or has words where others have figures."""
    rows = [row.children for row in (first, *others) if len(row.children) == len(first.children)]
    columns = [[shape(page.of(cell)[:50]) for cell in own] for own in zip(*rows, strict=True)]
    inner = ([page.element_around(cell.start, cell.end) for cell in own] for own in rows)
    bold = [all(each.within("b", "strong") for each in own) for own in inner]
    is_named = any(top == "words" not in rest and {*rest} != {"sign"} for top, *rest in columns)
    is_worded = len(rows) > 2 and all(own[0] in ("words", "sign") for own in columns)
    return is_worded and (is_named or (bold[0] and not bold[-1]))
