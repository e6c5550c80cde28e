"""A quote with some of its words marked."""

import re
from collections.abc import Iterable

from rich.console import Console
from rich.text import Text

from gleanery.cli import terminal


def marked(quote: str, spans: Iterable[tuple[int, int]], console: Console) -> Text:
    """Where there are no styles to show a mark, the words stand between asterisks."""
    text, at = Text(), 0
    mark = "" if console.color_system else "*"
    for start, end in _joined(spans):
        text.append(_flowed(quote[at:start]))
        text.append(mark + _flowed(quote[start:end]) + mark, "bold magenta")
        at = end
    return text.append(_flowed(quote[at:]))


def _joined(spans: Iterable[tuple[int, int]]) -> list[tuple[int, int]]:
    """In order, with those that overlap made one."""
    joined: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if joined and start < joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined


def _flowed(text: str) -> str:
    return terminal.escaped(re.sub(r"\s+", " ", text))
