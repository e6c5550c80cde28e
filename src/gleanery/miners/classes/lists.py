"""Lists, which need no tagger: those that run on in a sentence, and those under a heading."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from gleanery.core.documents import MarkedUp
from gleanery.core.markup import STRUCK_TAGS
from gleanery.core.plain import Plain
from gleanery.language import lexicon
from gleanery.language.english import CALENDAR, FUNCTION_WORDS
from gleanery.miners.classes.statements import Item, Label, Statement
from gleanery.miners.classes.words import EMPTY_MODIFIERS, FILLERS, FURNITURE, TRANSPARENT, singular

FEWEST_ITEMS = 3
LONGEST_LIST = 600
"""In characters, of a list in a sentence."""
LONGEST_LEAD = 200
"""In characters, of a heading or the sentence that leads into a list."""
LONGEST_GAP = 2000
"""How far an item may be from the one before it."""
MOST_QUOTED = 12
"""A longer list is cut into statements, since each of its items cites the whole quote."""
MOST_WORDS = 4

_NAME = r"[A-Z][\w'’-]*+(?: (?:of |de |& )?[A-Z][\w'’-]*+){0,3}"
_TERM = r"[a-z][\w-]++"
_LAST = re.compile(
    rf",? (?:and|or) (?:the )?(?:({_NAME})(?! of\b)|({_TERM}(?: {_TERM})?)(?=[.,;)]))"
)
_FIRST = re.compile(rf"(?<![\w'’-])(?:{_NAME})$")
_MIDDLE = re.compile(rf"(?:the )?({_NAME}|{_TERM}(?: {_TERM})?)")
_LEAD_IN = re.compile(r":[ \t]*\n")
_LINE = re.compile(r"([-*•–]\s|\d{1,3}[.)]\s)?(\S[^\n]*)")
_GLOSS = re.compile(r"[:,;(]|\s[-–—]\s")
_ANNOUNCING = frozenset(["following", "these", "include", "includes", "including", "are", "as"])
_CUES = ("like", "especially", "particularly", "notably", "namely", "mainly", "mostly")
_KINDS_OF = re.compile(r"(?:types|kinds|sorts|varieties|species|breeds) of (\w+):?")
_WORD = re.compile(r"[^\W\d_][\w-]*")


def running(source: MarkedUp) -> Iterator[Statement]:
    """Lists such as "tin, lead and zinc", read backwards from their "and"."""
    text = source.text
    for last in _LAST.finditer(text):
        named = bool(last[1])
        *parts, nearest = text[max(last.start() - LONGEST_LIST, 0) : last.start()].split(", ")
        names, start = [last[1] or last[2]], last.start() + 2
        for part in [nearest, *reversed(parts)]:
            whole = _MIDDLE.fullmatch(part)
            if whole and whole[1][0].isupper() == named and _is_term(whole[1]):
                names.insert(0, whole[1])
                start -= len(part) + 2
                continue
            tail = _FIRST.search(part[-60:]) if named else None
            if tail and _is_term(tail[0]) and not part.endswith(f" and {tail[0]}"):
                names.insert(0, tail[0])
                start -= len(tail[0]) + 2
            break
        if len(names) >= FEWEST_ITEMS and _is_term(names[-1]):
            items = [Item(name, named) for name in names]
            items[-1] = items[-1]._replace(joined=named and last[0][0] != ",")
            yield Statement("list", (), tuple(items), source.id, start, text[start : last.end()])


def _is_term(text: str) -> bool:
    words = text.lower().split()
    if words[0] in FUNCTION_WORDS and not text.isupper():
        return False
    if text[0].isupper():
        return words[0] not in CALENDAR and not text.endswith(("'s", "’s"))
    if words[1:] and (lexicon.lemma(words[0], "verb") != words[0] or words[0] in _CUES):
        return False
    noun = lexicon.has(singular(words[-1]), "noun") or not lexicon.is_common(words[-1])
    return noun and words[-1] not in FILLERS and words[0] not in EMPTY_MODIFIERS


def set_out(source: MarkedUp) -> Iterator[Statement]:
    """Lists under a heading, or after a sentence that ends in a colon."""
    text, after = source.text, 0
    for lead, entries in _marked_up(source) if source.markup else _plain(text):
        label = _label(lead)
        names = [_GLOSS.split(entry)[0].strip(" .") for entry in entries]
        terms = [name for name in names if _is_entry(name)]
        if (
            not label
            or label.head in FURNITURE
            or len(terms) < max(FEWEST_ITEMS, len(names) * 0.75)
        ):
            continue
        if lead == source.title and lead not in text[:LONGEST_LEAD]:
            start = end = 0
        elif (start := text.find(lead, after)) >= 0:
            end = start + len(lead)
        else:
            continue
        placed = []
        for term in terms:
            if (at := text.find(term, end, end + LONGEST_GAP)) >= 0:
                placed.append((Item(term, not term.islower()), at, end := at + len(term)))
        for first in range(0, len(placed), MOST_QUOTED) if len(placed) >= FEWEST_ITEMS else ():
            items, starts, ends = zip(*placed[first : first + MOST_QUOTED], strict=True)
            start, after = starts[0] if first else start, end
            yield Statement(
                "headed list", (label,), items, source.id, start, text[start : ends[-1]]
            )


def _is_entry(name: str) -> bool:
    words = name.split()
    plain = not {word.lower() for word in words} & FUNCTION_WORDS - {"of", "and"}
    return 0 < len(words) <= MOST_WORDS and plain and name[0].isalpha() and "?" not in name


def _marked_up(source: MarkedUp) -> Iterator[tuple[str, Sequence[str]]]:
    from markdown_it import MarkdownIt
    from selectolax.lexbor import LexborHTMLParser

    markup = source.markup
    if source.is_markdown:
        markup = MarkdownIt().enable("strikethrough").render(markup)
    page = LexborHTMLParser(markup)
    page.strip_tags(["nav", "footer", "aside", "script", "style", *STRUCK_TAGS])
    for mark in page.css("sup"):
        mark.replace_with("" if mark.text().strip("[] ").isdigit() else mark.text())
    for node in page.css("h1 + *, h2 + *, h3 + *, h4 + *, h5 + *, h6 + *, p + *"):
        lead = node.prev
        while lead and not lead.is_element_node:
            lead = lead.prev
        while node.tag == "div" and (inner := next(node.iter(), None)):
            node = inner
        if lead and node.tag in ("ul", "ol", "dl"):
            words = _words(lead.text())
            if lead.tag != "p" or words.endswith(":"):
                entries = (child for child in node.iter() if child.tag in ("li", "dt"))
                yield words, [_words(entry.text()) for entry in entries]


def _words(text: str) -> str:
    return " ".join(Plain(text).text.split())


def _plain(text: str) -> Iterator[tuple[str, Sequence[str]]]:
    """The short lines after one that ends in a colon."""
    for colon in _LEAD_IN.finditer(text):
        lead = text[max(colon.start() - LONGEST_LEAD, 0) : colon.start() + 1].rpartition("\n")[2]
        lines = takewhile(_goes_on, _LINE.finditer(text, colon.end()))
        yield lead, [line[2].strip() for line in lines]


def _goes_on(line: re.Match[str]) -> bool:
    """Whether a line is another item. With no bullet, "Climate: mild" is a form's field."""
    bullet, text = line[1], line[2].strip()
    is_field = text.endswith(":") or (": " in text and not bullet)
    return not is_field and _is_entry(_GLOSS.split(text)[0])


def _label(lead: str) -> Label | None:
    """The only plural of a heading, or of the last sentence before a list."""
    if (kind := _KINDS_OF.fullmatch(lead.lower())) and lexicon.has(singular(kind[1]), "noun"):
        return Label((), singular(kind[1]), "")
    words = _WORD.findall(lead[-LONGEST_LEAD:].rpartition(". ")[2])
    heads = [
        at
        for at, word in enumerate(map(str.lower, words))
        if word not in FUNCTION_WORDS
        and singular(word) not in (word, *TRANSPARENT)
        and (lexicon.has(singular(word), "noun") or not lexicon.is_common(word))
    ]
    announces = len(words) <= MOST_WORDS or not _ANNOUNCING.isdisjoint(words[-MOST_WORDS:])
    if len(heads) != 1 or not announces or len(words) - heads[0] > 2 * MOST_WORDS:
        return None
    head = words[heads[0]].lower()
    before = words[max(heads[0] - 1, 0) : heads[0]] if len(words) <= MOST_WORDS else []
    before = [word.lower() if lexicon.is_common(word.lower()) else word for word in before]
    kept = tuple(word for word in before if word not in FUNCTION_WORDS | EMPTY_MODIFIERS)
    return Label(kept, singular(head), head, 1.0 if len(words) - heads[0] <= 2 else 0.8)
