"""The quick look-ups of an interface that keeps answers in memory and files of its own."""

from collections.abc import Sequence
from pathlib import Path

from gleanery.api import asking, saved, shelves
from gleanery.api import questions as answers
from gleanery.api.knowledge_base import KnowledgeBase
from gleanery.core.sheets import Sheet
from gleanery.export.answer import Answer
from gleanery.store import browsing, database, files, questions, removal, sources, uploads
from gleanery.store.browsing import Listed
from gleanery.store.questions import Asked

MOST_KEPT = shelves.MOST_RUNS
uploads_folder = uploads.folder_of
solid = asking.solid
collector_paused = asking.collector_paused
prune = uploads.prune
delete_copy = uploads.unlink


def create(path: Path) -> None:
    with database.connect(path, create=True):
        return


def revision(path: Path) -> int:
    """Goes up with each change to the documents or the types."""
    with database.connect(path) as db:
        return database.revision(db)


def stamp(path: Path, question: str) -> object:
    """Changes whenever any process works out the question's answer again or corrects it."""
    with database.connect(path) as db:
        return browsing.stamp(db, question)


def answer(kb: KnowledgeBase, question: str) -> Answer:
    """As `kb.answer`, but quick to correct and to get again. Its tables may have `Rows`."""
    return answers.answer(kb._setup, question, to_correct=True)


def asked(path: Path) -> list[Asked]:
    with database.connect(path) as db:
        return questions.every(db)


def described(path: Path) -> list[answers.Question]:
    """As `kb.questions`, without counting their tables' rows."""
    return answers.every(path, sized=False)


def tables(path: Path, question: str) -> list[Sheet]:
    """Those of a question's saved answer, with no rows."""
    with database.connect(path) as db:
        return [table for each in saved.every(db, question) for table in each.tables]


def documents(path: Path, offset: int, limit: int) -> tuple[list[Listed], int]:
    """Some of them, the last added first, and how many there are."""
    with database.connect(path) as db:
        return browsing.documents(db, offset, limit)


def was_read(path: Path, file: Path) -> bool:
    """Whether the file gave documents as it is now."""
    with database.connect(path) as db:
        return files.was_read(db, str(file))


def record_uploads(path: Path, copies: Sequence[Path]) -> None:
    """Note that these files are copies of uploads, which go when a document of theirs does."""
    with database.connect(path) as db, database.writing(db):
        uploads.record(db, map(str, copies))


def older_sources(path: Path) -> list[str]:
    """The local sources that were last read in a format that had no record of uploads."""
    with database.connect(path) as db:
        return files.unstamped(db)


def dismiss(path: Path, names: Sequence[str]) -> None:
    """Forget why these sources were not read. Every document stays."""
    with database.connect(path) as db:
        removal.dismiss(db, names)


def sources_in_use(path: Path) -> list[str]:
    with database.connect(path) as db:
        return list(sources.with_documents(db))
