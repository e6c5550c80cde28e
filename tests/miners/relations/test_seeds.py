"""The seed patterns, on invented people and with the real parser."""

import random
from itertools import pairwise

import pytest

from gleanery.compute.pool import Pool
from gleanery.core.documents import Document
from gleanery.core.protocols import quiet
from gleanery.language.analyser import Analyser, Text
from gleanery.language.hierarchy import Hierarchy
from gleanery.language.parser import Parser
from gleanery.miners.relations import biography, seeds, subjects
from gleanery.store import database
from gleanery.store.parses import StoredParses

STATED = {
    "Martha Quill (3 May 1823 – 7 June 1913) was a chemist.": (
        "birth_date: 3 May 1823; death_date: 7 June 1913"
    ),
    "Martha Quill (born July 16, 1947 as JoAnne Byron, married name Tarnwick) is a chemist.": (
        "birth_date: July 16, 1947"
    ),
    "Martha Quill (1823–1913) was a chemist.": "birth_date: 1823; death_date: 1913",
    "Martha Quill (born May 3, 1963 in Leeds, England) is a chemist.": (
        "birth_date: May 3, 1963; birth_place: Leeds, England"
    ),
    "Quill was born in Leeds on 3 May 1823 to John Quill and Mary Marsh.": (
        "birth_place: Leeds; birth_date: 3 May 1823; father: John Quill; mother: Mary Marsh"
    ),
    "Born in the small town of Tarnwick, she studied law at Alder University.": (
        "birth_place: Tarnwick; education: Alder University"
    ),
    "She died of a fever in Lisbon in 1913 and was buried in Leeds.": (
        "death_place: Lisbon; death_date: 1913"
    ),
    "The daughter of Henry Quill, Jr., she was educated at Tarn College.": (
        "father: Henry Quill, Jr.; education: Tarn College"
    ),
    "Her mother, Alice Quill, was a weaver. Her father was Henry Quill.": (
        "mother: Alice Quill; father: Henry Quill"
    ),
    "Quill had two brothers, Peter and Thomas, and a sister, Jane.": (
        "brother: Peter; brother: Thomas; sister: Jane"
    ),
    "In 1850 she married the painter George Marsh. They had three children: Edward (born 1851), "
    "Anne and Zorvath.": "husband: George Marsh; son: Edward; daughter: Anne; child: Zorvath",
    "She married Zorvath Marsh in 1850.": "spouse: Zorvath Marsh",
    "She married Alice Marsh in 2015.": "wife: Alice Marsh",
    "She was a niece of Robert Marsh and a cousin of Jane Marsh.": (
        "uncle: Robert Marsh; cousin: Jane Marsh"
    ),
    "Her grandfather, William Marsh, was a sailor.": "grandfather: William Marsh",
    "She received a doctorate in chemistry from Alder University in 1850.": (
        "education: Alder University"
    ),
    "She worked for Alder Mining Corp until 1860.": "employer: Alder Mining Corp",
    "In 1870 she became president of Alder Mining Corp.": (
        "position: president; employer: Alder Mining Corp"
    ),
    "Martha Quill is Professor of Physics at Tarnside University.": (
        "position: Professor of Physics; employer: Tarnside University"
    ),
    "She was elected Mayor of Leeds in 1880.": "position: Mayor of Leeds",
    "She played for the Tarn Rowing Club.": "member_of: Tarn Rowing Club",
}
UNSTATED = [
    "She never played for the Tarn Rowing Club.",
    "She planned to study at Alder University.",
    "She hoped to marry George Marsh.",
    "She did not attend Alder University.",
    "She was going to study at Alder University.",
    "It is a myth that she was born in Paris.",
    "She was falsely reported to have died in Rome.",
    "She almost married George Marsh.",
    "She was not a member of the Tarn Chemical Society.",
    "She declined a position at Alder University.",
    "She received an honorary degree from Alder University.",
    "She read a book about Alder Mining Corp.",
    "If she had won, she would have become Mayor of Leeds.",
    "Her father was born in Leeds and worked for Alder Mining Corp.",
    "Alice Marsh told her sister Jane about it.",
    "She met Alice Marsh, the daughter of Henry Marsh.",
    "After the death of her father, Quill moved to Leeds.",
    "Her great-grandfather, William Marsh, was a sailor.",
    "Her brother-in-law, William Marsh, was a sailor.",
    "She is called the mother of modern chemistry.",
    "Her parents married in 1820. They had two sons, Peter and Thomas, by 1822.",
]


@pytest.fixture(scope="module")
def find(model, tmp_path_factory):
    with database.connect(tmp_path_factory.mktemp("seeds") / "kb.db", create=True) as db:
        analyser = Analyser(None, Parser(model, StoredParses(db), Pool(1), quiet), Hierarchy())

        def find(words, links=()):
            spans = [
                {"start": words.index(name), "end": words.index(name) + len(name), "entity": name}
                for name in links
            ]
            text = Text(Document("quill", words, "Martha Quill", fields={"links": spans}))
            analyser.parse(((text, n) for n in range(text.body, len(text.spans))), "")
            subject = subjects.Subject("Martha Quill", "female")
            return seeds.find(biography.of(text, subject, analyser.types))

        yield find


def listing(text, found):
    return "; ".join(f"{seed.relation}: {text[seed.start : seed.end]}" for seed in found)


@pytest.mark.parametrize("text", STATED)
def test_stated_relations(find, text):
    assert listing(text, find(text)) == STATED[text]


@pytest.mark.parametrize("text", UNSTATED)
def test_what_is_denied_planned_or_anothers_gives_nothing(find, text):
    assert listing(text, find(text)) == ""


def test_a_heading_costs_no_dates(find):
    text = "Martha Quill\n\nMartha Quill (1931–2009) was a botanist."
    assert listing(text, find(text)) == "birth_date: 1931; death_date: 2009"


def test_a_seed_takes_its_links_offsets(find):
    text = "Quill was born in Leeds, England, the daughter of Sir Henry Quill."
    found = find(text, ["Leeds", "England", "Sir Henry Quill"])
    assert (
        listing(text, found) == "birth_place: Leeds; birth_place: England; father: Sir Henry Quill"
    )


def test_a_seed_names_its_pattern(find):
    [seed] = find("She graduated from Alder University.")
    assert seed.pattern == "graduated from X"


def test_seeds_of_jumbled_text_are_in_order_and_apart(find):
    pick, count = random.Random(0), 0
    words = " ".join([*STATED, *UNSTATED]).split()
    for _ in range(100):
        starts = [pick.randrange(len(words)) for _ in range(5)]
        text = " ".join(word for at in starts for word in words[at : at + pick.randint(1, 9)])
        found = find(text, pick.sample(text.split(), 2))
        count += len(found)
        assert all(0 <= seed.start < seed.end <= len(text) for seed in found)
        assert all(0 < seed.confidence < 1 and seed.pattern for seed in found)
        assert all(first.end <= second.start for first, second in pairwise(found))
    assert count > 20
