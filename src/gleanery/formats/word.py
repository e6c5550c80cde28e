"""Word files: the body as it reads with all changes accepted, then notes, comments and margins."""

import posixpath
import re
import zipfile
from collections.abc import Iterator, Mapping
from functools import cache, partial

from lxml import etree

from gleanery.core.documents import Document, Record
from gleanery.formats.fields import FieldNames
from gleanery.formats.members import Item, Labels, member
from gleanery.formats.office import ENTITIES, NO_TEXT, open_package
from gleanery.formats.prose import date_of, joined, one_line, raised, row_paragraphs
from gleanery.formats.source import Refusal, Source, damaged
from gleanery.formats.symbols import symbol

_AFTER_THE_BODY = ("diagramData", "footnotes", "endnotes", "comments", "header", "footer")
_EMBEDDED = ("aFChunk", "package", "oleObject")
_UNSEEN = {"del", "moveFrom", "pPr", "rPr", "instrText", "rt"}
"""Tracked deletions, formatting, the codes of fields, and ruby."""
_MARKS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_PAGE_NUMBER = re.compile(r"\W*(?:page\W*)?(?:\d*(?: ?(?:of|/) ?\d*)?|[ivx]+)\W*", re.IGNORECASE)
_TITLE_STYLES = ("title", "heading 1")
_CANCELLING = ("strike", "dstrike", "vanish")
_OFF = ("0", "false", "off")
_Styles = Mapping[str, etree._Element]


def read_docx(source: Source, names: FieldNames) -> Iterator[Item]:
    with open_package(source, "Word", ".docx") as package:
        main = next(_related(package, "", "officeDocument"), None)
        styles = _styles(package, main or "")
        body = _settled(_part(package, main), styles).find("{*}body") if main else None
        if not main or body is None:
            raise damaged("Word file", "it has no body")
        paragraphs = list(_paragraphs(body))
        title = _title(styles, body)
        if paragraphs[:1] == [title]:
            del paragraphs[0]
        for kind in _AFTER_THE_BODY:
            parts = (_settled(_part(package, it), styles) for it in _related(package, main, kind))
            found = [text for part in parts for text in _paragraphs(part)]
            if kind in ("header", "footer"):
                found = [text for text in dict.fromkeys(found) if not _PAGE_NUMBER.fullmatch(text)]
            paragraphs += found
        embedded = [name for kind in _EMBEDDED for name in _related(package, main, kind)]
        if (text := joined(paragraphs)) or title:
            date = date_of(source.name, text or title, names.day_first)
            yield Record(Document("", text, title, date, {}, source.label), "docx/2")
        elif not embedded:
            raise Refusal("skipped", NO_TEXT)
        labels = Labels(source.label)
        for name in embedded:
            with package.open(name) as content:
                yield from member(labels.of(posixpath.basename(name)), name, content)


def _part(package: zipfile.ZipFile, name: str) -> etree._Element:
    parser = etree.XMLParser(
        resolve_entities=False, huge_tree=True, remove_comments=True, remove_pis=True
    )
    with package.open(name) as content:
        tree = etree.parse(content, parser)
    if tree.docinfo.doctype:
        raise Refusal("failed", ENTITIES)
    return tree.getroot()


def _related(package: zipfile.ZipFile, part: str, kind: str) -> Iterator[str]:
    """The names of the parts of one kind that a part refers to."""
    folder, name = posixpath.split(part)
    listing = posixpath.join(folder, "_rels", f"{name}.rels")
    present = package.NameToInfo
    links = _part(package, listing) if listing in present else ()
    targets = {
        link.get("Target", "") for link in links if link.get("Type", "").endswith(f"/{kind}")
    }
    paths = (posixpath.normpath(posixpath.join("/", folder, target))[1:] for target in targets)
    return (path for path in sorted(paths) if path in present)


def _styles(package: zipfile.ZipFile, main: str) -> _Styles:
    parts = (_part(package, name) for name in _related(package, main, "styles"))
    return {_attribute(it, "styleId"): it for part in parts for it in part.iterfind("{*}style")}


def _settled(part: etree._Element, styles: _Styles) -> etree._Element:
    """Take out struck and hidden runs, give the others their real characters, and join each
    paragraph whose mark is deleted to the next."""
    of_style = cache(partial(_inherited, styles))
    styled = {it: _attribute(it.find("{*}pPr/{*}pStyle"), "val") for it in part.iter("{*}p")}
    for run in list(part.iter("{*}r")):
        own, around = _looks(run), styled.get(next(run.iterancestors("{*}p"), run), "")
        looks = of_style(around) | of_style(own.get("rStyle", "")) | own
        if any(looks.get(name, "0") not in _OFF for name in _CANCELLING):
            run.clear()
        for text in run.iterfind("{*}t"):
            if looks.get("rFonts") == "Symbol":
                text.text = "".join(symbol("Symbol", ord(each)) for each in text.text or "")
            if looks.get("vertAlign") == "superscript":
                text.text = raised(text.text or "")
    for paragraph in styled:
        mark = {
            _tag(it)
            for it in paragraph.iterfind("{*}pPr/{*}rPr/*")
            if _attribute(it, "val") not in _OFF
        }
        following = next(paragraph.itersiblings("{*}p", "{*}tbl"), None)
        if (
            mark & {"del", "moveFrom", "vanish"}
            and following is not None
            and _tag(following) == "p"
        ):
            following[:0] = [each for each in _children(paragraph) if len(each)]
    return part


def _looks(holder: etree._Element) -> dict[str, str]:
    """The formatting that a run or a style gives its text."""
    own = holder.iterfind("{*}rPr/*")
    return {_tag(it): _attribute(it, "ascii" if _tag(it) == "rFonts" else "val") for it in own}


def _inherited(styles: _Styles, id: str) -> dict[str, str]:
    """A style's formatting, over that of the styles which it is based on."""
    found: dict[str, str] = {}
    met = set()
    while id in styles and id not in met:
        met.add(id)
        found, id = _looks(styles[id]) | found, _attribute(styles[id].find("{*}basedOn"), "val")
    return found


def _title(styles: _Styles, body: etree._Element) -> str:
    """Find the title by its style. That in the file's properties is too often its template's."""
    names = {id: _attribute(style.find("{*}name"), "val").lower() for id, style in styles.items()}
    for wanted in _TITLE_STYLES:
        for paragraph in body.iter("{*}p"):
            fits = names.get(_attribute(paragraph.find("{*}pPr/{*}pStyle"), "val")) == wanted
            if (fits or wanted != "title") and (text := one_line(next(_paragraph(paragraph), ""))):
                return text if fits else ""  # A later heading names only its section.
    return ""


def _paragraphs(block: etree._Element) -> Iterator[str]:
    """Yield a block's paragraphs. A list's item and a table's row each count as one."""
    for child in _children(block):
        tag = _tag(child)
        if tag == "p":
            yield from _paragraph(child)
        elif tag == "tr":
            if child.find("{*}trPr/{*}del") is None:
                yield from row_paragraphs(list(_paragraphs(cell)) for cell in _children(child))
        else:
            yield from _paragraphs(child)


def _paragraph(paragraph: etree._Element) -> Iterator[str]:
    """Its own text, then that of the text boxes that are anchored in it."""
    boxes: list[etree._Element] = []
    lines = "".join(_runs(paragraph, boxes)).replace("\xad", "").split("\n")
    if text := "\n".join(" ".join(line.split()) for line in lines).strip():
        yield text
    for box in boxes:
        yield from _paragraphs(box)


def _runs(element: etree._Element, boxes: list[etree._Element]) -> Iterator[str]:
    for child in _children(element):
        tag = _tag(child)
        if tag == "t":
            yield (child.text or "").replace("\n", " ")
        elif tag == "sym" and re.fullmatch("[0-9A-Fa-f]{1,4}", code := _attribute(child, "char")):
            yield symbol(_attribute(child, "font"), int(code, 16))
        elif tag in _MARKS:
            yield _MARKS[tag]
        elif tag in ("txbxContent", "txBody"):
            boxes.append(child)
        else:
            yield from _runs(child, boxes)


def _children(element: etree._Element) -> list[etree._Element]:
    """The visible children. Word writes a text box twice, for new programs and for old."""
    children = [child for child in element if _tag(child) not in _UNSEEN]
    return children[:1] if _tag(element) == "AlternateContent" else children


def _tag(element: etree._Element) -> str:
    """The tag without its namespace, which differs in strict files and in drawings."""
    return str(element.tag).rpartition("}")[2]


def _attribute(element: etree._Element | None, name: str) -> str:
    values = element.items() if element is not None else []
    return next((value for key, value in values if key.endswith(f"}}{name}")), "")
