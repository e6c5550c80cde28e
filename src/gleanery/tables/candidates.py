"""The phrases of a cue's sentence that could fill a cell, and which of them an answer means."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile

from gleanery.language import names, phrases
from gleanery.language.english import TIMES
from gleanery.language.hierarchy import BY_HEAD, Hierarchy
from gleanery.language.mentions import Mention, describe
from gleanery.language.neural.oracle import Answer
from gleanery.language.tree import Sentence, Token
from gleanery.tables.cues import Cue
from gleanery.tables.headings import Heading
from gleanery.tables.slots import Role
from gleanery.tables.subtrees import Pattern, Patterns, twig

LONGEST_PATH = 6
_TIME_NOUNS = TIMES | {"quarter", "half"}
_EDGES = frozenset(["DT", "IN", "TO", "CC", "POS", "PRP$", "WDT", "HYPH", "RP", ",", ".", ":", "``", "''", "_SP"])


@dataclass(eq=False, slots=True)
class Candidate:
    cue: Cue
    token: Token
    """The head of its phrase."""
    path: str
    """The way through the tree from the cue."""
    traits: list[str]
    """What it has in common with others, for the learner."""
    pattern: str = ""
    """The subtree that it completes, if it is an argument of the cue."""
    score: float = 0
    """That subtree's score."""
    role: Role | None = None
    mention: Mention | None = None
    """Its role and its referent in the patterns' report, if it is in that."""


@dataclass(slots=True)
class Choice:
    """How much of an answer's probability falls on one phrase."""

    share: float = 0
    span: tuple[int, int] | None = None
    """The likeliest answer that is this phrase alone."""
    listed: bool = False


def of_cue(cue: Cue, patterns: Patterns, types: Hierarchy) -> dict[Token, Candidate]:
    clause = cue.clause
    tokens = clause.sentence.tokens
    found = {}
    for token in tokens:
        if token.is_noun or token.value or token.name or token.tag in ("CD", "PRP", "PRP$"):
            if (each := candidate(cue, token, types)).path != "far":
                found[token] = each
    filled = [(b.mention, b) for b in clause.branches]
    for mention, branch in filled:
        if token := _head_of(mention, clause.sentence):
            each = found.setdefault(token, found.get(token) or candidate(cue, token, types))
            pattern = Pattern(clause.frame, (twig(branch, types),))
            each.pattern, each.score = str(pattern), patterns.score(pattern)
            label = branch.slot.label
            each.traits += [each.pattern, f"slot {label}", f"{clause.frame.word} {label}"]
            each.mention = mention
    for report in cue.reports:
        for role, mentions in report.cells.items():
            for mention in mentions:
                if (token := _head_of(mention, clause.sentence)) in found:
                    found[token].role, found[token].mention = role, mention
                    found[token].traits.append(f"role {role}")
    return found


def candidate(cue: Cue, token: Token, types: Hierarchy) -> Candidate:
    clause, tokens = cue.clause, cue.clause.sentence.tokens
    path, type = _path(clause.token, token), type_of(token)
    at = tokens.index(token)
    first = at
    while first and tokens[first - 1].head in tokens[first : at + 1] and tokens[first - 1].dep in ("compound", "amod", "det", "nummod", "punct", "npadvmod"):
        first -= 1
    before = [t.lemma for t in tokens[max(first - 2, 0) : first]]
    after = [t.lemma for t in tokens[at + 1 : at + 3]]
    above = token.head
    while above and token.dep == "conj" and above.dep == "conj":
        above = above.head
    distance = at - tokens.index(clause.token)
    traits = [
        f"{clause.token.tag} {path}",
        f"{clause.frame.form} {path}",
        f"{clause.frame.word} {path}",
        f"type {type}",
        f"root {types.root(type)} {bool(token.name)}",
        f"tag {token.tag} {token.dep}",
        f"under {above and above.lemma} {token.dep}",
        f"below {above and above.head and above.head.lemma} {above and above.lemma}",
        f"before {before[-1:]}",
        f"before {before}",
        f"after {after[:1]}",
        f"after {after}",
        f"distance {distance > 0} {abs(distance).bit_length()}",
        f"ending {token.lemma[-3:]}",
        f"cue {clause.frame.word}",
        f"source {cue.source}",
    ]
    return Candidate(cue, token, path, traits)


def type_of(token: Token) -> str:
    if token.value:
        return token.value.type
    counted = "Number" if token.tag == "CD" else names.UNTYPED
    return token.name or BY_HEAD.get(token.lemma, counted)


def _path(start: Token, end: Token) -> str:
    """The links up from `start` and down to `end`, with the words of the prepositions."""
    up, down = [start, *start.ancestors()], [end, *end.ancestors()]
    while up and down and up[-1] is down[-1]:
        up.pop()
        down.pop()

    def link(token: Token) -> str:
        return token.lemma if token.dep in ("prep", "agent", "dative") else token.dep

    steps = [f"<{link(t)}" for t in up if t.dep != "pobj"]
    steps += [f">{link(t)}" for t in reversed(down) if t.dep != "pobj" and not (t.dep in ("conj", "appos") and t.is_noun and t is not down[-1])]
    return "far" if len(steps) > LONGEST_PATH else " ".join(steps)


def _head_of(mention: Mention, sentence: Sentence) -> Token | None:
    place, span = mention.evidence[0], sentence.span
    if place.field != span.field or not span.start <= place.start < span.end:
        return None
    return _top(_within(sentence, place.start - span.start, place.end - span.start))


def _within(sentence: Sentence, start: int, end: int) -> list[Token]:
    """The tokens of a stretch, without the articles, prepositions and marks at its edges."""
    tokens = [token for token in sentence.tokens if token.start < end and token.end > start]
    kept = [at for at, t in enumerate(tokens) if t.tag not in _EDGES and (t.value or any(map(str.isalnum, t.text)))]
    if not kept:
        return [token for token in tokens if token.tag == "PRP$"][:1]
    closed = tokens[kept[-1] + 1 : kept[-1] + 2]
    opened = any(token.text == "(" for token in tokens[kept[0] : kept[-1]])
    return tokens[kept[0] : kept[-1] + 1 + (opened and [t.text for t in closed] == [")"])]


def _top(tokens: Sequence[Token]) -> Token | None:
    """The head of a stretch. That of its first noun phrase is safe from most of the parser's errors."""
    first = list(takewhile(lambda t: t.tag not in ("IN", "WDT", "WP", "TO", "-LRB-"), tokens))
    if any(t.is_noun or t.value for t in first) and not any(t.is_verb and t.dep not in ("amod", "acl", "compound") for t in first):
        tokens = first
    inside = set(tokens)
    tops = [t for t in tokens if t.head not in inside and t.dep != "punct"] or list(tokens)
    nominal = [t for t in tops if t.is_noun or t.value or t.name] or tops
    return min(reversed(nominal), key=lambda t: sum(1 for _ in t.ancestors()), default=None)


def admits(heading: Heading, token: Token) -> bool:
    """Whether a phrase can be of the column's kind: a price is a sum, and a company is none."""
    type = token.value.type if token.value else ""
    if heading.discovered and heading.type:
        return type == heading.type
    if heading.kind == "money":
        return type in ("Money", "UnitPrice")
    if heading.kind == "time":
        return type in ("Date", "Time", "Period") or token.lemma in _TIME_NOUNS
    if heading.kind == "number":
        counted = token.tag == "CD" and token.dep != "nummod" or bool(token.child("nummod"))
        return type not in ("Date", "Time") if type else counted
    if heading.kind == "any":
        return not (heading.discovered and type) and type not in ("Date", "Time")
    if heading.kind == "party" and token.is_verb:
        return False
    return not type or (heading.kind == "thing" and bool(token.object_of("of")))


def answerable(odds: float) -> float:
    """The reader is far too sure of whether there is an answer."""
    return 1 / (1 + math.exp(-odds / 3))


def choices(answer: Answer, sentence: Sentence, offset: int, heading: Heading) -> dict[Token, Choice]:
    """The phrases that the answers mean, in a sentence that starts at that offset of the passage."""
    found: defaultdict[Token, Choice] = defaultdict(Choice)
    for start, end, share in answer.spans:
        if not 0 <= start - offset < len(sentence.text):
            continue
        tokens = _within(sentence, start - offset, end - offset)
        values = [token for token in tokens if token.value and admits(heading, token)]
        if heading.is_valued and values and not tokens[0].child("nummod"):
            tokens = values[:1]
        elif len(tokens) > 1 and tokens[0].is_money and not heading.is_valued and tokens[1].tag != "IN":
            tokens = tokens[1:]  # "$5m seed round"
        if not (top := _top(tokens)):
            continue
        if top.dep == "compound" and top.head and top.head.start == top.end + 1 and heading.pattern.search(top.head.text) and not top.name:
            tokens.append(top := top.head)  # "Pork products", where a product is asked for.
        meant = list(dict.fromkeys(_meant(top, tokens)))
        if len(meant) > 1 and not heading.splits_lists and not all(t.name or t.value for t in meant):
            meant = [top]
        for token in meant:
            found[token].share += share
            found[token].listed |= len(meant) > 1
        if meant == [top] and not found[top].span:
            found[top].span = tokens[0].start, tokens[-1].end
    return found


def _meant(top: Token, tokens: Sequence[Token]) -> Iterator[Token]:
    """Each member of a list, the name beside a description, the whole of "a batch of X"."""
    if not (top.is_noun or top.value or top.name or top.tag == "CD") or (top.value and not top.child("conj")):
        yield top
        return
    inside = set(tokens)
    meant = [r.token for r in phrases.referents(top) if r.token in inside or (r.token.name and r.token.dep == "appos" and r.token.head is top)]
    yield from meant or [top]


def mention(sentence: Sentence, token: Token, span: tuple[int, int] | None) -> Mention | None:
    """The phrase as the parser sees it, with the reader's bounds unless it is a name or a value."""
    own = describe(sentence, token)
    if not span or token.tag.startswith("PRP") or (own and own.form == "value" and span[1] - span[0] < 2 * len(own.text)):
        return own
    start, end = span
    tokens = _within(sentence, start, end)
    if own and own.form == "name":
        aside = any(t.text in (",", "(") or t.dep in ("prep", "relcl") for t in tokens)
        if aside or len(tokens) == 1:
            return own
        if all(t.text[0].isupper() or t.text == "&" for t in tokens) and not token.title:
            # The parser took a name's first word for an ordinary one: "Beyond Better Foods".
            evidence = (sentence.evidence(start, end),)
            return replace(own, text=" ".join(sentence.cased[start:end].split()), evidence=evidence)
        if not token.guessed:
            return own
    if cut := next((t for t in tokens if t.start > token.start and t.text in (",", ";") and not (token.is_verb or token.child("conj"))), None):
        end = cut.start
    text = " ".join(sentence.cased[start:end].split())
    evidence = (sentence.evidence(start, start + len(sentence.text[start:end].rstrip())),)
    if own and own.form == "phrase":
        if own.evidence == evidence:
            return own
        return replace(own, text=text, evidence=evidence, vague=own.vague and " " not in text)
    type = "Event" if token.is_verb else type_of(token)
    value = own.value if own else None
    return Mention(text, type, "phrase", evidence, value, head=token.lemma)
