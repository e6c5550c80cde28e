"""Coreference within a document: pronouns and descriptions such as "the company"."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from functools import cached_property

from gleanery.language import clauses, companies, names, phrases, terms
from gleanery.language.aliases import Aliases
from gleanery.language.analyser import Text
from gleanery.language.english import BRANCHES, COLLECTIVE, FEMALE, MALE, REPORTING
from gleanery.language.hierarchy import BY_HEAD, BY_NAME, GENDER, PARTIES, Hierarchy, is_person_noun
from gleanery.language.mentions import Mention, describe
from gleanery.language.tree import Token

LOOK_BACK = 3
"""How many sentences before a pronoun may hold its antecedent."""
_PRONOUNS = {
    word: kind
    for kind, words in {
        "it": "it its",
        "male": "he him his",
        "female": "she her",
        "they": "they them their",
    }.items()
    for word in words.split()
}


def context(text: Text, number: int, token: Token) -> Iterator[int]:
    """The other sentences that must be parsed to resolve a token."""
    if _is_one_of_two(token) and number:
        yield number - 1
    if token.name or token.lemma in _PRONOUNS or _is_description(token):
        yield text.lead
    if token.name:
        if len(token.text.split()) < 3 and token.text not in BY_NAME:
            first = text.usage.first(token.text)
            yield from [text.number_at(first)] if first >= 0 else []
    elif _is_someone(token):
        yield from (n for n in text.find(terms.pattern([token.lemma]))[:3] if n < number)
    elif token.lemma in _PRONOUNS or _is_description(token):
        above = (clauses.subject(verb) for verb in token.ancestors() if verb.is_verb)
        if not any(subject and subject.name for subject in above):
            personal = _PRONOUNS.get(token.lemma) in ("male", "female")
            yield from range(max(number - (LOOK_BACK if personal else 1), 0), number)


def resolver(text: Text, types: Hierarchy) -> "Resolver":
    """The text's own, which is made anew when more of it has been parsed."""
    if Resolver not in text.derived:
        text.derived[Resolver] = Resolver(text, types)
    own: Resolver = text.derived[Resolver]
    return own


class Resolver:
    """Resolves by the sentences of one text that were parsed when it was made."""

    def __init__(self, text: Text, types: Hierarchy) -> None:
        self._text, self._types = text, types
        self._aliases = Aliases(text)
        self._resolved: dict[tuple[Token, int], Mention | None] = {}
        """Without it, each pronoun in a run-on sentence would try every chain of the others."""

    def resolve(self, number: int, token: Token, depth: int = 0) -> Mention | None:
        """What a token of that sentence refers to; None for a pronoun without an antecedent."""
        if (token, depth) not in self._resolved:
            self._resolved[token, depth] = self._resolve(number, token, depth)
        return self._resolved[token, depth]

    def _resolve(self, number: int, token: Token, depth: int) -> Mention | None:
        sentence = self._text.parsed[number]
        own = describe(sentence, token)
        if _is_one_of_two(token):
            own, found = None, self._one_of_two(number, token)
        elif token.name and token.name != "Nationality":
            found = self._aliases.full_name(token.text)
        elif depth < 4 and (token.lemma in _PRONOUNS or _is_description(token)):
            found = self._antecedent(number, token, depth)
        else:
            found = self._described(number, token) if _is_someone(token) else None
        if not found:
            return own
        here = own.evidence[0] if own else sentence.evidence(token.start, token.end)
        spelled = own and own.text == found.text
        evidence = (here,) if spelled else (here, found.evidence[-1])
        return replace(found, evidence=evidence)

    def _one_of_two(self, number: int, token: Token) -> Mention | None:
        """Resolves "the former" or "the latter", if just two names come before it."""
        for at in (number, number - 1):
            tokens = self._text.parsed[at].tokens if at in self._text.parsed else []
            before = [t for t in tokens if t.name and (at < number or t.start < token.start)]
            parties = [t for t in before if self._types.root(t.name or "") != "Place" or t.guessed]
            for pair in (parties, before):
                if len(pair) == 2:
                    return self._aliases.full_name(pair[token.lemma == "latter"].text)
            if len(before) > 2:
                break
        return None

    def _described(self, number: int, noun: Token) -> Mention | None:
        """The one person whom an earlier sentence calls by this noun: "Ada Quill, a banker"."""
        found: dict[tuple[str, ...], Mention] = {}
        for at, name in self._people.get(noun.lemma, ()):
            if at > number or len(found) > 1:
                break
            mention = self._aliases.full_name(name)
            found[mention.key] = mention
        return next(iter(found.values())) if len(found) == 1 else None

    @cached_property
    def _people(self) -> dict[str, list[tuple[int, str]]]:
        """For each noun, the people named beside it, each after its sentence's number."""
        people = defaultdict(list)
        for at, sentence in sorted(self._text.parsed.items()):
            for token in (token for token in sentence.tokens if token.name == "Person"):
                beside = token.each("appos", "compound", "nmod")
                beside += [token.head] if token.head and token.dep == "appos" else []
                for noun in {token.title, *(t.lemma for t in beside)}:
                    people[noun].append((at, token.text))
        return people

    def _antecedent(self, number: int, token: Token, depth: int) -> Mention | None:
        fits = self._test(token)
        other = self._co_argument(number, token, depth)
        for at, candidate in self._candidates(number, token):
            for referent in list(phrases.referents(candidate))[:1]:
                target = phrases.actor(referent).token
                if target is token:
                    continue
                mention = self.resolve(at, target, depth + 1)
                if mention and fits(target, mention) and not (other and other.key == mention.key):
                    near = at == number
                    subjective = token.dep in ("nsubj", "nsubjpass", "poss")
                    if near and subjective and token.tag != "NN" and _is_above(candidate, token):
                        return mention
                    taken = {mention.key, other.key if other else ()}
                    remote = not near and token.lemma == "it" and not subjective
                    doubted = remote or self._has_rival(number, token, mention, taken)
                    return replace(mention, inferred=True) if doubted else mention
        return None

    def _has_rival(
        self, number: int, token: Token, chosen: Mention, taken: Container[tuple[str, ...]]
    ) -> bool:
        """Whether another name within reach is as likely. A text's main party is the usual one."""
        fits, parsed = self._test(token), self._text.parsed
        personal = _PRONOUNS.get(token.lemma, "it") != "it"
        for at in parsed.keys() & {self._text.lead, *range(number - LOOK_BACK, number + 1)}:
            for name in parsed[at].tokens:
                if not name.name or (at, name.start) >= (number, token.start):
                    continue
                rival = self._aliases.full_name(name.text)
                open = not personal and (at == number or token.dep in ("dobj", "pobj"))
                likely = open or self._frequency(rival) > self._frequency(chosen)
                if likely and rival.key not in taken and fits(name, rival):
                    return True
        return False

    def _frequency(self, mention: Mention) -> int:
        words = mention.key[:1] + (mention.key[-1:] if mention.type == "Person" else ())
        counts = (self._text.vocabulary[w] for w in ([mention.head] if mention.head else words))
        return max(counts, default=0)

    def _co_argument(self, number: int, token: Token, depth: int) -> Mention | None:
        """The subject that an object can't be the same as."""
        verb = token.verb_above
        object = token.dep in ("dobj", "pobj") or (token.dep == "poss" and token.is_noun)
        if not verb or not object or token.start < verb.start:
            return None
        subject = clauses.subject(verb)
        return (
            self.resolve(number, subject, depth + 2) if subject and subject is not token else None
        )

    def _candidates(self, number: int, token: Token) -> Iterator[tuple[int, Token]]:
        """Nouns by salience: subjects above it, then earlier subjects, then other nouns."""
        if token.dep == "dobj":
            # An object is most often an earlier object: "sold Birch, having bought it in May".
            before = (t for t in self._text.parsed[number].tokens if t.start < token.start)
            yield from ((number, t) for t in before if t.dep == "dobj")
        for verb in token.ancestors():
            subject = clauses.subject(verb) if verb.is_verb else None
            quoted = verb.lemma in REPORTING and any(t.text in '"“”' for t in verb.each("punct"))
            if quoted and token.lemma in ("he", "she", "him", "his", "her"):
                continue  # A speaker would say "I".
            if subject and subject is not token and subject not in token.ancestors():
                yield number, subject
                # "An Alder spokesman said it..."
                yield from ((number, t) for t in subject.each("compound", "poss") if t.name)
        earlier = [n for n in range(number, number - LOOK_BACK - 1, -1) if n in self._text.parsed]
        if _PRONOUNS.get(token.lemma, "it") == "it":
            earlier += [n for n in [self._text.lead] if n < number and n in self._text.parsed]
            if token.head and token.head.lemma in REPORTING:
                # "The company said" goes on from whoever spoke last.
                yield from (
                    (at, t)
                    for at in earlier
                    for t in self._text.parsed[at].tokens
                    if at < number and t.dep == "nsubj" and t.head and t.head.lemma in REPORTING
                )
        for at in earlier:
            nouns = [
                t
                for t in self._text.parsed[at].tokens
                if (t.is_noun or t.tag == "PRP") and (at < number or t.start < token.start)
            ]
            subjects = [t for t in nouns if t.dep in ("nsubj", "nsubjpass")]
            yield from ((at, t) for t in subjects)
            if token.dep not in ("nsubj", "nsubjpass") or token.lemma in ("he", "she"):
                yield from self._other_names(at, token)
        if token.tag == "NN":
            yield from (each for at in earlier for each in self._other_names(at, token))

    def _other_names(self, number: int, token: Token) -> Iterator[tuple[int, Token]]:
        tokens = self._text.parsed[number].tokens
        before = tokens[: tokens.index(token)] if token in tokens else tokens
        return ((number, t) for t in before if t.name and "subj" not in t.dep and not _is_home(t))

    def _test(self, token: Token) -> Callable[[Token, Mention], bool]:
        kind, types = _PRONOUNS.get(token.lemma), self._types

        def fits(noun: Token, mention: Mention) -> bool:
            root, named = types.root(mention.type), mention.form == "name"
            if kind == "they":
                return root in PARTIES and (noun.is_plural or noun.lemma == "police")
            if kind == "it":
                acts = root == "Organization" or mention.type == "Country"
                personal = mention.type == "Person" and " " in mention.text
                mistaken = mention.guessed and noun.dep == "nsubj" and not personal
                unknown = mention.type == names.UNTYPED or mistaken
                return (acts or (named and unknown)) and not noun.is_plural
            if kind:
                speaks = (
                    noun.head and noun.head.lemma == "say" and not token.dep.startswith("nsubj")
                )
                return (
                    root == "Person"
                    and mention.type != "Nationality"
                    and not (noun.is_plural or (speaks and not named))
                    and _gender(noun, mention) in (kind, None)
                )
            other_noun = token.lemma in BRANCHES or _is_other_description(
                clauses.speaker(token), token
            )
            if other_noun and noun.head and noun.head.lemma in REPORTING:
                return False  # "The unit" is not the company that speaks of it.
            wanted = BY_HEAD.get(token.lemma, "Organization")
            wanted = wanted if types.root(wanted) == "Organization" else "Company"
            vaguely = mention.type in ("Organization", names.UNTYPED) and wanted == "Company"
            mistaken = mention.guessed and noun.dep == "poss" and " " not in mention.text
            return named and (types.is_a(mention.type, wanted) or vaguely or mistaken)

        return fits


def _is_description(token: Token) -> bool:
    """Whether it describes an organisation already named: "the Ohio-based retailer"."""
    return (
        _is_definite(token)
        and (token.lemma in COLLECTIVE or companies.is_descriptor(token.lemma))
        and not is_person_noun(token.lemma)
        and not (token.object_of("of") or (token.child("relcl") and not token.child("punct")))
        and not any(re.match(r"new|combined|merged|other", t.lemma) for t in token.each("amod"))
    )


def _is_one_of_two(token: Token) -> bool:
    return token.lemma in ("former", "latter") and token.dep != "amod"


def _is_other_description(speaker: Token | None, token: Token) -> bool:
    """Whether the speaker is described by another noun: "the company said the chain will..."."""
    return bool(speaker and _is_description(speaker) and speaker.lemma != token.lemma)


def _is_above(noun: Token, token: Token) -> bool:
    return any(verb.is_verb and clauses.subject(verb) is noun for verb in token.ancestors())


def _is_home(name: Token) -> bool:
    """Whether it only says where another name is from: Leeds in "Alder Ltd of Leeds"."""
    above = name.head.head if name.head and name.dep == "pobj" else name.head
    return bool(above and above.name)


def _is_someone(token: Token) -> bool:
    """Whether it describes a person who may have been named: "the banker"."""
    return _is_definite(token) and is_person_noun(token.lemma) and not token.object_of("of")


def _is_definite(noun: Token) -> bool:
    article = noun.child("det")
    return bool(article and article.lemma == "the") and noun.tag == "NN"


def _gender(noun: Token, mention: Mention) -> str | None:
    words = {noun.title, mention.head}
    if words & MALE or words & FEMALE:
        return "male" if words & MALE else "female"
    return GENDER.get(mention.text.split()[0])
