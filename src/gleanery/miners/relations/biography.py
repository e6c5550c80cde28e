"""A parsed biography: its sentences, its links, and the mentions of its subject."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from gleanery.core.documents import Document
from gleanery.language.analyser import Text
from gleanery.language.hierarchy import BY_HEAD, Hierarchy
from gleanery.language.tree import Sentence, Token
from gleanery.miners.relations import subjects
from gleanery.miners.relations.items import Link, links_of
from gleanery.miners.relations.subjects import PRONOUNS, Subject
from gleanery.miners.relations.words import KIN


@dataclass(eq=False)
class Biography:
    """Sentences are `language.tree`'s: a name or a value is one token, whose `name` or `value.type`
    is its entity type, and a token's offsets are those of its sentence."""

    document: Document
    subject: Subject
    sentences: list[Sentence]
    """Of the text, in order."""
    opening: list[Sentence]
    """The lead, after any headings."""
    links: tuple[Link, ...]
    """In order and without overlap. They need not agree with the tokens."""
    types: Hierarchy
    mentions: set[Token]
    """The names and pronouns that stand for the subject."""

    def is_subject(self, token: Token | None) -> bool:
        return token in self.mentions

    def link_in(self, start: int, end: int) -> Link | None:
        """The first link that overlaps a stretch of the text."""
        at = bisect_right(self.links, start, key=lambda link: link.end)
        return self.links[at] if at < len(self.links) and self.links[at].start < end else None

    def link_of(self, sentence: Sentence, token: Token) -> Link | None:
        return self.link_in(*sentence.source(token.start, token.end))


def of(text: Text, subject: Subject, types: Hierarchy) -> Biography:
    """The biography, with a sentence of no tokens for each stretch of the text that is unparsed."""
    sentences = [
        text.parsed.get(number) or text.sentence(number, text.words(number))
        for number in range(text.body, len(text.spans))
        if number in text.parsed or number - 1 in text.parsed
    ]
    opening, links = sentences[: text.lead - text.body + 1], links_of(text.document)
    biography = Biography(text.document, subject, sentences, opening, links, types, set())
    _find_mentions(biography)
    return biography


def without_links(biography: Biography) -> Biography:
    """The biography as it would be read from plain text."""
    plain = replace(biography, links=(), mentions=set())
    _find_mentions(plain)
    return plain


def _find_mentions(biography: Biography) -> None:
    """Marks the subject's names, and pronouns unless someone else has just been the topic."""
    subject, text = biography.subject, biography.document.text
    other: Token | None = None
    end = 0
    for sentence in biography.sentences:
        if "\n" in text[end : sentence.span.start]:
            other = None
        end = sentence.span.end
        carried = other
        for at, token in enumerate(sentence.tokens):
            if _names_subject(biography, sentence, token):
                biography.mentions.add(token)
                other = None
            elif token.lemma in PRONOUNS and token.tag.startswith("PRP"):
                owns = token.dep == "poss" and token.head and _is_relative(token.head)
                follows = owns and _follows_another(biography, sentence.tokens[:at])
                others = follows or _is_theirs(other, token)
                if subject.sex in (None, PRONOUNS[token.lemma]) and not others:
                    biography.mentions.add(token)
            elif _is_topic(token) and _may_be_confused(biography, token):
                other, carried = token, None
        # A biography returns to its subject, so another's turn lasts for one more sentence.
        other = None if carried else other


def _is_theirs(topic: Token | None, pronoun: Token) -> bool:
    """A list of relatives goes on being the subject's: "His father was Tom, and his mother Ann"."""
    if not (topic and pronoun.head and _is_relative(topic) and pronoun.head.lemma != topic.lemma):
        return bool(topic)
    return KIN.get(pronoun.head.lemma) not in ("parent", "sibling")


def _names_subject(biography: Biography, sentence: Sentence, token: Token) -> bool:
    if not (token.name or token.text[:1].isupper()) or token.value:
        return False
    subject = biography.subject
    if link := biography.link_of(sentence, token):
        if subjects.same(link.entity, subject.name):
            return True
        if link.start and link.end - link.start >= token.end - token.start:
            return False
    if subjects.same(token.text, subject.name):
        return True
    opens = sentence in biography.opening and _is_first_name(sentence.tokens, token)
    if opens and not token.child("case") and subject.shares_name(token.text):
        return True
    namesake = token.dep == "appos" and token.head and _is_relative(token.head)
    namesake = namesake or any(map(_is_relative, token.each("compound", "nmod")))
    modifies = token.dep == "compound" and token.head and token.head.lemma == "family"
    return not (namesake or modifies) and subject.is_called(token.text)


def _follows_another(biography: Biography, earlier: Sequence[Token]) -> bool:
    """Whether a pronoun after these is for the name just before it: "Tom Fenwick and his wife"."""
    for at in (
        range(len(earlier) - 2, 0, -1) if earlier and earlier[-1].text in ("and", "by") else ()
    ):
        token, before = earlier[at], earlier[at - 1 - (earlier[at - 1].text == ",")]
        if token.is_verb or _is_relative(token) or biography.is_subject(token):
            return _is_relative(token) and earlier[at + 1].text == "of"
        if token.name == "Person":
            return not _is_relative(before) or KIN.get(before.lemma) == "parent"
    return False


def _is_first_name(tokens: Iterable[Token], token: Token) -> bool:
    """Whether no verb and no comma comes before it."""
    return next((t for t in tokens if t is token or t.is_verb or t.text == ","), None) is token


def _is_relative(token: Token) -> bool:
    return not token.name and BY_HEAD.get(token.lemma) == "Relative"


def _is_topic(token: Token) -> bool:
    """Whether it is the main clause's subject. The parser makes two of "The son of Tom, he"."""
    main = token.head.each("nsubj", "nsubjpass") if token.head and not token.head.head else []
    return token in main[-1:]


def _may_be_confused(biography: Biography, token: Token) -> bool:
    """Whether it is a person to whom the subject's pronoun could refer."""
    named = token.name and biography.types.root(token.name) == "Person"
    if token.is_plural or token.lemma == "family" or not (named or _is_relative(token)):
        return False
    if any(map(biography.is_subject, token.each("conj", "appos"))):
        return False
    sex = subjects.sex_of(token.text)
    return sex is None or biography.subject.sex in (None, sex)
