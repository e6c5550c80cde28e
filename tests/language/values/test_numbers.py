import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.language.values import read_number


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("0", 0),
        ("2,500", 2500),
        ("1.234,50", 1234.5),
        ("1.234.567", 1234567),
        ("12,5", 12.5),
        ("1,50,000", 150000),
        ("2 500 000", 2500000),
        (".75", 0.75),
        ("-4", -4),
        ("17-1/2", 17.5),
        ("3½", 3.5),
        ("3.5 mln", 3500000),
        ("1.1bn", 1100000000),
        ("40k", 40000),
        ("Twenty-Five", 25),
        ("a dozen", 12),
        ("half a dozen", 6),
        ("two and a half million", 2500000),
        ("one point two five billion", 1250000000),
        ("a hundred and six", 106),
        ("two million three hundred and ten thousand and one", 2310001),
        ("a quarter of a million", 250000),
    ],
)
def test_reads_a_number(text, expected):
    number = read_number(text)
    assert number == expected
    assert type(number) is type(expected)


@pytest.mark.parametrize(
    "text", ["", "a", "dozens", "several million", "5 cats", "one two", "1.2.3", "1/0", "9" * 500]
)
def test_anything_else_is_none(text):
    assert read_number(text) is None


@settings(derandomize=True, deadline=None)
@given(st.integers(-(10**18), 10**18))
def test_integers_round_trip(number):
    assert read_number(str(number)) == read_number(f"{number:,}") == number
