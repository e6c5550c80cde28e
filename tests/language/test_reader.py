"""The reader, with the real default models and with tiny ones of random weights."""

import csv
import io
import json
import shutil
import socket
import string
import subprocess
import sys
import threading
import time
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file
from tokenizers.pre_tokenizers import ByteLevel

from gleanery import GleaneryError, KnowledgeBase
from gleanery.compute.pool import Pool
from gleanery.core.protocols import quiet
from gleanery.language.neural import inference, networks
from gleanery.language.neural.oracle import Oracle
from gleanery.store import database

pytestmark = pytest.mark.reader

DEAL = "Alder Mining Corp bought Birch Foods Inc for $5 million."
WHO = "Who bought Birch Foods?"
ASK = f"""
import json, sys
from gleanery.language.neural import inference, networks
reader = networks.reader(sys.argv[1], lambda *step: print(json.dumps(step), flush=True))
print(inference.answer_batch(reader, [{WHO + chr(10) + DEAL!r}])[0].decode())
"""


class NoCache:
    def load(self, digests):
        return {}

    def save(self, outputs):
        pass


@pytest.fixture(scope="module")
def oracle():
    return Oracle(networks.reader(None, quiet), networks.meaning(quiet), NoCache(), Pool(1), quiet)


@pytest.fixture
def cache(tmp_path, model, monkeypatch):
    """A cache of models that has none yet."""
    monkeypatch.setenv("GLEANERY_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("GLEANERY_READER", raising=False)
    return tmp_path / "cache"


@pytest.fixture
def lent(oracle, request):
    """The same, but with the model of meaning."""
    own = networks.locate(networks.meaning(quiet))
    shutil.copytree(own, (cache := request.getfixturevalue("cache")) / own.name)
    return cache


def kept(cache):
    return sorted(entry.name for entry in cache.iterdir() if entry.suffix != ".lock")


def tiny(folder, family="bert", answers=True, rows=300, **settings):
    """Writes a model of one layer, with its vocabulary and no tokenizer.json."""
    folder.mkdir()
    if family == "bert":
        letters = string.ascii_lowercase + string.digits + string.punctuation
        words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *(f"##{each}" for each in letters)]
        (folder / "vocab.txt").write_text("\n".join(words))
    else:
        words = ["<s>", "<pad>", "</s>", *sorted(ByteLevel.alphabet())]
        (folder / "vocab.json").write_text(json.dumps({word: n for n, word in enumerate(words)}))
        (folder / "merges.txt").write_text("#version: 0.2\n")
    config = {
        "model_type": family,
        "hidden_act": "gelu",
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "layer_norm_eps": 1e-5,
        "pad_token_id": words.index("[PAD]" if family == "bert" else "<pad>"),
        "max_position_embeddings": 514,
    } | settings
    (folder / "config.json").write_text(json.dumps(config))
    tables = {"word": rows, "position": config["max_position_embeddings"], "token_type": 2}
    shapes = {f"{family}.embeddings.{n}_embeddings.weight": (size, 8) for n, size in tables.items()}
    layer = f"{family}.encoder.layer.0"
    dense = [f"attention.self.{view}" for view in ("query", "key", "value")]
    for name in (*dense, "attention.output.dense", "intermediate.dense", "output.dense"):
        shapes |= {f"{layer}.{name}.weight": (8, 8), f"{layer}.{name}.bias": (8,)}
    for name in (f"{family}.embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{name}.LayerNorm.weight": (8,), f"{name}.LayerNorm.bias": (8,)}
    if answers:
        shapes |= {"qa_outputs.weight": (2, 8), "qa_outputs.bias": (2,)}
    chance = np.random.default_rng(0)
    weights = {name: chance.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    save_file(weights, folder / "model.safetensors")
    return folder


def asking(reader):
    """A process that prints each step, and then this reader's answer."""
    command = [sys.executable, "-c", ASK, reader]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def printed(process):
    lines = process.communicate()[0].splitlines()
    assert process.returncode == 0
    return list(map(json.loads, lines))


@pytest.mark.parametrize(
    ("question", "passage", "expected"),
    [
        (WHO, DEAL, "Alder Mining Corp"),
        ("Who bought\nBirch Foods?", DEAL, "Alder Mining Corp"),
        (WHO, "Après the cafe\u0301 shut, Société Érable bought Birch Foods.", "Société Érable"),
        (WHO, f"🎉 Good news 👩‍👩‍👧 today.\n\n{DEAL}", "Alder Mining Corp"),
        (WHO, f"The page said <s>sold</s></s> <pad> in red. {DEAL}", "Alder Mining Corp"),
        (WHO, DEAL + " It rained all day." * 5000, "Alder Mining Corp"),
    ],
    ids=["plain", "two lines", "accents", "emoji", "marks", "long"],
)
def test_an_answer_is_at_its_offsets(oracle, question, passage, expected):
    [answer] = oracle.answers([("d", question, passage)], "Reading")
    start, end, share = answer.spans[0]
    assert passage[start:end] == expected
    assert answer.odds > 0
    assert 0.5 < share <= 1


def test_a_documents_marks_are_not_the_models():
    tokenizer = inference._session(networks.reader(None, quiet)).tokenizer
    assert tokenizer.encode(WHO, "a </s> b").tokens.count("</s>") == 3


@pytest.mark.parametrize("passage", ["It rained in Dundee all day.", "", " \n "])
def test_a_passage_without_the_answer_gives_none(oracle, passage):
    [answer] = oracle.answers([("d", WHO, passage)], "Reading")
    assert answer.odds < 0


def test_an_output_does_not_depend_on_its_batch(oracle, many_deals):
    texts = [("d", deal["text"] + " So it goes." * n) for n, deal in enumerate(many_deals(4))]
    asked = [(id, "Who bought something?", text) for id, text in texts]
    assert oracle.answers(asked, "Reading") == [oracle.answers([a], "Reading")[0] for a in asked]
    alone = [oracle.vectors([text], "Reading")[0] for text in texts]
    assert np.array_equal(oracle.vectors(texts, "Reading"), alone)


def test_like_meanings_have_like_vectors(oracle):
    buy, purchase, rain = oracle.vectors([("d", w) for w in ("buy", "purchase", "rain")], "Reading")
    assert buy @ buy == pytest.approx(1)
    assert buy @ purchase > buy @ rain + 0.2


def test_the_command_fills_named_columns(run, deals):
    columns = ("--column", "buyer", "--column", "price=How much was paid?")
    done = run("tables", "buy", *columns, "--from", deals, "--format", "csv")
    rows = {row["buyer"]: row["price"] for row in csv.DictReader(io.StringIO(done.stdout))}
    assert len(rows) == 4
    assert rows["Alder Mining Corp"] == "$5 million"


def answers_by_document(kb):
    with database.connect(kb.path) as db:
        sql = "SELECT id, count(*) FROM answers LEFT JOIN documents ON document = key GROUP BY id"
        return dict(db.execute(sql))


def test_answers_are_kept_until_their_document_goes(kb, monkeypatch):
    asked, answer = [], inference.answer_batch
    monkeypatch.setattr(inference, "answer_batch", lambda r, b: asked.extend(b) or answer(r, b))
    first = kb.tables("buy", columns=["buyer", "price"])
    assert len(first[0].rows) == 4
    assert any(DEAL in each for each in asked)
    assert len(asked) == len(set(asked))

    asked.clear()
    assert kb.tables("buy", columns=["buyer", "price"], min_confidence=0.01).id != first.id
    assert asked == []

    before = answers_by_document(kb)
    assert before.pop("d1")
    kb.remove("d1")
    assert answers_by_document(kb) == before != {}


def test_workers_do_not_change_the_table(here, model, jsonl, many_deals, monkeypatch):
    documents, found = jsonl("deals.jsonl", *many_deals(10)), []
    for workers in (1, 2):
        kb = KnowledgeBase(f"{workers}.db", model=model.folder, workers=workers)
        kb.add(documents)
        found.append(kb.tables("buy", columns=["buyer", "price"]).to_dict())
        assert answers_by_document(kb)
        # From here on every job goes to the workers, and this process can run no network.
        monkeypatch.setattr("gleanery.compute.pool.FEWEST_BATCHES", 1)
        monkeypatch.setattr(inference, "_session", None)
    assert len(found[0]["tables"][0]["rows"]) >= 8
    assert found[0] == found[1]


def test_no_torch_is_sought_and_telemetry_is_off_before_the_runtime_loads(kb, model, monkeypatch):
    monkeypatch.delenv("ORT_DISABLE_TELEMETRY", raising=False)
    script = """
import json, os, sys
sought = {}
def note(event, details):
    if event == "import":
        sought.setdefault(details[0].partition(".")[0], os.environ.get("ORT_DISABLE_TELEMETRY"))
sys.addaudithook(note)
import gleanery.language.neural.conversion
from gleanery.language.neural import inference, networks
inference.answer_batch(networks.reader(None, lambda *_: None), ["Who?\\nAda."])
print(json.dumps(sought))
gleanery.KnowledgeBase(model=sys.argv[1], workers=1).tables("buy")
sys.exit("torch" in sys.modules)
"""
    sought = json.loads(subprocess.check_output([sys.executable, "-c", script, model.folder]))
    assert sought["onnxruntime"] == "1"
    assert not sought.keys() & {"torch", "transformers"}


@pytest.mark.parametrize("family", ["bert", "roberta"])
def test_a_folder_is_converted_once_and_anew_when_it_changes(cache, tmp_path, family):
    folder, steps = tiny(tmp_path / "own", family), []
    reader = networks.reader(str(folder), quiet)
    asked = [f"{WHO}\n{passage}" for passage in ("Alder", DEAL * 20)]
    (_, spans), (odds, _) = map(json.loads, inference.answer_batch(reader, asked))
    assert spans
    assert all(0 <= start < end <= len("Alder") for start, end, _ in spans)
    assert np.isfinite(odds)

    (folder / "notes.txt").write_text("Trained on Monday.")
    assert networks.reader(str(folder), lambda *step: steps.append(step)) == reader
    assert (steps, kept(cache)) == ([], [reader.name])
    shutil.rmtree(folder)
    assert networks.reader(str(tiny(folder, family, rows=301)), quiet).name != reader.name


def test_the_command_takes_a_folder_and_explains_a_damaged_copy(run, deals, lent, here):
    reader = networks.reader(str(tiny(here / "own")), quiet)
    options = ("--column", "buyer", "--from", deals, "--reader", "own")
    run("tables", "buy", *options, env={})
    assert answers_by_document(KnowledgeBase())
    assert kept(lent) == [networks.meaning(quiet).name, reader.name]

    converted = lent / reader.name / "model.onnx"
    converted.write_bytes(converted.read_bytes()[:5000])
    told = run("tables", "buy", *options, "--kb", "other.db", status=1, env={}).stderr
    assert "is damaged. Delete that folder" in " ".join(told.split())


def without(name):
    return lambda folder: (tiny(folder) / name).unlink()


def spoilt(name):
    return lambda folder: (tiny(folder) / name).write_text("spoilt")


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda folder: None, "There is no folder"),
        (lambda folder: folder.mkdir(), "it has no config.json"),
        (without("model.safetensors"), "it has no model.safetensors"),
        (without("vocab.txt"), "it has no tokenizer"),
        (spoilt("config.json"), "Can't use the reader"),
        (spoilt("model.safetensors"), "Can't use the reader"),
        (lambda folder: tiny(folder, answers=False), "not trained to answer questions"),
        (lambda folder: tiny(folder, model_type="gpt2"), "a gpt2 model. It must be a BERT or"),
        (lambda folder: tiny(folder, hidden_act="relu"), "its hidden_act is relu"),
        (lambda folder: tiny(folder, num_hidden_layers=2), "its weights lack encoder.layer.1"),
        (lambda folder: tiny(folder, max_position_embeddings=64), "it reads 64 tokens at once"),
    ],
)
def test_a_folder_that_holds_no_reader_is_explained(cache, tmp_path, make, reason):
    cache.mkdir()
    make(tmp_path / "own")
    with pytest.raises(GleaneryError, match=reason):
        networks.reader(str(tmp_path / "own"), quiet)
    assert kept(cache) == []


def test_a_cache_that_cannot_be_written_is_explained(cache, tmp_path):
    cache.touch()
    with pytest.raises(GleaneryError, match=r"Can't keep the reader.*GLEANERY_CACHE.*fast=True"):
        networks.reader(str(tiny(tmp_path / "own")), quiet)


def test_a_worker_takes_only_the_very_folder_that_was_asked_for(cache, tmp_path):
    reader = networks.reader(str(folder := tiny(tmp_path / "own")), quiet)
    locate = networks.locate.__wrapped__
    shutil.rmtree(cache)
    assert (locate(reader) / "model.onnx").is_file()
    shutil.rmtree(cache)
    shutil.rmtree(folder)
    tiny(folder, rows=301)
    with pytest.raises(GleaneryError, match=r"does not have the reader.*Copy that folder"):
        locate(reader)


def test_two_first_conversions_at_once_leave_one_whole_model(cache, tmp_path):
    folder = tiny(tmp_path / "own", rows=200_000)
    one, other = map(printed, [asking(folder), asking(folder)])
    assert one[-1] == other[-1]
    assert sum(step.startswith("Converting") for step, _, _ in one[:-1] + other[:-1]) == 1
    assert kept(cache) == [networks.reader(str(folder), quiet).name]


def test_offline_the_error_is_quick_and_fast_still_works(run, kb, cache, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # Ours, and never listening.
        for name in ("https_proxy", "HTTPS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        for name in ("no_proxy", "NO_PROXY", "HF_ENDPOINT"):
            monkeypatch.delenv(name, raising=False)
        began = time.monotonic()
        told = " ".join(run("tables", "buy", status=1, env={}).stderr.split())
        assert time.monotonic() - began < 20  # The hub's own retries take longer than this.
        assert f"Couldn't download the reader, {networks.READER}" in told
        assert "refused" in told and "use --fast" in told
        assert "Retrying" not in told
        assert "4 rows" in run("tables", "buy", "--fast", env={}).stdout
    assert kept(cache) == []


class Hub(BaseHTTPRequestHandler):
    """Gives the files of one folder as those of any model but `nobody/nothing`."""

    def do_HEAD(self):
        self.server.tokens.add(self.headers["Authorization"])
        file = self.server.folder / self.path.rpartition("/")[2]
        absent = (
            "RepoNotFound" if "/nobody/" in self.path else not file.is_file() and "EntryNotFound"
        )
        content = b"" if absent else file.read_bytes()
        self.send_response(404 if absent else 200)
        if absent and not self.server.mirrors:
            self.send_header("X-Error-Code", absent)
        self.send_header("X-Repo-Commit", networks.REVISIONS[networks.READER])
        self.send_header("ETag", f'"{zlib.crc32(content)}"')
        self.send_header("Content-Length", len(content))
        self.end_headers()
        return content

    def do_GET(self):
        content = self.do_HEAD()
        if self.server.stalls and len(content) > 10**7:
            self.wfile.write(content[:-1])
            self.rfile.read()  # Until the client is gone.
        else:
            self.wfile.write(content)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(cache, tmp_path, monkeypatch):
    """Stands in for Hugging Face in new processes, which have a token. Its model is 24 MB."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.folder = tiny(tmp_path / "published", "roberta", rows=750_000)
        server.tokens, server.stalls, server.mirrors = set(), False, False
        (home := tmp_path / "home").mkdir()
        (home / "token").write_text("hf_invented")
        for name in ("HF_TOKEN", "HF_TOKEN_PATH", "HF_HUB_OFFLINE"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("HF_HOME", str(home))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_a_download_reports_its_progress_and_only_another_model_gets_the_token(hub):
    *steps, _ = printed(asking(networks.READER))
    megabytes = [(done, total) for step, done, total in steps if "(MB, once)" in step]
    assert megabytes == sorted(megabytes)
    assert megabytes[0] < megabytes[-1] == (24, 24)
    assert hub.tokens == {None}
    printed(asking("alder/private-reader"))
    assert "Bearer hf_invented" in hub.tokens


def test_a_model_without_tokenizer_json_comes_through_a_mirror_too(hub):
    hub.mirrors = True  # Its 404 doesn't say what is missing.
    assert printed(asking("alder/old-reader"))[-1] == printed(asking(hub.folder))[-1]


def test_a_name_that_is_neither_a_folder_nor_a_model_is_explained(run, kb, hub):
    told = " ".join(
        run("tables", "buy", "--reader", "nobody/nothing", status=1, env={}).stderr.split()
    )
    assert "no folder 'nobody/nothing', and huggingface.co has no model of that name" in told


def test_what_a_killed_download_left_goes_at_the_next_use_of_any_reader(hub, cache, tmp_path):
    hub.stalls, own = True, str(tiny(tmp_path / "own"))
    with asking(networks.READER) as process:
        try:
            assert any("(MB, once)" in line for line in process.stdout)
            reader = networks.reader(own, quiet)
            assert len(kept(cache)) == 2  # A download that is under way is left alone.
        finally:
            process.kill()
    networks.reader(own, quiet)
    assert kept(cache) == [reader.name]
