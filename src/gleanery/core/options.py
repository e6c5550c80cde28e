"""Options, declared once as the fields of a dataclass.

The Python call, the command's flags, the web form and the JSON API all follow from them.
"""

import codecs
import inspect
import os
from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from functools import cache
from typing import Any, Literal, TypeVar, cast

from gleanery.core import arguments
from gleanery.core.errors import UsageError
from gleanery.core.notes import Note, as_note

Options = TypeVar("Options")
Widget = Literal[
    "text",
    "lines",
    "count",
    "share",
    "number",
    "tick",
    "choices",
    "filters",
    "addresses",
    "columns",
    "examples",
    "file",
    "files",
    "folder",
    "group",
]
Retention = Literal["id", "id unless default", "saved", "no"]
"""Whether an option is part of its question's id, is only saved with it, or is used just once.
One that a released miner gains is `id unless default`, so that saved questions keep their ids."""


def _unchanged(value: Any) -> Any:
    return value


@dataclass(frozen=True)
class Form:
    """A kind of value that options take."""

    check: Callable[[str, Any], Any]
    """From an option's name and what a caller gave to the value. Raises `UsageError`."""
    widget: Widget
    typed: Any = str
    """What the command line makes of the user's words. A dataclass is a group of options."""
    metavar: str = ""
    plain: Callable[[Any], Any] = _unchanged
    """Gives the value as it is saved, in JSON."""
    from_shell: Callable[[Any], Any] = _unchanged
    """Gives what a Python caller would have, from what the command line made."""

    @property
    def names_files(self) -> bool:
        return self.widget in ("file", "files", "addresses")


@dataclass(frozen=True)
class Control:
    """A field of a web form, and of the JSON API's task."""

    name: str
    widget: Widget
    label: str
    hint: str = ""
    placeholder: str = ""
    choices: tuple[str, ...] = ()
    """Their values are these in lower case."""
    excludes: str = ""
    """Another tick, which ticking this one clears."""


@dataclass(frozen=True)
class Option:
    form: Form
    help: str
    """For the command line, which lacks an option that has none."""
    label: str = ""
    """Of its control in a web form, which lacks an option that has none."""
    hint: str = ""
    placeholder: str = ""
    section: str = "More options"
    """The heading that its controls are folded under. Empty for those that are always in view."""
    split: tuple[Control, ...] = ()
    """The controls, if there are several ways to give it."""
    excludes: str = ""
    flag: str = ""
    """Where the command line's word for it is not its name."""
    metavar: str = ""
    positional: bool = False
    keeping: Retention = "id"
    told: str = ""
    """How a list of questions tells its value, where that sets one apart: "at most {:,} rows"."""
    holder: str = ""
    """The field that keeps what was read from its file, which may be given in the file's place."""
    name: str = ""
    default: Any = None

    @property
    def required(self) -> bool:
        return self.default is MISSING

    @property
    def is_adjustable(self) -> bool:
        """Whether a saved question can gain or lose it, and stay the same question."""
        return self.keeping == "saved" and not self.required

    def check(self, given: object) -> Any:
        """Its value. A mistake is told under the name that each interface has for the option."""
        try:
            return self.form.check(self.name, given)
        except UsageError as error:
            note = as_note(error)
            if note.code != arguments.WRONG or note.parameters["name"] != self.name:
                raise
            template = f"{{option.{self.name}}} is {{given}}; it must be {{wanted}}."
            raise UsageError(Note(note.code, template, **note.parameters)) from None

    @property
    def controls(self) -> tuple[Control, ...]:
        own = Control(self.name, self.form.widget, self.label, self.hint, self.placeholder)
        own = replace(own, excludes=self.excludes)
        return self.split or ((own,) if self.label else ())


def option(default: object, form: Form, help: str, label: str = "", **details: Any) -> Any:
    """A dataclass field that is an `Option`. With the default `REQUIRED` it has none."""
    return field(default=default, metadata={"option": Option(form, help, label, **details)})


def declared(options: type[Any]) -> list[Option]:
    """The options among a dataclass's fields."""
    return list(_declared(cast(Any, options)))


@cache
def _declared(options: Any) -> list[Option]:
    return [
        replace(each.metadata["option"], name=each.name, default=each.default)
        for each in fields(options)
        if "option" in each.metadata
    ]


def presented(options: type[Any]) -> list[Option]:
    """In the order for a user: the positional one, the class's own, and the inherited."""
    own = inspect.get_annotations(options)
    return sorted(declared(options), key=lambda each: (not each.positional, each.name not in own))


def flattened(options: type[Any]) -> list[Option]:
    """As presented, with the members of each group in its place."""
    return [
        member
        for each in presented(options)
        for member in (flattened(each.form.typed) if each.form.widget == "group" else [each])
    ]


def checked(options: type[Any], given: Mapping[str, object]) -> dict[str, Any]:
    """The values of the options that a caller gave. None stands for the default."""
    known = {each.name: each for each in declared(options)}
    if unknown := sorted(given.keys() - known.keys()):
        raise UsageError(f"There is no option `{unknown[0]}`. The options are: {', '.join(known)}.")
    return {
        name: known[name].check(value)
        for name, value in given.items()
        if value is not None or known[name].required
    }


def make(options: type[Options], given: Mapping[str, object]) -> Options:
    """Raises `UsageError` for a mistake."""
    lacking = {each.name: None for each in declared(options) if each.required}
    holders = {each.holder for each in declared(options) if each.holder}
    held = {name: _frozen(value) for name, value in given.items() if name in holders}
    others = {name: value for name, value in given.items() if name not in holders}
    return options(**held, **checked(options, {**lacking, **others}))


def to_plain(options: Any) -> dict[str, Any]:
    """What is saved with a question: the options that are kept, and the other fields."""
    known = {each.name: each for each in declared(type(options))}
    values = {each.name: getattr(options, each.name) for each in fields(options)}
    return {
        name: known[name].form.plain(value) if name in known else value
        for name, value in values.items()
        if name not in known or known[name].keeping != "no"
    }


def from_plain(options: type[Options], plain: Mapping[str, Any]) -> Options:
    """Those of a saved question. An option that is newer than the question has its default."""
    dropped = {each.name for each in declared(options) if each.keeping == "no"}
    names = {each.name for each in fields(options)} - dropped  # type: ignore[arg-type]
    values = {name: _frozen(value) for name, value in plain.items() if name in names}
    for each in declared(options):
        if each.form.widget == "group" and each.name in values:
            values[each.name] = from_plain(each.form.typed, plain[each.name])
    return options(**values)


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _words(name: str, given: object) -> str:
    return " ".join(arguments.texts(name, given))


def _texts(name: str, given: object) -> tuple[str, ...]:
    return tuple(arguments.texts(name, given))


def _file(name: str, given: object) -> str:
    if not isinstance(given, str | os.PathLike):
        raise arguments.wrong(name, given, "a file's name")
    return str(os.fspath(given))


def _encoding(name: str, given: object) -> str:
    try:
        b"a".decode(written := arguments.text(name, given), "replace")
    except (LookupError, ValueError):
        raise arguments.wrong(name, given, "an encoding, such as utf-8 or mac-roman") from None
    return codecs.lookup(written).name


def as_given(name: str, given: object) -> object:
    """The check of a value that its own class, or its miner, checks."""
    return given


REQUIRED = MISSING
TEXT = Form(arguments.text, "text", metavar="TEXT")
WORDS = Form(_words, "text", list[str], "QUERY")
TEXTS = Form(_texts, "lines", list[str], "NAME")
SWITCH = Form(lambda name, given: bool(given), "tick", bool)
COUNT = Form(arguments.positive, "count", int, "N")
SHARE = Form(arguments.share, "share", float, "P")
NUMBER = Form(arguments.number, "number", float, "N")
FILE = Form(_file, "file", metavar="FILE")
ENCODING = Form(_encoding, "text", metavar="NAME")


@dataclass(frozen=True, kw_only=True)
class Encoded:
    """The options of a call that reads the user's files."""

    encoding: str | None = option(
        None,
        ENCODING,
        "The encoding of the files that are not Unicode, such as windows-1252 or mac-roman.",
        "Encoding",
        hint="Of files that are not Unicode. Name it if accents come out wrong.",
        placeholder="windows-1252",
        keeping="no",
    )
