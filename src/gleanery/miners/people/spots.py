"""The places where a list could name a person: at the head of a line, or in a run of names."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from gleanery.core.documents import Evidence
from gleanery.core.folding import fold
from gleanery.core.pages import Element, Page
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.gazetteer import is_given_name, is_name
from gleanery.language.hierarchy import is_person_noun
from gleanery.language.lexicon import is_common
from gleanery.language.person import PersonName
from gleanery.language.person_names import LONGEST, TITLES, UNCASED, leading, parse
from gleanery.miners.looping.repeats import style
from gleanery.miners.people import words

LONGEST_LEAD = 40
"""Characters of a label or a date before a name. After more, the name is part of a sentence."""
FEWEST_SPLIT = 3
"""Rows that it takes to see that two columns are the halves of names, or that a word is a title."""

_LEAD = re.compile(
    rf"([\W_{UNCASED}]*(?:\d{{1,4}}[.)]\s+)?)(?:([A-Z][^\W\d_]+)\.? ([^\W\d_]+) ([^\W\d_]+))?"
)
_LABEL = re.compile(rf"([^:\t]{{2,{LONGEST_LEAD}}})(?::|\t| [-–—|] )\s*")
_LOOSE = re.compile(r"[^\W\d_]{2,}(?:[ '’-][^\W\d_]+){0,3}(?=$|, | ?[(|–—]| - )")
_NEXT = re.compile(r"[*†]?(?: ?\([^()]{0,80}\))?(?:\s?[,;|·•/] ?(?:and |& )?| and | & |\t)")
_TAIL = re.compile(r"[*†]?(?: ?\([^()]{0,80}\))?[ .,;|]*")
_TOWN = re.compile(", [A-Z]{2}$")
"""What looks like a surname and initials is a town and its state."""
_SENTENCE = re.compile(r"(?: ?\([^()]{0,80}\))? [a-z]")
_GOES_ON = re.compile(
    r"['’]s\b| (?!is (?:an?|the) |joined |received )[a-z]| [A-Z]|[A-Za-z\d@]|\.[a-z]"
)


@dataclass(frozen=True, eq=False, slots=True)
class Spot:
    page: Page
    line: int
    start: int
    end: int
    stop: int
    """Where the degrees after the name end."""
    name: PersonName
    label: str = ""
    """The words before it on its line."""
    is_set_off: bool = True
    """Whether a tag, a mark or the line's end closes it. If not, a sentence goes on from it."""

    @property
    def evidence(self) -> Evidence:
        return self.page.evidence(self.start, self.end)

    @property
    def with_titles(self) -> Evidence:
        line = self.page.lines[self.line]
        first = self.name.titles.partition(",")[0]
        at = self.page.text.rfind(first, line.start, self.start) if first else -1
        return self.page.evidence(at if at >= 0 else self.start, self.stop)

    @property
    def holder(self) -> Element:
        return self.page.element_around(self.start, self.end)

    @property
    def is_odd(self) -> bool:
        """Whether its words alone would not be taken for a name."""
        return self.name.likeness < 0.5 or not self.name.given

    @property
    def look(self) -> object:
        styles = tuple(map(style, self.holder.lineage()))
        return styles, self.label, self.page.lines[self.line].continues


def find(page: Page) -> dict[int, list[Spot]]:
    """A page's possible names, by the number of their line."""
    spots = {n: own for n, start in enumerate(_starts(page)) if (own := _on_line(page, n, start))}
    for spot in sorted(_split(page), key=lambda spot: spot.line):
        if not any(above.end > spot.start for above in spots.get(spot.line - 1, ())):
            spots[spot.line] = [spot]
            spots.pop(spot.line + 1, None)
    return dict(sorted(spots.items()))


def loose(page: Page, number: int) -> Spot | None:
    """The words that open a line, as a name: for where a list's other entries have theirs."""
    if not (found := _LOOSE.match(page.text, *page.lines[number][:2])):
        return None
    *given, surname = own = found[0].split()
    name = PersonName(tuple(given), surname)
    is_words = any(word.islower() or word.lower() in FUNCTION_WORDS for word in own)
    if is_words or _names_group(name) or is_person_noun(fold(found[0])):
        return None
    return Spot(page, number, *found.span(), found.end(), name)


def _starts(page: Page) -> list[int]:
    """Each line's, after a bullet, and a word that stands before several names, such as "Cllr"."""
    leads = [found for line in page.lines if (found := _LEAD.match(page.text, *line[:2]))]
    named = {lead.groups() for lead in leads if lead[2] and is_given_name(lead[3])}
    titles = {
        word
        for word, count in Counter(fold(groups[1]) for groups in named).items()
        if count >= FEWEST_SPLIT and word not in TITLES
        if is_person_noun(word) or not (is_name(word) or is_common(word))
    }
    return [lead.start(3) if fold(lead[2] or "") in titles else lead.end(1) for lead in leads]


def _on_line(page: Page, number: int, start: int) -> list[Spot]:
    line, first = page.lines[number], _at(page, number, start, "")
    label = _LABEL.match(page.text, start, line.end)
    labelled = label and _at(page, number, label.end(), label[1])
    if labelled and (not first or first.is_odd):
        first = labelled
    elif later := labelled or next(_after_lead(page, number, start), None):
        # Capitalised words before a name are its label, if none of them is anybody's name.
        is_label = not any(map(is_name, fold(later.label).split()))
        is_near = first and later.start <= first.end + 2 and not first.name.titles
        if not first or (is_near and is_label and is_name(later.name.given[0])):
            first = later
    if not first:
        return []
    run = [first]
    while mark := _NEXT.match(page.text, run[-1].stop, line.end):
        following = _at(page, number, mark.end(), first.label)
        if not following or following.name.inverted != first.name.inverted:
            break
        run.append(following)
    # What follows one name after a comma is as often a place or an employer.
    if sum(spot.name.likeness - 0.55 for spot in run[1:]) <= 0.1:
        return [first]
    if _TAIL.fullmatch(page.text, run[-1].stop, line.end):
        return [replace(spot, is_set_off=True) for spot in run]
    return [] if len(run) > 2 or first.name.is_abbreviated else [first]  # A reference's authors.


def _at(page: Page, number: int, start: int, label: str) -> Spot | None:
    """The name at `start`. A closing tag ends it, unless the rest of the line is more of it."""
    line = page.lines[number]
    end = min(line.end, start + LONGEST)
    whole = leading(page.text[start:end])
    match, closed = whole, False
    for piece in page.pieces[page.piece_at(start) : page.piece_at(end - 1)]:
        part = leading(page.text[start : piece.end])
        in_word = page.text[piece.end].islower()
        if not part or in_word or page.text[start + part.stop : piece.end].strip(" ,.:"):
            continue
        link = piece.element.within("a")
        reach = min(link.end, end) if link else end
        is_more = whole and whole.stop >= reach - start and page.text[piece.end] == " "
        is_like = whole and whole.name.likeness >= part.name.likeness - 0.1
        is_post = whole and words.POSITION.fullmatch(whole.name.words[-1])
        if is_post or not (is_more and is_like) or reach == piece.end:
            match, closed = part, True
            break
    if not match or (match.name.likeness < 0.75 and _names_group(match.name)):
        return None
    if _TOWN.search(page.text, start, start + match.end):
        return None
    span, stop = (start + match.start, start + match.end), start + match.stop
    closed = closed or stop > span[1] or not _GOES_ON.match(page.text, stop, line.end)
    return Spot(page, number, *span, stop, match.name, label, closed)


def _names_group(name: PersonName) -> bool:
    """Whether the words name a group of people, as "Frequent Co-authors" does."""
    kinds = words.STAFF, words.GUESTS, words.POSITION if name.likeness < 0.5 else words.POSITIONS
    return any(kind.search(fold(name.full)) for kind in kinds)


def _after_lead(page: Page, number: int, start: int) -> Iterator[Spot]:
    """A name in a tag of its own after a few words: "2019 <b>Ada Quill</b>"."""
    last = min(page.lines[number].end, start + LONGEST_LEAD)
    for piece in page.pieces[page.piece_at(start) : page.piece_at(last - 1) + 1]:
        if piece.start > start and piece.element.start == piece.start:
            spot = _at(page, number, piece.start, page.text[start : piece.start].strip())
            is_whole = spot and 0 <= piece.end - spot.stop < 2
            if spot and is_whole and not _SENTENCE.match(page.text, piece.end):
                yield spot


def _split(page: Page) -> Iterator[Spot]:
    """Names whose halves stand in two cells or on two lines, in either order."""
    pairs: defaultdict[object, dict[int, tuple[str, str]]] = defaultdict(dict)
    for number, (one, two) in enumerate(pairwise(page.lines)):
        is_short = max(one.end - one.start, two.end - two.start) < 30
        if is_short and one.block.parent is two.block.parent:
            seats = [(style(line.block), column(line.block)) for line in (one, two)]
            if seats[0] != seats[1] or two.continues:
                pairs[*seats, two.continues][number] = page.of(one).rstrip(","), page.of(two)
    for halves in pairs.values():
        single = sum(" " not in one + two for one, two in halves.values())
        given = [sum(is_given_name(half[side]) for half in halves.values()) for side in (0, 1)]
        step = 1 if given[0] >= given[1] else -1
        is_varied = len({half[::step][1] for half in halves.values()}) > len(halves) / 2
        if is_varied and single >= max(FEWEST_SPLIT, len(halves) / 2) and 2 * max(given) >= single:
            for number, half in halves.items():
                start, end = page.lines[number].start, page.lines[number + 1].end
                if name := parse(" ".join(half[::step])):
                    yield Spot(page, number, start, end, end, name)


def column(element: Element) -> int | None:
    """The number, from 1, of the table column that the element is in."""
    cell = element.within("td", "th")
    return cell.parent.children.index(cell) + 1 if cell and cell.parent else None
