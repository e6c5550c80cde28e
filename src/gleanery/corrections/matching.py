"""Which items a correction means, though they may have been mined again and differently.

An event is the same if it has one of the quoted sentences, mostly the same values and no other
named party; or the same two named parties and no conflicting cell; or all the same values, in the
same document. A record is the same with the same page, first column and most values, or with all
the same values. An item with keys is the same with the same keys.

An added column has no say. A correction of a column that the user named waits while that is absent.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import starmap

from gleanery.core.corrections import Anchor, Correction
from gleanery.core.facts import Fact, Value, places
from gleanery.core.folding import fold
from gleanery.core.rows import Facts
from gleanery.core.sheets import Sheet, Texts
from gleanery.corrections import values
from gleanery.corrections.anchors import TELLING_WORDS
from gleanery.language import names

SAME_SENTENCE = 2
"""The `anchoring` of a row that cites a whole quote. It is more in the quote's own document."""
COMMON = 100
"""A value is common if more items have even its rarest word."""
_DOCUMENT = "\0"
"""Tells a document's id from a word."""


_folded = lru_cache(maxsize=1_000)(fold)


@lru_cache(maxsize=200_000)
def key(text: str) -> tuple[str, ...]:
    """The same for spellings of one name: no letter case, accent, article or legal form."""
    words = (word if word.isascii() and word.isalnum() else fold(word) for word in names.key(text))
    return tuple(words) or (text.strip().casefold(),)


def alike(one: str, other: str) -> bool:
    """They are the same sum or date, however it is written. Or else one is the other with a few
    more words, as another parser might cut it, or is its initials."""
    if one == other:
        return True
    if (first := values.day(one)) and (second := values.day(other)):
        return first.startswith(second) or second.startswith(first)
    if (a := values.amount(one)) and (b := values.amount(other)):
        units = bool(a.units & b.units) or not (a.units and b.units)
        return a.number == b.number and units and (a.words <= b.words or b.words <= a.words)
    short, full = sorted((one, other), key=lambda text: len(key(text)))
    few, many = key(short), key(full)
    if len(few) == 1 and short.isupper() and few[0] not in many:
        return names.shortens(short, full)
    runs = (many[at : at + len(few)] for at in range(len(many) - len(few) + 1))
    return few in runs and re.findall(r"\d+", one) == re.findall(r"\d+", other)


def has(cell: Iterable[Value], text: str) -> bool:
    """Whether a value is like the text: in its words, its entity's name or its resolved date."""
    return any(
        (alike(text, value.text) and _fits_currency(text, value))
        or (value.entity and key(text) == key(value.entity))
        or (isinstance(value.value, str) and alike(text, value.value))
        for value in cell
    )


def _fits_currency(text: str, value: Value) -> bool:
    """A document may have settled which currency the value's bare sign means."""
    currency = value.value.get("currency") if isinstance(value.value, Mapping) else None
    own = values.amount(text) if currency and text != value.text else None
    return not (own and own.units) or currency in own.units


def shares_sum(cells: Texts, fact: Fact) -> bool:
    """Whether the item has a sum or quantity of the cells."""
    return any(
        isinstance(value.value, Mapping) and has([value], text)
        for name, texts in cells.items()
        for text in texts
        for value in fact.fields.get(name, ())
    )


def lacking(table: Sheet, fact: Fact, cells: Texts) -> Texts:
    """Those of the cells that have a value which the item has not."""
    own = table.cells(fact)
    return {
        n: texts for n, texts in cells.items() if not all(has(own.get(n, ()), t) for t in texts)
    }


def disputed(table: Sheet, fact: Fact, cells: Texts) -> list[str]:
    """The columns that both have filled, with nothing in common."""
    own = table.cells(fact)
    return [
        n for n, ts in cells.items() if ts and own.get(n) and not any(has(own[n], t) for t in ts)
    ]


class Index:
    """The items of one table and their premises, by the words of their values and by the documents
    that state them. It follows the changes to the facts."""

    def __init__(self, table: Sheet, facts: Facts) -> None:
        self._table, self._facts = table, facts
        found = facts.derived(("words", table.name), lambda: self._places(enumerate(facts.mined)))
        self._mined: Callable[[str], frozenset[int]] = facts.derived(
            ("word", table.name), lambda: cache(lambda word: frozenset(found.get(word, ())))
        )
        self._gained: dict[int, set[str]] = {}
        """The words that each changed item was not mined with."""
        self._gainers: defaultdict[str, set[int]] = defaultdict(set)
        self._changes = 0

    def _places(self, items: Iterable[tuple[int, Fact]]) -> Mapping[str, list[int]]:
        """By word. A place may be there twice."""
        found, texts = defaultdict(list), defaultdict(list)
        for at, fact in items:
            if self._table.takes(fact.predicate):
                for place in places(fact):
                    found[_DOCUMENT + place.doc].append(at)
                for cell in fact.fields.values():
                    for value in cell:
                        texts[value.text].append(at)
                        if value.entity and value.entity != value.text:
                            texts[value.entity].append(at)
        for text, own in texts.items():
            for word in key(text):
                found[word] += own
        return found

    def _follow(self) -> None:
        facts = self._facts
        for at in set(facts.log[self._changes :]):
            for word in self._gained.get(at, ()):
                self._gainers[word].remove(at)
            words = self._places([(at, facts.changed[at])])
            self._gained[at] = {word for word in words if at not in self._mined(word)}
            for word in self._gained[at]:
                self._gainers[word].add(at)
        self._changes = len(facts.log)

    def having(self, words: Iterable[str]) -> set[int]:
        """The places of whatever has, or was mined with, the rarest of the words that any has."""
        self._follow()
        both = ((self._mined(word), self._gainers.get(word, ())) for word in words)
        rarest = min(filter(any, both), key=lambda own: sum(map(len, own)), default=())
        return set().union(*rarest)

    def fits(
        self, target: Texts, anchors: Sequence[Anchor], is_added: bool
    ) -> dict[int, tuple[int, ...]]:
        """By their places, how well the items fit, of those that fit at all."""
        target = self._table.telling(target)
        return {
            at: fit
            for at in self.candidates(target, anchors)
            if (fit := _fit(self._table, target, anchors, self._facts[at], is_added))
        }

    def candidates(self, target: Texts, anchors: Sequence[Anchor] = ()) -> list[int]:
        """Whatever has the rarest word of a value. A keyed item must have the last of its keys.
        Another needs more than one common value of several, unless it is in a quoted document."""
        last = self._table.keys[-1:]
        telling = [*last, *(self._table.shape.spellings.get(name, name) for name in last)] or target
        each = [self.having(key(text)) for name in telling for text in target.get(name, ())]
        each = list(filter(None, each))
        seen = set().union(*(self.having([_DOCUMENT + anchor.doc]) for anchor in anchors))
        found: set[int] = set()
        for own in each:
            found |= own & seen if len(own) > COMMON and len(each) > 1 and not last else own
            seen |= own
        return [at for at in sorted(found) if self._table.holds(self._facts[at])]


def _fit(
    table: Sheet, target: Texts, anchors: Sequence[Anchor], fact: Fact, is_added: bool
) -> tuple[int, ...]:
    """Empty if it is another item. The greater, the likelier that it is this one."""
    own = table.identity(fact)
    others = disputed(table, fact, target)
    agreed = [
        name
        for name in target
        if (name in own and name not in others)
        or (name not in (*own, *table.settable) and counterpart(table, target, name, fact))
    ]
    exact = sum(own.get(name) == tuple(texts) for name, texts in target.items())
    if table.keys:
        same = all(_names(table, target, name) & _names(table, own, name) for name in table.keys)
        return (exact, len(agreed)) if same else ()
    agreed, others = ([n for n in some if n != table.status] for some in (agreed, others))
    anchored = anchoring(table, anchors, fact)
    if anchored:
        named = (name for name in others if any(v.entity for v in fact.fields[name]))
        first = not table.shape.reported and table.settable[0] in others
        same = len(agreed) > len(others) and not first and not any(named)
    else:
        # Told in other words, it is the same only if nothing differs, and two parties say so or
        # all of its values do in its own document. Of an added one, a party and a sum may do so.
        parties = [n for n in agreed if any(v.entity for v in fact.fields.get(n, ()))]
        there = not anchors or {a.doc for a in anchors} & {place.doc for place in places(fact)}
        if table.shape.reported:
            whole = bool(there) and target.keys() - {table.status} == own.keys() - {table.status}
            whole = whole or (is_added and bool(parties) and shares_sum(target, fact))
            whole = whole and not lacking(table, fact, target)
        else:
            whole = exact == len(target) == len(own)
        same = whole or (len(parties) > 1 and not others)
    return (anchored, len(agreed) - len(others), exact) if same else ()


def in_terms_of(table: Sheet, correction: Correction, ways: Texts) -> Correction:
    """With the table's headings, where one has plainly taken the place of another: the same `ways`
    fill it; or it ends alike, as "bought from" and "acquired from" do; or else it is the only one
    of its type. A column that the user named takes the place only of its namesake."""
    gone = {name: type for name, type in correction.types.items() if name not in table.settable}
    come = {c.name: c.type for c in table.columns if c.name not in correction.types}
    namesakes = _paired(*({name: name.casefold() for name in names} for names in (gone, come)))
    if not table.shape.others:
        said = (*correction.target, *correction.new, *correction.seen, correction.column)
        namesakes |= {name: own for name in said if (own := heading(table, name))}
    gone = {name: type for name, type in gone.items() if name not in correction.named}
    come = {name: type for name, type in come.items() if name not in table.named}
    headings = _filled_alike(
        {name: correction.ways.get(name, ()) for name in gone},
        {name: ways.get(name, ()) for name in come},
    )
    endings = [{name: name.partition(" ")[2] for name in names} for names in (gone, come)]
    for old, now in (endings, (gone, come)):
        headings |= {
            name: other
            for name, other in _paired(old, now).items()
            if name not in headings and other not in headings.values()
        }
    headings |= namesakes
    if table.status:
        headings[correction.status] = table.status
    if table.status in correction.types:
        headings[table.status] = f"{table.status} (column)"
    target, new, seen = (
        {headings.get(name, name): texts for name, texts in cells.items()}
        for cells in (correction.target, correction.new, correction.seen)
    )
    column = headings.get(correction.column, correction.column)
    named = tuple(headings.get(name, name) for name in correction.named)
    return replace(correction, target=target, new=new, seen=seen, column=column, named=named)


def heading(table: Sheet, typed: str) -> str | None:
    """The settable column that a user means, in any letter case, and singular or plural."""
    for form in (str, fold, lambda name: fold(name).removesuffix("s")):
        if found := [name for name in table.settable if form(name) == form(typed)]:
            return found[-1]
    return None


def has_room(table: Sheet, correction: Correction, name: str) -> bool:
    """A table gains a discovered column for a correction, unless the user chose its columns."""
    return name in table.settable or not (table.is_closed or name in correction.named)


def within(table: Sheet, correction: Correction, origin: Fact) -> Correction | None:
    """Without the cells that the item has no place for. None if it is only about those."""

    def fits(name: str) -> bool:
        room = has_room(table, correction, name)
        return room or bool(counterpart(table, correction.target, name, origin))

    new = {name: texts for name, texts in correction.new.items() if fits(name)}
    if (correction.column and not fits(correction.column)) or (correction.new and not new):
        return None
    return replace(correction, new=new)


def _filled_alike(old: Texts, new: Texts) -> dict[str, str]:
    """Pairs the columns that have the most ways in common, each with one other at most."""
    shared = {(a, b): len({*old[a]} & {*new[b]}) for a in old for b in new}
    pairs: dict[str, str] = {}
    for name, other in sorted(shared, key=shared.__getitem__, reverse=True):
        if shared[name, other] and name not in pairs and other not in pairs.values():
            pairs[name] = other
    return pairs


def _paired(old: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """The names that alone, on each side, have a trait."""
    return {
        name: other
        for name, trait in old.items()
        for other in new
        if trait and new[other] == trait and [*old.values(), *new.values()].count(trait) == 2
    }


def counterpart(table: Sheet, target: Texts, name: str, fact: Fact) -> str | None:
    """The column that has the target's values of `name` under another heading."""
    for other, cell in table.telling(fact.fields).items():
        if other not in target and any(
            alike(t, v.text) for t in target.get(name, ()) for v in cell
        ):
            return other
    return None


def _names(table: Sheet, cells: Texts, name: str) -> set[tuple[str, ...]]:
    """A key in each of its spellings."""
    texts = [*cells.get(name, ()), *cells.get(table.shape.spellings.get(name, ""), ())]
    return {key(table.role(name).gist(text)) for text in texts}


def anchoring(table: Sheet, anchors: Sequence[Anchor], fact: Fact) -> int:
    """How surely the anchors are an item's own, from 0. A reported row is anchored by its
    sentences, and another by its page."""
    if not table.shape.reported:
        return int(not {a.doc for a in anchors}.isdisjoint(place.doc for place in places(fact)))
    quotes = [(anchor.doc, _folded(anchor.quote)) for anchor in anchors if not anchor.of]
    sentences = ((place.doc, _folded(place.quote)) for place in places(fact))
    pairs = ((own, quote, id == doc) for id, own in sentences for doc, quote in quotes)
    return max(starmap(_overlap, pairs), default=0)


def _overlap(one: str, other: str, in_one_document: bool) -> int:
    """A few words of a sentence, such as who fined whom, may be in any other document."""
    if one == other:
        return SAME_SENTENCE + in_one_document
    few, many = sorted((one, other), key=len)
    return int(f" {few} " in f" {many} " and (in_one_document or len(few.split()) >= TELLING_WORDS))
