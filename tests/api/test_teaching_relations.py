"""What the relation miner learns from corrections. Every biography here is invented."""

from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "biographies"
COUSIN = ("Edith Marlow", "cousin", "Thomas Quill")
FATHER = ("Thomas Quill", "father", "Walter Quill")
TOWNS = ["Dundee", "Glasgow", "Perth", "Leeds", "Bristol", "Oxford", "Boston"]
NAMES = [
    f"{given} {start}{end}"
    for given, start in zip(("Edith", "Clara", "Alice"), ("Alder", "Birch", "Fen"), strict=True)
    for end in ("ton", "wick", "combe", "leigh", "worth", "stead", "holm", "bury")
]


def short(found):
    return {(triple.subject, triple.relation, triple.object): triple for triple in found}


def add(kb, *parts):
    kb.corrections.add(
        "relations", dict(zip(("subject", "relation", "object"), parts, strict=True))
    )


@pytest.fixture
def lives(empty, jsonl):
    """The example, with some of its words changed."""

    def extract(old="", new=""):
        files = sorted(EXAMPLE.iterdir())
        parts = (
            file.read_text(encoding="utf-8").replace(old, new).partition("\n") for file in files
        )
        empty.add(jsonl("lives.jsonl", *({"title": t[2:], "text": text} for t, _, text in parts)))
        return empty.relations.extract()

    return extract


def test_adding_one_parent_gives_the_cousins(empty, lives):
    found = lives(", the son of Walter Quill", "")
    assert COUSIN not in short(found)
    add(empty, *FATHER)
    again = short(empty.rerun(found.id))
    assert again[FATHER].corrected == "added"
    assert again[COUSIN].because[-1].found_by == ("user",)
    empty.corrections.undo()
    assert set(short(empty.rerun(found.id))) == set(short(found))


def test_an_edit_takes_the_old_edge_away_and_gives_the_new_one(empty, lives):
    found = lives("the son of Walter Quill", "the son of Hugo Elm and a pupil of Walter Quill")
    empty.corrections.edit(
        short(found)["Thomas Quill", "father", "Hugo Elm"].id, {"object": "Walter Quill"}
    )
    again = empty.rerun(found.id)
    assert short(again)[COUSIN].because[-1].evidence[0].quote == "Walter Quill"
    assert [t.object for t in again if (t.subject, t.relation) == FATHER[:2]] == ["Walter Quill"]


def test_a_rejected_relation_is_no_edge_and_bars_no_inference(empty, lives):
    found = lives("often spent her summers sailing with", "married")
    assert COUSIN not in short(found)
    (wrong,) = (t for t in found if (t.subject, t.object) == (COUSIN[0], COUSIN[2]))
    empty.corrections.reject(wrong.id)
    again = short(empty.rerun(found.id))
    assert [key for key in again if (key[0], key[2]) == (COUSIN[0], COUSIN[2])] == [COUSIN]
    empty.corrections.reject(again[FATHER].id)
    assert not {FATHER, COUSIN} & short(empty.rerun(found.id)).keys()


def test_an_accepted_inference_keeps_its_chain(empty, lives):
    found = lives()
    empty.corrections.accept(short(found)[COUSIN].id)
    cousin = short(empty.rerun(found.id))[COUSIN]
    assert (cousin.corrected, len(cousin.because)) == ("accepted", 3)


@pytest.mark.parametrize("key", [COUSIN, FATHER])
def test_a_rejected_path_or_seed_pattern_is_not_used(empty, lives, key):
    found = lives()
    (pattern,) = short(found)[key].found_by
    empty.corrections.reject_pattern("relations", pattern)
    again = empty.rerun(found.id)
    assert COUSIN not in short(again)
    assert not any("Left out" in note for note in again.notes)  # It was not even mined.


def test_merged_entities_are_one_node(empty, lives):
    found = lives("His sister, Hannah Marlow", "His sister, Nancy Quill")
    assert COUSIN not in short(found)
    empty.corrections.merge("Nancy Quill", "Hannah Marlow")
    assert COUSIN in short(empty.rerun(found.id))


@pytest.fixture
def sailors(empty, jsonl):
    text = "{} was a sailor. She was born in {}. She moored her boat at {}. She disliked {}."
    records = (
        {"title": name, "text": text.format(name, *(TOWNS[(at + n) % 7] for n in range(3)))}
        for at, name in enumerate(NAMES)
    )
    empty.add(jsonl("sailors.jsonl", *records))
    return empty.relations.extract()


def harbours(count=None):
    return [(name, "harbour", TOWNS[(at + 1) % 7]) for at, name in enumerate(NAMES[:count])]


def test_added_relations_teach_self_training_a_new_one(empty, sailors):
    for each in harbours(5):
        add(empty, *each)
    new = set(short(empty.rerun(sailors.id))) - set(short(sailors))
    assert new <= set(harbours())
    assert len(new) >= 20


def test_training_takes_corrections_as_labels_and_says_which_it_lacks(empty, sailors, here):
    rows = "".join(f"{name},haunt,{town}\n" for name, _, town in harbours(2))
    rows += "".join(f"{name},origin,{TOWNS[at % 7]}\n" for at, name in enumerate(NAMES))
    (here / "facts.csv").write_text(f"subject,relation,object\n{rows}")
    empty.relations.train(facts=here / "facts.csv", paths=False)
    found = empty.relations.extract()
    for wrong in [t for t in found if t.relation == "haunt" and t.subject in NAMES[:2]]:
        empty.corrections.edit(wrong.id, {"relation": "harbour"})
    assert any("has not learned 2 of your" in note for note in empty.answer(found.id).notes)
    empty.relations.train(paths=False)
    again = empty.rerun(found.id)
    new = {key for key in short(again) if key[1] != "origin"} - set(short(sailors))
    assert new <= set(harbours())
    assert len(new) >= 20
    assert not any("learned" in note for note in again.notes)
    empty.corrections.undo()
    assert any("undone" in note for note in empty.answer(found.id).notes)


def test_training_on_corrections_alone_keeps_the_general_relations(empty, sailors):
    for each in harbours(2):
        add(empty, *each)
    assert "only corrections" in empty.relations.train(paths=False).notes[0]
    again = set(short(empty.rerun(sailors.id)))
    assert set(short(sailors)) <= again <= {*short(sailors), *harbours()}
    assert len(again & set(harbours())) >= 20
