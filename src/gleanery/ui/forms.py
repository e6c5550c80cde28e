"""Declared options as a web form's controls, as a request's fields, and back as values."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, create_model

from gleanery.api import Command, Crawled, Miner, UsageError, addresses, options

Json = dict[str, Any]
Upload = Callable[[options.Widget, str], list[Path] | Path]
"""Gives the files of an upload, by the kind of its control and its id."""


def _web_address(text: str) -> str:
    """The library would read anything else as a path on the server."""
    text = addresses.with_scheme(text.strip())
    if not (addresses.is_address(text) and addresses.requested(text)):
        shown = addresses.without_credentials(text)
        raise ValueError(f"{shown!r} is not a web address. Write it like https://example.org/")
    return text


Address = Annotated[str, AfterValidator(_web_address)]
Columns = list[str] | dict[str, str | None]
"""Each `name` or `name=question`, or the questions by name."""
UPLOADS = ("file", "files", "folder")
"""The controls whose value is an upload's id."""
_TYPES: Mapping[options.Widget, Any] = {
    "lines": list[str],
    "filters": list[str],
    "count": Annotated[int, Field(ge=1)],
    "share": Annotated[float, Field(ge=0, le=1)],
    "number": float,
    "tick": bool,
    "addresses": list[Address],
    "columns": Columns,
    "examples": list[dict[str, str]],
}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


def controls(declared: type[Any]) -> Iterator[tuple[options.Option, options.Control]]:
    return ((each, own) for each in options.presented(declared) for own in each.controls)


@cache
def described(declared: Any) -> list[Json]:
    """The controls of a class of options, for the page to draw."""
    return [
        asdict(control)
        | {"section": option.section, "required": option.required and not option.split}
        | {"leads": option.positional and control.widget == "text"}
        | {"default": option.default if isinstance(option.default, int | float) else None}
        | {"members": described(option.form.typed) if control.widget == "group" else []}
        for option, control in controls(declared)
    ]


def form(command: Command[Any, Any]) -> Json:
    return {
        "name": command.name,
        "label": command.label or command.name.title(),
        "button": command.button or "Run",
        "controls": described(cast(Any, command.options)),
        "about": command.about or command.help.partition("\n")[0],
        "crawls": issubclass(command.options, Crawled),
        "tasks": [form(task) for task in command.tasks if task.name]
        if isinstance(command, Miner)
        else [],
    }


def fields(declared: type[Any]) -> dict[str, Any]:
    """For a model of a request."""
    found: dict[str, Any] = {}
    for option, control in controls(declared):
        typed = _TYPES.get(control.widget, str)
        if control.widget == "group":
            group = option.form.typed
            typed = create_model(group.__name__, __base__=Body, **fields(group))
        elif control.choices:
            typed = list[Literal[tuple(map(str.lower, control.choices))]]  # type: ignore[misc]
        found[control.name] = (
            (typed, ...) if option.required and not option.split else (typed | None, None)
        )
    return found


def given(
    declared: type[Any], body: BaseModel, upload: Upload, kept: Mapping[str, Any] | None = None
) -> Json:
    """A request's values as the library takes them. `kept` has some controls' earlier files."""
    found = {}
    for option in (each for each in options.declared(declared) if each.controls):
        values: list[Any] = [
            upload(control.widget, value) if control.widget in UPLOADS else value
            for control in option.controls
            if (value := getattr(body, control.name)) not in (None, [])
        ]
        values += [kept[own.name] for own in option.controls if kept and own.name in kept]
        ways = " or ".join(f"“{control.label}”" for control in option.controls)
        if not values:
            if option.required:
                raise UsageError(f"Fill in {ways}.")
        elif option.form.widget == "group":
            found[option.name] = option.form.typed(**given(option.form.typed, values[0], upload))
        elif option.split and option.form.typed == list[str]:
            found[option.name] = [item for value in values for item in value]
        elif len(values) > 1:
            raise UsageError(f"Fill in {ways}, but not both.")
        else:
            found[option.name] = values[0]
    return found


def given_like(
    declared: type[Any],
    body: BaseModel,
    upload: Upload,
    asked: Mapping[str, Any],
    keep: Collection[str],
) -> Json:
    """The same, with what a saved question has and no form shows, and its files in `keep`."""
    files = {name: own for name, own in refilled(declared, asked)[1].items() if name in keep}
    if unknown := sorted(set(keep) - files.keys()):
        raise UsageError(f"The earlier question has no file as {unknown[0]!r}. Choose it again.")
    carried = {}
    for option in options.declared(declared):
        value = asked.get(option.name)
        if option.holder and option.name in files:
            del files[option.name]
            carried[option.holder] = asked[option.holder]
        elif option.is_adjustable and not option.controls and value and all(value):
            carried[option.name] = value
    return carried | given(declared, body, upload, files)


def refilled(declared: type[Any], asked: Mapping[str, Any]) -> tuple[Json, dict[str, list[str]]]:
    """The controls' values for a saved question, and the files of those that take uploads."""
    values: Json = {}
    files: dict[str, list[str]] = {}
    for option in (each for each in options.declared(declared) if each.controls):
        value = asked.get(option.name)
        # A knowledge base from elsewhere might hold an option that is never saved.
        if value is None or value == [] or (option.keeping == "no" and not option.holder):
            continue
        typed = next((own for own in option.controls if own.widget not in UPLOADS), None)
        chosen = next((own for own in option.controls if own.widget in UPLOADS), None)
        if not typed:
            if option.holder:
                files[option.name] = [f"The earlier {option.label.lower().partition(' (')[0]}"]
        elif typed.widget == "group":
            usual = options.to_plain(option.default)
            changed = {n: own for n, own in value.items() if own != usual.get(n)}
            values[typed.name] = refilled(option.form.typed, changed)[0]
        elif typed.widget == "filters":
            values[typed.name] = list(map("=".join, value))
        elif chosen and typed.widget in ("addresses", "choices"):
            choices = list(map(str.lower, typed.choices))
            own = [v for v in value if v and (v in choices if choices else addresses.is_address(v))]
            values |= {typed.name: own} if own else {}
            if paths := [v for v in value if v and v not in own]:
                files[chosen.name] = paths
        else:
            values[typed.name] = value
    return values, files
