"""Runs the steps of the paper's Figure 2 in order, and says why if they find nothing."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from functools import partial

from gleanery.core.facts import Result
from gleanery.core.notes import Note
from gleanery.miners.classes import phrasebook, strict, table, variants
from gleanery.miners.classes.assembly import Assembly, ranked
from gleanery.miners.classes.items import Class, Concept
from gleanery.miners.classes.known import Vocabulary
from gleanery.miners.classes.options import Options
from gleanery.miners.classes.phrasebook import Phrasebook
from gleanery.miners.classes.settings import SETTINGS
from gleanery.miners.classes.statements import Statement
from gleanery.miners.classes.survey import Survey
from gleanery.miners.classes.unstated import Unstated

Queries = Iterable[tuple[str, int]]

_CUT = (
    "Used {used:,} of the {total:,} statements and lists, to stay within memory, so rare "
    "instances are missing. Raise {option.memory} to use more."
)


def mine(
    survey: Survey,
    titles: Iterable[str],
    queries: Queries,
    concepts: Sequence[Concept],
    options: Options,
    unstated: Unstated | None = None,
) -> Result:
    known = Vocabulary(concepts)
    searched = strict.candidates(queries) if options.strict else set()
    wanted = partial(strict.is_pair, searched) if options.strict else known.is_in
    statements, left_out = survey.statements(wanted)
    counts = Counter(f"matches: {statement.pattern}" for statement in statements)
    if options.strict:
        classes = _as_the_paper(survey, statements, searched, known, options, counts)
    else:
        book = phrasebook.compile_from(survey, statements, known.terms, titles)
        asked = whole_queries(book, queries)
        counts.update(_about(book), **{"phrases that are repeated whole queries": len(asked)})
        survey.progress("Weighing the pairs", 0, None)
        classes = Assembly(book, asked, options, known, counts).classes()
        if unstated:
            classes = unstated.added_to(classes, known, options, counts)
    counts["classes"], counts["instances"] = len(classes), sum(len(c.instances) for c in classes)
    notes = [] if classes else [_why_none(statements, counts, options)]
    if left_out:
        used = len(statements)
        notes.append(Note("statements-cut", _CUT, used=used, total=used + left_out))
    return table.result(classes, notes, counts)


def whole_queries(book: Phrasebook, queries: Queries) -> set[int]:
    """The phrases that were searched for more than once.

    A single search must leave no trace: even a raised confidence would show that it was made.
    """
    keys = (variants.key(text) for text, count in queries if count > 1)
    return {book.numbers[e] for key in keys for e in (key, key.upper()) if e in book.numbers}


def _as_the_paper(
    survey: Survey,
    statements: Sequence[Statement],
    asked: Collection[str],
    known: Vocabulary,
    options: Options,
    counts: Counter[str],
) -> list[Class]:
    pairs = strict.pairs(statements, asked)
    counts[_STRICT_PAIRS] = len(pairs)
    book = phrasebook.compile_from(survey, pairs, [q.title() for q in asked if pairs], ())
    counts.update(_about(book))
    assembly, found = Assembly(book, (), options, known, counts), []
    for label, members in strict.select(book, counts):
        if len(members) >= (options.min_instances or SETTINGS.fewest_strict_instances):
            found.append(assembly.build(label, members))
        elif members:
            counts["labels with too few instances"] += 1
    return ranked(found)


_STRICT_PAIRS = "matches of the paper's patterns around a whole query"


def _about(book: Phrasebook) -> dict[str, int]:
    return {
        "phrases": len(book.spellings),
        "phrases with a context vector": book.near.having,
        "clusters": sum(size > 1 for size in Counter(book.clusters).values()),
    }


def _why_none(statements: Sequence[Statement], counts: Counter[str], options: Options) -> Note:
    if options.strict:
        return Note(
            "no-strict-class",
            'No class was found. {option.strict} wants {fewest} instances that each follow "such '
            'as" or "including" and are a whole query, and there are {pairs:,} such matches in '
            "all. Ask without {option.strict}, or lower {option.min_instances}.",
            fewest=options.min_instances or SETTINGS.fewest_strict_instances,
            pairs=counts[_STRICT_PAIRS],
        )
    if not (stated := sum(bool(statement.labels) for statement in statements)):
        return Note(
            "no-statement",
            'No class was found: no sentence says what kind of thing something is, as "metals '
            'such as tin" or "tin is a metal" do. Add more documents of English prose.',
        )
    return Note(
        "no-class",
        "No class was found. A class needs {fewest} confident instances from {statements} "
        'statements such as "metals such as tin", and the documents have too few for any one '
        "label ({stated:,} in all). Add more documents, or lower {option.min_instances} or "
        "{option.min_confidence}.",
        fewest=options.min_instances or SETTINGS.fewest_instances,
        statements=SETTINGS.fewest_statements,
        stated=stated,
    )
