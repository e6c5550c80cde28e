"""Several corrections of one item, and what the user last said after a change or a rerun."""

import json
import shutil
from pathlib import Path

import pytest

from gleanery import GleaneryError, UsageError

EXAMPLES = Path(__file__).parents[2] / "examples"


def named(site, name):
    (person,) = (each for each in site.people if each.name == name)
    return person


def members(site):
    return {paper.title.split()[0]: paper.members for paper in site.papers}


def triples(found):
    return [(each.subject, each.relation, each.object) for each in found]


def cells(kb, column):
    return [[v.text for v in row.cells.get(column, ())] for row in kb.tables("buy")[0].rows]


@pytest.fixture
def family(empty):
    empty.add(EXAMPLES / "biographies")
    return empty.relations.extract()


def test_papers_follow_their_renamed_rejected_and_added_authors(empty):
    site, fix = empty.site(EXAMPLES / "lab"), empty.corrections
    fix.edit(named(site, "Yuting Shao"), {"name": "Yu Shao-Li"})
    fix.reject(named(site, "Priya Raghunath"))
    fix.add("people", {"name": "Hege Brandvold"})
    fix.reject(fix.find("papers", {"title": "marshes"}), "authors", "Marta Quillon")
    fix.add("papers", {"title": "Mud", "authors": "M. Quillon; A. Stranger"})
    for now in (empty.answer(site.id), empty.rerun(site.id)):
        assert members(now) == {
            "Counting": ["Yu Shao-Li", "Ilse van der Meulen", "Marta Quillon"],
            "How": ["Nicholas Okonkwo", "Hege Brandvold"],
            "Why": ["Owen McAlder"],
            "Ripples": ["Marta Quillon"],
            "Mud": ["Marta Quillon"],
        }
    assert [sheet.name for sheet in empty.entity("Shao-Li").sheets] == ["people", "papers"]
    assert "Yuting Shao" not in empty.entities("shao")


def test_a_second_value_does_not_replace_the_only_one_that_a_cell_takes(empty):
    site = empty.site(EXAMPLES / "lab")
    with pytest.raises(UsageError, match="takes one value"):
        empty.corrections.add_value(named(site, "Marta Quillon"), "email", "mq@example.org")
    empty.corrections.add_value(named(site, "Owen McAlder"), "email", "om@example.org")
    assert named(empty.answer(site.id), "Owen McAlder").email == "om@example.org"


def test_an_added_person_stays_with_a_site_that_has_moved_to_another_folder(empty, here):
    empty.site(EXAMPLES / "lab")
    empty.corrections.add("people", {"name": "Ann Example"})
    moved = empty.site(shutil.copytree(EXAMPLES / "lab", here / "copy"))
    assert named(moved, "Ann Example").corrected == "added"


def test_an_item_that_is_added_in_its_old_form_leaves_the_edited_one(empty, family):
    fix, said = empty.corrections, {"subject": "Thomas Quill", "relation": "education"}
    fix.edit(fix.find("relations", said), {"object": "Oak School"})
    fix.add("relations", {**said, "object": "Elmfield Academy"})
    fix.add("relations", {**said, "object": "Oak School"})
    fix.edit(fix.find("relations", {"object": "Elmfield Academy"}), {"object": "Elm College"})
    for now in (empty.answer(family.id), empty.rerun(family.id)):
        schools = [t[2] for t in triples(now) if t[:2] == tuple(said.values())]
        assert sorted(schools) == ["Elm College", "Oak School"]


def test_an_item_that_is_edited_into_another_is_listed_once(empty, family):
    fix = empty.corrections
    wrong = fix.find("relations", {"subject": "Edith Marlow", "relation": "death_place"})
    fix.edit(wrong, {"relation": "birth_place", "object": "Dundee"})
    for now in (empty.answer(family.id), empty.rerun(family.id)):
        assert len(now) == len(set(triples(now))) == len(family) - 1


def test_an_inferred_relation_that_the_user_kept_outlives_its_premises(empty, family):
    fix, (one, other) = empty.corrections, [f for f in family if f.because and not f.evidence][:2]
    fix.accept(one)
    fix.edit(other, {"relation": "friend"})
    for premise in {each.id: each for each in (*one.because, *other.because)}.values():
        fix.reject(premise)
    for now in (empty.answer(family.id), empty.rerun(family.id)):
        kept = {(each.subject, each.relation): each.because for each in now if each.corrected}
        assert kept == {(one.subject, one.relation): (), (other.subject, "friend"): ()}
    assert empty.check().ok


def test_a_subject_is_cited_in_its_own_biography(empty, family):
    names = [Path(id).name for id in empty.entity("Edith Marlow").documents]
    assert names == ["edith-marlow.md", "hannah-marlow.md"]


def test_a_row_that_is_edited_and_accepted_is_certain(kb):
    row = kb.tables("buy")[0].rows[0]
    kb.corrections.edit(row, {"amount": "$1"})
    kb.corrections.accept(row)
    assert [r.confidence for r in kb.tables("buy")[0].rows if r.corrected] == [1]


def test_an_added_event_with_another_sum_leaves_the_mined_one(kb):
    before = cells(kb, "amount")
    deal = {"buyer": "Alder Mining Corp", "bought": "Birch Foods Inc", "amount": "$9 billion"}
    kb.corrections.add("buy", deal)
    assert sorted(cells(kb, "amount")) == sorted([*before, ["$9 billion"]])


def test_a_merge_does_not_save_a_row_from_its_rejected_pattern(kb):
    kb.tables("buy")
    kb.corrections.merge("Alder Mining", "Alder Group")
    kb.corrections.reject_pattern("buy", "buy(for: MONEY)")
    assert not [row for table in kb.tables("buy") for row in table.rows]


def test_a_correction_outlives_a_rewording_and_is_named_when_its_item_has_gone(kb, jsonl):
    def write(text):
        kb.add(jsonl("more.jsonl", {"id": "d5", "text": text}))

    write("Oak Mining Corp bought two quarries for $2 million, it said.")
    kb.tables("buy")
    kb.corrections.edit(kb.corrections.find("buy", {"buyer": "Oak"}), {"amount": "$3 million"})
    write("Oak Mining Corp bought two quarries for $2 million, it stated.")
    assert ["$3 million"] in cells(kb, "amount")
    assert "fit no item" not in str(kb.tables("buy").notes)
    write("Nothing was sold.")
    assert "are in no document now: number 1." in str(kb.tables("buy").notes)


def test_an_added_row_follows_its_quote_to_the_document_that_has_it_now(kb, jsonl):
    text = "Oak Fund now has Pine Mills in its stable, the fund said."
    kb.add(jsonl("more.jsonl", {"id": "d5", "text": text}))
    kb.tables("buy")
    kb.corrections.add("buy", {"buyer": "Oak Fund", "bought": "Pine Mills"})
    kb.add(jsonl("more.jsonl", {"id": "d5", "text": "It rained."}, {"id": "d6", "text": text}))
    assert [row.sources for row in kb.tables("buy")[0].rows if row.corrected] == [("d6",)]


def test_a_file_with_its_keys_sorted_holds_the_same_corrections(kb, here):
    kb.corrections.reject(kb.tables("buy")[0].rows[0])
    file, text = here / "c.json", kb.corrections.render()
    file.write_text(json.dumps(json.loads(text), sort_keys=True))
    assert kb.corrections.read(file) == []
    file.write_text(text.replace('"reject",', '"reject"'))
    with pytest.raises(GleaneryError, match="not JSON at line 6"):
        kb.corrections.read(file)
