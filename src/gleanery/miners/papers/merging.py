"""One record for a paper, however many ways the site cites it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from rapidfuzz.distance import DamerauLevenshtein

from gleanery.core.facts import Fact, Value
from gleanery.core.folding import fold
from gleanery.export.vocabulary import venue_kind
from gleanery.language import lexicon
from gleanery.miners.papers.citation import KIND, SOME_AUTHORS, TYPES, surname, value
from gleanery.sites.board import Board, Candidate, Proposal, rules_of

NEIGHBOURS = 4
"""Titles that each is compared with, in the order of their first letters and of their last."""
LETTERS_A_TYPO = 20
"""A title can have one wrong letter in this many."""
MOST_TYPOS = 3
FULLEST = 10
"""How many of a work's references another is compared with."""

_NUMERAL = re.compile(r"\b(?:\d+|[ivx]{1,4}|one|two|three)\b|\d+")
_SUBTITLE = re.compile(r"[:?.(]| [-–—]+ |—")
_PART = re.compile(r"(?:part|volume|vol) \w+|[ivx]{1,4}\b|\d\b|(?:a )?(?:reply|erratum|correction)")
_CUT_SHORT = ("...", "…")
_IDENTIFYING = ("doi", "venue", "year")
_LABEL = re.compile(r"\[[^]]*]")
"""Of a link, such as [preprint]."""
_SLIGHT = ("a", "an", "the", "and")


@dataclass(eq=False)
class _Paper:
    candidate: Candidate

    @cached_property
    def key(self) -> str:
        return fold(self.candidate.text)

    @cached_property
    def surnames(self) -> set[str]:
        return {surname(author.text) for author in self.values("authors")}

    @cached_property
    def years(self) -> set[str]:
        return {year.text for year in self.values("year")}

    @cached_property
    def dois(self) -> set[str]:
        return {doi.text.lower() for doi in self.values("doi")}

    def values(self, field: str) -> list[Value]:
        return [each for p in self.candidate.every() for each in p.fields.get(field, ())]


def facts(board: Board) -> list[Fact]:
    """The accepted papers, newest first."""
    papers = [_Paper(candidate) for candidate in board.accepted(KIND)]
    leaders = {paper: paper for paper in papers}

    def leader(paper: _Paper) -> _Paper:
        while leaders[paper] is not paper:
            leaders[paper] = leaders[leaders[paper]]
            paper = leaders[paper]
        return paper

    for one, other in (*_misspelt(papers), *_overlapping(papers)):
        leaders[leader(one)] = leader(other)
    for short, longer in reversed(list(_shortened(papers))):
        if len({leader(paper) for paper in longer}) == 1:
            leaders[leader(short)] = leader(longer[0])
    groups: defaultdict[_Paper, list[Candidate]] = defaultdict(list)
    for paper in papers:
        groups[leader(paper)].append(paper.candidate)
    merged = (_fact(group, own) for group in groups.values() for own in _works(group))
    found = sorted(merged, key=lambda f: fold(f.fields["title"][0].text))
    return sorted(
        found, key=lambda f: [year.text for year in f.fields.get("year", ())], reverse=True
    )


def _misspelt(papers: list[_Paper]) -> Iterator[tuple[_Paper, _Paper]]:
    for step in (1, -1):
        ordered = sorted(papers, key=lambda paper: _letters(paper.key)[::step])
        for at, paper in enumerate(ordered):
            for other in ordered[at + 1 : at + 1 + NEIGHBOURS]:
                if _is_misspelling(paper.key, other.key) and _could_be_one(paper, other):
                    yield paper, other


def _letters(key: str) -> str:
    return "".join(word for word in key.split() if word not in _SLIGHT)


def _is_misspelling(one: str, other: str) -> bool:
    a, b = _letters(one), _letters(other)
    allowed = min(len(a) // LETTERS_A_TYPO, MOST_TYPOS)
    if DamerauLevenshtein.distance(a, b, score_cutoff=allowed) > allowed:
        return False
    if a == b:
        return True
    if _NUMERAL.findall(one) != _NUMERAL.findall(other):
        return False
    # "Supervised" is no misspelling of "unsupervised", nor "task A" of "task B".
    ours, theirs = set(one.split()), set(other.split())
    changed = [(x, y) for x in ours - theirs for y in theirs - ours]
    return not any(_are_two_words(*sorted(pair, key=len)) for pair in changed)


def _are_two_words(short: str, long: str) -> bool:
    if len(long) <= 2 or (long.endswith(short) and len(long) - len(short) > 1):
        return True
    return short[:2] != long[:2] and lexicon.is_common(short) and lexicon.is_common(long)


def _could_be_one(one: _Paper, other: _Paper) -> bool:
    """Whether they share half of their authors and DOIs. A lab's head is on most papers."""
    pairs = (one.surnames, other.surnames), (one.dois, other.dois)
    return all(2 * len(a & b) >= min(len(a), len(b)) for a, b in pairs)


def _overlapping(papers: list[_Paper]) -> Iterator[tuple[_Paper, _Paper]]:
    """The pairs of papers whose titles overlap on a page."""
    places = [
        (place.doc, place.start, place.end, number)
        for number, paper in enumerate(papers)
        for proposal in paper.candidate.every()
        for title in proposal.fields.get("title", ())
        for place in title.evidence
        if proposal.weight >= 0 and fold(place.quote) == paper.key
    ]
    for first, second in pairwise(sorted(places)):
        if first[0] == second[0] and second[1] < first[2]:
            yield papers[first[3]], papers[second[3]]


def _shortened(papers: list[_Paper]) -> Iterator[tuple[_Paper, list[_Paper]]]:
    """Each title that was cut short or lost its subtitle, with those that it can stand for."""
    ordered = sorted(papers, key=lambda paper: paper.key)
    for at, short in enumerate(ordered):
        longer = [p for p in ordered[at + 1 : at + 1 + NEIGHBOURS] if p.key.startswith(short.key)]
        cut = any(p.text.endswith(_CUT_SHORT) for p in short.candidate.every())
        longer = [
            p for p in longer if _could_be_one(short, p) and (cut or _adds_subtitle(short, p))
        ]
        if longer:
            yield short, longer


def _adds_subtitle(short: _Paper, long: _Paper) -> bool:
    if _PART.match(long.key[len(short.key) :].strip()):
        return False
    if short.key in {fold(venue.text) for venue in long.values("venue")}:
        return False  # A book, and its introduction.
    if short.years and long.years and not short.years & long.years:
        return False
    titles = {proposal.text for proposal in long.candidate.every()}
    return any(fold(t[: m.start()]) == short.key for t in titles for m in _SUBTITLE.finditer(t))


def _works(group: list[Candidate]) -> list[list[Proposal]]:
    """The references to each work of one title."""
    works: list[list[Proposal]] = []
    proposals = [proposal for candidate in group for proposal in candidate.every()]
    for proposal in sorted(proposals, key=lambda p: (-len(_surnames(p)), -len(p.fields))):
        same = [
            own for own in works if not any(_are_two(proposal, other) for other in own[:FULLEST])
        ]
        dated = [own for own in same if _year(proposal) in map(_year, own)]
        if same:
            (dated or same)[0].append(proposal)
        else:
            works.append([proposal])
    believed = [own for own in works if any(proposal.weight > 0 for proposal in own)]
    return believed if len(believed) > 1 else [proposals]


def _are_two(one: Proposal, other: Proposal) -> bool:
    """Whether their authors, DOIs or places of publication differ.

    A venue has many spellings, so only its kind or a year shows it to be another.
    """
    if one.evidence.overlaps(other.evidence):
        return False
    if (ours := _surnames(one)) and (theirs := _surnames(other)) and ours.isdisjoint(theirs):
        return True
    dois, venues, years = ({_text(p, name) for p in (one, other)} for name in _IDENTIFYING)
    if all(dois):
        return len(dois) > 1
    kinds = {_kind(proposal) for proposal in (one, other)}
    if len(kinds) > 1 and None not in kinds and ("report" in kinds or all(kinds)):
        return True
    differ = all(len(each) > 1 and all(each) for each in (venues, years))
    return differ and not _abbreviates(*sorted(venues, key=len))


def _kind(proposal: Proposal) -> str | None:
    """Of its venue: `report`, another kind, or else empty. None if it names no venue."""
    venue = _text(proposal, "venue")
    lines = _LABEL.sub("", proposal.evidence.quote).splitlines()
    rests = (fold(line).replace(fold(proposal.text), "") for line in lines)
    rest = " ".join(each for each in rests if each.count(" ") < 20)  # Not an abstract.
    kind = venue_kind(venue or rest)
    return "report" if kind in ("preprint", "thesis", "report") else kind if venue else None


def _abbreviates(short: str, full: str) -> bool:
    """Whether each word starts one of the other's, in order: "Ann. Glaciol."."""
    rest = iter(full.split())
    return all(any(other.startswith(word) for other in rest) for word in short.split())


def _surnames(proposal: Proposal) -> set[str]:
    return {surname(author.text) for author in proposal.fields.get("authors", ())}


def _text(proposal: Proposal, name: str) -> str:
    return next((fold(each.text) for each in proposal.fields.get(name, ())), "")


def _year(proposal: Proposal) -> str | None:
    return next((year.text for year in proposal.fields.get("year", ())), None)


def _fact(group: list[Candidate], proposals: list[Proposal]) -> Fact:
    proposals = [_reread(proposal, proposals) for proposal in proposals]
    fields = {"title": (_title(proposals),), "authors": _authors(proposals)}
    if fields["authors"] and not any(_surnames(proposal) for proposal in proposals):
        fields["author_order"] = (Value("unknown", "Text", (proposals[0].evidence,)),)
    for name in ("year", "venue", "volume", "issue", "pages", "doi"):
        # A reference with a wrong year may have a wrong venue too.
        years = [None, *(year.text for year in fields.get("year", ()))]
        agreeing = [p for p in proposals if name == "year" or _year(p) in years]
        values = [each for p in agreeing for each in p.fields.get(name, ())[:1]]
        fields[name] = (_commonest(values),) if values else ()
    for proposal in proposals:
        fields |= {
            name: v for name, v in proposal.fields.items() if name not in (*TYPES, SOME_AUTHORS)
        }
    names = (name for c in group for name, vote in c.votes().items() if vote.weight >= 0)
    return Fact(
        KIND,
        {name: values for name, values in fields.items() if values},
        round(1 - 0.2 ** max(candidate.score for candidate in group), 2),
        tuple(dict.fromkeys(proposal.evidence for proposal in proposals)),
        tuple(dict.fromkeys(names)),
        patterns=rules_of(proposals),
    )


def _reread(proposal: Proposal, proposals: Sequence[Proposal]) -> Proposal:
    """Where a page's own convention has read the same reference, its reading counts."""
    ruled = (p for p in proposals if p.rule and p.evidence.overlaps(proposal.evidence))
    if not (better := next((p.fields for p in ruled if p.weight > 0), None)):
        return proposal
    own = {name: proposal.fields[name] for name in _IDENTIFYING if name in proposal.fields}
    return replace(proposal, fields={**own, **better})


def _title(proposals: Sequence[Proposal]) -> Value:
    """The commonest spelling, among those that no other goes on from."""
    titles = [
        (p.fields.get("title") or (value("title", p.evidence, p.text),))[0] for p in proposals
    ]
    keys = {fold(title.text) for title in titles}
    whole = {
        key for key in keys if not any(k.startswith(key) and len(k) > len(key) + 2 for k in keys)
    }
    titles = [title for title in titles if fold(title.text) in whole]
    return _commonest([title for title in titles if not title.text.isupper()] or titles)


def _commonest(values: Sequence[Value]) -> Value:
    """The commonest value, with all its evidence. Ties go to the better spelt, then the longer."""
    counts = Counter(fold(each.text) for each in values)
    spellings = Counter(each.text for each in values)

    def merit(each: Value) -> tuple[int, int, int, int, str]:
        key = fold(each.text)
        known = sum(map(lexicon.is_common, key.split())) if len(counts) > 1 else 0
        return counts[key], known, spellings[each.text], len(each.text), each.text

    best = max(values, key=merit)
    return _with_evidence(best, (each for each in values if fold(each.text) == fold(best.text)))


def _authors(proposals: Sequence[Proposal]) -> tuple[Value, ...]:
    """The longest list, with each name in its fullest spelling."""
    lists = [p.fields["authors"] for p in proposals if p.fields.get("authors")]
    some = [p.fields[SOME_AUTHORS] for p in proposals if SOME_AUTHORS in p.fields]
    if not lists and some:
        # Each co-author's page names some of them, and none gives their order.
        named = (name for names in sorted(some, key=len, reverse=True) for name in names)
        distinct = {_person(name): name for name in named}.values()
        lists = [tuple(sorted(distinct, key=lambda name: surname(name.text)))]
    if not lists:
        return ()
    longest = max(lists, key=lambda names: (len(names), sum(len(name.text) for name in names)))
    spellings: defaultdict[tuple[str, str], list[Value]] = defaultdict(list)
    for name in (name for names in (*lists, *some) for name in names):
        spellings[_person(name)].append(name)
    shared = Counter(map(_person, longest))
    fullest = []
    for name in longest:
        same = spellings[_person(name)] if shared[_person(name)] == 1 else [name]
        best = max(
            same, key=lambda each: (sum(map(str.islower, each.text)), len(each.text.encode()))
        )
        fullest.append(_with_evidence(best, same))
    return tuple(fullest)


def _person(name: Value) -> tuple[str, str]:
    return fold(name.text)[:1], surname(name.text)


def _with_evidence(best: Value, others: Iterable[Value]) -> Value:
    places = (place for each in (best, *others) for place in each.evidence)
    return replace(best, evidence=tuple(dict.fromkeys(places)))
