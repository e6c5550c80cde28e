"""The corpus as the later steps see it: numbered phrases, their peers, and what is said of them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from gleanery.miners.classes import clusters, variants, vectors
from gleanery.miners.classes.peers import Peers
from gleanery.miners.classes.settings import SETTINGS
from gleanery.miners.classes.statements import Statement
from gleanery.miners.classes.survey import Survey

LIST_REACH = 6
"""An item's mates are this many on each side, so a long list costs no more than its length."""


class Claim(NamedTuple):
    statement: Statement
    phrases: tuple[int, ...]


@dataclass(frozen=True)
class Phrasebook:
    numbers: dict[str, int]
    """By `variants.identity`."""
    spellings: list[list[str]]
    """Of each phrase, the one to show first."""
    mentions: list[int]
    claims: list[Claim]
    lists: list[Claim]
    """Those without a label."""
    vectors: csr_array
    near: Peers
    """Each phrase's distributional neighbours."""
    mates: Peers
    """The phrases that it is most often listed with."""
    clusters: list[int]

    def text(self, phrase: int) -> str:
        return self.spellings[phrase][0]

    def find(self, text: str) -> list[int]:
        """The phrases that a user may mean by it, the commonest first."""
        keys = {variants.key(text), variants.key(text.lower()), variants.key(text.title())}
        found = {self.numbers.get(each) for key in keys for each in (key, key.upper())}
        return sorted((n for n in found if n is not None), key=lambda n: (-self.mentions[n], n))


def compile_from(
    survey: Survey, statements: Sequence[Statement], terms: Collection[str], titles: Iterable[str]
) -> Phrasebook:
    """Builds the phrasebook. The user's `terms` get vectors even if no list has them."""
    written = {item.text for statement in statements for item in statement.items}
    pairs = {f"{a.text} and {b.text}": (a, b) for a, b, _ in variants.pairs_with_and(statements)}
    written |= pairs.keys()
    written |= {form for term in terms for form in (term, term.lower())}
    survey = replace(survey, is_private=bool(terms))
    texts = sorted(written | set(survey.each(variants.singular_of, list(written))))
    contexts = vectors.collect(survey, texts)
    seen = dict(zip(texts, contexts.mentions.tolist(), strict=True))
    vouched = set(map(variants.key, pairs)).intersection(map(variants.key, chain(terms, titles)))
    wholes = variants.names_with_and(statements, seen, vouched)

    numbers: dict[str, int] = {}
    rows = [numbers.setdefault(key, len(numbers)) for key in survey.each(variants.identity, texts)]
    number_of = dict(zip(texts, rows, strict=True))
    spellings: list[list[str]] = [[] for _ in numbers]
    for text, row in zip(texts, rows, strict=True):
        if seen[text] or text in written:
            spellings[row].append(text)
    for own in (each for each in spellings if len(each) > 1):
        # A vocabulary has the singular, where the text uses it more than by accident.
        most = max(seen[text] for text in own)
        own.sort(key=lambda t: (t != variants.singular_of(t) or seen[t] * 10 < most, -seen[t], t))
    claims = []
    for statement in statements:
        items = variants.rejoined(statement.items, wholes)
        phrases = dict.fromkeys(number_of[item.text] for item in items)
        claims.append(Claim(statement, tuple(phrases)))

    # Where "A and B" is two names after all, its mentions are theirs.
    shares = [(row, at) for at, row in enumerate(rows)]
    for at, text in enumerate(texts):
        parts = pairs.get(text, ()) if text not in wholes else ()
        shares += [(number_of[part.text], at) for part in parts]
    owners, sources = np.array(shares, dtype=np.int32).reshape(-1, 2).T
    mentions = np.bincount(owners, contexts.mentions[sources], len(numbers)).astype(int)
    listed = np.zeros(len(numbers), dtype=bool)
    listed[[phrase for claim in claims for phrase in claim.phrases]] = True
    listed[[number_of[form] for t in terms for form in (t, t.lower())]] = True
    able = np.flatnonzero(listed & (mentions >= SETTINGS.fewest_mentions))
    chosen = able[np.argsort(-mentions[able], kind="stable")[: int(SETTINGS.vectors * survey.room)]]
    used = np.isin(owners, chosen).astype(np.float32)
    merging = csr_array((used, (sources, owners)), (len(rows), len(numbers)))
    merging.eliminate_zeros()
    weights = vectors.weigh(contexts.cells, merging, survey.scratch)
    near = clusters.neighbours(weights, mentions, survey.pool)
    return Phrasebook(
        numbers,
        spellings,
        mentions.tolist(),
        [claim for claim in claims if claim.statement.labels],
        [claim for claim in claims if not claim.statement.labels],
        weights,
        near,
        _mates(claims, len(numbers)),
        clusters.cluster(near),
    )


def _mates(claims: Iterable[Claim], size: int) -> Peers:
    # A labelled list was also read as a bare one.
    lists = [phrases for _, phrases in dict.fromkeys((c.statement.doc, c.phrases) for c in claims)]
    items = np.fromiter(chain.from_iterable(lists), np.int32)
    owners = np.repeat(np.arange(len(lists)), list(map(len, lists)))
    firsts = {
        gap: np.flatnonzero(owners[:-gap] == owners[gap:]) for gap in range(1, LIST_REACH + 1)
    }
    pairs = np.hstack([items[np.stack([own, own + gap])] for gap, own in firsts.items()])
    ones, others = np.hstack([pairs, pairs[::-1]])
    together = csr_array((np.ones(len(ones)), (ones, others)), (size, size))
    together.data /= np.sqrt(np.sqrt(together.sum(axis=1)))[together.indices]
    return Peers(vectors.strongest(together, SETTINGS.neighbours))
