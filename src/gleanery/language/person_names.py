"""Parses a person's name, as directories and references write it."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from gleanery.core.folding import fold, fold_word
from gleanery.language.english import FUNCTION_WORDS, items
from gleanery.language.person import DATA, GENERATIONS, GIVEN, PARTICLES, PersonName, is_initial

LONGEST = 120
"""Characters that a name can take with all of its titles."""
MOST_WORDS = 6

TITLES, _TITLE_STARTS, _TITLE_ENDS, _DEGREES, NEVER = (
    items(DATA[name]) for name in ("titles", "title_starts", "title_ends", "degrees", "never")
)
_ALSO_NAMES = GIVEN | PARTICLES | items(DATA["function_names"])
UNCASED = "\u0590-\u1cff\u2e80-\ud7ff\uf900-\uffff"
"""Scripts without capital letters, in which a name often stands beside its Latin spelling."""
_LETTERS = rf"[^\W\d_{UNCASED}](?:[^\W\d_{UNCASED}]|[\u0300-\u036f])*"
_TITLE_WORD = re.compile(
    rf"((?:Ph\.? ?D|[MB]\. ?(?:Sc|Eng)|h\. ?c)\b|{_LETTERS})(\.?)(?: \((?:FH|TU|em\.)\))?[\s/,-]*"
)
_WORD = re.compile(
    rf"(?:[^\W\d_]\.-?)+(?:[^\W\d_]\b)?|'t\b|{_LETTERS}(?:(?:[-‐]|['’](?![sS]\b)){_LETTERS})*"
)
_SHORTENED = re.compile(r"(?:Md|Mohd|Sk|Ma)\.(?= [A-Z])")
"""First names that are written short: Muhammad, Sheikh, María."""
_INITIALS_LAST = re.compile(
    r"([^,]*[^\W\dA-Z_]),? (?!I[IV]|[B-DF-HJ-NP-TV-Z]{1,2}[AEIOU])((?:[A-Z]\.?[ -]?){1,3})"
)
"""As in "Quill AE" and "Quill A.", unlike a short surname in capitals: "Wei LI"."""
_NICKNAME = re.compile(rf"""[("“]({_LETTERS})[)"”] ?""")
_STUDYING = re.compile(r"[ -](?:student|candidate|researcher|fellow|scholar)", re.IGNORECASE)
"""After a degree that its bearer doesn't have yet."""
_DEGREE = re.compile(
    r"(,? ?)\(?((?:[A-Z][a-z]{0,3}\. ?){1,2}[A-Z][a-z]{0,3}\b\.?|[A-Za-z]+\b\.?)\)?"
)


class NameMatch(NamedTuple):
    name: PersonName
    start: int
    end: int
    """Of the name itself."""
    stop: int
    """Where its degrees end."""


def parse(text: str) -> PersonName | None:
    """The name that is all of the text, titles aside: "Dr Ada van Quill", "Quill, A. B."."""
    text = " ".join(text.split())
    found = leading(text)
    return found.name if found and not text[found.stop :].strip(" .,*†‡") else None


def author_name(text: str) -> PersonName:
    """Parses text that is known to name an author: in any case and script, person or not."""
    text = " ".join(text.split())
    if found := _INITIALS_LAST.fullmatch(text):
        text = found[1] + ", " + re.sub(r"(\w)\.?", r"\1.", found[2])
    is_simple = text.count(" ") == 1 and text.istitle()  # Most of a large library, and quick.
    name = None if is_simple else parse(text)
    if name and (not name.inverted or name.likeness >= 0.5):  # Not "SHORE Collaboration".
        return name
    surname, *rest = (part.strip() for part in text.split(","))
    generation = next((part for part in rest if fold(part) in GENERATIONS), "")
    given = [word for part in rest if part != generation for word in part.split()]
    if not given:
        *given, surname = surname.split() or [""]
    return PersonName(tuple(given), surname, generation)


def likeness(text: str) -> float:
    name = parse(text)
    return name.likeness if name else 0.0


@lru_cache(maxsize=50_000)
def leading(text: str) -> NameMatch | None:
    """The name that the text starts with. Give it no more than `LONGEST` characters."""
    start = _skip_titles(text)
    first, nickname, end = _run(text, start)
    if not first:
        return None
    name, titles = _in_order(first), [text[:start]]
    if text[end : end + 1] == ",":
        after = _skip_titles(text, end + 1 + text.startswith(" ", end + 1))
        second, known_as, stop = _run(text, after)
        degree = _DEGREE.match(text, end)
        if (
            second
            and _is_inverted(first, second)
            and not (first[1:] and degree and _is_degree(degree[2]))
        ):
            titles.append(text[end + 1 : after])
            name, nickname, end = _inverted(first, second), known_as, stop
    if name is None or is_initial(name.surname):
        return None
    stop, generation = end, ""
    while more := _DEGREE.match(text, stop):
        word = fold(more[2]).replace(" ", "")
        if word in GENERATIONS and more[2][0].isupper():
            generation, end = more[2], more.end()
        elif _STUDYING.match(text, more.end()):
            break
        elif _is_degree(more[2]) and (more[1] or len(word) > 2):
            titles.append(more[2])
        else:
            break
        stop = more.end()
    written = ", ".join(filter(None, (title.strip(" ,/-") for title in titles)))
    name = replace(name, generation=generation, titles=written, nickname=nickname)
    return NameMatch(name, start, end, stop)


def _skip_titles(text: str, start: int = 0) -> int:
    at = end = start
    while word := _TITLE_WORD.match(text, at):
        plain, at = fold(word[1]).replace(" ", ""), word.end()
        # "Nat", "Phil" and "Jun" are titles only as abbreviations, and "MS" may be initials.
        ambiguous = plain in GIVEN or (word[1].isupper() and len(plain) == 2 and plain != "pd")
        titled = plain in TITLES and (bool(word[2]) or not ambiguous)
        goes_on = plain in _TITLE_ENDS or (word[2] and word[1].islower() and len(plain) > 1)
        if titled or (end > start and goes_on):
            end = at
        elif plain not in _TITLE_STARTS or (len(plain) == 1 and word[2]):
            break
    return end


def _run(text: str, at: int) -> tuple[list[str], str, int]:
    """The name words from `at` on, a nickname among them, and where they end."""
    words: list[str] = []
    nickname, ends = "", [at]
    while len(words) <= MOST_WORDS:
        if words and (quoted := _NICKNAME.match(text, at)) and not nickname:
            nickname, at = quoted[1], quoted.end()
        found = (not words and _SHORTENED.match(text, at)) or _WORD.match(text, at)
        degree = _DEGREE.match(text, at)
        if len(words) > 1 and degree and _is_degree(degree[2]):
            break
        if not found or not _is_name_word(found[0], text[found.end() : found.end() + 1], words):
            break
        words.append(found[0])
        ends.append(found.end())
        at = found.end() + text.startswith(" ", found.end())
    while words and words[-1].islower():
        del words[-1], ends[-1]
    return ([], "", at) if len(words) > MOST_WORDS else (words, nickname, ends[-1])


def _is_name_word(word: str, following: str, before: list[str]) -> bool:
    plain = fold_word(word)
    if following.isdigit() or following in ("@", "_") or plain in NEVER or plain == "e-mail":
        return False
    if following == ":" and len(before) > 1 and plain in ("e", "t", "f", "p", "ph"):
        return False
    if word.islower():
        return plain in PARTICLES

    if is_initial(word):
        return following != "-"
    if before and (plain in GENERATIONS or plain in ("professor", "prof", "ph")):
        return False
    if _is_degree(word) and len(plain) > 2:
        return False
    if plain in FUNCTION_WORDS and plain not in _ALSO_NAMES:
        return False
    return word[0].isupper() or bool(re.match(r"(?:d|l|al|el|ud|ul)['’-]", word))


def _is_degree(word: str) -> bool:
    plain = fold(word).replace(" ", "")
    return plain in _DEGREES and (sum(map(str.isupper, word)) > 1 or plain in ("phd", "msc", "esq"))


def _is_inverted(first: list[str], second: list[str]) -> bool:
    """Whether a comma stands inside one name, as in "García Soria, José", and not between two."""
    spelled = [word for word in first if word.lower() not in PARTICLES]
    if any(map(is_initial, first)) or len(spelled) > 3 or len(second) > 4:
        return False
    if len(spelled) <= 1:
        return True
    if fold_word(first[0]) in GIVEN and not (len(second) == 1 and fold_word(second[0]) in GIVEN):
        return False
    known = [is_initial(word) or fold_word(word) in GIVEN for word in second]
    return all(known) or (known[0] and len(spelled) == 2 and is_initial(second[-1]))


def _inverted(surname: list[str], given: list[str]) -> PersonName:
    shouted = all(word.isupper() for word in surname)
    given = [part for word in given for part in _initials(word, shouted)]
    return PersonName(tuple(map(_cased, given)), " ".join(map(_cased, surname)), inverted=True)


def _in_order(words: list[str]) -> PersonName | None:
    if len(words) < 2 or words[0].islower():
        return None
    loud = [word.isupper() and not is_initial(word) for word in words]
    if not all(word.isupper() for word in words):
        if all(map(_are_initials, words)):
            return None
        lead = next(at for at, word in enumerate(words) if not word.isupper())
        if lead and all(loud[:lead]) and len(words[0]) > 2:
            return _inverted(words[:lead], words[lead:])  # "QUILL Ada"
        tail = len(words) - next(at for at, w in enumerate(words[::-1]) if not _are_initials(w))
        capitalised = loud[-1] and (
            fold_word(words[0]) in GIVEN or re.search("[AEIOU]$", words[-1])
        )
        if tail < len(words) and (tail == 1 or words[0].lower() in PARTICLES) and not capitalised:
            return _inverted(words[:tail], words[tail:])  # "Quill AB", unlike "Na LI"
    starts = (at for at in range(1, len(words)) if _starts_surname(words, at, loud))
    at = next(starts, len(words) - 1)
    given = [part for word in words[:at] for part in _initials(word, words[-1].isupper())]
    return PersonName(tuple(map(_cased, given)), " ".join(map(_cased, words[at:])))


def _starts_surname(words: list[str], at: int, loud: list[bool]) -> bool:
    if words[at].lower() in PARTICLES and not is_initial(words[at]):
        return words[at].islower() or fold_word(words[at]) not in GIVEN
    return loud[at] and not words[0].isupper() and all(loud[at:])


def _are_initials(word: str) -> bool:
    return is_initial(word) or (word.isupper() and len(word) == 2)


def _initials(word: str, shouted: bool) -> list[str]:
    """Splits "AB" into two initials, unless the whole name is in capitals."""
    bare = len(word) == 2 and word.isalpha() and word.isupper() and not shouted
    return [f"{letter}." for letter in word] if bare else [word]


def _cased(word: str) -> str:
    if not word.isupper() or is_initial(word):
        return word
    return re.sub(r"\bMc(\w)", lambda found: f"Mc{found[1].upper()}", word.title())
