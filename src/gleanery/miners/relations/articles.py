"""A biography as the CRF reads it. The parse is let go, so that thousands fit in memory."""

from bisect import bisect_right
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from sys import intern
from typing import Any

from gleanery.core.documents import Document
from gleanery.core.plain import Plain
from gleanery.miners.relations import pieces, seeds
from gleanery.miners.relations.biography import Biography
from gleanery.miners.relations.features import Describer
from gleanery.miners.relations.identities import People, Resolver
from gleanery.miners.relations.pieces import Piece
from gleanery.miners.relations.seeds import Lead, Seed

LONGEST_JOINT = 2
"""Words between the parts of one mention, as in "Secretary of the Navy". A longer run of words
that name nothing is one position, which saves a third of the CRF's work."""
_GAP = ("no mention", "gap")


@dataclass(frozen=True, slots=True)
class Mention:
    """A piece that may be the object of a relation, or a part of it."""

    start: int
    end: int
    kind: str
    """A coarse type: see `Describer.kinds`."""
    type: str
    entity: str
    """Its resolved name, if it has one."""
    hedge: str
    """Why the sentence may assert nothing of it: see `syntax.hedge`."""
    remove: int
    """How far it is from being about the subject: see `Describer.remove`."""
    seed: Seed | None
    way: tuple[int, ...] = ()
    """See `Describer.way`."""


@dataclass(frozen=True, slots=True)
class EncodedSentence:
    """A sentence: for each position its features, and its mention if it is one."""

    mentions: tuple[Mention | None, ...]
    features: tuple[tuple[str, ...], ...]
    span: tuple[int, int] = (0, 0)
    subject: tuple[tuple[int, int, bool], ...] = ()
    """The offsets of the subject's names and pronouns, and whether each is possessive."""
    leads: tuple[Lead, ...] = ()

    def __reduce__(self) -> tuple[object, ...]:
        """Interns the features on arrival from a worker, so that each is held once."""
        return _shared, (self.mentions, self.features, self.span, self.subject, self.leads)


@dataclass(frozen=True, eq=False)
class Article:
    document: Document
    subject: str
    sentences: tuple[EncodedSentence, ...]
    seeds: tuple[Seed, ...]
    sex: str | None = None

    def mentions(self) -> Iterator[Mention]:
        return (mention for sentence in self.sentences for mention in sentence.mentions if mention)

    def words(self, start: int, end: int) -> str:
        return " ".join(Plain(self.document.text[start:end]).text.split())


def of(biography: Biography, people: People, rejected: Container[str] = ()) -> Article:
    """Encodes a biography. The `rejected` patterns give no seeds, and their sentences no leads."""
    every = seeds.find(biography)
    found = [seed for seed in every if seed.pattern not in rejected]
    barred = [seed.start for seed in every if seed.pattern in rejected]
    resolver = Resolver(biography, people)
    sentences = (_encoded(biography, n, found, resolver) for n in range(len(biography.sentences)))
    kept = tuple(
        replace(each, leads=()) if any(at in range(*each.span) for at in barred) else each
        for each in sentences
        if any(each.mentions)
    )
    subject = people.exact(biography.subject.name)
    return Article(biography.document, subject, kept, tuple(found), biography.subject.sex)


def with_features(article: Article, keep: Callable[[str], bool]) -> Article:
    sentences = (
        replace(each, features=tuple(tuple(filter(keep, own)) for own in each.features))
        for each in article.sentences
    )
    return replace(article, sentences=tuple(sentences))


def only_names(article: Article) -> Article:
    """Drops all but the named mentions, which is all that is needed after tagging."""
    named = tuple(mention for mention in article.mentions() if mention.entity)
    return replace(article, sentences=(EncodedSentence(named, ()),), seeds=())


def _shared(
    mentions: tuple[Mention | None, ...], features: Sequence[Sequence[str]], *rest: Any
) -> EncodedSentence:
    return EncodedSentence(mentions, tuple(tuple(map(intern, own)) for own in features), *rest)


def _encoded(
    biography: Biography, number: int, found: Sequence[Seed], resolver: Resolver
) -> EncodedSentence:
    sentence = biography.sentences[number]
    cut = pieces.cut(biography, sentence)
    seeded = [_seed(found, piece) for piece in cut]
    describer = Describer(biography, sentence, cut, seeded)
    kinds = describer.kinds
    mentions: list[Mention | None] = []
    features: list[tuple[str, ...]] = []
    for named, group in groupby(range(len(cut)), lambda at: kinds[at] not in ("", "Subject")):
        run = list(group)
        if not named and (len(run) > LONGEST_JOINT or run[0] == 0 or run[-1] == len(cut) - 1):
            mentions.append(None)
            features.append(_GAP)
            continue
        for at in run:
            piece = cut[at]
            features.append(tuple(map(intern, describer.features(at))))
            mentions.append(
                Mention(
                    piece.start,
                    piece.end,
                    kinds[at],
                    piece.type,
                    resolver.entity(piece, kinds[at]),
                    describer.hedge(at),
                    describer.remove(at),
                    seeded[at],
                    describer.way(at),
                )
                if named
                else None
            )
    own = filter(biography.is_subject, sentence.tokens)
    subject = tuple((*sentence.source(t.start, t.end), t.tag == "PRP$") for t in own)
    leads = tuple(lead for lead in seeds.leads(biography, number) if subject or lead.owned)
    span = sentence.span.start, sentence.span.end
    return EncodedSentence(tuple(mentions), tuple(features), span, subject, leads)


def _seed(found: Sequence[Seed], piece: Piece) -> Seed | None:
    at = bisect_right(found, piece.start, key=lambda seed: seed.end)
    return found[at] if at < len(found) and found[at].start < piece.end else None
