"""What is done to a sentence before the parser sees it."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.language import casing, companies
from gleanery.language.simplify import Simplified

PIECES = ["Alder Mining Corp", " <ALDR.L>", " bought ", "12.2 mln dlrs", "\n", "İß", "🙂", " THE "]
SENTENCES = st.lists(st.sampled_from(PIECES), max_size=12).map("".join)


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        ("Yesterday Alder and Birch Co. said so.", ["Alder and Birch Co."]),
        ("Norway's Tarn Shipping A/S bought Elm, Inc.", ["Tarn Shipping A/S", "Elm, Inc"]),
        ("The company said so.", []),
    ],
)
def test_a_company_is_found_by_its_legal_form(sentence, names):
    assert [sentence[start:end] for start, end in companies.find(sentence)] == names


def test_capitals_take_the_spellings_of_their_document():
    known = casing.spellings("Shares of McQuill rose after it said it would buy NTX.")
    assert casing.restore("MCQUILL TO BUY NTX", lambda: known) == "McQuill to buy NTX"


def test_the_parser_gets_plain_stand_ins():
    sentence = "TARN (Wire) - Alder Mining Corp <ALDR.L> paid\n12.2 mln dlrs."
    assert Simplified(sentence, headline=False).text == "Boeing paid $50."


@settings(derandomize=True, deadline=None)
@given(SENTENCES)
def test_restoring_the_case_moves_nothing(sentence):
    assert len(casing.restore(sentence.upper(), dict)) == len(sentence.upper())


@settings(derandomize=True, deadline=None)
@given(SENTENCES, st.booleans())
def test_each_character_leads_back_to_the_real_sentence(sentence, headline):
    plain = Simplified(sentence, headline)
    for letter in re.finditer(r"\S", plain.text):
        start, end, edit = plain.source(*letter.span())
        assert letter[0] in (edit.text if edit else sentence[start:end])
