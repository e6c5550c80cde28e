"""The stretches of a sentence that the reader's answers mean."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from gleanery.core.folding import fold
from gleanery.language import lexicon, phrases
from gleanery.language.english import FUNCTION_WORDS, HONORIFICS, NAME_PARTICLES
from gleanery.language.neural.oracle import Prediction
from gleanery.language.tree import Sentence, Token
from gleanery.miners.columns import answers
from gleanery.miners.columns.headings import Heading

_LINKS = NAME_PARTICLES | {"of", "the", "'s", "’s"}
_PLACING = ("in", "at", "near")
_WORD = re.compile(r"\S+")
_LONGEST = 12
"""In words. Of a longer answer only the head's phrase is kept."""


@dataclass
class Span:
    head: Token
    start: int
    end: int
    share: float
    """Of the reader's belief, with that of the less likely answers which overlap it."""
    is_title: bool = False
    first: Token | None = None
    """Of the list that it is in."""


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
    is_title = titled and titled.title and start < titled.start and titled.dep != "poss"
    if titled and is_title and heading.kind == "any":
        yield Span(titled, start, min(end, titled.start - 1), share, True)  # It is in no token.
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
        for token in dict.fromkeys(members):
            yield Span(token, *extent(token, tokens, heading), share, first=head)
    elif head.name and (heading.kind != "any" or tokens[0].name):
        is_first = tokens[0].name not in (None, "Nationality") and tokens[0].dep != "poss"
        if tokens[0].dep == "compound" and heading.kind != "party":
            is_first |= tokens[0].text.istitle()
        run = _name(tokens[0 if is_first and not head.title else tokens.index(head) :], heading)
        run += _whereabouts(sentence, run[-1]) if heading.kind == "place" else []
        yield Span(head if head in run else run[0], run[0].start, run[-1].end, share)
    elif sentence.text.count(" ", start, end) > _LONGEST and head.is_noun:
        yield Span(head, *extent(head, tokens, heading), share)
    else:
        cut = (a for a, b in pairwise(tokens) if b.start > head.start and b.text in ",;(")
        yield Span(
            head, tokens[0].start, (tokens[-1] if is_list else next(cut, tokens[-1])).end, share
        )


def _name(tokens: Sequence[Token], heading: Heading) -> list[Token]:
    """The name that they start with, whole: "Order of the Tide", "Tarn-by-Sea, Wessex"."""
    run = [tokens[0]]
    for before, token in pairwise(tokens):
        part = takewhile(lambda each: each.text not in _PLACING, reversed(run))
        is_first = token.text == "," and all(each.text != "," for each in part)
        is_region = is_first and heading.kind == "place"
        is_foreign = token.text.isalpha() and not lexicon.is_common(token.text)
        is_joined = before.end == token.start and "-" in (before.text, token.text)
        is_link = token.text in _LINKS or (token.text in _PLACING and heading.kind != "party")
        is_part = token.text[0].isupper() or is_link
        if token.title or token.value or not (is_part or is_region or is_foreign or is_joined):
            break
        run.append(token)
    while len(run) > 1 and _is_tail(run[-1], heading):
        run.pop()
    return run


def _whereabouts(sentence: Sentence, last: Token) -> list[Token]:
    """What follows a place to say where it is: "in Tarn, Wessex". A street alone says little."""
    rest = [token for token in sentence.tokens if token.start >= last.end]
    found: list[Token] = []
    for link, place in zip(rest[:4:2], rest[1:4:2], strict=False):
        is_within = link.text in ("in", "near") or (link.text == "," and bool(found))
        if not (is_within and place.name and "subj" not in place.dep and place.dep != "poss"):
            break
        found += (link, place)
    return found


def _is_tail(token: Token, heading: Heading) -> bool:
    """Whether no name of the column ends so."""
    is_misfit = heading.kind == "place" and (token.name == "Nationality" or "subj" in token.dep)
    return is_misfit or token.dep == "amod" or not token.text[0].isupper()


def extent(token: Token, tokens: Sequence[Token], heading: Heading) -> tuple[int, int]:
    """Of its phrase among the tokens. A name goes on through "of", as in "Order of the Tide"."""
    if not token.name:
        return (token.start, token.end) if token.value else phrases.extent(token)
    rest = tokens[tokens.index(token) :]
    goes_on = token.name != "Person" and [each.text for each in rest[1:2]] == ["of"]
    return token.start, (_name(rest, heading)[-1] if goes_on else token).end


def title(sentence: Sentence, token: Token, parts: Collection[str]) -> Span | None:
    """The capitalised words before a name with those parts, such as "Chief Pilot"."""
    words = list(_WORD.finditer(sentence.cased, 0, token.end))
    own = (at for at, w in enumerate(words) if w.start() >= token.start and fold(w[0]) in parts)
    before = reversed(words[: next(own, 0)])
    run = list(takewhile(lambda w: w[0].istitle() and w[0][-1].isalpha(), before))
    kept = [w for w in run if fold(w[0]) not in HONORIFICS | FUNCTION_WORDS]
    return Span(token, kept[-1].start(), kept[0].end(), 0, True) if kept else None
