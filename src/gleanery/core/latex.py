"""The text that a bibliography's LaTeX stands for."""

import logging
import re
from contextlib import suppress
from functools import cache, lru_cache

from pylatexenc import latex2text  # type: ignore[import-untyped]

DEEPEST_LATEX = 8
"""The library's time doubles with each nested fraction or root. Deeper text keeps its commands."""

_BRACKET = re.compile(r"\\.|[][{}]")
_CLOSERS = {"{": "}", "[": "]"}
_UNESCAPED = re.compile(r"(?<!\\)[%&#]")
_PLAIN = str.maketrans({"{": None, "}": None, "~": " "})
_NEEDS_LATEX = re.compile(r"[\\$]|--|``")

logging.getLogger("pylatexenc").addHandler(logging.NullHandler())  # It warns of each odd command.


@lru_cache(maxsize=1 << 17)
def plain_text(latex: str) -> str:
    if _NEEDS_LATEX.search(latex) and not _is_too_deep(latex):
        # In a bibliography these are meant literally, and so is a lone dollar sign.
        escaped = _UNESCAPED.sub(r"\\\g<0>", latex)
        if latex.count("$") == 1 and "\\$" not in latex:
            escaped = escaped.replace("$", "\\$")
        with suppress(LookupError, RecursionError, TypeError, ValueError, AttributeError):
            return str(_decoder().latex_to_text(escaped))
    return latex.translate(_PLAIN)


def _is_too_deep(latex: str) -> bool:
    awaited: list[str] = []
    for mark in _BRACKET.findall(latex):
        if mark in _CLOSERS:
            awaited.append(_CLOSERS[mark])
        elif awaited[-1:] == [mark]:
            awaited.pop()
        if len(awaited) > DEEPEST_LATEX:
            return True
    return False


@cache
def _decoder() -> latex2text.LatexNodes2Text:
    """The library drops the text of some commands, and would put in today's date."""
    replacements = dict.fromkeys(("texttt", "textsf", "textup", "mbox", "url"), "%s")
    replacements |= {name: name for name in ("TeX", "LaTeX", "BibTeX", "today")}
    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(*pair) for pair in replacements.items()]
    context.add_context_category("bibliography", macros=macros, prepend=True)
    return latex2text.LatexNodes2Text(latex_context=context)
