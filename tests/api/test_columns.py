import pytest

from gleanery import UsageError
from gleanery.api import table_options

MISTAKES = {
    "needs a name": {"columns": [" =Who bought?"]},
    "Two columns": {"columns": ["Buyer"], "add_columns": "buyer =Who bought?"},
    "30 named columns": {"columns": map(str, range(30)), "add_columns": "price"},
    "100 characters": {"columns": "n" * 101},
    "300 characters": {"columns": {"buyer": "?" * 301}},
    "separates a name": {"columns": {"a=b": None}},
    "control character": {"columns": "two\nlines"},
    "must be a string": {"columns": {"buyer": 3}},
    "both fast and thorough": {"fast": True, "thorough": True},
}


@pytest.mark.parametrize(
    "given",
    [
        [" Buyer ", "why = Why, if a=b?"],
        ("Buyer=", "why=Why, if a=b?"),
        {"Buyer": None, "why": "Why,\nif a=b?"},
    ],
)
def test_columns_are_taken_in_each_form(given):
    assert table_options.make(columns=given).columns == ("Buyer", "why=Why, if a=b?")


@pytest.mark.parametrize("message", MISTAKES)
def test_a_mistake_in_the_columns_is_a_usage_error(kb, message):
    with pytest.raises(UsageError, match=message):
        kb.tables("buy", **MISTAKES[message])


def test_a_question_is_asked_again_with_its_columns(kb):
    found = kb.tables("buy", columns="buyer", add_columns={"price": "How much?"}, fast=True)
    assert kb.rerun(found.id).id == found.id != kb.tables("buy", fast=True).id
    (asked,) = (each.asked for each in kb.questions() if each.id == found.id)
    assert (asked["columns"], asked["add_columns"]) == (["buyer"], ["price=How much?"])
