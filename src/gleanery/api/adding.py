"""From files to stored documents."""

import os
from collections.abc import Sequence
from itertools import chain
from pathlib import Path

from gleanery.core.documents import Problem, Record
from gleanery.core.errors import GleaneryError, UsageError
from gleanery.core.protocols import Progress
from gleanery.read import FieldNames, read
from gleanery.read.unread import NO_PROSE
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


def brief(problems: Sequence[Problem], most: int, remedy: str = "") -> list[str]:
    """A line for each of the first problems, and one for all the images, scripts and the like."""
    assets = [problem.source for problem in problems if problem.reason == NO_PROSE]
    grouped = len(assets) > 1
    others = [problem for problem in problems if not (grouped and problem.reason == NO_PROSE)]
    lines = [describe(problem) for problem in others[:most]]
    if len(others) > most:
        lines.append(f"and {len(others) - most:,} more{remedy}")
    if grouped:
        folder = os.path.commonpath(assets)
        lines.append(f"skipped: {len(assets):,} files in {folder}: {NO_PROSE}{remedy}")
    return lines


def _nothing_read(sources: Sequence[Path], problems: Sequence[Problem]) -> str:
    if not problems:
        return f"There are no documents in {', '.join(map(str, sources))}."
    return "\n  ".join(["No document could be read.", *brief(problems, MOST_REASONS)])
