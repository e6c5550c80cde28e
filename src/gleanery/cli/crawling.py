"""The options of every command that can crawl."""

from typing import Annotated

from typer import Option

from gleanery.cli import options
from gleanery.web.settings import CrawlSettings

DEFAULT = CrawlSettings()


def _settings(
    max_pages: Annotated[
        int, Option(metavar="N", help="Stop a crawl at this many pages.")
    ] = DEFAULT.max_pages,
    max_megabytes: Annotated[
        float, Option(metavar="MB", help="Refuse a larger web page.")
    ] = DEFAULT.max_megabytes,
    max_seconds: Annotated[
        float, Option(metavar="SECONDS", help="Stop a crawl then. The next run goes on from there.")
    ] = DEFAULT.max_seconds,
    delay: Annotated[
        float | None,
        Option(metavar="SECONDS", help="The pause between requests: 1, or 0 on this machine."),
    ] = None,
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="The wait for one whole reply.")
    ] = DEFAULT.timeout,
    private: Annotated[
        bool, Option("--private", help="Let the hosts that you name be on a private network.")
    ] = False,
    render: Annotated[
        bool, Option("--render", help="Run each page's scripts in Chromium.")
    ] = False,
    render_hosts: Annotated[
        list[str] | None,
        Option(
            "--render-host", metavar="HOST", help="Let scripts come from here. May be repeated."
        ),
    ] = None,
    browser: Annotated[
        str | None, Option(metavar="FILE", help="Chromium's path, if it is not on the PATH.")
    ] = None,
) -> CrawlSettings:
    return CrawlSettings(
        max_pages=max_pages,
        max_megabytes=max_megabytes,
        max_seconds=max_seconds,
        delay=delay,
        timeout=timeout,
        private=private,
        render=render,
        render_hosts=tuple(render_hosts or ()),
        browser=browser,
    )


def with_options(command: options.Command) -> options.Command:
    """Puts the crawl options in place of a command's parameter `crawl: CrawlSettings`."""
    return options.grouped(command, "crawl", _settings)
