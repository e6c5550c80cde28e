"""One address to its markup, asking the server for as little as will do.

A known page is asked for by its ETag or date. A resumed crawl spends its first minute on checking
the pages that it has, and then takes those of the last 24 hours as they are.
"""

from hashlib import blake2b

import apsw

from gleanery.core.notes import Note
from gleanery.formats import encoding
from gleanery.formats.addresses import page_address
from gleanery.formats.scripts import has_scripts
from gleanery.formats.webpage import decode
from gleanery.store import visits
from gleanery.store.visits import Visit
from gleanery.web.browser import Browser
from gleanery.web.failures import GONE, Failure, Halt, Omission
from gleanery.web.fetcher import Fetcher, explain_status
from gleanery.web.settings import CrawlSettings
from gleanery.web.transfer import Reply

NO_PAGES = "These are files, not web pages, so they were not read"
CHECKING_SECONDS = 60
"""How long a crawl spends on asking again for what an unfinished one fetched. That covers a small
site, and a large one's first pages. With less than three times this in all, it spends none."""
_ACCEPT = {"Accept": "text/html, application/xhtml+xml, */*;q=0.1"}


class Visitor:
    def __init__(
        self,
        db: apsw.Connection,
        fetcher: Fetcher,
        browser: Browser | None,
        settings: CrawlSettings,
    ) -> None:
        self._db, self._fetcher, self._browser, self._settings = db, fetcher, browser, settings
        self.unchecked: list[str] = []
        """The requests that were answered from an unfinished crawl."""
        self.stood_in: dict[str, Failure | Halt] = {}
        """Why each of the requests failed that were answered from an earlier visit instead."""

    def visit(self, request: str, start: str, again: bool) -> Visit:
        """Fetch a page or a redirect. If that fails, the last one stands in, unless it has gone.

        Unless `again`, an unfinished crawl's will do once there is no time to check it.
        """
        old, resumed = visits.last(self._db, request)
        # What a script loads may have changed, even if the page around it has not.
        to_render = bool(old and self._browser and (old.rendered or has_scripts(old.markup)))
        if old and resumed and not (again or self._has_time()) and (old.rendered or not to_render):
            self.unchecked.append(request)
            return old
        is_reusable = not (to_render or encoding.current().named)
        try:
            visit = self._fetch(request, old if old and old.markup and is_reusable else None)
        except (Failure, Halt) as error:
            if not (old and (old.markup or old.location)):
                raise
            self.stood_in[request] = error
            return old
        visits.save(self._db, request, page_address(request), start, visit)
        return visit

    def known(self, start: str) -> list[str]:
        """The requests that gave a page in earlier crawls from this start."""
        return visits.with_pages(self._db, start)

    def _has_time(self) -> bool:
        spent = self._fetcher.seconds_spent()
        return spent < CHECKING_SECONDS <= self._settings.max_seconds / 3

    def _fetch(self, request: str, known: Visit | None) -> Visit:
        reply = self._fetcher.get(request, _ACCEPT | _conditions(known), only_pages=True)
        if known and reply.status == 304:
            return known
        if reply.status == 200:
            return self._page(request, reply, known)
        if reply.location or reply.status in GONE:
            return Visit(reply.status, reply.location)
        raise Failure(explain_status(reply.status))

    def _page(self, request: str, reply: Reply, known: Visit | None) -> Visit:
        if not reply.is_page:
            raise Omission("not-pages", NO_PAGES)
        if reply.cut:
            template = "it is larger than {most:g} MB: raise {option.max_megabytes}"
            raise Failure(Note("large-page", template, most=self._settings.max_megabytes))
        digest = blake2b(reply.body, digest_size=16).digest()
        markup, rendered = decode(reply.body, request, reply.headers.get("content-type")), None
        if not markup.strip():
            raise Failure("the server sent an empty page")
        if known and known.rendered and known.digest == digest:
            rendered = known.markup  # A crawl without the browser doesn't undo one with it.
        elif self._browser and has_scripts(markup):
            rendered = self._browser.render(request, markup)
        etag, modified = (reply.headers.get(name, "") for name in ("etag", "last-modified"))
        return Visit(200, "", etag, modified, digest, bool(rendered), rendered or markup)


def _conditions(known: Visit | None) -> dict[str, str]:
    given = {"If-None-Match": known.etag, "If-Modified-Since": known.modified} if known else {}
    return {name: value for name, value in given.items() if value and value.isascii()}
