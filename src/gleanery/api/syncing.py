"""`add --sync`: the knowledge base follows deletions, but never a failure to read."""

import os

from gleanery.api.inputs import Inputs
from gleanery.read import remote
from gleanery.read.source import printable
from gleanery.store import losses
from gleanery.store.database import writing
from gleanery.store.documents import Adder

MOST_NOTES = 10
_EMPTY = "the file is empty"
"""How the readers' reasons begin when a file was read and has nothing in it."""


def named(inputs: Inputs) -> losses.Named:
    """Standard input and Python objects are in no place that could be looked at again."""
    patterns = {str(each): Inputs(patterns={each: True}).covers for each in inputs.patterns}
    patterns |= {remote.label(each): Inputs(remote=[each]).covers for each in inputs.remote}
    return losses.Named({printable(os.path.realpath(path)) for path in inputs.paths}, patterns)


def follow(adder: Adder, named: losses.Named) -> None:
    """Call it once everything is read."""
    report = adder.report
    emptied = {problem.source for problem in report.problems if problem.reason.startswith(_EMPTY)}
    with writing(adder.db):
        spared = losses.sync(adder.db, named, report.problems, emptied, adder.erased)
    notes = [
        f"{place} is missing, empty or not wholly readable, so the documents that were not found "
        f"in it are kept: {number:,}. If they are gone for good, `gleanery remove` deletes them."
        for place, number in sorted(spared.items())
    ]
    report.notes += notes[:MOST_NOTES]
    if len(notes) > MOST_NOTES:
        report.notes.append(f"The same goes for {len(notes) - MOST_NOTES:,} more sources.")
