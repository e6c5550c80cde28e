"""Documents' other fields, whose names and values are the same in any letter case."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

import apsw

from gleanery.core.documents import Document


def fold(text: str) -> str:
    return text.strip().casefold()


def field_names(db: apsw.Connection) -> list[str]:
    """One spelling of each name: the one in lower case, if there is such a one."""
    rows = db.execute("SELECT name FROM field_names ORDER BY 1")
    return sorted({fold(name): name for (name,) in rows}.values(), key=fold)


def spellings(value: object) -> set[str]:
    """What a user would type to match a field; any item matches a list."""
    items = value if isinstance(value, list) else [value]
    return {fold(str(item)) for item in items if item is not None}


def spelled_alike(db: apsw.Connection, documents: Sequence[Document]) -> list[Document]:
    """The documents, with their fields named as `field_names` has them."""
    if not any(document.fields for document in documents):
        return list(documents)
    names = {fold(name): name for name in field_names(db)}
    return [
        replace(d, fields={names.get(key, key): value for key, value in folded(d.fields).items()})
        for d in documents
    ]


def folded(fields: Mapping[str, object]) -> dict[str, object]:
    """By folded name. A field that is filled differently under two spellings becomes a list."""
    values: defaultdict[str, list[object]] = defaultdict(list)
    for name, value in fields.items():
        values[fold(name)].append(value)
    return {name: same[0] if len(same) == 1 else _joined(same) for name, same in values.items()}


def _joined(values: list[object]) -> object:
    items: list[object] = []
    for value in values:
        listed = value if isinstance(value, list) else [value]
        items += [item for item in listed if item not in (None, "", *items)]
    return items if len(items) > 1 else next(iter(items), None)
