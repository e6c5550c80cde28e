"""Kills each long command at random moments, and checks that nothing is lost.

Example: python benchmarks/kills.py --kills 100

After each `kill -9`: no worker is left, `check` passes, the documents and corrections that were
acknowledged are there, and a second run ends as an undisturbed one does. The input is invented.
"""

import argparse
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, product
from pathlib import Path
from typing import NamedTuple

import psutil

from gleanery import KnowledgeBase
from gleanery.store import database

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
SECONDS_TO_END = 10
"""For the workers of a killed command."""
NAMES = [a + b for a, b in product(
    ["Al", "Bir", "Ce", "Dog", "El", "Fir", "Ha", "Ju", "Lar", "Ma", "Oa", "Pi", "Ro", "Wal"],
    ["ton", "wick", "ford", "mont", "dale", "berg", "field", "worth", "stead", "moor", "gate"],
)]  # fmt: skip
MANNERS = ["long", "short", "hard", "easy", "quiet", "loud", "calm", "tense", "slow", "quick"]
_CORRECTING = """
from gleanery import KnowledgeBase
base = KnowledgeBase()
made = base.status().corrections
row = min(base.tables("fine", min_confidence=0)[0].rows, key=lambda row: row.id)
for number in range(made, 30):
    base.corrections.edit(row, {"status": ["planned", "happened"][number % 2]})
    print(number + 1, flush=True)
"""


class Outcome(NamedTuple):
    ids: frozenset[str]
    corrections: list[str]
    rest: object
    """The documents' digests, the sources and the model."""


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()


def write_records(path: str, numbers: range, wording: str) -> None:
    endings = list(product(MANNERS, repeat=4))
    with Path(path).open("w", encoding="utf-8") as file:
        for n in numbers:
            names, manner = (NAMES[n % 151], NAMES[n % 149]), ", ".join(endings[n % len(endings)])
            text = wording.format(*names, n, manner)
            print(json.dumps({"id": f"r{n}", "text": text, "desk": n % 7}), file=file)


def prepare() -> None:
    """The knowledge base that every command starts from, and then the changes to its files."""
    for name in ("news", "lab", "biographies", "classes"):
        shutil.copytree(EXAMPLES / name, name)
    for name in ("wire", "fresh"):
        Path(name).mkdir()
    deal = "{} Mining Corp bought {} Foods Inc for ${} million after {} talks."
    write_records("deals.jsonl", range(100_000, 101_250), deal)
    # In German, so that storing these takes time and mining doesn't.
    weather = "Regen ist von {} bis {} auch nach {} Minuten nicht aus dem Tal gezogen ({})."
    write_records("wire/a.jsonl", range(2000), weather)
    write_records("wire/b.jsonl", range(2000, 3000), weather)
    write_records("fresh/c.jsonl", range(10_000, 21_000), weather)
    base = KnowledgeBase(workers=1)
    base.add("news", "biographies", "classes/clinic", "wire")
    base.corrections.accept(base.tables("fine")[0].rows[1])
    base.backup("start.db")
    Path("wire/b.jsonl").unlink()
    write_records("wire/a.jsonl", range(1000, 2800), weather.replace("Regen", "Schnee"))
    lives = ("Edith Marlow,born,Dundee", "Walter Quill,born,Aberdeen")
    Path("facts.csv").write_text("\n".join(["subject,relation,object", *lives]), encoding="utf-8")


def commands(address: str) -> dict[str, list[str]]:
    mining = "--workers 2 --format json"
    lines = {
        "add": "add fresh lab",
        "add --sync": "add wire --sync",
        "remove": "remove wire",
        "tables": f"tables buy --from deals.jsonl {mining}",
        "topics": f"topics {mining}",
        "site": f"site {address} --delay 0.1 {mining}",
        "records": f"records lab --seeds projects.csv {mining}",
        "relations train": "relations train --facts facts.csv --workers 2",
        "relations extract": f"relations extract {mining}",
        "classes": f"classes --queries classes/searches.tsv {mining}",
        "backup": "backup copy.db",
    }
    shutil.copy(EXAMPLES / "projects.csv", ".")
    own = {name: [sys.executable, "-m", "gleanery", *line.split()] for name, line in lines.items()}
    return own | {"corrections": [sys.executable, "-c", _CORRECTING]}


def reset() -> None:
    for file in [*database.own_files(Path("gleanery.db")), Path("copy.db")]:
        file.unlink(missing_ok=True)
    shutil.copy("start.db", "gleanery.db")


def outcome(path: str = "gleanery.db") -> Outcome:
    base = KnowledgeBase(path)
    with database.connect(base.path) as db:
        digests = dict(db.execute("SELECT id, digest FROM documents"))
        model = db.execute("SELECT digest FROM relation_model").get
    corrections = list(map(str, base.corrections.list()))
    return Outcome(frozenset(digests), corrections, (digests, base.status().sources, model))


def start(command: list[str]) -> subprocess.Popen[bytes]:
    """It returns once the command has the knowledge base open: a kill before that tells nothing."""
    with Path("out").open("wb") as out, Path("err").open("wb") as err:
        process = subprocess.Popen(command, stdout=out, stderr=err)
    while process.poll() is None and not Path("gleanery.db-wal").exists():
        time.sleep(0.002)
    return process


def finish(command: list[str]) -> tuple[float, object]:
    """Seconds, and its JSON result if it has one."""
    process, begun = start(command), time.monotonic()
    process.wait()
    result = Path("out").read_bytes() if "json" in command else None
    return time.monotonic() - begun, (process.returncode, result)


def kill(command: list[str], seconds: float) -> list[psutil.Process] | None:
    """The workers that it had; None if it ended first."""
    process = start(command)
    with suppress(subprocess.TimeoutExpired):
        process.wait(seconds)
        return None
    psutil.Process(process.pid).suspend()
    workers = psutil.Process(process.pid).children(recursive=True)
    process.kill()
    return workers if process.wait() < 0 else None


def outliving(workers: list[psutil.Process]) -> int:
    def alive(worker: psutil.Process) -> bool:
        with suppress(psutil.NoSuchProcess):
            return worker.is_running() and worker.status() != psutil.STATUS_ZOMBIE
        return False

    deadline = time.monotonic() + SECONDS_TO_END
    while (left := list(filter(alive, workers))) and time.monotonic() < deadline:
        time.sleep(0.05)
    for worker in left:
        worker.kill()
    return len(left)


def losses(
    name: str, command: list[str], before: Outcome, after: Outcome, result: object
) -> list[str]:
    """What is wrong after a kill."""
    found, now = list(KnowledgeBase().check().faults), outcome()
    if not before.ids & after.ids <= now.ids:
        found.append("documents were lost")
    told = Path("out").read_text().split() if name == "corrections" else []
    acknowledged = int(told[-1]) if told else len(before.corrections)
    if now.corrections[:acknowledged] != after.corrections[:acknowledged]:
        found.append("corrections were lost")
    # These two refuse to do their work twice.
    done = (name == "remove" and now == after) or Path("copy.db").exists()
    if not done and finish(command)[1] != result:
        found.append(f"the second run gave another result: {Path('err').read_text()[-300:]}")
    last = "copy.db" if name == "backup" else "gleanery.db"
    if outcome(last) != after:
        found.append("the second run left other contents")
    return found + list(KnowledgeBase(last).check().faults)


def trial(every: dict[str, list[str]], kills: int, chance: random.Random) -> int:
    reset()
    before, expected = outcome(), {}
    for name, command in every.items():
        reset()
        seconds, result = finish(command)
        if result[0]:
            sys.exit(f"{name} fails undisturbed: {Path('err').read_text()}")
        expected[name] = seconds, outcome(), result
    counts: Counter[tuple[str, str]] = Counter()
    for _, name in zip(range(kills), cycle(every)):
        seconds, after, result = expected[name]
        while True:
            reset()
            if (workers := kill(every[name], moment := chance.uniform(0, seconds))) is not None:
                break
        faults = ["a worker outlived it"] * outliving(workers)
        faults += losses(name, every[name], before, after, result)
        counts.update([(name, "kills"), *[(name, "with workers")] * bool(workers)])
        counts[name, "faulty"] += bool(faults)
        print(f"{name} at {moment:.2f} of {seconds:.2f} s: {faults or 'ok'}", file=sys.stderr)
    columns = ("kills", "with workers", "faulty")
    print(f"{'':18}", *(f"{column:>12}" for column in columns))
    for name in every:
        print(f"{name:18}", *(f"{counts[name, column]:12}" for column in columns))
    return sum(counts[name, "faulty"] for name in every)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--only", action="append", metavar="COMMAND")
    args = parser.parse_args()
    os.environ.pop("GLEANERY_KB", None)
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        prepare()
        handler = partial(Quiet, directory=str(next(Path(scratch, "lab").iterdir())))
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        every = commands(f"http://127.0.0.1:{server.server_port}/")
        chosen = {name: every[name] for name in args.only or every}
        faulty = trial(chosen, args.kills, random.Random(args.seed))
    sys.exit(f"{faulty} kills did harm." if faulty else 0)


if __name__ == "__main__":
    main()
