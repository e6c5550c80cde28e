"""Saving what a table was taught, and teaching it again. All documents are invented."""

import json

import pytest
from typer.testing import CliRunner

from gleanery import GleaneryError, KnowledgeBase, UsageError
from gleanery.api import asking
from gleanery.cli.app import app
from gleanery.core.documents import Document, Evidence
from gleanery.core.options import make
from gleanery.miners.columns.examples import Example, Teaching
from gleanery.miners.columns.llm_prompt import Prompt
from gleanery.miners.events import recipe_file, recipe_passages
from gleanery.miners.events.declaration import EVENTS
from gleanery.miners.events.options import Options
from gleanery.miners.events.taught import Taught

SEEDS = [{"document": "d1", "buyer": "Alder Mining Corp", "price": "5m"}]
TEXT = "Rowan bought Teak."
EXAMPLE = {"source": "seed", "cells": {"buyer": [["text", 0, 5, "Rowan"]]}}
RECIPE = {"miner": "tables", "recipe": 1, "query": "buy", "columns": ["buyer"]}


@pytest.fixture
def taught(kb):
    """Gives the options and the teaching of a question."""

    def ask(**given):
        options = make(Options, given)
        with asking.opened(kb._setup, EVENTS, options) as context:
            context.options = options = EVENTS.prepare(context, options)
            return options, Taught(context, options, []).teaching()

    return ask


def said(teaching):
    return sorted(
        (each.source, [place.quote for cell in each.cells.values() for place in cell])
        for each in teaching.examples
    )


def test_a_passage_has_only_what_the_examples_need():
    text = "A secret. Before it.\nRowan bought Teak. Another secret. It cost $2m. Calm.  Very calm."
    document = Document("/home/ada/a.txt", text, "Private", "2024-03-05", {"k": "v"}, "/home/ada")

    def place(quote):
        return Evidence(document.id, "text", at := text.index(quote), at + len(quote), quote)

    cells = {"buyer": (place("Rowan"),), "price": (place("$2m"),), "date": ()}
    example = Example("llm", cells, place(TEXT), {"buyer": (place("Teak"),)}, False, {"price"})
    teaching = Teaching((example,), (place("Calm."), place("Very calm.")))
    back = recipe_passages.from_passages(recipe_passages.passages(teaching, lambda _: document))
    cut = "Before it.\nRowan bought Teak.\n\nIt cost $2m. Calm.  Very calm."
    assert back.documents == (Document("recipe:passage-1", cut, "", "2024-03-05"),)
    (own,) = back.examples
    assert [p.quote for p in own.places] == [TEXT, "Rowan", "$2m", "Teak"]
    assert (own.cells["date"], own.partial) == ((), {"price"})
    assert [each.quote for each in back.complete] == ["Calm.", "Very calm."]


def test_a_recipe_has_the_rows_and_the_latest_corrections(kb, here, taught):
    tables = kb.tables("buy", seeds=SEEDS, add_columns="bought=What was bought?")
    kb.corrections.edit(next(r for r in tables[0].rows if r.sources == ("d2",)), {"buyer": "Cedar"})
    told = kb.save_recipe(tables.id, "deals.json")
    assert "3 columns and 2 examples (1 from example rows, 1 from corrections)" in told
    text = (here / "deals.json").read_text()
    assert not any(word in text for word in (str(here), "d1", "Gazette", "Elm"))
    both = [("correction", ["Cedar"]), ("seed", ["Alder Mining Corp", "$5 million"])]
    assert said(taught(recipe="deals.json")[1]) == both  # The stored correction counts once.
    kb.corrections.undo(*(each.id for each in kb.corrections.list()))
    options, teaching = taught(recipe="deals.json")
    assert (options.query, options.columns) == ("buy", ("buyer", "price"))
    assert options.add_columns == ("bought=What was bought?",)
    assert said(teaching) == both and len(teaching.documents) == 2
    options, teaching = taught(recipe="deals.json", query="sell", columns="Price=How much?")
    assert (options.query, options.columns) == ("sell", ("Price=How much?", "buyer"))
    assert {name for each in teaching.examples for name in each.cells} == {"Price", "buyer"}


def test_a_recipe_works_elsewhere_gives_no_rows_and_is_handed_on(kb, here, jsonl, model):
    kb.save_recipe(kb.tables("buy", seeds=SEEDS).id, "deals.json")
    text = (here / "deals.json").read_text()
    jsonl("new/june.jsonl", "Rowan Mills Ltd bought Teak Boats Inc for $2 million.")
    (here / "deals.json").rename(path := here / "new/deals.json")
    other = KnowledgeBase("other.db", model=model.folder, workers=1)
    assert other.add("new").added == 1
    first = other.tables(recipe=path)
    path.unlink()
    (row,) = other.rerun(first.id)[0].rows
    assert [cell[0].text for cell in row.cells.values()] == ["Rowan Mills Ltd", "$2 million"]
    assert other.recipe(first.id) == text


def test_a_teacher_s_examples_are_kept_as_offsets_while_their_text_is_the_same(kb, jsonl):
    text, options = kb.document("d2").text, Options(query="buy")
    place = Evidence("d2", "text", 0, 5, text[:5])
    labelled = Teaching((Example("llm", {"buyer": (place,)}, place),), (place,))
    with asking.opened(kb._setup, EVENTS, options) as context:
        taught = Taught(context, options, [])
        assert taught.noting(lambda *_: labelled)(Prompt("buy", {}), [place]) == labelled
        saved = json.dumps(taught.report()["taught"])
    assert "Cedar" not in saved
    assert recipe_passages.from_offsets(json.loads(saved), kb.document) == labelled
    assert not recipe_passages.from_offsets(json.loads(saved), lambda id: Document(id, TEXT))


def test_removal_tells_of_the_questions_whose_examples_quote_the_text(kb, jsonl):
    kb.add(jsonl("more.jsonl", {"id": "z", "text": "Zorvane Ltd bought Teak Inc."}))
    tables = kb.tables("buy", seeds=[{"document": "z", "buyer": "Zorvane"}])
    assert "erased-questions" not in [note.code for note in kb.remove("d4").notes]
    assert any(tables.id in note for note in kb.remove("z").notes)
    kb.forget(tables.id)
    assert b"Zorvane" not in kb.path.read_bytes()


def test_the_command_saves_discovered_columns_and_writes_over_nothing(kb, here, monkeypatch):
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)  # This process goes on.
    tables = kb.tables("buy", fast=True)
    arguments = ["questions", "show", tables.id, "--save-recipe", "deals.json"]
    assert "Wrote the recipe to deals.json" in CliRunner().invoke(app, arguments).output
    text = (here / "deals.json").read_text()
    assert json.loads(text)["columns"] == [column.name for column in tables[0].columns]
    for more, message in ((["deals.json"], "Won't write over"), (["a", "-o", "a"], "same file")):
        arguments = ["tables", "sell", "--format", "csv", "--save-recipe", *more]
        done = CliRunner().invoke(app, arguments)
        assert done.exit_code == 2 and message in done.output
    assert (here / "deals.json").read_text() == text and len(kb.questions()) == 1
    with pytest.raises(UsageError, match="Leave out `fast=True`"):
        kb.tables(recipe="deals.json", fast=True)


def test_a_recipe_sets_no_other_option(here, taught):
    (here / "odd.json").write_text(json.dumps(RECIPE | {"llm_model": "tiny", "seeds": "a.csv"}))
    assert taught(recipe="odd.json")[0] == Options(query="buy", columns=("buyer",))


def passage(**changes):
    return {"passages": [{"text": TEXT, "examples": [EXAMPLE]} | changes]}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ("buyer,price", "not JSON"),
        ("[" * 5000, "not JSON"),
        ('{"miner": "tables", "tables": []}', "another kind of JSON"),
        ({"recipe": 2}, "another version"),
        ({"query": "the"}, "no word to look for"),
        ({"query": "buy\x1b"}, "control character"),
        ({"columns": ["a", "A"]}, "Two columns"),
        ({"columns": ["price"]} | passage(), "'buyer', which is not a column"),
        (passage(text="Edited. " + TEXT), "'passages' 1: its text lacks the words"),
        (passage(complete=[["text", -3, 4]]), "lacks the words"),
        (passage(complete=[["text", 0, 99]]), "lacks the words"),
        (passage(date="May"), "its date"),
        (passage(examples=[{"source": "llm"}]), "neither a sentence nor a value"),
        ({"passages": passage(examples=[EXAMPLE] * 5001)["passages"] * 2}, "10,000 examples"),
        (passage(text="a" * 200_001), "200000 characters"),
        (passage(text=TEXT * 10**4, complete=[["text", 0, 10**5]] * 201), "marks more than"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_damaged_recipe_is_refused_with_the_cause(here, changes, message):
    path = here / "bad.json"
    path.write_text(changes if isinstance(changes, str) else json.dumps(RECIPE | changes))
    with pytest.raises(GleaneryError, match=f"can't read the recipe .*{message}"):
        recipe_file.read(path)
