"""Names the encoding of a stream of bytes."""

import io
import zlib
from contextlib import suppress

_BLOCK = 1 << 16
_SAMPLE = 1 << 20
_BYTES_SEARCHED = 1 << 26
"""How far to look for a byte that is not ASCII before settling on UTF-8."""
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_MEANS_WINDOWS_1252 = (None, "ascii", "latin_1", "utf_8")


def encoding_of(stream: io.BufferedIOBase) -> str | None:
    """A codec's name, or None if the bytes are not text."""
    sample = _sample(stream)
    is_wide = sample.count(0) * 5 > len(sample) or sample.startswith((b"\xff\xfe", b"\xfe\xff"))
    if not is_wide and _is_utf8(sample):
        return "utf_8_sig"
    from charset_normalizer import from_bytes
    from charset_normalizer.utils import any_specified_encoding

    # Given every code page to choose from, the detector takes é in English text for Cyrillic.
    declared = any_specified_encoding(sample) if sample.lstrip().startswith(b"<") else None
    narrow = "cp1252" if declared in _MEANS_WINDOWS_1252 else str(declared)
    match = from_bytes(sample, cp_isolation=_WIDE if is_wide else [narrow], threshold=10).best()
    return match.encoding if match else None


def _is_utf8(sample: bytes) -> bool:
    """UTF-8 is never left to a guess, and one damaged line doesn't spoil the valid ones."""
    text = sample.decode(errors="ignore")
    invalid_bytes = len(sample) - len(text.encode())
    multibyte_characters = len(text) - len(text.encode("ascii", errors="ignore"))
    return invalid_bytes <= multibyte_characters


def _sample(stream: io.BufferedIOBase) -> bytes:
    """The first block, and later ones that are not plain ASCII."""
    sample = bytearray()
    # Damage is reported by the reading proper, after what comes before it.
    with suppress(OSError, EOFError, zlib.error):
        while len(sample) < _BLOCK and (block := stream.read1(_BLOCK)):
            sample += block
        is_narrow = 0 not in sample
        while is_narrow and len(sample) < _SAMPLE and stream.tell() < _BYTES_SEARCHED:
            if not (block := stream.read1(_BLOCK)):
                break
            if not block.isascii():
                sample += block
        for _ in range(_BLOCK):
            between_characters = len(sample) % 4 == 0 and sample[-4:].isascii()
            if between_characters or not (byte := stream.read(1)):
                break
            sample += byte
    return bytes(sample)
