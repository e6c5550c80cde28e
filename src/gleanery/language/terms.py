"""The terms of a typed query, and finding them in text."""

import re
from collections.abc import Iterable

from gleanery.core.errors import UsageError
from gleanery.language import lexicon

LONGEST_QUERY = 2000
_TERM = re.compile(r"""["“]([^"“”]+)["”]|([^\s,;"“”]+)""")
_WORD = re.compile(r"[^\W_]+")


def split_terms(query: str) -> list[str]:
    """Words and "quoted phrases". Nothing in a query is an operator."""
    if len(query) > LONGEST_QUERY:
        raise UsageError(
            f"The query has {len(query):,} characters, and the limit is {LONGEST_QUERY:,}."
        )
    terms = []
    for phrase, word in _TERM.findall(query.encode(errors="replace").decode()):
        term = phrase or word
        if words := list(_WORD.finditer(term)):
            terms.append(" ".join(term[words[0].start() : words[-1].end()].split()))
    return terms


def spellings(term: str) -> frozenset[str]:
    """A term and, if it is one ordinary word, its inflections: buy, buys, bought, buying."""
    word = term.lower()
    found = {word}
    for part in ("verb", "noun"):
        if lexicon.has(lemma := lexicon.lemma(word, part), part):
            found |= lexicon.inflections(lemma, part)
    return frozenset(found)


def pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the phrases as whole words, in any case and with any punctuation between."""
    options = sorted({r"[\W_]+".join(_WORD.findall(phrase)) for phrase in phrases} - {""})
    options.sort(key=len, reverse=True)
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(options) or '(?!)'})(?![^\W_])", re.IGNORECASE)
