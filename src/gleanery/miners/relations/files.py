"""Labelled biographies, tables of known facts, and exported models for relations."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from gleanery.core.documents import Document
from gleanery.core.folding import fold
from gleanery.core.notes import Note
from gleanery.formats.dates import spreadsheet_day
from gleanery.formats.fields import scalar
from gleanery.formats.headings import roles
from gleanery.formats.jsonl import json_rows
from gleanery.formats.lists import opened, tidy, whole
from gleanery.formats.records import InputRow
from gleanery.formats.source import Refusal
from gleanery.formats.tabular import headed_tabular, json_tabular, opening
from gleanery.miners.relations.items import Checked, Label, Labelled, Triple
from gleanery.miners.relations.table import relation_name

MOST_RELATIONS = 200
"""Training time grows with the square of their number."""
NEAR = 5
"""How many characters offsets are usually off by."""
LARGEST_MODEL = 500_000_000
"""In bytes; ten times a model of 200 relations."""
_ROLES = ("subject", "relation", "object")
_HEADINGS = "miners/relations/fact_headings.toml"
_DAY_NUMBER = re.compile("[1-6][0-9]{4}")
"""A date that has lost its format in a spreadsheet. With fewer digits it would be a year."""


def read_labelled(path: Path) -> list[Labelled]:
    """JSON Lines with `text` and `relations`, and perhaps `id`, `title`, `links`, `annotated`."""
    with opened(path, "labelled biographies") as source:
        if (first := opening(source)) and not first.lstrip("\ufeff").startswith(("{", "[")):
            template = (
                "it is not JSON Lines. If it is a table of facts, give it with {option.facts}"
            )
            raise Refusal("failed", Note("labels-not-json", template))
        found: dict[str, Labelled] = {}
        for row in whole(json_rows(source)):
            one = _labelled(row, source.label)
            if found.setdefault(one.document.id, one) != one:
                reason = f"an earlier line has the id {one.document.id!r}: give each its own"
                raise Refusal("failed", reason, row.line)
        labelled = _spelled_alike(list(found.values()))
        names = {label.relation for one in labelled for label in one.labels}
        if not names:
            reason = (
                'it has no labels: give a biography "relations", each with start, end and label'
            )
            raise Refusal("failed", reason)
        _refuse_too_many(len(names))
        return labelled


def read_facts(path: Path) -> list[Triple]:
    """A table with the columns subject, relation and object; each fact once."""
    with opened(path, "facts") as source:
        sheet = json_tabular(source) or headed_tabular(source, _headings)
        if not sheet:
            raise Refusal("failed", "it has no header: call its columns subject, relation, object")
        facts = {
            (fold(fact.subject), fact.relation, fold(fact.object)): fact
            for row in reversed(whole(sheet.rows))
            for fact in _facts(row, source.name)
        }
        if not facts:
            raise Refusal("failed", "it has no facts: write a subject, relation and object a row")
        _refuse_too_many(len({relation for _, relation, _ in facts}))
        return [facts[key] for key in sorted(facts)]


def read_model(path: Path) -> object:
    """An exported model's JSON."""
    with opened(path, "model") as source:
        if len(content := source.content(LARGEST_MODEL + 1)) > LARGEST_MODEL:
            raise Refusal(
                "failed", f"it has more than {LARGEST_MODEL:,} bytes: name a model's file"
            )
        try:
            return json.loads(content)
        except (ValueError, RecursionError) as error:
            template = "it is not JSON: name a file that {action.relations_export} wrote"
            raise Refusal("failed", Note("model-not-json", template)) from error


def _spelled_alike(labelled: list[Labelled]) -> list[Labelled]:
    """Gives "Home town" and "home_town" the one spelling that most labels have."""
    counts = Counter(label.relation for one in labelled for label in one.labels)
    usual: dict[str, str] = {}
    for name in sorted(counts, key=lambda name: (-counts[name], name)):
        usual.setdefault(_plain(name), name)

    def spelled(name: str) -> str:
        return usual.get(_plain(name), name)

    return [
        Labelled(
            one.document,
            tuple(sorted({replace(each, relation=spelled(each.relation)) for each in one.labels})),
            one.checked
            and tuple(
                replace(each, relations=frozenset(map(spelled, each.relations)))
                for each in one.checked
            ),
        )
        for one in labelled
    ]


def _plain(name: str) -> str:
    """A name without case, dashes and underscores. Other marks count: `^father`."""
    return re.sub("[-_]", "", name).lower()


def _refuse_too_many(count: int) -> None:
    if count > MOST_RELATIONS:
        reason = f"it has {count:,} relations, and the most is {MOST_RELATIONS}: merge or drop some"
        raise Refusal("failed", reason)


def _keyed(values: Mapping[str, object]) -> dict[str, object]:
    return {key.strip().lower(): value for key, value in values.items()}


def _labelled(row: InputRow, source: str) -> Labelled:
    values = _keyed(row.values)
    text = values.get("text")
    if not isinstance(text, str):
        raise Refusal("failed", 'it has no "text": give it the biography as a string', row.line)
    if "relations" not in values:
        reason = 'it has no labels: give it "relations", which is [] if it states none'
        raise Refusal("failed", reason, row.line)
    labels = sorted(
        {_label(item, text, row.line) for item in _spans(values, "relations", row.line)}
    )
    links = []
    for item in _spans(values, "links", row.line):
        start, end = _offsets(item, text, row.line, "a link")
        links.append({"start": start, "end": end, "entity": scalar(item.get("entity")) or ""})
    checked = None
    if values.get("annotated") is not None:
        checked = tuple(_checked(i, text, row.line) for i in _spans(values, "annotated", row.line))
    id = scalar(values.get("id")) or f"line {row.line}"
    title, fields = tidy(scalar(values.get("title")) or ""), {"links": links} if links else {}
    return Labelled(Document(id, text, title, None, fields, source), tuple(labels), checked)


def _spans(values: Mapping[str, object], field: str, line: int) -> list[dict[str, object]]:
    items = values.get(field) or []
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        reason = f'its "{field}" is no list of objects: write [{{"start": 0, "end": 5, ...}}]'
        raise Refusal("failed", reason, line)
    return list(map(_keyed, items))


def _offsets(item: Mapping[str, object], text: str, line: int, what: str) -> tuple[int, int]:
    written = [scalar(item.get(name)) or "" for name in ("start", "end")]
    numbers = [re.fullmatch(r"([0-9]{1,12})(?:\.0)?", each.strip()) for each in written]
    start, end = (int(number[1]) if number else -1 for number in numbers)
    if not 0 <= start < end <= len(text):
        reason = (
            f"{what} has the offsets {item.get('start')!r} to {item.get('end')!r} in a text of "
            f"{len(text):,} characters: count characters from 0, with the end excluded"
        )
        raise Refusal("failed", reason, line)
    return start, end


def _label(item: Mapping[str, object], text: str, line: int) -> Label:
    name = "_".join((scalar(item.get("label") or item.get("relation")) or "").split())
    if not name:
        raise Refusal("failed", 'one of its relations has no "label": name the relation', line)
    start, end = _offsets(item, text, line, f"the label {name!r}")
    words, entity = text[start:end], scalar(item.get("entity")) or ""
    quote = scalar(item.get("quote") or item.get("text"))
    shifted = _is_shifted(text, start, end, entity)
    if shifted or not any(map(str.isalnum, words)) or (quote and quote != words):
        meant = f", not {(quote or entity)[:80]!r}" if quote or entity else ""
        reason = (
            f"the label {name!r} from {start} to {end} covers {words[:80]!r}{meant}: "
            "count characters from 0, with the end excluded"
        )
        raise Refusal("failed", reason, line)
    return Label(start, end, name, entity)


def _is_shifted(text: str, start: int, end: int, entity: str) -> bool:
    """Whether it cuts a word. A link may leave out an ending, "[novelist]s", so one cut is enough
    only if there is no entity, or if the entity's name stands a little way off."""
    words = text[start:end]
    cuts = sum(0 < at < len(text) and text[at - 1 : at + 1].isalpha() for at in (start, end))
    if not cuts or fold(words) == fold(entity):
        return False
    near = text[max(start - NEAR, 0) : end + NEAR]
    return cuts == 2 or words != words.strip() or entity in near


def _checked(item: Mapping[str, object], text: str, line: int) -> Checked:
    names = item.get("labels")
    if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
        reason = 'an "annotated" span has no "labels": list the relations that were checked there'
        raise Refusal("failed", reason, line)
    start, end = _offsets(item, text, line, 'an "annotated" span')
    return Checked(start, end, frozenset("_".join(name.split()) for name in names))


def _headings(columns: tuple[str, ...]) -> int:
    found = roles(_HEADINGS, columns)
    return len(found) if len(found) > 1 else 0


def _facts(row: InputRow, source: str) -> Iterator[Triple]:
    """A row's facts. A column with its role's own name wins over one with another usual name."""
    columns = roles(_HEADINGS, tuple(row.values))
    cells = {role: row.values[named[0]] for role, named in columns.items()}
    for role, rivals in columns.items():
        if len(rivals) > 1 and fold(rivals[0]) != role:
            reason = f"its {role} could be {rivals[0]!r} or {rivals[1]!r}: call one {role!r}"
            raise Refusal("failed", reason)
    if missing := [role for role in _ROLES if role not in cells]:
        reason = f"it has no column {missing[0]!r}: call its columns subject, relation, object"
        raise Refusal("failed", reason, row.line)
    subject, relation = (tidy(scalar(cells[role]) or "") for role in _ROLES[:2])
    objects = cells["object"] if isinstance(cells["object"], list) else [cells["object"]]
    texts = [tidy(scalar(each) or "") for each in objects]
    if (subject, relation, *texts) == _ROLES or not any((subject, relation, *texts)):
        return
    for role, own in zip(_ROLES, ([subject], [relation], texts), strict=True):
        if not all(map(fold, own)):
            raise Refusal("failed", f"its {role} is blank: fill it in, or remove the row", row.line)
    name = relation_name(relation)
    for text in texts:
        is_day = "date" in name.split("_") and _DAY_NUMBER.fullmatch(text)
        written = spreadsheet_day(int(text)) if is_day else text
        yield Triple(subject, name, written, found_by=(source,))
