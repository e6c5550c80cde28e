"""Personal data, home pages and identity. Every site and person here is invented."""

import json

import pytest

OTHERS = "<li>Owen McAlder</li><li>Laura Castellane</li>"


def roster(entry, heading="People", others=OTHERS):
    return f"<h1>{heading}</h1><ul><li>{entry}</li>{others}</ul>"


@pytest.mark.parametrize(
    ("written", "email"),
    [
        ("mq at example dot edu", "mq@example.edu"),
        ("m dot quillon AT cs DOT example DOT edu", "m.quillon@cs.example.edu"),
        ("MQ[at]example.edu", "mq@example.edu"),
        ("Email: mq at example.edu", "mq@example.edu"),
        ("<a href='mailto:%6dq@example.edu?subject=Hi'><i></i></a>", "mq@example.edu"),
        ("<span>mq@example.edu</span><span>Room 4</span>", "mq@example.edu"),
        ("works at example.org", None),
        ("info@example.edu", None),
        ("mq@cs.", None),
        ("zd@rknzcyr.rqh", None),
    ],
)
def test_email_spellings(people, written, email):
    found = people(roster(f"Marta Quillon<br>{written}"))
    assert (found["Marta Quillon"].email, found["Owen McAlder"].email) == (email, None)


@pytest.mark.parametrize(
    ("written", "phone"),
    [
        ("Fax: +1 202 555 0199, Tel.: +1 202 555 0142", "+1 202 555 0142"),
        ("(202) 555-0142", "(202) 555-0142"),
        ("Phone 555 0142", "555 0142"),
        ("<a href=tel:+12025550142>Call</a>", "+12025550142"),
        ("Home phone: 202-555-0142", None),
        ("2019-2023", None),
    ],
)
def test_phone_numbers(people, written, phone):
    assert people(roster(f"Marta Quillon<br>{written}"))["Marta Quillon"].phone == phone


@pytest.mark.parametrize(
    ("heading", "entry", "position"),
    [
        ("People", "Marta Quillon, Senior Lecturer", "Senior Lecturer"),
        ("People", "Marta Quillon (visiting PhD from Northmere)", "visiting PhD"),
        ("People", "Prof. Marta Quillon", "Professor"),
        ("People", "Marta Quillon<br>Student Housing", None),
        ("PhD STUDENTS", "Marta Quillon (supervised by Professor Pell)", "PhD Student"),
        ("Former Postdocs", "Marta Quillon, PhD, now Professor at Northmere", "Postdoc"),
        ("Alumni", "Marta Quillon (M.S., 2019) - Engineer at Alder Mining", "M.S. student"),
        ("Alumni", "Marta Quillon - Engineer at Alder Mining", None),
    ],
)
def test_positions(people, heading, entry, position):
    assert people(roster(entry, heading))["Marta Quillon"].position == position


@pytest.mark.parametrize(
    ("entry", "homepage"),
    [
        ("<a href=//example.org/m>Marta Quillon</a>", "https://example.org/m"),
        (
            "Marta Quillon <a href=//github.com/q>Code</a> <a href=/q>Website</a>",
            "https://lab.example.edu/q",
        ),
        ("Marta Quillon (with <a href=//linkedin.com/in/pell>Anna Pell</a>)", None),
        ("Marta Quillon <a href=/quillon.pdf>CV</a>", None),
    ],
)
def test_home_page_links(people, entry, homepage):
    assert people(roster(entry))["Marta Quillon"].homepage == homepage


def test_an_address_beside_an_entry_goes_to_its_bearer(people):
    cards = "<p>mquil4@example.edu</p><h3>Marta Quillon</h3>"
    cards += "<p>omca7@example.edu</p><h3>Owen McAlder</h3>"
    found = people(f"<h1>People</h1>{cards}")
    assert [person.email for person in found.values()] == [
        "omca7@example.edu",
        "mquil4@example.edu",
    ]


def test_a_shared_or_footer_address_is_nobodys(people):
    footer = "<footer>Our secretary: tern@example.edu, +1 202 555 0100</footer>"
    entries = "".join(f"<li>{name}, desk@example.edu" for name in ("Owen McAlder", "Anna Pell"))
    found = people(
        {
            "people/": roster("Laura Castellane", others=entries) + footer,
            "~mq/": f"<title>Marta Quillon</title><h1>Marta Quillon</h1><p>Lecturer</p>{footer}",
        }
    )
    assert len(found) == 4
    assert {(person.email, person.phone) for person in found.values()} == {(None, None)}


def test_a_generated_page_makes_no_member(people):
    def page(name, body):
        return f"<title>{name} | Lab</title><h1>{name}</h1>{body}"

    found = people(
        {
            "authors/anna-pell/": page("Anna Pell", "<a href=/p>A study of student teachers</a>"),
            "authors/marta-quillon/": page("Marta Quillon", "<h3>Senior Researcher</h3>"),
        }
    )
    assert [(p.name, p.position) for p in found.values()] == [
        ("Marta Quillon", "Senior Researcher")
    ]


def test_only_pages_under_the_home_page_add_details(people):
    links = "<a href=contact.html>Contact</a> <a href=/contact.html>Office</a>"
    found = people(
        {
            "~mq/": f"<title>Marta Quillon's Home Page</title>{links}",
            "~mq/contact.html": "<p>Phone: 555 0142</p>",
            "contact.html": "<p>Phone: 555 0100, tern@example.edu</p>",
        }
    )
    assert (found["Marta Quillon"].phone, found["Marta Quillon"].email) == ("555 0142", None)


PERSON = {
    "@type": "Person",
    "name": "Xiuqo Vrandel",
    "jobTitle": "Curator",
    "email": "xv@example.edu",
}
AUTHOR = {"@type": "Article", "author": {"@type": "Person", "name": "Anna Pell"}}
LINKED = json.dumps([AUTHOR, {"@type": "Organization", "employee": [PERSON]}])


@pytest.mark.parametrize(
    "markup",
    [
        f'<script type="application/ld+json">{LINKED}</script>',
        """<p itemprop=employee itemscope itemtype=https://schema.org/Person>Meet our <span
        itemprop=jobTitle>Curator</span>, <span itemprop=name>Xiuqo Vrandel</span>
        <meta itemprop=email content=xv@example.edu></p>""",
        """<h1>Staff</h1><div class=h-card><p class=p-name>Xiuqo Vrandel</p>
        <p class=p-job-title>Curator</p>
        <a class=u-email href=mailto:xv@example.edu>Write</a></div>""",
    ],
)
def test_markup_for_programs(people, markup):
    found = [(p.name, p.position, p.email) for p in people(markup).values()]
    assert found == [("Xiuqo Vrandel", "Curator", "xv@example.edu")]


def test_spellings_are_one_person_unless_two_fit(people, harvest):
    pages = {
        "people/": roster("Weaver, Nicholas", others="<li>McAlder, Owen<li>Pell, Anna"),
        "project/": roster("N. Weaver, nw@example.edu", "Team", "<li>Owen McAlder<li>Anna Pell"),
        "~nick/": "<title>Nick Weaver</title><h1>Nick Weaver</h1><p>Lecturer</p>",
    }
    one = people(pages)["Nicholas Weaver"]
    assert (one.aliases, one.email, one.position) == (
        ["Nick Weaver", "N. Weaver"],
        "nw@example.edu",
        "Lecturer",
    )

    pages["people/"] += "<ul><li>Weaver, Nora</ul>"
    found = people(pages)
    assert [found[name].email for name in found if "Weaver" in name] == [None, None]
    assert "could be Nicholas Weaver or Nora Weaver" in " ".join(harvest(pages).notes)


@pytest.mark.parametrize(
    "line",
    [
        "Fax: <a href=tel:+12025550199>+1 202 555 0199</a>",
        "Assistant: Carla Dunn, desk7@example.edu, Tel. +1 202 555 0111",
        "Secretary: Carla Dunn<br>Tel. +1 202 555 0111",
        "Tel. +1 202.555.0xxx",
    ],
)
def test_what_is_not_their_own_number_or_address(people, line):
    person = people(roster(f"Marta Quillon<br>{line}"))["Marta Quillon"]
    assert (person.email, person.phone) == (None, None)


@pytest.mark.parametrize("entry", ["<dt>{}</dt><dd>{}</dd>", "<p>{}</p><p>{}</p>"])
def test_positions_that_stand_above_their_names(people, entry):
    posts = {"Marta Quillon": "Director", "Owen McAlder": "Lecturer", "Anna Pell": "Technician"}
    listed = "".join(entry.format(post, name) for name, post in posts.items())
    found = people(f"<h1>People</h1><dl>{listed}</dl>")
    assert {name: person.position for name, person in found.items()} == posts


def test_an_initial_and_a_surname_at_another_domain_are_a_strangers(people):
    news = "<p>Write to mquillon@example.com, omcalder@example.edu or laura.castellane@example.com."
    found = people({"people/": roster("Marta Quillon"), "news/": news})
    assert [person.email for person in found.values()] == [
        "laura.castellane@example.com",
        "omcalder@example.edu",
        None,
    ]


def test_namesakes_with_two_addresses_are_two_people(harvest):
    second = "<li>Wei Zhang, Technician, wz2@example.edu, Tel. 555 0133"
    facts = harvest(roster("Wei Zhang, Lecturer, wz1@example.edu", others=OTHERS + second)).facts
    assert [
        [
            fact.fields[name][0].text
            for name in ("position", "email", "phone")
            if name in fact.fields
        ]
        for fact in facts
        if fact.fields["name"][0].text == "Wei Zhang"
    ] == [["Lecturer", "wz1@example.edu"], ["Technician", "wz2@example.edu", "555 0133"]]


def test_namesakes_with_two_telephones_in_one_list_are_two_people(harvest):
    second = "<li>Wei Zhang, Technician, Tel. 555 0133"
    page = roster("Wei Zhang, Lecturer, Tel. 555 0188", others=OTHERS + second)
    named = [f for f in harvest(page).facts if f.fields["name"][0].text == "Wei Zhang"]
    assert [fact.fields["position"][0].text for fact in named] == ["Lecturer", "Technician"]


@pytest.mark.parametrize(
    ("entry", "status"),
    [
        ("former postdoc", "alumni"),
        ("Former Director, Harbour Authority", "current"),
        ("Lecturer<br>Former", "alumni"),
    ],
)
def test_a_status_in_the_entry(people, entry, status):
    assert people(roster(f"Marta Quillon<br>{entry}"))["Marta Quillon"].status == status


def test_a_phd_student_has_no_degree_yet(people):
    person = people(roster("Marta Quillon, PhD student"))["Marta Quillon"]
    assert (person.position, person.fact.fields.get("titles")) == ("PhD student", None)
