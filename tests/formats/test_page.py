from itertools import pairwise

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from gleanery.formats.page import parse_page
from gleanery.formats.source import Refusal

TAGS = ["p", "div", "b", "span", "li", "table", "tr", "td", "pre", "script", "title", "br", "img"]
PARTS = [
    *(f"<{slash}{tag}>" for tag in TAGS for slash in ("", "/")),
    *("<a href='x#y'>", "</a>", "<meta name=k content='v w'>", "<!-- c -->", "&amp;", "&nbsp;"),
    *("Ann", "Zoë 😀", " ", "\n", "\t", "    ", "\xad", "\0", "<"),
]


def parse(markup):
    return parse_page("id", "https://example.edu/lab/", markup)


@seed(1)
@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PARTS), max_size=40).map("".join))
def test_offsets(markup):
    page = parse(markup)
    shown = page.text[: page.visible]
    assert "\n".join(map(page.of, page.lines)) == shown
    assert "".join("".join(map(page.of, page.pieces)).split()) == "".join(shown.split())
    for piece in page.pieces:
        assert piece.element.start <= piece.start < piece.end <= piece.element.end
    for element in page.root.walk():
        full = [child for child in element.children if child.end > child.start]
        assert 0 <= element.start <= element.end <= page.visible
        assert all(element.start <= child.start and child.end <= element.end for child in full)
        assert all(one.end <= other.start for one, other in pairwise(full))
    assert all(page.text.startswith(link.address, link.at) for link in page.links)
    assert all(page.text.startswith(datum.value, datum.at) for datum in page.data)


def test_attributes_follow_the_text_unless_the_page_was_stored_without():
    markup = "<p class=a title=T>x<img src='data:,' data-src=/late/p/1.png alt=A><i class='star 4'>"
    page = parse(markup)
    told = ["T", "A", "https://example.edu/late/p/1.png", "star 4"]
    assert [datum.value for datum in page.attributes] == page.text.split("\n")[1:] == told
    assert parse_page("id", "", markup, "page/2").text == "x"


def test_lines_links_and_data():
    page = parse("<title>Lab</title><base href=/a/><p>Ann <b>Li</b><br><a href=cv>CV</a><td>x")
    assert [(page.of(line), line.continues) for line in page.lines] == [
        ("Ann Li", False),
        ("CVx", True),
    ]
    assert (page.title, page.links[0].address) == ("Lab", "https://example.edu/a/cv")


@pytest.mark.parametrize(
    "markup",
    [
        "<div>" * 1001,
        "<ul><li>" * 500_000,
        "<p>Text" * 10_000 + "<table>" + "<div>" * 500_000,
        "".join(f"<p><font size={n}>x" for n in range(50_000)),
        "<p>" + "".join(f"<font size={n}>" for n in range(300)) + "<p>x" * 500_000,
    ],
    ids=["just over", "lists", "after text", "formatting", "copied formatting"],
)
def test_hostile_nesting_is_refused(markup):
    with pytest.raises(Refusal, match=r"nested|unclosed"):
        parse(markup)


def test_long_and_sloppy_pages_are_read():
    page = parse("<div>" * 900 + "<table>" + "<tr><td><font size=2><b>Ann" * 3000)
    assert len(page.lines) == 3000


def test_a_stored_page_keeps_the_links_of_its_version():
    markup = '<a href="staff\\ann">Ann</a> <a href="zoë?of=O&apos;Hara">Zoë</a>'
    home = "https://example.edu/lab/"
    assert [link.address for link in parse(markup).links] == [
        f"{home}staff/ann",
        f"{home}zoë?of=O'Hara",
    ]
    assert parse_page("id", home, markup, "page/1").links[0].address == f"{home}staff\\ann"
