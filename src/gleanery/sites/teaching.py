"""What the user's units share: their weight, and when a few verdicts hold for a whole list.

A list is what one rule finds under one heading. It is taken in when the user adds two items for
which it is the likeliest list. It is left out when they vouch for none of it, and reject two and a
tenth of it. Where the site speaks for it, that takes three and half of it. Adding one of its items
brings it back.
"""

from gleanery.core.lessons import NONE, Lessons
from gleanery.core.notes import Note
from gleanery.sites.board import Verdict
from gleanery.sites.units import Choice

USER = "user"
VERDICTS = "user's verdicts"
EXAMPLES = "user's examples"
DECISIVE = 99.0
"""More than all other units together."""
REJECTED = Verdict(-DECISIVE, "you rejected it")
VOUCHED = Verdict(DECISIVE, "you vouched for it")

FEWEST = 2
"""One verdict is about one item."""
LEAST_SHARE = 0.1
"""Fewer wrong items than this are what any list has."""
FEWEST_AGAINST_SITE = 3
LEAST_SHARE_AGAINST_SITE = 0.5
"""Where the site itself speaks for a list, two verdicts are two exceptions."""


def heeded(lessons: Lessons, choice: Choice) -> Lessons:
    return NONE if USER in choice.without else lessons


def holds_for_all(verdicts: int, size: int, *, against_site: bool) -> bool:
    """Whether so many like verdicts, with none to the contrary, are about the list itself."""
    if against_site:
        return verdicts >= max(FEWEST_AGAINST_SITE, LEAST_SHARE_AGAINST_SITE * size)
    return verdicts >= max(FEWEST, LEAST_SHARE * size)


def left_out(what: str, rejected: int) -> Note:
    return Note(
        "list-rejected",
        "Left out {what}, as you rejected {rejected:,} of them. To keep them, add one of them "
        "and run the question again.",
        what=what,
        rejected=rejected,
    )
