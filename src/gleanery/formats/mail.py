"""A mail: its body is the document, and each attachment is a file of its own.

Its id is its Message-ID. An attachment with no date takes the mail's.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from email import policy
from email.message import EmailMessage
from email.parser import BytesParser
from email.utils import parsedate_to_datetime
from hashlib import blake2b
from typing import cast

from gleanery.core.documents import Document, Problem, Record
from gleanery.core.markup import STRIKING, STRUCK_TAGS
from gleanery.formats.dates import possible_dates
from gleanery.formats.encoding import MARKING, checked, encoding_of
from gleanery.formats.fields import FieldNames
from gleanery.formats.members import Item, Labels, extension_for, member, parts_of
from gleanery.formats.page import text_of_markup
from gleanery.formats.prose import joined, one_line
from gleanery.formats.replies import unquoted
from gleanery.formats.source import Refusal, Source
from gleanery.store.documents import digest_of

UTF16 = (b"\xff\xfe", b"\xfe\xff")
"""How a mail starts that an editor has saved again."""

_FIELDS = ("from", "to", "cc")
_BODIES = ("text/plain", "text/html")
_ENCRYPTED = ("multipart/encrypted", "application/pkcs7-mime", "application/x-pkcs7-mime")
_STUB_SHARE = 0.5
"""A plain version shorter than this share of the HTML one only says where to read the mail."""
_STRUCK_TAG = re.compile(rf"</(?:{'|'.join(STRUCK_TAGS)})>", re.IGNORECASE)
_SOFT_BREAK = re.compile(r"(?<!^--) \n(?!\n)", re.MULTILINE)


def read_eml(source: Source, names: FieldNames) -> Iterator[Item]:
    return read_message(source, None, None)


def read_message(
    source: Source, number: int | None, line: int | None, shares_id: bool = False
) -> Iterator[Item]:
    """Read one mail. In a mailbox, `number` and `line` are its place, and `source` names it."""
    content = source.content(-1)
    if content.startswith(UTF16):
        content = source.text().encode()
    content = content.removeprefix(b"\xef\xbb\xbf").lstrip()
    message = BytesParser(EmailMessage, policy=policy.default).parsebytes(content)
    if not message.keys():
        raise Refusal("failed", "it has no mail headers: if it is plain text, rename it to .txt")
    if message.get_content_type() in _ENCRYPTED:
        raise Refusal(
            "failed", "the mail is encrypted: save a decrypted copy from your mail program"
        )
    attached: list[EmailMessage] = []
    _decode_headers(message, source.label)
    text, title = joined(_body(message, attached, source.label)), _header(message, "subject")
    id = _header(message, "message-id").strip("<> ")
    digest = blake2b(content).digest()
    if text or title:
        fields = {name: value for name in _FIELDS if (value := _header(message, name))}
        document = Document(id, text, title, _date(message), fields, source.label)
        yield (record := Record(document, "mail/1", number))
        digest = digest_of(record)
    elif not attached:
        yield Problem(source.label, "skipped", "the mail has no subject and no text", line)
    folder = folders_of(id, digest)[shares_id]
    labels = Labels(source.label if number is None else f"{source.label}/{folder}")
    for part in attached:
        name = _file_name(part)
        yield from member(labels.of(name), name, _bytes(part), _date(message))
    if any("CloseBoundary" in type(defect).__name__ for defect in message.defects):
        reason = "the mail is cut short, so its end is missing: save it again"
        yield source.failure(reason, line)


def folders_of(id: str, digest: bytes) -> tuple[str, str]:
    """Where a mail's attachments are in its mailbox, and where if another mail there has its id.

    Its number there may change, unlike these.
    """
    parts, mark = parts_of(id), digest.hex()[:12]
    return "-".join(parts) or mark, "-".join([*parts, mark])


def _body(part: EmailMessage, attached: list[EmailMessage], label: str) -> list[str]:
    """The texts that a mail program shows. The other parts go to `attached`."""
    kind = part.get_content_type()
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        versions = [_body(cast(EmailMessage, each), attached, label) for each in part.iter_parts()]
        if kind != "multipart/alternative":
            return [text for texts in versions for text in texts]
        if any(map(_strikes, part.walk())):
            return next(filter(any, reversed(versions)), [])
        sizes = [sum(map(len, texts)) for texts in versions]
        full = zip(versions, sizes, strict=True)
        return next((texts for texts, size in full if size >= _STUB_SHARE * max(sizes)), [])
    is_body = kind in _BODIES or part.get_content_maintype() == "multipart"
    if not is_body or part.is_attachment() or part.get_filename():
        attached.append(part)
        return []
    text = _text(_bytes(part), part, label)
    if kind == "text/html":
        return [unquoted(text_of_markup(text, "> "))]
    text = unquoted(text)
    if str(part.get_param("format", "")).lower() == "flowed":
        text = _SOFT_BREAK.sub("" if str(part.get_param("delsp")).lower() == "yes" else " ", text)
    return [text.strip()]


def _strikes(part: EmailMessage) -> bool:
    """Whether it is HTML with struck words, which a plain version shows as if they held."""
    markup = _bytes(part).decode("latin-1") if part.get_content_type() == "text/html" else ""
    return bool(_STRUCK_TAG.search(markup) or STRIKING.search(markup))


def _decode_headers(message: EmailMessage, label: str) -> None:
    """Some programs write these as raw bytes, not in UTF-8 but in the body's character set."""
    for name, value in list(message.raw_items()):
        raw = value.encode(errors="surrogateescape")
        if name.lower() in ("subject", *_FIELDS) and "\ufffd" in raw.decode(errors="replace"):
            del message[name]
            message.set_raw(name, _text(raw, message, label))


def _text(content: bytes, part: EmailMessage, label: str) -> str:
    """Decode by the character set that a part declares. Many say ASCII of any text."""
    from w3lib.encoding import resolve_encoding

    charset = part.get_content_charset("us-ascii")
    declared = None if "ascii" in charset else resolve_encoding(charset)
    codec = encoding_of(content, label, declared) or "utf-8"
    text = checked(content.decode(codec, MARKING), label, codec)
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _bytes(part: EmailMessage) -> bytes:
    if part.is_multipart():
        unfolded = policy.default.clone(refold_source="none")
        return b"".join(each.as_bytes(policy=unfolded) for each in part.iter_parts())
    return cast(bytes | None, part.get_payload(decode=True)) or b""


def _file_name(part: EmailMessage) -> str:
    name = (parts_of(one_line(part.get_filename() or "")) or ["attachment"])[-1]
    if part.get_content_type() == "message/rfc822":
        return name if name.lower().endswith(".eml") else f"{name}.eml"
    return name if "." in name else name + extension_for(part.get_content_type())


def _header(message: EmailMessage, name: str) -> str:
    """A header as it is written, with encoded words decoded. An odd address is not tidied."""
    written = (value for key, value in message.raw_items() if key.lower() == name)
    return ", ".join(one_line(policy.default.header_fetch_parse("subject", v)) for v in written)


def _date(message: EmailMessage) -> str | None:
    written = _header(message, "date")
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(written).date().isoformat()
    return possible_dates(written).choose(None)
