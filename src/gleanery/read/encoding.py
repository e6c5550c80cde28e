"""Names the encoding of a file, from a sample of its bytes."""

SAMPLE_BYTES = 1 << 20
_CANDIDATES = (
    "ascii",
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "cp1252",
)
"""Given more code pages to choose from, the detector misreads the accents in short English text."""


def encoding_of(sample: bytes) -> str | None:
    """A codec's name, or None if the bytes are text in none of the candidates."""
    import chardet

    name = chardet.detect(
        sample,
        max_bytes=len(sample) + 1,
        include_encodings=_CANDIDATES,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    return "utf-8" if name == "ascii" else name  # The file may go on beyond its sample.
