"""A person's position: in a line near the name, in a sentence of their own, or in a heading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.pages import Page
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import is_person_noun
from gleanery.language.person import PersonName
from gleanery.language.person_names import TITLES, UNCASED, parse
from gleanery.miners.people import words
from gleanery.miners.people.outline import Heading

MOST_WORDS = 13
MOST_BEFORE = 4
"""Words before the noun."""
LONGEST_LINE = 300

_PHRASE = re.compile(r"(?:[^,;:()\[\]|·•\t\n\"“”–—@→]|(?<=\w)–(?=\w))+")
_PLACE = re.compile(r" (?:at|from|with|in the|of the|for the|since|until|working|under|-|\d)\b| - ")
_LATER = re.compile(
    r"\b(?:now|currently|next|then|later|moved|first (?:job|position)|current position|previously"
    r"|(?:co-?)?(?:advis|supervis|mentor)(?:ed|ors?:|ers?:|s?:)|thesis|dissertation)|→|->|[\"“]",
    re.IGNORECASE,
)
_NO_TITLE = re.compile(r"\b(?:my|is|am|was|are|we|s?he|his|her|our|by|award|page|interests)\b")
_TOLD = re.compile(
    r"\b(?:I am|I['’]m|is|(?:joined|works|serves)[^.,\n]{0,40} as)(?: currently| now| also)?"
    r" (?:an?|the) (?:(?!(?:of|in|at|for|to|by) )[\w.'’-]+[ -]){0,5}?"
    rf"((?i:(?:{words.RANK.pattern}[ .'’-]+)*{words.POSITION.pattern}"
    rf"(?: (?:{words.RANK.pattern} )?{words.POSITION.pattern})*))"
)
_DEGREE = re.compile(
    rf"[\W\d{UNCASED}]{{1,20}}"
    r"((?:Ph\.? ?D|D\.?Phil|[MB]\.? ?(?:Sc|S|A|Eng|Phil|Tech)|Master'?s?|Bachelor'?s?)\b\.?)"
)
_NOUN = re.compile(
    rf"{words.POSITION.pattern}(?=$| (?:faculty|staff|members?|\w{{1,3}})\b)|\bfaculty$"
    rf"|(?<= )(?:members?|staff)$|{words.RANK.pattern} {words.DEGREE.pattern}$"
)
_POST = re.compile(
    rf"(?:{words.POSITION.pattern}|faculty|docs)$"
    rf"|^(?!{words.STAFF.pattern}.).*\b(?!lab|group|all|department|team)\w+ (?:staff|members)$"
)
"""A heading that says what people do: "Technical staff", but not "Team members"."""
_FILLER = re.compile(f"{words.ALUMNI.pattern}|{words.CURRENT.pattern}|our|the|other|meet|my|your")
_PROFESSOR = re.compile(r"\b([Pp]rofess?(?:o|eu)r\w*)")
_SUBTITLE = re.compile(r"\n((?:[^\W\d_]|[ &,/'’-]){4,50})$", re.MULTILINE)
_PLURAL = re.compile(rf"(?:{words.POSITIONS.pattern}|members)$")


class Position(NamedTuple):
    text: str
    evidence: Evidence


def head(phrase: str) -> str:
    """The phrase up to where or since when: "Reader" in "Reader at Wend"."""
    return _PLACE.split(phrase, 1)[0].rstrip(" -/*&").removesuffix(".")


def is_phrase(text: str) -> bool:
    """Whether it is neither part of a sentence nor only titles, as "Prof. Dr." is."""
    own = fold(text).split()
    is_titles = all(len(word) < 6 and (word in TITLES or word in ("ph", "d")) for word in own)
    is_clause = text.partition(" ")[0] in FUNCTION_WORDS or _NO_TITLE.search(" ".join(own))
    return len(own) <= MOST_WORDS and not is_clause and not is_titles


def is_post(text: str) -> bool:
    """Whether its words alone show that a phrase says what somebody is."""
    folded = fold(text)
    noun = re.split(" (?:of|for|and|in) ", folded)[0].rpartition(" ")[2]
    return bool(is_person_noun(noun) or words.STEM.search(noun) or _is_position(text))


def stated(page: Page, start: int, end: int) -> Iterator[Position]:
    """Phrases that are a position and no more, up to words that turn to another time or person."""
    for line in page.lines[page.line_at(start) : page.line_at(max(end - 1, start)) + 1]:
        first, last = max(start, line.start), min(end, line.end, line.start + LONGEST_LINE)
        later = _LATER.search(page.text, first, last) if first < last else None
        for phrase in _PHRASE.finditer(page.text, first, later.start() if later else last):
            is_mailbox = re.match(r"\w@", page.text[phrase.end() - 1 : phrase.end() + 1])
            if not is_mailbox and _is_position(text := head(phrase[0].lstrip(" -/*&"))):
                at = phrase.start() + phrase[0].index(text)
                yield Position(singular(text), page.evidence(at, at + len(text)))


def told(page: Page, start: int, end: int) -> Position | None:
    """The position in a sentence such as "I am a second-year PhD student at..."."""
    found = _TOLD.search(page.text, start, end)
    return Position(found[1], page.evidence(*found.span(1))) if found else None


def of_owner(page: Page, start: int, end: int, name: PersonName) -> Position | None:
    """The page's word for the title "Prof.", or else the few plain words under the name."""
    found = _PROFESSOR.search(page.text, start, end) if "prof" in name.titles.lower() else None
    if not found and (line := _SUBTITLE.match(page.text, start)):
        is_apart = page.element_around(*line.span(1)).within("a", "li", "h1", "h2", "h3")
        is_own = is_phrase(line[1]) and not words.INSTITUTION.search(fold(line[1]))
        found = line if is_own and not is_apart else None
    return found and Position(found[1], page.evidence(*found.span(1)))


def studied(page: Page, start: int, end: int) -> Position | None:
    """The degree that someone came for, right after their name: "(M.S., 2019)"."""
    found = _DEGREE.match(page.text, start, end)
    return found and Position(f"{found[1]} student", page.evidence(*found.span(1)))


def unlinked(page: Page, start: int, end: int) -> Iterator[Position]:
    """Those stated outside any later link, whose words are the title of something else."""
    for position in stated(page, start, end):
        link = page.element_around(position.evidence.start, position.evidence.end).within("a")
        if not link or link.start < start:
            yield position


def headed(page: Page, heading: Heading) -> Position | None:
    """What each person under the heading is or was: "Former Postdocs" gives "Postdoc"."""
    text = re.sub(r"^\d+[.)]|\(.*|:|[\W\d]+$", "", heading.text)
    kept = " ".join(word for word in text.split() if not _FILLER.fullmatch(fold(word)))
    if words.DEGREE.fullmatch(fold(kept).removesuffix(" course")):
        kept = re.sub("(?<=D)s| [Cc]ourse", "", kept) + " student"
    elif re.search(r"\band\b|[&/,]", text) or not _POST.search(fold(kept)):
        return None
    return Position(singular(kept), page.evidence(heading.start, heading.end))


def singular(position: str) -> str:
    """The position in the singular, and not in capitals."""
    calm = re.sub(r"\b[A-Z]{5,}\b", lambda word: word[0].title(), position)
    return calm[:-1] if _PLURAL.search(fold(calm)) and " of " not in calm else calm


def _is_position(text: str) -> bool:
    """Whether a noun for a post ends the phrase or takes a complement, unlike "Student Housing"."""
    folded = fold(text)
    noun = _NOUN.search(folded)
    before = folded[: noun.start()].split() if noun else []
    if not noun or len(before) > MOST_BEFORE or {"of", "the", "for"}.intersection(before):
        return False
    name = parse(text)
    return is_phrase(text) and not (name and name.titles and name.likeness > 0.7)
