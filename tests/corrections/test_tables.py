"""Corrections of event tables, through the library. All the firms are invented."""

import json
import sqlite3
from contextlib import closing

import pytest

from gleanery import GleaneryError, KnowledgeBase, UsageError

SECOND = "Cedar Steel Corp bought Dogwood Paper Inc for $7 million."


def rows(kb, query="buy", **options):
    table = kb.tables(query, **options)[0]
    return {row.cells["bought"][0].text.split()[0]: row for row in table.rows}


def texts(row, column):
    return [value.text for value in row.cells.get(column, ())]


@pytest.fixture
def birch(kb):
    return rows(kb)["Birch"]


def test_a_rejected_row_goes_and_comes_back_when_undone(kb, birch):
    before = kb.tables("buy").to_dict()
    made = kb.corrections.reject(birch)
    assert sorted(rows(kb)) == ["Dogwood", "Fir", "Juniper"]
    assert kb.corrections.list() == [made]
    assert kb.corrections.undo() == [made]
    assert kb.tables("buy").to_dict() == before


def test_an_edited_value_is_typed_marked_and_not_given_evidence_that_it_lacks(kb, birch):
    kb.corrections.edit(birch, {"Amount": "€2.5 billion", "status": "Cancelled"})
    row = rows(kb)["Birch"]
    (amount,) = row.cells["amount"]
    assert (row.id, row.corrected, row.status) == (birch.id, "edited", "cancelled")
    assert (amount.value, amount.corrected) == ({"amount": 2.5e9, "currency": "EUR"}, "edited")
    assert amount.evidence == ()
    kb.corrections.edit(birch, {"amount": "$7 million"})  # Which only another deal's document says.
    assert rows(kb)["Birch"].cells["amount"][0].evidence == ()


def test_an_edited_value_cites_its_words_where_the_rows_document_has_them(kb, birch):
    kb.corrections.edit(birch, {"buyer": "alder mining"})
    (place,) = rows(kb)["Birch"].cells["buyer"][0].evidence
    assert (place.doc, place.start, place.quote) == ("d1", 0, "Alder Mining")


def test_single_values_are_added_replaced_accepted_and_rejected(kb, birch):
    kb.corrections.add_value(birch, "buyer", "Larch Bank; Oak Fund")
    kb.corrections.edit(birch, {"buyer": "Pine Fund"}, old="Larch Bank")
    kb.corrections.accept(birch, "amount")
    assert texts(rows(kb)["Birch"], "buyer") == ["Alder Mining Corp", "Pine Fund", "Oak Fund"]
    kb.corrections.reject(birch, "buyer", "alder mining")
    row = rows(kb)["Birch"]
    assert texts(row, "buyer") == ["Pine Fund", "Oak Fund"]
    assert row.cells["amount"][0].corrected == "accepted"
    kb.corrections.reject(birch, "amount")
    assert "amount" not in rows(kb)["Birch"].cells


def test_an_added_row_finds_its_sentence_and_can_be_corrected_in_turn(kb, jsonl):
    text = "😀 Rain fell. Oak Fund now has Pine Mills in its stable. Shares rose."
    kb.add(jsonl("more.jsonl", {"id": "d5", "text": text}))
    kb.tables("buy")
    kb.corrections.add("buy", {"buyer": "Oak Fund", "bought": "Pine Mills"})
    row = rows(kb)["Pine"]
    assert (row.corrected, row.confidence) == ("added", 1)
    assert [place.quote for place in row.evidence] == ["Oak Fund now has Pine Mills in its stable."]
    (place,) = row.cells["bought"][0].evidence
    assert text[place.start : place.end] == "Pine Mills"
    kb.corrections.edit(row, {"amount": "$1 million"})
    assert (rows(kb)["Pine"].corrected, texts(rows(kb)["Pine"], "amount")) == (
        "added",
        ["$1 million"],
    )
    assert kb.check().ok


def test_an_added_row_stays_out_of_answers_about_other_documents_or_subjects(kb, birch):
    kb.corrections.add("buy", {"buyer": "Oak Fund", "bought": "Pine Mills"})
    assert "Pine" in rows(kb, "buy purchase")
    assert "Pine" not in rows(kb, where="outlet=Courier")
    assert "Pine" not in rows(kb, "buy Alder")


def test_adding_a_row_that_is_there_makes_no_second_one(kb, birch):
    kb.corrections.add("buy", {"buyer": "Alder Mining", "bought": "Birch Foods"})
    assert len(kb.tables("buy")[0].rows) == 4


def test_corrections_survive_a_changed_a_removed_and_a_renamed_document(kb, jsonl, deals):
    before = rows(kb)
    kb.corrections.reject(before["Birch"])
    kb.corrections.edit(before["Dogwood"], {"buyer": "Cedar Steel"})
    records = [json.loads(line) for line in deals.read_text().splitlines()]
    kb.remove(deals)
    moved = ({**r, "id": f"new-{r['id']}", "text": f"It rained.  {r['text']}"} for r in records)
    kb.add(jsonl("again.jsonl", *moved))
    after = rows(kb)
    (buyer,) = after["Dogwood"].cells["buyer"]
    assert "Birch" not in after
    assert [(e.doc, e.start, e.quote) for e in buyer.evidence] == [("new-d2", 12, "Cedar Steel")]


def test_a_correction_holds_in_another_questions_table(kb, birch):
    kb.corrections.reject(birch)
    table = kb.tables("purchase buy")[0]
    assert "Birch" not in str([row.cells for row in table.rows]) and len(table.rows) == 3


def test_a_correction_holds_when_the_parser_cuts_the_names_otherwise(kb, birch, here):
    kb.corrections.reject(birch)
    content = json.loads(kb.corrections.render())
    (made,) = content["corrections"]
    made["target"] = {"taker": ["Alder Mining"], "bought": ["Foods Inc"], "status": ["planned"]}
    made["anchors"][0]["quote"] = "Alder Mining Corp bought Birch Foods Inc"
    (here / "other.json").write_text(json.dumps(content))
    kb.corrections.undo()
    kb.corrections.read(here / "other.json")
    assert "Birch" not in rows(kb)


def test_an_added_value_follows_its_column_to_another_heading(kb, birch, jsonl):
    kb.corrections.add("buy", {"bought": "Pine Mills", "amount": "$1 million"})
    sale = "{0} Corp bought {1} Inc from Larch Bank Corp for $2 million."
    kb.add(jsonl("more.jsonl", sale.format("Oak", "Rowan"), sale.format("Teak", "Walnut")))
    assert rows(kb)["Pine"].cells.keys() == {"bought", "price"}


def test_only_the_rejected_one_of_a_sentences_two_events_goes(kb, jsonl):
    text = (
        "Oak Mining Corp bought Pine Foods Inc and Rowan Glass Inc for $2 million and $3 million."
    )
    kb.add(jsonl("two.jsonl", text))
    kb.corrections.reject(rows(kb)["Pine"])
    assert "Rowan" in rows(kb) and "Pine" not in rows(kb)


def test_an_accepted_row_is_kept_however_doubtful_or_unfound(kb, birch):
    kb.corrections.accept(birch)
    assert rows(kb, min_confidence=0.9)["Birch"].confidence == 1
    kb.corrections.accept(rows(kb)["Juniper"])
    kb.corrections.accept(rows(kb)["Fir"])
    unread = rows(kb, limit=1)
    assert {"Birch", "Juniper", "Fir"} <= unread.keys()
    assert all(v.evidence for row in unread.values() for cell in row.cells.values() for v in cell)


def test_a_rejected_pattern_takes_its_rows_but_not_the_accepted_ones(kb, birch):
    kb.corrections.accept(birch)
    kb.corrections.reject_pattern("buy", "buy(for: MONEY)")
    found = kb.tables("buy")
    assert [row.id for row in found[0].rows] == [birch.id]
    assert "Left out with a rejected pattern or premise: 3." in " ".join(found.notes)
    with pytest.raises(GleaneryError, match="has no pattern"):
        kb.corrections.reject_pattern("buy", "buy(for: MONY)")


def test_rejected_rows_weaken_their_pattern_and_no_other(empty, jsonl, many_deals):
    deals = many_deals(16)
    others = (
        deal["text"].replace("bought", "purchased").partition(" for")[0] for deal in deals[8:]
    )
    empty.add(jsonl("all.jsonl", *deals[:8], *(f"{text} last week." for text in others)))

    def sureness():
        found = empty.tables("buy purchase")
        return {row.id: row for table in found[:1] for row in table.rows}

    before = sureness()
    odd = [row for row in before.values() if "amount" not in row.cells]
    for row in odd[:3]:
        empty.corrections.reject(row)
    after = sureness()
    loss = {id: before[id].confidence - row.confidence for id, row in after.items()}
    weakened = [loss[row.id] for row in odd[3:] if row.patterns == odd[0].patterns]
    assert min(weakened) > 0.04
    assert max(loss[id] for id, row in after.items() if "amount" in row.cells) < min(weakened) / 2


def test_merged_entities_are_one_and_so_are_their_events(kb, jsonl):
    kb.add(jsonl("more.jsonl", "Big Al Group bought Birch Foods Inc for $5 million."))
    assert len(kb.tables("buy")[0].rows) == 5
    kb.corrections.merge("Big Al Group", "Alder Mining")
    found = kb.tables("buy")[0].rows
    assert len(found) == 4 and len(rows(kb)["Birch"].sources) == 2
    page = kb.entity("big al group")
    assert (page.name, page.aliases) == ("Alder Mining Corp", ("Big Al Group",))


def test_an_entity_of_no_known_type_has_its_columns(empty, request):
    empty.add(request.config.rootpath / "examples/news")
    found = empty.tables("fine")[0].rows
    [value] = next(row.cells["fined"] for row in found if "Tamarside" in str(row.cells))
    assert (value.type, empty.entity(value.text).type) == ("Thing", "Company")


def test_a_split_parts_an_event_by_its_documents(kb, jsonl):
    kb.add(
        jsonl("more.jsonl", {"id": "d5", "text": f"Prices rose. {SECOND}", "date": "2024-04-01"})
    )
    assert rows(kb)["Dogwood"].sources == ("d2", "d5")
    kb.corrections.split("Cedar Steel", "Cedar Steel (Ohio)", documents=["d5"])
    parts = {r.cells["buyer"][0].entity: r.sources for r in kb.tables("buy")[0].rows}
    assert (parts["Cedar Steel Corp"], parts["Cedar Steel (Ohio)"]) == (("d2",), ("d5",))
    assert kb.entity("Cedar Steel (Ohio)").documents == ("d5",)
    with pytest.raises(GleaneryError, match="Nothing was split"):
        kb.corrections.split("Elm Energy", "Elm Energy (Utah)", documents=["d1"])
    assert len(kb.corrections.list()) == 1


def test_sql_clients_see_the_corrections_of_every_saved_answer_at_once(kb, birch):
    kb.tables("buy", where="outlet=Gazette")
    kb.corrections.edit(birch, {"amount": "$6 million"})
    with closing(sqlite3.connect(kb.path)) as db:
        amounts = db.execute(
            "SELECT text FROM facts JOIN arguments ON fact = facts.key WHERE shown"
        )
        found = [text for (text,) in amounts]
    assert (found.count("$6 million"), found.count("$5 million")) == (2, 0)


def test_corrections_move_to_another_knowledge_base_once(kb, birch, deals, here, model):
    kb.corrections.reject(birch)
    kb.corrections.accept(birch)
    kb.corrections.reject(birch)
    kb.corrections.write(here / "checked.json")
    other = KnowledgeBase(here / "other.db", model=model.folder, workers=1)
    assert other.corrections.read(here / "checked.json") == kb.corrections.list()
    assert other.corrections.read(here / "checked.json") == []
    other.add(deals)
    assert "Birch" not in rows(other)
    with pytest.raises(UsageError, match="Won't write over"):
        kb.corrections.write(deals)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c, row: c.edit(row, {"cost": "1"}), "no column 'cost'.*buyer, bought, amount"),
        (lambda c, row: c.edit(row, {"status": "done"}), "one of happened, planned"),
        (lambda c, row: c.edit(row, {"amount": "9" * 10_001}), "the limit is 10,000"),
        (lambda c, row: c.edit(row, {"amount": "\ud800"}), "not UTF-8"),
        (lambda c, row: c.edit(row, {}), "a dictionary"),
        (lambda c, row: c.reject(row, "amount", "$8"), r"It holds \$5 million"),
        (lambda c, row: c.reject(row, "status"), "can't be blank"),
        (lambda c, row: c.reject(row.id[:9] + "0"), "No item has the id"),
        (lambda c, row: c.reject(7), "or its id"),
        (lambda c, row: c.add("sell", {"a": "b"}), "The tables are: buy"),
        (lambda c, row: c.add("buy", {"buyer": "Oak"}, document="d1"), "d1 doesn't have"),
        (lambda c, row: c.find("buy", {"status": "happened"}), "4 items of buy fit"),
        (lambda c, row: c.merge("Alder Minning", "Oak"), "The nearest: Alder Mining Corp"),
        (lambda c, row: c.undo(3), "no correction has the number 3"),
    ],
)
def test_a_mistake_is_explained_and_saves_nothing(kb, birch, call, message):
    with pytest.raises(GleaneryError, match=message):
        call(kb.corrections, birch)
    assert kb.corrections.list() == []
