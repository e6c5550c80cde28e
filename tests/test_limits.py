"""docs/limits.md against the code, and refusals under caps on memory and processor time.

tests/read/test_archives.py does the second for archives.
"""

import gzip
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gleanery.compute import isolation
from gleanery.core import latex
from gleanery.corrections import typed
from gleanery.export import xlsx
from gleanery.formats import (
    archives,
    cells,
    dispatch,
    front_matter,
    guarded,
    html,
    mailbox,
    nesting,
    ocr,
    source,
)
from gleanery.language import sentences, terms
from gleanery.miners.classes.options import Options as ClassOptions
from gleanery.miners.columns import names as column_names
from gleanery.miners.columns import seed_file
from gleanery.miners.events import recipe_file
from gleanery.miners.papers import chunks
from gleanery.miners.profiles import inputs
from gleanery.miners.relations import files
from gleanery.miners.relations import options as relations_options
from gleanery.store import passages, queries
from gleanery.ui import guards, uploads
from gleanery.web import fetcher, frontier, settings
from gleanery.web.libraries import bibtex
from gleanery.web.libraries.client import Limits

MB, GB = 10**6, 10**9
FIGURES = {
    "What `classes` keeps in memory": [ClassOptions.memory],
    "A document, line, cell or JSON item": [source.MAX_CHARACTERS],
    "A PDF, Office, e-book, mail or feed file": [source.MOST_BYTES / GB],
    "One mail in a mailbox": [mailbox.LARGEST_MAIL / MB],
    "Processor time for a file, mail or page": [
        guarded.LEAST_SECONDS,
        guarded.SECONDS_PER_MEGABYTE,
        isolation.WAITING_FACTOR,
        ocr.PAGE_SECONDS,
    ],
    "Memory for a file, mail or page": [guarded.LEAST_MEMORY / GB, guarded.MEMORY_PER_BYTE],
    "Nested tags in an HTML file": [html.DEEPEST_ARTICLE],
    "Nested tags in a site's page": [nesting.DEEPEST, nesting.MOST_GROWTH],
    "Front matter": [front_matter.LONGEST, front_matter.DEEPEST],
    "Misplaced quotes in a CSV file": [cells.MOST_REREADINGS],
    "What a file unpacks to": [source.EXPANSION, source.FREE_EXPANSION / MB],
    "Files in an archive": [archives.MOST_ENTRIES],
    "Files within files": [dispatch.DEEPEST],
    "A query": [terms.LONGEST_QUERY],
    "A corrected value": [typed.LONGEST_VALUE],
    "Relations named with `--relation`": [
        relations_options.MOST_NAMED,
        relations_options.LONGEST_NAMED,
    ],
    "Relations in a training file or table of facts": [files.MOST_RELATIONS],
    "An imported model": [files.LARGEST_MODEL / MB],
    "A value in a BibTeX file": [bibtex.LONGEST_VALUE],
    "A file uploaded to the web interface": [uploads.MOST_BYTES / GB],
    "Its path": [uploads.MOST_FOLDERS, uploads.MOST_NAME_BYTES],
    "A request that is no upload": [guards.MOST_JSON_BYTES / MB],
    "A fetched page": [settings.CrawlSettings().max_megabytes, settings.MOST_MEGABYTES],
    "An address": [frontier.LONGEST_ADDRESS, fetcher.MOST_REDIRECTS],
    "Addresses that wait to be fetched": [frontier.MOST_WAITING],
    "A library's reply": [Limits().reply_bytes / MB, Limits().seconds],
    "A library's results for one name": [Limits().results],
    "A sentence": [sentences.LONGEST_SENTENCE],
    "A passage in the search index": [passages.LONGEST_PASSAGE],
    "A query in a log": [queries.LONGEST_QUERY],
    "A reference on a page": [chunks.LONGEST_CHUNK],
    "Nested brackets in LaTeX": [latex.DEEPEST_LATEX],
    "Named columns of a table": [column_names.MOST_COLUMNS],
    "A column's name, and its question": [
        column_names.LONGEST_NAME,
        column_names.LONGEST_QUESTION,
    ],
    "Names to profile": [inputs.MOST_NAMES],
    "Example rows of a table": [seed_file.MOST_ROWS, seed_file.LONGEST_CELL],
    "A recipe": [
        recipe_file.MOST_CHARACTERS,
        recipe_file.MOST_EXAMPLES,
        recipe_file.LONGEST_PASSAGE,
        recipe_file.MOST_VALUES,
    ],
    "An exported Excel sheet": [xlsx.MOST_ROWS, xlsx.LONGEST_CELL],
}


def test_every_figure_on_the_page_is_that_of_its_constant():
    page = (Path(__file__).parents[1] / "docs" / "limits.md").read_text(encoding="utf-8")
    stated = {
        what: [int(figure.replace(",", "")) for figure in re.findall(r"\d[\d,]*", rest)]
        for what, rest in re.findall(r"^\| (?!What \|)(.+?) \|(.*)", page, re.MULTILINE)
    }
    assert stated == FIGURES


def test_the_stated_depth_of_html_is_the_parsers():
    def read(depth):
        markup = "<div>" * depth + "Tin was sold."
        return html.read_article(markup, "a.html", "a.html", None).document.text

    assert read(html.DEEPEST_ARTICLE - len(("html", "body"))) == "Tin was sold."
    with pytest.raises(source.Refusal, match="nested more than 2,048 deep"):
        read(html.DEEPEST_ARTICLE)


CAPPED = """
import json, resource
from pathlib import Path
resource.setrlimit(resource.RLIMIT_DATA, (500_000_000, 500_000_000))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from gleanery import GleaneryError
from gleanery.language.terms import split_terms
from gleanery.formats import webpage
from gleanery.formats.dispatch import read
from gleanery.formats.fields import FieldNames
from gleanery.miners.classes import vocabulary_file
from gleanery.miners.relations import files
from gleanery.web.libraries import works

def attempt(path):
    if path.suffix == ".page":
        markup = webpage.Markup("https://example.org/", "a", path.read_text())
        return webpage.read_pages([markup], None)[0].reason
    readers = {
        ".bib": works.read_works,
        ".rdf": vocabulary_file.read_vocabulary,
        ".facts": files.read_facts,
        ".query": lambda path: split_terms(path.read_text()),
    }
    try:
        *_, last = readers.get(path.suffix, lambda path: read([path], FieldNames()))(path)
        return last.reason
    except GleaneryError as error:
        return str(error)

print(json.dumps({path.name: attempt(path) for path in Path().iterdir()}))
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_input_past_a_limit_is_refused_within_caps_on_memory_and_time(tmp_path):
    words = gzip.compress(b"tin " * 250_000)
    entities = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    aliases = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
    files = {
        "long.txt.gz": (words * 900, "longer than 50,000,000 characters"),
        "cell.csv.gz": (gzip.compress(b"text\nTin.\n") + words * 51, "longer than 50,000,000"),
        "quotes.csv": ("id,text\n" + 'a",b,"c\n' * 50_000, "too many rows are broken"),
        "deep.jsonl": ('{"text": "Tin."}\n{"a": ' + "[" * 500_000, "nested too deeply"),
        "deep.html": ("<div>" * 500_000, "nested more than 2,048 deep"),
        "deep.page": ("<div>" * 500_000, "nested more than 1,000 deep"),
        "unclosed.page": (
            "<p>" + "".join(f"<b id={n}>" for n in range(900)) + "<p>a" * 200_000,
            "too many formatting tags",
        ),
        "long.md": (f"---\ntitle: {'a' * 30_000}\n---\nTin.", "longer than 20,000 characters"),
        "deep.md": (f"---\ntitle: {'[' * 9000}\n---\nTin.", "keep to 20 levels"),
        "alias.md": (f"---\na0: &a0 tin\n{aliases}---\nTin.", "has the alias"),
        "a.bib": ("@string{a = {x}}\n" + "@string{a = a # a}\n" * 60, "1,000,000 characters"),
        "a.rdf": (f'<!DOCTYPE a [<!ENTITY e0 "tin">{entities}]><a>&e9;</a>', "XML entity"),
        "a.facts": (
            "subject,relation,object\n" + "".join(f"a,r{n},b\n" for n in range(201)),
            "the most is 200",
        ),
        "a.query": ("tin " * 1_000_000, "the limit is 2,000"),
    }
    for name, (content, _) in files.items():
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
    done = subprocess.run([sys.executable, "-c", CAPPED], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    reasons = json.loads(done.stdout)
    assert {name: reasons[name] for name in files if files[name][1] not in reasons[name]} == {}
