"""Asking the reader about a column's passages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from gleanery.language import coreference
from gleanery.language.analyser import Analyser
from gleanery.language.neural.oracle import Oracle, Prediction
from gleanery.miners.columns.headings import Heading
from gleanery.miners.profiles.offers import Cell, Offer
from gleanery.miners.profiles.questions import question, reworded
from gleanery.miners.profiles.search import Search
from gleanery.miners.profiles.settings import CHECKED, CHOSEN
from gleanery.miners.profiles.signs import Phrases, answerable
from gleanery.miners.profiles.subjects import Line

_AMOUNT = re.compile(r"(?:[a-z]+ ){0,2}\d[\d,. ]*(?:[a-z]+illion)?(?: [a-z]+)?$")


class Passage(NamedTuple):
    cell: Cell
    lines: Sequence[Line]
    """Of one document, in its order."""


def parse(passages: Sequence[Passage], analyser: Analyser) -> Sequence[Passage]:
    """Makes them ready for the reader."""
    analyser.parse([line for each in passages for line in each.lines], "Reading the sentences")
    return passages


def ask(passages: Sequence[Passage], heading: Heading, oracle: Oracle) -> list[Prediction]:
    asked = [
        (lines[0].doc, question(heading, cell.dossier.called), _cased(lines))
        for cell, lines in passages
    ]
    return oracle.answers(asked, f"Looking for “{heading.name}”")


def retyped(
    heading: Heading, passages: Sequence[Passage], replies: Sequence[Prediction]
) -> Heading:
    """With another kind of value, if most of the reader's answers go against what its name implies.
    A "capital" may be no sum, and a "population" no group."""
    if heading.kind not in ("number", "party", "thing") or heading.question:
        return heading
    answers = [
        _cased(each.lines)[reply.spans[0][0] : reply.spans[0][1]]
        for each, reply in zip(passages, replies, strict=True)
        if reply.odds > 0 and reply.spans
    ]
    numbers = sum(bool(_AMOUNT.match(each)) for each in answers)
    names = sum(each[:1].isupper() and not any(map(str.isdigit, each)) for each in answers)
    if heading.kind == "number" and 2 * names > len(answers):
        return replace(heading, kind="any")
    if heading.kind != "number" and 2 * numbers > len(answers) + 1:
        return replace(heading, kind="number", type="")
    return heading


def read(
    passages: Sequence[Passage],
    replies: Sequence[Prediction],
    search: Search,
    oracle: Oracle,
    analyser: Analyser,
) -> None:
    """Adds the phrases of each passage to its cell's offers."""
    heading = search.heading
    new: list[Offer] = []
    for (cell, lines), reply in zip(passages, replies, strict=True):
        words = question(heading, cell.dossier.called)
        offset, resolver = 0, coreference.Resolver(lines[0].text, analyser.types)
        for line in lines:
            phrases = Phrases(line, cell.dossier, search, resolver, analyser.types)
            own = list(phrases.offers(reply, offset, words))
            cell.offers += own
            new += own
            offset += len(line.text.parsed[line.number].cased) + 1
        cell.read.update(lines)
    texts = [(offer.line.doc, offer.mention.text) for offer in new]
    for offer, vector in zip(new, oracle.vectors(texts, "Comparing the values"), strict=True):
        offer.meaning = vector
        offer.signs["like the column"] = 2 * float(vector @ search.meaning)


def check(cells: Sequence[Cell], search: Search, oracle: Oracle) -> None:
    """Asks again about each cell's likeliest sentences, one at a time and in other words. Beside
    others, a sentence can be taken for an answer that it is not, or be outshone."""
    heading, wanted = search.heading, []
    for cell in cells:
        likely = sorted((o for o in cell.offers if o.chance >= 0.02), key=lambda o: -o.chance)
        lines = list(dict.fromkeys(offer.line for offer in likely))
        for doc in dict.fromkeys(line.doc for line in lines):
            wanted += [(cell, line) for line in lines if line.doc == doc][:CHECKED]
    worded = partial(reworded, heading, is_active=search.is_active)
    asked = [(line.doc, worded(c.dossier.called_in(line)), _cased([line])) for c, line in wanted]
    replies = oracle.answers(asked, f"Checking “{heading.name}”")
    for (cell, line), reply in zip(wanted, replies, strict=True):
        sentence = line.text.parsed[line.number]
        for offer in (each for each in cell.offers if each.line == line):
            start, end = sentence.offsets(offer.mention.evidence[0])
            share = sum(size for first, last, size in reply.spans if first < end and start < last)
            is_chosen = share > CHOSEN
            offer.is_denied = reply.odds < 0 if is_chosen else None
            together = offer.signs.get("answerable", 0)
            alone = answerable(reply.odds) if is_chosen else together
            offer.checks = {
                "answerable": max(together, alone),
                "share alone": share,
                "denied elsewhere": (reply.odds < 0 or share < CHOSEN)
                and line.text not in cell.dossier.own,
                "denied": reply.odds < 0 and offer.signs.get("unrelated", 0),
            }


def _cased(lines: Sequence[Line]) -> str:
    return " ".join(line.text.parsed[line.number].cased.replace("\n", " ") for line in lines)
