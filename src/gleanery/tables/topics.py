"""Suggested queries: the kinds of event that a sample of the corpus reports most."""

from collections import Counter, defaultdict

from gleanery.core.results import EventTable, Row, Topic
from gleanery.language.reading import Reader
from gleanery.tables import construction, paraphrases, predicates
from gleanery.tables.settings import SETTINGS, Options
from gleanery.tables.subtrees import Background, Patterns


def suggest(reader: Reader, count: int) -> list[Topic]:
    """The verbs whose tables have the most rows with a name and something more, best first."""
    texts = [reader.text(id) for id in reader.corpus.sample(SETTINGS.topic_documents)]
    each = max(SETTINGS.topic_sentences // len(texts), 1)
    places = [(t, n) for t in texts for n in range(t.lead, min(t.lead + each, len(t.spans)))]
    clauses = predicates.find(reader, places, paraphrases.is_event, "Sampling the corpus")
    by_keyword = defaultdict(list)
    for clause in filter(paraphrases.is_contentful, clauses):
        by_keyword[clause.frame.keyword].append(clause)
    topics = []
    for keyword, own in by_keyword.items():
        if len(own) < SETTINGS.fewest_rows:
            continue
        patterns = Patterns(own, Background.none(), [keyword], reader.types, reader.parser.pool)
        for known in paraphrases.by_keyword(own, [keyword], reader.types, together=True):
            table = next(construction.build(known, patterns, reader, Options(), Counter()), None)
            rows = [row for row in table.rows if _is_full(row)] if table else []
            if table and len({row.sources[0] for row in rows}) >= SETTINGS.fewest_rows:
                best = max(rows, key=lambda row: _typicality(row, table))
                example = {name: "; ".join(v.text for v in c) for name, c in best.cells.items()}
                topics.append(Topic(keyword, len(rows), example, best.evidence[0]))
    return sorted(topics, key=lambda topic: (-topic.events, topic.query))[:count]


def _is_full(row: Row) -> bool:
    return len(row.cells) > 1 and any(cell[0].entity for cell in row.cells.values())


def _typicality(row: Row, table: EventTable) -> float:
    """A good example is sure, and has one value of the usual type in the first columns."""
    cells = ((column, row.cells.get(column.name, ())) for column in table.columns[:3])
    return row.confidence + sum(0.1 for c, cell in cells if [v.type for v in cell] == [c.type])
