import json
from dataclasses import replace

import pytest

from gleanery.core.documents import Document
from gleanery.miners.relations import (
    articles,
    evaluation,
    labelling,
    model,
    parsing,
    self_training,
    training,
)
from gleanery.miners.relations.files import read_labelled
from gleanery.miners.relations.identities import People
from gleanery.miners.relations.items import Checked, Label, Labelled, Triple
from gleanery.miners.relations.miner import RelationFinder
from gleanery.miners.relations.settings import Settings

FAMILIES = 24


def documents(records):
    return [Document(r["id"], r["text"], r["title"]) for r in records]


def extract(miner, records, trained):
    return miner.extract(parsing.sort(documents(records), miner.analyser)[0], trained)[0]


@pytest.fixture(scope="module")
def course(analyser, family, tmp_path_factory):
    path = tmp_path_factory.mktemp("families") / "labelled.jsonl"
    path.write_text("\n".join(json.dumps(r) for n in range(FAMILIES) for r in family(n)))
    return RelationFinder(analyser).from_labels(read_labelled(path))


@pytest.fixture(scope="module")
def trained(analyser, course):
    return RelationFinder(analyser).train(course)


def test_a_cousin_is_found_only_through_paths(analyser, family, trained):
    records = family(FAMILIES)
    child, _, _, cousin = (record["title"] for record in records)

    def cousins(paths):
        found = extract(RelationFinder(analyser, (), Settings(0.75, paths)), records, trained)
        return [t for t in found if (t.subject, t.relation) == (child, "cousin")]

    assert cousins(paths=False) == []
    (found,) = cousins(paths=True)
    assert (found.object, found.evidence[0].doc) == (cousin, child)
    assert [fact.evidence[0].doc for fact in found.because] == [r["id"] for r in records[1:]]


def test_the_cousins_path_is_mined(trained):
    best = next(p for p in trained.patterns if p.relation == "cousin" and not p.given)
    assert best.path == ("^daughter", "^sister", "^father")
    assert best.support == best.pairs > FAMILIES / 2
    assert len(best.example) == 4


def test_known_facts_supply_paths(analyser, family, trained):
    records = family(FAMILIES)
    child, mother, uncle, cousin = (record["title"] for record in records)
    known = [Triple(mother, "daughter", child), Triple(uncle, "sister", mother)]
    found = extract(
        RelationFinder(analyser, [*known, Triple(cousin, "father", uncle)]), records[:1], trained
    )
    assert [t.object for t in found if t.relation == "cousin"] == [cousin]


def test_a_model_stands_in_only_for_the_relations_that_its_labels_took_over(trained):
    assert {"birth_place", "father"} <= set(trained.replaces)
    assert not {"mother", "education"} & set(trained.replaces)


def test_relatives_share_a_fold(course, family):
    fold_of = training.folds(course.annotations, 3)
    assert all(len({fold_of[r["title"]] for r in family(n)}) == 1 for n in range(FAMILIES))
    assert set(fold_of.values()) == {0, 1, 2}


def test_a_denial_or_a_topic_gives_no_relation(analyser, marked, trained):
    texts = ["She was not born in Perth.", "She read a book about Perth.", "She was born in Perth."]
    found = [
        extract(RelationFinder(analyser), [marked("Ada Quill", text)], trained) for text in texts
    ]
    assert [[t.relation for t in own] for own in found] == [[], [], ["home_town"]]


def test_a_model_is_the_same_after_being_plain_data(analyser, family, trained):
    again = model.from_plain(json.loads(json.dumps(model.to_plain(trained))))
    assert again.patterns == trained.patterns
    assert extract(RelationFinder(analyser), family(25), again) == extract(
        RelationFinder(analyser), family(25), trained
    )


def test_facts_teach_a_relation_for_other_subjects(analyser, marked, family):
    names = [record["title"] for n in range(4) for record in family(n)]
    ships = [f"Lady {name.split()[1]}ia" for name in reversed(names)]
    records = [
        marked(name, f"{name} was a sailor. In Leeds, {name} christened the {ship}.")
        for name, ship in zip(names, ships, strict=True)
    ]
    known = [Triple(n, "ship", ship) for n, ship in zip(names[1:], ships[1:], strict=True)]
    miner = RelationFinder(analyser, known)
    found = extract(miner, records[:1], miner.train(miner.from_facts(documents(records))))
    assert [(t.relation, t.object.split()[-1]) for t in found] == [("ship", ships[0].split()[-1])]


def test_a_trained_name_for_kin_has_the_built_in_findings_too(analyser, marked):
    records = [
        marked("Ada Quill", "Ada Quill was a poet. She sailed with Tom Quill."),
        marked("Eve Tarn", "Eve Tarn was a poet. Her mother, Alice Tarn, was a painter."),
    ]
    miner = RelationFinder(analyser, [Triple("Ada Quill", "child_of", "Tom Quill")])
    found = extract(miner, records[1:], miner.train(miner.from_facts(documents(records))))
    assert {t.relation for t in found if t.object == "Alice Tarn"} == {"mother", "child_of"}


def test_self_training_keeps_every_seed(analyser, family):
    records = [record for n in range(FAMILIES) for record in family(n)]
    seeds = extract(RelationFinder(analyser, (), Settings(least_seeds=10**6)), records, None)
    found = extract(RelationFinder(analyser), records[::-1], None)
    assert len(seeds) > len(records)
    assert found == seeds


def test_self_training_finds_what_the_seeds_missed_unless_it_is_anothers(read, marked, family):
    texts = ["She was born in Tarnwick.", "Her father was born in Tarnwick."]
    records = [marked("Ada Quill", text) for text in texts]
    records += [record for n in range(FAMILIES) for record in family(n)]
    own, fathers, *rest = (articles.of(parsed, People([])) for parsed in read(documents(records)))
    sentences = [
        replace(sentence, mentions=tuple(m and replace(m, seed=None) for m in sentence.mentions))
        for sentence in own.sentences
    ]
    missed = replace(own, seeds=(), sentences=tuple(sentences))
    learned = self_training.fit({each: [] for each in rest}, Settings()).find(
        [missed, fathers], 0.5
    )
    (found,) = self_training.findings(missed, learned[missed])
    assert (found.relation, found.found_by) == ("birth_place", "self-training")
    assert not self_training.findings(fathers, learned[fathers])


def test_only_what_was_checked_is_known(analyser):
    document = Document("d", "She was born in Perth. She lives in Leeds.", "Ada Quill")
    checked = (Checked(0, 22, frozenset(["born"])), Checked(23, 42, frozenset(["born"])))
    labelled = [
        Labelled(document, (Label(16, 21, "born"),), checked),
        Labelled(Document("e", "Leeds", "Tom Quill"), (Label(0, 5, "home"),)),
    ]
    annotations = RelationFinder(analyser).from_labels(labelled).annotations
    known = next(
        annotation.known for annotation in annotations if annotation.article.document is document
    )
    assert [sentence[1] for sentence in known] == ["B-born", labelling.any_of(frozenset(["home"]))]


def test_scores_count_mentions_that_mostly_overlap(analyser, marked, trained):
    record = marked("Ada Quill", "She was born in Perth. She met Tom Fenwick.")
    found = extract(RelationFinder(analyser), [record], trained)
    labels = (Label(16, 22, "home_town"), Label(31, 42, "friend"))
    scores = evaluation.score(found, [Labelled(documents([record])[0], labels)])
    assert {s.relation: (s.right, s.labelled) for s in scores if s.labelled} == {
        "friend": (0, 1),
        "home_town": (1, 1),
    }
