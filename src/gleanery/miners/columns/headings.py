"""A column to fill, and what its name says of its values."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, cast

from gleanery.core.data import load
from gleanery.language import lexicon, terms
from gleanery.language.english import FUNCTION_WORDS, SUFFERERS, items
from gleanery.language.hierarchy import BY_HEAD, built_in_lineage, root_of_noun
from gleanery.miners.columns.slots import OBJECT, SUBJECT, Role, Slot

Kind = Literal["party", "thing", "money", "number", "time", "place", "reason", "any"]

KINDS = {
    word: cast(Kind, kind)
    for kind, words in load("miners/columns/headings.toml").items()
    for word in items(words)
}
_BY_ROOT: dict[str, Kind] = {
    "Person": "party",
    "Organization": "party",
    "Place": "place",
    **dict.fromkeys(["Product", "Substance", "Nature", "Facility", "Work"], "thing"),
}
ASKING = frozenset(["who", "whom", "whose", "what", "which", "when", "where", "why", "how"])
PASSIVE = frozenset(["is", "are", "was", "were", "been", "being", "be"])
PREPOSITIONS = items(
    "to from for with in into on onto after at of by against over about as through"
)


@dataclass(frozen=True)
class Heading:
    name: str
    question: str = ""
    """The user's own, if there is one."""
    kind: Kind = "any"
    type: str = ""
    """The entity type that the name implies."""
    verb: str = ""
    slot: Slot | None = None
    """Where the name puts its values beside that verb: a buyer is the subject of "buy"."""
    role: Role | None = None
    """The role of the patterns that fills it."""
    discovered: bool = False

    @property
    def words(self) -> str:
        """The name as it would stand in a sentence."""
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])|_", " ", self.name).rstrip("?: ")
        return " ".join(spaced.lower().split())

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches the name's own words in any form."""
        words = set(re.findall(r"[^\W_]+", self.words)) - FUNCTION_WORDS
        return terms.pattern(form for word in words for form in terms.spellings(word))

    @property
    def splits_lists(self) -> bool:
        """Whether "A and B" is two values, as of parties, and not one description."""
        return self.kind not in ("any", "reason") or self.is_plural

    @property
    def is_valued(self) -> bool:
        return self.kind in ("money", "number", "time")

    @property
    def is_plural(self) -> bool:
        head = _head(self.words.split())
        return head.endswith(("s", "en")) and lexicon.lemma(head, "noun") != head


def read(typed: str, verbs: Collection[str]) -> Heading:
    """The column typed as `name` or `name=question`, in a table of those verbs' events."""
    name, _, question = (part.strip() for part in typed.partition("="))
    words = re.findall(r"[^\W_]+", Heading(name).words)
    asked = question.lower().split()[:2]
    kind, type = _kind(asked) if asked and asked[0] in ASKING - {"what", "which"} else _kind(words)
    if (kind, asked[:1]) == ("number", ["how"]) and _kind(words)[0] == "money":
        kind, type = _kind(words)
    verb, slot = _place(words, verbs)
    if slot == SUBJECT and kind in ("any", "thing") and len(words) == 1:
        kind, type = "any", ""  # A destroyer need be no ship.
    return Heading(name, question, kind, type, verb, slot)


def _head(words: list[str]) -> str:
    """The noun that says what the values are: "date" in "date of sale" and in "sale date"."""
    end = next((at for at, w in enumerate(words) if at and w in FUNCTION_WORDS), len(words))
    nouns = [word for at, word in enumerate(words[:end]) if not (at and verb_of_past(word))]
    return nouns[-1] if nouns else ""


def _kind(words: list[str]) -> tuple[Kind, str]:
    asking = " ".join(words[:2]) if words[:1] == ["how"] else "".join(words[:1])
    head = lexicon.lemma(_head(words), "noun")
    kind = KINDS.get(asking) if words and words[0] in ASKING else KINDS.get(head)
    if kind:
        return kind, {"money": "Money", "time": "Date", "place": "Place"}.get(kind, "")
    if BY_HEAD.get(head) in ("Indicator", "Funds", "Tax"):
        return "number", ""
    kind = _BY_ROOT.get(root_of_noun(head), "any")
    if kind == "any" or "Vocation" in built_in_lineage(BY_HEAD[head]):
        return kind, ""  # A buyer may be a person or a firm.
    return kind, BY_HEAD[head]


def _place(words: list[str], verbs: Collection[str]) -> tuple[str, Slot | None]:
    """The verb and the slot that a name such as "seller", "who paid" or "sold to" stands for."""
    for at, word in enumerate(words):
        if (verb := verb_of_past(word)) and (at or len(words) == 1 or words[1] in PREPOSITIONS):
            if words[-1] in PREPOSITIONS:
                return verb, SUBJECT if words[-1] == "by" else Slot(words[-1])
            active = words[0] in ASKING and PASSIVE.isdisjoint(words)
            return verb, SUBJECT if active else OBJECT
    noun = lexicon.lemma(_head(words), "noun")
    for verb in verbs if len(words) == 1 else ():
        if noun in SUFFERERS:
            return verb, OBJECT
        stem = lexicon.gerund(verb).removesuffix("ing")
        if noun in (f"{stem}er", f"{stem}or", f"{stem[:-1]}ier"):
            return verb, SUBJECT
        if noun == f"{stem}ee":
            return verb, OBJECT
    return "", None


def verb_of_past(word: str) -> str:
    verb = lexicon.lemma(word, "verb")
    past = word in (lexicon.past(verb), lexicon.participle(verb))
    return verb if past and verb != word and word not in FUNCTION_WORDS else ""
