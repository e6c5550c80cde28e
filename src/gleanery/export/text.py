"""Text from documents, made fit for a file."""

import re
from urllib.parse import quote

SEPARATOR = "; "
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ADDRESS = re.compile(r"(https?://[\w.-]+(?::[0-9]+)?)([/?][^#]*)?(?:#(.*))?", re.ASCII | re.DOTALL)
_STRAY_PERCENT = re.compile("%(?![0-9A-Fa-f]{2})")


def one_line(text: str) -> str:
    return " ".join(text.split())


def encodable(text: str) -> str:
    """With U+FFFD for each lone surrogate, which UTF-8 can't express. Offsets still hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def printable(text: str) -> str:
    """With U+FFFD also for the control characters, which XML and HTML don't allow."""
    return text if text.isprintable() else _UNPRINTABLE.sub("\ufffd", text)


def address(text: object) -> str | None:
    """If it is a plain web address: in a spelling that is safe as a link and as an IRI."""
    if not (found := isinstance(text, str) and _ADDRESS.fullmatch(printable(text))):
        return None
    path, fragment = (
        quote(_STRAY_PERCENT.sub("%25", part or ""), safe="/?:@!$&'()*+,;=%")
        for part in found.group(2, 3)
    )
    return found[1] + path + (fragment and f"#{fragment}")


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or f'{one}s'}"


def rows(number: int) -> str:
    return counted(number, "row")
