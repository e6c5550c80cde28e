"""A predicate in its sentence, with a branch for each typed slot."""

import zlib
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from gleanery.language import derivation
from gleanery.language.analyser import Text
from gleanery.language.english import DOING, REPORTING, UNDERGOING
from gleanery.language.factuality import Status
from gleanery.language.hierarchy import root_of_noun
from gleanery.language.mentions import Mention
from gleanery.language.tree import Sentence, Token
from gleanery.language.verbs import compounded
from gleanery.miners.columns.headings import verb_of_past
from gleanery.miners.columns.slots import Slot

_LIGHT = (DOING | UNDERGOING) - REPORTING
_ASIDE = ("pre-", "post-", "anti-", "pro-", "non-")
"""A "pre-election" speech is no election."""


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
    def is_lead(self) -> bool:
        return self.number == self.text.lead

    @property
    def lot(self) -> int:
        """A place in an order that is as good as random, and depends only on the words."""
        return zlib.crc32(self.sentence.text.encode(errors="replace"))

    @property
    def light_verb(self) -> Token | None:
        """The verb that says an event noun was done or undergone: "filed" in "filed a suit"."""
        for verb in filter(None, (*self.token.each("acl", "relcl"), self.token.verb_above)):
            if verb.phrasal in _LIGHT:
                return verb
        return None

    def fillers(self, slot: Slot) -> list[Mention]:
        return [branch.mention for branch in self.branches if branch.slot == slot]

    def has(self, slot: Slot) -> bool:
        return any(branch.slot == slot for branch in self.branches)


def frame_of(token: Token, loose: bool = False) -> Frame | None:
    """The token's frame. `loose` admits a participle that only describes, or ends a compound."""
    if loose and "-" in token.text and (last := verb_of_past(token.text.rpartition("-")[2])):
        return Frame(last, last, "verb")
    if token.name or token.value or ("-" in token.text and token.text.lower().startswith(_ASIDE)):
        return None
    if token.is_verb:
        # "Elected officials" describes them, while "two kidnapped engineers" reports an event.
        if token.dep in ("aux", "auxpass") or (
            token.dep == "amod" and not (loose or _is_counted(token) or compounded(token))
        ):
            return None
        return Frame(phrasal := token.phrasal, phrasal, "verb")
    if token.is_noun:
        return _noun_frame(token.lemma)
    if token.tag == "JJ":
        verb = derivation.verb_of(token.lemma)
        # "Fine weather" is no fine, while "dead" is a form of "die".
        if verb != token.lemma:
            return Frame(verb or token.lemma, token.lemma, "adjective")
    return None


def _is_counted(participle: Token) -> bool:
    state = any(above.lemma == "be" for above in participle.ancestors())
    return bool(participle.head and participle.head.child("nummod")) and not state


@lru_cache(maxsize=100_000)
def _noun_frame(lemma: str) -> Frame | None:
    if root_of_noun(lemma) in ("Person", "Organization", "Facility"):
        return None
    return Frame(derivation.verb_of(lemma) or lemma, lemma, "noun")
