import pytest

from gleanery import KnowledgeBase
from gleanery.api import asking
from gleanery.miners.classes.attributes.miner import find_attributes
from gleanery.miners.classes.declaration import CLASSES
from gleanery.miners.classes.items import Class, Instance
from gleanery.miners.classes.options import Options


def instance(spellings):
    text, *variants = [spellings] if isinstance(spellings, str) else spellings
    return Instance(text, 1, (), (), tuple(variants))


@pytest.fixture
def find(here, jsonl):
    """Finds attributes over a new knowledge base of those texts, with no reader unless asked."""

    def run(classes, queries=(), texts=("Nothing is said here.",), workers=1, **options):
        kb = KnowledgeBase(here / f"{len(list(here.glob('*.db')))}.db", workers=workers)
        records = ({"id": f"d{number}", "text": text} for number, text in enumerate(texts))
        kb.add(jsonl("texts.jsonl", *records))
        given = [Class(label, tuple(map(instance, own)), 1) for label, own in classes.items()]
        chosen = Options(**{"fast": True, **options})
        with asking.opened(kb._setup, CLASSES, chosen) as context:
            context.add_queries((q, 1) if isinstance(q, str) else q for q in queries)
            return find_attributes(given, context, chosen)

    return run
