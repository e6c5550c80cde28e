import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gleanery.language.values import find_values, read_number, resolve_date

quick = settings(derandomize=True, deadline=None, max_examples=200)


def found(sentence):
    return [(sentence[f.start : f.end], f.type, f.value) for f in find_values(sentence)]


def assert_found(phrase, kind, value):
    """The phrase is the one value of a sentence, also in capitals and across lines."""
    for text in (phrase, phrase.upper(), phrase.replace(" ", "\n  ")):
        assert found(f"Alder put it at about {text}, she said.") == [(text, kind, value)]


@pytest.mark.parametrize(
    ("phrase", "amount", "currency"),
    [
        ("€2.5bn", 2500000000, "EUR"),
        ("$1.13bn (£600m)", 1130000000, "USD"),
        ("£600m", 600000000, "GBP"),
        ("US$5 million", 5000000, "USD"),
        ("C$40M", 40000000, "CAD"),
        ("C$4 million dollars", 4000000, "CAD"),
        ("$4 million CAD", 4000000, "CAD"),
        ("12.2 mln dlrs", 12200000, "USD"),
        ("50 mln Canadian dlrs", 50000000, "CAD"),
        ("8 mln U.S. dlrs", 8000000, "USD"),
        ("1.2 billion Belgian francs", 1200000000, "BEF"),
        ("90 francs", 90, None),
        ("five mln stg", 5000000, "GBP"),
        ("Rs 40 crore", 400000000, "INR"),
        ("1.234,50 EUR", 1234.5, "EUR"),
        ("USD 3m", 3000000, "USD"),
        ("7m euros ($9m; £5m)", 7000000, "EUR"),
        ("two million dollars", 2000000, "USD"),
        ("half a million pounds", 500000, "GBP"),
        ("75 cts", 0.75, "USD"),
        ("50p", 0.5, "GBP"),
        ("$5-million", 5000000, "USD"),
        ("3 billion won", 3000000000, "KRW"),
        ("2000 dollars", 2000, "USD"),
        ("$5-10 million", None, "USD"),
        ("$5 million to $8 million", None, "USD"),
        ("40 to 50 mln dlrs", None, "USD"),
        ("tens of millions of euros", None, "EUR"),
        ("several hundred dollars", None, "USD"),
    ],
)
def test_money(phrase, amount, currency):
    assert_found(phrase, "Money", {"amount": amount, "currency": currency})


@pytest.mark.parametrize(
    ("phrase", "amount", "per"),
    [
        ("90.25 dlrs a share", 90.25, "share"),
        ("$12 per share", 12, "share"),
        ("$12-a-share", 12, "share"),
        ("25 dlrs in cash per share", 25, "share"),
        ("17-1/2 dlrs per common share", 17.5, "share"),
        ("$9 for each Birch share", 9, "share"),
        ("$40 (£21) a barrel", 40, "barrel"),
        ("$3m a year", 3000000, "year"),
        ("18 dlrs each", 18, "each"),
        ("20 to 22 dlrs a share", None, "share"),
    ],
)
def test_unit_price(phrase, amount, per):
    assert_found(phrase, "UnitPrice", {"amount": amount, "currency": "USD", "per": per})


def test_each_is_per_share_after_shares():
    assert find_values("It bought 900 shares at 18 dlrs each.")[0].value["per"] == "share"


@pytest.mark.parametrize(
    ("phrase", "kind", "amount", "unit"),
    [
        ("4.5%", "Percent", 4.5, "%"),
        ("ten per cent", "Percent", 10, "%"),
        ("6-6.5 pct", "Percent", None, "%"),
        ("aged 34", "Age", 34, "year"),
        ("aged 18 to 24", "Age", None, "year"),
        ("34-year-old", "Age", 34, "year"),
        ("six months old", "Age", 6, "month"),
        ("18-month", "Period", 18, "month"),
        ("two and a half years", "Period", 2.5, "year"),
        ("a year and a half", "Period", 1.5, "year"),
        ("half an hour", "Period", 0.5, "hour"),
        ("12 kilometers", "Length", 12, "kilometre"),
        ("900 sq ft", "Area", 900, "square foot"),
        ("2m barrels", "Volume", 2000000, "barrel"),
        ("50,000 tonnes", "Weight", 50000, "tonne"),
        ("70 miles an hour", "Speed", 70, "mile per hour"),
        ("-5°C", "Temperature", -5, "degree Celsius"),
        ("30 kWh", "Energy", 30, "kilowatt hour"),
        ("600-megawatt", "Power", 600, "megawatt"),
        ("60GB", "DataSize", 60, "gigabyte"),
        ("5 mg/kg", "Dose", 5, "milligram per kilogram"),
    ],
)
def test_quantity(phrase, kind, amount, unit):
    assert_found(phrase, kind, {"amount": amount, "unit": unit})


@pytest.mark.parametrize(
    "phrase",
    [
        "last Tuesday",
        "june 15,1987",
        "15 June",
        "Feb. 17",
        "Sept. 3, 2001",
        "3rd of May",
        "Monday, 4 March",
        "late 1986",
        "last November",
        "three years ago",
        "a week ago",
        "this morning",
        "1987-06-15",
        "15/6/1987",
        "second quarter of 1987",
    ],
)
def test_date(phrase):
    assert_found(phrase, "Date", None)


@pytest.mark.parametrize("phrase", ["3 p.m.", "10:30", "0930 GMT", "noon", "five o'clock"])
def test_time(phrase):
    assert_found(phrase, "Time", None)


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("It is a 4.23 billion dlr deal.", {"4.23 billion dlr": "Money"}),
        ("It went for an undisclosed sum.", {"undisclosed sum": "Money"}),
        ("She paid a $5 fee.", {"$5": "Money"}),
        ("It made $5m a year ago.", {"$5m": "Money", "a year ago": "Date"}),
        ("It rose from $5 to $8.", {"$5": "Money", "$8": "Money"}),
        ("They paid $5 to 10 helpers.", {"$5": "Money"}),
        ("It costs between 5 and 8 mln dlrs.", {"5 and 8 mln dlrs": "Money"}),
        ("They found 40 pounds of flour.", {"40 pounds": "Weight"}),
        ("The calf weighed 90 pounds.", {"90 pounds": "Weight"}),
        ("The wall is 5m high.", {"5m": "Length"}),
        ("In June 20 pct left.", {"June": "Date", "20 pct": "Percent"}),
        ("In June 20 million voted.", {"June": "Date"}),
        ("It grew in 1986 to 5 mln dlrs.", {"1986": "Date", "5 mln dlrs": "Money"}),
        ("The 1987 season began in May.", {"1987": "Date", "May": "Date"}),
        ("On June one the mill shut.", {"June one": "Date"}),
        ("In June one mill shut.", {"June": "Date"}),
        ("IT MAY OPEN IN MARCH.", {"MARCH": "Date"}),
        ("İİİ paid €4.", {"€4": "Money"}),
    ],
)
def test_context_decides(sentence, expected):
    assert {text: kind for text, kind, _ in found(sentence)} == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "",
        "They may march as the sun sets, and he sat down.",
        "ABOUT 15 MAY HAVE JOINED THE MARCH.",
        "This may upset Anna May and June Holt.",
        "The mill hired 2000 workers and sold 1500 looms.",
        "Two won medals and three real problems remain.",
        "He scored two second-half goals with 5m people watching.",
        "They meet twice a year to test 5G on the A320.",
        "It holds an undisclosed amount of land.",
        "With Ada Noon, sales passed the two million mark.",
        "She reads the Sunday Times.",
    ],
)
def test_no_value(sentence):
    assert found(sentence) == []


PIECES = [
    *["$", "€", "£", "US", "(", ")", "-", "/", ".", ",", "%", "½", " ", " ", " ", "\n", "İ", "²"],
    *["0", "1", "5", "15", "000", "1987", "2.5", "a", "and", "half", "to", "of", "in", "per", "m"],
    *["two", "hundred", "million", "several", "dlrs", "cts", "pounds", "share", "each", "point"],
    *["years", "old", "ago", "aged", "May", "Feb", "last", "Tuesday", "pm", "between", "minus"],
]
texts = st.one_of(
    st.text(),
    st.lists(st.sampled_from(PIECES), max_size=25).map("".join),
    st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join),
)


@quick
@given(texts)
def test_spans_are_ordered_and_clean(text):
    read_number(text)
    resolve_date(text, "1987-06-15")
    position = 0
    for value in find_values(text):
        assert position <= value.start < value.end <= len(text)
        span = text[value.start : value.end]
        assert span == span.strip()
        resolve_date(span, "1987-06-15")
        position = value.end


@quick
@given(st.integers(0, 10**6))
def test_money_is_exact(hundredths):
    (value,) = find_values(f"It cost ${hundredths // 100:,}.{hundredths % 100:02} million.")
    assert value.value == {"amount": hundredths * 10**4, "currency": "USD"}


@pytest.mark.parametrize("piece", ["1", "1,", "1 ", "$1 (", "one million ", "tens of ", "may \n"])
def test_long_repetitive_input_is_quick(piece):
    started = time.process_time()
    find_values(piece * 5000)
    assert time.process_time() - started < 2
