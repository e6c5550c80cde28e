"""Gives our parsers damaged input, and looks for crashes, wrong offsets and super-linear time.

Each case is a few invented samples, cut, shuffled and mixed with awkward characters. Case N of a
parser is always the same text. tests/test_fuzz.py runs the first cases.
Example: python benchmarks/fuzz.py --seconds 40 --growth 20
"""

import argparse
import json
import random
import re
import signal
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date
from html import escape
from itertools import count
from typing import NamedTuple

from gleanery.core.errors import UsageError
from gleanery.core.latex import plain_text
from gleanery.formats import dates
from gleanery.formats.page import parse_page
from gleanery.language import casing, companies, names, person_names, sentences, terms
from gleanery.language.simplify import Simplified
from gleanery.language.values import find_values, read_number, resolve_date
from gleanery.miners.events import query
from gleanery.miners.papers.authors import several
from gleanery.miners.papers.entries import Listing
from gleanery.web.libraries import authors

AWKWARD = [
    *"\0\t\n\r\x0b\x1c\x85\xa0\xad\u0301\u200b\u200d\u2028\u202e\ufeff\ufffd",
    *"İıßſǅﬁΣÅ²½٣３Ⅷ〇東א🌊.,;:!?-–—/\\'’\"“”()[]{}<>&*%$#@^_|~+=",
    *("", " ", "  ", "\n\n", "0", "00", "0000", "9999", "1e9", "9" * 30, "A", "a", "A.", "and"),
]
STRETCH = 8
"""A repeated piece of text is timed at two lengths, one so many times the other."""
MOST_GROWTH = 3
"""How many times more a character may cost in the long text than in the short. Quadratic is 8."""
TIMINGS = 2
"""Loading a word list or collecting garbage can slow one."""
TICK_SECONDS = 0.004
"""While a timer runs, the processor's clock may be this coarse."""
MOST_SECONDS = 3
"""Of CPU for one case."""


def in_order(spans: Iterable[tuple[int, int]], text: str) -> None:
    """Each is inside the text, has no space at its ends and follows the one before."""
    at = 0
    for start, end in spans:
        assert at <= start < end <= len(text), (start, end)
        assert text[start:end] == text[start:end].strip(), (start, end)
        at = end


def is_date(iso: str | None) -> None:
    if iso is not None:
        assert re.fullmatch(r"\d{4}(-\d\d){0,2}", iso, re.ASCII), iso
        date.fromisoformat(f"{iso}-01-01"[:10])


def check_money(text: str) -> None:
    found = find_values(text)
    in_order(((each.start, each.end) for each in found), text)
    json.dumps([read_number(text), *(each.value for each in found)], allow_nan=False)
    moved = [(each.start - 4, each.end - 4) for each in find_values(f"İ🌊; {text}")]
    assert moved == [(each.start, each.end) for each in found], moved


def check_dates(text: str) -> None:
    phrases = [text[each.start : each.end] for each in find_values(text) if each.type == "Date"]
    for phrase in (text, *phrases):
        for written in (None, "2024-02-29", "1987", "0001-01-01", "9999-12-31"):
            is_date(resolve_date(phrase, written, future=len(text) % 2 == 0))
    for iso in (
        *dates.possible_dates(text),
        dates.date_on_line(text, True),
        dates.date_in_name(text),
    ):
        is_date(iso)


def check_names(text: str) -> None:
    line = " ".join(text.split())[: person_names.LONGEST]
    if found := person_names.leading(line):
        assert 0 <= found.start < found.end <= found.stop <= len(line)
        assert found.name.fits(found.name) and 0 <= found.name.likeness <= 1
    person_names.parse(text)
    for name in authors.split_authors(text):
        authors.could_be(authors.in_order(name), name)
    names.parts(line)
    names.shortens(line[:12], line)


def check_citations(text: str) -> None:
    page = parse_page("", "https://example.org/", f"<h1>Publications</h1><p>{escape(text)}")
    for citation in Listing(page).citations:
        places = (author.evidence[0] for author in citation.authors)
        in_order(((place.start, place.end) for place in places), page.text)
        assert all(each.text for values in citation.fields.values() for each in values)
    several(text)
    plain_text(text)


def check_queries(text: str) -> None:
    with suppress(UsageError):
        found = terms.split_terms(text)
        assert all(term and term == term.strip() for term in found)
        pattern = terms.pattern(word for term in found for word in terms.spellings(term))
        in_order((match.span() for match in pattern.finditer(text)), text)
        assert all(map(pattern.search, found)), "a term does not find itself"
        query.parse(text)


def check_sentences(text: str) -> None:
    spans = sentences.split(text)
    in_order(spans, text)
    assert "".join("".join(text[a:b] for a, b in spans).split()) == "".join(text.split())
    spellings = casing.spellings(text)
    for start, end in spans:
        assert end - start <= sentences.LONGEST_SENTENCE
        cased = casing.restore(sentences.without_noise(text[start:end]), lambda: spellings)
        assert len(cased) == end - start, cased
        in_order(companies.find(cased), cased)
        plain = Simplified(cased, headline=not start)
        for at, character in enumerate(plain.text):
            first, last, edit = plain.source(at, at + 1)
            assert edit or cased[first:last] == character, at


class Target(NamedTuple):
    check: Callable[[str], None]
    samples: str
    """Parted by " | "."""
    longest: int = 12_000
    """How many characters a piece is repeated to."""


TARGETS = {
    "money": Target(
        check_money,
        "paid $2.5bn | 12.2 mln dlrs | Rs 40 crore | 1.234,50 EUR | 75 cts a share | US$5-10 "
        "million | between £3m and £4m a year | $1.13bn (£600m) | two hundred and six "
        "thousand euros | 17-1/2 pct | an undisclosed sum | tens of millions of yen | 2 500 "
        "000 tonnes | -5°C | aged 18 to 24 | a 34-year-old | one and a half billion dollars |"
        " 18 dlrs each | .5 per cent",
    ),
    "dates": Target(
        check_dates,
        "last Tuesday | 15 June 1987 | Mar. 5th, 2024 | three years ago | the first quarter "
        "of 1986 | 3/4/1987 | 2024-03-05T23:30:00-08:00 | next week | mid-1980s | fiscal "
        "1986/87 | 3 p.m. | Tue, 05 Mar 2024 10:00:00 GMT | 1709632800 | 45356 | Published: "
        "5-Mar-24 | yesterday | the end of this month | 29 February | 44 BC | June 3-5 | in "
        "two days | 20240305 | 03/2024",
    ),
    "names": Target(
        check_names,
        "Prof. Dr. Ada van Quill, PhD | Quill, A. B. | QUILL Ada | Quill AB | J.-T. Reed Jr. "
        '| García Soria, José | Ada "Red" O\'Marsh | Md. al-Tarbet | Na LI | Dipl.-Ing. (FH) '
        "Åse Øyen | Quill, A., & Tarbet, O. et al. | de la Reed T; Mei Zhen 0001 | MCQUILL "
        "III, M.D. | 't Reed",
    ),
    "citations": Target(
        check_citations,
        "[3] A. Quill and T. Reed. Sand vs. gravel. In B. Finch, editor, Proc. of SHORE'99, "
        "pp. 1-9, 1999. | van Quill, A. B., & Zhen, X. (2021a). Do dunes sing? Estuaries, "
        "12(3), 45–67. | “Wet sand”, with Tom Reed, Tech. Report 7, May 2003 | Quill AB, Reed"
        " T, et al. Kelp. J Sand. 2004;5:1. doi:10.5555/x1 | (with M. Zhen) Sorting shells "
        "[pdf] arXiv:2101.00001 | {\\\"O}yen and \\emph{Reed}: $\\frac{a}{b}$ ``tides''",
    ),
    "queries": Target(
        check_queries,
        'acquire merger | "data breach" | lay off, fire | AT&T buys | covid-19 | NEAR(a b) OR'
        " NOT c* | “take over” bank | Société Générale fined | step-down; resignations | "
        "title:x | the of",
        terms.LONGEST_QUERY - 200,
    ),
    "sentences": Target(
        check_sentences,
        "Alder Mining Corp. <ALDR.L> bought Birch & Co., Inc. for $5 mln. | Mr. Quill left "
        'the U.S. It rained. | TARN, May 3 (Wire) - "Why?" she asked. | MILL TO SHUT IN TARN'
        "\n\n | - One\n- Two | Bank of Tarn Ltd (NYSE: BT) rose [12]. | Mill Shuts For Good TARN"
        " — The mill shut.",
    ),
}


def case(name: str, number: int) -> str:
    chance = random.Random(f"{name} {number}")
    samples = TARGETS[name].samples.split(" | ")
    every = re.findall(r"\w+|\W", " ".join(samples))
    pieces = re.findall(r"\w+|\W", " ".join(chance.choices(samples, k=chance.choice((1, 1, 2, 4)))))
    for _ in range(chance.randint(1, 6)):
        start = chance.randint(0, len(pieces))
        end = start + chance.choice((0, 0, 1, 1, 2, 5, 50))
        cut = pieces[start:end]
        pieces[start:end] = chance.choice(
            [
                [],
                [chance.choice(AWKWARD)],
                [chance.choice(AWKWARD)],
                chance.choices(every, k=chance.randint(1, 4)),
                cut * chance.randint(2, 4),
                [piece.upper() for piece in cut],
                [piece[: len(piece) // 2] for piece in cut],
            ]
        )
    return "".join(pieces)


def growth(name: str, number: int) -> tuple[float, str]:
    """How much dearer a character gets as a piece of the case is repeated, and where that is."""
    text, chance = case(name, number), random.Random(number)
    at = chance.randint(0, len(text))
    piece = text[at : at + chance.choice((1, 1, 2, 3, 5, 9, 20, 80))] or " "

    def seconds(length: int) -> float:
        started = time.process_time()
        TARGETS[name].check(text[:at] + piece * (length // len(piece)) + text[at:])
        return time.process_time() - started

    short, long = seconds(TARGETS[name].longest // STRETCH), seconds(TARGETS[name].longest)
    ratio = long / max(short, TICK_SECONDS) / STRETCH
    return ratio, f"{text[:at]!r} + {piece!r} * n + {text[at:]!r} ({long:.2f} s)"


def run(name: str, seconds: float, timed: bool) -> int:
    """Prints the first of each kind of fault, and returns the number of faults."""
    stop, faults, seen = time.process_time() + seconds, 0, set()
    for number in count():
        if time.process_time() > stop:
            break
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        try:
            if not timed:
                TARGETS[name].check(case(name, number))
            elif all((found := growth(name, number))[0] > MOST_GROWTH for _ in range(TIMINGS)):
                faults += 1
                print(f"  case {number} grows {found[0]:.1f} times: {found[1]}")
        except Exception as error:
            faults += 1
            place = traceback.extract_tb(error.__traceback__)[-2:]
            if (where := " ".join(f"{each.name}:{each.lineno}" for each in place)) not in seen:
                seen.add(where)
                print(f"  case {number}, {where}: {error!r:.100} on {case(name, number)!r}")
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{name}: {number:,} {'timed ' * timed}cases, {faults} faults", flush=True)
    return faults


def give_up(*_: object) -> None:
    raise TimeoutError


def main() -> None:
    signal.signal(signal.SIGPROF, give_up)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parsers", nargs="*", default=list(TARGETS), help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=40, help="of CPU for each parser's cases")
    parser.add_argument("--growth", type=float, default=20, help="seconds for its timed cases")
    args = parser.parse_args()
    faults = sum(
        run(name, args.seconds, timed=False) + run(name, args.growth, timed=True)
        for name in args.parsers
    )
    raise SystemExit(bool(faults))


if __name__ == "__main__":
    main()
