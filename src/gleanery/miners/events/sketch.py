"""Provisional rows: what the patterns alone make of the best-matching documents."""

from dataclasses import replace

from gleanery.core.facts import Result
from gleanery.language.analyser import Analyser
from gleanery.language.parser import BATCH
from gleanery.miners.columns.examples import Teaching
from gleanery.miners.events import miner
from gleanery.miners.events.options import Options
from gleanery.miners.events.query import Query, in_corpus
from gleanery.miners.events.retrieval import Retrieval
from gleanery.miners.events.settings import SETTINGS


def mine(query: Query, analyser: Analyser, options: Options) -> Result | None:
    """None if it would come little sooner than the answer."""
    found = Retrieval(analyser, in_corpus(query, analyser.corpus), options.limit, Teaching())
    ids, count, matches = found.documents, 0, 0
    for id in ids:
        matches += len(found.sentences([id], found.words))
        if matches > SETTINGS.sketched_matches * (1 if count else 5):
            break
        count += 1
    if not count or (options.fast and 5 * count > len(ids)):
        return None
    analyser.parser.pool.expect(len(ids) // BATCH)
    few = replace(options, limit=count)
    return replace(miner.mine(query, analyser, few, None, Teaching(), None), notes=())
