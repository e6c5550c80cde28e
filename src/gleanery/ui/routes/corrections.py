"""Making, listing and undoing corrections, and the review queue."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi import Body as InBody
from pydantic import Field

from gleanery.api import Correction, Evidence
from gleanery.ui import replies
from gleanery.ui.forms import Body, Json
from gleanery.ui.replies import Number
from gleanery.ui.workspace import Space, Workspace

if TYPE_CHECKING:
    from gleanery.api.reviewing import Doubt

router = APIRouter()

Cells = dict[str, list[str | Evidence]]
PASSAGES = 3


class Verdict(Body):
    action: Literal["accept", "reject"]
    item: str
    column: str | None = None
    value: str | None = None


class Edit(Body):
    action: Literal["edit"]
    item: str
    cells: Cells
    value: str | None = None


class NewValue(Body):
    action: Literal["add_value"]
    item: str
    column: str
    value: str | Evidence


class NewItem(Body):
    action: Literal["add"]
    question: str
    table: str
    cells: Cells


class BadPattern(Body):
    action: Literal["reject_pattern"]
    question: str
    table: str
    pattern: str
    fuller: bool = False


class Merge(Body):
    action: Literal["merge"]
    name: str
    into: str


class Rename(Body):
    action: Literal["rename"]
    name: str
    new_name: str


class Split(Body):
    action: Literal["split"]
    name: str
    new_name: str
    aliases: tuple[str, ...] = ()
    documents: tuple[str, ...] = ()
    quotes: tuple[str, ...] = ()


Asked = Annotated[
    Verdict | Edit | NewValue | NewItem | BadPattern | Merge | Rename | Split,
    Field(discriminator="action"),
]


@router.post("/corrections")
def correct(space: Space, asked: Annotated[Asked, InBody()]) -> Json:
    own = space.corrections
    match asked:
        case Verdict():
            judge = own.accept if asked.action == "accept" else own.reject
            made = judge(asked.item, asked.column, asked.value)
        case Edit():
            made = own.edit(asked.item, asked.cells, old=asked.value)
        case NewValue():
            made = own.add_value(asked.item, asked.column, [asked.value])
        case NewItem():
            made = own.add(asked.table, asked.cells, question=asked.question)
        case BadPattern():
            made = own.reject_pattern(
                asked.table, asked.pattern, question=asked.question, fuller=asked.fuller
            )
        case Merge():
            made = own.merge(asked.name, asked.into)
        case Rename():
            made = own.rename(asked.name, asked.new_name)
        case Split():
            parts = {"aliases": asked.aliases, "documents": asked.documents, "quotes": asked.quotes}
            made = own.split(asked.name, asked.new_name, **parts)
    return {"made": _listed(space, [made])}


@router.get("/corrections")
def corrections(space: Space) -> list[Json]:
    return _listed(space, space.corrections.list(check=True))


@router.delete("/corrections/{id}")
def undo(space: Space, id: int) -> Json:
    return {"undone": _listed(space, space.corrections.undo(id))}


@router.get("/corrections/export")
def export_corrections(space: Space) -> Response:
    return replies.attachment(space.corrections.render(), "corrections.json", "application/json")


@router.post("/corrections/import")
def import_corrections(space: Space, upload: Annotated[str, InBody(embed=True)]) -> Json:
    try:
        return {"made": _listed(space, space.corrections.read(space.uploads.only(upload)))}
    finally:
        space.uploads.discard(upload)


@router.get("/review")
def review(
    space: Space,
    question: str | None = None,
    skip: Number = 0,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> list[Json]:
    doubts = space.kb.review(question and space.asked(question).id, skip + limit)[skip:]
    return [_card(space, doubt) for doubt in doubts]


@router.get("/sample")
def sample(
    space: Space,
    question: str,
    table: str | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> Json:
    found = space.kb.sample(space.asked(question).id, table, limit)
    return {
        "precision": asdict(found.precision),
        "recall": found.recall and asdict(found.recall),
        "sample": [_card(space, doubt) for doubt in found],
        "notes": list(map(space.worded, found.notes)),
    }


def _card(space: Workspace, doubt: "Doubt") -> Json:
    sheets = {view.sheet.name: view.sheet for view in space.answer(doubt.question).views}
    # A table whose rows are all doubtful is not among its answer's.
    own = sheets.setdefault(doubt.table, doubt.sheet)
    layout = space.asked(doubt.question).layout
    sheet = replies.sheet(own, doubt.question, list(sheets).index(doubt.table), layout)
    about = {"sheet": sheet, "like": doubt.like, "hidden": not doubt.shown}
    about["passage"] = doubt.passage
    return replies.cited(doubt.fact, None, PASSAGES, space) | about


def _listed(space: Workspace, corrections: Iterable[Correction]) -> list[Json]:
    return [
        {"id": c.id, "action": c.action, "kind": c.kind, "made": c.made, "text": str(c)}
        | {"name": next(iter(c.new.get("name", ())), None) if c.kind == "entity" else None}
        | {"notes": list(map(space.worded, c.notes))}
        for c in corrections
    ]
