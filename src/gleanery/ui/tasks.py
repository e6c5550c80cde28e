"""What a job can be asked to do. Each task is one call to the library."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, create_model

from gleanery.api import (
    AddOptions,
    Answer,
    Command,
    KnowledgeBase,
    Miner,
    UsageError,
    addresses,
    browsing,
    is_warning,
    joined,
    options,
    problems,
    questions,
    registry,
)
from gleanery.ui import added_columns, forms, layouts
from gleanery.ui.forms import Address, Body, Json
from gleanery.ui.messages import PageWording
from gleanery.ui.uploads import Keeping, Uploads

MOST_PROBLEMS = 5
MOST_CHANGES = 500
TOPICS = 9


class Task(Body):
    kind: str
    gives_way: ClassVar[bool] = False
    """Whether the next job cancels it, as nobody is waiting for it."""

    def title(self) -> str:
        raise NotImplementedError

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        raise NotImplementedError

    def check(self, kb: KnowledgeBase) -> None:
        """Refuse a mistake at once, while the form that made it is still open."""

    def batches(self) -> dict[str, Keeping | None]:
        """The uploads that it uses up, each with how it is kept among the documents, if it is."""
        return {}


class Declared(Task):
    """Runs a miner, or one of its tasks. Each has a subclass with its options as fields."""

    declaration: ClassVar[Command[Any, Any]]
    like: str | None = None
    """An earlier question, whose layout it takes, and the options that no form has."""
    keep: list[str] = []
    """The fields for uploads in which it takes that question's files."""

    def title(self) -> str:
        own = (
            c.name for _, c in forms.controls(self.declaration.options) if c.widget == "addresses"
        )
        named = _named(address for name in own for address in getattr(self, name) or ())
        return self.declaration.doing(self.model_dump() | {"sources": named})

    def check(self, kb: KnowledgeBase) -> None:
        def stand_in(widget: options.Widget, batch: str) -> list[Path] | Path:
            return Path(batch) if widget == "file" else [Path(batch)]

        options.make(self.declaration.options, self._given(kb, stand_in))

    def _given(self, kb: KnowledgeBase, upload: forms.Upload) -> Json:
        asked = questions.restored(kb.path, self.like)[0] if self.like else None
        if asked and asked.miner != self.kind:
            raise UsageError(f"“{asked.title}” is a question of another kind.")
        earlier = asked.asked if asked else {}
        return forms.given_like(self.declaration.options, self, upload, earlier, self.keep)

    def batches(self) -> dict[str, Keeping | None]:
        return {
            batch: "whole" if control.widget == "folder" else None
            for _, control in forms.controls(self.declaration.options)
            if control.widget in forms.UPLOADS
            and (batch := getattr(self, control.name)) is not None
        }

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        def upload(widget: options.Widget, batch: str) -> list[Path] | Path:
            if widget == "folder":
                return uploads.keep(batch, "whole")
            if widget == "files":  # A rerun reads them again.
                return list(map(uploads.keep_input, uploads.files(batch)))
            return uploads.only(batch)

        command = self.declaration
        earlier = layouts.by_place(kb, self.like) if self.like else {}
        outcome = kb.ask(command.command, **self._given(kb, upload))
        if isinstance(command, Miner):
            return _answered(outcome, kb, earlier)
        return asdict(outcome) | {"notes": _worded(outcome.notes, kb)}


def _declared(command: Command[Any, Any]) -> type[Declared]:
    own = {"kind": (Literal[command.name], ...), **forms.fields(command.options)}
    model: type[Declared] = create_model(command.name.title(), __base__=Declared, **own)
    model.declaration = command
    return model


_Reading: Any = create_model("Reading", __base__=Task, **forms.fields(AddOptions))


class Add(_Reading):  # type: ignore[misc]
    kind: Literal["add"]
    addresses: list[Address] = []
    upload: str | None = None
    replace: bool = False

    def title(self) -> str:
        return f"Adding {_named(self.addresses) or 'documents'}"

    def batches(self) -> dict[str, Keeping]:
        return {} if self.upload is None else {self.upload: "replace" if self.replace else "beside"}

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        if not (self.addresses or self.upload):
            raise UsageError("Give a site's address, or choose some files.")
        places = [place for each in self.batches().items() for place in uploads.keep(*each)]
        how = forms.given(AddOptions, self, lambda widget, batch: [])
        report = kb.add(*self.addresses, *places, sync=self.replace, **how)
        notes = [*problems.brief(report.problems, MOST_PROBLEMS), *report.notes]
        counts = {name: getattr(report, name) for name in ("added", "replaced", "unchanged")}
        lost = {"removed": report.removed, "unread": len(report.problems)}
        return counts | lost | {"notes": _worded(notes, kb)}


class Remove(Task):
    kind: Literal["remove"]
    names: Annotated[list[str], Field(min_length=1)]
    unread: bool = False
    """Whether only to take the sources off the list of what was not read."""

    def title(self) -> str:
        return "Clearing the list" if self.unread else "Removing documents"

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        if self.unread:
            browsing.dismiss(kb.path, self.names)
            return {"removed": 0, "notes": []}
        older = browsing.older_sources(kb.path)
        removed = kb.remove(*self.names)
        if older:  # Their uploads are known only by their folder.
            used = browsing.sources_in_use(kb.path)
            uploads.delete_unused(map(Path, set(older).difference(used)), used)
        quoting = {
            "corrections": removed.corrections,
            "model": any(n.code == "erased-quoting-model" for n in removed.notes),
        }
        return {"removed": int(removed), "quoting": quoting, "notes": _worded(removed.notes, kb)}


class Topics(Task):
    kind: Literal["topics"]
    gives_way = True

    def title(self) -> str:
        return "Looking for topics"

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        found = kb.topics(TOPICS)
        topics = [{"query": t.query, "events": t.events, "quote": t.evidence.quote} for t in found]
        return {"topics": topics, "notes": _worded(found.notes, kb)}


class Columns(Task):
    """Asks an event question with other added columns. The answer takes the old one's place."""

    kind: Literal["columns"]
    question: str
    add: forms.Columns = []
    remove: list[str] = []

    def title(self) -> str:
        return "Filling in the column" if self.add else "Removing the column"

    def check(self, kb: KnowledgeBase) -> None:
        added_columns.changed(kb, self.question, self.add, self.remove)

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        columns = added_columns.changed(kb, self.question, self.add, self.remove)
        result = _answered(found := kb.rerun(self.question, add_columns=columns), kb, {})
        # The user may have renamed or hidden a column meanwhile.
        old, _, _ = questions.restored(kb.path, self.question)
        kb.set_layout(found.id, added_columns.layout(old, self.remove))
        if found.id != old.id:
            kb.forget(old.id)
        return result | {"replaces": old.id, "removed": self.remove}


class Rerun(Task):
    kind: Literal["rerun"]
    question: str
    without: list[str] | None = None
    fetch: bool = False
    list: int | None = None

    def title(self) -> str:
        return "Asking again"

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        earlier = {} if self.list else layouts.by_place(kb, self.question)
        found = kb.rerun(self.question, fetch=self.fetch, without=self.without, list=self.list)
        return _answered(found, kb, earlier)


class Learn(Task):
    kind: Literal["learn"]
    question: str

    def title(self) -> str:
        return "Learning from your corrections"

    def run(self, kb: KnowledgeBase, uploads: Uploads) -> Json:
        earlier = layouts.by_place(kb, self.question)
        found = kb.learn(self.question)
        layouts.carry(kb, earlier, found.id, kb.answer(found.id).sheets)
        return {
            "question": found.id,
            "finished": next(each.finished for each in kb.questions() if each.id == found.id),
            "summary": found.summary,
            "changes": list(map(found.plain, found.items[:MOST_CHANGES])),
            "total": len(found),
            "notes": _worded(found.notes, kb),
        }


_NAMED = [_declared(command) for _, command in registry.commands().values() if command.name]
AnyTask: Any = Annotated[
    reduce(or_, [Add, Remove, Topics, Columns, Rerun, Learn, *_NAMED]), Field(discriminator="kind")
]


def _answered(answer: Answer, kb: KnowledgeBase, earlier: Mapping[str | int, Any]) -> Json:
    """A question about no documents is not saved, and its notes say why."""
    if not answer.id:
        raise UsageError(joined(answer.notes))
    layouts.carry(kb, earlier, answer.id, answer.sheets)
    notes = _worded(answer.notes, kb)
    return {"question": answer.id, "notes": notes, "warnings": sum(map(is_warning, answer.notes))}


def _named(given: Iterable[str]) -> str:
    return ", ".join(map(addresses.without_credentials, given))


def _worded(notes: Iterable[str], kb: KnowledgeBase) -> list[str]:
    return list(map(PageWording(kb.path), notes))
