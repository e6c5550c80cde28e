"""The `name: value` lines between two `---` lines that open a Markdown file."""

import re

_BLOCK = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.*?)^(?:\1|\.\.\.)[ \t]*$", re.DOTALL | re.MULTILINE)
_ENTRY = re.compile(r"(\w[\w .-]{0,60}?)[ \t]*(?::(?!\S)|=)(.*)")
_QUOTED = re.compile(r"""(["'])(.*)\1""")
_BLOCK_MARKS = ("|", "|-", ">", ">-")


def split_front_matter(text: str) -> tuple[dict[str, object], str]:
    """The fields, as strings and lists of strings, and the rest of the text."""
    block = _BLOCK.match(text)
    if block is None:
        return {}, text
    entries: dict[str, list[str]] = {}
    lines: list[str] | None = None
    for line in block[2].split("\n"):
        if entry := _ENTRY.fullmatch(line):
            lines = entries[entry[1]] = [entry[2].strip()]
        elif not line.strip() or line.startswith("#"):
            continue
        elif lines is not None and line[0] in " \t-[":
            lines.append(line.strip())
        else:
            return {}, text  # Prose between two horizontal rules.
    if not entries:
        return {}, text
    return {name: _value(*lines) for name, lines in entries.items()}, text[block.end() :]


def _value(first: str, *rest: str) -> str | list[str]:
    if not first and rest and all(line.startswith("- ") for line in rest):
        return [_unquoted(line[2:]) for line in rest]
    value = " ".join(rest if first in _BLOCK_MARKS else (first, *rest)).strip()
    if value.startswith("[") and value.endswith("]"):
        return [_unquoted(item) for item in value[1:-1].split(",") if item.strip()]
    return _unquoted(value)


def _unquoted(value: str) -> str:
    quoted = _QUOTED.fullmatch(value.strip())
    if quoted is None:
        return value.strip()
    return quoted[2].replace("''", "'") if quoted[1] == "'" else quoted[2].replace('\\"', '"')
