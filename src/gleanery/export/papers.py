"""Papers as BibTeX and CSL-JSON."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Any
from urllib.parse import quote

from gleanery.core.facts import Fact
from gleanery.core.folding import fold
from gleanery.core.sheets import Sheet
from gleanery.export import json
from gleanery.export.content import Content
from gleanery.export.sheets import cited, corrections, first, paged, support, texts
from gleanery.export.text import SEPARATOR, printable
from gleanery.export.vocabulary import venue_kind
from gleanery.formats.own_exports import PRODUCT, SIGNATURE
from gleanery.language import person_names
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.person import PersonName

_KINDS = {
    "article": ("article", "journal", "article-journal"),
    "inproceedings": ("inproceedings", "booktitle", "paper-conference"),
    "book": ("book", "publisher", "book"),
    "preprint": ("misc", "howpublished", "article"),
    "thesis": ("misc", "howpublished", "thesis"),
    "report": ("misc", "howpublished", "report"),
    "": ("misc", "howpublished", "document"),
}
"""Of each kind of work: its BibTeX type, the field with its venue there, and its CSL type."""
_LATEX = str.maketrans(
    {sign: f"\\{sign}" for sign in "#$%&_"}
    # BibTeX counts even escaped braces.
    | {"{": r"\textbraceleft{}", "}": r"\textbraceright{}", "\\": r"\textbackslash{}"}
    | {"~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
    | {"<": r"\textless{}", ">": r"\textgreater{}"}
)
_DASH = re.compile(r" ?[-–—‐−]+ ?")
_WORD = re.compile(r"([^\W_]+)")


def bibtex(answer: Content) -> str:
    entries = [f"% {SIGNATURE}\n"]
    for sheet, fact, key in _papers(answer):
        kind, venue, _ = _KINDS[_kind(fact)]
        places = dict.fromkeys(paged(place.doc, place) for _, place in support(fact))
        fields = {
            "title": _title(first(fact, "title") or ""),
            "author": " and ".join(map(_author, texts(fact, "authors"))),
            venue: _latex(first(fact, "venue") or ""),
            "volume": _latex(first(fact, "volume") or ""),
            "number": _latex(first(fact, "issue") or ""),
            "pages": _latex(_DASH.sub("--", first(fact, "pages") or "")),
            "year": _latex(first(fact, "year") or ""),
            # Styles take this field as it stands.
            "doi": quote(printable(first(fact, "doi") or ""), safe="/:;()<>[]+=,"),
            "note": _latex(_note(fact)),
            "annote": _latex(f"Found in {SEPARATOR.join(places)}") if cited(sheet, fact) else "",
        }
        lines = "".join(f"  {name} = {{{text}}},\n" for name, text in fields.items() if text)
        entries.append(f"@{kind}{{{key},\n{lines}}}\n")
    return "\n".join(entries)


def csl(answer: Content) -> str:
    items = []
    for _, fact, key in _papers(answer):
        year = first(fact, "year")
        issued = {"date-parts": [[int(year)]]} if year and _is_year(year) else {"literal": year}
        evidence = [json.evidence(place) | {"of": name} for name, place in support(fact)]
        item = {
            "source": PRODUCT,
            "id": key,
            "citation-key": key,
            "type": _KINDS[_kind(fact)][2],
            "title": first(fact, "title"),
            "author": list(map(_csl_name, texts(fact, "authors"))),
            "publisher" if _kind(fact) == "book" else "container-title": first(fact, "venue"),
            "volume": first(fact, "volume"),
            "issue": first(fact, "issue"),
            "page": _DASH.sub("-", first(fact, "pages") or ""),
            "issued": year and issued,
            "DOI": first(fact, "doi"),
            "note": _note(fact),
            "custom": {"id": fact.id, "confidence": fact.confidence, "evidence": evidence},
        }
        items.append({name: value for name, value in item.items() if value})
    return json.dumps(items)


def _papers(answer: Content) -> Iterator[tuple[Sheet, Fact, str]]:
    """Each with a key of its own, such as `quill2021tides`."""
    used: Counter[str] = Counter()
    for sheet in answer.sheets:
        for fact in sheet.facts:
            author = first(fact, "authors") or ""
            surname = name.surname if (name := _parsed(author)) else author
            words = fold(first(fact, "title") or "").split()
            word = next((word for word in words if word not in FUNCTION_WORDS), "")
            key = re.sub("[^a-z0-9]", "", f"{fold(surname)}{first(fact, 'year') or ''}{word}")
            used[key := key or "paper"] += 1
            yield sheet, fact, key if used[key] == 1 else f"{key}-{used[key]}"


def _kind(fact: Fact) -> str:
    """By its venue's words, or else its numbers. An acronym alone doesn't tell, and a wrong guess
    would be printed."""
    if not (venue := fold(first(fact, "venue") or "")):
        return ""
    kind = venue_kind(venue)
    if kind in ("", "book") and (first(fact, "volume") or first(fact, "issue")):
        return "article"
    return kind


def _note(fact: Fact) -> str:
    unordered = "the authors' order is not known" if first(fact, "author_order") else ""
    done = SEPARATOR.join(filter(None, [corrections(fact), unordered]))
    return done[:1].upper() + done[1:]


def _is_year(text: str) -> bool:
    return text.isdecimal() and len(text) <= 4


def _parsed(name: str) -> PersonName | None:
    found = person_names.parse(name)
    return found if found and found.given and found.likeness > 0 else None


def _author(name: str) -> str:
    """In braces, a consortium is not taken for people."""
    if not (found := _parsed(name)):
        return f"{{{_latex(name)}}}"
    return _latex(", ".join(filter(None, [found.surname, found.generation, " ".join(found.given)])))


def _csl_name(name: str) -> dict[str, Any]:
    if not (found := _parsed(name)):
        return {"literal": name}
    suffix = {"suffix": found.generation} if found.generation else {}
    return {"family": found.surname, "given": " ".join(found.given), **suffix}


def _title(title: str) -> str:
    """Braces keep a style from lowering the capitals of names and acronyms."""
    parts = _WORD.split(title)
    return "".join(
        f"{{{part}}}" if at % 2 and any(map(str.isupper, part[at == 1 :])) else _latex(part)
        for at, part in enumerate(parts)
    )


def _latex(text: str) -> str:
    return printable(text).translate(_LATEX)
