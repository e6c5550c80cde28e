"""Step 2: each predicate of a sentence with its typed slots, the tree that patterns are cut from."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from gleanery.core.results import Status
from gleanery.language import clauses, coreference, derivation, factuality, phrases
from gleanery.language.english import RECIPROCAL
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.mentions import Mention, describe
from gleanery.language.reading import Reader, Text
from gleanery.language.tree import Sentence, Token
from gleanery.language.values import resolve_date
from gleanery.tables.retrieval import Place

ENTITY = "entity"
_WHEN = frozenset(["when", "on", "in", "during", "nn", "at", "effective"])
_WHERE = frozenset("in at near outside inside on across throughout within off around".split())


class Frame(NamedTuple):
    """A predicate in one part of speech."""

    keyword: str
    """Its family: `acquire` for acquisition too."""
    word: str
    form: str
    """`verb`, `noun` or `adjective`."""


class Slot(NamedTuple):
    label: str
    kind: str = ENTITY
    """Or the type of value: money never shares a slot with a name."""


SUBJECT, OBJECT = Slot("subj"), Slot("obj")
DATE, PLACE, SITE = Slot("when", "Date"), Slot("place"), Slot("site")
SHARE, OWNER = Slot("share", "Share"), Slot("owner")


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

    def has(self, slot: Slot) -> bool:
        return any(branch.slot == slot for branch in self.branches)


def frame_of(token: Token) -> Frame | None:
    if token.name or token.value:
        return None
    if token.is_verb:
        auxiliary = token.dep in ("aux", "auxpass")
        return None if auxiliary else Frame(token.phrasal, token.phrasal, "verb")
    if token.is_noun:
        return Frame(derivation.verb_of(token.lemma) or token.lemma, token.lemma, "noun")
    if token.tag == "JJ":
        verb = derivation.verb_of(token.lemma)
        # "Fine weather" is no fine, while "dead" is a form of "die".
        return None if verb == token.lemma else Frame(verb or token.lemma, token.lemma, "adjective")
    return None


def find(
    reader: Reader,
    places: Sequence[Place],
    wanted: Callable[[Frame], bool],
    step: str,
    context: bool = True,
) -> list[Clause]:
    """The clauses of the wanted frames. With `context`, other sentences are read to resolve them."""
    reader.parse(places, step)
    found = [
        (text, number, token, frame, list(_fillers(token)))
        for text, number in dict.fromkeys(places)
        for token in text.parsed[number].tokens
        if (frame := frame_of(token)) and wanted(frame)
    ]
    if context:
        needed = [
            (text, other)
            for text, number, _, _, fillers in found
            for _, referent in fillers
            for other in coreference.context(text, number, referent.token)
        ]
        reader.parse(needed, "Reading the sentences they refer to")
    resolvers: dict[Text, coreference.Resolver] = {}
    result = []
    for text, number, token, frame, fillers in found:
        if text not in resolvers:
            resolvers[text] = coreference.Resolver(text, reader.types)
        clause = Clause(text, number, token, frame, factuality.status(token), [])
        for label, referent in fillers:
            clause.branches += _branches(clause, label, referent, resolvers[text], reader.types)
        if frame.keyword in RECIPROCAL:
            _take_sides(clause)
        result.append(clause)
    return result


def _fillers(predicate: Token) -> Iterator[tuple[str, phrases.Referent]]:
    for label, argument in clauses.arguments(predicate):
        for referent in phrases.referents(argument):
            if referent.token is not predicate:
                yield label, phrases.actor(referent) if label == "subj" else referent


def _branches(
    clause: Clause,
    label: str,
    referent: phrases.Referent,
    resolver: coreference.Resolver,
    types: Hierarchy,
) -> Iterator[Branch]:
    mention = resolver.resolve(clause.number, referent.token)
    slot = _slot(label, mention, types) if mention else None
    if not mention or not slot:
        return
    if slot == DATE:
        ahead = clauses.is_future(clause.token)
        mention = replace(
            mention, value=resolve_date(mention.text, clause.text.document.date, ahead)
        )
    share = referent.share
    yield Branch(slot, mention, ("share" if share.value else share.lemma) if share else "")
    if label not in ("obj", "for"):
        return
    if share and phrases.is_sized(share) and (part := describe(clause.sentence, share, False)):
        yield Branch(SHARE, part)
    owner = resolver.resolve(clause.number, referent.owner) if referent.owner else None
    if owner and owner.form == "name" and types.root(owner.type) == "Organization":
        yield Branch(OWNER, owner)


def _slot(label: str, mention: Mention, types: Hierarchy) -> Slot | None:
    if mention.type == "Date":
        return DATE if label in _WHEN else None
    if mention.form == "value":
        return None if mention.type == "Time" else Slot(label, mention.type)
    root = types.root(mention.type)
    if label in _WHERE and root == "Place":
        return PLACE
    if label in _WHERE and (root == "Facility" or types.is_a(mention.type, "Vehicle")):
        return SITE
    return Slot(label)


def _take_sides(clause: Clause) -> None:
    """Give "A and B merge", "A merges with B" and "the merger of A and B" a subject and object."""
    parties = [b for b in clause.branches if b.slot in (SUBJECT, OBJECT, Slot("between"))]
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
        *others,
    ]
