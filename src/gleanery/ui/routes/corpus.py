"""What the knowledge base holds."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import StringConstraints

from gleanery.api import AddOptions, Field, GleaneryError, browsing, registry
from gleanery.ui import excerpts, forms, replies, uploads
from gleanery.ui.forms import Json
from gleanery.ui.replies import Number
from gleanery.ui.selections import folded
from gleanery.ui.workspace import Space

router = APIRouter()

Spans = Annotated[
    tuple[Annotated[str, StringConstraints(pattern=r"^[0-9]{1,10}-[0-9]{1,10}$")], ...],
    Query(max_length=100),
]
HITS = 30
MARGIN = 4_000
"""Characters on each side of the cited words: a short article is shown whole."""
LONGEST_FIELD = 300


@router.get("/overview")
def overview(space: Space) -> Json:
    status = space.kb.status()
    own = ("documents", "other_language", "undated", "first_date", "last_date", "fields")
    return {name: getattr(status, name) for name in (*own, "queries", "has_model")} | {
        "name": space.kb.path.name,
        "sources": len(status.sources),
        "unread": sum(bool(source.reason) for source in status.sources),
        "questions": replies.questions(browsing.described(space.kb.path)),
        "corrections": status.corrections,
        "miners": list(map(forms.form, registry.miners().values())),
        "adding": forms.described(AddOptions),
        "topics": space.topics(),
        "most_upload_bytes": uploads.MOST_BYTES,
    }


@router.get("/sources")
def sources(
    space: Space, q: str = "", unread: bool = False, offset: Number = 0, limit: Number = 50
) -> Json:
    wanted = folded(q.strip())
    found = [
        source
        for source in space.kb.status().sources
        if (source.reason or not unread) and wanted in folded(space.worded(source.name))
    ]
    offset = replies.last_offset(offset, len(found), limit)
    items = (
        asdict(source) | {"label": space.worded(source.name), "reason": space.worded(source.reason)}
        for source in found[offset : offset + limit]
    )
    return replies.page(items, len(found), offset, limit)


@router.get("/documents")
def documents(space: Space, offset: Number = 0, limit: Number = 50) -> Json:
    found, total = browsing.documents(space.kb.path, offset, limit)
    return replies.page((replies.listed(each, space) for each in found), total, offset, limit)


@router.get("/search")
def search(space: Space, q: str) -> Json:
    found = space.kb.search(q, limit=HITS)
    hits = []
    for hit in found:
        place, length = hit.passage, len(hit.passage.quote)
        pieces = excerpts.pieces(place.quote, 0, length, hit.marks)
        hits.append(
            {"doc": place.doc, "field": place.field, "date": hit.date}
            | {"title": replies.title(hit.title, place.doc), "context": [(place.start, place.end)]}
            | {"marks": [(place.start + start, place.start + end) for start, end in hit.marks]}
            | {"excerpt": excerpts.Excerpt(0, length, length, place.page, pieces)}
        )
    return {"hits": hits, "total": found.total, "notes": list(map(space.worded, found.notes))}


@router.get("/document")
def document(
    space: Space,
    id: str,
    field: Field = "text",
    mark: Spans = (),
    context: Spans = (),
    start: Number = 0,
    end: Annotated[int | None, Query(ge=0)] = None,
) -> Json:
    try:
        found = space.kb.document(id)
    except GleaneryError as error:
        raise HTTPException(404, f"{error} It may have been removed.") from error
    marks, sentences = _spans(mark), _spans(context)
    if end is None and (marks or sentences):
        excerpt = excerpts.around(found, field, marks, sentences, MARGIN)
    else:
        last = start + excerpts.MOST_CHARACTERS if end is None else end
        excerpt = excerpts.between(found, field, start, last, marks, sentences)
    return {
        **{"id": found.id, "title": replies.title(found.title, found.id), "date": found.date},
        **{"source": space.worded(found.source), "has_page": bool(found.page), "excerpt": excerpt},
        "fields": {name: _text(value) for name, value in found.fields.items()},
    }


def _spans(written: Iterable[str]) -> list[excerpts.Span]:
    return [(int(start), int(end)) for start, end in (span.split("-") for span in written)]


def _text(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return f"{text[:LONGEST_FIELD]}…" if len(text) > LONGEST_FIELD else text
