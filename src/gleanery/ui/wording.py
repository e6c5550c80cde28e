"""The library's messages name commands and options. Here they name the page's controls."""

import os
import re
from functools import cache
from pathlib import Path

from gleanery.core.data import load
from gleanery.ui.uploads import Uploads


def plain(message: str, knowledge_base: Path) -> str:
    """Also without the server's folder before the names of uploaded files."""
    pattern, phrases = _phrases()
    return pattern.sub(lambda found: phrases[found[0]], short(message, knowledge_base))


def short(text: str, knowledge_base: Path) -> str:
    return _folders(knowledge_base).sub("", text)


@cache
def _folders(knowledge_base: Path) -> re.Pattern[str]:
    folder, step = Uploads(knowledge_base).folder, re.escape(os.sep)
    inner = rf"(?:\.(?:incoming|inputs){step}[0-9a-f]+{step})?"
    return re.compile(rf"(?:{re.escape(str(folder))}{step}|\b{re.escape(folder.name)}/){inner}")


@cache
def _phrases() -> tuple[re.Pattern[str], dict[str, str]]:
    table = load("ui/wording.toml")
    phrases = table["phrases"] | {flag: f"“{label}”" for flag, label in table["controls"].items()}
    longest_first = sorted(phrases, key=len, reverse=True)
    return re.compile(f"(?:{'|'.join(map(re.escape, longest_first))})(?![a-z-])"), phrases
