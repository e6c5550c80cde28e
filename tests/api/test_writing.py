import pytest

from gleanery import KnowledgeBase, UsageError


@pytest.mark.parametrize("name", ["deals.jsonl", "uncited.csv", "broken.csv", "link.csv"])
def test_no_source_is_written_over(kb, here, name):
    tables = kb.tables("buy")
    (here / "uncited.csv").write_text("text\nIt rained.\n")
    (here / "broken.csv").write_text("donor,sum\nAnn,5\n")
    kb.add(".")
    (here / "link.csv").symlink_to("uncited.csv")
    before = (here / name).read_bytes()
    for result in (tables, tables[0], tables.only(0)):
        with pytest.raises(UsageError, match="Won't write over the input"):
            result.write(name, "csv")
    assert (here / name).read_bytes() == before


def test_a_source_is_still_known_after_the_project_has_moved(deals, here, model):
    (here / "old").mkdir()
    KnowledgeBase("old/news.db").add(deals.rename("old/deals.jsonl"))
    (here / "old").rename("new")
    tables = KnowledgeBase("new/news.db", model=model.folder, workers=1).tables("buy")
    with pytest.raises(UsageError, match="Won't write over the input"):
        tables.write("new/deals.jsonl", "json")


@pytest.mark.parametrize("query", ["buy", "arrest"])
@pytest.mark.parametrize("name", ["out.csv", "out.json", "out.html", "out.xlsx"])
def test_an_export_among_the_sources_is_skipped_and_can_be_rewritten(kb, name, query):
    kb.tables(query).write(name)
    report = kb.add(".")
    [problem] = report.problems
    assert (report.added, problem.outcome) == (0, "skipped")
    assert "Gleanery exported" in problem.reason
    kb.tables("buy").write(name)


def test_a_field_is_one_field_in_any_letter_case(kb, jsonl):
    text = "Larch Cement Corp bought Maple Tools Inc for $2 million."
    both = {"id": "d6", "text": "It rained.", "OUTLET": "Post", "outlet": "Star"}
    kb.add(jsonl("more.jsonl", {"id": "d5", "text": text, "Outlet": "Herald"}, both))
    assert kb.status().fields == ["outlet"]
    tables = kb.tables("buy")
    assert tables[0].to_pandas().set_index("sources").loc["d5", "source outlet"] == "Herald"
    assert "Outlet" not in tables.render("csv") + tables.render("json") + tables.render("html")
    assert "source outlet" in kb.tables("buy", where="outlet=Herald")[0].to_pandas()
    assert len(kb.search("rain", where="outlet=Post")) == 1
