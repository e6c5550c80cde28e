"""Precise general patterns, which label a few mentions, and leads for the reader to follow."""

from collections.abc import Iterator

from gleanery.language import clauses
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.seeds import career, family, life, ownership
from gleanery.miners.relations.seeds.scan import SentenceScan
from gleanery.miners.relations.seeds.seed import Seed
from gleanery.miners.relations.words import CUED

__all__ = ["Seed", "find", "leads"]


def find(biography: Biography) -> list[Seed]:
    """In order and without overlap. Where a mention is a link, the seed has the link's offsets."""
    kept: list[Seed] = []
    for number in range(len(biography.sentences)):
        scan = SentenceScan(biography, number)
        found = [*life.find(scan), *family.find(scan), *career.find(scan)]
        for seed in sorted(found, key=lambda seed: -seed.confidence):
            if not any(
                seed.start < each.end and each.start < seed.end for each in kept[-len(found) :]
            ):
                kept.append(seed)
    return sorted(kept)


def leads(biography: Biography, number: int) -> Iterator[tuple[int, str]]:
    """Where a sentence says that the subject has a relation, whatever its object: "his sons"."""
    scan = SentenceScan(biography, number)
    found = [(at, kin.relation(None)) for at, kin, _ in family.relatives(scan)]
    for at, token in enumerate(scan.tokens):
        cued = [CUED[word] for word in (token.lemma, *scan.word(at).split()) if word in CUED]
        verb = token if token.is_verb else clauses.governor(token)
        if cued and (not verb or ownership.is_fact(scan, verb)) and scan.word(at - 1) != "honorary":
            found.append((at, cued[0]))
    return ((scan.sentence.source(scan[at].start, scan[at].end)[1], name) for at, name in found)
