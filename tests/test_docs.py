import inspect
import re
from pathlib import Path

import pytest
from typer.main import get_command

import gleanery
from gleanery.cli.app import app

DOCS = Path(__file__).parents[1] / "docs"


def commands(command, name):
    yield name, command
    for word, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {word}")


COMMANDS = dict(commands(get_command(app), "gleanery"))


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    page = (DOCS / "commands.md").read_text(encoding="utf-8")
    shared, *sections = re.split(r"^## (?=gleanery )", page, flags=re.MULTILINE)
    heading = " ".join(name.split()[:2]) + "\n"
    own = "".join(section for section in sections if section.startswith(heading))
    assert name in (shared if name == "gleanery" else own)
    command = COMMANDS[name]
    flags = {flag for p in command.params for flag in p.opts + p.secondary_opts if flag[0] == "-"}
    assert flags <= set(re.findall(r"`(--?[a-z-]+)", shared + own))
    assert "Example: gleanery" in command.help


def test_every_public_method_is_documented():
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    methods = inspect.getmembers(gleanery.KnowledgeBase, inspect.isfunction)
    assert [name for name, _ in methods if name[0] != "_" and f"`{name}(" not in page] == []


def test_the_python_example_runs(deals, here, model):
    page = (DOCS / "python.md").read_text(encoding="utf-8")
    (here / "articles").mkdir()
    deals.rename(here / "articles" / deals.name)
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})
    assert "Birch Foods Inc" in (here / "deals.csv").read_text(encoding="utf-8")
