"""From files, addresses and records to stored documents."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain
from pathlib import Path

from gleanery.core.documents import Problem, Record
from gleanery.core.errors import GleaneryError
from gleanery.core.notes import Note
from gleanery.core.protocols import Progress
from gleanery.formats.dispatch import read_files
from gleanery.formats.fields import FieldNames
from gleanery.formats.mail import folders_of
from gleanery.formats.members import Found
from gleanery.formats.mirror import host_folder, is_leftover, is_page
from gleanery.formats.source import EMPTY, Source
from gleanery.formats.webpage import Markup
from gleanery.ingest.inputs import sort_sources
from gleanery.ingest.moves import follow_moves
from gleanery.ingest.pages import PageImporter
from gleanery.ingest.problems import nothing_read
from gleanery.ingest.spool import Spool
from gleanery.store import attachments, database, documents, syncing
from gleanery.web.settings import CrawlSettings

MOST_SYNC_NOTES = 10
_KEPT = (
    "{place} is missing, empty or not wholly readable, so the documents that were not found in it "
    "are kept: {number:,}. If they are gone for good, {action.remove} deletes them."
)


def add(
    path: Path,
    sources: Sequence[object],
    names: FieldNames,
    crawl: CrawlSettings,
    workers: int | None,
    progress: Progress,
    sync: bool = False,
) -> documents.AddReport:
    """Store the sources' documents. The file is made only once there is one, or a site to crawl."""
    inputs = sort_sources(sources)
    saved: list[Source] = []
    files = _set_aside(inputs.files(database.own_files(path)), saved)
    with closing(Spool()) as spool, closing(read_files(files, names, workers)) as found:
        items = _without_pages(chain(found, inputs.unnamed(names)), spool)
        opening: list[Record | Problem] = []
        for item in items:
            opening.append(item)
            if isinstance(item, Record):
                break
        problems = [item for item in opening if isinstance(item, Problem)]
        if len(problems) == len(opening) and not saved and not spool and not inputs.starts:
            if path.exists():  # For `status`. A command that fails removes nothing.
                with database.connect(path, create=True) as db:
                    documents.Adder(db).add(problems, progress)
            raise GleaneryError(nothing_read("document", inputs.shown, problems))
        with database.connect(path, create=True) as db:
            follow_moves(db, inputs.paths, names)
            importer = PageImporter(db, workers, progress, names.day_first)
            importer.adder.add(chain(opening, items), progress)
            importer.add_sources(inputs.starts, saved, spool, crawl)
            if sync:
                _sync(importer.adder, inputs.targets())
            with database.writing(db):
                adder = importer.adder
                attachments.drop_outlived(db, adder.report.problems, folders_of, adder.erased)
            report = importer.finish()
    if not report.read:
        raise GleaneryError(nothing_read("document", inputs.shown, report.problems, report.notes))
    return report


def _sync(adder: documents.Adder, targets: syncing.Targets) -> None:
    """Erase what the sources no longer have. A failure to read one erases nothing."""
    report = adder.report
    emptied = {problem.source for problem in report.problems if problem.reason.code == EMPTY.code}
    with database.writing(adder.db):
        spared = syncing.sync(adder.db, targets, report.problems, emptied, adder.erased)
    for place, number in sorted(spared.items())[:MOST_SYNC_NOTES]:
        report.notes.append(Note("sync-kept", _KEPT, place=place, number=number))
    if (more := len(spared) - MOST_SYNC_NOTES) > 0:
        template = "The same goes for {more:,} more sources."
        report.notes.append(Note("sync-kept-more", template, more=more))


def _set_aside(
    found: Iterable[Source | Problem], saved: list[Source]
) -> Iterator[Source | Problem]:
    """Move the pages of `wget -m` folders to `saved`, drop wget's own files, yield the rest."""
    for file in found:
        if isinstance(file, Problem) or file.origin:
            yield file
        elif host_folder(file.path.parent) and is_page(file):
            saved.append(file)
        elif not is_leftover(file):
            yield file


def _without_pages(items: Iterable[Found], spool: Spool) -> Iterator[Record | Problem]:
    for item in items:
        if isinstance(item, Markup):
            spool.append(item)
        else:
            yield item
