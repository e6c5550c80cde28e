"""What 20 corrections teach the site miner, measured on the items that were not corrected.

Example: python benchmarks/site_corrections.py data/site score/ --without "name shapes"

The data's folder has `site.tar.gz` and the reference answers: `people.jsonl`, and perhaps
`papers.jsonl` with `unjudged.jsonl`, or `pages.jsonl` if only owners of home pages are labelled.
The scorer's folder has `sites.py`, which compares an answer with them.
"""

import argparse
import json
import sys
import tarfile
import tempfile
from collections import Counter
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from gleanery import KnowledgeBase

Item = dict[str, Any]
DETAILS = ("position", "email", "homepage", "status")


class User:
    """Knows the reference answers, and remembers whom and what the corrections were about."""

    def __init__(self, kb: KnowledgeBase, folder: Path, scorer: Any) -> None:
        self.kb, self.scorer = kb, scorer
        self.gold = {name: _lines(folder / f"{name}.jsonl") for name in ("people", "papers")}
        self.unjudged = {scorer.key(each["title"]) for each in _lines(folder / "unjudged.jsonl")}
        self.pages = _lines(folder / "pages.jsonl")
        self.corrected: dict[str, list[Item]] = {"people": [], "papers": []}
        self.made: Counter[str] = Counter()

    def same(self, table: str, one: Item, other: Item) -> bool:
        if table == "papers":
            return bool(self.scorer.key(one["title"]) == self.scorer.key(other["title"]))
        homes = {self.scorer.address(each["homepage"]) for each in (one, other)}
        by_name = (
            one["name"] and other["name"] and self.scorer.same_name(one["name"], other["name"])
        )
        return bool(by_name or (self.pages and len(homes) == 1 and all(homes)))

    def truth(self, table: str, item: Item) -> Item | None:
        return next((each for each in self.gold[table] if self.same(table, item, each)), None)

    def is_judged(self, table: str, item: Item) -> bool:
        if table == "papers":
            return bool(self.gold[table]) and self.scorer.key(item["title"]) not in self.unjudged
        crawled = (self.scorer.address(page["url"]) for page in self.pages)
        return not self.pages or self.scorer.address(item["homepage"]) in crawled

    def review(self, answer: Item, id: str) -> Iterator[str]:
        items = {each["id"]: each for table in self.gold for each in answer[table]}
        for doubt in self.kb.review(id, count=len(items) + 1):
            table, item = doubt.table, items.get(doubt.id)
            if item and self.is_judged(table, item):
                truth = self.truth(table, item)
                (self.kb.corrections.accept if truth else self.kb.corrections.reject)(doubt.id)
                self.corrected[table] += filter(None, [item, truth])
                yield "accepted" if truth else "rejected"

    def additions(self, answer: Item, table: str, column: str) -> Iterator[str]:
        """In the order of the reference answers."""
        for truth in (each for each in self.gold[table] if each[column]):
            if not any(self.same(table, item, truth) for item in answer[table]):
                self.kb.corrections.add(table, {column: truth[column]})
                self.corrected[table].append(truth)
                yield f"{table} added"

    def details(self, answer: Item) -> Iterator[str]:
        for person in answer["people"]:
            truth = self.truth("people", person) or {}
            for name in ("homepage",) if self.pages else DETAILS:
                is_right = (
                    person[name] and truth.get(name) and self.scorer.same_field(name, person, truth)
                )
                if truth.get(name) and not is_right:
                    self.kb.corrections.edit(person["id"], {name: truth[name]})
                    self.corrected["people"] += [person, truth]
                    yield "details edited"

    def play(self, answer: Item, id: str, count: int) -> None:
        """Half go to the review queue. The rest go to what is missing or wrong, each kind in
        turn, and to the queue again when there is no more of that."""
        queue = self.review(answer, id)
        self.made.update(made for _, made in zip(range(count // 2), queue, strict=False))
        kinds = [self.additions(answer, "people", "name"), self.details(answer)]
        kinds.append(self.additions(answer, "papers", "title"))
        for waiting in (kinds, [queue]):
            while waiting and self.made.total() < count:
                if made := next(kind := waiting.pop(0), None):
                    self.made[made] += 1
                    waiting.append(kind)

    def score(self, answer: Item) -> dict[str, Any]:
        def untouched(items: Item) -> dict[str, list[Item]]:
            return {
                table: [i for i in items[table] if not any(self.same(table, i, c) for c in own)]
                for table, own in self.corrected.items()
            }

        given, gold = untouched(answer), untouched(self.gold)
        if self.pages:
            return dict(self.scorer.score_home_pages(given, gold["people"], self.pages))
        scores = self.scorer.score_people(given, gold["people"])
        if self.gold["papers"]:
            scores |= self.scorer.score_papers(given, gold["papers"], self.unjudged)
        return dict(scores)


def _lines(path: Path) -> list[Item]:
    lines = path.read_text(encoding="utf-8").splitlines() if path.exists() else []
    return [json.loads(line) for line in lines if line.strip()]


def measure(folder: Path, scorer: Any, without: list[str], count: int) -> list[dict[str, Any]]:
    """The scores before and after."""
    with tempfile.TemporaryDirectory() as name, tarfile.open(folder / "site.tar.gz") as archive:
        archive.extractall(name, filter="data")
        kb = KnowledgeBase(Path(name) / "site.db", workers=1)
        found = kb.site(Path(name) / "site", without=without)
        user = User(kb, folder, scorer)
        user.play(before := found.to_dict(), found.id, count)
        scores = [user.score(each) for each in (before, kb.rerun(found.id).to_dict())]
    made = ", ".join(f"{number} {what}" for what, number in user.made.items())
    changes = (f"{n} {t.f1:.3f} → {scores[1][n].f1:.3f}" for n, t in scores[0].items() if t.gold)
    print(f"{folder.name} ({made}): {', '.join(changes)}", flush=True)
    return scores


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="a site's folder, or a folder of such folders")
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--without", action="append", default=[], help="a unit to switch off")
    parser.add_argument("--corrections", type=int, default=20, help="for each site")
    given = parser.parse_args()
    sys.path.insert(0, str(given.scorer))
    scorer = import_module("sites")
    folders = sorted(each.parent for each in given.data.rglob("site.tar.gz"))
    runs = [measure(each, scorer, given.without, given.corrections) for each in folders]
    for name in dict.fromkeys(name for before, _ in runs for name in before):
        for at, label in enumerate(("before", "after")):
            total = sum((run[at][name] for run in runs if name in run[at]), scorer.Tally())
            if total.gold:
                print(f"{name:<11} {label:<7} {total}")


if __name__ == "__main__":
    main()
