"""Candidates from invented queries and sentences, and the similarity that ranks them."""

import random

import numpy as np
import pytest
from scipy.spatial.distance import jensenshannon

from gleanery.core.documents import Document
from gleanery.miners.classes.attributes.candidates import Sighting, remainders
from gleanery.miners.classes.attributes.frames import Frames
from gleanery.miners.classes.attributes.instances import Instances
from gleanery.miners.classes.attributes.mentions import named
from gleanery.miners.classes.attributes.reference import likeness
from gleanery.miners.classes.attributes.signatures import Signatures

INSTANCES = Instances(
    {
        "countries": [["Elvia"], ["East Elvia"], ["São Borvia"]],
        "animals": [["marmot"]],
        "poets": [["Ada Quill"]],
        "languages": [["French"]],
    }
)


def described(sightings):
    return [(INSTANCES.keys[seen.instance], seen.phrase, seen.template) for seen in sightings]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("What is the capital of East Elvia?", [("east elvia", "capital", "what is the A of X")]),
        ("marmots life span", [("marmot", "life span", "X A")]),
        ("sao borvia's current flag", [("sao borvia", "flag", "X s A")]),
        ("elvia cost of living", [("elvia", "cost of living", "X A")]),
        ("elvia", []),
        ("cheap elvia flights", []),
        ("elvia 2024", []),
    ],
)
def test_remainders(query, expected):
    assert described(remainders([(query, 1)], INSTANCES)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The capital of East Elvia is Ost.", [("east elvia", "capital", "the A of X is N")]),
        ("We saw São Borvia\u2019s central bank.", [("sao borvia", "central bank", "X's A")]),
        ("Elvia's economy grew.", [("elvia", "economy", "X's A")]),
        ("Elvia's state parks are big.", [("elvia", "state parks", "X's A is V")]),
        ("Elvia's navy parks the boats.", [("elvia", "navy", "X's A")]),
        ("The marmots' diet is plain.", [("marmot", "diet", "X's A is V")]),
        ("It fled. Enemies of marmots include owls.", [("marmot", "enemies", "A of X is V")]),
        ("Elvia has a population of 900.", [("elvia", "population", "X has an A of0")]),
        ("We like the country's flag.", [("country", "flag", "X's A")]),
        ("Elvia grew. Its navy did not.", [("elvia", "navy", "its A")]),
        ("We met Ada Quill. Ms Quill sold her house.", [("ada quill", "house", "its A")]),
        ("So said Elvia coach Bo Tarn.", [("elvia", "coach", "X A N")]),
        ("So said the French coach Bo Tarn.", []),
        ("Ada Quill saw the mill and its wheel.", []),
        ("The price of marmot fur rose.", []),
        ("The head of Elvia Airways left.", []),
        ("They live in the northern part of Elvia.", []),
        ("The cast of Marmot is large.", []),
        ("Its capital is Ost.", []),
    ],
)
def test_frames(text, expected):
    assert described(Frames(Document("d", text), INSTANCES.numbers)) == expected


@pytest.mark.parametrize(
    ("text", "phrase", "value"),
    [
        ("Port Ost is the capital of Elvia.", "capital", "Port Ost"),
        ("In Ost, the army of Elvia rests.", "army", None),
        ("The area of Elvia is about 1,200.5 km, or so.", "area", "about 1,200.5 km"),
        ('Ada Quill\'s poem "On the Tarn" sold.', "poem", "On the Tarn"),
        ("The fall of Elvia was expected.", "fall", None),
        ("Ada Quill was born on 3 May 1901 in Ost.", "birth date", "3 May 1901"),
        ("We saw the founder of Elvia. Elvia was founded by Bo Tarn.", "founder", "Bo Tarn"),
        ("We saw the flag of Elvia. Elvia is served by Tarn Rail.", "flag", None),
    ],
)
def test_the_place_of_a_value(text, phrase, value):
    *_, seen = named(list(Frames(Document("d", text), INSTANCES.numbers)))
    assert (seen.phrase, seen.value and seen.value.quote) == (phrase, value)


def test_an_attribute_is_read_without_its_marks():
    text = "<p>The cli\xadmate[2] of Elvia is mild.</p>"
    (seen,) = Frames(Document("d", text), INSTANCES.numbers)
    assert seen.phrase == "climate" and "cli\xadmate[2] of Elvia" in seen.evidence.quote


def test_a_document_is_about_its_title():
    document = Document("d", "Its capital is Ost. The climate is mild.", "Elvia (country)")
    assert described(Frames(document, INSTANCES.numbers)) == [
        ("elvia", "capital", "its A is N"),
        ("elvia", "climate", "A is V"),
    ]


@pytest.mark.parametrize("seed", range(10))
def test_a_quote_holds_its_attribute_at_its_offsets(seed):
    chance = random.Random(seed)
    parts = [
        *("the flag of", "The", "Elvia", "Elvia's", "São Borvia\u2019s", "marmots'", "of", "Its"),
        *("the country's", "diet", "has a size of", "is", "own", "😀", "İ", ".", "\n", "", "-"),
    ]
    text = " ".join(chance.choices(parts, k=2000))
    found = list(Frames(Document("d", text, "Elvia"), INSTANCES.numbers))
    assert found
    for seen in found:
        assert text[seen.evidence.start : seen.evidence.end] == seen.evidence.quote
        assert seen.phrase in seen.evidence.quote.lower()
        assert not seen.value or text[seen.value.start : seen.value.end] == seen.value.quote


def test_likeness_is_jensen_shannon_over_all_templates():
    chance = np.random.default_rng(0)
    counts, reference = chance.integers(0, 3, (4, 9)), np.pad(chance.dirichlet(np.ones(5)), (0, 4))
    counts[0] += 1
    seen = [
        Sighting(0, "abcd"[a], str(t), 1) for (a, t), n in np.ndenumerate(counts) for _ in range(n)
    ]
    expected = [1 - jensenshannon(own, reference, base=2) ** 2 for own in counts]
    assert likeness(Signatures(seen, {}), reference, 4) == pytest.approx(expected)
