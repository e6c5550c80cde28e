"""Saved pages, and the addresses that they had if `wget -m` saved them.

`example.edu/staff.php?id=3`, with or without the `.html` of `wget -E`, stands for
`https://example.edu/staff.php?id=3`. Where no link tells the scheme, it is `http` only for an IP
address, `localhost` or a port that doesn't end in 443.
"""

import html
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import unquote

from gleanery.core.documents import Problem
from gleanery.formats.addresses import is_host, page_address, resolve, usual_scheme
from gleanery.formats.own_exports import is_export
from gleanery.formats.served import from_xhtml
from gleanery.formats.source import READ_ERRORS, Refusal, Source
from gleanery.formats.unread import OWN_EXPORT
from gleanery.formats.webpage import Markup

_PAGES = (".html", ".htm", ".xhtml")
_NEVER_PAGES = frozenset(
    """.orig .txt .md .markdown .csv .tsv .json .jsonl .js .eml .mbox .warc .rss
    .atom""".split()  # noqa: SIM905
)
"""These may quote markup."""
_OPENING_BYTES = 2048
_OTHER_MARKUP = re.compile(rb"<(?:\?php|rss|feed|svg|urlset|sitemapindex|rdf)\b", re.IGNORECASE)
_TAG = re.compile(rb"<(?:!doctype html|html|head|title|body|h[1-6]|p|div|table|a)[\s>]", re.I)
_XHTML = re.compile(r"<(?:script|style|title|textarea|iframe)\b[^<>]{0,500}/>(?!\s*</)")

_HOST = re.compile(r"(?P<name>[\w-]+(?:\.[\w-]+)*|\[?::1\]?)(?:[:+](?P<port>\d{1,5}))?")
_ADDED_EXTENSION = re.compile(r"\?|\.(?:php\d?|aspx?|jsp|cgi|cfm|pl|shtml)\.html$", re.IGNORECASE)
"""In a name that ends in `.html`, a sign that `wget -E` added that."""
_CANONICAL = re.compile(rb"<link\s[^<>]{0,500}?\brel=[\"']?canonical[^<>]{0,500}>", re.IGNORECASE)
_HREF = r"""(\b(?:href|src)\s{0,9}=\s{0,9}["']?)([^"'\s<>#]+)"""
_LINK, _LINK_IN_BYTES = re.compile(_HREF, re.I), re.compile(_HREF.encode(), re.I)
_ORIGIN = re.compile(rb"""href=["']?(https?)://([\w.:-]+)""", re.IGNORECASE)


def is_page(file: Source) -> bool:
    """Whether it is HTML, by its name or, for `staff.php` or `staff?id=3`, by how it opens."""
    if file.extension in _PAGES or file.extension in _NEVER_PAGES:
        return file.extension in _PAGES
    try:
        opening = file.content(_OPENING_BYTES)
    except READ_ERRORS:
        return True  # Reading it will report the fault.
    return bool(_TAG.search(opening)) and b"\0" not in opening and not _OTHER_MARKUP.search(opening)


def is_leftover(file: Source) -> bool:
    """Whether wget saved it for its own use: robots.txt, or the second copy that `-K` keeps."""
    host = host_folder(file.path.parent)
    return host is not None and (file.extension == ".orig" or file.path == host / "robots.txt")


@lru_cache(maxsize=1024)
def host_folder(folder: Path) -> Path | None:
    """The folder, at or above this one, that is named after a host.

    It is the outermost, since a site may have a folder such as `wei.li`, unless that only holds
    the next. A user's home folder is none, whatever the user's name.
    """
    if folder == folder.parent or Path(os.path.expanduser("~")).is_relative_to(folder):  # noqa: PTH111
        return None
    above = host_folder(folder.parent)
    if above and (above != folder.parent or not _only_holds(above, folder)):
        return above
    return folder if _is_host(folder.name) else above


def read_saved(files: Sequence[Source]) -> Iterator[Markup | Problem]:
    """The markup of each page. One that is under no host's folder has a `file:` address."""
    addresses = _addresses([file for file in files if host_folder(file.path.parent)])
    for found in files:
        file = Source(found.path, found.name)  # So that its sample isn't kept.
        try:
            if is_export(file):
                raise Refusal("skipped", OWN_EXPORT)
            markup = file.text()
            if file.extension == ".xhtml" or ("/1999/xhtml" in markup and _XHTML.search(markup)):
                markup = from_xhtml(markup)
            if address := addresses.get(str(file.path)):
                yield Markup(address, file.label, _restore_links(markup, file.path, addresses))
            else:
                yield Markup(file.path.as_uri(), file.label, markup, file.name)
        except (Refusal, *READ_ERRORS) as error:
            yield file.problem(error)


def _only_holds(outer: Path, inner: Path) -> bool:
    """Whether `outer` is just the user's folder, as in `example.edu/www.example.edu`."""
    return inner.name.endswith(outer.name) or inner.name.startswith("www.")


def _is_host(name: str) -> bool:
    host = _HOST.fullmatch(name.lower())
    return bool(host and page_address(f"http://{_authority(name)}/") and is_host(host["name"]))


def _authority(folder_name: str) -> str:
    return folder_name.lower().replace("+", ":")  # As wget writes a port on Windows.


def _addresses(files: Sequence[Source]) -> dict[str, str]:
    """Each path's address. A host's scheme is that of most canonical links, else of most links."""
    stated: Counter[tuple[str, str]] = Counter()
    linked: Counter[tuple[str, str]] = Counter()
    places = {}
    for file in files:
        content = b""
        with suppress(Refusal, *READ_ERRORS):
            content = file.whole()
        canonical = tag[0] if (tag := _CANONICAL.search(content)) else b""
        stated.update(_origins(canonical))
        linked.update(_origins(content))
        places[str(file.path)] = _place(file.path, canonical)

    @cache
    def scheme(host: str) -> str:
        votes = ((count["https", host] - count["http", host]) for count in (stated, linked))
        if lead := next(filter(None, votes), 0):
            return "https" if lead > 0 else "http"
        return usual_scheme(host)

    return {
        path: page_address(f"{scheme(host)}://{host}/{rest}")
        for path, (host, rest) in places.items()
    }


def _origins(content: bytes) -> set[tuple[str, str]]:
    found = ((scheme.decode(), host.decode()) for scheme, host in _ORIGIN.findall(content))
    return {(scheme.lower(), host.lower().removesuffix(":80")) for scheme, host in found}


def _place(path: Path, canonical: bytes) -> tuple[str, str]:
    """The host, and the path and query."""
    root = host_folder(path.parent)
    assert root
    host = _authority(root.name)
    rest = path.relative_to(root).as_posix().replace("#", "%23")
    rest = rest.removesuffix(".gz") if path.name.endswith((".html.gz", ".htm.gz")) else rest
    bare = rest.removesuffix(".html")
    link = _LINK_IN_BYTES.search(canonical)
    claimed = unquote(link[2]) if link else ""
    return host, bare if _ADDED_EXTENSION.search(rest) or claimed.endswith(f"/{bare}") else rest


def _restore_links(markup: str, path: Path, addresses: Mapping[str, str]) -> str:
    """Undoes `wget -k`, where a link names a saved file by other than its address."""
    folder, own = str(path.parent), addresses[str(path)]

    def restored(link: re.Match[str]) -> str:
        target = html.unescape(link[2])
        address = addresses.get(os.path.normpath(f"{folder}/{unquote(target)}"))
        if address and address != page_address(resolve(own, target)):
            return link[1] + html.escape(address)
        return link[0]

    return _LINK.sub(restored, markup)
