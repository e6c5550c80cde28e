"""Learning from the corrections of a table. All the firms are invented."""

import pytest

COLUMNS = ["buyer", "bought", "price"]
TEXTS = [
    "Alder Mining Corp bought Birch Foods Inc for $5 million.",
    "Cedar Steel Corp bought Dogwood Paper Inc for $7 million.",
    "Elm Energy Corp bought Fir Software Inc on Monday. There was talk of nine crates of gold.",
    "Hazel Motors Corp bought Juniper Glass Inc for $11 million.",
    "Larch Toys Corp bought Maple Games Inc for $3 million. Oak Bank Corp advised it.",
    "Pine Rail Corp now has the keys to Quince Ferries Inc, for $2 million.",
    "Rowan Dairy Corp bought Spruce Farms Inc for $8 million.",
]


@pytest.fixture
def table(mine):
    return mine("buy", *TEXTS, columns=COLUMNS)


def by_document(answer):
    found = {}
    for row in answer[0].rows:
        cells = ["; ".join(v.text for v in row.cells.get(name, ())) for name in COLUMNS]
        found.setdefault(row.evidence[0].doc, []).append(cells)
    return found


def test_each_correction_holds_once_after_learning_and_can_be_undone(empty, table):
    own, rows = empty.corrections, {row.evidence[0].doc: row for row in table[0].rows}
    added = ["Pine Rail Corp", "Quince Ferries Inc", "$2 million"]
    made = [
        own.edit(rows["d0"], {"buyer": "Alder Mining"}),
        own.reject(rows["d1"]),
        own.edit(rows["d2"], {"price": "nine crates of gold"}),
        own.reject(rows["d3"], "price"),
        own.add_value(rows["d4"], "buyer", "Oak Bank Corp"),
        own.add("buy", dict(zip(COLUMNS, added, strict=True))),
        own.accept(rows["d6"]),
    ]
    corrected = {
        "d0": [["Alder Mining", "Birch Foods Inc", "$5 million"]],
        "d2": [["Elm Energy Corp", "Fir Software Inc", "nine crates of gold"]],
        "d3": [["Hazel Motors Corp", "Juniper Glass Inc", ""]],
        "d4": [["Larch Toys Corp; Oak Bank Corp", "Maple Games Inc", "$3 million"]],
        "d5": [added],
        "d6": [["Rowan Dairy Corp", "Spruce Farms Inc", "$8 million"]],
    }
    assert by_document(empty.answer(table.id)) == corrected
    assert not empty.learn() and not empty.questions()[0].can_learn
    assert by_document(empty.answer(table.id)) == corrected
    assert [each.notes for each in own.list(check=True)] == [()] * len(made)
    assert empty.learn().notes[0].code == "nothing-to-learn"

    own.undo(*(each.id for each in made))
    assert by_document(empty.answer(table.id)) == by_document(table)
    assert empty.questions()[0].can_learn
    empty.learn(table.id)
    assert empty.answer(table.id)[0].rows == table[0].rows


def test_the_changes_are_listed_with_any_other_cause(empty, table, jsonl):
    empty.corrections.accept(table[0].rows[0])
    empty.add(
        jsonl(
            "more.jsonl",
            {"id": "new", "text": TEXTS[0].replace("Alder", "Teak").replace("Birch", "Yew")},
        )
    )
    found = empty.learn().to_dict()
    (gained,) = (each for each in found["changes"] if each["evidence"][0]["doc"] == "new")
    assert gained["kind"] == "gained" and gained["row"]["buyer"] == ["Teak Mining Corp"]
    assert any("Some of the changes may come from that" in note for note in found["notes"])


def test_a_word_on_one_row_leaves_the_others_of_its_sentence(mine, empty):
    table = mine(
        "buy",
        *TEXTS[:2],
        "Ash Corp bought Yew Inc and Teak Inc for $4 million and $6 million respectively.",
        "Poplar Corp bought Willow Inc for $21 million, as did Linden Corp with Aspen Inc.",
        columns=COLUMNS,
    )
    before = by_document(table)
    yew = next(row for row in table[0].rows if row.cells["bought"][0].text == "Yew Inc")
    teak = ["Ash Corp", "Teak Inc", "$6 million"]
    seeded = empty.tables("buy", seeds=[dict(zip(COLUMNS, teak, strict=True))])
    assert sorted(by_document(seeded)["d2"]) == sorted(before["d2"])

    added = ["Linden Corp", "Aspen Inc"]
    empty.corrections.add("buy", dict(zip(COLUMNS, added, strict=False)))
    empty.corrections.reject(yew)
    empty.learn(table.id)
    after = by_document(empty.answer(table.id))
    assert after["d2"] == [teak]
    assert after["d3"] == [[*added, ""], ["Poplar Corp", "Willow Inc", "$21 million"]]
