"""Step 2 of Figure 2: a sparse vector of the contexts in which each phrase occurs."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, vstack

from gleanery.core.documents import MarkedUp
from gleanery.core.plain import Plain
from gleanery.miners.classes.settings import SETTINGS
from gleanery.miners.classes.survey import Survey
from gleanery.miners.classes.tokens import TOKEN

if TYPE_CHECKING:
    from gleanery.store.scratch import Cells, Scratch

Codes = NDArray[np.uint64]
Numbers = NDArray[np.signedinteger[Any]]

LONGEST_PHRASE = 8
"""In tokens."""
MOST_MENTIONS = 40
"""Of one phrase in one batch. A common word's vector gains nothing from more."""
CONTEXTS = ((-1,), (1,), (-2, -1), (1, 2), (-1, 1), (-3, -2, -1))
"""The places of the tokens that make each feature, before and after the phrase."""
FEWEST_SHARERS = 3
"""A context that fewer phrases have is a quirk of one sentence."""
_MIX = np.uint64(0x9E3779B97F4A7C15)
_MARGIN = 8
_COLUMNS = 2**31 - 1


class ContextCounts(NamedTuple):
    cells: "Iterator[Cells]"
    """From disk, with a row for each context and a column for each phrase."""
    mentions: Numbers


def collect(survey: Survey, phrases: Sequence[str]) -> ContextCounts:
    """Where phrases overlap, only the longest is mentioned."""
    codes = np.fromiter(survey.each(_code, phrases), np.uint64)
    order = np.argsort(codes, kind="stable")
    mentions = np.zeros(len(phrases), dtype=np.int64)

    def tables() -> Iterator[Sequence[Numbers]]:
        work = partial(_count, codes[order])
        for cells, seen, times in survey.map(work, "Collecting contexts") if phrases else ():
            mentions[order[seen]] += times
            yield cells

    cells = survey.scratch.sum(tables(), _COLUMNS)
    return ContextCounts((each._replace(columns=order[each.columns]) for each in cells), mentions)


def _word_code(word: str) -> int:
    data = word.encode(errors="replace")
    return crc32(data) << 32 | crc32(data[::-1], 1)


def _code(phrase: str) -> int:
    code = 0
    for word in TOKEN.findall(phrase):
        code = (code * int(_MIX) + _word_code(word)) % 2**64
    return code


def _count(phrases: Codes, batch: Sequence[MarkedUp]) -> tuple[Sequence[Numbers], Numbers, Numbers]:
    """The cells that count (context, phrase), and the phrases with their mentions."""
    words = [""] * _MARGIN
    for source in batch:
        words += TOKEN.findall(Plain(source.text).text)
        words += [""] * _MARGIN
    numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
    text = np.fromiter(map(numbers.__getitem__, words), np.int64, len(words))
    exact = np.array([_word_code(word) for word in numbers], dtype=np.uint64)[text]
    folded = np.array([_word_code(_plain(word)) for word in numbers], dtype=np.uint64)[text]
    capital = np.array([word[:1].isupper() for word in numbers])[text]
    rows, starts, ends = _matches(phrases, exact)
    # "York" is not mentioned in "York Harbour".
    whole = ~(capital[ends - 1] & capital[ends])
    rows, starts, ends = rows[whole], starts[whole], ends[whole]
    times = np.bincount(rows, minlength=len(phrases))
    order = np.argsort(rows, kind="stable")
    rank = np.arange(len(rows)) - (np.cumsum(times) - times)[rows[order]]
    step = -(-times // MOST_MENTIONS)
    kept = order[rank % step[rows[order]] == 0]
    rows, starts, ends = rows[kept], starts[kept], ends[kept]
    features = []
    for kind, around in enumerate(CONTEXTS, 1):
        code = np.full(len(rows), kind, dtype=np.uint64)
        for place in around:
            code = (code + folded[starts + place if place < 0 else ends + place - 1]) * _MIX
        features.append((code >> np.uint64(32)).astype(np.int64) % _COLUMNS)
    places = np.concatenate(features) << 32 | np.tile(rows, len(CONTEXTS))
    cells, counts = np.unique(places, return_counts=True)
    seen = np.flatnonzero(times)
    return [each.astype(np.int32) for each in (cells >> 32, cells, counts)], seen, times[seen]


def _plain(word: str) -> str:
    return "0" * min(len(word), 4) if word[:1].isdigit() else word.lower()


def _matches(phrases: Codes, text: Codes) -> tuple[Numbers, Numbers, Numbers]:
    """The phrase, start and end of each match that lies in no earlier or longer one."""
    size = len(text) - _MARGIN
    rows, lengths = np.zeros(size, dtype=np.int64), np.zeros(size, dtype=np.int64)
    code = np.zeros(size, dtype=np.uint64)
    sieve = np.zeros(2**24, dtype=bool)
    sieve[phrases * _MIX >> np.uint64(40)] = True
    for length in range(1, LONGEST_PHRASE + 1):
        code = code * _MIX + text[length - 1 : size + length - 1]
        likely = np.flatnonzero(sieve[code * _MIX >> np.uint64(40)])
        places = np.searchsorted(phrases, code[likely]).clip(max=len(phrases) - 1)
        hit = phrases[places] == code[likely]
        rows[likely[hit]], lengths[likely[hit]] = places[hit], length
    starts = np.flatnonzero(lengths)
    ends = starts + lengths[starts]
    free = ends > np.concatenate([[0], np.maximum.accumulate(ends)])[:-1]
    return rows[starts[free]], starts[free], ends[free]


def weigh(contexts: "Iterable[Cells]", merging: csr_array, scratch: "Scratch") -> csr_array:
    """Unit vectors of discounted mutual information, one for each column of `merging`.

    That has a row for each phrase that was counted.
    """
    totals = []

    def by_vector() -> Iterator[Sequence[Numbers]]:
        first = 0
        for cells in contexts:
            counts = _rows(cells, merging.shape[0])
            counts = counts[np.diff(counts.indptr) >= FEWEST_SHARERS] @ merging
            totals.append(counts.sum(axis=1))
            turned = counts.T.tocsr().tocoo()
            yield turned.row, turned.col + first, turned.data.astype(np.int32)
            first += counts.shape[0]

    parts = scratch.sum(by_vector(), merging.shape[1])
    # The power keeps a rare context from outweighing all others.
    by_column = np.concatenate([*totals, np.zeros(1, np.float32)]) ** 0.75
    total = max(by_column.sum(), 1)
    sizes = np.zeros(merging.shape[1] + 1, np.int32)
    blocks = [csr_array(np.zeros((0, len(by_column)), np.float32))]
    for cells in parts:
        counts = _rows(cells, len(by_column))
        expected = np.repeat(counts.sum(axis=1), np.diff(counts.indptr)) * by_column[counts.indices]
        expected /= total
        counts.data = np.log(counts.data / expected).clip(min=0) * counts.data / (counts.data + 1)
        blocks.append(block := strongest(counts, SETTINGS.strongest_features))
        row = np.repeat(np.arange(block.shape[0]), np.diff(block.indptr))
        block.data /= np.sqrt(np.bincount(row, block.data**2))[row]
        sizes[np.unique(cells.rows) + 1] = np.diff(block.indptr)
    vectors = vstack(blocks, format="csr")
    starts = np.cumsum(sizes, dtype=np.int32)
    return csr_array((vectors.data, vectors.indices, starts), (merging.shape[1], len(by_column)))


def _rows(cells: "Cells", width: int) -> csr_array:
    """Only those that have a cell."""
    starts = np.flatnonzero(np.diff(cells.rows, prepend=-1, append=-1)).astype(np.int32)
    parts = cells.counts.astype(np.float32), cells.columns.astype(np.int32), starts
    return csr_array(parts, (len(starts) - 1, width))


def strongest(matrix: csr_array, most: int) -> csr_array:
    """Keeps only the largest values of each row, and of equal ones the leftmost. It is used up."""
    for row in np.flatnonzero(np.diff(matrix.indptr) > most).tolist():
        cells = slice(matrix.indptr[row], matrix.indptr[row + 1])
        values = matrix.data[cells]
        least = np.partition(values, -most)[-most]
        values *= values >= least
        if (excess := np.count_nonzero(values) - most) > 0:
            tied = np.flatnonzero(values == least)
            values[tied[np.argsort(matrix.indices[cells][tied])[-excess:]]] = 0
    matrix.eliminate_zeros()
    thinned = matrix.copy()  # This lets go of the room that the others took.
    thinned.sort_indices()
    return thinned
