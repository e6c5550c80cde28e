"""Every noun phrase of some documents that may name a thing, with the sentences that have it."""

import re
from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from gleanery.compute.pool import Pool
from gleanery.core.documents import Evidence, MarkedUp
from gleanery.core.plain import Plain
from gleanery.language import lexicon, sentences
from gleanery.language.english import CALENDAR
from gleanery.language.hierarchy import is_person_noun
from gleanery.language.model import Model
from gleanery.miners.classes import tokens, variants
from gleanery.miners.classes.items import Instance
from gleanery.miners.classes.phrases import is_capitalised, is_content, is_plural
from gleanery.miners.classes.settings import TEACHING
from gleanery.miners.classes.tokens import Stretch, Window
from gleanery.miners.classes.words import EMPTY_MODIFIERS, EMPTY_NOUNS, singular

MOST_QUOTES = 3
MOST_WORDS = 5
LONGEST_SENTENCE = 600
"""In characters."""
_BEFORE_PARTICIPLE = re.compile(r"(.+)-([a-z]{3,}(?:ed|ing))")


class Mention(NamedTuple):
    sentence: str
    start: int
    end: int
    """These two are offsets in the sentence."""
    evidence: Evidence
    """The sentence, as it is stored."""
    before: tuple[str, ...]
    after: tuple[str, ...]
    """The two words on each side of its whole phrase."""
    plural: bool
    modifies: bool
    """Whether it only describes another noun, as in "tin mine" and "tin-plated"."""

    @property
    def text(self) -> str:
        """An ordinary word loses the capital that it has for opening the sentence."""
        text = " ".join(self.sentence[self.start : self.end].split())
        opens = not self.start and text[1:].islower() and not is_unknown(text.split()[0])
        return text.lower() if opens else text


@dataclass(eq=False)
class Term:
    mentions: list[Mention] = field(default_factory=list)

    @cached_property
    def spellings(self) -> list[str]:
        """The commonest first, but for abbreviations and capitals that open a sentence."""
        seen = Counter(mention.text for mention in self.mentions)
        inside = {mention.text for mention in self.mentions if mention.start}
        length = {text: len(variants.key(text.lower())) for text in seen}
        return sorted(seen, key=lambda text: (-length[text], text not in inside, -seen[text], text))

    @property
    def text(self) -> str:
        return self.spellings[0]

    @cached_property
    def head(self) -> str:
        return singular(self.text.rpartition(" ")[2].lower())

    @cached_property
    def named(self) -> bool:
        capitals = all(text.rpartition(" ")[2][0].isupper() for text in self.spellings)
        return capitals and any(mention.start or " " in mention.text for mention in self.mentions)

    @property
    def documents(self) -> int:
        return len({mention.evidence.doc for mention in self.mentions})

    def instance(
        self, confidence: float, found_by: tuple[str, ...], first: Mention | None = None
    ) -> Instance:
        quoted = dict.fromkeys(each.evidence for each in (first, *self.mentions) if each)
        evidence = tuple(quoted)[:MOST_QUOTES]
        return Instance(self.text, confidence, evidence, found_by, tuple(self.spellings[1:]))


class Noun(NamedTuple):
    """One that may name a class."""

    text: str
    use: float
    """Its mentions, where a document's repeats count for less."""
    plural: float
    """The share of them in the plural."""
    doc: str
    """A document that has it."""


class _Phrase(NamedTuple):
    window: Window
    first: int
    end: int
    evidence: Evidence

    def key(self, first: int, end: int) -> str:
        return variants.key(self.window.words(first, end).lower())

    def mention(self, first: int, end: int, cut: int = 0) -> Mention:
        """Of some of its words, less the last `cut` characters."""
        word, last = self.window.word, self.window[end - 1]
        before = word(self.first - 2), word(self.first - 1)
        after = (word(end - 1)[-cut:], word(end)) if cut else (word(end), word(end + 1))
        span = self.window[first].start, last.end - cut
        uses = is_plural(last), bool(cut) or end < self.end
        return Mention(self.window.text, *span, self.evidence, before, after, *uses)

    @property
    def abbreviation(self) -> str:
        """The key of the one in brackets after it."""
        opening, short, closing = (self.window[self.end + at].text for at in range(3))
        if (opening, closing) != ("(", ")") or not short[1:2].isupper():
            return ""
        letters = ".*".join(filter(str.isalnum, short.removesuffix("s")))
        spelled = re.match(letters, self.window.words(self.first, self.end), re.IGNORECASE)
        return self.key(self.end + 1, self.end + 2) if spelled else ""


def collect(model: Model, documents: Iterable[MarkedUp], pool: Pool) -> list[Term]:
    """The terms that are no names, the most widespread first. An abbreviation is its term."""
    phrases = list(_phrases(model, documents, pool))
    whole = Counter(phrase.key(phrase.first, phrase.end) for phrase in phrases)
    adjectives = Counter(
        p.window.word(at)
        for p in phrases
        for at in range(p.first, p.end - 1)
        if p.window[at].tag == "JJ"
    ) - Counter(phrase.window.word(phrase.end - 1) for phrase in phrases)
    meanings: defaultdict[str, set[str]] = defaultdict(set)
    for phrase in phrases:
        if short := phrase.abbreviation:
            meanings[short].add(phrase.key(phrase.first, phrase.end))
    attested = {key for key, times in whole.items() if times > 1}.union(*meanings.values())
    found: defaultdict[str, Term] = defaultdict(Term)
    for mention in (each for phrase in phrases for each in _mentions(phrase, whole, attested)):
        if adjectives[mention.text.rpartition(" ")[2].lower()] > 1:
            continue
        key = variants.key(mention.text.lower())
        stands_for = mention.text[1:2].isupper() and len(meanings.get(key, ())) == 1
        found[min(meanings[key]) if stands_for else key].mentions.append(mention)
    common = (term for term in found.values() if not term.named)
    return sorted(common, key=lambda term: -term.documents)[: TEACHING.most_terms]


def nouns(terms: Iterable[Term]) -> list[Noun]:
    """The most used first. They are countable, and seldom take "of", as "doses" and "levels" do."""
    uses: defaultdict[str, list[Mention]] = defaultdict(list)
    for term in terms:
        if term.head not in EMPTY_NOUNS and not is_person_noun(term.head):
            uses[term.head] += (mention for mention in term.mentions if not mention.modifies)
    found = []
    for text, own in uses.items():
        use = sum(map(sqrt, Counter(mention.evidence.doc for mention in own).values()))
        if (
            use >= TEACHING.least_use
            and any(each.plural or (each.before[1], each.text) == ("this", text) for each in own)
            and fmean(each.after[0] == "of" for each in own) < TEACHING.relational
        ):
            found.append(Noun(text, use, fmean(each.plural for each in own), own[0].evidence.doc))
    return sorted(found, key=lambda noun: -noun.use)[: TEACHING.most_labels]


def _tagged(model: Model, texts: Sequence[str]) -> list[tokens.Window]:
    return list(tokens.tag(model, [Stretch(text, 0, len(text), True) for text in texts]))


def _phrases(model: Model, documents: Iterable[MarkedUp], pool: Pool) -> Iterator[_Phrase]:
    """The runs of adjectives and nouns. A sentence that was copied is read once."""
    places: dict[str, Evidence] = {}
    for text, cited in _sentences(documents):
        places.setdefault(text, cited)
    texts, size = list(places), tokens.TAGGED_AT_ONCE
    batches = [texts[at : at + size] for at in range(0, len(texts), size)]
    windows = (each for own in pool.map(partial(_tagged, model), batches) for each in own)
    for window, evidence in zip(windows, places.values(), strict=True):
        first = 0
        for at in range(len(window.tokens)):
            if not _is_nominal(window, at):
                first = at + 1
            elif not _is_nominal(window, at + 1) or _ends(window, at):
                yield _Phrase(window, first, at + 1, evidence)
                first = at + 1


def _sentences(documents: Iterable[MarkedUp]) -> Iterator[tuple[str, Evidence]]:
    room = TEACHING.sample
    for document in documents:
        plain = Plain(document.text[:room])
        for start, end in sentences.split(plain.text, document.title):
            if end - start <= LONGEST_SENTENCE:
                first, last = plain.source(start, end)
                quote = document.text[first:last]
                yield plain.text[start:end], Evidence(document.id, "text", first, last, quote)
        if (room := room - len(document.text)) <= 0:
            return


def _is_nominal(window: Window, at: int) -> bool:
    """The tagger often takes a word that it has never seen for a verb or an adverb."""
    word = window.word(at)
    if word in ("'s", "’s"):  # "Quill's disease"
        return is_capitalised(window[at - 1]) and window[at + 1].text.islower()
    unknown = is_unknown(word) and not word.endswith(("ly", "ed", "ing"))
    return unknown or is_content(window[at]) or bool(_BEFORE_PARTICIPLE.fullmatch(word))


def _ends(window: Window, at: int) -> bool:
    """Whether a phrase ends here though a noun follows: at a plural, or where a name starts."""
    word = window[at]
    before_name = word.tag == "NN" and window[at + 1].text.istitle()
    return word.text.islower() and (before_name or is_plural(word))


def _mentions(
    phrase: _Phrase, whole: Container[str], attested: Container[str]
) -> Iterator[Mention]:
    """The phrase without its passing words, and the terms that modify it."""
    window, first, end, _ = phrase
    for at in range(first, end):
        compound = _BEFORE_PARTICIPLE.fullmatch(window[at].text)
        if compound and lexicon.is_common(compound[2]):
            if is_unknown(compound[1]) and (at == first or window[at - 1].tag == "JJ"):
                yield phrase.mention(at, at + 1, len(compound[2]) + 1)
            first = at + 1
    while first < end and window[first].text in ("'s", "’s"):
        first += 1
    while first < end - 1 and window.word(first) in EMPTY_MODIFIERS and not _is_name(window, first):
        first += 1
    last = window.word(end - 1)
    if first == end or last in CALENDAR or not last[0].isalpha() or not last[1:] or "." in last:
        return
    start = _start(phrase, first, whole, attested)
    if end - start <= MOST_WORDS and (is_unknown(last) or window[end - 1].tag.startswith("NN")):
        yield phrase.mention(start, end)
    if end - first > 1 and not is_unknown(last) and not is_capitalised(window[end - 1]):
        several = end - first > 2 and phrase.key(first, end - 1) in whole
        if (several or is_unknown(window.word(end - 2))) and window[end - 2].tag.startswith("NN"):
            yield phrase.mention(first, end - 1)


def _start(phrase: _Phrase, first: int, whole: Container[str], attested: Container[str]) -> int:
    """Of its longest ending that the corpus bears out: "severe gout" is gout, if said once."""
    window, _, end, _ = phrase
    for at in range(first, end - (not is_unknown(window.word(end - 1)))):
        described = at == end - 1 and lexicon.has(window.word(at - 1), "adj")
        name = _is_name(window, at) and (at == first or window[at].text[1:].islower())
        if described or name or phrase.key(at, end) in (whole if at > phrase.first else attested):
            return at
    return first


def _is_name(window: Window, at: int) -> bool:
    """Whether a word has a capital, and not just by opening its sentence."""
    following = is_capitalised(window[at + 1]) or window[at + 1].text in ("'s", "’s")
    return is_capitalised(window[at]) and (at > 0 or following)


def is_unknown(word: str) -> bool:
    """Whether it is a word that the dictionary lacks."""
    return word[:1].isalpha() and len(word) > 1 and not lexicon.is_common(word.lower())


def is_technical(words: Iterable[str]) -> bool:
    """Whether one of them is neither everyday English nor a name."""
    return any(is_unknown(part) for word in words if not word.istitle() for part in word.split("-"))
