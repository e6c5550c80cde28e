"""A sentence read from left to right, as a small parser's tree is often wrong in long lists."""

from collections.abc import Iterator
from dataclasses import dataclass

from gleanery.language.hierarchy import BY_NAME
from gleanery.language.person import GENERATIONS
from gleanery.language.tree import Token
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.seeds.seed import Seed

REACH = 12
"""The most tokens between a pattern's word and a name, or in a phrase that is stepped over."""
LONGEST_ASIDE = 40
"""The most tokens in brackets."""
RECENT = 3
"""How many sentences back a couple may have been named."""
QUOTES = frozenset("\"“”'‘’")
_EDGE = Token(0, 0, "", "", "")


@dataclass(frozen=True)
class Name:
    """Tokens `first` to `last` of a sentence, both included."""

    first: int
    last: int


class SentenceScan:
    def __init__(self, biography: Biography, number: int) -> None:
        self.biography, self.sentence = biography, biography.sentences[number]
        self.tokens = self.sentence.tokens
        self.opens = self.sentence in biography.opening
        self.earlier = biography.sentences[max(0, number - RECENT) : number]
        """The sentences that "they" may point back to."""
        self.place = {token: at for at, token in enumerate(self.tokens)}
        self.quoted: set[Token] = set()
        """The tokens between double quotation marks, whose pronouns are someone else's words."""
        inside = False
        for token in self.tokens:
            if token.text in ('"', "“", "”"):
                inside = token.text == "“" or (token.text == '"' and not inside)
            elif inside:
                self.quoted.add(token)

    def __getitem__(self, at: int) -> Token:
        """An empty token beyond either end."""
        return self.tokens[at] if 0 <= at < len(self.tokens) else _EDGE

    def word(self, at: int) -> str:
        return self[at].text.lower()

    def text(self, name: Name) -> str:
        return self.sentence.cased[self[name.first].start : self[name.last].end]

    def root(self, at: int) -> str | None:
        """The broadest type of the name there."""
        type = self[at].name
        return self.biography.types.root(type) if type else None

    def is_name(self, at: int) -> bool:
        token = self[at]
        if token.value or token.name == "Nationality" or BY_NAME.get(token.text) == "Nationality":
            return False
        linked = token.text[:1].isupper() and self.biography.link_of(self.sentence, token)
        return bool(token.name or (linked and token.is_noun))

    def is_date(self, at: int) -> bool:
        value = self[at].value
        return bool(value and value.type == "Date")

    def name_at(self, at: int) -> Name:
        """The name there, with the rest of its link and any "Jr."."""
        link = self.biography.link_of(self.sentence, self[at])
        end, last = (self.sentence.offset(link.end) if link else 0), at
        while last - at < REACH:
            if self[last + 1].text and self[last + 1].end <= end:
                last += 1
            elif self.word(last + 1) == "," and self.word(last + 2).rstrip(".") in GENERATIONS:
                last += 2 + (self.word(last + 3) == "." and bool(self[last + 4].text))
            else:
                break
        return Name(at, last)

    def after(self, at: int) -> int:
        """The next token that isn't in brackets."""
        at += 1
        while self.word(at) in ("(", "["):
            at = self._closing(at) + 1
        return at

    def onward(self, at: int, reach: int = REACH) -> Iterator[int]:
        """The next tokens outside brackets, as far as the end of the clause's own brackets."""
        for _ in range(reach):
            at = self.after(at)
            if self.word(at) in ("", ")", ";"):
                return
            yield at

    def modifies(self, name: Name) -> bool:
        """Whether a name only modifies a noun, as in "a Tarn merchant" and "Ada's friend"."""
        following = self[name.last + 1]
        if following.text == "-" and following.start == self[name.last].end:
            return True
        attached = any(self[at].head is following for at in range(name.first, name.last + 1))
        describes = self[name.last].dep in ("compound", "nmod", "amod")
        common = following.is_noun or following.tag == "JJ"
        return (
            following.tag == "POS"
            or self.is_name(name.last + 1)
            or (common and (attached or describes))
        )

    def seed(self, name: Name, relation: str, pattern: str, confidence: float) -> Seed:
        start, end = self.sentence.source(self[name.first].start, self[name.last].end)
        link = self.biography.link_in(start, end)
        if link and self.sentence.span.start <= link.start and link.end <= self.sentence.span.end:
            # "Gold Medal of the [Tarn Society]" and "[Tarn] Grammar School" are not their links.
            inner = self.biography.document.text[start : link.start].split()
            if len(inner) < 2 and 2 * (link.end - link.start) >= end - start:
                start, end = link.start, link.end
        return Seed(start, end, relation, pattern, confidence)

    def _closing(self, opening: int) -> int:
        depth = 0
        for at in range(opening + 1, min(opening + LONGEST_ASIDE, len(self.tokens))):
            if self.word(at) in (")", "]") and not depth:
                return at
            depth += (self.word(at) in ("(", "[")) - (self.word(at) in (")", "]"))
        return len(self.tokens)
