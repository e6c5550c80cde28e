"""What the web interface takes to open, page, sort, filter, export and correct a large table.

Each figure is CPU time, and its ratio to the first opening, which loads the saved answer. The
opening and the corrections include every request that the page makes until it shows the rows.

Example: python benchmarks/web.py --rows 50000
"""

import argparse
import json
import random
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from unittest.mock import patch

import psutil
from fastapi.testclient import TestClient

from gleanery import KnowledgeBase
from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact, Result, Value
from gleanery.core.sheets import Column
from gleanery.miners.events.declaration import Events
from gleanery.miners.events.findings import EventTable, saved
from gleanery.ui.app import build
from gleanery.ui.guards import Access
from gleanery.ui.workspace import Workspace

ROWS_A_DOCUMENT = 10
COLUMNS = (
    Column("buyer", "Company"),
    Column("bought", "Company"),
    Column("price", "Money", "money"),
    Column("date", "Date", "date"),
)


def invent(path: Path, size: int, patterns: int = 1) -> str:
    """Save an answer of invented purchases, without mining it. Returns its id."""
    rng, texts, rows = random.Random(0), {}, []
    for number in range(size):
        id = f"d{number // ROWS_A_DOCUMENT}"
        amount, day = rng.randrange(1, 900), f"20{rng.randrange(10, 25)}-0{rng.randrange(1, 10)}-15"
        words = [f"Firm{rng.randrange(2000)} Corp", f"Works{number} Inc", f"${amount} million", day]
        typed = [None, None, {"amount": amount * 10**6, "currency": "USD"}, day]
        sentence, start = "{} bought {} for {} on {}.".format(*words), len(texts.get(id, ""))
        texts[id] = f"{texts.get(id, '')}{sentence} "
        cells = {}
        for column, text, value in zip(COLUMNS, words, typed, strict=True):
            at = start + sentence.index(text)
            cited = (Evidence(id, "text", at, at + len(text), text),)
            cells[column.name] = (Value(text, column.type, cited, value, None if value else text),)
        stated = (Evidence(id, "text", start, start + len(sentence), sentence),)
        sure = rng.uniform(0.5, 1)
        kind = int(patterns ** (number * 0.618 % 1))  # A few are common, and most are rare.
        found = (f"buy{kind % 7}(subj: A{kind % 11}, obj: B{kind})",)
        rows.append(Fact("buy", cells, sure, stated, ("buy",), "happened", patterns=found))
    KnowledgeBase(path).add([{"id": id, "text": text} for id, text in texts.items()])
    facts, tables = saved([EventTable("buy", COLUMNS, tuple(rows))])
    report = {"tables": tables, "matching": list(texts)}
    with patch.object(Events, "mine", return_value=Result(facts, report=report)):
        return KnowledgeBase(path).tables("buy", fast=True).id


class Page:
    """Makes the requests of the page that shows an answer's first table."""

    def __init__(self, client: TestClient, id: str) -> None:
        self.client, self.answer = client, f"questions/{id}"
        self.items: list[dict] = []

    def get(self, route: str, **query: object):
        return self.client.get(route, params=query).raise_for_status()

    def rows(self, **query: object) -> None:
        self.items = self.get(f"{self.answer}/tables/0/rows", **query).json()["items"]

    def show(self, **query: object) -> None:
        self.get("overview")
        self.get(self.answer)
        self.rows(**query)
        self.get(f"{self.answer}/uncovered")

    def correct(self, action: str, **query: object) -> None:
        """Of the first row that has not been corrected."""
        row = next((each for each in self.items if not each["corrected"]), self.items[-1])
        asked = {"action": action, "item": row["id"]}
        if action == "edit":
            asked["cells"] = {"price": ["$950 million"]}
        if action == "merge":
            asked = {"action": action, "name": row["cells"]["buyer"][0]["text"], "into": "Firm7"}
        [self.made] = self.client.post("corrections", json=asked).raise_for_status().json()["made"]
        self.show(**query)

    def undo(self) -> None:
        self.client.delete(f"corrections/{self.made['id']}").raise_for_status()
        self.show()


def timed(page: Page, size: int) -> Iterator[tuple[str, float]]:
    def step(label: str, call, *arguments: object, **query: object) -> tuple[str, float]:
        start = time.process_time()
        call(*arguments, **query)
        return label, time.process_time() - start

    page.get("overview")  # The start page, from which the answer is opened.
    yield step("first opening", page.show)
    yield step("a correction", page.correct, "reject")
    yield step("the second, an edit", page.correct, "edit")
    yield step("undoing it", page.undo)
    yield step("another page", page.rows, offset=size // 2)
    yield step("first sort by price", page.rows, sort="price")
    yield step("another page of that", page.rows, sort="price", offset=size // 2)
    yield step("a correction there", page.correct, "accept", sort="price", offset=size // 2)
    yield step("first sort by name", page.rows, sort="buyer")
    yield step("first search", page.rows, q="firm12")
    yield step("another search", page.rows, q="works7 million")
    yield step("filter on a year", page.rows, filter=json.dumps(["date", "in", "2020"]))
    yield step("charts", page.get, f"{page.answer}/tables/0/charts")
    yield step("a cell's evidence", page.get, f"items/{page.items[0]['id']}", column="price")
    page.show()
    for number in range(2, 99):
        page.correct(("reject", "edit", "reject", "accept")[number % 4], offset=number * 50 % size)
    yield step("the hundredth correction", page.correct, "reject")
    yield step("undoing it", page.undo)
    yield step("a merge of two names", page.correct, "merge")
    yield step("CSV of all rows", page.get, f"{page.answer}/export", format="csv", table=0)


def figures(path: Path, id: str, size: int) -> Iterator[str]:
    access, first = Access(), 0.0
    with (
        Workspace(path, None, 1) as space,
        TestClient(build(space, access), base_url="http://localhost/api") as client,
    ):
        client.headers["Authorization"] = f"Bearer {access.token}"
        for label, seconds in timed(Page(client, id), size):
            first = first or seconds
            yield f"{label:28}{seconds * 1000:8,.0f} ms{seconds / first:8.3f} of the first opening"


def measure(folder: Path, size: int = 50_000, patterns: int = 1) -> Iterator[str]:
    """A line for each figure."""
    with ProcessPoolExecutor(1) as apart:  # What it imports and caches would shorten the opening.
        id = apart.submit(invent, path := folder / "large.db", size, patterns).result()
    yield from figures(path, id, size)
    yield f"memory: {psutil.Process().memory_info().rss / 1e6:,.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--patterns", type=int, default=1, help="how many found the rows")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for line in measure(Path(folder), given.rows, given.patterns):
            print(line, flush=True)


if __name__ == "__main__":
    main()
