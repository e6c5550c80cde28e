import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from gleanery import GleaneryError, KnowledgeBase
from gleanery.core.entities import ListedType
from gleanery.core.errors import UsageError
from gleanery.language.hierarchy import Hierarchy
from gleanery.miners.classes.settings import Settings

EXAMPLE = Path(__file__).parents[2] / "examples" / "classes"
DRUGS = {"velotrexan", "dorfaxaban", "quilparin", "maretrexan", "selvaxaban", "Brindaparin"}


@pytest.fixture
def clinic(empty, here):
    shutil.copytree(EXAMPLE / "clinic", here / "clinic")
    empty.add("clinic")
    return empty


def texts(found):
    return {instance.text for instance in found.instances}


def approved(kb):
    return kb.tables("approve", min_confidence=0)[0].columns[1].type


def learned(kb):
    return {type.name: type.learned for type in kb.types() if type.learned}


def watched(kb, model):
    steps = []
    return KnowledgeBase(kb.path, model=model.folder, progress=lambda s, *_: steps.append(s)), steps


@pytest.mark.parametrize("asked_before", [False, True])
def test_a_refused_option_is_not_saved_with_the_question(clinic, jsonl, asked_before):
    seeds = "anticoagulants: dosage" if asked_before else None
    if asked_before:
        clinic.classes(seed_attributes=seeds)
        clinic.add(jsonl("more.jsonl", "It rained all day."))
    with pytest.raises(UsageError, match="no such class"):
        clinic.classes(seed_attributes="planets: mass")
    (question,) = clinic.questions()
    assert question.asked.get("seed_attributes") == seeds
    assert texts(clinic.rerun(question.id)[0]) == DRUGS


@pytest.mark.reader
def test_classes_with_evidence_and_attributes(clinic):
    found = clinic.classes(queries=EXAMPLE / "searches.tsv")
    best = found[0]
    assert (best.label, texts(best)) == ("anticoagulants", DRUGS)
    assert "dosage" in [attribute.text for attribute in best.attributes]
    assert found.only("Oral Anticoagulant")[0].parent == "anticoagulants"
    assert "factors" not in [each.label for each in found]
    for place in (e for each in found for i in each.instances for e in i.evidence):
        assert clinic.document(place.doc).text[place.start : place.end] == place.quote


def test_a_table_gains_a_column_typed_by_a_learned_class(clinic):
    assert approved(clinic) != "Anticoagulant"
    clinic.classes()
    assert approved(clinic) == "Anticoagulant"
    assert "selvaxaban" in learned(clinic)["Anticoagulant"]


def test_a_listed_type_outranks_a_learned_one(clinic):
    clinic.classes()
    clinic.add_type("Remedy", DRUGS, parent="Product")
    assert approved(clinic) == "Remedy"
    clinic.add_type("anticoagulant", ["heparin"])
    assert "Anticoagulant" not in learned(clinic)


def test_learned_types_go_with_their_documents_or_when_forgotten(clinic):
    clinic.classes()
    clinic.remove("clinic/bleeding.md")
    assert learned(clinic) == {}
    clinic.classes()
    assert "Antiviral" in learned(clinic)
    clinic.classes.forget()
    assert learned(clinic) == {}


def test_a_saved_answer_sets_the_types_again(clinic):
    clinic.classes()
    types = learned(clinic)
    clinic.classes(min_instances=50)
    assert learned(clinic) == {}
    clinic.classes()
    assert learned(clinic) == types != {}


def test_asking_for_classes_again_leaves_every_answer_current(clinic):
    clinic.add_type("anticoagulant", ["heparin"])
    clinic.classes()
    clinic.tables("approve")
    clinic.classes()
    assert {each.title: each.stale for each in clinic.questions()} == {"classes": "", "approve": ""}
    assert clinic.status().questions == 2


def test_a_learned_name_is_no_part_of_a_longer_one():
    types = Hierarchy([ListedType("Trojan", "Software", ("Zorvex", "quilnet"), learned=True)])
    text = "Quilnet and Zorvex hit Ada Zorvex, Zorvex Labs, a zorvex and quilnet-free Quilnet."
    assert list(types.find_listed(text)) == [(0, 7, "Trojan"), (12, 18, "Trojan")]


def test_ordinary_words_and_known_names_are_not_learned(empty, jsonl):
    said = [
        "We export {} such as Peru, Chile, Ghana and Nepal.",
        "We hired {} such as Anna Quill, John Marsh, Peter Vale and Mary Orn.",
        "We stock {} such as lead, tin, iron and silver.",
    ]
    labels = ("darlings", "luthiers", "fusibles")
    twice = [
        t.format(n)
        for s, n in zip(said, labels, strict=True)
        for t in (s, s.replace("such as", "like"))
    ]
    empty.add(jsonl("d.jsonl", *twice))
    assert len(empty.classes()) == 3
    assert learned(empty) == {}


def test_the_answer_is_saved_and_its_own_types_do_not_make_it_stale(clinic, model):
    first = clinic.classes()
    again, steps = watched(clinic, model)
    assert again.classes() == first
    assert steps == []


def test_an_unknown_seed_class_is_explained_and_the_classes_are_kept(clinic, model):
    with pytest.raises(UsageError, match="'anticoagulants'"):
        clinic.classes(seed_attributes="anticoagulents: dosage")
    again, steps = watched(clinic, model)
    assert again.classes(seed_attributes="anticoagulants: dosage")
    assert "Finding Is-A pairs" not in steps


def test_a_vocabulary_marks_what_is_new(clinic):
    found = clinic.classes(known=EXAMPLE / "vocabulary.csv")
    old = {instance.text for instance in found[0].instances if not instance.new}
    assert old == {"velotrexan", "dorfaxaban"}
    assert (found[0].new, found.only("towns")[0].new) == (False, True)


def test_a_vocabulary_seeds_a_class_that_no_sentence_names(empty, jsonl, here):
    empty.add(jsonl("d.jsonl", "We bought Orvexa, Nimbrel, Halvorne and Voltaine."))
    (here / "v.csv").write_text("term,class\nOrvexa,Rivals\nNimbrel,Rivals\nHalvorne,Rivals\n")
    (found,) = empty.classes(known="v.csv")
    assert (found.label, [i.text for i in found.instances if i.new]) == ("rivals", ["Voltaine"])


@pytest.mark.parametrize(
    ("written", "label"),
    [
        ("Suppliers of the Clinic", "suppliers of the clinic"),
        ("NGOs", "NGOs"),
        ("Firms (UK)", "firms"),
    ],
)
def test_a_vocabulary_as_a_thesaurus_words_it(empty, jsonl, here, written, label):
    empty.add(jsonl("d.jsonl", "We bought Orvexa, Nimbrel, Halvorne and Voltaine."))
    terms = ["Orvexa (firm)", "Nimbrel", "Halvorne"]
    (here / "v.csv").write_text("term,class\n" + "".join(f"{t},{written}\n" for t in terms))
    (found,) = empty.classes(known="v.csv")
    assert (found.name, found.new) == (label, False)
    assert [each.text for each in found.instances if each.new] == ["Voltaine"]


def test_expand(clinic):
    found = clinic.classes.expand("Velotrexan, quilparin, nosuchin")
    assert {"dorfaxaban", "maretrexan"} <= texts(found[0]) <= DRUGS - {"velotrexan", "quilparin"}
    assert "'nosuchin'" in found.notes[0]
    assert not clinic.classes.expand(["nosuchin"])
    with pytest.raises(UsageError, match="examples"):
        clinic.classes.expand(" , ")


def test_an_empty_answer_says_why(kb, jsonl):
    assert "no sentence says what kind" in kb.classes().notes[0]
    kb.add(jsonl("d.jsonl", "We mine metals such as tin and zinc."))
    assert "`min_instances`" in kb.classes().notes[0]
    with pytest.raises(UsageError, match="`queries`"):
        kb.classes(strict=True)
    with pytest.raises(GleaneryError, match="no class 'metals'"):
        kb.classes().only("metals")


def test_a_query_that_was_seen_once_is_not_pointed_at(clinic, here):
    (here / "q.txt").write_text("velotrexan\t2\nquilparin\n")
    found = clinic.classes(queries="q.txt")
    assert [i.text for i in found[0].instances if "query" in i.found_by] == ["velotrexan"]
    assert clinic.classes.forget(queries=True) == 2


def test_a_query_that_was_seen_once_moves_no_confidence_or_counter(clinic, here):
    without = clinic.classes().to_dict()
    (here / "q.txt").write_text("orvexa\nquarrow\n")
    assert clinic.classes(queries="q.txt").to_dict() == without


def test_what_memory_has_no_room_for_is_told_of(clinic, monkeypatch):
    whole = clinic.classes()
    monkeypatch.setattr("gleanery.miners.classes.survey.SETTINGS", Settings(items=120))
    monkeypatch.setattr("gleanery.miners.classes.attributes.settings.SIGHTINGS", 8)
    cut = clinic.classes(memory=1)
    assert 0 < len(cut) < len(whole)
    assert sum("Raise `memory`" in note for note in cut.notes) == 2
    ample = clinic.classes(memory=99)
    assert (list(map(texts, ample)), ample.notes) == (list(map(texts, whole)), whole.notes)


@pytest.mark.reader
def test_workers_give_the_same_answer(clinic, model, monkeypatch):
    alone = clinic.classes()
    clinic.classes.forget()
    monkeypatch.setattr("gleanery.store.batches.BATCH", 1)
    monkeypatch.setattr("gleanery.compute.pool.FEWEST_BATCHES", 1)
    assert KnowledgeBase(clinic.path, model=model.folder, workers=2).classes() == alone


def test_the_command(run, here):
    shown = run("classes", "--from", EXAMPLE / "clinic", "--explain").stdout
    assert "oral anticoagulants" in shown
    assert "matches: headed list" in shown
    answer = json.loads(run("classes", "--format", "json").stdout)
    assert {each["text"] for each in answer["classes"][0]["instances"]} == DRUGS
    rows = csv.DictReader(io.StringIO(run("classes", "--class", "town", "--format", "csv").stdout))
    assert {row["class"] for row in rows} == {"towns"}
    run("classes", "-o", "classes.html")
    assert "Drugmakers such as Halvorne" in (here / "classes.html").read_text()
    assert "*Orvexa*" in run("classes", "--class", "drugmakers", "--evidence").stdout
    assert "nembravir" in run("classes", "--rows", 5, "expand", "zolvavir,", "tessavir").stdout
    assert "--strict" in run("classes", "--strict", "expand", "zolvavir", status=2).stderr
    assert "Antiviral (4 learned names)" in run("types").stdout


def test_an_html_list(empty, here):
    (here / "stock.html").write_text(
        "<html><body><nav><h2>Sections</h2><ul><li>Home<li>Shop<li>Help<li>Jobs</ul></nav>"
        "<article><h1>Stock</h1><p>This page says what the invented clinic keeps in stock.</p>"
        "<h2>Antivirals</h2><ul><li>zolvavir<li>nembravir<li>tessavir<li>orlecivir</ul>"
        "<p>Ask at the desk for anything else.</p></article></body></html>"
    )
    empty.add("stock.html")
    (found,) = empty.classes()
    assert texts(found) == {"zolvavir", "nembravir", "tessavir", "orlecivir"}


def test_the_lists_of_a_page_as_people_write_them(empty, here):
    lists = {
        "<h2>Nuts</h2><ul>": "almond pecan walnut cashew",
        "<h2>Types of apple</h2><ul>": "Tarnpip Orgold Fenred Quarrus",
        "<h2>Cheeses</h2><div> <ul>": "Tarnset Orbrie Fenblue Quarrel",
        "<h2>Opening hours</h2><ul>": "Monday Tuesday Friday Saturday",
        "<h2>Recent posts</h2><ul>": "Welcome Harvest Winter Farewell",
    }
    body = "".join(
        f"<section>{start}<li>{'<li>'.join(items.split())}</ul>{'</div>' * ('div' in start)}"
        "<p>The invented shop changes this list every year.</p></section>"
        for start, items in lists.items()
    )
    (here / "shop.html").write_text(f"<html><body><article>{body}</article></body></html>")
    empty.add("shop.html")
    assert sorted(each.name for each in empty.classes()) == ["apples", "cheeses", "nuts"]
