"""Where a value starts and ends, as its table's examples have it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from gleanery.language import phrases
from gleanery.language.tree import Sentence, Token
from gleanery.miners.columns import answers, regression
from gleanery.miners.columns.regression import Features, Numbers
from gleanery.miners.events import fitted
from gleanery.miners.events.offers import Offers
from gleanery.miners.events.settings import SETTINGS

Cell = tuple[int, int]
"""A row and a column of the offers."""
Span = tuple[int, int]
_SIDES = ("start", "end")


class Edge(NamedTuple):
    """One place where a value could start or end."""

    offset: int
    signs: Features
    is_untaught: bool


def choose(
    cells: Sequence[Cell], shown: Mapping[Cell, Span], offers: Offers, chances: Numbers, say: float
) -> list[Span]:
    """The span of each cell. `say` is how far the examples outweigh the untaught miner."""
    every = [*shown, *cells]
    sets = [edges(cell, side, offers, chances) for cell in every for side in (0, 1)]
    if not sets:
        return []
    flat = [edge for own in sets for edge in own]
    numbers = np.repeat(np.arange(len(sets)), list(map(len, sets)))
    weights = fitted.WEIGHTS["edge"]
    odds = np.array([sum(weights.get(n, 0) * size for n, size in e.signs.items()) for e in flat])
    odds += (1 - say) * SETTINGS.untaught_edge * np.array([edge.is_untaught for edge in flat])
    columns = np.array([column for _, column in every])[numbers // 2]
    features = SETTINGS.edge_scale * regression.matrix(edge.signs for edge in flat)
    features = regression.by_group(features, columns, 1)
    offsets = (offset for span in shown.values() for offset in span)
    right = np.array([r for own, at in zip(sets, offsets, strict=False) for r in nearest(own, at)])
    known = slice(len(right))
    learned = regression.choice(features[known], odds[known], right, numbers[known])
    shares = iter(regression.shares(odds + features @ learned, numbers).tolist())
    middles = [_middle(own, [next(shares) for _ in own]) for own in sets][2 * len(shown) :]
    return list(zip(middles[::2], middles[1::2], strict=True))


def nearest(own: Sequence[Edge], offset: int) -> list[float]:
    """1 for the edge that is closest to the offset, and 0 for the others."""
    best = min(own, key=lambda edge: abs(edge.offset - offset))
    return [float(edge is best) for edge in own]


def _middle(own: Sequence[Edge], shares: Sequence[float]) -> int:
    """The median, which is seldom far from the right edge."""
    return own[min(int(np.searchsorted(np.cumsum(shares), 0.5)), len(own) - 1)].offset


def edges(cell: Cell, side: int, offers: Offers, chances: Numbers) -> list[Edge]:
    """The starts (0) or ends (1) that the parser or the reader suggest, from the head outwards."""
    (cue, token, _), column = offers.phrases[cell[0]], cell[1]
    sentence, rows = cue.clause.sentence, offers.rows[cue]
    at = sentence.tokens.index(token)
    outward = sentence.tokens[at + 1 :] if side else sentence.tokens[:at][::-1]
    found: defaultdict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for name, span, size in _suggested(cell, offers):
        if span[0] <= token.start < span[1]:
            found[span[side]][name] += size
    whole = {token, *token.descendants()}
    kind = "verb" if token.is_verb else "name" if token.name or token.value else "phrase"
    own = []
    for offset in sorted(found, reverse=not side):
        inside = [t for t in outward if (t.end <= offset if side else t.start >= offset)]
        links = [t for t in inside if t.head is token]
        rivals = chances[[rows[t] for t in inside if t in rows]].max(axis=0, initial=0).tolist()
        rivals[column] = 0
        signs = found[offset] | {
            "reader": 2 * math.sqrt(found[offset]["reader"]),
            f"{kind}'s length": math.log1p(len(inside)),
            f"at {outward[len(inside)].tag if len(inside) < len(outward) else '.'}": 1,
            "past the cue": cue.clause.token in inside,
            "past its phrase": not whole.issuperset(inside),
            "past a comma": any(t.tag == "," for t in inside),
            "past another column's value": 2 * max(rivals),
            **{f"with {t.dep}": 1 for t in links},
            **{f"with {t.lemma}": 1 for t in links if t.dep == "prep"},
        }
        named = {f"{_SIDES[side]}: {name}": size for name, size in signs.items() if size}
        own.append(Edge(offset, named, "untaught" in signs))
    return own


def _suggested(cell: Cell, offers: Offers) -> Iterator[tuple[str, Span, float]]:
    (cue, token, _), column = offers.phrases[cell[0]], cell[1]
    sentence = cue.clause.sentence
    yield "head", (token.start, token.end), 1
    yield "subtree", _trimmed(sentence, _reach(token)), 1
    for start, end in (_reach(c) for c in token.children if c.dep not in ("punct", "cc")):
        yield "branch", _trimmed(sentence, (min(start, token.start), max(end, token.end))), 0
    if token.is_noun and not (token.name or token.value):
        yield "phrase", phrases.extent(token, True), 1
        yield "short phrase", phrases.extent(token, False), 1
    if proposal := offers.proposals.get((cue, token, column)):
        yield "untaught", sentence.offsets(proposal.mention.evidence[0]), 1
    if reply := offers.surveys[column].replies.get(cue):
        own = [each for each in reply.spans if each[0] <= token.start < each[1]]
        total = sum(share for *_, share in own) + 0.05
        for start, end, share in own:
            yield "reader", _trimmed(sentence, (start, end)), share / total


def _reach(token: Token) -> Span:
    below = [token, *token.descendants()]
    return min(t.start for t in below), max(t.end for t in below)


def _trimmed(sentence: Sentence, span: Span) -> Span:
    tokens = answers.within(sentence, *span)
    return (tokens[0].start, tokens[-1].end) if tokens else span
