"""The wordings in which a document gives something an attribute, such as "the capital of X"."""

import re
from collections.abc import Iterator

from gleanery.core.documents import Evidence, MarkedUp
from gleanery.core.plain import Plain
from gleanery.language import lexicon
from gleanery.language.english import CALENDAR
from gleanery.language.hierarchy import BY_NAME, is_person_noun
from gleanery.miners.classes.attributes import slots
from gleanery.miners.classes.attributes.candidates import Sighting
from gleanery.miners.classes.attributes.instances import Numbers
from gleanery.miners.classes.attributes.owners import REACH, Owner, Owners
from gleanery.miners.classes.attributes.phrases import (
    LONGEST,
    attribute,
    leading_nouns,
)

VERBAL = "X A-ed"
"""How the template of a sighting starts if its phrase is a verb."""
_LOWER = r"[a-z][a-z-]{0,30}\b"
_RUN = rf"(?=((?:{_LOWER} ?){{1,5}}))"
_OWNER = r"(?=((?:[^\W_]{1,40}\b[ -]?){1,7}))"
_OF = re.compile(rf" (of|for) (the |this |an? )?{_OWNER}")
_POSSESSIVE = re.compile(rf"['\u2019](?:s|(?<=s.)) {_RUN}")
_TITLE = re.compile(rf" (?<=[\w] )(?=({_LOWER}(?: {_LOWER})?) [A-Z][a-z]+ [A-Z])")
_SENTENCE = re.compile(r"(?:[^.\n]+|\.(?! [A-Z])|(?<=\b[A-Z])\.)+")
_OPENING = re.compile(
    rf" ?(?:(?:In|On|At|By|After|During|As|However|Today)\b[^,]{{0,40}}, )?"
    rf"([Tt]he |[Tt]his |An? |M[rs]s? )?{_OWNER}"
)
_PRONOUNS = {"it": "its", "he": "his", "she": "her", "they": "their"}
_PRONOUNS |= {owning: owning for owning in _PRONOUNS.values()}
_OPENING_PRONOUN = re.compile(rf"[.\n] ?({'|'.join(map(str.title, _PRONOUNS))}) ")
_ITS = re.compile(rf"\b([Ii]ts|[Hh]is|[Hh]er|[Tt]heir) {_RUN}")
_HAS = re.compile(rf" (has|have|had|with) an? {_RUN}")
_ADVERB = r"(?: (?:may|can|[a-z]{2,20}ly|often|also|first))*"
_ASIDE = r"(?: \([^()]{0,200}\))?"
_PREDICATE = re.compile(
    rf"{_ASIDE}( (?:is|are|was|were|(?:has|have) been|(?:can|may) be))?{_ADVERB} ([a-z]{{3,20}}) "
    r"(by|in|on|at|with|from|as|for|through) "
)
_SUBJECT = re.compile(
    rf" ?(The |)([A-Za-z][a-z]{{2,30}}(?: {_LOWER}){{0,2}}?)(?={_ADVERB} "
    r"(?:is|are|includes?|consists?|var(?:y|ies)|ranges?|involves?|depends?)\b)"
)
_DATE = re.compile(
    rf"(?:(?:\d\d? )?(?:{'|'.join(sorted(CALENDAR))}) (?:\d\d?, )?)?\d{{4}}\b", re.IGNORECASE
)
_PLAIN_WORDS = re.compile(r"[a-z][a-z-]*")


class Frames:
    """One document's sightings."""

    def __init__(self, document: MarkedUp, numbers: Numbers) -> None:
        self._id = document.id
        self._plain = Plain(document.text)
        self._text = self._plain.text
        first = _OPENING_PRONOUN.search(self._text)
        self._pronoun = _PRONOUNS[first[1].lower()] if first else "its"
        """The subject's, which is usually the first to open a sentence."""
        title = Plain(document.title).text.partition(" (")[0]
        self._owners = Owners(self._text, title, self._pronoun in ("his", "her"), numbers)
        self._subject, self._people = self._owners.subject, numbers.people

    def __iter__(self) -> Iterator[Sighting]:
        yield from self._genitives()
        yield from self._possessives()
        yield from self._titles()
        topic = None
        for sentence in _SENTENCE.finditer(self._text):
            start, end = sentence.span()
            if opening := _OPENING.match(self._text, start, end):
                topic, size = self._topic(opening, topic) or (None, 0)
                if topic:
                    yield from self._about(topic, opening.end(), opening.end() + size, end)
                else:
                    yield from self._unowned(start)

    def _topic(self, opening: re.Match[str], last: Owner | None) -> tuple[Owner, int] | None:
        """What a sentence opens with, and its length. A pronoun is the last topic, if any."""
        article, first = opening[1] or "", opening[2].partition(" ")[0]
        if article or not (whose := _PRONOUNS.get(first.lower())):
            return self._owners.opening(opening[2], article, len(opening[0]) < 2)
        number = last.number if last else self._subject
        if number is None or not self._agrees(number, whose):
            return None
        return Owner(number, whose if number == self._subject else ""), len(first)

    def _agrees(self, number: int, whose: str) -> bool:
        if number == self._subject:
            return whose == self._pronoun
        return number not in self._people or whose in ("his", "her")

    def _genitives(self) -> Iterator[Sighting]:
        """ "the capital of X", "Symptoms of X"."""
        for match in _OF.finditer(self._text):
            if not (owner := self._owners.opening(match[3], match[2] or "")):
                continue
            end = match.end() + owner[1]
            before = self._text[max(match.start() - REACH, 0) : match.start()]
            is_whole = not self._text.startswith(("'", "\u2019", "-"), end)
            if is_whole and (opening := _closing_phrase(before)):
                phrase, article, length = opening
                template = f"{article}A {match[1]} X"
                yield self._sighting(owner[0], phrase, template, match.start() - length, end)

    def _possessives(self) -> Iterator[Sighting]:
        """ "X's capital"."""
        for match in _POSSESSIVE.finditer(self._text):
            if owner := self._owners.before(match.start()):
                yield from self._leading(owner[0], match, "X's A", owner[1])

    def _titles(self) -> Iterator[Sighting]:
        """ "X chief executive Ada Quill"."""
        for match in _TITLE.finditer(self._text):
            words = tuple(match[1].split())
            is_title = is_person_noun(words[-1]) and leading_nouns(match[1]) == words
            if (
                is_title
                and (phrase := attribute(words))
                and (found := self._owners.before(match.start()))
            ):
                owner, start = found
                name = self._text[start : match.start()].removeprefix("the ").removeprefix("The ")
                if owner.number not in self._people and BY_NAME.get(name) != "Nationality":
                    yield self._sighting(owner, phrase, "X A", start, match.end(1))

    def _about(self, topic: Owner, start: int, after: int, end: int) -> Iterator[Sighting]:
        """In a sentence about X: "its capital", "has a population", "was founded in 1900"."""
        for match in _ITS.finditer(self._text, start, end):
            whose = match[1].lower()
            if self._agrees(topic.number, whose):
                owner = Owner(topic.number, whose if topic.whose and whose != "their" else "")
                yield from self._leading(owner, match, "its A", match.start())
        for match in _HAS.finditer(self._text, after, end):
            for seen in self._leading(topic, match, "X has an A", match.start() + 1):
                if match.start() == after or seen.template.endswith("of0"):
                    yield seen
        if (said := _PREDICATE.match(self._text, after, end)) and (verb := _verb(said[2])):
            date = _DATE.match(self._text, said.end()) if said[3] in ("in", "on") else None
            slot = slots.Slot("D", *date.span()) if date else slots.value(self._text, said.end())
            if slot and (said[1] or (said[3] in ("in", "on", "at") and slot.wording in "DN")):
                template = f"{VERBAL}{' passively' * bool(said[1])} {said[3]}"
                yield self._placed(topic, verb, template, start, slot.end, slot)

    def _unowned(self, start: int) -> Iterator[Sighting]:
        """Under the title X: "The climate is", "Symptoms include"."""
        if self._subject is not None and (match := _SUBJECT.match(self._text, start)):
            is_name = bool(match[1]) and match[2][0].isupper()
            words = tuple(match[2].lower().split())
            if not is_name and lexicon.is_common(words[0]) and (phrase := attribute(words)):
                owner = Owner(self._subject, "the")
                yield self._sighting(owner, phrase, "A", match.start(1), match.end())

    def _leading(
        self, owner: Owner, match: re.Match[str], template: str, start: int
    ) -> Iterator[Sighting]:
        words = leading_nouns(match.groups()[-1])
        if phrase := attribute(words):
            yield self._sighting(owner, phrase, template, start, match.end() + len(" ".join(words)))

    def _sighting(self, owner: Owner, phrase: str, template: str, start: int, end: int) -> Sighting:
        return self._placed(owner, phrase, template, start, end, slots.slot(self._text, start, end))

    def _placed(
        self,
        owner: Owner,
        phrase: str,
        template: str,
        start: int,
        end: int,
        slot: slots.Slot | None,
    ) -> Sighting:
        if not slot:
            return Sighting(owner.number, phrase, template, 1, self._evidence(start, end))
        whole = self._evidence(min(start, slot.start), max(end, slot.end))
        value, template = self._evidence(slot.start, slot.end), f"{template} {slot.wording}"
        return Sighting(owner.number, phrase, template, 1, whole, value, owner.whose)

    def _evidence(self, start: int, end: int) -> Evidence:
        start, end = self._plain.source(start, end)
        return Evidence(self._id, "text", start, end, self._plain.stored[start:end])


def _verb(word: str) -> str | None:
    """The verb of which it is a past form."""
    verb = lexicon.lemma(word, "verb")
    return verb if verb != word and not word.endswith(("s", "ing")) else None


def _closing_phrase(before: str) -> tuple[str, str, int] | None:
    """The attribute that the text ends with, its article, and the length of both."""
    words = before.rpartition("\n")[2].split(" ")
    for size in range(1, min(len(words), LONGEST + 1) + 1):
        first, *rest = words[-size:]
        opens_sentence = size == len(words) or words[-size - 1].endswith(".")
        if first in ("the", "The"):
            phrase, article = attribute(tuple(rest)), "the "
        elif opens_sentence and first.istitle() and lexicon.is_common(first.lower()):
            phrase, article = attribute((first.lower(), *rest)), ""
        elif _PLAIN_WORDS.fullmatch(first):
            continue
        else:
            return None
        return (phrase, article, len(" ".join(words[-size:]))) if phrase else None
    return None
