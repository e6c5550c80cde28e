import random

import pytest

from gleanery import GleaneryError
from gleanery.core.scope import Scope
from gleanery.store import database
from gleanery.store.corpus import StoredCorpus

DATES = [None, "2023", "2023-12", "2023-12-31", "2024-01", "2024-01-01", "2024-01-20", "2024-02-29"]
FOREIGN = "Es hat sich auch nach einem Jahr nicht mit dem Wetter gebessert"


def test_counts_and_samples_agree_with_testing_each_document(empty, jsonl):
    chance = random.Random(1)
    records = [
        {
            "id": n,
            "text": f"rain {n} " + chance.choice(["fell", "fell", FOREIGN]),
            "date": chance.choice(DATES),
            chance.choice(["desk", "Desk"]): chance.choice(["Home", "home ", ["home", "Art"], 7]),
            "tag": chance.choice([None, True, 'a "b" OR c*']),
        }
        for n in range(120)
    ]
    empty.add(jsonl("a.jsonl", *records))
    empty.remove(*map(str, range(0, 120, 7)))
    pairs = [("DESK", "HOME"), ("desk", "art"), ("desk", "7"), ("tag", 'A "b" or c*'), ("tag", "x")]
    with database.connect(empty.path) as db:
        order = db.execute("SELECT id FROM documents ORDER BY digest, id").get
        undated = set(db.execute("SELECT id FROM documents WHERE date IS NULL").get)
        for _ in range(150):
            where = tuple(chance.sample(pairs, chance.randint(0, 2)))
            scope = Scope(where, *(chance.choice([None, None, *DATES]) for _ in range(2)))
            corpus = StoredCorpus(db, scope, every_language=chance.random() < 0.5)
            within = set(corpus.rank(["rain"]))
            assert (len(corpus), corpus.undated()) == (len(within), len(within & undated))
            for size in (1, 200):
                assert corpus.sample(size) == [id for id in order if id in within][:size]


@pytest.mark.parametrize("scope", [Scope(), Scope(since="2024"), Scope((("desk", "art"),))])
def test_a_question_takes_no_more_steps_in_a_larger_corpus(empty, jsonl, scope):
    def steps():
        counted = []
        with database.connect(empty.path) as db:
            db.set_progress_handler(lambda: bool(counted.append(1)), 10)
            corpus = StoredCorpus(db, scope)
            assert len(corpus) >= 20
            corpus.undated()
            corpus.for_export([*corpus.rank(["rain"]), *corpus.sample(10)])
        return len(counted)

    def others(count):
        return ({"text": f"Sun {n}.", "date": "2023", "desk": "home"} for n in range(count))

    wanted = ({"text": f"Rain {n}.", "date": "2024", "desk": "art"} for n in range(20))
    empty.add(jsonl("a.jsonl", *wanted, *others(200)))
    small = steps()
    empty.add(jsonl("b.jsonl", *others(2000)))
    assert steps() <= 1.2 * small


def test_a_document_that_goes_during_a_question_is_explained(kb):
    with database.connect(kb.path) as db:
        corpus = StoredCorpus(db, Scope())
        kb.remove("d1")
        with pytest.raises(GleaneryError, match=r"Another program removed .* Ask again"):
            corpus.document("d1")
