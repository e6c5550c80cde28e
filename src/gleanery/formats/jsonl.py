"""JSON: one object a line, a list of objects, or an object that holds such a list.

A bad line of JSON Lines costs only itself. In the other forms, reading stops there.
"""

import json
import re
from collections.abc import Iterator, Mapping

from gleanery.core.documents import Problem, Record
from gleanery.formats.encoding import STRAY
from gleanery.formats.fields import FieldNames, candidates
from gleanery.formats.json_values import DECODER, TOO_NESTED, json_values
from gleanery.formats.records import InputRow, records_of
from gleanery.formats.source import Source, storable

_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_PADDING = " \t\n\ufeff\x1a\x1e"
"""Spaces, and the marks that joining or ending files leaves at the edge of a line."""
_NOT_BY_LINES = re.compile(r"\s*(?:\[\s*[{\]]|\[ *\n|\{(?:.*[{\[,])?[ \t]*\n(?!\{))")
_OPENING = 4096
_DEEPEST_WRAPPER = 3
"""As in {"response": {"results": [...]}}."""


def read_jsonl(source: Source, names: FieldNames) -> Iterator[Record | Problem]:
    def rows() -> Iterator[InputRow | Problem]:
        return _unwrapped(source, names) if source.extension == ".json" else json_rows(source)

    return records_of(rows, source, names, "jsonl/1")


def json_rows(source: Source) -> Iterator[InputRow | Problem]:
    opening = source.opening(_OPENING)
    is_list = source.extension == ".json" and opening.lstrip().startswith("[")
    if is_list or _NOT_BY_LINES.match(opening):
        yield from _value_rows(source)
        return
    for item in source.lines():
        if isinstance(item, Problem):
            yield item
        elif line := item[1].strip(_PADDING):
            yield _line_row(source, item[0], line)


def _line_row(source: Source, number: int, line: str) -> InputRow | Problem:
    try:
        return _row(source, number, DECODER.decode(line), line)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        return source.failure(f"it is not valid JSON ({cause}): mend or remove the line", number)
    except (ValueError, RecursionError):
        return source.failure(f"{TOO_NESTED}: mend or remove the line", number)


def _value_rows(source: Source) -> Iterator[InputRow | Problem]:
    with source.open_text() as stream:
        for number, value, written in json_values(stream):
            values = {"text": value} if type(value) is str else value
            source.checked(written)
            yield _row(source, number, values, written)


def _row(source: Source, number: int, values: object, written: str) -> InputRow | Problem:
    if STRAY in written or _ESCAPED_SURROGATE.search(written):
        values = json.loads(storable(json.dumps(values, ensure_ascii=False)))
    if not isinstance(values, dict):
        return source.failure('it is not a JSON object: write it as {"text": "..."}', number)
    return InputRow(number, values)


def _unwrapped(source: Source, names: FieldNames) -> Iterator[InputRow | Problem]:
    """The rows, with a service's answer replaced by the list of documents inside it."""
    for row in json_rows(source):
        if isinstance(row, Problem) or _has_text(row.values, names):
            yield row
        elif inner := list(_listed(row.values, names, _DEEPEST_WRAPPER)):
            yield from (_row(source, row.line, values, "") for values in inner)
        else:
            yield row


def _listed(wrapper: Mapping[str, object], names: FieldNames, depth: int) -> Iterator[object]:
    for value in wrapper.values():
        if isinstance(value, list) and any(_has_text(item, names) for item in value):
            yield from value
        elif isinstance(value, dict) and depth > 1:
            yield from _listed(value, names, depth - 1)


def _has_text(values: object, names: FieldNames) -> bool:
    if not isinstance(values, dict):
        return False
    found = (values[key] for key in candidates(tuple(values), names)["text"])
    return any(not (isinstance(v, list) and v and isinstance(v[0], dict)) for v in found)
