"""Where and when the subject was born and died."""

import re
from collections.abc import Iterator

from gleanery.language import clauses
from gleanery.language.hierarchy import root_of_noun
from gleanery.language.values import find_values
from gleanery.miners.relations.seeds import ownership
from gleanery.miners.relations.seeds.scan import REACH, Name, SentenceScan
from gleanery.miners.relations.seeds.seed import FAIR, LIKELY, SURE, Seed
from gleanery.miners.relations.seeds.vocabulary import KIN, WORDS

_BRACKETS = re.compile(r"\((?:[^()]|\([^()]{0,80}\)){4,300}+\)")
_TURN = re.compile(r"\s[-–—]+\s|(?<=\d)[-–—]+|[–—]|\b(?:died|d\.)\s")
_BORN = re.compile(r"\b(?:born|b\.)\s")
_YEAR = re.compile(r"\b(?:AD )?\d{3,4}(?: ?(?:BCE?|AD|CE))?\b|\b\d{1,2} (?:BCE?|AD|CE)\b")
_OTHER_DATES = re.compile(r"\b(?:r\.|fl\.|reigned|ruled|active|flourished|baptised|baptized)")
_IN = ("in", "at", "near")


def find(scan: SentenceScan) -> Iterator[Seed]:
    yield from _lifespan(scan)
    for at, token in enumerate(scan.tokens):
        word = scan.word(at)
        if word == "born" and ownership.does(scan, token):
            yield from _circumstances(scan, at, "birth", "born", SURE)
        elif token.is_verb and _is_dying(scan, at) and ownership.does(scan, token):
            yield from _circumstances(scan, at, "death", word, LIKELY)
        elif word in ("birth", "death") and ownership.is_subject(
            scan, ownership.owner(scan, token)
        ):
            yield from _circumstances(scan, at, word, word, FAIR)


def _is_dying(scan: SentenceScan, at: int) -> bool:
    verb = scan[at]
    if verb.lemma in WORDS["killing"]:
        return clauses.is_passive(verb)
    return bool({verb.lemma, f"{verb.lemma} {scan.word(at + 1)}"} & WORDS["dying"])


def _lifespan(scan: SentenceScan) -> Iterator[Seed]:
    """The brackets after the subject's name at the start: "(1823, Tarn – 7 May 1913)"."""
    text = scan.sentence.cased
    if not scan.opens or not (brackets := _life_brackets(scan)):
        return
    start, end = brackets.start() + 1, brackets.end() - 1
    first = _YEAR.search(text, start, end)
    turn = _TURN.search(text, first.end(), end) if first else None
    if not (turn or _BORN.search(text, start, end)):
        if died := _TURN.search(text, start, end):
            yield from _half(scan, died.end(), end, "death")
        return
    assert first
    start = max(start, text.rfind(";", start, first.start()) + 1)
    yield from _half(scan, start, turn.start() if turn else end, "birth")
    if turn:
        stop = text.find(";", turn.end(), end)
        yield from _half(scan, turn.end(), end if stop < 0 else stop, "death")


def _life_brackets(scan: SentenceScan) -> re.Match[str] | None:
    text = scan.sentence.cased
    named = next((t for t in scan.tokens[:REACH] if scan.biography.is_subject(t)), None)
    if not named or named.tag.startswith("PRP"):
        return None
    for brackets in _BRACKETS.finditer(text):
        between = (t for t in scan.tokens if named.end <= t.start < brackets.start())
        if any(t.lemma in KIN or t.text in ("was", "is") for t in between):
            return None
        dated = _YEAR.search(brackets[0]) and not _OTHER_DATES.search(brackets[0][:12])
        if brackets.start() >= named.end and dated:
            return brackets
    return None


def _half(scan: SentenceScan, start: int, end: int, event: str) -> Iterator[Seed]:
    text = scan.sentence.cased
    dates = [
        (start + found.start, start + found.end)
        for found in find_values(text[start:end])
        if found.type == "Date"
    ] or [year.span() for year in _YEAR.finditer(text, start, end)]
    if not dates:
        return
    pattern = "(birth – death)"
    yield Seed(*scan.sentence.source(*dates[0]), f"{event}_date", pattern, SURE)
    for at, token in enumerate(scan.tokens):
        if dates[0][1] <= token.start < end and scan.word(at) in WORDS["renaming"]:
            return
        if start <= token.start and token.end <= end and _is_place(scan, at):
            leads = scan.word(at - 1) in _IN or token.start >= dates[0][1]
            if leads or (scan.root(at) == "Place" and scan.word(at + 1) == ","):
                inside = [name for name in _address(scan, at) if scan[name.last].end <= end]
                yield from _places(scan, inside, f"{event}_place", pattern, LIKELY)
                return


def _circumstances(
    scan: SentenceScan, verb: int, event: str, word: str, sure: float
) -> Iterator[Seed]:
    dated, done = False, verb
    for at in scan.onward(verb, 2 * REACH):
        token, before = scan[at], scan.word(at - 1)
        if at <= done:
            continue
        if _ends_clause(scan, at, verb):
            break
        if scan.is_date(at) and not dated and (at == verb + 1 or before in ("in", "on", ",")):
            if _YEAR.search(token.text) or before == "on":
                dated = True
                yield _date(scan, at, f"{event}_date", f"{word} on", sure)
        elif _is_place(scan, at) and (link := _preposition(scan, at)):
            names = _address(scan, at)
            done = names[-1].last
            yield from _places(scan, names, f"{event}_place", f"{word} {link}", min(sure, LIKELY))
    fronted = scan[verb].object_of("on", "in") if scan[verb].is_verb and not dated else None
    if fronted and scan.place[fronted] < verb and scan.is_date(scan.place[fronted]):
        yield _date(scan, scan.place[fronted], f"{event}_date", f"{word} on", LIKELY)


def _date(scan: SentenceScan, at: int, relation: str, pattern: str, confidence: float) -> Seed:
    return Seed(*scan.sentence.source(scan[at].start, scan[at].end), relation, pattern, confidence)


def _ends_clause(scan: SentenceScan, at: int, verb: int) -> bool:
    token, word = scan[at], scan.word(at)
    if token.is_verb:
        return token.dep != "amod" and word != "aged" and at != verb + 2
    if word == "," and not scan[verb].is_verb:
        return True
    if token.dep in ("nsubj", "nsubjpass") and token.head and token.head.start > token.start:
        return not _is_place(scan, at) or scan.root(at) != "Place"
    kin = token.lemma in KIN or token.lemma == "family"
    return (
        (kin and scan.word(at + 1) in ("of", "from"))
        or (word == "to" and scan[at + 1].name is not None)
        or (word == "and" and at > verb + 1 and not scan[at + 1].is_noun)
        or token.tag in ("WDT", "WP", "WRB")
        or word in ("after", "before", "while", "but", "–", "—", "since", "until")
    )


def _is_place(scan: SentenceScan, at: int) -> bool:
    if not scan.is_name(at) or scan.biography.is_subject(scan[at]):
        return False
    return scan.root(at) in ("Place", "Facility", None) or scan[at].guessed


def _preposition(scan: SentenceScan, at: int) -> str | None:
    """The "in" of "in Tarn", "in upstate Tarn" and "in the small town of Tarn"."""
    before = at - 1
    if scan.word(before) == "of":
        noun = scan[before - 1].lemma
        if noun not in WORDS["localities"] and root_of_noun(noun) != "Place":
            return None
        before = ownership.phrase_start(scan, before - 1) - 1
    elif scan.modifies(scan.name_at(at)) and scan[at + 1].lemma not in WORDS["localities"]:
        return None
    while scan[before].tag in ("DT", "JJ", "HYPH") and at - before < REACH:
        before -= 1
    sure = scan.root(at) in ("Place", "Facility") or scan.word(at - 1) != "the"
    return scan.word(before) if scan.word(before) in _IN and sure else None


def _address(scan: SentenceScan, at: int) -> list[Name]:
    """A place and the wider ones after it: "Tarn, Westmark"."""
    names = [scan.name_at(at)]
    while scan.word(comma := names[-1].last + 1) == "," and _is_place(scan, comma + 1):
        following = scan.name_at(comma + 1)
        acts = scan[following.last + 1].tag in ("VBD", "VBZ") and scan.root(comma + 1) != "Place"
        if acts or scan.modifies(following):
            break
        names.append(following)
    return names


def _places(
    scan: SentenceScan, names: list[Name], relation: str, pattern: str, confidence: float
) -> Iterator[Seed]:
    """The seeds for an address: one, unless links tell its parts apart."""
    if names and not any(scan.biography.link_of(scan.sentence, scan[n.first]) for n in names):
        names = [Name(names[0].first, names[-1].last)]
    return (scan.seed(name, relation, pattern, confidence) for name in names)
