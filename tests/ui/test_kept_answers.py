"""An answer that the server keeps in memory, and corrects there, is what a fresh load gives."""

import json
import random
from contextlib import closing
from sqlite3 import connect
from unittest.mock import patch

from gleanery import KnowledgeBase
from gleanery.core import rows as lazy
from gleanery.core.documents import Evidence
from gleanery.core.facts import Fact, Result, Value
from gleanery.core.sheets import Column
from gleanery.corrections import applying
from gleanery.miners.events.declaration import Events
from gleanery.miners.events.findings import EventTable, saved
from gleanery.ui import replies
from gleanery.ui.selections import Selection, View

COLUMNS = (
    Column("buyer", "Company"),
    Column("bought", "Company"),
    Column("price", "Money", "money"),
)
PATTERNS = [f"buy(subj: {kind}, obj: FIRM)" for kind in ("FIRM", "FUND", "BANK")]
SELECTIONS = [
    Selection(),
    Selection(sort="price", descending=True),
    Selection(sort="buyer"),
    Selection("firm3 million", sort="@confidence"),
    Selection(filters=(("buyer", "is", "Firm2 Corp"),)),
]


def invent(kb, chance, size=100):
    """Saves an answer of invented purchases, a fifth of them doubtful. Gives its id."""
    texts, rows = {}, []
    for number in range(size):
        id, amount = f"d{number}", chance.randrange(1, 30)
        words = [f"Firm{chance.randrange(9)} Corp", f"Works{number} Inc", f"${amount} million"]
        texts[id] = text = "{} bought {} for {}.".format(*words)
        typed, cells = [None, None, {"amount": amount * 10**6, "currency": "USD"}], {}
        for column, own, value in zip(COLUMNS, words, typed, strict=True):
            cited = (Evidence(id, "text", text.index(own), text.index(own) + len(own), own),)
            cells[column.name] = (Value(own, column.type, cited, value, None if value else own),)
        stated, sure = (Evidence(id, "text", 0, len(text), text),), chance.randrange(43, 80) / 100
        found = (chance.choice(PATTERNS),)
        rows.append(Fact("buy", cells, sure, stated, ("buy",), "happened", patterns=found))
    kb.add([{"id": id, "text": text} for id, text in texts.items()])
    sure, doubtful = (tuple(r for r in rows if (r.confidence >= 0.5) == s) for s in (True, False))
    facts, tables = saved([EventTable("buy", COLUMNS, sure, doubtful=doubtful)])
    found = Result(facts, report={"tables": tables, "matching": list(texts)})
    with patch.object(Events, "mine", return_value=found):
        return kb.tables("buy", fast=True, min_confidence=0.5).id


def correction(chance, id, rows):
    row, other = chance.sample(rows, 2)
    (buyer, bought), (rival, _) = (
        [each["cells"][name][0]["text"] for name in ("buyer", "bought")] for each in (row, other)
    )
    weak, strong = (
        next((each for each in rows if each["patterns"] == [own] and not each["corrected"]), row)
        for own in PATTERNS[:2]
    )
    price, table = [f"€{chance.randrange(1, 40)} million"], {"question": id, "table": "buy"}
    return chance.choice(
        [
            *[{"action": "reject", "item": weak["id"]}] * 4,
            *[{"action": "accept", "item": strong["id"]}] * 3,
            {"action": "edit", "item": row["id"], "cells": {"price": price}},
            {"action": "edit", "item": row["id"], "cells": {"bought": [f"{bought} Two"]}},
            {"action": "add", **table, "cells": {"buyer": [rival], "bought": [f"New {bought}"]}},
            {"action": "rename", "name": buyer, "new_name": rival + " Ltd" * (rival == buyer)},
            {"action": "reject_pattern", **table, "pattern": PATTERNS[2]},
        ]
    )


def test_after_any_corrections_the_page_shows_a_fresh_load(web, here, monkeypatch):
    monkeypatch.setattr(applying, "KEPT_STEPS", 3)
    chance, kb, made = random.Random(0), KnowledgeBase(), []
    id = invent(kb, chance)
    route, effects = f"questions/{id}/tables/0/rows", set()
    for step in range(24):
        if made and chance.random() < 0.2:
            kb.corrections.undo(made.pop(chance.choice([-1, -1, 0])))
        else:
            asked = correction(chance, id, web.read(route, limit=200)["items"])
            new = web.write("corrections", **asked)["made"][0]["id"]
            made += {new} - {*made}
        picked = SELECTIONS[step % len(SELECTIONS)]
        query = {"q": picked.words, "filter": list(map(json.dumps, picked.filters))}
        query |= {"sort": picked.sort, "descending": picked.descending} if picked.sort else {}
        with monkeypatch.context() as large:
            large.setattr(lazy, "WORTH_NUMPY", 0)
            shown = web.read(route, limit=200, **query)["items"]
        kb.backup(copy := here / f"{step}.db")
        fresh = KnowledgeBase(copy).answer(id)
        expected = map(replies.row, View(fresh.sheets[0]).rows(picked))
        assert shown == json.loads(json.dumps(list(expected)))
        assert kb.answer(id) == fresh
        assert web.read(f"questions/{id}/uncovered")["total"] == len(fresh.uncovered)
        with closing(connect(copy)) as db:
            stored = sorted(db.execute("SELECT id, confidence, ifnull(corrected, '') FROM events"))
        assert stored == sorted((f.id, f.confidence, f.corrected) for f in fresh.sheets[0].facts)
        effects |= set(fresh.notes)
    assert any("Now too doubtful" in each for each in effects)
