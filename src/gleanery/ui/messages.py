"""Notes and errors as the page words them."""

import os
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from gleanery.api import AddOptions, Miner, Note, Wording, options, registry
from gleanery.ui.uploads import Uploads

_PLACES = {
    "add": "the Documents page",
    "status": "the Documents page",
    "remove": "“Remove” on the Documents page",
    "topics": "the Ask page",
    "questions": "the sidebar",
    "questions_rerun": "“Ask again”",
    "show": "its page",
    "correct_rename": "“Rename” on its page",
    "corrections": "the Corrections page",
    "corrections_undo": "“Undo” on the Corrections page",
    "corrections_export": "“Export” on the Corrections page",
    "relations_forget": "“Forget the training”",
}
"""Where the page does what a command does. A declared command is found by its form."""
_LABELS = {
    ("explain", ""): "How it was found",
    ("day_first", "off"): "Month first",
    ("seeds", ""): "Known members",  # Only a site's notes name it.
    ("without", ""): "without",  # Only a request has this field.
}
_TEMPLATES = {
    "more-passages": "More passages that match: {count:,} (add a word to narrow the search).",
    "no-documents": "The knowledge base has no documents. Add some on the Documents page.",
    "other-list": "The site has another list, of about {rows:,} rows: {first}…",
    "no-query": "Fill in {option.query}.",
    "uncovered": "{statement}.",
}
_KINDS = {
    "a valid integer": "a whole number",
    "a valid string": "text",
    "a valid boolean": "true or false",
    "a valid ": "a ",
    "greater than or equal to": "at least",
    "less than or equal to": "at most",
}
"""The validator's words, and a reader's."""


class PageWording(Wording):
    """Names the page's controls, and leaves out the server's folder before an upload's name."""

    def __init__(self, knowledge_base: Path) -> None:
        folder, step = Uploads(knowledge_base).folder, re.escape(os.sep)
        inner = rf"(?:\.(?:incoming|inputs){step}[0-9a-f]+{step})?"
        outer = rf"(?:{re.escape(str(folder))}{step}|\b{re.escape(folder.name)}/)"
        self._folders = re.compile(outer + inner)

    def __call__(self, message: str | BaseException) -> str:
        return self._folders.sub("", super().__call__(message))

    def template(self, note: Note) -> str:
        return _TEMPLATES.get(note.code, note.template)

    def option(self, name: str, value: str) -> str:
        if label := _LABELS.get((name, value)):
            return f"“{label}”"
        if not (label := _labels().get(name)):
            return f"--{name}"  # One that the server was started with.
        if value in ("", "on", "off"):
            return f"“{label}” unticked" if value == "off" else f"“{label}”"
        return f"a “{label}” of {value}"

    def action(self, name: str, argument: str) -> str:
        _, command = registry.commands().get(name.replace("_", " "), (None, None))
        label = command and (command.button if isinstance(command, Miner) else command.label)
        return (
            _PLACES.get(name) or (label and f"“{label}”") or f"`gleanery {name.replace('_', ' ')}`"
        )


def invalid(error: Mapping[str, Any]) -> str:
    """Words what the validation of a request found, by the label of its field."""
    kind, details = error["type"], error.get("ctx", {})
    names = [part for part in error["loc"][1:] if isinstance(part, str)]
    if kind == "value_error":
        return str(details["error"])
    if kind.startswith("union_tag"):
        field, known = details["discriminator"].strip("'"), details.get("expected_tags")
        return f"“{field}” must be one of {known}." if known else f"Give the “{field}”."
    if not names:
        return "The request must be a JSON object."
    if kind == "extra_forbidden":
        return f"There is no field “{names[-1]}”."
    name = next((name for name in reversed(names) if name.isidentifier()), names[-1])
    label = _labels().get(name, name) if error["loc"][0] == "body" else name
    if kind == "missing":
        return f"Fill in “{label}”."
    start, must, rest = error["msg"].partition(" should ")
    if start != "Input":
        return f"“{label}” can't be used: {error['msg']}."
    wanted = rest.partition(", unable")[0].partition(", got")[0]
    for technical, plain in _KINDS.items():
        wanted = wanted.replace(technical, plain)
    return f"“{label}”{must}{wanted}."


@cache
def _labels() -> dict[str, str]:
    """By the names of options and of controls. Of namesakes, the first miner's option counts."""
    classes = [*(command.options for _, command in registry.commands().values()), AddOptions]
    every = [each for own in classes for each in options.flattened(own) if each.controls][::-1]
    own = {control.name: control.label for each in every for control in each.controls}
    return own | {each.name: each.controls[0].label for each in every}
