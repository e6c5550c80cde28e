"""Queries typed as questions: "which drug caused which effect?" has a verb and two columns."""

from dataclasses import replace
from typing import NamedTuple

from gleanery.core.errors import UsageError
from gleanery.language import lexicon
from gleanery.language.english import FUNCTION_WORDS, PARTICLES, items
from gleanery.miners.columns import headings
from gleanery.miners.columns.headings import ASKING, PASSIVE, PREPOSITIONS, Heading
from gleanery.miners.columns.slots import OBJECT, SUBJECT, Slot

_DO = items("do does did")
_AUXILIARIES = PASSIVE | _DO | items("has have had will would may might can could get got")
_NEGATIONS = items("not never")
_NAMES = {"when": "date", "where": "place", "why": "reason", "how much": "amount"}


class ParsedQuery(NamedTuple):
    terms: list[str]
    """Those that say what happened."""
    conditions: list[str]
    """Those that a document must mention: "fraud" in "who was jailed for fraud?"."""
    columns: tuple[Heading, ...]


def split(typed: list[str]) -> ParsedQuery:
    """Splits a question into terms, conditions and columns. Any other query keeps its terms."""
    terms = [part for term in typed for part in _spelled_out(term)]
    words = [term.lower() for term in terms]
    opening = words[1:2] if words and words[0] in PREPOSITIONS else words[:1]
    acronym = terms[:1] == ["WHO"] and not all(map(str.isupper, terms))
    if ASKING.isdisjoint(opening) or acronym:
        return ParsedQuery(typed, [], ())
    if not _NEGATIONS.isdisjoint(words) or any(word.endswith(("n't", "n’t")) for word in words):
        raise UsageError(
            "A question can't ask what did not happen. Ask what did, and keep the denied events."
        )
    phrases, at = [], 0
    while at < len(words):
        end = _end(words, at) if words[at] in ASKING else at + 1
        if words[at] in ASKING:
            phrases.append(range(at, end))
        at = end
    rest = [at for at in range(len(words)) if not any(at in phrase for phrase in phrases)]
    verbs = [at for at in rest if _is_verb(words[at])]
    verbs = [at for at in verbs if not terms[at].istitle()] or verbs  # Else it may be a name.
    if not verbs:
        return ParsedQuery(typed, [], ())
    own = [at for at in verbs if words[at] not in _AUXILIARIES] or verbs[-1:]
    main = next((at for at in own if _is_past(words[at])), own[0])
    plain = not _DO.isdisjoint(words[:main])  # "Who fell" is of "fall", and "did they fell" is not.
    verb = words[main] if plain else lexicon.lemma(words[main], "verb")
    columns = {}
    for phrase in phrases:
        column = _column(words, phrase, main, verb)
        columns[column.name if column.name not in columns else f"{column.name} 2"] = column
    others = [at for at in rest if at != main and words[at] not in FUNCTION_WORDS | _AUXILIARIES]
    linked = [at for at in others if not PREPOSITIONS.isdisjoint(words[main:at])]
    particle = [word for word in words[main + 1 : main + 2] if word in PARTICLES - {"in", "on"}]
    return ParsedQuery(
        [verb, *particle, *(terms[at] for at in others if at not in linked)],
        [terms[at] for at in linked],
        tuple(replace(column, name=name) for name, column in columns.items()),
    )


def _spelled_out(term: str) -> list[str]:
    word, mark, rest = term.replace("’", "'").partition("'")
    return [word, "is"] if mark and rest.lower() == "s" and word.lower() in ASKING else [term]


def _end(words: list[str], start: int) -> int:
    """Where the phrase that a question word opens ends: "which side effects", "how many jobs"."""
    at = start + 1
    if words[start] == "how" and at < len(words) and words[at] not in _AUXILIARIES:
        at += 1
    if words[at - 1] not in ("which", "what", "whose", "many", "much"):
        return at
    first = at
    while at < len(words) and words[at] not in FUNCTION_WORDS:
        word, plural = words[at], lexicon.lemma(words[at - 1], "noun") != words[at - 1]
        verb_before = any(_is_past(w) or w in _DO for w in words[:start])
        verb_later = any(_is_past(w) or w in _AUXILIARIES for w in words[at + 1 :])
        agrees = (word.endswith("s") != plural) and (at > first or words[start] == "what")
        if _is_past(word) or (_is_verb(word) and agrees and not (verb_before or verb_later)):
            if any(map(_is_verb, words[:start])) and not _is_past(word):
                at += 1
                continue
            break
        at += 1
    return at


def _column(words: list[str], phrase: range, main: int, verb: str) -> Heading:
    own = [words[at] for at in phrase]
    if own[0] in ("when", "where", "why", "how") and len(own) < 3:
        name = _NAMES.get(" ".join(own), " ".join(own))
        return headings.read(name, [verb])
    before = words[phrase.start - 1] if phrase.start else ""
    between = words[phrase.stop : main]
    stranded = words[-1] if words[-1] in PREPOSITIONS and phrase.start == 0 else ""
    passive = _is_past(words[main]) and not PASSIVE.isdisjoint(words[:main])
    if link := before if before in PREPOSITIONS else stranded:
        slot = SUBJECT if link == "by" else Slot(link)
    else:
        fronted = passive or not _DO.isdisjoint(between)
        slot = SUBJECT if phrase.start < main and not fronted else OBJECT
    nouns = own[2:] if own[0] == "how" else own[1:]
    asking = "who" if own[0] in ("who", "whom") else "what"
    if nouns:
        name = " ".join(nouns)
    elif slot == SUBJECT:
        name = f"{asking} {lexicon.past(verb)}"
    elif slot == OBJECT:
        name = f"{asking} was {lexicon.participle(verb)}"
    else:
        name = f"{slot.label} {'whom' if asking == 'who' else asking}"
    kind = headings.read(name if nouns else asking, [verb])
    return replace(kind, name=name, verb=verb, slot=slot)


def _is_verb(word: str) -> bool:
    return word not in FUNCTION_WORDS and lexicon.has(lexicon.lemma(word, "verb"), "verb")


def _is_past(word: str) -> bool:
    return bool(headings.verb_of_past(word))
