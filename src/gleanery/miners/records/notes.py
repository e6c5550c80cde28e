"""What the user should know: of other lists, and of seeds that the site does not bear out."""

from collections.abc import Iterator

from gleanery.core.notes import Note, Parameter
from gleanery.miners.records import user
from gleanery.miners.records.examples import Known, agreement
from gleanery.miners.records.templates import Fields
from gleanery.miners.records.units import KIND, Seeds
from gleanery.sites.board import ACCEPTED, Board
from gleanery.sites.loop import DOUBT

MOST_NAMED = 20
"""Further notes on single seeds are only counted."""
_TEMPLATES = {
    "other-list": "{option.list:{number}} gives another list, of about {rows:,} rows: {first}…",
    "no-such-list": "There is no list {number}: the site has {count}.",
    "no-list": "No records: the {pages:,} page(s) read have no list but menus, and share no "
    "template. If they do show records, give two or three as examples.",
    "pages-empty": "No records: no page has any text. If the site needs JavaScript, render it.",
    "seeds-empty": "No records: the seeds have no values. Give one record that the site shows.",
    "seeds-scattered": "No records: some seed values are on the {pages:,} page(s) read, but no "
    "seed's values stand together. Copy a whole record from one page, as it is shown there.",
    "seeds-absent": "No records: no seed value is on the {pages:,} page(s) read. Copy the values "
    "as a page shows them, and check that this page is among those read and has its text without "
    "JavaScript.",
    "warning-only-seeds": "Only the seeds were found, and nothing like them. Try without seeds.",
    "column-unseeded": "The column {column!r} is blank, as no seed has a value in it. Add one.",
    "column-not-found": "The column {column!r} is blank, because none of its seed values was found "
    "with its record. Copy one from the page as it is shown there.",
    "records-doubted": "{count:,} page(s) or row(s) with most of the fields seem to be of another "
    "kind, such as {page}. If they are records too, add one of them to the seeds.",
    "seed-not-found": "{seed} was not found as a record on the site.",
    "more-seeds-not-found": "{count:,} more seeds or seed values were not found.",
}


def note(code: str, **parameters: Parameter) -> Note:
    return Note(code, _TEMPLATES[code], **parameters)


def on_seeds(seeds: Seeds, board: Board) -> Iterator[Note]:
    accepted, finder = board.accepted(KIND), seeds.finder
    filled = {column for each in accepted for column in seeds.fields(each)}
    given, matches = {column for known in seeds.known for column in known}, seeds.match(accepted)
    if not accepted:
        occurs = any(finder.occurs(value) for known in seeds.known for value in known.values())
        code = "seeds-scattered" if occurs else "seeds-absent" if finder.pages else "pages-empty"
        yield note(code if given else "seeds-empty", pages=len(finder.pages))
    elif set(accepted) <= set(matches):
        yield note("warning-only-seeds")
    for column in seeds.columns:
        if column not in filled and (accepted if column in given else given):
            yield note("column-not-found" if column in given else "column-unseeded", column=column)
    doubted = [c.best for c in board.candidates(KIND) if DOUBT <= c.score < ACCEPTED]
    if doubted := [proposal for proposal in doubted if len(proposal.fields) > len(filled) / 2 >= 1]:
        page = board.site.page(doubted[0].evidence.doc)
        yield note("records-doubted", count=len(doubted), page=page.address)
    single: list[Note] = []
    for number, (known, found) in enumerate(zip(seeds.known, matches, strict=True), 1):
        seed = f"Seed {number} ({', '.join(repr(value[:40]) for value in [*known.values()][:2])})"
        if known and user.stands(known, board.lessons):
            lost = [note("seed-not-found", seed=seed)]
            single += _differences(seed, known, seeds.fields(found), filled) if found else lost
    yield from single[:MOST_NAMED]
    if len(single) > MOST_NAMED:
        yield note("more-seeds-not-found", count=len(single) - MOST_NAMED)


def _differences(seed: str, known: Known, fields: Fields, filled: set[str]) -> Iterator[Note]:
    for column, value in known.items():
        texts = [each.text for each in fields.get(column, ())]
        if column in filled and not agreement(value, texts):
            instead = "The site has {found!r}." if texts else "The field is left blank."
            said = {"seed": seed, "column": column, "value": value, "found": [*texts, None][0]}
            template = "{seed}: its {column} {value!r} was not found. " + instead
            yield Note("seed-value-not-found", template, **said)
