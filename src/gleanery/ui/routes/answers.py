"""Saved answers: their tables, rows, evidence, charts and exports."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response
from pydantic import Field, TypeAdapter, ValidationError

from gleanery.api import (
    FORMATS,
    Format,
    Looped,
    Tables,
    UsageError,
    browsing,
    formats,
    is_warning,
    places,
)
from gleanery.ui import charts, overviews, replies
from gleanery.ui.forms import Body, Json
from gleanery.ui.replies import Number
from gleanery.ui.selections import Selection, Test, View
from gleanery.ui.workspace import Space, Workspace

router = APIRouter()

MOST_ROWS = 1_000
LONGEST_NAME = 60
_FILTER = TypeAdapter(tuple[str, Test, str])


class Layout(Body):
    names: dict[str, str] = Field(default_factory=dict)
    hidden: tuple[str, ...] = ()


def _selection(
    q: str = "",
    filter: Annotated[tuple[str, ...], Query()] = (),
    sort: str | None = None,
    descending: bool = False,
) -> Selection:
    try:
        return Selection(q, tuple(map(_FILTER.validate_json, filter)), sort, descending)
    except ValidationError as error:
        raise UsageError(
            f'Write each of the filters {filter!r} as JSON: ["column", "has", "text"].'
        ) from error


Picked = Annotated[Selection, Depends(_selection)]


def _laid_out(layout: Mapping[str, Any], view: View, picked: Selection) -> Selection:
    hidden = layout.get(view.sheet.name, {}).get("hidden", ())
    return replace(picked, hidden=tuple(hidden))


def _described(space: Workspace, id: str, number: int) -> Json:
    return replies.sheet(space.answer(id).view(number).sheet, id, number, space.asked(id).layout)


@router.get("/questions/{id}")
def answer(space: Space, id: str) -> Json:
    every = browsing.described(space.kb.path)
    layout = (next((each for each in every if each.id == id), None) or space.asked(id)).layout
    about = next(each for each in replies.questions(every) if each["id"] == id)
    if not about["saved"]:
        return about | {"tables": [], "notes": [], "warnings": 0, "counts": {}, "formats": []}
    result = space.answer(id).result
    offered = (
        {"name": name, "label": own.label, "one_table": own.one_table}
        | {"needs": "" if own.available else own.needs}
        for name, own in FORMATS.items()
        if name in result.formats
    )
    # The page has a box of its own for the documents that gave no row, and for a site's lists.
    notes = (n for n in result.notes if getattr(n, "code", "") not in ("uncovered", "other-list"))
    return about | {
        "tables": [replies.sheet(sheet, id, n, layout) for n, sheet in enumerate(result.sheets)],
        "notes": list(map(space.worded, notes)),
        "warnings": sum(map(is_warning, result.notes)),
        "counts": result.counts,
        "formats": list(offered),
        "lists": result.report.get("lists", []),
        "has_rounds": isinstance(result, Looped),
        "has_coverage": isinstance(result, Tables),
    }


@router.delete("/questions/{id}")
def forget(space: Space, id: str) -> Json:
    space.forget(id)
    return {}


@router.get("/questions/{id}/tables/{number}/rows")
def rows(
    space: Space,
    id: str,
    number: int,
    picked: Picked,
    offset: Number = 0,
    limit: Annotated[int, Query(ge=0, le=MOST_ROWS)] = 50,
    document: str | None = None,
) -> Json:
    view, layout = space.answer(id).view(number), space.asked(id).layout
    found = view.rows(picked := _laid_out(layout, view, picked))
    if document is not None:
        cited = found.column("documents", lambda fact: tuple(each.doc for each in places(fact)))
        found = found.having(document in own for own in cited)
    offset = replies.last_offset(offset, len(found), limit)
    page = replies.page(map(replies.row, found[offset : offset + limit]), len(found), offset, limit)
    return page | {
        "undated": view.undated(picked),
        "sheet": replies.sheet(view.sheet, id, number, layout),
    }


@router.get("/questions/{id}/tables/{number}/charts")
def table_charts(space: Space, id: str, number: int, picked: Picked) -> Json:
    view = space.answer(id).view(number)
    found = charts.of(view, _laid_out(space.asked(id).layout, view, picked))
    return {"charts": found, "sheet": _described(space, id, number)}


@router.get("/questions/{id}/tables/{number}/patterns")
def table_patterns(space: Space, id: str, number: int) -> Json:
    loaded = space.answer(id)
    found, result = overviews.patterns(loaded.view(number).sheet.facts), loaded.result
    events = result[number] if isinstance(result, Tables) else None
    return {
        "patterns": [vars(each) | {"example": replies.row(each.example)} for each in found],
        "paraphrases": events.paraphrases if events else (),
        "learned": events.learned if events else (),
    }


@router.put("/questions/{id}/tables/{number}/layout")
def set_layout(space: Space, id: str, number: int, layout: Layout) -> Json:
    view = space.answer(id).view(number)
    view.check(layout.names, layout.hidden)
    space.kb.set_layout(id, {**space.asked(id).layout, view.sheet.name: layout.model_dump()})
    return _described(space, id, number)


@router.get("/questions/{id}/export")
def export(
    space: Space,
    id: str,
    format: Format,
    picked: Picked,
    table: int | None = None,
    plain: bool = False,
) -> Response:
    loaded = space.answer(id)
    result = browsing.solid(loaded.result).worded(space.worded)
    if table is not None:
        view = loaded.view(table)
        layout = space.asked(id).layout.get(view.sheet.name, {})
        shown = view.derived(_laid_out(space.asked(id).layout, view, picked))
        result = result.with_sheet(shown, layout.get("names"), plain=plain)
    elif FORMATS[format].one_table and len(loaded.views) > 1:
        raise UsageError(f"{FORMATS[format].label} has room for one table: say which.")
    title = result.sheets[0].name if len(result.sheets) == 1 else space.asked(id).miner
    about = FORMATS[format]
    content = formats.as_file(result.render(format), format)
    return replies.attachment(content, _stem(title) + about.extension, about.media_type)


@router.get("/questions/{id}/recipe")
def recipe(space: Space, id: str) -> Response:
    name = f"{_stem(space.asked(id).title)}.recipe.json"
    return replies.attachment(space.kb.recipe(id), name, "application/json")


def _stem(title: str) -> str:
    return "-".join(re.findall(r"\w+", title))[:LONGEST_NAME] or "gleanery"


@router.get("/items/{id}")
def item(space: Space, id: str, column: str | None = None, limit: Number = 5) -> Json:
    question = id.partition("-")[0]
    number, fact = space.answer(question).item(id)
    return replies.cited(fact, column, limit, space) | {
        "sheet": _described(space, question, number)
    }
