"""Wrappers, and which lists are the staff's. Every site and person here is invented."""

import random

import pytest

SEEDS = ["Marta Quillon", "Owen McAlder", "Laura Castellane", "Peter Tiedeken"]
RARE = ["Xiuqo Vrandel", "Ngozichi Oyelaran"]
"""Nothing but their place shows that these are names."""
ALL = [*SEEDS[:2], RARE[0], *SEEDS[2:], RARE[1]]


def each(template, names=ALL):
    return "".join(template.format(name, *name.split()) for name in names)


LAYOUTS = {
    "list": f"<ul>{each('<li>{0}</li>')}</ul>",
    "numbered lines": f"<p>{each('1. {0} (2019)<br>')}</p>",
    "table": f"<table>{each('<tr><td>Room 4</td><td>{0}</td><td>Soft Coasts</td></tr>')}</table>",
    "surname first": f"<ul>{each('<li>{2}, {1}</li>')}</ul>",
    "two columns for a name": f"<table>{each('<tr><td>{2}</td><td>{1}</td></tr>')}</table>",
    "cards": each("<div><img src=a.png><h4>{0}</h4><p>Sand Transport</p></div>"),
    "flat paragraphs": each("<p>{0}</p><p>Field Technician</p><p>Interests: sand</p>"),
    "glued tags": each("<p><b>{0}</b><i>Sand Transport</i></p>"),
    "definitions": f"<dl>{each('<dt>{0}</dt><dd>Works on dunes.</dd>')}</dl>",
    "preformatted": f"<pre>{each('{0}     room 12' + chr(10))}</pre>",
    "biographies": each("<p>{0} is a technician who likes sand.</p>"),
    "beside a menu": "<ul><li>Read More<li>Our Story<li>Tools<li>Jobs</ul>"
    f"<div class=x><ul>{each('<li>{0}')}</ul></div>",
    "supervisors in cards": each("<div><h4>{0}</h4><p>with</p><p>Helena Brandvold</p></div>"),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_seeds_give_the_rest_of_their_list(people, layout):
    assert set(people(f"<h1>Our team</h1>{LAYOUTS[layout]}")) == set(ALL)


def test_without_wrappers_only_the_seeds_are_found(people):
    assert set(people(f"<h1>Our team</h1>{LAYOUTS['list']}", without=["wrappers"])) == set(SEEDS)


def test_a_rule_is_readable_and_names_its_page(harvest):
    steps = harvest(f"<h1>Staff</h1>{LAYOUTS['table']}").report["steps"]
    assert [rule for step in steps for rule in step["rules"]] == [
        "https://lab.example.edu/x: a name starts each line of tbody > tr > td, in column 2"
    ]


def test_a_wrong_seed_makes_no_rule(people):
    places = "<h2>Sites</h2><ol><li>Victoria Park<li>Ormsey Vlats<li>Open Sea<li>Old Harbour</ol>"
    assert set(people(f"<h1>Staff</h1>{LAYOUTS['list']}{places}")) == set(ALL)


def test_a_run_of_names_counts_under_its_label(people):
    page = f"<p>Students: {', '.join(SEEDS[:2])} and {RARE[0]}</p><p>{', '.join(SEEDS[2:])}</p>"
    assert set(people(page)) == {*SEEDS[:2], RARE[0]}


@pytest.mark.parametrize(
    "heading",
    ["Collaborators", "Invited speakers", "Program Committee Members", "Frequent Co-authors"],
)
def test_outsiders_are_no_members(people, heading):
    guests = each("<li>{0}, Professor</li>", ["Helena Brandvold", "Jonas Verrin", "Anna Pell"])
    page = f"<h1>People</h1><h2>Staff</h2>{LAYOUTS['list']}<h2>{heading}</h2><ul>{guests}</ul>"
    assert set(people(page)) == set(ALL)


def test_navigation_is_no_list_of_people(people):
    menu = each("<li><a href=/{1}>{0}</a></li>", ["Anna Pell", "Maria Sands", "David Verrin"])
    assert set(people(f"<h1>People</h1><nav><ul>{menu}</ul></nav>{LAYOUTS['cards']}")) == set(ALL)


def test_a_list_with_no_heading_needs_positions_or_local_addresses(people):
    assert set(people(each("<p>{0}, Lecturer</p>"))) == set(ALL)
    assert set(people(each("<p><a href=mailto:{1}@example.edu>{0}</a></p>"))) == set(ALL)
    assert people(each("<p><a href=mailto:{1}@example.com>{0}</a></p>")) == {}


def test_personal_pages_list_students_but_not_clubs(people):
    assert set(people({"~ada/group.html": f"<h2>My students</h2>{LAYOUTS['list']}"})) == set(ALL)
    assert people({"~ada/choir.html": f"<h2>Choir members</h2>{LAYOUTS['list']}"}) == {}


def test_a_director_needs_no_list(people):
    page = "<h2>Director</h2><div><h3>Prof. Helena Brandvold</h3></div>"
    page += f"<h2>Staff</h2>{LAYOUTS['list']}"
    assert people(page)["Helena Brandvold"].position == "Director"


@pytest.mark.parametrize(
    "alumni",
    [
        "<h2>Alumni</h2>{}",
        "<p><b>Former members</b></p>{}",
        "<h2>Where are they now?</h2>{}",
        "<div id=alumni>{}</div>",
        "<h2>Past</h2><h3>Students</h3>{}",
    ],
)
def test_alumni_are_told_from_current_members(people, alumni):
    tabs = "<p><a href=#alumni>Alumni</a></p>"
    now, then = (f"<ul>{each('<li>{0}', names)}</ul>" for names in (ALL[:3], [*ALL[3:], ALL[0]]))
    found = people(f"<h1>Members and alumni</h1>{tabs}{now}{alumni.format(then)}")
    assert [found[name].status for name in ALL] == ["current"] * 3 + ["alumni"] * 3


def test_a_staff_list_seeds_names_that_look_like_words(people, harvest):
    page = "<h1>Crew</h1><ul><li>Stormy Weather<li>Sunny Meadow<li>Xiuqo Vrandel</ul>"
    staff = ["Weather, Stormy", "sunny meadow", "Nobody Atall"]
    assert people(page) == {}
    assert set(people(page, staff=staff)) == {"Stormy Weather", "Sunny Meadow", "Xiuqo Vrandel"}
    assert "staff list: Nobody Atall." in harvest(page, staff=staff).notes[-1]


def test_patterns_learned_on_one_site_seed_the_next(people, harvest):
    first = harvest("<h1>Team</h1>" + each("<p class=who>{0}</p><p>Sand</p>"))
    learned = first.report["patterns"]
    other = "<h1>Team</h1>" + each("<p class=who>{0}</p>", RARE)
    assert "in .who" in learned
    assert people(other) == {}
    assert set(people(other, patterns=learned)) == set(RARE)


def test_an_empty_result_says_why(harvest):
    assert harvest("<p>Nobody here.</p>").notes[0].code == "no-members"


@pytest.mark.parametrize("seed", range(12))
def test_any_markup_gives_true_evidence(harvest, seed):
    parts = [
        *ALL,
        "Dr ",
        ", ",
        "Postdocs",
        "Alumni",
        "a at b dot org",
        "+1 202 555 0142",
        "😀",
        "e\u0301",
    ]
    parts += [
        f"<{end}{tag}>"
        for tag in ("li", "h2", "td", "tr", "table", "b", "pre")
        for end in ("", "/")
    ]
    parts += ["<br>", "<a href=/~ada/>", "</a>", "<div class=vcard>", "<span class=fn>", "<title>"]
    pick = random.Random(seed).choices
    pages = {path: "".join(pick(parts, k=80)) for path in ("people/", "~ada/", "~owen/cv.html")}
    assert harvest(pages) == harvest(dict(reversed(pages.items())))


def test_names_beside_other_scripts(people):
    before, after = each("<li>김민준 ({0})", ALL[:3]), each("<li>{0}王磊", ALL[3:])
    assert set(people(f"<h1>Group</h1><ul>{before}{after}</ul>")) == set(ALL)


def test_alumni_by_year_and_by_badge(people):
    badged = f"<h3>{ALL[0]} <span>Alumni</span></h3><h3>{ALL[1]}</h3>"
    found = people(f"<h1>People</h1>{badged}<h2>Previously</h2><p>FY2024: {', '.join(ALL[2:])}</p>")
    assert [found[name].status for name in ALL] == ["alumni", "current", *["alumni"] * 4]


def test_news_and_labelled_names_are_no_members(people):
    news = "<li><b>Sep 2025</b> Prof. <a href=/t>Anna Pell</a> (Northmere) gave a talk."
    cards = each("<div><h4>{0}</h4><p>Co-guide: Dr Jonas Verrin</p><p>{1}7#example.edu</p></div>")
    found = people(f"<h1>Team</h1>{cards}<ul>{news}</ul>")
    assert {name: person.email for name, person in found.items()} == {
        name: f"{name.split()[0].lower()}7@example.edu" for name in ALL
    }


def test_a_head_who_is_only_named_in_a_sentence(people):
    page = "<p>The Tide Lab is led by <a href=//example.org/>Anna Pell</a> (Reader).</p>"
    assert [(p.name, p.position) for p in people(page).values()] == [("Anna Pell", "Reader")]


def test_a_column_of_user_names_before_the_names(people):
    rows = "".join(f"{name.split()[0].lower()}\t{name}\n" for name in ALL)
    assert set(people(f"<h1>Students</h1><pre>{rows}\tOrmsey, NY</pre>")) == set(ALL)
