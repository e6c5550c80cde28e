"""The values in a page's JSON-LD, each with the place in the text that it is about."""

import json
import re
from collections import Counter
from collections.abc import Iterator

from gleanery.core.pages import Datum, Page
from gleanery.miners.records.spelling import Span

_TOKEN = re.compile(r'"((?:[^"\\]|\\.)*+)"( ?:)?|(-?\d[\d.]*)|[{}\[\]]')


def decoded(text: str) -> str:
    try:
        return " ".join(json.loads(f'"{text}"').encode(errors="replace").decode().split())
    except ValueError:
        return text


def leaves(page: Page, block: Datum, at: int) -> Iterator[tuple[str, Span, int]]:
    """Each value's keys, span and place. An entry of an array stands where the page shows one of
    its values, and anything else `at` the block's own place."""
    if block.name != "json-ld":
        yield block.name, (block.at, block.at + len(block.value)), at
        return
    opened: list[tuple[str, str, int]] = []
    found, key = [], ""
    for token in _TOKEN.finditer(page.text, block.at, block.at + len(block.value)):
        if token[2]:
            key = token[1]
        elif token[0] in "{[":
            is_entry = not opened or opened[-1][0] == "["
            opened.append((token[0], key, token.start() if is_entry else opened[-1][2]))
            key = ""
        elif token[0] in "}]":
            opened, key = opened[:-1], ""
        elif opened and not key.startswith("@") and (token[1] or token[3]):
            keys = [name for name in (*(each[1] for each in opened[-3:]), key) if name]
            found.append((".".join(keys), token.span(1 if token[1] else 3), opened[-1][2]))
    holder = next((e for e in block.element.lineage() if e.end > e.start), page.root)
    pieces = page.pieces[page.piece_at(holder.start) : page.piece_at(holder.end) + 1]
    shown = {page.of(piece): piece.start for piece in pieces if piece.start < holder.end}
    texts = [decoded(page.text[slice(*span)]) for _, span, _ in found]
    counts = Counter([*texts, *map(page.of, pieces)])
    anchors: dict[int, int] = {}
    for text, (_, _, entry) in zip(texts, found, strict=True):
        if text in shown and counts[text] == 2:
            anchors.setdefault(entry, shown[text])
    yield from ((name, span, anchors.get(entry, at)) for name, span, entry in found)
