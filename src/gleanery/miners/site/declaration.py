"""The miners of people and papers, which the registry has as one: each seeds the other."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from gleanery.core import arguments
from gleanery.core.errors import GleaneryError
from gleanery.core.facts import Result
from gleanery.core.notes import Note
from gleanery.core.options import Control, Form, as_given, option
from gleanery.core.paths import to_path
from gleanery.core.rows import Facts
from gleanery.miners.base import Report
from gleanery.miners.context import Context
from gleanery.miners.looping.declaration import NOT_STORED, LoopMiner, LoopOptions
from gleanery.miners.papers.table import PAPERS
from gleanery.miners.people.table import PEOPLE
from gleanery.miners.site.views import MinedSite
from gleanery.sites.site import Site

if TYPE_CHECKING:
    from gleanery.language.parser import Word


def _libraries(name: str, given: object) -> tuple[object, ...]:
    return tuple(arguments.several(given))


def _library_names(opened: Sequence[object]) -> list[str | None]:
    from gleanery.miners.site import libraries

    return libraries.names(opened)


_KNOWN = "Tell it what you know"


@dataclass(frozen=True, kw_only=True)
class Options(LoopOptions):
    seeds: Any = option(
        (),
        Form(as_given, "file", metavar="FILE"),
        "A list of some of the people who work there.",
        keeping="saved",
        section=_KNOWN,
        split=(
            Control("members", "lines", "Known members", "A name on each line. A few are enough."),
            Control("seeds", "file", "Or a staff list", "A text or CSV file of names."),
        ),
    )
    libraries: tuple[Any, ...] = option(
        (),
        Form(_libraries, "files", list[str], "NAME", _library_names),
        "openalex, crossref, dblp, or a BibTeX, CSV or JSON Lines file. May be repeated.",
        flag="library",
        keeping="saved",
        section=_KNOWN,
        split=(
            Control(
                "library", "files", "Library file", "Known papers, as BibTeX, CSV or JSON Lines."
            ),
            Control(
                "services",
                "choices",
                "Online libraries",
                "The members’ names are sent to those that you tick.",
                choices=("OpenAlex", "Crossref", "DBLP"),
            ),
        ),
    )


class PeopleAndPapers(LoopMiner[Options, MinedSite]):
    """Find who works at a web site, and what they have written.

    Example: gleanery site https://lab.example.edu/ -o people.csv
    """

    name = command = "site"
    label = "People and papers"
    about = (
        "Give the site of a department or a research group, and get its members and their "
        "publications."
    )
    button = "Find people and papers"
    options = Options
    uses = ("model", "workers")
    view = MinedSite
    tables = learns_from = (PEOPLE, PAPERS)
    sources = ("miners/people", "miners/papers", "miners/looping", "sites", "formats")
    people_first = True

    def check(self, options: Options) -> None:
        from gleanery.miners.site import miner

        miner.check(options.choice)

    def prepare(self, context: Context, options: Options) -> Options:
        """Whatever can be refused is refused before the crawl."""
        from gleanery.miners.people.staff_file import read_staff
        from gleanery.miners.site import libraries

        if isinstance(options.seeds, str | os.PathLike):
            staff = read_staff(to_path(options.seeds))
        else:
            staff = arguments.texts("seeds", options.seeds)
        read = replace(options, seeds=staff, libraries=tuple(libraries.check(options.libraries)))
        _chosen_model(context)
        return super().prepare(context, read)

    def again(self, context: Context, options: Options) -> Options:
        if None in options.libraries:
            raise GleaneryError(Note("not-stored", NOT_STORED, title=self.title(options)))
        return super().again(context, options)

    def inputs(self, context: Context, options: Options) -> list[object]:
        return [context.learned_elsewhere("patterns", options.pages), _chosen_model(context)]

    def reusable(self, options: Options, report: Report) -> bool:
        return not options.libraries and super().reusable(options, report)

    def mine(self, context: Context, options: Options) -> Result:
        from gleanery.miners.site import libraries, miner

        def tag(texts: Sequence[tuple[str, str]], step: str) -> "Iterator[list[Word]]":
            return context.parser.parse(texts, step)

        site = Site(context.pages(options.pages))
        patterns = context.learned_elsewhere("patterns", options.pages)
        with libraries.opened(options.libraries, context.reply_cache()) as opened:
            resources = miner.Resources(tag, options.seeds, opened, patterns, context.lessons())
            found = miner.mine(site, resources, options.choice, context.progress)
            return replace(found, notes=(*found.notes, *libraries.notes(opened)))

    def settle(self, facts: Facts, renames: Sequence[tuple[str, str]]) -> None:
        from gleanery.miners.site import members

        members.relink(facts, renames)


def _chosen_model(context: Context) -> str | None:
    """Its name, if the user chose one. The default is not fetched until it is needed."""
    return context.model.name if context.setup.model or os.environ.get("GLEANERY_MODEL") else None


SITE = PeopleAndPapers()
