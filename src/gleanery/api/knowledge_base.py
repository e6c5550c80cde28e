"""The library's front door."""

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from gleanery.api import asking, calls, entity_types, questions, recipes, searching, shelves
from gleanery.api.entity_types import EntityType
from gleanery.compute.cluster import scheduler_address
from gleanery.core import arguments
from gleanery.core.arguments import Names, Words
from gleanery.core.documents import Document
from gleanery.core.options import Encoded, make
from gleanery.core.paths import AnyPath, to_path
from gleanery.core.protocols import Progress, quiet
from gleanery.core.scope import Scope
from gleanery.core.sequences import Results
from gleanery.export.answer import Answer
from gleanery.formats.encoding import decoding
from gleanery.ingest.options import AddOptions
from gleanery.miners import registry
from gleanery.miners.context import Setup
from gleanery.miners.events.declaration import EVENTS, Suggest
from gleanery.miners.events.views import Tables
from gleanery.miners.profiles.declaration import PROFILES
from gleanery.miners.records.declaration import RECORDS
from gleanery.miners.scopes import Scoped
from gleanery.miners.site.declaration import SITE
from gleanery.store import database, summary, upkeep
from gleanery.store.corpus import StoredCorpus
from gleanery.store.documents import AddReport

if TYPE_CHECKING:
    from gleanery.api.corrections import Corrections
    from gleanery.api.entities import Entity
    from gleanery.api.learning import Changes
    from gleanery.api.reviewing import Doubt
    from gleanery.api.sampling import Sample
    from gleanery.ingest.removing import Removed


class KnowledgeBase:
    """Documents and what was found in them, in one SQLite file that is opened for each call.

    `path` defaults to `$GLEANERY_KB`, else `gleanery.db`. `model` is a spaCy pipeline's folder or
    package, and `reader` a question-answering model's folder or name on Hugging Face. `progress` is
    called with a step's name, how much of it is done, and its total.
    """

    def __init__(
        self,
        path: AnyPath | None = None,
        *,
        model: AnyPath | None = None,
        reader: AnyPath | None = None,
        workers: int | None = None,
        cluster: str | None = None,
        progress: Progress = quiet,
        preview: Callable[[Tables], object] | None = None,
    ) -> None:
        if preview is not None and not callable(preview):
            raise arguments.wrong("preview", preview, "a function")
        workers = None if workers is None else arguments.positive("workers", workers)
        self.path = to_path(path or os.environ.get("GLEANERY_KB") or "gleanery.db")
        self._file = self.path.absolute()
        self._shelf = shelves.shelf(self._file)
        self._setup = Setup(
            self._file,
            arguments.names("model", [model])[0] if model else None,
            arguments.names("reader", [reader])[0] if reader else None,
            workers,
            None if cluster is None else scheduler_address(cluster),
            progress,
            preview,
        )

    def __repr__(self) -> str:
        return f"KnowledgeBase({str(self.path)!r})"

    tables = calls.method(EVENTS, EVENTS)
    topics = calls.method(EVENTS, Suggest())
    site = calls.method(SITE, SITE)
    records = calls.method(RECORDS, RECORDS)
    profiles = calls.method(PROFILES, PROFILES)

    def ask(self, command: str, /, **options: object) -> Any:
        """Runs any miner or task by the words of its command, such as `relations extract`."""
        return asking.call(self._setup, *registry.command(command), options)

    @property
    def relations(self) -> calls.Relations:
        """Training on biographies, and extracting their subjects' relations."""
        return calls.Relations(self._setup)

    @property
    def classes(self) -> calls.Classes:
        """The kinds of thing in the documents, their members and their attributes."""
        return calls.Classes(self._setup)

    @property
    def corrections(self) -> "Corrections":
        """Accepting, rejecting, editing and adding to what the miners found."""
        from gleanery.api.corrections import Corrections

        return Corrections(self._setup, self._shelf)

    def add(self, *sources: object, sync: bool = False, **options: object) -> AddReport:
        """Store and index the documents in files, folders and sites. Fails if there are none.

        The `options` are those of `AddOptions`.
        """
        from gleanery.formats.fields import FieldNames
        from gleanery.ingest import adding

        how, setup = make(AddOptions, options), self._setup
        names = FieldNames(
            how.text_field, how.title_field, how.date_field, how.id_field, how.day_first
        )
        with decoding(how.encoding) as decoded:
            report = adding.add(
                self._file, sources, names, how.crawl, setup.workers, setup.progress, bool(sync)
            )
        report.notes += decoded.notes
        return report

    def remove(self, *ids_files_or_folders: Names) -> "Removed":
        """Delete documents and whatever was derived from them. Returns how many."""
        from gleanery.ingest import removing

        return removing.remove(
            self._file, arguments.names("ids_files_or_folders", ids_files_or_folders)
        )

    def status(self) -> summary.Summary:
        """What the knowledge base holds, and what couldn't be read."""
        with database.connect(self._file) as db:
            return summary.summarize(db)

    def check(self) -> upkeep.Checked:
        """Verify the file, the search index and every stored quote."""
        return upkeep.check(self._file, self._setup.progress)

    def backup(self, path: AnyPath) -> None:
        """Write a consistent copy, even while the knowledge base is in use."""
        upkeep.backup(self._file, to_path(path), self._setup.progress)

    def document(self, id: str) -> Document:
        """The stored document that evidence refers to."""
        with database.connect(self._file) as db:
            return StoredCorpus(db, Scope()).document(str(id))

    def search(self, query: Words, *, limit: int = 10, **filters: object) -> searching.Hits:
        """The best passages that have every word of the query, in any inflection.

        The `filters` are `where`, `since` and `until`.
        """
        words, limit = " ".join(arguments.texts("query", query)), arguments.positive("limit", limit)
        return searching.search(self._file, words, limit, make(Scoped, filters).scope)

    def questions(self) -> list[questions.Question]:
        """What has been asked of the miners, the latest first."""
        return questions.every(self._file)

    def answer(self, id: str) -> Answer:
        """A question's saved answer, with the corrections. Nothing is mined, even if stale."""
        return questions.answer(self._setup, arguments.text("id", id))

    def rerun(self, id: str, *, fetch: bool = False, **options: object) -> Answer:
        """Ask a question again. Its sites are crawled again only with `fetch`. Any `options`
        replace the saved ones, which may make it another question."""
        return questions.rerun(self._setup, arguments.text("id", id), options, bool(fetch))

    def save_recipe(self, id: str, path: AnyPath) -> str:
        """Write an event question and all that it was taught to a new file, for `tables` to take as
        its `recipe`. Returns what the file holds."""
        return recipes.save(self._setup, arguments.text("id", id), to_path(path))

    def recipe(self, id: str) -> str:
        """The text of that file."""
        return recipes.made(self._setup, arguments.text("id", id))[0]

    def learn(self, id: str | None = None) -> "Changes":
        """Ask a question again with your corrections as examples, and list what that changed.
        By default it is the latest that has something to learn."""
        from gleanery.api import learning

        return learning.learn(self._setup, None if id is None else arguments.text("id", id))

    def forget(self, id: str) -> None:
        """Delete a question and its answer. The corrections stay."""
        questions.forget(self._file, arguments.text("id", id))

    def set_layout(self, id: str, layout: Mapping[str, Any]) -> None:
        """Keep how an interface shows a question's tables, as JSON values."""
        questions.set_layout(self._file, arguments.text("id", id), layout)

    def review(self, question: str | None = None, count: int = 20) -> "Results[Doubt]":
        """The doubtful items whose verdict would teach most, of one answer or of all."""
        from gleanery.api import reviewing

        return reviewing.queue(self._file, question, arguments.positive("count", count))

    def sample(
        self, question: str | None = None, table: str | None = None, count: int = 20
    ) -> "Sample":
        """The next random items of a table to check, and its estimated precision and recall."""
        from gleanery.api import sampling

        name = None if table is None else arguments.text("table", table)
        return sampling.sample(self._file, question, name, arguments.positive("count", count))

    def entity(self, name: str) -> "Entity":
        """All that the saved answers say of a person, an organization or another named thing."""
        from gleanery.api import entities
        from gleanery.corrections.typed import tidy

        return entities.page(self._file, tidy("name", name))

    def entities(self, text: str = "", limit: int = 20) -> list[str]:
        """The names that `entity` knows, and that have a word starting with `text`."""
        from gleanery.api import entities

        most = arguments.positive("limit", limit)
        return entities.search(self._file, arguments.text("text", text), most)

    def add_type(
        self,
        name: str,
        members_or_file: Iterable[str] | AnyPath,
        parent: str = "Thing",
        encoding: str | None = None,
    ) -> entity_types.AddedType:
        """Define a type by its members, or extend a built-in one. Replaces an earlier list."""
        name, parent = arguments.text("name", name), arguments.text("parent", parent)
        with decoding(make(Encoded, {"encoding": encoding}).encoding) as decoded:
            added = entity_types.add(self._file, name, members_or_file, parent)
        return entity_types.AddedType(**vars(added), notes=tuple(decoded.notes))

    def remove_type(self, name: str) -> None:
        """Forget a list that `add_type` was given."""
        entity_types.remove(self._file, arguments.text("name", name))

    def types(self) -> list[EntityType]:
        """Every entity type, built in or listed."""
        return entity_types.every(self._file)
