"""One entity's page: what all the saved answers say of it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, product
from pathlib import Path
from typing import Any

import apsw

from gleanery.api import saved
from gleanery.core.corrections import Correction
from gleanery.core.documents import Evidence
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.facts import Fact, Value, places
from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.core.scope import Scope
from gleanery.core.sheets import Column, Sheet
from gleanery.corrections import anchors, typed
from gleanery.corrections.entities import bare
from gleanery.corrections.matching import key
from gleanery.export import json
from gleanery.export.answer import Answer
from gleanery.language import names
from gleanery.miners import registry
from gleanery.store import corrections, database, entities, facts, runs
from gleanery.store.lookups import TextLookup

_NEARLY = (
    "Nothing was merged: no saved answer names “{name}”. The nearest: {near}. "
    "If you mean a new name, {action.correct_rename} gives one."
)


@dataclass(frozen=True, repr=False, kw_only=True)
class Entity(Answer):
    """Its `sheets` have its rows of every table."""

    type: str
    aliases: tuple[str, ...]
    classes: tuple[str, ...]
    documents: tuple[str, ...]
    """The ids of those that it is cited in."""
    mentions: tuple[Evidence, ...]
    """The sentences that cite it, which a split can tell apart."""

    @property
    def name(self) -> str:
        return self.title

    def to_dict(self) -> dict[str, Any]:
        lists = {name: list(getattr(self, name)) for name in ("aliases", "classes", "documents")}
        tables = [json.table(sheet, self.cited, {}) | {"kind": sheet.kind} for sheet in self.sheets]
        return {"miner": "entity", "name": self.name, "type": self.type, **lists, "tables": tables}


def _spellings(db: apsw.Connection, like: str = "") -> list[tuple[str, str]]:
    """Of all the identities, or at least of those that start with the same word as `like`."""
    word = key(like)[0]
    word = word if word.isascii() and word.isalnum() else ""
    return entities.spellings(db, list(registry.shapes().values()), word)


def search(path: Path, text: str, limit: int) -> list[str]:
    """The names that have these letters at the start of a word, the closest first."""
    wanted = f" {fold(text)}"
    with database.connect(path) as db:
        found = {id for id, written in _spellings(db) if wanted in f" {fold(written)}"}
    ranked = sorted(found, key=lambda id: (not f" {fold(id)}".startswith(wanted), len(id), id))
    return list({key(id): id for id in ranked}.values())[:limit]


def identity(db: apsw.Connection, name: str) -> str:
    return _identities(db, name)[0]


def is_known(db: apsw.Connection, name: str) -> bool:
    return any(key(id) == key(name) for id, _ in _spellings(db, name))


def have_namesakes(db: apsw.Connection, identities: Sequence[str]) -> list[str]:
    """Those that a miner has told from another of the same name."""
    given = {each.new["name"][0] for each in corrections.every(db) if each.kind == "entity"}
    known = sorted(each for name in identities for each in _spellings(db, name))
    mined = {key(id): id for id, _ in known if id not in given}
    sizes = Counter(key(bare(id)) for id in mined.values())
    return [id for id in identities if key(id) in mined and sizes[key(bare(id))] > 1]


def merged_into(db: apsw.Connection, name: str, but: str) -> str | None:
    """The identity that a name stands for, unless it is a new name, or one for `but`. A name that
    is nearly another entity's is refused."""
    try:
        known = identity(db, name)
    except UsageError:
        raise
    except GleaneryError:
        others = (id for id, _ in _spellings(db) if key(id) != key(but))
        if near := typed.mistaken_for(name, others):
            note = Note("nearly-named", _NEARLY, name=name, near="; ".join(near))
            raise UsageError(note) from None
        return None
    return None if key(known) == key(but) else known


def _identities(db: apsw.Connection, name: str) -> list[str]:
    """One entity's, since miners may spell it differently. The nearest to `name` is first."""
    known, wanted = _spellings(db, name), key(name)
    found = {id for id, _ in known if key(id) == wanted}
    known = known if found else _spellings(db)
    found = found or {id for id, text in known if key(text) == wanted}
    found = found or set(entities.quoted_as(db, name))
    found = found or {id for id, _ in known if names.shortens(name, id)}
    if not found:
        hint = (
            typed.nearest(name, (id for id, _ in known)) or " Ask a question that finds it first."
        )
        raise GleaneryError(f"No saved answer names “{name}”.{hint}")
    if len(keys := {key(id): id for id in sorted(found)}) > 1:
        offered = "; ".join(list(keys.values())[: typed.MOST_OFFERED])
        raise UsageError(f"“{name}” could be any of {len(keys):,}. Name one in full: {offered}.")
    same = {id for id, _ in known if key(id) in keys}
    return sorted(same or found, key=lambda id: (id != name, id.isupper(), -len(id), id))


def page(path: Path, name: str) -> Entity:
    with database.connect(path) as db:
        saved.refresh(db)
        with database.reading(db):
            identities = _identities(db, name)
            merges = [each for each in corrections.every(db) if each.action == "merge"]
            sheets = _joined(list(_sheets(db, identities)))
            mentions = _mentions(db, sheets, set(identities))
    cells = [cell for sheet in sheets for cell in _own_values(sheet, set(identities))]
    values = [value for _, _, value in cells]
    cited = [place for value in values for place in value.evidence]
    # A row may quote only its other values, as a relation does its object.
    bare = (fact for fact, _, value in cells if not (value.evidence or fact.premises))
    documents = {place.doc for place in chain(cited, *map(places, bare))}
    type = _usual(value.type for value in values) or _usual(column.type for _, column, _ in cells)
    title = max(identities, key=lambda id: (not id.isupper(), len(id)))
    return Entity(
        title=title,
        type=type or "Thing",
        aliases=_aliases(title, values, cited, merges),
        classes=tuple(name for sheet in sheets for name in _classes(sheet)),
        documents=tuple(sorted(documents)),
        mentions=mentions,
        sheets=sheets,
        path=path,
    )


def _sheets(db: apsw.Connection, identities: Sequence[str]) -> Iterator[Sheet]:
    """The rows that name an entity, the latest answer's first."""
    keys = defaultdict(list)
    for run, fact in entities.facts_about(db, list(registry.shapes().values()), identities):
        keys[run].append(fact)
    for each in saved.every(db):
        if some := keys.get(runs.key_of(db, each.run) or 0):
            found = facts.with_premises(db, facts.load_shown(db, some))
            complete = each.miner.complete(found, each.report)
            yield from (replace(table.filled(complete), added=()) for table in each.tables)


def _mentions(
    db: apsw.Connection, sheets: Sequence[Sheet], identities: set[str]
) -> tuple[Evidence, ...]:
    documents, found = TextLookup(db, Scope()), set[Evidence]()
    for sheet in sheets:
        for fact, _, value in _own_values(sheet, identities):
            if sheet.shape.reported:
                found.update(fact.evidence)
                continue
            for place in () if fact.premises else value.evidence or places(fact):
                if document := documents.get(place.doc):
                    found.add(anchors.sentence(document, place))
    return tuple(
        sorted({(each.doc, each.field, each.start): each for each in sorted(found)}.values())
    )


def _classes(sheet: Sheet) -> list[str]:
    link = sheet.shape.link
    if not link or sheet.role(link.target).range != "concept":
        return []
    return [fact.fields[link.target][0].text for fact in sheet.facts]


def _joined(sheets: Sequence[Sheet]) -> tuple[Sheet, ...]:
    """One sheet for each name. What several answers found is taken from the latest."""
    joined: dict[tuple[str, str], Sheet] = {}
    seen: set[object] = set()
    for sheet in sheets:
        signs = [_signs(sheet, fact) for fact in sheet.facts]
        fresh = tuple(f for f, own in zip(sheet.facts, signs, strict=True) if seen.isdisjoint(own))
        seen.update(*signs)
        if fresh:
            known = joined.get((sheet.kind, sheet.name), replace(sheet, facts=()))
            columns: Mapping[str, Column] = {c.name: c for c in (*known.columns, *sheet.columns)}
            named = tuple(dict.fromkeys([*known.named, *sheet.named]))
            both = (*known.facts, *fresh)
            filled = (c for c in columns.values() if any(c.name in fact.fields for fact in both))
            joined[sheet.kind, sheet.name] = replace(
                known, columns=tuple(filled), facts=both, named=named
            )
    # The tables that say who or what it is come first.
    kinds = list(registry.shapes())
    return tuple(
        sorted(joined.values(), key=lambda s: (not s.shape.spellings, kinds.index(s.kind)))
    )


def _signs(sheet: Sheet, fact: Fact) -> set[object]:
    """What shows that another answer has found it too."""
    if sheet.shape.reported and fact.evidence:
        return {(verb, place) for verb in fact.found_by for place in fact.evidence}
    texts = sheet.texts(fact)
    pages = places(fact)[:1] if sheet.shape.is_entity else ()  # Two sites may say other things.
    return {(sheet.kind, *pages, *(texts.get(name) for name in sheet.keys or texts))}


def _own_values(sheet: Sheet, identities: set[str]) -> Iterator[tuple[Fact, Column, Value]]:
    for fact, column in product(sheet.facts, sheet.columns):
        for value in fact.fields.get(column.name, ()):
            if sheet.role(column.name).spells or (value.entity or value.text) in identities:
                yield fact, column, value


def _usual(types: Iterable[str]) -> str | None:
    known = Counter(type for type in types if type not in ("Thing", "Text"))
    return max(known, key=known.__getitem__, default=None)


def _aliases(
    name: str, values: Sequence[Value], cited: Sequence[Evidence], merges: Sequence[Correction]
) -> tuple[str, ...]:
    """Evidence also has pronouns and descriptions, which are no aliases."""
    quotes = (" ".join(place.quote.split()) for place in cited)
    written = [
        *(each.target["name"][0] for each in merges if key(each.new["name"][0]) == key(name)),
        *(" ".join(value.text.split()) for value in values),
        *(quote for quote in quotes if key(quote) == key(name) or names.shortens(quote, name)),
    ]
    distinct = {fold(text): text for text in sorted(written, key=lambda t: (not t.isupper(), t))}
    return tuple(sorted(text for folded, text in distinct.items() if folded != fold(name)))
