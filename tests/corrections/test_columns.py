"""Corrections of event tables whose columns the user named, added or removed."""

import json

import pytest

from gleanery import KnowledgeBase, UsageError


def cells(found):
    return [
        {name: "; ".join(value.text for value in cell) for name, cell in row.cells.items()}
        for row in found[0].rows
    ]


def names(found):
    return [column.name for column in found[0].columns]


def test_corrections_find_their_rows_when_those_have_gained_a_cell(kb, answered):
    alder, cedar, elm = answered()[0].rows
    kb.corrections.edit(alder, {"buyer": "Alder Group"})
    kb.corrections.reject(cedar)
    kb.corrections.accept(elm)
    wider = answered(add_columns="price")
    assert cells(wider) == [
        {"buyer": "Elm Energy Corp", "bought": "Fir Software Inc"},
        {"buyer": "Alder Group", "bought": "Birch Foods Inc", "price": "$5 million"},
    ]


def test_so_does_one_whose_quote_is_no_longer_the_rows(kb, answered, here):
    """Then all of the row's values must agree."""
    kb.corrections.reject(answered()[0].rows[0])
    exported = json.loads(kb.corrections.render())
    exported["corrections"][0]["anchors"][0]["quote"] = "Alder has a new subsidiary."
    (here / "earlier.json").write_text(json.dumps(exported))
    kb.corrections.undo()
    kb.corrections.read("earlier.json")
    assert [row["buyer"][:3] for row in cells(answered(add_columns="price"))] == ["Ced", "Elm"]


def test_a_removed_column_takes_its_corrections_along_and_brings_them_back(kb, answered):
    plain = cells(answered())
    alder, cedar, _ = answered(add_columns="price")[0].rows
    kb.corrections.edit(alder, {"price": "$6 million"})
    kb.corrections.edit(cedar, {"price": "$8 million", "buyer": "Cedar Group"})
    plain[1]["buyer"] = "Cedar Group"
    assert cells(narrow := answered()) == plain
    assert (names(narrow), narrow[0].rows[0].corrected) == (["buyer", "bought"], "")
    other = cells(answered(add_columns="cost"))
    assert [row.get("cost") for row in other] == ["$5 million", "$7 million", None]
    again = cells(answered(add_columns="Price"))
    assert [row.get("Price") for row in again] == ["$6 million", "$8 million", None]


def test_a_correction_goes_to_the_column_that_has_its_value_under_another_name(kb, answered):
    kb.corrections.edit(answered()[0].rows[0], {"buyer": "Alder Group"})
    kb.corrections.add("buy", {"buyer": "Oak Fund", "bought": "Pine Glass"})
    named = answered(columns=["who", "what"])
    assert (names(named), len(named[0].rows)) == (["who", "what"], 3)
    assert cells(named)[0] == {"who": "Alder Group", "what": "Birch Foods Inc"}


def test_a_named_column_does_not_inherit_the_corrections_of_another(kb, answered):
    elm = answered(columns=["who", "what", "price"])[0].rows[2]
    kb.corrections.edit(elm, {"price": "$9 million"})
    other = answered(columns=["who", "what", "adviser"])
    assert cells(other)[2] == {"who": "Elm Energy Corp", "what": "Fir Software Inc"}


def test_a_column_named_status_is_not_the_rows_status(kb, answered, here):
    kb.corrections.edit(answered()[0].rows[0], {"status": "possible"})
    alder, cedar, elm = answered(add_columns="status")[0].rows
    assert (alder.status, alder.cells["status"][0].text) == ("possible", "$5 million")
    kb.corrections.reject(alder, "status")
    kb.corrections.edit(cedar, {"status": "in review", "status (row)": "planned"})
    with pytest.raises(UsageError, match="one of happened, planned, possible"):
        kb.corrections.edit(elm, {"status (row)": "in review"})
    wider, narrow = answered(add_columns="status"), answered()
    assert [row.get("status") for row in cells(wider)] == [None, "in review", None]
    for found in (wider, narrow):
        assert [row.status for row in found[0].rows] == ["possible", "planned", "possible"]
    assert names(narrow) == ["buyer", "bought"]
    kb.corrections.write("made.json")
    assert len(KnowledgeBase("other.db").corrections.read("made.json")) == 3


def test_columns_whose_names_differ_only_in_signs_are_told_apart(kb, answered):
    row = answered(add_columns=["%", "#"])[0].rows[0]
    kb.corrections.edit(row, {"%": "half"})
    first = cells(answered(add_columns=["%", "#"]))[0]
    assert (first["%"], first["#"]) == ("half", "$5 million")
