import gzip
import re
from contextlib import closing
from pathlib import Path

import apsw
import pytest

from gleanery import KnowledgeBase
from gleanery.store import database

FOLDER = Path(__file__).parent / "formats"
FIXTURES = {int(file.name.partition(".")[0]): file for file in FOLDER.glob("*.db.gz")}


def contents(db, shapes):
    return {
        table: sorted(db.execute(f"SELECT {columns} FROM {table}"), key=repr)
        for table, columns in shapes.items()
    }


def shapes_of(db):
    """The columns of each table that has rows, but those that a migration respells or moves."""
    tables = db.execute("SELECT name FROM pragma_table_list WHERE strict").fetchall()
    columns = """SELECT group_concat('"' || name || '"') FROM pragma_table_info(?1)
        WHERE ?1 || '.' || name NOT IN (
            'questions.asked', 'runs.report', 'runs.corrections', 'facts.certainty'
        )"""
    return {
        table: db.execute(columns, (table,)).get
        for (table,) in tables
        if db.execute(f"SELECT count(*) FROM {table}").get
    }


def schema_of(db):
    """Each definition without its comments and spacing, and the settings of the text indexes."""
    definitions = db.execute("SELECT name, coalesce(sql, '') FROM sqlite_schema").fetchall()
    schema = {name: re.sub(r"--.*|\s", "", sql) for name, sql in definitions}
    settings = {name: "*" for name in schema if name.endswith("_index_config")}
    return schema, contents(db, settings)


@pytest.mark.parametrize("format", sorted(database.MIGRATIONS))
def test_each_format_has_a_fixture(format):
    assert format in FIXTURES, "Run tests/store/formats/write.py"


@pytest.mark.parametrize("format", sorted(FIXTURES))
def test_a_file_of_each_format_opens_whole(empty, format):
    content = gzip.decompress(FIXTURES[format].read_bytes())
    assert not re.search(rb"/(tmp|home|root|work|Users)/", content)
    empty.path.write_bytes(content)
    with closing(apsw.Connection(str(empty.path))) as db:
        assert db.pragma("user_version") == format
        shapes = shapes_of(db) | {"shown_facts": "key, confidence"}
        before = contents(db, shapes)
    assert all(before[table] for table in ("documents", "problems", "parses", "runs", "evidence"))

    checked, status = empty.check(), empty.status()
    assert (checked.faults, checked.quotes) == ((), len(before["evidence"]))
    with database.connect(empty.path) as db:
        assert contents(db, shapes) == before
    assert (status.format, status.other_language) == (max(database.MIGRATIONS), 1)
    assert [hit.passage.doc for hit in empty.search("buy", where="outlet=courier")] == ["d3"]
    assert len(empty.tables("buy", since="2024-02")[0].rows) == 1
    assert empty.remove("/invented/in") == 6
    assert empty.check().ok


@pytest.mark.reader
def test_a_question_of_format_6_is_shown_and_keeps_its_id(empty):
    empty.path.write_bytes(gzip.decompress(FIXTURES[6].read_bytes()))
    (asked,) = (each for each in empty.questions() if each.miner == "tables")
    assert empty.answer(asked.id)[0].rows[0].corrected == "accepted"
    again = empty.rerun(asked.id)
    assert (
        again.id == empty.tables("buy", columns=[], fast=False, min_confidence=0.5).id == asked.id
    )
    assert again[0].rows[0].corrected == "accepted"


def test_a_migrated_file_has_the_schema_of_a_new_one(here):
    (here / "old.db").write_bytes(gzip.decompress(FIXTURES[6].read_bytes()))
    schemas = []
    for name in ("old.db", "new.db"):
        with database.connect(KnowledgeBase(name).path, create=True) as db:
            schemas.append(schema_of(db))
    assert schemas[0] == schemas[1]


@pytest.mark.parametrize("format", sorted(FIXTURES))
def test_every_saved_answer_is_shown_and_can_be_asked_again(empty, format):
    empty.path.write_bytes(gzip.decompress(FIXTURES[format].read_bytes()))
    asked = {each.miner: each for each in empty.questions()}
    assert asked.keys() == {"tables", "site", "relations", "classes"}
    for each in asked.values():
        shown = {sheet.name: len(sheet.facts) for sheet in empty.answer(each.id).sheets}
        assert shown == each.tables and any(shown.values())
    for each in (asked["relations"], asked["classes"]):
        assert empty.rerun(each.id).id == each.id
    assert empty.rerun(asked["site"].id).people
