"""From all that is claimed for a cell to its values."""

import math
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from gleanery.core.facts import Value
from gleanery.language import names
from gleanery.miners.columns.headings import Heading
from gleanery.miners.profiles.offers import Offer
from gleanery.miners.profiles.settings import SURE
from gleanery.miners.profiles.statements import Statement

LEAST = 0.05
"""A less likely claim is no vote, and no evidence."""
_TWO_NAMES = re.compile(r"\S+ [^,]+ and \S+ [^,]+")
_SEPARATOR = re.compile(r",? and |, (?!(?:Inc|Ltd|LLC|Jr)\b)")


class Claim(NamedTuple):
    value: Value
    chance: float

    @property
    def voice(self) -> object:
        """The claims of one voice are not independent: a document as one miner reads it."""
        source = "".join(self.value.found_by[:1]).partition(":")[0]
        return self.value.evidence[0].doc, source.replace("pattern", "reader")


def of_offers(offers: Iterable[Offer], heading: Heading) -> Iterator[Claim]:
    for offer in (each for each in offers if each.chance >= LEAST):
        own = offer.mention
        entity = own.text if own.form == "name" else None
        value = Value(own.text, own.type, own.evidence, own.value, entity, found_by=own.found_by)
        # The parser takes "Tarn Trust and Alder Mining Ltd" for one name.
        is_pair = entity and heading.is_plural and _TWO_NAMES.fullmatch(own.text)
        yield from (Claim(each, offer.chance) for each in (_members(value) if is_pair else [value]))


def of_statements(
    statements: Iterable[Statement], links: Mapping[str, float], heading: Heading
) -> Iterator[Claim]:
    """`links` has, for some labels, the chance that they mean this column."""
    for each in statements:
        if each.value and (link := links.get(each.label)):
            is_list = each.is_written and heading.is_plural and not each.value.value
            values = _members(each.value) if is_list else [each.value]
            yield from (Claim(value, link * each.chance) for value in values)


def _members(value: Value) -> Iterator[Value]:
    """Those of a written list, each with its own words as evidence."""
    place, at = value.evidence[0], 0
    parts = value.text.split(";") if ";" in value.text else _SEPARATOR.split(value.text)
    for part in filter(None, map(str.strip, parts)):
        member = replace(value, text=part, entity=value.entity and part)
        if (start := place.quote.find(part, at)) < 0:
            yield member
            continue
        at = start + len(part)
        own = replace(place, start=place.start + start, end=place.start + at, quote=part)
        yield replace(member, evidence=(own,))


def links(
    cells: Iterable[tuple[Sequence[Statement], Sequence[Claim]]], name: str
) -> dict[str, float]:
    """The labels that mean a column: by their words, or since the reader finds the same values."""
    agreed: defaultdict[str, list[bool]] = defaultdict(list)
    called = set()
    for statements, claims in cells:
        called |= {each.label for each in statements if each.is_called(name)}
        sure = [claim.value for claim in claims if claim.chance >= SURE]
        for label in {each.label for each in statements} if sure else ():
            own = (each.value for each in statements if each.label == label and each.value)
            agreed[label].append(any(is_same(value, other) for value in own for other in sure))
    rates = {label: sum(own) / (len(own) + 1) for label, own in agreed.items()}
    return {label: rate for label, rate in rates.items() if rate > 0.5} | dict.fromkeys(called, 1)


def rivals(rows: Iterable[Sequence[Statement]], name: str) -> set[str]:
    """The labels that mean something else, since a row has another value under the column's own:
    "Weight" beside "Shipping weight"."""
    found: set[str] = set()
    for row in rows:
        filled = [(each, each.value) for each in row if each.value]
        own = [value for each, value in filled if each.is_called(name)]
        others = (each for each, value in filled if not any(is_same(value, v) for v in own))
        found.update(each.label for each in others if own)
    return found


def outside(
    claims: Iterable[Claim], row: Iterable[Statement], labels: Collection[str]
) -> Iterator[Claim]:
    """The claims whose words are no value under one of the labels."""
    values = (each.value for each in row if each.label in labels and each.value)
    taken = [place for value in values for place in value.evidence]
    return (each for each in claims if not any(map(each.value.evidence[0].overlaps, taken)))


def is_same(one: Value, other: Value) -> bool:
    """Whether they say the same, or one says less: "1911" and "2 May 1911"."""
    if isinstance(one.value, str) and isinstance(other.value, str):
        return one.value.startswith(other.value) or other.value.startswith(one.value)
    if one.value and other.value:
        return one.value == other.value
    few, many = sorted((set(names.key(each.text)) for each in (one, other)), key=len)
    return bool(few) and few <= many and 3 * len(few) >= len(many)


def count(claims: Iterable[Claim]) -> list[Claim]:
    """One for each value, the likeliest first. Voices that agree make it likelier."""
    groups: list[list[Claim]] = []
    for claim in sorted(claims, key=lambda claim: -claim.chance):
        same = (own for own in groups if is_same(_fullest(own), claim.value))
        if group := next(same, None):
            group.append(claim)
        else:
            groups.append([claim])
    return sorted(map(_joined, groups), key=lambda claim: -claim.chance)


def apart(row: Mapping[str, Sequence[Claim]]) -> dict[str, list[Claim]]:
    """Words that the reader gave to two columns count half in the one that is less sure of them."""
    surest: defaultdict[object, float] = defaultdict(float)
    for claim in (claim for cell in row.values() for claim in cell):
        for place in claim.value.evidence:
            surest[place] = max(surest[place], claim.chance)

    def weighed(claim: Claim) -> Claim:
        is_guess = all(way.startswith(("reader", "pattern")) for way in claim.value.found_by)
        is_taken = is_guess and surest[claim.value.evidence[0]] > claim.chance
        return claim._replace(chance=claim.chance / 2) if is_taken else claim

    return {name: sorted(map(weighed, cell), key=lambda c: -c.chance) for name, cell in row.items()}


def _fullest(group: Sequence[Claim]) -> Value:
    """The likeliest wording, unless another gives more of a date."""
    dates = (claim.value for claim in group if isinstance(claim.value.value, str))
    return max(dates, key=lambda value: len(str(value.value)), default=group[0].value)


def _joined(group: Sequence[Claim]) -> Claim:
    best = _fullest(group)
    voices: defaultdict[object, list[Claim]] = defaultdict(list)
    for claim in group:
        voices[claim.voice].append(claim)
    values = [best, *(own[0].value for own in voices.values())]
    value = replace(
        best,
        evidence=tuple(dict.fromkeys(place for each in values for place in each.evidence)),
        found_by=tuple(dict.fromkeys(way for each in values for way in each.found_by)),
    )
    # Voices share the reader's mistakes, so each further one counts half.
    chances = (min(sum(claim.chance for claim in own), 0.97) for own in voices.values())
    first, *others = sorted(chances, reverse=True)
    return Claim(value, 1 - (1 - first) * math.prod(1 - chance / 2 for chance in others))
