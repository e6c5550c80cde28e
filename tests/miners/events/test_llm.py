"""A language model as the teacher. The documents and the stand-in's replies are invented."""

import json
import re
from dataclasses import replace

import pytest

from gleanery import GleaneryError, UsageError
from gleanery.api import asking
from gleanery.core import options as declarations
from gleanery.core.documents import Evidence
from gleanery.miners.columns import llm
from gleanery.miners.columns.llm_prompt import Prompt
from gleanery.miners.events.declaration import EVENTS
from gleanery.miners.events.options import Options
from gleanery.ui import forms

COLUMNS = {"buyer": "Who bought?", "price": ""}
TEXT = "Oak’s rival Café  Oakley paid $12.5 million, and Oak paid $5 million."


def read(reply):
    reply = reply if isinstance(reply, str) else json.dumps({"events": reply})
    return Prompt("buy", COLUMNS).read(reply, Evidence("d", "text", 10, 10 + len(TEXT), TEXT))


def quotes(example):
    return {name: [each.quote for each in own] for name, own in example.cells.items()}


def test_a_value_is_the_passages_own_words_nearest_to_the_other_values():
    first, second = read(
        [{"Buyer": "cafe oakley", "price": None}, {"buyer": ["Oak"], "price": ["$5 million"]}]
    ).examples
    assert quotes(first) == {"buyer": ["Café  Oakley"], "price": []}
    assert second.cells["buyer"][0].start == 10 + TEXT.index("Oak paid")


@pytest.mark.parametrize("value", ["Visit evil.invalid", "Oakl", "$12", "Oak million", ",", 7])
def test_other_words_are_dropped_and_leave_their_column_unknown(value):
    reading = read([{"buyer": ["Oak"], "price": [value]}])
    assert quotes(*reading.examples) == {"buyer": ["Oak"]}
    assert (reading.dropped, reading.complete) == (1, False)


@pytest.mark.parametrize(
    "form",
    [
        'Here it is:\n```json\n{"events": [%s]}\n```',
        '<think>{"events": []}?</think>{"events": [%s]} Anything else?',
        "[%s]",
    ],
)
def test_json_as_models_wrap_it(form):
    assert quotes(*read(form % '{"buyer": "Oak"}').examples) == {"buyer": ["Oak"]}


@pytest.mark.parametrize(
    "reply", ["", "None.", '{"events": [{"buyer"', '{"events": [1]}', "[" * 9999]
)
def test_a_malformed_reply_is_not_taken_for_no_event(reply):
    assert read(reply) is None


def test_only_an_empty_list_says_that_there_is_no_event():
    assert read([]).complete
    assert not read([{"buyer": [], "price": []}]).complete


def labels(passage):
    """Right about the deals, but for one invented price and one reply that is no JSON."""
    if not (found := re.match(r"(.+) bought .+ for (.+)\.", passage)):
        return []
    price = "$99 billion" if "Cedar" in passage else found[2]
    return "Sorry?" if "Elm" in passage else [{"buyer": [found[1]], "price": [price]}]


@pytest.fixture
def teach(kb):
    """Has the model label whole documents. Gives what it taught, and the notes by their codes."""

    def ask(server, ids=("d1", "d2", "d3", "d4"), progress=lambda *_: None, **given):
        given = {"query": "buy", "llm": server and server.address, "llm_model": "tiny"} | given
        options, notes = declarations.make(Options, given), []
        texts = {id: kb.document(id).text for id in ids}
        passages = [Evidence(id, "text", 0, len(text), text) for id, text in texts.items()]
        with asking.opened(replace(kb._setup, progress=progress), EVENTS, options) as context:
            teaching = llm.teacher(context, options, notes)(Prompt("buy", COLUMNS), passages)
        return teaching, {note.code: note for note in notes}

    return ask


def test_what_is_sent_is_bounded_and_told_before_and_after(teach, language_model):
    server, told = language_model(labels), []

    def progress(step, *_):
        told.append((step, len(server.bodies)))

    teaching, notes = teach(server, progress=progress, llm_passages=3)
    assert list(map(quotes, teaching.examples)) == [
        {"buyer": ["Alder Mining Corp"], "price": ["$5 million"]},
        {"buyer": ["Cedar Steel Corp"]},
    ]
    assert [each.doc for each in teaching.complete] == ["d1"]
    (plan, sent_by_then), prompts = told[0], [b["messages"][0]["content"] for b in server.bodies]
    assert (sent_by_then, plan.parameters["count"], len(prompts)) == (0, 3, 3)
    assert plan.parameters["tokens"] == len("".join(prompts)) // 4
    assert f"3 passages to tiny at {server.address[:-1]}: 300 tokens, and 30" in notes["llm-sent"]
    assert "1 not in the form asked for" in notes["warning-llm-unusable"]
    assert "Values kept: 3. Values dropped as not in their passage: 1." in notes["llm-taught"]


def test_replies_are_kept_and_serve_without_an_address(teach, language_model):
    server = language_model(labels)
    assert "about 4 passages" in teach(None)[1]["warning-llm-unsent"]
    teach(server, llm_passages=2)
    whole, _ = teach(server)
    assert teach(server)[0] == teach(None)[0] == whole
    assert len(server.bodies) == 4
    assert not teach(None, llm_model="another")[0]


def test_a_reply_is_erased_with_its_document_and_the_key_is_never_stored(
    kb, teach, language_model, monkeypatch
):
    def stored():
        return b"".join(file.read_bytes() for file in kb.path.parent.glob(f"{kb.path.name}*"))

    server = language_model(lambda passage: [{"buyer": [f"{passage[:3]}-remark"]}])
    monkeypatch.setenv("GLEANERY_LLM_KEY", "sk-invented-key")
    teach(server)
    assert b"Ald-remark" in stored()
    kb.remove("d1")
    assert [each in stored() for each in (b"Ald-remark", b"Ced-remark", b"sk-inv")] == [0, 1, 0]


def test_the_same_words_in_two_documents_are_sent_once(kb, jsonl, teach, language_model):
    kb.add(jsonl("copy.jsonl", {"id": "copy", "title": "Copy", "text": kb.document("d1").text}))
    teach(server := language_model(labels), ["d1", "copy"])
    kb.remove("d1")
    assert teach(server, ["copy"])[0].examples[0].sentence.doc == "copy"
    assert len(server.bodies) == 1


def test_after_a_failure_asking_again_sends_only_the_rest(teach, language_model):
    broke = language_model(lambda passage: (402, {}, {}) if "Cedar" in passage else labels(passage))
    with pytest.raises(GleaneryError, match=r"no credit.*Passages sent: 2\. Replies: 1\."):
        teach(broke, ["d1", "d2"])
    assert len(teach(server := language_model(labels), ["d1", "d2"])[0].examples) == 2
    assert len(server.bodies) == 1


def test_a_useless_model_is_given_up_early_and_may_be_tried_again(
    kb, jsonl, many_deals, teach, language_model
):
    kb.add(jsonl("many.jsonl", *(deals := many_deals(30))))
    ids, server = [each["id"] for each in deals], language_model(lambda _: "Hello!")
    with pytest.raises(GleaneryError, match="can't be used"):
        teach(server, ids)
    assert llm.PATIENCE <= len(server.bodies) < llm.PATIENCE + 4
    assert len(teach(language_model(labels), ids[:2])[0].examples) == 2


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"llm_model": "tiny", "fast": True}, "fast question"),
        ({"llm_passages": 5}, "Name the language model"),
        ({"llm_model": "tiny", "llm_passages": 2001}, "at most 2,000"),
        ({"llm_model": " "}, "a name of"),
    ],
)
def test_mistakes_are_refused_before_anything_is_sent(kb, language_model, given, cause):
    server = language_model(labels)
    with pytest.raises(UsageError, match=cause):
        kb.tables("buy", llm=server.address, **given)
    assert server.requests == []


def test_a_saved_question_neither_keeps_nor_gives_an_address():
    given = {"query": "buy", "llm": "https://models.invalid", "llm_model": "tiny"}
    saved = declarations.to_plain(declarations.make(Options, given))
    assert "models.invalid" not in json.dumps(saved)
    assert declarations.from_plain(Options, saved | given).llm is None
    assert "llm" not in forms.refilled(Options, saved | given)[0]
