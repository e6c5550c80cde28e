"""Suggested queries: the kinds of event that a sample of the corpus reports most."""

from collections import defaultdict
from collections.abc import Container

from gleanery.core.results import Topic
from gleanery.language.english import DOING, UNDERGOING
from gleanery.language.reading import Reader
from gleanery.tables import columns, events, paraphrases, predicates, reports
from gleanery.tables.confidence import confidence
from gleanery.tables.construction import row
from gleanery.tables.identities import Identities
from gleanery.tables.settings import SETTINGS
from gleanery.tables.slots import Role
from gleanery.tables.subtrees import Background, Patterns


def suggest(reader: Reader, count: int) -> list[Topic]:
    """The verbs whose clauses most often have a named party and something more, best first."""
    texts = [reader.text(id) for id in reader.corpus.sample(SETTINGS.topic_documents)]
    each = max(SETTINGS.topic_sentences // len(texts), 1)
    places = [(t, n) for t in texts for n in range(t.lead, min(t.lead + each, len(t.spans)))]
    clauses = predicates.find(reader, places, paraphrases.is_event, "Sampling the corpus")
    by_keyword = defaultdict(list)
    for clause in clauses:
        if clause.frame.keyword not in DOING | UNDERGOING:
            by_keyword[clause.frame.keyword].append(clause)
    topics = []
    for keyword, own in by_keyword.items():
        for known in paraphrases.by_keyword(own, [keyword], reader.types, together=True):
            patterns = Patterns(own, Background.none(), [keyword], reader.types)
            found = events.within_documents(reports.apply(known, patterns), known.key)
            chosen = columns.choose(found, known, reader.types) if found else {}
            full = [e for e in found if e.status != "denied" and _is_full(e, known.key, chosen)]
            if len({event.reports[0].clause.text for event in full}) >= SETTINGS.fewest_rows:
                best = max(full, key=lambda event: confidence(event, known.key, 1))
                cells = row(best, 1, chosen, Identities((), merge=False)).cells
                example = {name: "; ".join(v.text for v in cell) for name, cell in cells.items()}
                evidence = best.reports[0].clause.sentence.evidence()
                topics.append(Topic(keyword, len(full), example, evidence))
    return sorted(topics, key=lambda topic: (-topic.events, topic.query))[:count]


def _is_full(event: events.Event, key: Role, chosen: Container[Role]) -> bool:
    told = [cell[0] for role, cell in event.cells.items() if role in chosen and not cell[0].vague]
    return key in event.cells and len(told) > 1 and any(m.form == "name" for m in told)
