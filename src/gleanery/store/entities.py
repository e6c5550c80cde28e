"""The named things in the saved answers, as the user has them."""

import json
from collections.abc import Sequence

import apsw

from gleanery.core.shapes import Shape

_NAMED = """
    FROM arguments AS a JOIN facts ON facts.key = a.fact LEFT JOIN entities ON entities.key = entity
    WHERE shown AND (entity IS NOT NULL OR predicate IN (SELECT value FROM json_each(:open))
        OR (predicate, role) IN (SELECT value ->> 0, value ->> 1 FROM json_each(:findable)))
"""
_IDENTITY = "coalesce(entities.id, a.text)"


def spellings(
    db: apsw.Connection, shapes: Sequence[Shape], word: str = ""
) -> list[tuple[str, str]]:
    """Each identity with each text that stands for it. Some that lack a `word`, which is of
    lower-case ASCII letters and digits, are left out."""

    def having(name: str) -> str:
        is_ascii = f"length({name}) = octet_length({name})"
        return f"(replace({name}, '.', '') LIKE :word OR NOT {is_ascii})"

    def of(lists: str, predicate: str) -> str:
        return (
            f"FROM runs CROSS JOIN json_each({lists}) AS own CROSS JOIN facts ON run = runs.key "
            f"AND predicate = {predicate} CROSS JOIN arguments AS a ON a.fact = facts.key "
        )

    unlinked = f"WHERE shown AND entity IS NULL AND {having('text')}"
    rows = db.execute(
        "SELECT e.id, text FROM entities AS e CROSS JOIN arguments ON entity = e.key "
        f"CROSS JOIN facts ON facts.key = fact WHERE shown AND {having('e.id')} "
        f"UNION SELECT text, text {of(':open', 'own.value')} {unlinked} "
        f"UNION SELECT text, text {of(':findable', 'own.value ->> 0')} {unlinked} "
        "AND role = own.value ->> 1 "
        f"UNION SELECT a.text, b.text {of(':spelled', 'own.value ->> 0')} "
        "CROSS JOIN arguments AS b ON b.fact = facts.key WHERE shown "
        f"AND a.role = own.value ->> 1 AND b.role = own.value ->> 2 AND {having('a.text')}",
        _columns(shapes) | {"word": f"%{word}%"},
    )
    return [(identity, text) for identity, text in rows]


def quoted_as(db: apsw.Connection, words: str) -> list[str]:
    """The identities whose evidence has just these words."""
    rows = db.execute(
        "SELECT DISTINCT entities.id FROM evidence JOIN arguments AS a ON a.key = argument "
        "JOIN entities ON entities.key = entity JOIN facts ON facts.key = a.fact "
        "WHERE shown AND quote = ? COLLATE NOCASE",
        (words,),
    )
    return [identity for (identity,) in rows]


def facts_about(
    db: apsw.Connection, shapes: Sequence[Shape], identities: Sequence[str]
) -> list[tuple[int, int]]:
    """The run and the key of each."""
    rows = db.execute(
        f"SELECT DISTINCT run, facts.key {_NAMED} "
        f"AND {_IDENTITY} IN (SELECT value FROM json_each(:identities)) ORDER BY 2",
        _columns(shapes) | {"identities": json.dumps(identities)},
    )
    return [(run, key) for run, key in rows]


def _columns(shapes: Sequence[Shape]) -> dict[str, str]:
    """Those whose texts are names, and those with such a name's other spellings."""
    roles = [(shape, name, role) for shape in shapes for name, role in shape.roles.items()]
    lists = {
        "open": [shape.predicate for shape in shapes if shape.others and shape.others.findable],
        "findable": [(shape.predicate, name) for shape, name, role in roles if role.findable],
        "spelled": [
            (shape.predicate, role.spells, name)
            for shape, name, role in roles
            if shape.role(role.spells).findable and role.spells
        ],
    }
    return {name: json.dumps(own) for name, own in lists.items()}
