"""What a miner declares. The library, the command line and the web app follow from it."""

import inspect
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, TypeVar

from gleanery.core import options as declarations
from gleanery.core import program
from gleanery.core.corrections import Correction
from gleanery.core.documents import Document, Evidence
from gleanery.core.entities import ListedType
from gleanery.core.facts import Fact, Result
from gleanery.core.rows import Facts
from gleanery.core.shapes import Shape
from gleanery.core.sheets import Sheet
from gleanery.export.answer import Answer

if TYPE_CHECKING:
    from gleanery.miners.context import Context

Options = TypeVar("Options")
Outcome = TypeVar("Outcome")
View = TypeVar("View", bound=Answer)
Report = Mapping[str, Any]
Use = Literal["from", "model", "reader", "workers", "cluster"]
PARSING: tuple[Use, ...] = ("model", "workers", "cluster")


@dataclass(frozen=True)
class NoOptions:
    """Of a command that takes none."""


class Command(Generic[Options, Outcome]):
    """Something that a user can ask for. A subclass's docstring is its help, with an example."""

    command: ClassVar[str]
    """Its words on the command line, such as `relations train`."""
    options: type[Options]
    """A frozen dataclass of `core.options.option` fields."""
    uses: ClassVar[tuple[Use, ...]] = ()
    """The shared options that it takes."""
    view: type[Answer] | None = None
    """The class of what it returns, if that can be shown and exported."""
    rows: ClassVar[int] = 20
    """How many a terminal shows by default."""
    name: ClassVar[str] = ""
    """Its `kind` as a job of the web app, which lacks a command that has none."""
    label: ClassVar[str] = ""
    """The heading of its web form: for a miner, what it finds."""
    about: ClassVar[str] = ""
    """A sentence above that form."""
    button: ClassVar[str] = ""
    """What that form's button says."""

    @property
    def help(self) -> str:
        return inspect.getdoc(self) or ""

    @property
    def shapes(self) -> tuple[Shape, ...]:
        """Of the tables that its answer can have."""
        return ()

    def doing(self, given: Mapping[str, Any]) -> str:
        """The title of a job with these options."""
        return self.button


class Task(Command[Options, Outcome]):
    """A miner's further command, whose outcome is not saved as an answer."""

    def run(self, context: "Context", options: Options) -> Outcome:
        raise NotImplementedError

    def tell(self, options: Options, outcome: Outcome) -> str:
        """What was done, where the outcome is no `view`."""
        raise NotImplementedError


class Miner(Command[Options, View]):
    """Finds facts. Its options extend `scopes.Scoped` or, for web pages, `scopes.Crawled`.

    It must declare `name`, `command`, `options`, `tables` and `mine`. Its `name` is in lower-case
    letters, and is stored with its answers.
    """

    uses = ("from", *PARSING)
    view: type[View] = Answer  # type: ignore[assignment]
    tables: ClassVar[tuple[Sheet, ...]]
    """With no rows. Where names or columns vary, these only give the shapes: see `describe`."""
    learns_from: ClassVar[tuple[Sheet, ...]] = ()
    """The tables whose corrections it mines with, which then make its answer stale."""
    learns_merges: ClassVar[bool] = False
    shares_facts: ClassVar[bool] = False
    """Whether other miners may take its facts as known."""
    gives_types: ClassVar[bool] = False
    """Whether it has `types`."""
    follower: "Miner[Options, Answer] | None" = None
    """A second step, which starts from this one's corrected facts and is saved apart, so that it
    can go stale alone."""
    lenses: ClassVar[type[Any]] = NoOptions
    """Options of the command line that change only what is shown: see `through`."""
    tasks: ClassVar[tuple[Task[Any, Any], ...]] = ()
    sources: ClassVar[tuple[str, ...]] = ()
    """The other folders of Gleanery whose code it runs, beside the shared ones."""

    @property
    def shapes(self) -> tuple[Shape, ...]:
        return tuple(table.shape for stage in self.stages for table in stage.tables)

    @property
    def stages(self) -> "tuple[Miner[Options, Any], ...]":
        return (self, self.follower) if self.follower else (self,)

    @property
    def version(self) -> str:
        """Changes with the code that it runs."""
        file = Path(inspect.getfile(type(self)))
        own = file.parent if file.with_name("__init__.py").exists() else file
        return program.digest(own, *(program.PACKAGE / name for name in self.sources))

    def doing(self, given: Mapping[str, Any]) -> str:
        return f"Finding {(self.label or self.name).lower()}"

    # Asking

    def prepare(self, context: "Context", options: Options) -> Options:
        """Reads the files and pages that a new question names. Gives the options to save."""
        return options

    def again(self, context: "Context", options: Options) -> Options:
        """The same for a saved question, which fetches only if `context.fetches`."""
        return options

    def title(self, options: Options) -> str:
        return self.name

    def identity(self, options: Options) -> dict[str, Any]:
        """What tells its questions apart. Their ids are digests of it."""
        plain = declarations.to_plain(options)
        own = {
            each.name: plain[each.name]
            for each in declarations.declared(self.options)
            if each.keeping == "id"
            or (each.keeping == "id unless default" and plain[each.name] != each.default)
        }
        return {"query": self.title(options), **own}

    def depends(self, context: "Context", options: Options) -> Mapping[str, str]:
        """What else its answer depends on than the question, the documents and the code."""
        return {}

    def teachers(self, options: Options, made: Sequence[Correction]) -> list[Correction]:
        """Of all the corrections, those that it mines with beside the ones of `learns_from`."""
        return []

    def reusable(self, options: Options, report: Report) -> bool:
        """Whether a saved answer will do, given that nothing it depends on has changed."""
        return True

    def mine(self, context: "Context", options: Options) -> Result:
        raise NotImplementedError

    # Showing a saved answer

    def describe(self, options: Options, report: Report) -> Sequence[Sheet]:
        """The tables of one answer, with no rows."""
        return self.tables

    def settle(self, facts: Facts, renames: Sequence[tuple[str, str]]) -> None:
        """Brings other rows into line with those that the corrections have changed."""

    def complete(self, facts: Sequence[Fact], report: Report) -> Sequence[Fact]:
        """Each fact in its place, with its derived cells."""
        return facts

    def arrange(self, sheets: Sequence[Sheet], report: Report) -> Sequence[Sheet]:
        """The filled tables as they are shown."""
        return sheets

    def types(self, answer: View) -> Sequence[ListedType] | None:
        """The entity types that its corrected answer gives, in place of those learned before."""
        return None

    def patterns(self, context: "Context", report: Report) -> Iterable[str]:
        """Those that a user can reject, beside the ones that its rows name."""
        return ()

    def sentences(
        self, report: Report, document: Callable[[str], Document | None]
    ) -> Iterable[Evidence] | None:
        """All those in which rows of its first table are expected, for an estimate of recall."""
        return None

    def remarks(self, context: "Context", answer: View) -> Iterable[str]:
        """Notes that follow the corrections, or what else has happened since it was mined."""
        return ()

    def heading(self, options: Options) -> str:
        """What a list of questions calls one."""
        return self.label or self.name.title()

    def caption(self, options: Options) -> str:
        """The title of its exports."""
        return self.heading(options)

    def details(self, options: Options) -> list[str]:
        """What that list always says beside the heading."""
        return []

    def through(self, answer: View, lenses: Any) -> Answer:
        return answer

    def answer(self, options: Options, results: Sequence[Result], path: Path) -> View:
        """The result of each stage, or of the first ones, as this miner's view."""
        sheets: list[Sheet] = []
        facts: Sequence[Fact] = []
        for stage, result in zip(self.stages, [*results, Result(())], strict=False):
            own = stage.complete(result.facts, result.report)
            facts = [*facts, *own] if facts else own
            sheets += (table.filled(own) for table in stage.describe(options, result.report))
        return self.view(
            title=self.caption(options),
            sheets=tuple(self.arrange(sheets, results[0].report)),
            notes=tuple(note for result in results for note in result.notes),
            path=path,
            shapes=self.shapes,
            miner=self.name,
            report=results[0].report,
            options=options,
            facts=facts,
        )
