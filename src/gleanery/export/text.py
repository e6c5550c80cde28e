"""Text from documents, made fit for a file."""

import re

SEPARATOR = "; "
_SURROGATE = re.compile("[\ud800-\udfff]")
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def one_line(text: str) -> str:
    return " ".join(text.split())


def encodable(text: str) -> str:
    """With U+FFFD for each lone surrogate, which UTF-8 can't express. Offsets still hold."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def printable(text: str) -> str:
    """With U+FFFD also for the control characters, which XML and HTML don't allow."""
    return _UNPRINTABLE.sub("\ufffd", text)


def rows(number: int) -> str:
    return f"{number:,} row{'s' * (number != 1)}"
