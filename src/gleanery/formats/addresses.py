"""Web addresses, each with one spelling, so that a crawl and a saved copy name a page alike.

That has no credentials, fragment, default port, session id, tracking parameter or final
`index.html`.
"""

import re
from functools import cache
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, quote, urljoin, urlsplit

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_LOCAL = re.compile(r"localhost|\d{1,3}(?:\.\d{1,3}){3}|\[?::1\]?")
_RESERVED = (".test", ".example", ".localhost", ".internal")
_BARE_HOST = re.compile(r"(?P<name>localhost|[\w-]+(?:\.[\w-]+)+)(?::\d+)?(?=/|$)")
_SCHEME = re.compile(r"\s*https?://", re.IGNORECASE)
_CREDENTIALS = re.compile(r"(?<=://).*@", re.DOTALL)
_ESCAPE = re.compile(r"%[0-9a-fA-F]{2}")
_UNRESERVED = re.compile(r"[A-Za-z0-9._~-]")
_SAFE = "%/:@!$&'()*+,;=?[]"
_PORTS = {"http": 80, "https": 443}
_SESSION_IN_PATH = re.compile(r";jsessionid=[^/;]*|/\(S\(\w+\)\)", re.IGNORECASE)
_NO_PART_OF_THE_PAGE = re.compile(
    r"(?:(?:j|php|asp)?sess(?:ion)?_?id\w*|cfid|cftoken|utm_\w+|fbclid|gclid)=.*"
    r"|(?:sid|session)=[a-z0-9]{24,}",
    re.IGNORECASE,
)
"""Session and tracking parameters. A short `sid` may well be a staff or story number."""


def is_address(name: object) -> bool:
    return isinstance(name, str) and _SCHEME.match(name) is not None


def usual_scheme(host: str) -> str:
    """That of a host which was given with none. A port decides, by whether it ends in 443."""
    if port := re.search(r"(?<!:):(\d+)$", host):
        return "https" if port[1].endswith("443") else "http"
    return "http" if _LOCAL.fullmatch(host) else "https"


def with_scheme(text: str) -> str:
    """The address that is meant by one such as `example.org/news`. Other text stays as it is."""
    host = _BARE_HOST.match(text)
    if not host or (text == host["name"] and not is_host(text.lower())):
        return text
    return f"{usual_scheme(host[0])}://{text}"


def is_host(name: str) -> bool:
    """Whether a name is plainly a host's, as `example.org` is and `notes.txt` is not."""
    if _LOCAL.fullmatch(name) or name.endswith(_RESERVED):
        return True
    return "." in name and _suffixes().privatesuffix(name) is not None


@cache
def _suffixes() -> "PublicSuffixList":
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(accept_unknown=False, only_icann=True)


def without_credentials(text: str) -> str:
    """Cut the user and password from an address that may be malformed, for a message."""
    return _CREDENTIALS.sub("", text)


def resolve(base: str, link: str) -> str:
    """Make a link absolute by the URL standard, as browsers do. Empty if it is no address."""
    from ada_url import join_url

    try:
        return join_url(base, link.strip())
    except ValueError:
        return ""


def requested(address: str) -> str:
    """The address as it is sent: ASCII, no credentials or fragment. Empty if it is invalid."""
    try:
        parts = urlsplit(address.strip())
        host, port = (parts.hostname or "").rstrip("."), parts.port
        if parts.scheme not in _PORTS or not re.fullmatch(r"[\w.:-]+", host):
            return ""
        host = f"[{host}]" if ":" in host else _ascii(host)
        path, query = _escaped(parts.path), _escaped(parts.query)
        origin = f"{parts.scheme}://{host}"
        origin += "" if port in (None, _PORTS[parts.scheme]) else f":{port}"
        if "/." in path:
            path = urlsplit(urljoin(origin, f"/.{path}")).path
    except ValueError:
        return ""
    return f"{origin}{path or '/'}{'?' if query else ''}{query}"


def without_session(request: str) -> str:
    path, _, query = request.partition("?")
    query = "&".join(p for p in query.split("&") if p and not _NO_PART_OF_THE_PAGE.fullmatch(p))
    return requested(f"{_SESSION_IN_PATH.sub('', path)}?{query}")


def page_address(address: str) -> str:
    """What a page is stored under. Empty if it is no web address."""
    path, mark, query = without_session(requested(address)).partition("?")
    return re.sub(r"(?<=[^/]/)index\.html$", "", path) + mark + query


def other_scheme(address: str) -> str:
    """The same address with `http` for `https`, or the reverse."""
    scheme, _, rest = address.partition(":")
    return {"http": "https", "https": "http"}.get(scheme, scheme) + f":{rest}"


def port_of(parts: SplitResult) -> int:
    return parts.port or _PORTS[parts.scheme]


def _ascii(host: str) -> str:
    if host.isascii():
        return host
    import idna

    return idna.encode(host, uts46=True).decode()


def _escaped(part: str) -> str:
    def plain(escape: re.Match[str]) -> str:
        character = chr(int(escape[0][1:], 16))
        return character if _UNRESERVED.match(character) else escape[0].upper()

    whole = re.sub(r"%(?![0-9a-fA-F]{2})", "%25", part)
    return _ESCAPE.sub(plain, quote(whole, _SAFE, errors="surrogateescape"))
