import csv
import io
import json
from pathlib import Path

import pytest

from gleanery import GleaneryError, KnowledgeBase
from gleanery.api.asking import opened
from gleanery.miners.relations import knowledge
from gleanery.miners.relations.declaration import RELATIONS
from gleanery.store import database

EXAMPLE = Path(__file__).parents[2] / "examples" / "biographies"
FACTS = """subject,relation,object
Edith Marlow,home town,Dundee
Hannah Marlow,home town,Aberdeen
Walter Quill,home town,Aberdeen
"""


@pytest.fixture
def lives(empty):
    empty.add(EXAMPLE)
    return empty


@pytest.fixture
def labelled(jsonl):
    def record(name, town):
        text = f"{name} was born in {town}."
        label = {"start": text.index(town), "end": len(text) - 1, "label": "<from>"}
        return {"title": name, "text": text, "relations": [label]}

    pairs = zip(("Ada", "Tom", "Ann"), ("Leeds", "Oxford", "Bristol"), strict=True)
    return jsonl("labelled.jsonl", *(record(f"{name} Fenwick", town) for name, town in pairs))


def short(found):
    return {(triple.subject, triple.relation, triple.object) for triple in found}


def test_untrained_extraction_finds_a_cousin_from_three_other_biographies(lives):
    found = lives.relations.extract()
    assert ("Walter Quill", "sister", "Hannah Marlow") in short(found)
    assert not {"Tarnside United", "Hazel Motors Ltd"} & {triple.object for triple in found}
    cousin = next(t for t in found if (t.subject, t.relation) == ("Edith Marlow", "cousin"))
    sources = [Path(fact.evidence[0].doc).stem for fact in cousin.because]
    assert sources == ["hannah-marlow", "walter-quill", "thomas-quill"]
    assert "cousin" not in {triple.relation for triple in lives.relations.extract(paths=False)}
    assert [Path(each.doc).stem for each in found.skipped] == ["cedar-shipyards"]
    for place in (place for triple in found for place in triple.evidence):
        assert lives.document(place.doc).text[place.start : place.end] == place.quote


def known_facts(kb):
    with opened(kb._setup, RELATIONS, None) as context:
        return knowledge.known(context)


def test_the_answer_is_kept_as_facts_and_goes_with_its_documents(lives):
    found = lives.relations.extract()
    assert lives.relations.extract() == found
    with database.connect(lives.path) as db:
        assert db.execute("SELECT count(*) FROM premises").get == sum(len(t.because) for t in found)
    assert known_facts(lives) == []
    lives.remove(EXAMPLE / "walter-quill.md")
    assert "cousin" not in {triple.relation for triple in lives.relations.extract()}


def test_an_object_that_is_not_mentioned_has_no_evidence(lives):
    rows = lives.relations.extract().to_dict()["relations"]
    cousins = {row["subject"]: row for row in rows if row["relation"] == "cousin"}
    assert "evidence" in cousins["Edith Marlow"]
    assert "evidence" not in cousins["Thomas Quill"]
    assert all(fact["evidence"] for fact in cousins["Thomas Quill"]["because"])


def test_facts_train_a_model_until_it_is_forgotten(lives, here):
    before = short(lives.relations.extract())
    (here / "facts.csv").write_text(FACTS)
    assert lives.relations.train(facts="facts.csv").labels == {"home_town": 3}
    assert short(lives.relations.extract()) >= before | {("Thomas Quill", "home_town", "Glasgow")}
    assert lives.relations.forget()
    assert short(lives.relations.extract()) == before
    with pytest.raises(GleaneryError, match="nothing to train on"):
        lives.relations.train()


@pytest.mark.parametrize(
    "day", ["1931-03-04", "1931-03-04T00:00:00Z", "04/03/1931", "3/4/1931", "March 4th, 1931"]
)
def test_a_fact_is_found_however_its_date_and_subject_are_written(lives, here, day):
    (here / "facts.csv").write_text(f'subject,relation,object\n"Marlow, Edith",born,"{day}"\n')
    trained = lives.relations.train(facts="facts.csv")
    assert trained.labels == {"born": 1}
    assert "Left out 3 of 4 biographies" in trained.notes[0]


def test_kin_are_known_by_names_of_two_words(lives, here):
    (here / "facts.csv").write_text(
        FACTS + "Edith Marlow,child of,Ivy Lane\nIvy Lane,child of,Mary Dunn\n"
    )
    lives.relations.train(facts="facts.csv")
    assert ("Edith Marlow", "grandmother", "Mary Dunn") in short(lives.relations.extract())


def test_a_year_joins_its_full_date(empty, jsonl):
    text = "Ada Quill (1931–2009) was a botanist. She was born on 4 March 1931."
    empty.add(jsonl("lives.jsonl", {"title": "Ada Quill", "text": text}))
    (born,) = (t for t in empty.relations.extract() if t.relation == "birth_date")
    assert born.object == "4 March 1931"
    assert [place.quote for place in born.evidence] == ["1931", "4 March 1931"]


def test_a_relation_that_could_not_be_learned_is_named(empty, jsonl):
    labels = [{"start": 22, "end": 27, "label": "town"}, {"start": 10, "end": 13, "label": "verb"}]
    record = {"title": "Ada Quill", "text": "Ada Quill was born in Perth.", "relations": labels}
    trained = empty.relations.train(jsonl("labelled.jsonl", record))
    assert trained.labels == {"town": 1}
    assert trained.notes[0].startswith("Not learned") and trained.notes[0].endswith(": verb.")


def test_what_was_trained_on_is_not_written_over(lives, labelled, here):
    (here / "facts.csv").write_text(FACTS)
    before = Path(labelled).read_text()
    lives.relations.train(labelled, facts="facts.csv")
    found = lives.relations.extract()
    assert "trained model" in found.notes[-1]
    with pytest.raises(GleaneryError, match="Won't write over"):
        found.write("facts.csv")
    with pytest.raises(GleaneryError, match="Won't write over"):
        lives.relations.export_model(labelled)
    assert ((here / "facts.csv").read_text(), Path(labelled).read_text()) == (FACTS, before)
    for _ in range(2):
        lives.relations.export_model("model.json")


def test_the_rows_of_event_tables_are_known_facts(kb):
    kb.tables("buy")
    known = known_facts(kb)
    fact = next(f for f in known if (f.subject[:5], f.object[:5]) == ("Alder", "Birch"))
    assert fact.named and fact.evidence[0].doc == "d1"


def test_the_people_of_a_site_label_their_biographies(empty, here, jsonl):
    names = ["Ada Fenwick", "Thomas Marlow", "Clara Penrose", "Walter Quill"]
    rows = "".join(f"<tr><td>Dr {name}</td><td>Lecturer</td></tr>" for name in names[:3])
    (here / "site" / "lab.example.edu").mkdir(parents=True)
    (here / "site" / "lab.example.edu" / "index.html").write_text(
        f"<title>People</title><h1>People</h1><h2>Staff</h2><table>{rows}</table>"
    )
    assert len(empty.site("site").people) == 3
    texts = ({"title": name, "text": f"{name} is a lecturer in Perth."} for name in names)
    empty.add(jsonl("lives.jsonl", *texts))
    assert empty.relations.train().labels == {"position": 3}
    assert ("Walter Quill", "position", "lecturer") in short(empty.relations.extract())


def test_training_with_no_file_never_loses_relations(lives, labelled, here):
    (here / "lab.html").write_text(
        "<title>People</title><h1>People</h1><h2>Staff</h2><ul>"
        + "".join(f"<li>Dr {name}, Lecturer" for name in ("Ida Brook", "Tom Reed", "Eve Marsh"))
        + "</ul>"
    )
    (here / "ida.jsonl").write_text('{"title": "Ida Brook", "text": "Ida Brook is a lecturer."}')
    lives.add("ida.jsonl")
    assert len(lives.site("lab.html").people) == 3
    lives.relations.train(labelled)
    before = short(lives.relations.extract())
    with pytest.raises(GleaneryError, match=r"would lose.*<from>"):
        lives.relations.train()
    assert short(lives.relations.extract()) == before


def test_a_model_moves_between_knowledge_bases(lives, labelled, model):
    other = KnowledgeBase("other.db", model=model.folder, workers=1)
    other.relations.train(labelled)
    other.relations.export_model("model.json")
    assert lives.relations.import_model("model.json") == ("<from>",)
    found = lives.relations.extract()
    assert ("Walter Quill", "<from>", "Aberdeen") in short(found)
    assert "<from>" not in found.render("html")
    assert lives.relations.evaluate(labelled)[0].f1 == 1


@pytest.mark.parametrize("text", ["", "[]", '{"miner": "relations", "model": 1}', "\x80\x04K"])
def test_a_damaged_model_is_refused(empty, here, text):
    (here / "model.json").write_text(text, encoding="utf-8")
    with pytest.raises(GleaneryError, match="model"):
        empty.relations.import_model("model.json")
    assert not empty.path.exists()


def test_the_commands(run, labelled):
    shown = run("relations", "extract", "--from", EXAMPLE, "--evidence", "--workers", 1)
    assert "Walter Quill's sister is Hannah Marlow;" in " ".join(shown.stdout.split())
    assert "its subject is no person (company)" in shown.stderr
    rows = csv.DictReader(io.StringIO(run("relations", "extract", "--format", "csv").stdout))
    assert all(row["evidence"] and row["sources"] for row in rows)
    assert "no model" in run("relations", "patterns", status=1).stderr
    assert "Learned 1 relation" in run("relations", "train", labelled, "--workers", 1).stdout
    assert "by a path" in run("relations", "patterns").stderr
    scored = run("relations", "evaluate", labelled, "--format", "json", "--workers", 1)
    assert [row["f1"] for row in json.loads(scored.stdout)["scores"]] == [1, 1]
