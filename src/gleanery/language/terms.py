"""The terms of a typed query, and finding them in text."""

import re
from collections.abc import Iterable
from functools import lru_cache

from gleanery.core.errors import UsageError
from gleanery.language import lexicon
from gleanery.language.english import lowered

LONGEST_QUERY = 2000
_TERM = re.compile(r"""["“]([^"“”]+)["”]|([^\s,;"“”]+)""")
_WORD = re.compile(r"[^\W_]+")


def split_terms(query: str) -> list[str]:
    """Words and "quoted phrases". Nothing in a query is an operator."""
    if len(query) > LONGEST_QUERY:
        raise UsageError(
            f"The query has {len(query):,} characters, and the limit is {LONGEST_QUERY:,}. "
            "Give fewer words."
        )
    terms = []
    for phrase, word in _TERM.findall(query.encode(errors="replace").decode()):
        term = phrase or word
        if words := list(_WORD.finditer(term)):
            terms.append(" ".join(term[words[0].start() : words[-1].end()].split()))
    return terms


def spellings(term: str) -> frozenset[str]:
    """A term and, if it is one ordinary word, its inflections: buy, buys, bought, buying."""
    word = lowered(term)
    found = {word}
    for part in ("verb", "noun"):
        if lexicon.has(lemma := lexicon.lemma(word, part), part):
            found |= lexicon.inflections(lemma, part)
    return frozenset(found)


def pattern(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of the phrases as whole words, in any case and with any punctuation between."""
    return _pattern(frozenset(phrases))


@lru_cache(maxsize=1000)
def _pattern(phrases: frozenset[str]) -> re.Pattern[str]:
    options = sorted({r"[\W_]+".join(_WORD.findall(phrase)) for phrase in phrases} - {""})
    options.sort(key=len, reverse=True)
    if not options:
        return re.compile("(?!)")
    # A search skips to a first letter several times faster if that is matched in a fixed case.
    initials = re.compile(f"[{''.join(option[0] for option in options)}]", re.IGNORECASE)
    others = re.escape(initials.sub("", "".join(map(chr, range(128)))))
    endings: dict[str, list[str]] = {}
    for option in options:
        endings.setdefault(option[0].lower()[0], []).append(option[1:])
    rests = "|".join(f"(?<={initial})(?:{'|'.join(own)})" for initial, own in endings.items())
    return re.compile(rf"[^{others}](?<![^\W_].)(?i:{rests})(?![^\W_])")
