"""Which labels name a class: their spelling, their nesting, and the empty ones."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from statistics import fmean, median
from typing import NamedTuple

from gleanery.miners.classes import variants, words
from gleanery.miners.classes.beliefs import Support, fit
from gleanery.miners.classes.phrasebook import Phrasebook
from gleanery.miners.classes.settings import SETTINGS

Members = Mapping[int, Sequence[Support]]


class Group(NamedTuple):
    """The pairs of one label."""

    label: str
    head: str
    modifiers: tuple[str, ...]
    members: Members


def key(modifiers: Iterable[str], head: str) -> str:
    return variants.key(" ".join([*modifiers, head]))


def groups(head: str, members: Members) -> Iterator[Group]:
    """The head by itself, and each longer label. "Tarn river birds" are also "river birds"."""
    supports = [support for own in members.values() for support in own]
    spelled = Counter(support.label.written for support in supports if support.label.written)
    noun = spelled.most_common(1)[0][0] if spelled else words.plural(head)
    yield Group(noun, head, (), members)
    whole: defaultdict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for support in supports:
        if modifiers := support.label.modifiers:
            whole[key(modifiers, head)][modifiers] += 1
    found: dict[str, dict[int, list[Support]]] = {each: {} for each in whole}
    for phrase, own in members.items():
        for support in own:
            for at in range(len(modifiers := support.label.modifiers)):
                if (ending := key(modifiers[at:], head)) in found:
                    found[ending].setdefault(phrase, []).append(support)
    for each, spellings in whole.items():
        modifiers = spellings.most_common(1)[0][0]
        yield Group(" ".join([*modifiers, noun]), head, modifiers, found[each])


def broader(group: Group) -> list[str]:
    """The keys of the labels that it would nest in, the nearest first."""
    return [key(group.modifiers[at:], group.head) for at in range(1, len(group.modifiers) + 1)]


def is_empty(group: Group) -> bool:
    """Whether the label's words name no kind of thing."""
    if group.head not in words.EMPTY_NOUNS:
        return False
    return group.head not in (words.NARROWED if group.modifiers else words.DOUBTFUL)


def coherence(book: Phrasebook, phrases: Collection[int]) -> float:
    """The mean share of a phrase's neighbours that are in the class, of those that could be."""
    has = dict.fromkeys(phrases, 1.0)
    shares = [fit(book, phrase, has)[0] for phrase in phrases if book.near.of(phrase)]
    room = min(max(len(shares) - 1, 1) / SETTINGS.neighbours, 1)
    return min(sum(shares) / len(shares) / room, 1) if shares else 0.0


def is_scattered(book: Phrasebook, phrases: Collection[int]) -> bool:
    """The paper's K filter. It judges common nouns only, since most names are too rare to meet."""
    nouns = [phrase for phrase in phrases if book.near.of(phrase) and book.text(phrase).islower()]
    clusters = {book.clusters[phrase] for phrase in nouns}
    return len(clusters) >= SETTINGS.k and coherence(book, phrases) < SETTINGS.least_coherence


def is_jumble(book: Phrasebook, members: Members) -> bool:
    """Whether a label only listed a few things of different shapes, none of them twice."""
    if any(s.claim.statement.pattern == "headed list" for own in members.values() for s in own):
        return False  # A list's lines have capitals whatever they are.
    names = fmean(not book.text(phrase).islower() for phrase in members)
    repeated = any(len(supports) > 1 for supports in members.values())
    mixed = max(names, 1 - names) < SETTINGS.one_shape
    return mixed and not repeated and len(members) < SETTINGS.established


def outliers(book: Phrasebook, phrases: Collection[int]) -> set[int]:
    """The J filter for a close-knit class: phrases with far fewer peers in it than is usual."""
    has = dict.fromkeys(phrases, 1.0)
    fits = {phrase: fmean(fit(book, phrase, has)) for phrase in phrases if book.near.of(phrase)}
    usual = median(fits.values()) if len(fits) >= SETTINGS.large else 0
    least = usual * SETTINGS.outlier if usual >= SETTINGS.close_knit else 0
    return {phrase for phrase, own in fits.items() if own < least}


def strangers(book: Phrasebook, members: Members) -> set[int]:
    """The few hardly mentioned phrases of a class whose others are all well known.

    Such a class, like the metals, has no long tail, so one statement is more often a slip.
    """
    if len(members) < SETTINGS.large:
        return set()
    least = SETTINGS.faint * median(book.mentions[phrase] for phrase in members)
    faint = [phrase for phrase in members if book.mentions[phrase] < least]
    once = {p for p in faint if len({s.claim.statement.doc for s in members[p]}) == 1}
    return once if len(once) <= SETTINGS.shortest_tail * len(members) else set()
