import pytest

from gleanery.language.values import find_values, resolve_date


def read(sentence):
    return [
        (sentence[found.start : found.end], *found.value.values())
        for found in find_values(sentence)
    ]


@pytest.mark.parametrize(
    ("words", "amount", "unit"),
    [
        ("14 feet 6 inches", 14.5, "foot"),
        ("6 feet, 3 inches", 6.25, "foot"),
        ("5 ft 4 in", 5.3333, "foot"),
        ("5 lb 3 oz", 5.1875, "pound"),
        ("7 pounds 8 ounces", 7.5, "pound"),
        ("2 hours 30 minutes", 2.5, "hour"),
        ("1 hour, 30 minutes and 36 seconds", 1.51, "hour"),
        ("two years and six months", 2.5, "year"),
        ("2 years 3 months old", 2.25, "year"),
        ("R450 million", 450_000_000, "ZAR"),
        ("R12,500", 12_500, "ZAR"),
        ("$5 million Canadian", 5_000_000, "CAD"),
    ],
)
def test_one_value_in_several_parts(words, amount, unit):
    assert read(f"It was {words}.") == [(words, amount, unit)]


@pytest.mark.parametrize(
    ("sentence", "texts"),
    [
        ("Terms of 2 years and 18 months.", ["2 years", "18 months"]),
        ("It fell 9 feet 3 in a row.", ["9 feet"]),
        ("A $5 million Canadian contract.", ["$5 million"]),
        ("The R101 flew.", []),
    ],
)
def test_neighbours_that_are_no_part(sentence, texts):
    assert [text for text, *_ in read(sentence)] == texts


def test_a_year_of_two_digits():
    assert resolve_date("May '98", "2024-03-06") == "1998-05"
