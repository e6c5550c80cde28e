"""People as pages describe them to programs: schema.org, in JSON-LD or microdata, and h-cards."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urljoin

from gleanery.core.documents import Evidence
from gleanery.core.pages import Datum, Element, Page
from gleanery.language.person_names import parse
from gleanery.miners.people.proposals import DETAILS, Rank, detail, unshared
from gleanery.miners.people.scans import PageScan, scans
from gleanery.sites.board import ACCEPTED, Board, Proposal
from gleanery.sites.site import same_address
from gleanery.sites.units import Strategy

_PROPERTIES = {
    **dict.fromkeys(("name", "fn", "p-name"), "name"),
    **dict.fromkeys(("jobTitle", "title", "role", "p-job-title", "p-role"), "position"),
    **dict.fromkeys(("email", "u-email"), "email"),
    **dict.fromkeys(("telephone", "tel", "p-tel"), "phone"),
    **dict.fromkeys(("url", "u-url"), "homepage"),
    **dict.fromkeys(("sameAs", "identifier", "@id"), "orcid"),
}
_OWN = ("employee", "employees", "member", "members", "alumni")
_PLAIN = ("@graph", "mainEntity", "itemListElement", "item")
_ORCID = re.compile(r"orcid\.org/(\d{4}-\d{4}-\d{4}-\d{3}[\dX])")
_EMAIL = re.compile(r"(?:mailto:)?([^\s@:]+@[^\s@?]+)")


_Card = tuple[str, list[tuple[str, str, Evidence]]]
"""The property of an organisation or a work that a person is the value of, and the person's own
values, each with its kind and its place."""


@dataclass(frozen=True)
class Markup(Strategy):
    name = "markup"
    outputs = ("name", "member", *DETAILS)
    weight: float = 0.8
    """Towards a name. Publishing systems call their "admin" and "Web Team" persons too."""

    def propose(self, board: Board) -> Iterable[Proposal]:
        found: list[Proposal] = []
        for scan in board.shared(scans).values():
            linked = (datum for datum in scan.page.data if datum.name == "json-ld")
            cards = [card for datum in linked for card in _in_json(scan.page, datum)]
            for role, given in [*cards, *_in_tags(scan)]:
                cleaned = ((kind, _cleaned(scan.page, kind, text), at) for kind, text, at in given)
                values = {kind: (text, at) for kind, text, at in [*cleaned][::-1] if text}
                found += self._proposals(role, values)
        return unshared(found)

    def _proposals(self, role: str, values: dict[str, tuple[str, Evidence]]) -> Iterator[Proposal]:
        written, place = values.pop("name", ("", None))
        if not (place and (name := parse(written))):
            return
        weight = round(self.weight + name.likeness / 2, 2)
        yield Proposal("name", name.full, place, weight, "the page marks it up as a person's")
        if role in _OWN:
            status = "alumni" if role == "alumni" else "current"
            reason = f"the page marks them up as the organisation's {role}"
            yield Proposal("member", name.full, place, ACCEPTED, reason)
            yield detail("status", status, place, Rank.INDIRECT, reason, name.full)
        for kind, value in values.items():
            if kind != "homepage" or role in ("", *_OWN):  # An author's is their list of posts.
                yield detail(kind, *value, Rank.OWN_PAGE, "it is marked up as theirs", name.full)


def _in_json(page: Page, datum: Datum) -> Iterator[_Card]:
    def place(value: str) -> Evidence:
        at, size = datum.value.find(value), len(value)
        at, size = (at, size) if at >= 0 else (0, len(datum.value))
        return page.evidence(datum.at + at, datum.at + at + size)

    pending: list[tuple[str, object]] = []
    with suppress(ValueError, RecursionError):
        pending = [("", json.loads(datum.value))]
    while pending:
        role, node = pending.pop()
        if isinstance(node, list):
            pending += [(role, each) for each in reversed(node)]
        elif isinstance(node, dict):
            outer = role if "Role" in str(node.get("@type")) else ""
            pending += [(outer or key * (key not in _PLAIN), node[key]) for key in reversed(node)]
            if "Person" in str(node.get("@type")):
                own = [(k, e) for k, v in node.items() for e in (v if isinstance(v, list) else [v])]
                texts = [(k, e) for k, e in own if k in _PROPERTIES and isinstance(e, str)]
                yield role, [(_PROPERTIES[key], text, place(text)) for key, text in texts]


def _in_tags(scan: PageScan) -> Iterator[_Card]:
    for card in filter(_is_person, scan.page.root.walk()):
        given = []
        for part in (each for each in card.walk() if _scope(each) is card or each is card):
            marks = part.attributes.get("itemprop", "").split()
            if "itemtype" not in card.attributes:  # A class is a property only in an h-card.
                marks += [mark for mark in part.classes if mark != "name"]
            for kind in filter(None, map(_PROPERTIES.get, marks)):
                given += [(kind, place.quote, place) for place in _places(scan, kind, part)]
        yield card.attributes.get("itemprop", "author" * ("author" in card.classes)), given


def _is_person(element: Element) -> bool:
    is_card = "vcard" in element.classes or "h-card" in element.classes
    return is_card or element.attributes.get("itemtype", "").endswith("/Person")


def _scope(part: Element) -> Element | None:
    """The thing that an element describes, such as a person or their employer."""
    return next((e for e in part.lineage() if "itemscope" in e.attributes or _is_person(e)), None)


def _places(scan: PageScan, kind: str, part: Element) -> list[Evidence]:
    """Where an element may have its value: in a link, in its content, or in its text."""
    page, is_link = scan.page, kind in ("homepage", "email", "orcid")
    links = [scan.links[each] for each in part.walk() if each in scan.links and is_link]
    spans = [(link.at, link.at + len(link.address)) for link in links]
    spans += [(each.at, each.at + len(each.value)) for each in page.data if each.element is part]
    return [page.evidence(*span) for span in [*spans, (part.start, part.end)]]


def _cleaned(page: Page, kind: str, value: str) -> str | None:
    if kind == "orcid":
        return (found := _ORCID.search(value)) and found[1]
    if kind == "email":
        return (found := _EMAIL.match(value[:200])) and found[1].lower()
    if kind == "homepage":
        is_address = value.startswith(("http://", "https://", "/")) and "[" not in value
        address = urljoin(page.address, value) if is_address else ""
        is_root = same_address(page.address).partition("/")[0] == same_address(address)
        return None if is_root else address  # Sites give their own address for every author.
    return " ".join(value.removeprefix("tel:").split())
