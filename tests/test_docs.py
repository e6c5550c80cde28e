"""The manual is true: its examples run, its commands parse, and its links lead somewhere."""

import inspect
import re
import runpy
import shlex
import shutil
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command
from typer.testing import CliRunner

import gleanery
from gleanery.cli import terminal
from gleanery.cli.app import app

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = {
    page: MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    for page in [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
}
MINERS_GUIDES = [
    "tables",
    "profiles",
    "people",
    "papers",
    "records",
    "relations",
    "classes",
    "attributes",
]
WIDTH = 100
"""Of the terminal whose output the pages show."""


def by_name(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def text(name):
    return (DOCS / name).read_text(encoding="utf-8")


REFERENCE = SimpleNamespace(**runpy.run_path(str(DOCS / "reference.py")))
COMMANDS = dict(REFERENCE.commands(get_command(app)))


def blocks(tokens):
    return [token for token in tokens if token.type in ("fence", "code_block")]


def inline(page, kind):
    return [child for token in PAGES[page] for child in token.children or () if child.type == kind]


def examples(page):
    """The blocks that name examples/ or show output, and all of an opening that names it."""
    tokens = PAGES[page]
    if page.name == "tutorial.md":
        return blocks(tokens)
    end = next((at for at, token in enumerate(tokens) if token.tag == "h2"), None)
    opening = blocks(tokens[:end])
    whole = opening if any("examples/" in block.content for block in opening) else []
    return [
        block
        for block in blocks(tokens)
        if block in whole or block.info == "console" or "examples/" in block.content
    ]


def typed(block):
    """The arguments of each command in a block, and the lines that are shown under it."""
    parts = re.split(r"^(?:\$ )?gleanery (.*)\n", block.content, flags=re.MULTILINE)
    for command, shown in zip(parts[1::2], parts[2::2], strict=True):
        yield shlex.split(command, comments=True), shown if block.info == "console" else "..."


def fits(shown, printed):
    """Spaces between columns aside. A line of dots stands for any lines."""
    wanted, got = (
        [" ".join(line.split()) for line in lines.splitlines() if line.strip()]
        for lines in (shown, printed)
    )
    pattern = "".join("(?:.*\n)*" if line == "..." else re.escape(line) + "\n" for line in wanted)
    return re.fullmatch(pattern, "".join(line + "\n" for line in got))


@pytest.fixture
def checkout(here, model, monkeypatch):
    """A folder that has the examples, for commands that run in this process."""
    shutil.copytree(ROOT / "examples", here / "examples")
    monkeypatch.setenv("GLEANERY_MODEL", str(model.folder))
    monkeypatch.setattr("gc.set_threshold", lambda *_: None)  # This process goes on.
    monkeypatch.setattr("gleanery.cli.progress.shown", lambda: nullcontext({}))
    monkeypatch.setattr(terminal.out, "width", WIDTH)


def test_the_demo_prints_its_tables(checkout):
    demo = re.findall(r"^\t@\$\(BIN\)/gleanery (.*)", (ROOT / "Makefile").read_text(), re.MULTILINE)
    # The manual's examples read the news with the reader.
    demo = [f"{each} --fast" if re.match("tables .*demo.db", each) else each for each in demo]
    printed = "".join(CliRunner().invoke(app, command).stdout for command in demo)
    headings = re.findall(r"^(\w+): \d+ rows$", printed, re.MULTILINE)
    assert headings == ["cause", "acquire", "fine", "people", "papers"]


@by_name([page for page in PAGES if examples(page)])
def test_the_examples_run_and_print_what_is_shown(page, checkout):
    names = {"__name__": __name__}
    for block in examples(page):
        if block.info == "python":
            exec(compile("\n" * (block.map[0] + 1) + block.content, page, "exec"), names)
        for arguments, shown in typed(block):
            done = CliRunner().invoke(app, arguments, catch_exceptions=False)
            report = f"$ gleanery {shlex.join(arguments)}\n{done.output}"
            assert done.exit_code == 0, report
            assert fits(shown, done.output), report


@pytest.mark.parametrize("guide", [*MINERS_GUIDES, "corrections", "exports"])
def test_each_guide_opens_with_an_example(guide):
    assert "examples/" in text(f"{guide}.md").partition("\n## ")[0]


@by_name(PAGES)
def test_every_command_that_is_shown_parses(page):
    for arguments, _ in (each for block in blocks(PAGES[page]) for each in typed(block)):
        name = max(
            (name for name in COMMANDS if name.split()[1:] == arguments[: name.count(" ")]), key=len
        )
        assert name != "gleanery", arguments
        COMMANDS[name].make_context(name, arguments[name.count(" ") :])


def anchors(page):
    tokens = PAGES[page]
    titles = (tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


def links(page):
    """The file and the anchor of each link within the project."""
    addresses = [link.attrs["href"] for link in inline(page, "link_open")]
    addresses += [image.attrs["src"] for image in inline(page, "image")]
    own = (parts for parts in map(urlsplit, addresses) if not parts.scheme)
    return [((page.parent / (p.path or page.name)).resolve(), p.fragment) for p in own]


@by_name(PAGES)
def test_links_lead_to_files_and_headings(page):
    lost = [(f, at) for f, at in links(page) if not f.exists() or (at and at not in anchors(f))]
    assert lost == []


@by_name(PAGES)
def test_the_source_files_that_are_named_exist(page):
    package = Path(gleanery.__file__).parent
    spans = (span.content for span in inline(page, "code_inline"))
    named = (path for span in spans for path in re.findall(r"[\w/]+/\w+\.(?:py|toml|sql)\b", span))
    lost = [path for path in named if not any((top / path).exists() for top in (ROOT, package))]
    assert lost == []


def test_the_readme_lists_every_page():
    assert set(DOCS.glob("*.md")) <= {file for file, _ in links(ROOT / "README.md")}


@pytest.mark.parametrize("name", ["commands.md", "python.md", "web-api.md"])
def test_the_generated_reference_is_current(name):
    assert text(name) == REFERENCE.current(name), "Run: python docs/reference.py"


def test_every_command_has_an_example_and_every_option_a_meaning():
    for name, command in COMMANDS.items():
        assert "Example: gleanery" in command.help, name
        assert [p.name for p in command.params if not p.help] == [], name


@by_name(PAGES)
def test_every_option_that_is_named_exists(page):
    params = (p for command in COMMANDS.values() for p in command.params)
    flags = {"--help", *(flag for p in params for flag in p.opts + p.secondary_opts)}
    spans = (span.content for span in inline(page, "code_inline"))
    assert {span.split()[0] for span in spans if re.match("--[a-z][a-z-]*( |$)", span)} <= flags


@pytest.mark.parametrize("part", ["", "relations", "classes", "corrections"])
def test_every_public_method_and_parameter_is_documented(part):
    kb = gleanery.KnowledgeBase()
    page = text("python.md")
    for name, method in inspect.getmembers(getattr(kb, part, kb), inspect.ismethod):
        if name[0] != "_":
            assert re.search(rf"[`.]{name}\(", page), name
            missing = [p for p in inspect.signature(method).parameters if p not in page]
            assert missing == [], name
