"""Past the first biographies, only the promising sentences are parsed. All are invented."""

from dataclasses import replace

import pytest

from gleanery.core.documents import Document
from gleanery.language.analyser import SentenceAnalyser
from gleanery.miners.relations import parsing
from gleanery.miners.relations.miner import RelationFinder
from gleanery.miners.relations.settings import Settings

IDLE = (
    "The weather that autumn was unusually wet, so that the roads between the valleys were often "
    "under water, and the apples rotted in the orchards long before anyone could pick them. "
)
LIFE = (
    "{0} Quill was a botanist. She liked ferns.\n\n{1}\n\nShe was born in Perth. "
    "Her father was Walter Quill. Edith Fenn liked roses. She was born in Leeds."
)
SETTINGS = Settings(most_sentences=60, paths=False)


@pytest.fixture(scope="module")
def lives(analyser):
    names = ["Ada", "Clara", "Martha", "Alice", "Helen", "Hannah"]
    documents = [Document(name, LIFE.format(name, IDLE * 9), f"{name} Quill") for name in names]
    return parsing.sort(documents, analyser)[0]


def test_skimming_gives_the_same_rows_without_parsing_idle_sentences(
    analyser, lives, monkeypatch, send
):
    miner = RelationFinder(analyser, settings=SETTINGS)
    whole, counts = replace(miner, settings=replace(SETTINGS, thorough=True)).extract(lives, None)
    assert {t.object for t in whole} == {"Perth", "Walter Quill"}
    assert counts["biographies skimmed"] == 0

    idle, parse = set(), SentenceAnalyser.parse

    def watched(self, wanted, step):
        wanted = list(wanted)
        idle.update(text.document.id for text, n in wanted if text.words(n) == IDLE.strip())
        parse(self, wanted, step)

    monkeypatch.setattr(SentenceAnalyser, "parse", watched)
    monkeypatch.setattr("gleanery.miners.relations.tagging.CHARACTERS_A_SENTENCE", 0)
    send()
    found, counts = miner.extract(lives, None)
    assert found == whole
    assert counts["biographies skimmed"] == len(lives) - len(idle) > 0
