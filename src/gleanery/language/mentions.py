"""What a phrase refers to: its words, its type, its value and its evidence."""

import re
from dataclasses import dataclass
from typing import Literal

from gleanery.core.documents import Evidence
from gleanery.core.facts import Typed
from gleanery.language import clauses, names, phrases, totals
from gleanery.language.english import CIRCUMSTANCES, SHARES, TIMES
from gleanery.language.hierarchy import BY_HEAD
from gleanery.language.simplify import CLUTTER
from gleanery.language.tree import Sentence, Token
from gleanery.language.values import read_number

LONG_DEED = 60
"""After this many characters, a deed's further phrases are left out."""
_UNFINISHED = frozenset(["punct", "prep", "det", "aux", "amod", "compound", "nsubj", "poss", "cc"])
_CLAUSE_MARKS = (",", ":", ".", "-LRB-", "WDT", "WP", "WRB")
_OFFSET = re.compile(r"\s+(?:after|before|later|earlier)\b")
_QUOTES = re.compile('["“”]')
_OPEN_QUOTE = re.compile(r"(?<= )['‘](?=[^'’]*$)")
_MEASURES = ("Area", "Weight", "Volume", "Length")


@dataclass(unsafe_hash=True, slots=True)
class Mention:
    """Never changed. It isn't frozen only since that makes one five times as slow to build."""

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
    indefinite: bool = False
    """A phrase with "a" or "another", which points back to nothing."""
    plural: bool = False
    guessed: bool = False
    """A name whose type is only the tagger's guess."""
    inferred: bool = False
    """Reached from a pronoun or a description that could have meant someone else."""
    chance: float = 1
    """That it is right in the cell that it is proposed for."""
    found_by: tuple[str, ...] = ()
    is_argument: bool = False
    """Whether the grammar, too, gives it that cell."""
    is_taught: bool = False
    """Whether examples show that its cell takes such values, so that it yields to no other."""
    cumulative: bool = False
    """A running total, and so not one event's sum: "$9m to date"."""

    @property
    def key(self) -> tuple[str, ...]:
        """Equal for mentions that say the same."""
        if self.form != "value" or self.value is None:
            return names.key(self.text)
        return (self.value,) if isinstance(self.value, str) else (repr(dict(self.value)),)


def describe(sentence: Sentence, token: Token, complement: bool = True) -> Mention | None:
    """The token's own phrase, with no look at what it may point back to."""
    if token.value and token.value.type == "Period" and _OFFSET.match(sentence.cased, token.end):
        return None  # "One day after the vote" says when, and not for how long.
    measured = token.object_of("of") if token.value and token.value.type in _MEASURES else None
    if token.value and measured and measured.is_noun:
        text, evidence = _quoted(sentence, *phrases.extent(token))
        return Mention(text, _type(measured), "phrase", evidence, token.value.value, measured.lemma)
    rest = token.child("conj") if token.value and token.value.type == "Period" else None
    if rest and rest.value:  # "A year and a day"
        text, evidence = _quoted(sentence, token.start, rest.end)
        return Mention(text, "Period", "value", evidence)
    if token.value or token.name not in (None, "Nationality"):
        evidence = (sentence.evidence(token.start, token.end),)
        if token.value:
            type, running = token.value.type, token.is_money and totals.is_running(sentence, token)
            return Mention(
                token.text, type, "value", evidence, token.value.value, cumulative=running
            )
        type = token.name or names.UNTYPED
        return Mention(token.text, type, "name", evidence, guessed=token.guessed)
    if token.tag == "VBG" and token.dep == "pcomp":
        return _deed(sentence, token)
    counted = token.tag == "CD" or (token.lemma in ("other", "more") and token.child("nummod"))
    if not (token.is_noun or counted) or not any(map(str.isalnum, token.text)):
        return None
    if token.tag == "CD" and sentence.text[token.end : token.end + 1] == "-":
        return None  # Half of "two-thirds".
    if token.lemma in TIMES or "no" in token.lemmas("det"):
        return None
    if token.lemma == "date" and sentence.cased[: token.start].lower().endswith(("to ", "to-")):
        return None
    if token.lemma == "total" and not token.child("prep"):
        return None
    start, end = phrases.extent(token, complement)
    if numbered := names.NUMBERED.match(sentence.cased, end):
        end = numbered.end()
    text, evidence = _quoted(sentence, start, end)
    number = token if token.tag == "CD" else token.child("nummod")
    number = None if number and number.start > token.start and numbered else number
    count = read_number(sentence.cased[start : number.end]) if number and not number.value else None
    if start == 0 and text[1:2].islower() and not (sentence.tokens[0].name or numbered):
        text = text[0].lower() + text[1:] if sentence.tokens[0].tag != "JJ" else text
    return Mention(
        text,
        _type(token),
        "phrase",
        evidence,
        None if count is None else {"amount": count, "unit": None},
        token.lemma,
        vague=not counted and ((start, end) == (token.start, token.end) or token.lemma in SHARES),
        indefinite=bool(token.lemmas("det") & {"a", "an", "another"}),
        plural=token.is_plural,
    )


def _quoted(sentence: Sentence, start: int, end: int) -> tuple[str, tuple[Evidence, ...]]:
    """A stretch without its clutter and stray quotation marks, and the evidence for it."""
    words = sentence.cased[start:end]
    if len(_QUOTES.findall(words)) % 2:
        words = _QUOTES.sub("", words)
    words = _OPEN_QUOTE.sub("", words)
    return " ".join(CLUTTER.sub("", words).split()), (sentence.evidence(start, end),)


def _deed(sentence: Sentence, verb: Token) -> Mention | None:
    """The phrase of an "-ing" verb, up to the next clause: "(fined for) bribing an official"."""
    end = verb.end
    for token in verb.descendants():
        if token.start <= verb.start:
            continue
        joins_clauses = token.dep == "cc" and not (token.head and token.head.is_noun)
        opens = joins_clauses or token.dep == "mark" or token.tag in _CLAUSE_MARKS
        if opens or token.lemma in CIRCUMSTANCES:
            break
        if token.dep == "prep" and token.lemma != "of" and token.start - verb.start > LONG_DEED:
            break
        end = token.end if token.dep not in _UNFINISHED else end
    if end - verb.start > 2 * LONG_DEED:
        return None
    text, evidence = _quoted(sentence, verb.start, end)
    return Mention(text, "Event", "phrase", evidence, head=verb.lemma)


def _type(noun: Token) -> str:
    if noun.name:
        return noun.name
    if noun.tag == "CD" or noun.lemma in ("dozen", "score", "hundred", "thousand", "more"):
        whole = noun.object_of("of")
        return (whole.name or _type(whole)) if whole else "Number"
    if clauses.is_office(noun):
        return "Position"
    compounds = [f"{before.lemma} {noun.lemma}" for before in noun.each("compound", "amod")[-1:]]
    heads = (*compounds, noun.text.lower(), noun.lemma)
    return next((BY_HEAD[head] for head in heads if head in BY_HEAD), names.UNTYPED)
