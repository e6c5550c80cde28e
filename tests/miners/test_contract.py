"""What holds for every miner in the registry, and for the one that the manual adds.

That one is installed as a package of its own, and nothing else is changed for it.
"""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import httpx2
import pytest
import typer

from gleanery import GleaneryError, KnowledgeBase
from gleanery.cli.app import app
from gleanery.core import options
from gleanery.core.documents import Evidence
from gleanery.core.facts import Result, places
from gleanery.miners import checks, registry

ROOT = Path(__file__).parents[2]
NEWS, LAB = "examples/news", "examples/lab"
QUESTIONS = {
    "tables": (NEWS, {"query": "fine", "fast": True}, ["fine", "--fast"]),
    "site": (None, {"sources": LAB}, [LAB]),
    "records": (None, {"sources": LAB, "seeds": "seeds.csv"}, [LAB, "--seeds", "seeds.csv"]),
    "relations": ("examples/biographies", {}, []),
    "classes": ("examples/classes/clinic", {"fast": True}, ["--fast"]),
    "profiles": ("examples/contracts", {"columns": ["contact"]}, ["--column", "contact"]),
    "acronyms": (NEWS, {"shortest": 2}, ["--shortest", "2"]),
}
"""For each miner: its documents, and one question's options in Python and on the command line."""
SECONDS = 120
"""It only ends a test that would never end."""


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The folder in which the manual's miner is installed."""
    manual = (ROOT / "docs/extending.md").read_text(encoding="utf-8")
    folder = tmp_path_factory.mktemp("installed")
    for name, text in {
        "acronyms/__init__.py": re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1],
        "acronyms-1.dist-info/METADATA": "Name: acronyms\nVersion: 1\n",
        "acronyms-1.dist-info/entry_points.txt": "[gleanery.miners]\nacronyms = acronyms:Acronyms\n"
        "broken = acronyms:Missing\n",
    }.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder


@pytest.fixture
def registered(installed, here, model, monkeypatch):
    monkeypatch.syspath_prepend(installed)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(sys.path))
    monkeypatch.setenv("GLEANERY_MODEL", str(model.folder))
    registry.miners.cache_clear()
    with pytest.warns(UserWarning, match="'broken' is left out"):
        registry.miners()
    shutil.copytree(ROOT / "examples", here / "examples")
    (here / "seeds.csv").write_text("project,since\nMarsh Watch,2019\n")
    (here / NEWS / "bodies.txt").write_text("The Tide Office (TO) met the Shore Trust (ST).")
    yield
    registry.miners.cache_clear()


@pytest.fixture(params=QUESTIONS)
def miner(request, registered):
    return registry.named(request.param)


def ask(miner, path="gleanery.db"):
    sources, given, _ = QUESTIONS[miner.name]
    kb = KnowledgeBase(path, workers=1)
    if sources:
        kb.add(sources)
    return kb, kb.ask(miner.command, **given)


def rows(answer):
    return [fact for sheet in answer.sheets for fact in sheet.facts]


def test_every_miner_has_a_question_here(registered):
    assert registry.miners().keys() == QUESTIONS.keys()


def test_an_answer_is_cited_saved_and_the_same_each_time(miner, monkeypatch):
    kb, answer = ask(miner)
    assert rows(answer) and len({fact.id for fact in rows(answer)}) == len(rows(answer))
    for fact in rows(answer):
        cited = [
            *fact.evidence,
            *(e for cell in fact.fields.values() for v in cell for e in v.evidence),
        ]
        assert places(fact) and fact.id.startswith(f"{answer.id}-")
        for place in cited:
            assert kb.document(place.doc).part(place.field)[place.start : place.end] == place.quote
    assert all(note.code for note in answer.notes)
    assert ask(miner, "other.db")[1].to_dict() == answer.to_dict()

    for stage in miner.stages:
        monkeypatch.setattr(type(stage), "mine", None)
    for again in (ask(miner)[1], kb.answer(answer.id), kb.rerun(answer.id)):
        assert again.to_dict() == answer.to_dict()
    [question] = kb.questions()
    assert (question.id, question.stale) == (answer.id, "")


def test_rows_are_corrected_exported_and_removed(miner):
    kb, answer = ask(miner)
    sheet = answer.sheets[0]
    first, second = sheet.facts[:2]
    column = next(name for name in sheet.settable[::-1] if not sheet.role(name).choices)
    kb.corrections.reject(first.id)
    kb.corrections.edit(second.id, {column: "Zeta"})
    kb.corrections.add(sheet.name, dict.fromkeys(sheet.keys or sheet.settable[:1], "Omega"))
    for corrected in (kb.answer(answer.id), kb.rerun(answer.id)):
        own = corrected.sheets[0].facts
        assert first.id not in {fact.id for fact in own}
        assert {"edited", "added"} <= {fact.corrected for fact in own}
    assert len(corrected.formats) >= 9
    for format in corrected.formats:
        content = corrected.render(format)
        assert isinstance(content, bytes) or "Omega" in content or format in ("bibtex", "csl-json")
    assert "Zeta" in corrected.to_pandas().to_csv()

    elsewhere = KnowledgeBase("other.db")
    kb.corrections.write("made.json")
    assert elsewhere.corrections.read("made.json") == kb.corrections.undo(1, 2, 3)
    assert rows(kb.rerun(answer.id)) == rows(answer)

    kb.remove(places(first)[0].doc)
    assert kb.questions()[0].finished is None
    assert kb.check().ok


def test_the_command_and_the_web_app_give_the_same_answer(miner, run, start):
    sources, _, words = QUESTIONS[miner.name]
    _, answer = ask(miner)
    command = [*miner.command.split(), *words]
    apart = {} if miner in registry.BUILT_IN else {"env": {}}  # This process has made its commands.
    assert json.loads(run(*command, "--format", "json", **apart).stdout)["id"] == answer.id
    shown = run(*command, "--evidence", "--explain", "--rows", 1, **apart).stdout
    assert f"id {answer.sheets[0].facts[0].id}" in shown

    with start("serve", "--port", 0, "--no-open", stderr=subprocess.DEVNULL) as server:
        try:
            address, token = server.stdout.readline().split()[-1].split("?token=")
            with httpx2.Client(base_url=f"{address}api/", timeout=SECONDS, trust_env=False) as web:
                web.headers["Authorization"] = f"Bearer {token}"
                check_the_web_app(web, miner, answer, asks=bool(sources))
        finally:
            server.terminate()


def check_the_web_app(web, miner, answer, asks):
    def read(path, **query):
        return web.get(path, params=query).raise_for_status()

    overview = read("overview").json()
    [form] = (each for each in overview["miners"] if each["name"] == miner.name)
    declared = {own.name for each in options.declared(miner.options) for own in each.controls}
    assert {control["name"] for control in form["controls"]} == declared
    again = {"kind": miner.name, **overview["questions"][0]["options"]}
    task = again if asks else {"kind": "rerun", "question": answer.id}
    job = web.post("jobs", json=task).raise_for_status().json()
    deadline = time.monotonic() + SECONDS
    while job["state"] in ("waiting", "running") and time.monotonic() < deadline:
        time.sleep(0.05)
        job = read(f"jobs/{job['id']}").json()
    assert job["result"].get("question") == answer.id, job

    table, facts = f"questions/{answer.id}/tables/0", answer.sheets[0].facts
    assert [row["id"] for row in read(f"{table}/rows", limit=3).json()["items"]] == [
        fact.id for fact in facts[:3]
    ]
    assert read(f"items/{facts[0].id}").json()["passages"]
    assert read("review", question=answer.id).json()
    for part in ("charts", "patterns"):
        assert part in read(f"{table}/{part}").json()
    web.post("corrections", json={"action": "reject", "item": facts[0].id}).raise_for_status()
    exported = read(f"questions/{answer.id}/export", format="csv", table=0).text
    ids = {row["row id"] for row in csv.DictReader(io.StringIO(exported))}
    assert facts[0].id not in ids and facts[1].id in ids


def test_a_knowledge_base_outlives_a_miner(registered, monkeypatch):
    kb, answer = ask(registry.named("acronyms"))
    kb.corrections.accept(answer.sheets[0].facts[0])
    monkeypatch.setattr(registry, "entry_points", lambda group: ())
    registry.miners.cache_clear()
    assert kb.questions()[0].stale == "Its miner is not installed."
    assert kb.tables("fine", fast=True) and not kb.review(count=1)[0].id.startswith(answer.id)
    kb.forget(answer.id)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"predicate": "other"}, "none of its tables"),
        ({"confidence": 90}, "confidence 90"),
        ({"fields": {}}, "without its key 'acronym'"),
        ({"fields": {"colour": ()}}, "column 'colour'"),
        ({"fields": {"acronym": "TO"}}, "a tuple of `Value`"),
        ({"evidence": (Evidence("nowhere", "text", 0, 2, "TO"),)}, "quoted 'TO'"),
    ],
)
def test_an_installed_miners_mistake_is_named_and_not_saved(registered, monkeypatch, change, cause):
    miner = registry.named("acronyms")
    mine = miner.mine
    wrong = lambda *given: Result([replace(mine(*given).facts[0], **change)])  # noqa: E731
    monkeypatch.setattr(miner, "mine", wrong)
    with pytest.raises(GleaneryError, match=f"'acronyms' .*{cause}"):
        ask(miner)


@pytest.mark.parametrize("command", ["tables", "topics", "add", "review"])
def test_an_installed_miner_takes_no_other_command(registered, monkeypatch, command):
    monkeypatch.setattr(type(registry.named("acronyms")), "command", command)
    registry.miners.cache_clear()
    with pytest.warns(UserWarning) as warnings:
        assert "acronyms" not in registry.miners()
    assert any(f"{command!r} is taken" in str(each.message) for each in warnings)


def test_the_reserved_names_are_those_of_the_command_line():
    commands = typer.main.get_command(app).commands
    assert commands.keys() <= checks.COMMANDS | {words.split()[0] for words in registry.commands()}
    assert {f"--{name}" for name in checks.FLAGS - {"help"}} <= {
        flag for parameter in commands["tables"].params for flag in parameter.opts
    }


def test_an_answer_depends_on_its_own_miners_code(tmp_path):
    package = shutil.copytree(Path(registry.__file__).parents[1], tmp_path / "gleanery")
    code = "from gleanery.miners.registry import BUILT_IN; print(*(m.version for m in BUILT_IN))"

    def versions():
        path = os.environ | {"PYTHONPATH": str(tmp_path)}
        return subprocess.check_output([sys.executable, "-c", code], env=path, text=True).split()

    before = versions()
    for name in ("ui/static/css/base.css", "export/csv.py", "miners/people/words.toml"):
        with (package / name).open("a") as file:
            file.write("\n")
    changed = [
        m.name for m, a, b in zip(registry.BUILT_IN, before, versions(), strict=True) if a != b
    ]
    assert changed == ["site"]
