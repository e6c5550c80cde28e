"""What the user should know about seeds that the site does not bear out."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from gleanery.core.notes import Note
from gleanery.miners.records import user
from gleanery.miners.records.examples import Finder, Known, agreement
from gleanery.miners.records.templates import Fields
from gleanery.miners.records.units import KIND, Seeds, fields_of
from gleanery.sites.board import ACCEPTED, Board
from gleanery.sites.loop import DOUBT

MOST_NAMED = 20
"""Further notes on single seeds are only counted."""
_NO_TEXT = Note(
    "pages-empty", "No records: no page has any text. If the site needs JavaScript, render it."
)


def on_lists(lists: Sequence[Mapping[str, Any]]) -> Iterator[Note]:
    template = "{option.list:{number}} gives another list, of about {rows:,} rows, such as: {first}"
    for number, each in enumerate(lists, 1):
        if not each["shown"]:
            yield Note(
                "other-list", template, number=number, rows=each["rows"], first=each["first"]
            )


def why_no_list(finder: Finder) -> Note:
    template = (
        "No records: the {pages:,} page(s) read have no list but menus, and share no template. "
        "If they do show records, give two or three as examples."
    )
    return Note("no-list", template, pages=len(finder.pages)) if finder.pages else _NO_TEXT


def on_seeds(seeds: Seeds, board: Board) -> Iterator[Note]:
    accepted = board.accepted(KIND)
    filled = {column for each in accepted for column in fields_of(each, seeds.columns[0])}
    given = {column for known in seeds.known for column in known}
    if not accepted:
        yield _why_empty(seeds)
    for column in seeds.columns:
        if column not in given | filled and given:
            template = "The column {column!r} is blank, because no seed has a value in it. Add one."
            yield Note("column-unseeded", template, column=column)
        elif column not in filled and accepted:
            yield Note(
                "column-not-found",
                "The column {column!r} is blank, because none of its seed values was found with "
                "its record. Copy one from the page as it is shown there.",
                column=column,
            )
    doubted = [c.best for c in board.candidates(KIND) if DOUBT <= c.score < ACCEPTED]
    if doubted := [proposal for proposal in doubted if len(proposal.fields) > len(filled) / 2 >= 1]:
        yield Note(
            "records-doubted",
            "{count:,} page(s) or row(s) with most of the fields seem to be of another "
            "kind, such as {page}. If they are records too, add one of them to the seeds.",
            count=len(doubted),
            page=board.site.page(doubted[0].evidence.doc).address,
        )
    single: list[Note] = []
    matches = seeds.match(accepted)
    if accepted and set(accepted) <= set(matches):
        yield Note(
            "warning-only-seeds",
            "Only the seeds were found, and nothing else like them. Try fewer columns, or no seeds.",
        )
    for number, (known, found) in enumerate(zip(seeds.known, matches, strict=True), 1):
        if user.is_overruled(known, board.lessons) or user.is_rejected(known, board.lessons):
            continue
        if known and found:
            fields = fields_of(found, seeds.columns[0])
            single += _differences(_named(number, known), known, fields, filled)
        elif known:
            template = "{seed} was not found as a record on the site."
            single.append(Note("seed-not-found", template, seed=_named(number, known)))
    yield from single[:MOST_NAMED]
    if len(single) > MOST_NAMED:
        template = "{count:,} more seeds or seed values were not found."
        yield Note("more-seeds-not-found", template, count=len(single) - MOST_NAMED)


def _named(number: int, known: Known) -> str:
    first = ", ".join(repr(value[:40]) for value in list(known.values())[:2])
    return f"Seed {number} ({first})"


def _differences(seed: str, known: Known, fields: Fields, filled: set[str]) -> Iterator[Note]:
    for column, value in known.items():
        texts = [each.text for each in fields.get(column, ())]
        if column in filled and not agreement(value, texts):
            instead = "The site has {found!r}." if texts else "The field is left blank."
            yield Note(
                "seed-value-not-found",
                "{seed}: its {column} {value!r} was not found. " + instead,
                seed=seed,
                column=column,
                value=value,
                found=texts[0] if texts else None,
            )


def _why_empty(seeds: Seeds) -> Note:
    if not any(seeds.known):
        return Note(
            "seeds-empty",
            "No records: the seeds have no values. Give at least one record that the site shows.",
        )
    if not seeds.finder.pages:
        return _NO_TEXT
    if any(seeds.finder.occurs(value) for known in seeds.known for value in known.values()):
        return Note(
            "seeds-scattered",
            "No records: some seed values are on the {pages:,} page(s) read, but no seed's values "
            "stand together. Copy a whole record from one page, as it is shown there.",
            pages=len(seeds.finder.pages),
        )
    return Note(
        "seeds-absent",
        "No records: no seed value is on the {pages:,} page(s) read. Copy the values as a page "
        "shows them, and check that this page is among those read and has its text without "
        "JavaScript.",
        pages=len(seeds.finder.pages),
    )
