"""Which spellings are one instance, and which names have an "and" in them."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise

from gleanery.core.folding import fold
from gleanery.language import lexicon
from gleanery.language.english import FUNCTION_WORDS
from gleanery.language.hierarchy import BY_NAME, GENDER
from gleanery.miners.classes.statements import Item, Statement
from gleanery.miners.classes.words import singular

_SPELLINGS = tuple(
    (re.compile(british), american)
    for british, american in (
        (r"(?<=\w{3})our(?=(?:s|ing|ed|ite)?\b)", "or"),
        (r"(?<=\w{3})is(?=(?:e|er|ed|ing|ation)\b)", "iz"),
        (r"(?<=\w{2}[bt])re\b", "er"),
        (r"(?<=\w)ae(?=[mdoc]\w)|\boe(?=[sd]\w)|(?<=rh)oe", "e"),
        (r"sulph", "sulf"),
        (r"(?<=\w{4})inium\b", "inum"),
    )
)
_MAY_BE_BRITISH = re.compile(r"our|is[eia]|[bt]re\b|[ao]e|sulph|inium")
"""Quick to test, and true wherever one of those matches."""
TOGETHER = 0.8
"""Two names are one if this share of the mentions of each has the other after an "and"."""


@lru_cache(maxsize=200_000)
def key(text: str) -> str:
    """The same whatever the case, accents, hyphens, number, and British or American spelling."""
    spelled = text.replace("+", " plus ").replace("#", " sharp ").replace("&", " and ")
    words = fold(spelled).removeprefix("the ").split()
    if words and text.rpartition(" ")[2].islower():
        words[-1] = singular(words[-1])
    plain = " ".join(words)
    for british, american in _SPELLINGS if _MAY_BE_BRITISH.search(plain) else ():
        plain = british.sub(american, plain)
    return plain.replace(" ", "")


def identity(text: str) -> str:
    """A key that tells names from nouns: the country Turkey from the bird."""
    return key(text) if text.islower() else key(text).upper()


def singular_of(text: str) -> str:
    before, space, last = text.rpartition(" ")
    return before + space + singular(last) if last.islower() else text


def initials(name: str) -> str:
    return "".join(word[0] for word in fold(name).split() if word not in FUNCTION_WORDS)


def pairs_with_and(statements: Iterable[Statement]) -> Iterator[tuple[Item, Item, bool]]:
    """Names that may be one, and whether their "and" stands where no list's would."""
    for statement in statements:
        items = statement.items
        for at, (one, other) in enumerate(pairwise(items), 2):
            if other.joined and one.named:
                second = at > 2 and one.joined
                yield one, other, at < len(items) or second


def names_with_and(
    statements: Sequence[Statement], mentions: Mapping[str, int], vouched: Collection[str]
) -> dict[str, int]:
    """Each with how often a list shows it whole. `vouched` has the keys of titles and terms."""
    inner: Counter[tuple[str, str]] = Counter()
    for one, other, is_inner in pairs_with_and(statements):
        inner[one.text, other.text] += is_inner
    found = {}
    for (first, second), inside in inner.items():
        whole = f"{first} and {second}"
        together, apart = mentions.get(whole, 0), [mentions.get(n, 0) for n in (first, second)]
        beside = (first.split()[-1], second.split()[0])
        ordinary = all(lexicon.is_common(word.lower()) and word not in GENDER for word in beside)
        if (
            whole in BY_NAME
            or (key(whole) in vouched and together >= min(apart))
            or (inside and not any(apart) and whole.count(" ") == 2 and first not in GENDER)
            or (inside and together >= max(min(apart), 2))
            or (together > 2 and together >= TOGETHER * (together + max(apart)))
            or (ordinary and together + inside > 1 and together > apart[0])
        ):
            found[whole] = inside
    return found


def rejoined(items: Sequence[Item], wholes: Mapping[str, int]) -> list[Item]:
    """Joins the items that are one name. In "A and B and C", the better attested pair wins."""
    joints = [
        wholes.get(f"{a.text} and {b.text}", -1) if b.joined else -1 for a, b in pairwise(items)
    ]
    found = list(items[:1])
    for (before, item), joint, following in zip(
        pairwise(items), joints, [*joints[1:], -1], strict=False
    ):
        if joint >= max(following, 0) and found[-1] is before:
            found[-1] = Item(f"{before.text} and {item.text}", True)
        else:
            found.append(item)
    return found
