"""Email addresses, telephone numbers and ORCID iDs, as pages spell them."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import unquote

from publicsuffixlist import PublicSuffixList

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.pages import Link, Page
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.person import PersonName
from gleanery.miners.people.sections import column_name

_AT = r"(?: ?[\[({<_*-] ?(?:at|@) ?[\])}>_*-] ?| ?[@＠] ?| at |(?<=\w)#(?=\w))"
_DOT = r"(?: ?[\[({<_*-] ?(?:dot|pun[kt]+o?|point|\.) ?[\])}>_*-] ?| dot | \. |\.)"
_AT_SIGN = re.compile(_AT, re.IGNORECASE)
_USER = re.compile(rf"(?<![\w+-])[a-z0-9][\w+'-]{{0,40}}(?:{_DOT}[\w+'-]{{1,40}}){{0,4}}$", re.I)
_HOST = re.compile(rf"(?:[a-z0-9][a-z0-9-]{{0,40}}{_DOT}){{1,5}}[a-z]{{2,12}}\b(?![/@])", re.I)
_ADDRESS = re.compile(r"[\w.+'-]{1,64}@(?:[\w-]{1,63}\.){1,6}[a-z]{2,12}", re.IGNORECASE)
_EMAIL_LABEL = re.compile(r"(?:mail|contact|\be)\W{0,3}$", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?<![\w./-])(?:\+ ?|\(\+?)?\d(?:[ ./–-]{0,3}[()]?[ -]?\d){6,15}(?![\w/]|[.-]\w)"
)
_PHONE_LABEL = re.compile(
    r"(?:\b(?:t[eé]l|t|p|ph|voice|call|mobile|cell|work)\b|phone|fon|[☎📞])\D{0,12}$"
)
_NO_PHONE = re.compile(r"\b(?:fax|f|facsimile|home|isbn|orcid)\b\W{0,3}(?:(?:tele)?phone\W{0,3})?$")
_PHONE_SHAPE = re.compile(
    r"\(?\+.*|0\d{1,4}[ /-]+\d{3,4}[ -]?\d{3,4}|\(\d{2,5}\).*|(?:1[ .-])?\d{3}[ .-]\d{3}[.-]\d{4}"
)
_ANOTHER = re.compile(
    r"\b(?:(?i:assistant|secretary|secretariat|reception|admin|advis[oe]r|supervisor)|PA)\b"
    r"[\w ]{0,12}: ?(?=[A-Za-z+(\d]|$)"
)
_ORCID = re.compile(r"\b0{3}\d-\d{4}-\d{4}-\d{3}[\dX]\b")
_BEFORE = 100


class Contact(NamedTuple):
    kind: str
    text: str
    evidence: Evidence


def contacts(page: Page, start: int, end: int, links: Iterable[Link]) -> list[Contact]:
    """Those in a stretch of the page and in its links, with what the page shows first."""
    shown = [*_emails(page, start, end), *_phones(page, start, end)]
    for found in _ORCID.finditer(page.text, start, end):
        shown.append(Contact("orcid", found[0], page.evidence(*found.span())))
    placed = [(contact, contact.evidence.start) for contact in shown]
    placed += [(each, link.element.start) for link in links if (each := _linked(page, link))]
    return [contact for contact, at in placed if not _is_anothers(page, start, at)]


def _is_anothers(page: Page, start: int, at: int) -> bool:
    """Whether a label such as "Assistant:" is before it on its line, or alone with a name above."""
    *_, above, line = ["", *page.text[max(start, at - _BEFORE) : at].split("\n")]
    is_below = _ANOTHER.match(above) and not re.search(r"[@\d]", above)
    return bool(_ANOTHER.search(line) or is_below)


def emails(page: Page, start: int, end: int, links: Iterable[Link]) -> list[Contact]:
    linked = (_linked(page, link) for link in links if link.address[:7].lower() == "mailto:")
    return [*_emails(page, start, end), *filter(None, linked)]


def domain(host: str) -> str | None:
    """The registered part of a host's name. Half a name, or a scrambled one, has none."""
    registered: str | None = _suffixes().privatesuffix(host)
    return registered


@cache
def _suffixes() -> PublicSuffixList:
    return PublicSuffixList(accept_unknown=False)


def is_named_after(account: str, name: PersonName) -> bool:
    """Whether an address or a folder could be this person's: quill, aquill, ada.q, adaq or abq."""
    account = account.partition("@")[0]
    letters = re.sub(r"[^a-z]", "", fold(account))
    spelled = [*fold(name.full).split(), *name.words]
    if any(len(word) > 3 and word[:6] in letters for word in spelled):
        return True
    # A short name can be inside any word, as "ana" is in "labmanager".
    parts = fold(re.sub(r"\d", " ", account)).split()
    if any(len(w) == 3 and (p[:3] == w or p[-3:] == w) for w in spelled for p in parts):
        return True
    first, last = name.words[0], name.words[-1]
    initials = "".join(word[0] for word in name.words)
    short = (first[0] + last, first + last[0], last + first[0], first + last, initials + last[1:])
    monogram = 1 < len(letters) < 4 and (letters[0], letters[-1]) == (first[0], last[0])
    begins = len(letters) > 2 and any(form.startswith(letters) for form in (*short, *spelled))
    return monogram or begins or letters == initials


def _linked(page: Page, link: Link) -> Contact | None:
    evidence = page.evidence(link.at, link.at + len(link.address))
    scheme, _, rest = unquote(link.address).partition("?")[0].partition(":")
    if scheme.lower() == "mailto":
        address = re.sub(_DOT, ".", _AT_SIGN.sub("@", rest[:200].strip(" /")), flags=re.IGNORECASE)
        is_address = _ADDRESS.fullmatch(address) and domain(address.partition("@")[2])
        return Contact("email", address.lower(), evidence) if is_address else None
    before = page.text[max(link.element.start - 30, 0) : link.element.start].lower()
    label = re.sub(r"[\d(+].*", "", page.of(link.element).lower())
    if scheme.lower() == "tel" and _NUMBER.search(rest) and not _NO_PHONE.search(before + label):
        return Contact("phone", rest.strip(" /"), evidence)
    found = _ORCID.search(rest) if "orcid.org" in rest else None
    return Contact("orcid", found[0], evidence) if found else None


def _emails(page: Page, start: int, end: int) -> Iterator[Contact]:
    for sign in _AT_SIGN.finditer(page.text, start, end):
        host = _HOST.match(page.text, sign.end(), _edge(page, sign.end(), end))
        first = max(start, sign.start() - _BEFORE)
        user = _USER.search(page.text, first, sign.start()) if host else None
        if not (host and user) or "\n" in page.text[user.start() : sign.start()]:
            continue
        if sign[0].lower() == " at " and sign[0].islower():
            # "Works at example.org" is no address.
            labelled = _EMAIL_LABEL.search(page.text, first, user.start())
            spelt = "dot" in fold(host[0]).split() or "." in user[0]
            if user[0].lower() in FUNCTION_WORDS or not (labelled or spelt):
                continue
        address = re.sub(_DOT, ".", f"{user[0]}@{host[0]}", flags=re.IGNORECASE).lower()
        if domain(address.partition("@")[2]):
            yield Contact("email", address, page.evidence(user.start(), host.end()))


def _edge(page: Page, at: int, end: int) -> int:
    """Where to stop looking for a host: at a tag, if the address before it is whole."""
    piece = page.pieces[page.piece_at(at)]
    return min(end, piece.end) if re.search(r"\.\w\w", page.text[at : piece.end][:80]) else end


def _phones(page: Page, start: int, end: int) -> Iterator[Contact]:
    for found in _NUMBER.finditer(page.text, start, end):
        before = page.text[max(start, found.start() - 30) : found.start()].lower()
        after = page.text[found.end() : found.end() + 8].lower()
        is_years = re.fullmatch(r"\(?(?:19|20)\d\d\D+(?:19|20)\d\d", found[0])
        if is_years or re.match(r" ?\((?:fax|home|h)\)", after):
            continue
        holder = page.element_around(*found.span())
        heads = [heading.folded + " " for heading in column_name(page, holder)]
        labels = [before, *heads, *map(fold, holder.classes)]
        if any(map(_NO_PHONE.search, labels)):
            continue
        if any(map(_PHONE_LABEL.search, labels)) or _PHONE_SHAPE.fullmatch(found[0]):
            yield Contact("phone", found[0], page.evidence(*found.span()))
