"""Word families: a verb with the nouns and adjectives that name its event."""

from functools import lru_cache

from gleanery.language import lexicon
from gleanery.language.english import DERIVED, PARTICLES, UNDERIVED

_SUFFIXES = (
    # The verb's ending, the noun's, and the shortest verb for which the match is no accident.
    ("", "ment", 3),
    ("", "ion", 5),
    ("e", "ion", 5),
    ("", "ation", 4),
    ("e", "ation", 5),
    ("e", "ition", 6),
    ("y", "ication", 5),
    ("ish", "ition", 7),
    ("de", "sion", 6),
    ("d", "sion", 6),
    ("mit", "mission", 5),
    ("ce", "ction", 6),
    ("be", "ption", 7),
    ("ve", "ution", 5),
    ("", "al", 5),
    ("e", "al", 6),
    ("", "ance", 6),
    ("e", "ance", 5),
    ("", "ure", 6),
    ("e", "ure", 7),
    ("", "y", 7),
    ("e", "y", 5),
    ("", "cy", 7),
)
_IRREGULAR: dict[str, str] = {word: verb for verb, words in DERIVED.items() for word in words}


@lru_cache(maxsize=10_000)
def derived(verb: str) -> frozenset[str]:
    """The lemmas that name the event of a verb, which may have a particle: lay off, layoff."""
    if " " in verb:
        return frozenset([verb.replace(" ", ""), verb.replace(" ", "-")])
    gerund = lexicon.gerund(verb)
    guesses = {verb, gerund} | {
        verb.removesuffix(old) + new
        for old, new, shortest in _SUFFIXES
        if verb.endswith(old) and len(verb) >= shortest
    }
    regular = {noun for noun in guesses - UNDERIVED if lexicon.has(noun, "noun") or noun == gerund}
    return frozenset(regular | DERIVED.get(verb, frozenset()))


@lru_cache(maxsize=100_000)
def verb_of(word: str) -> str | None:
    """The verb whose event a noun or adjective lemma names."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    guesses: list[str] = [word, lexicon.lemma(word, "verb")]
    guesses += [word.removesuffix(new) + old for old, new, _ in _SUFFIXES if word.endswith(new)]
    for particle in sorted(PARTICLES - {"in", "on"}):
        if word.endswith(particle):
            guesses.append(f"{word.removesuffix(particle).rstrip('-')} {particle}")
    verbs = [v for v in guesses if lexicon.has(v.split(" ")[0], "verb") and word in derived(v)]
    return verbs[0] if verbs else None


def doer(verb: str) -> str | None:
    """The noun for whoever does it: buyer, acquirer, abductor."""
    stem = lexicon.gerund(verb).removesuffix("ing")
    nouns = (stem + ending for ending in ("er", "or"))
    return next((n for n in nouns if lexicon.has(n, "noun") and n not in derived(verb)), None)


def forms(lemma: str) -> frozenset[str]:
    """Every spelling in the family of a verb, or of a word that has no verb.

    A particle is left out, since other words may stand before it: "laid 200 workers off".
    """
    base = lemma.split(" ")[0]
    if not lexicon.has(base, "verb"):
        return lexicon.inflections(lemma, "noun")
    nouns = (lexicon.inflections(noun, "noun") for noun in derived(lemma))
    return lexicon.inflections(base, "verb").union(*nouns)
