"""One question through the command, Python and the web app, each on a new knowledge base."""

import json
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import timing
from fastapi.testclient import TestClient

from gleanery import KnowledgeBase
from gleanery.ui.app import build
from gleanery.ui.guards import Access
from gleanery.ui.workspace import Workspace

IN_PYTHON = """
import json, sys
from gleanery import KnowledgeBase
KnowledgeBase(sys.argv[1]).ask(sys.argv[2], **json.loads(sys.argv[3]))
"""


def measure(folder: Path, corpus: Path, command: str, query: str = "") -> Iterator[str]:
    paths = [folder / f"{corpus.stem}-{command}-{door}.db" for door in range(3)]
    for path in paths:
        KnowledgeBase(path).add(corpus)
    options = {"query": query} if query else {}
    words = [*command.split(), *options.values()]
    first = timing.time_gleanery(*words, "--kb", paths[0]).seconds
    python = timing.time_python("-c", IN_PYTHON, paths[1], command, json.dumps(options)).seconds
    web, early = _as_job(paths[2], {"kind": command.split()[0], **options})
    yield (
        f"{' '.join(words)}: the command {first:.1f} s, Python {python / first:.2f} of that, "
        f"the web app {web / first:.2f}"
        + (f", with provisional rows after {early / web:.2f} of its time" if early else "")
    )


def _as_job(path: Path, task: dict) -> tuple[float, float]:
    """The seconds until the page has the answer, and until it had any provisional rows."""
    access, early = Access(), 0.0
    with (
        Workspace(path, None, None) as space,
        TestClient(build(space, access), base_url="http://localhost/api") as client,
    ):
        client.headers["Authorization"] = f"Bearer {access.token}"
        start = time.perf_counter()
        job = client.post("jobs", json=task).raise_for_status().json()
        while job["state"] in ("waiting", "running"):
            time.sleep(0.3)
            job = client.get(f"jobs/{job['id']}").json()
            if job["provisional"] and not early:
                early = time.perf_counter() - start
        if job["error"]:
            sys.exit(job["error"])
        client.get(f"questions/{job['result']['question']}").raise_for_status()
        return time.perf_counter() - start, early
