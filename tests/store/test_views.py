"""The SQL views, as Python's own `sqlite3` sees them."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gleanery import KnowledgeBase

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs" / "sql.md").read_text(encoding="utf-8")


def select(kb, sql, *values):
    with closing(sqlite3.connect(f"{kb.path.absolute().as_uri()}?mode=ro", uri=True)) as db:
        return db.execute(sql, values).fetchall()


@pytest.fixture
def examples():
    return ROOT / "examples"


def test_events_are_as_the_user_has_them(kb):
    [table] = kb.tables("buy")
    price = next(column.name for column in table.columns if column.kind == "money")
    rows = {row.sources[0]: row.id for row in table.rows}
    kb.corrections.reject(rows["d1"])
    kb.corrections.edit(rows["d2"], {price: "€8 million"})
    kb.corrections.accept(rows["d3"])
    [table] = kb.tables("buy")
    assert len(table.rows) == 3
    assert set(select(kb, "SELECT id, confidence, corrected, question FROM events")) == {
        (row.id, row.confidence, row.corrected or None, "buy") for row in table.rows
    }
    sums = "SELECT amount, currency, corrected FROM event_values WHERE role = ? ORDER BY 1"
    assert select(kb, sums, price) == [
        (8_000_000, "EUR", "edited"),
        (9_000_000, "USD", "accepted"),
        (11_000_000, "USD", None),
    ]
    quotes = select(kb, 'SELECT document, start, "end", quote FROM quotes')
    assert {document for document, *_ in quotes} == {"d2", "d3", "d4"}
    assert all(kb.document(id).text[start:end] == quote for id, start, end, quote in quotes)


def test_people_papers_and_records(empty, examples):
    site = empty.site(examples / "lab")
    records = empty.records(examples / "lab", seeds=examples / "projects.csv")
    assert site.people and site.papers and records
    assert set(select(empty, "SELECT id, name, email, status FROM people")) == {
        (each.id, each.name, each.email, each.status) for each in site.people
    }
    assert set(select(empty, "SELECT id, title, authors, year FROM papers")) == {
        (each.id, each.title, "; ".join(each.authors), each.year) for each in site.papers
    }
    assert set(select(empty, "SELECT id, position, author FROM paper_authors")) == {
        (each.id, *author) for each in site.papers for author in enumerate(each.authors, 1)
    }
    stored = select(empty, "SELECT id, page, fields FROM records")
    assert {id: (page, json.loads(fields)) for id, page, fields in stored} == {
        each.id: (each.page, {name: own for name, own in each.fields.items() if own})
        for each in records
    }
    assert set(select(empty, "SELECT id, field, text FROM record_values")) == {
        (each.id, name, text)
        for each in records
        for name, own in each.fields.items()
        for text in own
    }


def test_relations_and_their_chains(empty, examples):
    empty.add(examples / "biographies")
    frame = empty.relations.extract().to_pandas().fillna("")
    columns = ["row id", "subject", "relation", "object", "because"]
    sql = "SELECT id, subject, relation, object, coalesce(because, '') FROM relations"
    assert set(select(empty, sql)) == set(frame[columns].itertuples(index=False, name=None))
    assert select(empty, "SELECT DISTINCT inferred FROM relations WHERE because NOT NULL") == [(1,)]


def test_instances_and_attributes(empty, examples):
    empty.add(examples / "classes" / "clinic")
    found = empty.classes(queries=examples / "classes" / "searches.tsv")
    assert set(select(empty, "SELECT id, class, instance, variants FROM instances")) == {
        (i.id, c.name, i.text, "; ".join(i.variants) or None) for c in found for i in c.instances
    }
    expected = {(c.name, a.text, a.searches, a.mentions) for c in found for a in c.attributes}
    assert (
        set(select(empty, "SELECT class, attribute, searches, mentions FROM attributes"))
        == expected
    )
    assert expected


def test_the_page_lists_every_column_and_its_queries_run(here, deals):
    kb = KnowledgeBase()
    kb.add(deals)
    shared = PAGE.partition("## Views")[0]
    for (view,) in select(kb, "SELECT name FROM sqlite_schema WHERE type = 'view'"):
        line = re.search(rf"^\| `{view}` .*", PAGE, re.MULTILINE)[0]
        columns = {name for (name,) in select(kb, "SELECT name FROM pragma_table_info(?)", view)}
        assert columns <= set(re.findall(r"`(\w+)`", shared + line)), view
    for sql in re.findall(r"```sql\n(.*?)```", PAGE, re.DOTALL):
        assert select(kb, sql) == []
