"""Which sightings give their attribute a value.

The reader is asked about some. Its verdicts teach a regression on wordings and phrases, which
judges the rest.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import chain, groupby, islice
from typing import Any, TypeVar

import numpy as np
from scipy.sparse import csr_array
from scipy.special import expit

from gleanery.core.documents import Evidence
from gleanery.core.errors import GleaneryError
from gleanery.core.folding import fold
from gleanery.core.plain import Plain
from gleanery.miners.classes.attributes import settings
from gleanery.miners.classes.attributes.candidates import Sighting
from gleanery.miners.classes.attributes.phrases import gist, key
from gleanery.miners.classes.attributes.signatures import Signatures
from gleanery.miners.columns import regression
from gleanery.miners.context import Context

Result = TypeVar("Result")
Job = tuple[Any, ...]
"""A claim, and whatever else is needed for some work on it."""

_LEAST_ODDS = 7
"""The reader finds an answer to nearly anything, but is this sure only of a stated one."""
_BEFORE = re.compile(r"(?:\S*[^\s.] ){0,4}\Z")
_AFTER = re.compile(r"(?:\S*[^\s.] | ){0,8}\S*")
_REACH = 80
_CHARACTERS_A_TOKEN = 4
_TOKENS_AROUND = 22


class Values:
    """The arrays and lists have an item for each claim: a sighting that seems to give a value."""

    def __init__(self, said: Signatures) -> None:
        self._said = said
        self.claims: list[Sighting] = []
        self._of_use: list[range] = []
        for own in said.sightings:
            start = len(self.claims)
            self.claims += (seen for seen in own if seen.value)
            self._of_use.append(range(start, len(self.claims)))
        self.use = np.repeat(np.arange(len(said)), list(map(len, self._of_use)))
        numbers: dict[tuple[str, str], int] = {}
        keys = ((gist(c.phrase), fold(c.value.quote)) for c in self.claims if c.value)
        self._values = np.array([numbers.setdefault(k, len(numbers)) for k in keys], np.intp)
        self.chance = np.full(len(self.claims), 0.5)
        self.read: dict[int, Evidence | None] = {}
        """The reader's value for each claim that it was asked about."""
        self._tokens = 0

    def examples(self, uses: Iterable[int]) -> dict[int, Evidence]:
        """A different value for each of some claims, of different uses. The reader's come first."""
        found: dict[str, tuple[int, Evidence]] = {}
        for at in self._best(uses, self._is_shown):
            if value := self.read.get(at) or self.claims[at].value:
                found.setdefault(fold(value.quote), (at, value))
        return dict(islice(found.values(), settings.MOST_EVIDENCE))

    def wanted(self, uses: Sequence[int]) -> list[int]:
        """The likeliest unread claims, enough for several instances to have a value."""
        known = sum(at in self.read for at in self.examples(uses))
        unknown = (use for use in uses if not any(map(self.read.get, self._of_use[use])))
        unread = self._best(
            unknown, lambda at: at not in self.read and self.chance[at] > settings.HOPELESS
        )
        return unread[: max(settings.LEAST_INSTANCES - known, 0)]

    def differing(self, members: csr_array, shape: tuple[int, int]) -> csr_array:
        """For each class and candidate: how many members have a value of their own."""
        said = self._said
        best = np.zeros(len(said))
        np.maximum.at(best, self.use, self.chance)
        # Each value counts for at most one member of a class.
        kinds = self._values.max(initial=-1) + 1
        given = csr_array((self.chance, (said.instance[self.use], self._values)), (shape[0], kinds))
        candidate = np.zeros(kinds, np.intp)
        candidate[self._values] = said.candidate[self.use]
        of = csr_array((np.ones(kinds), (np.arange(kinds), candidate)), (kinds, shape[1]))
        return csr_array(
            ((members @ given).minimum(1) @ of).minimum(members @ said.table(best, shape))
        )

    def ask(self, claims: Iterable[int], tokens: int, context: Context) -> None:
        """Has the reader read the first claims, until it has had so many tokens, and learns."""
        taken: set[int] = set()
        for at in claims:
            if self._tokens >= tokens:
                break
            self._tokens += 0 if at in taken else _cost(self.claims[at])
            taken.add(at)
        if not taken:
            return
        chosen = sorted(taken, key=lambda at: (_quoted(self.claims[at]), at))
        asked = _with_texts(_question, [(self.claims[at],) for at in chosen], context)
        answers = context.oracle.answers([each for each, _ in asked], "Reading attributes' values")
        sure = {
            at: (self.claims[at], start + answer.spans[0][0], start + answer.spans[0][1])
            for at, (_, start), answer in zip(chosen, asked, answers, strict=True)
            if answer.odds >= _LEAST_ODDS and answer.spans
        }
        self.read |= dict.fromkeys(chosen)
        self.read |= zip(sure, _with_texts(_value, list(sure.values()), context), strict=True)
        self._learn()

    @cached_property
    def _signs(self) -> csr_array:
        return regression.matrix(map(_signs, self.claims))

    def _learn(self) -> None:
        signs = self._signs
        read = np.array(sorted(self.read), np.intp)
        right = np.array([bool(self.read[at]) for at in read], float)
        weights = regression.logistic(signs[read], np.zeros(len(read)), right, np.ones(len(read)))
        self.chance = expit(signs @ weights)
        self.chance[read] = right

    def _best(self, uses: Iterable[int], counts: Callable[[int], bool]) -> list[int]:
        """Each use's likeliest claim, of those that count and whose instance is in no doubt."""
        own = (
            [at for at in self._of_use[use] if self.claims[at].whose and counts(at)] for use in uses
        )
        best = (max(each, key=self.chance.__getitem__) for each in own if each)
        return sorted(best, key=lambda at: -self.chance[at])

    def _is_shown(self, at: int) -> bool:
        """Only the reader knows where a value ends that is no name, number or date."""
        is_whole = at in self.read or not self.claims[at].template.endswith("V")
        return is_whole and bool(self.chance[at] >= settings.SURE)


def _signs(claim: Sighting) -> dict[str, float]:
    phrase, slot = key(claim.phrase), claim.template.rpartition(" ")[2]
    head = phrase.partition(" of ")[0].rpartition(" ")[2]
    signs = "", claim.template, f"slot {slot}", f"= {phrase}", f"- {head}", f"{head} {slot}"
    return dict.fromkeys((*signs, f"{phrase}: {claim.template}"), 1.0)


def _quoted(claim: Sighting) -> Evidence:
    assert claim.evidence
    return claim.evidence


def _cost(claim: Sighting) -> int:
    """In tokens, roughly."""
    return (
        _TOKENS_AROUND
        + len(claim.whose + claim.phrase + _quoted(claim).quote) // _CHARACTERS_A_TOKEN
    )


def _with_texts(work: Callable[..., Result], jobs: Sequence[Job], context: Context) -> list[Result]:
    """Has the workers do each job, given the plain text of its claim's document."""
    by_document = {id: list(own) for id, own in groupby(jobs, lambda job: _quoted(job[0]).doc)}
    batches = (
        [(each.text, by_document[each.id]) for each in batch]
        for batch in context.batches(by_document)
    )
    found = list(chain.from_iterable(context.pool.map(partial(_done, work), batches)))
    if len(found) < len(jobs):
        raise GleaneryError("Another program removed a document that was needed here. Ask again.")
    return found


def _done(work: Callable[..., Result], batch: Iterable[tuple[str, list[Job]]]) -> list[Result]:
    plain = ((Plain(text), jobs) for text, jobs in batch)
    return [work(text, *job) for text, jobs in plain for job in jobs]


def _question(plain: Plain, claim: Sighting) -> tuple[tuple[str, str, str], int]:
    """With a few words of the sentence on either side of the claim, and where those start."""
    quoted = _quoted(claim)
    start, end = plain.offset(quoted.start), plain.offset(quoted.end)
    before = _BEFORE.search(plain.text, max(start - _REACH, 0), start)
    after = _AFTER.match(plain.text, end, end + _REACH)
    assert before and after
    question = f"What is {claim.whose} {claim.phrase}?"
    return (quoted.doc, question, plain.text[before.start() : after.end()]), before.start()


def _value(plain: Plain, claim: Sighting, first: int, last: int) -> Evidence | None:
    """The reader's answer, if it lies in the place that the wording has for a value."""
    assert claim.value
    words = plain.text[first:last]
    first += len(words) - len(words.lstrip('"“‘ '))
    start, end = plain.source(first, first + len(words.strip('"“”‘’,;: ')))
    is_there = start < claim.value.end and claim.value.start < end
    if not is_there or f" {key(claim.phrase)} " in f" {key(fold(words))} ":
        return None
    return Evidence(claim.value.doc, "text", start, end, plain.stored[start:end])
