"""The items that a correction means, in an answer that earlier corrections have changed."""

from collections.abc import Iterable
from hashlib import blake2b
from itertools import compress

from gleanery.core.corrections import Correction
from gleanery.core.facts import Fact, places
from gleanery.core.folding import fold
from gleanery.core.sheets import Sheet, Texts
from gleanery.corrections import timing
from gleanery.corrections.anchors import unchanged
from gleanery.corrections.answer import Corrected
from gleanery.corrections.matching import (
    SAME_SENTENCE,
    Index,
    anchoring,
    disputed,
    key,
    lacking,
    shares_sum,
)

MOST_APART = 100


class Finder:
    """An item is known as it was mined, so that undoing one correction leaves the later ones. It
    is also known as it is now, since a miner that has learned from an edit finds it that way."""

    def __init__(self, answer: Corrected) -> None:
        self._facts, self._origins = answer.facts, answer.origins
        self._documents = answer.setting.documents
        self._indexes: dict[tuple[str, bool], Index] = {}
        self.joined: dict[int, int] = {}
        """The place of the item that each merged one has become part of."""

    def find(self, table: Sheet, correction: Correction, *, at_home: bool = True) -> list[int]:
        """In another table than its own, an item must be told with one of its verbs."""
        if correction.target.keys() == {table.status}:
            is_denied = at_home and correction.action == "reject"
            return self._only_in(table, correction) if is_denied else []
        found = (self._meant if correction.target else self._like_added)(table, correction)
        return [
            at for at in found if at_home or set(self._facts[at].found_by) & {*correction.verbs}
        ]

    def twins(self, table: Sheet, at: int) -> list[int]:
        """The other items that say what this one does. An event has one at most."""
        fact, texts = self._facts[at], self._texts(table, at)
        single = {name: own for name, own in texts.items() if not table.role(name).several}
        parties = sum(any(value.entity for value in cell) for cell in fact.fields.values())

        def is_twin(other: int) -> bool:
            twin, own = self._facts[other], self._texts(table, other)
            if table.shape.reported:  # Without two names, two events may be told in the same words.
                is_all = fact.corrected == "added" or not lacking(table, fact, own)
                is_same = parties > 1 and is_all and not lacking(table, twin, texts)
                return is_same and self._time(fact).is_near(self._time(twin))
            same = all(key(own[name][0]) == key(texts[name][0]) for name in table.keys)
            return (same if table.keys else own == texts) and not disputed(table, twin, single)

        found = [
            other
            for other in self.index(table, now=True).candidates(texts)
            if other != at and self._facts[other].hidden in ("", "doubtful") and is_twin(other)
        ]
        return found[:1] if table.shape.reported else found

    def apart(self, table: Sheet, correction: Correction, at: int) -> tuple[str, ...]:
        """The digests of the sentences of other events that a correction of this one would fit."""
        others = (self._origins[n] for n in self._fits(table, correction, correction.target))
        return tuple(sorted(_sentences(others) - _sentences([self._facts[at]]))[:MOST_APART])

    def _only_in(self, table: Sheet, correction: Correction) -> list[int]:
        """The rows that cite nothing but a rejected passage."""
        quotes = {anchor.quote for anchor in correction.anchors}
        firsts = self._facts.column("quote", lambda f: f.evidence[0].quote if f.evidence else None)
        return [
            at
            for at in compress(range(len(firsts)), map(quotes.__contains__, firsts))
            for fact in [self._facts[at]]
            if table.holds(fact) and fact.evidence and fact.hidden != "merged"
            if all(place.quote in quotes for place in fact.evidence)
        ]

    def _meant(self, table: Sheet, correction: Correction) -> list[int]:
        target, new = correction.target, correction.new

        def exactly(cells: Texts, places: list[int]) -> list[int]:
            return [
                at for at in places if table.identity(self._origins[at]) == table.telling(cells)
            ]

        found = self._best(table, correction, target)
        if new and not exactly(target, found):
            edited = {name: texts for name, texts in {**target, **new}.items() if texts}
            others = self._best(table, correction, edited)
            found = exactly(edited, others) or found or others
        seen, live = correction.seen or target, self._unmerged(found)
        if not live and (correction.seen or not table.shape.reported):
            live = self._unmerged(self._best(table, correction, seen, now=True))
            live = [at for at in live if correction.seen or self._texts(table, at) == seen]
        # An edited item and an added one may have begun alike, and so have a split one's parts.
        same = {
            at: (
                table.shape.reported and anchoring(table, correction.anchors, self._facts[at]),
                len(self._texts(table, at).items() & seen.items()),
            )
            for at in live
        }
        best = [at for at in live if same[at] == max(same.values())]
        best = best or list(dict.fromkeys(map(self._whole, found)))
        if table.shape.reported:
            return self._one_event(table, correction, best)
        return best or self._in_place(table, correction)

    def _in_place(self, table: Sheet, correction: Correction) -> list[int]:
        """The one record with a value where the quoted words still stand. A miner that has
        learned to read its columns otherwise gives it with other values."""
        if table.keys or correction.of_added or not correction.target.keys() <= {*table.settable}:
            return []
        quoted = [
            place
            for anchor in correction.anchors
            if not anchor.of and (document := self._documents.get(anchor.doc))
            if (place := unchanged(document, anchor))
        ]

        def stands_there(fact: Fact) -> bool:
            own = (e for cell in fact.fields.values() for value in cell for e in value.evidence)
            pairs = ((e, q) for e in own for q in quoted if (e.doc, e.field) == (q.doc, q.field))
            return any(one.start < other.end and other.start < one.end for one, other in pairs)

        found = [at for at, f in enumerate(self._origins) if table.holds(f) and stands_there(f)]
        return [self._whole(found[0])] if len(found) == 1 else []

    def _one_event(self, table: Sheet, correction: Correction, rows: list[int]) -> list[int]:
        """Of rows that fit alike, one for each quoted sentence, or else the nearest in time."""
        if len(rows) < 2:
            return rows
        time, facts = timing.of_correction(correction), self._facts
        rows.sort(
            key=lambda n: (facts[n].hidden == "rejected", time.days_from(self._time(facts[n])))
        )
        own = (
            [at for at in rows if anchoring(table, [anchor], facts[at]) > SAME_SENTENCE]
            for anchor in correction.anchors
        )
        return list(dict.fromkeys(each[0] for each in own if each)) or rows[:1]

    def _whole(self, at: int) -> int:
        return self._whole(self.joined[at]) if at in self.joined else at

    def _like_added(self, table: Sheet, correction: Correction) -> list[int]:
        """An event with another sum, date or status is one more, and no edit of the one that is
        there. Only in the sentence that the user cites may the miner have the status wrong."""

        def is_same(fact: Fact) -> bool:
            others = set(disputed(table, fact, correction.new))
            if anchoring(table, correction.anchors, fact):
                others.discard(table.status)
            return not others and not lacking(table, fact, correction.seen)

        found = self.like(table, correction)
        if not table.shape.reported:
            return found
        return [at for at in found if is_same(self._facts[at])][:1]

    def like(self, table: Sheet, addition: Correction) -> list[int]:
        """The items that now fit an addition: each such event, the best first, or else the best."""
        if not table.shape.reported:
            return self._unmerged(self._best(table, addition, addition.new, now=True))
        fits = self._fits(table, addition, addition.new, now=True)
        return self._unmerged(sorted(fits, key=fits.__getitem__, reverse=True))

    def _best(
        self, table: Sheet, correction: Correction, cells: Texts, *, now: bool = False
    ) -> list[int]:
        fits = self._fits(table, correction, cells, now=now)
        best = max(fits.values(), default=None)
        return [at for at, fit in fits.items() if fit == best]

    def _fits(
        self, table: Sheet, correction: Correction, cells: Texts, *, now: bool = False
    ) -> dict[int, tuple[int, ...]]:
        facts = self._facts if now else self._origins
        fits = self.index(table, now=now).fits(cells, correction.anchors, not correction.target)
        return {
            at: fit
            for at, fit in fits.items()
            if not (table.shape.reported and self._is_other(table, correction, cells, facts[at]))
        }

    def _is_other(self, table: Sheet, correction: Correction, cells: Texts, fact: Fact) -> bool:
        """Whether an event with fitting values is known to be another. If the date of the
        correction's own is lost, so is one that says more, unless they share a sum."""
        anchored = anchoring(table, correction.anchors, fact)
        if anchored > SAME_SENTENCE:
            return False
        if anchored < SAME_SENTENCE and not _sentences([fact]).isdisjoint(correction.apart):
            return True
        time, dates = self._time(fact), {a.date for a in correction.anchors if not a.of}
        if correction.target and dates == {None} and time.reports and not anchored:
            says_more = table.identity(fact).keys() - cells.keys()
            if says_more and not shares_sum(cells, fact):
                return True
        return not timing.of_correction(correction).is_near(time)

    def _time(self, fact: Fact) -> timing.Time:
        return timing.of_fact(fact, self._documents)

    def _unmerged(self, places: list[int]) -> list[int]:
        return [at for at in places if self._facts[at].hidden != "merged"]

    def _texts(self, table: Sheet, at: int) -> Texts:
        return table.identity(self._facts[at])

    def index(self, table: Sheet, *, now: bool = False) -> Index:
        if (table.name, now) not in self._indexes:
            self._indexes[table.name, now] = Index(table, self._facts if now else self._origins)
        return self._indexes[table.name, now]


def _sentences(facts: Iterable[Fact]) -> set[str]:
    """Their digests, so that a correction holds no words of another event's document."""
    quotes = (fold(place.quote) for fact in facts for place in places(fact))
    return {blake2b(quote.encode(), digest_size=6).hexdigest() for quote in quotes}
