"""Markup to a `Page`, with the tree that a browser would build."""

import re
from collections.abc import Callable
from functools import partial
from sys import intern
from urllib.parse import unquote, urljoin

from selectolax.lexbor import LexborHTMLParser, LexborNode

from gleanery.core.markup import BLOCK_TAGS, HIDING, PREFORMATTED_TAGS, UNSEEN_TAGS
from gleanery.core.pages import Datum, Element, Line, Link, Page, Piece
from gleanery.formats.addresses import requested, resolve
from gleanery.formats.nesting import DEEPEST, TOO_DEEP, check_nesting
from gleanery.formats.source import Refusal, storable
from gleanery.formats.styles import Styles

PAGE_VERSION = "page/4"
"""Goes up whenever the same markup would give another text."""

_FIRST_VERSION = "page/1"
"""It kept struck text, and joined links by RFC 3986."""
_WITHOUT_ATTRIBUTES = (_FIRST_VERSION, "page/2", "page/3")
_TARGETS = {"a": "href", "area": "href", "frame": "src", "iframe": "src"}
_KEPT = frozenset(
    """id class name role rel title alt aria-label hidden style itemprop itemscope itemtype
    content datetime colspan rowspan size lang""".split()  # noqa: SIM905
)
_TELLING = frozenset({"title", "alt", "aria-label", "content", "datetime", "value"})
_PICTURES = ("data-src", "data-lazy-src", "data-original", "src")
"""Where a picture loads late, `src` holds a stand-in."""
_LONGEST_DATA = 12
"""Longer `data-` attributes are mostly for scripts, and may change at each visit."""
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\xad\u200b\u200e\u200f\u2060\ufeff]")
_COLUMN_GAP = re.compile(r"\t|\s{3,}")
_NO_ATTRIBUTES: dict[str, str] = {}


def parse_page(id: str, address: str, markup: str, version: str = PAGE_VERSION) -> Page:
    """Parse markup, or raise `Refusal`. Links resolve against `address` and `<base>`.

    A stored page is parsed by its own `version`, so that it has the text that is stored.
    """
    root, styles = _parsed(markup)
    base = root.css_first("base[href]")
    join = _joined if version == _FIRST_VERSION else _resolved
    home = join(address, base.attributes["href"] or "") if base else address
    builder = _Builder(partial(join, home), None if version == _FIRST_VERSION else styles)
    builder.read(root)
    if version in _WITHOUT_ATTRIBUTES:
        builder.attributes.clear()
    return builder.finish(id, address)


def text_of_markup(markup: str, quote_mark: str = "") -> str:
    """All that a piece of HTML shows, such as a mail's body. A table's row is one paragraph.

    A line starts with `quote_mark` for each `<blockquote>` around it.
    """
    root, styles = _parsed(storable(markup))
    builder = _Builder(partial(_joined, ""), styles, has_scripts=False)
    builder.read(root)
    page = builder.finish("", "")
    parts: list[str] = []
    row: object = None
    for line in page.lines:
        above, row = row, line.block.parent if line.block.tag in ("td", "th") else None
        gap = "\n" if line.continues else " | " if row and row is above else "\n\n"
        depth = sum(each.tag == "blockquote" for each in line.block.lineage()) if "\n" in gap else 0
        parts += [gap, quote_mark * depth, page.of(line)]
    return "".join(parts[1:])


def _parsed(markup: str) -> tuple[LexborNode, Styles]:
    check_nesting(markup)
    tree = LexborHTMLParser(markup)
    assert tree.root
    return tree.root, Styles(sheet.text() for sheet in tree.css("style"))


def _resolved(base: str, target: str) -> str:
    """Where a browser takes a link. It keeps the page's spelling, if that is the same address."""
    written, standard = _joined(base, target), resolve(base, target)
    if standard in ("", written):
        return written
    one, other = (unquote(requested(each) or each) for each in (written, standard))
    return written if one == other else standard


def _joined(base: str, target: str) -> str:
    """Make a link absolute by RFC 3986. Empty if it is no address."""
    try:
        return urljoin(base, re.sub(r"[\t\r\n]", "", target).strip())
    except ValueError:
        return ""


class _Builder:
    def __init__(
        self, absolute: Callable[[str], str], styles: Styles | None, has_scripts: bool = True
    ) -> None:
        self.absolute, self.styles, self.has_scripts = absolute, styles, has_scripts
        self.root = Element("html", _NO_ATTRIBUTES, None)
        self.parts: list[str] = []
        self.size = 0
        self.pieces: list[Piece] = []
        self.lines: list[Line] = []
        self.targets: list[tuple[str, Element]] = []
        self.data: list[tuple[str, str, Element]] = []
        self.attributes: list[tuple[str, str, Element]] = []
        self.blocks = [self.root]
        self.unstarted: list[Element] = []
        """The open elements that have no text yet."""
        self.gap = ""
        """What stands before the next text on its line."""
        self.breaks = 2
        """Since the last text: one for each `<br>`, and two for the edge of a block."""
        self.preformatted = 0

    def read(self, top: LexborNode) -> None:
        node, element, above = top.first_child, self.root, [top]
        while above:
            if node is None:
                node = above.pop().next
                self._close(element)
                element = element.parent or element
            elif node.is_text_node:
                self._text(node.text_content or "", element)
                node = node.next
            elif node.is_element_node and (child := self._open(node, element)):
                if len(above) > DEEPEST:
                    raise Refusal("failed", TOO_DEEP)
                above.append(node)
                node, element = node.first_child, child
            else:
                node = node.next

    def finish(self, id: str, address: str) -> Page:
        visible, places = self.size, {}
        # A class is a value where it stands in for words, as that of a row of stars does.
        told = [a for a in self.attributes if a[0] != "class" or a[2].start == a[2].end]
        for value in [*(link[0] for link in self.targets), *(d[1] for d in [*self.data, *told])]:
            if value not in places:
                places[value] = self.size + 1
                self._write(f"\n{value}")
        links = [Link(target, places[target], element) for target, element in self.targets]
        data, attributes = (
            [Datum(name, value, places[value], element) for name, value, element in own]
            for own in (self.data, told)
        )
        text, root = "".join(self.parts), self.root
        return Page(
            id, address, text, visible, root, self.pieces, self.lines, links, data, attributes
        )

    def _open(self, node: LexborNode, parent: Element) -> Element | None:
        """The element, unless there is nothing to read in it."""
        tag = intern(node.tag or "")
        if tag == "br":
            self.breaks += 1
            return None
        given = node.attributes
        kept = {intern(name): value or "" for name, value in given.items() if name in _KEPT}
        if self._is_out(node, tag, kept):
            self.breaks += 2 * (tag in BLOCK_TAGS)
            return None
        element = Element(tag, kept or _NO_ATTRIBUTES, parent, self.size, self.size)
        if (target := given.get(_TARGETS.get(tag, ""))) and (to := self.absolute(target)):
            self.targets.append((to, element))
        self._datum(node, given, element)
        if tag in UNSEEN_TAGS:
            return None
        if given and tag not in ("meta", "input"):
            self._attributes(given, element)
        parent.children.append(element)
        self.unstarted.append(element)
        if tag in BLOCK_TAGS:
            self.blocks.append(element)
            self.breaks += 2
            self.preformatted += tag in PREFORMATTED_TAGS
        elif tag == "img":
            self.gap = " "
        return element

    def _is_out(self, node: LexborNode, tag: str, kept: dict[str, str]) -> bool:
        """Whether it is struck, or hidden within a line. A script may reveal a hidden block."""
        classes, style = kept.get("class", ""), kept.get("style", "")
        if not self.styles:
            return False
        if not self.has_scripts and ("hidden" in kept or self.styles.is_hidden(classes, style)):
            return True
        if ("hidden" in kept or HIDING.search(style)) and tag not in BLOCK_TAGS:
            return "itemprop" not in kept and not node.css_first(",".join(BLOCK_TAGS))
        return self.styles.is_struck(tag, classes, style)

    def _close(self, element: Element) -> None:
        element.end = self.size
        if self.unstarted:
            self.unstarted.pop().start = self.size
        if element.tag in BLOCK_TAGS:
            self.blocks.pop()
            self.breaks += 2
            self.preformatted -= element.tag in PREFORMATTED_TAGS

    def _datum(self, node: LexborNode, given: dict[str, str | None], element: Element) -> None:
        name, value = None, None
        if element.tag == "title":
            name, value = "title", node.text()
        elif element.tag == "meta":
            name = given.get("name") or given.get("property") or given.get("itemprop")
            value = given.get("content")
        elif element.tag == "script" and "ld+json" in (given.get("type") or "").lower():
            name, value = "json-ld", node.text()
        elif element.tag == "link" and (given.get("rel") or "").lower() == "canonical":
            name, value = "canonical", self.absolute(given.get("href") or "")
        if name and (value := " ".join(_INVISIBLE.sub("", value or "").split())):
            self.data.append((name.lower(), value, element))

    def _attributes(self, given: dict[str, str | None], element: Element) -> None:
        for name, value in given.items():
            is_data = name.startswith("data-") and len(value or "") <= _LONGEST_DATA
            is_telling = is_data or name in _TELLING or name == "class"
            if is_telling and (value := " ".join(_INVISIBLE.sub("", value or "").split())):
                self.attributes.append((name, value, element))
        picture = next(filter(None, map(given.get, _PICTURES)), "") if element.tag == "img" else ""
        if picture and not picture.startswith("data:") and (address := self.absolute(picture)):
            self.attributes.append(("src", address, element))

    def _text(self, text: str, element: Element) -> None:
        text = _INVISIBLE.sub("", text)
        if not self.preformatted:
            self._piece(text, element)
            return
        for number, line in enumerate(text.split("\n")):
            self.breaks += bool(number)
            for column, cell in enumerate(_COLUMN_GAP.split(line)):
                self.gap = "\t" if column else self.gap
                self._piece(cell, element)

    def _piece(self, text: str, element: Element) -> None:
        if text[:1].isspace():
            self.gap = self.gap or " "
        words = " ".join(text.split())
        if not words:
            return
        if self.size:
            self._write("\n" if self.breaks else self.gap)
        start = self.size
        self._write(words)
        self.pieces.append(Piece(start, self.size, element))
        if self.breaks:
            self.lines.append(Line(start, self.size, self.blocks[-1], self.breaks == 1))
        else:
            self.lines[-1] = self.lines[-1]._replace(end=self.size)
        for waiting in self.unstarted:
            waiting.start = start
        self.unstarted.clear()
        self.gap, self.breaks = " " if text[-1].isspace() else "", 0

    def _write(self, text: str) -> None:
        self.parts.append(text)
        self.size += len(text)
