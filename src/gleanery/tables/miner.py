"""From a query to tables: the paper's steps in order."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from gleanery.core.results import EventTable, Findings
from gleanery.language import lexicon
from gleanery.language.neural.oracle import Oracle
from gleanery.language.reading import Reader
from gleanery.tables import (
    construction,
    main_table,
    notes,
    objects,
    paraphrases,
    predicates,
    retrieval,
    subtrees,
)
from gleanery.tables.alignment import PatternSet
from gleanery.tables.frames import Frame
from gleanery.tables.query import Query, in_corpus
from gleanery.tables.retrieval import Retrieval
from gleanery.tables.settings import SETTINGS, Options


def mine(query: Query, reader: Reader, options: Options, oracle: Oracle | None) -> Findings:
    """Without an oracle, the patterns alone fill the tables."""
    query = in_corpus(query, reader.corpus)
    found = Retrieval(reader, query, options.limit)
    counts = Counter(
        {"documents": len(reader.corpus), "matching documents": len(found.documents) + found.unread}
    )
    if not found.documents:
        return Findings((), (notes.nothing_matches(query),), counts)
    places = found.sentences(found.documents, found.words)
    counts["matching sentences"] = len(places)

    def wanted(frame: Frame) -> bool:
        return frame.keyword in query.keywords if query.keywords else paraphrases.is_event(frame)

    clauses = predicates.find(reader, places, wanted, "Reading the matching sentences")
    background, pool = _background(reader), reader.parser.pool
    keywords = query.keywords
    remarks, focus = [], query.subjects
    if len(keywords) == 2 and not query.listed and (narrowed := objects.narrow(clauses, *keywords)):
        remarks.append(notes.read_as_object(*keywords))
        clauses, focus, keywords = narrowed, (*focus, *keywords[1:]), keywords[:1]
    elif not keywords:
        clauses = list(filter(paraphrases.is_contentful, clauses))
        scored = subtrees.Patterns(clauses, background, (), reader.types, pool)
        keywords = tuple(scored.best_keywords()[: SETTINGS.topic_predicates])
        clauses = [clause for clause in clauses if clause.frame.keyword in keywords]
    named = options.columns or query.columns
    sets = paraphrases.by_keyword(clauses, keywords, reader.types, bool(query.keywords), bool(named))
    if oracle and query.keywords and not sets:
        form = "verb" if lexicon.has(keywords[0].split()[0], "verb") else "noun"
        sets = [PatternSet(Frame(keywords[0], keywords[0], form), [], reader.types)]
    tables: list[EventTable] = []
    drafts = []
    for known in sets:
        if keywords == query.keywords:
            paraphrases.extend(known, keywords, reader, found)
        patterns = subtrees.Patterns(known.clauses, background, keywords, reader.types, pool)
        if oracle and query.keywords:
            drafts.append(construction.draft(known, patterns, reader, counts))
        else:
            tables += construction.build(known, patterns, reader, options, counts)
    if oracle and drafts:
        tables = main_table.build(drafts, query, found, reader, oracle, options, counts)
    spare = [table for table in tables if not table.rows]
    tables = [table for table in tables if table.rows]
    fixed = bool(query.keywords)  # The table of the user's own words comes first.
    tables[fixed:] = sorted(tables[fixed:], key=lambda t: -sum(row.confidence for row in t.rows))
    counts["sentences read"] = reader.sentences_read
    said = (*remarks, *notes.left_out(tables, found, counts))
    named = tuple(_named_apart([*tables, *spare]))
    return Findings(named, said, counts, tuple(sorted(focus)), tuple(found.documents))


def _named_apart(tables: Iterable[EventTable]) -> Iterator[EventTable]:
    """Corrections and exports know a table by its name."""
    seen: Counter[str] = Counter()
    for table in tables:
        seen[table.name] += 1
        yield (
            table
            if seen[table.name] == 1
            else replace(table, name=f"{table.name} {seen[table.name]}")
        )


def _background(reader: Reader) -> subtrees.Background:
    sample, sentences = retrieval.background(reader)
    clauses = predicates.find(reader, sample, bool, "Sampling the corpus", context=False)
    return subtrees.Background(
        subtrees.count(clauses, reader.types, reader.parser.pool, prune=False),
        len(sample),
        sentences,
    )
