"""Every figure of speed and scale, each beside its baseline from the same run.

Example: python benchmarks/speed.py --news news.jsonl.gz --site mirror/ --biographies lives.jsonl
         python benchmarks/speed.py --news news.jsonl.gz --rows million

The corpora are JSON Lines with a `text` field, maybe gzipped. A row is left out if its corpus is.
"""

import argparse
import json
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import cached_property
from importlib.metadata import version
from pathlib import Path
from unittest.mock import patch

import doors
import exports
import feeding
import formats
import psutil
import reader
import store
import timing
import web
from timing import Cost, time_gleanery

from gleanery import KnowledgeBase
from gleanery.core.protocols import quiet
from gleanery.ingest.sites import add_site, load_pages
from gleanery.language import model, sentences
from gleanery.language.parser import BATCH, Word, parse_batch
from gleanery.store import database
from gleanery.web.settings import CrawlSettings

ROWS = {
    "parsing": "news",
    "tables": "news",
    "fast": "news",
    "narrow": "news",
    "provisional": "news",
    "again": "news",
    "more": "news",
    "column": "news",
    "thorough": "news",
    "reader": "topics",
    "doors": "",
    "correction": "",
    "xlsx": "",
    "folders": "",
    "add": "news",
    "corpus": "news",
    "matches": "news",
    "pages": "site",
    "biographies": "biographies",
    "classes": "prose",
    "cluster": "",
    "million": "news",
}
"""With the corpus that each needs."""
ON_REQUEST = ("thorough", "cluster", "million")
FEW = {"news": 600, "prose": 400, "biographies": 40}
"""The documents of a small job: through each interface, or for a cluster's one worker."""
PROFILED = ("born", "died", "spouse", "education"), 8
"""The columns, and the number of biographies."""
Lines = Iterator[str]


class Rows:
    """A method for each row. Its docstring is the row's heading."""

    def __init__(self, args: argparse.Namespace, folder: Path) -> None:
        self.args, self.folder = args, folder

    def parsing(self) -> Lines:
        """Parsing on one core, and how much of it is the same as plain spaCy's"""
        texts = timing.sample_of(timing.texts_of(self._news))
        split = [" ".join(text[a:b].split()) for text in texts for a, b in sentences.split(text)]
        found = model.find(None, quiet)
        parse_batch(found, ["A first sentence warms it up."])
        batches = (parse_batch(found, split[at : at + BATCH]) for at in range(0, len(split), BATCH))
        ours, parsed = timing.time_call(list, batches)
        plain, docs = timing.time_call(list, timing.plain_spacy().pipe(split))
        words = [Word(*word) for batch in parsed for each in batch for word in json.loads(each)]
        pairs = list(zip(words, (token for doc in docs for token in doc), strict=True))
        same = {
            "tags": sum(w.tag == t.tag_ for w, t in pairs),
            "heads": sum((w.head, w.dep) == (t.head.i, t.dep_) for w, t in pairs),
            "entities": sum(w.entity == t.ent_iob_.strip("O") + t.ent_type_ for w, t in pairs),
        }
        yield f"{len(pairs):,} tokens: plain spaCy {plain}, Gleanery {ours}"
        yield "the same: " + ", ".join(f"{n / len(pairs):.3%} of {k}" for k, n in same.items())
        yield f"times faster: {plain.over(ours)}"

    def tables(self) -> Lines:
        """From no knowledge base to the table, against plain spaCy on the corpus"""
        yield from self._against_spacy(self._whole, "whole")

    def fast(self) -> Lines:
        """The same with --fast"""
        cost = self._ask("fast", self.args.query, self._news, "--fast")
        yield from self._against_spacy(cost, "fast")

    def provisional(self) -> Lines:
        """From no knowledge base to the first provisional rows, and to the table"""
        corpus, times = self._file("news", self._news), [time.perf_counter()]
        base = KnowledgeBase(self.folder / "early.db", preview=lambda _: mark())

        def mark() -> None:
            times.append(time.perf_counter() - times[0])

        base.add(corpus)
        base.tables(self.args.query)
        mark()
        yield f"rows after {times[1]:.1f} s of {times[-1]:.1f}, share: {times[1] / times[-1]:.2f}"

    def narrow(self) -> Lines:
        """The same for a narrow query"""
        cost = self._ask("narrow", self.args.narrow, self._news)
        yield from self._against_spacy(cost, "narrow")

    def again(self) -> Lines:
        """A question asked again, against importing spaCy"""
        first, options = self._whole, ("--kb", self.folder / "whole.db")
        ours = min(time_gleanery("tables", self.args.query, *options) for _ in range(3))
        plain = min(timing.time_python("-c", "import spacy") for _ in range(3))
        yield f"first {first}, again {ours}, importing spaCy {plain}"
        yield f"times faster: {plain.over(ours)}"

    def more(self) -> Lines:
        """The same question after 1% more documents"""
        cut = len(self._news) * 100 // 101
        first = self._ask("more", self.args.query, self._news[:cut])
        second = self._ask("more", self.args.query, self._news[cut:])
        yield f"first {first}, after {len(self._news) - cut:,} more {second}"
        yield f"share of the first time: {second.over(first)}"

    def column(self) -> Lines:
        """One more column for a table of named ones"""
        *_, last = self.args.columns
        first = self._named
        second = self._run("named", "tables", self.args.query, *self._columns, "--add-column", last)
        yield f"{len(self.args.columns) - 1} columns {first}, and “{last}” {second}"
        yield f"share of the first time: {second.over(first)}"

    def thorough(self) -> Lines:
        """Named columns, against the same with --thorough"""
        whole = self._ask("thorough", self.args.query, self._news, *self._columns, "--thorough")
        yield f"{self._named}, thorough {whole}, share of its time: {self._named.over(whole)}"

    def reader(self) -> Lines:
        """The reader, against the same model in PyTorch"""
        yield from reader.measure(self.args.topics, self.args.torch)

    def doors(self) -> Lines:
        """A small job through the command, Python and the web app"""
        jobs = {
            "news": ("tables", self.args.query),
            "prose": ("classes",),
            "biographies": ("relations extract",),
        }
        for name, job in jobs.items():
            if getattr(self.args, name):
                yield from doors.measure(self.folder, self._few(name), *job)

    def correction(self) -> Lines:
        """The web app on 50,000 invented rows, in CPU time"""
        yield from web.measure(self.folder)

    def xlsx(self) -> Lines:
        """Exports of 50,000 invented rows, in CPU time"""
        yield from exports.measure(50_000, "csv", "xlsx")

    def folders(self) -> Lines:
        """`add` of invented PDF and Word files, against the bare libraries' text"""
        yield from formats.measure(self.folder)

    def add(self) -> Lines:
        """`add`, against bare FTS5 inserts"""
        for name, lines in (("add-tenth", _tenth(self._news)), ("add-all", self._news)):
            path, corpus = self.folder / f"{name}.db", self._file(name, lines)
            ours, _ = store.time_add(path, corpus)  # Its peak would count this process's memory.
            peak = self._add(f"{name}-again", corpus).peak
            bare = store.time_bare(path, self.folder / f"bare-{name}.db")
            yield (
                f"{len(lines):,} documents: {ours:.2f} s of CPU and {peak / 1e6:,.0f} MB, "
                f"bare FTS5 {bare:.2f} s, share of its rate: {bare / ours:.2f}"
            )

    def corpus(self) -> Lines:
        """Ten times the corpus, the same matches"""
        yield from self._padded("corpus", 10 * len(self._news))

    def million(self) -> Lines:
        """A million documents"""
        yield from self._padded("million", 1_000_000)

    def matches(self) -> Lines:
        """Ten times the matches"""
        tenth = self._ask("tenth", self.args.query, _tenth(self._news))
        yield from _growth(tenth, self._whole, f"{len(self._news):,} documents")

    def pages(self) -> Lines:
        """Ten times the pages"""
        site, tenth = self.args.site, self.folder / "tenth"
        for page in sorted(each for each in site.rglob("*") if each.is_file())[::10]:
            (copy := tenth / page.relative_to(site)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(page, copy)
        small, large = self._run("few-pages", "site", tenth), self._run("pages", "site", site)
        gathered = add_site(self.folder / "pages.db", [site], CrawlSettings(), None, quiet)
        with database.connect(self.folder / "pages.db") as db:
            texts = [page.text[: page.visible] for page in load_pages(db, gathered.ids)]
        yield from _growth(small, large, f"{len(texts):,} pages")
        plain = timing.time_spacy(texts)
        yield f"plain spaCy on their text {plain}, times faster: {plain.over(large)}"

    def biographies(self) -> Lines:
        """Ten times the biographies"""
        lives = timing.read_lines(self.args.biographies, self.args.most)
        small, large = (
            self._run(name, "relations", "extract", "--from", self._file(name, lines))
            for name, lines in (("few-lives", _tenth(lives)), ("lives", lives))
        )
        words = sum(len(text.split()) for text in timing.texts_of(lives))
        yield from _growth(small, large, f"{len(lives):,} biographies of {words:,} words")
        if self.args.older:
            with patch.dict(os.environ, PYTHONPATH=str(self.args.older.resolve())):
                old = self._run("old", "relations", "extract", "--from", self._file("lives", lives))
            yield f"the older version {old}, times faster: {old.over(large)}"

    def classes(self) -> Lines:
        """From no knowledge base to classes, and again after 1% more documents"""
        lines = timing.read_lines(self.args.prose, self.args.most)
        cut, log = len(lines) * 100 // 101, ["--queries", self.args.log] if self.args.log else []
        first = self._run("classes", "classes", "--from", self._file("prose", lines[:cut]), *log)
        second = self._run("classes", "classes", "--from", self._file("prose", lines[cut:]))
        plain = timing.time_spacy(timing.texts_of(lines[:cut]))
        yield f"{cut:,} documents: plain spaCy {plain}, Gleanery {first}"
        yield f"times faster: {plain.over(first)}"
        yield f"after {len(lines) - cut:,} more {second}, share of the first: {second.over(first)}"

    def cluster(self) -> Lines:
        """The workers that one command can feed"""
        columns, lives = PROFILED
        jobs = (
            ("tables", "news", None, lambda kb: kb.tables(self.args.query, thorough=True)),
            ("profiles", "biographies", lives, lambda kb: kb.profiles(columns=columns)),
            ("relations", "biographies", None, lambda kb: kb.relations.extract()),
            ("classes", "prose", None, lambda kb: kb.classes()),
        )
        for command, name, most, job in jobs:
            if getattr(self.args, name):
                corpus = self._few(name, most)
                yield f"{command}, on {corpus.stat().st_size:,} bytes"
                yield from (f"  {line}" for line in feeding.measure(self.folder, corpus, job))

    @cached_property
    def _news(self) -> list[str]:
        return timing.read_lines(self.args.news, self.args.most)

    @cached_property
    def _whole(self) -> Cost:
        return self._ask("whole", self.args.query, self._news)

    @cached_property
    def _plain(self) -> Cost:
        return timing.time_spacy(timing.texts_of(self._news))

    @cached_property
    def _columns(self) -> list[str]:
        return [word for name in self.args.columns[:-1] for word in ("--column", name)]

    @cached_property
    def _named(self) -> Cost:
        return self._ask("named", self.args.query, self._news, *self._columns)

    def _few(self, name: str, most: int | None = None) -> Path:
        lines = timing.read_lines(getattr(self.args, name), self.args.most)
        return self._file(name, lines[: most or FEW[name]])

    def _against_spacy(self, cost: Cost, name: str) -> Lines:
        tables = json.loads((self.folder / f"{name}.json").read_bytes())["tables"]
        yield f"{len(self._news):,} documents: plain spaCy {self._plain}, Gleanery {cost}"
        yield f"rows in the first table: {len(tables[0]['rows']) if tables else 0:,}"
        yield f"times faster: {self._plain.over(cost)}"

    def _padded(self, name: str, size: int) -> Lines:
        """The narrow query on the news alone, and among generated documents that don't match."""
        filler, news = self.folder / "generated.jsonl", self._file("news", self._news)
        store.generate(filler, size - len(self._news))
        self._add(f"{name}-alone", news)
        self._add(name, news)
        added, stored = self._add(name, filler), (self.folder / f"{name}.db").stat().st_size
        filler.unlink()
        small, large = (self._run(kb, "tables", self.args.narrow) for kb in (f"{name}-alone", name))
        yield f"adding {size - len(self._news):,} generated documents {added}"
        yield f"the knowledge base: {stored / 1e6:,.0f} MB"
        yield f"the question on {len(self._news):,} documents {small}, on {size:,} {large}"
        yield f"times as long: {large.over(small)}"

    def _add(self, name: str, corpus: Path) -> Cost:
        return time_gleanery("add", corpus, "--kb", self.folder / f"{name}.db")

    def _ask(self, name: str, query: str, lines: list[str], *options: str) -> Cost:
        return self._run(name, "tables", query, *options, "--from", self._file(name, lines))

    def _run(self, name: str, *arguments: object) -> Cost:
        path = self.folder / f"{name}.db"
        return time_gleanery(*arguments, "--kb", path, "-o", path.with_suffix(".json"))

    def _file(self, name: str, lines: list[str]) -> Path:
        return timing.write_lines(self.folder / f"{name}-{len(lines)}.jsonl", lines)


def _tenth(lines: list[str]) -> list[str]:
    return lines[: len(lines) // 10]


def _growth(small: Cost, large: Cost, size: str) -> Lines:
    yield f"{size} {large}, a tenth of them {small}"
    yield f"times as long: {large.over(small)}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--news", type=Path, help="for `tables`, `add` and parsing")
    parser.add_argument("--query", default="acquire acquisition merge merger buy purchase")
    parser.add_argument("--narrow", default="resign", help="a query that few documents match")
    parser.add_argument(
        "--columns",
        nargs="+",
        default=["buyer", "company bought", "seller", "price", "date", "stake"],
        help="for the query; the last is added to the others",
    )
    parser.add_argument("--topics", type=Path, help="labelled events, as for reader.py")
    parser.add_argument("--torch", default=sys.executable, help="a Python with `transformers`")
    parser.add_argument("--older", type=Path, help="another version's `src`, for the biographies")
    parser.add_argument("--site", type=Path, help="a folder as `wget -m` saves a site")
    parser.add_argument("--biographies", type=Path, help="for `relations extract`")
    parser.add_argument("--prose", type=Path, help="for `classes`")
    parser.add_argument("--log", type=Path, help="search queries, for `classes`")
    parser.add_argument("--most", type=int, help="use only this many documents of each corpus")
    parser.add_argument(
        "--rows", nargs="+", choices=ROWS, help=f"default: all but {', '.join(ON_REQUEST)}"
    )
    args = parser.parse_args()
    possible = [name for name, corpus in ROWS.items() if not corpus or getattr(args, corpus)]
    names = args.rows or [name for name in possible if name not in ON_REQUEST]
    for name in set(names or ROWS) - set(possible):
        parser.error(f"the row {name} needs --{ROWS[name]}")

    print(f"{psutil.cpu_count()} cores, spaCy {version('spacy')}, {model.find(None, quiet).name}")
    with tempfile.TemporaryDirectory() as scratch:
        rows = Rows(args, Path(scratch))
        for name in dict.fromkeys(names):
            print(f"\n[{name}] {getattr(rows, name).__doc__}")
            for line in getattr(rows, name)():
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
