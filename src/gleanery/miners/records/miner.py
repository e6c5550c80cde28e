"""Armadillo's loop for any domain, with the user's known records as the oracle."""

from collections.abc import Mapping, Sequence

from gleanery.core.errors import UsageError
from gleanery.core.facts import Fact, Result
from gleanery.core.lessons import NONE, Lessons
from gleanery.core.protocols import Progress
from gleanery.miners.records import notes, user
from gleanery.miners.records.discovery import discover
from gleanery.miners.records.examples import Finder
from gleanery.miners.records.units import KIND, KnownRecords, Mentions, Repeats, Seeds, Templates
from gleanery.sites import loop, teaching
from gleanery.sites.board import ACCEPTED, Board, Candidate, rules_of
from gleanery.sites.site import Site
from gleanery.sites.units import Choice, Unit

NAMES = [unit.name for unit in (Templates, Mentions, KnownRecords, Repeats, user.Verdicts)]
_CERTAIN = 2 * ACCEPTED
"""The score of a record with every field. One that is barely accepted has half of it."""


def mine(
    site: Site,
    columns: Sequence[str],
    known: Sequence[Mapping[str, str]],
    choice: Choice,
    progress: Progress,
    lessons: Lessons = NONE,
    number: int = 1,
) -> Result:
    """The records like the `known` ones or, with no columns, those of the site's list of this
    `number`. They are in the order of their pages and of their places there."""
    given = [{c: seed[c].strip() for c in columns if (seed.get(c) or "").strip()} for seed in known]
    board, finder = Board(site, teaching.heeded(lessons, choice)), Finder(site)
    tables = [] if columns else discover(list(finder.pages.values()))
    if not columns and not tables:
        why = notes.note("no-list" if finder.pages else "pages-empty", pages=len(finder.pages))
        return Result((), [why], {"failed": []})
    if number > max(len(tables), 1):
        raise UsageError(notes.note("no-such-list", number=number, count=len(tables)))
    seeds = Seeds(columns or list(tables[number - 1].columns), given, finder)
    own: list[Unit] = [Repeats(seeds, table) for table in tables[number - 1 : number]]
    own = own or [Templates(seeds), Mentions(seeds), KnownRecords(seeds)]
    units = choice.of([*own, user.Verdicts()] if board.lessons.items else own)
    steps = loop.run(board, units, progress)
    # A rejected record is kept, hidden, or its correction might be taken for a like one's.
    kept = (each for each in board.candidates(KIND) if each.accepted or user.rejects(each))
    order = {page.id: number for number, page in enumerate(site.pages)}
    facts = [_fact(candidate, seeds) for candidate in kept]
    facts.sort(key=lambda fact: (order[fact.evidence[0].doc], _position(fact, site)))
    lists = [t.outline() | {"number": n, "shown": n == number} for n, t in enumerate(tables, 1)]
    offers = (notes.note("other-list", **each) for each in lists if not each["shown"])
    told = offers if tables else notes.on_seeds(seeds, board)
    found = {"columns": list(seeds.columns), "lists": lists}
    return Result(facts, (*told, *board.notes), loop.report(board, units, steps) | found)


def _position(fact: Fact, site: Site) -> int:
    """Where its last visible value is. The first may be a heading that many share."""
    page = site.page(fact.evidence[0].doc)
    places = (value.evidence[0] for own in fact.fields.values() for value in own)
    return max((p.start for p in places if p.doc == page.id and p.end <= page.visible), default=0)


def _fact(candidate: Candidate, seeds: Seeds) -> Fact:
    fields, columns = seeds.fields(candidate), seeds.columns
    proposals = sorted(candidate.every(), key=lambda proposal: -proposal.weight)
    return Fact(
        KIND,
        {column: fields[column] for column in (*columns, *fields) if column in fields},
        round(min(max(candidate.score, 0) / _CERTAIN, 1.0), 3),
        tuple(dict.fromkeys(proposal.evidence for proposal in proposals)),
        tuple(candidate.votes()),
        patterns=() if any(candidate.verdicts.values()) else rules_of(proposals),
        hidden="rejected" if user.rejects(candidate) else "",
    )
