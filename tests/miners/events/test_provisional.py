"""The rows that are shown while a table is made."""

from dataclasses import replace
from types import SimpleNamespace

from rich.console import Console

from gleanery import KnowledgeBase
from gleanery.cli import progress, terminal
from gleanery.miners.events import sketch
from gleanery.ui import worker


def test_they_come_from_the_best_matches_and_change_no_answer(
    jsonl, many_deals, model, monkeypatch
):
    monkeypatch.setattr(sketch, "SETTINGS", replace(sketch.SETTINGS, sketched_matches=5))
    seen, deals = [], jsonl("many.jsonl", *many_deals(40))
    watched = KnowledgeBase("watched.db", model=model.folder, preview=seen.append)
    plain = KnowledgeBase("plain.db", model=model.folder)
    for kb in (watched, plain):
        kb.add(deals)
    answer = watched.tables("buy", fast=True)
    assert answer.render("json") == plain.tables("buy", fast=True).render("json")
    ((first,),) = seen
    assert len(first.rows) == 5 < len(answer[0].rows)

    watched.tables("buy", fast=True)  # It is saved.
    watched.tables("buy", fast=True, add_columns=["seller"])
    watched.tables("buy", fast=True, limit=10)  # Its answer comes as soon.
    watched.corrections.reject(answer[0].rows[0].id)
    watched.tables("buy", fast=True, denied=True)
    assert len(seen) == 1


def test_a_terminal_shows_as_many_as_fit_above_the_bar(kb, model, monkeypatch):
    screen = Console(force_terminal=True, force_interactive=True, width=110, height=9, record=True)
    monkeypatch.setattr(terminal, "err", screen)
    with progress.shown() as shown:
        KnowledgeBase(model=model.folder, **shown).tables("buy")
    before, _, after = screen.export_text().partition(progress.PROVISIONAL)
    assert 0 < sum(name in after for name in ("Birch", "Dogwood", "Fir", "Juniper")) < 4
    assert "Corp" not in before


def test_a_job_of_the_web_app_sends_them_before_its_result(kb, model, monkeypatch):
    monkeypatch.delenv("GLEANERY_LLM_KEY", raising=False)
    sent, task = [], {"kind": "tables", "query": "buy"}
    order = {"path": str(kb.path), "model": str(model.folder), "task": task}
    worker.main(SimpleNamespace(receive=lambda: order, send=sent.append))
    early, last = (message for message in sent if "progress" not in message)
    assert "result" in last
    table = early["provisional"]
    rows = [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]
    assert {row["amount"] for row in rows} == {f"${n} million" for n in (5, 7, 9, 11)}
