"""Every job of the relation miner can travel to a worker, and its results back."""

import pytest

from gleanery import KnowledgeBase


@pytest.mark.parametrize("source", ["labels", "facts"])
def test_training_and_extraction_give_the_same_on_workers(
    here, model, jsonl, family, monkeypatch, send, source
):
    records = [record for number in range(3) for record in family(number)]
    lives, facts = jsonl("lives.jsonl", *records), here / "facts.csv"
    rows = (
        f"{record['title']},{each['label']},{record['text'][each['start'] : each['end']]}\n"
        for record in records
        for each in record["relations"]
    )
    facts.write_text("subject,relation,object\n" + "".join(rows))
    monkeypatch.setattr("gleanery.miners.relations.parsing.BATCH", 300)

    def extracted(path):
        kb = KnowledgeBase(path, model=model.folder, workers=1)
        kb.add(lives)
        kb.relations.train(lives) if source == "labels" else kb.relations.train(facts=facts)
        return list(kb.relations.extract())

    local = extracted("local.db")
    send()
    assert len(local) >= len(records)
    assert extracted("sent.db") == local
