"""Whether a page leaves its content to JavaScript."""

import re

from selectolax.lexbor import LexborHTMLParser

from gleanery.core.pages import Element, Page

FEWEST_WORDS = 25
"""An application's shell has a title and perhaps a plea to turn scripts on, but no more."""

_SCRIPT = re.compile(r"<script\b", re.IGNORECASE)
_LISTS = ("ul", "ol", "table", "tbody")
_CONTAINERS = frozenset({"div", "section", "main", "article", *_LISTS})
_ASIDES = ("script", "style", "br", "hr", "footer")
"""These may stand around a list, and are no part of one."""
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_LOADS = re.compile(
    r"""(?:\.load|\bfetch|\.get|\.getJSON|\.csv|\.json)\(\s{0,9}["'`]|\.ajax\(|XMLHttpRequest"""
)
_NAMED = re.compile(r"""(?:["'`]#|getElementById\(\s{0,9}["'`])([\w-]+)""")
_TEMPLATE = "[ng-repeat], [data-ng-repeat], [v-for], [x-for]"


def has_scripts(markup: str) -> bool:
    return _SCRIPT.search(markup) is not None


def needs_scripts(page: Page, markup: str) -> bool:
    """It is an empty shell, has an unfilled template or list, or loads into an empty element."""
    if not has_scripts(markup):
        return False
    empty = list(filter(_is_empty, page.root.walk()))
    if len(page.text[: page.visible].split(None, FEWEST_WORDS)) < FEWEST_WORDS:
        return bool(empty) or not (page.visible or page.links)
    if empty and any(map(_awaits_a_list, page.root.walk())):
        return True
    tree = LexborHTMLParser(markup)
    if "{{" in page.text[: page.visible] and tree.css_first(_TEMPLATE):
        return True
    ids = {element.attributes.get("id") for element in empty}
    scripts = (script.text() for script in tree.css("script:not([src])"))
    return any(_LOADS.search(code) and ids & set(_NAMED.findall(code)) for code in scripts)


def _awaits_a_list(parent: Element) -> bool:
    """Whether an empty element is its table's body, or all that is under one of its headings."""
    parts = [each for each in parent.children if each.tag not in _ASIDES]
    for title, place, after in zip(parts, parts[1:], [*parts[2:], None], strict=False):
        if title.start == title.end or not _is_slot(place):
            continue
        ends = not after or (after.tag in _HEADINGS and after.tag <= title.tag)
        if ends and title.tag in (*_HEADINGS, "thead"):
            return True
    return False


def _is_slot(element: Element) -> bool:
    """It is empty but for wrappers, and is a list or has an id for a script to find it by."""
    while element.start == element.end and len(element.children) == 1:
        element = element.children[0]
    return _is_empty(element) and ("id" in element.attributes or element.tag in _LISTS)


def _is_empty(element: Element) -> bool:
    holder = element.tag in _CONTAINERS or "-" in element.tag
    return holder and element.start == element.end and not element.children
