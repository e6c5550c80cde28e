"""What the user typed: the words for the event, and any names or subjects that narrow it."""

import re
from dataclasses import dataclass, replace

from gleanery.core.errors import UsageError
from gleanery.core.protocols import Corpus
from gleanery.language import derivation, lexicon
from gleanery.language.english import FUNCTION_WORDS, PARTICLES
from gleanery.language.hierarchy import BY_NAME, root_of_noun
from gleanery.language.terms import split_terms
from gleanery.miners.columns.headings import Heading
from gleanery.miners.events import questions
from gleanery.miners.events.settings import SETTINGS

_ABSTRACT = ("Event", "Concept", "Asset", "Thing")


@dataclass(frozen=True)
class Query:
    keywords: tuple[str, ...]
    """One lemma for each word family: `acquire` for acquisitions too, and `lay off`."""
    subjects: tuple[str, ...]
    """The other terms. A document must mention one of them."""
    listed: bool = False
    """Whether commas show that the keywords are synonyms."""
    words: tuple[str, ...] = ()
    """The keywords as they were typed."""
    columns: tuple[Heading, ...] = ()
    """What a question asks for."""


def parse(text: str) -> Query:
    keywords, words = [], []
    terms, subjects, columns = questions.split(split_terms(text))
    quoted = {" ".join(term.split()) for term in re.findall(r'["“]([^"“”]+)["”]', text)}
    for at, term in enumerate(terms):
        word, following = term.lower(), "".join(terms[at + 1 : at + 2]).lower()
        if word in FUNCTION_WORDS and term not in BY_NAME:
            continue
        keyword = _keyword(word) or (term not in quoted and _abstract_noun(term))
        if not keyword:
            subjects.append(term)
            continue
        phrasal = following in PARTICLES - {"in", "on"} and " " not in keyword
        keywords.append(f"{keyword} {following}" if phrasal else keyword)
        words.append(f"{word} {following}" if phrasal else word)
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
    return Query(
        keywords=tuple(dict.fromkeys(keywords)),
        subjects=tuple(dict.fromkeys(subjects)),
        listed="," in text,
        words=tuple(dict.fromkeys(words or keywords)),
        columns=columns,
    )


def in_corpus(query: Query, corpus: Corpus) -> Query:
    """Makes subjects of keywords such as "bank" or "police", unless the corpus has them as verbs
    too, as it may have "associate"."""

    def is_party(keyword: str) -> bool:
        if root_of_noun(keyword) not in ("Person", "Organization", "Place"):
            return False
        typed = not set(query.words).isdisjoint(lexicon.inflections(keyword, "noun"))
        if not typed or derivation.derived(keyword) - {keyword, lexicon.gerund(keyword)}:
            return False  # A convict has a conviction.
        nouns = len(corpus.rank(lexicon.inflections(keyword, "noun")))
        return len(corpus.rank([lexicon.participle(keyword)])) < SETTINGS.least_verb_use * nouns

    parties = [k for k in query.keywords if not query.listed and is_party(k)]
    keywords = tuple(keyword for keyword in query.keywords if keyword not in parties)
    if not keywords and not query.subjects and len(parties) == 1:
        return query
    words = tuple(word for word in query.words if lexicon.lemma(word, "noun") not in parties)
    return replace(query, keywords=keywords, subjects=(*query.subjects, *parties), words=words)


def for_columns(query: Query) -> Query:
    """Makes the terms stand for the event if no word names one, as columns need: "ransomware"."""
    if query.keywords:
        return query
    heads = (lexicon.lemma(term.lower().split()[-1], "noun") for term in query.subjects)
    return replace(query, keywords=tuple(dict.fromkeys(heads)), words=query.subjects)


def _keyword(word: str) -> str | None:
    first, *rest = re.split(r"[ -]", word)
    if rest:
        phrasal = len(rest) == 1 and rest[0] in PARTICLES and (verb := _keyword(first))
        return f"{verb} {rest[0]}" if phrasal else None
    noun = lexicon.lemma(word, "noun")
    verb = word if lexicon.has(word, "verb") else lexicon.lemma(word, "verb")
    if lexicon.has(verb, "verb"):
        return verb
    if verb_of := derivation.verb_of(noun):
        return verb_of
    adjective = lexicon.has(word, "adj") and not lexicon.has(word, "noun")
    return noun if root_of_noun(noun) == "Event" or adjective else None


def _abstract_noun(term: str) -> str | None:
    """The lemma of a noun that documents can report: revenue or debt, but not wheat."""
    noun = lexicon.lemma(term.lower(), "noun")
    common = lexicon.has(noun, "noun") and term not in BY_NAME and not term.istitle()
    return noun if common and root_of_noun(noun) in _ABSTRACT else None
