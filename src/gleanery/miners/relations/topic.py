"""Whom a document is about: from its title, else from its first sentence."""

import re
from itertools import islice

from gleanery.core.folding import WORD, fold, fold_word
from gleanery.language import lexicon, person_names
from gleanery.language.analyser import Text
from gleanery.language.hierarchy import BY_CUE, BY_HEAD, BY_NAME, Hierarchy, is_person_noun
from gleanery.language.person import GIVEN, PARTICLES
from gleanery.language.tree import Sentence, Token
from gleanery.miners.relations import subjects
from gleanery.miners.relations.items import Skipped
from gleanery.miners.relations.subjects import Subject

LONGEST_NAME = 9
"""In words, with titles: "Grand Duchess Ada Maria Quill of Tarn"."""
SURELY_A_NAME = 0.8
"""A known given name and a surname reach this likeness."""
WORDS_A_PRONOUN = 250
"""Biographies have a "he" or "she" in every 30 words or so; a text with so few is none."""
FEW_PRONOUNS = 5
"""With more of "it" and "they" than this and than of "he" and "she", a text is about a thing."""
_SITE = re.compile(r" [-–—|·] |: ")
_SEVERAL = re.compile(r" (?:and|&) ")
_JOINERS = PARTICLES | {"of", "the"}
_NO_PERSONS = ("Organization", "Place", "Facility")
_NAMED_AFTER_PEOPLE = ("Work", "Product")
"""A novel or a ship may have a person's full name."""
_IMPERSONAL = re.compile(r"\b(?:[Ii]ts?|[Tt]hey|[Tt]heir)\b")
_LIFE = re.compile(r"\((?:[^()]{0,200}; )?(?:born\b|b\. |[^()]{0,30}\d{4} ?[-–—])")
_LINE = re.compile(r"\S.*")
_BIRTH = re.compile(
    r"(?P<name>[^(),\n]{1,80}?),? (?:\((?!died|d\. )|(?:was )?born )[^()\n]{0,60}?(?P<year>\d{4})"
)


def find(text: Text, types: Hierarchy) -> Subject | Skipped:
    """The lead sentence must be parsed, if there is one."""
    document = text.document
    lead = text.parsed.get(text.lead) if text.lead >= text.body else None
    if not lead:
        return Skipped(document.id, "it has no text")
    titled = subjects.named(_without_site(document.title), document)
    topic, noun = _topic(lead)
    root = types.root(BY_HEAD.get(noun.lemma, "Thing")) if noun else "Thing"
    person = bool(noun and not noun.is_plural and root == "Person")
    is_title = bool(topic and subjects.same(topic.text, subjects.unqualified(titled.name)))
    thing = root in _NO_PERSONS and _likeness(titled) < SURELY_A_NAME
    if noun and is_title and (thing or (root in _NAMED_AFTER_PEOPLE and _has_a_maker(noun))):
        return Skipped(document.id, f"its subject is no person ({noun.lemma})")
    if _is_name(titled, document.text, is_title and person):
        return subjects.named(subjects.in_order(titled.name), document)
    if topic and topic.name and any(each.name for each in topic.each("conj")):
        return Skipped(document.id, "it has several subjects")
    if topic and topic.name and (person or _tells_of_a_life(lead, topic, types)):
        return subjects.named(topic.text, document)
    return Skipped(document.id, "neither its title nor its first sentence introduces one person")


def birth_year(subject: Subject, text: str) -> str:
    """The year of birth, if the text opens with the subject's name and it, past any headings."""
    for line in islice(_LINE.finditer(text), 3):
        opening = _BIRTH.match(line[0])
        words = fold(opening["name"]).split() if opening else []
        if opening and words[:1] + words[-1:] == [*subject.words[:1], *subject.words[-1:]]:
            return opening["year"]
        if ". " in line[0] or line[0].rstrip().endswith("."):
            break
    return ""


def _topic(lead: Sentence) -> tuple[Token | None, Token | None]:
    """What the sentence is about, and the noun that says what that is."""
    verb = next((t for t in lead.tokens if not t.head and t.is_verb), None)
    topic = verb.child("nsubj", "nsubjpass") if verb else None
    opening = next((t for t in lead.tokens[:2] if t.name), None)
    if opening and not opening.child("case") and opening.dep not in ("compound", "amod", "pobj"):
        topic = opening
    return topic, verb.child("attr") if verb and verb.lemma == "be" else None


def _without_site(title: str) -> str:
    """The name in a title such as "Ada Quill | Tarn College" or "Obituary: Ada Quill"."""
    first, *rest = (" ".join(part.split()) for part in _SITE.split(title))
    if " " in first:
        return first
    named = rest and fold_word(first) not in GIVEN and person_names.likeness(rest[0]) > 0
    return rest[0] if named else " ".join(title.split())


def _has_a_maker(noun: Token) -> bool:
    """Whether a work's maker follows, as in "is a novel by" and "is a film directed by"."""
    return bool(noun.object_of("by") or any(each.child("agent") for each in noun.each("acl")))


def _tells_of_a_life(lead: Sentence, topic: Token, types: Hierarchy) -> bool:
    """Whether the lead introduces a person, unlike a news story's "Ada Quill said on Monday"."""
    if _LIFE.match(lead.text[topic.end :].lstrip(" ,")) or (
        topic.head and topic.head.text == "born"
    ):
        return types.root(topic.name or "Thing") in ("Person", "Thing") or topic.guessed
    if lead.text.startswith("Born "):
        return topic.name == "Person"
    described = topic.head and topic.head.lemma == "be" and topic.head.child("attr")
    return bool(described) and topic.name == "Person" and not topic.guessed


def _likeness(subject: Subject) -> float:
    return person_names.likeness(subjects.unqualified(subject.name).partition(",")[0])


def _is_name(subject: Subject, text: str, called_a_person: bool) -> bool:
    """Whether a title is one person's name, and no headline or the name of something else."""
    name = subjects.unqualified(subject.name).partition(",")[0]
    words = WORD.findall(name)
    if not 0 < len(words) <= LONGEST_NAME or _SEVERAL.search(name.partition(" of ")[0]):
        return False
    telling = [w for w in WORD.findall(name.partition(" the ")[0]) if w.lower() not in _JOINERS]
    common = [word for word in telling if len(word) > 1 and _is_common(word)]
    verbs = [
        w for w in common if w != telling[-1] and lexicon.lemma(w.lower(), "verb") != w.lower()
    ]
    own = WORD.findall(name.partition(" of ")[0])
    lower = [w for w in telling if w in own and w.islower() and (w in common or len(w) < 2)]
    of_something = "of" in words and words[words.index("of") - 1] in common
    if called_a_person:
        return True
    if lower or of_something or any(map(str.isdecimal, words)):
        return False  # "Quill wins vote", "Life of Ada Quill"
    if _likeness(subject) >= SURELY_A_NAME:
        return True
    written, personal = set(WORD.findall(text)), subjects.pronouns(text).total()
    if any(word not in written for word in verbs) or name in BY_NAME or words[0] == "The":
        return False  # "Quill Wins Vote"
    if len(_IMPERSONAL.findall(text)) > max(personal, FEW_PRONOUNS):
        return False
    doubtful = words[-1].lower() in BY_CUE or (common and words[-1] not in written)
    return personal >= max(len(text.split()) // WORDS_A_PRONOUN, bool(doubtful))


def _is_common(word: str) -> bool:
    titled = subjects.sex_of(word) or is_person_noun(word.lower())
    return lexicon.is_common(word.lower()) and fold_word(word) not in GIVEN and not titled
