"""What one miner's command takes, the others take in the same way."""

import csv
import io
import json

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from gleanery.cli.app import app

MINERS = ["tables", "site", "records", "relations extract", "classes"]


def options(name):
    command = get_command(app)
    for word in name.split():
        command = command.get_command(None, word)
    return {flag: each.default for each in command.params for flag in each.opts}


@pytest.fixture
def invoke(here, model, monkeypatch):
    monkeypatch.setenv("GLEANERY_MODEL", str(model.folder))
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)  # This process goes on.

    def run(command):
        done = CliRunner().invoke(app, [*command.split(), "--workers", "1"])
        assert done.exit_code == 0, done.output
        return done

    return run


@pytest.mark.parametrize("name", MINERS)
def test_every_miner_shows_and_exports_alike(name):
    own = options(name)
    assert {"--evidence", "--explain", "--format", "--output", "--workers", "--kb"} <= own.keys()
    assert own["--rows"] == 20


@pytest.mark.parametrize(
    "name",
    ["tables", "topics", "relations extract", "relations train", "classes", "classes expand"],
)
def test_from_has_the_options_of_add(name):
    of_add = {flag for flag in options("add") if flag.startswith("--")} - {"--sync"}
    assert {"--from", "--model", "--cluster", *of_add} <= options(name).keys()


@pytest.mark.parametrize("command", ["tables fine", "topics", "relations extract", "classes"])
@pytest.mark.parametrize("address", ["tpc://127.0.0.1:1", ""])
def test_a_misspelt_cluster_is_refused_before_anything_is_added(here, jsonl, command, address):
    jsonl("notes.jsonl", {"text": "Alder was fined."})
    arguments = [*command.split(), "--from", "notes.jsonl", "--cluster", address]
    done = CliRunner().invoke(app, arguments)
    assert done.exit_code == 2
    assert "not the address of a Dask scheduler" in done.stderr
    assert not (here / "gleanery.db").exists()


def test_relations_read_a_named_field_and_explain_beside_an_export(invoke, jsonl):
    life = "Ada Quill is a botanist. She was born in Perth."
    jsonl("lives.jsonl", {"text": "A summary.", "life": life})
    done = invoke("relations extract --from lives.jsonl --text-field life --explain --format csv")
    assert "Perth" in [row["object"] for row in csv.DictReader(io.StringIO(done.stdout))]
    explained = [line.split() for line in done.stderr.splitlines()]
    assert ["born", "in", "birth_place", "1"] in explained
    assert ["biographies", "1"] in explained


def test_a_saved_answer_and_an_entity_are_exported_as_a_miner_does_it(invoke, jsonl, here):
    jsonl("lives.jsonl", {"text": "Ada Quill is a botanist. She was born in Perth."})
    id = json.loads(invoke("relations extract --from lives.jsonl --format json").stdout)["id"]
    for command in (f"questions show {id}", "show Ada Quill"):
        done = CliRunner().invoke(app, f"{command} --table 1 --evidence -o saved.csv")
        assert done.exit_code == 0, done.output
        assert "born in *Perth*" in done.stdout
        assert "Perth" in (here / "saved.csv").read_text(encoding="utf-8")
        (here / "saved.csv").unlink()

        done = CliRunner().invoke(app, f"{command} --evidence --format json")
        assert json.loads(done.stdout)
        assert "born in *Perth*" in done.stderr


def test_classes_show_one_table_and_hand_options_on(invoke, jsonl):
    texts = ["They mine metals such as tin, zinc, lead and copper.", "Tin and other metals rose."]
    jsonl("notes.jsonl", *({"text": "A summary.", "note": text} for text in texts))
    assert "zinc" in invoke("classes --from notes.jsonl --text-field note expand tin,lead").stdout
    assert invoke("classes --fast --table instances").stdout.startswith("instances: 4 rows")
