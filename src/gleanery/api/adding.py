"""From files to stored documents."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from gleanery.core.documents import Problem, Record
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.protocols import Progress
from gleanery.read import FieldNames, read
from gleanery.store import database, documents

MOST_REASONS = 20


def add(
    path: Path, sources: Sequence[Path], names: FieldNames, progress: Progress
) -> documents.AddReport:
    """The file is opened only once there is a document to put in it."""
    if not sources:
        raise UsageError("Name at least one file or folder to add.")
    # In a fixed order, since the first of two documents with one id is the one that keeps it.
    items = read(sorted(sources, key=Path.absolute), names, ignore=database.own_files(path))
    problems: list[Problem] = []
    for item in items:
        if isinstance(item, Record):
            with database.connect(path, create=True) as db:
                return documents.add(db, chain(problems, [item], items), progress)
        problems.append(item)
    raise GleaneryError(_nothing_read(sources, problems))


def describe(problem: Problem) -> str:
    line = f", line {problem.line}" if problem.line else ""
    return f"{problem.outcome}: {problem.source}{line}: {problem.reason}"


def _nothing_read(sources: Sequence[Path], problems: Sequence[Problem]) -> str:
    if not problems:
        return f"There are no documents in {', '.join(map(str, sources))}."
    reasons = [describe(problem) for problem in problems[:MOST_REASONS]]
    if len(problems) > MOST_REASONS:
        reasons.append(f"and {len(problems) - MOST_REASONS:,} more")
    return "\n  ".join(["No document could be read.", *reasons])
