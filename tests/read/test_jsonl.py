import gzip
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.read.source import MAX_CHARACTERS


def lines(*objects) -> str:
    return "".join(json.dumps(each) + "\n" for each in objects)


def test_usual_names_in_any_case(read_file):
    row = {"Doc ID": 7, " HEADLINE": "Deal", "Body": " A\r\nB ", "publishedAt": "5 March 2024"}
    (record,) = read_file("a.ndjson", lines(row | {"links": [{"start": 1}]})).records
    document = record.document
    assert (document.id, document.title, document.date) == ("7", "Deal", "2024-03-05")
    assert (document.text, document.fields) == (" A\r\nB ", {"links": [{"start": 1}]})
    assert (record.reader, record.number) == ("jsonl/1", 1)


def test_an_override_wins_and_the_usual_field_is_kept(read_file):
    (document,) = read_file("a.json", lines({"text": "a", "title": "b"}), text="Title").documents
    assert (document.text, document.title, document.fields) == ("b", "", {"text": "a"})


def test_a_missing_field_is_one_problem(read_file):
    content = lines({"id": 1, "words": "a"}, {"id": 2, "words": "b", "by": "c"})
    (problem,) = read_file("a.jsonl", content).problems
    assert problem.reason == (
        "no text field was found: name one of 'id', 'words', 'by' with --text-field"
    )
    found = read_file("a.jsonl", content, text="words", date="when")
    assert found.records == []
    assert ["'when'" in p.reason and "--date-field" in p.reason for p in found.problems] == [True]
    assert len(read_file("a.jsonl", content, text="words", title="by").records) == 2


def test_a_bad_line_costs_only_itself(read_file):
    bad = [b"{oops", b"[1]", b'{"text": {}}', b'{"id": 1}', b"[" * 100_000]
    content = b"\n".join([*bad, b"", '{"text": "café"}'.encode()])
    found = read_file("a.jsonl", content)
    assert [problem.line for problem in found.problems] == [1, 2, 3, 4, 5]
    assert (found.texts, found.records[0].number) == (["café"], 6)


def test_an_overlong_line_costs_only_itself(read_file):
    content = b"a" * (MAX_CHARACTERS + 9) + b'\n{"text": "next"}'
    found = read_file("a.jsonl.gz", gzip.compress(content, 1))
    assert (found.texts, [problem.line for problem in found.problems]) == (["next"], [1])


def test_a_truncated_gzip_keeps_what_came_before(read_file):
    texts = [f"Story {n * n}" for n in range(2000)]
    packed = gzip.compress(lines(*({"text": text} for text in texts)).encode())
    found = read_file("a.jsonl.gz", packed[: len(packed) // 2])
    assert len(found.texts) > 800
    assert found.texts == texts[: len(found.texts)]
    assert ["cut short" in problem.reason for problem in found.problems] == [True]


def test_values_that_sqlite_cannot_store_are_replaced(read_file):
    content = r'{"text": "a\ud800b\ud83d\ude00", "x\udc00": ["\udfff", NaN]}'
    (document,) = read_file("a.jsonl", content).documents
    assert (document.text, document.fields) == ("a\ufffdb😀", {"x\ufffd": ["\ufffd", None]})


def test_an_unreadable_date_stays_a_field(read_file):
    (document,) = read_file("a.jsonl", lines({"text": "a", "date": "last week"})).documents
    assert (document.date, document.fields) == (None, {"date": "last week"})


def test_a_title_alone_is_a_document(read_file):
    (document,) = read_file("a.jsonl", lines({"title": "Alder buys Birch", "text": ""})).documents
    assert (document.title, document.text, document.fields) == ("Alder buys Birch", "", {})


def test_a_json_array_is_skipped_with_the_remedy(read_file):
    (problem,) = read_file("a.json", json.dumps([{"text": "a"}], indent=1)).problems
    assert problem.outcome == "skipped"
    assert "jq -c" in problem.reason


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text().map("a{}".format), min_size=1), st.booleans())
def test_text_is_stored_exactly(read_file, texts, escaped):
    content = "\n".join(json.dumps({"text": text}, ensure_ascii=escaped) for text in texts)
    assert read_file("a.jsonl", content).texts == texts
