"""Saved answers through the JSON API."""

import csv
import io
import json

import pytest


@pytest.fixture
def found(kb):
    return kb.tables("buy")


def column(page, kind):
    return next(each["name"] for each in page["sheet"]["columns"] if each["kind"] == kind)


def texts(page, name):
    return [row["cells"][name][0]["text"] for row in page["items"]]


def test_rows_are_sorted_filtered_and_paged(web, found):
    rows = f"questions/{found.id}/tables/0/rows"
    price = column(web.read(rows), "money")
    page = web.read(rows, sort=price, descending=True, limit=3)
    assert texts(page, price) == ["$11 million", "$9 million", "$7 million"]
    assert texts(web.read(rows, sort=price, limit=3, offset=30), price) == ["$11 million"]
    assert texts(web.read(rows, q="FOODS alder"), price) == ["$5 million"]
    assert texts(web.read(rows, filter=json.dumps([price, "has", "7"])), price) == ["$7 million"]
    for query in ({"sort": "nothing"}, {"filter": "price"}, {"offset": -1}):
        assert web.get(rows, params=query).status_code == 400
    for path in ("questions/none", f"questions/{found.id}/tables/9/rows", "items/none"):
        assert web.get(path).status_code == 404


def test_what_another_process_changes_is_noticed(web, kb, found, jsonl):
    rows = f"questions/{found.id}/tables/0/rows"
    assert web.read(rows)["total"] == 4
    kb.corrections.reject(found[0].rows[0])
    assert web.read(rows)["total"] == 3
    kb.corrections.undo()
    kb.add(jsonl("more.jsonl", "Oak Paper Corp bought Pine Glass Inc for $2 million."))
    assert web.read(f"questions/{found.id}")["stale"]
    kb.rerun(found.id)
    assert web.read(rows)["total"] == 5
    kb.remove("d1")
    assert web.read(f"questions/{found.id}")["saved"] is False
    assert web.get(rows).status_code == 409


def test_an_export_is_the_table_as_it_is_shown(web, found):
    table = f"questions/{found.id}/tables/0"
    page = web.read(f"{table}/rows")
    buyer, bought, price = (each["name"] for each in page["sheet"]["columns"][:3])
    for layout in ({"names": {buyer: bought}}, {"names": {buyer: " "}}, {"hidden": ["none"]}):
        assert web.put(f"{table}/layout", json=layout).status_code == 400
    web.put(f"{table}/layout", json={"names": {buyer: "Who"}, "hidden": [bought]})
    query = {"format": "csv", "table": 0, "q": "corp 1 million", "sort": price}
    reply = web.get(f"questions/{found.id}/export", params=query)
    assert reply.headers["Content-Disposition"].startswith("attachment")
    (row,) = csv.DictReader(io.StringIO(reply.content.decode("utf-8-sig")))
    assert row["Who"] == "Hazel Motors Corp"
    assert bought not in row
    for format in web.read(f"questions/{found.id}")["formats"]:
        whole = web.get(f"questions/{found.id}/export", params={"format": format["name"]})
        assert whole.status_code == (409 if format["needs"] else 200), format


def test_other_options_take_the_layout_to_the_new_answer(web, kb, found):
    buyer = found.sheets[0].columns[0].name
    kb.set_layout(found.id, {found.sheets[0].name: {"names": {buyer: "Who", "gone": "Lost"}}})
    job = web.run("tables", query="buy", fast=True, since="2024", like=found.id)
    assert job["result"]["question"] != found.id
    (table,) = web.read(f"questions/{job['result']['question']}")["tables"]
    assert table["columns"][0]["label"] == "Who"
    for task in ({"kind": "classes"}, {"kind": "tables", "query": "buy", "keep": ["upload"]}):
        assert web.post("jobs", json=task | {"like": found.id}).status_code == 400


def test_other_options_keep_the_vocabulary(web, kb, here):
    (here / "terms.csv").write_text("term,broader\nsteel,metals\n")
    first = kb.classes(known="terms.csv")
    (here / "terms.csv").unlink()
    assert list(web.read(f"questions/{first.id}")["files"]) == ["known"]
    again = web.run("classes", fast=True, like=first.id, keep=["known"])
    assert again["result"]["question"] == first.id


@pytest.mark.parametrize(
    ("task", "error"),
    [
        ({"kind": "tables"}, "Fill in “Kind of event”."),
        ({"kind": "classes", "min_confidence": 2}, "“Lowest confidence” should be at most 1."),
        ({"kind": "site", "crawl": {"max_pages": 1.5}}, "“Most pages” should be a whole number."),
        ({"kind": "site", "members": [1]}, "“Known members” should be text."),
        ({"kind": "site", "colour": 1}, "There is no field “colour”."),
        ({}, "Give the “kind”."),
        ([], "The request must be a JSON object."),
    ],
)
def test_a_wrong_request_is_told_in_the_words_of_the_form(web, task, error):
    assert web.post("jobs", json=task).json() == {"error": error}


def test_corrections_are_made_carried_away_undone_and_brought_back(web, found):
    rows = f"questions/{found.id}/tables/0/rows"
    page = web.read(rows)
    buyer, price = page["sheet"]["columns"][0]["name"], column(page, "money")
    first, second, third, _ = (row["id"] for row in page["items"])
    web.write("corrections", action="edit", item=first, cells={price: ["$1 million"]})
    web.write("corrections", action="add_value", item=first, column=buyer, value="Yew; Sons")
    web.write("corrections", action="reject", item=second, column=price)
    web.write("corrections", action="accept", item=third)
    where = {"question": found.id, "table": page["sheet"]["name"]}
    web.write("corrections", action="add", **where, cells={buyer: ["Oak Paper Corp"]})
    corrected = web.read(rows, sort=price)["items"]
    assert [v["text"] for v in corrected[0]["cells"][buyer]][1:] == ["Yew; Sons"]
    assert [price in row["cells"] for row in corrected] == [True] * 3 + [False] * 2
    assert third not in [each["row"]["id"] for each in web.read("review", question=found.id)]

    saved = web.get("corrections/export").content
    for each in web.read("corrections"):
        web.delete(f"corrections/{each['id']}").raise_for_status()
    assert web.read(rows) == page
    assert len(web.write("corrections/import", upload=web.upload({"c.json": saved}))["made"]) == 5
    assert web.read(rows, sort=price)["items"] == corrected


def test_a_rejected_pattern_takes_its_rows(web, found):
    table = f"questions/{found.id}/tables/0"
    commonest = web.read(f"{table}/patterns")["patterns"][0]
    own = json.dumps(["@pattern", "is", commonest["pattern"]])
    assert web.read(f"{table}/rows", filter=own)["total"] == commonest["rows"] == 4
    where = {"question": found.id, "table": found[0].name}
    web.write("corrections", action="reject_pattern", **where, pattern=commonest["pattern"])
    assert web.read(f"{table}/rows")["total"] == 0


def test_a_forgotten_question_is_gone(web, found):
    web.delete(f"questions/{found.id}").raise_for_status()
    assert web.read("overview")["questions"] == []
    assert web.get(f"questions/{found.id}/tables/0/rows").status_code == 404


def test_a_row_too_doubtful_for_any_table_can_be_accepted_from_the_queue(web, kb):
    id = kb.tables("buy", min_confidence=1).id
    assert web.read(f"questions/{id}")["tables"] == []
    doubt = web.read("review")[0]
    assert doubt["hidden"]
    assert doubt["passages"]
    web.write("corrections", action="accept", item=doubt["row"]["id"])
    assert web.read(f"questions/{id}/tables/0/rows")["total"] >= 1


def test_events_with_no_date_of_their_own_are_charted_by_their_reports(web, found):
    table = f"questions/{found.id}/tables/0"
    (chart,) = web.read(f"{table}/charts")["charts"]
    assert ([bar["count"] for bar in chart["bars"]], chart["unplaced"]) == ([1, 0, 1, 1], 1)
    march = json.dumps([chart["column"], "in", chart["bars"][2]["key"]])
    assert "Cedar Steel" in str(web.read(f"{table}/rows", filter=march)["items"])
