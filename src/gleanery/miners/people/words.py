"""The word classes of `words.toml`, which says what each is for, and whom a heading names."""

import re
from typing import Literal

from gleanery.core.data import load
from gleanery.language.english import items

Standing = Literal["staff", "outsiders"]
MOST_WORDS = 7  # A longer heading is the title of something.
_PREPOSITION = re.compile(r" (?:for|by|to|with|at|in|from|on|of) ")
_DATA = load("miners/people/words.toml")


def _any(listing: str, ending: str = "") -> re.Pattern[str]:
    """Finds the items in folded text."""
    options = sorted(items(listing), key=lambda item: (-len(item), item))
    return re.compile(rf"\b(?:{'|'.join(options)}){ending}\b")


POSITION = _any(_DATA["positions"] + " post_doc", "s?")
POSITIONS = _any(_DATA["positions"] + " post_doc", "s")
STEM = re.compile("|".join(items(_DATA["stems"])))
ROLE = _any(_DATA["roles"])
VACANCY = _any(_DATA["vacancies"])
DEGREE = _any(_DATA["degrees"], "s?")
RANK = _any(_DATA["ranks"])
STAFF = _any(_DATA["staff"])
STAFF_MARK = _any(_DATA["staff_marks"])
OUTSIDER_MARK = _any(_DATA["outsider_marks"])
ALUMNI = _any(_DATA["alumni"])
CURRENT = _any(_DATA["current"])
SUPERVISED = _any(_DATA["supervised"])
GUESTS = _any(_DATA["guests"])
OTHERS = _any(_DATA["others"])
STUDENTS = _any(_DATA["students"], "s?")
INSTITUTION = _any(_DATA["institutions"])
PERSONAL_FOLDERS = items(_DATA["personal_folders"])
ACCOUNT_FOLDERS = items(_DATA["account_folders"])
SUBPAGE = _any(_DATA["subpages"])
HOME_LINK = _any(_DATA["home_links"])
PROFILE_HOSTS = tuple(_DATA["profile_hosts"].split())
OFFICES = items(_DATA["offices"])


def standing(folded: str) -> Standing | None:
    """Whom a heading names. Words after a preposition don't count: "Advice for new students"."""
    head = _PREPOSITION.split(" " + folded.replace("faculty of", "school of"), 1)[0].strip()
    if GUESTS.search(head):
        return "outsiders"
    if head in ("group", "lab", "the lab", "our lab"):
        return "staff"
    if head.count(" ") >= MOST_WORDS:
        return None
    if STAFF.search(head) or POSITIONS.search(head.replace("partners", "")):
        return "staff"
    last = head.rpartition(" ")[2]
    if POSITION.fullmatch(last) and not OTHERS.fullmatch(last):
        return "staff"
    is_name = last in ("group", "lab", "laboratory", "center", "centre", "institute")
    if (OTHERS.search(head) and not is_name) or re.search(r"(?:^with|\bby)$", folded):
        return "outsiders"
    is_own = DEGREE.fullmatch(head) or "alum" in head or ALUMNI.fullmatch(head)
    return "staff" if is_own else None
