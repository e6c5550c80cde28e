"""Which part of a list's entries is the position, whether or not its words are known."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.language.gazetteer import is_given_name
from gleanery.language.hierarchy import BY_HEAD
from gleanery.language.lexicon import is_common, lemma
from gleanery.language.person_names import parse
from gleanery.miners.people import positions, words
from gleanery.miners.people.contacts import is_named_after
from gleanery.miners.people.entries import Entry
from gleanery.miners.people.fields import Place, fields
from gleanery.miners.people.sections import column_name

LEAST_KNOWN = 0.15
"""The share of a column's values that must be known posts, for it to be sure."""
_PLAIN = re.compile(r"(?:\d\.? ?)?[^\W\d_](?:[^\W\d_]|[ &/.'’-]){2,70}")
_ABSTRACT = re.compile(r"(?:ics?|ogy|ing|ion|ence|ity|ment|day)$")


class Column(NamedTuple):
    """What the entries of a list have in one place, where that is a few plain words."""

    is_doubtful: bool
    """Whether only its place beside the names speaks for it."""
    distance: float
    is_before: bool
    known: int
    values: dict[Entry, Evidence]


def role_column(entries: Sequence[Entry]) -> Column | None:
    """The nearest column that has known posts in it, or else one that stands beside the names."""
    placed: defaultdict[Place, dict[Entry, Evidence]] = defaultdict(dict)
    for entry, own in zip(entries, fields(entries), strict=True):
        for place, value in own.items():
            if place.part == 1 and (plain := _plain(entry, value)):
                placed[place][entry] = plain
    full = (_column(*each) for each in placed.items() if len(each[1]) >= max(2, len(entries) / 2))
    # Where two columns give the same lines to neighbouring names, the one with more of them holds.
    columns: list[Column] = []
    for column in sorted(filter(None, full), key=lambda c: (-c.known, -len(c.values), c.is_before)):
        if all(set(column.values.values()).isdisjoint(c.values.values()) for c in columns):
            columns.append(column)
    return min(columns, key=lambda column: column[:3], default=None)


def _column(place: Place, values: dict[Entry, Evidence]) -> Column | None:
    entry, last = [*values.items()][-1]
    page = entry.spot.page
    top = column_name(page, page.element_around(last.start, last.end)) if place.line else []
    is_header = top and top[0].start < min(each.above for each in values)
    label = place.label or (top[0].folded if is_header else "")
    marks = fold(place.slot.rpartition(">")[2]).replace("title", "")
    known = sum(positions.is_post(value.quote) for value in values.values())
    others = sum(_is_other(value.quote, each) for each, value in values.items())
    is_known = known >= max(LEAST_KNOWN * len(values), others)
    is_sure = is_known or words.ROLE.search(f"{label} {marks}")
    is_other = 3 * others > len(values) or is_common(label.rpartition(" ")[2])
    distance = median(abs(page.line_at(v.start) - each.spot.line) for each, v in values.items())
    if not is_sure and (distance > 1 or is_other):
        return None
    return Column(not is_sure, distance, place.side == "before", known, values)


def _plain(entry: Entry, value: Evidence) -> Evidence | None:
    """The value up to a word such as "at", unless it is prose, a street or a link of its own."""
    page, text = entry.spot.page, positions.head(value.quote)
    link = page.element_around(value.start, value.end).within("a", "button")
    line = page.lines[page.line_at(value.start)]
    is_prose = line.end - line.start > 60 and re.search(r"[a-z]{3}\.(?: |$)", page.of(line))
    is_street = re.fullmatch(r" \d", value.quote[len(text) :])
    is_apart = is_prose or is_street or (link and not link.start <= entry.spot.start < link.end)
    is_plain = not is_apart and _PLAIN.fullmatch(text) and positions.is_phrase(text)
    return page.evidence(value.start, value.start + len(text)) if is_plain else None


def _is_other(text: str, entry: Entry) -> bool:
    """Whether it is a person's name or account, an employer, a place or a subject."""
    name, folded = parse(text), fold(text)
    last = lemma(re.split(" (?:of|for) ", folded)[0].rpartition(" ")[2], "noun")
    is_thing = words.INSTITUTION.search(folded) or _ABSTRACT.search(last) or last in BY_HEAD
    is_name = is_named_after(text, entry.spot.name) or (name and is_given_name(name.given[0]))
    return bool(is_thing or is_name) and not positions.is_post(text)
