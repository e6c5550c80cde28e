"""Facts, with their arguments and evidence: as they were mined, and as the user has them."""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import compress
from sys import intern
from typing import Any

import apsw

from gleanery.core.documents import Evidence
from gleanery.core.facts import PREMISE, Fact, Value
from gleanery.core.rows import Facts, made

BLOCK = 64
"""Facts in one row of `certainties`."""
_MARKED = "INDEXED BY facts_marked WHERE run = ? AND (NOT mined OR NOT shown OR corrected != '')"


def save(db: apsw.Connection, run: int, facts: Iterable[Fact]) -> None:
    """What a miner found."""
    saved = [(_save_fact(db, run, fact, mined=True), fact.premises) for fact in facts]
    _save_premises(db, saved, [key for key, _ in saved])


def revise(db: apsw.Connection, run: int, now: Facts) -> None:
    """Record what corrections make of a run. The keys of its mined facts follow one another."""
    db.execute(f"DELETE FROM facts {_MARKED} AND NOT mined", (run,))
    mined = now.mined
    sql = "SELECT min(key) FROM facts WHERE run = ?"
    first = now.derived("first key", lambda: db.execute(sql, (run,)).get or 0)
    copied = [
        at
        for at, fact in sorted(now.changed.items())
        if at >= len(mined) or _content(mined[at]) != _content(fact)
    ]
    unshown = {*compress(range(len(mined)), now.hidden()), *copied}
    unshown.update(now.where("premise", lambda fact: fact.status == PREMISE))
    marks = {at: fact.corrected for at, fact in now.changed.items() if fact.corrected}
    places = (at for at in unshown.union(marks) if at < len(mined))
    states = {(first + at, at not in unshown, marks.get(at, "")) for at in places}
    before = set(db.execute(f"SELECT key, shown, corrected FROM facts {_MARKED}", (run,)))
    db.executemany(
        "UPDATE facts SET shown = ?2, corrected = ?3 WHERE key = ?1",
        [*((key, True, "") for key, _, _ in before - states), *(states - before)],
    )
    _save_certainties(db, run, first, now)
    copies = [(_save_fact(db, run, now[at], mined=False), now[at].premises) for at in copied]
    _save_premises(db, copies, range(first, first + len(mined)))


def _save_certainties(db: apsw.Connection, run: int, first: int, now: Facts) -> None:
    db.execute("DELETE FROM certainties WHERE run = ?", (run,))
    mined = now.mined_confidences()
    if (confidences := now.confidences()[: len(mined)]) == mined:
        return
    import numpy as np

    moved = np.where(np.equal(confidences, mined), -1, confidences)
    distinct, which = np.unique(moved, return_inverse=True)
    written = np.array(["null" if each < 0 else repr(each) for each in distinct.tolist()], object)
    texts = ["null"] * (first % BLOCK) + written[which].tolist()
    blocks = (texts[at : at + BLOCK] for at in range(0, len(texts), BLOCK))
    db.executemany(
        "INSERT INTO certainties VALUES (?, ?, ?)",
        [
            (run, number, f"[{','.join(own)}]")
            for number, own in enumerate(blocks, first // BLOCK)
            if own.count("null") < len(own)
        ],
    )


def _content(fact: Fact) -> object:
    return fact.predicate, fact.fields, fact.evidence, fact.status, fact.found_by, fact.premises


def _is_shown(fact: Fact) -> bool:
    return not fact.hidden and fact.status != PREMISE


def _save_premises(
    db: apsw.Connection, saved: Sequence[tuple[int, Sequence[int]]], keys: Sequence[int]
) -> None:
    db.executemany(
        "INSERT INTO premises VALUES (?, ?, ?)",
        [(key, keys[at], step) for key, premises in saved for step, at in enumerate(premises)],
    )


def _save_fact(db: apsw.Connection, run: int, fact: Fact, *, mined: bool) -> int:
    db.execute(
        "INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (
            run,
            fact.predicate,
            fact.status,
            fact.confidence,
            json.dumps(fact.found_by),
            json.dumps(fact.patterns),
            mined,
            fact.hidden == "doubtful",
            _is_shown(fact),
            fact.corrected,
            fact.id,
        ),
    )
    key = db.last_insert_rowid()
    _save_evidence(db, key, None, fact.evidence)
    for role, values in fact.fields.items():
        for value in values:
            if value.entity:
                db.execute(
                    "INSERT OR IGNORE INTO entities VALUES (NULL, ?, ?, ?)",
                    (value.entity, value.text, value.type),
                )
            typed = None if value.value is None else json.dumps(value.value)
            finders = json.dumps(value.found_by) if value.found_by else "[]"
            db.execute(
                "INSERT INTO arguments "
                "VALUES (NULL, ?, ?, ?, ?, ?, (SELECT key FROM entities WHERE id = ?), ?, ?)",
                (key, role, value.text, value.type, typed, value.entity, value.corrected, finders),
            )
            _save_evidence(db, key, db.last_insert_rowid(), value.evidence)
    return key


def _save_evidence(
    db: apsw.Connection, fact: int, argument: int | None, evidence: Iterable[Evidence]
) -> None:
    db.executemany(
        "INSERT INTO evidence SELECT ?, ?, key, ?, ?, ?, ?, ? FROM documents WHERE id = ?",
        [(fact, argument, e.field, e.start, e.end, e.quote, e.page, e.doc) for e in evidence],
    )


def load(db: apsw.Connection, run: int) -> list[Fact]:
    """As they were mined."""
    found = _load(db, "run = ? AND mined", run, "confidence, doubtful, ''")
    places = {key: at for at, key in enumerate(found)}
    premises: defaultdict[int, list[int]] = defaultdict(list)
    for fact, premise in db.execute(
        "SELECT fact, premise FROM facts JOIN premises ON fact = key "
        "WHERE run = ? AND mined ORDER BY step",
        (run,),
    ):
        premises[fact].append(places[premise])
    return [
        replace(fact, premises=tuple(premises[key])) if key in premises else fact
        for key, fact in found.items()
    ]


def keys_of(db: apsw.Connection, run: int, *, shown: bool = False) -> list[int]:
    sql = "SELECT key FROM facts WHERE run = ? AND shown >= ? ORDER BY key"
    return [key for (key,) in db.execute(sql, (run, shown))]


def load_shown(db: apsw.Connection, keys: Iterable[int]) -> dict[int, Fact]:
    """As corrected, and without their premises."""
    which = "facts.key IN (SELECT value FROM json_each(?))"
    certainty = (
        f"SELECT list ->> (facts.key % {BLOCK}) FROM certainties "
        f"WHERE certainties.run = facts.run AND block = facts.key / {BLOCK}"
    )
    state = f"coalesce(({certainty}), confidence), 0, corrected"
    return _load(db, which, json.dumps(list(keys)), state)


def with_premises(db: apsw.Connection, found: Mapping[int, Fact]) -> list[Fact]:
    """Facts from `load_shown`, and after them those that they follow from."""
    sql = "SELECT premise FROM premises WHERE fact = ? ORDER BY step"
    chains = {key: [premise for (premise,) in db.execute(sql, (key,))] for key in found}
    premises = load_shown(db, {key for chain in chains.values() for key in chain})
    places = {key: at for at, key in enumerate(premises, len(found))}
    return [
        *(replace(f, premises=tuple(places[p] for p in chains[key])) for key, f in found.items()),
        *(replace(fact, status=PREMISE) for fact in premises.values()),
    ]


def _load(db: apsw.Connection, which: str, given: int | str, state: str) -> dict[int, Fact]:
    chosen = f"IN (SELECT key FROM facts WHERE {which})"

    def columns(sql: str, count: int) -> list[Sequence[Any]]:
        return list(zip(*db.execute(sql, (given,)), strict=True)) or [()] * count

    def named(table: str, keys: Sequence[int | None]) -> Iterable[str | None]:
        sql = f"SELECT key, id FROM {table} WHERE key IN (SELECT value FROM json_each(?))"
        return map(dict(db.execute(sql, (json.dumps(list(set(keys))),))).get, keys)

    facts, arguments, documents, parts, *places = columns(
        "SELECT fact, argument, document, field, start, end, quote, page FROM evidence "
        f"WHERE fact {chosen} ORDER BY fact, rowid",
        8,
    )
    cited = made(Evidence, len(facts), named("documents", documents), map(intern, parts), *places)
    stating: defaultdict[int, list[Evidence]] = defaultdict(list)
    backing: defaultdict[int, list[Evidence]] = defaultdict(list)
    for fact, argument, place in zip(facts, arguments, cited, strict=True):
        (stating[fact] if argument is None else backing[argument]).append(place)
    names = cache(lambda text: tuple(json.loads(text)))
    keys, facts, roles, texts, types, typed, entities, marks, finders = columns(
        "SELECT key, fact, role, text, type, value, entity, corrected, finders FROM arguments "
        f"WHERE fact {chosen} ORDER BY fact, key",
        9,
    )
    values = made(
        Value,
        len(keys),
        texts,
        map(intern, types),
        map(tuple, map(backing.__getitem__, keys)),
        json.loads(f"[{','.join(each or 'null' for each in typed)}]"),
        named("entities", entities),
        marks,
        map(names, finders),
    )
    cells: defaultdict[int, dict[str, tuple[Value, ...]]] = defaultdict(dict)
    for fact, role, value in zip(facts, map(intern, roles), values, strict=True):
        own = cells[fact]
        own[role] = (*own[role], value) if role in own else (value,)
    keys, ids, predicates, statuses, by, patterns, confidences, doubts, marks = columns(
        f"SELECT key, id, predicate, status, wordings, patterns, {state} FROM facts "
        f"WHERE key {chosen} ORDER BY key",
        9,
    )
    found = made(
        Fact,
        len(keys),
        map(intern, predicates),
        map(cells.__getitem__, keys),
        confidences,
        map(tuple, map(stating.__getitem__, keys)),
        map(names, by),
        map(intern, statuses),
        [()] * len(keys),
        map(names, patterns),
        marks,
        ("doubtful" if each else "" for each in doubts),
        ids,
    )
    return dict(zip(keys, found, strict=True))
