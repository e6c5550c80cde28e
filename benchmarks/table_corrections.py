"""What 20 verdicts on an event table teach about the rows that were not corrected.

The verdicts come from reference answers, on the rows that the review queue offers. The table is
scored before and after on the documents that no corrected row cites.
Example: python benchmarks/table_corrections.py SCORER_FOLDER SET_FOLDER --kb played.db
"""

import argparse
import gzip
import json
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from gleanery import KnowledgeBase


def lines(path: Path) -> list[Any]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file if line.strip()]


class Play:
    def __init__(self, kb: KnowledgeBase, scorer: Any, topic: Any, events: Any, ids: Any) -> None:
        self.kb, self.scorer, self.topic = kb, scorer, topic
        self.events = [event for event in events if event["type"] == topic["type"]]
        self.judged = set(ids) if topic.get("exhaustive") else {e["doc"] for e in self.events}
        self.gold = {role: scorer.gold_fillers(self.events, role) for role in topic["roles"]}
        self.before = kb.tables(topic["query"])
        roles, _ = scorer.score(self.before.to_dict(), self.events, topic, self.judged)
        self.columns = {role: column for role, (column, _) in roles.items() if column}

    def is_right(self, fact: Any) -> bool | None:
        """Whether most of its values are reference answers. None if none of them can be judged."""
        marks = [
            any(
                self.scorer.same([value.text, place.quote], aliases)
                for aliases in self.gold[role].get(place.doc, [])
            )
            for role, column in self.columns.items()
            for value in fact.fields.get(column, ())
            for place in {each.doc: each for each in value.evidence}.values()
            if place.doc in self.judged
        ]
        return 2 * sum(marks) >= len(marks) if marks else None

    def queue(self) -> list[Any]:
        """The unchecked rows that can be judged, the doubtful ones too."""
        every = self.kb.review(self.before.id, sys.maxsize)
        own = (doubt for doubt in every if doubt.table == self.before[0].name)
        return [doubt for doubt in own if self.is_right(doubt.fact) is not None]

    def run(self, count: int) -> tuple[Any, Any]:
        """The scores before and after."""
        fix, made, used = self.kb.corrections, [], set()
        first = queue = self.queue()
        while queue and len(made) < count:
            made.append((fix.accept if self.is_right(queue[0].fact) else fix.reject)(queue[0].id))
            used |= {place.doc for place in queue[0].evidence}
            queue = self.queue()
        scores = self.score(self.before, used), self.score(self.kb.answer(self.before.id), used)
        fix.undo(*(each.id for each in made))
        left = {doubt.id for doubt in queue}
        orders = self.order([doubt for doubt in first if doubt.id in left]), self.order(queue)
        print(f"{self.topic['query']}: {sum(each.action == 'reject' for each in made)} rejected")
        for name, score, order in zip(("before", "after "), scores, orders, strict=True):
            print(f"  {name} {score}; AUC of {len(left)} rows {order:.3f}")
        return scores

    def order(self, doubts: list[Any]) -> float:
        """How often a right row is surer than a wrong one."""
        right, wrong = (
            [doubt.confidence for doubt in doubts if self.is_right(doubt.fact) is verdict]
            for verdict in (True, False)
        )
        wins = sum((one > other) + (one == other) / 2 for one in right for other in wrong)
        return wins / max(len(right) * len(wrong), 1)

    def score(self, answer: Any, used: set[str]) -> Any:
        table, docs = answer.to_dict()["tables"][0], self.judged - used
        tallies = [
            self.scorer.compare(
                self.scorer.given_fillers(table, self.columns.get(role), docs),
                {doc: own for doc, own in gold.items() if doc in docs},
                self.scorer.same,
            )
            for role, gold in self.gold.items()
        ]
        return sum(tallies[1:], tallies[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scorer", type=Path, help="the folder with the scorer's tables.py")
    parser.add_argument("set", type=Path, help="docs.jsonl.gz, events.jsonl and topics.json")
    parser.add_argument("--kb", required=True, help="a knowledge base to make, or to use again")
    parser.add_argument("--count", type=int, default=20, help="verdicts for each topic")
    given = parser.parse_args()
    sys.path.insert(0, str(given.scorer))
    kb, documents = KnowledgeBase(given.kb), given.set / "docs.jsonl.gz"
    kb.add(documents)
    ids, events = [each["id"] for each in lines(documents)], lines(given.set / "events.jsonl")
    topics = json.loads((given.set / "topics.json").read_text(encoding="utf-8"))
    scorer = import_module("tables")
    results = [Play(kb, scorer, topic, events, ids).run(given.count) for topic in topics]
    before, after = (sum(tallies[1:], tallies[0]) for tallies in zip(*results, strict=True))
    print(f"all\n  before {before}\n  after  {after}")


if __name__ == "__main__":
    main()
