"""What a miner may ask of the world. It is the only module here that touches the store."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import apsw

from gleanery.compute.pool import Pool
from gleanery.core.corrections import Correction
from gleanery.core.facts import Result
from gleanery.core.lessons import Lessons, settle
from gleanery.core.pages import Page
from gleanery.core.protocols import Corpus, ParseCache, Progress, Readings
from gleanery.core.scope import Scope
from gleanery.core.sheets import Sheet
from gleanery.core.works import ReplyCache
from gleanery.corrections.anchors import Documents
from gleanery.corrections.concern import concerning
from gleanery.export.flat import Grid
from gleanery.miners.base import Miner, View
from gleanery.miners.scopes import Crawled, Scoped
from gleanery.store import (
    corrections,
    database,
    listed_types,
    naming,
    queries,
    questions,
    relation_model,
    runs,
)
from gleanery.store.batches import Batches
from gleanery.store.corpus import StoredCorpus
from gleanery.store.lookups import TextLookup
from gleanery.store.parses import StoredParses
from gleanery.store.readings import StoredReadings
from gleanery.store.relation_model import KnownFact
from gleanery.store.replies import StoredReplies
from gleanery.store.scope_notes import scope_notes
from gleanery.web.settings import CrawlSettings

if TYPE_CHECKING:
    from gleanery.core.entities import ListedType
    from gleanery.language.model import Model
    from gleanery.language.neural.oracle import Oracle
    from gleanery.language.parser import Parser
    from gleanery.store.scratch import Scratch


@dataclass(frozen=True)
class Setup:
    """What the user chose for all the calls on one knowledge base."""

    path: Path
    model: str | None
    reader: str | None
    workers: int | None
    cluster: str | None
    progress: Progress
    preview: Callable[[Any], object] | None = None


def teachers(db: apsw.Connection, miner: Miner[Any, Any], options: object) -> list[Correction]:
    """The corrections that a miner learns from."""
    site = (options.context({}), options.pages) if isinstance(options, Crawled) else ("", ())
    made = corrections.every(db)
    return miner.teachers(options, made) + [
        each
        for each in concerning(made, miner.learns_from, *site)
        if each.kind != "entity" or (each.action == "merge" and miner.learns_merges)
    ]


@dataclass
class Context:
    """Of one call. The knowledge base, the models and the workers are opened when first used."""

    setup: Setup
    miner: Miner[Any, Any]
    options: object
    stack: ExitStack
    shared_facts: Callable[[apsw.Connection, Collection[str]], Iterable[tuple[str, Sheet]]]
    creates: bool = False
    """Whether a knowledge base is made if there is none. Set it before anything is read."""
    fetches: bool = False
    """Whether the sites of a saved question are crawled again."""
    notes: Sequence[str] = ()
    """On what was read for this question. They are kept with it, and shown with its answer."""
    earlier: Any = None
    """For a follower: its leader's answer."""
    _others: dict[object, list[tuple[str, Sheet]]] = field(default_factory=dict, init=False)

    @cached_property
    def db(self) -> apsw.Connection:
        """For `api` alone."""
        return self.stack.enter_context(database.connect(self.setup.path, create=self.creates))

    @property
    def progress(self) -> Progress:
        return self.setup.progress

    @cached_property
    def pool(self) -> Pool:
        return self.stack.enter_context(Pool(self.setup.workers, self.setup.cluster))

    def preview(self, result: Result | None) -> None:
        """Shows a provisional result to whoever waits for the answer, if it has a row."""
        if result and self.setup.preview:
            answer = self.miner.answer(self.options, [result], self.setup.path)
            if answer.sheets and answer.sheets[0].facts:
                self.setup.preview(answer)

    def listing(
        self, view: type[View], grid: Grid, items: Sequence[object], notes: Sequence[str]
    ) -> View:
        """A task's answer: a table that holds no facts, and an object for each of its rows."""
        return view(
            title=grid.name.title(),
            miner=self.miner.name,
            listings=(grid,),
            report={"items": tuple(items)},
            notes=tuple(notes),
            path=self.setup.path,
        )

    # Documents

    @property
    def scope(self) -> Scope:
        return self.options.scope if isinstance(self.options, Scoped) else Scope()

    @cached_property
    def corpus(self) -> Corpus:
        """The documents that pass the question's filters."""
        return StoredCorpus(self.db, self.scope)

    @cached_property
    def whole_corpus(self) -> Corpus:
        return StoredCorpus(self.db, Scope())

    @cached_property
    def documents(self) -> Documents:
        """Those of `corpus`, as corrections look for their quotes in them."""
        return TextLookup(self.db, self.scope)

    @cached_property
    def all_documents(self) -> Documents:
        return TextLookup(self.db, Scope())

    def documents_called(self, names: Collection[str]) -> dict[str, list[str]]:
        """The ids of those that have each name as their id, title or file's name."""
        return naming.called(self.db, names)

    def scope_notes(self) -> Sequence[str]:
        return scope_notes(self.db, self.scope)

    def batches(self, ids: Iterable[str] | None = None, *, shuffled: bool = False) -> Batches:
        """Of some documents, or else of `corpus`, which may come in the order of its samples."""
        if ids is None:
            return Batches(self.db, StoredCorpus(self.db, self.scope).ids(shuffled=shuffled))
        return Batches(self.db, sorted(ids))

    @cached_property
    def scratch(self) -> "Scratch":
        from gleanery.store.scratch import Scratch

        return self.stack.enter_context(closing(Scratch()))

    # Language

    @cached_property
    def model(self) -> "Model":
        """The spaCy pipeline, which is loaded only when it parses."""
        from gleanery.language import model

        return model.find(self.setup.model, self.progress)

    @cached_property
    def parser(self) -> "Parser":
        from gleanery.language.parser import Parser

        return Parser(self.model, StoredParses(self.db), self.pool, self.progress)

    @cached_property
    def listed_types(self) -> "list[ListedType]":
        return listed_types.load(self.db)

    @cached_property
    def oracle(self) -> "Oracle":
        """The reader and the model of meaning."""
        from gleanery.language.neural import networks
        from gleanery.language.neural.oracle import Oracle

        models = networks.reader(self.setup.reader, self.progress), networks.meaning(self.progress)
        return Oracle(*models, self.reader_cache(), self.pool, self.progress)

    def reader_cache(self) -> ParseCache:
        return StoredParses(self.db, "answers")

    def document_cache(self, kind: str, *made_with: object) -> Readings:
        """What was made of single documents by this miner's code, the model and `made_with`."""
        return StoredReadings(self.db, kind, self.miner.version, self.model.name, *made_with)

    # Web pages

    def fetch(self, sources: Sequence[str], crawl: CrawlSettings) -> tuple[str, ...]:
        """Stores the pages of some addresses or files, and gives their ids."""
        from gleanery.ingest.sites import add_site

        found = add_site(self.setup.path, sources, crawl, self.setup.workers, self.progress)
        self.notes = [*self.notes, *found.notes]
        return tuple(found.ids)

    def stored_pages(self, sources: Sequence[str], known: Iterable[str] = ()) -> set[str]:
        """The ids of those within some addresses or folders, and of the `known` that are left."""
        from gleanery.ingest.sites import stored_pages

        return stored_pages(self.db, sources, set(known))

    def pages(self, ids: Iterable[str]) -> list[Page]:
        from gleanery.ingest.sites import load_pages

        return load_pages(self.db, ids)

    def reply_cache(self) -> ReplyCache:
        return StoredReplies(self.db)

    # What the user and earlier answers have said

    def corrections(self, options: object = None) -> list[Correction]:
        """Those that this question learns from, or that it would with other options."""
        return teachers(self.db, self.miner, options or self.options)

    def lessons(self) -> Lessons:
        return settle(self.corrections(), (table.shape for table in self.miner.learns_from))

    def others(self, *miners: str) -> Iterable[tuple[str, Sheet]]:
        """The corrected tables of these miners, or else of all that share their facts. Each comes
        after its miner's name. They are loaded once for each stage."""
        if (asked := (self.miner.name, miners)) not in self._others:
            self._others[asked] = list(self.shared_facts(self.db, miners))
        return self._others[asked]

    def learned_elsewhere(self, part: str, pages: Sequence[str]) -> list[str]:
        """What a list in this miner's reports holds, of the answers that cite none of the pages."""
        return runs.elsewhere(self.db, self.miner.name, part, pages)

    def forget_answers(self) -> None:
        """Deletes this miner's questions."""
        for asked in questions.every(self.db):
            if asked.miner == self.miner.name:
                questions.forget(self.db, asked.id)

    # Search queries

    def queries(self) -> Iterator[tuple[str, int]]:
        return queries.load(self.db)

    def add_queries(self, log: Iterable[tuple[str, int]]) -> Sequence[str]:
        """Gives the notes on what was withheld."""
        return queries.save(self.db, log).notes

    def forget_queries(self) -> int:
        return queries.forget(self.db)

    # The trained model

    def trained(self) -> tuple[str, str] | None:
        """Its digest and its text."""
        return relation_model.load_model(self.db)

    def known_facts(self) -> list[KnownFact]:
        return relation_model.known_facts(self.db)

    def keep_trained(
        self, text: str, known: Iterable[KnownFact] | None = None, documents: Iterable[str] = ()
    ) -> None:
        relation_model.save_model(self.db, text, known, documents)

    def forget_trained(self) -> bool:
        return relation_model.forget(self.db)
