"""The people who are named after a pattern's word: one, a couple or a list, and their sex."""

from collections.abc import Iterator

from gleanery.language.hierarchy import BY_NAME, GENDER, is_person_noun
from gleanery.miners.relations import subjects
from gleanery.miners.relations.seeds.scan import QUOTES, REACH, Name, SentenceScan
from gleanery.miners.relations.seeds.vocabulary import KIN, WORDS

_DESCRIBING = ("DT", "JJ", "JJR", "JJS", "NN", "NNS", "NNP", "NNPS", "HYPH", "RB", "RBS", "CD")
MOST_LISTED = 24
"""More names than any family has in one list."""


def person_at(scan: SentenceScan, at: int) -> Name | None:
    """The person whose name comes here, perhaps after a description: "a Tarn miller, Bo Quill"."""
    described, here = False, at
    while here - at < REACH:
        token, word = scan[here], scan.word(here)
        if scan.is_name(here) and (token.name or not is_person_noun(word)):
            name = _with_realm(scan, scan.name_at(here))
            if not scan.modifies(name):
                return name if _may_be_person(scan, name) else None
            here = scan.name_at(here).last
        elif word == "," and described:
            following = scan.name_at(here + 1) if scan.is_name(here + 1) else None
            sure = following and scan.root(here + 1) == "Person" and not scan.modifies(following)
            return following if sure and not starts_clause(scan, here + 1) else None
        elif scan.is_date(here) or not (
            token.tag in _DESCRIBING
            or word in QUOTES
            or token.dep == "amod"
            or is_person_noun(word)
        ):
            return None
        described = described or (token.is_noun and not token.name)
        here += 1
    return None


def _with_realm(scan: SentenceScan, name: Name) -> Name:
    """Extends a ruler's name, as in "Otto II of Tarn" but not "Otto Quill of Tarn"."""
    words = scan.text(name).split()
    regal = len(words) == 1 or not words[-1].strip("IVX")
    realm = name.last + 2 + (scan.word(name.last + 2) == "the")
    if regal and scan.word(name.last + 1) == "of" and scan[realm].name:
        return Name(name.first, realm)
    return name


def _may_be_person(scan: SentenceScan, name: Name) -> bool:
    token, text = scan[name.first], scan.text(name)
    if subjects.same(text, scan.biography.subject.name):
        return False
    if scan.word(name.first - 1) in ("a", "an"):
        return False
    if scan.word(name.first - 1) == "the" and text.endswith("s") and not token.title:
        return False  # "The Quills"
    if scan.root(name.first) == "Person" or text.split()[0] in GENDER:
        return True
    unsure = token.guessed or not token.name
    return unsure and text not in BY_NAME and scan.word(name.first - 1) != "the"


def starts_clause(scan: SentenceScan, at: int) -> bool:
    """Whether the name there is the subject of a verb that follows at once."""
    following = scan.after(scan.name_at(at).last)
    following += scan[following].tag == "RB"
    return scan[at].dep in ("nsubj", "nsubjpass") and scan[following].tag in ("VBD", "VBZ", "MD")


def listed(scan: SentenceScan, first: Name) -> Iterator[Name]:
    """The first name and those that go on from it, up to the one after "and"."""
    name: Name | None = first
    for _ in range(MOST_LISTED):
        if not name:
            return
        yield name
        if name is not first and follows_and(scan, name):
            return
        name = _next(scan, name)


def follows_and(scan: SentenceScan, name: Name) -> bool:
    return scan.word(name.first - 1) == "and"


def _next(scan: SentenceScan, name: Name) -> Name | None:
    at = scan.after(name.last)
    if scan.word(at) not in (",", ";", "and"):
        return None
    plain = at + 1 + (scan.word(at) != "and" and scan.word(at + 1) == "and")
    if scan.word(plain - 1) == "and" or scan.is_name(plain):
        found = person_at(scan, plain)
        between = range(plain, found.first) if found else ()
        if not found or any(scan[at].lemma in KIN for at in between):
            return None
        titled = scan.word(found.last + 1) == "of" and scan.text(found).lower() in WORDS["titles"]
        return None if titled or starts_clause(scan, found.first) else found
    return None


def sex_of(scan: SentenceScan, name: Name) -> str | None:
    """A person's sex, by a title or a noun before the name, a given name, "Jr." or "née"."""
    token, words = scan[name.first], scan.text(name).split()
    before = name.first - 1 - (scan.word(name.first - 1) == "," and scan[name.first - 2].is_noun)
    noun = "" if scan[before].name or scan[before].is_plural else scan.word(before)
    if told := subjects.sex_of(token.title) or subjects.sex_of(noun) or subjects.sex_of(words[0]):
        return told
    if "née" in (scan.word(name.last + 2), scan.word(name.first + 2)):
        return "female"
    if words[-1].lower().rstrip(".") in ("jr", "sr"):
        return "male"
    return GENDER.get(words[1]) if len(words) > 2 and words[0].endswith(".") else None
