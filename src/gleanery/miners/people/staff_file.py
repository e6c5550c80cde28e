"""The user's list of some of a site's members."""

import re
from collections.abc import Iterable
from pathlib import Path

from gleanery.core.folding import fold
from gleanery.formats.cells import DELIMITERS
from gleanery.formats.headings import roles
from gleanery.formats.lists import cell_text, distinct, first_column, opened, whole
from gleanery.formats.records import InputRow
from gleanery.formats.source import Refusal, Source
from gleanery.formats.tabular import ASIDES, headed_tabular, json_tabular

_HEADINGS = "miners/people/staff_headings.toml"
_NAME_PARTS = ("given", "middle", "particle", "surname")


def read_staff(path: Path) -> list[str]:
    """The names, each once: one a line, a table's name column, or its first and last names."""
    with opened(path, "staff list") as source:
        sheet = json_tabular(source) or headed_tabular(source, _name_headings)
        return distinct(map(_name, whole(sheet.rows)) if sheet else _unheaded(source), source)


def _name_headings(columns: tuple[str, ...]) -> int:
    found = roles(_HEADINGS, columns)
    return len(found) if found.keys() & {"name", "surname"} else 0


def _name(row: InputRow) -> str:
    found = roles(_HEADINGS, tuple(row.values))
    if "name" not in found and not ("given" in found and "surname" in found):
        reason = 'it has no full name: call a field "name", or two "first name" and "last name"'
        raise Refusal("failed", reason, row.line)
    parts = {role: cell_text(row, columns[0]) for role, columns in found.items()}
    name = parts.pop("name", "")
    lacking = [part for part in ("given", "surname") if part not in parts]
    other = parts.get("surname") or parts.get("given") or ""
    if len(lacking) == 1 and f" {fold(other)} " not in f" {fold(name)} " and other:
        parts[lacking[0]] = name  # "Name" beside "Surname", or beside "First name".
    elif name and (lacking or not (parts["given"] and parts["surname"])):
        return name
    return " ".join(parts.get(part, "") for part in _NAME_PARTS)


def _unheaded(source: Source) -> list[str]:
    """Whole lines, unless they have columns. "Quill, Ada" is not two columns."""
    lines = [line.strip(f"{DELIMITERS} ") for line in source.text().split("\n")]
    lines = [line for line in lines if line and not line.startswith(ASIDES)]
    if len(lines) == 1 and ";" in lines[0]:  # As an email's recipients are written.
        return lines[0].split(";")
    if sum(map(_has_columns, lines)) * 2 <= len(lines):
        return _no_headings(line[1:-1] if line[0] == line[-1] == '"' else line for line in lines)
    names = _no_headings(first_column(source).names)
    if sum(" " in name for name in names) * 2 <= len(names):
        reason = 'call one "name", or two "first name" and "last name"'
        raise Refusal("failed", f"no column of names was found in {lines[0][:80]!r}: {reason}")
    return names


def _no_headings(names: Iterable[str]) -> list[str]:
    return [name for name in names if "group" not in roles(_HEADINGS, (name,))]


def _has_columns(line: str) -> bool:
    unspaced = line.count(",") > line.count(", ")
    line = re.sub(r"<[^<>]*>", "", line)
    return unspaced or line.count(",") > 2 or any(mark in line for mark in "\t;@")
