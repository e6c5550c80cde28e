"""What a phrase refers to: its words, its type, its value and its evidence."""

from dataclasses import dataclass
from typing import Literal

from gleanery.core.documents import Evidence
from gleanery.core.results import Typed
from gleanery.language import names, phrases
from gleanery.language.hierarchy import BY_HEAD
from gleanery.language.tree import Sentence, Token
from gleanery.language.values import read_number


@dataclass(frozen=True, slots=True)
class Mention:
    text: str
    type: str
    form: Literal["name", "phrase", "value"]
    evidence: tuple[Evidence, ...]
    """Where it stands and then, if that is a pronoun or a short name, where it is spelled out."""
    value: Typed = None
    head: str = ""
    """The lemma of a phrase's noun."""
    vague: bool = False
    """A phrase that picks out nothing by itself: "the company", "other firms"."""

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for mentions that say the same."""
        if self.form != "value" or self.value is None:
            return names.key(self.text)
        return (self.value,) if isinstance(self.value, str) else (repr(dict(self.value)),)


def describe(sentence: Sentence, token: Token, complement: bool = True) -> Mention | None:
    """The token's own phrase, with no look at what it may point back to."""
    if token.name or token.value:
        evidence = (sentence.evidence(token.start, token.end),)
        if token.value:
            return Mention(token.text, token.value.type, "value", evidence, token.value.value)
        return Mention(token.text, token.name or names.UNTYPED, "name", evidence)
    counted = token.tag == "CD" or (token.lemma in ("other", "more") and token.child("nummod"))
    if not (token.is_noun or counted) or not any(map(str.isalnum, token.text)):
        return None
    start, end = phrases.extent(token, complement)
    text = " ".join(sentence.cased[start:end].split())
    number = token if token.tag == "CD" else token.child("nummod")
    count = read_number(sentence.cased[start : number.end]) if number and not number.value else None
    if start == 0 and text[1:2].islower() and not sentence.tokens[0].name:
        text = text[0].lower() + text[1:] if sentence.tokens[0].tag != "JJ" else text
    return Mention(
        text,
        _type(token),
        "phrase",
        (sentence.evidence(start, end),),
        None if count is None else {"amount": count, "unit": None},
        token.lemma,
        vague=(start, end) == (token.start, token.end) and not counted,
    )


def _type(noun: Token) -> str:
    if noun.tag == "CD":
        whole = noun.object_of("of")
        return (whole.name or _type(whole)) if whole else "Number"
    compounds = [f"{before.lemma} {noun.lemma}" for before in noun.each("compound", "amod")[-1:]]
    heads = (*compounds, noun.text.lower(), noun.lemma)
    return next((BY_HEAD[head] for head in heads if head in BY_HEAD), names.UNTYPED)
