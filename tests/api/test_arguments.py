import pytest

from gleanery import GleaneryError, KnowledgeBase, UsageError


def test_lists_and_written_filters_are_taken(kb, here):
    assert kb.tables(["buy", "acquire"]) == kb.tables("buy acquire")
    assert kb.tables("buy", where="outlet=Gazette") == kb.tables("buy", where={"outlet": "Gazette"})
    assert kb.search(("buy",), where=["outlet=Gazette", "outlet=Courier"]).total == 4
    assert kb.add(["deals.jsonl"]).unchanged == kb.add(here.glob("*.jsonl")).unchanged == 4
    assert kb.remove(["d1", "d2"], "d3") == 3


@pytest.mark.parametrize(
    "mistake",
    [
        lambda kb: kb.tables(None),
        lambda kb: kb.tables([]),
        lambda kb: kb.tables(["buy", 3]),
        lambda kb: kb.tables("buy", where="Gazette"),
        lambda kb: kb.tables("buy", where=3),
        lambda kb: kb.tables("buy", where={"outlet": None}),
        lambda kb: kb.tables("buy", limit="5"),
        lambda kb: kb.tables("buy", min_confidence="high"),
        lambda kb: kb.tables("buy")["buy"],
        lambda kb: kb.tables("buy").write(None),
        lambda kb: kb.search("buy", limit=None),
        lambda kb: kb.topics("buy"),
        lambda kb: kb.add([]),
        lambda kb: kb.add(None),
        lambda kb: kb.add([7]),
        lambda kb: kb.add("deals.jsonl", text_field=["text"]),
        lambda kb: kb.remove(7),
        lambda kb: kb.add_type("Drug", None),
        lambda kb: kb.add_type(["zorbatin"], "Drug"),
        lambda kb: KnowledgeBase(["a.db"]),
    ],
)
def test_any_other_mistake_is_a_usage_error(kb, mistake):
    with pytest.raises(UsageError):
        mistake(kb)


def test_remove_names_what_ends_in_an_unknown_name(empty, here, jsonl):
    jsonl("news/wire.jsonl", "It snowed.")
    (here / "news/2024-03-12-kettles.txt").write_text("It rained.")
    empty.add("news")
    with pytest.raises(GleaneryError, match=r"ids end in.*\n  news/2024-03-12-kettles.txt$"):
        empty.remove("kettles.txt")
    with pytest.raises(GleaneryError, match=r"files end in.*\n.*/news/wire.jsonl$"):
        empty.remove("wire.jsonl")
    assert empty.status().documents == 2
