"""Whether the fillers of two reports agree."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence

from gleanery.language import names, namesakes
from gleanery.language.english import EMPTY_NOUNS
from gleanery.language.hierarchy import PARTIES, root_of_noun
from gleanery.language.mentions import Mention
from gleanery.miners.columns.slots import SUM
from gleanery.miners.events.reports import Cells
from gleanery.miners.events.settings import SETTINGS

_NUMERAL = re.compile(r"\d[\d,.]*")


def is_same(first: Mention, second: Mention) -> bool:
    if first.key == second.key:
        return True
    if first.type == second.type == "Money":
        (one, ours), (other, theirs) = _sum(first), _sum(second)
        return bool(one) and one == other and not (ours and theirs)
    if first.form == second.form == "name":
        return names.shortens(first.text, second.text) or names.shortens(second.text, first.text)
    return (
        first.form == second.form == "phrase"
        and bool(first.value)
        and first.value == second.value
        and (first.type == second.type or "Number" in (first.type, second.type))
    )


def any_same(first: Iterable[Mention], second: Collection[Mention]) -> bool:
    return any(is_same(one, other) for one in first for other in second)


def contradict(first: Sequence[Mention], second: Sequence[Mention]) -> bool:
    """Whether the reader gave two reports things that have nothing in common: two side effects.

    Descriptions of a party are left aside, since "gunmen" and "the attackers" may be the same.
    """

    def words(cell: Sequence[Mention]) -> set[str]:
        read = (m for m in cell if 0 < m.chance < 1 and m.type not in ("Money", "Date"))
        things = (m for m in read if m.form == "name" or root_of_noun(m.head) not in PARTIES)
        return {word for m in things if m.head not in EMPTY_NOUNS for word in m.key}

    ones, others = words(first), words(second)
    return bool(ones and others) and not any_same(first, second) and ones.isdisjoint(others)


def names_differ(first: Sequence[Mention], second: Sequence[Mention]) -> bool:
    """Whether they name different things, also inside a phrase: Leeds police, Houston police."""
    if any_same(first, second):
        return False
    if are_named(first) and are_named(second):
        return True
    ones, others = (
        {word for m in cell for word in namesakes.names_in(f"the {m.text}")}
        for cell in (first, second)
    )
    return bool(ones and others) and ones.isdisjoint(others)


def are_named(mentions: Iterable[Mention]) -> bool:
    return any(mention.form == "name" for mention in mentions)


def sums_differ(first: Cells, second: Cells) -> bool:
    ones, others = ([m for m in cells.get(SUM, ()) if m.value] for cells in (first, second))
    return bool(ones and others) and not any_same(ones, others)


def dates_differ(first: Iterable[Mention], second: Iterable[Mention]) -> bool:
    ones, others = ([m.value for m in side if isinstance(m.value, str)] for side in (first, second))
    agree = any(a.startswith(b) or b.startswith(a) for a in ones for b in others)
    return bool(ones and others) and not agree


def sums_are_apart(first: Cells, second: Cells) -> bool:
    """Whether they differ by more than rounding. Only the first of `second` counts."""
    pairs = ((one, other) for one in first.get(SUM, ()) for other in second.get(SUM, ())[:1])
    return sums_differ(first, second) and not any(may_be_one_sum(*p, True) for p in pairs)


def may_be_one_sum(first: Mention, second: Mention, same_news: bool) -> bool:
    """Whether one is the other, rounded as it is written. In the `same_news`, it may also be
    rounded to one digit, or be in another currency."""
    (one, ours), (other, theirs) = _sum(first), _sum(second)
    if not (one and other):
        return first.type == second.type == "Money"
    ratio = max(one, other) / min(one, other)
    if first.type != "Money" or (ours and theirs and ours != theirs):
        return first.type == "Money" and same_news and ratio <= SETTINGS.most_exchange_rate
    digits = min(_digits(first.text), _digits(second.text))
    alike = f"{one:.{digits}g}" == f"{other:.{digits}g}"
    return alike and ratio <= SETTINGS.most_rounding and (same_news or digits > 1)


def _sum(mention: Mention) -> tuple[float | None, object]:
    """Its amount and currency."""
    value = mention.value if isinstance(mention.value, Mapping) else {}
    amount = value.get("amount")
    return amount if isinstance(amount, int | float) else None, value.get("currency")


def _digits(text: str) -> int:
    numeral = _NUMERAL.search(text)
    return sum(map(str.isdigit, numeral[0].lstrip("0."))) if numeral else 1
