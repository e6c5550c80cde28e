"""Many records a page. All people and goods are invented."""

import random

import pytest

STAFF = [
    {"name": "Ada Quill", "role": "Professor", "phone": "555 010 0101"},
    {"name": "Ben Okoro", "role": "Senior Lecturer", "phone": "555 010 0102"},
    {"name": "Cleo van Dam", "role": "Lecturer", "phone": "555 010 0103"},
    {"name": "Dev Rao", "phone": "555 010 0104"},
    {"name": "Eve Marsh", "role": "Professor"},
    {"name": "Finn O'Hale", "role": "Research Fellow", "phone": "555 010 0106"},
    {"name": "Gus Lind", "role": "Lecturer", "phone": "555 010 0107"},
    {"name": "Hana Ito", "role": "Professor", "phone": "555 010 0108"},
]


def each(outer, *parts, people=STAFF):
    """A part is left out if the person lacks its field."""

    def shown(part, person):
        try:
            return part.format(**person)
        except KeyError:
            return ""

    return "".join(outer.format("".join(shown(p, one) for p in parts)) for one in people)


def table(people=STAFF, head="<tr><th>Name<th>Role<th>Phone"):
    cells = ([person.get(c, "") for c in ("name", "role", "phone")] for person in people)
    return f"<table>{head}{''.join('<tr><td>' + '<td>'.join(row) for row in cells)}</table>"


def grid():
    parts = "<b>{name}</b>", "<p>{role}</p>", "<p>{phone}</p>"
    rows = (each("<td>{}</td>", *parts, people=STAFF[at : at + 3]) for at in (0, 3, 6))
    return f"<table><tr>{'<tr>'.join(rows)}</table>"


LAYOUTS = {
    "table": table(),
    "table with a plain header": table(head="<tr><td>Who<td>Post<td>Telephone"),
    "table with no header": table(head=""),
    "cards": each(
        "<div class=card>{}</div>", "<h3>{name}</h3>", "<p class=r>{role}</p>", "<p class=t>{phone}"
    ),
    "cards with no classes": each("<div>{}</div>", "<p>{name}", "<p>{role}", "<p>{phone}"),
    "cards with labels": each(
        "<article>{}</article>", "<h3>{name}</h3>", "<p>Role: {role}", "<p><b>Tel.</b>: {phone}"
    ),
    "cards in a table": grid(),
    "definitions": f"<dl>{each('{}', '<dt>{name}', '<dd>{role}', '<dd>{phone}')}</dl>",
    "siblings": each("{}", "<h3>{name}</h3>", "<p>{role}</p>", "<p>{phone}</p>"),
    "paragraphs": each("<p>{}</p>", "{name}", "<br>{role}", "<br>{phone}"),
    "runs of lines": each("{}<br><br>", "{name}", "<br>{role}", "<br>{phone}"),
    "bold names": each("{}<br>", "<b>{name}</b>", "<br>{role}", "<br>{phone}"),
    "one line each": f"<p>{each('{}<br>', '{name}', ' ({role})', ' – {phone}')}</p>",
    "items": f"<ul>{each('<li>{}', '{name}', ', {role}', ', {phone}')}</ul>",
    "labelled lines": each("{}", "<p>Name: {name}", "<p>Role: {role}", "<p>Phone: {phone}"),
}


@pytest.mark.parametrize("seeds", [(0,), (1, 3, 4)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_row_is_read_and_a_missing_field_is_blank(mined, layout, seeds):
    about = "<h1>About us</h1><p>We were founded long ago.</p><p>Call us any day.</p>"
    pages = {"staff": f"<h1>Staff</h1>{LAYOUTS[layout]}", "about": about}
    result = mined(pages, [STAFF[number] for number in seeds], ["name", "role", "phone"])
    assert result.rows == STAFF
    assert not result.notes


@pytest.mark.parametrize("layout", sorted(LAYOUTS.keys() - {"one line each", "items"}))
def test_each_layout_is_read_with_no_seeds(mined, layout):
    result = mined(f"<h1>Staff</h1>{LAYOUTS[layout]}")
    names = dict(zip(result.rows[0], STAFF[0], strict=True))
    assert [{names[name]: text for name, text in row.items()} for row in result.rows] == STAFF


@pytest.mark.parametrize("layout", ["table", "paragraphs"])
def test_a_wrong_seed_value_is_reported_and_does_no_harm(mined, layout):
    result = mined(LAYOUTS[layout], [STAFF[0] | {"phone": STAFF[1]["phone"]}, STAFF[2], STAFF[5]])
    assert result.rows == STAFF
    (note,) = result.notes
    assert "Seed 1" in note and "'555 010 0102'" in note and "'555 010 0101'" in note


@pytest.mark.parametrize("seed", [0, 7])
def test_a_list_is_followed_over_its_pages(mined, seed):
    pages = {f"staff{at}": table(STAFF[at:to]) for at, to in ((0, 4), (4, 7), (7, 8))}
    pages["hours"] = "<table><tr><th>Day<th>Desk<th>Opens<tr><td>Monday<td>Front<td>9:00</table>"
    assert mined(pages, [STAFF[seed]]).rows == STAFF


NAMES = [person["name"] for person in STAFF]
LINKS = each("<li>{}", "<a href='/{name}'>{name}</a>")
OTHERS = "".join(f"<li><a href=/d{at}>Department of {at} things</a>" for at in range(9))
FILTERS = "".join(f"<p><label><input> Kind {at} of post</label> <i>{at}</i>" for at in range(40))
BESIDE = {
    "an unmarked menu": f"<div class=a><ul>{OTHERS}</ul></div><div><h1>Staff</h1><ul>{LINKS}</ul>",
    "filters": f"<form>{FILTERS}</form>{LAYOUTS['cards']}",
    "a remark": f"<p>All of us can be reached by telephone on weekdays.{LAYOUTS['paragraphs']}",
}


@pytest.mark.parametrize(
    ("page", "seeds"), [*((page, ()) for page in BESIDE), ("an unmarked menu", (1, 6))]
)
def test_what_stands_beside_a_list_gives_no_rows(mined, page, seeds):
    seeds = [{"name": NAMES[at]} for at in seeds]
    assert [next(iter(row.values())) for row in mined(BESIDE[page], seeds).rows] == NAMES


def test_a_record_in_two_lists_is_one_and_namesakes_are_two(mined):
    namesake = STAFF[1] | {"phone": "555 010 0199"}
    pages = {"all": table([*STAFF, namesake]), "some": table(STAFF[:3])}
    assert mined(pages, STAFF[:1]).rows == [*STAFF, namesake]


def test_a_field_may_be_the_heading_above_the_rows(mined):
    page = """<h2>Professors</h2><ul><li>Ada Quill<li>Eve Marsh<li>Hana Ito</ul>
    <h2>Lecturers</h2><ul><li>Ben Okoro<li>Gus Lind</ul>"""
    rows = mined(page, [{"name": "Eve Marsh", "group": "Professors"}]).rows
    assert [row["group"] for row in rows] == ["Professors"] * 3 + ["Lecturers"] * 2


def test_a_variant_that_no_seed_shows_is_learned(mined):
    cards = [
        f"<div class=card><h3>{person['name']}</h3><p class=t>{person['phone']}</div>"
        if number > 3
        else f"<div class=card><h3><a href=/p{number}>{person['name']}</a></h3>"
        f"<p class=t>{person['phone']}</div>"
        for number, person in enumerate(p for p in STAFF if "phone" in p)
    ]
    rows = mined("".join(cards), [{"name": "Ada Quill", "phone": "555 010 0101"}]).rows
    assert [row["name"] for row in rows] == [p["name"] for p in STAFF if "phone" in p]


def test_link_addresses_are_a_column(mined):
    page = "".join(
        f"<li><a href='/p/{n}'>{p['name']}</a> <a href='mailto:s{n}@example.org'>Write</a>"
        for n, p in enumerate(STAFF)
    )
    rows = mined(page, [{"name": "Ben Okoro", "url": "/p/1", "email": "s1@example.org"}]).rows
    assert rows[4] == {
        "name": "Eve Marsh",
        "url": "https://shop.example.org/p/4",
        "email": "s4@example.org",
    }


def test_parts_of_a_citation_and_lists_of_authors(mined):
    page = """<ol><li>Ada Quill and Ben Okoro. <i>Counting moss</i>. Fen Letters, 1999.
    <li>Dev Rao. <i>On ferns, again</i>. Bog Review, 2004.
    <li>Eve Marsh, Gus Lind and Ada Quill. <i>Why reeds bend</i>. Fen Letters, 2011.</ol>"""
    seed = {"authors": "Ada Quill; Ben Okoro", "title": "counting moss", "year": "1999"}
    assert mined(page, [seed]).rows[1:] == [
        {"authors": "Dev Rao", "title": "On ferns, again", "year": "2004"},
        {"authors": "Eve Marsh; Gus Lind; Ada Quill", "title": "Why reeds bend", "year": "2011"},
    ]


def test_a_random_table_is_read_back_whole(mined):
    rng = random.Random(0)

    def word():
        return "".join(rng.choices("bcdéfghø", k=7)).title()

    people = [
        {"name": f"{word()} {word()}", "role": word(), "phone": str(rng.randrange(10**6, 10**7))}
        for _ in range(300)
    ]
    for person in rng.sample(people[1:], 100):
        del person[rng.choice(["role", "phone"])]
    result = mined(table(people), [people[0], *rng.sample(people, 100)])
    assert result.rows == people
    assert not result.notes
