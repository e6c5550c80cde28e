"""The phrases of the sentences that were read, each with the signs that it fills a cell."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from gleanery.language import clauses, coreference, names
from gleanery.language.analyser import Analyser
from gleanery.language.english import EMPTY_NOUNS, FUNCTION_WORDS
from gleanery.language.hierarchy import PARTIES, Hierarchy, is_person_noun
from gleanery.language.mentions import Mention, describe
from gleanery.language.neural.oracle import Oracle, Prediction
from gleanery.language.tree import Token
from gleanery.language.values import resolve_date
from gleanery.miners.columns import answers
from gleanery.miners.columns.headings import Heading
from gleanery.miners.profiles.questions import is_length, question
from gleanery.miners.profiles.search import Search
from gleanery.miners.profiles.settings import CHECKED, SENTENCES
from gleanery.miners.profiles.spans import Span, spans
from gleanery.miners.profiles.subjects import PRONOUNS, Dossier, Line

_ROOTS = {"party": PARTIES, "place": ("Place", "Facility", "Organization")}
_INNER = ("compound", "nummod", "poss", "nmod", "amod")


@dataclass(eq=False, slots=True)
class Offer:
    line: Line
    mention: Mention
    signs: dict[str, float]
    """General ones, whose weights are fitted once for all columns."""
    kind: str = ""
    """What sort of phrase it is."""
    wordings: Sequence[str] = ()
    """What stands around it. These two are weighed anew for each column."""
    checks: Mapping[str, float] = field(default_factory=dict)
    """The signs from a reading of its sentence alone."""
    chance: float = 0
    right: bool | None = None
    """By the examples, if they tell."""


@dataclass(eq=False)
class Cell:
    dossier: Dossier
    read: set[Line] = field(default_factory=set)
    offers: list[Offer] = field(default_factory=list)

    @property
    def best(self) -> float:
        return max((offer.chance for offer in self.offers), default=0)


class Passage(NamedTuple):
    cell: Cell
    lines: Sequence[Line]
    """Of one document, in its order."""


def read(passages: Sequence[Passage], search: Search, oracle: Oracle, analyser: Analyser) -> None:
    """Asks the reader about each passage, and adds its phrases to the cell's offers."""
    heading = search.heading
    analyser.parse([line for each in passages for line in each.lines], "Reading the sentences")
    asked = [
        (lines[0].doc, question(heading, cell.dossier.called), _cased(lines))
        for cell, lines in passages
    ]
    replies = oracle.answers(asked, f"Looking for “{heading.name}”")
    for (cell, lines), (_, words, _), reply in zip(passages, asked, replies, strict=True):
        offset, resolver = 0, coreference.Resolver(lines[0].text, analyser.types)
        for line in lines:
            phrases = _Phrases(line, cell.dossier, search, resolver, analyser.types)
            cell.offers += phrases.offers(reply, offset, words)
            offset += len(line.text.parsed[line.number].cased) + 1
        cell.read.update(lines)


def check(cells: Sequence[Cell], heading: Heading, oracle: Oracle) -> None:
    """Asks again about each cell's likeliest sentences, one at a time. Beside others, a sentence
    can be taken for an answer that it is not, or be outshone by one about someone else."""
    wanted = []
    for cell in cells:
        likely = sorted((o for o in cell.offers if o.chance >= 0.02), key=lambda o: -o.chance)
        lines = list(dict.fromkeys(offer.line for offer in likely))
        for doc in dict.fromkeys(line.doc for line in lines):
            wanted += [(cell, line) for line in lines if line.doc == doc][:CHECKED]
    asked = [
        (line.doc, question(heading, cell.dossier.called), _cased([line])) for cell, line in wanted
    ]
    replies = oracle.answers(asked, f"Checking “{heading.name}”")
    for (cell, line), reply in zip(wanted, replies, strict=True):
        sentence = line.text.parsed[line.number]
        for offer in (each for each in cell.offers if each.line == line):
            start, end = sentence.offsets(offer.mention.evidence[0])
            share = sum(size for first, last, size in reply.spans if first < end and start < last)
            offer.checks = {
                "share alone": share,
                "odds alone": share * _scaled(reply.odds),
                "denied": reply.odds < 0 and offer.signs.get("unrelated", 0),
            }


def _cased(lines: Sequence[Line]) -> str:
    return " ".join(line.text.parsed[line.number].cased.replace("\n", " ") for line in lines)


def _scaled(odds: float) -> float:
    return max(min(odds, 18), -12) / 10


class _Phrases:
    """Of one sentence, for one cell."""

    def __init__(
        self,
        line: Line,
        dossier: Dossier,
        search: Search,
        resolver: coreference.Resolver,
        types: Hierarchy,
    ) -> None:
        self._line, self._dossier, self._search = line, dossier, search
        self._resolver, self._types = resolver, types
        self._sentence, self._heading = line.text.parsed[line.number], search.heading

    def offers(self, reply: Prediction, offset: int, asked: str) -> Iterator[Offer]:
        """The reader's answers, and then the sentence's other names, values and nouns."""
        line, sentence, tokens = self._line, self._sentence, self._sentence.tokens
        chosen = spans(reply, sentence, offset, self._heading)
        others = (
            token
            for token in tokens
            if (token.name or token.value or (token.is_noun and token.dep not in _INNER))
            and not any(each.start < token.end and token.start < each.end for each in chosen)
        )
        bearing, is_long = self._search.bearing(line), len(self._dossier.lines) > SENTENCES
        shared = {
            "bearing": min(bearing, 1),
            "lead": is_long and line.number <= line.text.lead,
            "unrelated": is_long and bearing < 0.6 and self._heading.kind != "reason",
            "subject absent": bool(self._dossier.called) and not self._dossier.is_named_in(line),
        }
        every = [(each.head, each) for each in chosen]
        peers = self._peers()
        for token, span in (*every, *((token, None) for token in others)):
            if token in peers:
                continue
            if not (_admits(self._heading, token) and (mention := self._mention(token, span))):
                continue
            at = tokens.index(token)
            signs = shared | _of_reader(span, reply.odds) | self._signs(at, token, mention)
            wordings = _wordings(tokens, at)
            source = f"reader: {asked}" if span else f"pattern: {wordings[0].strip()}"
            yield Offer(
                line,
                replace(mention, found_by=(source,)),
                {name: float(size) for name, size in signs.items() if size},
                f"{self._types.root(mention.type)} {mention.form}",
                wordings,
            )

    def _peers(self) -> set[Token]:
        """Those in one list with the subject, unless the sentence names the column, as does
        "Ada and Tom are partners"."""
        if not self._dossier.called or self._search.pattern.search(self._sentence.text):
            return set()
        lists = (token.conjuncts() for token in self._sentence.tokens if token.dep != "conj")
        own = (each for each in lists if any(self._dossier.is_called(t.text) for t in each))
        return {token for each in own for token in each}

    def _mention(self, token: Token, span: Span | None) -> Mention | None:
        """With the reader's bounds, and a short name spelled out."""
        sentence = self._sentence
        found = describe(sentence, token)
        if span and token.tag not in answers.PRONOUNS:
            text, evidence = (
                sentence.words(span.start, span.end),
                sentence.evidence(span.start, span.end),
            )
            if not found or span.end < token.start:
                found = Mention(text, "Position" if found else names.UNTYPED, "phrase", (evidence,))
            elif not (found.form == "value" and len(text) < 2 * len(found.text)):
                vague = found.vague and " " not in text
                found = replace(found, text=text, evidence=(evidence,), vague=vague)
        if not found or (found.vague and found.head in EMPTY_NOUNS):
            return None
        if found.type == "Date":
            written = self._line.text.date(self._line.number)
            return replace(found, value=found.value or resolve_date(found.text, written))
        words = set(names.key(found.text)) - FUNCTION_WORDS
        if all(map(self._search.pattern.fullmatch, words)):
            return None
        if self._dossier.is_called(found.text) and "name" not in self._heading.words.split():
            return None
        if token.name and found.text == token.text and self._heading.kind == "party":
            full = self._resolver.resolve(self._line.number, token)
            return full if full and not self._dossier.is_called(full.text) else found
        return found

    def _signs(self, at: int, token: Token, mention: Mention) -> dict[str, float]:
        heading, root = self._heading, self._types.root(mention.type)
        above = [each for each in token.ancestors() if each.dep != "prep"][:2]
        near = [*above, *self._sentence.tokens[max(at - 3, 0) : at + 3]]
        wanted = _ROOTS.get(heading.kind) or [self._types.root(heading.type or names.UNTYPED)]
        is_typed = names.UNTYPED not in (root, *wanted) and not heading.is_valued
        return {
            "near": max(self._search.likeness(word) for t in near for word in t.text.split()),
            "type fits": is_typed and root in wanted,
            "type misfits": is_typed and root not in wanted,
            "no name": heading.kind in _ROOTS and mention.form != "name",
            "value": heading.is_valued and mention.form == "value",
            "whole date": isinstance(mention.value, str) and mention.value.count("-") == 2,
            "long": mention.text.count(" ") > 7 and heading.kind != "reason",
            "vague": mention.vague,
            "of another": bool(self._dossier.called) and self._is_of_another(token),
        }

    def _is_of_another(self, token: Token) -> bool:
        """Whether the nearest possessor or subject above it is someone else."""
        for each in (token, *token.ancestors()):
            owner = each.child("poss") or (clauses.subject(each) if each.is_verb else None)
            if not owner or owner is token or owner in token.ancestors():
                continue
            if owner.text.lower() in PRONOUNS:
                earlier = (t for t in self._sentence.tokens if t.end < owner.start and t.name)
                subjects = [t for t in earlier if "subj" in t.dep and self._is_party(t)]
                return bool(subjects) and not self._dossier.is_called(subjects[-1].text)
            if self._dossier.is_called(owner.text):
                return False
            is_column = self._heading.kind == "party" and self._search.likeness(owner.text) > 0.5
            if is_column and (whose := owner.object_of("of")) and self._is_party(whose):
                return bool(whose.name) and not self._dossier.is_called(whose.text)
            if self._is_party(owner) and not is_column:
                return True
        return False

    def _is_party(self, token: Token) -> bool:
        root = self._types.root(token.name or names.UNTYPED)
        return root in PARTIES or is_person_noun(token.lemma)


def _admits(heading: Heading, token: Token) -> bool:
    if heading.kind == "time":
        wanted = ("Period",) if is_length(heading) else ("Date", "Time")
        return bool(token.value and token.value.type in wanted)
    return answers.admits(heading, token)


def _of_reader(span: Span | None, odds: float) -> dict[str, float]:
    if not span:
        return {"unchosen": 1}
    share = min(span.share, 1)
    return {
        "share": share,
        "log share": math.log(share) / 5,
        "answerable": _scaled(odds),
    }


def _wordings(tokens: Sequence[Token], at: int) -> list[str]:
    """Its link to the word above it, and the words on either side."""
    token = tokens[at]
    first = min((tokens.index(t) for t in token.each("det", *_INNER)), default=at)
    before = ["", "", *(_shape(t) for t in tokens[max(min(first, at) - 2, 0) : min(first, at)])]
    after = _shape(tokens[at + 1]) if at + 1 < len(tokens) else ""
    above = [*(t.lemma for t in token.ancestors() if not (t.name or t.value)), "", ""]
    path = f"{above[1]} {above[0]}" if token.dep == "pobj" else f"{above[0]} {token.dep}"
    return [f"{path} X", f"{before[-2]} {before[-1]} X", f"{before[-1]} X {after}"]


def _shape(token: Token) -> str:
    return token.value.type if token.value else "Name" if token.name else token.lemma
