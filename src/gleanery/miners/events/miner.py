"""From a query to tables: the paper's steps in order, and then the reader's."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from gleanery.core.facts import Result
from gleanery.language import lexicon
from gleanery.language.analyser import Analyser
from gleanery.language.neural.oracle import Oracle
from gleanery.miners.columns.examples import Teaching
from gleanery.miners.columns.llm_prompt import Teacher
from gleanery.miners.events import (
    construction,
    notes,
    objects,
    paraphrases,
    predicates,
    retrieval,
    subtrees,
    synonyms,
)
from gleanery.miners.events.alignment import PatternSet
from gleanery.miners.events.findings import EventTable, saved
from gleanery.miners.events.frames import Clause, Frame
from gleanery.miners.events.options import Options
from gleanery.miners.events.query import Query, for_columns, in_corpus
from gleanery.miners.events.retrieval import Retrieval
from gleanery.miners.events.settings import SETTINGS


def mine(
    query: Query,
    analyser: Analyser,
    options: Options,
    oracle: Oracle | None,
    teaching: Teaching,
    teacher: Teacher | None,
) -> Result:
    """Without an oracle, the patterns alone fill the tables."""
    query = in_corpus(query, analyser.corpus)
    remarks = [notes.read_as_question(query)] if query.columns and not options.columns else []
    named = options.columns or query.columns
    query = for_columns(query) if named else query
    found = Retrieval(analyser, query, options.limit, teaching)
    counts = Counter(
        {
            "documents": len(analyser.corpus),
            "matching documents": len(found.documents) + found.unread,
        }
    )
    if not found.documents:
        return Result((), (*remarks, notes.nothing_matches(query)), {"counts": counts})
    places = found.matches()
    counts["matching sentences"] = len(places)

    def wanted(frame: Frame) -> bool:
        return frame.keyword in query.keywords if query.keywords else paraphrases.is_event(frame)

    clauses = predicates.find(analyser, places, wanted, "Reading the matching sentences")
    background, pool = _background(analyser), analyser.parser.pool
    keywords, focus = query.keywords, query.subjects
    aside: set[Clause] = set()
    if len(keywords) == 2 and not query.listed and (narrowed := objects.narrow(clauses, *keywords)):
        remarks.append(notes.read_as_object(*keywords))
        aside = set(clauses)
        clauses, focus, keywords = narrowed, (*focus, *keywords[1:]), keywords[:1]
    elif not keywords:
        clauses = list(filter(paraphrases.is_contentful, clauses))
        scored = subtrees.Patterns(clauses, background, (), analyser.types, pool)
        keywords = tuple(scored.best_keywords()[: SETTINGS.topic_predicates])
        clauses = [clause for clause in clauses if clause.frame.keyword in keywords]
    oracle = oracle if query.keywords else None
    strays = synonyms.other_senses(clauses, keywords, analyser.types, oracle) if oracle else set()
    counts.update({"clauses of another sense": len(strays)} if strays else {})
    shared = [clause for clause in clauses if clause not in strays]
    sets = paraphrases.by_keyword(
        shared, keywords, analyser.types, bool(query.keywords), bool(named or oracle)
    )
    if oracle and not sets:
        form = "verb" if lexicon.has(keywords[0].split()[0], "verb") else "noun"
        sets = [PatternSet(Frame(keywords[0], keywords[0], form), [], analyser.types)]
    for known in sets if keywords == query.keywords else ():
        paraphrases.extend(known, keywords, analyser, found)

    def draft(known: PatternSet) -> construction.Draft:
        patterns = subtrees.Patterns(known.clauses, background, keywords, analyser.types, pool)
        return construction.draft(known, patterns, analyser, counts)

    drafts = list(map(draft, sets))
    if not named:
        apart = [clause for clause in clauses if clause in strays]
        drafts += map(
            draft, paraphrases.by_keyword(apart, keywords, analyser.types, together=False)
        )
    job = construction.Job(analyser, options, counts)
    if oracle:
        from gleanery.miners.events import main_table

        elsewhere = {c.token for c in aside | strays} - {clause.token for clause in shared}
        asked = replace(query, keywords=keywords)
        tables = main_table.build(drafts, asked, found, elsewhere, oracle, job, teaching, teacher)
    else:
        tables = [
            table
            for each in drafts
            for table in construction.build(each, job, named, first=each is drafts[0])
        ]
    tables = _ordered(tables, fixed=bool(query.keywords))
    counts["sentences read"] = analyser.sentences_read
    said = (*remarks, *notes.left_out(tables, found, counts, options))
    facts, described = saved(tables)
    report = {"counts": counts, "focus": sorted(focus), "matching": list(found.documents)}
    return Result(facts, said, report | {"tables": described})


def _ordered(tables: Sequence[EventTable], fixed: bool) -> list[EventTable]:
    """The surest first and the empty last. With `fixed`, that of the user's words stays first."""
    filled = [table for table in tables if table.rows]
    filled[fixed:] = sorted(filled[fixed:], key=lambda t: -sum(row.confidence for row in t.rows))
    return [*filled, *(table for table in tables if not table.rows)]


def _background(analyser: Analyser) -> subtrees.Background:
    sample, sentences = retrieval.background(analyser)
    clauses = predicates.find(analyser, sample, bool, "Sampling the corpus", context=False)
    return subtrees.Background(
        subtrees.count(clauses, analyser.types, analyser.parser.pool, prune=False),
        len(sample),
        sentences,
    )
