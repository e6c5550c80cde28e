"""Named and added columns through the JSON API."""

import pytest


@pytest.mark.parametrize(
    ("task", "reason"),
    [
        ({"add": ["Buyer"]}, "has a column 'Buyer' already"),
        ({"add": {"firm": "Which one?"}}, "has a column 'firm' already"),
        ({"add": ["PRICE"]}, "Two columns are named"),
        ({"remove": ["buyer"]}, "can't be removed"),
    ],
)
def test_a_wrong_change_of_columns_is_refused_at_once(answered, web, task, reason):
    id = answered(add_columns="price").id
    layout = {"names": {"bought": "Firm"}}
    web.put(f"questions/{id}/tables/0/layout", json=layout).raise_for_status()
    reply = web.post("jobs", json={"kind": "columns", "question": id, **task})
    assert (reply.status_code, web.read("jobs")) == (400, [])
    assert reason in reply.json()["error"]


def test_a_wrong_question_is_refused_at_once(web):
    reply = web.post("jobs", json={"kind": "tables", "query": "buy", "columns": ["a", "A"]})
    assert (reply.status_code, web.read("jobs")) == (400, [])


def test_coverage_is_worded_for_the_page(answered, web):
    id = answered(columns="who=Who bought?", add_columns="what", thorough=True).id
    about = web.read(f"questions/{id}")
    assert (about["notes"], about["about"].split()) == ([], ["who,", "+", "what,", "thorough"])
    assert about["options"]["columns"] == ["who=Who bought?"]
    listed = web.read(f"questions/{id}/uncovered")
    assert ([each["id"] for each in listed["items"]], listed["matching"]) == (["d4"], 4)
    exported = web.read(f"questions/{id}/export", format="json")
    assert exported["notes"] == [listed["summary"]]
