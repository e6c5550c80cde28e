"""Step 2: each predicate of a sentence with its typed slots, the tree that patterns come from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gleanery.core.results import Status
from gleanery.language import (
    arguments,
    clauses,
    coreference,
    derivation,
    factuality,
    gapping,
    phrases,
)
from gleanery.language.english import DOING, RECIPROCAL, REPORTING, UNDERGOING
from gleanery.language.hierarchy import Hierarchy, root_of_noun
from gleanery.language.mentions import Mention, describe
from gleanery.language.reading import Reader, Text
from gleanery.language.tree import Sentence, Token
from gleanery.language.values import day_number, resolve_date
from gleanery.language.verbs import Argument
from gleanery.tables.retrieval import Place
from gleanery.tables.slots import DATE, EMPLOYER, OBJECT, OWNER, SHARE, SUBJECT, Slot, slot_of

_LIGHT = (DOING | UNDERGOING) - REPORTING
_ASIDE = ("pre-", "post-", "anti-", "pro-", "non-")
"""A "pre-election" speech is no election."""
Filler = tuple[str, phrases.Referent]


class Frame(NamedTuple):
    """A predicate in one part of speech."""

    keyword: str
    """Its family: `acquire` for acquisition too."""
    word: str
    form: str
    """`verb`, `noun` or `adjective`."""


@dataclass(frozen=True, slots=True)
class Branch:
    slot: Slot
    mention: Mention
    via: str = ""
    """The noun on the way to the filler: stake."""


@dataclass(eq=False, slots=True)
class Clause:
    text: Text
    number: int
    token: Token
    frame: Frame
    status: Status
    branches: list[Branch]

    @property
    def sentence(self) -> Sentence:
        return self.text.parsed[self.number]

    @property
    def in_headline(self) -> bool:
        return self.text.is_headline(self.number)

    @property
    def light_verb(self) -> Token | None:
        """The verb that says an event noun was done or undergone: "filed" in "filed a suit"."""
        above = next((token for token in self.token.ancestors() if token.is_verb), None)
        for verb in filter(None, (*self.token.each("acl", "relcl"), above)):
            if verb.phrasal in _LIGHT:
                return verb
        return None

    def has(self, slot: Slot) -> bool:
        return any(branch.slot == slot for branch in self.branches)


def frame_of(token: Token) -> Frame | None:
    if token.name or token.value or token.text.lower().startswith(_ASIDE):
        return None
    if token.is_verb:
        # "Elected officials" describes them, while "two kidnapped engineers" reports an event.
        describes = token.dep == "amod" and not (token.head and token.head.child("nummod"))
        if describes or token.dep in ("aux", "auxpass"):
            return None
        return Frame(token.phrasal, token.phrasal, "verb")
    if token.is_noun and root_of_noun(token.lemma) not in ("Person", "Organization", "Facility"):
        return Frame(derivation.verb_of(token.lemma) or token.lemma, token.lemma, "noun")
    if token.tag == "JJ":
        verb = derivation.verb_of(token.lemma)
        # "Fine weather" is no fine, while "dead" is a form of "die".
        if verb != token.lemma:
            return Frame(verb or token.lemma, token.lemma, "adjective")
    return None


def find(
    reader: Reader,
    places: Sequence[Place],
    wanted: Callable[[Frame], bool],
    step: str,
    context: bool = True,
) -> list[Clause]:
    """The clauses of the wanted frames. With `context`, other sentences help to resolve them."""
    reader.parse(places, step)
    found = [
        (Clause(text, number, token, frame, status, []), list(_fillers(token, reading)))
        for text, number in dict.fromkeys(places)
        for token in text.parsed[number].tokens
        if (frame := frame_of(token)) and wanted(frame) and (status := _status(token))
        for reading in gapping.readings(token, arguments.arguments(token))
    ]
    if context:
        needed = [
            (clause.text, other)
            for clause, fillers in found
            for label, referent in fillers
            if label in ("subj", "obj", "poss", "undergoer") or referent.token.name
            for other in coreference.context(clause.text, clause.number, referent.token)
        ]
        reader.parse(needed, "Reading the sentences they refer to")
    resolvers: dict[Text, coreference.Resolver] = {}
    for clause, fillers in found:
        text = clause.text
        if text not in resolvers:
            resolvers[text] = coreference.Resolver(text, reader.types)
        for label, referent in fillers:
            clause.branches += _branches(clause, label, referent, resolvers[text], reader.types)
        clause.branches += _employer(clause, fillers, resolvers[text], reader.types)
        if clause.frame.keyword in RECIPROCAL:
            _take_sides(clause)
    return [clause for clause, _ in found]


def _status(predicate: Token) -> Status | None:
    """A noun that is deep in a clause shares its fate: "may file for protection from debt"."""
    own = factuality.status(predicate)
    if own == "happened" and predicate.is_noun:
        verb = next((above for above in predicate.ancestors() if above.is_verb), None)
        far = (label.startswith("<<") for label, _ in arguments.arguments(predicate))
        if verb and verb.phrasal in DOING - {"seek"} and any(far):
            return factuality.status(verb)
    return own


def _fillers(predicate: Token, found: Sequence[Argument]) -> Iterator[Filler]:
    # A board that buys acts for its company, and one that resigns does not.
    acts = not predicate.is_verb or any(label in ("obj", "for", "with") for label, _ in found)
    for label, argument in found:
        speaker = clauses.speaker(argument) if argument.lemma == "they" else None
        if speaker and speaker.name and speaker.child("conj"):
            argument = speaker  # "Alder and Birch said they..."
        for referent in phrases.referents(argument):
            if referent.token is not predicate:
                yield (
                    label,
                    phrases.actor(referent) if acts and label in ("subj", "to") else referent,
                )


def _branches(
    clause: Clause,
    label: str,
    referent: phrases.Referent,
    resolver: coreference.Resolver,
    types: Hierarchy,
) -> Iterator[Branch]:
    mention = resolver.resolve(clause.number, referent.token)
    slot = slot_of(label, mention, types) if mention else None
    if not mention or not slot:
        return
    if slot == DATE:
        mention = replace(mention, value=_date(mention.text, label, clause))
    share = referent.share
    if share and label not in ("obj", "for"):
        return
    yield Branch(slot, mention, ("share" if share.value else share.lemma) if share else "")
    if share and phrases.is_partial(share) and (part := describe(clause.sentence, share, False)):
        size = next(
            (t.value for t in share.children if t.value and t.value.type == "Percent"), None
        )
        part = replace(part, type=size.type, value=size.value) if size else part
        yield Branch(SHARE, replace(part, vague=False))
    if slot == OBJECT and referent.owner:
        owner = resolver.resolve(clause.number, referent.owner)
        if owner and owner.form == "name" and owner.type == "Company":
            yield Branch(OWNER, owner)


def _date(words: str, label: str, clause: Clause) -> str | None:
    """A day without a year is the next or the last by the tense, and else the nearer one."""
    written = clause.text.document.date
    past, coming = (resolve_date(words, written, ahead) for ahead in (False, True))
    ahead = clauses.is_future(clause.token)
    if (ahead is None or label == "effective") and past and coming and written:
        return min(past, coming, key=lambda day: abs(day_number(day) - day_number(written)))
    return coming if ahead else past


def _employer(
    clause: Clause, fillers: Sequence[Filler], resolver: coreference.Resolver, types: Hierarchy
) -> Iterator[Branch]:
    """The organisation that a position is in: the one named with it, or the company that speaks."""
    offices = [referent for label, referent in fillers if label == "as"]
    stated = [office.token.object_of("of", "at") or office.owner for office in offices]
    if any(branch.mention.type == "Person" for branch in clause.branches):
        for token in filter(None, (*stated, clauses.speaker(clause.token))):
            employer = resolver.resolve(clause.number, token)
            wanted = "Organization" if token in stated else "Company"
            if employer and employer.form == "name" and types.is_a(employer.type, wanted):
                yield Branch(EMPLOYER, employer)
            if employer:
                return


def _take_sides(clause: Clause) -> None:
    """Give "A and B merge", "A merges with B" and "the merger of A and B" a subject and object."""
    sides = (SUBJECT, OBJECT, Slot("between"), Slot("poss"))
    parties = [b for b in clause.branches if b.slot in sides]
    partners = [b for b in clause.branches if b.slot in (Slot("with"), Slot("into"))]
    others = [b for b in clause.branches if b not in parties and b not in partners]
    if partners and clause.has(OBJECT):
        first, second = partners, [b for b in parties if b.slot == OBJECT]
    elif partners:
        first, second = parties, partners
        if partners[0].slot.label == "into":
            first, second = second, first
    elif len(parties) > 1 and len({b.slot for b in parties}) == 1:
        first, second = parties[:1], parties[1:]
    else:
        return
    clause.branches = [
        *(replace(b, slot=SUBJECT) for b in first),
        *(replace(b, slot=OBJECT) for b in second),
        *(b for b in others if not b.slot.is_open and b.slot != OWNER),
    ]
