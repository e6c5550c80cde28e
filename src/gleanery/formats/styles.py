"""Which elements of a page are crossed out, such as a shop's old price, and which are hidden.

A hidden block is still read if it is a tab, if a control opens it, or if it is most of the page.
The miners of sites see all hidden blocks. Linked style sheets are not read.
"""

import re
from collections.abc import Iterable
from functools import cached_property

from gleanery.core.markup import HIDING, STRIKING, STRUCK_TAGS

_RULE = re.compile(r"(?<![^{}])([^{}]*+)\{([^{}]*+)\}")
_CONDITIONAL = re.compile(r"@[^{};@]*+\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}")
"""Such as the rules for print, or for a narrow screen."""
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_CLASS = re.compile(r"\s*(?:[a-z]\w*)?((?:\.[\w-]+)+)\s*")
_NAME = re.compile(r"\.([\w-]+)")
_SHOWING = re.compile(r"display\s*:\s*+(?!none)|visibility\s*:\s*visible", re.IGNORECASE)


class Styles:
    """By tag, by style, or by a class that the page's own style sheets treat so wherever it is."""

    def __init__(self, sheets: Iterable[str]) -> None:
        self._sheet = _COMMENT.sub("", "\n".join(sheets))
        self._struck = _classes(self._sheet, STRIKING) if "line-through" in self._sheet else set()

    def is_struck(self, tag: object, classes: str, style: str) -> bool:
        if tag in STRUCK_TAGS or (
            "through" in classes + style and STRIKING.search(f"{classes} {style}")
        ):
            return True
        return _has(classes, self._struck)

    def is_hidden(self, classes: str, style: str) -> bool:
        return bool(HIDING.search(style)) or (
            _has(classes, self._hidden) and not _SHOWING.search(style)
        )

    @cached_property
    def _hidden(self) -> set[frozenset[str]]:
        """Not those that another rule shows, as `.tab.open` does `.tab`."""
        showing = (names for names, style in _RULE.findall(self._sheet) if _SHOWING.search(style))
        shown = set(_NAME.findall(" ".join(showing)))
        hidden = _classes(_CONDITIONAL.sub("", self._sheet), HIDING)
        return {each for each in hidden if each.isdisjoint(shown)}


def _classes(sheet: str, effect: re.Pattern[str]) -> set[frozenset[str]]:
    return {
        frozenset(_NAME.findall(found[1]))
        for selectors, style in _RULE.findall(sheet)
        if effect.search(style)
        for found in map(_CLASS.fullmatch, selectors.split(","))
        if found
    }


def _has(classes: str, wanted: set[frozenset[str]]) -> bool:
    own = classes.split()
    return bool(own) and any(each.issubset(own) for each in wanted)
