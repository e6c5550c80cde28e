"""How a sentence's grammar ties a value to a column's word, and that word to an owner."""

from collections.abc import Iterator
from typing import Literal

from gleanery.language import clauses
from gleanery.language.tree import Token
from gleanery.miners.profiles.questions import event_of
from gleanery.miners.profiles.search import Search
from gleanery.miners.profiles.subjects import PRONOUNS, Dossier, Line

_PASSED = ("prep", "agent", "conj")
_LINKING = ("be", "include", "become", "remain")


def owner(
    token: Token, line: Line, dossier: Dossier, search: Search
) -> Literal["subject", "another"] | None:
    """Whose value in the column the sentence says it is, as in "Elvia's capital is Ost"."""
    tokens = line.text.parsed[line.number].tokens if dossier.called else ()
    cues = [t for t in tokens if search.pattern.search(t.title if t.name == "Person" else t.text)]
    is_setting = bool(event_of(search.heading))
    giving = (cue for cue in cues if _gives(cue, token, is_setting))
    owners = [each for cue in giving for each in _owners(cue, is_setting) if each is not token]
    is_own = any(
        dossier.is_called(each.text) or (each.text.lower() in PRONOUNS and dossier.opens(line))
        for each in owners
    )
    return "subject" if is_own else "another" if any(each.name for each in owners) else None


def _gives(cue: Token, token: Token, is_setting: bool) -> bool:
    """Whether it is what the cue stands for: beside it, across "is", or as a verb's complement."""
    first = token
    while first.dep == "conj" and first.head:
        first = first.head
    above = next((each for each in token.ancestors() if each.dep not in _PASSED), None)
    above = first.head if first.dep != "pobj" else above
    if cue.tag == "VBD" and not is_setting and cue.child("dobj"):
        return above is cue and first.dep == "nsubj"
    if cue is token or cue.is_verb:
        return bool(token.title) if cue is token else above is cue
    if above is cue:
        return first.dep == "appos" or (first.dep == "pobj" and _is_counted(token))
    if cue.head is first:
        return cue.dep in ("appos", "compound", "nmod")
    is_across = above is cue.head and above and above.is_verb and "subj" in cue.dep + first.dep
    is_linked = above and above.lemma in _LINKING and first.dep != "pobj"
    return bool(is_across and (is_linked or ("subj" in cue.dep and _is_counted(token))))


def _owners(cue: Token, is_setting: bool) -> Iterator[Token]:
    """X in "X's capital", "the capital of X", "X has a capital" and "X was founded"."""
    yield from cue.each("poss", "compound", "nmod")
    if of := cue.object_of("of", "for"):
        yield from of.conjuncts()
    has = cue.head if cue.dep == "dobj" and cue.head and cue.head.lemma == "have" else None
    verb = has or (cue if cue.is_verb else None)
    if verb and (has or is_setting) and (subject := clauses.subject(verb)):
        yield subject
    elif verb:
        yield from cue.each("dobj", "nsubjpass")
        yield from [cue.head] if cue.dep == "acl" and cue.head else ()


def _is_counted(token: Token) -> bool:
    is_amount = token.value and token.value.type != "Date"
    return bool(is_amount or token.tag == "CD" or token.child("nummod"))
