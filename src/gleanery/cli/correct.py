"""`correct`, and its commands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby
from operator import attrgetter
from typing import Annotated

from typer import Argument, Option, Typer

from gleanery.api import Correction, KnowledgeBase, UsageError, registry
from gleanery.cli import library, options, terminal

app = Typer(no_args_is_help=True)
Item = Annotated[
    list[str],
    Argument(
        metavar="ITEM",
        help="An item's id, or its table's name and enough COLUMN=VALUEs to tell it from others.",
        show_default=False,
    ),
]
Table = Annotated[str, Argument(metavar="TABLE", help="Such as acquire, people or relations.")]
Column = Annotated[str | None, Option(metavar="NAME", help="Only this cell.")]
Value = Annotated[str | None, Option(metavar="TEXT", help="Only this value of that cell.")]
Document = Annotated[str | None, Option(metavar="ID", help="The document that states it.")]
Quote = Annotated[str | None, Option(metavar="TEXT", help="The words that state it.")]
Name = Annotated[str, Argument(metavar="NAME", help="An entity, as `gleanery show` takes it.")]


@app.callback()
def _correct() -> None:
    """Accept, reject, edit or add to what the miners found. They learn from it.

    Example: gleanery correct reject acquire "acquired=Birch Foods"
    """


@app.command()
def accept(
    item: Item,
    column: Column = None,
    value: Value = None,
    question: options.Question = None,
    kb: options.Kb = None,
) -> None:
    """Vouch for an item or a value, so that it is kept and those like it gain.

    Example: gleanery correct accept people "name=Ada Quill"
    """
    with _correcting(kb) as (base, made):
        made.append(base.corrections.accept(_id(base, item, question), column, value))


@app.command()
def reject(
    item: Item,
    column: Column = None,
    value: Value = None,
    question: options.Question = None,
    kb: options.Kb = None,
) -> None:
    """Take an item or a value away.

    Example: gleanery correct reject acquire "acquired=Birch Foods" --column price
    """
    with _correcting(kb) as (base, made):
        made.append(base.corrections.reject(_id(base, item, question), column, value))


@app.command()
def edit(
    item: Item,
    settings: Annotated[
        list[str] | None,
        Option("--set", metavar="COLUMN=VALUE", help="Fill a cell anew. May be repeated."),
    ] = None,
    old: Annotated[
        str | None, Option(metavar="TEXT", help="With --set: replace only this value of the cell.")
    ] = None,
    addition: Annotated[
        str | None, Option("--add", metavar="COLUMN=VALUE", help="Put one more value in a cell.")
    ] = None,
    document: Document = None,
    quote: Quote = None,
    question: options.Question = None,
    kb: options.Kb = None,
) -> None:
    """Change an item's cells.

    Example: gleanery correct edit people "name=Ada Quill" --set position=Lecturer
    """
    if bool(settings) == bool(addition) or (addition and old):
        raise UsageError("Give either --set COLUMN=VALUE, with or without --old, or --add.")
    with _correcting(kb) as (base, made):
        id, where = _id(base, item, question), {"document": document, "quote": quote}
        if addition:
            column, value = _pairs([addition]).popitem()
            made.append(base.corrections.add_value(id, column, value, **where))
        else:
            made.append(base.corrections.edit(id, _pairs(settings or []), old=old, **where))


@app.command()
def add(
    table: Table,
    values: Annotated[
        list[str], Argument(metavar="COLUMN=VALUE...", help="Its cells.", show_default=False)
    ],
    document: Document = None,
    quote: Quote = None,
    question: options.Question = None,
    kb: options.Kb = None,
) -> None:
    """Add an item that was missed.

    Example: gleanery correct add relations "subject=Ada Quill" relation=father "object=Tom Quill"
    """
    with _correcting(kb) as (base, made):
        given = _pairs(values)
        made.append(
            base.corrections.add(table, given, question=question, document=document, quote=quote)
        )


@app.command("reject-pattern")
def reject_pattern(
    table: Table,
    pattern: Annotated[str, Argument(metavar="PATTERN", help="As --explain writes it.")],
    fuller: Annotated[
        bool, Option("--fuller", help="Also the patterns that have all its parts.")
    ] = False,
    question: options.Question = None,
    kb: options.Kb = None,
) -> None:
    """Stop using a pattern, a rule or a path.

    Example: gleanery correct reject-pattern acquire "buy(obj: PRODUCT)"
    """
    with _correcting(kb) as (base, made):
        made.append(
            base.corrections.reject_pattern(table, pattern, question=question, fuller=fuller)
        )


@app.command()
def merge(
    name: Name,
    into: Annotated[str, Argument(metavar="INTO", help="The name that both then have.")],
    kb: options.Kb = None,
) -> None:
    """Take two names for one entity.

    Example: gleanery correct merge "Big Alder" "Alder Mining Corp"
    """
    with _correcting(kb) as (base, made):
        made.append(base.corrections.merge(name, into))


@app.command()
def rename(
    name: Name,
    new_name: Annotated[str, Argument(metavar="NEW_NAME", help="What every table then calls it.")],
    kb: options.Kb = None,
) -> None:
    """Give an entity another name.

    Example: gleanery correct rename "Alder Mining Corp" "Alder Group"
    """
    with _correcting(kb) as (base, made):
        made.append(base.corrections.rename(name, new_name))


@app.command()
def split(
    name: Name,
    new_name: Annotated[str, Argument(metavar="NEW_NAME", help="For the part that is split off.")],
    aliases: Annotated[
        list[str] | None,
        Option("--alias", metavar="NAME", help="Split off what has this alias. May be repeated."),
    ] = None,
    documents: Annotated[
        list[str] | None,
        Option("--document", metavar="ID", help="Split off this document's. May be repeated."),
    ] = None,
    quotes: Annotated[
        list[str] | None,
        Option("--quote", metavar="TEXT", help="Split off sentences with this. May be repeated."),
    ] = None,
    kb: options.Kb = None,
) -> None:
    """Tell apart two entities that were taken for one.

    Example: gleanery correct split "Ada Quill" "Ada Quill (judge)" --document courts/17.txt
    """
    with _correcting(kb) as (base, made):
        parts = {"aliases": aliases or (), "documents": documents or (), "quotes": quotes or ()}
        made.append(base.corrections.split(name, new_name, **parts))


@contextmanager
def _correcting(kb: str | None) -> Iterator[tuple[KnowledgeBase, list[Correction]]]:
    made: list[Correction] = []
    with library.opened(kb) as base:
        yield base, made
    for each in made:
        terminal.show(f"Correction {each.id}: {each}")
        terminal.tell_notes(each.notes)
    tell_lessons(base, made)


def tell_lessons(base: KnowledgeBase, changed: Sequence[Correction]) -> None:
    tables = {each.table for each in changed}
    if any(each.action == "merge" for each in changed):
        learners = (miner for miner in registry.miners().values() if miner.learns_merges)
        tables.update(table.name for miner in learners for table in miner.tables)
    own = [q for q in base.questions() if q.can_learn and not tables.isdisjoint(q.tables)]
    terminal.tell_notes(
        f"“{title}” can learn from this: gleanery learn {' or '.join(q.id for q in alike)}"
        for title, alike in groupby(sorted(own, key=attrgetter("title")), attrgetter("title"))
    )


def _id(base: KnowledgeBase, words: Sequence[str], question: str | None) -> str:
    first, *values = words
    if values:
        return base.corrections.find(first, _pairs(values), question=question)
    if "-" not in first:
        raise UsageError(
            f"{first!r} is no item's id. Give an id from --evidence or `gleanery review`, or a "
            f'table with some values: {first} "COLUMN=VALUE"'
        )
    return first


def _pairs(words: Sequence[str]) -> dict[str, str]:
    """A column that is named twice has both values."""
    found: dict[str, str] = {}
    for word in words:
        name, equals, value = word.partition("=")
        if not (name.strip() and equals):
            raise UsageError(
                f'{word!r} is not COLUMN=VALUE. Quote one that has spaces: "name=Ada Quill"'
            )
        found[name] = f"{found[name]}; {value}" if name in found else value
    return found
