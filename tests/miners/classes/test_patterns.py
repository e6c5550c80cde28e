import random

import pytest

from gleanery.core.documents import MarkedUp
from gleanery.miners.classes import survey


@pytest.fixture
def read(model):
    def statements(text, markup="", markdown=False):
        readings = survey.read(model, [MarkedUp("d", "", text, markup, markdown)])
        return list(map(survey.unpacked, survey.in_order(readings.values())))

    return statements


def pairs(statements):
    """With each statement's likeliest label."""
    return [
        (s.pattern, " ".join([*s.labels[0].modifiers, s.labels[0].head]), [i.text for i in s.items])
        for s in statements
        if s.labels
    ]


@pytest.mark.parametrize(
    ("text", "pattern", "label", "items"),
    [
        ("We mine metals such as tin, zinc and copper.", "such as", "metal", "tin|zinc|copper"),
        ("We mine such metals as tin and zinc.", "such as", "metal", "tin|zinc"),
        ("We mine soft metals (e.g. tin, zinc).", "such as", "soft metal", "tin|zinc"),
        ("We saw birds, including herons and gulls.", "including", "bird", "herons|gulls"),
        ("Common birds include herons and gulls.", "include", "bird", "herons|gulls"),
        ("We grow oats, barley and other cereals.", "and other", "cereal", "oats|barley"),
        ("We grow cereals, especially barley.", "especially", "cereal", "barley"),
        ("She toured towns like Aldwyck and Fennick.", "like", "town", "Aldwyck|Fennick"),
        ("Aldwyck (pop. 900) is a market town.", "is a", "market town", "Aldwyck"),
        ("Aldwyck is one of the oldest towns.", "is a", "town", "Aldwyck"),
        ("She left Aldwyck, a town in the north.", "apposition", "town", "Aldwyck"),
        ("We met the poet Ada Quill.", "apposition", "poet", "Ada Quill"),
        ('He made films such as "Up the Tarn" and "Ash".', "such as", "film", "Up the Tarn|Ash"),
        ("We saw many other various birds such as gulls.", "such as", "bird", "gulls"),
        ("Exports to countries such as Peru rose.", "such as", "country", "Peru"),
        ("We met poets such as the laureate Ada Quill.", "such as", "poet", "Ada Quill"),
        ("In towns such as Aldwyck, Fennick has shops.", "such as", "town", "Aldwyck"),
    ],
)
def test_each_pattern(read, text, pattern, label, items):
    assert pairs(read(text))[0] == (pattern, label, items.split("|"))


@pytest.mark.parametrize(
    "text",
    [
        "Most farmers like barley.",
        "It is a town.",
        "The result is a metal.",
        "Aldwyck is not a town.",
        "Ada Quill is a member of the council.",
        "In Aldwyck, a bridge fell.",
        "We study problems such as the loss of topsoil.",
    ],
)
def test_what_states_no_pair(read, text):
    assert pairs(read(text)) == []


def test_both_plurals_in_reach_are_candidates(read):
    (statement,) = read("We visited cities in countries such as Peru and Chile.")
    assert [label.head for label in statement.labels] == ["country", "city"]


def test_a_surname_gets_its_full_name(read):
    found = pairs(read("Anna Quill wrote it. Later poets such as Quill and Marsh agreed."))
    assert found == [("such as", "poet", ["Anna Quill", "Marsh"])]


def test_a_list_without_a_label(read):
    (statement,) = read("The road links Aldwyck, Selby Cross and Fennick.")
    assert [item.text for item in statement.items] == ["Aldwyck", "Selby Cross", "Fennick"]
    assert statement.quote == "Aldwyck, Selby Cross and Fennick"


LIST = "Soft Metals\n\ntin\n\nlead: heavy\n\nindium\n\nContact"


@pytest.mark.parametrize(
    "source",
    [
        (LIST, "<h2>Soft Metals</h2>\n<ul><li>tin<li><b>lead</b>: heavy<li>indium</ul><h2>Contact"),
        (LIST, "## Soft Metals\n\n- tin\n- lead: heavy\n- indium\n\n## Contact", True),
        ("Soft metals:\n- tin\n- lead\n- indium\n\nThey all melt in the stove at home.",),
    ],
)
def test_a_list_under_a_heading(read, source):
    assert pairs(read(*source)) == [("headed list", "soft metal", ["tin", "lead", "indium"])]


def test_quotes_stand_at_their_offsets_in_any_text(model):
    pieces = (
        'metals|such as|tin|,|, and|other|Ada Quill|is a|poet|(|)|"|.|\n\n|\n|:|including|like|'
        "é😀|the|of|Tarn|and|'s|e.g.|towns|are|one of|include|-|,  a|St.|\u00a0"
    )
    rng = random.Random(6)
    texts = [" ".join(rng.choices(pieces.split("|"), k=40)).replace(" ,", ",") for _ in range(400)]
    readings = survey.read(model, [MarkedUp(str(n), "", t) for n, t in enumerate(texts)])
    found = list(map(survey.unpacked, survey.in_order(readings.values())))
    assert len(found) > 50
    for each in found:
        assert each.quote
        assert texts[int(each.doc)][each.start : each.start + len(each.quote)] == each.quote


def test_a_long_list_is_quoted_in_pieces(read):
    names = [f"metal{n}" for n in range(100)]
    found = read("Metals:\n" + "\n".join(f"- {name}" for name in names))
    assert [item.text for each in found for item in each.items] == names
    assert max(len(each.quote) for each in found) < 150


@pytest.mark.parametrize(
    "text",
    [
        "Müller & Daughters, Orvexa, Nimbrel and other firms left.",
        "It sold to Müller & Daughters, Orvexa and Nimbrel.",
        "We know firms such as Orvexa, Nimbrel and Müller & Daughters.",
    ],
)
def test_a_name_with_an_ampersand_stays_whole(read, text):
    found = {item.text for statement in read(text) for item in statement.items}
    assert found == {"Müller & Daughters", "Orvexa", "Nimbrel"}
