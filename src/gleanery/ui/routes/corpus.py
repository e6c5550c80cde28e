"""What the knowledge base holds."""

import json
from collections.abc import Iterable
from dataclasses import asdict
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query
from pydantic import StringConstraints

from gleanery.api import excerpts
from gleanery.api.views import folded
from gleanery.core.documents import Field
from gleanery.core.errors import GleaneryError
from gleanery.store import browsing, database
from gleanery.ui import shapes, uploads
from gleanery.ui.shapes import Json, Number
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
        "questions": shapes.questions(space.kb.questions()),
        "corrections": len(space.kb.corrections.list()),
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
        if (source.reason or not unread) and wanted in folded(space.short(source.name))
    ]
    offset = shapes.last_offset(offset, len(found), limit)
    items = (
        asdict(source) | {"label": space.short(source.name), "reason": space.plain(source.reason)}
        for source in found[offset : offset + limit]
    )
    return shapes.page(items, len(found), offset, limit)


@router.get("/documents")
def documents(space: Space, offset: Number = 0, limit: Number = 50) -> Json:
    with database.connect(space.kb.path) as db:
        found, total = browsing.documents(db, offset, limit)
    return shapes.page((shapes.listed(each, space) for each in found), total, offset, limit)


@router.get("/search")
def search(space: Space, q: str) -> Json:
    found = space.kb.search(q, limit=HITS)
    hits = []
    for hit in found:
        place, length = hit.passage, len(hit.passage.quote)
        pieces = excerpts.pieces(place.quote, 0, length, hit.marks)
        hits.append(
            {"doc": place.doc, "field": place.field, "date": hit.date}
            | {"title": shapes.title(hit.title, place.doc), "context": [(place.start, place.end)]}
            | {"marks": [(place.start + start, place.start + end) for start, end in hit.marks]}
            | {"excerpt": excerpts.Excerpt(0, length, length, place.page, pieces)}
        )
    return {"hits": hits, "total": found.total, "notes": list(map(space.plain, found.notes))}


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
        **{"id": found.id, "title": shapes.title(found.title, found.id), "date": found.date},
        **{"source": space.short(found.source), "has_page": bool(found.page), "excerpt": excerpt},
        "fields": {name: _text(value) for name, value in found.fields.items()},
    }


def _spans(written: Iterable[str]) -> list[excerpts.Span]:
    return [(int(start), int(end)) for start, end in (span.split("-") for span in written)]


def _text(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return text[:LONGEST_FIELD] + "…" * (len(text) > LONGEST_FIELD)
