"""What the reader is asked for each relation, and the words that make a sentence worth asking."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from gleanery.language import derivation, lexicon
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import BUILT_IN, root_of_noun
from gleanery.miners.relations.articles import Mention
from gleanery.miners.relations.words import CUES, DATA

STAND_IN = "Robin"
_WORD = re.compile(r"\b[a-z]{3,}\b")
_PRONOUN = re.compile(r"\b(?:(his|her|their)(?= \w)|s?he|him|her|they|them)\b")
_KINDS = dict.fromkeys(["who", "whom"], "Person Organization Thing")
_KINDS |= dict.fromkeys(["where", "place"], "Place Facility Organization Thing")
_KINDS |= dict.fromkeys(["when", "date", "year"], "Day Year Date")


class Wanted(NamedTuple):
    relation: str
    question: str
    kinds: Sequence[str]
    """Of its objects, as kinds or types of mention. With none, it may have any."""
    cues: re.Pattern[str] | None = None
    """For a relation that the user named. The others have leads."""

    def fits(self, mention: Mention) -> bool:
        return not self.kinds or mention.kind in self.kinds or mention.type in self.kinds


@cache
def built_in(relation: str) -> Wanted:
    if row := DATA["questions"].get(relation):
        return Wanted(relation, row["ask"].format(STAND_IN), row["kinds"].split())
    plural = DATA["kin"].get(relation, {}).get("ask")
    verb, noun = ("are", plural) if plural else ("is", relation.replace("_", " "))
    return Wanted(relation, f"Who {verb} {STAND_IN}'s {noun}?", ["Person"])


def named(typed: str) -> Wanted:
    """From `name` or `name=question`. Its cues are their words, and those of like meaning."""
    relation, _, asked = typed.partition("=")
    name = relation.replace("_", " ")
    question = _PRONOUN.sub(lambda m: STAND_IN + ("'s" if m[1] else ""), asked or _asking(name))
    words = set(_WORD.findall(f"{name} {asked}".lower())) - FUNCTION_WORDS - _KINDS.keys()
    words = {lexicon.lemma(word, "verb") for word in words} or {name}
    words |= {verb for word in words if (verb := derivation.verb_of(word))}
    classes = {CUES[word] for word in words if word in CUES}
    words |= {word for word in CUES if CUES[word] in classes}
    forms = sorted({form for word in words for form in (word, *derivation.forms(word))})
    cues = re.compile(rf"\b(?:{'|'.join(map(re.escape, forms))})\b", re.IGNORECASE)
    kinds = _KINDS.get(question.split()[0].lower(), "").split()
    kinds += [name.title(), "Thing"] if name.title() in BUILT_IN else []
    return Wanted(relation, question, kinds, cues)


def _asking(name: str) -> str:
    """A question from a noun, "mentor", or from a verb, "founded" or "influenced by"."""
    first, *rest = words = name.split()
    if (verb := lexicon.lemma(first, "verb")) != first and not first.endswith(("s", "ing")):
        if not rest:
            return f"What did he {verb}?"
        if rest[-1] in FUNCTION_WORDS:
            return f"{'Who' if rest[-1] == 'by' else 'What'} was he {name}?"
    head = words[words.index("of") - 1] if "of" in rest else words[-1]
    asks = {"Person": "Who", "Place": "Where"}.get(root_of_noun(head), "What")
    return f"{'When' if head in ('date', 'year') else asks} was his {name}?"
