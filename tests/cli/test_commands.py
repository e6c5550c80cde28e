import csv
import io
import json
import subprocess
import sys
from importlib.metadata import version

import pytest


@pytest.mark.reader
def test_the_main_job_in_one_command(run, deals, jsonl):
    more = jsonl("more.jsonl", "Larch Cement Corp acquired Maple Tools Inc for $2 million.")
    done = run(
        "tables", "buy", "acquire", "--from", deals, "--from", more, "--format", "json", env={}
    )
    assert len(json.loads(done.stdout)["tables"][0]["rows"]) == 5
    assert "Read 5 documents: 5 new." in done.stderr
    assert run("tables", "buy acquire", "--format", "json").stdout == done.stdout


def test_the_terminal_shows_rows_and_explanations(run, kb):
    table = kb.tables("buy")[0]
    shown = run("tables", "buy", "--rows", 3, "--explain").stdout
    assert shown.count("happened") == 3
    assert "The first 3 of 4 rows. --rows 4 shows all." in shown
    for expected in (table.patterns[0].pattern, table.paraphrases[0].predicate, "Counters"):
        assert expected in shown


def test_filters_and_a_file_whose_extension_gives_the_format(run, kb, here):
    done = run("tables", "buy", "--where", "outlet=Courier", "--since", "2024", "-o", "out.CSV")
    with (here / "out.CSV").open(newline="") as file:
        assert [row["sources"] for row in csv.DictReader(file)] == ["d3"]
    assert done.stdout == ""
    assert "Wrote 1 row to out.CSV" in done.stderr
    assert "Undated documents" in done.stderr


def test_other_tables_are_listed_and_can_be_chosen(run, kb, jsonl):
    names = ["Mary Olsen", "John Baker", "Susan Clark"]
    kb.add(jsonl("more.jsonl", *(f"Oak Cement Corp sued {name} on Monday." for name in names)))
    query = "Corp"
    _, second, *_ = kb.tables(query)
    listing = f"--table 2  {second.name}: {len(second.rows)} rows"
    assert listing in run("tables", query).stdout
    assert f"--table {second.name}" in run("tables", query, "--format", "csv").stderr
    chosen = run("tables", query, "--format", "csv", "--table", 2, "--explain").stdout
    rows = csv.DictReader(io.StringIO(chosen))
    assert [row["sources"] for row in rows] == ["; ".join(row.sources) for row in second.rows]
    assert run("tables", query, "--format", "csv", "--table", second.name).stdout == chosen
    assert f"2 ({second.name})" in run("tables", query, "--table", 99, status=2).stderr


def test_an_empty_result_is_no_failure(run, kb):
    done = run("tables", "arrest", "--format", "json")
    data = json.loads(done.stdout)
    assert data["tables"] == []
    assert data["notes"][0] in done.stderr


def test_add_lists_problems_and_qualified_ids(run, deals, jsonl, here):
    jsonl("more.jsonl", {"id": "d1", "text": "It rained."})
    (here / "scan.pdf").write_bytes(b"%PDF")
    done = run("add", ".")
    assert done.stdout == "Read 5 documents: 5 new.\n"
    assert "d1 is stored as more.jsonl#d1" in done.stderr
    assert "scan.pdf: it is damaged or is no PDF" in done.stderr
    assert "scan.pdf" in run("status").stdout


def test_search_remove_and_status(run, kb):
    assert "Corp *bought* *Birch* Foods" in run("search", "buy", "birch").stdout
    assert run("remove", "d1").stdout == "Removed 1 document.\n"
    assert json.loads(run("search", "buy", "--format", "json").stdout)["total"] == 3
    assert json.loads(run("status", "--format", "json").stdout)["documents"] == 3


def test_topics(run, kb):
    assert kb.topics()[0].query in run("topics").stdout
    assert json.loads(run("topics", "--format", "json").stdout)["topics"][0]["events"] == 4


def test_types_take_the_knowledge_base_before_or_after_the_subcommand(run, here):
    (here / "names.txt").write_text("Zorbatin\nQuellex\n")
    run("types", "--kb", "other.db", "add", "Remedy", "names.txt", "--parent", "Product")
    assert "Remedy (2 listed names)" in run("types", "list", "--kb", "other.db").stdout
    run("types", "remove", "Remedy", "--kb", "other.db")
    assert "Remedy" not in run("types", "--kb", "other.db", "--format", "json").stdout
    assert not (here / "gleanery.db").exists()


def test_a_source_is_kept_and_an_export_beside_it_is_rewritten(run, kb, deals):
    before = deals.read_bytes()
    assert "over the input" in run("tables", "buy", "-o", deals, "--format", "csv", status=2).stderr
    assert deals.read_bytes() == before
    for _ in range(2):
        assert "Wrote 4 rows" in run("tables", "buy", "--from", ".", "-o", "out.html").stderr


def test_only_a_word_that_looks_like_a_path_is_taken_for_one(run, kb, here):
    (here / "buy").mkdir()
    assert "4 rows" in run("tables", "buy", "/").stdout
    run("tables", "buy/sell")
    assert "write --from buy/" in run("tables", "acquire buy/", status=2).stderr


def test_a_saved_pages_parts_take_one_line(run, deals, here):
    (here / "Page_files").mkdir()
    for name in ("a.js", "b.css", "c.svg"):
        (here / "Page_files" / name).write_text("x")
    told = run("add", ".").stderr
    assert f"3 files in {here / 'Page_files'}: images, scripts" in told
    assert "b.css" not in told
    assert "b.css" in run("status").stdout


def test_evidence_shows_ids_and_marked_sentences(run, kb):
    shown = run("tables", "buy", "--evidence", "--where", "outlet=Gazette", "--rows", 2).stdout
    assert "Row 2: happened" in shown
    assert "  d1  2024-01-10\n" in shown
    assert "*Alder Mining Corp* bought *Birch Foods Inc* for *$5 million*." in shown
    beside = run("tables", "buy", "--evidence", "--rows", 1, "--format", "json")
    assert json.loads(beside.stdout)
    assert "The first 1 of 4 rows" in beside.stderr


def test_evidence_shows_a_name_from_another_sentence(run, kb, jsonl):
    text = "Larch Cement Corp is growing.\nThe company bought Maple Tools Inc for $2 million."
    kb.add(jsonl("more.jsonl", text))
    assert "also: *Larch Cement Corp* is growing." in run("tables", "buy", "--evidence").stdout


def test_version(run):
    assert run("--version").stdout == f"gleanery {version('gleanery')}\n"


def test_help_loads_no_model_or_large_library():
    command = [sys.executable, "-X", "importtime", "-m", "gleanery", "tables", "--help"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "gleanery.cli" in loaded
    assert not loaded & {"spacy", "numpy", "pandas", "lxml", "httpx2", "fastapi"}


@pytest.mark.parametrize(
    ("command", "status", "reason"),
    [
        ("status", 1, "There is no knowledge base"),
        ("search buy", 1, "There is no knowledge base"),
        ("tables buy", 1, "There is no knowledge base"),
        ("topics", 1, "There is no knowledge base"),
        ("remove d1", 1, "There is no knowledge base"),
        ("types", 0, ""),
        ("add nothing.txt", 1, "no such file"),
        ("add ~draft.txt", 1, "no such file"),
        ("tables *", 2, "no word to look for"),
        ("tables buy deals.jsonl", 2, "write --from deals.jsonl"),
        ("tables buy .", 2, "is a folder, not a word"),
        ("tables buy --from deals.jsonl --since 01/02/2024", 2, "write it as one of those"),
        ("tables buy --from . -o deals.jsonl --format json", 2, "over the input"),
        ("tables buy --limit 0", 2, "--limit"),
        ("tables buy --text-field body", 2, "need --from"),
        ("classes --max-pages 5", 2, "need --from"),
        ("tables buy --from deals.jsonl --min-confidence 50", 2, "--min-confidence"),
        ("tables buy --from deals.jsonl --where outlet", 2, "FIELD=VALUE"),
        ("tables buy --from deals.jsonl -o missing/out.csv", 2, "there is no folder"),
        ("tables buy --from deals.jsonl -o . --format csv", 2, "it is a folder"),
        ("tables buy --from deals.jsonl -o out.ods", 2, "doesn't tell the format"),
        ("tables buy --from deals.jsonl -o out.bib", 2, "BibTeX holds only papers"),
        ("tables buy --from deals.jsonl -o out.txt --format table", 2, "for the terminal"),
        ("tables buy --from deals.jsonl -o deals.jsonl --format json", 2, "over the input"),
        ("tables buy --from deals.jsonl -o gleanery.db --format csv", 2, "Won't write over"),
    ],
)
def test_reading_and_mistakes_create_nothing(run, deals, here, command, status, reason):
    assert reason in run(*command.split(), status=status).stderr
    assert list(here.iterdir()) == [deals]
