"""Precise general patterns, which label a few mentions, and leads for the reader to follow."""

from collections.abc import Iterator

from gleanery.language import clauses
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.seeds import career, family, life, ownership
from gleanery.miners.relations.seeds.scan import SentenceScan
from gleanery.miners.relations.seeds.seed import Lead, Seed
from gleanery.miners.relations.words import CUED, CUES

__all__ = ["Lead", "Seed", "find", "leads"]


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


def leads(biography: Biography, number: int) -> Iterator[Lead]:
    """In order. A word in a clause that isn't stated as a fact is no lead."""
    scan = SentenceScan(biography, number)
    for at, relation, owner in sorted([*family.leads(scan), *_cued(scan)]):
        _, end = scan.sentence.source(scan[at].start, scan[at].end)
        several = scan[at].is_plural or (relation != "spouse" and scan.word(at + 1) in ("of", "to"))
        yield Lead(end, "" if owner < 0 else relation, owner > 0, several)


def _cued(scan: SentenceScan) -> Iterator[tuple[int, str, int]]:
    for at, token in enumerate(scan.tokens):
        words = [word for word in (token.lemma, *scan.word(at).split()) if word in CUES]
        role = career.is_role(scan, at)
        if not (words or role) or scan.word(at - 1) == "honorary":
            continue
        verb = token if token.is_verb else clauses.governor(token)
        if verb and not ownership.is_fact(scan, verb):
            continue
        who = ownership.owner(scan, token) or (verb and ownership.doer(scan, verb))
        relations = [CUED[word] for word in words if word in CUED]
        owner = 1 if role and ownership.describes(scan, token) else ownership.whose(scan, who)
        yield at, relations[0] if relations else "employer" if role else "", owner
