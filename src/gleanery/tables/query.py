"""What the user typed: the words for the event, and any names or subjects that narrow it."""

import re
from dataclasses import dataclass

from gleanery.core.errors import UsageError
from gleanery.language import derivation, lexicon
from gleanery.language.english import FUNCTION_WORDS, PARTICLES
from gleanery.language.hierarchy import BY_NAME, root_of_noun
from gleanery.language.terms import split_terms


@dataclass(frozen=True)
class Query:
    keywords: tuple[str, ...]
    """One lemma for each word family: `acquire` for acquisitions too, and `lay off`."""
    subjects: tuple[str, ...]
    """The other terms. A document must mention one of them."""
    listed: bool = False
    """Whether commas show that the keywords are synonyms."""


def parse(text: str) -> Query:
    keywords, subjects = [], []
    terms = split_terms(text)
    for at, term in enumerate(terms):
        word, following = term.lower(), "".join(terms[at + 1 : at + 2]).lower()
        if word in FUNCTION_WORDS and term not in BY_NAME:
            continue
        keyword = _keyword(word, alone=len(terms) == 1)
        if not keyword:
            subjects.append(term)
        elif following in PARTICLES - {"in", "on"} and " " not in keyword:
            keywords.append(f"{keyword} {following}")
        else:
            keywords.append(keyword)
    if not keywords and not subjects:
        raise UsageError(
            f"The query {text!r} has no word to look for. Give a few words for one kind of "
            'event, such as "acquire merger".'
        )
    if not keywords:  # In quotes, "data breach" is a kind of breach.
        heads = (
            lexicon.lemma(phrase.split()[-1], "noun") for phrase in subjects if phrase.islower()
        )
        keywords = [derivation.verb_of(h) or h for h in heads if root_of_noun(h) == "Event"]
    return Query(tuple(dict.fromkeys(keywords)), tuple(dict.fromkeys(subjects)), "," in text)


def _keyword(word: str, alone: bool = True) -> str | None:
    first, *rest = re.split(r"[ -]", word)
    if rest:
        phrasal = len(rest) == 1 and rest[0] in PARTICLES and (verb := _keyword(first))
        return f"{verb} {rest[0]}" if phrasal else None
    noun = lexicon.lemma(word, "noun")
    root = root_of_noun(noun)
    # Beside other words "bank" or "police" says who took part, while "convict" has its conviction.
    party = root in ("Person", "Organization", "Place") and not word.endswith(("ed", "ing"))
    if party and not alone and derivation.derived(noun) <= {noun, lexicon.gerund(noun)}:
        return None
    verb = word if lexicon.has(word, "verb") else lexicon.lemma(word, "verb")
    if lexicon.has(verb, "verb"):
        return verb
    if verb_of := derivation.verb_of(noun):
        return verb_of
    adjective = lexicon.has(word, "adj") and not lexicon.has(word, "noun")
    return noun if root == "Event" or adjective else None
