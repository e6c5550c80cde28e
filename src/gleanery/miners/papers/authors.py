"""Authors' names as a list writes them, with the given names put first."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gleanery.core.folding import fold_word
from gleanery.language.person import GIVEN, PARTICLES
from gleanery.language.person_names import author_name, likeness, parse
from gleanery.miners.papers.conventions import Span

NAME_LIKE = 0.4
SURELY_NAMES = 0.7
"""The likeness from which words are a name where a title could stand as well."""

_JUNIOR = r"(?P<junior>,? (?:Jr|Sr|III|2nd|3rd)\b\.?)?"
_INITIALS_LAST = re.compile(
    rf"(?P<surname>[^,.]*[^\W\d]{{2}}),? (?P<given>(?:[^\W\d][ .-]{{0,2}}){{1,6}}?){_JUNIOR}"
)
_INNER_COMMA = re.compile(r", (?=\w\w+ \w\w)")
_BETWEEN = re.compile(r",? (?:and|&) |, ")


def in_order(written: Sequence[str]) -> list[str]:
    """The names of one list. The others show whether "Quill RA" ends in initials or a surname."""
    names = [re.sub(r"(?<=\w)- (?=\w)", "-", " ".join(name.split())) for name in written]
    names = [re.sub(r"(?<=[a-z]{3})\.$", "", name) for name in names]
    found = [
        each if (each := _INITIALS_LAST.fullmatch(name)) and each["given"].isupper() else None
        for name in names
    ]
    usual = 2 * sum(bool(each and _are_initials(each)) for each in found) >= len(names) - 1 > 0
    mixed = 2 * sum(map(bool, found)) < len(names)
    ordered = []
    for name, each in zip(names, found, strict=True):
        if each and mixed and "," not in name:
            ordered.append(name)
        elif each and (_are_initials(each) or (usual and len(each["given"]) < 4)):
            given = re.sub(r"(\w)(?![.\w]*[a-z])\.?", r"\1.", each["given"])
            surname = each["surname"].title() if each["surname"].isupper() else each["surname"]
            ordered.append(f"{given} {surname}{(each['junior'] or '').lstrip(',')}")
        else:
            name = _surname_marked(name)
            plain = parse(name)
            ordered.append(plain.full if plain else author_name(name).full if "," in name else name)
    return ordered


def parted(text: str, names: Sequence[Span]) -> list[Span]:
    """Mends a list's commas. "Øyen, Åse" is one name, and after "Bo Ma", "Ravindu, Yi He" two."""
    names = list(_joined(text, names))
    commas = [_INNER_COMMA.search(text, *name) for name in names]
    if not names or "," in text[slice(*names[0])] or sum(map(bool, commas)) != 1:
        return list(names)
    pairs = zip(names, commas, strict=True)
    cut = ([(a, c.start()), (c.end(), b)] if c else [(a, b)] for (a, b), c in pairs)
    return [name for own in cut for name in own]


def _joined(text: str, names: Sequence[Span]) -> Iterator[Span]:
    spelled = [text[slice(*name)] for name in names]
    at = 0
    while at < len(names):
        own, following = spelled[at], spelled[at + 1 : at + 2]
        joins = bool(following) and text[names[at][1] : names[at + 1][0]] == ", " and "," not in own
        if joins and " " in own:
            joins = not at and not is_name(own) and fold_word(following[0]) in GIVEN
        elif joins:
            joins = " " not in following[0] and any("," in name for name in spelled)
        yield names[at][0], names[at + joins][1]
        at += 1 + joins


def are_people(names: Sequence[str]) -> bool:
    """Whether any of them could be, or is in a script that doesn't tell."""
    return any(likeness(name) >= NAME_LIKE or name.upper() == name.lower() for name in names)


def several(text: str) -> list[str]:
    """The names in a value that holds one or more."""
    parts = _BETWEEN.split(text)
    if ";" in text or not all(map(likeness, parts)):
        parts = re.split(";| and ", text)
    return [author_name(part).full for part in parts if part.strip()]


def is_name(text: str) -> bool:
    return likeness(text) >= SURELY_NAMES


def _surname_marked(name: str) -> str:
    """With a comma after a surname in capitals that opens it: "LE GALL Yann" has no initials."""
    words = name.split()
    count = len(list(takewhile(str.isupper, words)))
    surname, given = " ".join(words[:count]), " ".join(words[count:])
    is_marked = surname.endswith(",") or (count > 1 and fold_word(words[0]) in PARTICLES)
    if is_marked and given and "." not in surname and re.search(r"\w{4}", surname):
        return f"{surname.title().rstrip(',')}, {given}"
    return name


def _are_initials(found: re.Match[str]) -> bool:
    """Whether the capitals after a word can't be a surname, as in "Wei LI" they are."""
    given, known = found["given"], fold_word(found["surname"].split()[0]) in GIVEN
    if "," in found[0]:
        return len(given) < 4 or not given.isalpha()
    if given.isalpha() and len(given) > 1:
        return len(given) < 4 and not (known and re.search("[AEIOU]", given))
    return not (known and " " in found["surname"])
