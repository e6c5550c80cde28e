"""Rows or pages taken apart into values, each with its slot in the template and its label."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from gleanery.core.folding import WORD, fold
from gleanery.core.pages import Element
from gleanery.miners.looping.repeats import margins, style
from gleanery.miners.records.cells import Cell, Scope
from gleanery.miners.records.rules import whole
from gleanery.miners.records.spelling import CURRENCIES, Span, opening, trim

_DEPTH = 4
"""How many elements above a value tell its slot."""
_REGULAR = 0.6
"""A bare inline tag that fewer rows have is part of the text around it."""
_LABELLED = 0.3
"""Words that this share of the rows have before a value may be its label."""
_LONGEST_LABEL = 40
_FRACTION = re.compile(r"\d[.,]\d")


class Part(NamedTuple):
    cell: Cell
    span: Span
    slot: str
    """The tags down to it, each with its first class or its column."""
    header: str = ""
    label: str = ""

    @property
    def path(self) -> str:
        """Its slot without the classes."""
        return ">".join(step.partition(".")[0] for step in self.slot.split(">"))


def parts_of(rows: Sequence[Scope]) -> dict[Scope, list[Part]]:
    shown = {r: [c for c in r.cells("text") if r.root or not margins(c.element)] for r in rows}
    counts = Counter(s for row in rows for s in {_slot(row, cell.element) for cell in shown[row]})
    regular = {slot for slot, count in counts.items() if count >= _REGULAR * len(rows)}
    texts = {row: list(_texts(row, shown[row], regular)) for row in rows}
    labels = _labels(texts)
    return {row: [*_labelled(row, texts[row], labels), *_unseen(row)] for row in rows}


def _slot(row: Scope, element: Element) -> str:
    steps = []
    for depth, each in enumerate(islice(row.within(element), None if row.root else _DEPTH)):
        if each.tag in ("td", "th") and each is not row.root and (place := row.view.place(each)):
            steps.append(f"td[{place.number}]")
        elif depth < _DEPTH:
            steps.append(".".join(style(each).split(".")[: 1 if each is row.root else 2]))
    return ">".join(reversed(steps))


def _texts(row: Scope, cells: Sequence[Cell], regular: set[str]) -> Iterator[Part]:
    """A row's texts, each with the emphasis, links and signs that belong to it."""
    view, text = row.view, row.view.page.text
    parts: list[Part] = []
    for cell in cells:
        owner, line, said = cell.element, view.line(cell), view.of(cell)
        while owner.parent and owner not in (line.block, row.root) and not owner.classes:
            fills = (owner.start, owner.end) == (owner.parent.start, owner.parent.end)
            if not fills and (_slot(row, owner) in regular or said.endswith(":")):
                break
            owner = owner.parent
        header = view.header(owner) if row.root and row.root.tag == "tr" else ""
        part = Part(cell, (cell.start, cell.end), _slot(row, owner), header)
        if parts and parts[-1].span[1] > line.start:
            last, (start, end) = parts[-1], parts[-1].span
            flows = last.slot == part.slot and owner.start <= start and text[end - 1] != ":"
            is_unit = said in CURRENCIES and text[end - 1].isdigit()
            if text[start:end] in CURRENCIES:
                part = part._replace(span=(parts.pop().span[0], cell.end))
            elif flows or is_unit or _FRACTION.match(text, end - 1):
                part = parts.pop()._replace(span=(start, cell.end))
        parts.append(part)
    done = -1
    for part in parts:
        if part.span[0] >= done and WORD.search(text, *part.span):
            yield (whole_part := part._replace(span=whole(row, part.span)))
            done = whole_part.span[1] if whole_part.span[0] == part.span[0] else done


def _labels(texts: Mapping[Scope, Sequence[Part]]) -> set[tuple[str, str]]:
    """The paths and words that stand before values, where some do so in many rows. If a path has
    several with no colon, they must meet in a row: "Phone" and "Fax" do, "New" and "Used" don't."""
    counts: Counter[tuple[str, str]] = Counter()
    words: defaultdict[str, set[str]] = defaultdict(set)
    sure, marked = set(), set()
    for row, parts in texts.items():
        text, own = row.view.page.text, {("", opening(row.view.of(part.cell))) for part in parts}
        for part, value in pairwise(parts):
            said, holder = text[slice(*part.span)], part.cell.element
            words[part.path].add(fold(said))
            if len(said) < _LONGEST_LABEL and said[0].isalpha() and not part.header:
                label = row.view.label(value.cell)
                is_set = label.close and label.beside and not holder.within("a", "button")
                if label.colon or (is_set and part.slot != value.slot):
                    own.add((part.path, fold(said)))
                    marked |= {(part.path, fold(said))} if label.colon else set()
        counts.update(own)
        sure |= {path for path, count in Counter(path for path, _ in own).items() if count > 1}
    usual = {key for key, n in counts.items() if key[1] and n >= max(2, _LABELLED * len(texts))}
    plain = {key for key in usual if key[0] in ("", *sure) or len(words[key[0]]) == 1}
    return plain | {key for key in marked if key[0] in {path for path, _ in usual & marked}}


def _labelled(row: Scope, parts: Sequence[Part], labels: set[tuple[str, str]]) -> Iterator[Part]:
    """Without the labels, which go to the values after them. A page's first use of one counts."""
    text, label, slot = row.view.page.text, "", ""
    used: Counter[str] = Counter()
    for part in parts:
        (start, end), said = part.span, text[slice(*part.span)]
        is_label = (part.path, fold(said)) in labels
        if is_label or ("", opening(said)) in labels:
            label, slot = said.partition(":")[0], ""
            used[label] += 1
            start = end if is_label else start + len(label) + 1
        elif slot and (part.slot != slot or not part.cell.element.within("a", "li", "dd")):
            label = ""
        start, end = trim(text, start, end)
        if start < end:
            slot = part.slot
            if row.root or not label or used[label] == 1:
                yield part._replace(span=(start, end), label=label.strip())


def _unseen(row: Scope) -> Iterator[Part]:
    """A row's headings, links and attributes. Of a page, only what it declares of its subject."""
    yield from (Part(cell, (cell.start, cell.end), cell.name) for cell in row.headings)
    for cell in [*(row.cells("link") if row.root else ()), *row.cells("datum")]:
        tag, span = cell.element.tag, (cell.start, cell.end)
        is_declared = tag == "script" or "itemprop" in cell.element.attributes
        is_noise = cell.name.startswith("data-") or (tag, cell.name) == ("img", "class")
        is_here = row.view.of(cell).partition("#")[0] == row.view.page.address
        if (is_declared or row.root) and not is_noise and not is_here:
            yield Part(cell, span, "" if tag == "script" else _slot(row, cell.element))
