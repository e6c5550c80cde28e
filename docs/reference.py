"""Writes the parts of the manual that follow from the options' declarations.

Run `python docs/reference.py` after you change a command or an option.
"""

import inspect
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple, get_args

from typer.main import get_command

from gleanery import KnowledgeBase
from gleanery.cli.app import app
from gleanery.ui import forms, tasks

DOCS = Path(__file__).parent
GENERATED = re.compile(r"(?<=<!-- reference\.py -->\n).*(?=<!-- end -->)", re.DOTALL)
SHARED_BY = 4
"""An option that fewer commands take is described under the first of them."""


class Option(NamedTuple):
    flag: str
    line: str
    """Its entry in the list."""


def commands(command: Any, words: str = "gleanery") -> Iterator[tuple[str, Any]]:
    """A command and all under it, each with the words that call it."""
    yield words, command
    for word, own in getattr(command, "commands", {}).items():
        yield from commands(own, f"{words} {word}")


def _listed(names: Iterable[str]) -> str:
    *others, last = (f"`{name}`" for name in names)
    return f"{', '.join(others)} and {last}" if others else last


def _options(command: Any) -> list[Option]:
    return [_described(each) for each in command.params if each.param_type_name == "option"]


def _described(option: Any) -> Option:
    spellings = ", ".join(f"`{flag}`" for flag in (*option.opts, *option.secondary_opts))
    value = f" {option.metavar}" if option.metavar else ""
    default = option.default if option.show_default is True else option.show_default
    stated = f" Default: {default}." if default and not option.is_flag else ""
    return Option(option.opts[0], f"- {spellings[:-1]}{value}`: {option.help}{stated}")


def _introduced(words: str, command: Any) -> Iterator[str]:
    """A heading for a command of one word, and then how it is called and what it does."""
    arguments = [each.metavar for each in command.params if each.param_type_name == "argument"]
    summary = " ".join(command.help.partition("\n\n")[0].split())
    if is_main := words.count(" ") == 1:
        yield f"## {words}"
    if arguments or not is_main:
        yield f"`{' '.join([words, *arguments])}`: {summary}"
    elif command.params:
        yield summary


def command_line() -> str:
    """Each option once: among the shared ones, or under the first command that takes it."""
    _, *every = commands(get_command(app))
    taking, shared, parts = defaultdict(list), defaultdict(list), []
    for words, command in every:
        for option in _options(command):
            taking[option].append(words.removeprefix("gleanery "))
    for option, takers in taking.items():
        if len(takers) >= SHARED_BY:
            shared[tuple(takers)].append(option.line)
    for words, command in every:
        parts += _introduced(words, command)
        own = [option for option in _options(command) if len(taking[option]) < SHARED_BY]
        if told := [option for option in own if f"gleanery {taking[option][0]}" != words]:
            parts[-1] += f" It also takes {_listed(option.flag for option in told)}."
        parts.append("\n".join(option.line for option in own if option not in told))
    parts.append("## Shared options")
    for takers, lines in shared.items():
        is_general = 2 * len(takers) > len(every)
        parts += [f"For {'every command' if is_general else _listed(takers)}:", "\n".join(lines)]
    return "\n\n".join(filter(None, parts))


def python_calls() -> str:
    """The methods that a miner's declaration gives, with the defaults that say something."""
    lines, kb = [], KnowledgeBase()
    for path, owner in {"kb": kb, "kb.relations": kb.relations, "kb.classes": kb.classes}.items():
        for name, method in vars(type(owner)).items():
            if hasattr(method, "__signature__") and not name.startswith("_"):
                parameters = inspect.signature(getattr(owner, name)).parameters.values()
                lines.append(f"- `{path}.{name}({', '.join(map(_parameter, parameters))})`")
    return "\n".join(lines)


def _parameter(parameter: inspect.Parameter) -> str:
    if parameter.kind is parameter.VAR_POSITIONAL:
        return f"*{parameter.name}"
    is_told = isinstance(parameter.default, int | float)
    return f"{parameter.name}={parameter.default}" if is_told else parameter.name


def web_tasks() -> str:
    """Each kind of job with its fields. Those that take an upload are in bold."""
    lines = []
    for task in get_args(get_args(tasks.AnyTask)[0]):
        (kind,) = get_args(task.model_fields["kind"].annotation)
        declared = issubclass(task, tasks.Declared)
        controls = forms.controls(task.declaration.options) if declared else ()
        uploads = {"upload", *(own.name for _, own in controls if own.widget in forms.UPLOADS)}
        names = [name for name in task.model_fields if name not in tasks.Declared.model_fields]
        fields = (f"**`{name}`**" if name in uploads else f"`{name}`" for name in names)
        lines.append(f"- `{kind}`: {', '.join(fields) or 'no fields'}")
    return "\n".join(lines)


PAGES = {"commands.md": command_line, "python.md": python_calls, "web-api.md": web_tasks}


def current(page: str) -> str:
    """The page's text, with its generated part as the code now has it."""
    before, after = GENERATED.split((DOCS / page).read_text(encoding="utf-8"))
    return f"{before}\n{PAGES[page]()}\n\n{after}"


if __name__ == "__main__":
    for page in PAGES:
        (DOCS / page).write_text(current(page), encoding="utf-8")
