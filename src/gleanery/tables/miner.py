"""From a query to tables: the paper's steps in order."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gleanery.core.results import EventTable, Findings
from gleanery.language.hierarchy import BY_HEAD
from gleanery.language.reading import Reader
from gleanery.tables import construction, paraphrases, predicates, retrieval, subtrees
from gleanery.tables.predicates import Clause, Frame
from gleanery.tables.query import Query
from gleanery.tables.retrieval import Retrieval
from gleanery.tables.settings import SETTINGS, Options
from gleanery.tables.slots import OBJECT


def mine(query: Query, reader: Reader, options: Options) -> Findings:
    found = Retrieval(reader, query, options.limit)
    counts = Counter(
        {"documents": len(reader.corpus), "matching documents": len(found.documents) + found.unread}
    )
    if not found.documents:
        return Findings((), (_nothing_matches(query),), counts)
    places = found.sentences(found.documents, found.words)
    counts["matching sentences"] = len(places)

    def wanted(frame: Frame) -> bool:
        return frame.keyword in query.keywords if query.keywords else paraphrases.is_event(frame)

    clauses = predicates.find(reader, places, wanted, "Reading the matching sentences")
    background = _background(reader)
    keywords = query.keywords
    if keywords:
        clauses, keywords = _apply_object_word(clauses, keywords)
    else:
        clauses = list(filter(paraphrases.is_contentful, clauses))
        scored = subtrees.Patterns(clauses, background, (), reader.types)
        keywords = tuple(scored.best_keywords()[: SETTINGS.topic_predicates])
        clauses = [clause for clause in clauses if clause.frame.keyword in keywords]
    sets = paraphrases.by_keyword(clauses, keywords, reader.types, together=bool(query.keywords))
    tables: list[EventTable] = []
    for known in sets:
        if keywords == query.keywords:
            paraphrases.extend(known, keywords, reader, found)
        patterns = subtrees.Patterns(known.clauses, background, keywords, reader.types)
        tables += construction.build(known, patterns, reader, options, counts)
    fixed = bool(query.keywords)  # The table of the user's own words comes first.
    tables[fixed:] = sorted(tables[fixed:], key=lambda t: -sum(row.confidence for row in t.rows))
    counts["sentences read"] = reader.sentences_read
    return Findings(tuple(tables), tuple(_notes(tables, found, counts)), counts)


def _background(reader: Reader) -> subtrees.Background:
    sample, sentences = retrieval.background(reader)
    clauses = predicates.find(reader, sample, bool, "Sampling the corpus", context=False)
    return subtrees.Background(
        subtrees.count(clauses, reader.types, prune=False), len(sample), sentences
    )


def _apply_object_word(
    clauses: list[Clause], keywords: tuple[str, ...]
) -> tuple[list[Clause], tuple[str, ...]]:
    """In "win award" or "cut jobs" the second word is no synonym: it says what is won or cut."""
    if len(keywords) != 2:
        return clauses, keywords
    verb, noun = keywords
    type = BY_HEAD.get(noun)

    def narrowed(clause: Clause) -> Clause:
        branches = [
            b
            for b in clause.branches
            if b.slot != OBJECT or b.mention.head == noun or b.mention.type == type
        ]
        return replace(clause, branches=branches)

    ours = [narrowed(clause) for clause in clauses if clause.frame.keyword == verb]
    exact = sum(any(b.slot == OBJECT and b.mention.head == noun for b in c.branches) for c in ours)
    if exact < max(2, 0.02 * len(ours)):
        return clauses, keywords
    return [clause for clause in ours if clause.has(OBJECT)], (verb,)


def _nothing_matches(query: Query) -> str:
    words = [
        " or ".join(f"“{w}”" for w in part) for part in (query.keywords, query.subjects) if part
    ]
    return (
        f"No document mentions {' together with '.join(words)}. "
        "Try other words; `gleanery topics` suggests some."
    )


def _notes(tables: Sequence[EventTable], found: Retrieval, counts: Counter[str]) -> list[str]:
    notes = []
    if not tables:
        notes.append(
            f"The query's words occur in {len(found.documents):,} of the documents, but no "
            "sentence says clearly who did what. Try a verb for the event, or `gleanery topics`."
        )
    if found.unread:
        notes.append(
            f"The limit left {found.unread:,} of {counts['matching documents']:,} matching "
            "documents unread, and any that use only other wordings."
        )
    if counts[construction.UNSURE]:
        notes.append(
            f"Doubtful rows left out: {counts[construction.UNSURE]:,} "
            "(--min-confidence 0 shows them)."
        )
    if counts[construction.DENIED]:
        notes.append(
            f"Denied events left out: {counts[construction.DENIED]:,} (--denied shows them)."
        )
    return notes
