"""Zip and tar files. Members are passed on as bytes: nothing is written under a member's name.

A zip file that is past a limit is refused before any member is read. A tar file is read up to the
limit, and what came before is kept.
"""

import stat
import tarfile
import zipfile
from collections.abc import Iterator

from gleanery.core.documents import Problem
from gleanery.formats.fields import FieldNames
from gleanery.formats.members import Item, Labels, member, parts_of
from gleanery.formats.source import READ_ERRORS, TOO_EXPANDED, Refusal, Source, damaged

MOST_ENTRIES = 1_000_000
"""In one file, with those inside its members. Corpora of a file an article have a few 100,000."""
TOO_MANY = f"it holds more than {MOST_ENTRIES:,} files: if you trust it, unpack it yourself"

_EMPTY = "the archive is empty or holds only hidden files: check that it is the right one"
_NO_FILE = "it is a link or a device, not a file: unpack the archive yourself to follow it"
_LOCKED = "it is encrypted: unpack the archive with its password, and add the files"
_ENCRYPTED = 1
_UTF8_NAME = 0x800


def read_zip(source: Source, names: FieldNames) -> Iterator[Item]:
    labels = Labels(source.label)
    with open_zip(source, "zip file") as archive:
        entries = [each for each in archive.infolist() if _is_wanted(each.filename)]
        entries = [each for each in entries if not each.filename.endswith(("/", "\\"))]
        if not entries:
            raise Refusal("skipped", _EMPTY)
        for entry in sorted(entries, key=lambda entry: entry.filename):
            yield from _zip_member(archive, entry, labels)


def open_zip(source: Source, kind: str) -> zipfile.ZipFile:
    """Open a zip file, unless it is past the limits. No member gives more than it declares."""
    try:
        archive = zipfile.ZipFile(source.seekable())
    except (zipfile.BadZipFile, NotImplementedError) as error:
        raise damaged(kind, error) from error
    entries = archive.infolist()
    if len(entries) > MOST_ENTRIES:
        raise Refusal("failed", TOO_MANY)
    if sum(entry.file_size for entry in entries) > source.most_unpacked:
        raise Refusal("failed", TOO_EXPANDED)
    return archive


def read_tar(source: Source, names: FieldNames) -> Iterator[Item]:
    labels, empty = Labels(source.label), True
    try:
        with source.open() as stream, tarfile.open(None, "r|", stream, tarinfo=_Entry) as archive:
            for count, entry in enumerate(iter(archive.next, None), 1):
                archive.members.clear()  # type: ignore[attr-defined]  # It would keep them all.
                if count > MOST_ENTRIES:
                    raise Refusal("failed", TOO_MANY)
                if entry.size > source.most_unpacked:
                    raise Refusal("failed", TOO_EXPANDED)
                if entry.isdir() or not _is_wanted(entry.name):
                    continue
                label, empty = labels.of(entry.name), False
                if entry.isfile() and (content := archive.extractfile(entry)):
                    yield from member(label, entry.name, content)
                else:
                    yield Problem(label, "skipped", _NO_FILE)
    except tarfile.TarError as error:
        raise damaged("tar file", error) from error
    if empty:
        raise Refusal("skipped", _EMPTY)


class _Entry(tarfile.TarInfo):
    """Fails on a cut or damaged header, which `tarfile` takes for the end of the archive."""

    @classmethod
    def fromtarfile(cls, archive: tarfile.TarFile) -> "_Entry":
        try:
            return super().fromtarfile(archive)
        except tarfile.HeaderError as error:
            if type(error).__name__ == "EOFHeaderError":
                raise
            raise tarfile.ReadError(f"{error} at byte {archive.offset:,}") from error


def _zip_member(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, labels: Labels) -> Iterator[Item]:
    name = _zip_name(entry)
    label = labels.of(name)
    if stat.S_ISLNK(entry.external_attr >> 16):
        yield Problem(label, "skipped", _NO_FILE)
    elif entry.flag_bits & _ENCRYPTED:
        yield Problem(label, "failed", _LOCKED)
    else:
        try:
            with archive.open(entry) as content:
                yield from member(label, name, content)
        except NotImplementedError:
            reason = "it is packed by a method that is not read: unpack the archive yourself"
            yield Problem(label, "failed", reason)
        except (zipfile.BadZipFile, ValueError, *READ_ERRORS) as error:
            yield Problem(label, "failed", damaged("zip member", error).reason)


def _zip_name(entry: zipfile.ZipInfo) -> str:
    """Decode a member's name. macOS and Linux write UTF-8 without saying so."""
    if entry.flag_bits & _UTF8_NAME:
        return entry.filename
    try:
        return entry.filename.encode("cp437").decode()
    except UnicodeError:
        return entry.filename


def _is_wanted(name: str) -> bool:
    """Whether a member is not hidden."""
    return not any(part.startswith(".") or part == "__MACOSX" for part in parts_of(name))
