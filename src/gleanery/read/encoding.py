"""Names the encoding of a file from a sample of its bytes."""

_OTHER_ENCODINGS = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
"""What English text is saved in. Given every code page, the detector mistakes é for й."""


def encoding_of(sample: bytes) -> str | None:
    """A codec's name, or None if the bytes are not text."""
    if _is_utf8(sample):
        return "utf_8_sig"
    from charset_normalizer import from_bytes

    match = from_bytes(sample, cp_isolation=_OTHER_ENCODINGS, threshold=1.0).best()
    return match.encoding if match else None


def _is_utf8(sample: bytes) -> bool:
    """UTF-8 is never left to a guess, and one damaged line doesn't spoil the valid ones."""
    text = sample.decode(errors="ignore")
    invalid_bytes = len(sample) - len(text.encode())
    multibyte_characters = len(text) - len(text.encode("ascii", errors="ignore"))
    is_wide = sample.count(0) * 10 > len(sample)
    return invalid_bytes <= multibyte_characters and not is_wide
