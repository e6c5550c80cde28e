"""Invented pages whose own references teach how the others are written."""

import pytest

OWNER = "<title>Ada van Quill</title><h1>Ada van Quill</h1>"
ESSAYS = [
    "Wellen zählen. Zur Geschichte der Gezeitentafel",
    "Der Strand als Archiv",
    "Muscheln und ihre Sammler",
    "Ebbe, Flut und andere Ausreden",
    "Greta Holms »Nordlicht«",
    "Tobias Renner: »Salz, später«",
    "Dünenkunde",
]
CHAPTER = (
    "<h4>{}</h4><p>In: <i>Küste und Kultur</i><br>Hg. von Lena Harms und Ole Petersen"
    "<br>Kiel: Möwe 20{:02}, S. 11-30.</p>"
)


def test_a_heading_is_a_whole_title_and_editors_are_no_authors(mine):
    titles = [f"{ESSAYS[0]} (mit Tom Reed)", *ESSAYS[1:]]
    items = "".join(CHAPTER.format(title, 20 - at) for at, title in enumerate(titles))
    found = mine(f"{OWNER}<h3>Aufsätze</h3>{items}").records
    assert [record["title"] for record in found] == ESSAYS
    assert [record["authors"] for record in found[:2]] == [
        "Ada van Quill; Tom Reed",
        "Ada van Quill",
    ]
    assert {(record["venue"], record["pages"]) for record in found} == {
        ("Küste und Kultur", "11-30")
    }


def test_a_page_does_not_unlearn_a_field_that_its_examples_lack(mine):
    item = "<li><a href=x>{}</a>{}. <i>Shore Studies</i> 17: 55–80. 2019."
    titles = ["Vague Tides", "Against Dredging", "A puzzle about sand"]
    items = "".join(item.format(title, "") for title in titles)
    items += item.format("What Is It to Know a Beach?", " (with Hannah Reed)")
    found = mine(f"{OWNER}<h2>Papers</h2><ul>{items}</ul>").records[-1]
    assert (found["authors"], found["venue"]) == ("Ada van Quill; Hannah Reed", "Shore Studies")


def test_a_heading_among_those_of_sections_is_no_title(mine):
    page = """<h2>Ouvrages</h2><p>A. van Quill, <i>Sociologie des plages</i>, Brest, Sterne, 2020.
        <h2>Articles dans des revues à comité de lecture</h2>
        <p><i>Revue des dunes</i>, 2019<h2>Chapitres</h2>"""
    assert mine(f"<h1>Publications</h1>{page}").titles == ["Sociologie des plages"]


def test_working_papers_stand_as_the_published_ones_do(mine):
    home = "<h1>Ada van Quill</h1><p>I study ports."
    research = """<h2>Publications</h2>
        <p><a href=1>Canals, Locks, and Wages</a> with Tom Reed and Mei Zhen;
        <em>Journal of Port Economics</em> (2023)
        <p><a href=2>The Price of Pilotage</a><br>with Bo Ma; <em>Journal of Shipping</em> (2019)
        <h2>Working Papers</h2>
        <p><a href=3.pdf>Do Tariffs Reach the Quay?</a><br>with Sofia Marsh
        <p><a href=4.pdf>Dredging and Local Employment</a>"""
    found = mine({"": home, "research": research}).records
    assert {record["title"]: record["authors"] for record in found} == {
        "Canals, Locks, and Wages": "Ada van Quill; Tom Reed; Mei Zhen",
        "The Price of Pilotage": "Bo Ma; Ada van Quill",
        "Do Tariffs Reach the Quay?": "Sofia Marsh; Ada van Quill",
        "Dredging and Local Employment": "Ada van Quill",
    }


@pytest.mark.parametrize(
    "line",
    [
        "Sequence IDs 1AAB, 1AAC",
        "Supervisor: Tom Reed",
        "<a href=x>Abstract</a> | <a href=x>Cite this</a> | <a href=x>Share</a>",
        "Dunes move when the wind is strong (Finch et al., 1988), and we ask how far they go.",
    ],
)
def test_a_line_below_a_reference_is_no_paper_and_no_venue(mine, line):
    cited = "<p>van Quill, A. & Reed, T. ({}) {}, eShore. 12, e0300-21.<br>{}</p>"
    titles = ["Counting gulls from a moving ferry", "Salt tolerance of two marsh grasses"]
    items = "".join(cited.format(2021 - at, title, line) for at, title in enumerate(titles))
    found = mine(f"<h1>Publications</h1>{items}").records
    assert [(record["title"], record["venue"]) for record in found] == [
        (t, "eShore") for t in titles
    ]


@pytest.mark.parametrize(
    "item",
    [
        "<h4>{}</h4><p>Seminar im Modul 4, M. A. Küstenkunde, Universität Ostsand, WS 2018</p>",
        "<p>2012-2016 Research Fellow, {}, University of Tern</p>",
        "<p>Reviewer, Journal of Shores, 2019</p>",
    ],
)
def test_courses_and_posts_are_no_papers(mine, item):
    assert mine(OWNER + "".join(map(item.format, ESSAYS[:4]))).titles == []


def test_bibtex_below_each_reference_gives_no_more_papers(mine):
    item = """<li>A. van Quill and T. Reed. <b>{0}</b>. Journal of Shores, 2021.<pre>@article{{q{1},
author = {{van Quill, Ada and Reed, Tom}},
title = {{{0}}},
journal = {{Journal of Shores}},
year = 2021
}}</pre>"""
    titles = ["Counting gulls from a ferry", "Salt in marsh grasses", "Why dunes sing at night"]
    found = mine("<h1>Publications</h1>" + "".join(map(item.format, titles, range(3))))
    assert found.titles == titles
