"""Wrapper induction: from a few known names on a page, the rule that its list of names follows.

A line that is not annotated is no counterexample. Only a line that can't be a name is one.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from itertools import combinations, islice

from gleanery.core.folding import fold
from gleanery.core.pages import Element, Page
from gleanery.miners.looping.repeats import HEADINGS
from gleanery.miners.people.scans import PageScan
from gleanery.miners.people.spots import Spot, column, loose

LEAST_LIKENESS = 0.2
"""Below this, all of a name's words are ordinary ones."""
_GAP = "lines from a name"
_PATH_SHOWN = 3
_MOST_TRIED = 16
"""The conditions, by the seeds that meet them, from which rules are made."""


@dataclass(frozen=True)
class Induction:
    fewest_seeds: int = 3
    """The paper asks for four or five. Two will do where all of a rule's lines can be names."""
    least_purity: float = 0.7
    """The share of a rule's lines that must be able to be names, and different ones."""
    least_seeded: float = 0.25
    """The share of those that must be seeds, so that a few wrong seeds make no rule."""
    most_conditions: int = 2
    """Beside the path. More would only describe the seeds."""


@dataclass(frozen=True, eq=False)
class Wrapper:
    rule: str
    spots: tuple[Spot, ...]
    """The names that start the lines that it matches."""
    purity: float
    is_taught: bool
    """Whether the user vouches for several of its lines."""


def induce(
    scan: PageScan, known: Container[str], settings: Induction, sure: Set[int] = frozenset()
) -> Iterator[Wrapper]:
    """Rules that between them cover the seeds: the lines whose folded name is `known`. The user
    vouches for the `sure` lines, so two of them make a rule however long its list is."""
    firsts = {n: own[0] for n, own in scan.spots.items()}
    seeds = {n for n, spot in firsts.items() if fold(spot.name.full) in known}
    named = {n: s for n, s in firsts.items() if n in seeds or s.name.likeness >= LEAST_LIKENESS}
    alike: defaultdict[str, list[int]] = defaultdict(list)
    for number, line in enumerate(scan.page.lines if len(seeds) > 1 else ()):
        if number in named or number not in scan.outline.headings:
            alike[_path(line.block)].append(number)
    for path, lines in alike.items():
        left = seeds.intersection(lines)
        rules = _rules(scan, lines, named, left, sure, settings) if len(left) > 1 else []
        while rules and left:
            chosen, matched, _ = max(rules, key=lambda rule: (len(left & rule[1]), rule[2]))
            if left.isdisjoint(matched):
                break
            left -= matched
            spots = [named[number] for number in matched & named.keys()]
            purity, set_off = len(spots) / len(matched), [s for s in spots if s.is_set_off]
            spots = set_off if len(set_off) > 0.8 * len(spots) else spots  # "Ada Quill Scholar"
            odd = _odd(scan, spots, (matched | scan.outline.headings.keys()) - named.keys())
            ordered = tuple(sorted([*spots, *odd], key=lambda spot: spot.start))
            rule = ", ".join([_opening(scan, path), *chosen])
            yield Wrapper(rule, ordered, purity, len(matched & sure) > 1)


def _rules(
    scan: PageScan,
    lines: Sequence[int],
    named: dict[int, Spot],
    seeds: set[int],
    sure: Set[int],
    settings: Induction,
) -> list[tuple[tuple[str, ...], set[int], int]]:
    """Each good rule's conditions, lines and gain: its likely names, less its other lines."""
    meeting: defaultdict[str, set[int]] = defaultdict(set)
    for number in lines:
        for condition in _met(scan, number, named.get(number)):
            meeting[condition].add(number)
    useful = [c for c, met in meeting.items() if len(met & seeds) > 1 and len(met) < len(lines)]
    useful = sorted(useful, key=lambda c: -len(meeting[c] & seeds))[:_MOST_TRIED]
    looks, rules = {named[number].look for number in seeds}, []
    spots = filter(None, map(named.get, lines))
    likely = {spot.line for spot in spots if spot.name.likeness >= 0.75 or spot.look in looks}
    for chosen in (c for n in range(settings.most_conditions + 1) for c in combinations(useful, n)):
        matched = set(lines).intersection(*(meeting[condition] for condition in chosen))
        names = [named[number].name.full for number in matched & named.keys()]
        fewest = 2 if len(names) == len(matched) else settings.fewest_seeds
        is_seeded = len(matched & seeds) >= max(fewest, settings.least_seeded * len(names))
        is_pure = len(names) >= settings.least_purity * len(matched)
        if is_pure and len(set(names)) > len(names) / 3 and (is_seeded or len(matched & sure) > 1):
            gain = len(matched & likely) - len(matched - likely)  # A gap is a last resort.
            rules.append((chosen, matched, 0 if _GAP in "".join(chosen) else gain))
    return rules


def _odd(scan: PageScan, names: Sequence[Spot], others: Set[int]) -> Iterator[Spot]:
    """The lines that don't look like names, but are built as most of the names are."""
    usual = Counter(spot.look for spot in names if others)
    for spot in filter(None, (loose(scan.page, number) for number in others)):
        if 2 * usual[spot.look] > len(names) and not scan.outline.is_frame(spot.holder):
            yield spot


def _path(block: Element) -> str:
    return " ".join(element.tag for element in block.lineage())


def _opening(scan: PageScan, path: str) -> str:
    shown = " > ".join(reversed(path.split()[:_PATH_SHOWN]))
    return f"{scan.page.address}: a name starts each line of {shown}"


def _met(scan: PageScan, number: int, spot: Spot | None) -> list[str]:
    above = [f"under “{heading.text}”" for heading in scan.outline.above(number)[:1]]
    gaps = (gap for gap in (2, 3, 4) if number - gap in scan.spots or number + gap in scan.spots)
    return [*conditions(scan.page, number, spot), *above, *(f"{n} {_GAP}" for n in gaps)]


def any_matches(rules: Iterable[str], scan: PageScan, spot: Spot) -> bool:
    """Whether one of some rules, as they are written, finds the name's line."""
    opening = _opening(scan, _path(scan.page.lines[spot.line].block))
    for rule in (each for each in rules if each.startswith(opening)):
        rest = rule.removeprefix(opening)
        for condition in sorted(_met(scan, spot.line, spot), key=len, reverse=True):
            rest = rest.replace(f", {condition}", "", 1)
        if not rest:
            return True
    return False


def conditions(page: Page, number: int, spot: Spot | None) -> list[str]:
    """What a rule can ask of a line, in words."""
    line = page.lines[number]
    found = [] if line.continues else ["not after <br>"]
    if line.start == line.block.start:
        found.append("first in its block")
    if (parent := line.block.parent) and line.start == parent.start:
        found.append(f"first in its <{parent.tag}>")
    if (place := column(line.block)) is not None:
        found.append(f"in column {place}")
    start = spot.start if spot else line.start
    for depth, element in enumerate(page.element_around(start, start + 1).lineage()):
        if element.start >= line.start and element.end <= line.end and element is not line.block:
            found.append(f"in <{element.tag}>")
        found += [f"in .{name}" for name in element.classes if not re.search(r"\d", name)]
        if element is parent or depth > 5:
            break
    named = (each for each in islice(line.block.lineage(), 2, 6) if each.classes)
    found += [f"inside .{each.classes[0]}" for each in islice(named, 1)]
    lead = page.text[line.start : min(line.end, line.start + 40)]
    if label := re.match(r"[^\W\d][^:]{1,30}:|\d+[.)] |[^\w\s]", lead):
        found.append(f"after “{re.sub(r'[0-9]+', 'N', label[0]).strip()}”")
    if spot and (mark := page.text[spot.stop : line.end].strip()[:1]) and not mark.isalnum():
        found.append(f"before “{mark}”")
    if number and len(over := page.of(page.lines[number - 1])) < 30:
        found.append(f"below “{over}”")
    if number and page.element_around(*page.lines[number - 1][:2]).within(*HEADINGS, "b", "strong"):
        found.append("below a bold line")
    return list(dict.fromkeys(found))
