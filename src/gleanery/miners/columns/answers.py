"""From the reader's answers to the phrases that they mean, and whether these fit a column."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, takewhile

from gleanery.language import names, phrases
from gleanery.language.english import TIMES, items
from gleanery.language.hierarchy import BY_HEAD
from gleanery.language.mentions import Mention
from gleanery.language.neural.oracle import Prediction
from gleanery.language.tree import Sentence, Token
from gleanery.miners.columns.headings import Heading

_TIME_NOUNS = TIMES | {"quarter", "half"}
_EDGES = items("DT IN TO CC POS PRP$ WDT RP")
PRONOUNS = ("PRP", "PRP$", "WP", "WDT", "DT")


@dataclass(slots=True)
class Choice:
    """How much of an answer's probability falls on one phrase."""

    share: float = 0
    span: tuple[int, int] | None = None
    """The likeliest answer that is this phrase alone."""


def answerable(odds: float) -> float:
    """The chance that there is an answer, of which the reader is far too sure."""
    return 1 / (1 + math.exp(-odds / 3))


def choices(
    answer: Prediction, sentence: Sentence, offset: int, heading: Heading
) -> dict[Token, Choice]:
    """The phrases that the answers mean, in a sentence at that offset of the passage."""
    found: defaultdict[Token, Choice] = defaultdict(Choice)
    for start, end, share in answer.spans:
        if not 0 <= start - offset < len(sentence.text):
            continue
        tokens = _trimmed(within(sentence, start - offset, end - offset), heading)
        if not (head := top(tokens)):
            continue
        above = head.head if head.dep == "compound" and not head.name else None
        if above and above.start == head.end + 1 and heading.pattern.search(above.text):
            tokens.append(head := above)  # "Pork products", where a product is asked for.
        meant = _meant(head, tokens, heading)
        for token in meant:
            found[token].share += share
        if meant == [head] and not found[head].span:
            found[head].span = tokens[0].start, tokens[-1].end
    return dict(found)


def _trimmed(tokens: list[Token], heading: Heading) -> list[Token]:
    """The part that fits the column: of "$5m seed round", either the sum or the rest."""
    if heading.is_valued:
        values = [token for token in tokens if token.value and admits(heading, token)]
        return values[:1] if values and not tokens[0].child("nummod") else tokens
    priced = len(tokens) > 1 and tokens[0].is_money and tokens[1].tag != "IN"
    return tokens[1:] if priced else tokens


def _meant(top: Token, tokens: Sequence[Token], heading: Heading) -> list[Token]:
    """Each member of a list, the name beside a description, the whole of "a batch of X"."""
    nominal = top.is_noun or top.name or top.tag == "CD"
    if not nominal or (top.value and not top.child("conj")):
        return [top]
    found = dict.fromkeys(referent.token for referent in phrases.referents(top))
    meant = [t for t in found if t in tokens or (t.name and t.dep == "appos" and t.head is top)]
    whole = len(meant) > 1 and not (heading.splits_lists or all(t.name or t.value for t in meant))
    return [top] if whole or not meant else meant


def bounded(own: Mention | None, sentence: Sentence, token: Token, start: int, end: int) -> Mention:
    """The parser knows best where a name or a value ends, and the reader where a phrase does."""
    tokens = within(sentence, start, end)
    if own and own.form == "value" and end - start < 2 * len(own.text):
        return own
    if own and own.form == "name":
        if len(tokens) < 2 or any(t.text in ",(" or t.dep in ("prep", "relcl") for t in tokens):
            return own
        if (
            all(t.text[0].isupper() or t.text == "&" for t in tokens)
            and tokens[-1] is token
            and not token.title
        ):
            # The parser took a name's first word for an ordinary one: "Beyond Tarn Foods".
            text = sentence.words(start, end)
            return replace(own, text=text, evidence=(sentence.evidence(start, end),))
        if not token.guessed:
            return own
    if not (token.is_verb or token.child("conj")):
        before = (a for a, b in pairwise(tokens) if b.start > token.start and b.text in (",", ";"))
        end = next(before, tokens[-1]).end
    text, evidence = sentence.words(start, end), (sentence.evidence(start, end),)
    if own and own.form == "phrase":
        wider = replace(own, text=text, evidence=evidence, vague=own.vague and " " not in text)
        return own if own.evidence == evidence else wider
    type = "Event" if token.is_verb else type_of(token)
    return Mention(text, type, "phrase", evidence, own.value if own else None, token.lemma)


def type_of(token: Token) -> str:
    if token.value:
        return token.value.type
    return token.name or BY_HEAD.get(token.lemma, "Number" if token.tag == "CD" else names.UNTYPED)


def admits(heading: Heading, token: Token) -> bool:
    """Whether a phrase can be of the column's kind: a price is a sum, and a company is none."""
    type = token.value.type if token.value else ""
    if heading.discovered and heading.type:
        return type == heading.type
    match heading.kind:
        case "money":
            return type in ("Money", "UnitPrice")
        case "time":
            return type in ("Date", "Time", "Period") or token.lemma in _TIME_NOUNS
        case "number" if not type:
            return (token.tag == "CD" and token.dep != "nummod") or bool(token.child("nummod"))
        case "number" | "any":
            return type not in ("Date", "Time") and not (type and heading.discovered)
        case "party":
            return not (type or token.is_verb)
    return not type or (heading.kind == "thing" and bool(token.object_of("of")))


def within(sentence: Sentence, start: int, end: int) -> list[Token]:
    """The tokens of a stretch, without the articles, prepositions and marks at its edges."""
    tokens = [token for token in sentence.tokens if token.start < end and token.end > start]
    kept = [
        at
        for at, t in enumerate(tokens)
        if t.tag not in _EDGES and (t.text.isalpha() or names.words(t.text))
    ]
    if not kept:
        return [token for token in tokens if token.tag == "PRP$"][:1]
    inner, rest = tokens[kept[0] : kept[-1] + 1], tokens[kept[-1] + 1 :]
    closes = rest and rest[0].text == ")" and any(token.text == "(" for token in inner)
    return [*inner, rest[0]] if closes else inner


def top(tokens: Sequence[Token]) -> Token | None:
    """The head of a stretch. That of its first noun phrase escapes most of the parser's errors."""
    first = list(takewhile(lambda t: t.tag not in ("IN", "WDT", "WP", "TO", "-LRB-"), tokens))
    verbal = any(t.is_verb and t.dep not in ("amod", "acl", "compound") for t in first)
    if any(token.is_noun or token.value for token in first) and not verbal:
        tokens = first
    tops = [t for t in tokens if t.head not in tokens and t.dep != "punct"] or list(tokens)
    nominal = [t for t in tops if t.is_noun or t.value] or tops
    return min(reversed(nominal), key=lambda t: t.depth, default=None)
