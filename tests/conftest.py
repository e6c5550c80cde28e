import gc
import json
import os
import re
import subprocess
import sys
import threading
import zlib
from contextlib import suppress
from functools import partialmethod
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import product

import pytest
from typer.testing import CliRunner

from gleanery import KnowledgeBase
from gleanery.api.calls import Classes
from gleanery.cli import terminal
from gleanery.cli.app import app
from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact, Result, Value
from gleanery.core.protocols import quiet
from gleanery.core.sheets import Column
from gleanery.language.model import find
from gleanery.language.neural import inference
from gleanery.miners.columns.names import names as names_of
from gleanery.miners.events.declaration import Events
from gleanery.miners.events.findings import EventTable, LearnedPattern, saved

DEALS = [
    ("Alder Mining Corp bought Birch Foods Inc for $5 million.", "2024-01-10", "Gazette"),
    ("Cedar Steel Corp bought Dogwood Paper Inc for $7 million.", "2024-03-31", "Gazette"),
    ("Elm Energy Corp bought Fir Software Inc for $9 million.", "2024-04-01", "Courier"),
    ("Hazel Motors Corp bought Juniper Glass Inc for $11 million.", None, "Courier"),
]


@pytest.fixture(scope="session")
def model():
    """The real default model, downloaded if need be."""
    return find(None, quiet)


@pytest.fixture(scope="session", autouse=True)
def thrift():
    """Saves time: the real networks read each text once in this process, garbage is collected
    seldom, and only a test that asks for workers starts any."""
    outputs, run = {}, inference._Session.run

    def run_once(session, tokens):
        key = session, *tokens.ids
        if key not in outputs:
            outputs[key] = run(session, tokens)
        return outputs[key]

    gc.freeze()
    gc.set_threshold(50_000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(inference._Session, "run", run_once)
        patch.setenv("LOKY_MAX_CPU_COUNT", "1")
        yield


@pytest.fixture(autouse=True)
def fast(request, monkeypatch):
    """Whether `tables` and `classes` do without the reader, from Python and through `start`.

    They do wherever the miner is not the subject: outside its own tests and the manual's examples,
    unless the test is marked `reader`.
    """
    place = request.path.relative_to(request.config.rootpath / "tests").as_posix()
    own = "miners/events/", "miners/classes/", "test_docs.py"
    if place.startswith(own) or request.node.get_closest_marker("reader"):
        return False
    monkeypatch.setattr(KnowledgeBase, "tables", partialmethod(KnowledgeBase.tables, fast=True))
    for name in ("find", "__call__"):
        monkeypatch.setattr(Classes, name, partialmethod(getattr(Classes, name), fast=True))
    return True


def can_be_fast(args):
    return args[:1] in (("tables",), ("classes",)) and not {"expand", "forget"} & set(args)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder, and no knowledge base named by the environment."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GLEANERY_KB", raising=False)
    return tmp_path


@pytest.fixture
def jsonl(here):
    """Writes records, or bare texts, to a JSON Lines file."""

    def write(name, *records):
        path = here / name
        path.parent.mkdir(parents=True, exist_ok=True)
        lines = (json.dumps({"text": r} if isinstance(r, str) else r) + "\n" for r in records)
        path.write_text("".join(lines), encoding="utf-8")
        return path

    return write


@pytest.fixture
def deals(jsonl):
    """Four purchases, with the ids d1 to d4."""
    records = (
        {"id": f"d{number}", "text": text, "date": date, "outlet": outlet}
        for number, (text, date, outlet) in enumerate(DEALS, 1)
    )
    return jsonl("deals.jsonl", *records)


@pytest.fixture
def many_deals():
    """Makes purchases, worded so differently that each needs its own parse."""
    starts = "Al Bir Ce Dog El Fir Ha Ju Lar Ma Oa Pi Ro Spru Tea Wal".split()  # noqa: SIM905
    ends = "ton wick ford mont dale berg field worth stead moor gate holm".split()  # noqa: SIM905
    names = [start + end for start in starts for end in ends]
    manners = "long short hard easy quiet loud calm tense slow quick open secret".split()  # noqa: SIM905
    endings = list(product(manners, repeat=4))

    def make(count):
        return [
            {
                "id": f"m{n}",
                "text": f"{names[n % 191]} Mining Corp bought {names[n % 181]} Foods Inc "
                f"for ${n + 2} million after {', '.join(endings[n])} talks.",
            }
            for n in range(count)
        ]

    return make


@pytest.fixture
def empty(here, model):
    """A knowledge base whose file does not exist yet."""
    return KnowledgeBase(model=model.folder, workers=1)


@pytest.fixture
def kb(empty, deals):
    empty.add(deals)
    return empty


@pytest.fixture
def answered(kb, monkeypatch):
    """Saves an invented answer to `buy`, with a row for each of d1 to d3.

    Its columns hold the buyer, the firm that was bought, and from the third on the price, which the
    last row lacks.
    """

    def row(names, number):
        text = DEALS[number - 1][0]
        found = re.fullmatch(r"(.+) (bought) (.+) for (.+)\.", text)

        def quote(group):
            return (Evidence(f"d{number}", "text", *found.span(group), found[group]),)

        finders = ("reader: Who <i>bought</i>?", "pattern: buy(subj: COMPANY)")
        cells = [
            Value(found[1], "Company", quote(1), None, found[1], found_by=finders),
            Value(found[3], "Company", quote(3)),
            *[Value(found[4], "Company", quote(4))] * (len(names) * (number < 3)),
        ]
        filled = {name: (value,) for name, value in zip(names, cells, strict=False)}
        status = "possible" if number == 3 else "happened"
        return Fact("buy", filled, 1 - number / 10, quote(0), ("buy",), status)

    def mine(self, context, options):
        names = (
            *(names_of(options.columns) or ("buyer", "bought")),
            *names_of(options.add_columns),
        )
        table = EventTable(
            "buy",
            tuple(Column(name, "Company", question=f"What is the {name}?") for name in names),
            tuple(row(names, number) for number in (1, 2, 3)),
            learned=(LearnedPattern("buy(subj: COMPANY)", names[0], 7, 8),),
        )
        facts, tables = saved([table])
        matching = ("d4", "d3", "d2", "d1")
        return Result(
            facts, (), {"tables": tables, "counts": {"documents": 4}, "matching": matching}
        )

    def save(**options):
        with monkeypatch.context() as patched:
            patched.setattr(Events, "mine", mine)
            patched.setattr(Events, "depends", lambda *_: {"model": "invented"})
            return kb.ask("tables", query="buy", **options)

    return save


@pytest.fixture
def gapped(kb, monkeypatch):
    """Asks `buy` of an invented miner, which finds rows in some documents and doubts the rest.

    `rows` has their confidence by document, and `passages` the chance of those that gave no row.
    """

    def whole(id):
        text = kb.document(id).text
        return Evidence(id, "text", 0, len(text), text)

    def row(id, confidence):
        found = re.match(r"(?P<buyer>.+) bought (?P<bought>.+) for", whole(id).quote)
        cells = {
            name: (
                Value(
                    text, "Company", (Evidence(id, "text", *found.span(name), text),), None, text
                ),
            )
            for name, text in found.groupdict().items()
        }
        return Fact("buy", cells, confidence, (whole(id),), ("buy",), "happened", patterns=(id,))

    def ask(rows, passages, **options):
        def mine(self, context, asked):
            found = [row(*each) for each in rows.items()]
            table = EventTable(
                "buy",
                (Column("buyer", "Company"), Column("bought", "Company")),
                tuple(each for each in found if each.confidence >= asked.min_confidence),
                doubtful=tuple(each for each in found if each.confidence < asked.min_confidence),
                passages=tuple((whole(id), chance) for id, chance in passages.items()),
            )
            facts, tables = saved([table])
            read = {"matching": [*rows, *passages], "words": ["buy"]}
            return Result(facts, (), {"tables": tables, "counts": {"documents": 4}, **read})

        with monkeypatch.context() as patched:
            patched.setattr(Events, "mine", mine)
            patched.setattr(Events, "depends", lambda *_: {"model": repr((rows, passages))})
            return kb.ask("tables", query="buy", **options)

    return ask


@pytest.fixture
def start(here, model, fast):
    """Starts the command in a process of its own."""

    def launch(*args, env=None, **options):
        if fast and can_be_fast(args):
            args = (*args, "--fast")
        inherited = {k: v for k, v in os.environ.items() if k not in ("FORCE_COLOR", "NO_COLOR")}
        settings = {"GLEANERY_MODEL": str(model.folder), "COLUMNS": "100", "PYTHONUTF8": "1"}
        return subprocess.Popen(
            [sys.executable, "-m", "gleanery", *map(str, args)],
            env=inherited | settings | (env or {}),
            encoding="utf-8",
            **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
        )

    return launch


@pytest.fixture
def run(start, model, fast):
    """Runs the command, and checks its exit status and that it gave no traceback.

    It gets a process of its own only with an option for one, such as `env={}`: each would load the
    models again.
    """

    def in_this_process(*args):
        words = [*map(str, args), *(["--fast"] if fast and can_be_fast(args) else [])]
        settings = {"GLEANERY_MODEL": str(model.folder), "COLUMNS": "100"}
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(gc, "set_threshold", lambda *_: None)  # This process goes on.
            for console in (terminal.out, terminal.err):
                patch.setattr(console, "_width", 100)
            done = CliRunner().invoke(
                app, words, env=settings, catch_exceptions=False, prog_name="gleanery"
            )
        return done.stdout, done.stderr, done.exit_code

    def finish(*args, status=0, **options):
        if options:
            process = start(*args, **options)
            out, err, code = *process.communicate(), process.returncode
        else:
            out, err, code = in_this_process(*args)
        assert "Traceback" not in err
        assert code == status, err
        return subprocess.CompletedProcess(args, status, out, err)

    return finish


class Server(ThreadingHTTPServer):
    """A site on loopback. `routes` maps a path, with or without its query, to an answer: markup,
    `(status, headers, body)`, or a function from the request to one. `*` is any other path."""

    def __init__(self, folder, routes):
        super().__init__(("127.0.0.1", 0), Handler)
        self.folder, self.routes = folder, routes
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.requests = []
        """The path and the headers of each."""

    @property
    def paths(self):
        return [path for path, _ in self.requests]

    def finish_request(self, request, client):
        with suppress(ConnectionError):
            Handler(request, client, self, directory=self.folder)


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        self.server.requests.append((self.path, self.headers))
        routes = self.server.routes
        keys = (self.path, self.path.partition("?")[0], "*")
        answer = next((routes[key] for key in keys if key in routes), None)
        if answer is None and self.server.folder:
            super().do_GET()
        elif answer := answer(self) if callable(answer) else answer or (404, {}, ""):
            self.answer(*self.page(answer) if isinstance(answer, str) else answer)

    def do_POST(self):
        self.json = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.do_GET()

    def page(self, markup):
        tag = f'"{zlib.crc32(markup.encode())}"'
        if self.headers["If-None-Match"] == tag:
            return 304, {}, ""
        return 200, {"Content-Type": "text/html; charset=utf-8", "ETag": tag}, markup

    def answer(self, status, headers, body):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def serve():
    """Starts a `Server` for a folder, for routes, or for both: `serve(folder).address`."""
    servers = []

    def launch(folder=None, routes=None):
        servers.append(server := Server(folder, routes or {}))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield launch
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def language_model(serve, monkeypatch):
    """Starts a stand-in that speaks the chat protocol, and lists what it is sent in `bodies`.

    `answer` is given a request's passage. It returns the reply's text or its events, or else
    `(status, headers, JSON)`.
    """
    for name in ("GLEANERY_LLM_KEY", "GLEANERY_LLM_KEY_FOR"):
        monkeypatch.delenv(name, raising=False)

    def launch(answer, path="/v1/chat/completions"):
        def reply(request):
            server.bodies.append(request.json)
            said = answer(request.json["messages"][-1]["content"].rpartition("Passage: ")[2])
            if not isinstance(said, tuple):
                text = said if isinstance(said, str) else json.dumps({"events": said})
                choice = {"message": {"content": text}, "finish_reason": "stop"}
                usage = {"prompt_tokens": 100, "completion_tokens": 10}
                said = 200, {}, {"choices": [choice], "usage": usage}
            return said[0], said[1], json.dumps(said[2])

        server = serve(routes={path: reply})
        server.bodies = []
        return server

    return launch
