"""`--from`, and the options that say how to read what it names."""

from dataclasses import dataclass

from gleanery.cli import crawling, documents, library, options, terminal
from gleanery.core.errors import UsageError
from gleanery.web.settings import CrawlSettings


@dataclass(frozen=True)
class Reading:
    text_field: options.TextField = None
    title_field: options.TitleField = None
    date_field: options.DateField = None
    id_field: options.IdField = None
    day_first: options.DayFirst = None
    crawl: CrawlSettings = crawling.DEFAULT

    def add_first(self, sources: list[str] | None, kb: str | None, workers: int | None) -> None:
        if sources:
            with library.opened(kb, workers=workers) as base:
                report = base.add(*sources, **vars(self))
            documents.show_added(report, terminal.tell)
        elif self.crawl != DEFAULT.crawl:
            raise UsageError("The crawl options say how to fetch a site: they need --from.")
        elif self != DEFAULT:
            raise UsageError(
                "The field and date-order options say how to read files: they need --from."
            )


DEFAULT = Reading()


def with_options(command: options.Command) -> options.Command:
    """Puts these options in place of a command's parameter `how: Reading`."""
    return crawling.with_options(options.grouped(command, "how", Reading))
