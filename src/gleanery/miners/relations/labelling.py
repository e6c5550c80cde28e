"""From labelled stretches of text to what is known of each position."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from gleanery.learn import OUTSIDE, Allowed
from gleanery.miners.relations.articles import Article, EncodedSentence, Mention
from gleanery.miners.relations.items import Label, Labelled, Link, links_of

ON_LINKS = 0.95
"""If this share of the labels is on links, only the links were labelled."""
_UNLABELLED_WITHOUT_LINK = frozenset(["Noun", "Value", "Relative"])
"""Kinds of mention that are hardly ever an object, so that no label can be taken to mean none."""


@dataclass(frozen=True)
class Annotation:
    """An article, or some of its sentences, with what is known of their labels."""

    article: Article
    known: tuple[tuple[Allowed, ...], ...]
    """By sentence and position."""
    weight: float = 1.0


def only_links_are_labelled(labelled: Iterable[Labelled]) -> bool:
    """Whether nearly all labels are on links, as in the paper. Other names are then unknown."""
    on_links = []
    for each in labelled:
        if links := {(link.start, link.end) for link in links_of(each.document)}:
            on_links += [(label.start, label.end) in links for label in each.labels]
    return bool(on_links) and sum(on_links) >= ON_LINKS * len(on_links)


def from_labels(
    article: Article, labelled: Labelled, relations: frozenset[str], only_links: bool
) -> Annotation:
    links = links_of(labelled.document) if only_links else ()

    def otherwise(mention: Mention) -> Allowed:
        if labelled.checked is not None:
            inside = (c for c in labelled.checked if c.start <= mention.start < c.end)
            return any_of(relations.difference(*(checked.relations for checked in inside)))
        unseen = links and not any(overlap(mention, link) for link in links)
        return None if unseen and mention.kind not in _UNLABELLED_WITHOUT_LINK else OUTSIDE

    sentences = (known(sentence, labelled.labels, otherwise) for sentence in article.sentences)
    return Annotation(article, tuple(sentences))


def known(
    sentence: EncodedSentence, labels: Sequence[Label], otherwise: Callable[[Mention], Allowed]
) -> tuple[Allowed, ...]:
    """Each position's allowed labels. A label takes its mentions and the words between them."""
    found: list[Allowed] = [otherwise(m) if m else OUTSIDE for m in sentence.mentions]
    mentions = [(at, mention) for at, mention in enumerate(sentence.mentions) if mention]
    taken: set[int] = set()
    for label in labels:
        if label.end <= mentions[0][1].start or label.start >= mentions[-1][1].end:
            continue
        own = [at for at, mention in mentions if _belongs(mention, label)]
        places = range(own[0], own[-1] + 1) if own else range(0)
        if places and taken.isdisjoint(places):
            taken.update(places)
            for at in places:
                found[at] = f"{'B' if at == own[0] else 'I'}-{label.relation}"
    return tuple(found)


@lru_cache(maxsize=4096)
def any_of(relations: frozenset[str]) -> Allowed:
    """No relation, or one of these."""
    edged = (edge + relation for relation in relations for edge in ("B-", "I-"))
    return frozenset([OUTSIDE, *edged]) if relations else OUTSIDE


def _belongs(mention: Mention, label: Label) -> bool:
    shared = overlap(mention, label)
    return 2 * shared >= min(mention.end - mention.start, label.end - label.start)


def overlap(one: Mention | Label, other: Label | Link) -> int:
    """How many characters two stretches of a text share."""
    return max(0, min(one.end, other.end) - max(one.start, other.start))
