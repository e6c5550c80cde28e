"""What a phrase or a cue has in common with others of its table, for learning from examples."""

import re
from functools import lru_cache

from gleanery.miners.columns import answers
from gleanery.miners.columns.regression import Features
from gleanery.miners.events import candidates
from gleanery.miners.events.asking import Asker
from gleanery.miners.events.cues import Cue
from gleanery.miners.events.offers import Phrase

_SAID_OF = ("compound", "amod", "prep", "det")


def of_phrase(phrase: Phrase, asker: Asker) -> Features:
    cue, token, path = phrase
    known = asker.candidates[cue].get(token) or candidates.candidate(cue, token, asker.types, path)
    steps, first = path.split() or [""], token
    while first.head and first.dep in ("conj", "appos"):
        first = first.head
    own = [
        f"word {token.lemma}",
        f"path {path}",
        f"first step {steps[0]}",
        f"last step {steps[-1]}",
        f"last steps {steps[-2:]}",
        f"governor {first.head.lemma if first.head else ''}",
        f"link {first.dep}",
        f"part of speech {token.tag}",
        f"shape {_shape(token.text)}",
        f"follows {token.start > cue.clause.token.start}",
        *(f"has {child.dep}" for child in token.children if child.dep != "punct"),
        *(f"with {child.lemma}" for child in token.children if child.dep in _SAID_OF),
    ]
    return dict.fromkeys([*known.traits, *own], 1)


def of_cue(cue: Cue) -> Features:
    clause, token = cue.clause, cue.clause.token
    tokens = clause.sentence.tokens
    at = tokens.index(token)
    around = [
        f"source {cue.source}",
        f"status {clause.status}",
        f"link {token.dep}",
        f"governor {token.head.lemma if token.head else ''}",
        *(f"before {each.lemma}" for each in tokens[at - 1 : at]),
        *(f"after {each.lemma}" for each in tokens[at + 1 : at + 2]),
        *(f"with {child.lemma}" for child in token.children),
    ]
    anywhere = [*(t.lemma.lower() for t in tokens), *map(answers.type_of, tokens)]
    own = [f"word {clause.frame.word}", f"form {clause.frame.word} {token.tag}"]
    return dict.fromkeys(anywhere, 0.3) | dict.fromkeys(around, 0.5) | dict.fromkeys(own, 1)


@lru_cache(maxsize=50_000)
def _shape(word: str) -> str:
    """Its first runs of capitals, small letters and digits: "A-0" for "IL-12"."""
    kinds = (
        "0" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in word
    )
    return re.sub(r"(.)\1+", r"\1", "".join(kinds))[:4]
