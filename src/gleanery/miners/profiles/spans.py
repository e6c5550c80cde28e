"""The stretches of a sentence that the reader's answers mean."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from gleanery.language import lexicon, phrases
from gleanery.language.english import NAME_PARTICLES
from gleanery.language.neural.oracle import Prediction
from gleanery.language.tree import Sentence, Token
from gleanery.miners.columns import answers
from gleanery.miners.columns.headings import Heading

_LINKS = NAME_PARTICLES | {"of", "the", "'s", "’s"}
_LONGEST = 12
"""In words. Of a longer answer only the head's phrase is kept."""


@dataclass
class Span:
    head: Token
    start: int
    end: int
    share: float
    """Of the reader's belief, with that of the less likely answers which overlap it."""


def spans(reply: Prediction, sentence: Sentence, offset: int, heading: Heading) -> list[Span]:
    """For a sentence at that offset of the passage. No two overlap."""
    found: list[Span] = []
    for start, end, share in reply.spans:
        if not 0 <= start - offset < len(sentence.text):
            continue
        for new in _parts(sentence, start - offset, end - offset, share, heading):
            same = (each for each in found if each.start < new.end and new.start < each.end)
            if old := next(same, None):
                old.share += new.share
            else:
                found.append(new)
    return found


def _parts(
    sentence: Sentence, start: int, end: int, share: float, heading: Heading
) -> Iterator[Span]:
    """The values of the column's kind, or the members of a list, or else the answer itself."""
    tokens = answers.within(sentence, start, end)
    titled = next((token for token in sentence.tokens if token.end > start), None)
    if titled and titled.title and start < titled.start and heading.kind == "any":
        yield Span(titled, start, min(end, titled.start - 1), share)  # A title is in no token.
        return
    if not (head := answers.top(tokens)):
        return
    values = [token for token in tokens if token.value and answers.admits(heading, token)]
    if heading.is_valued and values and not tokens[0].child("nummod"):
        each = share if heading.is_plural else share / len(values)
        yield from (Span(token, token.start, token.end, each) for token in values)
        return
    members = [each.token for each in phrases.referents(head) if each.token in tokens]
    is_list = len(members) > 1 and any(token.dep == "cc" for token in tokens)
    if is_list and (heading.splits_lists or all(token.name for token in members)):
        yield from (Span(token, *_extent(token), share) for token in dict.fromkeys(members))
    elif head.name and (heading.kind != "any" or tokens[0].name):
        is_first = tokens[0].name not in (None, "Nationality") and tokens[0].dep != "poss"
        run = _name(tokens[0 if is_first and not head.title else tokens.index(head) :], heading)
        yield Span(head if head in run else run[0], run[0].start, run[-1].end, share)
    elif sentence.text.count(" ", start, end) > _LONGEST and head.is_noun:
        yield Span(head, *_extent(head), share)
    else:
        cut = (a for a, b in pairwise(tokens) if b.start > head.start and b.text in ",;(")
        yield Span(
            head, tokens[0].start, (tokens[-1] if is_list else next(cut, tokens[-1])).end, share
        )


def _name(tokens: Sequence[Token], heading: Heading) -> list[Token]:
    """The name that they start with, whole: "Order of the Tide", "Tarn-by-Sea, Wessex"."""
    run = [tokens[0]]
    for before, token in pairwise(tokens):
        is_region = (
            token.text == "," and heading.kind == "place" and all(t.text != "," for t in run)
        )
        is_foreign = token.text.isalpha() and not lexicon.is_common(token.text)
        is_joined = before.end == token.start and "-" in (before.text, token.text)
        is_part = token.text[0].isupper() or token.text in _LINKS
        if token.title or not (is_part or is_region or is_foreign or is_joined):
            break
        run.append(token)
    while len(run) > 1 and _is_tail(run[-1], heading):
        run.pop()
    return run


def _is_tail(token: Token, heading: Heading) -> bool:
    """Whether no name of the column ends so."""
    is_misfit = heading.kind == "place" and (token.name == "Nationality" or "subj" in token.dep)
    return is_misfit or not token.text[0].isupper()


def _extent(token: Token) -> tuple[int, int]:
    return (token.start, token.end) if token.name or token.value else phrases.extent(token)
