import json
import os
import subprocess
import sys
from itertools import product

import pytest

from gleanery import KnowledgeBase
from gleanery.core.protocols import quiet
from gleanery.language.model import find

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
def start(here, model):
    """Starts the command in a process of its own."""

    def launch(*args, env=None, **options):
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
def run(start):
    """Runs the command, and checks its exit status and that it gave no traceback."""

    def finish(*args, status=0, **options):
        process = start(*args, **options)
        out, err = process.communicate()
        assert "Traceback" not in err
        assert process.returncode == status, err
        return subprocess.CompletedProcess(args, status, out, err)

    return finish
