"""What a question is about: the documents that pass its filters, or the pages of a site."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any

from gleanery.core import arguments
from gleanery.core.errors import UsageError
from gleanery.core.options import REQUIRED, SHARE, SWITCH, Control, Form, option
from gleanery.core.scope import Scope
from gleanery.web.settings import CRAWL, CrawlSettings


def _filters(name: str, where: object) -> tuple[tuple[str, str], ...]:
    """For each field, the value that it must have or several that it may; or `FIELD=VALUE`s."""
    return tuple(sorted(set(_mapped(where) if isinstance(where, Mapping) else _written(where))))


def _mapped(where: Mapping[str, object]) -> Iterator[tuple[str, str]]:
    for name, given in where.items():
        values = [value for value in arguments.several(given) if value is not None]
        if not values:
            raise UsageError(f"The filter on {name!r} lists no value.")
        if any(isinstance(value, Mapping) for value in values):
            raise arguments.wrong(f"where[{name!r}]", given, "a value or a list of values")
        yield from ((str(name), str(value)) for value in values)


def _written(where: object) -> Iterator[tuple[str, str]]:
    for condition in arguments.several(where):
        name, equals, value = str(condition).partition("=")
        if not (isinstance(condition, str) and name and equals):
            raise UsageError(
                f"The filter {condition!r} is not FIELD=VALUE. Write it like outlet=Gazette."
            )
        yield name, value


def _date(name: str, given: object) -> str:
    from gleanery.formats.dates import parse_date

    return parse_date(str(given))


def _sources(name: str, given: object) -> tuple[str, ...]:
    return tuple(arguments.names(name, () if given is None else arguments.several(given)))


FILTERS = Form(_filters, "filters", list[str], "FIELD=VALUE")
DATE = Form(_date, "text", metavar="DATE")
SOURCES = Form(_sources, "addresses", list[str], "SOURCE...")


def patterns_alone() -> Any:
    """The option `fast`."""
    return option(
        False,
        SWITCH,
        "Use patterns alone, with no reader.",
        "Fast",
        hint="Patterns alone, which find less.",
        keeping="id unless default",
    )


def least_confidence(default: float, rows: str) -> Any:
    """The option `min_confidence`, which corrections and the review queue take as the threshold."""
    return option(
        default,
        SHARE,
        f"Leave out less sure {rows}.",
        "Lowest confidence",
        hint="From 0 to 1. Lower finds more, and is wrong more often.",
        told="confidence from {:g}",
    )


@dataclass(frozen=True, kw_only=True)
class Scoped:
    """The options of a question about the stored documents."""

    where: tuple[tuple[str, str], ...] = option(
        (), FILTERS, "Only documents with this value. May be repeated.", "Only documents with"
    )
    since: str | None = option(
        None,
        DATE,
        "Only documents from this year, month or day on.",
        "Documents from",
        placeholder="2024 or 2024-03-05",
    )
    until: str | None = option(
        None,
        DATE,
        "Only documents up to the end of this year, month or day.",
        "Documents until",
        placeholder="2025-06",
    )

    def __post_init__(self) -> None:
        if self.since and self.until and self.since[: len(self.until)] > self.until:
            raise UsageError(
                f"The period from {self.since} until {self.until} ends before it starts."
            )

    @property
    def scope(self) -> Scope:
        return Scope(self.where, self.since, self.until)

    def context(self, report: Mapping[str, Any]) -> str:
        """What a correction keeps of the filters, and of the subject in the report's `focus`."""
        limits = asdict(self.scope) | {"about": report.get("focus")}
        given = {name: value for name, value in limits.items() if value}
        return json.dumps(given, ensure_ascii=False) if given else ""


@dataclass(frozen=True, kw_only=True)
class Crawled:
    """The options of a question about a web site."""

    sources: tuple[str, ...] = option(
        REQUIRED,
        SOURCES,
        "Addresses, or folders of saved pages.",
        positional=True,
        keeping="saved",
        section="",
        split=(
            Control("addresses", "addresses", "Site address"),
            Control("upload", "folder", "Or a saved copy of the site"),
        ),
    )
    crawl: CrawlSettings = option(
        CrawlSettings(), CRAWL, "", "How far to go", keeping="saved", section="How far to go"
    )
    pages: tuple[str, ...] = field(default=(), repr=False)
    """The ids of those that the sources gave."""
    passed_over: tuple[str, ...] = field(default=(), repr=False)
    """The ids of the stored pages of the sources that they did not give then."""

    def context(self, report: Mapping[str, Any]) -> str:
        """What a correction knows the site by: its sources, and its top page."""
        top = sorted(self.pages, key=lambda id: (len(id), id))[:1]
        return "\n".join([" ".join(self.sources), *top])
