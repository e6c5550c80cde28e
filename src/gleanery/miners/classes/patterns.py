"""Step 1 of the paper's Figure 2: the Is-A patterns, its two and more."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from gleanery.language.hierarchy import GENDER, is_person_noun, root_of_noun
from gleanery.miners.classes import phrases
from gleanery.miners.classes.cues import is_title
from gleanery.miners.classes.phrases import ARTICLES, FINITE, is_capitalised, is_content, is_plural
from gleanery.miners.classes.statements import Item, Label, Statement
from gleanery.miners.classes.tokens import TOKEN, Window
from gleanery.miners.classes.words import NAMED_WITH_OF, TRANSPARENT, singular

Match = tuple[str, list[Label], list[Item], int, int]
"""The pattern, its labels and items, and its first and end token."""

RIVAL_REACH = 8
"""How many tokens before a cue another plural may stand and still be the label."""
_CUES = {
    "including": "including",
    "especially": "especially",
    "particularly": "especially",
    "notably": "especially",
    "namely": "especially",
    "like": "like",
    "e.g.": "such as",
}


def statements(window: Window, doc: str) -> Iterator[Statement]:
    for at, token in enumerate(window.tokens):
        rule = _RULES.get(token.text) or (_title if token.tag in ("NN", "NNS") else None)
        for pattern, labels, items, first, end in rule(window, at) if rule else ():
            items = _in_full(window, items) if labels and is_person_noun(labels[0].head) else items
            if labels and items:
                start = window[max(first, 0)].start
                quote = window.text[start : window[end - 1].end]
                literal = _literal(window, at, items[0])
                yield Statement(pattern, tuple(labels), tuple(items), doc, start, quote, literal)


def _literal(window: Window, at: int, item: Item) -> str:
    """The label of "C such as I" or "C including I", where "and", a comma or a stop follows."""
    after = at + 1 + (window.words(at, at + 2) == "such as")
    head = at - 1 - (window[at - 1].text == ",")
    if window.words(at, after) not in ("such as", "including") or not is_plural(window[head]):
        return ""
    after += window[after].text == "the"
    end = after + len(TOKEN.findall(item.text))
    if window.words(after, end) != item.text or window[end].text not in ("and", ",", "."):
        return ""
    return window.words(phrases.label_ending(window, head)[1], head + 1).lower()


def _in_full(window: Window, items: list[Item]) -> list[Item]:
    """Replaces each surname by the only full name with it in the text around."""
    around, found = window.around(), []
    for item in (item for item in items if item.text.rstrip(".")[1:]):  # An initial is no name.
        parts = around.split(f" {item.text}") if item.named and " " not in item.text else []
        before = (p.rpartition(" ")[2] for p, rest in pairwise(parts) if not rest[:1].isalpha())
        given = {word for word in before if word in GENDER}
        found.append(item._replace(text=f"{min(given)} {item.text}") if len(given) == 1 else item)
    return found


def _examples(window: Window, at: int) -> Iterator[Match]:
    """Matches "metals such as tin", "such metals as tin" and "metals, especially tin"."""
    word, after = window[at].text, at + 1
    if word == "such" and window[after].text != "as":
        head = next((n for n in range(after, at + 5) if not is_content(window[n + 1])), at)
        if is_plural(window[head]) and window[head + 1].text == "as":
            items, end = phrases.list_at(window, head + 2)
            yield "such as", [phrases.label_ending(window, head)[0]], items, at, end
        return
    if word == "like" and not _is_preposition(window, at):
        return
    after += word == "such"
    after += window[after].text in (",", ":")
    items, end = phrases.list_at(window, after)
    cue = at - (window.word(at - 1) == "most")
    apart = window[cue - 1].text in (",", "(", "—", "–", "-")
    labels, first = _labels_before(window, cue - apart, apart)
    yield _CUES.get(word, "such as"), labels, items, first, end


def _is_preposition(window: Window, at: int) -> bool:
    """The tagger takes "like" for one even in a sentence that has no other verb."""
    whole = window.opens and window.tokens[-1].text == "."
    verb = any(token.tag.startswith(("VB", "MD")) for token in window.tokens)
    return window[at].tag == "IN" and (verb or not whole)


def _labels_before(window: Window, end: int, apart: bool) -> tuple[list[Label], int]:
    """The plurals that a list may attach to, the nearest first."""
    labels: list[Label] = []
    at, first, adjacent, absorbed = end - 1, end, is_plural(window[end - 1]), False
    while at >= max(end - RIVAL_REACH, 0) and window[at].tag not in (*FINITE, ",", ":", "-LRB-"):
        if is_plural(window[at]):
            label, start = phrases.label_ending(window, at)
            if window[at + 1].text == "of" and at + 1 < end:
                label = label._replace(complement=window.words(at + 1, end))
            if not (label.head in TRANSPARENT and label.complement):
                labels.append(label)
                first = start
            at = start
        elif labels and window[at].tag == "NN" and window[at + 1].text in ("and", "or"):
            absorbed = True  # "Meat and vegetables such as beef"
        at -= 1
    if not adjacent:
        # A singular in between may be what is exemplified: "fans of music such as jazz".
        after_name = is_capitalised(window[end - 1])
        return [each._replace(prior=0.7 if after_name else 0.4) for each in labels[:1]], first
    if len(labels) == 1:
        return [labels[0]._replace(prior=0.7 if absorbed else 1.0)], first
    near, far = (0.55, 0.4) if apart else (0.7, 0.3)
    return [each._replace(prior=far if n else near) for n, each in enumerate(labels)], first


def _include(window: Window, at: int) -> Iterator[Match]:
    """Matches "common metals include tin". The label is the subject's head, the farthest plural."""
    if window[at].tag in ("VBP", "VBD"):
        labels, first = _labels_before(window, at, False)
        items, end = phrases.list_at(window, at + 1 + (window[at + 1].text == ":"))
        subject = first <= 2 and window.opens
        yield (
            "include",
            [e._replace(prior=1.0 if subject else 0.6) for e in labels[-1:]],
            items,
            first,
            end,
        )


def _and_other(window: Window, at: int) -> Iterator[Match]:
    link = at - 1 - (window[at - 1].tag == "JJ" or window[at - 1].text == "some")
    head = _head_from(window, at + 1)
    if window[link].text not in ("and", "or") or not is_plural(window[head]):
        return
    if window[head + 1].text == "of" and singular(window.word(head)) in TRANSPARENT:
        head = _head_from(window, head + 2)
        if not is_plural(window[head]):
            return
    items, first = _list_before(window, link - (window[link - 1].text == ","))
    label = phrases.label_ending(window, head)[0]
    # In "the roots of oaks and other parts", the nearest phrase is not the one that is meant.
    doubt = len(items) == 1 and window[first - 1 - (window.word(first - 1) == "the")].text == "of"
    yield "and other", [label._replace(prior=0.7 if doubt else 1.0)], items, first, head + 1


def _list_before(window: Window, end: int) -> tuple[list[Item], int]:
    items: list[Item] = []
    first = end
    while True:
        start = end
        while is_content(window[start - 1]) or is_capitalised(window[start - 1]):
            start -= 1
            start -= window[start - 1].text == "&" and is_capitalised(window[start - 2])
        found = phrases.item_at(window, start) if start < end else None
        if not found or not found.item or found.end != end or (start == 0 and not window.opens):
            break
        before = start - 1 - (window.word(start - 1) in ARTICLES)
        if window[before].text in ("of", "and") and is_capitalised(window[before - 1]):
            break  # Perhaps the end of a longer name.
        if items and (found.item.named != items[0].named or _opens_clause(window, before)):
            break
        items.insert(0, found.item)
        first, end = found.first, before
        if window[before].text != ",":
            break
    return items, first


def _opens_clause(window: Window, at: int) -> bool:
    """Whether a preposition opens its sentence, as in "In Spain, olives and other crops"."""
    return window[at].tag == "IN" and not any(t.tag[:2] == "VB" for t in window.tokens[:at][-12:])


def _head_from(window: Window, at: int) -> int:
    """The last word of the noun phrase that starts here."""
    while is_content(window[at + 1]) or (
        window[at + 1].tag == "VBG" and is_content(window[at + 2])
    ):
        if window[at].tag == "NNS" or (
            window[at].tag == "NN" and window[at + 1].tag != "NN" and window[at + 1].tag != "NNS"
        ):
            break
        at += 1
    return at


def _predicates(window: Window, at: int) -> Iterator[tuple[Label, int]]:
    """The nouns of "an Irish poet, painter and critic", each with its end."""
    while is_content(window[at]) or window[at].tag in ("RB", "VBN", "RBS"):
        head = _head_from(window, at)
        token, after = window[head], window[head + 1]
        if token.tag != "NN" or not token.text.islower() or after.text in ("'s", "’s", "-", ""):
            return
        if after.text == "of":
            kind = _head_from(window, head + 2)
            if (
                token.text in TRANSPARENT
                and window[kind].tag == "NN"
                and window[kind].text.islower()
            ):
                yield phrases.label_ending(window, kind, plural=False)[0], kind + 1
            return
        if after.text in ("and", "or") and _head_from(window, head + 2) > head + 2:
            return  # "A rock and roll band"
        yield phrases.label_ending(window, head, plural=False)[0], head + 1
        at = head + 1 + (after.text == ",")
        at += window[at].text == "and"
        if at == head + 1 or root_of_noun(token.text) != "Person":
            return


def _copula(window: Window, at: int) -> Iterator[Match]:
    """Matches "tin is a metal", "tin is one of the metals" and "oaks are trees"."""
    subject = phrases.item_at(window, 0) if window.opens else None
    if not subject or not subject.item or phrases.past_aside(window, subject.end) != at:
        return
    if subject.first and not subject.item.named:
        return  # "The result is a metal" is about one result.
    items = [subject.item]
    if window[at].text != "are" and window[at + 1].text in ("a", "an"):
        for label, end in _predicates(window, at + 2):
            yield "is a", [label], items, 0, end
    elif window[at].text == "are" or window.words(at + 1, at + 3) == "one of":
        start = at + 1 if window[at].text == "are" else at + 3
        start += window[start].text == "the"
        start += window[start].tag in ("CD", "RBS")
        head = _head_from(window, start)
        if is_content(window[start]) and is_plural(window[head]) and window[head + 1].text != "of":
            yield "is a", [phrases.label_ending(window, head)[0]], items, 0, head + 1


def _apposition(window: Window, at: int) -> Iterator[Match]:
    """Matches "Tarn, a city"."""
    if window[at - 1].text != "," or not is_capitalised(window[at - 2]):
        return
    items, first = _list_before(window, at - 1)
    before = window[first - 1 - (window.word(first - 1) == "the")]
    if len(items) != 1 or before.text in (",", "and"):
        return
    for label, end in _predicates(window, at + 1):
        if window[end].tag not in FINITE:  # "In Tarn, a bridge fell."
            prior = 0.6 if before.tag == "IN" else 1.0
            yield "apposition", [label._replace(prior=prior)], items, first, end


def _title(window: Window, at: int) -> Iterator[Match]:
    """Matches "the poet Ada Quill", "the poets Quill and Marsh" and "the city of Tarn"."""
    word, plural = window[at].text, window[at].tag == "NNS"
    if not word.islower() or not is_title(noun := singular(word)):
        return
    label, first = phrases.label_ending(window, at, plural)
    root, start, prior = root_of_noun(noun), at + 1, 1.0
    if window[start].text == "of" and noun in NAMED_WITH_OF and window.word(first - 1) == "the":
        start, prior = start + 1, 0.8
    elif root != "Person" and window[start].text not in '"“':
        prior = 0.75
    if window[start].text.islower():
        return
    items, end = phrases.list_at(window, start) if plural else ([], start)
    found = None if plural or window.word(start) in ARTICLES else phrases.item_at(window, start)
    whole = found and window[found.end].text not in ("'s", "’s", "")
    if found and found.item and whole and window[found.end - 1].tag != "JJ":
        items, end = [found.item], found.end
    if len(items) > plural and all(item.named for item in items):
        # "In the village Quill built a mill" has no apposition.
        loose = window[end].tag in FINITE and _opens_clause(window, first - 2)
        if not loose:
            yield "apposition", [label._replace(prior=prior)], items, first, end


_RULES: dict[str, Callable[[Window, int], Iterator[Match]]] = {
    **dict.fromkeys(["such", *_CUES], _examples),
    **dict.fromkeys(["include", "included"], _include),
    **dict.fromkeys(["is", "was", "are"], _copula),
    **dict.fromkeys(["a", "an"], _apposition),
    "other": _and_other,
}
