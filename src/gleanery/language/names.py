"""Proper names: where they start and end, their types, and when two may be the same."""

import re
import unicodedata
from functools import lru_cache
from itertools import pairwise

from gleanery.language import companies, lexicon
from gleanery.language.english import (
    BRANCHES,
    CALENDAR,
    FUNCTION_WORDS,
    HONORIFICS,
    LEGAL_FORMS,
    NAME_PARTICLES,
    NAME_TRIMMINGS,
)
from gleanery.language.hierarchy import (
    BY_CUE,
    BY_HEAD,
    BY_LABEL,
    BY_NAME,
    GENDER,
    built_in_lineage,
    is_person_noun,
)
from gleanery.language.tree import Token, merge
from gleanery.language.usage import Usage

UNTYPED = "Thing"
NUMBERED = re.compile(r" ?# ?\d+\b")
"""What tells one of a kind from the others, in one document only: "Worker #2"."""
_WORD = re.compile(r"\w+")
_INNER_WORDS = FUNCTION_WORDS - {"i"}
_POSSESSIVE = re.compile(r"['’]s\b")
_PLURAL_ACRONYM = re.compile(r"[A-Z]{2,5}s\b")


def gather(tokens: list[Token], cased: str, usage: Usage) -> None:
    """Make each run of name words one token, without a person's titles, and give it a type."""
    at = 0
    while at < len(tokens):
        if _is_name_word(tokens[at]) and (
            any(map(str.isalnum, "".join(token.text for token in tokens[: min(at, 3)])))
            or _opens_name(tokens[at:], usage)
        ):
            last = _last(tokens, at, cased, usage)
            words = tokens[at : last + 1]
            titles = _titles(words) or int(_follows_office(tokens[max(at - 2, 0) : at], words))
            title, start = words[titles - 1].text.lower().rstrip("."), words[titles].start
            common = _is_description(words) and not _is_surname(tokens, at, usage)
            common = common and not _starts_company(words[0], usage)
            common = common or (at == last and bool(NUMBERED.match(cased, words[0].end)))
            token = merge(tokens, at, last, cased)
            if token.dep == "poss" and _POSSESSIVE.search(token.text):
                token.dep = "compound"
            if titles:
                token.title, token.start = title, start
                token.text = " ".join(cased[start : token.end].split())
            if common:
                token.tag = (
                    "NNS" if words[-1].is_plural or _PLURAL_ACRONYM.match(token.text) else "NN"
                )
            elif not token.tag.startswith("JJ") or BY_NAME.get(token.text) != "Nationality":
                sure = _type(token)
                token.name = sure or BY_LABEL.get(token.entity[1:], UNTYPED)
                token.tag, token.guessed = "NNP", not sure
        at += 1


def words(text: str) -> list[str]:
    """The words, in lower case and without accents, full stops or possessive endings."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace(".", ""))
    if not plain.isascii() or "'s" in plain:
        plain = re.sub(r"[\u0300-\u036f]|['’]s\b", "", plain)
    return _WORD.findall(plain)


@lru_cache(maxsize=100_000)
def key(name: str) -> tuple[str, ...]:
    """The words that tell a name from others: no article or legal form."""
    found = words(name)
    telling = [w for w in found[1:] if w not in LEGAL_FORMS and w not in NAME_TRIMMINGS]
    return tuple([w for w in found[:1] if w != "the"] + telling)


def shortens(short: str, full: str) -> bool:
    """Whether `short` could be how a writer goes on after `full`: part of it, or its initials."""
    few, many = key(short), key(full)
    if not few or len(few) >= len(many):
        return False
    if short.isupper() and len(few) == 1 and few[0] in _initials(full):
        return True
    if len(few) > 1 and few[-1] in many and few[0] == "".join(w[0] for w in many[: len(few[0])]):
        return len(few[0]) > 1  # "IC Gas" for "Imperial Continental Gas Association".
    rest = iter(many)
    return all(word in rest for word in few)


@lru_cache(maxsize=100_000)
def parts(name: str) -> frozenset[str]:
    """What a shorter form may start with: one of its words or, with a full stop, its initials."""
    initials = (each[:n] for each in _initials(name) for n in range(1, len(each) + 1))
    return frozenset([*key(name), *(letters + "." for letters in initials)])


def _initials(name: str) -> set[str]:
    words = re.findall(r"[^\W\d]+", name.casefold())
    spoken = [word for word in words if word not in FUNCTION_WORDS]
    return {"".join(word[0] for word in each) for each in (words, spoken, key(name))}


def _is_name_word(token: Token) -> bool:
    text, word = token.text, token.text.lower()
    if text == word or token.name or token.value or word in CALENDAR:
        return False
    if word in FUNCTION_WORDS:
        return (text.isupper() and text not in ("A", "I")) or (text, token.tag) == ("Will", "NNP")
    return True


def _opens_name(tokens: list[Token], usage: Usage) -> bool:
    """Whether a sentence's first word has its capital as a name, and not only by its place."""
    text = tokens[0].text
    if companies.is_descriptor(text.lower()):
        return False
    if not lexicon.is_common(text.lower()) or len(text) == 1 or text in GENDER or text in BY_NAME:
        return True
    if tokens[0].tag.startswith("NNP") and any(map(_is_name_word, tokens[1:2])):
        return True
    if _starts_company(tokens[0], usage):
        return True
    return usage.is_in_mid_sentence(text) or (
        tokens[0].tag.startswith("NNP") and bool(tokens[0].entity) and tokens[0].dep != "amod"
    )


def _starts_company(word: Token, usage: Usage) -> bool:
    """Whether a lone word is short for a company: "Alder", in a text with Alder Mining Corp."""
    stands_alone = word.is_noun and word.dep in ("nsubj", "nsubjpass", "dobj", "pobj", "poss")
    return stands_alone and usage.starts_company(word.text)


def _last(tokens: list[Token], first: int, cased: str, usage: Usage) -> int:
    last = first
    while True:
        ahead = tokens[last + 1 : last + 4]
        if ahead and cased[tokens[last].end : ahead[0].start].strip():
            return last  # A bracket or a ticker stood here.
        if ahead and ahead[0].text == "Said" and tokens[last].text.endswith("."):
            return last  # A capital that only the abbreviation's full stop caused.
        step = next((n for n, token in enumerate(ahead) if _is_name_word(token)), None)
        if ahead and ahead[0].text.istitle() and ahead[0].text.lower() in _INNER_WORDS:
            step = 0 if tokens[last].end + 1 == ahead[0].start else step  # "Lost In Tarn"
        own = not all(lexicon.is_common(token.text.lower()) for token in tokens[first : last + 1])
        short = last == first or (last == first + 1 and tokens[first].text not in GENDER)
        if step is not None and (not step or _joins(tokens[last], ahead[:step], ahead[step], own)):
            last += step + 1
        elif len(ahead) == 3 and _is_compound_body(tokens[last], *ahead):
            last += 3
        elif len(ahead) > 1 and (
            _is_syllable(tokens[last], *ahead[:2])
            or (short and _is_inner_possessive(tokens[last], *ahead[:2], usage=usage))
        ):
            last += 2
        elif ahead and ahead[0].text.isdigit() and ahead[0].entity.startswith("I"):
            last += 1
        else:
            return last


def _is_compound_body(before: Token, link: Token, after: Token, cue: Token) -> bool:
    """Whether "and" is inside one name: "Tarn Savings and Loan Association"."""
    common = all(t.text.istitle() and lexicon.is_common(t.text.lower()) for t in (before, after))
    whole = before.text.lower() in BY_CUE and not before.text.endswith("s")
    return (
        link.text == "and"
        and common
        and not whole
        and _is_name_word(cue)
        and (cue.text.lower() in BY_CUE)
    )


def _is_inner_possessive(owner: Token, ending: Token, after: Token, *, usage: Usage) -> bool:
    """Whether a possessive is inside one name: "Nell's Pantry", in a text that tells of no Nell,
    but not "Tarn's Health Ministry"."""
    word = after.text.lower()
    if not (_POSSESSIVE.fullmatch(ending.text) and _is_name_word(after) and after.text.istitle()):
        return False
    ordinary = lexicon.is_common(word) and after.text not in GENDER and not is_person_noun(word)
    personal = owner.text in GENDER or owner.entity[1:] not in ("ORG", "GPE", "LOC")
    acts = bool(owner.head and owner.head.dep == "nsubj" and owner.head.text.istitle())
    part = bool(after.head and after.head.text in BRANCHES)
    whole = (personal or acts or after.entity.startswith("I")) and not part
    return ordinary and whole and owner.text not in BY_NAME and not usage.stands_alone(owner.text)


def _is_syllable(name: Token, hyphen: Token, tail: Token) -> bool:
    """Whether a hyphen joins the end of a person's name: "Baek Sun-woo", not "Ohio-based"."""
    attached = hyphen.text == "-" and name.end + 1 == tail.start
    return attached and "PERSON" in name.entity and len(tail.text) < 6 and not tail.is_verb


def _joins(before: Token, between: list[Token], after: Token, distinctive: bool) -> bool:
    words = [token.text for token in between]
    if words[0] in ("-", "/") and len(words) == 1:
        return before.end + 1 == after.start
    if words == ["&"] or (words[0] in NAME_PARTICLES and set(words) <= {*NAME_PARTICLES, "-"}):
        return True
    if words in (["'s"], ["’s"]) and (cue := BY_CUE.get(after.text.lower())):
        premises = cue == "School" or built_in_lineage(cue)[-1] == "Facility"
        return premises and before.text not in BY_NAME  # "St Anne's Hospital"
    if words == ["and"] and len(after.text) == 1 and before.text.isupper():
        return len(before.text) < 4  # "AB and C Services"
    if len(words) == 1 and words[0] in '"“”':
        return (before.end == between[0].start) != (after.start == between[0].end) and (
            "PERSON" in before.entity + after.entity  # Ada "Red" Quill
        )
    if words in (["of"], ["of", "the"], ["for"]) and before.text.lower() in BY_CUE:
        # "Coastal Bancorp of Portland" is whole without its home, and "Bank of Tarn" is not.
        whole = distinctive and BY_CUE[before.text.lower()] == "Company"
        return not whole
    one_entity = all(token.entity.startswith("I") for token in (*between, after))
    return one_entity and words in (["and"], ["of"], ["for"]) and after.entity != "IPERSON"


def _titles(words: list[Token]) -> int:
    """How many of the words come before the person's name in "Deputy Mayor Ada Quill"."""
    lower = [word.text.lower().rstrip(".") for word in words]
    if any(_POSSESSIVE.search(word) for word in lower):
        return 0  # "Captain Moe's"
    if any(word in BY_CUE and after in ("of", "for") for word, after in pairwise(lower)):
        return 0  # "Communist Party of Tarn"
    if _follows_office(words[:2], words[2:]):
        return 3
    given = next((at for at, word in enumerate(words[:-1]) if word.text in GENDER), None)
    if lower[-1] in BY_CUE or (lower[-1] in BY_HEAD and given is None):
        return int(lower[0] in HONORIFICS and len(words) > 1)
    for at in range(len(words) - 1 if given is None else given, 0, -1):
        titled = lower[at - 1] in HONORIFICS or is_person_noun(lower[at - 1])
        after_body = at == given and (words[at - 1].text.isupper() or lower[at - 1] in BY_CUE)
        if at == 1 and BY_NAME.get(words[0].text) == "Nationality" and len(words) > 2:
            titled = words[-1].entity == "IPERSON"
        if at == len(words) - 1 and lower[at - 1] not in HONORIFICS:
            # "Senator Quill" has a title, unlike "Mason Quill" and "Commodore Systems".
            surname = words[at].entity.endswith("PERSON") or not lexicon.is_common(lower[at])
            titled = titled and surname and BY_HEAD[lower[at - 1]] != "Vocation"
        if (titled or after_body) and words[at].text[0].isupper():
            return 0 if len(lower[at - 1]) == 1 else at
    return 0


def _follows_office(before: list[Token], words: list[Token]) -> bool:
    """Whether the first word ends an office, and is no name: "Minister of Planning Ada Quill"."""
    office = len(before) == 2 and before[1].text == "of" and is_person_noun(before[0].text.lower())
    own = [not lexicon.is_common(word.text.lower()) for word in words]
    return office and own == [False, True, True] and before[0].text.istitle()


def _is_description(words: list[Token]) -> bool:
    """Whether the words have capitals but make no name: "Finance Minister", "Police"."""
    last = words[-1].text.lower()
    if len(words) == 1 and last.rstrip(".") in ("inc", "corp", "ltd", "plc"):
        return True
    if (
        any(word.text in GENDER for word in words)
        or words[0].text.lower().rstrip(".") in HONORIFICS
    ):
        return False
    if len(words) == 1:
        noun = last in BY_HEAD and words[0].text not in BY_NAME and not words[0].entity
        return noun or bool(_PLURAL_ACRONYM.fullmatch(words[0].text))
    return BY_HEAD.get(lexicon.lemma(last, "noun")) == "Position"


def _is_surname(tokens: list[Token], at: int, usage: Usage) -> bool:
    """Whether a noun with no article is a surname: "King", in a text that has Ada King."""
    word = tokens[at].text
    if not is_person_noun(word.lower()) or any(t.head is tokens[at] for t in tokens[:at][-1:]):
        return False
    return usage.is_surname(word)


def _type(token: Token) -> str | None:
    """The type that the name's own words show."""
    text = token.text
    if token.title:
        return "Person"
    if known := BY_NAME.get(text) or BY_NAME.get(text.removesuffix("s")):
        return known
    words = re.split(r" (?:of|for) ", text)[0].split(" ")
    if _POSSESSIVE.search(text):
        return BY_CUE.get(words[-1].lower().rstrip("."), "Organization")
    if words[0] in GENDER and 1 < len(words) < 5 and token.entity[1:] != "ORG":
        return "Person"
    if cued := BY_CUE.get(words[-1].lower().rstrip(".")):
        return cued
    return "Person" if words[0] in GENDER and len(words) > 1 and len(words) < 4 else None
