from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.language.values import find_values, resolve_date

WEDNESDAY = "1987-06-17"


@pytest.mark.parametrize(
    ("text", "past", "future"),
    [
        ("Tuesday", "1987-06-16", "1987-06-23"),
        ("on Wednesday", "1987-06-17", "1987-06-17"),
        ("March 16", "1987-03-16", "1988-03-16"),
        ("Feb. 17", "1987-02-17", "1988-02-17"),
        ("the 3rd of May", "1987-05-03", "1988-05-03"),
        ("in June", "1987-06", "1987-06"),
        ("November", "1986-11", "1987-11"),
        ("the first quarter", "1987", None),
    ],
)
def test_the_clause_picks_the_direction(text, past, future):
    assert resolve_date(text, WEDNESDAY) == past
    assert resolve_date(text, WEDNESDAY, future=True) == future


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("last Wednesday", "1987-06-10"),
        ("next Monday", "1987-06-22"),
        ("Friday last week", "1987-06-12"),
        ("YESTERDAY", "1987-06-16"),
        ("last\nnight", "1987-06-16"),
        ("this morning", "1987-06-17"),
        ("two days ago", "1987-06-15"),
        ("eight months ago", "1986-10"),
        ("a year ago", "1986"),
        ("last week", "1987-06"),
        ("last month", "1987-05"),
        ("next year", "1988"),
        ("last November", "1986-11"),
        ("last June", "1986-06"),
        ("March last year", "1986-03"),
        ("April one, 1985", "1985-04-01"),
        ("26-FEB-87", "1987-02-26"),
        ("March 3-5, 1986", "1986-03"),
        ("two days later", None),
        ("a few days ago", None),
        ("1980s", None),
        ("February 30", None),
        ("soon", None),
    ],
)
def test_against_the_document(text, expected):
    assert resolve_date(text, WEDNESDAY) == expected
    assert resolve_date(text, f"{WEDNESDAY}T09:00:00Z", future=True) == expected


@pytest.mark.parametrize(
    ("text", "written", "expected"),
    [
        ("june 15,1987", None, "1987-06-15"),
        ("late 1986", None, "1986"),
        ("6/15/1987", None, "1987-06-15"),
        ("15.6.1987", None, "1987-06-15"),
        ("3/4/1987", None, None),
        ("today", None, None),
        ("15 June", None, None),
        ("today", "not a date", None),
        ("last year", "1987", "1986"),
        ("last month", "1987", None),
        ("last month", "1987-01", "1986-12"),
        ("March 16", "1987-06", "1987-03-16"),
        ("yesterday", "1987-06", None),
        ("last week", "1987-07-08", "1987"),
        ("last week", "1987-01-07", None),
    ],
)
def test_only_what_is_known(text, written, expected):
    assert resolve_date(text, written) == expected


@settings(derandomize=True, deadline=None)
@given(
    st.dates(date(1900, 1, 1), date(2099, 12, 31)),
    st.sampled_from(["%Y-%m-%d", "%B %d, %Y", "%d %b %Y", "%A, %d %B %Y"]),
)
def test_full_dates_round_trip(day, layout):
    sentence = f"It opened on {day.strftime(layout)} in Leeds."
    (value,) = find_values(sentence)
    assert resolve_date(sentence[value.start : value.end], None) == day.isoformat()
