"""What a site's structure shows, in any language. Every site and person here is invented."""

import pytest

BOARD = {
    "Tuomas Häkkilä": "puheenjohtaja",
    "Päivi Rautakoski": "sihteeri",
    "Sirpa Kettula": "rahastonhoitaja",
    "Jukka Niemistö": "hallituksen jäsen",
}
LAB = {"Marta Quillon": "Professor", "Owen McAlder": "Postdoc", "Anna Pell": "Technician"}
GUESTS = {
    "Helen Rowstead": "University of Wend",
    "Peter Elmbury": "Larrow College",
    "Alice Wickshaw": "Ormsey Institute",
    "Simon Tarnleigh": "Alder Inc",
}
CARD = "<div><img src=a.png><h4>{0}</h4><p>{1}</p></div>"


def each(template, rows):
    return "".join(template.format(*row) for row in rows.items())


def posts(found):
    return {name: person.position for name, person in found.items()}


TEAM = f"<h1>People</h1>{each(CARD, LAB)}"


@pytest.mark.parametrize(
    "entry",
    [
        "<div><p>{1}</p><p class=n>{0}</p></div>",
        "<p>{1}</p><p><b>{0}</b></p><p>040 123 4567</p>",
        "<h3>{1}</h3><p>{0}<br>Rantatie 4</p>",
        "<p>{1}: {0}</p>",
        "<p>{0} - <b>{1}</b></p>",
        "<p><b>{1}</b> | {0}</p>",
        "<p><span>{1}</span><span>{0}</span></p>",
        "<table><tr><td>{0}<td>Tampere<td class=role>{1}</table>",
    ],
)
def test_the_words_beside_each_name_are_the_position(people, entry):
    assert posts(people(f"<h1>Team</h1>{each(entry, BOARD)}")) == BOARD


@pytest.mark.parametrize(
    "beside", ["Coastal ecology", "University of Wend", "<a href=/x>Lisää</a>"]
)
def test_a_subject_an_employer_or_a_link_is_no_position(people, beside):
    found = people(f"<h1>Team</h1>{each(CARD, dict.fromkeys(BOARD, beside))}")
    assert posts(found) == dict.fromkeys(BOARD)


def test_an_entry_outranks_its_heading_but_a_topic_does_not(people):
    own = LAB | {"Laura Castellane": "Bosun"}
    page = f"<h2>Researchers</h2>{each(CARD, own)}<h2>Students</h2>"
    page += each("<li>{0}, rannikko</li>", BOARD)
    assert posts(people(page)) == own | dict.fromkeys(BOARD, "Student")


def test_a_word_before_several_names_is_no_part_of_them(people):
    page = "<h1>Members</h1>" + each("<p>Kmdr {0}</p>", LAB)
    assert posts(people(page)) == dict.fromkeys(LAB, "Kmdr")


def test_a_roster_needs_no_word_that_is_known(people):
    pages = {"": "<a href=/hallitus>Hallitus</a>", "hallitus": each(CARD, BOARD)}
    assert posts(people(pages)) == BOARD
    assert people(pages | {"hallitus": each("<p>{0}, Tampere</p>", BOARD)}) == {}


def test_a_plain_list_counts_only_if_the_site_has_no_likelier_one(people):
    pages = {"": "<a href=/x>Hallitus</a>", "x": each("<p>{0}, {1}</p>", BOARD)}
    assert posts(people(pages)) == BOARD
    assert set(people(pages | {"people": TEAM})) == set(LAB)


def test_a_page_that_members_fill_speaks_for_its_other_entries(people):
    page = f"{each(CARD, LAB)}<h2>Clerk</h2><p>Alice Wickshaw<br>Tel. +1 202 555 0100</p>"
    assert set(people({"": "<a href=/x>Council</a>", "x": page})) == {*LAB, "Alice Wickshaw"}


def test_the_name_of_the_site_is_nobody(people):
    page = f"<header>Helen Rowstead<p>Tel. +1 202 555 0100</p></header><main>{TEAM}</main>"
    pages = {"": "<title>Friends of Helen Rowstead</title>", "team": page}
    assert set(people(pages)) == set(LAB)


def test_names_on_two_lines_do_not_overlap(people):
    rows = {"Anna<br>Martin": "Kokki", "Peter<br>Thomas": "Vahti", "Laura<br>James": "Opas"}
    cards = each("<div><h4>{0}</h4><div>{1}</div></div>", rows)
    assert set(people(f"<h1>Team</h1>{cards}")) == {"Anna Martin", "Peter Thomas", "Laura James"}


def test_an_odd_name_in_a_uniform_list_is_a_name(people):
    odd = dict.fromkeys([*GUESTS, "Misty Pond", "Thandeka"], "Technician")
    found = people(TEAM + each(CARD, odd | {"Open Position": "Postdoc"}))
    assert posts(found) == LAB | odd


def test_two_seeds_bring_a_list_that_nothing_else_speaks_for(people):
    names = [
        f"{a} {b}" for a in ("Oruvan", "Telmira", "Quovek") for b in ("Zhandu", "Ibrekt", "Ulmaz")
    ]
    page = "<h2>Väki</h2>" + each("<li>{0}</li>", dict.fromkeys(names))
    assert people(page) == {}
    assert set(people(page, staff=names[:2])) == set(names)


@pytest.mark.parametrize(
    "other",
    [
        "<h2>Master students</h2>" + each("<li>{0} (2019). A model of sand in creeks.", GUESTS),
        "<h2>Instructors</h2>" + each("<div><h4>{0}</h4><p>Professor, {1}</p></div>", GUESTS),
        each("<div><i>12.03.2023</i><h4>{0}, Professor, visits us</h4></div>", GUESTS),
        each("<div class=testimonial><h4>{0}</h4><p>Manager</p></div>", GUESTS),
    ],
)
def test_authors_speakers_and_people_in_the_news_are_no_members(people, other):
    assert set(people({"people": TEAM, "x": other})) == set(LAB)


def test_theses_on_the_staff_page_need_a_heading_for_alumni(people):
    theses = each("<li>{0} (2019), <i>A model of sand in tidal creeks</i>", GUESTS)
    assert set(people(f"{TEAM}<h2>Valmistuneet työt</h2>{theses}")) == set(LAB)
    assert set(people(f"{TEAM}<h2>Former students</h2>{theses}")) == {*LAB, *GUESTS}


def test_a_building_in_an_address_is_nobody(people):
    address = "<p>Department of Tides<br>Thomas Morgan Hall<br>Tel. +1 202 555 0100</p>"
    assert set(people(TEAM + address)) == set(LAB)


def test_a_site_about_one_person_has_one_member_unless_it_has_a_group_page(people):
    pages = {
        "": "<title>Päivi Rautakoski</title><h1>Päivi Rautakoski</h1><p>valokuvaaja</p>",
        "cv": "<h2>Research Assistant</h2>" + each("<li>Prof. {0}", GUESTS),
    }
    assert posts(people(pages)) == {"Päivi Rautakoski": "valokuvaaja"}
    assert set(people(pages | {"group": TEAM})) == {"Päivi Rautakoski", *LAB}


@pytest.mark.parametrize(
    "control",
    [
        "<ul><li>All<li>Staff<li>Alumni</ul>",
        "<div><h5><a href=#>Current</a></h5><h5><a href=#>Alumni</a></h5></div>",
        "<div><label><input type=checkbox>Alumni</label></div>",
        "<div><h2>Alumni</h2><p>Stay in touch.</p><a href=/join>Join</a></div>",
    ],
)
def test_a_filter_or_a_box_makes_no_alumni(people, control):
    found = people(f"<h1>People</h1>{control}<div>{each(CARD, LAB)}</div>")
    assert [person.status for person in found.values()] == ["current"] * 3


def test_a_tab_heads_its_pane(people):
    tabs = "<ul><li><a href=#a>Alumni</a><li><a href=#b>Postdocs</a></ul>"
    panes = f"<div id=a>{each('<h4>{0}</h4>', GUESTS)}</div><div id=b>{each('<h4>{0}</h4>', LAB)}"
    found = people(f"<h1>People</h1>{tabs}{panes}")
    told = [(person.position, person.status) for person in found.values()]
    assert told == [("Postdoc", "current")] * 3 + [(None, "alumni")] * 4


def test_a_line_that_looks_like_a_heading_ends_the_alumni(people):
    page = f"<p><b>Alumni</b></p>{each('<li>{0}</li>', GUESTS)}<p><b>At sea</b></p>"
    found = people(f"<h1>People</h1>{page}{each('<li>{0}</li>', LAB)}")
    assert {name for name, person in found.items() if person.status == "current"} == set(LAB)
