"""Cutting a run of chunks into references and their fields, with a CRF.

A label is a role and a phase: what the reference has shown so far. So the chain knows that a
reference has one title and one list of authors, and that names after both are somebody else's.
`benchmarks/reference_model.py` trains the general model, on pages that it generates.
"""

import gzip
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise

import numpy as np

from gleanery.learn import Allowed, Crf, Example, Tagged, from_plain
from gleanery.learn.arrays import Flags, Floats
from gleanery.miners.looping.repeats import style
from gleanery.miners.papers.chunks import Chunk, distance
from gleanery.miners.papers.conventions import Span
from gleanery.miners.papers.features import features
from gleanery.miners.papers.tokens import BREAK, Token, tokens_of

APART, START, OUTSIDE = "apart", "start", "outside"
"""The labels of a break before other text, of one before a reference, and of other text."""
GOES_ON = "+"
"""Ends the role of a field's later tokens."""
FILLERS = ("gap", "between", "tail")
"""The roles of the rest of a reference: anywhere, among the authors, and after the venue."""
UNLIKELY = 12.0
"""The log odds against a reference that goes on into the next item of a list."""
NEVER = -200.0
SURE = 0.85
"""The probability from which a reading is an example for the page's own model."""
FIELDS = ("title", "author", "year", "venue", "volume", "issue", "pages", "editor")


@cache
def general_model() -> Crf:
    packed = files(__package__).joinpath("references.json.gz").read_bytes()
    return from_plain(json.loads(gzip.decompress(packed)))


@cache
def roles() -> list[str]:
    """Of each label, in order."""
    return [name.partition(" ")[0] for name in general_model().labels.names]


def impossible(breaks: Flags, roles: Sequence[str]) -> Floats:
    """Scores by which references start and end only at breaks, and no field holds one."""
    edge, filler = np.isin(roles, (APART, START)), np.isin(roles, FILLERS)
    return NEVER * np.where(breaks[:, None], ~(edge | filler), edge)


@dataclass(eq=False)
class Entry:
    """One reference, as a model reads it."""

    run: "Run"
    tokens: range
    """From the break before it."""
    fields: dict[str, list[range]]
    labels: list[Allowed]
    """Those that are sure, of its tokens and of the break after them."""
    confidence: float
    """The probability of the least sure token in and beside its title."""

    def span(self, tokens: range) -> Span:
        return self.run.tokens[tokens[0]].start, self.run.tokens[tokens[-1]].end

    @property
    def title(self) -> Span:
        return self.span(self.fields["title"][0])

    @property
    def own_tokens(self) -> list[Token]:
        return self.run.tokens[self.tokens.start : self.tokens.stop]

    @property
    def is_partial(self) -> bool:
        """Whether its authors follow "with", and so leave one out."""
        first = self.fields["author"][0].start
        lead = self.run.tokens[max(first - 2, self.tokens.start) : first]
        return any("with" in token.classes for token in lead)


class Run:
    """Chunks that follow each other, as one sequence."""

    def __init__(self, chunks: Sequence[Chunk]) -> None:
        self.chunks, self._lines = chunks, [tokens_of(chunk) for chunk in chunks]
        last = chunks[-1]
        self.tokens = [token for line in self._lines for token in line]
        self.tokens.append(Token(last.end, last.end, "", BREAK, (), (), last))

    def features(self) -> list[list[str]]:
        return features(self._lines)

    @cached_property
    def scores(self) -> Floats:
        """Tokens by labels, under the general model."""
        model = general_model()
        return model.scores(model.vocabulary.encode([Example(self.features())]))

    @cached_property
    def structure(self) -> Floats:
        """Scores for what holds on any page: items are apart, and a title ends with its link."""
        scores = impossible(self.breaks, roles())
        items = np.flatnonzero(self.breaks)[1:-1][[*map(_are_items, self.chunks, self.chunks[1:])]]
        scores[np.ix_(items, np.isin(roles(), FILLERS))] -= UNLIKELY
        for at, (before, token) in enumerate(pairwise(self.tokens), 1):
            left = (e for e in before.inline if e.tag == "a" and e not in token.inline)
            if any(element.end - element.start > 15 for element in left):
                scores[at, np.equal(roles(), "title+")] -= UNLIKELY / 2
        for at in filter(self._is_inside_a_term, range(1, len(self.tokens) - 1)):
            scores[at, ~np.isin(roles(), ("title+", "venue+", OUTSIDE, "tail"))] -= UNLIKELY / 2
            scores[at + 1, np.equal(roles(), "title")] -= UNLIKELY
        return scores

    def _is_inside_a_term(self, at: int) -> bool:
        """Whether it is the sign in "IL-6" or "N,N", which parts no fields."""
        before, token, after = self.tokens[at - 1 : at + 2]
        if token.text not in ("-", ",") or before.end != token.start or token.end != after.start:
            return False
        if token.text == ",":
            return before.form == "I" and after.text[:2] == f"{before.text}-"
        return before.form in ("I", "II", "CAPS") and after.form in ("d2", "code")

    @cached_property
    def breaks(self) -> Flags:
        return np.array([token.form == BREAK for token in self.tokens])

    def titled(self, title: Span) -> list[Allowed]:
        """The labels that each token can have, if this is a title."""
        names = general_model().labels.names
        first, later = ([n for n in names if n.startswith(f"{r} ")] for r in ("title", "title+"))
        inside = [at for at, t in enumerate(self.tokens) if title[0] < t.end and t.start < title[1]]
        allowed: list[Allowed] = [None] * len(self.tokens)
        if inside:
            allowed[inside[0] : inside[-1] + 1] = [first, *[later] * (len(inside) - 1)]
            allowed[inside[-1] + 1] = [name for name in names if name not in (*first, *later)]
        return allowed

    def entries(self, tagged: Tagged) -> list[Entry]:
        found = list(self._read(tagged))
        for before, entry in pairwise(found):
            if before.tokens.stop == entry.tokens.start and "venue" not in before.fields:
                self._give_back(before, entry)
        return found

    def _give_back(self, before: Entry, entry: Entry) -> None:
        """Of references parted only by lines, one with two venues has its neighbour's."""
        core = min(
            entry.fields[name][0].start for name in ("title", "author") if name in entry.fields
        )
        cut = max(at for at in range(entry.tokens.start, core) if self.breaks[at])
        venues = entry.fields.get("venue", ())
        chunks = [self.tokens[at].chunk for at in (entry.tokens.start - 1, entry.tokens.start, cut)]
        if not (venues and venues[0].start < cut < venues[-1].start) or (
            distance(chunks[0], chunks[1]) > distance(chunks[1], chunks[2])
        ):
            return
        for name, own in list(entry.fields.items()):
            if above := [span for span in own if span.start < cut]:
                before.fields.setdefault(name, above)
                if rest := entry.fields.pop(name)[len(above) :]:
                    entry.fields[name] = rest
        before.tokens, entry.tokens = range(before.tokens.start, cut), range(cut, entry.tokens.stop)
        for each in (before, entry):
            each.labels = [START, *[None] * len(each.tokens)]

    def _read(self, tagged: Tagged) -> Iterator[Entry]:
        names, path = general_model().labels.names, tagged.path
        found = [roles()[label] for label in path]
        kinds = ["" if role in FILLERS else role for role in roles()]
        same = np.equal.outer(kinds, kinds)
        sure = (tagged.marginals * same[path]).sum(axis=1)
        edges = [at for at, role in enumerate(found) if role in (APART, START)]
        for start, end in pairwise([*edges, len(found) - 1]):
            fields: defaultdict[str, list[range]] = defaultdict(list)
            for at in range(start + 1, end):
                role = found[at].removesuffix(GOES_ON)
                if role != found[at] and fields[role]:
                    fields[role][-1] = range(fields[role][-1].start, at + 1)
                elif role in FIELDS:
                    fields[role].append(range(at, at + 1))
            if title := fields.get("title"):
                confidence = float(sure[title[0].start : title[0].stop + 1].min())
                labels: list[Allowed] = [
                    names[path[n]] if sure[n] > SURE else None for n in range(start, end + 1)
                ]
                yield Entry(self, range(start, end), dict(fields), labels, confidence)


def _are_items(one: Chunk, other: Chunk) -> bool:
    """Whether they are in two items or cards of a list, unlike a few names or parts of one item."""
    first = next((e for e in one.block.lineage() if e.parent and e.parent.end >= other.end), None)
    parent = first and first.parent
    second = next((e for e in other.block.lineage() if e.parent is parent), None)
    if not (first and second and parent) or first is second or first.tag != second.tag:
        return False
    if first.tag == "li":
        return not parent.within("li") and min(e.end - e.start for e in (first, second)) > 28
    if first.tag == "p":
        links = [
            e.children[0] for e in (first, second) if e.children and e.children[0].start == e.start
        ]
        titles = [e for e in links if e.tag == "a" and e.end - e.start > 20]
        return len(titles) == 2 and titles[0].end + 1 < first.end
    is_boxed = first.start < one.block.start and other.block.end < second.end
    return is_boxed and first.tag != "tr" and style(first) == style(second)
